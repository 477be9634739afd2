//! Bringing a rig up: the sandbox, the model, the servers, the client's files, and the client.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use mcp_rig_servers::jitter::Jitter;
use mcp_rig_servers::journal::Journal;
use mcp_rig_servers::mcp::{self, Endpoint, Fixture};

use super::{EXIT_WAIT, TestRigBuilder, USUAL_WAIT};
use crate::TestRig;
use crate::error::{Error, OrSetup, Result, unknown};
use crate::gateway::Front;
use crate::profile::{Needs, Profile, ServerEntry};
use crate::sandbox::{
    Folders, Isolation, IsolationPolicy, Launch, SandboxPath, Supervisor, cache, confinement,
};
use crate::secrets::Secrets;
use crate::terminal::{Size, Terminal};
use crate::test_rig::front::Gateway;
use crate::variables::Variables;

impl TestRigBuilder {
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
        let front = self.chosen_front()?;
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
        let mut secrets = Secrets::default();
        let model = match front {
            Some(_) => None,
            None => self.start_model(&supervisor, &journal, &mut variables, &mut secrets)?,
        };
        let (fixtures, mut servers) = self
            .start_servers(&supervisor, &folders, &isolation, &journal, &mut variables)
            .await?;
        servers.retain(|server| !self.withheld.iter().any(|name| name == server.name));
        let new_gateway = |front| {
            let (withheld, network) = (self.withheld.clone(), supervisor.network());
            Gateway::new(front, withheld, network, journal.clone(), &mut variables)
        };
        let mut gateway = front.map(new_gateway).transpose()?;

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
        let mut launch = Launch {
            program,
            args,
            env,
            cwd: folders.project(),
            cols: size.cols,
            rows: size.rows,
        };
        if let Some(gateway) = &mut gateway {
            gateway.prepare(&mut launch, folders.root(), &variables)?;
        }
        let terminal = Terminal::open(supervisor.launch(&launch)?, size, notices, journal.clone())?;
        let profile = self.profile;
        Ok(TestRig {
            terminal,
            supervisor,
            gateway,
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
            updates_snapshots: self.update_snapshots,
            key_jitter,
            typing: Default::default(),
            conversation: Default::default(),
            witnessed: Default::default(),
            exit_wait: self.wait.unwrap_or(EXIT_WAIT),
            taken: HashSet::new(),
            last_server_change: 0,
            standing: Vec::new(),
            end_is_expected: false,
            signals_meant: vec![libc::SIGINT],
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

    fn chosen_front(&self) -> Result<Option<Front>> {
        let front = match (&self.profile, &self.front) {
            (None, own) => own.as_ref(),
            (Some(profile), None) => profile.fronts().first(),
            (Some(_), Some(own)) if !own.is_only_a_transport() => {
                return Err(Error::invalid(
                    "with a profile, a front is only a transport",
                ));
            }
            (Some(profile), Some(own)) => {
                let found = profile
                    .fronts()
                    .iter()
                    .find(|it| it.transport == own.transport);
                let lack = || {
                    format!(
                        "the profile `{}` has no {} front",
                        profile.name(),
                        own.transport
                    )
                };
                Some(found.ok_or_else(|| Error::invalid(lack()))?)
            }
        };
        let servers = || self.servers.iter().map(|(name, _)| name);
        let stranger = self
            .withheld
            .iter()
            .find(|name| !servers().any(|it| it == *name));
        let has_model = !self.script.is_empty() || self.live.is_some();
        let problem = (front.and_then(Front::problem))
            .or(stranger.map(|name| unknown("server", name, servers())))
            .or((front.is_some() && has_model).then(|| "a gateway has no model".into()));
        problem.map_or(Ok(front.cloned()), |problem| Err(Error::invalid(problem)))
    }

    async fn start_servers(
        &self,
        supervisor: &Supervisor,
        folders: &Folders,
        isolation: &Isolation,
        journal: &Journal,
        variables: &mut Variables,
    ) -> Result<(Vec<Fixture>, Vec<ServerEntry<'_>>)> {
        let (mut fixtures, mut entries) = (Vec::new(), Vec::new());
        for (index, (name, spec)) in self.servers.iter().enumerate() {
            let mut confined = spec.clone();
            let mut env = folders.environment();
            let passed = self.passed_env.iter();
            env.extend(passed.filter_map(|name| Some((name.clone(), std::env::var(name).ok()?))));
            confined.confine(
                &confinement(folders.root(), isolation)?,
                env,
                &folders.project(),
            );
            let fixture = Fixture::new(name, confined, journal.clone());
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
