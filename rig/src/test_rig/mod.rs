//! [`TestRig`]: the public face of a world, its client and the claims about them.

mod builder;
mod by_hand;
mod causes;
mod cautions;
mod claiming;
mod finish;
mod gateway;
mod launches;
mod model;
mod save;
mod searches;
mod subjects;
mod survey;
mod terminal;
mod version;
mod wire;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use mcp_rig_servers::Network;
use mcp_rig_servers::journal::Journal;
use mcp_rig_servers::mcp::Fixture;

pub use self::builder::TestRigBuilder;
use self::claiming::Standing;
use self::subjects::{About, Feeder};
pub(crate) use self::version::{fitted, running_version, with_installed_version};
use crate::claims::{Claims, Marks};
use crate::client::Client;
use crate::error::{Error, Result};
use crate::sandbox::Isolation;
use crate::variables::Variables;
use crate::world::{Warning, World};

/// A running client, and everyone that it talks to.
///
/// Call [`finish`](Self::finish) at the end: it gives the verdict on unused model turns, faults that
/// never fired and absences. Dropping the rig only ends the case's processes and removes its sandbox.
pub struct TestRig {
    client: Client,
    world: Arc<World>,
    claims: Claims<About>,

    feeder: Feeder,
    marks: Marks,
    standing: Vec<Standing>,
    /// For each event that met a step, the keys and values that those steps asked for.
    asked_of: HashMap<usize, Vec<String>>,
    /// The servers that a step says the client does not reach, after that launch's place; `None` for all.
    unreached: Vec<(usize, Option<String>)>,
    strict_protocol: bool,
    strict_model: bool,
    /// Whether a step has launched or run something. Then no error exit is excused.
    has_started_more: bool,
}

impl TestRig {
    /// Starts to describe a rig.
    pub fn builder() -> TestRigBuilder {
        TestRigBuilder::default()
    }

    /// The case's placeholders and their values.
    pub(crate) fn variables(&self) -> &Variables {
        &self.client.setup.variables
    }

    /// Everything that the servers and the model have seen.
    pub fn journal(&self) -> &Journal {
        &self.world.journal
    }

    /// The server of this name, to change it while it runs.
    pub fn server(&self, name: &str) -> Result<&Fixture> {
        self.world.server(name)
    }

    /// The client's network. A listener from it is reachable from inside the isolation.
    pub fn network(&self) -> Network {
        self.world.supervisor.network()
    }

    /// The isolation that was reached.
    pub fn isolation(&self) -> &Isolation {
        &self.world.isolation
    }

    /// The client's private home folder.
    pub fn home(&self) -> PathBuf {
        self.world.folders.home()
    }

    /// The client's working folder.
    pub fn project(&self) -> PathBuf {
        self.world.folders.project()
    }

    /// Doubts that do not fail the test, such as a match inside a longer word.
    pub fn warnings(&self) -> Vec<String> {
        self.warnings_by_step()
            .into_iter()
            .map(|(_, warning)| warning)
            .collect()
    }

    pub(crate) fn warnings_by_step(&self) -> Vec<Warning> {
        self.world.warnings()
    }

    /// Names this moment, so that a later expectation can look from here with `since`.
    pub fn mark(&mut self, label: impl Into<String>) {
        self.marks
            .labels
            .insert(label.into(), self.world.journal.len());
    }

    /// Marks the start of a case's step, counted from 0, in the journal and the recording.
    pub(crate) fn begin_step(&mut self, index: usize, text: &str) {
        self.world.set_step(Some(index));
        self.client
            .tell_onlooker(format_args!("step {}", index + 1));
        let (label, journal) = (format!("{}: {text}", index + 1), &self.world.journal);
        self.client
            .terminal
            .state()
            .recording
            .marker(journal.now(), label.clone());
        journal.note("step", label);
    }

    pub(crate) async fn become_ready(&mut self) -> Result {
        self.client.become_ready().await
    }

    /// A failed expectation, with the screen and the end of the journal.
    pub(crate) fn failure(&self, message: String) -> Error {
        self.client.failure(message)
    }
}

impl std::fmt::Debug for TestRig {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("TestRig")
            .field("sandbox", &self.world.folders.root())
            .finish_non_exhaustive()
    }
}
