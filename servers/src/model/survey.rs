//! Loading every tool that the servers have listed, as `mcp-rig inspect` needs.

use std::collections::HashSet;
use std::num::NonZeroUsize;

use super::deferred::{self, Lookup};
use super::pattern::fill;
use super::request::CallStyle;
use super::{ClientRules, OfferedTool, Request};

/// Each name is asked about once.
#[derive(Default)]
pub(super) struct Survey {
    asked: HashSet<String>,
    has_listed: bool,
}

impl Survey {
    /// None once there is nothing more to learn.
    pub fn lookups(
        &mut self,
        request: &Request,
        rules: &ClientRules,
    ) -> Result<Vec<Lookup>, String> {
        let code = rules.code_mode.as_ref();
        if let Some((code, through)) = code.and_then(|it| Some((it, request.declared(&it.tool)?))) {
            if !std::mem::replace(&mut self.has_listed, true) {
                return Ok(vec![Lookup::through(through, code.list.clone().into())]);
            }
            let mut names = request
                .named
                .iter()
                .filter(|it| it.style == CallStyle::Code);
            if names.next().is_none() {
                return Err("what the client's code mode printed is no list of tools".into());
            }
            let Some(describe) = &code.describe else {
                return Ok(Vec::new());
            };
            let names = self.hidden_names(request, false);
            let describe = |name: &String| fill(describe, &[("name", name)]).into();
            return Ok(names
                .iter()
                .map(|(name, ..)| Lookup::through(through, describe(name)))
                .collect());
        }
        let search = rules.tool_search.as_ref();
        let Some((search, through)) = search.and_then(|it| Some((it, request.declared(&it.tool)?)))
        else {
            return Ok(Vec::new());
        };
        let hidden = self.hidden_names(request, search.listed_after.is_none());
        let lookup = |batch: &[(String, &str, &str)]| {
            let names: Vec<_> = batch.iter().map(|(name, ..)| name.as_str()).collect();
            let (_, server, tool) = batch[0];
            deferred::search_for(through, search, &names.join(","), server, tool)
        };
        Ok(hidden
            .chunks(search.at_once.map_or(1, NonZeroUsize::get))
            .map(lookup)
            .collect())
    }

    /// The client's name, the server and the name of each listed tool that is neither declared nor asked about.
    fn hidden_names<'a>(
        &mut self,
        request: &'a Request,
        guesses: bool,
    ) -> Vec<(String, &'a str, &'a str)> {
        let hidden = request.resolver.listed().filter_map(|(server, tool)| {
            let name = match request.may_offer(server, tool) {
                Some(name) if request.declared(name).is_some() => return None,
                Some(name) => name.to_owned(),
                None if guesses => request.resolver.likely_name(Some(server), tool),
                None => return None,
            };
            Some((name, server, tool))
        });
        hidden
            .filter(|(name, ..)| self.asked.insert(name.clone()))
            .collect()
    }
}

impl Request {
    /// The server and name of each listed tool that this request may keep behind a search or code mode.
    pub(super) fn unloaded_tools(&self, rules: &ClientRules) -> Vec<(String, String)> {
        let search = rules
            .tool_search
            .iter()
            .filter(|it| it.listed_after.is_none());
        let mut ways = search
            .map(|it| &it.tool)
            .chain(rules.code_mode.iter().map(|it| &it.tool));
        let hides_names = ways.any(|tool| self.declared(tool).is_some());
        if self.named.is_empty() && !hides_names {
            return Vec::new();
        }
        let is_unloaded = |found: Option<&OfferedTool>| {
            found.map_or(hides_names, |it| self.declared(&it.name).is_none())
        };
        let listed = self.resolver.listed();
        listed
            .filter(|(server, tool)| is_unloaded(self.find(Some(server), tool)))
            .map(|(server, tool)| (server.into(), tool.into()))
            .collect()
    }
}
