//! Finds a server's tool under the name that a client gave it.
//!
//! Clients prefix, sanitise, shorten and hash names. An offered name belongs to the one known tool
//! that explains it best, and to none if two explain it equally well.

mod likeness;
mod listing;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use self::likeness::{Likeness, Words, could_hold, likeness, skeleton};
use self::listing::{Listed, Listing};
use super::OfferedTool;
use super::pattern::fill;
use crate::journal::{Event, Journal, ServerEvent};

/// Tried when a profile does not say how its client names tools.
const COMMON_FORMS: [&str; 9] = [
    "mcp__{server}__{tool}",
    "mcp_{server}_{tool}",
    "{server}__{tool}",
    "{server}_{tool}",
    "{server}-{tool}",
    "{server}.{tool}",
    "{server}/{tool}",
    "{server}:{tool}",
    "{tool}",
];

/// A template for the client's name of a tool.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(inline, with = "String", extend("pattern" = r"\{tool\}"))]
pub(super) struct NameForm(String);

impl TryFrom<String> for NameForm {
    type Error = String;

    fn try_from(form: String) -> Result<Self, String> {
        if !form.contains("{tool}") || fill(&form, &[("server", ""), ("tool", "")]).contains('{') {
            return Err(format!(
                "`{form}` must hold `{{tool}}`, and may hold `{{server}}`"
            ));
        }
        Ok(Self(form))
    }
}

/// The evidence that an offered tool is a listed one, weightiest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    same_description: bool,
    likeness: Likeness,
    listed: bool,
    description_kept: usize,
    properties_kept: usize,
}

/// The weaker evidence that an offered tool may be a listed one, weightiest first.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Suspicion {
    fit: Option<Fit>,
    /// The length of the listed tool's description that it has.
    description: usize,
    /// How much of the server's and the tool's name it has, and whether the tool's is whole.
    name: Option<(usize, bool)>,
}

/// The client's way to name tools, and the tools that servers have listed so far.
#[derive(Clone, Debug, Default)]
pub(super) struct Resolver {
    form: Option<NameForm>,
    listed: Arc<Listing>,
    entries_read: usize,
}

impl Resolver {
    pub fn new(form: Option<NameForm>) -> Self {
        Self {
            form,
            ..Self::default()
        }
    }

    /// Reads the `tools/list` replies that the journal has gained.
    pub fn learn(&mut self, journal: &Journal) {
        let entries = journal.since(self.entries_read);
        for entry in &entries {
            if let Event::Server {
                server,
                event: ServerEvent::Sent { message, .. },
            } = &entry.event
            {
                let tools = message["result"]["tools"].as_array().into_iter().flatten();
                for tool in tools.filter_map(|tool| Listed::read(server, tool)) {
                    // Earlier requests share the listing, so it is copied only for a change.
                    if !self.listed.knows(&tool) {
                        Arc::make_mut(&mut self.listed).add(tool);
                    }
                }
            }
        }
        self.entries_read += entries.len();
    }

    /// The server and name of each tool.
    pub fn listed(&self) -> impl Iterator<Item = (&str, &str)> {
        (self.listed.tools.iter()).map(|tool| (tool.server.as_str(), tool.name.as_str()))
    }

    /// The name that the client most likely gives a tool. Its own tools have no server.
    pub fn likely_name(&self, server: Option<&str>, tool: &str) -> String {
        let form = self.form.as_ref().map_or(COMMON_FORMS[0], |form| &form.0);
        server.map_or(tool.into(), |server| {
            fill(form, &[("server", server), ("tool", tool)])
        })
    }

    pub fn find<'a>(
        &self,
        server: &str,
        tool: &str,
        offered: impl Iterator<Item = &'a OfferedTool>,
    ) -> Option<&'a OfferedTool> {
        let (listed, unlisted) = (self.listed.get(server, tool), Listed::bare(server, tool));
        let wanted = listed.unwrap_or(&unlisted);
        let mut candidates: Vec<_> = offered
            .filter_map(|candidate| {
                Some((self.fit(wanted, listed.is_some(), candidate)?, candidate))
            })
            .collect();
        candidates.sort_by_key(|(fit, _)| Reverse(*fit));
        candidates.into_iter().find_map(|(fit, candidate)| {
            let words = Words::of(&candidate.name);
            let mut rivals = self.listed.rivals(wanted, candidate, &words);
            (!rivals.any(|rival| self.fit(rival, true, candidate) >= Some(fit)))
                .then_some(candidate)
        })
    }

    /// The server and name of the listed tool that `offered` is.
    pub fn owner(&self, offered: &OfferedTool) -> Option<(&str, &str)> {
        let tools = self.listed.tools.iter();
        let best = tools.max_by_key(|tool| self.fit(tool, true, offered))?;
        self.find(&best.server, &best.name, std::iter::once(offered))
            .map(|_| (best.server.as_str(), best.name.as_str()))
    }

    /// Weaker than `find`: an offered tool that could be this one, and that no other explains better.
    pub fn suspect<'a>(
        &self,
        server: &str,
        tool: &str,
        mut offered: impl Iterator<Item = &'a OfferedTool>,
    ) -> Option<&'a OfferedTool> {
        let wanted = self.listed.get(server, tool)?;
        offered.find(|candidate| {
            let words = Words::of(&candidate.name);
            let own = self.suspicion(wanted, candidate, &words);
            let mut rivals = self.listed.rivals(wanted, candidate, &words);
            own > Suspicion::default()
                && !rivals.any(|rival| self.suspicion(rival, candidate, &words) > own)
        })
    }

    fn suspicion(&self, tool: &Listed, offered: &OfferedTool, words: &Words) -> Suspicion {
        /// A shorter text is in other tools' descriptions by chance.
        const TELLING_DESCRIPTION: usize = 24;
        let description = offered.trimmed_description();
        let shared = tool.descriptions.iter().filter_map(|own| {
            let length = own.len().min(description.len());
            let overlaps = description.contains(own)
                || own.starts_with(description.trim_end_matches(['.', '…']));
            overlaps.then_some((length, own == description))
        });
        let shared = shared.max();
        // The client's own tools have descriptions of their own.
        let could_be_foreign = shared.is_some()
            || description.is_empty()
            || description == tool.name
            || words.skeleton.starts_with("mcp");
        let telling = shared.filter(|(length, is_same)| *is_same || *length >= TELLING_DESCRIPTION);
        Suspicion {
            fit: self.fit(tool, true, offered),
            description: telling.map_or(0, |(length, _)| length),
            name: could_be_foreign
                .then(|| self.name_kept(tool, words))
                .flatten(),
        }
    }

    /// How much of the names of `tool` and its server is in `words`, if that may be all that a client left of them.
    fn name_kept(&self, tool: &Listed, words: &Words) -> Option<(usize, bool)> {
        let (server, name) = (skeleton(&tool.server), skeleton(&tool.name));
        let may_be_bare = self
            .form
            .as_ref()
            .is_none_or(|form| !form.0.contains("{server}"));
        let is_marked = words.skeleton.starts_with("mcp");
        let has_server = words.has(&server);
        // Behind a prefix, the server's name may be shortened or an alias. Another server's is not.
        let lacks_server = !has_server
            && !self
                .listed
                .servers()
                .any(|other| words.has(&skeleton(other)));
        let whole = match words.has(&name) {
            true if has_server => Some(server.len() + name.len()),
            true if lacks_server
                && (is_marked || may_be_bare)
                && words.tails().any(|tail| tail == name) =>
            {
                Some(name.len())
            }
            _ => None,
        };
        let cut = ["mcp", ""].map(|prefix| words.kept_of(&format!("{prefix}{server}{name}")));
        let hashed = ((has_server || lacks_server) && words.ends_in_digest()).then_some(0);
        let whole = whole.map(|kept| (kept + if is_marked { "mcp".len() } else { 0 }, true));
        let parts = cut.into_iter().chain([hashed]).flatten();
        parts.map(|kept| (kept, false)).chain(whole).max()
    }

    fn fit(&self, tool: &Listed, listed: bool, offered: &OfferedTool) -> Option<Fit> {
        if !could_hold(&offered.name, &tool.name) {
            return None;
        }
        let description = offered.trimmed_description();
        let kept = tool
            .descriptions
            .iter()
            .filter(|own| description.contains(*own));
        let description_kept = kept.map(String::len).max().unwrap_or(0);
        let undescribed = tool.descriptions.is_empty();
        let agrees = description_kept > 0 || (undescribed && description.is_empty());
        let server_has_listed = || self.listed.has_server(&tool.server);

        let declared = self.form.as_ref().map(|form| [form.0.as_str()]);
        let forms = declared.as_ref().map_or(&COMMON_FORMS[..], |form| form);
        let likeness = forms.iter().filter_map(|form| {
            let full = fill(form, &[("server", &tool.server), ("tool", &tool.name)]);
            let likeness = likeness(&full, &offered.name)?;
            let credible = if !form.contains("{server}") {
                // Only the description tells a bare name from one of the client's own tools.
                listed && (agrees || (undescribed && declared.is_some()))
            } else if declared.is_some() || form.starts_with("mcp") {
                true
            } else if listed {
                // The client's own `web_search` is not the `search` of a server `web`.
                agrees || undescribed || description.is_empty()
            } else {
                !server_has_listed()
            };
            let explained = match likeness {
                Likeness::Exact | Likeness::Sanitised | Likeness::Collapsed => true,
                Likeness::Shortened => listed || !server_has_listed(),
                Likeness::Suffixed => {
                    listed && (description_kept > 0 || self.listed.collides(tool))
                }
            };
            (credible && explained).then_some(likeness)
        });
        let properties = offered
            .schema
            .as_ref()
            .map_or(&Value::Null, |schema| &schema["properties"]);
        Some(Fit {
            likeness: likeness.max()?,
            same_description: description_kept > 0 && description_kept == description.len(),
            listed,
            description_kept,
            properties_kept: tool
                .properties
                .iter()
                .filter(|key| properties.get(key).is_some())
                .count(),
        })
    }
}
