//! Builds the user's crate in `outside/`, and runs its tests away from the checkout.

mod user_cargo;

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use user_cargo::{cargo, extract_release, succeed};

const NOBODY: u32 = 65534;

fn build_into(folder: &Path, source: &Path) {
    // The same versions as the workspace's, with no need for the network.
    fs::copy("../Cargo.lock", source.join("Cargo.lock")).unwrap();
    let built = succeed(&mut cargo(&[
        "test",
        "--no-run",
        "--offline",
        "--message-format=json",
        &format!("--manifest-path={}/Cargo.toml", source.display()),
    ]));
    for message in serde_json::Deserializer::from_str(&built)
        .into_iter::<Value>()
        .map(Result::unwrap)
    {
        if let Some(executable) = message["executable"].as_str() {
            fs::copy(
                executable,
                folder.join(message["target"]["name"].as_str().unwrap()),
            )
            .unwrap();
        }
    }
    succeed(
        Command::new("cp")
            .arg("-R")
            .arg(source.join("tests"))
            .arg(folder),
    );
}

/// One test, since the two builds share their target folder.
#[test]
#[ignore = "slow: cargo xtask test --full runs it"]
fn a_crate_outside_the_workspace_needs_nothing_else_also_as_it_was_released() {
    build_and_run("outside".as_ref());

    let released = tempfile::tempdir_in("/tmp").unwrap();
    extract_release(&["e2e/outside"], released.path());
    let source = released.path().join("e2e/outside");
    let rig = fs::canonicalize("../rig").unwrap().display().to_string();
    let manifest = fs::read_to_string(source.join("Cargo.toml")).unwrap();
    fs::write(
        source.join("Cargo.toml"),
        manifest.replace("../../rig", &rig),
    )
    .unwrap();
    build_and_run(&source);
}

fn build_and_run(source: &Path) {
    let folder = tempfile::tempdir_in("/tmp").unwrap();
    fs::set_permissions(folder.path(), Permissions::from_mode(0o777)).unwrap();
    build_into(folder.path(), source);

    let own = nix::unistd::geteuid();
    for user in [own.as_raw()]
        .into_iter()
        .chain(own.is_root().then_some(NOBODY))
    {
        let check = |test: &str, arguments: &[&str], client: &str, passes: bool, says: &str| {
            let mut command = Command::new(folder.path().join(test));
            command
                .args(arguments)
                .current_dir(folder.path())
                .env_clear()
                .env("PATH", "/usr/bin:/bin");
            command
                .env("MCP_RIG_CLIENTS_DIR", folder.path())
                .env("MCP_RIG_CLIENT", client);
            command.envs(
                std::env::var("MCP_RIG_ISOLATION").map(|policy| ("MCP_RIG_ISOLATION", policy)),
            );
            if user != own.as_raw() {
                command.uid(user).gid(user);
            }
            let output = command.output().unwrap();
            let text =
                String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
            assert!(
                output.status.success() == passes && text.contains(says),
                "{test} {arguments:?} as {user}: {text}"
            );
        };
        check("rig", &[], "", true, "1 passed");
        check("cases", &[], "", true, "1 passed; 0 failed; 1 ignored");
        check("cases", &["--list", "--ignored"], "", true, "sum::gemini");
        check("cases", &[], "gemini", false, "`gemini` is not installed");
        check(
            "cases",
            &["--exact", "sum::gemini"],
            "",
            false,
            "no case matches",
        );
        check("cases", &["misspelt"], "", false, "no case matches");
    }
}
