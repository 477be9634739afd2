//! From a file to its cases: what it `extends`, one case for `each` combination, and the checks.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;

use super::format::{CaseFile, Outlook};
use super::line::Line;
use super::step::{Needs, Step};
use super::{Case, check, doubts, each, gateway, live, placeholders};
use crate::error::Result;
use crate::variables::Variables;
use crate::yaml::{Node, Source};

const LONGEST_CHAIN: usize = 8;

/// Reads the file that a case extends.
pub(crate) type Reader<'a> = &'a dyn Fn(&Path) -> Result<Source>;

impl Case {
    /// The first of the file's cases.
    pub(crate) fn load(path: &Path) -> Result<Self> {
        Self::parse(Source::read(path)?)
    }

    /// Likewise. What it names by a relative path is looked for beside the file that names it.
    pub(crate) fn parse(source: Source) -> Result<Self> {
        Ok(Self::all(source, &Source::read)?.swap_remove(0))
    }

    /// At least one.
    pub(crate) fn all(source: Source, read: Reader) -> Result<Vec<Self>> {
        let written = parse_loosely(&source)?;
        let is_composed = written.get("extends").or(written.get("each")).is_some();
        if !is_composed && placeholders::names_in(&written["steps"]).is_empty() {
            let case = Self::checked(source, &written, None, String::new(), Outlook::default())?;
            return Ok(vec![case]);
        }
        let variants = each::variants(extended(source, read, 0)?)?;
        let case = |(variant, document)| Self::of(document, variant, Outlook::default());
        variants.into_iter().map(case).collect()
    }

    pub(super) fn of(document: Node, variant: String, outlook: Outlook) -> Result<Self> {
        let written = document.source()?.parse()?;
        let source = placeholders::with_valid_regexes(&document).source()?;
        Self::checked(source, &written, Some(document), variant, outlook)
    }

    fn checked(
        source: Source,
        written: &Value,
        document: Option<Node>,
        variant: String,
        outlook: Outlook,
    ) -> Result<Self> {
        let mut file: CaseFile = source.parse()?;
        file.outlook = outlook;
        let warnings = check_all(&file, written, &source)?;
        let folder_of = |location| folder_of(source.file_of(location));
        for server in file.servers.values_mut() {
            server.value.resolve_paths(&folder_of(&server.referenced));
        }
        if let Some(command) = &mut file.command {
            command.value.resolve(&folder_of(&command.referenced));
        }
        for from in file.copy.values_mut() {
            let path = folder_of(&from.referenced).join(&from.value);
            if let Err(cause) = path.metadata() {
                let problem = format!("could not read {}: {cause}", path.display());
                return Err(source.error_at(source.span(&from.referenced), &problem));
            }
            from.value = path.display().to_string();
        }
        resolve_paths(&mut file.steps.value, &source, &variant);
        let unfilled = document.filter(|_| !placeholders::names_in(&written["steps"]).is_empty());
        Ok(Self {
            source,
            file,
            unfilled,
            warnings,
            variant,
            feed: None,
        })
    }

    /// Takes the steps of `document` after its own, and checks them. Its source is then theirs alone.
    pub(super) fn grow(&mut self, document: Node, written: &Value) -> Result {
        self.source = placeholders::with_valid_regexes(&document).source()?;
        let steps = steps_in(&self.source, &self.variant)?;
        let speaks_to_gateway = |step: &&Line| step.value.needs() == Needs::Gateway;
        if let Some(step) = steps.iter().find(speaks_to_gateway)
            && !self.is_for_gateway()
        {
            let problem = "this step speaks to a gateway; name one with `--client`, or give the case a `front`";
            return Err((self.source).error_at(self.source.span(&step.referenced), problem));
        }
        self.file.steps.value.extend(steps);
        self.unfilled = Some(document).filter(|_| !placeholders::names_in(written).is_empty());
        check_all(&self.file, written, &self.source).map(drop)
    }

    /// The steps with their placeholders filled, if they have any.
    pub(super) fn filled_steps(&self, variables: &Variables) -> Result<Option<Vec<Line>>> {
        let Some(mut document) = self.unfilled.clone() else {
            return Ok(None);
        };
        document.retain(|key| key == "steps");
        let source = placeholders::filled(&document, variables).source()?;
        steps_in(&source, &self.variant).map(Some)
    }
}

/// Returns the warnings.
fn check_all(file: &CaseFile, written: &Value, source: &Source) -> Result<Vec<String>> {
    check::check(file, source)?;
    gateway::check(file, source)?;
    live::check(file, source)?;
    placeholders::check(file, written, source)?;
    match file.outlook.more_may_come {
        true => doubts::check_texts(file, written, source).map(|()| Vec::new()),
        false => doubts::check(file, written, source),
    }
}

fn steps_in(source: &Source, variant: &str) -> Result<Vec<Line>> {
    #[derive(Deserialize)]
    struct Steps {
        steps: Vec<Line>,
    }
    let Steps { mut steps } = source.parse()?;
    resolve_paths(&mut steps, source, variant);
    Ok(steps)
}

/// Where a file is no YAML, or past a limit, the parser of a case says so in better words.
fn parse_loosely(source: &Source) -> Result<Value> {
    source
        .parse()
        .map_err(|error| source.parse::<CaseFile>().err().unwrap_or(error))
}

fn folder_of(file: &Path) -> PathBuf {
    let file = std::path::absolute(file).unwrap_or_default();
    file.parent().map(Path::to_owned).unwrap_or_default()
}

fn resolve_paths(steps: &mut [Line], source: &Source, variant: &str) {
    for step in steps {
        match &mut step.value {
            // Two cases of one folder never share a snapshot.
            Step::ExpectSnapshot(snapshot) => {
                let case = crate::yaml::stem(source.path()) + variant;
                snapshot.resolve_path(&folder_of(source.path()).join("snapshots").join(case));
            }
            Step::Run(run) => run
                .0
                .command
                .resolve(&folder_of(source.file_of(&step.referenced))),
            _ => {}
        }
    }
}

pub(super) fn extended(source: Source, read: Reader, depth: usize) -> Result<Node> {
    let folder = source
        .path()
        .parent()
        .map(Path::to_owned)
        .unwrap_or_default();
    let mut own = Node::of(&Arc::new(source));
    let Some(reference) = own.get("extends").cloned() else {
        return Ok(own);
    };
    let name = reference
        .text()
        .ok_or_else(|| reference.error("`extends` takes the name of one file"))?;
    if depth == LONGEST_CHAIN {
        return Err(reference.error("these files extend each other in a circle"));
    }
    // An error of several lines already points into a file.
    let base = read(&folder.join(name)).map_err(|error| match error.message().contains('\n') {
        true => error,
        false => reference.error(error.message()),
    })?;
    base.parse::<serde_json::Map<String, Value>>()?;
    own.retain(|key| key != "extends");
    Ok(own.over(extended(base, read, depth + 1)?))
}
