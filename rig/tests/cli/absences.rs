//! An absence must not hold for the wrong reason.

use crate::support::{bash, each, run};

const SERVER_AND_FILE: &str = "servers: { calc: { preset: echo } }\nfiles: { a.txt: precious }";
const NO_CALL: &str = "expect_mcp: { method: tools/call, absent: true }";

#[test]
fn one_that_nothing_gives_time_to_fail_is_refused() {
    let kept = "expect_file: { path: a.txt, text: precious }";
    let rows = [
        (NO_CALL.to_owned(), "would look before"),
        (
            format!("expect_text: ready, press: enter, {NO_CALL}"),
            "would look before",
        ),
        (
            format!("{NO_CALL}, expect_no_text: Error, expect_exit: 0"),
            "would look before",
        ),
        (format!("press: enter, {kept}"), "would look before"),
        (
            format!("press: enter, {kept}, press: enter, expect_exit: 0"),
            "would look before",
        ),
        (
            "expect_text: ready, expect_no_text: { text: Error, wait: 3s }".into(),
            "put a `pause`",
        ),
        (
            "expect_text: ready, expect_mcp: { method: ping, count: 0, wait: 3s }".into(),
            "put a `pause`",
        ),
    ];
    let case = |steps: &str| {
        let script = "echo ready; read; echo changed >a.txt";
        run(&bash(
            script,
            &format!("{SERVER_AND_FILE}\nsteps: [{steps}]"),
        ))
    };
    each(&rows, |(steps, cause)| {
        case(steps).exits(2).says(cause);
    });
    case(&format!("{NO_CALL}, press: enter, expect_exit: 0"))
        .exits(1)
        .says("never reached");
    case("expect_mcp: { process: started, absent: true }, press: enter, expect_exit: 0").exits(0);
    case("press: enter, expect_file: { path: a.txt, text: changed }").exits(0);
}

#[test]
fn placeholders_in_steps_are_filled() {
    let script = r#"read -r path; echo "leak: $path"; echo "{\"p\": \"$path\"}" >b.json
        echo "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"ping\",\"params\":{\"p\":\"$path\"}}" | {{server.calc.command}}"#;
    let absences = [
        r#"expect_no_text: "{{home}}""#,
        r#"expect_no_text: { regex: "leak: {{home}}$" }"#,
        r#"expect_file: { path: b.json, json: { p: { $not: "{{home}}" } } }"#,
        r#"expect_mcp: { params: { $contains: "{{home}}" }, absent: true }"#,
    ];
    each(&absences, |absence| {
        for (typed, code) in [("{{home}}", 1), ("elsewhere", 0)] {
            let steps = format!(r#"steps: [type: "{typed}\r", expect_exit: 0, {absence}]"#);
            run(&bash(script, &format!("{SERVER_AND_FILE}\n{steps}"))).exits(code);
        }
    });
}
