//! `Harness`, as a test runner sees it. This program runs itself as the user's test target.

#[allow(dead_code)]
#[path = "../../rig/tests/cli/support.rs"]
mod support;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::LazyLock;

use libtest_mimic::{Arguments, Trial};
use mcp_rig::{Harness, Profile, Result};
use support::{Desk, Ran};

const AS_TARGET: &str = "AS_THE_USERS_TARGET";

fn mcp_rig() -> &'static Path {
    static OWN: LazyLock<PathBuf> = LazyLock::new(|| std::env::current_exe().unwrap());
    &OWN
}

fn main() -> Result<ExitCode> {
    if std::env::var_os(AS_TARGET).is_some() {
        let harness = Harness::new("cases").known_failures("known");
        return harness.client(Profile::load("shell.yaml")?).run();
    }
    let tests: [(_, fn()); 2] = [
        (
            "what_is_no_pass_is_marked_and_its_plain_name_selects_it",
            marks,
        ),
        ("an_entry_whose_case_is_gone_is_refused", gone),
    ];
    let tests = tests.map(|(name, test)| {
        Trial::test(name, move || {
            test();
            Ok(())
        })
    });
    Ok(libtest_mimic::run(&Arguments::from_args(), tests.into()).exit_code())
}

fn users_crate() -> Desk {
    let (desk, never) = (
        Desk::new(),
        "steps: [expect_text: { text: never, wait: 1ms }]",
    );
    desk.write("shell.yaml", include_str!("../outside/tests/shell.yaml"))
        .write("cases/sub/good.yaml", "steps: [expect_text: ready]")
        .write("cases/sub/bad.yaml", never)
        .write("cases/open.yaml", format!("kind: disputed\n{never}"))
        .write("cases/own.yaml", format!("command: [cat]\n{never}"))
        .write(
            "known/shell.yaml",
            "failures: { sub::bad: { step: 1, reason: r } }",
        )
        .write(
            "known/command.yaml",
            "failures: { own: { step: 1, reason: r } }",
        );
    desk
}

fn test(desk: &Desk, arguments: &[&str]) -> Ran {
    Ran::from(desk.command(arguments).env(AS_TARGET, "1"))
}

fn marks() {
    let desk = users_crate();
    let listed = test(&desk, &["--list"]);
    for (mark, name) in [
        ("", "sub::good::shell"),
        ("[known failure] ", "sub::bad::shell"),
        ("[known failure] ", "own::command"),
        ("[disputed] ", "open::shell"),
    ] {
        let shown = format!("{mark}{name}");
        assert!(
            listed.text.lines().any(|it| it == format!("{shown}: test")),
            "{}",
            listed.text
        );
        for arguments in [&["--exact", name][..], &["--exact", &shown], &[name]] {
            test(&desk, arguments)
                .exits(0)
                .says(&format!("test {shown}"))
                .says("1 passed");
        }
    }
}

fn gone() {
    let desk = users_crate();
    std::fs::remove_file(desk.path("cases/sub/bad.yaml")).unwrap();
    test(&desk, &[])
        .exits(1)
        .says("`sub::bad`: it no longer exists");
}
