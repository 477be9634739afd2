//! Invalid cases are refused before anything starts, and other spellings are understood.

use crate::support::{Desk, bash, run};

#[test]
fn each_fault_is_named_at_its_line() {
    let server = "servers: { calc: { preset: echo } }";
    for (key, step, line, cause) in [
        ("wiat: 1s", "expect_text: a", 2, "did you mean `wait`"),
        ("terminal: { cols: 1 }", "expect_text: a", 2, "2 to 1000"),
        (
            "files: { /etc/x: a }",
            "expect_text: a",
            2,
            "outside the sandbox",
        ),
        (
            "approval: ask",
            "expect_text: a",
            2,
            "needs a client's profile",
        ),
        ("kind: requirement", "expect_text: a", 2, "`spec`"),
        (
            "model: [{ call: { server: calk, tool: a } }]",
            "expect_text: a",
            2,
            "unknown server `calk`",
        ),
        (
            "env: { A: \"{{server.calc.url}}\" }",
            "expect_text: a",
            2,
            "unknown placeholder",
        ),
        ("", "expect_text:", 4, "empty"),
        ("", "expect_text: Issue \t #12 fixed", 4, "as a comment"),
        ("", "expect_text: Issue # 12 fixed", 4, "as a comment"),
        ("", "expect_text: !Error fixed", 4, "begins with `!`"),
        ("", "expect_text: &Error fixed", 4, "begins with `&`"),
        (
            "",
            "expect_no_text: Error",
            4,
            "before the program has answered",
        ),
        ("", "resize: { cols: 80 }", 4, "rows"),
        ("```yaml", "expect_text: a", 2, "Markdown fence"),
        (
            "",
            "expect_file: { path: a, text: }",
            4,
            "`text` has no value",
        ),
        (
            "",
            "expect_text:\n      text: a\n      word:",
            6,
            "`word` has no value",
        ),
        ("env:", "expect_text: a", 2, "has no value"),
        ("env: { A:\u{a0}b }", "expect_text: a", 2, "no-break space"),
        ("", "expect_text:\u{a0}a", 4, "no-break space"),
        ("", "expect_text：a", 4, "full-width colon"),
        ("env:\n\tA: b", "expect_text: a", 3, "indent with spaces"),
        (
            "terminal: { cols: '80' }",
            "expect_text: a",
            2,
            "a whole number",
        ),
        (
            "",
            "expect_text: { text: a, word: 'true' }",
            4,
            "without quotes",
        ),
        ("", "expect_text: “a b”", 4, "curly quotes"),
        (
            "",
            "expect_file: { path: a, absent: true }",
            4,
            "before the program has acted",
        ),
        ("", "expect_text", 4, "needs a value"),
        (
            "files: { a: x, a/b: y }",
            "expect_text: a",
            2,
            "both a file and a folder",
        ),
        (
            "requires: [elicitaton]",
            "expect_text: a",
            2,
            "did you mean",
        ),
        (
            "env: { A: '{{hom}}' }",
            "expect_text: a",
            2,
            "did you mean `home`",
        ),
        ("---", "expect_text: a", 2, "second document"),
        (
            server,
            "expect_mcp: { method: tool/call, absent: true }",
            4,
            "did you mean `tools/call`",
        ),
        (
            server,
            "expect_mcp: { violation: reused, absent: true }",
            4,
            "unknown rule",
        ),
        ("", "expect_text: #12 fixed", 4, "as a comment"),
        (
            "",
            "expect_text: { text: Issue #12 }\n  }",
            4,
            "as a comment",
        ),
        ("", "expect_text: { regex: 'a*' }", 4, "can never fail"),
        ("", "expect_text: { regex: '(' }", 4, "invalid regex"),
        (
            "",
            "expect_text: { text: a, wrod: true }",
            4,
            "did you mean `word`",
        ),
        ("", "expect_text: { text: a, regex: b }", 4, "exactly one"),
        ("", "expect_text: { text: a, wait: 5 }", 4, "no unit"),
        ("", "expect_exit: 256", 4, "0 to 255"),
        ("", "expect_exit: { signal: INTT }", 4, "did you mean"),
        ("", "press: entr", 4, "did you mean `enter`"),
        ("", "type: 'ls\\r'", 4, "double quotes"),
        ("", "prompt: hello", 4, "needs a client's profile"),
        (
            "",
            "expect_model: { tool_result: a }",
            4,
            "no `model` turns",
        ),
        (
            server,
            "expect_mcp: { server: calk, method: ping }",
            4,
            "did you mean `calc`",
        ),
        (server, "expect_mcp: { server: calc }", 4, "which one kind"),
        (
            server,
            "expect_mcp: { method: ping, count: { min: 0 } }",
            4,
            "can never fail",
        ),
        (
            server,
            "expect_mcp: { method: ping, params: { a: { $regx: b } } }",
            4,
            "did you mean `$regex`",
        ),
        (
            server,
            "server: { name: calc, crsh: 1 }",
            4,
            "did you mean `crash`",
        ),
        (server, "server: { name: calc }", 4, "one change"),
    ] {
        let case = bash(
            "true",
            &format!("{key}\nsteps:\n  - {step}\n  - expect_exit: 0"),
        );
        run(&case)
            .exits(2)
            .says(&format!("case.yaml:{line}:"))
            .says(cause);
    }
}

#[test]
fn a_typo_is_no_reason_to_skip() {
    for (case, cause) in [
        (
            "steps: [{ do: list_tool }, { expect_text: a }]",
            "did you mean `list_tools`",
        ),
        (
            "requires: [elicitaton]\nsteps: [{ expect_text: a }]",
            "did you mean `elicitation`",
        ),
        (
            "clients: [gemni]\nsteps: [{ expect_text: a }]",
            "did you mean `gemini`",
        ),
    ] {
        Desk::new()
            .write("case.yaml", case)
            .mcp_rig(&["run", "case.yaml", "--client", "codex"])
            .exits(2)
            .says(cause);
    }
}

#[test]
fn one_invalid_case_keeps_the_others_from_starting() {
    let desk = Desk::new();
    desk.write("cases/a.yaml", bash("true", "steps: [{ expect_exit: 0 }]"))
        .write("cases/b.yaml", "steps: 3");
    desk.mcp_rig(&["run", "cases"])
        .exits(2)
        .says("b.yaml:1:")
        .never_says("PASS");
}

#[test]
fn text_that_looks_like_another_type_stays_as_written() {
    for text in ["1.10", "007", "0x1F", "1e3", "+5", "True", "null", "1_000"] {
        let steps = format!("wait: 10s\nsteps:\n  - expect_text: {text}");
        run(&bash(&format!("echo '{text}'"), &steps)).exits(0);
        run(&bash("echo 1.1 7 31 1000 5 yes", &steps)).exits(1);
    }
}

#[test]
fn what_was_surely_meant_is_not_refused() {
    let steps = "steps:\n  - expect_text: '“a”'\n  - expect_file: { path: a, json: { b: null } }\n  - expect_no_survivors:";
    run(&bash(r#"echo “a”; echo '{"b": null}' >a"#, steps)).exits(0);
}

#[test]
fn encodings_are_read_or_named() {
    let case = bash("echo café", "steps:\n  - expect_text: café");
    let utf16: Vec<_> = format!("\u{feff}{case}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    Desk::new()
        .write("case.yaml", utf16)
        .mcp_rig(&["run", "case.yaml"])
        .exits(0);
    let latin1: Vec<_> = case.chars().map(|c| c as u8).collect();
    Desk::new()
        .write("case.yaml", latin1)
        .mcp_rig(&["run", "case.yaml"])
        .exits(2)
        .says("case.yaml:1")
        .says("UTF-8");
}

#[test]
fn what_is_not_a_case_is_refused() {
    let desk = Desk::new();
    desk.write("empty.yaml", "").write("folder/notes.txt", "");
    desk.mcp_rig(&["run", "empty.yaml"])
        .exits(2)
        .says("empty.yaml");
    desk.mcp_rig(&["run", "missing.yaml"])
        .exits(2)
        .says("could not read missing.yaml");
    desk.mcp_rig(&["run", "folder"])
        .exits(2)
        .says("no .yaml or .yml case");
}
