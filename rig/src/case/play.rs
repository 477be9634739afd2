//! The one interpreter: each step is one call on `TestRig`.

use std::collections::BTreeSet;
use std::fmt;

use mcp_rig_servers::mcp::Revision;

use super::Case;
use super::line::Line;
use super::step::Step;
use crate::error::{Error, Reason, Result};
use crate::{Isolation, Profile, ReplyExpectation, TestRig, TestRigBuilder};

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
    pub conduct: Conduct,
}

/// What the matrix tells of a run, beside its verdict.
#[derive(Default)]
pub(crate) struct Conduct {
    pub revision: Option<Revision>,
    /// The rules that were broken, under a strict protocol.
    pub violations: BTreeSet<String>,
    /// Of a failure, in a few lines.
    pub evidence: Vec<String>,
}

impl Played {
    pub(crate) fn unstarted(error: Error) -> Self {
        Self {
            verdict: Err((Stage::Launch, error)),
            warnings: Vec::new(),
            isolation: None,
            conduct: Conduct::default(),
        }
    }
}

impl Case {
    /// `keep` gets the rig while it still has its recording, and whether the case passed.
    pub(crate) async fn play(
        &self,
        profile: Option<&Profile>,
        adjust: impl FnOnce(TestRigBuilder) -> TestRigBuilder,
        keep: impl FnOnce(&TestRig, bool),
    ) -> Played {
        let builder = adjust(self.builder(profile));
        let started = match self.file.launch {
            Some(false) => builder.prepare().await,
            _ => builder.start().await,
        };
        let mut rig = match started {
            Ok(rig) => rig,
            Err(error) => return Played::unstarted(error),
        };
        let mut stage = Stage::Launch;
        let run = async {
            match &self.feed {
                Some(feed) => feed.run(profile, &mut rig, &mut stage).await,
                None => self.run(&mut rig, &mut stage).await,
            }?;
            stage = Stage::End;
            rig.judge().await.map_err(|(step, error)| {
                stage = step.map_or(Stage::End, Stage::Step);
                error
            })
        };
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
        let late_warnings = self.feed.iter().flat_map(|feed| feed.close(&rig));
        let explain = |(step, warning): (Option<usize>, String)| {
            self.explain(step.map_or(Stage::End, Stage::Step), &warning)
        };
        let played = Played {
            conduct: Conduct {
                revision: self.required_revision().or(rig.negotiated_revision()),
                violations: rig.broken_rules(),
                evidence: (verdict.as_ref().err())
                    .map_or_else(Vec::new, |it| rig.brief_evidence(it)),
            },
            verdict: verdict.map_err(|error| (stage, error)),
            warnings: (self.warnings.iter().cloned())
                .chain(late_warnings)
                .chain(rig.warnings_by_step().into_iter().map(explain))
                .collect(),
            isolation: Some(rig.isolation().clone()),
        };
        rig.shut_down(played.verdict.is_ok()).await;
        played
    }

    /// The message, pointing into the file.
    pub(crate) fn explain(&self, stage: Stage, message: &str) -> String {
        if let Some(feed) = &self.feed {
            return feed.explain(stage, message);
        }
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
            .args(&file.args)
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
        builder = file
            .copy
            .iter()
            .fold(builder, |it, (path, from)| it.copy(path, &from.value));
        builder = file.merge.iter().fold(builder, |it, (path, patch)| {
            it.merge(path.as_str(), patch.value.clone().into())
        });
        builder = file
            .model_rules
            .iter()
            .cloned()
            .fold(builder, TestRigBuilder::model_rules);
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
        if self.is_headless(super::Mode::default()) {
            builder = builder.headless();
        }
        if file.asks_approval() {
            builder = builder.ask_approval();
        }
        if self.uses_host_network() {
            builder = builder.host_network();
        }
        if file.has_strict_protocol() {
            builder = builder.strict_protocol();
        }
        builder
    }

    async fn run(&self, rig: &mut TestRig, stage: &mut Stage) -> Result {
        let filled = self.filled_steps(rig.variables())?;
        rig.become_ready().await?;
        let written = &self.file.steps.value;
        for (index, (step, written)) in filled
            .as_ref()
            .unwrap_or(written)
            .iter()
            .zip(written)
            .enumerate()
        {
            *stage = Stage::Step(index);
            self.play_step(rig, index, step, written).await?;
            if self.leaves_reply_unchecked(index) {
                rig.expect_reply(ReplyExpectation::success()).await?;
            }
        }
        Ok(())
    }

    pub(super) async fn play_step(
        &self,
        rig: &mut TestRig,
        index: usize,
        filled: &Line,
        written: &Line,
    ) -> Result {
        filled.label.iter().for_each(|label| rig.mark(label));
        rig.begin_step(index, &self.source.line_from(&written.referenced));
        filled.value.play(rig).await
    }
}
