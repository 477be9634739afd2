//! `mcp-rig init`.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};

use super::schema;
use super::validate::FileKind;
use crate::Profile;
use crate::authoring::starter;
use crate::case::Case;
use crate::error::{Error, OrSetup, Result, unknown};
use crate::profile::{known_names, known_profiles};
use crate::runner::say;
use crate::shell::quote;
use crate::yaml::{is_yaml, stem};

#[derive(Args)]
pub(super) struct Init {
    /// Where to put the folders `cases`, `profiles` and `schemas` [default: the current folder]
    #[arg(value_name = "DIR", value_hint = ValueHint::DirPath)]
    folder: Option<PathBuf>,
    /// The client to begin with. A program that has no profile gets one to fill in; repeat it for
    /// more [default: the clients and gateways that are installed]
    #[arg(long = "client", value_name = "NAME|FILE|PROGRAM")]
    clients: Vec<PathBuf>,
}

#[allow(clippy::large_enum_variant, reason = "a command has only a few")]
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
        let hello = folder.join("cases/hello.yaml");
        write_with_schema(&folder, &hello, FileKind::Case, starter::HELLO)?;
        let mut next = vec![format!("mcp-rig run {}", word(&hello))];
        if named.is_empty() {
            next.extend(begin_with_installed(&folder)?);
        }
        for client in named {
            next.extend(begin_with(client, &folder)?);
        }
        say(format!("\nnext:\n  {}", next.join("\n  ")));
        Ok(0)
    }
}

/// Returns the commands to run next.
fn begin_with_installed(folder: &Path) -> Result<Vec<String>> {
    let known = known_profiles().iter();
    let installed: Vec<_> = known.filter(|it| it.locate().is_ok()).collect();
    if installed.is_empty() {
        say(format!(
            "found none of {}; `mcp-rig install NAME` gets one",
            known_names().join(", ")
        ));
        let folder = Some(folder).filter(|it| !it.as_os_str().is_empty());
        let folder = folder.map(|it| word(it) + " ").unwrap_or_default();
        return Ok(vec![format!("mcp-rig init {folder}--client YOUR_CLIENT")]);
    }
    let mut next = Vec::new();
    for is_gateway in [false, true] {
        let of_kind = installed.iter().filter(|it| it.is_gateway() == is_gateway);
        let found: Vec<_> = of_kind.map(|it| it.name()).collect();
        if let Some(first) = found.first() {
            say(format!("found {}", found.join(", ")));
            let case = write_portable(folder, is_gateway, &found)?;
            next.push(format!("mcp-rig run {case}"));
            next.extend(
                (!is_gateway).then(|| format!("mcp-rig try {case} --client {}", quote(first))),
            );
        }
    }
    Ok(next)
}

/// Returns the commands to run next.
fn begin_with(client: Client, folder: &Path) -> Result<Vec<String>> {
    let is_gateway = matches!(&client, Client::Known(profile) if profile.is_gateway());
    let case = write_portable(folder, is_gateway, &[])?;
    let on = |verb, profile: &Path| format!("mcp-rig {verb} {case} --client {}", word(profile));
    match client {
        Client::Known(profile) => {
            if let Err(missing) = profile.locate() {
                say(format!("note: {missing}"));
            }
            let verbs = ["run"].into_iter().chain((!is_gateway).then_some("try"));
            Ok(verbs.map(|verb| on(verb, profile.reference())).collect())
        }
        Client::New { name, program } => {
            let path = folder.join(format!("profiles/{name}.yaml"));
            write_with_schema(
                folder,
                &path,
                FileKind::Profile,
                &starter::profile(&name, &program),
            )?;
            Ok(vec![
                format!("$EDITOR {}", word(&path)),
                on("try", &path),
                on("run", &path),
            ])
        }
    }
}

/// Returns the case's path, as a shell's word.
fn write_portable(folder: &Path, is_for_gateway: bool, clients: &[&str]) -> Result<String> {
    let (path, case) = match is_for_gateway {
        true => (folder.join("cases/gateway.yaml"), starter::GATEWAY),
        false => (folder.join("cases/round_trip.yaml"), starter::ROUND_TRIP),
    };
    write_with_schema(
        folder,
        &path,
        FileKind::Case,
        &starter::for_clients(case, clients),
    )?;
    let limit = Case::load(&path).map(|case| case.clients().join(", "));
    if let Some(limit) = limit
        .ok()
        .filter(|it| !it.is_empty() && *it != clients.join(", "))
    {
        say(format!(
            "note: it is only for {limit}; remove its `clients` line to run it on any other"
        ));
    }
    Ok(word(&path))
}

fn word(path: &Path) -> String {
    quote(&path.to_string_lossy())
}

fn client(given: &Path) -> Result<Client> {
    let text = given.to_string_lossy();
    let known = known_names();
    let plain = text.rsplit_once('@').map_or(&*text, |(plain, _)| plain);
    if is_yaml(given)
        || is_yaml(plain.as_ref())
        || known.iter().any(|name| *name == text || name == plain)
    {
        return Profile::load(given).map(Client::Known);
    }
    let is_near = |name: &String| strsim::damerau_levenshtein(&text.to_lowercase(), name) <= 1;
    if known.iter().any(is_near) && which::which(given).is_err() {
        return Err(Error::invalid(unknown("client", &text, known)));
    }
    let name = stem(given);
    if known.contains(&name) {
        return Err(Error::invalid(format!(
            "there is a profile for `{name}` already: use `init --client {name}`, and then `--bin {}`",
            word(given)
        )));
    }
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

/// Writes a file one level below `folder`, with the line by which an editor finds its schema.
fn write_with_schema(folder: &Path, path: &Path, kind: FileKind, text: &str) -> Result {
    let name = format!("schemas/mcp-rig-{}.json", kind.name());
    write_new(
        path,
        &format!("# yaml-language-server: $schema=../{name}\n{text}"),
    )?;
    let (path, schema) = (folder.join(name), schema::text(kind));
    // Several files share it, so only one that differs is worth a word.
    if fs::read(&path).is_ok_and(|present| present == schema.as_bytes()) {
        return Ok(());
    }
    write_new(&path, &schema)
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
