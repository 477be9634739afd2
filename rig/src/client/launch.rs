//! Starting the client, for the first time or again.

use std::sync::Arc;
use std::time::Duration;

use super::front::Gateway;
use super::{Client, Driver, Installation, Look, Watch};
use crate::error::Result;
use crate::sandbox::Start;
use crate::terminal::Terminal;
use crate::world::World;

/// How long the servers may take to notice that a program has ended.
const LAST_CONNECTIONS: Duration = Duration::from_secs(2);

/// What one launch of the client adds to the rig's arguments and environment.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Launch {
    args: Vec<String>,
    env: Vec<(String, String)>,
    pub(super) resumes: bool,
    pub(super) skips_readiness: bool,
}

impl Launch {
    /// A launch like the first.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds arguments.
    pub fn args<S: Into<String>>(mut self, args: impl IntoIterator<Item = S>) -> Self {
        self.args.extend(args.into_iter().map(Into::into));
        self
    }

    /// Sets an environment variable.
    pub fn env(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.env.push((name.into(), value.into()));
        self
    }

    /// Goes on with the last conversation, as the client's profile says.
    pub fn resume(mut self) -> Self {
        self.resumes = true;
        self
    }

    /// Does not wait until the client is ready, for a start that should fail or ask something.
    pub fn without_waiting(mut self) -> Self {
        self.skips_readiness = true;
        self
    }

    pub(crate) fn resumes(&self) -> bool {
        self.resumes
    }
}

impl Client {
    /// Stands for the client until it is launched.
    pub(crate) fn unlaunched(world: Arc<World>, setup: Arc<Installation>) -> Self {
        let terminal = Terminal::new(setup.size, world.journal.clone());
        Self::on(terminal, world, setup, Launch::default(), 0)
    }

    fn on(
        terminal: Terminal,
        world: Arc<World>,
        setup: Arc<Installation>,
        launch: Launch,
        began: usize,
    ) -> Self {
        Self {
            terminal,
            hidden_terminal: None,
            driver: Driver::Nobody,
            world,
            setup,
            began,
            launch,
            typing: Default::default(),
            conversation: super::Conversation::at(began),
            turns: super::Turns::at(began).into(),
            witnessed: Default::default(),
            absences: Default::default(),
            ending: Default::default(),
            last_run: None,
        }
    }

    /// Gives the last word on this launch, before the next.
    pub(crate) async fn make_way(&mut self) -> Result {
        self.return_to_own_terminal();
        if self.is_running() {
            return Err(self
                .failure("the last launch still runs; end it first, and expect its exit".into()));
        }
        self.end_absences()?;
        self.check_run().map_err(|(_, error)| error)?;
        self.check_exit(true)?;
        if !self.await_last_connections().await? {
            self.world.warn("something that was started before still has a connection to a server, and what it sends counts for this launch".into());
        }
        Ok(())
    }

    /// Returns whether all of them have closed.
    pub(crate) async fn await_last_connections(&self) -> Result<bool> {
        let look = || Look::when(self.world.open_connections() == 0);
        let waited = self
            .wait_for(
                "its connections to close",
                Watch::Aftermath,
                LAST_CONNECTIONS,
                look,
            )
            .await;
        self.check_health().map(|()| waited.is_ok())
    }

    /// Becomes the next launch. In headless mode nothing starts before a prompt.
    pub(crate) fn launch(&mut self, launch: Launch) -> Result {
        let (world, setup) = (Arc::clone(&self.world), Arc::clone(&self.setup));
        // Two launches of a case never share a snapshot's file.
        let snapshots = std::mem::take(&mut self.witnessed.snapshots);
        let (terminal, began) = (self.terminal.successor(setup.size), world.journal.len());
        *self = Self::on(
            terminal,
            Arc::clone(&world),
            Arc::clone(&setup),
            launch,
            began,
        );
        self.witnessed.snapshots = snapshots;
        if setup.is_headless {
            self.driver = Driver::Pipes {
                has_prompted: false,
            };
            return Ok(());
        }
        let mut start = self.start();
        start.args.extend(match self.profile() {
            Some(profile) => {
                profile.launch_args(self.launch.resumes, self.own_args(), &setup.variables)?
            }
            None => self.own_args(),
        });
        world.model.iter().for_each(|model| model.note_launch());
        world
            .journal
            .note("client", format!("starts: {}", start.program.display()));
        let driver = match &setup.front {
            Some(front) => {
                Driver::Front(Gateway::before(&mut start, front, &world, &setup.variables)?.into())
            }
            None => Driver::Keys,
        };
        let (process, master) =
            world
                .supervisor
                .launch(&start, setup.size.cols, setup.size.rows)?;
        self.terminal.attach(master, process)?;
        self.driver = driver;
        Ok(())
    }

    /// The program with its usual arguments, in this launch's environment.
    pub(super) fn start(&self) -> Start {
        let mut start = self.setup.start.clone();
        start.env.extend(self.launch.env.clone());
        start
    }

    pub(super) fn own_args(&self) -> Vec<String> {
        [&self.setup.args[..], &self.launch.args].concat()
    }
}
