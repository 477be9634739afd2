//! URI templates.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::{Map, Value};

static VARIABLE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\{(\+?)([^{}]*)\}").expect("valid"));

/// The variables with which `template` gives `uri`. `{name}` is one segment, `{+name}` any text.
pub fn match_uri(template: &str, uri: &str) -> Option<Map<String, Value>> {
    let mut literals = VARIABLE.split(template).map(regex::escape);
    let mut pattern = format!("^{}", literals.next()?);
    let mut names = Vec::new();
    for (variable, literal) in VARIABLE.captures_iter(template).zip(literals) {
        pattern += if variable[1].is_empty() {
            "([^/?#]+)"
        } else {
            "(.+)"
        };
        pattern += &literal;
        names.push(variable[2].to_owned());
    }
    let found = Regex::new(&(pattern + "$")).ok()?.captures(uri)?;
    Some(
        names
            .into_iter()
            .enumerate()
            .map(|(index, name)| (name, percent_decode(&found[index + 1]).into()))
            .collect(),
    )
}

fn percent_decode(text: &str) -> String {
    // A form gives these three a meaning that they lack in a URI.
    let key = text
        .replace('+', "%2B")
        .replace('&', "%26")
        .replace('=', "%3D");
    url::form_urlencoded::parse(key.as_bytes())
        .map(|(key, _)| key)
        .collect()
}
