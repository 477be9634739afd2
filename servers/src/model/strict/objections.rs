//! All that a provider would object to in a request that has been answered, and what to do about each.

use super::PROVIDER_RULES;
use super::check::Check;
use super::schema::SchemaCheck;
use crate::model::Request;

/// A provider's rule that a request breaks.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Objection {
    /// The rule's id.
    pub rule: &'static str,
    /// The client's name for the tool at fault, unless it is the request as a whole.
    pub tool: Option<String>,
    /// The place in that tool's schema.
    pub pointer: Option<String>,
    /// What is wrong.
    pub problem: String,
    /// What a server's author can do about it.
    pub fix: &'static str,
}

impl Request {
    /// Every breach of its provider's rules, where a provider would name only the first.
    #[doc(hidden)]
    pub fn objections(&self) -> Vec<Objection> {
        let conversation = &self.api.read(&self.body);
        let rules = PROVIDER_RULES.iter().filter(|rule| rule.holds_on(self.api));
        let of_each = rules.flat_map(|rule| {
            // No provider's rule is about the size.
            let breaches = rule.check.breaches(rule.scope, self.api, conversation, 0);
            breaches.into_iter().map(|breach| Objection {
                rule: &rule.id,
                tool: breach
                    .tool
                    .map(|index| conversation.tools[index].name.clone()),
                pointer: breach.pointer,
                problem: breach.problem,
                fix: fix(&rule.check),
            })
        });
        of_each.collect()
    }
}

fn fix(check: &Check) -> &'static str {
    use Check::*;
    use SchemaCheck::*;
    match check {
        MaxRequestBytes(_) | MaxTools(_) => {
            "offer fewer tools, or let users choose a set; the client's own count too"
        }
        MaxNameLength(_) => "shorten the name; the client puts the server's in front of it",
        NamePattern(_) => "use only letters, digits, _ and - in the name",
        UniqueNames => "choose names that differ in their letters or digits, and early on",
        ImageTypes(_) | ImageBytesMatchType | ImageBytesKnown | ImageBase64 | ImageLinksToWeb => {
            "send a PNG or JPEG in plain base64, with its true mimeType"
        }
        CallsHaveResults | ResultsHaveCalls => {
            "tell the client's makers; a server cannot mend this"
        }
        Schema(RootIsObject | RootHasProperties | PropertiesAreObjects) => {
            "give the schema `type: object` and a map `properties`, even an empty one"
        }
        Schema(RootForbids(_)) => "move that into a property, or split the tool",
        Schema(RootKeyPattern(_)) => "rename the property, with letters, digits, _ and - only",
        Schema(ArraysHaveItems) => {
            "give the array `items`; in place of a tuple, use a list or separate fields"
        }
        Schema(RequiredIsList) => "list the required names in the object's `required`",
        Schema(ObjectsClosed) => "give each object `additionalProperties: false`",
        Schema(AllRequired) => "require every property, and let the optional ones be null",
        Schema(WellFormed) => "write it as JSON Schema 2020-12 does",
        Schema(SingleType | TypeRequired) => "give it one `type`",
        Schema(StringEnums) => {
            "use strings that are not empty, or name the values in the description"
        }
        Schema(ForbiddenKeywords(_) | ForbiddenFormats(_) | StringFormats(_)) => {
            "remove it, and say it in the description"
        }
        Schema(RefsResolve) => "define what the $ref names, or write it out in place",
        Schema(NoRecursion | NoRequiredRecursion | MaxDepth(_)) => {
            "flatten the schema, or make the field that leads back optional"
        }
    }
}
