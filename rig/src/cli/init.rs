//! `mcp-rig init`.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};

use crate::Profile;
use crate::authoring::starter;
use crate::error::{Error, OrSetup, Result, unknown};
use crate::profile::known_names;
use crate::runner::{self, say};
use crate::shell::quote;
use crate::yaml::{is_yaml, stem};

#[derive(Args)]
pub(super) struct Init {
    /// Where to put the folders `cases` and `profiles` [default: the current folder]
    #[arg(value_name = "DIR", value_hint = ValueHint::DirPath)]
    folder: Option<PathBuf>,
    /// The client to begin with. A program that has no profile gets one to fill in; repeat it for
    /// more [default: the clients that are installed]
    #[arg(long = "client", value_name = "NAME|FILE|PROGRAM")]
    clients: Vec<PathBuf>,
}

enum Client {
    Known(Profile),
    New { name: String, program: String },
}

impl Init {
    pub(super) fn execute(self) -> Result<u8> {
        let named = self
            .clients
            .iter()
            .map(|it| client(it))
            .collect::<Result<Vec<_>>>()?;
        let folder = self.folder.unwrap_or_default();
        let word = |path: &Path| quote(&path.to_string_lossy());
        let hello = folder.join("cases/hello.yaml");
        let round_trip = folder.join("cases/round_trip.yaml");
        write_new(&hello, starter::HELLO)?;
        let mut next = vec![format!("mcp-rig run {}", word(&hello))];

        let found = runner::installed_profiles();
        let found: Vec<_> = found.iter().map(Profile::name).collect();
        match (&named[..], found.first()) {
            ([], Some(first)) => {
                write_new(&round_trip, &starter::round_trip(&found))?;
                say(format!("found {}", found.join(", ")));
                next.push(format!("mcp-rig run {}", word(&round_trip)));
                next.push(format!(
                    "mcp-rig try {} --client {}",
                    word(&round_trip),
                    quote(first)
                ));
            }
            ([], None) => {
                say(format!("found none of {}", known_names().join(", ")));
                let folder = Some(&folder).filter(|it| !it.as_os_str().is_empty());
                let folder = folder.map(|it| word(it) + " ").unwrap_or_default();
                next.push(format!("mcp-rig init {folder}--client YOUR_CLIENT"));
            }
            _ => write_new(&round_trip, &starter::round_trip(&[]))?,
        }
        for client in named {
            let on = |verb, profile: &Path| {
                format!(
                    "mcp-rig {verb} {} --client {}",
                    word(&round_trip),
                    word(profile)
                )
            };
            match client {
                Client::Known(profile) => {
                    if let Err(missing) = profile.locate() {
                        say(format!("note: {missing}"));
                    }
                    next.extend(["run", "try"].map(|verb| on(verb, profile.reference())));
                }
                Client::New { name, program } => {
                    let path = folder.join(format!("profiles/{name}.yaml"));
                    write_new(&path, &starter::profile(&name, &program))?;
                    next.push(format!("$EDITOR {}", word(&path)));
                    next.extend(["try", "run"].map(|verb| on(verb, &path)));
                }
            }
        }
        say(format!("\nnext:\n  {}", next.join("\n  ")));
        Ok(0)
    }
}

fn client(given: &Path) -> Result<Client> {
    let text = given.to_string_lossy();
    let known = known_names();
    if is_yaml(given) || known.iter().any(|name| *name == text) {
        return Profile::load(given).map(Client::Known);
    }
    let is_near = |name: &String| strsim::damerau_levenshtein(&text.to_lowercase(), name) <= 1;
    if known.iter().any(is_near) && which::which(given).is_err() {
        return Err(Error::invalid(unknown("client", &text, known)));
    }
    let name = stem(given);
    let fits = |c: char| c.is_alphanumeric() || "_-.+@".contains(c);
    if !name.starts_with(char::is_alphanumeric) || !name.chars().all(fits) {
        return Err(Error::invalid(format!(
            "`{text}` cannot name a client; give its program alone, and put arguments into the profile"
        )));
    }
    let program = match text.contains('/') {
        true => std::path::absolute(given)?.display().to_string(),
        false => text.into_owned(),
    };
    Ok(Client::New { name, program })
}

fn write_new(path: &Path, text: &str) -> Result {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).or_setup(format_args!("create {}", folder.display()))?;
    match File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes())) {
        Ok(()) => say(format!("wrote {}", path.display())),
        Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => {
            say(format!("kept {}, which exists", path.display()));
        }
        Err(cause) => return Err(cause).or_setup(format_args!("write {}", path.display())),
    }
    Ok(())
}
