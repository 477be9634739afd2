//! Describing a rig, and bringing it up.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::Duration;

use mcp_rig_servers::jitter::Jitter;
use mcp_rig_servers::journal::Journal;
use mcp_rig_servers::mcp::{self, Endpoint, Fixture, ServerSpec};
use mcp_rig_servers::model::{ScriptedModel, Strictness, Turn};
use serde_json::Value;

use super::TestRig;
use crate::error::{Error, OrSetup, Result};
use crate::profile::{Needs, Profile, ServerEntry, Variables};
use crate::sandbox::{Folders, Isolation, IsolationPolicy, Launch, SandboxPath, Supervisor, cache};
use crate::secrets::Secrets;
use crate::terminal::{Size, Terminal};

const EXIT_WAIT: Duration = Duration::from_secs(60);
pub(super) const USUAL_WAIT: Duration = Duration::from_secs(15);

/// What a [`TestRig`] is made of. Give it a [`client`](Self::client) or a [`command`](Self::command).
///
/// In the command, the environment, text files and settings, `{{home}}`, `{{project}}`,
/// `{{model_url}}`, `{{server.NAME.url}}` and `{{server.NAME.command}}` are filled in.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct TestRigBuilder {
    profile: Option<Profile>,
    command: Vec<String>,
    servers: Vec<(String, ServerSpec)>,
    script: Vec<Turn>,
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
}

impl TestRigBuilder {
    /// The client to test.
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

    /// Overrides `MCP_RIG_ISOLATION`.
    pub fn isolation(mut self, policy: IsolationPolicy) -> Self {
        self.isolation = Some(policy);
        self
    }

    /// Starts everything. With a profile, it returns once the client takes input and has settled its servers.
    pub async fn launch(self) -> Result<TestRig> {
        let mut rig = self.start().await?;
        rig.become_ready().await?;
        Ok(rig)
    }

    /// The first half of `launch`, for a caller that wants the evidence if the second fails.
    pub(crate) async fn start(self) -> Result<TestRig> {
        let size = self
            .size
            .map_or(Ok(Size::default()), |(cols, rows)| Size::new(cols, rows));
        let size = size.map_err(Error::invalid)?;
        self.check()?;
        let located = self.profile.as_ref().map(Profile::locate).transpose()?;
        let policy = self.isolation.map_or_else(IsolationPolicy::from_env, Ok)?;

        let journal = Journal::new();
        let folders = Folders::create(
            &self
                .profile
                .as_ref()
                .map(Profile::read_from_parents)
                .unwrap_or_default(),
        )?;
        let (supervisor, notices, isolation) =
            Supervisor::start(folders.root(), policy, self.host_network)?;
        journal.note("isolation", isolation.to_string());

        let mut variables = self
            .profile
            .as_ref()
            .map(Profile::variables)
            .unwrap_or_default();
        variables.set("home", folders.home().display().to_string());
        variables.set("project", folders.project().display().to_string());
        if let Some(program) = &located {
            variables.set("program", program.display().to_string());
        }
        let model = self.start_model(&supervisor, &journal, &mut variables)?;
        let (fixtures, servers) = self
            .start_servers(&supervisor, &folders, &journal, &mut variables)
            .await?;

        let key_jitter = Jitter::default();
        if let Some(mut seeds) = self.jitter.map(fastrand::Rng::with_seed) {
            // Each has its own sequence, so that the order between them does not change the delays.
            key_jitter.seed(seeds.u64(..));
            model
                .iter()
                .for_each(|model| model.add_jitter(seeds.u64(..)));
            fixtures
                .iter()
                .for_each(|fixture| fixture.add_jitter(seeds.u64(..)));
        }
        let unfilled_cache = match (&self.profile, &located, &isolation) {
            (Some(profile), Some(program), Isolation::Full | Isolation::HostNetwork) => {
                cache::attach(profile.shared_cache(), program, &folders, &supervisor)
            }
            _ => cache::Unfilled::default(),
        };
        let mut env = folders.environment();
        if self
            .servers
            .iter()
            .any(|(_, spec)| spec.needs().contains(&"oauth"))
        {
            install_browser(&folders, &mut env)?;
        }
        let mut args: Vec<_> = self
            .command
            .iter()
            .map(|word| variables.fill(word))
            .collect();
        let mut profile_files = HashSet::new();
        if let Some(profile) = &self.profile {
            let setup = profile.setup(&Needs {
                variables: &variables,
                servers: &servers,
                settings: &self.settings,
                ask_approval: self.ask_approval,
            })?;
            for file in setup.files() {
                let (path, text) = file?;
                folders.write(path, text.as_bytes())?;
                profile_files.insert(path.clone());
            }
            env.extend(setup.env);
            args = setup.args;
        }
        self.write_files(&folders, &variables, &profile_files)?;
        env.extend(
            self.env
                .iter()
                .map(|(name, value)| (name.clone(), variables.fill(value))),
        );
        let mut secrets = Secrets::default();
        for name in &self.passed_env {
            let value =
                std::env::var(name).or_setup(format_args!("pass on the variable {name}"))?;
            secrets.add(&value);
            env.insert(name.clone(), value);
        }

        let program = match located {
            Some(program) => program,
            None => find_program(&args.remove(0), &env, &folders.project())?,
        };
        journal.note("client", format!("starts: {}", program.display()));
        let launch = Launch {
            program,
            args,
            env,
            cwd: folders.project(),
            cols: size.cols,
            rows: size.rows,
        };
        let terminal = Terminal::open(supervisor.launch(&launch)?, size, notices, journal.clone())?;
        let profile = self.profile;
        Ok(TestRig {
            terminal,
            supervisor,
            fixtures,
            model,
            folders,
            unfilled_cache,
            journal,
            keys: profile.as_ref().map(Profile::keys).unwrap_or_default(),
            wait: self.wait.unwrap_or(
                profile
                    .as_ref()
                    .and_then(Profile::wait)
                    .unwrap_or(USUAL_WAIT),
            ),
            profile,
            variables,
            isolation,
            secrets,
            strict_protocol: self.strict_protocol,
            asks_approval: self.ask_approval,
            key_jitter,
            typing: Default::default(),
            conversation: Default::default(),
            witnessed: Default::default(),
            exit_wait: self.wait.unwrap_or(EXIT_WAIT),
            taken: HashSet::new(),
            standing: Vec::new(),
            end_is_expected: false,
            step: None,
            warnings: Vec::new(),
        })
    }

    fn check(&self) -> Result {
        if self.profile.is_some() != self.command.is_empty() {
            return Err(Error::invalid("a rig needs either a client or a command"));
        }
        if self.profile.is_none() && (self.ask_approval || !self.settings.is_empty()) {
            return Err(Error::invalid(
                "settings and approval need a client's profile",
            ));
        }
        let mut names = HashSet::new();
        match self.servers.iter().find(|(name, _)| !names.insert(name)) {
            Some((name, _)) => Err(Error::invalid(format!(
                "there are two servers named `{name}`"
            ))),
            None => Ok(()),
        }
    }

    fn start_model(
        &self,
        supervisor: &Supervisor,
        journal: &Journal,
        variables: &mut Variables,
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

    async fn start_servers(
        &self,
        supervisor: &Supervisor,
        folders: &Folders,
        journal: &Journal,
        variables: &mut Variables,
    ) -> Result<(Vec<Fixture>, Vec<ServerEntry<'_>>)> {
        let (mut fixtures, mut entries) = (Vec::new(), Vec::new());
        for (index, (name, spec)) in self.servers.iter().enumerate() {
            let fixture = Fixture::new(name, spec.clone(), journal.clone());
            let started = fixture
                .start(&supervisor.network(), &folders.server_folder(index)?)
                .await;
            let endpoint = started.or_setup(format_args!("start the server `{name}`"))?;
            match &endpoint {
                Endpoint::Stdio { program, args, .. } => {
                    let script =
                        folders.add_command(&format!("mcp-server-{index}"), program, args)?;
                    variables.set(
                        format!("server.{name}.command"),
                        script.display().to_string(),
                    );
                }
                Endpoint::Http { url, .. } | Endpoint::Sse { url, .. } => {
                    variables.set(format!("server.{name}.url"), url.clone());
                }
                _ => {}
            }
            fixtures.push(fixture);
            entries.push(ServerEntry {
                name,
                spec,
                endpoint,
            });
        }
        Ok((fixtures, entries))
    }

    fn write_files(
        &self,
        folders: &Folders,
        variables: &Variables,
        of_profile: &HashSet<SandboxPath>,
    ) -> Result {
        for (path, content) in &self.files {
            let place = SandboxPath::try_from(path.clone()).map_err(Error::invalid)?;
            if of_profile.contains(&place) {
                return Err(Error::invalid(format!(
                    "the profile writes `{path}` itself; add to it with `settings`"
                )));
            }
            match str::from_utf8(content) {
                Ok(text) => folders.write(&place, variables.fill(text).as_bytes())?,
                Err(_) => folders.write(&place, content)?,
            }
        }
        Ok(())
    }
}

/// Whichever way a client opens its authorization page, the rig's browser gets it.
fn install_browser(folders: &Folders, env: &mut BTreeMap<String, String>) -> Result {
    let (program, args) = mcp::browser_command().or_setup("find the browser helper")?;
    for name in ["open", "xdg-open"] {
        let script = folders.add_command(name, &program, &args)?;
        env.insert("BROWSER".into(), script.display().to_string());
    }
    Ok(())
}

fn find_program(name: &str, env: &BTreeMap<String, String>, project: &Path) -> Result<PathBuf> {
    which::which_in(name, env.get("PATH"), project).map_err(|_| {
        Error::setup(format!(
            "the program `{name}` was not found, or is not executable"
        ))
    })
}
