//! One client's launch: a prompt at which the model loads every tool, and one for each call.

use mcp_rig_servers::journal::Entry;
use mcp_rig_servers::model::{Request, Turn};
use serde_json::Value;

use super::alone::Alone;
use super::report::{Call, Column, Finding, Kind, Part};
use super::validity::Validator;
use super::wire::Wire;
use super::{Inspection, call, offers};
use crate::client::main_request;
use crate::error::{Error, ErrorKind, Reason, Result};
use crate::runner::{Mode, numbered_folder};
use crate::{Isolation, Profile, TestRig};

/// What was learnt on one client.
#[derive(Default)]
pub(super) struct Visit {
    pub column: Column,
    pub findings: Vec<Finding>,
    /// Each completes "on this client:".
    pub not_checked: Vec<String>,
    pub isolation: Option<Isolation>,
    pub recording: Option<std::path::PathBuf>,
}

impl Visit {
    pub fn unchecked(cause: &str) -> Self {
        let mut visit = Self::default();
        visit.give_up(cause);
        visit
    }

    fn give_up(&mut self, cause: &str) {
        self.column.unchecked = true;
        self.not_checked.push(format!("anything: {cause}"));
    }

    pub async fn of(profile: &Profile, inspection: &Inspection, alone: &Alone) -> Result<Self> {
        let (target, transport) = (&inspection.target, inspection.target.transport.to_string());
        if !profile.supports(&transport) {
            return Ok(Self::unchecked(&format!(
                "its profile has no {transport} transport"
            )));
        }
        let mut builder = TestRig::builder()
            .client(profile.clone())
            .server(&target.name, target.spec()?);
        builder = builder.wait(inspection.wait.max(profile.wait().unwrap_or_default()));
        if inspection.mode == Mode::Headless {
            builder = builder.headless();
        }
        let mut rig = builder.isolation(inspection.isolation).start().await?;
        let mut visit = Self {
            isolation: Some(rig.isolation().clone()),
            ..Self::default()
        };
        let has_failed = visit.converse(&mut rig, inspection, alone).await.is_err();
        if has_failed || inspection.keeps {
            let folder = numbered_folder(
                &inspection.out,
                &format!("inspect-{}", profile.name().replace('/', "_")),
            )?;
            rig.save_without(&target.secrets(), &folder)?;
            visit.recording = Some(folder);
        }
        rig.shut_down(!has_failed).await;
        Ok(visit)
    }

    async fn converse(
        &mut self,
        rig: &mut TestRig,
        inspection: &Inspection,
        alone: &Alone,
    ) -> Result {
        rig.world().scripted_model()?.survey();
        let surveyed = async {
            rig.become_ready().await?;
            ask(rig, "Look at your tools", None).await
        };
        if let Err(error) = surveyed.await {
            self.stopped(rig, &error);
            return Err(error);
        }
        let entries = rig.journal().entries();
        let (requests, before) = (
            requests(&entries),
            entries.iter().rposition(|it| main_request(it).is_some()),
        );
        let wire = Wire::of(&entries[..before.unwrap_or_default()]);
        let downfall = rig
            .world()
            .downfall(&inspection.target.name)
            .map(|it| it.cause + &rig.world().standard_error(&inspection.target.name));
        offers::judge(
            self,
            &inspection.target.name,
            alone,
            &wire,
            &requests,
            downfall,
        );
        for (number, (tool, arguments)) in inspection.calls.iter().enumerate() {
            let Some(name) = self.column.tools.get(tool).and_then(|it| it.name.clone()) else {
                self.not_checked
                    .push(format!("the call of {tool}, which the model cannot reach"));
                continue;
            };
            let from = rig.journal().len();
            let asked = ask(
                rig,
                &format!("Make call {}", number + 1),
                Some(Turn::call_builtin(name, arguments.clone())),
            )
            .await;
            if let Err(error) = asked {
                let text = format!("the chat did not go on after the call: {}", error.message());
                self.findings.push(Finding::new(Kind::Broken, Part::Result, text, "see the recording; a server that asks the user something cannot be called here").of(tool));
                let later = inspection.calls[number + 1..].iter();
                self.not_checked
                    .extend(later.map(|(tool, _)| {
                        format!("the call of {tool}, since one before it failed")
                    }));
                return Err(error);
            }
            let entries = rig.journal().entries();
            self.judge_call((tool, arguments), &alone.tools[tool], &entries, from);
        }
        Ok(())
    }

    /// It is a finding only if the client failed after it had met the server.
    fn stopped(&mut self, rig: &TestRig, error: &Error) {
        let entries = rig.journal().entries();
        if error.kind() == ErrorKind::Failed
            && error.reason() != Reason::Script
            && Wire::of(&entries).has_contact
        {
            let text = format!(
                "the client did not get through a first prompt with this server: {}",
                error.message()
            );
            self.findings.push(Finding::new(
                Kind::Broken,
                Part::Whole,
                text,
                "mend the server's own faults first, and see the recording",
            ));
        } else {
            self.give_up(error.message());
        }
    }

    fn judge_call(
        &mut self,
        (tool, arguments): (&str, &Value),
        listed: &Value,
        entries: &[std::sync::Arc<Entry>],
        from: usize,
    ) {
        let (earlier, later) = (requests(&entries[..from]), requests(&entries[from..]));
        let wire = Wire::of(&entries[from..]);
        let at_server = wire.calls.iter().find(|(params, _)| params["name"] == tool);
        let at_model = later
            .iter()
            .find_map(|it| Some((*it, it.new_tool_results.first()?)));
        let mut findings = Vec::new();
        match at_server {
            Some((params, reply)) => {
                findings.extend(call::compare_arguments(arguments, &params["arguments"]));
                match (reply, at_model) {
                    (Some(reply), Some((request, result))) => {
                        findings.extend(call::compare_reply(reply, request, result));
                        findings.extend(call::refusals(earlier.last().copied(), request));
                    }
                    _ => findings.push(Finding::new(
                        Kind::Broken,
                        Part::Result,
                        "no result reached the model",
                        "see the recording, with --keep",
                    )),
                }
            }
            None => {
                let answer = at_model.map_or("nothing".into(), |(_, it)| {
                    super::report::brief(&it.text.as_str().into())
                });
                let validator = Validator::of(&listed["inputSchema"]).ok().flatten();
                match validator.and_then(|it| it.flaw_of(arguments)) {
                    Some((at, flaw)) => self.not_checked.push(format!(
                        "the call of {tool}, whose arguments break its schema: {at} {flaw}"
                    )),
                    None => {
                        let text = format!(
                            "the client did not pass the call on, and told the model {answer}"
                        );
                        findings.push(Finding::new(
                            Kind::Broken,
                            Part::Arguments,
                            text,
                            "use a plainer schema for what it objects to",
                        ));
                    }
                }
            }
        }
        self.findings
            .extend(findings.into_iter().map(|it| it.of(tool)));
        self.column.calls.push(Call {
            tool: tool.into(),
            arguments: arguments.clone(),
            arguments_at_server: at_server.map(|(params, _)| params["arguments"].clone()),
            result_at_model: at_model.map(|(_, it)| it.text.clone()),
        });
    }
}

async fn ask(rig: &mut TestRig, prompt: &str, call: Option<Turn>) -> Result {
    let model = rig.world().scripted_model()?;
    call.into_iter()
        .chain([Turn::say("Done.")])
        .for_each(|turn| model.add_turn(turn));
    rig.prompt(prompt).await?;
    rig.answer().await.map(drop)
}

fn requests(entries: &[std::sync::Arc<Entry>]) -> Vec<&Request> {
    entries.iter().filter_map(|it| main_request(it)).collect()
}
