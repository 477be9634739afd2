//! A screen that is compared with a stored one.

mod masks;
pub(crate) mod stored;

use std::path::{Path, PathBuf};
use std::time::Duration;

use mcp_rig_servers::duration;
use schemars::JsonSchema;
use serde::Deserialize;

use self::masks::Masks;
pub(crate) use self::masks::Varying;
use crate::Text;
use crate::error::Result;
use crate::terminal::Pattern;
use crate::yaml::{OneOrMany, Scalar, Short, Shorthand, without_empty_defaults};

/// The visible text, as it is stored in a file. Paths of the sandbox, ports, times and secrets are masked.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "Short<SnapshotFields>")]
#[schemars(with = "Short<SnapshotFields>")]
#[must_use]
pub struct Snapshot {
    fields: SnapshotFields,
    /// A case that is built into the binary has none.
    folder: Option<PathBuf>,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(inline, transform = without_empty_defaults)]
struct SnapshotFields {
    /// The file is `snapshots/CASE/NAME.txt` beside the case, or `NAME.CLIENT.txt` with a profile.
    #[schemars(with = "Scalar")]
    name: String,
    /// Regexes for more text that changes from run to run.
    #[serde(default)]
    masks: OneOrMany<String>,
    /// Compares times and durations too.
    #[serde(default)]
    keep_times: bool,
    /// Begins at the first line that has this text.
    #[serde(default)]
    #[schemars(with = "Scalar")]
    from: Option<String>,
    /// Ends with the first line from there on that has this text.
    #[serde(default)]
    #[schemars(with = "Scalar")]
    to: Option<String>,
    /// Replaces the case's `wait`.
    #[serde(default, deserialize_with = "duration::optional")]
    #[schemars(with = "duration::Written")]
    wait: Option<Duration>,
}

impl Snapshot {
    /// The file is `NAME.txt` in `folder`, or `NAME.CLIENT.txt` if the rig has a profile.
    pub fn new(folder: impl Into<PathBuf>, name: impl Into<String>) -> Self {
        let fields = SnapshotFields {
            name: name.into(),
            ..SnapshotFields::default()
        };
        Self {
            fields,
            folder: Some(folder.into()),
        }
    }

    /// Also masks what this regex matches.
    pub fn mask(mut self, regex: impl Into<String>) -> Self {
        self.fields.masks.0.push(regex.into());
        self
    }

    /// Compares times and durations too.
    pub fn keep_times(mut self) -> Self {
        self.fields.keep_times = true;
        self
    }

    /// Begins at the first line that has this text.
    pub fn from_line(mut self, text: impl Into<String>) -> Self {
        self.fields.from = Some(text.into());
        self
    }

    /// Ends with the first line, from the beginning on, that has this text.
    pub fn to_line(mut self, text: impl Into<String>) -> Self {
        self.fields.to = Some(text.into());
        self
    }

    /// How long to wait for it, instead of the rig's usual time.
    pub fn wait(mut self, wait: Duration) -> Self {
        self.fields.wait = Some(wait);
        self
    }

    pub(crate) fn own_wait(&self) -> Option<Duration> {
        self.fields.wait
    }

    pub(crate) fn resolve_path(&mut self, folder: &Path) {
        self.folder = Some(folder.to_owned());
    }

    /// No two clients draw the same screen, so each has its own file.
    pub(crate) fn file(&self, client: Option<&str>) -> Result<PathBuf, String> {
        let folder = self.folder.as_ref().ok_or(
            "a snapshot is stored beside its case's file, and this case has none: it is built into the program",
        )?;
        let client = client.map(|name| format!(".{}", name.replace('/', "_")));
        Ok(folder.join(format!(
            "{}{}.txt",
            self.fields.name,
            client.unwrap_or_default()
        )))
    }

    pub(crate) fn view(&self, varying: &Varying) -> Result<View, String> {
        let (from, to) = self.fields.check()?;
        let masks = Masks::new(varying, &self.fields.masks.0, self.fields.keep_times)?;
        Ok(View { masks, from, to })
    }
}

impl SnapshotFields {
    fn check(&self) -> Result<(Option<Bound>, Option<Bound>), String> {
        let is_plain = |c: char| c.is_alphanumeric() || "_- ".contains(c);
        if self.name.trim().is_empty() || !self.name.chars().all(is_plain) {
            return Err(format!(
                "`{}` is not a snapshot's name: use letters, digits, `_` and `-`, with no folder or ending",
                self.name
            ));
        }
        masks::compile_own(&self.masks.0)?;
        let bound = |text: &Option<String>| text.as_deref().map(Bound::new).transpose();
        Ok((bound(&self.from)?, bound(&self.to)?))
    }
}

struct Bound(Text, Pattern);

impl Bound {
    fn new(text: &str) -> Result<Self, String> {
        let text = Text::new(text);
        let pattern = text.compile().map_err(|error| error.message().to_owned())?;
        Ok(Self(text, pattern))
    }

    fn find(&self, lines: &[&str]) -> Result<usize, String> {
        let found = lines.iter().position(|line| self.1.is_in(line));
        found.ok_or_else(|| format!("no line of the snapshot has {}", self.0))
    }
}

/// Turns a screen into what is compared and stored.
pub(crate) struct View {
    masks: Masks,
    from: Option<Bound>,
    to: Option<Bound>,
}

impl View {
    /// The error says why this screen cannot be a snapshot.
    pub(crate) fn of(&self, screen: &str) -> Result<String, String> {
        // Before the cut, which could go through a wrapped secret.
        let screen = self.masks.hide_known(screen);
        let mut lines: Vec<_> = screen.lines().collect();
        if let Some(from) = &self.from {
            lines.drain(..from.find(&lines)?);
        }
        if let Some(to) = &self.to {
            lines.truncate(to.find(&lines)? + 1);
        }
        let text = lines.join("\n");
        if text.trim().is_empty() {
            return Err("the screen is blank".into());
        }
        let masked = self.masks.hide_the_rest(&text);
        masked.ok_or_else(|| "the masks hide everything, so the snapshot could never fail".into())
    }
}

impl Shorthand for SnapshotFields {
    const EXPECTED: &str = "a name, or a map with `name` and `masks`";

    fn from_text(name: &str) -> Option<Self> {
        Some(Snapshot::new("", name).fields)
    }
}

impl TryFrom<Short<SnapshotFields>> for Snapshot {
    type Error = String;

    fn try_from(Short(fields): Short<SnapshotFields>) -> Result<Self, String> {
        fields.check()?;
        Ok(Self {
            fields,
            folder: None,
        })
    }
}
