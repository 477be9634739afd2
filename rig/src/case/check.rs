//! Faults of a case that show only when its parts are read together.

use std::collections::HashSet;
use std::path::Path;

use mcp_rig_servers::mcp::Transport;
use serde_saphyr::Location;

use super::format::{CaseFile, Kind};
use super::step::Step;
use crate::Text;
use crate::error::{Result, unknown};
use crate::terminal::Size;
use crate::yaml::Source;
use mcp_rig_servers::template;

pub(super) fn check(file: &CaseFile, source: &Source) -> Result {
    let at =
        |location: &Location, message: &str| Err(source.error_at(source.span(location), message));
    if file.command.is_some() {
        let for_profiles = [
            file.clients.as_ref().map(|it| ("clients", it.referenced)),
            file.settings.as_ref().map(|it| ("settings", it.referenced)),
            file.approval.as_ref().map(|it| ("approval", it.referenced)),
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
    for turn in &file.model {
        if let Some(problem) = turn
            .value
            .servers_called()
            .find_map(|server| unknown_server(file, server))
        {
            return at(&turn.referenced, &problem);
        }
    }
    let mut labels = HashSet::new();
    for step in &file.steps.value {
        if let Some(label) = &step.label {
            let is_a_place = ["launch", "model", "end"].contains(&label.as_str());
            if is_a_place || !label.starts_with(char::is_alphabetic) {
                return at(
                    &step.referenced,
                    "a label begins with a letter, and is not `launch`, `model` or `end`",
                );
            }
            if !labels.insert(label) {
                return at(&step.referenced, "an earlier step has this label");
            }
        }
        if let Some(problem) = step_problem(file, &step.value) {
            return at(&step.referenced, &problem);
        }
    }
    if !file
        .steps
        .value
        .iter()
        .any(|step| step.value.is_expectation())
    {
        return at(
            &file.steps.referenced,
            "the case expects nothing, so it could never fail; add an `expect_` step",
        );
    }
    super::absences::check(file, source)?;
    check_files(file, source)?;
    check_placeholders(file, source)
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
    match file.env.iter().find(|(_, value)| value.contains('\0')) {
        Some((name, _)) => Err(source.error_at(
            source.span_of(&name.0),
            "an environment variable cannot hold a NUL",
        )),
        None => Ok(()),
    }
}

/// A tool is known if its server starts with it, or if the case names it a second time.
pub(super) fn unknown_tool(
    file: &CaseFile,
    source: &Source,
    server: &str,
    tool: &str,
) -> Option<String> {
    let spec = &file.servers[server].value;
    let names = || spec.tools().iter().map(|tool| tool.name());
    let pattern = Text::new(tool).word().compile();
    let mentions = pattern.map_or(0, |pattern| pattern.count(&source.without_comments()));
    (!spec.is_real() && mentions < 2 && !names().any(|name| name == tool))
        .then(|| unknown("tool", tool, names().take(20)))
}

pub(super) fn unknown_server(file: &CaseFile, name: &str) -> Option<String> {
    (!file.servers.contains_key(name)).then(|| unknown("server", name, file.servers.keys()))
}

fn step_problem(file: &CaseFile, step: &Step) -> Option<String> {
    let no_profile = file.command.is_some();
    let problem = match step {
        Step::Type(text) | Step::Paste(text) if text.is_empty() => "there is no text to send",
        Step::Type(text) if text.ends_with("\\r") || text.ends_with("\\n") => {
            "this ends in a backslash and a letter; write Enter as \"\\r\" in double quotes, or use `press: enter`"
        }
        Step::Resize(size) => return Size::new(size.cols, size.rows).err(),
        Step::Press(keys) if keys.0.is_empty() => "there is no key to press",
        Step::Prompt(_) | Step::Do(_) | Step::ExpectIdle if no_profile => {
            "this step needs a client's profile, and a case with `command` has none"
        }
        Step::Prompt(prompt) if prompt.0.text.trim().is_empty() => "the prompt is empty",
        Step::Do(it)
            if ["approve", "deny"].contains(&it.0.action.as_str()) && !file.asks_approval() =>
        {
            "tools are approved beforehand unless the case says `approval: ask`"
        }
        Step::Do(it) => return unknown_server(file, it.0.server.as_ref()?),
        Step::Server(change) => return unknown_server(file, &change.name),
        Step::ReleaseModel if !file.model.iter().any(|turn| turn.value.is_held()) => {
            "no model turn has `hold: true`"
        }
        Step::ExpectGone(text) | Step::ExpectTitle(text) if text.0.new => {
            "`new` does not apply to this step"
        }
        Step::ExpectMcp(_) if file.servers.is_empty() => "the case has no servers",
        Step::ExpectMcp(expected) => {
            return expected
                .servers()
                .into_iter()
                .find_map(|name| unknown_server(file, name));
        }
        Step::ExpectModel(_) if file.model.is_empty() && file.live.is_none() => {
            "the case has no `model` turns, so any request would fail it"
        }
        Step::ExpectModel(expected) => {
            return expected
                .tools()
                .find_map(|(name, _)| unknown_server(file, name?));
        }
        _ => return None,
    };
    Some(problem.into())
}

fn check_placeholders(file: &CaseFile, source: &Source) -> Result {
    let mut known: Vec<_> = (file.servers.iter())
        .map(|(name, spec)| {
            format!(
                "server.{name}.{}",
                if spec.value.transport == Transport::Stdio {
                    "command"
                } else {
                    "url"
                }
            )
        })
        .collect();
    known.extend(["home".into(), "project".into()]);
    let has_model = file.command.is_none() || !file.model.is_empty() || file.live.is_some();
    known.extend(match file.is_for_gateway() {
        true => Some("port".into()),
        false => has_model.then(|| "model_url".into()),
    });
    // Other words in double braces may belong to a script or to a fixture.
    let is_meant = |name: &str| {
        name.starts_with("server.")
            || ["home", "project", "model_url"]
                .iter()
                .any(|it| strsim::damerau_levenshtein(it, name) <= 1)
    };
    let text = source.without_comments();
    match template::names(&text)
        .into_iter()
        .find(|name| is_meant(name) && !known.iter().any(|it| it == name))
    {
        Some(name) => {
            Err(source.error_at(source.span_of(name), &unknown("placeholder", name, &known)))
        }
        None => Ok(()),
    }
}
