//! Comparing JSON with a subset of it. A map whose one key is an operator says more.

use std::collections::HashMap;

use regex::Regex;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use crate::error::{shortened, unknown};
use crate::variables::Variables;

pub(crate) const OPERATORS: &[&str] = &["$absent", "$contains", "$equals", "$not", "$regex"];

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
pub(crate) struct Subset {
    value: Value,
    aim: Aim,
    /// Each `$regex` in it, by its text.
    regexes: HashMap<String, Regex>,
}

/// How much of an expectation a comparison goes by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Reading {
    /// All of it, and the difference is put in words. The others leave it empty.
    Explaining,
    Whole,
    /// Without what it rules out: whether this is the kind of thing that is meant.
    Selecting,
    /// As `Whole`, but a search is content with a missing value.
    Forbidding,
}

/// A search that meets a type it was not written for must not make a check pass. So one that is to
/// find something takes a list's own texts as wholes, and one that is to rule something out looks all through it.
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
        let is_searched =
            |item: &&Value| self == Self::RuleOut || item.is_object() || item.is_array();
        is_wanted(value)
            || match value {
                Value::Array(items) => items
                    .iter()
                    .filter(is_searched)
                    .any(|item| Self::RuleOut.reaches(item, is_wanted)),
                Value::Object(map) => map.iter().any(|(key, value)| {
                    is_wanted(&key.as_str().into()) || Self::RuleOut.reaches(value, is_wanted)
                }),
                _ => false,
            }
    }
}

impl TryFrom<Value> for Subset {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        validate(&value).map(|()| Self::new(value, Aim::Find))
    }
}

impl std::fmt::Display for Subset {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.value.fmt(f)
    }
}

impl Subset {
    fn new(value: Value, aim: Aim) -> Self {
        let compile = |(operator, operand): (&str, &Value)| {
            let expression = operand.as_str().filter(|_| operator == "$regex")?;
            Some((expression.to_owned(), Regex::new(expression).ok()?))
        };
        let regexes = operators_in(&value)
            .into_iter()
            .filter_map(compile)
            .collect();
        Self {
            value,
            aim,
            regexes,
        }
    }

    /// The first place where `actual` differs, if there is one. `name` is what to call it.
    pub(crate) fn difference(&self, name: &str, actual: Option<&Value>) -> Option<String> {
        self.read(name, actual, Reading::Explaining)
    }

    pub(crate) fn read(
        &self,
        name: &str,
        actual: Option<&Value>,
        reading: Reading,
    ) -> Option<String> {
        let rest = self.compare(&self.value, actual, self.aim, reading)?;
        Some(reading.say(|| format!("{name}{rest}")))
    }

    pub(crate) fn exactly(value: Value) -> Self {
        match value {
            Value::Array(_) | Value::Object(_) => {
                Self::new(serde_json::json!({ "$equals": value }), Aim::Find)
            }
            scalar => Self::new(scalar, Aim::Find),
        }
    }

    pub(crate) fn mapped(&self, change: impl FnOnce(&Value) -> Value) -> Self {
        Self::new(change(&self.value), self.aim)
    }

    /// For an expectation that holds when nothing matches.
    pub(crate) fn rule_out(&mut self) {
        self.aim = Aim::RuleOut;
    }

    /// Whether it has a `$not` or an `$absent: true`.
    pub(crate) fn rules_out(&self) -> bool {
        let negates = |(operator, operand): (&str, &Value)| {
            operator == "$not" || operator == "$absent" && *operand == true
        };
        operators_in(&self.value).into_iter().any(negates)
    }

    pub(crate) fn text_of(&self, key: &str) -> Option<&str> {
        self.value.get(key)?.as_str()
    }

    /// The keys and values that it rules out, or else those that it asks for.
    pub(crate) fn words(&self, are_ruled_out: bool) -> Vec<String> {
        let words = words_in(&self.value, false).into_iter();
        words
            .filter_map(|(word, is_out)| (is_out == are_ruled_out).then_some(word))
            .collect()
    }

    /// Whether `actual` is the kind of value that is meant, and has what is ruled out.
    pub(crate) fn forbids(&self, actual: &Value) -> bool {
        Reading::forbids(|reading| self.read("", Some(actual), reading).is_none())
    }

    pub(crate) fn fill(&mut self, variables: &Variables) {
        *self = self.mapped(|value| variables.fill_value(value));
    }

    /// Whether it is an empty text or map.
    pub(crate) fn is_empty(&self) -> bool {
        self.value == "" || self.value.as_object().is_some_and(|map| map.is_empty())
    }

    pub(crate) fn with_lower_case_keys(self) -> Self {
        self.mapped(lower_case_keys)
    }

    /// The difference, to follow the name of the value.
    fn compare(
        &self,
        expected: &Value,
        actual: Option<&Value>,
        aim: Aim,
        reading: Reading,
    ) -> Option<String> {
        let quietly = if reading == Reading::Explaining {
            Reading::Whole
        } else {
            reading
        };
        let same = match (operator(expected), expected, actual) {
            (Some(("$absent", Value::Bool(true)) | ("$not", _)), ..)
                if reading == Reading::Selecting =>
            {
                true
            }
            (Some(("$absent", absent)), _, _) => *absent == actual.is_none(),
            // A search finds nothing at a mistyped path either, so it needs a value under `$not` too.
            (Some(("$not", inner)), _, _)
                if actual.is_some()
                    || !is_search(inner)
                    || aim == Aim::RuleOut
                    || reading == Reading::Forbidding =>
            {
                self.compare(inner, actual, aim.opposite(), Reading::Whole)
                    .is_some()
            }
            (_, _, None) => return Some(reading.say(|| " is missing".into())),
            (Some(("$equals", whole)), _, Some(actual)) => equal(whole, actual),
            (Some(("$regex", Value::String(expression))), _, Some(actual)) => {
                let regex = self.regexes.get(expression);
                aim.reaches(actual, &|it| {
                    regex
                        .zip(it.as_str())
                        .is_some_and(|(regex, text)| regex.is_match(text))
                })
            }
            (Some(("$contains", part)), _, Some(actual)) => {
                let is_like =
                    |value: &Value| self.compare(part, Some(value), aim, quietly).is_none();
                let has_it = |value: &Value| match (part, value) {
                    (Value::String(part), Value::String(text)) => text.contains(part),
                    (_, Value::Array(items)) => items.iter().any(is_like),
                    _ if aim == Aim::Find => false,
                    (Value::Number(part), Value::String(text)) => text.contains(&part.to_string()),
                    _ => is_like(value),
                };
                match aim == Aim::Find && !part.is_string() {
                    true => has_it(actual),
                    false => aim.reaches(actual, &has_it),
                }
            }
            (Some(_), _, _) => false,
            (None, Value::Object(expected), Some(Value::Object(actual))) => {
                return expected.iter().find_map(|(key, value)| {
                    let rest = self.compare(value, actual.get(key), aim, reading)?;
                    Some(reading.say(|| format!(".{key}{rest}")))
                });
            }
            (None, Value::Array(expected), Some(Value::Array(actual)))
                if expected.len() == actual.len() =>
            {
                let mut pairs = expected.iter().zip(actual).enumerate();
                return pairs.find_map(|(at, (value, actual))| {
                    let rest = self.compare(value, Some(actual), aim, reading)?;
                    Some(reading.say(|| format!("[{at}]{rest}")))
                });
            }
            (None, expected, Some(actual)) => equal(expected, actual),
        };
        let actual = || {
            actual.map_or("missing".into(), |actual| {
                shortened(&actual.to_string(), 120)
            })
        };
        (!same).then(|| reading.say(|| format!(" is {}, not {expected}", actual())))
    }
}

impl Reading {
    pub(crate) fn forbids(holds: impl Fn(Self) -> bool) -> bool {
        holds(Self::Selecting) && !holds(Self::Forbidding)
    }

    pub(crate) fn say(self, words: impl FnOnce() -> String) -> String {
        if self == Self::Explaining {
            words()
        } else {
            String::new()
        }
    }
}

fn lower_case_keys(value: &Value) -> Value {
    let lower = |(key, value): (&String, &Value)| match key.as_str() {
        "$not" | "$equals" => (key.clone(), lower_case_keys(value)),
        _ => (key.to_lowercase(), value.clone()),
    };
    value
        .as_object()
        .map_or_else(|| value.clone(), |map| map.iter().map(lower).collect())
}

/// At any depth, but not inside `$equals`, where they are data.
fn operators_in(value: &Value) -> Vec<(&str, &Value)> {
    match (operator(value), value) {
        (Some(("$equals", _)), _) => Vec::new(),
        (Some(own), _) => [vec![own], operators_in(own.1)].concat(),
        (None, Value::Array(items)) => items.iter().flat_map(operators_in).collect(),
        (None, Value::Object(map)) => map.values().flat_map(operators_in).collect(),
        (None, _) => Vec::new(),
    }
}

/// Each with whether it is ruled out.
fn words_in(value: &Value, is_out: bool) -> Vec<(String, bool)> {
    let of_entry = |(key, value): (&String, &Value)| {
        let is_absent = operator(value) == Some(("$absent", &Value::Bool(true)));
        [
            vec![(key.clone(), is_out != is_absent)],
            words_in(value, is_out),
        ]
        .concat()
    };
    match (operator(value), value) {
        (Some(("$absent", _)), _) => Vec::new(),
        (Some((name, operand)), _) => words_in(operand, is_out != (name == "$not")),
        (None, Value::Array(items)) => items.iter().flat_map(|it| words_in(it, is_out)).collect(),
        (None, Value::Object(map)) => map.iter().flat_map(of_entry).collect(),
        (None, Value::String(text)) => vec![(text.clone(), is_out)],
        (None, other) => vec![(other.to_string(), is_out)],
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
mod tests;
