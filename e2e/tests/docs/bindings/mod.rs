//! The types and methods of the libraries in `packages`, read from the schema of a case.

pub mod python;
pub mod typescript;

use serde_json::Value;

const NOTICE: &str = "Generated from the table of steps: `REWRITE_GENERATED=1 cargo test --workspace --test docs generated`.";

#[derive(Clone, PartialEq)]
enum Type {
    Any,
    Null,
    Boolean,
    Integer,
    Number,
    Text,
    Literal(Value),
    Named(String),
    List(Box<Type>),
    Map(Box<Type>),
    Union(Vec<Type>),
}

enum Shape {
    Alias(Type),
    Record { fields: Vec<Field>, is_open: bool },
}

struct Definition {
    name: String,
    help: String,
    shape: Shape,
}

struct Field {
    key: String,
    help: String,
    value: Type,
    is_required: bool,
}

#[derive(Default)]
pub struct Api {
    definitions: Vec<Definition>,
    /// The value of a verb that takes none is `Null`.
    verbs: Vec<Field>,
}

impl Api {
    pub fn of(schema: &Value) -> Self {
        let mut api = Self::default();
        let mut case = schema.clone();
        let keys = case["properties"].as_object_mut().unwrap();
        keys.retain(|key, _| !["steps", "each"].contains(&key.as_str()));
        api.define("Case", &case);
        for (name, definition) in schema["definitions"].as_object().unwrap() {
            match name.as_str() {
                "Step" => api.add_verbs(definition),
                _ => api.define(&type_name(name), definition),
            }
        }
        api
    }

    fn add_verbs(&mut self, step: &Value) {
        let forms = step["oneOf"].as_array().unwrap();
        for form in forms {
            let Some(verb) = form["required"][0].as_str() else {
                continue;
            };
            let value = &form["properties"][verb];
            let field = Field {
                key: verb.into(),
                help: help(value),
                value: self.type_of(&(pascal_case(verb) + "Step"), value),
                is_required: !forms.iter().any(|it| it["const"] == verb),
            };
            self.verbs.push(field);
        }
    }

    fn define(&mut self, name: &str, schema: &Value) {
        let value = self.type_of(name, schema);
        if value != Type::Named(name.into()) {
            self.add(name, schema, Shape::Alias(value));
        }
    }

    fn add(&mut self, name: &str, schema: &Value, shape: Shape) {
        assert!(
            self.definitions.iter().all(|it| it.name != name),
            "two types are called {name}"
        );
        self.definitions.push(Definition {
            name: name.into(),
            help: help(schema),
            shape,
        });
    }

    /// A map with known keys is defined on the way, by a name that begins with `name`.
    fn type_of(&mut self, name: &str, schema: &Value) -> Type {
        let forms = ["anyOf", "oneOf", "allOf"]
            .iter()
            .find_map(|key| schema[key].as_array());
        if let Some(reference) = schema["$ref"].as_str() {
            Type::Named(type_name(reference.rsplit('/').next().unwrap()))
        } else if let Some(value) = schema.get("const") {
            Type::Literal(value.clone())
        } else if let Some(values) = schema["enum"].as_array() {
            union(values.iter().map(|it| match it {
                Value::Null => Type::Null,
                _ => Type::Literal(it.clone()),
            }))
        } else if let Some(kinds) = schema["type"].as_array() {
            union(kinds.iter().map(|kind| self.of_kind(kind, name, schema)))
        } else if let Some(kind) = schema.get("type") {
            self.of_kind(kind, name, schema)
        } else if let Some(forms) = forms {
            let maps = forms
                .iter()
                .filter(|it| it.get("properties").is_some())
                .count();
            union(forms.iter().map(|form| {
                let suffix = match form["properties"]
                    .as_object()
                    .and_then(|it| it.keys().next())
                {
                    Some(first_key) if maps > 1 => pascal_case(first_key),
                    Some(_) => "Fields".into(),
                    None => String::new(),
                };
                self.type_of(&format!("{name}{suffix}"), form)
            }))
        } else {
            Type::Any
        }
    }

    fn of_kind(&mut self, kind: &Value, name: &str, schema: &Value) -> Type {
        let (item, others) = (format!("{name}Item"), &schema["additionalProperties"]);
        match (kind.as_str().unwrap(), schema["properties"].as_object()) {
            ("null", _) => Type::Null,
            ("boolean", _) => Type::Boolean,
            ("integer", _) => Type::Integer,
            ("number", _) => Type::Number,
            ("string", _) => Type::Text,
            ("array", _) => Type::List(self.type_of(&item, &schema["items"]).into()),
            ("object", None) => Type::Map(self.type_of(&item, others).into()),
            ("object", Some(keys)) => {
                let required = schema["required"].as_array().cloned().unwrap_or_default();
                let field = |(key, value): (&String, &Value)| Field {
                    key: key.clone(),
                    help: help(value),
                    value: self.type_of(&format!("{name}{}", pascal_case(key)), value),
                    is_required: required.iter().any(|it| it == key),
                };
                let (fields, is_open) = (keys.iter().map(field).collect(), *others != false);
                self.add(name, schema, Shape::Record { fields, is_open });
                Type::Named(name.into())
            }
            (other, _) => panic!("{name} has the unknown type {other}"),
        }
    }
}

fn union(parts: impl Iterator<Item = Type>) -> Type {
    let mut all = Vec::new();
    let flat = parts.flat_map(|part| match part {
        Type::Union(inner) => inner,
        other => vec![other],
    });
    for part in flat {
        if !all.contains(&part) {
            all.push(part);
        }
    }
    match &all[..] {
        [only] => only.clone(),
        _ => Type::Union(all),
    }
}

/// Python has a `True` of its own.
fn type_name(name: &str) -> String {
    if name == "True" { "Yes" } else { name }.into()
}

fn help(schema: &Value) -> String {
    schema["description"]
        .as_str()
        .unwrap_or_default()
        .replace('\n', " ")
}

fn pascal_case(name: &str) -> String {
    let words = name.split('_').filter(|word| !word.is_empty());
    words
        .map(|word| word[..1].to_uppercase() + &word[1..])
        .collect()
}
