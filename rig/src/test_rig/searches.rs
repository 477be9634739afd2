//! Tools that a client keeps behind a search, for a case that learns of them while it runs.

use mcp_rig_servers::journal::Event;
use mcp_rig_servers::model::{ModelEvent, RequestKind};

use super::TestRig;

impl TestRig {
    /// As the builder's `search_for`, from the next prompt on.
    pub(crate) fn search_for(&self, server: &str, tool: &str) {
        if let Some(model) = &self.world.model {
            model.probe(server, tool);
        }
    }

    /// Whether the latest main request can tell about this tool only after a search that was not made.
    pub(crate) fn hides(&self, server: Option<&str>, tool: &str) -> bool {
        let entries = self.world.journal.entries();
        let latest = entries.iter().rev().find_map(|entry| match &entry.event {
            Event::Model(ModelEvent::Request(it)) if it.kind == RequestKind::Main => Some(it),
            _ => None,
        });
        (self.world.model.as_ref().zip(latest))
            .is_some_and(|(model, request)| model.hides(request, server, tool))
    }
}
