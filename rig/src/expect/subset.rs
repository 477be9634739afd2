//! Comparing JSON with a subset of it. A map whose one key is an operator says more.

use regex::Regex;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use crate::error::{shortened, unknown};
use crate::variables::Variables;

const OPERATORS: &[&str] = &["$absent", "$contains", "$equals", "$not", "$regex"];

/// JSON Schema's own keys, which are data.
const SCHEMA_KEYS: &[&str] = &[
    "$anchor",
    "$comment",
    "$defs",
    "$dynamicAnchor",
    "$dynamicRef",
    "$id",
    "$ref",
    "$schema",
    "$vocabulary",
];

/// A subset of some JSON. `$absent`, `$contains`, `$equals`, `$not` or `$regex`, as a map's one key, says more.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "Value")]
#[schemars(with = "Value")]
pub(crate) struct Subset(Value, Aim);

/// A search that meets a type it was not written for must not make a check pass. So one that is to
/// find something looks only at the value, and one that is to rule something out looks all through it.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Aim {
    Find,
    RuleOut,
}

impl Aim {
    fn opposite(self) -> Self {
        match self {
            Self::Find => Self::RuleOut,
            Self::RuleOut => Self::Find,
        }
    }

    fn reaches(self, value: &Value, is_wanted: &dyn Fn(&Value) -> bool) -> bool {
        is_wanted(value)
            || self == Self::RuleOut
                && match value {
                    Value::Array(items) => items.iter().any(|item| self.reaches(item, is_wanted)),
                    Value::Object(map) => map.iter().any(|(key, value)| {
                        is_wanted(&key.as_str().into()) || self.reaches(value, is_wanted)
                    }),
                    _ => false,
                }
    }
}

impl TryFrom<Value> for Subset {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        validate(&value).map(|()| Self(value, Aim::Find))
    }
}

impl std::fmt::Display for Subset {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl Subset {
    /// The first place where `actual` differs, if there is one. `name` is what to call it.
    pub(crate) fn difference(&self, name: &str, actual: Option<&Value>) -> Option<String> {
        difference(&self.0, actual, name, self.1)
    }

    pub(crate) fn exactly(value: Value) -> Self {
        match value {
            Value::Array(_) | Value::Object(_) => {
                Self(serde_json::json!({ "$equals": value }), Aim::Find)
            }
            scalar => Self(scalar, Aim::Find),
        }
    }

    pub(crate) fn mapped(&self, change: impl FnOnce(&Value) -> Value) -> Self {
        Self(change(&self.0), self.1)
    }

    /// For an expectation that holds when nothing matches.
    pub(crate) fn rule_out(&mut self) {
        self.1 = Aim::RuleOut;
    }

    pub(crate) fn fill(&mut self, variables: &Variables) {
        self.0 = variables.fill_value(&self.0);
    }

    /// Whether it is an empty text or map.
    pub(crate) fn is_empty(&self) -> bool {
        self.0 == "" || self.0.as_object().is_some_and(|map| map.is_empty())
    }

    pub(crate) fn with_lower_case_keys(self) -> Self {
        let Value::Object(map) = self.0 else {
            return self;
        };
        let lower = |(key, value): (String, Value)| match key.as_str() {
            "$not" | "$equals" => (key, Self(value, self.1).with_lower_case_keys().0),
            _ => (key.to_lowercase(), value),
        };
        Self(map.into_iter().map(lower).collect(), self.1)
    }
}

fn operator(value: &Value) -> Option<(&str, &Value)> {
    let (key, operand) = value
        .as_object()
        .filter(|map| map.len() == 1)?
        .iter()
        .next()?;
    OPERATORS.contains(&key.as_str()).then_some((key, operand))
}

fn validate(value: &Value) -> Result<(), String> {
    match (operator(value), value) {
        (Some(("$equals", _)) | Some(("$absent", Value::Bool(_))), _) => Ok(()),
        (Some(("$absent", _)), _) => Err("`$absent` takes true or false".into()),
        (Some(("$regex", Value::String(expression))), _) => Regex::new(expression)
            .map(drop)
            .map_err(|cause| crate::terminal::regex_problem(&cause)),
        (Some(("$regex", _)), _) => Err("`$regex` takes text".into()),
        (Some(("$contains", operand)), _) if operand == "" => {
            Err("`$contains` is empty, so it can never fail".into())
        }
        (Some((_, operand)), _) => validate(operand),
        (None, Value::Array(items)) => items.iter().try_for_each(validate),
        (None, Value::Object(map)) => map.iter().try_for_each(|(key, value)| match key.as_str() {
            key if OPERATORS.contains(&key) => {
                Err(format!("`{key}` must be the only key of its map"))
            }
            // Under a negation, a misspelt operator would pass.
            key if key.starts_with('$') && !SCHEMA_KEYS.contains(&key) => {
                Err(unknown("operator", key, OPERATORS))
            }
            _ => validate(value),
        }),
        (None, _) => Ok(()),
    }
}

fn difference(expected: &Value, actual: Option<&Value>, path: &str, aim: Aim) -> Option<String> {
    let same = match (operator(expected), expected, actual) {
        (Some(("$absent", absent)), _, _) => *absent == actual.is_none(),
        // A search finds nothing at a mistyped path either, so it needs a value under `$not` too.
        (Some(("$not", inner)), _, _)
            if actual.is_some() || !is_search(inner) || aim == Aim::RuleOut =>
        {
            difference(inner, actual, path, aim.opposite()).is_some()
        }
        (_, _, None) => return Some(format!("{path} is missing")),
        (Some(("$equals", whole)), _, Some(actual)) => equal(whole, actual),
        (Some(("$regex", Value::String(expression))), _, Some(actual)) => Regex::new(expression)
            .is_ok_and(|regex| {
                aim.reaches(actual, &|it| {
                    it.as_str().is_some_and(|text| regex.is_match(text))
                })
            }),
        (Some(("$contains", part)), _, Some(actual)) => {
            aim.reaches(actual, &|it| match (part, it) {
                (Value::String(part), Value::String(text)) => text.contains(part),
                (_, Value::Array(items)) => items
                    .iter()
                    .any(|item| difference(part, Some(item), path, aim).is_none()),
                _ if aim == Aim::Find => false,
                (Value::Number(part), Value::String(text)) => text.contains(&part.to_string()),
                _ => difference(part, Some(it), path, aim).is_none(),
            })
        }
        (Some(_), _, _) => false,
        (None, Value::Object(expected), Some(Value::Object(actual))) => {
            return expected.iter().find_map(|(key, value)| {
                difference(value, actual.get(key), &format!("{path}.{key}"), aim)
            });
        }
        (None, Value::Array(expected), Some(Value::Array(actual)))
            if expected.len() == actual.len() =>
        {
            let mut pairs = expected.iter().zip(actual).enumerate();
            return pairs.find_map(|(at, (value, actual))| {
                difference(value, Some(actual), &format!("{path}[{at}]"), aim)
            });
        }
        (None, expected, Some(actual)) => equal(expected, actual),
    };
    let actual = || {
        actual.map_or("missing".into(), |actual| {
            shortened(&actual.to_string(), 120)
        })
    };
    (!same).then(|| format!("{path} is {}, not {expected}", actual()))
}

fn is_search(expected: &Value) -> bool {
    matches!(operator(expected), Some(("$contains" | "$regex", _)))
}

/// As `==`, but 2 is 2.0.
fn equal(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Number(x), Value::Number(y)) if x.is_f64() || y.is_f64() => {
            x.as_f64() == y.as_f64()
        }
        (Value::Array(x), Value::Array(y)) => {
            x.len() == y.len() && x.iter().zip(y).all(|(a, b)| equal(a, b))
        }
        (Value::Object(x), Value::Object(y)) => {
            x.len() == y.len()
                && x.iter()
                    .all(|(key, a)| y.get(key).is_some_and(|b| equal(a, b)))
        }
        _ => a == b,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn each_form_can_hold_and_fail() {
        for (subset, good, bad) in [
            (
                json!({ "a": 2 }),
                json!({ "a": 2.0, "b": 1 }),
                json!({ "a": "2" }),
            ),
            (json!({ "a": null }), json!({ "a": null }), json!({})),
            (
                json!([{ "a": 1 }]),
                json!([{ "a": 1, "b": 2 }]),
                json!([{ "a": 1 }, 2]),
            ),
            (
                json!({ "a": { "$absent": true } }),
                json!({}),
                json!({ "a": null }),
            ),
            (
                json!({ "a": { "$absent": false } }),
                json!({ "a": null }),
                json!({}),
            ),
            (json!({ "$equals": {} }), json!({}), json!({ "a": 1 })),
            (json!({ "$regex": "^a+$" }), json!("aa"), json!("ab")),
            (json!({ "$contains": "b" }), json!("abc"), json!("ac")),
            (
                json!({ "$contains": { "a": 1 } }),
                json!([0, { "a": 1 }]),
                json!([0]),
            ),
            (json!({ "$regex": "a" }), json!("a"), json!(["a"])),
            (json!({ "$contains": "a" }), json!(["a"]), json!(["ab"])),
            (
                json!({ "$contains": { "a": 1 } }),
                json!([{ "a": 1 }]),
                json!({ "a": 1 }),
            ),
            (
                json!({ "$not": { "$contains": "b" } }),
                json!([{ "a": "c" }]),
                json!([{ "a": "abc" }]),
            ),
            (json!({ "$not": 1 }), json!(2), json!(1)),
            (
                json!({ "$not": { "$contains": "b" } }),
                json!({ "a": ["c"] }),
                json!({ "a": ["abc"] }),
            ),
            (
                json!({ "$not": { "$contains": "b" } }),
                json!({ "a": 1 }),
                json!({ "b": 1 }),
            ),
            (
                json!({ "$not": { "$contains": 12 } }),
                json!("a13"),
                json!("a12"),
            ),
            (
                json!({ "$not": { "$contains": { "a": 1 } } }),
                json!({ "a": 2 }),
                json!({ "b": { "a": 1 } }),
            ),
            (
                json!({ "$not": { "$regex": "^b" } }),
                json!([{ "a": "ab" }]),
                json!([{ "a": "ba" }]),
            ),
            (
                json!({ "a": { "$not": { "$regex": "b" } } }),
                json!({ "a": "c" }),
                json!({}),
            ),
            (
                json!({ "a": { "$not": true } }),
                json!({}),
                json!({ "a": true }),
            ),
            (
                json!({ "$ref": "#/a" }),
                json!({ "$ref": "#/a" }),
                json!({}),
            ),
        ] {
            let subset = Subset::try_from(subset).unwrap();
            assert_eq!(subset.difference("it", Some(&good)), None, "{subset}");
            assert!(subset.difference("it", Some(&bad)).is_some(), "{subset}");
        }
    }

    #[test]
    fn header_names_lose_their_case_under_an_operator_too() {
        let headers = json!({ "authorization": "Abc" });
        let holds = |subset| {
            let subset = Subset::try_from(subset).unwrap().with_lower_case_keys();
            subset.difference("headers", Some(&headers)).is_none()
        };
        assert!(holds(json!({ "$equals": { "Authorization": "Abc" } })));
        assert!(holds(json!({ "$not": { "Authorization": "abc" } })));
        assert!(!holds(json!({ "$not": { "Authorization": "Abc" } })));
    }

    #[test]
    fn wrong_operators_are_refused() {
        for subset in [
            json!({ "$regx": "a" }),
            json!({ "$regex": "(" }),
            json!({ "$not": 1, "a": 1 }),
        ] {
            assert!(Subset::try_from(subset).is_err());
        }
    }
}
