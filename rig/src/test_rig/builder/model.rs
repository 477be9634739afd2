//! Starting the model that the client talks to.

use mcp_rig_servers::journal::Journal;
use mcp_rig_servers::model::{Live, ScriptedModel};

use super::TestRigBuilder;
use crate::error::{OrSetup, Result};
use crate::profile::{Profile, Variables};
use crate::sandbox::Supervisor;
use crate::secrets::Secrets;

impl TestRigBuilder {
    /// Puts a live endpoint in the script's place.
    pub fn live_model(mut self, live: Live) -> Self {
        self.live = Some(live);
        self
    }

    pub(super) fn start_model(
        &self,
        supervisor: &Supervisor,
        journal: &Journal,
        variables: &mut Variables,
        _secrets: &mut Secrets,
    ) -> Result<Option<ScriptedModel>> {
        if self.profile.is_none() && self.script.is_empty() {
            return Ok(None);
        }
        let rules = self
            .profile
            .as_ref()
            .map(Profile::model_rules)
            .unwrap_or_default();
        let model = ScriptedModel::new(
            self.script.clone(),
            rules,
            self.strict_model.clone(),
            journal.clone(),
        );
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
}
