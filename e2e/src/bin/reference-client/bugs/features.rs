//! Bugs in resources, prompts and what a server asks of the client.

use serde_json::{Value, json};

use super::edits::{rewrite, unknown_method};
use super::{Bug, Hook};

pub static BUGS: &[Bug] = &[
    (
        "roots-unhandled",
        Hook::Incoming(|message| unknown_method(message, "roots/list")),
    ),
    ("elicitation-declined-unseen", Hook::Form(|_| None)),
    (
        "elicitation-untyped",
        Hook::Outgoing(|message, _| rewrite(message, elicitation_untyped)),
    ),
];

fn elicitation_untyped(mut message: Value) -> Value {
    if let Some(Value::Object(content)) = message.pointer_mut("/result/content") {
        content
            .values_mut()
            .filter(|value| !value.is_string())
            .for_each(|value| *value = json!(value.to_string()));
    }
    message
}
