//! The servers of an evaluation, as data that works from any folder, since replays are saved elsewhere.

use std::path::Path;

use indexmap::IndexMap;
use mcp_rig_servers::mcp;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::ServerSpec;
use crate::error::{Error, Result, unknown};
use crate::yaml::{Source, stem};

pub(crate) struct Server {
    pub(super) name: String,
    pub(super) spec: Value,
}

/// The keys of a real server. Read as text, `1.10` stays as it was written.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Program {
    command: Vec<String>,
    env: IndexMap<String, String>,
    cwd: Option<String>,
}

impl Server {
    /// `[NAME=]PRESET|FILE|URL`
    pub(crate) fn of_option(option: &str) -> Result<Self> {
        let named = option
            .split_once('=')
            .filter(|(name, _)| !name.is_empty() && !name.contains('/'));
        let (name, what) = named.map_or((None, option), |(name, what)| (Some(name), what));
        let path = Path::new(what);
        let (usual_name, spec) = if what.starts_with("http://") || what.starts_with("https://") {
            ("server".into(), json!({ "url": what }))
        } else if ServerSpec::preset(what).is_ok() {
            (what.into(), json!({ "preset": what }))
        } else if path.exists() || what.contains(['/', '.']) {
            let source = Source::read(path)?;
            source.parse::<ServerSpec>()?;
            (
                stem(path),
                source.parse::<Program>()?.settle(source.parse()?, path),
            )
        } else {
            return Err(Error::invalid(unknown("preset", what, mcp::preset_names())));
        };
        ServerSpec::from_json(spec.clone())
            .map_err(|cause| Error::from(cause).during("--server"))?;
        Ok(Self {
            name: name.map_or(usual_name, Into::into),
            spec,
        })
    }

    /// A real server on stdio.
    pub(crate) fn of_command(command: Vec<String>) -> Self {
        // It will run in the sandbox's folder, where `server.js` is not.
        let located = |(index, word): (usize, String)| match index > 0
            && !word.starts_with(['/', '.'])
            && Path::new(&word).is_file()
        {
            true => format!("./{word}"),
            false => word,
        };
        let command = command.into_iter().enumerate().map(located).collect();
        let program = Program {
            command,
            ..Program::default()
        };
        Self {
            name: "server".into(),
            spec: program.settle(json!({}), Path::new("here")),
        }
    }
}

pub(super) fn of_file(source: &Source, path: &Path) -> Result<Map<String, Value>> {
    #[derive(Deserialize)]
    struct File<T> {
        servers: Option<IndexMap<String, T>>,
    }
    let specs = source.parse::<File<Value>>()?.servers.unwrap_or_default();
    let programs = source.parse::<File<Program>>()?.servers.unwrap_or_default();
    let both = specs.into_iter().zip(programs.into_values());
    Ok(both
        .map(|((name, spec), program)| (name, program.settle(spec, path)))
        .collect())
}

impl Program {
    /// Makes those paths absolute that a case reads as relative to its `file`.
    fn settle(self, mut spec: Value, file: &Path) -> Value {
        if self.command.is_empty() {
            return spec;
        }
        let file = std::path::absolute(file).unwrap_or_else(|_| file.into());
        let absolute = |path: &str| file.with_file_name(path).display().to_string();
        let words = self.command.iter().enumerate().map(|(index, word)| {
            let is_path = index == 0 && word.contains('/')
                || word.starts_with("./")
                || word.starts_with("../");
            if is_path {
                absolute(word)
            } else {
                word.clone()
            }
        });
        spec["command"] = words.collect();
        if !self.env.is_empty() {
            spec["env"] = json!(self.env);
        }
        if let Some(cwd) = &self.cwd {
            spec["cwd"] = absolute(cwd).into();
        }
        spec
    }
}
