//! Writes docs/steps.md. The table of verbs gives each one's help and keys, through the schema of a
//! case; `steps.md` beside this file gives their order, examples and notes.

use serde_json::Value;

const NOTICE: &str =
    "<!-- Generated from rig/src/case/step.rs and e2e/tests/docs/steps.md. -->\n\n";

pub fn page(schema: &Value, notes: &str) -> Result<String, String> {
    let forms = schema["definitions"]["Step"]["oneOf"].as_array().unwrap();
    let mut verbs: Vec<_> = forms
        .iter()
        .filter_map(|form| form["required"][0].as_str().map(|it| (it, form)))
        .map(|(verb, form)| (verb, &form["properties"][verb]))
        .collect();
    let mut page = String::from(NOTICE);
    let mut index = String::from("| For | Steps |\n|---|---|");
    let mut tables: Vec<(String, &str)> = Vec::new();
    for (number, group) in notes.split("\n## ").enumerate() {
        let mut sections = group.split("\n### ");
        let opening = sections.next().unwrap();
        page += if number == 0 { "" } else { "\n## " };
        page += opening;
        let mut links = Vec::new();
        for section in sections {
            let (title, text) = section.split_once('\n').unwrap();
            let verb = title.trim_matches('`');
            let place = verbs.iter().position(|it| it.0 == verb);
            let (_, value) = verbs.remove(place.ok_or(format!("`{verb}` is no step"))?);
            let mut steps = text.lines().filter_map(|it| it.trim().strip_prefix("- "));
            if !steps.any(|it| it.split(':').next() == Some(verb)) {
                return Err(format!("`{verb}` has no example"));
            }
            page += &format!("\n### {title}\n\n{}\n{text}", help(value));
            let rows = rows(schema, value, "").concat();
            if let Some((_, first)) = tables.iter().find(|it| it.0 == rows) {
                page += &format!("\nIt has the keys of [`{first}`](#{first}).\n");
            } else if !rows.is_empty() {
                page += &format!("\n| Key | Value | Meaning |\n|---|---|---|\n{rows}");
                tables.push((rows, verb));
            }
            links.push(format!("[`{verb}`](#{verb})"));
        }
        if !links.is_empty() {
            let title = opening.lines().next().unwrap();
            index += &format!("\n| {title} | {} |", links.join(", "));
        }
    }
    match verbs.first() {
        Some((verb, _)) => Err(format!("`{verb}` has no section")),
        None => Ok(page.replace("<!-- index -->", &index)),
    }
}

fn help(value: &Value) -> String {
    let help = value["description"].as_str().unwrap_or_default();
    help.replace('\n', " ").replace('|', "\\|")
}

/// The forms that a value can take, each with the name of its definition, if it has one.
fn forms<'a>(schema: &'a Value, value: &'a Value, name: &'a str) -> Vec<(&'a str, &'a Value)> {
    if let Some(name) = value["$ref"].as_str().and_then(|it| it.rsplit('/').next()) {
        return forms(schema, &schema["definitions"][name], name);
    }
    let choices = ["anyOf", "oneOf", "allOf"].map(|key| value[key].as_array());
    match choices.into_iter().flatten().next() {
        Some(all) if value.get("properties").is_none() => {
            all.iter().flat_map(|it| forms(schema, it, name)).collect()
        }
        _ => vec![(name, value)],
    }
}

/// A row for each key, and for the keys of a map below it that has no definition of its own.
fn rows(schema: &Value, value: &Value, above: &str) -> Vec<String> {
    let mut all = Vec::new();
    for (name, form) in forms(schema, value, "") {
        let is_described_here = above.is_empty() || name.is_empty();
        let keys = form["properties"].as_object().filter(|_| is_described_here);
        for (key, value) in keys.into_iter().flatten() {
            let (kinds, help) = (kinds(schema, value), help(value));
            let row = format!("| `{above}{key}` | {kinds} | {help} |\n");
            if !all.contains(&row) {
                all.push(row);
                all.extend(rows(schema, value, &format!("{above}{key}.")));
            }
        }
    }
    all
}

fn kinds(schema: &Value, value: &Value) -> String {
    let mut all = Vec::new();
    for (name, form) in forms(schema, value, "") {
        for kind in kinds_of_form(name, form) {
            if !all.contains(&kind) {
                all.push(kind);
            }
        }
    }
    all.join(", ")
}

fn kinds_of_form(name: &str, form: &Value) -> Vec<String> {
    let word = |it: &Value| format!("`{}`", it.to_string().trim_matches('"'));
    // Where there are several types, the first says what is meant: a text may be written as a number.
    let kind = form["type"].as_str().or(form["type"][0].as_str());
    let kind = match (name, form.get("const"), form["enum"].as_array(), kind) {
        ("Duration", ..) => "duration",
        ("Colour", ..) => "colour",
        ("Subset", ..) => "[subset](cases.md#subsets)",
        (_, Some(only), ..) => return vec![word(only)],
        (_, _, Some(all), _) => return all.iter().filter(|it| !it.is_null()).map(word).collect(),
        (.., Some("null")) => return Vec::new(),
        (.., Some("string")) => "text",
        (.., Some("integer")) => "number",
        (.., Some("array")) => "list",
        (.., Some("object")) => "map",
        (.., Some(other)) => other,
        (.., None) => "JSON",
    };
    vec![kind.into()]
}

#[test]
fn a_verb_without_its_section_or_example_is_noticed() {
    let schema = serde_json::json!({ "definitions": { "Step": { "oneOf": [{
        "required": ["wave"],
        "properties": { "wave": {
            "description": "Waves.",
            "properties": { "times": { "type": "integer", "description": "How often." } },
        } },
    }] } } });
    let page = |sections: &str| page(&schema, &format!("# Steps\n\n## All\n{sections}"));
    let whole = page("\n### `wave`\n- wave: { times: 2 }\n").unwrap();
    assert!(whole.contains("Waves.") && whole.contains("| `times` | number | How often. |"));
    for (sections, problem) in [
        ("", "`wave` has no section"),
        ("\n### `wave`\n- waver\n", "`wave` has no example"),
        ("\n### `bow`\n- bow\n", "`bow` is no step"),
    ] {
        assert_eq!(page(sections), Err(problem.into()));
    }
}
