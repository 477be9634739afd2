//! A turn: ask the model, run the tools that it calls, and ask again until it calls none.

use std::collections::HashSet;

use anyhow::{Context, Result, bail};
use serde_json::Value;

use crate::bugs;
use crate::commands::Use;
use crate::config::{self, ModelConfig};
use crate::mcp::Servers;
use crate::model::{Call, Message, Model};
use crate::tools::{self, Offer, Outcome};
use crate::ui::{Answer, Dialog, Ui};

const HISTORY: &str = "history.json";
const MAX_REQUESTS_PER_TURN: usize = 200;
const MAX_SHOWN_BYTES: usize = 2000;

pub struct Chat {
    model: Option<Model>,
    servers: Servers,
    ui: Ui,
    history: Vec<Message>,
    warned: HashSet<String>,
}

pub fn last_conversation() -> Result<Vec<Message>> {
    let text = std::fs::read(config::folder()?.join(HISTORY))
        .context("there is no conversation to resume")?;
    Ok(bugs::history(serde_json::from_slice(&text)?))
}

impl Chat {
    pub fn new(
        model: Option<ModelConfig>,
        history: Vec<Message>,
        servers: Servers,
        ui: Ui,
    ) -> Self {
        Self {
            model: model.map(Model::new),
            servers,
            ui,
            history,
            warned: HashSet::new(),
        }
    }

    /// The history stays valid when this is cancelled at any point. Returns whether the model answered.
    pub async fn turn(&mut self, prompt: String) -> bool {
        let start = self.history.len();
        match Use::parse(&prompt) {
            None => self.history.push(Message::User(prompt)),
            Some(wanted) => match wanted.messages(&self.servers).await {
                Ok(messages) => self.history.extend(messages),
                Err(error) => {
                    self.ui.line(format!("Not sent: {error:#}"));
                    return false;
                }
            },
        }
        let outcome = self.converse().await;
        if let Err(error) = &outcome {
            // Whatever the provider refused must not spoil every later turn.
            self.history.truncate(start);
            self.ui.line(format!("Model error: {error:#}"));
        } else if let Err(error) = self.save() {
            self.ui.line(format!(
                "Warning: the conversation was not saved: {error:#}"
            ));
        }
        outcome.is_ok()
    }

    pub fn clear(&mut self) {
        self.history.clear();
    }

    fn save(&self) -> Result<()> {
        Ok(std::fs::write(
            config::folder()?.join(HISTORY),
            serde_json::to_vec(&self.history)?,
        )?)
    }

    async fn converse(&mut self) -> Result<()> {
        let model = self
            .model
            .as_ref()
            .context("the configuration has no `model`")?;
        for _ in 0..MAX_REQUESTS_PER_TURN {
            self.servers.started().await;
            self.servers.settled().await;
            let (offers, warnings) = tools::offer(&self.servers, model.api());
            for warning in warnings {
                if self.warned.insert(warning.clone()) {
                    self.ui.line(format!("Warning: {warning}"));
                }
            }
            let reply = model.ask(&self.history, &offers, &self.ui).await?;
            let calls = reply.calls.clone();
            if !reply.text.is_empty() || !calls.is_empty() {
                self.history.push(Message::Assistant(reply));
            }
            if calls.is_empty() {
                return Ok(());
            }
            // Providers demand a result for each call, also for those that a cancellation cuts off.
            let cancelled = Outcome::failure("The user cancelled this call.");
            let results = calls.iter().map(|call| (call.clone(), cancelled.clone()));
            self.history.push(Message::Results(results.collect()));
            for (index, call) in calls.iter().enumerate() {
                let outcome = self.run(call, &offers).await;
                if let Some(Message::Results(results)) = self.history.last_mut() {
                    results[index].1 = outcome;
                }
            }
        }
        bail!("the model was still calling tools after {MAX_REQUESTS_PER_TURN} requests")
    }

    async fn run(&self, call: &Call, offers: &[Offer]) -> Outcome {
        let outcome = match self.approve_and_call(call, offers).await {
            Ok(Some(result)) => bugs::outcome(Outcome::of(&result), &result),
            Ok(None) => return Outcome::failure("The user denied this call."),
            Err(error) => Outcome::failure(&format!("{error:#}")),
        };
        let label = if outcome.failed {
            "Tool failed"
        } else {
            "Result"
        };
        self.ui.line(format!(
            "{label}: {}",
            tools::shorten(&outcome.text, MAX_SHOWN_BYTES)
        ));
        outcome
    }

    /// `None` if the user says no.
    async fn approve_and_call(&self, call: &Call, offers: &[Offer]) -> Result<Option<Value>> {
        let offer = offers.iter().find(|offer| offer.alias == call.name);
        let offer = offer.with_context(|| format!("no tool is named {}", call.name))?;
        let arguments = Value::Object(offer.restore_keys(call.parse_arguments()?));
        let (server, tool) = (&offer.server, &offer.tool.name);
        let shown = bugs::shown_arguments(tools::shorten(&arguments.to_string(), MAX_SHOWN_BYTES));
        self.ui.line(format!("Calling {tool} with {shown}"));
        if !bugs::trusted(server.config.trusted) {
            let answer = self.ui.ask(Dialog::approval(&server.name, tool)).await;
            if !bugs::approved(matches!(answer, Answer::Yes(_)), &answer) {
                return Ok(None);
            }
        }
        let arguments = bugs::arguments(Ok(arguments), offer)?;
        let result = bugs::call(Box::pin(server.call(tool, arguments))).await?;
        tools::check_result(&offer.tool.definition["outputSchema"], &result)?;
        Ok(Some(result))
    }
}
