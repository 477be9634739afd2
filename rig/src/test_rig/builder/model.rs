//! Starting the model that the client talks to.

use std::time::Duration;

use mcp_rig_servers::journal::Journal;
use mcp_rig_servers::model::{Live, ScriptedModel};

use super::TestRigBuilder;
use crate::error::{Error, OrSetup, Result};
use crate::profile::Profile;
use crate::sandbox::Supervisor;
use crate::secrets::Secrets;
use crate::variables::Variables;

/// A live model takes far longer than a script.
const LIVE_WAIT: Duration = Duration::from_secs(120);

impl TestRigBuilder {
    /// Puts a live endpoint in the script's place, and makes the usual wait two minutes.
    ///
    /// The launch fails if the key's variable is not set. The client never gets the key.
    pub fn live_model(mut self, live: Live) -> Self {
        self.live = Some(live);
        self.wait.get_or_insert(LIVE_WAIT);
        self
    }

    pub(super) fn start_model(
        &self,
        supervisor: &Supervisor,
        journal: &Journal,
        variables: &mut Variables,
        secrets: &mut Secrets,
    ) -> Result<Option<ScriptedModel>> {
        if self.profile.is_none() && self.script.is_empty() && self.live.is_none() {
            return Ok(None);
        }
        let rules = self
            .profile
            .as_ref()
            .map(Profile::model_rules)
            .unwrap_or_default();
        let strict = self.strict_model.clone();
        let model = match &self.live {
            Some(live) => {
                self.guard_key(live, secrets)?;
                journal.note("model", format!("is live: {live}"));
                ScriptedModel::live(live, rules, strict, journal.clone())
                    .or_setup("use the live model")?
            }
            None => ScriptedModel::new(self.script.clone(), rules, strict, journal.clone()),
        };
        for (server, tool) in &self.probes {
            model.probe(server, tool);
        }
        variables.set(
            "model_url",
            model
                .listen(&supervisor.network())
                .or_setup("start the model")?,
        );
        Ok(Some(model))
    }

    fn guard_key(&self, live: &Live, secrets: &mut Secrets) -> Result {
        if !self.script.is_empty() {
            return Err(Error::invalid(
                "a rig takes a script or a live model, not both",
            ));
        }
        if let Some(name) = live.key_env() {
            if self.passed_env.iter().any(|it| it == name) {
                return Err(Error::invalid(format!(
                    "{name} holds the live model's key, and cannot be passed to the client"
                )));
            }
            secrets.add(std::env::var(name).unwrap_or_default().trim());
        }
        Ok(())
    }
}
