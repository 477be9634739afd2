//! `steps.ts`.

use super::{Api, Definition, Field, NOTICE, Shape, Type, pascal_case};

const CLASS: &str = r#"
/** What may stand beside any verb. */
export interface StepOptions {
  /** A name for this step. */
  label?: string;
  /** What looks like a slip in this step is meant. */
  meant?: boolean;
}

/** A method for each verb. */
export abstract class Steps {
  protected abstract step(verb: string, value: unknown, options?: StepOptions): Promise<void>;
"#;

pub fn module(api: &Api) -> String {
    let methods: String = api.verbs.iter().map(method).collect();
    let definitions: String = api.definitions.iter().map(definition).collect();
    format!("// {NOTICE}\n{CLASS}{methods}}}\n{definitions}")
}

fn method(verb: &Field) -> String {
    let Field {
        key, help, value, ..
    } = verb;
    let name = key[..1].to_owned() + &pascal_case(key)[1..];
    let (parameter, argument) = match value {
        Type::Null => (String::new(), "undefined"),
        _ => (
            format!("value{}: {}, ", mark(verb), written(value)),
            "value",
        ),
    };
    format!(
        "\n{}  {name}({parameter}options?: StepOptions): Promise<void> {{\n    return this.step({key:?}, {argument}, options);\n  }}\n",
        comment("  ", help)
    )
}

fn definition(Definition { name, help, shape }: &Definition) -> String {
    let text = match shape {
        Shape::Alias(value) => format!("type {name} = {};", written(value)),
        Shape::Record { fields, is_open } => {
            let field = |it: &Field| {
                format!(
                    "{}  {}{}: {};\n",
                    comment("  ", &it.help),
                    it.key,
                    mark(it),
                    written(&it.value)
                )
            };
            let fields: String = fields.iter().map(field).collect();
            let others = if *is_open {
                "  [key: string]: unknown;\n"
            } else {
                ""
            };
            format!("interface {name} {{\n{fields}{others}}}")
        }
    };
    format!("\n{}export {text}\n", comment("", help))
}

fn mark(field: &Field) -> &'static str {
    if field.is_required { "" } else { "?" }
}

fn comment(indent: &str, help: &str) -> String {
    match help {
        "" => String::new(),
        _ => format!("{indent}/** {} */\n", help.replace("*/", "*\\/")),
    }
}

fn written(value: &Type) -> String {
    match value {
        Type::Any => "unknown".into(),
        Type::Null => "null".into(),
        Type::Boolean => "boolean".into(),
        Type::Integer | Type::Number => "number".into(),
        Type::Text => "string".into(),
        Type::Literal(value) => value.to_string(),
        Type::Named(name) => name.clone(),
        Type::List(item) => format!("ReadonlyArray<{}>", written(item)),
        Type::Map(item) => format!("Record<string, {}>", written(item)),
        Type::Union(parts) => parts.iter().map(written).collect::<Vec<_>>().join(" | "),
    }
}
