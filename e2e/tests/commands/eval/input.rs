//! Evaluation files and options.

use super::*;

#[test]
fn xml_takes_its_model_and_servers_from_options() {
    let endpoint = Endpoint::start(model);
    let desk = Desk::new();
    desk.write("calc.yaml", "tools: [{ name: add, result: sum is 5 }]").write(
        "q.xml",
        "\u{feff}<?xml version=\"1.0\"?>\r\n<!DOCTYPE evaluation [<!ENTITY them \"them #1\">]>
<evaluation>
  <qa_pair><question>add &them;</question><answer>\n 5\n</answer></qa_pair>
  <!-- a comment -->
  <qa_pair><answer>a &lt; b &amp; &#233;</answer><question>say <![CDATA[a < b &]]><!-- c --> é</question></qa_pair>
</evaluation>",
    );
    let options = ["--base-url", &endpoint.url, "--no-key", "--model", "small"];
    with_key(
        &desk,
        &[&["eval", "q.xml", "--server", "calc.yaml"], &options[..]].concat(),
    )
    .exits(0)
    .says("2/2");
    let first = &endpoint.received()[0];
    assert_eq!(first.body["model"], "small");
    assert!(
        first.body.to_string().contains("add them #1") && !first.head.contains("authorization")
    );
}

#[test]
fn a_real_servers_relative_paths_hold_in_its_replay() {
    let endpoint = Endpoint::start(model);
    let desk = Desk::new();
    let program = crate::mcp_rig().to_str().unwrap();
    desk.write("in/calc.yaml", "tools: [{ name: add, result: sum is 5 }]")
        .write("in/q.yaml", format!("servers: {{ calc: {{ command: ['{program}', serve, ./calc.yaml], transport: http }} }}\nquestions: [{{ question: add them, answer: 5 }}]"));
    with_key(
        &desk,
        &["eval", "in/q.yaml", "--base-url", &endpoint.url, "--no-key"],
    )
    .exits(0);
    replay(&desk, "mcp-rig-out/eval-q-1/replay").exits(0);
}

#[test]
fn a_faulty_file_is_refused_with_its_line() {
    let pair = |inside| format!("<evaluation>\n<qa_pair>\n{inside}\n</qa_pair>\n</evaluation>\n");
    let questions = |one| format!("questions:\n  - {one}\n");
    let rows = [
        (
            "q.xml",
            pair("<question>a & b</question>"),
            3,
            "`&amp;` for `&`",
        ),
        (
            "q.xml",
            pair("<question>a</question>"),
            2,
            "has no <answer>",
        ),
        (
            "q.xml",
            pair("<question>a</question><answer/>"),
            2,
            "the answer is empty",
        ),
        (
            "q.xml",
            pair("<question>a</question><answer>1</answer><answer>2</answer>"),
            3,
            "a second <answer>",
        ),
        (
            "q.xml",
            pair("<question>a</question><anwser>1</anwser>"),
            3,
            "did you mean `answer`?",
        ),
        (
            "q.xml",
            pair("<question>a <b>c</b></question><answer>1</answer>"),
            3,
            "only text",
        ),
        (
            "q.xml",
            "<evaluation>\n<qa_pair>\n".into(),
            2,
            "not well-formed XML",
        ),
        ("q.xml", "<evaluation/>".into(), 1, "no <qa_pair>"),
        ("q.xml", "<quiz/>".into(), 1, "must be <evaluation>"),
        ("q.yaml", "questions: []".into(), 1, "no questions"),
        ("q.yaml", questions("{ question: a }"), 2, "has no `answer`"),
        (
            "q.yaml",
            questions("{ question: ' ', answer: 1 }"),
            2,
            "the question is empty",
        ),
        (
            "q.yaml",
            questions("{ question: a, answer_regex: '.*' }"),
            2,
            "accepts an empty answer",
        ),
        (
            "q.yaml",
            questions("{ question: a, answer: 1, timeout: 5 }"),
            2,
            "has no unit",
        ),
        (
            "q.yaml",
            questions("{ question: a, anwser: 1 }"),
            2,
            "did you mean `answer`?",
        ),
    ];
    for (name, text, line, message) in rows {
        with_key(Desk::new().write(name, text), &["eval", name])
            .exits(2)
            .says(message)
            .says(&format!("{name}:{line}:"));
    }
}

#[test]
fn faulty_options_send_nothing() {
    let endpoint = Endpoint::start(model);
    let desk = evaluation(&endpoint, "questions: [{ question: add them, answer: 5 }]");
    let rows: [(&[&str], _); 4] = [
        (&["--base-url", &endpoint.url], "needs `--key-env NAME`"),
        (&["--key-env", KEY], "not its value"),
        (&["--server", "calc=echo"], "two servers named `calc`"),
        (&["--server", "ecko"], "did you mean `echo`?"),
    ];
    for (options, message) in rows {
        with_key(&desk, &[&["eval", "q.yaml"], options].concat())
            .exits(2)
            .says(message)
            .never_says(KEY);
    }
    assert!(endpoint.received().is_empty());
}
