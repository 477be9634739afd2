//! Styles, the cursor, clicks, files and snapshots: each step holds in one case and fails in its twin.

mod files;
mod snapshots;

use crate::support::{bash, each, run};
use crate::user_profiles::toy;

/// Rows of the steps, a script that meets them, one that does not, and what its failure says.
fn hold_and_fail(rows: &[(&str, &str, &str, &str)]) {
    each(rows, |(steps, holds, fails, cause)| {
        let case = |script: &str| bash(script, &format!("wait: 30s\nsteps: [{steps}]"));
        run(&case(holds)).exits(0);
        run(&case(fails)).exits(1).says(cause);
    });
}

#[test]
fn what_was_true_from_the_start_does_not_pass_early() {
    let kept = "files: { a.txt: precious }
steps: [press: enter, expect_file: { path: a.txt, text: precious }, expect_exit: 0]";
    run(&bash("read; touch b.txt", kept)).exits(0);
    run(&bash("read; sleep 0.5; rm a.txt", kept))
        .exits(1)
        .says("it does not exist");
    for first in ["expect_cursor: { visible: true }", "expect_file: a.txt"] {
        let case = format!("files: {{ a.txt: x }}\nsteps: [{first}, expect_no_text: Error]");
        run(&bash("echo Error", &case))
            .exits(2)
            .says("would look before");
    }
}

#[test]
fn styles() {
    hold_and_fail(&[
        (
            "expect_style: { text: not ok, foreground: red, bold: true }",
            r"printf 'not ok \e[1;31mNot\e[COK'",
            r"printf '\e[1;31mnot o\e[32mk'",
            "row 1, column 6 has foreground: green",
        ),
        (
            "expect_style: { regex: '\\d+ tools', background: '#0a0b0c', underline: false }",
            r"printf '\e[48;2;10;11;12m12 tools'",
            r"printf '\e[4;48;5;200m12 tools'",
            "background: 200, underline: true",
        ),
        (
            "expect_style: { text: 日é, foreground: 9, italic: true, dim: true, inverse: true, strike: true }",
            r"printf '\e[119G\e[91;2;3;7;9m日e\xcc\x81'",
            r"printf '\e[91;2;3;7;9m日\e[29mé'",
            "row 1, column 3 has strike: false",
        ),
        (
            "expect_style: { text: connected, foreground: green }",
            r"printf '\e[32mconnected'",
            r"printf '\e[32mdisconnected \e[mconnected'",
            "foreground: default",
        ),
        (
            "expect_style: { text: key, bold: false }",
            "echo key",
            r"printf '\e[8mkey'",
            "not visible",
        ),
        (
            "expect_style: { text: key, concealed: true }",
            r"printf '\e[8mkey'",
            "echo key",
            "the program ended",
        ),
    ]);
}

#[test]
fn the_cursor() {
    hold_and_fail(&[
        (
            "expect_cursor: { row: 3, col: 7 }",
            r"printf '\e[3;7H'; sleep 60",
            r"printf '\e[7;3H'",
            "visible at row 7, column 3",
        ),
        (
            "expect_cursor: { visible: false }",
            r"printf '\e[?25l'",
            r"printf '\e[?25ldrawn\e[?25h'",
            "it is visible",
        ),
        (
            "expect_cursor: { after: 'name: ' }",
            r"printf '\e[118GName: '",
            r"printf 'Name:  '",
            "after \"Name:  \"",
        ),
        (
            "expect_cursor: { after: ab }",
            r"printf '\e[119Gab'",
            r"printf 'ab\b'",
            "after \"a\"",
        ),
    ]);
}

#[test]
fn the_middle_of_a_redraw_does_not_count() {
    let steps = ["expect_gone: menu", "expect_cursor: { visible: false }"];
    each(&steps, |step| {
        let desk = toy(
            r"echo ready menu; read -r; printf '\e[?25l\e[H\e[2J'; sleep 0.3; printf 'menu\e[?25h'",
        );
        // Longer than the usual 100 ms, so that a busy machine cannot stretch the gap past it.
        desk.write("slow.yaml", "extends: ./toy.yaml\nkeys: { redraw: 1m }")
            .write(
                "case.yaml",
                format!("wait: 2s\nsteps: [press: enter, {step}]"),
            )
            .mcp_rig(&["run", "case.yaml", "--client", "slow.yaml"])
            .exits(1)
            .says("timed out after 2s");
    });
}

/// A script that shows `screen` in these mouse modes, and prints the reports that it gets.
fn clickable(modes: &str, screen: &str) -> String {
    format!(r"stty raw -echo; printf '\e[?{modes}h{screen}\r\n'; cat -v")
}

#[test]
fn a_click_is_reported_as_the_program_asked() {
    let rows = [
        ("1000;1006", "Cancel", "^[[<0;8;2M^[[<0;8;2m"),
        (
            "1000",
            "{ row: 2, col: 3, button: right }",
            "^[[M\"#\"^[[M##\"",
        ),
        (
            "1002;1006",
            "{ text: ok, nth: 2, button: middle }",
            "^[[<1;13;2M^[[<1;13;2m",
        ),
        (
            "1003;1006",
            "{ regex: 'C.n', button: wheel_down, times: 2 }",
            "^[[<35;7;2M^[[<65;7;2M^[[<65;7;2M",
        ),
    ];
    each(&rows, |(modes, click, reports)| {
        let steps = format!("steps: [click: {click}, expect_text: '{reports}']");
        run(&bash(
            &clickable(modes, r"OK book\r\n日本 Cancel OK"),
            &steps,
        ))
        .exits(0);
    });
}

#[test]
fn a_click_that_could_miss_fails() {
    let rows = [
        (
            "1006",
            "{ text: Yes, wait: 2s }",
            "has not asked for mouse reports",
        ),
        ("1000", "No", "is in 2 places"),
        (
            "1000",
            "{ text: No, nth: 3, wait: 2s }",
            "past the last of its 2 places",
        ),
        ("1000", "{ text: Maybe, wait: 2s }", "not visible"),
        ("1000", "{ text: Ye, word: true, wait: 2s }", "not visible"),
        (
            "1000",
            "{ row: 41, col: 1, wait: 2s }",
            "outside the terminal",
        ),
        ("1000", "{ row: 1, col: 224 }", "ends at row and column 223"),
    ];
    each(&rows, |(modes, click, cause)| {
        let rest = format!("terminal: {{ cols: 300 }}\nsteps: [expect_text: Yes, click: {click}]");
        run(&bash(&clickable(modes, "Yes No No"), &rest))
            .exits(1)
            .says(cause);
    });
    run(&bash(
        r"printf '\e[?1000hYes'",
        "steps: [expect_exit: 0, click: Yes]",
    ))
    .exits(1)
    .says("takes no input");
}

#[test]
fn what_could_never_fail_or_never_hold_is_refused() {
    let rows = [
        ("expect_style: { text: a }", "names no style"),
        (
            "expect_style: { regex: 'a*', bold: true }",
            "can never fail",
        ),
        (
            "expect_style: { text: a, foreground: gren }",
            "did you mean `green`",
        ),
        ("expect_style: { text: a, foreground: 256 }", "not a colour"),
        ("expect_cursor: {}", "at least one"),
        ("expect_cursor: { row: 0 }", "count from 1"),
        ("expect_cursor: { after: ' ' }", "can never fail"),
        ("click: { row: 1 }", "both `row` and `col`"),
        ("click: { text: a, row: 1, col: 1 }", "both `row` and `col`"),
        ("click: { text: a, button: wheel }", "wheel_up"),
        ("expect_file: ../a", "outside the sandbox"),
        (
            "expect_file: { path: /etc/a, absent: true }",
            "outside the sandbox",
        ),
        (
            "expect_file: { path: '{{home}}/a', absent: true }",
            "nothing is expanded",
        ),
        (
            "expect_file: { path: '*.log', absent: true }",
            "nothing is expanded",
        ),
        (
            "expect_file: { path: a, absent: true, text: b }",
            "does not go with",
        ),
        ("expect_file: { path: a, text: '' }", "can never fail"),
        ("expect_file: { path: a, regex: 'b*' }", "can never fail"),
        ("expect_snapshot: ../a", "not a snapshot's name"),
        (
            "expect_snapshot: { name: a, masks: '.+' }",
            "would hide everything",
        ),
        (
            "expect_snapshot: { name: a, masks: ['('] }",
            "invalid regex",
        ),
    ];
    for (step, cause) in rows {
        run(&bash(
            "true",
            &format!("steps:\n  - expect_exit: 0\n  - {step}"),
        ))
        .exits(2)
        .says("case.yaml:4:")
        .says(cause);
    }
}
