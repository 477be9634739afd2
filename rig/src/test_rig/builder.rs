//! Describing a rig.

mod start;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use mcp_rig_servers::mcp::ServerSpec;
use mcp_rig_servers::model::{ClientRules, Live, Strictness, Turn};
use serde_json::Value;

use crate::client::{Onlooker, Recipe};
use crate::gateway::Front;
use crate::profile::Profile;
use crate::sandbox::IsolationPolicy;
use crate::world::Plan;

/// A live model takes far longer than a script.
const LIVE_WAIT: Duration = Duration::from_secs(120);

/// What a [`TestRig`](super::TestRig) is made of. Give it a [`client`](Self::client) or a [`command`](Self::command).
///
/// In the command, its arguments and environment, text files and settings, `{{home}}`, `{{project}}`, `{{program}}`,
/// `{{model_url}}`, `{{port}}`, `{{server.NAME.url}}` and `{{server.NAME.command}}` are filled in. Servers and
/// model turns get the folders, and the servers that were added before.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct TestRigBuilder {
    world: Plan,
    client: Recipe,
    withheld: Vec<String>,
    size: Option<(u16, u16)>,
    strict_protocol: bool,
    jitter: Option<u64>,
}

impl TestRigBuilder {
    /// The client or the gateway to test.
    pub fn client(mut self, profile: Profile) -> Self {
        self.client.profile = Some(profile);
        self
    }

    /// A program and its arguments, to run with no profile.
    pub fn command<S: Into<String>>(mut self, command: impl IntoIterator<Item = S>) -> Self {
        self.client.command = command.into_iter().map(Into::into).collect();
        self
    }

    /// Adds arguments to the profile's or the command's, for every launch.
    pub fn args<S: Into<String>>(mut self, args: impl IntoIterator<Item = S>) -> Self {
        self.client.args.extend(args.into_iter().map(Into::into));
        self
    }

    /// Makes each [`prompt`](super::TestRig::prompt) one run of the client without a terminal, as its profile says.
    pub fn headless(mut self) -> Self {
        self.client.is_headless = true;
        self
    }

    /// Adds an MCP server.
    pub fn server(mut self, name: impl Into<String>, spec: ServerSpec) -> Self {
        self.world.servers.push((name.into(), spec));
        self
    }

    /// Makes the command a gateway with this front, or chooses among the fronts of a gateway's profile.
    pub fn front(mut self, front: Front) -> Self {
        self.client.front = Some(front);
        self
    }

    /// Leaves this server out of a gateway's configuration, so that an action can add it later.
    pub fn withhold(mut self, server: impl Into<String>) -> Self {
        self.withheld.push(server.into());
        self
    }

    /// Adds main turns to the model's script.
    pub fn model(mut self, turns: impl IntoIterator<Item = Turn>) -> Self {
        self.world.model.script.extend(turns);
        self
    }

    /// Puts a live endpoint in the script's place, and makes the usual wait two minutes.
    ///
    /// The launch fails if the key's variable is not set. The client never gets the key.
    pub fn live_model(mut self, live: Live) -> Self {
        self.world.model.live = Some(live);
        self.client.wait.get_or_insert(LIVE_WAIT);
        self
    }

    /// Says how the client talks to its model. These rules come before those of its profile.
    pub fn model_rules(mut self, rules: ClientRules) -> Self {
        self.world.model.rules = Some(rules);
        self
    }

    /// Makes the model refuse what its real provider would.
    pub fn strict_model(mut self, strictness: Strictness) -> Self {
        self.world.model.strictness = strictness;
        self
    }

    /// Makes the model look this tool up after each prompt, if the client keeps it behind a tool
    /// search. Only then can an expectation see its schema.
    pub fn search_for(mut self, server: impl Into<String>, tool: impl Into<String>) -> Self {
        self.world
            .model
            .probes
            .push((Some(server.into()), tool.into()));
        self
    }

    /// As [`search_for`](Self::search_for), for one of the client's own tools.
    pub fn search_for_built_in(mut self, tool: impl Into<String>) -> Self {
        self.world.model.probes.push((None, tool.into()));
        self
    }

    /// As [`settings`](Self::settings), into any JSON or TOML file of the client, whether or not its profile writes it.
    pub fn merge(mut self, path: impl Into<String>, patch: Value) -> Self {
        self.client.merges.push((path.into(), patch));
        self
    }

    /// Copies a file, or what is in a folder, to a [path](Self::file) in the sandbox. `.` is the project, and `~` the home.
    pub fn copy(mut self, path: impl Into<String>, from: impl Into<PathBuf>) -> Self {
        self.client.copies.push((path.into(), from.into()));
        self
    }

    /// Merges these into the client's own settings, as a JSON merge patch.
    pub fn settings(mut self, settings: Value) -> Self {
        self.client.settings.push(settings);
        self
    }

    /// Adds a file, relative to the project, or to the home after `~/`. One that begins with `#!`
    /// is executable.
    pub fn file(mut self, path: impl Into<String>, content: impl Into<Vec<u8>>) -> Self {
        self.client.files.push((path.into(), content.into()));
        self
    }

    /// Sets an environment variable of the client.
    pub fn env(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.client.env.push((name.into(), value.into()));
        self
    }

    /// Passes this process's variable on to the client, and masks its value in all output.
    pub fn pass_env(mut self, name: impl Into<String>) -> Self {
        self.world.passed_env.push(name.into());
        self
    }

    pub(crate) fn masking(mut self, secrets: crate::secrets::Secrets) -> Self {
        self.world.secrets = secrets;
        self
    }

    /// The terminal's size, instead of 120 by 40.
    pub fn terminal(mut self, cols: u16, rows: u16) -> Self {
        self.size = Some((cols, rows));
        self
    }

    /// How long each expectation waits, instead of 15 seconds or the profile's time, and a minute for an exit.
    pub fn wait(mut self, wait: Duration) -> Self {
        self.client.wait = Some(wait);
        self
    }

    /// Makes the client ask before it calls a tool. Otherwise tools are approved beforehand.
    pub fn ask_approval(mut self) -> Self {
        self.client.asks_approval = true;
        self
    }

    /// Lets the client use the host's network.
    pub fn host_network(mut self) -> Self {
        self.world.host_network = true;
        self
    }

    /// Makes a breach of the MCP specification by the client a failure, not a warning.
    pub fn strict_protocol(mut self) -> Self {
        self.strict_protocol = true;
        self
    }

    /// Delays keys, server replies and model chunks by up to 40 ms each, to bring out races. The
    /// same seed gives the same delays.
    pub fn jitter(mut self, seed: u64) -> Self {
        self.jitter = Some(seed);
        self
    }

    /// Makes [`expect_snapshot`](super::TestRig::expect_snapshot) write its file, as
    /// `MCP_RIG_UPDATE_SNAPSHOTS=1` does.
    pub fn update_snapshots(mut self) -> Self {
        self.client.updates_snapshots = true;
        self
    }

    pub(crate) fn onlooker(mut self, onlooker: Option<Arc<dyn Onlooker>>) -> Self {
        self.client.onlooker = onlooker;
        self
    }

    /// Overrides `MCP_RIG_ISOLATION`.
    pub fn isolation(mut self, policy: IsolationPolicy) -> Self {
        self.world.isolation = Some(policy);
        self
    }
}
