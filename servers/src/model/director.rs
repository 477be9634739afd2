//! Decides what each request is, and what it gets.

mod errands;
mod live;
mod messages;
mod script;

use serde_json::Value;

use self::errands::ERRAND;
use self::live::LiveState;
use self::messages::{exhausted, not_offered};
use self::script::Script;
use super::api::{Conversation, Endpoint};
use super::deferred::{self, LOOKUP_MARK, Lookup};
use super::history::{self, History};
use super::names::Resolver;
use super::pattern::fill;
use super::reply::Reply;
use super::request::CallStyle;
use super::rules::{Evidence, SideRule};
use super::survey::Survey;
use super::turn::Call;
use super::{ClientRules, ModelEvent, Request, RequestKind, Strictness, ToolCall, Turn};
use crate::journal::{Event, Headers, Journal};

/// What the client hears after a failure. It quotes nothing that a case could be waiting for.
const LAST_WORDS: &str = "[mcp-rig: no scripted reply]";

/// A request as it came over HTTP.
pub(super) struct Incoming {
    pub path: String,
    pub headers: Headers,
    pub body: Value,
    pub size: usize,
}

pub(super) struct Director {
    script: Script,
    rules: ClientRules,
    strict: Strictness,
    journal: Journal,
    resolver: Resolver,
    history: History,
    probes: Vec<(Option<String>, String)>,
    /// Whether the latest prompt has yet to get its probes.
    probes_due: bool,
    /// Lookups since the last turn. Each is tried once.
    tried: Vec<Lookup>,
    survey: Option<Survey>,
    last: Option<Answered>,
    prompted: bool,
    requests: u64,
    calls: u64,
    failure: Option<String>,
    live: Option<LiveState>,
}

/// The latest main request, in case it comes again.
struct Answered {
    fingerprint: u64,
    refused: bool,
    /// `None` if a retry is to move on in the script.
    replay: Option<Reply>,
}

impl Director {
    pub fn new(
        script: Vec<Turn>,
        rules: ClientRules,
        strict: Strictness,
        journal: Journal,
    ) -> Self {
        Self {
            script: Script::new(script),
            resolver: Resolver::new(rules.tool_name.clone()),
            rules,
            strict,
            journal,
            history: History::default(),
            probes: Vec::new(),
            probes_due: false,
            tried: Vec::new(),
            survey: None,
            last: None,
            prompted: false,
            requests: 0,
            calls: 0,
            failure: None,
            live: None,
        }
    }

    pub fn probe(&mut self, server: Option<&str>, tool: &str) {
        let probe = (server.map(Into::into), tool.into());
        if !self.probes.contains(&probe) {
            self.probes.push(probe);
        }
    }

    pub fn hides(&self, request: &Request, server: Option<&str>, tool: &str) -> bool {
        !self.probes.contains(&(server.map(Into::into), tool.into()))
            && deferred::lookup(request, &self.rules, server, tool).is_some()
    }

    pub fn survey(&mut self) {
        self.survey = Some(Survey::default());
    }

    pub fn add_turn(&mut self, turn: Turn) {
        self.script.add(turn);
    }

    pub fn rules(&self) -> &ClientRules {
        &self.rules
    }

    pub fn note_launch(&mut self) {
        self.last = None;
        self.tried.clear();
        self.history.note_launch();
    }

    pub fn note_prompt(&mut self) {
        self.prompted = true;
    }

    pub fn unused_turns(&self) -> Vec<(usize, String)> {
        self.script.unused()
    }

    pub fn failure(&self) -> Option<String> {
        self.failure.clone()
    }

    pub fn fail(&mut self, text: String) {
        self.failure.get_or_insert_with(|| text.clone());
        self.journal
            .record(Event::Model(ModelEvent::Failure { text }));
    }

    /// The body that a side rule gives for a path outside the five APIs.
    pub fn side_body(&self, incoming: &Incoming) -> Option<Value> {
        self.side_rules(incoming, &Conversation::default())
            .find_map(|rule| rule.body.clone())
    }

    /// Chooses the reply. `announce` sees the request just before the journal does.
    pub fn answer<T>(
        &mut self,
        endpoint: &Endpoint,
        incoming: Incoming,
        conversation: &Conversation,
        announce: impl FnOnce(&Request, Reply) -> T,
    ) -> T {
        let side = if endpoint.counts_tokens {
            Some((
                "count_tokens".into(),
                Reply::body(endpoint.api.token_count(incoming.size)),
            ))
        } else {
            self.side_rules(&incoming, conversation).next().map(|rule| {
                let reply = rule
                    .body
                    .clone()
                    .map_or_else(|| Reply::text(rule.text()), Reply::body);
                (rule.name.clone(), reply)
            })
        };
        let side = side.or_else(|| Some((ERRAND.into(), self.run_errand(conversation)?)));
        self.resolver.learn(&self.journal);
        self.requests += 1;
        let mut request = Request {
            id: self.requests,
            api: endpoint.api,
            kind: RequestKind::Main,
            model: endpoint.model(&incoming.body),
            stream: endpoint.streams(&incoming.body),
            path: incoming.path,
            headers: incoming.headers,
            body: incoming.body,
            tools: deferred::declared_tools(conversation, &self.rules),
            system: conversation.system(),
            new_user_texts: Vec::new(),
            new_tool_results: Vec::new(),
            stray_tool_results: Vec::new(),
            refusal: None,
            searching: false,
            named: deferred::named_tools(conversation, &self.rules),
            resolver: self.resolver.clone(),
        };
        let mut failure = None;
        let reply = match side {
            Some((name, reply)) => {
                let scripted = (!endpoint.counts_tokens).then(|| self.script.use_side(&name));
                request.kind = RequestKind::Side(name);
                scripted.flatten().map_or(reply, |index| {
                    self.play(index, &request).unwrap_or_else(|cause| {
                        failure = Some(cause);
                        Reply::text(LAST_WORDS)
                    })
                })
            }
            None => self.answer_main(&mut request, conversation, incoming.size, &mut failure),
        };
        self.history.note_calls(&reply.calls);
        request.searching = reply
            .calls
            .iter()
            .any(|call| deferred::is_lookup(Some(&call.id)));
        let announced = announce(&request, reply);
        self.journal
            .record(Event::Model(ModelEvent::Request(request)));
        if let Some(failure) = failure {
            self.fail(failure);
        }
        announced
    }

    fn side_rules(
        &self,
        incoming: &Incoming,
        conversation: &Conversation,
    ) -> impl Iterator<Item = &SideRule> {
        let system = conversation.system();
        let last_user_text = conversation.closing_user_texts().pop().unwrap_or_default();
        self.rules.side_requests.iter().filter(move |rule| {
            rule.when.hold_for(&Evidence {
                path: &incoming.path,
                headers: &incoming.headers,
                body: &incoming.body,
                system: &system,
                last_user_text: &last_user_text,
                has_tools: !conversation.tools.is_empty(),
            })
        })
    }

    fn answer_main(
        &mut self,
        request: &mut Request,
        conversation: &Conversation,
        size: usize,
        failure: &mut Option<String>,
    ) -> Reply {
        let fingerprint = history::fingerprint(conversation);
        let refusal = self.strict.refusal(request.api, conversation, size);
        let could_be_prompt = self.prompted && !conversation.closing_user_texts().is_empty();
        let repeated = self.last.take().filter(|last| {
            last.fingerprint == fingerprint && last.refused == refusal.is_some() && !could_be_prompt
        });
        let mut new_prompt = false;
        if repeated.is_some() {
            request.kind = RequestKind::Retry;
        } else {
            let news = self
                .history
                .news(request.api, conversation, self.prompted, &self.rules);
            new_prompt = news
                .user_texts
                .iter()
                .any(|text| self.rules.is_prompt(text));
            // A prompt that only looks like the client's own text must not stay awaited for ever.
            self.prompted &= !new_prompt
                && (news.user_texts.is_empty()
                    || !news.tool_results.is_empty()
                    || !news.stray_results.is_empty());
            request.new_user_texts = news.user_texts;
            request.new_tool_results = news.tool_results;
            request.stray_tool_results = news.stray_results;
        }
        if let Some(refusal) = refusal {
            request.refusal = Some(refusal.reason);
            self.last = Some(Answered {
                fingerprint,
                refused: true,
                replay: None,
            });
            return Reply::error(refusal.error);
        }
        self.history.accept(conversation);
        if new_prompt {
            self.probes_due = true;
            self.tried.clear();
            self.script.skip_optional();
        }
        let mut give_up = |cause| {
            *failure = Some(cause);
            Reply::text(LAST_WORDS)
        };
        let reply = repeated
            .and_then(|last| last.replay)
            .unwrap_or_else(|| self.next_reply(request).unwrap_or_else(&mut give_up));
        let reply = self.within_live_limits(reply).unwrap_or_else(give_up);
        let moves_on = reply
            .turn
            .is_some_and(|turn| self.script.turns[turn].fails_once());
        let replay = (!moves_on).then(|| reply.clone());
        self.last = Some(Answered {
            fingerprint,
            refused: false,
            replay,
        });
        reply
    }

    fn next_reply(&mut self, request: &Request) -> Result<Reply, String> {
        let next = self.script.next_main();
        if next.is_none() && self.live.is_none() {
            return Err(exhausted(self.script.main_turns(), request));
        }
        let calls = next.map(|index| self.script.turns[index].calls.clone());
        let lookups = self.lookups(request, &calls.unwrap_or_default())?;
        if !lookups.is_empty() {
            return Ok(Reply {
                calls: lookups,
                ..Reply::default()
            });
        }
        self.tried.clear();
        self.survey = None;
        let Some(index) = next else {
            return Ok(Reply {
                awaited: Some(request.id),
                ..Reply::default()
            });
        };
        self.script.use_main();
        self.play(index, request)
    }

    fn play(&mut self, index: usize, request: &Request) -> Result<Reply, String> {
        let turn = self.script.turns[index].clone();
        let calls = turn.calls.iter().map(|call| {
            self.resolve(request, call)
                .ok_or_else(|| not_offered(index, call, request))
        });
        Ok(Reply {
            calls: calls.collect::<Result<_, _>>()?,
            text: turn.text,
            reasoning: turn.reasoning,
            usage: turn.usage,
            chunk_sizes: turn.chunk_sizes,
            error: turn.error,
            broken: turn.broken,
            delay: turn.delay,
            hold: turn.hold,
            turn: Some(index),
            ..Reply::default()
        })
    }

    /// The searches that must come before `calls`.
    fn lookups(&mut self, request: &Request, calls: &[Call]) -> Result<Vec<ToolCall>, String> {
        let probes_due = std::mem::take(&mut self.probes_due);
        let probed = self
            .probes
            .iter()
            .filter(|_| probes_due)
            .map(|(server, tool)| (server.as_ref(), tool));
        let called = calls
            .iter()
            .filter(|call| !call.force)
            .map(|call| (call.server.as_ref(), &call.tool));
        let mut lookups: Vec<_> = called
            .chain(probed)
            .filter_map(|(server, tool)| {
                deferred::lookup(request, &self.rules, server.map(String::as_str), tool)
            })
            .collect();
        if let Some(survey) = &mut self.survey {
            lookups.extend(survey.lookups(request, &self.rules)?);
        }
        let mut calls = Vec::new();
        for lookup in lookups {
            if !self.tried.contains(&lookup) {
                calls.push(ToolCall {
                    id: self.call_id(LOOKUP_MARK),
                    name: lookup.name.clone(),
                    arguments: lookup.arguments.clone(),
                    style: lookup.style.clone(),
                });
                self.tried.push(lookup);
            }
        }
        Ok(calls)
    }

    fn resolve(&mut self, request: &Request, call: &Call) -> Option<ToolCall> {
        let Some(mut tool) = request.find(call.server.as_deref(), &call.tool) else {
            return call.force.then(|| ToolCall {
                id: self.call_id("rig"),
                name: self
                    .resolver
                    .likely_name(call.server.as_deref(), &call.tool),
                arguments: call.arguments.clone(),
                style: CallStyle::Function,
            });
        };
        let mut arguments = call.arguments.clone();
        if tool.style == CallStyle::Code {
            let code = self.rules.code_mode.as_ref()?;
            arguments = fill(
                &code.call,
                &[("name", &tool.name), ("arguments", &arguments.to_string())],
            )
            .into();
            tool = request.declared(&code.tool)?;
        } else if tool.style == CallStyle::Dispatched {
            let dispatcher = self.rules.dispatcher()?;
            arguments = dispatcher.wrap(&tool.name, arguments);
            tool = request.declared(&dispatcher.tool)?;
        } else if tool.style == CallStyle::Custom
            && let Some(input) = call.arguments.get("input")
        {
            arguments = input.clone();
        }
        Some(ToolCall {
            id: self.call_id("rig"),
            name: tool.name.clone(),
            arguments,
            style: tool.style.clone(),
        })
    }

    fn call_id(&mut self, mark: &str) -> String {
        self.calls += 1;
        format!("call_{mark}{:04}", self.calls)
    }
}
