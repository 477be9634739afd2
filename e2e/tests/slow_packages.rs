//! Installs what `cargo xtask dist` has built, with no Rust on PATH, and uses it on a real client.

use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use tempfile::TempDir;

const CHECKOUT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// An empty folder, with its own place for clients.
struct Newcomer(TempDir);

impl Newcomer {
    fn new() -> Self {
        let it = Self(tempfile::tempdir_in("/tmp").unwrap());
        for folder in ["bin", "project"] {
            fs::create_dir(it.path(folder)).unwrap();
        }
        let said = |program: &str, arguments| {
            let output = Command::new(program)
                .args::<[&str; 2], _>(arguments)
                .output();
            PathBuf::from(String::from_utf8(output.unwrap().stdout).unwrap().trim())
        };
        // The programs themselves, since a version manager's shim needs its PATH.
        let node = said("node", ["-p", "process.execPath"]);
        let python = said("python3", ["-c", "import sys; print(sys.executable)"]);
        symlink(python, it.path("bin/python3")).unwrap();
        for name in ["node", "npm", "npx"] {
            symlink(node.with_file_name(name), it.path("bin").join(name)).unwrap();
        }
        it.succeeds("! command -v cargo rustc");
        it
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// The settings of npm and pip stay, since they may name a mirror.
    fn run(&self, script: &str) -> (bool, String) {
        let mut shell = Command::new("/bin/sh");
        for (name, _) in env::vars().filter(|(name, _)| name.starts_with("MCP_RIG_")) {
            shell.env_remove(name);
        }
        let folders = [
            self.path("project/venv/bin"),
            self.path("bin"),
            "/usr/bin".into(),
            "/bin".into(),
        ];
        let output = shell
            .args(["-ec", script])
            .current_dir(self.path("project"))
            .env("PATH", env::join_paths(folders).unwrap())
            .env("DIST", Path::new(CHECKOUT).join("target/dist"))
            .env("XDG_DATA_HOME", self.path("data"))
            .env("XDG_CACHE_HOME", self.path("cache"))
            .env("npm_config_cache", self.path("cache/npm"))
            .env("npm_config_ignore_scripts", "true")
            // Real clients call home, and no copy that the machine may have is looked for.
            .env("MCP_RIG_ISOLATION", "require")
            .env("MCP_RIG_CLIENTS_DIR", self.path("bin"))
            .output()
            .unwrap();
        let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into();
        (output.status.success(), text)
    }

    #[track_caller]
    fn succeeds(&self, script: &str) -> String {
        let (passed, text) = self.run(script);
        assert!(passed, "{script}\n{text}");
        text
    }

    fn gets_a_green_round_trip(&self, install: &str, rig: &str) {
        let began = Instant::now();
        self.succeeds(install);
        self.succeeds(&format!("{rig} install codex"));
        let text = self.succeeds(&format!("{rig} check --client codex stdio::round_trip"));
        assert!(text.contains("1 passed"), "{text}");
        println!("`{install}` to a green case: {:.1?}", began.elapsed());
    }

    /// The docs' test passes, and with another text it fails and shows the screen.
    fn runs_the_example(&self, language: &str, file: &str, runner: &str) {
        let page = include_str!("../../docs/libraries.md");
        let example = page.split("```").find_map(|it| it.strip_prefix(language));
        let (example, file) = (example.unwrap(), self.path("project").join(file));
        fs::write(&file, example).unwrap();
        let text = self.succeeds(runner);
        assert!(text.contains("1 passed"), "{text}");
        fs::write(
            &file,
            example.replace("(\"Finished adding\")", "(\"Finished dividing\")"),
        )
        .unwrap();
        let (passed, text) = self.run(runner);
        assert!(!passed && text.contains("1 failed"), "{text}");
        assert!(
            text.contains("Finished dividing") && text.contains("OpenAI Codex"),
            "{text}"
        );
    }
}

#[test]
#[ignore = "needs `cargo xtask dist`: cargo xtask test --full runs both"]
fn the_npm_tarballs_lead_to_a_green_test_under_vitest() {
    let user = Newcomer::new();
    let install = r#"echo {} > package.json; npm install --save-dev "$DIST"/*.tgz"#;
    user.gets_a_green_round_trip(install, "npx --no mcp-rig");
    user.succeeds("! grep hasInstallScript package-lock.json");
    let manifest: serde_json::Value =
        serde_json::from_str(include_str!("../../packages/npm/package.json")).unwrap();
    user.succeeds(&format!(
        "npm install --save-dev vitest@{}",
        manifest["devDependencies"]["vitest"]
    ));
    user.runs_the_example("ts\n", "sum.test.ts", "npx --no vitest run");
}

#[test]
#[ignore = "needs `cargo xtask dist`: cargo xtask test --full runs both"]
fn the_wheel_leads_to_a_green_test_under_pytest() {
    let user = Newcomer::new();
    let install = r#"python3 -m venv venv; venv/bin/pip install "$DIST"/*.whl"#;
    user.gets_a_green_round_trip(install, "mcp-rig");
    user.succeeds(&format!(
        "pip install --only-binary=:all: --constraint '{CHECKOUT}/packages/test-tools.txt' pytest"
    ));
    user.runs_the_example("python\n", "test_sum.py", "pytest");
}

#[test]
#[ignore = "needs `cargo xtask dist`: cargo xtask test --full runs both"]
fn the_archive_runs_the_example_of_drive() {
    let user = Newcomer::new();
    user.succeeds(r#"tar -xzf "$DIST"/*.tar.gz; mv mcp-rig-*/mcp-rig ../bin"#);
    let page = include_str!("../../docs/libraries.md");
    let example = page.split("```").find_map(|it| it.strip_prefix("sh\n"));
    assert_eq!(
        user.succeeds(example.unwrap())
            .matches(r#""ok":true"#)
            .count(),
        4
    );
}
