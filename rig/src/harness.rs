//! Case files as the tests of a crate, under `cargo test` and `cargo nextest`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use libtest_mimic::{Arguments, Failed};

use crate::case::Case;
use crate::error::{Error, Result, one_line, unknown};
use crate::profile::known_names;
use crate::runner::{
    Candidate, CaseEntry, KnownFailures, Mode, NO_CLIENT, Role, RunOptions, Trial, Verdict,
    chosen_for, discover, named_in_env, trial_name,
};
use crate::shell::quote;
use crate::{IsolationPolicy, Profile};

/// Runs folders of case files as a test target that has `harness = false`.
///
/// Each case and client is one test, named `folder::case::client`. `MCP_RIG_CLIENT` chooses
/// clients by name, separated by commas. A known failure and a disputed case are shown with
/// `[known failure]` or `[disputed]` before that name.
///
/// ```no_run
/// use mcp_rig::{Harness, Profile};
///
/// fn main() -> mcp_rig::Result<std::process::ExitCode> {
///     Harness::new("tests/cases").client(Profile::load("gemini")?).run()
/// }
/// ```
#[derive(Debug)]
#[must_use]
pub struct Harness {
    folders: Vec<PathBuf>,
    clients: Vec<Client>,
    known_failures: Option<PathBuf>,
    rerun: Option<String>,
}

/// A client whose profile may not have been read yet.
struct Client {
    name: String,
    role: Role,
    load: Loader,
}

type Loader = Box<dyn Fn() -> Result<Profile> + Send + Sync>;

impl std::fmt::Debug for Client {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.name)
    }
}

struct Clients<'a> {
    candidates: Vec<Candidate>,
    installed: Vec<&'a str>,
    shows_unwanted: bool,
}

/// What the test runner shows before the name of a test whose "ok" is no pass.
const KNOWN: &str = "known failure";
const DISPUTED: &str = "disputed";

impl Harness {
    /// Finds the cases below this folder.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self {
            folders: vec![folder.into()],
            clients: Vec::new(),
            known_failures: None,
            rerun: None,
        }
    }

    /// Adds another folder of cases.
    pub fn cases(mut self, folder: impl Into<PathBuf>) -> Self {
        self.folders.push(folder.into());
        self
    }

    /// Runs the cases on this client. Its tests are ignored if it is not installed.
    pub fn client(self, profile: Profile) -> Self {
        self.lazy_client(profile.name().to_owned(), move || Ok(profile.clone()))
    }

    /// Adds a client whose tests are ignored, unless it is chosen by name or a case is only for such clients.
    pub fn client_on_request(self, profile: Profile) -> Self {
        self.lazy_client_on_request(profile.name().to_owned(), move || Ok(profile.clone()))
    }

    /// As [`client`](Self::client), but a process that runs one test of another client never calls
    /// `load`. `name` is the name of the profile that it gives.
    pub fn lazy_client(
        self,
        name: impl Into<String>,
        load: impl Fn() -> Result<Profile> + Send + Sync + 'static,
    ) -> Self {
        self.add(name.into(), Role::Default, Box::new(load))
    }

    /// As [`client_on_request`](Self::client_on_request), and loaded as by [`lazy_client`](Self::lazy_client).
    pub fn lazy_client_on_request(
        self,
        name: impl Into<String>,
        load: impl Fn() -> Result<Profile> + Send + Sync + 'static,
    ) -> Self {
        self.add(name.into(), Role::OnRequest, Box::new(load))
    }

    fn add(mut self, name: String, role: Role, load: Loader) -> Self {
        self.clients.push(Client { name, role, load });
        self
    }

    fn default_names(&self) -> impl Iterator<Item = &String> {
        self.clients
            .iter()
            .filter(|it| it.role == Role::Default)
            .map(|it| &it.name)
    }

    /// Reads `CLIENT.yaml` in this folder: the cases that must fail on that client, and where.
    pub fn known_failures(mut self, folder: impl Into<PathBuf>) -> Self {
        self.known_failures = Some(folder.into());
        self
    }

    /// What a failure prints to be run again, with `{test}` and `{client}` filled in.
    pub fn rerun_with(mut self, command: impl Into<String>) -> Self {
        self.rerun = Some(command.into());
        self
    }

    /// Reads the test runner's arguments and runs the tests. It is an error if none would run.
    pub fn run(self) -> Result<ExitCode> {
        let arguments = Arguments::from_args();
        // Nextest starts a process for each test, which must not pay for the others.
        let exact = arguments.filter.as_deref().filter(|_| arguments.exact);
        let exact = exact.and_then(|name| without_mark(name).rsplit_once("::"));
        let candidates = self.candidates(exact.map(|(_, client)| client))?;
        let profiles: Vec<_> = candidates.iter().map(|it| it.profile.clone()).collect();
        let (entries, known) = self.entries(exact.map(|(case, _)| case), &profiles)?;
        let options = Arc::new(RunOptions {
            out: std::env::var_os("MCP_RIG_OUT")
                .map_or_else(|| "target/mcp-rig".into(), PathBuf::from),
            results: std::env::var_os("MCP_RIG_RESULTS").map(PathBuf::from),
            known,
            ..RunOptions::default()
        });
        let installed = profiles.iter().filter(|profile| profile.locate().is_ok());
        let clients = Clients {
            installed: installed.map(Profile::name).collect(),
            candidates,
            // A plain run would otherwise print a line for each case on each client that nobody asked for.
            shows_unwanted: arguments.list
                || arguments.exact
                || arguments.ignored
                || arguments.include_ignored,
        };

        let mut tests = Vec::new();
        for entry in entries {
            match entry.load_for(&profiles) {
                Ok(case) => tests.extend(self.tests_of(&entry, &case, &clients, &options)),
                Err(error) => {
                    let name = trial_name(&entry.name, "invalid");
                    tests.push(libtest_mimic::Trial::test(name, move || {
                        Err(format!("error: {error}").into())
                    }));
                }
            }
        }
        let will_run = |test: &libtest_mimic::Trial| {
            !arguments.is_filtered_out(test) && !arguments.is_ignored(test)
        };
        if !arguments.list && !tests.iter().any(will_run) {
            let filter = arguments
                .filter
                .map(|filter| format!(" matches `{filter}` and"))
                .unwrap_or_default();
            return Err(Error::invalid(format!(
                "no case{filter} can run on the chosen clients"
            )));
        }
        Ok(libtest_mimic::run(&arguments, tests).exit_code())
    }

    /// The cases, or `only` that one, and what is known to fail among them.
    fn entries(
        &self,
        only: Option<&str>,
        clients: &[Profile],
    ) -> Result<(Vec<CaseEntry>, KnownFailures)> {
        let mut entries = only.map_or_else(Vec::new, |name| CaseEntry::find(&self.folders, name));
        let are_all = entries.is_empty();
        if are_all {
            entries = discover(&self.folders)?;
        }
        let mut known = KnownFailures::default();
        if let Some(folder) = &self.known_failures {
            let clients = clients.iter().map(Some).chain([None]);
            known = KnownFailures::load(folder, clients, Mode::default())?;
            let mut problems = known.check_versions(IsolationPolicy::from_env()?);
            problems.extend(known.match_cases(&entries, are_all));
            problems.into_iter().next().map_or(Ok(()), Err)?;
        }
        entries.retain(|entry| only.is_none_or(|name| name == entry.name));
        Ok((entries, known))
    }

    /// With `only`, just the client of that name, if there is one.
    fn candidates(&self, only: Option<&str>) -> Result<Vec<Candidate>> {
        let named = named_in_env();
        let mut chosen: Vec<_> = match named.is_empty() {
            true => self.clients.iter().map(|it| (&it.name, it.role)).collect(),
            false => named.iter().map(|name| (name, Role::Named)).collect(),
        };
        if only == Some(NO_CLIENT) || chosen.iter().any(|(name, _)| Some(name.as_str()) == only) {
            chosen.retain(|(name, _)| Some(name.as_str()) == only);
        }
        let candidate = |(name, role): (&String, Role)| {
            let profile = crate::test_rig::fitted(self.load(name)?, None);
            if role == Role::Named {
                profile.locate()?;
            }
            Ok(Candidate { profile, role })
        };
        chosen.into_iter().map(candidate).collect()
    }

    fn load(&self, name: &String) -> Result<Profile> {
        match self.clients.iter().find(|client| client.name == *name) {
            Some(client) => (client.load)(),
            None if name.contains(['/', '.', '@']) || known_names().contains(name) => {
                Profile::load(name)
            }
            None => Err(Error::invalid(unknown(
                "client",
                name,
                self.clients.iter().map(|it| &it.name),
            ))),
        }
    }

    fn tests_of(
        &self,
        entry: &CaseEntry,
        case: &Arc<Case>,
        clients: &Clients,
        options: &Arc<RunOptions>,
    ) -> Vec<libtest_mimic::Trial> {
        let test = |client: Option<&Profile>, wanted: bool| {
            let client_name = client.map_or(NO_CLIENT, Profile::name);
            let rerun = self.rerun_command(&trial_name(&entry.name, client_name), client);
            let trial = Trial::new(
                entry,
                Arc::clone(case),
                client.cloned(),
                Mode::default(),
                rerun,
            );
            let is_listed = options.known.get(&trial).is_some();
            let ignored = !wanted || trial.skip.is_some() && !is_listed;
            let mark = match (is_listed, trial.is_disputed()) {
                (true, _) => KNOWN,
                (_, true) => DISPUTED,
                _ => "",
            };
            let options = Arc::clone(options);
            libtest_mimic::Trial::test(trial.name.clone(), move || run(&trial, &options))
                .with_kind(mark)
                .with_ignored_flag(ignored)
        };
        if case.has_command() {
            return vec![test(None, true)];
        }
        let chosen = chosen_for(case, &clients.candidates);
        // A process that runs one test has not loaded the default clients.
        let has_default = self
            .default_names()
            .any(|name| case.clients().contains(name));
        let suited = clients
            .candidates
            .iter()
            .filter(|it| case.is_for(&it.profile));
        let tests = suited.filter_map(|Candidate { profile, role }| {
            let wanted = chosen.iter().any(|it| it.name() == profile.name())
                && !(has_default && *role == Role::OnRequest);
            let runs = wanted && clients.installed.contains(&profile.name());
            (wanted || clients.shows_unwanted).then(|| test(Some(profile), runs))
        });
        tests.collect()
    }

    fn rerun_command(&self, test: &str, client: Option<&Profile>) -> String {
        let client = client
            .map(Profile::name)
            .or(self.default_names().next().map(String::as_str))
            .unwrap_or_default();
        let template = self
            .rerun
            .as_deref()
            .unwrap_or("MCP_RIG_CLIENT={client} cargo test -- --exact {test}");
        template
            .replace("{client}", &quote(client))
            .replace("{test}", &quote(test))
    }
}

fn without_mark(name: &str) -> &str {
    let unmarked = |mark| name.strip_prefix(&format!("[{mark}] "));
    unmarked(KNOWN).or(unmarked(DISPUTED)).unwrap_or(name)
}

fn run(trial: &Trial, options: &RunOptions) -> Result<(), Failed> {
    options
        .known
        .check_label(trial)
        .map_err(|error| format!("error: {error}"))?;
    let outcome = trial.run(options, Default::default());
    for warning in &outcome.warnings {
        eprintln!("warning: {}", crate::error::printable(warning));
    }
    if let Some(isolation @ crate::Isolation::ProcessGroup { .. }) = &outcome.isolation {
        eprintln!("isolation: {isolation}");
    }
    let reason = one_line(&outcome.reason().unwrap_or_default());
    match (outcome.verdict, &outcome.failure) {
        (Verdict::Passed, _) => {}
        (Verdict::Known, _) => eprintln!("failed as known: {reason}"),
        (Verdict::RecordedNo, Some(failure)) => {
            eprintln!(
                "disputed, and only recorded: at {}, {reason}",
                failure.stage
            );
        }
        (Verdict::RecordedYes, _) => eprintln!("disputed, and only recorded: it holds"),
        // Nextest sees only the exit code, so it would count a skip as a pass.
        (verdict, _) if verdict.is_skip() => {
            return Err(format!("this test cannot run: {reason}").into());
        }
        _ => return Err(outcome.report().unwrap_or_default().into()),
    }
    Ok(())
}
