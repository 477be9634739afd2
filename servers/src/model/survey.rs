//! Loading every tool that the servers have listed, as `mcp-rig inspect` needs.

use std::num::NonZeroUsize;

use serde_json::json;

use super::deferred::{self, Lookup};
use super::pattern::fill;
use super::request::CallStyle;
use super::rules::{CodeMode, ToolSearch};
use super::{ClientRules, OfferedTool, Request};

/// Clients cut what code prints, so the tools that did not fit are asked for again, fewer at once.
const DESCRIBED_AT_ONCE: [usize; 3] = [100, 6, 1];

#[derive(Default)]
pub(super) struct Survey {
    rounds: usize,
}

/// A listed tool whose description the model has not got.
struct Hidden<'a> {
    /// The client's.
    name: String,
    server: &'a str,
    tool: &'a str,
}

impl Survey {
    /// None once there is nothing more to learn.
    pub fn lookups(
        &mut self,
        request: &Request,
        rules: &ClientRules,
    ) -> Result<Vec<Lookup>, String> {
        let round = self.rounds;
        self.rounds += 1;
        if let Some(code) = &rules.code_mode
            && let Some(through) = request.declared(&code.tool)
        {
            return in_code(round, request, code, through);
        }
        let search = rules.tool_search.as_ref().filter(|_| round == 0);
        let lookups =
            search.and_then(|it| Some(searches(request, it, request.declared(&it.tool)?)));
        Ok(lookups.unwrap_or_default())
    }
}

fn in_code(
    round: usize,
    request: &Request,
    code: &CodeMode,
    through: &OfferedTool,
) -> Result<Vec<Lookup>, String> {
    if round == 0 {
        return Ok(vec![Lookup::through(through, code.list.clone().into())]);
    }
    if !request.named.iter().any(|it| it.style == CallStyle::Code) {
        return Err("what the client's code mode printed is no list of tools".into());
    }
    let Some((describe, at_once)) = code.describe.as_ref().zip(DESCRIBED_AT_ONCE.get(round - 1))
    else {
        return Ok(Vec::new());
    };
    let lookup = |batch: &[Hidden]| {
        let names = json!(batch.iter().map(|it| &it.name).collect::<Vec<_>>());
        // With the round in it, a batch that comes again is not taken for one that was tried.
        let code = fill(describe, &[("names", &names.to_string())]) + &"\n".repeat(round);
        Lookup::through(through, code.into())
    };
    Ok(hidden(request, false)
        .chunks(*at_once)
        .map(lookup)
        .collect())
}

fn searches(request: &Request, search: &ToolSearch, through: &OfferedTool) -> Vec<Lookup> {
    let lookup = |batch: &[Hidden]| {
        let names: Vec<_> = batch.iter().map(|it| it.name.as_str()).collect();
        deferred::search_for(
            through,
            search,
            &names.join(","),
            batch[0].server,
            batch[0].tool,
        )
    };
    let hidden = hidden(request, search.listed_after.is_none());
    hidden
        .chunks(search.at_once.map_or(1, NonZeroUsize::get))
        .map(lookup)
        .collect()
}

/// With `guesses`, also those that the request does not name.
fn hidden(request: &Request, guesses: bool) -> Vec<Hidden<'_>> {
    let is_hidden = |name: &&str| {
        request
            .named
            .iter()
            .any(|it| it.name == *name && it.description.is_none())
    };
    let all = request.resolver.listed().filter_map(|(server, tool)| {
        let name = match request.may_offer(server, tool) {
            Some(name) => Some(name).filter(is_hidden)?.to_owned(),
            None => guesses.then(|| request.resolver.likely_name(Some(server), tool))?,
        };
        Some(Hidden { name, server, tool })
    });
    all.collect()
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
            // What goes through a dispatcher is never declared, so no provider judges it.
            found.map_or(hides_names, |it| {
                it.style != CallStyle::Dispatched && self.declared(&it.name).is_none()
            })
        };
        let listed = self.resolver.listed();
        listed
            .filter(|(server, tool)| is_unloaded(self.find(Some(server), tool)))
            .map(|(server, tool)| (server.into(), tool.into()))
            .collect()
    }
}
