//! Whether a schema is one, and whether a value meets it.

use boon::{CompileError, Compiler, SchemaIndex, Schemas, SchemeUrlLoader, ValidationError};
use serde_json::Value;

const ADDRESS: &str = "https://mcp-rig.invalid/schema";

pub(super) struct Validator(Schemas, SchemaIndex);

/// A pointer, and what is wrong there.
pub(super) type Flaw = (String, String);

impl Validator {
    /// `None` if it needs another document or dialect, which is no flaw and is never fetched.
    pub fn of(schema: &Value) -> Result<Option<Self>, Flaw> {
        let (mut schemas, mut compiler, mut schema) =
            (Schemas::new(), Compiler::new(), schema.clone());
        drop_foreign_patterns(&mut schema);
        compiler.use_loader(Box::new(SchemeUrlLoader::new()));
        let compiled = match compiler.add_resource(ADDRESS, schema) {
            Ok(()) => compiler.compile(ADDRESS, &mut schemas),
            Err(cause) => Err(cause),
        };
        match compiled {
            Ok(index) => Ok(Some(Self(schemas, index))),
            Err(CompileError::ValidationError { src, .. }) => Err(innermost(&src)),
            Err(
                CompileError::UnsupportedUrlScheme { .. }
                | CompileError::UnsupportedDraft { .. }
                | CompileError::UnsupportedVocabulary { .. }
                | CompileError::InvalidRegex { .. },
            ) => Ok(None),
            Err(cause) => Err((String::new(), cause.to_string().replace(ADDRESS, ""))),
        }
    }

    pub fn flaw_of(&self, value: &Value) -> Option<Flaw> {
        self.0
            .validate(value, self.1)
            .err()
            .map(|error| innermost(&error))
    }
}

fn innermost(error: &ValidationError) -> Flaw {
    error.causes.first().map_or_else(
        || (error.instance_location.to_string(), error.kind.to_string()),
        innermost,
    )
}

/// JSON Schema's patterns may look ahead, as Zod's for an address does. The validator's cannot.
fn drop_foreign_patterns(schema: &mut Value) {
    match schema {
        Value::Array(items) => items.iter_mut().for_each(drop_foreign_patterns),
        Value::Object(fields) => {
            fields.retain(|key, it| {
                key != "pattern" || it.as_str().is_none_or(|it| regex::Regex::new(it).is_ok())
            });
            fields.values_mut().for_each(drop_foreign_patterns);
        }
        _ => {}
    }
}
