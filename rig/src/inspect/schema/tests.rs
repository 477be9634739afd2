use serde_json::json;

use super::*;

/// Kinds and pointers, for one property `p` in each schema.
fn found(ours: Value, theirs: Value) -> Vec<String> {
    let [ours, theirs] =
        [ours, theirs].map(|it| json!({ "type": "object", "properties": { "p": it } }));
    said(compare(&ours, Some(&theirs), ""))
}

fn said(findings: Vec<Finding>) -> Vec<String> {
    let say = |it: &Finding| {
        format!(
            "{:?} {}",
            it.kind,
            it.pointer.replacen("/properties/", "", 1)
        )
    };
    findings.iter().map(say).collect()
}

#[test]
fn order_and_the_spelling_of_numbers_are_no_change() {
    let ours = json!({ "type": "number", "enum": [1, 2], "minimum": 1.0, "required": ["a", "b"] });
    let theirs = json!({ "required": ["b", "a"], "minimum": 1, "enum": [2, 1], "type": "number" });
    assert_eq!(found(ours, theirs), [""; 0]);
}

#[test]
fn a_bound_is_lost_moved_or_changed() {
    let ours = || json!({ "type": "string", "minLength": 2, "description": "At least 2 words." });
    let with = |text: &str| json!({ "type": "string", "description": text });
    assert_eq!(
        found(ours(), with("At least 2 words.")),
        ["Lost p/minLength"]
    );
    assert_eq!(
        found(ours(), with("At least 2 words. {minLength: 20}")),
        ["Lost p/minLength"]
    );
    assert_eq!(
        found(ours(), with("At least 2 words. {minLength: 2}")),
        ["Moved p/minLength"]
    );
    assert_eq!(
        found(
            json!({ "maximum": 9007199254740993_u64 }),
            json!({ "maximum": 9007199254740992_u64 })
        ),
        ["Changed p/maximum"]
    );
}

#[test]
fn a_property_may_have_a_keywords_name() {
    let ours = json!({ "title": "P", "properties": { "title": {}, "a/b": {} } });
    assert_eq!(
        found(ours, json!({ "properties": {} })),
        [
            "Trimmed p/title",
            "Lost p/properties/title",
            "Lost p/properties/a~1b"
        ]
    );
}

#[test]
fn a_reference_is_followed_also_in_a_circle() {
    let definition = json!({ "type": "object", "minProperties": 1, "properties": { "next": { "$ref": "#/$defs/A" } } });
    let ours =
        json!({ "$defs": { "A": definition }, "properties": { "p": { "$ref": "#/$defs/A" } } });
    assert_eq!(said(compare(&ours, Some(&ours), "")), [""; 0]);
    let dangling = json!({ "properties": ours["properties"] });
    assert_eq!(said(compare(&ours, Some(&dangling), "")), ["Lost /$defs/A"]);
    let written_out = json!({ "properties": { "p": { "type": "object", "properties": { "next": ours["properties"]["p"] } } }, "$defs": ours["$defs"] });
    assert_eq!(
        said(compare(&ours, Some(&written_out), "")),
        ["Moved p/$ref", "Lost /$defs/A/minProperties"]
    );
}

#[test]
fn null_may_be_said_in_three_ways() {
    let union =
        || json!({ "anyOf": [{ "type": "string", "format": "email" }, { "type": "null" }] });
    let nullable = || json!({ "type": "STRING", "format": "email", "nullable": true });
    let listed = || json!({ "type": ["string", "null"], "format": "email" });
    for (ours, theirs) in [
        (union(), nullable()),
        (union(), listed()),
        (listed(), union()),
        (listed(), nullable()),
    ] {
        let findings = found(ours, theirs);
        assert!(
            findings
                .iter()
                .all(|it| it.starts_with("Moved") || it.starts_with("Added")),
            "{findings:?}"
        );
    }
    assert_eq!(
        found(union(), json!({ "type": "string" })),
        ["Moved p/anyOf", "Lost p/anyOf/0/format", "Lost p/anyOf/1"]
    );
    assert_eq!(
        found(listed(), json!({ "type": "string", "format": "email" })),
        ["Changed p/type"]
    );
}

#[test]
fn an_addition_that_narrows_is_a_change() {
    let tuple = json!({ "type": "array", "prefixItems": [{ "type": "integer" }] });
    assert_eq!(
        found(
            tuple,
            json!({ "type": "array", "items": { "type": "string" } })
        ),
        ["Lost p/prefixItems", "Changed p"]
    );
    assert_eq!(
        found(
            json!({ "type": "array" }),
            json!({ "type": "array", "items": {} })
        ),
        ["Added p/items"]
    );
    assert_eq!(found(json!({}), json!({ "type": "string" })), ["Changed p"]);
    assert_eq!(
        found(json!({ "enum": ["a", "b"] }), json!({ "enum": ["a"] })),
        ["Changed p/enum"]
    );
}

#[test]
fn a_schema_in_another_notation_keeps_what_the_text_says() {
    let ours = json!({ "type": "object", "properties": {
        "email": { "type": "string", "format": "email", "description": "Whom to tell." },
        "order": { "enum": ["new", "old"] },
        "gone": { "type": "string" },
    } });
    let text = "args: { // Whom to tell.\n email: string; order?: \"new\" | \"old\" }";
    assert_eq!(
        said(compare(&ours, None, text)),
        ["Lost gone", "Lost email/format"]
    );
}

#[test]
fn properties_beside_and_behind_an_all_of_both_count() {
    let with = |inner: Value| json!({ "properties": { "a": {} }, "required": ["a"], "allOf": [{ "properties": { "b": inner }, "required": ["b"] }] });
    let (ours, bound) = (
        || with(json!({ "maximum": 5 })),
        ["Lost p/allOf/0/properties/b/maximum"],
    );
    assert_eq!(found(ours(), ours()), [""; 0]);
    assert_eq!(found(ours(), with(json!({}))), bound);
    assert_eq!(
        found(
            ours(),
            json!({ "properties": { "a": {}, "b": {} }, "required": ["a", "b"] })
        ),
        bound
    );
}

#[test]
fn another_propertys_description_tells_no_constraint() {
    let ours = json!({ "properties": { "when": { "format": "date" }, "style": { "description": "The format; no date." } } });
    assert_eq!(
        said(compare(
            &ours,
            None,
            "when: string; // The format; no date.\n style: string"
        )),
        ["Lost when/format"]
    );
}
