//! Case files as the tests of a crate, under `cargo test` and `cargo nextest`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use libtest_mimic::{Arguments, Failed};

use crate::Profile;
use crate::case::Case;
use crate::error::{Error, Result, unknown};
use crate::profile::known_names;
use crate::runner::{
    CaseEntry, KnownFailures, NO_CLIENT, RunOptions, Trial, Verdict, discover, named_in_env,
    trial_name,
};
use crate::shell::quote;

/// Runs folders of case files as a test target that has `harness = false`.
///
/// Each case and client is one test, named `folder::case::client`. `MCP_RIG_CLIENT` chooses
/// clients by name, separated by commas.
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

/// A client, and whether its tests are wanted in this run.
struct Candidate {
    profile: Profile,
    role: Role,
    installed: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Named,
    Default,
    Other,
}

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
        self.add(name.into(), Role::Other, Box::new(load))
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
        let exact = exact.and_then(|name| name.rsplit_once("::"));
        let candidates = self.candidates(exact.map(|(_, client)| client))?;
        let known = self
            .known_failures
            .as_deref()
            .map(|folder| KnownFailures::load(folder, candidates.iter().map(|it| &it.profile)));
        let options = Arc::new(RunOptions {
            out: std::env::var_os("MCP_RIG_OUT")
                .map_or_else(|| "target/mcp-rig".into(), PathBuf::from),
            results: std::env::var_os("MCP_RIG_RESULTS").map(PathBuf::from),
            known: known.transpose()?.unwrap_or_default(),
            ..RunOptions::default()
        });
        let profiles: Vec<_> = candidates.iter().map(|it| it.profile.clone()).collect();

        let mut tests = Vec::new();
        options.known.check_versions()?;
        for entry in self.entries(exact.map(|(case, _)| case), &options.known)? {
            match entry
                .load()
                .and_then(|case| case.check_names(&profiles).map(|()| case))
            {
                Ok(case) => tests.extend(self.tests_of(
                    &entry,
                    Arc::new(case),
                    &candidates,
                    &arguments,
                    &options,
                )),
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

    fn entries(&self, only: Option<&str>, known: &KnownFailures) -> Result<Vec<CaseEntry>> {
        let found = only.map(|name| CaseEntry::find(&self.folders, name));
        if let Some(found) = found.filter(|found| !found.is_empty()) {
            return Ok(found);
        }
        let mut entries = discover(&self.folders)?;
        known.check_cases(
            &entries
                .iter()
                .map(|entry| entry.name.as_str())
                .collect::<Vec<_>>(),
        )?;
        entries.retain(|entry| only.is_none_or(|name| name == entry.name));
        Ok(entries)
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
            let profile = self.load(name)?;
            let installed = match profile.locate() {
                Err(missing) if role == Role::Named => return Err(missing),
                located => located.is_ok(),
            };
            Ok(Candidate {
                profile,
                role,
                installed,
            })
        };
        chosen.into_iter().map(candidate).collect()
    }

    fn load(&self, name: &String) -> Result<Profile> {
        match self.clients.iter().find(|client| client.name == *name) {
            Some(client) => (client.load)(),
            None if name.contains(['/', '.']) || known_names().contains(name) => {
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
        case: Arc<Case>,
        candidates: &[Candidate],
        arguments: &Arguments,
        options: &Arc<RunOptions>,
    ) -> Vec<libtest_mimic::Trial> {
        let test = |client: Option<&Profile>, wanted: bool| {
            let client_name = client.map_or(NO_CLIENT, Profile::name);
            let rerun = self.rerun_command(&trial_name(&entry.name, client_name), client);
            let trial = Trial::new(&entry.name, Arc::clone(&case), client.cloned(), rerun);
            let skipped = trial.skip.is_some() && trial.known_failure(&options.known).is_none();
            let (options, ignored) = (Arc::clone(options), !wanted || skipped);
            libtest_mimic::Trial::test(trial.name.clone(), move || run(&trial, &options))
                .with_ignored_flag(ignored)
        };
        if case.has_command() {
            return vec![test(None, true)];
        }
        let suited = || candidates.iter().filter(|it| case.is_for(&it.profile));
        let only_for_others = !case.clients().is_empty()
            && suited().all(|it| it.role == Role::Other)
            && !self
                .default_names()
                .any(|name| case.clients().contains(name));
        // A plain run would otherwise print a line for each case on each client that nobody asked for.
        let show_unwanted =
            arguments.list || arguments.exact || arguments.ignored || arguments.include_ignored;
        let tests = suited().filter_map(|it| {
            let wanted = it.role != Role::Other || only_for_others;
            (wanted || show_unwanted).then(|| test(Some(&it.profile), wanted && it.installed))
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

fn run(trial: &Trial, options: &RunOptions) -> Result<(), Failed> {
    let outcome = trial.run(options, Default::default());
    for warning in &outcome.warnings {
        eprintln!("warning: {}", crate::error::printable(warning));
    }
    if let Some(isolation @ crate::Isolation::ProcessGroup { .. }) = &outcome.isolation {
        eprintln!("isolation: {isolation}");
    }
    match outcome.verdict {
        Verdict::Passed => Ok(()),
        Verdict::Recorded(outcome) => {
            eprintln!(
                "disputed, and only recorded: {}",
                outcome.map_or("it holds".into(), |(stage, cause)| format!(
                    "at {stage}, {cause}"
                ))
            );
            Ok(())
        }
        Verdict::ListIsStale { report, .. } => Err(report.into()),
        Verdict::KnownFailure(_, reason) => {
            eprintln!("failed as known: {reason}");
            Ok(())
        }
        // Nextest sees only the exit code, so it would count a skip as a pass.
        Verdict::Skipped(reason) => Err(format!("this test cannot run: {reason}").into()),
        Verdict::Failed(failure) => Err(failure.report.into()),
    }
}
