//! The one interpreter: each step is one call on `TestRig`.

use std::fmt;

use super::Case;
use super::format::Protocol;
use super::step::Step;
use crate::error::{Error, Reason, Result};
use crate::yaml::Short;
use crate::{FrontRequest, Isolation, Profile, ReplyExpectation, TestRig, TestRigBuilder};

/// Where in a case something happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    Launch,
    /// Counted from 0.
    Step(usize),
    /// The model's script could not go on.
    Model,
    End,
}

impl Stage {
    /// Where to book an error that was noticed here. Which step notices a failure of the script is a matter of timing.
    pub(crate) fn of(self, error: &Error) -> Self {
        if error.reason() == Reason::Script {
            Self::Model
        } else {
            self
        }
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Launch => f.write_str("launch"),
            Self::Step(index) => write!(f, "step {}", index + 1),
            Self::Model => f.write_str("model"),
            Self::End => f.write_str("end"),
        }
    }
}

pub(crate) struct Played {
    pub verdict: Result<(), (Stage, Error)>,
    /// Each points at its step.
    pub warnings: Vec<String>,
    pub isolation: Option<Isolation>,
}

impl Case {
    /// `keep` gets the rig while it still has its recording, and whether the case passed.
    pub(crate) async fn play(
        &self,
        profile: Option<&Profile>,
        adjust: impl FnOnce(TestRigBuilder) -> TestRigBuilder,
        keep: impl FnOnce(&TestRig, bool),
    ) -> Played {
        let mut rig = match adjust(self.builder(profile)).start().await {
            Ok(rig) => rig,
            Err(error) => {
                return Played {
                    verdict: Err((Stage::Launch, error)),
                    warnings: Vec::new(),
                    isolation: None,
                };
            }
        };
        let mut stage = Stage::Launch;
        let run = self.run(&mut rig, &mut stage);
        let outcome = match self.file.timeout {
            Some(limit) => tokio::time::timeout(limit, run).await.map_err(|_| limit),
            None => Ok(run.await),
        };
        let verdict = outcome.unwrap_or_else(|limit| {
            Err(rig
                .failure(format!(
                    "the case ran past its timeout of {}",
                    humantime::format_duration(limit)
                ))
                .because(Reason::TimedOut))
        });
        keep(&rig, verdict.is_ok());
        let explain = |(step, warning): (Option<usize>, String)| {
            self.explain(step.map_or(Stage::End, Stage::Step), &warning)
        };
        let played = Played {
            verdict: verdict.map_err(|error| (stage, error)),
            warnings: rig.warnings_by_step().into_iter().map(explain).collect(),
            isolation: Some(rig.isolation().clone()),
        };
        rig.shut_down(played.verdict.is_ok()).await;
        played
    }

    /// The message, pointing into the file.
    pub(crate) fn explain(&self, stage: Stage, message: &str) -> String {
        match stage {
            Stage::Step(index) => self.source.point_at(
                self.source.span(&self.file.steps.value[index].referenced),
                message,
            ),
            _ => {
                let (cause, details) = message.split_once('\n').unwrap_or((message, ""));
                format!("{cause}\n --> {}\n{details}", self.source.name())
                    .trim_end()
                    .to_owned()
            }
        }
    }

    pub(super) fn builder(&self, profile: Option<&Profile>) -> TestRigBuilder {
        let file = &self.file;
        let turns = file.model.iter().map(|turn| turn.value.clone());
        let mut builder = TestRig::builder()
            .model(turns)
            .strict_model(file.strict.clone());
        builder = match (&file.command, profile) {
            (Some(command), _) => builder.command(&command.value.0),
            (None, Some(profile)) => builder.client(profile.clone()),
            (None, None) => builder,
        };
        builder = file.servers.iter().fold(builder, |it, (name, spec)| {
            it.server(name, spec.value.clone())
        });
        builder = file
            .env
            .iter()
            .fold(builder, |it, (name, value)| it.env(&name.0, value));
        builder = file
            .requires
            .env
            .iter()
            .fold(builder, TestRigBuilder::pass_env);
        builder = file.files.iter().fold(builder, |it, (path, text)| {
            it.file(path.as_str(), text.as_str())
        });
        builder = file.settings.iter().fold(builder, |it, settings| {
            it.settings(settings.value.clone().into())
        });
        builder = file
            .terminal
            .iter()
            .fold(builder, |it, size| it.terminal(size.cols, size.rows));
        builder = file.wait.into_iter().fold(builder, TestRigBuilder::wait);
        for step in &file.steps.value {
            if let Step::ExpectModel(expected) = &step.value {
                builder = expected
                    .tools()
                    .fold(builder, |it, (server, tool)| match server {
                        Some(server) => it.search_for(server, tool),
                        None => it.search_for_built_in(tool),
                    });
            }
        }
        builder = file
            .own_front()
            .into_iter()
            .fold(builder, TestRigBuilder::front);
        builder = file
            .withheld
            .iter()
            .fold(builder, |it, name| it.withhold(&name.value));
        if let Some(live) = &file.live {
            builder = builder.live_model(live.value.clone());
        }
        if file.asks_approval() {
            builder = builder.ask_approval();
        }
        if self.uses_host_network() {
            builder = builder.host_network();
        }
        if file.protocol == Protocol::Strict {
            builder = builder.strict_protocol();
        }
        builder
    }

    async fn run(&self, rig: &mut TestRig, stage: &mut Stage) -> Result {
        rig.become_ready().await?;
        for (index, step) in self.file.steps.value.iter().enumerate() {
            *stage = Stage::Step(index);
            rig.begin_step(index, &self.source.line_from(&step.referenced));
            perform(rig, &step.value).await?;
            if self.leaves_reply_unchecked(index) {
                rig.expect_reply(ReplyExpectation::success()).await?;
            }
        }
        *stage = Stage::End;
        rig.judge().await.map_err(|(step, error)| {
            *stage = step.map_or(Stage::End, Stage::Step);
            error
        })
    }
}

async fn send(rig: &mut TestRig, request: FrontRequest, label: Option<&str>) -> Result {
    match label {
        Some(label) => rig.start_request(label, request).await,
        None => rig.request(request).await.map(drop),
    }
}

async fn perform(rig: &mut TestRig, step: &Step) -> Result {
    match step {
        Step::Type(text) => rig.type_text(&rig.variables().fill(text)).await,
        Step::Paste(text) => rig.paste(&rig.variables().fill(text)).await,
        Step::Press(keys) => {
            for key in &keys.0 {
                rig.press_key(key).await?;
            }
            Ok(())
        }
        Step::Click(click) => rig.click(click.clone()).await,
        Step::Resize(size) => rig.resize(size.cols, size.rows).await,
        Step::Signal(name) => rig.signal(&name.0).await,
        Step::Prompt(prompt) if prompt.0.confirm == Some(false) => {
            rig.submit(&rig.variables().fill(&prompt.0.text)).await
        }
        Step::Prompt(prompt) => rig.prompt(&rig.variables().fill(&prompt.0.text)).await,
        Step::Do(it) => {
            let values = [("server", &it.0.server), ("text", &it.0.text)];
            let given: Vec<_> = values
                .iter()
                .filter_map(|(name, value)| Some((*name, value.as_deref()?)))
                .collect();
            rig.perform_with(&it.0.action, &given).await
        }
        Step::Server(change) => rig.change_server(&change.name, &change.action).await,
        Step::ReleaseModel => rig.release_model(),
        Step::OpenAuthorizationUrl => rig.open_authorization_url().await,
        Step::Pause(pause) => {
            rig.pause(*pause).await;
            Ok(())
        }
        Step::Initialize => rig.initialize().await.map(drop),
        Step::ListTools => rig.list_tools().await.map(drop),
        Step::CallTool(Short(it)) => send(rig, it.request(), it.label.as_deref()).await,
        Step::Request(Short(it)) => send(rig, it.request(), it.label.as_deref()).await,
        Step::Notify(Short(it)) => rig.notify(it.request()).await,
        Step::SendRaw(text) => rig.send_raw_text(&rig.variables().fill(text)).await,
        Step::Probe(Short(it)) => rig.probe(it.filled(rig.variables())).await.map(drop),
        Step::Disconnect => rig.disconnect().await,
        Step::ExpectReply(expected) => rig.expect_reply(expected.filled(rig.variables())).await,
        Step::ExpectNotification(Short(expected)) => {
            rig.expect_notification(expected.clone()).await
        }
        Step::ExpectText(text) => rig.expect_text(rig.variables().fill_text(&text.0)).await,
        Step::ExpectNoText(text) => rig.expect_no_text(rig.variables().fill_text(&text.0)).await,
        Step::ExpectScreen(text) => rig.expect_screen(rig.variables().fill_text(&text.0)).await,
        Step::ExpectGone(text) => rig.expect_gone(rig.variables().fill_text(&text.0)).await,
        Step::ExpectTitle(text) => rig.expect_title(rig.variables().fill_text(&text.0)).await,
        Step::ExpectStyle(expected) => rig.expect_style(expected.clone()).await,
        Step::ExpectCursor(expected) => rig.expect_cursor(expected.clone()).await,
        Step::ExpectSnapshot(expected) => rig.expect_snapshot(expected.clone()).await,
        Step::ExpectFile(expected) => rig.expect_file(expected.clone()).await,
        Step::ExpectExit(expected) => match expected.wait {
            Some(wait) => rig.expect_exit_within(expected.exit, wait).await,
            None => rig.expect_exit(expected.exit).await,
        },
        Step::ExpectIdle => rig.expect_idle().await,
        Step::ExpectNoSurvivors => rig.expect_no_survivors().await,
        Step::ExpectMcp(expected) => rig.expect_mcp(expected.clone()).await,
        Step::ExpectModel(expected) => rig.expect_model(expected.clone()).await,
    }
}
