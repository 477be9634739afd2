//! Questions that take the keyboard: approvals, and the forms of servers.

use std::collections::VecDeque;

use serde_json::{Map, Value, json};
use tokio::sync::oneshot;

use super::editor::Editor;
use super::keys::Key;
use super::screen::Screen;

#[derive(Debug)]
pub enum Answer {
    Yes(Map<String, Value>),
    No,
    Dismissed,
}

pub struct Dialog {
    question: String,
    /// What is printed after a yes, a no and an Esc.
    verdicts: [&'static str; 3],
    /// The fields that are still to be asked for, after a yes.
    fields: VecDeque<Field>,
    values: Option<Map<String, Value>>,
    editor: Editor,
    reply: Option<oneshot::Sender<Answer>>,
}

impl Dialog {
    pub fn approval(server: &str, tool: &str) -> Self {
        Self::consent(format!("Allow {tool} from {server}? [y/n]"))
    }

    pub fn consent(question: String) -> Self {
        Self::new(
            question,
            ["Allowed.", "Denied.", "Denied."],
            VecDeque::new(),
        )
    }

    pub fn form(server: &str, message: &str, schema: &Value) -> Self {
        let required = schema["required"].as_array().cloned().unwrap_or_default();
        let properties = schema["properties"].as_object().into_iter().flatten();
        let fields = properties.map(|(name, schema)| Field {
            name: name.clone(),
            schema: schema.clone(),
            required: required.contains(&json!(name)),
        });
        let fields: VecDeque<_> = fields.collect();
        let wanted: String = fields.iter().map(Field::describe).collect();
        let question = format!("{server} asks: {message}\n{wanted}Answer the server? [y/n]");
        Self::new(
            question,
            ["Answered.", "Declined.", "Form cancelled."],
            fields,
        )
    }

    fn new(question: String, verdicts: [&'static str; 3], fields: VecDeque<Field>) -> Self {
        Self {
            question,
            verdicts,
            fields,
            values: None,
            editor: Editor::default(),
            reply: None,
        }
    }

    pub fn answer(&mut self) -> oneshot::Receiver<Answer> {
        let (reply, answer) = oneshot::channel();
        self.reply = Some(reply);
        answer
    }

    /// False once it is answered, or the asker has stopped waiting.
    pub fn is_open(&self) -> bool {
        self.reply.as_ref().is_some_and(|reply| !reply.is_closed())
    }

    pub fn prompt(&self) -> String {
        match (&self.values, self.fields.front()) {
            (Some(_), Some(field)) => format!("{}: {}", field.name, self.editor.text),
            _ => self.question.clone(),
        }
    }

    pub fn press(&mut self, key: Key, screen: &mut Screen) {
        let prompt = self.prompt();
        let answer = match (key, &mut self.values) {
            (Key::Esc, _) => Some(Answer::Dismissed),
            (Key::Char('n' | 'N'), None) => Some(Answer::No),
            (Key::Char('y' | 'Y'), None) => {
                self.values = Some(Map::new());
                None
            }
            (_, None) => return,
            (key, Some(values)) => {
                let Some(text) = self.editor.press(key) else {
                    return;
                };
                let Some(field) = self.fields.pop_front() else {
                    return;
                };
                match field.convert(&text) {
                    Ok(value) => values.extend(value.map(|value| (field.name, value))),
                    Err(need) => {
                        self.fields.push_front(field);
                        return screen.line(&format!("{prompt}\nEnter {need}."));
                    }
                }
                None
            }
        };
        screen.line(&prompt);
        let complete = self.fields.is_empty();
        if let Some(answer) = answer.or_else(|| self.values.take_if(|_| complete).map(Answer::Yes))
        {
            let [yes, no, dismissed] = self.verdicts;
            screen.line(match answer {
                Answer::Yes(_) => yes,
                Answer::No => no,
                Answer::Dismissed => dismissed,
            });
            if let Some(reply) = self.reply.take() {
                let _ = reply.send(answer);
            }
        }
    }
}

struct Field {
    name: String,
    schema: Value,
    required: bool,
}

impl Field {
    fn describe(&self) -> String {
        let hints = ["title", "description", "default"].into_iter();
        let hints = hints.filter_map(|key| Some(format!(", {key} {}", self.schema.get(key)?)));
        format!("  {}{}\n", self.name, hints.collect::<String>())
    }

    /// The value to send, if any, or else what the user should have entered.
    fn convert(&self, text: &str) -> Result<Option<Value>, String> {
        match self.schema.get("default") {
            _ if !text.is_empty() => convert(text, &self.schema).map(Some),
            None if self.required => Err("a value".into()),
            default => Ok(default.cloned()),
        }
    }
}

fn convert(text: &str, schema: &Value) -> Result<Value, String> {
    let word = text.trim();
    let value = match schema["type"].as_str() {
        Some("integer") => json!(word.parse::<i64>().map_err(|_| "a whole number")?),
        Some("number") => Value::Number(word.parse().map_err(|_| "a number")?),
        Some("boolean") => match word.to_lowercase().as_str() {
            "true" | "yes" | "y" => json!(true),
            "false" | "no" | "n" => json!(false),
            _ => return Err("yes or no".into()),
        },
        Some("array") => {
            return word
                .split(',')
                .map(|item| convert(item.trim(), &schema["items"]))
                .collect();
        }
        _ => json!(text),
    };
    let list = |keyword: &str| schema[keyword].as_array().into_iter().flatten();
    let titled = list("oneOf")
        .chain(list("anyOf"))
        .map(|choice| &choice["const"]);
    let choices: Vec<_> = list("enum").chain(titled).collect();
    if !choices.is_empty() && !choices.contains(&&value) {
        return Err(format!("one of {}", json!(choices)));
    }
    let (size, low, high, unit) = match value.as_f64() {
        Some(number) => (number, "minimum", "maximum", ""),
        None => (
            text.chars().count() as f64,
            "minLength",
            "maxLength",
            " characters",
        ),
    };
    match (schema[low].as_f64(), schema[high].as_f64()) {
        (Some(low), _) if size < low => Err(format!("at least {low}{unit}")),
        (_, Some(high)) if size > high => Err(format!("at most {high}{unit}")),
        _ => Ok(value),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_takes_the_type_of_its_field() {
        for (text, schema, expected) in [
            ("42", json!({"type": "string"}), Ok(json!("42"))),
            ("42", json!({"type": "integer"}), Ok(json!(42))),
            ("4.5", json!({"type": "number"}), Ok(json!(4.5))),
            ("Yes", json!({"type": "boolean"}), Ok(json!(true))),
            (
                "a, b",
                json!({"type": "array", "items": {"enum": ["a", "b"]}}),
                Ok(json!(["a", "b"])),
            ),
            ("4.5", json!({"type": "integer"}), Err("a whole number")),
            (
                "9",
                json!({"type": "integer", "maximum": 5}),
                Err("at most 5"),
            ),
            (
                "b",
                json!({"oneOf": [{"const": "a"}]}),
                Err(r#"one of ["a"]"#),
            ),
        ] {
            assert_eq!(
                convert(text, &schema),
                expected.map_err(String::from),
                "{text} as {schema}"
            );
        }
    }

    #[test]
    fn an_empty_answer_is_the_default_or_nothing() {
        let empty = |schema, required| {
            Field {
                name: "f".into(),
                schema,
                required,
            }
            .convert("")
        };
        assert_eq!(empty(json!({"default": 3}), true), Ok(Some(json!(3))));
        assert_eq!(empty(json!({}), false), Ok(None));
        assert!(empty(json!({}), true).is_err());
    }
}
