use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

/// A user's folder, with no setting of this repository in the environment but the isolation.
pub struct Desk(TempDir);

pub struct Ran {
    pub code: Option<i32>,
    pub text: String,
}

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir_in("/tmp").unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        self.command_of(crate::mcp_rig(), arguments)
    }

    pub fn command_of(&self, program: &Path, arguments: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(self.0.path());
        for name in ["OUT", "PROFILES", "CLIENT", "RESULTS"] {
            command.env_remove(format!("MCP_RIG_{name}"));
        }
        // No copy of a real client that the machine may have can be found.
        command
            .env("MCP_RIG_CLIENTS_DIR", self.path("clients"))
            .env("MCP_RIG_CACHE", self.path("cache"));
        command
    }

    pub fn mcp_rig(&self, arguments: &[&str]) -> Ran {
        Ran::from(&mut self.command(arguments))
    }
}

impl From<&mut Command> for Ran {
    fn from(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            code: output.status.code(),
            text: String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into(),
        }
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(&self, code: i32) -> &Self {
        assert_eq!(self.code, Some(code), "{}", self.text);
        self
    }

    #[track_caller]
    pub fn says(&self, part: &str) -> &Self {
        assert!(
            self.text.contains(part),
            "{part:?} is not in:\n{}",
            self.text
        );
        self
    }

    #[track_caller]
    pub fn never_says(&self, part: &str) -> &Self {
        assert!(!self.text.contains(part), "{part:?} is in:\n{}", self.text);
        self
    }
}

pub fn run(case: &str) -> Ran {
    Desk::new()
        .write("case.yaml", case)
        .mcp_rig(&["run", "case.yaml"])
}

/// A case that runs a bash script. `rest` is the remainder of the file.
pub fn bash(script: &str, rest: &str) -> String {
    format!(
        "command: [bash, -c, {}]\n{rest}\n",
        serde_json::Value::from(script)
    )
}

/// Runs each row on a thread of its own, since most of them only wait.
pub fn each<T: Sync>(rows: &[T], test: impl Fn(&T) + Sync) {
    std::thread::scope(|scope| {
        for row in rows {
            scope.spawn(|| test(row));
        }
    });
}
