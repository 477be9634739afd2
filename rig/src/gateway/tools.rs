//! Finding a server's tool among those that a gateway lists.

use std::collections::BTreeSet;

use serde_json::Value;

use super::Front;

/// One entry of `tools/list`.
#[derive(Clone, Debug)]
pub(crate) struct Listed {
    /// The server whose endpoint listed it, if each has its own.
    pub endpoint: Option<String>,
    pub tool: Value,
}

/// A gateway may rename a tool in any way to avoid a collision, but it keeps the description.
pub(crate) struct Naming<'a> {
    pub front: &'a Front,
    /// The server, name and description of each tool that a server has listed with a description.
    pub described: &'a BTreeSet<(String, String, String)>,
}

impl Naming<'_> {
    /// The entries that stand for this tool. More than one means that a client cannot tell them apart.
    pub(crate) fn find<'l>(
        &self,
        listing: &'l [Listed],
        server: &str,
        tool: &str,
    ) -> Vec<&'l Value> {
        let tools: Vec<_> = at_endpoint(listing, server).collect();
        let own: Vec<_> = self
            .described
            .iter()
            .filter(|it| it.0 == server && it.1 == tool)
            .collect();
        let by_description = tools.iter().find(|it| {
            let text = it["description"].as_str().unwrap_or_default();
            own.iter().any(|own| text.contains(&own.2)) && self.owner(it) == Some((server, tool))
        });
        let usual = Value::from(self.front.name_for(server, tool));
        let by_name = || {
            tools
                .iter()
                .find(|it| it["name"] == usual && self.owner(it).is_none())
        };
        match by_description.or_else(by_name) {
            Some(found) => tools
                .iter()
                .filter(|it| it["name"] == found["name"])
                .copied()
                .collect(),
            None => Vec::new(),
        }
    }

    /// Also those that may stand for it, where no description can tell.
    pub(crate) fn suspect<'l>(
        &self,
        listing: &'l [Listed],
        server: &str,
        tool: &str,
    ) -> Vec<&'l Value> {
        let mut found = self.find(listing, server, tool);
        let letters = |name: &str| {
            name.to_lowercase()
                .replace(|c: char| !c.is_alphanumeric(), "")
        };
        let spellings =
            [self.front.name_for(server, tool), format!("{server}{tool}")].map(|it| letters(&it));
        let has_no_pattern = self.front.tool_name.is_none() && !self.front.is_per_server();
        let is_like = |name: &str| {
            spellings.contains(&letters(name)) || has_no_pattern && name.contains(tool)
        };
        found.extend(
            at_endpoint(listing, server)
                .filter(|it| it["name"].as_str().is_some_and(is_like) && self.owner(it).is_none()),
        );
        found
    }

    /// The one tool whose description the entry has.
    fn owner(&self, entry: &Value) -> Option<(&str, &str)> {
        let text = entry["description"].as_str()?;
        let mut candidates: Vec<_> = self
            .described
            .iter()
            .filter(|it| text.contains(&it.2))
            .collect();
        // "Reads" is in "Reads aloud", too.
        let longest = candidates.iter().map(|it| it.2.len()).max()?;
        candidates.retain(|it| it.2.len() == longest);
        match candidates[..] {
            [(server, tool, _)] => Some((server, tool)),
            _ => None,
        }
    }
}

fn at_endpoint<'l>(listing: &'l [Listed], server: &str) -> impl Iterator<Item = &'l Value> {
    let entries = listing.iter();
    entries
        .filter(move |it| it.endpoint.as_ref().is_none_or(|it| it == server))
        .map(|it| &it.tool)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_name_that_another_tool_has_taken_does_not_count() {
        let front = Front::default().tool_name("{server}__{tool}");
        let described = [("a-b", "Dash."), ("a_b", "Underscore.")];
        let naming = Naming {
            front: &front,
            described: &described
                .map(|(server, text)| (server.into(), "x".into(), text.into()))
                .into(),
        };
        let listed = |name, description| Listed {
            endpoint: None,
            tool: json!({ "name": name, "description": description }),
        };
        let mut listing = vec![listed("a_b__x", "[a-b] Dash."), listed("c__y", "")];
        assert_eq!(naming.find(&listing, "a-b", "x")[0]["name"], "a_b__x");
        assert_eq!(naming.find(&listing, "c", "y").len(), 1);
        assert!(naming.find(&listing, "a_b", "x").is_empty());
        listing.push(listed("a_b__x", "Underscore."));
        assert_eq!(naming.find(&listing, "a_b", "x").len(), 2);
        for (name, is_suspect) in [
            ("fs-echo", true),
            ("fs2__echo", false),
            ("fs__echo_all", false),
        ] {
            let listing = [listed(name, "")];
            assert_eq!(
                naming.suspect(&listing, "fs", "echo").len(),
                usize::from(is_suspect)
            );
        }
    }
}
