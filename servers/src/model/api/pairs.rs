//! Pairs the results in a request with its calls, as the request's API does.

use std::collections::{HashMap, VecDeque};

use super::{Api, Conversation, Item, SaidCall};
use crate::model::ToolResult;

#[derive(Default)]
pub(in crate::model) struct Pairs<'a> {
    /// Every result, in order, with its call.
    pub results: Vec<(&'a ToolResult, Option<&'a SaidCall>)>,
    /// The calls that have no result where the API wants it.
    pub unanswered: Vec<&'a SaidCall>,
}

impl Api {
    /// On the other APIs, ids are optional.
    pub(in crate::model) fn pairs_by_id(self) -> bool {
        !matches!(self, Self::Gemini | Self::Ollama)
    }

    /// Whether it is too late for the results of earlier calls once `item` comes.
    fn closes_calls(self, item: &Item, follows_model: bool) -> bool {
        match (self, item) {
            (Self::Responses, _) | (_, Item::System(_) | Item::Result(_)) => false,
            (Self::Chat, _) => true,
            // These join the messages of one role that follow each other.
            (_, Item::Model) => !follows_model,
            (_, Item::User(_)) => self == Self::Anthropic,
        }
    }
}

impl<'a> Pairs<'a> {
    pub fn of(conversation: &'a Conversation, api: Api) -> Self {
        let mut pairs = Self::default();
        let mut said = conversation.said.iter();
        let mut open: VecDeque<&SaidCall> = VecDeque::new();
        // On the Responses API, a call can have several outputs.
        let mut answered = HashMap::new();
        let mut follows_model = false;
        for item in &conversation.items {
            if api.closes_calls(item, follows_model) {
                pairs.unanswered.extend(open.drain(..));
            }
            follows_model = matches!(item, Item::Model);
            match item {
                Item::Model => open.extend(said.next().into_iter().flat_map(|said| &said.calls)),
                Item::Result(result) => {
                    let id = result.call_id.as_ref();
                    let mut at = open.iter().position(|call| Some(&call.id) == id);
                    if at.is_none() && !api.pairs_by_id() {
                        let name = result.name.as_ref();
                        at = open
                            .iter()
                            .position(|call| Some(&call.name) == name)
                            .or(Some(0));
                    }
                    let call = at
                        .and_then(|at| open.remove(at))
                        .or_else(|| answered.get(&id).copied());
                    if let (Api::Responses, Some(call)) = (api, call) {
                        answered.insert(id, call);
                    }
                    pairs.results.push((result, call));
                }
                Item::System(_) | Item::User(_) => {}
            }
        }
        pairs.unanswered.extend(open);
        pairs
    }
}
