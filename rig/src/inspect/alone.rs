//! The server by itself, with the rig as its client: whether it starts, and its own faults.

use std::collections::HashSet;

use indexmap::IndexMap;
use mcp_rig_servers::front::Reply;
use mcp_rig_servers::journal::{Event, FrontEvent};
use mcp_rig_servers::mcp::Transport;
use serde_json::{Value, json};

use super::Inspection;
use super::report::{Finding, Kind, Part};
use super::validity::Validator;
use super::wire::Wire;
use crate::error::{Error, ErrorKind, Result, unknown};
use crate::{Front, FrontRequest, TestRig};

const MOST_TOOLS: usize = 2_000;
const INTERNAL_ERROR: i64 = -32603;
const SERVER: &str = "server";

#[derive(Default)]
pub(super) struct Alone {
    pub info: Value,
    pub tools: IndexMap<String, Value>,
    pub findings: Vec<Finding>,
    pub not_checked: Vec<String>,
}

pub(super) async fn examine(inspection: &Inspection) -> Result<Alone> {
    let mut rig = start(inspection, Front::new(Transport::Stdio)).await?;
    let mut greeting = rig.initialize().await;
    if greeting
        .as_ref()
        .is_ok_and(|it| it.body.get("result").is_none())
        && rig.world().downfall(SERVER).is_none()
    {
        // It may speak only the revision that has no handshake.
        let mut second = start(inspection, Front::new(Transport::Stdio).stateless()).await?;
        if let Ok(reply) = second.initialize().await
            && reply.body.get("result").is_some()
        {
            (greeting, second) = (Ok(reply), std::mem::replace(&mut rig, second));
        }
        second.shut_down(false).await;
    }
    let found = match listing(&mut rig, greeting).await {
        Ok(tools) => judge(&mut rig, inspection, tools).await,
        Err(error) => Err(explain(&rig, inspection, error).await),
    };
    rig.shut_down(false).await;
    found
}

async fn start(inspection: &Inspection, front: Front) -> Result<TestRig> {
    let builder = TestRig::builder()
        .command([format!("{{{{server.{SERVER}.command}}}}")])
        .front(front);
    let spec = inspection.target.spec()?.transport(Transport::Stdio);
    builder
        .server(SERVER, spec)
        .wait(inspection.wait)
        .isolation(inspection.isolation)
        .masking(inspection.target.secrets())
        .launch()
        .await
}

async fn listing(rig: &mut TestRig, greeting: Result<Reply>) -> Result<Vec<Value>> {
    let refusal = |method: &str, reply: &Value| {
        Error::failed(format!(
            "it answered `{method}` with {}",
            reply.get("error").unwrap_or(reply)
        ))
    };
    let greeting = greeting?.body;
    let result = greeting
        .get("result")
        .ok_or_else(|| refusal("initialize", &greeting))?;
    let reply = rig.list_tools().await?.body;
    match reply["result"]["tools"].as_array() {
        Some(tools) => Ok(tools.clone()),
        None if result["capabilities"].get("tools").is_none() => Ok(Vec::new()),
        None => Err(refusal("tools/list", &reply)),
    }
}

async fn explain(rig: &TestRig, inspection: &Inspection, error: Error) -> Error {
    if error.kind() != ErrorKind::Failed {
        return error;
    }
    rig.await_aftermath().await;
    let world = rig.world();
    let cause = match world.downfall(SERVER) {
        Some(it) => format!("it {}", it.cause),
        None => error.message().into(),
    };
    let noise: String = breaches(rig)
        .iter()
        .map(|it| format!("\n{}", it.text))
        .collect();
    let (stderr, hint) = (world.standard_error(SERVER), inspection.target.hint());
    Error::setup(format!(
        "the server does not start: {cause}{stderr}{noise}\nhint: {hint}"
    ))
}

/// The first of each kind.
fn breaches(rig: &TestRig) -> Vec<Finding> {
    let fix =
        "write only JSON-RPC to standard output, one message a line; logs belong on standard error";
    let entries = rig.journal().entries();
    let all = entries.iter().filter_map(|entry| match &entry.event {
        Event::Front(FrontEvent::Violation { text, .. }) => Some(Finding {
            // What it sent comes first, and differs between runs.
            rule: text.rsplit(", ").next().map(Into::into),
            ..Finding::new(Kind::Fault, Part::Protocol, text, fix)
        }),
        _ => None,
    });
    let mut rules = HashSet::new();
    all.filter(|it| rules.insert(it.rule.clone())).collect()
}

async fn judge(rig: &mut TestRig, inspection: &Inspection, tools: Vec<Value>) -> Result<Alone> {
    if tools.len() > MOST_TOOLS {
        return Err(Error::setup(format!(
            "the server lists {} tools, over the limit of {MOST_TOOLS}",
            tools.len()
        )));
    }
    let mut alone = Alone::default();
    let entries = rig.journal().entries();
    let greeting = Wire::of(&entries).greeting.unwrap_or(&Value::Null);
    alone.info = (greeting
        .get("serverInfo")
        .unwrap_or(&greeting["_meta"]["io.modelcontextprotocol/serverInfo"]))
    .clone();
    if tools.is_empty() {
        let fix = "if it should have some, see how they are registered";
        alone.findings.push(Finding::new(
            Kind::Fault,
            Part::Whole,
            "it lists no tools",
            fix,
        ));
    } else if greeting["capabilities"].get("tools").is_none() {
        let text =
            "it lists tools, but does not declare the capability `tools`, so a client need not ask";
        alone.findings.push(
            Finding::new(Kind::Fault, Part::Protocol, text, "declare it").at("/capabilities/tools"),
        );
    }
    let mut doubled = HashSet::new();
    for tool in tools {
        match tool["name"].as_str().map(String::from) {
            None => alone.findings.push(Finding::new(
                Kind::Broken,
                Part::Protocol,
                format!("a tool has no name: {}", tool),
                "give it one",
            )),
            Some(name) if !alone.tools.contains_key(&name) => {
                alone
                    .findings
                    .extend(declaration_faults(&tool).into_iter().map(|it| it.of(&name)));
                alone.tools.insert(name, tool);
            }
            Some(name) if doubled.insert(name.clone()) => {
                let text =
                    "two tools have this name, so a call can reach only one; the first is compared";
                alone
                    .findings
                    .push(Finding::new(Kind::Broken, Part::Whole, text, "rename one").of(&name));
            }
            Some(_) => {}
        }
    }
    if let Some((name, _)) = inspection
        .calls
        .iter()
        .find(|(name, _)| !alone.tools.contains_key(name))
    {
        return Err(Error::invalid(unknown("tool", name, alone.tools.keys())).during("--call"));
    }
    for (name, arguments) in &inspection.calls {
        let request =
            FrontRequest::new("tools/call").params(json!({ "name": name, "arguments": arguments }));
        match rig.request(request).await {
            Ok(reply) => alone.judge_result(name, &reply.body),
            Err(error) => {
                rig.await_aftermath().await;
                let cause = rig
                    .world()
                    .downfall(SERVER)
                    .map_or(error.message().into(), |it| format!("it {}", it.cause));
                let text = format!(
                    "the server does not answer the call: {cause}{}",
                    rig.world().standard_error(SERVER)
                );
                alone.findings.push(
                    Finding::new(
                        Kind::Broken,
                        Part::Result,
                        text,
                        "answer every call, with `isError` if need be",
                    )
                    .of(name),
                );
                break;
            }
        }
    }
    alone.findings.extend(breaches(rig));
    Ok(alone)
}

fn declaration_faults(tool: &Value) -> Vec<Finding> {
    let schemas = [
        (Part::Schema, Some(&tool["inputSchema"])),
        (Part::OutputSchema, tool.get("outputSchema")),
    ];
    let of_each = schemas.into_iter().filter_map(|(part, schema)| {
        let (pointer, text) = match schema? {
            Value::Object(_) if part == Part::Schema && schema?["type"] != "object" => (
                "/type".into(),
                "the type of `inputSchema` must be \"object\"".into(),
            ),
            schema @ Value::Object(_) => Validator::of(schema)
                .err()
                .map(|(at, text)| (at, format!("it is no valid JSON Schema: {text}")))?,
            other => (
                String::new(),
                format!("the schema must be an object, and is {}", other),
            ),
        };
        Some(
            Finding::new(
                Kind::Fault,
                part,
                text,
                "mend the schema; a client may drop the tool or the whole server",
            )
            .at(pointer),
        )
    });
    of_each.collect()
}

impl Alone {
    fn judge_result(&mut self, name: &str, reply: &Value) {
        let (result, schema) = (&reply["result"], self.tools[name].get("outputSchema"));
        if reply["error"]["code"] == INTERNAL_ERROR {
            let text = format!("the call fails with {}", reply["error"]);
            return self
                .findings
                .push(Finding::new(Kind::Broken, Part::Result, text, "mend the tool").of(name));
        }
        if !result.is_object() || result["isError"] == true {
            let error = reply.get("error").unwrap_or(&result["content"][0]["text"]);
            return self.not_checked.push(format!(
                "a successful result of {name}: the server answered with the error {}",
                error
            ));
        }
        let mut fault = |pointer: String, text: String, fix: &str| {
            self.findings.push(
                Finding::new(Kind::Fault, Part::Result, text, fix)
                    .at(pointer)
                    .of(name),
            );
        };
        if !result["content"].is_array()
            && result["resultType"]
                .as_str()
                .is_none_or(|it| it == "complete")
        {
            fault(
                "/content".into(),
                "it has no list `content`".into(),
                "send one, with the structured content as text",
            );
        }
        let fix = "return what `outputSchema` says, or change that; a client may refuse the result";
        match (schema.map(Validator::of), result.get("structuredContent")) {
            (None, _) => {}
            (Some(_), None) => fault(
                "/structuredContent".into(),
                "the tool has an `outputSchema`, and the result has no structured content".into(),
                fix,
            ),
            (Some(Ok(Some(validator))), Some(content)) => {
                if let Some((at, text)) = validator.flaw_of(content) {
                    fault(
                        format!("/structuredContent{at}"),
                        format!("it breaks `outputSchema`: {text}"),
                        fix,
                    );
                }
            }
            _ => self.not_checked.push(format!(
                "the result of {name} against its `outputSchema`, which could not be read"
            )),
        }
    }
}
