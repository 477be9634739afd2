//! Checks that could never fail, because of a slip in what they rule out. `meant: true` on the step lets one stand.

mod fields;
mod names;
mod texts;

use serde_json::Value;

use super::format::CaseFile;
use super::line::Line;
use super::step::Step;
use crate::error::Result;
use crate::expect::subset::OPERATORS;
use crate::yaml::Source;

const WAY_OUT: &str = "if that is meant, put `meant: true` beside the step's verb";

enum Doubt {
    Refusal(String),
    /// A case that is right may look the same.
    Warning(String),
}

/// One scalar, or empty map, in an expectation as it was written.
#[derive(Clone)]
pub(super) struct Leaf<'a> {
    /// The keys that lead to it from the step's value, without the operators.
    path: Vec<&'a str>,
    /// The operator right above it.
    operator: Option<&'a str>,
    /// A key on the way that is alone in its map and is an operator but for its `$`.
    bare_operator: Option<&'a str>,
    /// Whether it is in a map that a `$contains` looks for at any depth.
    is_anywhere: bool,
    is_in_list: bool,
    pub value: &'a Value,
    /// Whether the step holds when nothing is like it, as it does after a slip.
    pub is_ruled_out: bool,
}

/// Returns the warnings. `written` is the whole file.
pub(super) fn check(file: &CaseFile, written: &Value, source: &Source) -> Result<Vec<String>> {
    let facts = names::Facts::of(file, written);
    let mut warnings = Vec::new();
    for (line, value) in doubted_steps(file, written) {
        let step = &line.value;
        let of_leaf = |leaf: Leaf| {
            [
                facts.bare_operator(&leaf),
                texts::doubt(step, &leaf),
                facts.doubt(step, value, &leaf),
            ]
        };
        let of_step = facts.problem(step, value).map(Doubt::Refusal);
        let doubts = leaves(step, value).into_iter().flat_map(of_leaf);
        for doubt in doubts.chain([of_step]).flatten() {
            match doubt {
                Doubt::Refusal(problem) => return Err(refusal(line, &problem, source)),
                Doubt::Warning(problem) => {
                    warnings.push(refusal(line, &problem, source).message().into())
                }
            }
        }
    }
    Ok(warnings)
}

/// The refusals that no later step could lift. `written` has the last steps.
pub(super) fn check_texts(file: &CaseFile, written: &Value, source: &Source) -> Result {
    for (line, value) in doubted_steps(file, written) {
        for leaf in leaves(&line.value, value) {
            if let Some(Doubt::Refusal(problem)) = texts::doubt(&line.value, &leaf) {
                return Err(refusal(line, &problem, source));
            }
        }
    }
    Ok(())
}

pub(super) fn refusal(line: &Line, problem: &str, source: &Source) -> crate::Error {
    source.error_at(
        source.span(&line.referenced),
        &format!("{problem}\n{WAY_OUT}"),
    )
}

/// The expectations that are not `meant`, each with its verb's value. `written` has all steps, or the last ones.
pub(super) fn doubted_steps<'a>(
    file: &'a CaseFile,
    written: &'a Value,
) -> impl Iterator<Item = (&'a Line, &'a Value)> {
    let values = written["steps"].as_array().map_or(&[][..], Vec::as_slice);
    let lines = &file.steps.value;
    (lines[lines.len().saturating_sub(values.len())..].iter())
        .zip(values)
        .filter(|(line, _)| !line.is_meant)
        .filter_map(|(line, step)| {
            let (_, value) = step
                .as_object()?
                .iter()
                .find(|(key, _)| key.starts_with("expect_"))?;
            Some((line, value))
        })
}

pub(super) fn leaves<'a>(step: &Step, value: &'a Value) -> Vec<Leaf<'a>> {
    let is_ruled_out = match step {
        Step::ExpectNoText(_) => true,
        Step::ExpectMcp(expected) => expected.count().min == 0,
        _ => value["absent"] == true,
    };
    let mut all = Vec::new();
    Leaf {
        path: Vec::new(),
        operator: None,
        bare_operator: None,
        is_anywhere: false,
        is_in_list: false,
        value,
        is_ruled_out,
    }
    .collect(&mut all);
    all
}

impl<'a> Leaf<'a> {
    /// Whether a value must be just this, rather than have it or lack it.
    fn is_exact(&self) -> bool {
        matches!(self.operator, None | Some("$not" | "$equals"))
    }

    fn collect(self, all: &mut Vec<Self>) {
        match self.value {
            Value::Array(items) => items.iter().for_each(|value| {
                Self {
                    value,
                    is_in_list: true,
                    ..self.clone()
                }
                .collect(all)
            }),
            Value::Object(map) if !map.is_empty() => {
                for (key, value) in map {
                    let mut inner = Self {
                        value,
                        operator: None,
                        is_anywhere: self.is_anywhere || key == "$contains" && value.is_object(),
                        ..self.clone()
                    };
                    match OPERATORS.contains(&key.as_str()) {
                        true => inner.operator = Some(key),
                        false => inner.path.push(key),
                    }
                    let is_bare = OPERATORS.iter().any(|operator| operator[1..] == **key);
                    if is_bare
                        && map.len() == 1
                        && !matches!(self.path[..], [] | [.., "properties"])
                    {
                        inner.bare_operator = Some(key);
                    }
                    inner.is_ruled_out = match (&self.path[..], key.as_str()) {
                        (_, "$not") => !self.is_ruled_out,
                        (_, "$absent") => self.is_ruled_out != (*value == true),
                        ([] | ["tool_result"], "without") | ([], "omits" | "without_tools") => true,
                        ([], "after") => false,
                        _ => self.is_ruled_out,
                    };
                    inner.collect(all);
                }
            }
            _ => all.push(self),
        }
    }
}
