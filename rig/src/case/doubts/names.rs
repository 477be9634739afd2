//! Tools, prompts, methods and events that a case rules out, and could never have had.

use std::collections::HashSet;

use mcp_rig_servers::mcp::{ServerSpec, Transport};
use serde_json::Value;

use super::{Doubt, Leaf, doubted_steps, leaves};
use crate::case::format::CaseFile;
use crate::case::step::Step;
use crate::error::{near_miss, unknown};
use crate::expect::names::{
    CLIENT_METHODS, HEADERS, MODEL_FIELDS, OAUTH_FIELDS, SERVER_NOTIFICATIONS, SERVER_REQUESTS,
};
use crate::expect::{McpExpectation, WireKind};

const HTTP_METHODS: [&str; 7] = ["GET", "POST", "DELETE", "PUT", "PATCH", "HEAD", "OPTIONS"];

pub(super) struct Facts<'a> {
    file: &'a CaseFile,
    /// Every key and text of the servers, the model's turns and the steps that send something.
    pub(super) given: HashSet<&'a str>,
    /// Each key with its value, in the model's turns and the steps that ask a gateway.
    pub(super) sent: Vec<(&'a str, &'a Value)>,
    /// The tools and prompts that the case asks for, expects to be asked for, or brings in later.
    asked_for: HashSet<&'a str>,
    has_probe: bool,
}

/// Each key at any depth with its value, and again with each item of a list.
fn entries<'a>(mut unread: Vec<(&'a str, &'a Value)>) -> Vec<(&'a str, &'a Value)> {
    let mut all = Vec::new();
    while let Some((key, value)) = unread.pop() {
        all.push((key, value));
        match value {
            Value::Array(items) => unread.extend(items.iter().map(|item| (key, item))),
            Value::Object(map) => unread.extend(map.iter().map(|(key, it)| (key.as_str(), it))),
            _ => {}
        }
    }
    all
}

impl<'a> Facts<'a> {
    pub(super) fn of(file: &'a CaseFile, written: &'a Value) -> Self {
        let steps = written["steps"].as_array().into_iter().flatten();
        let steps = steps.filter_map(Value::as_object).flatten();
        let under = |keys: &[&str]| {
            let all = steps
                .clone()
                .chain(written.as_object().into_iter().flatten());
            let all = all.map(|(key, value)| (key.as_str(), value));
            entries(all.filter(|(key, _)| keys.contains(key)).collect())
        };
        let sent = under(&["model", "request", "notify", "call_tool"]);
        let served = under(&["servers", "server"]);
        let given = (sent.iter().chain(&served))
            .flat_map(|(key, value)| value.as_str().into_iter().chain([*key]))
            .collect();
        let later = served
            .iter()
            .filter(|(key, _)| ["set_prompts", "faults"].contains(key));
        let later = entries(later.copied().collect());
        let named = (sent.iter().chain(&later))
            .filter(|(key, _)| ["call", "call_tool", "tool", "name"].contains(key))
            .map(|(_, name)| *name);
        let expected = doubted_steps(file, written)
            .flat_map(|(line, value)| leaves(&line.value, value))
            .filter(|leaf| !leaf.is_ruled_out && leaf.path.ends_with(&["params", "name"]))
            .map(|leaf| leaf.value);
        Self {
            file,
            given,
            asked_for: named.chain(expected).filter_map(Value::as_str).collect(),
            sent,
            has_probe: !under(&["probe"]).is_empty(),
        }
    }

    /// What is wrong with the step as a whole.
    pub(super) fn problem(&self, step: &Step, written: &Value) -> Option<String> {
        match step {
            Step::ExpectMcp(expected) => self.impossible_event(expected, written),
            Step::ExpectModel(expected)
                if expected.is_about_refusal() && self.file.strict.is_off() =>
            {
                Some(
                    "without `strict`, the model refuses nothing; add `strict: true` to the case"
                        .into(),
                )
            }
            Step::ExpectModel(expected) => match expected.omitted()? {
                (None, tool) => self.forgotten_server(tool),
                (server, tool) => unknown_among("tool", tool, self.tools(server)?),
            },
            Step::ExpectReply(expected) => expected
                .omitted()
                .find_map(|(server, tool)| unknown_among("tool", tool, self.tools(Some(server))?)),
            _ => None,
        }
    }

    pub(super) fn doubt(&self, step: &Step, written: &Value, leaf: &Leaf) -> Option<Doubt> {
        let problem = match (step, &leaf.path[..]) {
            _ if !leaf.is_ruled_out => None,
            (Step::ExpectMcp(expected), _) => return self.on_the_wire(expected, written, leaf),
            (Step::ExpectModel(_), ["headers", name, ..]) => {
                near_miss("header", &name.to_lowercase(), HEADERS)
            }
            (Step::ExpectModel(_), ["request", name, ..]) => near_miss("field", name, MODEL_FIELDS),
            (Step::ExpectReply(_), ["without_tools"] | ["without_tools", "tool"]) => {
                self.misspelt_at_gateway(leaf.value.as_str()?)
            }
            // A probe's body may have any field.
            (Step::ExpectReply(_), ["matches", rest @ ..]) if !self.has_probe => {
                let start = written["path"].as_str().unwrap_or_default();
                self.misspelt_field(start.split(['.', '[', ']']).chain(rest.iter().copied()))
            }
            _ => None,
        };
        problem.map(Doubt::Refusal)
    }

    fn named_servers(&self, name: Option<&str>) -> impl Iterator<Item = (&'a str, &'a ServerSpec)> {
        let all = self.file.servers.iter();
        all.map(|(own, spec)| (own.as_str(), &spec.value))
            .filter(move |(own, _)| name.is_none_or(|name| name == *own))
    }

    pub(super) fn servers(&self, name: Option<&str>) -> impl Iterator<Item = &'a ServerSpec> {
        self.named_servers(name).map(|(_, spec)| spec)
    }

    /// `None` if they are not known beforehand, as with a real server.
    fn tools(&self, server: Option<&str>) -> Option<Vec<&'a str>> {
        let of_each = self.named_servers(server).map(|(name, spec)| {
            spec.possible_tools(&self.file.changes_of(name).collect::<Vec<_>>())
        });
        Some(of_each.collect::<Option<Vec<_>>>()?.concat())
    }

    /// Each tool that is known beforehand, after its server.
    fn owned_tools(&self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.named_servers(None).flat_map(|(server, _)| {
            let tools = self.tools(Some(server)).into_iter().flatten();
            tools.map(move |tool| (server, tool))
        })
    }

    fn forgotten_server(&self, tool: &str) -> Option<String> {
        let (server, _) = self.owned_tools().find(|(_, own)| *own == tool)?;
        let offered = self.file.steps().filter_map(|step| match step {
            Step::ExpectModel(it) if it.omitted().is_none() => it.tools().next(),
            _ => None,
        });
        let called = self
            .file
            .model
            .iter()
            .flat_map(|it| it.value.tools_called());
        let is_the_clients = offered.chain(called).any(|it| it == (None, tool));
        (!is_the_clients).then(|| format!(
            "without `server`, this is a tool of the client's own; did you mean `{{ server: {server}, tool: {tool} }}`?"
        ))
    }

    /// A gateway may have tools of its own, so only a near miss is a slip.
    fn misspelt_at_gateway(&self, name: &str) -> Option<String> {
        let front = self.file.own_front().unwrap_or_default();
        let names: Vec<_> = (self.owned_tools())
            .flat_map(|(server, tool)| [front.name_for(server, tool), tool.into()])
            .collect();
        let known: Vec<_> = names.iter().map(String::as_str).collect();
        near_miss("tool", name, &known).filter(|_| name.len() > 3 && !self.asked_for.contains(name))
    }

    /// The `name` of a call, of a prompt, or with no method of either.
    fn unknown_name(
        &self,
        server: Option<&str>,
        method: Option<&str>,
        name: &str,
    ) -> Option<Doubt> {
        let tools = self.tools(server)?;
        let prompts = self
            .servers(server)
            .flat_map(ServerSpec::prompt_names)
            .collect();
        let (what, known) = match method {
            Some("tools/call") => ("tool", tools),
            Some("prompts/get") => ("prompt", prompts),
            None => ("tool", [tools, prompts].concat()),
            _ => return None,
        };
        let is_prefixed = |own: &&str| {
            name.strip_suffix(own).is_some_and(|prefix| {
                prefix.ends_with(|c: char| !c.is_alphanumeric())
                    && (prefix.starts_with("mcp")
                        || self.named_servers(None).any(|(it, _)| prefix.contains(it)))
            })
        };
        let unprefixed = known.iter().copied().find(is_prefixed);
        let problem =
            unknown_among(what, name, known).filter(|_| !self.asked_for.contains(name))?;
        Some(match unprefixed {
            Some(own) => Doubt::Warning(format!(
                "a server is asked for `{name}` only if the client leaves its prefix on; did you mean `{own}`?"
            )),
            None => Doubt::Refusal(problem),
        })
    }

    fn impossible_event(&self, expected: &McpExpectation, written: &Value) -> Option<String> {
        let servers = || self.servers(expected.server());
        let is_on_stdio = servers().all(|spec| spec.transport == Transport::Stdio);
        let topic = written["remark"]["topic"]
            .as_str()
            .or(written.get("oauth").map(|_| "oauth"))
            .filter(|it| ["tls", "oauth"].contains(it));
        let is_about_http = expected.kind() == WireKind::Http
            || written.get("headers").is_some()
            || written["remark"]["topic"] == "stream"
            || topic.is_some();
        let has_no_process =
            servers().all(|spec| spec.transport != Transport::Stdio && !spec.is_real());
        let faults = servers()
            .map(|spec| spec.faults.len() as u64)
            .max()
            .unwrap_or_default();
        if is_about_http && is_on_stdio {
            Some("the server is on stdio, which has no HTTP; give it `transport: http`".into())
        } else if let Some(topic) =
            topic.filter(|it| !servers().any(|spec| spec.needs().contains(it)))
        {
            Some(format!(
                "the server has no `{topic}`, so it makes no such remark"
            ))
        } else if written["oauth"]["step"] == "callback"
            && !servers().any(|spec| spec.patches_callback())
        {
            Some("a callback is recorded only if the server has a `callback_patch`".into())
        } else if let Some(problem) = impossible_scopes(&written["oauth"]["scopes"]) {
            Some(problem)
        } else if let Some(status) = written["http"]["status"]
            .as_u64()
            .filter(|it| !(100..600).contains(it))
        {
            Some(format!(
                "{status} is no HTTP status: they are from 100 to 599"
            ))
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
    ) -> Option<Doubt> {
        let server = expected.server();
        let method = expected
            .wanted_method()
            .or(written["message"]["method"].as_str());
        let path = leaf.path.strip_prefix(&["message"]).unwrap_or(&leaf.path);
        let name = leaf.value.as_str().filter(|_| leaf.is_exact());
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
            (["oauth", "fields", field, ..], _) => near_miss("field", field, OAUTH_FIELDS),
            (["http" | "oauth", "path"], _) => name
                .filter(|path| !path.starts_with(['/', '{']))
                .map(|path| format!("a path begins with a slash; did you mean `/{path}`?")),
            (["params", "name"], _) if !leaf.is_in_list => {
                return self.unknown_name(server, method, name?);
            }
            // A client may be made to read what no server lists.
            (["params", "uri"], _) => {
                let is_closed = |spec: &ServerSpec| spec.uri_templates().is_empty();
                let known: Vec<_> = self
                    .servers(server)
                    .flat_map(ServerSpec::resource_uris)
                    .collect();
                name.filter(|uri| !self.given.contains(uri) && self.servers(server).all(is_closed))
                    .and_then(|uri| near_miss("resource", uri, &known))
            }
            (["params", "arguments", argument, inner @ ..], Some("tools/call")) => {
                let tool = written["params"]["name"].as_str();
                return self.wrong_argument(server, tool, argument, inner, leaf);
            }
            (["headers", header, ..], _) => near_miss("header", &header.to_lowercase(), HEADERS),
            _ => None,
        };
        (of_value.or_else(|| self.wrong_field(server, method, path, leaf))).map(Doubt::Refusal)
    }
}

fn unknown_among(what: &str, name: &str, known: Vec<&str>) -> Option<String> {
    (!known.contains(&name) && !name.contains("{{")).then(|| {
        near_miss(what, name, &known).unwrap_or_else(|| unknown(what, name, known.iter().take(20)))
    })
}

fn impossible_scopes(scopes: &Value) -> Option<String> {
    if let Some(scope) = scopes.as_str() {
        return Some(format!(
            "`scopes` is a list; did you mean `{{ $contains: {scope} }}`?"
        ));
    }
    let mut names: Vec<_> = scopes
        .as_array()?
        .iter()
        .filter_map(Value::as_str)
        .collect();
    (!names.is_sorted()).then(|| {
        names.sort();
        format!("`scopes` is sorted; did you mean `[{}]`?", names.join(", "))
    })
}
