//! Fields and arguments that a case rules out under a wrong name, at a wrong level or with a wrong type.

use mcp_rig_servers::mcp::ServerSpec;
use serde_json::Value;

use super::names::Facts;
use super::{Doubt, Leaf};
use crate::error::{near_miss, unknown};
use crate::expect::names::{CLIENT_METHODS, FIELDS, params_of};

const ENVELOPE: [&str; 6] = ["jsonrpc", "id", "method", "params", "result", "error"];

/// The parameters of the client's methods that `params_of` leaves open.
#[rustfmt::skip]
const OTHER_PARAMS: [&str; 11] = [
    "argument", "context", "level", "message", "notifications", "progress", "progressToken", "ref", "status", "taskId",
    "total",
];

/// Below these, a key may be anything.
const OPEN_FIELDS: [&str; 8] = [
    "arguments",
    "_meta",
    "structuredContent",
    "content",
    "experimental",
    "extensions",
    "inputSchema",
    "data",
];

impl<'a> Facts<'a> {
    pub(super) fn bare_operator(&self, leaf: &Leaf) -> Option<Doubt> {
        let name = leaf.bare_operator.filter(|_| leaf.is_ruled_out)?;
        let problem =
            format!("`{name}` is read as the name of a field here; did you mean `${name}`?");
        let may_be_an_argument = leaf.path.ends_with(&["arguments", name])
            && self.servers(None).any(ServerSpec::is_real);
        if leaf.path.contains(&"arguments") && self.given.contains(name) {
            None
        } else if may_be_an_argument {
            Some(Doubt::Warning(problem))
        } else {
            Some(Doubt::Refusal(problem))
        }
    }

    /// Each declared argument with its schema.
    fn arguments(&self, server: Option<&str>, tool: Option<&str>) -> Vec<(&'a str, &'a Value)> {
        let tools = self.servers(server).flat_map(ServerSpec::tools);
        tools
            .filter(|it| tool.is_none_or(|name| name == it.name()))
            .filter_map(|tool| tool.schema()?["properties"].as_object())
            .flatten()
            .map(|(name, schema)| (name.as_str(), schema))
            .collect()
    }

    /// `inner` leads from the argument to the leaf.
    pub(super) fn wrong_argument(
        &self,
        server: Option<&str>,
        tool: Option<&str>,
        argument: &str,
        inner: &[&str],
        leaf: &Leaf,
    ) -> Option<Doubt> {
        let declared = self.arguments(server, tool);
        let known: Vec<_> = declared.iter().map(|(name, _)| *name).collect();
        if !known.contains(&argument) {
            let is_unknown = !known.is_empty() && !self.given.contains(argument);
            return unknown_key("argument", argument, &known, leaf)
                .filter(|_| is_unknown)
                .map(Doubt::Refusal);
        }
        let values = |all: &[(&str, &'a Value)]| -> Vec<&'a Value> {
            all.iter()
                .filter(|it| it.0 == argument)
                .map(|it| it.1)
                .collect()
        };
        // A script may give a wrong type on purpose.
        let scripted = values(&self.sent);
        let is_text = values(&declared).iter().all(|it| it["type"] == "string")
            && scripted.iter().all(|it| it.is_string());
        let value = leaf.value;
        if !is_text || leaf.is_anywhere {
            None
        } else if !inner.is_empty() || leaf.is_in_list {
            Some(Doubt::Refusal(no_text(argument)))
        } else if leaf.is_exact() && (value.is_number() || value.is_boolean()) {
            let problem = format!(
                "`{argument}` is text, which never equals {value}; did you mean `'{value}'`?"
            );
            // The case may be about a client that converts the script's text.
            Some(match scripted.contains(&&value.to_string().into()) {
                true => Doubt::Warning(problem),
                false => Doubt::Refusal(problem),
            })
        } else {
            None
        }
    }

    /// `path` is the leaf's, without a `message` at its start.
    pub(super) fn wrong_field(
        &self,
        server: Option<&str>,
        method: Option<&str>,
        path: &[&str],
        leaf: &Leaf,
    ) -> Option<String> {
        // A text that begins with a brace is a placeholder, or JSON that a client left encoded.
        let is_scalar = leaf.is_exact()
            && (leaf.value.is_number()
                || leaf
                    .value
                    .as_str()
                    .is_some_and(|it| !it.is_empty() && !it.starts_with('{')));
        let misplaced = match (*leaf.path.first()?, path) {
            ("params" | "result" | "error" | "message" | "sent", _) if leaf.is_anywhere => None,
            ("message", [field, ..]) | ("sent", [_, field, ..]) if !ENVELOPE.contains(field) => {
                unknown_key("field of a message", field, &ENVELOPE, leaf)
            }
            ("message", [])
            | (_, ["params" | "result" | "error" | "sent"] | ["params", "arguments"])
                if is_scalar =>
            {
                Some(format!(
                    "`{}` is a map, which never equals {1}; did you mean `{{ $contains: {1} }}`?",
                    leaf.path.last()?,
                    leaf.value
                ))
            }
            (_, ["params", field @ ("name" | "uri"), inner @ ..])
                if leaf.is_in_list || !inner.is_empty() =>
            {
                Some(no_text(field))
            }
            (_, ["params", field, ..]) => self.unknown_parameter(server, method, field, leaf),
            ("params" | "result" | "error" | "message" | "sent", _) => None,
            _ => return None,
        };
        misplaced.or_else(|| self.misspelt_field(path.iter().copied()))
    }

    fn unknown_parameter(
        &self,
        server: Option<&str>,
        method: Option<&str>,
        field: &str,
        leaf: &Leaf,
    ) -> Option<String> {
        let mut known = match method {
            Some(method) => params_of(method)?.to_vec(),
            None => (CLIENT_METHODS
                .iter()
                .filter_map(|it| params_of(it))
                .flatten()
                .copied())
            .chain(OTHER_PARAMS)
            .collect(),
        };
        known.sort_unstable();
        known.dedup();
        let is_an_argument = known.contains(&"arguments")
            && self.arguments(server, None).iter().any(|it| it.0 == field);
        if known.contains(&field) {
            None
        } else if is_an_argument {
            Some(format!(
                "`{field}` is a tool's argument; did you mean `arguments: {{ {field}: ... }}`?"
            ))
        } else {
            unknown_key("field", field, &known, leaf).filter(|_| !self.given.contains(field))
        }
    }

    pub(super) fn misspelt_field<'k>(&self, path: impl Iterator<Item = &'k str>) -> Option<String> {
        path.take_while(|key| !OPEN_FIELDS.contains(key))
            .filter(|key| key.len() > 3 && *key != "sent" && !self.given.contains(key))
            .find_map(|key| near_miss("field", key, FIELDS))
    }
}

/// A client may add a key of its own, and `$absent` may rule that out.
fn unknown_key(what: &str, key: &str, known: &[&str], leaf: &Leaf) -> Option<String> {
    let stranger =
        (leaf.operator != Some("$absent")).then(|| unknown(what, key, known.iter().take(30)));
    near_miss(what, key, known).or(stranger)
}

fn no_text(field: &str) -> String {
    format!(
        "`{field}` is text, never a map or a list; did you mean `{{ $contains: ... }}` or `{{ $regex: ... }}`?"
    )
}
