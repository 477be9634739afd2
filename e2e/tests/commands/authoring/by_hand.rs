//! `mcp-rig try`, with the rig itself in the place of the user and their terminal.

use mcp_rig::{IsolationPolicy, Result, TestRig, Text};

use crate::ON_REFERENCE;
use crate::support::{Desk, bash};

pub const LEAVE: &str = "ctrl+]";

/// Runs `mcp-rig try` from a shell, which then says how it ended and whether the terminal is as it was.
pub async fn open(desk: &Desk, arguments: &[&str]) -> Result<TestRig> {
    let script = r#"cd "$0"; echo Earlier work; before=$(stty -g)
        sh -c 'echo $$ >pid; exec "$@"' sh "$@"; code=$?
        test "$before" = "$(stty -g)" && echo "Restored after code $code."; read -r _"#;
    let text = |path: &std::path::Path| path.display().to_string();
    let shell = [
        "sh",
        "-c",
        script,
        &text(&desk.path("")),
        &text(crate::mcp_rig()),
        "try",
    ];
    TestRig::builder()
        .command(shell.iter().chain(arguments).copied())
        // The inner rig isolates the client.
        .isolation(IsolationPolicy::Off)
        .env(
            "MCP_RIG_ISOLATION",
            std::env::var("MCP_RIG_ISOLATION").unwrap_or_default(),
        )
        .env("MCP_RIG_CLIENTS_DIR", text(&desk.path("clients")))
        .env("MCP_RIG_TMPDIR", "/tmp")
        .env("SOME_API_KEY", "swordfish-tuna")
        .terminal(100, 30)
        .wait(std::time::Duration::from_secs(60))
        .launch()
        .await
}

pub async fn expect_code(user: &mut TestRig, code: u8) -> Result {
    user.expect_text(format!("Restored after code {code}."))
        .await
}

pub fn desk_with(script: &str, rest: &str) -> Desk {
    let desk = Desk::new();
    desk.write("case.yaml", bash(script, rest));
    desk
}

#[test]
fn it_needs_a_terminal_and_one_client() {
    let desk = desk_with("true", "");
    desk.mcp_rig(&["try", "case.yaml"])
        .exits(2)
        .says("standard input is not a terminal");
    desk.mcp_rig(&["try", "case.yaml", "--client", "codex"])
        .exits(2)
        .says("its own `command`");
    desk.mcp_rig(&["try"]).exits(3).says("no client was found");
    desk.write("two.yaml", "clients: [codex, qwen]\n");
    desk.mcp_rig(&["try", "two.yaml"])
        .exits(2)
        .says("`--client`: codex, qwen");
    desk.write("key.yaml", "command: [sh]\nrequires: [NOT_SET_ANYWHERE]\n");
    desk.mcp_rig(&["try", "key.yaml"])
        .exits(3)
        .says("NOT_SET_ANYWHERE is not set");
    desk.write("bad.yaml", "steps: []\n# A comment.\nservres: {}\n");
    desk.mcp_rig(&["try", "bad.yaml"])
        .exits(2)
        .says("bad.yaml:3");
}

#[tokio::test]
async fn keys_and_sizes_reach_the_program_in_its_sandbox() -> Result {
    // Not `read -t`: bash loses a signal that comes as it times out.
    let script = "trap 'echo size $(stty size)' WINCH; trap 'echo Caught' INT
        cat note.txt; echo size $(stty size); while :; do sleep 0.1; done";
    let desk = desk_with(script, "files: { note.txt: From the case }");
    let mut user = open(&desk, &["case.yaml", "--save", "kept"]).await?;
    user.expect_text("From the case").await?;
    user.expect_text("size 30 100").await?;
    user.expect_screen("Ctrl+] leaves").await?;
    user.resize(70, 20).await?;
    user.expect_text("size 20 70").await?;
    user.press("ctrl+c").await?;
    user.expect_text("Caught").await?;
    user.press(LEAVE).await?;
    expect_code(&mut user, 0).await?;
    user.expect_text("Earlier work").await?;
    assert!(desk.read("kept/screen.txt").contains("Caught"));
    user.finish().await
}

#[tokio::test]
async fn a_query_is_answered_once() -> Result {
    let script = r#"stty -icanon -echo; printf '\e[6n\e[c\e]11;?\aAsked.\n'; IFS= read -rd x got
        echo "$(printf %s "$got" | tr -cd '\033' | wc -c) answers""#;
    let desk = desk_with(script, "");
    let mut user = open(&desk, &["case.yaml"]).await?;
    // Answers from this terminal would be ahead of the key.
    user.expect_text("Asked.").await?;
    user.press("x").await?;
    user.expect_text(Text::new("3 answers").word()).await?;
    expect_code(&mut user, 0).await
}

#[tokio::test]
async fn the_terminal_is_restored_however_it_ends() -> Result {
    let script =
        r"printf '\e[?1049h\e[?2004h\e[8mHidden\e[m Full screen\e[8m'; read; kill -KILL $$";
    for (ending, code) in [
        ("leave", 0),
        ("crash", 0),
        ("TERM", 3),
        ("HUP", 3),
        ("INT", 3),
    ] {
        let desk = desk_with(script, "");
        let mut user = open(&desk, &["case.yaml"]).await?;
        user.expect_screen("Full screen").await?;
        match ending {
            "leave" => user.press(LEAVE).await?,
            "crash" => user.press("enter").await?,
            name => {
                let pid = nix::unistd::Pid::from_raw(desk.read("pid").trim().parse().unwrap());
                let signal: nix::sys::signal::Signal = format!("SIG{name}").parse().unwrap();
                nix::sys::signal::kill(pid, signal).unwrap();
            }
        }
        expect_code(&mut user, code).await?;
        // Only the main screen has a scrollback.
        user.expect_text("Earlier work").await?;
        user.paste("pasted").await?;
        user.expect_screen(Text::regex("^pasted$")).await?;
    }
    Ok(())
}

#[tokio::test]
async fn with_no_case_the_model_calls_a_tool_and_never_runs_out() -> Result {
    let desk = Desk::new();
    let mut user = open(&desk, &ON_REFERENCE).await?;
    user.expect_text("Ready.").await?;
    user.r#type("first\r").await?;
    user.expect_text("Water the plants").await?;
    user.expect_text("Finished reading").await?;
    user.r#type("second\r").await?;
    user.expect_text("Spare reply 1").await?;
    user.r#type("/quit\r").await?;
    user.expect_text("the client ended with exit code 0")
        .await?;
    expect_code(&mut user, 0).await
}

#[tokio::test]
async fn a_profile_whose_ready_never_holds_can_be_tried() -> Result {
    let desk = Desk::new();
    let profile = "program: sh\nargs: [-c, 'echo Name?; read a; echo Hello, $a; read a']\n\
                   ready: { input: [wait: { shows: never }] }\nwait: 1h\n";
    desk.write("half.yaml", profile);
    let mut user = open(&desk, &["--client", "half.yaml", "--bin", "/bin/sh"]).await?;
    user.expect_text("Name?").await?;
    user.r#type("world\r").await?;
    user.expect_text("Hello, world").await?;
    user.press(LEAVE).await?;
    user.expect_text("`ready` had not held").await?;
    expect_code(&mut user, 0).await
}
