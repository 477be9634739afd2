//! Tells what a main request adds to those before it.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use super::api::{Conversation, Item, Pairs, SaidCall};
use super::deferred::is_lookup;
use super::{Api, ClientRules, ToolCall, ToolResult};

/// How often each thing occurs, by its hash.
type Counts = HashMap<u64, usize>;

#[derive(Default)]
pub(super) struct History {
    /// Of the last accepted request. Comparing with that one alone survives a compaction.
    previous: Counts,
    previous_length: usize,
    /// The most in any accepted request. Clients rewrite and drop old results, and a new process
    /// may resume any conversation.
    ever: Counts,
    /// No request of the client's latest process has been accepted yet.
    launched: bool,
    /// Of the calls that the model has made.
    given_ids: HashSet<String>,
    given_names: HashSet<String>,
    /// In order, without tool searches.
    given: Vec<ToolCall>,
}

#[derive(Default)]
pub(super) struct News {
    pub user_texts: Vec<String>,
    pub tool_results: Vec<ToolResult>,
    pub stray_results: Vec<ToolResult>,
}

/// The same for a request and its retries. System text is left out: clients put the time in it.
pub(super) fn fingerprint(conversation: &Conversation) -> u64 {
    hash((
        dialogue(conversation).collect::<Vec<_>>(),
        &conversation.continues,
    ))
}

impl History {
    pub fn note_launch(&mut self) {
        self.launched = true;
    }

    pub fn note_calls(&mut self, calls: &[ToolCall]) {
        for call in calls {
            if self.given_ids.insert(call.id.clone()) && !is_lookup(Some(&call.id)) {
                self.given.push(call.clone());
            }
            self.given_names.insert(call.name.clone());
        }
    }

    /// Whether `result`, which its request pairs with `call`, answers a call that the model made.
    fn is_answer(&self, api: Api, result: &ToolResult, call: Option<&SaidCall>) -> bool {
        let agrees = |own: &Option<String>, other: &str| {
            other.is_empty() || own.as_ref().is_none_or(|own| own == other)
        };
        match (&result.call_id, call) {
            (Some(id), _) if self.given_ids.contains(id) => true,
            // Providers let a client give a call another id, if its result has that one too.
            (id, Some(call)) => {
                self.given_names.contains(&call.name)
                    && agrees(id, &call.id)
                    && agrees(&result.name, &call.name)
            }
            (None, None) if !api.pairs_by_id() => match &result.name {
                Some(name) => self.given_names.contains(name),
                None => !self.given_names.is_empty(),
            },
            (_, None) => false,
        }
    }

    /// Where the client has changed the id, the call is the latest that is most like the paired one.
    fn call_number(&self, result: &ToolResult, call: Option<&SaidCall>) -> Option<usize> {
        let latest = |is_it: &dyn Fn(&ToolCall) -> bool| self.given.iter().rposition(is_it);
        let name = call.map(|it| &it.name).or(result.name.as_ref());
        let arguments = call.map(|it| &it.arguments);
        latest(&|it| Some(&it.id) == result.call_id.as_ref())
            .or_else(|| latest(&|it| Some(&it.name) == name && Some(&it.arguments) == arguments))
            .or_else(|| latest(&|it| Some(&it.name) == name))
            .map(|index| index + 1)
    }

    /// `prompted` says that the user has submitted a prompt that no request has brought yet.
    pub fn news(
        &self,
        api: Api,
        conversation: &Conversation,
        prompted: bool,
        rules: &ClientRules,
    ) -> News {
        let mut news = News::default();
        let mut counts = Counts::new();
        let mut pairs = Pairs::of(conversation, api).results.into_iter();
        let mut brings_result = false;
        for item in dialogue(conversation) {
            let (key, by_id) = key(item);
            let count = counts.entry(key).or_default();
            *count += 1;
            let earlier = if by_id || self.launched {
                &self.ever
            } else {
                &self.previous
            };
            let is_new = conversation.continues.is_some()
                || *count > earlier.get(&key).copied().unwrap_or(0);
            match item {
                Item::User(text) if is_new => news.user_texts.push(text.clone()),
                Item::Result(result) => {
                    let call = pairs.next().and_then(|(_, call)| call);
                    brings_result |= is_new;
                    if is_new && !is_lookup(result.call_id.as_deref()) {
                        match self.is_answer(api, result, call) {
                            true => news.tool_results.push(ToolResult {
                                call_number: self.call_number(result, call),
                                ..result.clone()
                            }),
                            false => news.stray_results.push(result.clone()),
                        }
                    }
                }
                _ => {}
            }
        }
        let started_again = dialogue(conversation).count() < self.previous_length;
        let lacks_prompt = match self.launched {
            true => !news.user_texts.iter().any(|text| rules.is_prompt(text)),
            false => (prompted || started_again) && news.user_texts.is_empty(),
        };
        if lacks_prompt && !brings_result {
            news.user_texts = conversation.closing_user_texts();
        }
        news
    }

    pub fn accept(&mut self, conversation: &Conversation) {
        self.launched = false;
        self.previous.clear();
        self.previous_length = dialogue(conversation).count();
        for item in dialogue(conversation) {
            let (key, _) = key(item);
            let count = self.previous.entry(key).or_default();
            *count += 1;
            let most = self.ever.entry(key).or_default();
            *most = (*most).max(*count);
        }
    }
}

fn dialogue(conversation: &Conversation) -> impl Iterator<Item = &Item> {
    conversation
        .items
        .iter()
        .filter(|item| !matches!(item, Item::System(_)))
}

/// An item's identity, and whether that is a call id.
fn key(item: &Item) -> (u64, bool) {
    match item {
        Item::Result(ToolResult {
            call_id: Some(id), ..
        }) => (hash(id), true),
        _ => (hash(item), false),
    }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
