//! Strict mode: the model refuses what a real provider would.

mod check;
mod objections;
mod schema;

use std::borrow::Cow;
use std::sync::LazyLock;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::Api;
use super::api::Conversation;
use super::pattern::{Pattern, fill};
use super::turn::ApiError;
use crate::schema::without_empty_defaults;
use crate::shorthand::{Shorthand, short};
use check::{Check, Scope};
pub use objections::Objection;
use schema::SchemaCheck;

static PROVIDER_RULES: LazyLock<Vec<Rule>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("rules.json")).expect("rules.json is valid")
});

/// Which requests the model refuses: a case's `strict:` key. By default, none.
#[derive(Clone, Debug, Default)]
pub struct Strictness {
    rules: Vec<Rule>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Rule {
    id: String,
    /// Empty for every API.
    apis: Vec<Api>,
    #[serde(default)]
    scope: Scope,
    check: Check,
    /// May hold `{index}`, `{tool}` and `{problem}`.
    message: String,
    code: Option<String>,
    source: String,
    /// When the source showed the rule.
    date: String,
}

pub(super) struct Refusal {
    /// For the person who reads the journal.
    pub reason: String,
    /// For the client.
    pub error: ApiError,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
#[schemars(inline, transform = without_empty_defaults)]
struct Limits {
    #[serde(skip)]
    is_off: bool,
    /// With `false`, the provider's rules are left out.
    provider: Option<bool>,
    /// Rules to apply on every API and to every tool.
    #[schemars(with = "Vec<RuleId>")]
    also: Vec<String>,
    /// Rules to leave out.
    #[schemars(with = "Vec<RuleId>")]
    except: Vec<String>,
    /// The largest body.
    max_request_bytes: Option<usize>,
    /// The most declared tools, the client's own included.
    max_tools: Option<usize>,
    /// The longest tool's name.
    max_name_length: Option<usize>,
    /// A regular expression that every tool's name must match.
    name_pattern: Option<Pattern>,
    /// The deepest schema; the root is level 1.
    max_schema_depth: Option<usize>,
    /// Keywords that no schema may use.
    forbidden_keywords: Option<Vec<String>>,
    /// Formats that no schema may use.
    forbidden_formats: Option<Vec<String>>,
    /// No `$ref` may lead back to itself.
    no_recursion: bool,
    /// The media types that images may have.
    image_types: Option<Vec<String>>,
}

impl Strictness {
    /// The rules of the provider whose API a request uses: `strict: true`.
    pub fn provider() -> Self {
        Self {
            rules: PROVIDER_RULES.clone(),
        }
    }

    /// Whether it refuses nothing.
    #[doc(hidden)]
    pub fn is_off(&self) -> bool {
        self.rules.is_empty()
    }

    pub(super) fn refusal(
        &self,
        api: Api,
        conversation: &Conversation,
        size: usize,
    ) -> Option<Refusal> {
        let mut rules = self.rules.iter().filter(|rule| rule.holds_on(api));
        rules.find_map(|rule| {
            let breaches = rule.check.breaches(rule.scope, api, conversation, size);
            let breach = breaches.into_iter().next()?;
            let place = breach.pointer.map(|it| format!(" at #{it}"));
            let problem = breach.problem + &place.unwrap_or_default();
            let (index, tool) = breach
                .tool
                .map_or((0, ""), |index| (index, &conversation.tools[index].name));
            let values = [
                ("index", &*index.to_string()),
                ("tool", tool),
                ("problem", &problem),
            ];
            let subject = breach
                .tool
                .map(|_| format!("tool `{tool}`: "))
                .unwrap_or_default();
            let origin = match &*rule.source {
                "" => String::new(),
                source => format!(", from {source}, {}", rule.date),
            };
            Some(Refusal {
                reason: format!("{subject}{problem} (rule {}{origin})", rule.id),
                error: ApiError {
                    code: rule.code.clone(),
                    ..ApiError::new(400, fill(&rule.message, &values))
                },
            })
        })
    }
}

impl Shorthand for Limits {
    const EXPECTED: &str = "`true`, `false` or a map of limits";

    fn from_flag(flag: bool) -> Option<Self> {
        Some(Self {
            is_off: !flag,
            ..Self::default()
        })
    }
}

impl Limits {
    fn into_rules(self) -> Result<Vec<Rule>, String> {
        if self.is_off {
            return Ok(Vec::new());
        }
        let is_known = |id: &&String| PROVIDER_RULES.iter().any(|rule| rule.id == **id);
        if let Some(unknown) = self
            .also
            .iter()
            .chain(&self.except)
            .find(|id| !is_known(id))
        {
            let ids: Vec<_> = PROVIDER_RULES.iter().map(|rule| rule.id.as_str()).collect();
            return Err(format!(
                "there is no strict rule `{unknown}`; the rules are {}",
                ids.join(", ")
            ));
        }
        let mut rules = Vec::new();
        for rule in PROVIDER_RULES
            .iter()
            .filter(|rule| !self.except.contains(&rule.id))
        {
            if self.also.contains(&rule.id) {
                rules.push(Rule {
                    apis: Vec::new(),
                    scope: Scope::All,
                    ..rule.clone()
                });
            } else if self.provider.unwrap_or(true) {
                rules.push(rule.clone());
            }
        }
        let own = [
            (
                "max_request_bytes",
                self.max_request_bytes.map(Check::MaxRequestBytes),
            ),
            ("max_tools", self.max_tools.map(Check::MaxTools)),
            (
                "max_name_length",
                self.max_name_length.map(Check::MaxNameLength),
            ),
            ("name_pattern", self.name_pattern.map(Check::NamePattern)),
            (
                "max_schema_depth",
                self.max_schema_depth
                    .map(SchemaCheck::MaxDepth)
                    .map(Check::Schema),
            ),
            (
                "forbidden_keywords",
                self.forbidden_keywords
                    .map(SchemaCheck::ForbiddenKeywords)
                    .map(Check::Schema),
            ),
            (
                "forbidden_formats",
                self.forbidden_formats
                    .map(SchemaCheck::ForbiddenFormats)
                    .map(Check::Schema),
            ),
            (
                "no_recursion",
                self.no_recursion
                    .then_some(Check::Schema(SchemaCheck::NoRecursion)),
            ),
            ("image_types", self.image_types.map(Check::ImageTypes)),
        ];
        rules.extend(
            own.into_iter()
                .filter_map(|(id, check)| Some(Rule::of_the_case(id, check?))),
        );
        if rules.is_empty() {
            return Err("this `strict` leaves no rule to apply".into());
        }
        Ok(rules)
    }
}

impl Rule {
    fn holds_on(&self, api: Api) -> bool {
        self.apis.is_empty() || self.apis.contains(&api)
    }

    fn of_the_case(id: &str, check: Check) -> Self {
        let (message, code) = match check {
            Check::MaxRequestBytes(_) => (
                "The prompt is too long: {problem}",
                Some("context_length_exceeded"),
            ),
            Check::MaxTools(_) | Check::ImageTypes(_) => ("Invalid request: {problem}", None),
            _ => ("Invalid tool '{tool}': {problem}", None),
        };
        Self {
            id: id.into(),
            apis: Vec::new(),
            scope: Scope::All,
            check,
            message: message.into(),
            code: code.map(str::to_owned),
            source: String::new(),
            date: String::new(),
        }
    }
}

impl<'de> Deserialize<'de> for Strictness {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let rules = short::<_, Limits>(deserializer)?.into_rules();
        Ok(Self {
            rules: rules.map_err(D::Error::custom)?,
        })
    }
}

impl JsonSchema for Strictness {
    fn schema_name() -> Cow<'static, str> {
        "Strictness".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "Makes the model refuse what its real provider would. A map adds limits.",
            "anyOf": [{ "type": "boolean" }, generator.subschema_for::<Limits>()],
        })
    }
}

enum RuleId {}

impl JsonSchema for RuleId {
    fn schema_name() -> Cow<'static, str> {
        "StrictRule".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let ids: Vec<_> = PROVIDER_RULES.iter().map(|rule| &rule.id).collect();
        json_schema!({ "enum": ids })
    }
}
