//! Describing a rig.

mod launch;
mod model;

use std::time::Duration;

use mcp_rig_servers::mcp::ServerSpec;
use mcp_rig_servers::model::{Live, Strictness, Turn};
use serde_json::Value;

use crate::gateway::Front;
use crate::profile::Profile;
use crate::sandbox::IsolationPolicy;

const EXIT_WAIT: Duration = Duration::from_secs(60);
pub(super) const USUAL_WAIT: Duration = Duration::from_secs(15);

/// What a [`TestRig`](super::TestRig) is made of. Give it a [`client`](Self::client) or a [`command`](Self::command).
///
/// In the command, the environment, text files and settings, `{{home}}`, `{{project}}`,
/// `{{model_url}}`, `{{port}}`, `{{server.NAME.url}}` and `{{server.NAME.command}}` are filled in.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct TestRigBuilder {
    profile: Option<Profile>,
    command: Vec<String>,
    servers: Vec<(String, ServerSpec)>,
    front: Option<Front>,
    withheld: Vec<String>,
    script: Vec<Turn>,
    live: Option<Live>,
    strict_model: Strictness,
    probes: Vec<(String, String)>,
    settings: Vec<Value>,
    files: Vec<(String, Vec<u8>)>,
    env: Vec<(String, String)>,
    passed_env: Vec<String>,
    size: Option<(u16, u16)>,
    wait: Option<Duration>,
    ask_approval: bool,
    host_network: bool,
    strict_protocol: bool,
    isolation: Option<IsolationPolicy>,
    jitter: Option<u64>,
    update_snapshots: bool,
}

impl TestRigBuilder {
    /// The client or the gateway to test.
    pub fn client(mut self, profile: Profile) -> Self {
        self.profile = Some(profile);
        self
    }

    /// A program and its arguments, to run with no profile.
    pub fn command<S: Into<String>>(mut self, command: impl IntoIterator<Item = S>) -> Self {
        self.command = command.into_iter().map(Into::into).collect();
        self
    }

    /// Adds an MCP server.
    pub fn server(mut self, name: impl Into<String>, spec: ServerSpec) -> Self {
        self.servers.push((name.into(), spec));
        self
    }

    /// Makes the command a gateway with this front, or chooses among the fronts of a gateway's profile.
    pub fn front(mut self, front: Front) -> Self {
        self.front = Some(front);
        self
    }

    /// Leaves this server out of a gateway's configuration, so that an action can add it later.
    pub fn withhold(mut self, server: impl Into<String>) -> Self {
        self.withheld.push(server.into());
        self
    }

    /// Adds main turns to the model's script.
    pub fn model(mut self, turns: impl IntoIterator<Item = Turn>) -> Self {
        self.script.extend(turns);
        self
    }

    /// Makes the model refuse what its real provider would.
    pub fn strict_model(mut self, strictness: Strictness) -> Self {
        self.strict_model = strictness;
        self
    }

    /// Makes the model look this tool up after each prompt, if the client keeps it behind a tool
    /// search. Only then can an expectation see its schema.
    pub fn search_for(mut self, server: impl Into<String>, tool: impl Into<String>) -> Self {
        self.probes.push((server.into(), tool.into()));
        self
    }

    /// Merges these into the client's own settings, as a JSON merge patch.
    pub fn settings(mut self, settings: Value) -> Self {
        self.settings.push(settings);
        self
    }

    /// Adds a file, relative to the project, or to the home after `~/`. One that begins with `#!`
    /// is executable.
    pub fn file(mut self, path: impl Into<String>, content: impl Into<Vec<u8>>) -> Self {
        self.files.push((path.into(), content.into()));
        self
    }

    /// Sets an environment variable of the client.
    pub fn env(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.env.push((name.into(), value.into()));
        self
    }

    /// Passes this process's variable on to the client, and masks its value in all output.
    pub fn pass_env(mut self, name: impl Into<String>) -> Self {
        self.passed_env.push(name.into());
        self
    }

    /// The terminal's size, instead of 120 by 40.
    pub fn terminal(mut self, cols: u16, rows: u16) -> Self {
        self.size = Some((cols, rows));
        self
    }

    /// How long each expectation waits, instead of 15 seconds or the profile's time, and a minute for an exit.
    pub fn wait(mut self, wait: Duration) -> Self {
        self.wait = Some(wait);
        self
    }

    /// Makes the client ask before it calls a tool. Otherwise tools are approved beforehand.
    pub fn ask_approval(mut self) -> Self {
        self.ask_approval = true;
        self
    }

    /// Lets the client use the host's network.
    pub fn host_network(mut self) -> Self {
        self.host_network = true;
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
        self.update_snapshots = true;
        self
    }

    /// Overrides `MCP_RIG_ISOLATION`.
    pub fn isolation(mut self, policy: IsolationPolicy) -> Self {
        self.isolation = Some(policy);
        self
    }
}
