//! Faults of a case that show only when its parts are read together.

use std::collections::HashSet;
use std::path::Path;

use serde_saphyr::Location;

use super::format::{CaseFile, Kind};
use super::line::Line;
use super::step::{Needs, Step};
use super::values::Do;
use crate::error::{Result, unknown};
use crate::expect::{McpExpectation, ModelExpectation};
use crate::gateway::Message;
use crate::sandbox::SandboxPath;
use crate::yaml::Source;

pub(super) fn check(file: &CaseFile, source: &Source) -> Result {
    let at =
        |location: &Location, message: &str| Err(source.error_at(source.span(location), message));
    if file.command.is_some() {
        let for_profiles = [
            file.clients.as_ref().map(|it| ("clients", it.referenced)),
            file.settings.as_ref().map(|it| ("settings", it.referenced)),
            file.approval.as_ref().map(|it| ("approval", it.referenced)),
            file.mode.as_ref().map(|it| ("mode", it.referenced)),
            file.merge.first().map(|(_, it)| ("merge", it.referenced)),
        ];
        if let Some((key, location)) = for_profiles.into_iter().flatten().next() {
            return at(
                &location,
                &format!("`{key}` needs a client's profile, and a case with `command` has none"),
            );
        }
    }
    if let Some(clients) = file
        .clients
        .as_ref()
        .filter(|clients| clients.value.0.is_empty())
    {
        return at(
            &clients.referenced,
            "`clients` is empty, so the case could never run",
        );
    }
    if let Some(kind) = file
        .kind
        .as_ref()
        .filter(|kind| kind.value == Kind::Requirement && file.spec.is_none())
    {
        return at(
            &kind.referenced,
            "a requirement names its section of the specification, with `spec`",
        );
    }
    if let Some(level) = &file.level
        && level.value.0.has_a_rule()
        && file.spec.is_none()
    {
        return at(
            &level.referenced,
            "a level needs its section of the specification, in `spec`",
        );
    }
    let is_whole = !file.outlook.more_may_come;
    for (name, server) in file.servers.iter().filter(|_| is_whole) {
        let changes: Vec<_> = file.changes_of(name).collect();
        if let Err(problem) = server.value.check_fault_tools(&changes) {
            return at(&server.referenced, &problem);
        }
    }
    for turn in &file.model {
        if let Some(problem) = turn
            .value
            .servers_called()
            .find_map(|server| unknown_server(file, server))
        {
            return at(&turn.referenced, &problem);
        }
    }
    if let Some(skip) = file
        .skip
        .as_ref()
        .filter(|it| ["", "true", "false"].contains(&it.value.trim()))
    {
        return at(&skip.referenced, "`skip` takes the reason, as text");
    }
    let is_unheard = file.servers.is_empty() && !file.is_for_gateway();
    if let Some(protocol) = file
        .protocol
        .as_ref()
        .filter(|_| file.has_strict_protocol() && is_unheard)
    {
        return at(
            &protocol.referenced,
            "the case has no servers, so a strict protocol could never fail it",
        );
    }
    let mut order = Order {
        is_launched: file.launch != Some(false),
        ..Order::default()
    };
    for step in &file.steps.value {
        if let Some(problem) = step.value.problem(file).or_else(|| order.take(file, step)) {
            return at(&step.referenced, &problem);
        }
    }
    if is_whole && !file.steps().any(Step::is_expectation) {
        return at(
            &file.steps.referenced,
            "the case expects nothing, so it could never fail; add an `expect_` step",
        );
    }
    super::absences::check(file, source)?;
    check_files(file, source)
}

/// What the steps so far have made possible.
#[derive(Default)]
struct Order<'a> {
    labels: HashSet<&'a str>,
    is_launched: bool,
    has_run: bool,
}

impl<'a> Order<'a> {
    /// Returns why the step cannot come next.
    fn take(&mut self, file: &CaseFile, line: &'a Line) -> Option<String> {
        if let Some(label) = &line.label {
            if ["launch", "model", "end"].contains(&label.as_str())
                || !label.starts_with(char::is_alphabetic)
            {
                return Some(
                    "a label begins with a letter, and is not `launch`, `model` or `end`".into(),
                );
            }
            if !self.labels.insert(label) {
                return Some("an earlier step has this label".into());
            }
        }
        let since = match &line.value {
            Step::ExpectMcp(expected) => expected.since(),
            Step::ExpectModel(expected) => expected.since(),
            _ => None,
        };
        const PLACES: [&str; 3] = ["start", "launch", "prompt"];
        if let Some(since) = since.filter(|it| !self.labels.contains(it) && !PLACES.contains(it)) {
            return Some(unknown(
                "label of an earlier step",
                since,
                self.labels.iter().chain(&PLACES),
            ));
        }
        let problem = match (&line.value, line.value.needs()) {
            (_, Needs::Profile) if file.command.is_some() => {
                "this step needs a client's profile, and a case with `command` has none"
            }
            (Step::ExpectStdout(_) | Step::ExpectStderr(_), _) if !self.has_run => {
                "no `run` or headless `prompt` comes before this step; `expect_text` reads the screen"
            }
            (Step::ExpectExit(_) | Step::ExpectNoSurvivors, _)
                if !self.is_launched && !self.has_run =>
            {
                "nothing has been launched or run yet"
            }
            (_, needs) if needs != Needs::Nothing && !self.is_launched => {
                "the case says `launch: false`, and no `launch` step comes before this one; `expect_stdout` reads a `run`"
            }
            (Step::Launch(_), _) => {
                (self.is_launched, self.has_run) = (true, false);
                return None;
            }
            (step, _) => {
                self.has_run |= matches!(step, Step::Run(_) | Step::Prompt(_));
                return None;
            }
        };
        Some(problem.into())
    }
}

fn check_files(file: &CaseFile, source: &Source) -> Result {
    let paths: HashSet<_> = file
        .files
        .keys()
        .map(|path| Path::new(path.as_str()))
        .collect();
    for path in file.files.keys().map(|path| path.as_str()) {
        if let Some(folder) = Path::new(path)
            .ancestors()
            .skip(1)
            .find(|folder| paths.contains(folder))
        {
            return Err(source.error_at(
                source.span_of(path),
                &format!("`{}` is both a file and a folder", folder.display()),
            ));
        }
    }
    for (path, from) in &file.copy {
        if let Err(problem) = SandboxPath::of_folder(path) {
            return Err(source.error_at(source.span(&from.referenced), &problem));
        }
    }
    if let Some((_, patch)) = file
        .merge
        .iter()
        .find(|(path, _)| file.files.contains_key(*path))
    {
        return Err(source.error_at(
            source.span(&patch.referenced),
            "this file is under `files` too; give it in one place",
        ));
    }
    match file.env.iter().find(|(_, value)| value.contains('\0')) {
        Some((name, _)) => Err(source.error_at(
            source.span_of(&name.0),
            "an environment variable cannot hold a NUL",
        )),
        None => Ok(()),
    }
}

pub(super) fn unknown_server(file: &CaseFile, name: &str) -> Option<String> {
    (!file.servers.contains_key(name)).then(|| unknown("server", name, file.servers.keys()))
}

pub(super) fn refuse_if(is_wrong: bool, problem: &str) -> Option<String> {
    is_wrong.then(|| problem.into())
}

pub(super) fn typed(text: &str) -> Option<String> {
    refuse_if(text.is_empty(), "there is no text to send").or_else(|| {
        refuse_if(
            text.ends_with("\\r") || text.ends_with("\\n"),
            "this ends in a backslash and a letter; write Enter as \"\\r\" in double quotes, or use `press: enter`",
        )
    })
}

pub(super) fn action(file: &CaseFile, it: &Do) -> Option<String> {
    let is_an_answer = ["approve", "deny"].contains(&it.action.as_str());
    refuse_if(
        is_an_answer && !file.asks_approval(),
        "tools are approved beforehand unless the case says `approval: ask`",
    )
    .or_else(|| unknown_server(file, it.server.as_ref()?))
}

pub(super) fn notification(file: &CaseFile, it: &Message) -> Option<String> {
    let wants_a_reply = it.id.is_some() || it.label.is_some() || it.wait.is_some();
    refuse_if(
        wants_a_reply,
        "a notification gets no reply, so it has no `id`, `as` or `wait`",
    )
    .or_else(|| unknown_server(file, it.server.as_ref()?))
}

pub(super) fn wire(file: &CaseFile, expected: &McpExpectation) -> Option<String> {
    refuse_if(file.servers.is_empty(), "the case has no servers").or_else(|| {
        expected
            .servers()
            .into_iter()
            .find_map(|name| unknown_server(file, name))
    })
}

pub(super) fn model(file: &CaseFile, expected: &ModelExpectation) -> Option<String> {
    let has_no_model = file.model.is_empty() && file.live.is_none() && !file.is_for_gateway();
    refuse_if(
        has_no_model,
        "the case has no `model` turns, so any request would fail it",
    )
    .or_else(|| {
        expected
            .tools()
            .find_map(|(name, _)| unknown_server(file, name?))
    })
}
