//! Presents the tools of the servers to the model, within the rules of its provider.

mod names;
mod outcome;
mod schema;
mod validation;

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::{Map, Value};

use self::names::Names;
pub use self::outcome::{Outcome, shorten};
pub use self::validation::{Dialect, check_result};
use crate::bugs;
use crate::config::Api;
use crate::mcp::{Server, Servers, Tool};

/// A tool as the model sees it.
#[derive(Clone)]
pub struct Offer {
    pub server: Arc<Server>,
    pub tool: Arc<Tool>,
    pub alias: String,
    pub schema: Value,
    /// The server's names for the arguments that had to be renamed.
    renamed: HashMap<String, String>,
}

impl Offer {
    pub fn restore_keys(&self, arguments: Map<String, Value>) -> Map<String, Value> {
        let restore = |(key, value)| (self.renamed.get(&key).cloned().unwrap_or(key), value);
        arguments.into_iter().map(restore).collect()
    }
}

/// The tools for the next request, and warnings about what had to be left out.
pub fn offer(servers: &Servers, api: Api) -> (Vec<Offer>, Vec<String>) {
    let limit = bugs::tool_limit(match api {
        Api::OpenaiChat => 128,
        Api::Gemini => 512,
        Api::OpenaiResponses | Api::Anthropic | Api::Ollama => usize::MAX,
    });
    let lists = bugs::tool_lists(servers.iter().map(|server| server.tools()).collect());
    let shares = share_out(lists.iter().map(Vec::len).collect(), limit);
    let (mut offers, mut warnings, mut names) = (Vec::new(), Vec::new(), Names::default());
    for ((server, tools), share) in servers.iter().zip(lists).zip(shares) {
        if share < tools.len() {
            let (left_out, name) = (tools.len() - share, &server.name);
            warnings.push(format!(
                "too many tools: the limit is {limit}, so {name} loses its last {left_out}."
            ));
        }
        for tool in tools.into_iter().take(share) {
            let (mut schema, cut) = schema::fit(&tool.schema, api);
            if cut {
                warnings.push(format!(
                    "the schema of {} is recursive or too large, and was simplified.",
                    tool.name
                ));
            }
            let renamed = match api {
                Api::Anthropic => names::rename_keys(&mut schema),
                _ => HashMap::new(),
            };
            let alias = names.alias(&server.name, &tool.name);
            offers.push(bugs::offer(Offer {
                server: server.clone(),
                tool,
                alias,
                schema,
                renamed,
            }));
        }
    }
    (bugs::offers(offers), warnings)
}

/// Takes from the largest servers, so that one of them cannot crowd out the rest.
fn share_out(mut counts: Vec<usize>, limit: usize) -> Vec<usize> {
    for _ in limit..counts.iter().sum() {
        if let Some(largest) = counts.iter_mut().max() {
            *largest -= 1;
        }
    }
    counts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_servers_keep_their_tools() {
        assert_eq!(share_out(vec![200, 2, 100], 128), [63, 2, 63]);
        assert_eq!(share_out(vec![126, 2], 128), [126, 2]);
    }
}
