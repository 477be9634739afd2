//! Listing and using tools, resources and prompts.

use serde_json::{Map, Value, json};

use super::steps::{self, Progress};
use super::{Call, Kind, uri};
use crate::mcp::placeholders::Scope;
use crate::mcp::rpc::{self, Outcome, RpcError};
use crate::mcp::spec::Item;

const CURSOR_PREFIX: &str = "after-";
/// The specification's limit for one completion result.
const MOST_COMPLETIONS: usize = 100;

pub fn list(call: Call, kind: Kind) -> Outcome {
    let cursor = &call.params["cursor"];
    let (start, size, next_cursor) = page_at(call, cursor).ok_or_else(|| {
        RpcError::invalid_params(format!("{cursor} is not a cursor of this server"))
    })?;
    Ok(call.server.catalog.read(kind, |list| {
        let mut result = json!({});
        result[kind.key()] = list
            .iter()
            .skip(start)
            .take(size)
            .map(|item| call.prose().fields(&item.definition))
            .collect();
        if start.saturating_add(size) < list.len() {
            result["nextCursor"] = next_cursor.into();
        }
        result
    }))
}

/// Where the page starts, its size, and the cursor of the one after it.
fn page_at(call: Call, cursor: &Value) -> Option<(usize, usize, String)> {
    let spec = &call.server.spec;
    if spec.pages.is_empty() {
        let start: usize = match cursor {
            Value::Null => 0,
            _ => cursor.as_str()?.strip_prefix(CURSOR_PREFIX)?.parse().ok()?,
        };
        let size = spec.page_size.map_or(usize::MAX, usize::from);
        let next_cursor = format!("{CURSOR_PREFIX}{}", start.saturating_add(size));
        return Some((start, size, next_cursor));
    }
    let (mut start, mut leading) = (0_usize, Value::Null);
    for page in &spec.pages {
        let next_cursor = call.prose().text(&page.next_cursor);
        if *cursor == leading {
            return Some((start, page.size, next_cursor));
        }
        (start, leading) = (start.saturating_add(page.size), next_cursor.into());
    }
    (*cursor == leading).then(|| (start, usize::MAX, String::new()))
}

pub async fn call_tool(call: Call<'_>) -> Outcome {
    let name = call.text("name")?;
    let tool = call.server.catalog.find(Kind::Tools, name);
    let tool = tool.ok_or_else(|| RpcError::invalid_params(format!("unknown tool: {name}")))?;
    let text_result = |text| json!({"content": [{"type": "text", "text": text}]});
    match perform(
        call,
        Kind::Tools,
        &tool,
        call.params["arguments"].clone(),
        text_result,
    )
    .await
    {
        // Before 2026-07-28 the protocol has no error for this, so the tool fails.
        Err(error) if error.code == rpc::MISSING_CAPABILITY && !call.is_stateless => {
            let mut result = text_result(error.message);
            result["isError"] = true.into();
            Ok(result)
        }
        outcome => outcome,
    }
}

pub async fn read_resource(call: Call<'_>) -> Outcome {
    let (uri, catalog) = (call.text("uri")?, &call.server.catalog);
    let fixed = catalog
        .find(Kind::Resources, uri)
        .map(|item| (item, Map::new()));
    let found = fixed.or_else(|| {
        catalog.read(Kind::Templates, |list| {
            list.iter()
                .find_map(|item| Some((item.clone(), uri::match_uri(&item.key, uri)?)))
        })
    });
    let Some((resource, variables)) = found else {
        let code = if call.is_stateless {
            rpc::INVALID_PARAMS
        } else {
            rpc::RESOURCE_NOT_FOUND
        };
        return Err(RpcError::new(code, format!("resource not found: {uri}"))
            .with_data(json!({"uri": uri})));
    };
    let mime_type = resource
        .definition
        .get("mimeType")
        .cloned()
        .unwrap_or("text/plain".into());
    let text_result =
        |text| json!({"contents": [{"uri": uri, "mimeType": mime_type, "text": text}]});
    perform(
        call,
        Kind::Resources,
        &resource,
        variables.into(),
        text_result,
    )
    .await
}

pub async fn get_prompt(call: Call<'_>) -> Outcome {
    let (name, arguments) = (call.text("name")?, &call.params["arguments"]);
    let prompt = call.server.catalog.find(Kind::Prompts, name);
    let prompt =
        prompt.ok_or_else(|| RpcError::invalid_params(format!("unknown prompt: {name}")))?;
    let declared = prompt.definition.get("arguments").and_then(Value::as_array);
    for argument in declared
        .into_iter()
        .flatten()
        .filter(|argument| argument["required"] == true)
    {
        if let Some(name) = argument["name"]
            .as_str()
            .filter(|name| arguments.get(name).is_none())
        {
            return Err(RpcError::invalid_params(format!(
                "missing required argument: {name}"
            )));
        }
    }
    let text_result =
        |text| json!({"messages": [{"role": "user", "content": {"type": "text", "text": text}}]});
    perform(call, Kind::Prompts, &prompt, arguments.clone(), text_result).await
}

pub fn complete(call: Call) -> Outcome {
    let (reference, argument) = (&call.params["ref"], &call.params["argument"]);
    let (kind, key) = match reference["type"].as_str() {
        Some("ref/prompt") => (Kind::Prompts, &reference["name"]),
        _ => (Kind::Templates, &reference["uri"]),
    };
    let item = key
        .as_str()
        .and_then(|key| call.server.catalog.find(kind, key));
    let item =
        item.ok_or_else(|| RpcError::invalid_params(format!("unknown reference: {reference}")))?;
    let typed = argument["value"].as_str().unwrap_or_default();
    let known = argument["name"]
        .as_str()
        .and_then(|name| item.completions.get(name));
    let mut values: Vec<_> = known
        .into_iter()
        .flatten()
        .map(|value| call.prose().text(value))
        .filter(|value| value.starts_with(typed))
        .collect();
    let total = values.len();
    values.truncate(MOST_COMPLETIONS);
    Ok(
        json!({"completion": {"values": values, "total": total, "hasMore": total > MOST_COMPLETIONS}}),
    )
}

/// Runs the item's steps, then fills in its result.
async fn perform(
    call: Call<'_>,
    kind: Kind,
    item: &Item,
    arguments: Value,
    text_result: impl Fn(String) -> Value,
) -> Outcome {
    let catalog = &call.server.catalog;
    let mut progress = match Progress::resume(call, item)? {
        Some(progress) => progress,
        None => Progress::new(call, item, catalog.count_use(kind, &item.key)),
    };
    let arguments = if arguments.is_null() {
        json!({})
    } else {
        arguments
    };
    if let Some(input_required) = steps::run(call, item, &arguments, &mut progress).await? {
        return Ok(input_required);
    }
    // The result may have been set while the steps ran.
    let current = catalog.find(kind, &item.key);
    let results = &current.as_deref().unwrap_or(item).results;
    let Some(result) = results
        .get(progress.count.saturating_sub(1))
        .or(results.last())
    else {
        return Ok(text_result(format!("called {}", item.key)));
    };
    let scope = Scope {
        // A result has no use for the request's id, and `{{id}}` is common in texts about templates.
        id: None,
        ..progress.scope(call, &arguments)
    };
    Ok(match scope.value(result) {
        Value::String(text) => text_result(text),
        scalar @ (Value::Number(_) | Value::Bool(_)) => text_result(scalar.to_string()),
        result => result,
    })
}
