//! Tools, prompts, methods, fields and events that a case rules out, and could never have had.

use std::collections::HashSet;

use mcp_rig_servers::mcp::{ServerSpec, Transport};
use serde_json::Value;

use super::Leaf;
use crate::case::format::CaseFile;
use crate::case::step::Step;
use crate::error::{near_miss, unknown};
use crate::expect::names::{
    CLIENT_METHODS, FIELDS, HEADERS, MODEL_FIELDS, SERVER_NOTIFICATIONS, SERVER_REQUESTS, params_of,
};
use crate::expect::{McpExpectation, WireKind};

const HTTP_METHODS: [&str; 7] = ["GET", "POST", "DELETE", "PUT", "PATCH", "HEAD", "OPTIONS"];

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

pub(super) struct Facts<'a> {
    file: &'a CaseFile,
    /// Every key and text of the servers, the model's turns and the steps that send something. A name among them can occur.
    given: HashSet<&'a str>,
}

impl<'a> Facts<'a> {
    pub(super) fn of(file: &'a CaseFile, written: &'a Value) -> Self {
        let steps = written["steps"]
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(Value::as_object)
            .flatten();
        let inputs = steps.filter(|(verb, _)| {
            ["server", "request", "notify", "call_tool"].contains(&verb.as_str())
        });
        let mut unread: Vec<_> = inputs
            .map(|(_, value)| value)
            .chain([&written["servers"], &written["model"]])
            .collect();
        let mut given = HashSet::new();
        while let Some(value) = unread.pop() {
            match value {
                Value::String(text) => drop(given.insert(text.as_str())),
                Value::Array(items) => unread.extend(items),
                Value::Object(map) => {
                    given.extend(map.keys().map(String::as_str));
                    unread.extend(map.values());
                }
                _ => {}
            }
        }
        Self { file, given }
    }

    pub(super) fn problem(&self, step: &Step, written: &Value, leaves: &[Leaf]) -> Option<String> {
        let mut ruled_out = leaves.iter().filter(|leaf| leaf.is_ruled_out);
        match step {
            Step::ExpectMcp(expected) => (self.impossible_event(expected, written))
                .or_else(|| ruled_out.find_map(|leaf| self.on_the_wire(expected, written, leaf))),
            Step::ExpectModel(expected)
                if expected.is_about_refusal() && self.file.strict.is_off() =>
            {
                Some(
                    "without `strict`, the model refuses nothing; add `strict: true` to the case"
                        .into(),
                )
            }
            Step::ExpectModel(expected) => (expected.omitted())
                .and_then(|(server, tool)| self.unknown_tool(Some(server?), tool))
                .or_else(|| {
                    ruled_out.find_map(|leaf| match leaf.path[..] {
                        ["headers", name, ..] => near_miss("header", &name.to_lowercase(), HEADERS),
                        ["request", name, ..] => near_miss("field", name, MODEL_FIELDS),
                        _ => None,
                    })
                }),
            Step::ExpectReply(expected) => expected
                .omitted()
                .find_map(|(server, tool)| self.unknown_tool(Some(server), tool)),
            _ => None,
        }
    }

    fn servers(&self, name: Option<&str>) -> impl Iterator<Item = &'a ServerSpec> {
        let meant = self
            .file
            .servers
            .iter()
            .filter(move |(own, _)| name.is_none_or(|name| name == *own));
        meant.map(|(_, spec)| &spec.value)
    }

    /// What a real server has is not known beforehand.
    fn unknown_among(
        &self,
        what: &str,
        server: Option<&str>,
        name: &str,
        names: impl Fn(&'a ServerSpec) -> Vec<&'a str>,
    ) -> Option<String> {
        let known: Vec<_> = self.servers(server).flat_map(names).collect();
        let can_occur = known.contains(&name)
            || self.servers(server).any(ServerSpec::is_real)
            || name.contains("{{");
        (!can_occur).then(|| {
            near_miss(what, name, &known)
                .unwrap_or_else(|| unknown(what, name, known.iter().take(20)))
        })
    }

    fn unknown_tool(&self, server: Option<&str>, tool: &str) -> Option<String> {
        let names = |spec: &'a ServerSpec| spec.possible_tools(&[]).unwrap_or_default();
        (!self.given.contains(tool)).then(|| self.unknown_among("tool", server, tool, names))?
    }

    fn impossible_event(&self, expected: &McpExpectation, written: &Value) -> Option<String> {
        let servers = || self.servers(expected.server());
        let is_on_stdio = servers().all(|spec| spec.transport == Transport::Stdio);
        let is_about_http = expected.kind() == WireKind::Http
            || written.get("headers").is_some()
            || matches!(written["remark"]["topic"].as_str(), Some("tls" | "oauth"));
        let has_no_process =
            servers().all(|spec| spec.transport != Transport::Stdio && !spec.is_real());
        let faults = servers()
            .map(|spec| spec.faults.len() as u64)
            .max()
            .unwrap_or_default();
        if is_about_http && is_on_stdio {
            Some("the server is on stdio, which has no HTTP; give it `transport: http`".into())
        } else if expected.kind() == WireKind::Process && has_no_process {
            Some("a server on HTTP has no process; did you mean `connection: opened`?".into())
        } else {
            let number = written["fault"]
                .as_u64()
                .filter(|number| *number > faults)?;
            Some(format!(
                "there is no fault {number}: the server has {faults}"
            ))
        }
    }

    fn on_the_wire(
        &self,
        expected: &McpExpectation,
        written: &Value,
        leaf: &Leaf,
    ) -> Option<String> {
        let server = expected.server();
        let method = expected
            .wanted_method()
            .or(written["message"]["method"].as_str());
        let path = leaf.path.strip_prefix(&["message"]).unwrap_or(&leaf.path);
        let name = leaf
            .value
            .as_str()
            .filter(|_| matches!(leaf.operator, None | Some("$not" | "$equals")));
        let stranger = |what, known: &[&str]| {
            name.filter(|name| !known.contains(name) && !self.given.contains(name))
                .map(|name| unknown(what, name, known))
        };
        let of_value = match (path, method) {
            (["method"], _)
                if name.is_some_and(|name| {
                    SERVER_REQUESTS.contains(&name) && !CLIENT_METHODS.contains(&name)
                }) =>
            {
                Some(format!(
                    "only a server sends `{0}`; did you mean `response_to: {0}`?",
                    name?
                ))
            }
            (["method"], _) => stranger("method of a client", CLIENT_METHODS),
            (["response_to"], _)
                if name.is_some_and(|name| {
                    CLIENT_METHODS.contains(&name) && !SERVER_REQUESTS.contains(&name)
                }) =>
            {
                Some(format!(
                    "a client never responds to `{0}`, which it sends itself; did you mean `method: {0}`?",
                    name?
                ))
            }
            (["response_to"], _) => stranger("request of a server", SERVER_REQUESTS),
            (["sent", "method"], _) => stranger(
                "method of a server",
                &[SERVER_REQUESTS, SERVER_NOTIFICATIONS].concat(),
            ),
            (["http", "method"], _) => name.and_then(|name| {
                (!HTTP_METHODS.contains(&name.to_uppercase().as_str()))
                    .then(|| unknown("HTTP method", name, HTTP_METHODS))
            }),
            (["params", "name"], Some("tools/call")) => {
                name.and_then(|name| self.unknown_tool(server, name))
            }
            (["params", "name"], Some("prompts/get")) => (name
                .filter(|name| !self.given.contains(name)))
            .and_then(|name| self.unknown_among("prompt", server, name, ServerSpec::prompt_names)),
            (["params", "name"], None) => (name.and_then(|name| self.unknown_tool(server, name)))
                .filter(|_| {
                    !self
                        .servers(server)
                        .any(|spec| spec.prompt_names().iter().any(|it| Some(*it) == name))
                }),
            (["params", "uri"], _)
                if self
                    .servers(server)
                    .all(|spec| spec.uri_templates().is_empty()) =>
            {
                (name.filter(|name| !self.given.contains(name))).and_then(|name| {
                    self.unknown_among("resource", server, name, ServerSpec::resource_uris)
                })
            }
            (["params", "arguments", argument, ..], Some("tools/call")) => {
                let tool = written["params"]["name"].as_str();
                self.unknown_argument(server, tool, argument, leaf)
            }
            (["headers", header, ..], _) => {
                return near_miss("header", &header.to_lowercase(), HEADERS);
            }
            _ => None,
        };
        of_value.or_else(|| self.unknown_field(path, method, leaf))
    }

    fn unknown_argument(
        &self,
        server: Option<&str>,
        tool: Option<&str>,
        argument: &str,
        leaf: &Leaf,
    ) -> Option<String> {
        let tools = self
            .servers(server)
            .flat_map(ServerSpec::tools)
            .filter(|it| tool.is_none_or(|name| name == it.name()));
        let declared = tools.filter_map(|tool| tool.schema()?["properties"].as_object());
        let known: Vec<_> = declared
            .flat_map(|map| map.keys())
            .map(String::as_str)
            .collect();
        if known.is_empty() || known.contains(&argument) || self.given.contains(argument) {
            return None;
        }
        // A client may add an argument of its own, and a case may rule that out.
        let stranger = (leaf.operator != Some("$absent"))
            .then(|| unknown("argument", argument, known.iter().take(20)));
        near_miss("argument", argument, &known).or(stranger)
    }

    fn unknown_field(&self, path: &[&str], method: Option<&str>, leaf: &Leaf) -> Option<String> {
        if !matches!(
            leaf.path.first(),
            Some(&("params" | "result" | "error" | "message" | "sent"))
        ) {
            return None;
        }
        if let (["params", field, ..], Some(known)) = (path, method.and_then(params_of))
            && !known.contains(field)
            && !self.given.contains(field)
        {
            let stranger =
                (leaf.operator != Some("$absent")).then(|| unknown("field", field, known));
            return near_miss("field", field, known).or(stranger);
        }
        let closed = path
            .iter()
            .position(|key| OPEN_FIELDS.contains(key))
            .unwrap_or(path.len());
        let own = path[..closed]
            .iter()
            .filter(|key| key.len() > 3 && **key != "sent" && !self.given.contains(**key));
        own.into_iter()
            .find_map(|key| near_miss("field", key, FIELDS))
    }
}
