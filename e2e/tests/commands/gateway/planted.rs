//! Shows that the gateway suite can fail: each fault of the reference gateway fails the cases meant for it.
//!
//! That the sound gateway passes them all is shown by the `cases` target.

use std::collections::BTreeSet;
use std::process::Command;

use serde_json::{Value, json};

use super::{GATEWAY, PROFILE};
use crate::support::{Desk, Ran, each};

/// A fault, a case, and where that case must stop.
const TABLE: [(&str, &str, &str); 31] = [
    ("no-server-info", "handshake", "step 3"),
    ("needs-a-server", "empty_configuration", "launch"),
    ("drops-schemas", "one_server", "step 3"),
    ("drops-structured-content", "results", "step 4"),
    ("no-namespaces", "namespacing", "step 3"),
    ("merges-similar-names", "similar_names", "step 3"),
    ("routes-to-the-first", "routing", "step 4"),
    ("starts-eagerly", "lazy_start", "step 4"),
    ("first-page-only", "pagination", "step 3"),
    ("keeps-changes-to-itself", "list_changed", "step 4"),
    ("lists-no-servers", "manage_list", "step 3"),
    ("ignores-add", "manage_add", "step 6"),
    ("ignores-remove", "manage_remove", "step 5"),
    ("one-failure-hides-all", "crash_at_start", "step 3"),
    ("silent-after-crash", "crash_during_call", "step 3"),
    ("hides-errors", "upstream_error", "step 4"),
    ("no-timeout", "upstream_timeout", "step 3"),
    ("one-call-at-a-time", "slow_call", "step 5"),
    ("drops-cancellation", "cancellation", "step 6"),
    ("unknown-tool-succeeds", "unknown_tool", "step 4"),
    ("silent-on-unknown-method", "unknown_method", "step 6"),
    ("dies-on-bad-json", "bad_json_stdio", "step 4"),
    ("dies-on-bad-json", "bad_json_http", "step 4"),
    ("dies-on-bad-json", "bad_json_sse", "step 4"),
    ("always-healthy", "health", "step 5"),
    ("never-reconnects", "reconnect", "step 8"),
    ("never-reconnects", "restart_after_crash", "step 6"),
    ("connects-for-each-call", "process_reuse", "step 9"),
    ("connects-for-each-call", "connection_reuse", "step 9"),
    ("logs-to-stdout", "front_stdio", "end"),
    ("outlives-its-client", "shutdown", "step 6"),
];

#[test]
fn the_table_has_every_fault() {
    let help = Ran::from(Command::new(GATEWAY).arg("--help")).text;
    let (_, listed) = help.split_once("[possible values:").unwrap();
    let (listed, _) = listed.split_once(']').unwrap();
    let faults: BTreeSet<_> = listed.split(',').map(str::trim).collect();
    assert_eq!(faults, TABLE.iter().map(|row| row.0).collect());
}

#[test]
fn each_fault_is_caught() {
    // Most only wait, but all at once could starve the steps before the one that is meant.
    for rows in TABLE.chunks(11) {
        each(rows, |(fault, case, at)| {
            let desk = Desk::new();
            let profile = json!({ "extends": PROFILE, "program": GATEWAY, "env": { "REFERENCE_GATEWAY_BUGS": fault } });
            desk.write("broken.yaml", format!("{profile:#}"));
            let filter = format!("gateway::{case}::");
            let ran = desk.mcp_rig(&[
                "check",
                &filter,
                "--client",
                "broken.yaml",
                "--results",
                "results",
            ]);
            let (code, result) = if *case == "lazy_start" {
                (0, "recorded_no")
            } else {
                (1, "fails")
            };
            ran.exits(code);
            let file = desk
                .path("results")
                .read_dir()
                .unwrap()
                .next()
                .unwrap()
                .unwrap();
            let record: Value =
                serde_json::from_slice(&std::fs::read(file.path()).unwrap()).unwrap();
            assert_eq!(
                [&record["result"], &record["at"]],
                [result, *at],
                "{fault}: {}",
                ran.text
            );
        });
    }
}
