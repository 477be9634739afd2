//! Starting a case's sandbox without playing its steps.

use std::path::Path;

use serde_json::{Map, Value};

use super::Case;
use crate::error::Result;
use crate::yaml::Source;
use crate::{Profile, TestRigBuilder};

impl Case {
    /// As `load`, but the case may have no steps yet.
    pub(crate) fn load_unfinished(path: &Path) -> Result<Self> {
        let source = Source::read(path)?;
        let lacks_steps = source.parse::<Map<String, Value>>().is_ok_and(|keys| {
            !keys.contains_key("extends")
                && keys.get("steps").is_none_or(|steps| {
                    steps.is_null() || steps.as_array().is_some_and(Vec::is_empty)
                })
        });
        if !lacks_steps {
            return Self::load(path);
        }
        // Every line keeps its number, for errors.
        let empty_steps = regex::Regex::new(r"(?m)^steps:.*$").expect("a valid regex");
        let text = empty_steps.replace(source.text(), "") + "\nsteps: [expect_exit: 0]\n";
        Self::parse(Source::new(source.name(), &text)?)
    }

    /// Why it cannot start with any client.
    pub(crate) fn obstacle(&self) -> Option<String> {
        self.live_is_not_asked_for()
            .or_else(|| {
                self.reason_to_skip(None, super::Mode::default())
                    .filter(|skip| !matches!(skip, super::Skip::Asked(_)))
            })
            .map(|reason| reason.to_string())
    }

    pub(crate) fn builder_by_hand(&self, profile: Option<&Profile>) -> TestRigBuilder {
        self.builder(profile)
    }

    /// The file's keys and values, as they were written.
    pub(crate) fn as_written(&self) -> Result<Map<String, Value>> {
        self.source.parse()
    }

    /// Whether the rig plays a model from a script.
    pub(crate) fn has_script(&self) -> bool {
        self.file.live.is_none() && !(self.has_command() && self.file.model.is_empty())
    }

    pub(crate) fn holds_a_reply(&self) -> bool {
        self.file.model.iter().any(|turn| turn.value.is_held())
    }
}
