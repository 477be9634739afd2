//! Putting a client into a world: its program, its settings and its environment. Every launch starts from these.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use mcp_rig_servers::jitter::Jitter;
use mcp_rig_servers::mcp::{self, Endpoint};
use serde_json::Value;

use super::Onlooker;
use super::front::reserve_port;
use crate::error::{Error, OrSetup, Result};
use crate::gateway::Front;
use crate::profile::{Keys, Needs, Profile, ServerEntry};
use crate::sandbox::{Folders, Isolation, SandboxPath, Start, cache};
use crate::terminal::Size;
use crate::variables::Variables;
use crate::world::World;

pub(crate) const USUAL_WAIT: Duration = Duration::from_secs(15);
const EXIT_WAIT: Duration = Duration::from_secs(60);

/// What is asked for.
#[derive(Clone, Debug, Default)]
pub(crate) struct Recipe {
    pub profile: Option<Profile>,
    pub command: Vec<String>,
    pub args: Vec<String>,
    pub env: Vec<(String, String)>,
    pub front: Option<Front>,
    pub settings: Vec<Value>,
    pub merges: Vec<(String, Value)>,
    pub files: Vec<(String, Vec<u8>)>,
    pub copies: Vec<(String, PathBuf)>,
    /// The client's own tools that the model calls, each after the place of its turn in the script.
    pub built_in_calls: Vec<(usize, String)>,
    pub size: Size,
    pub wait: Option<Duration>,
    pub is_headless: bool,
    pub asks_approval: bool,
    pub updates_snapshots: bool,
    pub onlooker: Option<Arc<dyn Onlooker>>,
}

pub(crate) struct Installation {
    pub profile: Option<Profile>,
    /// The program with its usual arguments and its environment.
    pub(super) start: Start,
    /// The case's own, for every launch.
    pub(super) args: Vec<String>,
    pub(super) front: Option<Front>,
    pub(super) size: Size,
    pub(super) keys: Keys,
    pub key_jitter: Jitter,
    pub variables: Variables,
    pub wait: Duration,
    pub exit_wait: Duration,
    /// A case may shorten its own waits, but not the time that the client needs to start or to open a menu.
    pub(super) patience: Duration,
    pub(super) built_in_turns: HashSet<usize>,
    pub(super) is_headless: bool,
    pub(super) asks_approval: bool,
    pub(super) updates_snapshots: bool,
    pub unfilled_cache: cache::Unfilled,
    pub onlooker: Option<Arc<dyn Onlooker>>,
}

impl Recipe {
    /// `located` is the profile's program.
    pub(crate) fn install(self, located: Option<PathBuf>, world: &World) -> Result<Installation> {
        let folders = &world.folders;
        let mut variables = self
            .profile
            .as_ref()
            .map(Profile::variables)
            .unwrap_or_default();
        variables.extend(&world.variables);
        if let Some(front) = &self.front {
            variables.set("port", reserve_port(front, world)?);
        }
        let mut env = folders.environment();
        if (world.fixtures.iter()).any(|it| it.spec().needs().contains(&"oauth")) {
            install_browser(folders, &mut env)?;
        }
        for (place, from) in &self.copies {
            let mut to = folders.resolve_folder(place).map_err(Error::invalid)?;
            to.extend(
                from.file_name()
                    .filter(|_| place.ends_with('/') && from.is_file()),
            );
            folders.copy(from, &to)?;
        }

        let (mut start, mut unfilled_cache) = (
            Start {
                cwd: folders.project(),
                env,
                ..Start::default()
            },
            Default::default(),
        );
        let mut of_profile = HashSet::new();
        if let Some((profile, program)) = self.profile.as_ref().zip(located) {
            start.program = match profile.leading_args() {
                [] if matches!(world.isolation, Isolation::ProcessGroup { .. }) => program,
                [] => {
                    unfilled_cache =
                        cache::attach(profile.shared_cache(), &program, folders, &world.supervisor);
                    program
                }
                words => folders.add_command("client-under-test", &program, words)?,
            };
            variables.set("program", start.program.display().to_string());
            of_profile = self.configure(profile, world, &variables, &mut start)?;
        }
        let fill = |(name, value): &(String, String), variables: &Variables| {
            (name.clone(), variables.fill(value))
        };
        if let Some(program) = self.command.first() {
            // The program may be one of the case's files, and those may name the program.
            let path = self.env.iter().filter(|(name, _)| name == "PATH");
            start.env.extend(path.map(|it| fill(it, &variables)));
            let name = variables.fill(program);
            let found = find_program(&name, &start).map(|it| it.display().to_string());
            variables.set("program", found.unwrap_or(name));
        }
        self.write_files(folders, &variables, &of_profile)?;
        start
            .env
            .extend(self.env.iter().map(|it| fill(it, &variables)));
        start.env.extend(world.passed_env.clone());
        if let [program, args @ ..] = &self.command[..] {
            start.program = find_program(&variables.fill(program), &start)?;
            start.args = args.iter().map(|arg| variables.fill(arg)).collect();
        }

        let usual_wait = self
            .profile
            .as_ref()
            .and_then(Profile::wait)
            .unwrap_or(USUAL_WAIT);
        let wait = self.wait.unwrap_or(usual_wait);
        Ok(Installation {
            keys: self.profile.as_ref().map(Profile::keys).unwrap_or_default(),
            profile: self.profile,
            start,
            args: self.args.iter().map(|arg| variables.fill(arg)).collect(),
            front: self.front,
            size: self.size,
            key_jitter: Jitter::default(),
            variables,
            wait,
            exit_wait: self.wait.unwrap_or(EXIT_WAIT),
            patience: wait.max(usual_wait),
            built_in_turns: self.built_in_calls.iter().map(|(turn, _)| *turn).collect(),
            is_headless: self.is_headless,
            asks_approval: self.asks_approval,
            updates_snapshots: self.updates_snapshots,
            unfilled_cache,
            onlooker: self.onlooker,
        })
    }

    /// Returns the files that it wrote.
    fn configure(
        &self,
        profile: &Profile,
        world: &World,
        variables: &Variables,
        start: &mut Start,
    ) -> Result<HashSet<SandboxPath>> {
        let servers: Vec<_> = (world.fixtures.iter().zip(&world.endpoints))
            .filter(|(fixture, _)| fixture.spec().configured)
            .map(|(fixture, endpoint)| ServerEntry {
                name: fixture.name(),
                spec: fixture.spec(),
                endpoint,
            })
            .collect();
        let merges = self
            .merges
            .iter()
            .map(|(path, patch)| Ok((place(path)?, patch.clone())));
        let tools: Vec<_> = self
            .built_in_calls
            .iter()
            .map(|(_, tool)| tool.clone())
            .collect();
        let setup = profile.setup(&Needs {
            variables: &variables.with("ca_file", bundle_authorities(world)?),
            servers: &servers,
            settings: &self.settings,
            merges: &merges.collect::<Result<Vec<_>>>()?,
            built_in_tools: &tools,
            ask_approval: self.asks_approval,
            is_headless: self.is_headless,
        })?;
        let mut written = HashSet::new();
        for file in setup.files() {
            let (path, text) = file?;
            if !self.copies.is_empty() && world.folders.resolve(path).exists() {
                return Err(Error::invalid(format!(
                    "`{}` is copied, but the profile or `merge` writes it too; give all of it in `merge`",
                    path.as_str()
                )));
            }
            world.folders.write(path, text.as_bytes())?;
            written.insert(path.clone());
        }
        start.env.extend(setup.env);
        start.args = setup.args;
        Ok(written)
    }

    fn write_files(
        &self,
        folders: &Folders,
        variables: &Variables,
        of_profile: &HashSet<SandboxPath>,
    ) -> Result {
        for (path, content) in &self.files {
            let place = place(&variables.fill(path))?;
            if of_profile.contains(&place) {
                return Err(Error::invalid(format!(
                    "the profile writes `{path}` itself; add to it with `merge: {{ {path}: {{ KEY: VALUE }} }}`"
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

fn place(path: &str) -> Result<SandboxPath> {
    SandboxPath::try_from(path.to_owned()).map_err(Error::invalid)
}

/// Returns the path of one file with the authorities of all servers, since a client takes only one.
fn bundle_authorities(world: &World) -> Result<String> {
    let mut bundle = Vec::new();
    for endpoint in &world.endpoints {
        if let Endpoint::Http { ca_file, .. } | Endpoint::Sse { ca_file, .. } = endpoint
            && let Some(file) = ca_file
        {
            bundle.extend(std::fs::read(file).or_setup("read a server's authority")?);
        }
    }
    let file = place("~/.mcp-rig-ca.pem")?;
    if !bundle.is_empty() {
        world.folders.write(&file, &bundle)?;
    }
    Ok(world.folders.resolve(&file).display().to_string())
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

/// As the program that `start` describes would find it.
pub(super) fn find_program(name: &str, start: &Start) -> Result<PathBuf> {
    which::which_in(name, start.env.get("PATH"), &start.cwd).map_err(|_| {
        Error::setup(format!(
            "the program `{name}` was not found, or is not executable"
        ))
    })
}
