//! Which placeholders have a value where. In steps, all are filled at once when the world is up.

use mcp_rig_servers::mcp::Transport;
use mcp_rig_servers::template;
use serde_json::Value;

use super::doubts::{doubted_steps, leaves, refusal};
use super::format::CaseFile;
use crate::error::{Result, unknown};
use crate::profile::Profile;
use crate::variables::Variables;
use crate::yaml::{Node, Source, Spot};

/// Text for people, in which braces are only braces.
const PROSE: [&str; 4] = ["description", "spec", "skip", "tags"];

/// The folders, and the first so many servers.
fn of_world(file: &CaseFile, servers: usize) -> Vec<String> {
    let of_servers = file.servers.iter().take(servers).map(|(name, spec)| {
        let place = if spec.value.transport == Transport::Stdio {
            "command"
        } else {
            "url"
        };
        format!("server.{name}.{place}")
    });
    ["home".into(), "project".into()]
        .into_iter()
        .chain(of_servers)
        .collect()
}

fn of_client(file: &CaseFile) -> Vec<String> {
    let has_model = file.command.is_none()
        || !file.model.is_empty()
        || file.live.is_some()
        || file.model_rules.is_some();
    let endpoint = if file.is_for_gateway() {
        Some("port")
    } else {
        has_model.then_some("model_url")
    };
    let own = endpoint.into_iter().chain(["program"]).map(String::from);
    of_world(file, usize::MAX).into_iter().chain(own).collect()
}

/// Refuses a placeholder of the rig's, or a near miss of one, where it would stay unfilled.
pub(super) fn check(file: &CaseFile, written: &Value, source: &Source) -> Result {
    let all = of_client(file);
    let check = |value: &Value, known: &[String]| {
        // Other words in double braces may belong to a script or to a fixture.
        let is_meant = |name: &str| {
            name.starts_with("server.")
                || name.starts_with("each.")
                || all.iter().any(|it| it == name)
                || ["home", "project", "model_url"]
                    .iter()
                    .any(|it| strsim::damerau_levenshtein(it, name) <= 1)
        };
        let Some(name) = names_in(value).into_iter().find(|name| {
            is_meant(name) && !known.iter().any(|it| it == name) && source.spells_placeholder(name)
        }) else {
            return Ok(());
        };
        let problem = match all.iter().any(|it| it == name) {
            true => format!(
                "`{{{{{name}}}}}` has no value yet when this is set up, so it would stay as it is"
            ),
            false => unknown("placeholder", name, known),
        };
        let place = source
            .text()
            .rfind(&format!("{name}}}}}"))
            .map_or(source.span_of(name), |at| at..at + name.len());
        Err(source.error_at(place, &problem))
    };
    for (key, value) in written
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(key, _)| !PROSE.contains(&key.as_str()))
    {
        match key.as_str() {
            "servers" => {
                for (index, server) in value
                    .as_object()
                    .into_iter()
                    .flat_map(|map| map.values())
                    .enumerate()
                {
                    for (key, value) in server.as_object().into_iter().flatten() {
                        check(
                            value,
                            &if key == "client_settings" {
                                all.clone()
                            } else {
                                of_world(file, index)
                            },
                        )?;
                    }
                }
            }
            "model" => check(value, &of_world(file, usize::MAX))?,
            "command" | "args" | "env" | "files" | "settings" | "merge" | "front" | "steps" => {
                check(value, &all)?
            }
            _ => check(value, &[])?,
        }
    }
    Ok(())
}

/// Refuses any unknown placeholder in what a step rules out. The `vars` of the `chosen` profiles are known.
pub(super) fn check_absences(
    file: &CaseFile,
    document: &Node,
    source: &Source,
    chosen: &[Profile],
) -> Result {
    let (written, known) = (document.source()?.parse()?, of_client(file));
    let is_known = |name: &str| {
        known.iter().any(|it| it == name)
            || chosen.iter().any(|it| it.variables().get(name).is_some())
    };
    for (line, value) in doubted_steps(file, &written) {
        let ruled_out = leaves(&line.value, value)
            .into_iter()
            .filter(|leaf| leaf.is_ruled_out);
        if let Some(name) = ruled_out
            .flat_map(|leaf| names_in(leaf.value))
            .find(|name| !is_known(name) && source.spells_placeholder(name))
        {
            return Err(refusal(line, &unknown("placeholder", name, &known), source));
        }
    }
    Ok(())
}

pub(super) fn names_in(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) => template::names(text),
        Value::Array(items) => items.iter().flat_map(names_in).collect(),
        Value::Object(map) => map
            .iter()
            .flat_map(|(key, value)| [template::names(key), names_in(value)].concat())
            .collect(),
        _ => Vec::new(),
    }
}

/// In a regular expression, a value stands for its very text.
pub(super) fn filled(document: &Node, variables: &Variables) -> Node {
    document.filled(&|name, spot| {
        Some(match spot {
            Spot::Data => document.with_value(variables.get(name)?),
            _ => document.with_value(&regex::escape(&variables.text(name)?).into()),
        })
    })
}

/// Braces are no valid regular expression, so until there are values they get escaped.
pub(super) fn with_valid_regexes(document: &Node) -> Node {
    document.filled(&|name, spot| {
        let is_a_name = name.starts_with(char::is_alphabetic);
        (spot != Spot::Data && is_a_name)
            .then(|| document.with_value(&format!(r"\{{\{{{name}\}}\}}").into()))
    })
}
