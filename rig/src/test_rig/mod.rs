//! [`TestRig`]: one client in one sandbox, with its servers, its model and one journal.

mod actions;
mod appearance;
mod builder;
mod by_hand;
mod evidence;
mod files;
mod finish;
mod front;
mod input;
mod model;
mod ready;
mod screen;
pub(crate) mod snapshot;
mod wait;
mod wire;

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::Duration;

use mcp_rig_servers::Network;
use mcp_rig_servers::jitter::Jitter;
use mcp_rig_servers::journal::Journal;
use mcp_rig_servers::mcp::Fixture;
use mcp_rig_servers::model::ScriptedModel;

pub use self::builder::TestRigBuilder;
use self::finish::Standing;
use self::front::Gateway;
use self::input::Typing;
use self::model::Conversation;
use self::screen::Witnessed;
use crate::error::{Error, Exit, Result, unknown};
use crate::profile::{Keys, Profile};
use crate::sandbox::{Folders, Isolation, Supervisor, cache};
use crate::secrets::Secrets;
use crate::terminal::Terminal;
use crate::variables::Variables;

/// A running client, and everyone that it talks to.
///
/// Call [`finish`](Self::finish) at the end: it gives the verdict on unused model turns, faults that
/// never fired and absences. Dropping the rig only ends the case's processes and removes its sandbox.
pub struct TestRig {
    // Dropped in this order: the processes end before their folders go.
    terminal: Terminal,
    supervisor: Supervisor,
    gateway: Option<Gateway>,
    fixtures: Vec<Fixture>,
    model: Option<ScriptedModel>,
    folders: Folders,

    unfilled_cache: cache::Unfilled,
    journal: Journal,
    profile: Option<Profile>,
    keys: Keys,
    key_jitter: Jitter,
    variables: Variables,
    isolation: Isolation,
    secrets: Secrets,
    wait: Duration,
    exit_wait: Duration,
    strict_protocol: bool,
    asks_approval: bool,
    updates_snapshots: bool,

    typing: Typing,
    conversation: Conversation,
    witnessed: Witnessed,
    /// The journal entries that `expect_mcp` has used up.
    taken: HashSet<usize>,
    /// The end of the journal then.
    last_server_change: usize,
    /// Absences and limits, which are judged again at the end.
    standing: Vec<Standing>,
    /// Whether the test knows that the client may have ended.
    end_is_expected: bool,
    /// Death by one of these is no crash.
    signals_meant: Vec<i32>,
    /// What the caller is doing, so that a late verdict can be traced to it.
    step: Option<usize>,
    warnings: Vec<(Option<usize>, String)>,
}

impl TestRig {
    /// Starts to describe a rig.
    pub fn builder() -> TestRigBuilder {
        TestRigBuilder::default()
    }

    /// The visible rows, as text.
    pub fn screen(&self) -> String {
        self.terminal.drained().emulator.rows()
    }

    /// How the client ended, if it has.
    pub fn exit(&self) -> Option<Exit> {
        self.terminal.state().exit
    }

    /// The case's placeholders and their values.
    pub(crate) fn variables(&self) -> &Variables {
        &self.variables
    }

    /// Everything that the servers and the model have seen.
    pub fn journal(&self) -> &Journal {
        &self.journal
    }

    /// The server of this name, to change it while it runs.
    pub fn server(&self, name: &str) -> Result<&Fixture> {
        let found = self.fixtures.iter().find(|fixture| fixture.name() == name);
        found.ok_or_else(|| {
            Error::invalid(unknown(
                "server",
                name,
                self.fixtures.iter().map(Fixture::name),
            ))
        })
    }

    /// The client's network. A listener from it is reachable from inside the isolation.
    pub fn network(&self) -> Network {
        self.supervisor.network()
    }

    /// The isolation that was reached.
    pub fn isolation(&self) -> &Isolation {
        &self.isolation
    }

    /// The client's private home folder.
    pub fn home(&self) -> PathBuf {
        self.folders.home()
    }

    /// The client's working folder.
    pub fn project(&self) -> PathBuf {
        self.folders.project()
    }

    /// Doubts that do not fail the test, such as a match inside a longer word.
    pub fn warnings(&self) -> Vec<String> {
        self.warnings_by_step()
            .into_iter()
            .map(|(_, warning)| warning)
            .collect()
    }

    pub(crate) fn warnings_by_step(&self) -> Vec<(Option<usize>, String)> {
        let violations = self
            .violations()
            .into_iter()
            .map(|violation| (None, violation));
        let all = self.warnings.iter().cloned().chain(violations);
        all.map(|(step, warning)| (step, self.secrets.mask(&warning)))
            .collect()
    }

    /// Marks the start of a case's step, counted from 0, in the journal and the recording.
    pub(crate) fn begin_step(&mut self, index: usize, text: &str) {
        self.step = Some(index);
        let label = format!("{}: {text}", index + 1);
        self.terminal
            .state()
            .recording
            .marker(self.journal.now(), label.clone());
        self.journal.note("step", label);
    }

    fn warn(&mut self, warning: String) {
        self.warnings.push((self.step, warning));
    }
}

impl std::fmt::Debug for TestRig {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("TestRig")
            .field("sandbox", &self.folders.root())
            .finish_non_exhaustive()
    }
}
