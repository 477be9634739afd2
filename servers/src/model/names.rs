//! Finds a server's tool under the name that a client gave it.
//!
//! Clients prefix, sanitise, shorten and hash names. An offered name belongs to the one known tool
//! that explains it best, and to none if two explain it equally well.

#[cfg(test)]
mod tests;

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::OfferedTool;
use super::shorthand::fill;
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
/// No provider's limit forces a name to be shorter than this.
const SHORTEST_CUT_NAME: usize = 56;
/// How much of a shortened name may be a hash or an ellipsis.
const LONGEST_FILLER: usize = 20;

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

/// A tool that a server has listed.
#[derive(Clone, Debug, Default)]
struct Listed {
    server: String,
    name: String,
    /// Every description that it has had.
    descriptions: Vec<String>,
    properties: Vec<String>,
}

/// How an offered name relates to a tool's full name, weakest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    Suffixed,
    Shortened,
    Sanitised,
    Exact,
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

/// The client's way to name tools, and the tools that servers have listed so far.
#[derive(Clone, Debug, Default)]
pub(super) struct Resolver {
    form: Option<NameForm>,
    listed: Arc<Vec<Listed>>,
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
        let entries = journal.entries();
        for entry in &entries[self.entries_read..] {
            if let Event::Server {
                server,
                event: ServerEvent::Sent { message, .. },
            } = &entry.event
            {
                for tool in message["result"]["tools"].as_array().into_iter().flatten() {
                    self.add(server, tool);
                }
            }
        }
        self.entries_read = entries.len();
    }

    fn add(&mut self, server: &str, tool: &Value) {
        let Some(name) = tool["name"].as_str() else {
            return;
        };
        let all = Arc::make_mut(&mut self.listed);
        let index = all
            .iter()
            .position(|known| known.is(server, name))
            .unwrap_or_else(|| {
                all.push(Listed::bare(server, name));
                all.len() - 1
            });
        let listed = &mut all[index];
        let description = tool["description"].as_str().unwrap_or_default().trim();
        if !description.is_empty() && !listed.descriptions.iter().any(|known| known == description)
        {
            listed.descriptions.push(description.into());
        }
        let properties = tool["inputSchema"]["properties"].as_object();
        listed.properties = properties
            .into_iter()
            .flat_map(|map| map.keys().cloned())
            .collect();
    }

    /// The name that the client most likely gives a tool.
    pub fn likely_name(&self, server: &str, tool: &str) -> String {
        let form = self.form.as_ref().map_or(COMMON_FORMS[0], |form| &form.0);
        fill(form, &[("server", server), ("tool", tool)])
    }

    pub fn find<'a>(
        &self,
        server: &str,
        tool: &str,
        offered: impl Iterator<Item = &'a OfferedTool>,
    ) -> Option<&'a OfferedTool> {
        let unlisted = Listed::bare(server, tool);
        let listed = self.listed.iter().find(|known| known.is(server, tool));
        let wanted = listed.unwrap_or(&unlisted);
        let mut best: Option<(Fit, &OfferedTool)> = None;
        for candidate in offered {
            let Some(fit) = self.fit(wanted, listed.is_some(), candidate) else {
                continue;
            };
            let mut rivals = self.listed.iter().filter(|rival| !rival.is(server, tool));
            if best.is_none_or(|(best, _)| fit > best)
                && !rivals.any(|rival| self.fit(rival, true, candidate) >= Some(fit))
            {
                best = Some((fit, candidate));
            }
        }
        best.map(|(_, tool)| tool)
    }

    /// The server and name of the listed tool that `offered` is.
    pub fn owner(&self, offered: &OfferedTool) -> Option<(&str, &str)> {
        let best = self
            .listed
            .iter()
            .max_by_key(|tool| self.fit(tool, true, offered))?;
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
        let wanted = self.listed.iter().find(|known| known.is(server, tool))?;
        offered.find(|candidate| {
            let fit = self.fit(wanted, true, candidate);
            let described_alike = candidate
                .description
                .as_ref()
                .is_some_and(|it| wanted.descriptions.contains(it));
            let mut rivals = self.listed.iter().filter(|rival| !rival.is(server, tool));
            (fit.is_some() || described_alike)
                && !rivals.any(|rival| self.fit(rival, true, candidate) > fit)
        })
    }

    fn fit(&self, tool: &Listed, listed: bool, offered: &OfferedTool) -> Option<Fit> {
        let description = offered.description.as_deref().unwrap_or_default().trim();
        let kept = tool
            .descriptions
            .iter()
            .filter(|own| description.contains(*own));
        let description_kept = kept.map(String::len).max().unwrap_or(0);
        let undescribed = tool.descriptions.is_empty();
        let agrees = description_kept > 0 || (undescribed && description.is_empty());
        let server_has_listed = || self.listed.iter().any(|known| known.server == tool.server);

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
                Likeness::Exact | Likeness::Sanitised => true,
                Likeness::Shortened => listed || !server_has_listed(),
                Likeness::Suffixed => listed && (description_kept > 0 || self.collides(tool)),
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

    /// Whether sanitising gives another tool the same name, so that a client must add to it.
    fn collides(&self, tool: &Listed) -> bool {
        let plain = |tool: &Listed| sanitise(&format!("{}_{}", tool.server, tool.name));
        let own = plain(tool);
        self.listed
            .iter()
            .any(|other| !other.is(&tool.server, &tool.name) && plain(other) == own)
    }
}

impl Listed {
    fn bare(server: &str, name: &str) -> Self {
        Self {
            server: server.into(),
            name: name.into(),
            ..Self::default()
        }
    }

    fn is(&self, server: &str, name: &str) -> bool {
        self.server == server && self.name == name
    }
}

fn sanitise(name: &str) -> String {
    name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_")
}

fn likeness(full: &str, offered: &str) -> Option<Likeness> {
    if full == offered {
        return Some(Likeness::Exact);
    }
    let (plain, offered) = (sanitise(full), sanitise(offered));
    let without_odd = full.replace(
        |letter: char| !letter.is_ascii_alphanumeric() && !"_-".contains(letter),
        "",
    );
    // A name may not start with a digit, so clients put `_` in front.
    if plain == offered
        || offered.strip_prefix('_') == Some(&plain)
        || sanitise(&without_odd) == offered
    {
        return Some(Likeness::Sanitised);
    }
    if plain.len() > offered.len()
        && offered.len() >= SHORTEST_CUT_NAME
        && is_shortened(&plain, &offered)
    {
        return Some(Likeness::Shortened);
    }
    let suffix = offered.strip_prefix(&plain)?.trim_start_matches('_');
    is_hash(suffix).then_some(Likeness::Suffixed)
}

/// Whether `offered` is the start of `full`, then a hash or an ellipsis, then perhaps its end.
fn is_shortened(full: &str, offered: &str) -> bool {
    fn common(a: impl Iterator<Item = u8>, b: impl Iterator<Item = u8>) -> usize {
        a.zip(b).take_while(|(a, b)| a == b).count()
    }
    let start = common(full.bytes(), offered.bytes());
    let rest = &offered[start..];
    let end = common(full.bytes().rev(), rest.bytes().rev());
    let filler = &rest[..rest.len() - end];
    let core = filler.trim_matches('_');
    filler.len() <= LONGEST_FILLER && (core.is_empty() || (is_hash(core) && core.len() >= 3))
}

/// A counter or a digest, as opposed to a word.
fn is_hash(text: &str) -> bool {
    let hexadecimal = text.len() >= 6 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
    text.len() <= LONGEST_FILLER
        && !text.contains('_')
        && (hexadecimal || text.bytes().any(|byte| byte.is_ascii_digit()))
}
