//! The journal's events in words.

use mcp_rig_servers::journal::{Event, ProcessChange, ServerEvent};
use serde::Serialize;
use serde_json::Value;

/// Where it happened, and what. Secrets are not masked.
pub(crate) fn describe(event: &Event) -> (String, String) {
    match event {
        Event::Server { server, event, .. } => (server.clone(), describe_server_event(event)),
        Event::Model(event) => ("model".into(), event.to_string()),
        Event::Front(event) => ("front".into(), event.to_string()),
        Event::Gap(gap) => ("journal".into(), gap.to_string()),
        Event::Note { topic, text, .. } => (topic.clone(), text.clone()),
        other => describe_by_fields(other, "kind"),
    }
}

/// Whether it says too little to be shown unasked.
pub(crate) fn is_routine(event: &Event) -> bool {
    match event {
        Event::Server { event, .. } => match event {
            ServerEvent::Http { method, status, .. } => *status < 300 && method == "POST",
            ServerEvent::Connected { .. } | ServerEvent::Disconnected { .. } => true,
            _ => false,
        },
        Event::Note { topic, .. } => topic == "isolation",
        _ => false,
    }
}

fn describe_server_event(event: &ServerEvent) -> String {
    match event {
        ServerEvent::Received { message, .. } => format!("-> {}", describe_message(message)),
        ServerEvent::Sent { message, .. } => format!("<- {}", describe_message(message)),
        ServerEvent::Raw {
            from_client, text, ..
        } => format!(
            "{}: {text:?}",
            // A fixture's raw text can be well formed, as a batch is.
            if *from_client {
                "-> not JSON-RPC"
            } else {
                "<- raw"
            }
        ),
        ServerEvent::Http {
            method,
            path,
            status,
            ..
        } => {
            format!("HTTP {method} {path}: {status}")
        }
        ServerEvent::Process { pid, change, .. } => match change {
            ProcessChange::Started => format!("process {pid} started"),
            ProcessChange::InputClosed => format!("process {pid} had its input closed"),
            ProcessChange::Signal(name) => format!("process {pid} got {name}"),
            ProcessChange::Exited(Some(code)) => format!("process {pid} exited with code {code}"),
            _ => format!("process {pid} was killed"),
        },
        ServerEvent::Fault { index, text, .. } => format!("fault {}: {text}", index + 1),
        ServerEvent::Violation { rule, text, .. } => format!("violation {rule}: {text}"),
        ServerEvent::Remark {
            topic,
            text,
            request,
            ..
        } => match request["fields"].as_object().filter(|it| !it.is_empty()) {
            Some(_) => format!("{topic}: {text} {}", request["fields"]),
            None => format!("{topic}: {text}"),
        },
        other => {
            let (name, fields) = describe_by_fields(other, "event");
            format!("{name} {fields}")
        }
    }
}

/// For an event that has no words of its own: the value of its `tag`, and its other fields.
fn describe_by_fields(event: &impl Serialize, tag: &str) -> (String, String) {
    let mut fields = serde_json::json!(event);
    let name = fields.as_object_mut().and_then(|it| it.shift_remove(tag));
    let name = name.as_ref().and_then(Value::as_str).unwrap_or("event");
    (name.into(), fields.to_string())
}

fn describe_message(message: &Value) -> String {
    let id = message
        .get("id")
        .map(|id| format!(" #{id}"))
        .unwrap_or_default();
    match (
        message["method"].as_str(),
        message.get("result"),
        message.get("error"),
    ) {
        (Some(method), ..) => format!(
            "{method}{id} {}",
            message
                .get("params")
                .map(Value::to_string)
                .unwrap_or_default()
        ),
        (_, Some(result), _) => format!("result{id} {result}"),
        (_, _, Some(error)) => format!("error{id} {error}"),
        _ => message.to_string(),
    }
}
