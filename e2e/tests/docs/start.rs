//! Follows the README and docs/start.md in order: with the reference client in a real one's place, and as
//! a new user would, with an installed binary, the pinned real clients and no variable but PATH.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use mcp_rig::{IsolationPolicy, Result, TestRig};

use crate::markdown::{Page, root};
use crate::support::{Desk, Ran};
use crate::{reader_command, reader_desk, shell};

struct Reader {
    desk: Desk,
    /// The only folder on PATH, if the reader has the real clients.
    installed: Option<Desk>,
}

impl Reader {
    fn with_reference() -> Self {
        Self {
            desk: reader_desk(),
            installed: None,
        }
    }

    fn with_install(clients: &[&Path]) -> Self {
        let bin = Desk::new();
        fs::copy(crate::mcp_rig(), bin.path("mcp-rig")).unwrap();
        symlink(env!("CARGO_BIN_EXE_reference-client"), bin.path("my-agent")).unwrap();
        for program in [Path::new("/bin/sh")].iter().chain(clients) {
            symlink(program, bin.path("").join(program.file_name().unwrap())).unwrap();
        }
        Self {
            desk: Desk::new(),
            installed: Some(bin),
        }
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let Some(bin) = &self.installed else {
            return reader_command(&self.desk, arguments);
        };
        let mut command = self.desk.command_of(&bin.path("mcp-rig"), arguments);
        command.env_clear().env("PATH", bin.path(""));
        command
    }

    fn run(&self, arguments: &[&str]) -> Ran {
        Ran::from(&mut self.command(arguments))
    }

    /// Every case is read and checked before any is found to lack the tag.
    fn plan_whole_suite(&self, arguments: &[&str]) {
        let planned = self.run(&[arguments, &["--tag", "unused"]].concat());
        assert_eq!(
            planned.exits(2).text,
            "error: no case matches: none has the tag `unused`\n"
        );
    }

    /// Runs the page's commands, and returns their verbs.
    async fn follow(&self, page: &Page) -> Result<Vec<String>> {
        let scripts = page.blocks.iter().filter(|block| block.language == "sh");
        let commands = scripts.flat_map(|block| shell::commands(&block.text));
        let mut done = Vec::new();
        // The others are Cargo's: slow_install.rs does the installing.
        for words in commands.filter(|words| words[0] == "mcp-rig") {
            let words = words[1..].iter().map(|word| match word.as_str() {
                "codex" | "gemini" if self.installed.is_none() => "reference",
                word => word,
            });
            let arguments: Vec<_> = words.collect();
            match arguments[..] {
                ["try", ..] => self.try_by_hand(&arguments).await?,
                // The whole suite takes minutes.
                ["check", "--client", _] => {
                    self.plan_whole_suite(&arguments);
                    self.run(&[&arguments[..], &["stdio::round_trip"]].concat())
                        .exits(0);
                }
                _ => _ = self.run(&arguments).exits(0),
            }
            if arguments == ["init", "--client", "my-agent"] {
                self.correct_the_guesses();
            }
            done.push(arguments[0].to_owned());
        }
        Ok(done)
    }

    /// Does in `mcp-rig try` what the page tells its reader to do.
    async fn try_by_hand(&self, arguments: &[&str]) -> Result {
        let command = self.command(arguments);
        let text = |word: &std::ffi::OsStr| word.to_str().unwrap().to_owned();
        let mut words = ["sh", "-c", r#"cd "$0" && exec env -i "$@""#]
            .map(String::from)
            .to_vec();
        words.push(text(self.desk.path("").as_os_str()));
        let variables = command
            .get_envs()
            .filter_map(|(name, value)| Some((name, value?)));
        words.extend(variables.map(|(name, value)| format!("{}={}", text(name), text(value))));
        words.extend(
            [command.get_program()]
                .into_iter()
                .chain(command.get_args())
                .map(text),
        );
        // The inner rig isolates the client.
        let user = TestRig::builder()
            .command(words)
            .isolation(IsolationPolicy::Off);
        let mut user = user.wait(Duration::from_secs(60)).launch().await?;
        let is_recording = arguments.contains(&"--record");
        user.expect_text(if arguments.contains(&"codex") {
            "default ·"
        } else {
            "Ready."
        })
        .await?;
        user.paste("go on").await?;
        user.expect_text("go on").await?;
        user.press("enter").await?;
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

    fn correct_the_guesses(&self) {
        let path = "profiles/my-agent.yaml";
        self.run(&["validate", path]).exits(0);
        let right = fs::read_to_string(root().join("e2e/profiles/reference.yaml")).unwrap();
        self.desk.write(
            path,
            right.replace("program: reference-client", "program: my-agent"),
        );
    }
}

async fn follow_both_pages(new_reader: impl Fn() -> Reader) -> Result {
    let case_on = |page: &Page| {
        let mut cases = page.blocks.iter().filter(|block| block.language == "yaml");
        cases.next().unwrap().text.clone()
    };
    let (reader, readme) = (new_reader(), Page::read("README.md"));
    reader.desk.write("case.yaml", case_on(&readme));
    let mut done = reader.follow(&readme).await?;
    assert!(reader.desk.path("report.html").exists());

    let (reader, start) = (new_reader(), Page::read("docs/start.md"));
    done.extend(reader.follow(&start).await?);
    assert!(
        reader
            .desk
            .read("cases/hello.yaml")
            .ends_with(&case_on(&start))
    );
    for verb in ["init", "run", "doctor", "check", "try"] {
        assert!(done.iter().any(|it| it == verb), "no `{verb}` was run");
    }
    Ok(())
}

#[tokio::test]
async fn the_first_steps_work() -> Result {
    follow_both_pages(Reader::with_reference).await
}

#[test]
fn an_installed_binary_plans_its_whole_suite_for_each_built_in_profile() {
    let reader = Reader::with_install(&[]);
    let profiles = reader.run(&["list", "--profiles"]).text;
    assert!(profiles.lines().count() >= 9, "{profiles}");
    for name in profiles.lines().filter_map(|line| line.split(' ').next()) {
        reader.plan_whole_suite(&["check", "--client", name]);
    }
}

#[tokio::test]
#[ignore = "needs the pinned clients and full isolation: .ci/run and cargo xtask test --full run it"]
async fn the_first_steps_work_as_installed() -> Result {
    let path = std::env::var_os("PATH").unwrap();
    let node = std::env::split_paths(&path)
        .map(|it| it.join("node"))
        .find(|it| it.exists());
    let pins = ["e2e/clients", "e2e/gateways"].map(|it| root().join(it).read_dir().unwrap());
    let names = pins.into_iter().flatten().map(|it| it.unwrap().file_name());
    let real = names
        .filter(|name| !name.to_string_lossy().contains('@'))
        .map(|name| mcp_rig::Profile::load(name).unwrap().locate().unwrap());
    let programs: Vec<_> = real.chain([node.expect("Node.js")]).collect();
    let programs: Vec<_> = programs.iter().map(|it| it.as_path()).collect();

    // No variable may require isolation here, and without it the clients would call home.
    let probe = Reader::with_install(&[]);
    probe.run(&["init"]).exits(0);
    probe
        .run(&["run", "cases/hello.yaml", "--require-isolation"])
        .exits(0);

    follow_both_pages(|| Reader::with_install(&programs)).await?;
    let reader = Reader::with_install(&programs);
    reader.plan_whole_suite(&["matrix", "--client", "codex"]);
    reader
        .run(&[
            "matrix",
            "--client",
            "codex",
            "--tag",
            "smoke",
            "stdio::round_trip",
        ])
        .exits(0);
    let page = reader.desk.read("mcp-rig-out/matrix.md");
    let is_the_row =
        |it: &str| it.starts_with("| round_trip | [MUST](") && it.ends_with("| passes |");
    assert!(page.lines().any(is_the_row), "{page}");
    Ok(())
}
