//! `mcp-rig try --record`.

use mcp_rig::{Result, TestRig, Text};

use super::by_hand::{LEAVE, desk_with, expect_code, open};
use crate::ON_REFERENCE;
use crate::support::{Desk, bash};

const RECORD: [&str; 3] = ["case.yaml", "--record", "new.yaml"];

async fn recorded_steps(user: &mut TestRig, desk: &Desk) -> Result<Vec<String>> {
    user.expect_text("Restored after").await?;
    user.expect_no_text("replay failed").await?;
    user.expect_text("the replay passed").await?;
    expect_code(user, 0).await?;
    let file = desk.read("new.yaml");
    let steps = file.split_once("\nsteps:\n").unwrap().1.lines();
    Ok(steps
        .map(|line| line.trim_start_matches([' ', '-']).to_owned())
        .collect())
}

#[tokio::test]
async fn each_input_waits_for_steady_text_that_is_no_echo() -> Result {
    let script = r#"echo "Started $(date) in $PWD on port $RANDOM"; echo "⠋ Loading"
        read -p 'Name? ' name; echo "$name"; echo "Greetings, $name"
        read -sn1 -p 'Go on? [y/n] '; echo; read -p 'Name? ' name; echo Press an arrow; read -sn3; exit 4"#;
    let desk = desk_with(script, "wait: 5s");
    let mut user = open(&desk, &RECORD).await?;
    user.expect_text("Name?").await?;
    user.r#type("world\r").await?;
    user.expect_text("Go on?").await?;
    user.press("y").await?;
    user.expect_text(Text::new("Name?").new_occurrence())
        .await?;
    user.r#type("moon\r").await?;
    user.expect_text("Press an arrow").await?;
    user.press("up").await?;
    assert_eq!(
        recorded_steps(&mut user, &desk).await?,
        [
            "expect_text: Started",
            r#"expect_text: "Name?""#,
            r#"type: "world\r""#,
            r#"expect_text: "Greetings,""#,
            r#"expect_text: "Go on? [y/n]""#,
            r#"type: "y""#,
            r#"expect_text: { text: "Name?", new: true }"#,
            r#"type: "moon\r""#,
            "expect_text: Press an arrow",
            "press: up",
            "expect_exit: 4",
        ]
    );
    desk.mcp_rig(&["run", "new.yaml"])
        .exits(0)
        .never_says("warning");
    desk.write(
        "changed.yaml",
        desk.read("new.yaml").replacen("Greetings", "Go away", 1),
    );
    desk.mcp_rig(&["run", "changed.yaml"])
        .exits(1)
        .says("Greetings");
    Ok(())
}

#[tokio::test]
async fn a_shell_is_waited_for_by_its_prompt() -> Result {
    let desk = Desk::new();
    desk.write(
        "case.yaml",
        "command: [sh]\nenv: { PS1: '{{project}}> ' }\n",
    );
    let mut user = open(&desk, &RECORD).await?;
    user.expect_text("project>").await?;
    user.r#type("echo $((6*7))\r").await?;
    user.expect_screen(Text::regex("^42\n.*project>")).await?;
    user.press("ctrl+d").await?;
    assert_eq!(
        recorded_steps(&mut user, &desk).await?,
        [
            r#"expect_text: ">""#,
            r#"type: "echo $((6*7))\r""#,
            r#"expect_text: "42""#,
            r#"expect_text: { text: ">", new: true }"#,
            "press: ctrl+d",
            "expect_exit: 0",
        ]
    );
    Ok(())
}

#[tokio::test]
async fn a_conversation_becomes_prompts_and_expectations_on_the_wire() -> Result {
    let desk = Desk::new();
    desk.write(
        "case.yaml",
        "approval: ask
servers:
  calc:
    tools: [{ name: add, result: The sum is 5 }]
    faults: [{ method: tools/call, nth: 9, crash: 1 }]
model:
  - call: { server: calc, tool: add, arguments: { a: 2 } }
  - say: Finished adding
  - { say: Let go at last, hold: true }
  - say: Never said
",
    );
    let mut user = open(&desk, &[&RECORD[..], &ON_REFERENCE].concat()).await?;
    user.expect_text("Ready.").await?;
    user.r#type("add thw\x7fem\r").await?;
    user.expect_text("[y/n]").await?;
    user.press("y").await?;
    user.expect_text("Finished adding").await?;
    user.expect_title("idle").await?;
    user.paste("two\nlines").await?;
    user.press("enter").await?;
    user.expect_title("working").await?;
    user.press("ctrl+\\").await?;
    user.expect_text("Let go at last").await?;
    user.expect_title("idle").await?;
    user.r#type("/quit\r").await?;
    assert_eq!(
        recorded_steps(&mut user, &desk).await?,
        [
            "prompt: add them",
            "do: approve",
            "expect_mcp: { server: calc, method: tools/call, params: { name: add, arguments: { a: 2 } } }",
            "expect_model: { tool_result: The sum is 5 }",
            "expect_text: Finished adding",
            "prompt: |-",
            "two",
            "lines",
            "release_model",
            "expect_text: Let go at last",
            "expect_idle",
            r#"type: "/quit\r""#,
            "expect_exit: 0",
        ]
    );
    let file = desk.read("new.yaml");
    assert!(file.contains("Never said, optional: true"), "{file}");
    assert!(file.contains("crash: 1, optional: true"), "{file}");
    desk.mcp_rig(&[&["run", "new.yaml"][..], &ON_REFERENCE].concat())
        .exits(0)
        .never_says("warning");
    Ok(())
}

#[tokio::test]
async fn spare_turns_and_resizes_are_recorded_as_far_as_they_were_used() -> Result {
    let desk = Desk::new();
    let mut user = open(&desk, &[&RECORD[1..], &ON_REFERENCE].concat()).await?;
    user.expect_text("Ready.").await?;
    user.r#type("first\r").await?;
    user.expect_text("Finished reading").await?;
    user.expect_title("idle").await?;
    user.resize(90, 25).await?;
    user.r#type("second\r").await?;
    user.expect_text("Spare reply 1").await?;
    user.press(LEAVE).await?;
    let steps = recorded_steps(&mut user, &desk).await?;
    for step in [
        "resize: { cols: 90, rows: 25 }",
        "prompt: second",
        "expect_text: Spare reply 1",
    ] {
        assert!(steps.contains(&step.into()), "{steps:#?}");
    }
    assert!(!desk.read("new.yaml").contains("Spare reply 2"));
    Ok(())
}

#[tokio::test]
async fn no_secret_is_written() -> Result {
    let script =
        r#"read -sp 'Password: ' a; echo; echo "Got $a indeed"; read -p 'Token: '; echo Thanks"#;
    let desk = desk_with(script, "");
    let mut user = open(&desk, &RECORD).await?;
    user.expect_text("Password:").await?;
    user.r#type("sesame\r").await?;
    user.expect_text("Token:").await?;
    user.r#type("is swordfish-tunx\x7fa\r").await?;
    let steps = recorded_steps(&mut user, &desk).await?.join("\n");
    assert!(
        steps.contains(r#""********\r""#) && steps.contains(r#""is ********\r""#),
        "{steps}"
    );
    assert!(
        !steps.contains("sesame") && !steps.contains("fish"),
        "{steps}"
    );
    user.expect_text("a secret was typed").await
}

#[tokio::test]
async fn no_file_is_overwritten() -> Result {
    let desk = desk_with("echo Waiting; read", "");
    let mut user = open(&desk, &["case.yaml", "--record", "case.yaml"]).await?;
    user.expect_text("case.yaml exists").await?;
    expect_code(&mut user, 2).await?;

    let mut user = open(&desk, &RECORD).await?;
    user.expect_text("Waiting").await?;
    desk.write("new.yaml", "written meanwhile");
    user.press("enter").await?;
    user.expect_text("mcp-rig run new.2.yaml").await?;
    assert_eq!(desk.read("new.yaml"), "written meanwhile");
    Ok(())
}

/// The program does `first` in the session, and `later` in each replay.
fn desk_that_changes(first: &str, later: &str) -> Desk {
    let desk = Desk::new();
    let script = format!(
        "if test -e {}; then {later}; else {first}; fi",
        desk.path("new.yaml").display()
    );
    desk.write("case.yaml", bash(&script, ""));
    desk
}

#[tokio::test]
async fn text_that_does_not_come_again_is_replaced() -> Result {
    let desk = desk_that_changes(
        "echo Welcome; echo Tip of today",
        "echo Welcome; echo Another one",
    );
    let mut user = open(&desk, &RECORD).await?;
    assert_eq!(
        recorded_steps(&mut user, &desk).await?,
        ["expect_text: Welcome", "expect_exit: 0"]
    );
    user.expect_text(r#""Tip of today" did not show again"#)
        .await
}

#[tokio::test]
async fn a_replay_that_fails_is_no_success() -> Result {
    let desk = desk_that_changes("echo Welcome", "echo Go away");
    let mut user = open(&desk, &RECORD).await?;
    user.expect_text("new.yaml is written, but its replay failed")
        .await?;
    expect_code(&mut user, 1).await?;
    assert!(desk.read("new.yaml").contains("expect_text: Welcome"));
    user.expect_no_text("passed").await
}

#[tokio::test]
async fn paths_follow_the_case_into_another_folder() -> Result {
    let desk = Desk::new();
    super::install(&desk, "greet", "echo Good day");
    desk.write("clients/case.yaml", "command: [./greet]\n");
    let mut user = open(
        &desk,
        &["clients/case.yaml", "--record", "deep/er/new.yaml"],
    )
    .await?;
    expect_code(&mut user, 0).await?;
    assert!(
        desk.read("deep/er/new.yaml")
            .contains("../../clients/greet")
    );
    Ok(())
}
