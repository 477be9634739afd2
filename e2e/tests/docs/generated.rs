//! The files that are generated from the code are up to date.

use std::{env, fs};

use crate::bindings::{Api, python, typescript};
use crate::markdown::root;
use crate::support::Desk;

const REWRITE: &str = "REWRITE_GENERATED";

#[track_caller]
fn assert_current(name: &str, current: &str) {
    let path = root().join(name);
    if env::var_os(REWRITE).is_some_and(|it| it == "1") {
        fs::write(&path, current).unwrap();
    }
    assert!(
        fs::read_to_string(&path).is_ok_and(|stored| stored == current),
        "{name} is stale; rewrite it with `{REWRITE}=1 cargo test --workspace --test docs generated`"
    );
}

#[test]
fn the_schemas_are_current() {
    let command = mcp_rig::cli::command();
    let kind = command
        .find_subcommand("schema")
        .unwrap()
        .get_positionals()
        .next()
        .unwrap();
    let kinds = kind.get_possible_values();
    for kind in &kinds {
        let ran = Desk::new().mcp_rig(&["schema", kind.get_name()]);
        assert_current(
            &format!("schemas/{}.json", kind.get_name()),
            &ran.exits(0).text,
        );
    }
    assert_eq!(
        fs::read_dir(root().join("schemas")).unwrap().count(),
        kinds.len()
    );
}

#[test]
fn the_rules_page_is_current() {
    assert_current("docs/rules.md", &crate::rules::page());
}

#[test]
fn the_options_page_is_current() {
    assert_current(
        "docs/options.md",
        &crate::options::page(&mcp_rig::cli::command()),
    );
}

#[test]
fn the_steps_page_is_current() {
    let ran = Desk::new().mcp_rig(&["schema", "case"]);
    let schema = serde_json::from_str(&ran.exits(0).text).unwrap();
    let notes = fs::read_to_string(root().join("e2e/tests/docs/steps.md")).unwrap();
    let page = crate::steps::page(&schema, &notes)
        .unwrap_or_else(|problem| panic!("e2e/tests/docs/steps.md: {problem}"));
    assert_current("docs/steps.md", &page);
}

#[test]
fn the_types_of_the_libraries_are_current() {
    let ran = Desk::new().mcp_rig(&["schema", "case"]);
    let api = Api::of(&serde_json::from_str(&ran.exits(0).text).unwrap());
    assert_current("packages/npm/src/steps.ts", &typescript::module(&api));
    assert_current("packages/python/mcp_rig/steps.py", &python::module(&api));
}
