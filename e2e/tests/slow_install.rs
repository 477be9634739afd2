//! Installs `mcp-rig` in the ways that a user can, deletes its sources, and runs it.

mod user_cargo;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use user_cargo::{cargo, scratch, succeed};

const CHECKOUT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
const VERSION: &str = env!("CARGO_PKG_VERSION");

fn empty_folder(name: &str) -> PathBuf {
    let folder = scratch().join(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
}

fn shell(script: &str, folder: &Path) -> Command {
    let mut command = Command::new("bash");
    command
        .args(["-eo", "pipefail", "-c", script])
        .current_dir(folder);
    command
}

/// `root` has `bin/mcp-rig`, which gets none of this repository's settings.
fn use_it(root: &Path) {
    fs::copy(
        env!("CARGO_BIN_EXE_reference-client"),
        root.join("bin/reference-client"),
    )
    .unwrap();
    fs::copy("profiles/reference.yaml", root.join("reference.yaml")).unwrap();
    let hello = r#"{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}"#;
    let serve = format!("echo '{hello}' | mcp-rig serve echo");
    for (script, says) in [
        (
            "mcp-rig init --client reference.yaml",
            "wrote cases/hello.yaml",
        ),
        ("mcp-rig run cases --client reference.yaml", "2 passed"),
        (
            "mcp-rig check --client reference.yaml stdio::round_trip",
            "1 passed",
        ),
        ("mcp-rig list --profiles", "gemini"),
        (&serve, "serverInfo"),
    ] {
        let mut command = shell(script, root);
        command
            .env_clear()
            .env("PATH", format!("{}/bin:/usr/bin:/bin", root.display()))
            .env("MCP_RIG_CLIENTS_DIR", root)
            .envs(std::env::var("MCP_RIG_ISOLATION").map(|it| ("MCP_RIG_ISOLATION", it)));
        let said = succeed(&mut command);
        assert!(said.contains(says), "{script}: {said}");
    }
}

fn install(source: &[&str], root: &Path) -> Command {
    let mut command = cargo(&["install", "--debug", "--locked"]);
    command
        .args(source)
        .arg("--root")
        .arg(root)
        .current_dir(root);
    command
}

/// One test, since the two builds would only wait for each other's lock.
#[test]
#[ignore = "slow: cargo xtask test --full runs it"]
fn it_installs_from_git_and_from_its_packages() {
    from_git();
    from_packages();
}

fn from_git() {
    // A repository of its own, so that changes which are not committed yet are tested too.
    let repository = empty_folder("repository");
    let copy = r#"
        git -C "$CHECKOUT" ls-files -z --cached --others --exclude-standard |
            while IFS= read -rd '' file; do test ! -e "$CHECKOUT/$file" || printf '%s\0' "$file"; done |
            tar -C "$CHECKOUT" --null -T - -cf - | tar -xf -
        git init -q; git add -A
        git -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false commit -qm Copy"#;
    succeed(shell(copy, &repository).env("CHECKOUT", CHECKOUT));

    let root = tempfile::tempdir_in("/tmp").unwrap();
    let url = format!("file://{}", repository.display());
    // `--offline` would refuse this URL too.
    succeed(&mut install(&["--git", &url, "mcp-rig"], root.path()));
    fs::remove_dir_all(repository).unwrap();
    fs::remove_dir_all(scratch().join("cargo-home/git")).unwrap();
    use_it(root.path());
}

fn from_packages() {
    succeed(cargo(&["package", "--workspace", "--no-verify"]).args(["--allow-dirty", "--offline"]));
    // Outside the checkout, whose workspace would claim them.
    let sources = tempfile::tempdir_in("/tmp").unwrap();
    let [rig, servers] = ["mcp-rig", "mcp-rig-servers"].map(|name| {
        let archive = scratch().join(format!("target/package/{name}-{VERSION}.crate"));
        succeed(
            Command::new("tar")
                .arg("-xzf")
                .arg(archive)
                .current_dir(&sources),
        );
        let folder = sources.path().join(format!("{name}-{VERSION}"));
        for file in ["README.md", "LICENSE-MIT", "LICENSE-APACHE"] {
            let packaged = fs::read(folder.join(file)).ok();
            assert_eq!(
                packaged,
                fs::read(Path::new(CHECKOUT).join(file)).ok(),
                "{name}: {file}"
            );
        }
        folder
    });

    let patch = format!("--config=patch.crates-io.mcp-rig-servers.path={servers:?}");
    // Moves that one entry of the lock file to the patch.
    succeed(cargo(&["update", "--workspace", "--offline", &patch]).current_dir(&rig));
    let root = tempfile::tempdir_in("/tmp").unwrap();
    succeed(
        install(&["--offline", &patch], root.path())
            .arg("--path")
            .arg(&rig),
    );
    sources.close().unwrap();
    use_it(root.path());
}
