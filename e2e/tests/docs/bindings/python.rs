//! `steps.py`. Types are quoted, so that their order does not matter and importing them costs little.

use serde_json::Value;

use super::{Api, Definition, Field, NOTICE, Shape, Type};

const CLASS: &str = r#"
from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NotRequired, TypeAlias, TypedDict, Unpack


class StepOptions(TypedDict, total=False):
    """What may stand beside any verb."""

    label: str
    meant: bool


class Steps(ABC):
    """A method for each verb."""

    @abstractmethod
    def _step(self, verb: str, value: object, options: StepOptions) -> None: ...
"#;

pub fn module(api: &Api) -> String {
    let methods: String = api.verbs.iter().map(method).collect();
    let definitions: String = api.definitions.iter().map(definition).collect();
    format!("# {NOTICE}\n# ruff: noqa: UP013\n{CLASS}{methods}\n{definitions}")
}

fn method(verb: &Field) -> String {
    let Field {
        key, help, value, ..
    } = verb;
    let (parameter, argument) = match value {
        Type::Null => (String::new(), "None"),
        _ if verb.is_required => (format!("value: {}, ", written(value)), "value"),
        _ => (format!("value: {} = None, ", written(value)), "value"),
    };
    format!(
        "\n    def {key}(self, {parameter}**options: Unpack[StepOptions]) -> None:\n        \"\"{help:?}\"\"\n        self._step({key:?}, {argument}, options)\n"
    )
}

fn definition(Definition { name, shape, .. }: &Definition) -> String {
    match shape {
        Shape::Alias(value) => format!("\n{name}: TypeAlias = \"{}\"\n", written(value)),
        Shape::Record { is_open: true, .. } => {
            format!("\n{name}: TypeAlias = \"Mapping[str, Any]\"\n")
        }
        // As a call, since some keys are Python's keywords.
        Shape::Record { fields, .. } => {
            let field = |it: &Field| match it.is_required {
                true => format!("    {:?}: \"{}\",\n", it.key, written(&it.value)),
                false => format!(
                    "    {:?}: NotRequired[\"{}\"],\n",
                    it.key,
                    written(&it.value)
                ),
            };
            let fields: String = fields.iter().map(field).collect();
            format!("\n{name} = TypedDict({name:?}, {{\n{fields}}})\n")
        }
    }
}

fn written(value: &Type) -> String {
    match value {
        Type::Any => "Any".into(),
        Type::Null => "None".into(),
        Type::Boolean => "bool".into(),
        Type::Integer => "int".into(),
        Type::Number => "float".into(),
        Type::Text => "str".into(),
        Type::Literal(value) => format!("Literal[{}]", literal(value)),
        Type::Named(name) => name.clone(),
        Type::List(item) => format!("Sequence[{}]", written(item)),
        Type::Map(item) => format!("Mapping[str, {}]", written(item)),
        Type::Union(parts) => {
            let (mut literals, mut others) = (Vec::new(), Vec::new());
            for part in parts {
                match part {
                    Type::Literal(value) => literals.push(literal(value)),
                    _ => others.push(written(part)),
                }
            }
            let literals =
                (!literals.is_empty()).then(|| format!("Literal[{}]", literals.join(", ")));
            literals
                .into_iter()
                .chain(others)
                .collect::<Vec<_>>()
                .join(" | ")
        }
    }
}

fn literal(value: &Value) -> String {
    match value {
        Value::Bool(true) => "True".into(),
        Value::Bool(false) => "False".into(),
        Value::String(text) => format!("'{text}'"),
        other => other.to_string(),
    }
}
