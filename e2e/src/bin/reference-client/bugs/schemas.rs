//! Bugs in what the model is told of a schema.

use serde_json::Value;

use super::edits::without;
use super::{Bug, Hook};
use crate::tools::Offer;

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
        Hook::Offers(boolean_schema_hides_server),
    ),
];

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

fn boolean_schema_hides_server(mut offers: Vec<Offer>) -> Vec<Offer> {
    let odd = |offer: &&Offer| children(&offer.tool.schema["properties"]).any(Value::is_boolean);
    let hidden: Vec<_> = offers
        .iter()
        .filter(odd)
        .map(|offer| offer.server.name.clone())
        .collect();
    offers.retain(|offer| !hidden.contains(&offer.server.name));
    offers
}
