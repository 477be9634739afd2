//! docs/rules.md, from the lists in `e2e/rules`, and what those and the suite's cases must agree on.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use serde::Deserialize;
use serde_json::Value;

use crate::{assert_none, suite_files};

const INTRODUCTION: &str = "\
<!-- Generated from e2e/rules by `REWRITE_GENERATED=1 cargo test --workspace --test docs generated`. -->
# The specification's rules for clients

Each MUST and SHOULD for a client, in other words than the specification's, with the [suite's](suite.md) cases that test
it, or the reason that none does. A *violation* is [checked by the fixtures](fixtures.md#violations) in every case. A rule
that 2026-07-28 keeps is listed once, under the earlier revision. The list is model-labelled.
";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Rule {
    spec: String,
    level: Level,
    rule: String,
    #[serde(default)]
    cases: Vec<String>,
    violation: Option<String>,
    /// Why no case sees it, or sees all of it.
    why: Option<String>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Level {
    Must,
    Should,
}

fn rules() -> impl Iterator<Item = Rule> {
    suite_files::read_all::<Vec<Rule>>("rules")
        .into_values()
        .flatten()
}

pub fn page() -> String {
    let mut pages = BTreeMap::<_, Vec<_>>::new();
    for rule in rules() {
        let page = rule.spec.split('#').next().unwrap_or_default();
        pages.entry(page.to_owned()).or_default().push(rule);
    }
    let mut text = INTRODUCTION.to_owned();
    for (page, rules) in pages {
        text += &format!("\n## {page}\n\n| Level | The client... | Tested by |\n|---|---|---|\n");
        for rule in rules {
            let cases =
                (rule.cases.iter()).map(|case| format!("[{case}](../rig/suite/{case}.yaml)"));
            let violation = rule.violation.map(|it| format!("the violation `{it}`"));
            let tests = cases.chain(violation).collect::<Vec<_>>().join(", ");
            let tests = match rule.why {
                Some(why) if tests.is_empty() => format!("No case. {why}"),
                Some(why) => format!("{tests}. {why}"),
                None => tests,
            };
            let level = format!("{:?}", rule.level).to_uppercase();
            let link = format!(
                "https://modelcontextprotocol.io/specification/{}",
                rule.spec.replace(' ', "/")
            );
            writeln!(text, "| [{level}]({link}) | {} | {tests} |", rule.rule).unwrap();
        }
    }
    text
}

/// In the revision that the case cites.
fn level_of(case: &Value) -> Option<&str> {
    let (cited, _) = case["spec"].as_str()?.split_once(' ')?;
    let Some(levels) = case["level"].as_object() else {
        return case["level"].as_str();
    };
    let in_force = levels.iter().filter(|(from, _)| from.as_str() <= cited);
    in_force.max_by_key(|(from, _)| *from)?.1.as_str()
}

#[test]
fn each_rule_has_a_test_or_a_reason() {
    let is_bare = |it: &Rule| it.cases.is_empty() && it.violation.is_none() && it.why.is_none();
    assert_none(rules().filter(is_bare).map(|it| it.rule));
}

#[test]
fn each_case_says_what_it_rests_on() {
    let listed: BTreeSet<_> = rules().flat_map(|rule| rule.cases).collect();
    let problem = |name: &str, case: &Value| {
        let Some(level) = level_of(case) else {
            return Some("needs `spec`, and a `level` in that revision");
        };
        let is_requirement = case["kind"] == "requirement";
        if case["description"].is_null() || case["kind"].is_null() {
            Some("needs a `description` and a `kind`")
        } else if !case["clients"].is_null() || !case["command"].is_null() {
            Some("must run on any client")
        } else if is_requirement != ["must", "should"].contains(&level) {
            Some("is a `requirement` if, and only if, its level is `must` or `should`")
        } else if is_requirement && !name.starts_with("gateway/") && !listed.contains(name) {
            Some("is under no rule in e2e/rules")
        } else if case["kind"] != "disputed" && case["protocol"].is_null() {
            Some("needs `protocol: strict`, or `warn` with a comment that says why")
        } else {
            None
        }
    };
    let cases = suite_files::cases();
    let problems = cases
        .iter()
        .filter_map(|(name, case)| Some(format!("{name} {}", problem(name, case)?)));
    assert_none(problems);
}
