//! Bugs in what the model is told of a schema.

use anyhow::Result;
use serde_json::{Value, json};

use super::edits::without;
use super::{Bug, Hook};
use crate::tools::{Dialect, Offer};

pub static BUGS: &[Bug] = &[
    (
        "cyclic-schema-forwarded",
        Hook::Offer(|offer| unfitted_if(offer, has_cycle)),
    ),
    ("defs-dropped", Hook::Offer(defs_dropped)),
    (
        "deep-schema-forwarded",
        Hook::Offer(|offer| unfitted_if(offer, |schema| depth(schema) > 20)),
    ),
    (
        "root-union-forwarded",
        Hook::Offer(|offer| unfitted_if(offer, is_union)),
    ),
    (
        "properties-not-added",
        Hook::Offer(|offer| unfitted_if(offer, |schema| schema["properties"].is_null())),
    ),
    (
        "items-not-added",
        Hook::Offer(|offer| unfitted_if(offer, has_array_without_items)),
    ),
    (
        "numeric-enum-forwarded",
        Hook::Offer(|offer| unfitted_if(offer, has_numeric_enum)),
    ),
    (
        "dialect-forwarded",
        Hook::Offer(|offer| unfitted_if(offer, |schema| schema["$schema"].is_string())),
    ),
    ("type-array-hides-tool", Hook::Offers(type_array_hides_tool)),
    (
        "boolean-schema-hides-server",
        Hook::Offers(|offers| hide_servers_with(offers, has_boolean_property)),
    ),
    (
        "boolean-schema-ends-list",
        Hook::Offers(|mut offers| {
            offers.truncate(
                offers
                    .iter()
                    .position(has_boolean_property)
                    .unwrap_or(usize::MAX),
            );
            offers
        }),
    ),
    (
        "broken-output-schema-hides-server",
        Hook::Offers(|offers| hide_servers_with(offers, has_broken_output_schema)),
    ),
    (
        "unknown-dialect-ends-merge",
        Hook::Offers(|mut offers| {
            let is_unknown = |offer: &Offer| Dialect::of(&offer.tool.schema).is_err();
            offers.truncate(offers.iter().position(is_unknown).unwrap_or(usize::MAX));
            offers
        }),
    ),
    (
        "all-of-forgotten",
        Hook::Offer(|offer| unfitted_if(offer, |schema| schema["allOf"].is_array())),
    ),
    (
        "required-flag-forwarded",
        Hook::Offer(|offer| {
            unfitted_if(offer, |schema| {
                anywhere(schema, &|node| node["required"].is_boolean())
            })
        }),
    ),
    (
        "inner-items-not-added",
        Hook::Offer(|mut offer| {
            for property in properties(&mut offer) {
                *property = without(property.take(), "/items", "items");
            }
            offer
        }),
    ),
    (
        "reference-inlined-without-fields",
        Hook::Offer(|mut offer| {
            if anywhere(&offer.tool.schema, &|node| node["$ref"].is_string()) {
                properties(&mut offer).for_each(|it| *it = json!({"type": it["type"]}));
            }
            offer
        }),
    ),
    (
        "closed-object-loses-optional",
        Hook::Offer(closed_object_loses_optional),
    ),
    (
        "optional-made-required",
        Hook::Offer(|mut offer| {
            let names = offer.schema["properties"]
                .as_object()
                .into_iter()
                .flat_map(|it| it.keys());
            offer.schema["required"] = Value::from_iter(names.cloned());
            offer
        }),
    ),
    (
        "object-offered-as-text",
        Hook::Offer(|mut offer| {
            for property in properties(&mut offer).filter(|it| it["type"] == "object") {
                *property = json!({"type": "string"});
            }
            offer
        }),
    ),
    (
        "title-stripped-everywhere",
        Hook::Offer(|mut offer| {
            offer.schema = without(without(offer.schema, "", "title"), "/properties", "title");
            offer
        }),
    ),
    (
        "default-dialect-draft-7",
        Hook::DefaultDialect(|_| Dialect::Draft7),
    ),
    (
        "arguments-checked-as-draft-7",
        Hook::Arguments(arguments_checked_as_draft_7),
    ),
];

fn properties(offer: &mut Offer) -> impl Iterator<Item = &mut Value> {
    let properties = offer.schema["properties"].as_object_mut();
    properties.into_iter().flat_map(|it| it.values_mut())
}

fn closed_object_loses_optional(mut offer: Offer) -> Offer {
    if offer.schema["additionalProperties"] == false && offer.schema["required"].is_null() {
        offer.schema["properties"] = json!({});
    }
    offer
}

fn arguments_checked_as_draft_7(arguments: Result<Value>, offer: &Offer) -> Result<Value> {
    let arguments = arguments?;
    Dialect::Draft7.validate(&offer.tool.schema, &arguments)?;
    Ok(arguments)
}

fn unfitted_if(mut offer: Offer, condition: fn(&Value) -> bool) -> Offer {
    if condition(&offer.tool.schema) {
        offer.schema = offer.tool.schema.clone();
    }
    offer
}

fn children(value: &Value) -> impl Iterator<Item = &Value> {
    let members = value
        .as_object()
        .into_iter()
        .flat_map(|object| object.values());
    members.chain(value.as_array().into_iter().flatten())
}

fn anywhere(value: &Value, condition: &dyn Fn(&Value) -> bool) -> bool {
    condition(value) || children(value).any(|child| anywhere(child, condition))
}

fn depth(value: &Value) -> usize {
    1 + children(value).map(depth).max().unwrap_or(0)
}

fn has_cycle(schema: &Value) -> bool {
    anywhere(schema, &|node| {
        let target = node["$ref"]
            .as_str()
            .and_then(|reference| schema.pointer(reference.strip_prefix('#')?));
        target.is_some_and(|target| anywhere(target, &|inner| inner["$ref"] == node["$ref"]))
    })
}

fn is_union(schema: &Value) -> bool {
    ["anyOf", "oneOf", "allOf"]
        .iter()
        .any(|keyword| schema[keyword].is_array())
}

fn has_array_without_items(schema: &Value) -> bool {
    anywhere(schema, &|node| {
        node["type"] == "array" && !node["items"].is_object()
    })
}

fn has_numeric_enum(schema: &Value) -> bool {
    anywhere(schema, &|node| {
        children(&node["enum"]).any(Value::is_number)
    })
}

fn defs_dropped(mut offer: Offer) -> Offer {
    if offer.tool.schema["$defs"].is_object() {
        offer.schema = without(offer.tool.schema.clone(), "", "$defs");
    }
    offer
}

fn type_array_hides_tool(mut offers: Vec<Offer>) -> Vec<Offer> {
    offers.retain(|offer| !anywhere(&offer.tool.schema, &|node| node["type"].is_array()));
    offers
}

fn has_boolean_property(offer: &Offer) -> bool {
    children(&offer.tool.schema["properties"]).any(Value::is_boolean)
}

fn has_broken_output_schema(offer: &Offer) -> bool {
    let schema = &offer.tool.definition["outputSchema"];
    anywhere(schema, &|node| {
        let pointer = node["$ref"].as_str().and_then(|it| it.strip_prefix('#'));
        pointer.is_some_and(|it| schema.pointer(it).is_none())
    })
}

fn hide_servers_with(mut offers: Vec<Offer>, is_odd: fn(&Offer) -> bool) -> Vec<Offer> {
    let hidden: Vec<_> = offers
        .iter()
        .filter(|offer| is_odd(offer))
        .map(|offer| offer.server.name.clone())
        .collect();
    offers.retain(|offer| !hidden.contains(&offer.server.name));
    offers
}
