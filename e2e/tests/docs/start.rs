//! Follows docs/start.md in order, with the reference client in a real one's place.

use std::fs;
use std::time::Duration;

use mcp_rig::{IsolationPolicy, Result, TestRig};

use crate::markdown::{Page, root};
use crate::support::{Desk, Ran};
use crate::{reader_command, reader_desk, shell};

/// Does in `mcp-rig try` what the page tells its reader to do.
async fn try_by_hand(desk: &Desk, arguments: &[&str]) -> Result {
    let command = reader_command(desk, arguments);
    let folder = desk.path("");
    let in_folder = [
        "sh".as_ref(),
        "-c".as_ref(),
        r#"cd "$0" && exec "$@""#.as_ref(),
        folder.as_os_str(),
    ];
    let words = in_folder
        .into_iter()
        .chain([command.get_program()])
        .chain(command.get_args());
    let mut user = TestRig::builder()
        .command(words.map(|word| word.to_str().unwrap()))
        // The inner rig isolates the client.
        .isolation(IsolationPolicy::Off)
        .env(
            "MCP_RIG_ISOLATION",
            std::env::var("MCP_RIG_ISOLATION").unwrap_or_default(),
        )
        .env("MCP_RIG_TMPDIR", "/tmp")
        .wait(Duration::from_secs(60));
    for (name, value) in command
        .get_envs()
        .filter_map(|(name, value)| name.to_str().zip(value?.to_str()))
    {
        user = user.env(name, value);
    }
    let is_recording = arguments.contains(&"--record");
    let mut user = user.launch().await?;
    user.expect_text("Ready.").await?;
    user.r#type("go on\r").await?;
    user.expect_text(if is_recording {
        "Finished adding"
    } else {
        "Finished reading"
    })
    .await?;
    user.press("ctrl+]").await?;
    if is_recording {
        user.expect_text("the replay passed").await?;
    }
    user.expect_exit(0).await?;
    user.finish().await
}

#[tokio::test]
async fn the_first_steps_work() -> Result {
    let desk = reader_desk();
    let page = Page::read("docs/start.md");
    let mut done = Vec::new();
    for block in page.blocks.iter().filter(|block| block.language == "sh") {
        // slow_install.rs does the installing.
        for words in shell::commands(&block.text)
            .iter()
            .filter(|it| it[0] == "mcp-rig")
        {
            let words = words[1..].iter().map(|it| {
                if it == "codex" {
                    "reference"
                } else {
                    it.as_str()
                }
            });
            let mut arguments: Vec<_> = words.collect();
            match arguments[0] {
                "try" => try_by_hand(&desk, &arguments).await?,
                verb => {
                    // The `cases` target runs the whole suite.
                    let is_whole_suite = verb == "check" && arguments.len() == 3;
                    arguments.extend(is_whole_suite.then_some("stdio::round_trip"));
                    Ran::from(&mut reader_command(&desk, &arguments)).exits(0);
                }
            }
            if arguments == ["init", "--client", "my-agent"] {
                correct_the_guesses(&desk);
            }
            done.push(arguments[0].to_owned());
        }
    }
    for verb in ["init", "run", "doctor", "check", "try"] {
        assert!(done.iter().any(|it| it == verb), "no `{verb}` was run");
    }
    let shown = page
        .blocks
        .iter()
        .find(|block| block.language == "yaml")
        .unwrap();
    assert!(desk.read("cases/hello.yaml").ends_with(&shown.text));
    Ok(())
}

fn correct_the_guesses(desk: &Desk) {
    let path = "profiles/my-agent.yaml";
    desk.mcp_rig(&["validate", path]).exits(0);
    let right = fs::read_to_string(root().join("e2e/profiles/reference.yaml")).unwrap();
    desk.write(
        path,
        right.replace("program: reference-client", "program: my-agent"),
    );
}
