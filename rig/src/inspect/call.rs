//! What became of a call's arguments on their way to the server, and of its result on the way to the model.

use mcp_rig_servers::model::{Request, ToolResult};
use serde_json::Value;

use super::offers::refusal;
use super::report::{Cost, Fate, Finding, Kind, Part, below};
use super::text::{Received, is_same, leaves};

/// Of structured content, spread evenly. Each is a search of the whole result.
const MOST_VALUES: usize = 1_000;
const AS_STRING: &str = "send a number over 2^53 as a string";
const AS_TEXT: &str = "say in a text block what the model needs of it";

pub(super) fn compare_arguments(sent: &Value, got: &Value) -> Vec<Finding> {
    let (mut findings, mut open) = (Vec::new(), vec![(String::new(), Some(sent), Some(got))]);
    while let Some((pointer, sent, got)) = open.pop() {
        let (kind, text, fix) =
            match (sent, got) {
                (Some(Value::Object(sent)), Some(Value::Object(got))) => {
                    let keys = sent
                        .keys()
                        .chain(got.keys().filter(|key| !sent.contains_key(*key)));
                    open.extend(
                        keys.rev()
                            .map(|key| (below(&pointer, key), sent.get(key), got.get(key))),
                    );
                    continue;
                }
                (Some(Value::Array(sent)), Some(Value::Array(got))) if sent.len() == got.len() => {
                    let pairs = sent.iter().zip(got).enumerate().rev();
                    open.extend(pairs.map(|(index, (sent, got))| {
                        (below(&pointer, index), Some(sent), Some(got))
                    }));
                    continue;
                }
                // A call without arguments need not have the key.
                (Some(Value::Object(sent)), Some(Value::Null))
                    if pointer.is_empty() && sent.is_empty() =>
                {
                    continue;
                }
                (Some(sent), Some(got)) if is_same(sent, got) => continue,
                (Some(sent), Some(got)) => {
                    let fix = if sent.is_number() && got.is_number() {
                        AS_STRING
                    } else {
                        "accept both forms"
                    };
                    (Kind::Changed, format!("{} became {}", sent, got), fix)
                }
                (Some(_), None) => (
                    Kind::Lost,
                    "the server does not get it".into(),
                    "declare it in the schema, and do not rely on null",
                ),
                (None, _) => (Kind::Added, "the client adds this".into(), ""),
            };
        findings.push(Finding::new(kind, Part::Arguments, text, fix).at(pointer));
    }
    findings
}

pub(super) fn compare_reply(
    reply: &Value,
    request: &Request,
    at_model: &ToolResult,
) -> Vec<Finding> {
    let got = Received::of(
        &[
            std::slice::from_ref(&at_model.text),
            &request.new_user_texts,
        ]
        .concat()
        .join("\n"),
    );
    let lost = |text: &str, fix: &str| Finding::new(Kind::Lost, Part::Result, text, fix);
    let of_text = |text: &str| {
        let kept = got.kept_of(text);
        match kept.fate() {
            Fate::Whole => None,
            Fate::Cut => Some(kept.cut(
                Part::Result,
                "return less at once: take a limit, or give pages",
            )),
            Fate::Absent => Some(lost(
                &format!(
                    "the model gets {} in its place",
                    Value::from(at_model.text.as_str())
                ),
                "put what matters into one text block, and into the structured content if there is any",
            )),
        }
    };
    let Some(result) = reply.get("result") else {
        return Vec::from_iter(
            reply["error"]["message"]
                .as_str()
                .and_then(of_text)
                .map(|it| it.at("/error/message")),
        );
    };
    if result["isError"] != true && at_model.is_error == Some(true) {
        let text = format!(
            "the client turns the result into an error: {}",
            at_model.text
        );
        return vec![Finding::new(
            Kind::Broken,
            Part::Result,
            text,
            "avoid what the error names",
        )];
    }
    let (mut findings, mut told) = (Vec::new(), String::new());
    let mut images = at_model.images.iter();
    for (index, block) in result["content"]
        .as_array()
        .into_iter()
        .flatten()
        .enumerate()
    {
        let text = block["text"]
            .as_str()
            .or(block["resource"]["text"].as_str());
        let data = block["data"]
            .as_str()
            .or(block["resource"]["blob"].as_str());
        let kind = block["type"].as_str().unwrap_or("unknown");
        let finding = match (text, data) {
            (Some(text), _) => {
                told += text;
                let json = serde_json::from_str::<Value>(text)
                    .ok()
                    .filter(|it| it.is_object() || it.is_array());
                // A client may write the same data anew, or give the structured content in its place.
                match json.map(|it| compare_data(leaves(&it, below("/content", index)), &got)) {
                    Some((rounded, None)) if !got.has_text(text) => {
                        findings.extend(rounded);
                        None
                    }
                    _ => of_text(text),
                }
            }
            (_, Some(data)) if at_model.images.iter().any(|it| it.data == data) => {
                images.next().and(None)
            }
            (_, Some(data)) if got.has_text(data) => Some(Finding::new(
                Kind::Changed,
                Part::Result,
                format!("the {kind} block reaches the model as base64 text"),
                AS_TEXT,
            )),
            (_, Some(data)) if Received::of_body(&request.body).has_text(data) => None,
            _ if kind == "image" && images.next().is_some() => Some(Finding::new(
                Kind::Moved,
                Part::Result,
                "the image is encoded anew",
                "",
            )),
            _ if block["uri"].as_str().is_some_and(|uri| got.has_text(uri)) => None,
            _ => Some(lost(
                &format!("the model does not get this {kind} block"),
                AS_TEXT,
            )),
        };
        findings.extend(finding.map(|it| it.at(below("/content", index))));
    }
    // What a text block has too has been judged there.
    let told = Received::of(&told);
    let mut data = leaves(&result["structuredContent"], "/structuredContent".into());
    data = spread(data).filter(|(_, leaf)| !told.has(leaf)).collect();
    let (rounded, missing) = compare_data(data, &got);
    findings.extend(rounded);
    findings.extend(missing.map(|pointer| {
        let text = format!("the model does not get all of it, such as {pointer}");
        lost(&text, "repeat it as JSON in a text block").at("/structuredContent")
    }));
    if result["isError"] == true && at_model.is_error == Some(false) {
        findings.push(
            lost(
                "the model is not told that it is an error",
                "begin the text with the word Error",
            )
            .at("/isError"),
        );
    }
    findings
}

fn spread(all: Vec<(String, &Value)>) -> impl Iterator<Item = (String, &Value)> {
    let (step, last) = (
        all.len().div_ceil(MOST_VALUES).max(1),
        all.len().saturating_sub(1),
    );
    let sample = all
        .into_iter()
        .enumerate()
        .filter(move |(index, _)| index % step == 0 || *index == last);
    sample.map(|(_, leaf)| leaf).filter(|(_, it)| !it.is_null())
}

/// The numbers that arrive rounded, and the pointer of the first value that does not arrive.
fn compare_data(all: Vec<(String, &Value)>, got: &Received) -> (Vec<Finding>, Option<String>) {
    let (mut rounded, mut missing) = (Vec::new(), None);
    for (pointer, leaf) in spread(all).filter(|(_, leaf)| !got.has(leaf)) {
        match leaf.as_f64().filter(|it| got.has(&(*it).into())) {
            Some(near) => rounded.push(
                Finding::new(
                    Kind::Changed,
                    Part::Result,
                    format!("{leaf} became {near}"),
                    AS_STRING,
                )
                .at(pointer),
            ),
            None => _ = missing.get_or_insert(pointer),
        }
    }
    (rounded, missing)
}

/// What the provider would object to because of the result, such as its image.
pub(super) fn refusals(before: Option<&Request>, after: &Request) -> Vec<Finding> {
    let known: Vec<_> = before
        .iter()
        .flat_map(|it| it.objections())
        .map(|it| it.rule)
        .collect();
    let new = after
        .objections()
        .into_iter()
        .filter(|it| it.tool.is_none() && !known.contains(&it.rule));
    new.map(|it| Finding {
        part: Part::Result,
        ..refusal(&it, Cost::Tool)
    })
    .collect()
}
