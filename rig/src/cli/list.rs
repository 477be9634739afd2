//! `mcp-rig list`.

use std::path::PathBuf;

use clap::Args;
use mcp_rig_servers::mcp::{ServerSpec, preset_names};

use crate::Profile;
use crate::case::Case;
use crate::error::{Error, ErrorKind, Result, one_line, shortened};
use crate::profile::known_names;
use crate::runner::{self, Filters, Mode, NO_CLIENT, say, trial_name};

const TOOL_NAMES_WIDTH: usize = 70;

#[derive(Args)]
pub(super) struct List {
    /// Case files, or folders of them [default: the built-in suite]
    paths: Vec<PathBuf>,
    /// List the trials on this client, with why any would be skipped; repeat it for more
    #[arg(long = "client", value_name = "NAME|FILE")]
    clients: Vec<PathBuf>,
    /// How those clients would be started [default: interactive]
    #[arg(long)]
    mode: Option<Mode>,
    /// List only the cases or trials whose name has this in it; repeat it to list more
    #[arg(long = "filter", value_name = "TEXT")]
    filters: Vec<String>,
    /// List only the cases that have this among their `tags`
    #[arg(long)]
    tag: Option<String>,
    /// List the profiles instead, each with its kind, the version that it was checked with and its program
    #[arg(long, exclusive = true)]
    profiles: bool,
    /// List the ready-made servers instead, with their tools
    #[arg(long, exclusive = true)]
    presets: bool,
}

/// A name, and what there is to say about it.
type Row = Result<(String, String)>;

impl List {
    pub(super) fn execute(self) -> Result<u8> {
        let rows = if self.profiles {
            known_names().into_iter().map(profile).collect()
        } else if self.presets {
            preset_names().into_iter().map(preset).collect()
        } else {
            self.cases()?
        };
        let width = rows
            .iter()
            .flatten()
            .map(|(name, _)| name.chars().count())
            .max();
        let mut code = 0;
        for row in &rows {
            match row {
                Ok((name, about)) => {
                    say(one_line(
                        format!("{name:0$}  {about}", width.unwrap_or_default()).trim_end(),
                    ));
                }
                Err(error) => {
                    eprintln!("error: {error}\n");
                    code = ErrorKind::Invalid.exit_code();
                }
            }
        }
        Ok(code)
    }

    fn cases(&self) -> Result<Vec<Row>> {
        let clients = self
            .clients
            .iter()
            .map(Profile::load)
            .collect::<Result<Vec<_>>>()?;
        let entries = match self.paths.is_empty() {
            true => runner::built_in_suite(),
            false => runner::discover(&self.paths)?,
        };
        let filters = Filters(self.filters.clone());
        let mut rows = Vec::new();
        for entry in entries {
            match entry.load() {
                Ok(case) if self.tag.as_ref().is_some_and(|tag| !case.has_tag(tag)) => {}
                Ok(case) => {
                    // As `check` does, this leaves out the half of the suite that is for the other kind.
                    let fits = |it: &&Profile| entry.built_in.is_none() || case.is_of_kind(it);
                    let fitting =
                        (!clients.is_empty()).then(|| clients.iter().filter(fits).collect());
                    let own = rows_of(&entry.name, &case, fitting, self.mode.unwrap_or_default())
                        .into_iter();
                    rows.extend(own.filter(|(name, _)| filters.matches(name)).map(Ok));
                }
                Err(error) => rows.push(Err(error)),
            }
        }
        if rows.is_empty() {
            return Err(Error::invalid("no case matches"));
        }
        Ok(rows)
    }
}

fn rows_of(
    name: &str,
    case: &Case,
    clients: Option<Vec<&Profile>>,
    mode: Mode,
) -> Vec<(String, String)> {
    let description = case
        .description()
        .and_then(|it| it.lines().next())
        .unwrap_or_default();
    let trial = |client: Option<&Profile>| {
        let skip = case
            .reason_to_skip(client, mode)
            .map(|reason| format!("skipped: {reason}"));
        let name = trial_name(name, client.map_or(NO_CLIENT, Profile::name));
        (name, skip.unwrap_or_else(|| description.into()))
    };
    match clients {
        None => vec![(name.into(), description.into())],
        _ if case.has_command() => vec![trial(None)],
        Some(clients) => clients.into_iter().map(Some).map(trial).collect(),
    }
}

fn profile(name: String) -> Row {
    let profile = Profile::load(&name)?;
    let place = profile
        .locate()
        .map_or("not installed".into(), |it| it.display().to_string());
    let installed = profile.installed_versions();
    let installed: Vec<_> = installed
        .iter()
        .map(|it| format!("  {name}@{it}"))
        .collect();
    let kind = if profile.is_gateway() {
        "gateway"
    } else {
        "client"
    };
    Ok((
        name,
        format!(
            "{kind:7}  {:10}  {place}{}",
            profile.version().unwrap_or("-"),
            installed.concat()
        ),
    ))
}

fn preset(name: &str) -> Row {
    let spec = ServerSpec::preset(name)?;
    let tools: Vec<_> = spec.tools().iter().map(|tool| tool.name()).collect();
    let names = shortened(&tools.join(", "), TOOL_NAMES_WIDTH);
    let about = match tools.len() {
        0 => "no tools".into(),
        1 => format!("1 tool: {names}"),
        count => format!("{count} tools: {names}"),
    };
    Ok((name.into(), about))
}
