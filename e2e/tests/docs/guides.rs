//! Follows the README and the guides in order: with the reference client in the real ones' place, and as
//! a new user would, with an installed binary, the pinned real clients and no variable but PATH.
//! A YAML block that begins with `# FILE` is saved, and a command may say `# exits with 1`.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use mcp_rig::{IsolationPolicy, Result, TestRig};

use crate::markdown::{Page, root};
use crate::support::{Desk, Ran};
use crate::{reader_command, reader_desk, shell};

/// The clients that the pages name, each with the bug that makes the reference client fail as it does.
const STAND_INS: [(&str, Option<&str>); 3] = [
    ("claude", None),
    ("codex", Some("list-changed-ignored")),
    ("opencode", Some("items-not-added")),
];

struct Reader {
    desk: Desk,
    /// The only folder on PATH, if the reader has the real clients.
    installed: Option<Desk>,
}

impl Reader {
    fn with_reference() -> Self {
        let desk = reader_desk();
        let reference = root().join("e2e/profiles/reference.yaml");
        for (client, bug) in STAND_INS {
            let env = bug.map(|it| format!("env: {{ REFERENCE_CLIENT_BUG: {it} }}\n"));
            let profile = format!("extends: {reference:?}\n{}", env.unwrap_or_default());
            desk.write(&format!("stand-ins/{client}.yaml"), profile);
        }
        Self {
            desk,
            installed: None,
        }
    }

    fn with_notes_server(self) -> Self {
        let server = fs::read(root().join("e2e/inspect/notes_server.py")).unwrap();
        self.desk.write("notes_server.py", server);
        self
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
            let words = arguments.iter().map(|&word| {
                match STAND_INS.iter().any(|(client, _)| *client == word) {
                    true => format!("stand-ins/{word}.yaml"),
                    false => word.into(),
                }
            });
            let mut command = reader_command(&self.desk, &[]);
            command.args(words);
            return command;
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

    /// Saves the page's files and runs its commands, in their order. It returns the commands' verbs.
    async fn follow(&self, page: &str) -> Result<Vec<String>> {
        let mut done = Vec::new();
        for block in Page::read(page).blocks {
            let first_line = block.text.lines().next().unwrap_or_default();
            match (block.language.as_str(), first_line.strip_prefix("# ")) {
                ("yaml", Some(file)) => _ = self.desk.write(file, &block.text),
                ("sh", _) => {
                    for line in block.text.lines() {
                        done.extend(self.follow_line(line).await?);
                    }
                }
                _ => {}
            }
        }
        Ok(done)
    }

    async fn follow_line(&self, line: &str) -> Result<Vec<String>> {
        let code = i32::from(line.contains("# exits with 1"));
        let mut done = Vec::new();
        // The others are Cargo's: slow_install.rs does the installing.
        let commands = shell::commands(line).into_iter();
        for words in commands.filter(|words| words[0] == "mcp-rig") {
            let arguments: Vec<_> = words[1..].iter().map(String::as_str).collect();
            match arguments[..] {
                // These need a registry, and the reader has the clients.
                ["install" | "bisect", ..] => continue,
                ["try", ..] => self.try_by_hand(&arguments).await?,
                // The whole suite takes minutes.
                ["check", "--client", _] => {
                    self.plan_whole_suite(&arguments);
                    self.run(&[&arguments[..], &["stdio::round_trip"]].concat())
                        .exits(0);
                }
                _ => _ = self.run(&arguments).exits(code),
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
        let is_codex = self.installed.is_some() && arguments.contains(&"codex");
        user.expect_text(if is_codex { "default ·" } else { "Ready." })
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

async fn follow_the_readme(reader: Reader) -> Result {
    let done = reader.with_notes_server().follow("README.md").await?;
    assert_eq!(done, ["check", "run", "inspect"]);
    Ok(())
}

async fn test_a_client(reader: Reader) -> Result {
    let done = reader.follow("docs/guides/test-your-client.md").await?;
    for verb in ["doctor", "init", "run", "check", "try"] {
        assert!(done.iter().any(|it| it == verb), "no `{verb}` was run");
    }
    assert!(reader.desk.path("report.html").exists());
    Ok(())
}

async fn check_a_server(reader: Reader) -> Result {
    let reader = reader.with_notes_server();
    let done = reader.follow("docs/guides/check-your-server.md").await?;
    assert_eq!(done, ["inspect", "inspect", "inspect", "inspect", "run"]);
    let baseline = reader.desk.read("baseline.json");
    assert!(baseline.contains("openai-array-items"), "{baseline}");
    Ok(())
}

async fn turn_a_report_into_a_case(reader: Reader) -> Result {
    let done = reader.follow("docs/guides/bug-report-to-case.md").await?;
    assert_eq!(done, ["run", "run", "deflake", "run", "run"]);
    let known = reader.desk.read("known/codex.yaml");
    assert!(known.contains("listed_again"), "{known}");
    Ok(())
}

/// The fork is Gemini CLI under another name, which finds settings only in `~/.my-fork`.
fn test_a_fork(reader: &Reader) {
    let bin = reader.installed.as_ref().unwrap();
    bin.write(
        "my-fork",
        "#!/bin/sh\nln -sfT .my-fork \"$HOME/.gemini\" && exec gemini \"$@\"\n",
    );
    fs::set_permissions(bin.path("my-fork"), fs::Permissions::from_mode(0o755)).unwrap();
    let blocks = Page::read("docs/profiles.md").blocks;
    reader.desk.write("my-fork.yaml", &blocks[0].text);
    let command = shell::commands(&blocks[1].text).remove(0);
    let arguments: Vec<_> = command[1..].iter().map(String::as_str).collect();
    reader.run(&arguments).exits(0).says("round_trip::my-fork");
}

#[tokio::test]
async fn the_readme_works() -> Result {
    follow_the_readme(Reader::with_reference()).await
}

#[tokio::test]
async fn the_guide_for_clients_works() -> Result {
    test_a_client(Reader::with_reference()).await
}

#[tokio::test]
async fn the_guide_for_servers_works() -> Result {
    check_a_server(Reader::with_reference()).await
}

#[tokio::test]
async fn the_guide_for_bug_reports_works() -> Result {
    turn_a_report_into_a_case(Reader::with_reference()).await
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
    // The `python3` on PATH may be a script, which needs more than the reader has.
    let asking = ["-c", "import sys; print(sys.executable)"];
    let python = Ran::from(Command::new("python3").args(asking));
    let python = Path::new(python.exits(0).text.trim()).with_file_name("python3");
    let tools = ["node", "ln"].map(|name| {
        let mut places = std::env::split_paths(&path).map(|it| it.join(name));
        places.find(|it| it.exists()).expect(name)
    });
    let pins = ["e2e/clients", "e2e/gateways"].map(|it| root().join(it).read_dir().unwrap());
    let names = pins.into_iter().flatten().map(|it| it.unwrap().file_name());
    let real = names
        .filter(|name| !name.to_string_lossy().contains('@'))
        .map(|name| mcp_rig::Profile::load(name).unwrap().locate().unwrap());
    let programs: Vec<_> = real.chain(tools).chain([python]).collect();
    let programs: Vec<_> = programs.iter().map(|it| it.as_path()).collect();

    // No variable may require isolation here, and without it the clients would call home.
    let probe = Reader::with_install(&[]);
    probe.run(&["init"]).exits(0);
    probe
        .run(&["run", "cases/hello.yaml", "--require-isolation"])
        .exits(0);

    follow_the_readme(Reader::with_install(&programs)).await?;
    test_a_client(Reader::with_install(&programs)).await?;
    check_a_server(Reader::with_install(&programs)).await?;
    turn_a_report_into_a_case(Reader::with_install(&programs)).await?;
    test_a_fork(&Reader::with_install(&programs));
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
