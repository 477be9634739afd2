//! Ready-made servers. Each is written in the same format as a case's own.

use std::collections::HashSet;

use serde::Deserialize;
use serde_json::{Value, json};

use super::spec::{ServerFields, Tool, suggest};

const DEFAULT_COUNT: usize = 150;
const LARGEST_COUNT: usize = 100_000;
const DEEP_SCHEMA_LEVELS: usize = 40;

const PRESETS: [(&str, &str); 10] = [
    ("cyclic-schema", include_str!("cyclic-schema.json")),
    ("echo", include_str!("echo.json")),
    ("empty", "{}"),
    ("everything", include_str!("everything.json")),
    ("many-tools", "{}"),
    ("odd-names", include_str!("odd-names.json")),
    ("odd-results", include_str!("odd-results.json")),
    ("odd-schemas", include_str!("odd-schemas.json")),
    ("probe", include_str!("probe.json")),
    ("sloppy", include_str!("sloppy.json")),
];

/// The names that `preset` accepts, sorted.
pub fn preset_names() -> Vec<&'static str> {
    PRESETS.iter().map(|(name, _)| *name).collect()
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Preset(usize);

impl TryFrom<String> for Preset {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let index = PRESETS.iter().position(|(known, _)| *known == name);
        index.map(Self).ok_or_else(|| {
            format!(
                "unknown preset `{name}`: {}",
                suggest(&name, preset_names())
            )
        })
    }
}

impl Preset {
    fn name(self) -> &'static str {
        PRESETS[self.0].0
    }

    fn load(self, count: usize) -> ServerFields {
        let mut fields: ServerFields =
            serde_json::from_str(PRESETS[self.0].1).expect("presets are valid");
        match self.name() {
            "many-tools" => fields.tools.extend((1..=count).map(numbered_tool)),
            "odd-schemas" => fields.tools.push(deep_tool()),
            _ => {}
        }
        fields
    }
}

/// Lays `server` over the presets that it names.
pub(super) fn expand(server: &mut ServerFields) -> Result<(), String> {
    if server.count.is_some()
        && !server
            .preset
            .iter()
            .any(|preset| preset.name() == "many-tools")
    {
        return Err("`count` needs `preset: many-tools`".into());
    }
    let count = server.count.unwrap_or(DEFAULT_COUNT);
    if count > LARGEST_COUNT {
        return Err(format!("`count` is over the limit of {LARGEST_COUNT}"));
    }
    let mut tools = Vec::new();
    for preset in std::mem::take(&mut server.preset) {
        let preset = preset.load(count);
        tools.extend(preset.tools);
        // Appended, so that a case's own faults keep their positions.
        server.faults.extend(preset.faults);
        server.resource_templates.extend(preset.resource_templates);
        if let Some(resources) = preset.resources {
            server.resources.get_or_insert_default().extend(resources);
        }
        if let Some(prompts) = preset.prompts {
            server.prompts.get_or_insert_default().extend(prompts);
        }
        if server.revisions.is_empty() {
            server.revisions = preset.revisions;
        }
        server.instructions = server.instructions.take().or(preset.instructions);
    }
    let offered: HashSet<_> = tools.iter().map(Tool::name).collect();
    if let Some(name) = server
        .only
        .iter()
        .find(|name| !offered.contains(name.as_str()))
    {
        let hint = suggest(name, tools.iter().map(Tool::name));
        return Err(format!(
            "`only` names `{name}`, which is no tool of the preset: {hint}"
        ));
    }
    let only: HashSet<_> = server.only.iter().map(String::as_str).collect();
    let own: HashSet<_> = server.tools.iter().map(Tool::name).collect();
    tools.retain(|tool| {
        (only.is_empty() || only.contains(tool.name())) && !own.contains(tool.name())
    });
    server.tools.splice(..0, tools);
    Ok(())
}

fn numbered_tool(number: usize) -> Tool {
    Tool::new(format!("tool_{number:05}")).description(format!("Tool number {number}."))
}

fn deep_tool() -> Tool {
    let wrap = |inner: Value, _| json!({"type": "object", "properties": {"next": inner}});
    Tool::new("deep_nesting")
        .description("Takes a long chain of objects.")
        .input_schema((0..DEEP_SCHEMA_LEVELS).fold(json!({"type": "string"}), wrap))
        .result("deep_nesting got {{arguments}}")
}
