//! What an inspection found. This is its JSON, which a later one reads as its baseline.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::error::shortened;
use crate::secrets::Secrets;

pub(crate) const GENERATOR: &str = "mcp-rig inspect";
pub(super) const FORMAT: u32 = 1;
const MOST_LINES: usize = 30;
const LINE_WIDTH: usize = 500;

#[derive(Deserialize, Serialize)]
pub(super) struct Report {
    pub generator: String,
    pub format: u32,
    pub server: Server,
    pub clients: IndexMap<String, Column>,
    /// Worst first.
    pub findings: Vec<Finding>,
    pub not_checked: Vec<String>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub(super) struct Server {
    pub name: String,
    pub version: Option<String>,
    pub tools: Vec<String>,
    pub called: Vec<String>,
}

/// One client with one model. Without `model`, it sent no request.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub(super) struct Column {
    pub version: Option<String>,
    pub model: Option<String>,
    pub api: Option<String>,
    /// Whether nothing could be learnt, for a reason that is not the server's.
    pub unchecked: bool,
    pub instructions: Option<Fate>,
    /// Of the server's tools in the first request.
    pub bytes_at_start: usize,
    pub tools: IndexMap<String, Tool>,
    pub calls: Vec<Call>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub default_model: Option<Box<Column>>,
}

/// What the model gets of a text.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Fate {
    Whole,
    Cut,
    Absent,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub(super) struct Tool {
    pub offered: bool,
    pub name: Option<String>,
    pub deferred: bool,
    pub seen_as: Option<Form>,
    pub unchanged: bool,
    pub lost: Vec<String>,
    pub changed: Vec<String>,
    pub moved: Vec<String>,
    pub added: Vec<String>,
    /// The ids of the provider's rules that it breaks.
    pub refused: Vec<String>,
    /// Of its name, description and schema.
    pub bytes: usize,
    /// From what the server listed to what the model got, in the unified form.
    pub diff: String,
}

/// How much of a tool the model's requests showed.
#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Form {
    Schema,
    Text,
    Name,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub(super) struct Call {
    pub tool: String,
    /// Whether both the arguments and the result were seen to arrive whole.
    pub intact: bool,
    pub arguments: Value,
    pub arguments_at_server: Option<Value>,
    pub result_at_model: Option<String>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub(super) struct Finding {
    pub kind: Kind,
    /// A column's label; none for the server's own fault.
    pub client: Option<String>,
    pub tool: Option<String>,
    pub part: Part,
    pub pointer: String,
    pub text: String,
    pub fix: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cost: Option<Cost>,
    /// Which rule was broken, of a provider or of the protocol.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
    /// The characters that were cut.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub extent: Option<usize>,
}

/// Worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Kind {
    Refused,
    Broken,
    Missing,
    Fault,
    Changed,
    Lost,
    Absent,
    Cut,
    Moved,
    Added,
    Trimmed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Part {
    Whole,
    Schema,
    OutputSchema,
    Description,
    Instructions,
    Arguments,
    Result,
    Protocol,
}

/// What a refusal takes with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Cost {
    /// The first request is refused, so nothing works.
    Chat,
    /// The chat works until the model loads or calls the tool.
    Tool,
}

impl Kind {
    pub fn makes_unusable(self) -> bool {
        self <= Self::Missing
    }

    /// The model loses nothing that it needs.
    pub fn is_harmless(self) -> bool {
        self >= Self::Moved
    }

    pub fn label(self) -> String {
        format!("{self:?}").to_uppercase()
    }
}

impl Finding {
    pub fn new(kind: Kind, part: Part, text: impl Into<String>, fix: impl Into<String>) -> Self {
        Self {
            kind,
            part,
            client: None,
            tool: None,
            pointer: String::new(),
            text: text.into(),
            fix: fix.into(),
            cost: None,
            rule: None,
            extent: None,
        }
    }

    pub fn at(mut self, pointer: impl Into<String>) -> Self {
        self.pointer = pointer.into();
        self
    }

    pub fn of(mut self, tool: &str) -> Self {
        self.tool = Some(tool.into());
        self
    }

    /// Such as `search /properties/query/minLength`, or `instructions`.
    pub fn place(&self) -> String {
        let part = match self.part {
            Part::Whole | Part::Schema => "",
            Part::OutputSchema => "outputSchema",
            Part::Description => "description",
            Part::Instructions => "instructions",
            Part::Arguments => "arguments",
            Part::Result => "result",
            Part::Protocol => "protocol",
        };
        let words = [
            self.tool.as_deref().unwrap_or_default(),
            part,
            &self.pointer,
        ];
        match words
            .into_iter()
            .filter(|it| !it.is_empty())
            .collect::<Vec<_>>()
            .join(" ")
        {
            place if place.is_empty() => "all tools".into(),
            place => place,
        }
    }
}

pub(super) fn default_model_label(client: &str) -> String {
    format!("{client} (default model)")
}

impl Report {
    /// Each after its label.
    pub fn columns(&self) -> Vec<(String, &Column)> {
        let of_each = self.clients.iter().flat_map(|(name, column)| {
            let default = column
                .default_model
                .as_deref()
                .map(|it| (default_model_label(name), it));
            std::iter::once((name.clone(), column)).chain(default)
        });
        of_each.collect()
    }

    /// Long lines are shortened only now, since half a secret would not be found.
    pub fn masked(self, secrets: &Secrets) -> Self {
        fn mask(value: &mut Value, secrets: &Secrets) {
            match value {
                Value::String(text) => *text = secrets.mask(text),
                Value::Array(items) => items.iter_mut().for_each(|it| mask(it, secrets)),
                Value::Object(fields) => fields.values_mut().for_each(|it| mask(it, secrets)),
                _ => {}
            }
        }
        let mut report = self;
        let texts = |text: &mut String| *text = secrets.mask(text);
        texts(&mut report.server.name);
        for text in
            (report.findings.iter_mut().map(|it| &mut it.text)).chain(&mut report.not_checked)
        {
            let masked = secrets.mask(text);
            let lines = masked
                .lines()
                .take(MOST_LINES)
                .map(|line| shortened(line, LINE_WIDTH));
            *text = lines.collect::<Vec<_>>().join(
                "
",
            );
        }
        let mut columns: Vec<_> = report.clients.values_mut().collect();
        while let Some(column) = columns.pop() {
            column
                .tools
                .values_mut()
                .map(|it| &mut it.diff)
                .for_each(texts);
            for call in &mut column.calls {
                call.result_at_model.iter_mut().for_each(texts);
                let arguments = call
                    .arguments_at_server
                    .iter_mut()
                    .chain([&mut call.arguments]);
                arguments.for_each(|it| mask(it, secrets));
            }
            columns.extend(column.default_model.as_deref_mut());
        }
        report
    }
}

/// `key` as one step of a JSON pointer, after `parent`.
pub(super) fn below(parent: &str, key: impl ToString) -> String {
    format!(
        "{parent}/{}",
        key.to_string().replace('~', "~0").replace('/', "~1")
    )
}
