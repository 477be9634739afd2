//! The evaluation file. `docs/evaluation.md` is the reference.

use std::path::Path;
use std::time::Duration;

use indexmap::IndexMap;
use mcp_rig_servers::duration;
use mcp_rig_servers::model::Live;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value, json};
use serde_saphyr::Spanned;

use super::servers::{self, Server};
use super::xml;
use crate::case::Network;
use crate::error::{Error, Result};
use crate::sandbox::SandboxPath;
use crate::yaml::{Scalar, Source, stem, without_empty_defaults};
use crate::{ModelExpectation, ServerSpec};

const USUAL_TIMEOUT: Duration = Duration::from_secs(120);
const USUAL_INSTRUCTIONS: &str = "Use the tools if they help. Put the final answer, and nothing else, in <answer></answer> tags.";

/// Questions with answers, for `mcp-rig eval`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Evaluation", transform = without_empty_defaults)]
pub(crate) struct EvaluationFile {
    /// What is evaluated. It opens the report.
    description: Option<String>,
    /// The model's endpoint, unless options give it.
    #[expect(
        dead_code,
        reason = "it is checked here, and passed on as it was written"
    )]
    live: Option<Live>,
    /// The MCP servers, as in a case.
    #[serde(default)]
    #[expect(dead_code, reason = "likewise")]
    servers: IndexMap<String, ServerSpec>,
    /// Follows each question, in place of the request for `<answer>` tags.
    instructions: Option<String>,
    /// The model's time for each question; two minutes by default.
    #[serde(default, deserialize_with = "duration::optional")]
    #[schemars(with = "duration::Written")]
    timeout: Option<Duration>,
    /// Files in each sandbox, as in a case.
    #[serde(default)]
    #[schemars(with = "IndexMap<String, Scalar>")]
    files: IndexMap<SandboxPath, String>,
    /// The client's environment variables.
    #[serde(default)]
    #[schemars(with = "IndexMap<String, Scalar>")]
    env: IndexMap<String, String>,
    /// Merged into the client's own settings.
    settings: Option<Map<String, Value>>,
    /// Environment variables that the client and the servers get, and that are masked in all output.
    #[serde(default)]
    requires: Vec<String>,
    /// With `host`, the client and the servers are on the host's network.
    #[serde(default)]
    network: Network,
    /// Each is asked in a sandbox of its own.
    #[schemars(with = "Vec<Question>", length(min = 1))]
    questions: Spanned<Vec<Spanned<Question>>>,
}

/// A question and its answer.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(
    transform = without_empty_defaults,
    extend("oneOf" = [{ "required": ["answer"] }, { "required": ["answer_regex"] }])
)]
pub(super) struct Question {
    /// What the model is asked.
    #[schemars(with = "Scalar")]
    pub question: String,
    /// The whole answer. Letter case and runs of white space do not matter.
    #[schemars(with = "Option<Scalar>")]
    pub answer: Option<String>,
    /// A regular expression that the whole answer matches.
    #[schemars(with = "Option<Scalar>")]
    pub answer_regex: Option<String>,
    /// Replaces the file's `timeout`.
    #[serde(default, deserialize_with = "duration::optional")]
    #[schemars(with = "duration::Written")]
    pub timeout: Option<Duration>,
}

pub(crate) struct Evaluation {
    pub name: String,
    pub(super) description: Option<String>,
    /// As a case writes it. The command's options may still change it.
    pub live: Value,
    pub(super) servers: Map<String, Value>,
    /// The other keys that every case gets.
    pub(super) shared: Vec<(&'static str, Value)>,
    pub passed_env: Vec<String>,
    pub host_network: bool,
    pub(super) instructions: String,
    pub timeout: Duration,
    pub(super) questions: Vec<Question>,
}

impl Evaluation {
    pub(crate) fn load(path: &Path) -> Result<Self> {
        let mut evaluation = Self {
            name: stem(path),
            description: None,
            live: Value::Null,
            servers: Map::new(),
            shared: Vec::new(),
            passed_env: Vec::new(),
            host_network: false,
            instructions: USUAL_INSTRUCTIONS.into(),
            timeout: USUAL_TIMEOUT,
            questions: Vec::new(),
        };
        if path
            .extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case("xml"))
        {
            evaluation.questions = xml::read(path)?;
        } else {
            evaluation.read_yaml(path)?;
        }
        Ok(evaluation)
    }

    fn read_yaml(&mut self, path: &Path) -> Result {
        #[derive(Deserialize)]
        struct AsWritten {
            #[serde(default)]
            live: Value,
        }
        let source = Source::read(path)?;
        if source.without_comments().trim_start().starts_with('<') {
            return Err(source.error_at(
                source.span_of("<"),
                "this looks like XML; give the file the ending .xml",
            ));
        }
        let file: EvaluationFile = source.parse()?;
        let refuse = |location, message: &str| source.error_at(source.span(&location), message);
        if file.questions.value.is_empty() {
            return Err(refuse(file.questions.referenced, "there are no questions"));
        }
        if file.timeout == Some(Duration::ZERO) {
            return Err(source.error_at(source.span_of("timeout"), NO_TIME));
        }
        for question in file.questions.value {
            question
                .value
                .check()
                .map_err(|cause| refuse(question.referenced, &cause))?;
            self.questions.push(question.value);
        }
        self.live = source.parse::<AsWritten>()?.live;
        self.servers = servers::of_file(&source, path)?;
        self.description = file.description;
        self.passed_env = file.requires;
        self.host_network = file.network == Network::Host;
        self.timeout = file.timeout.unwrap_or(self.timeout);
        if let Some(instructions) = file.instructions {
            self.instructions = instructions;
        }
        let files = file
            .files
            .iter()
            .map(|(path, text)| (path.as_str(), text.as_str()));
        let shared = [
            ("files", files.collect()),
            ("env", json!(file.env)),
            ("settings", json!(file.settings)),
        ];
        self.shared
            .extend(shared.into_iter().filter(|(_, value): &(_, Value)| {
                value.as_object().is_some_and(|map| !map.is_empty())
            }));
        Ok(())
    }

    pub(super) fn time_for(&self, question: &Question) -> Duration {
        question.timeout.unwrap_or(self.timeout)
    }

    pub(crate) fn add_server(&mut self, Server { name, spec }: Server) -> Result {
        match self.servers.insert(name.clone(), spec) {
            Some(_) => Err(Error::invalid(format!(
                "there are two servers named `{name}`"
            ))),
            None => Ok(()),
        }
    }
}

const NO_TIME: &str = "a `timeout` of 0 leaves no time for an answer";

impl Question {
    pub(super) fn check(&self) -> Result<(), String> {
        if self.question.trim().is_empty() {
            return Err("the question is empty".into());
        }
        if self
            .question
            .contains(|c: char| c.is_control() && !matches!(c, '\n' | '\t'))
        {
            return Err(
                "the question has a control character, which the client would take for a key"
                    .into(),
            );
        }
        if self.answer.is_none() && self.answer_regex.is_none() {
            return Err("the question has no `answer`".into());
        }
        if self.timeout == Some(Duration::ZERO) {
            return Err(NO_TIME.into());
        }
        ModelExpectation::from_json(self.expectation())
            .map(drop)
            .map_err(|error| error.message().into())
    }

    /// The value of its `expect_model` step.
    pub(super) fn expectation(&self) -> Value {
        let keys = [
            ("answer", &self.answer),
            ("answer_regex", &self.answer_regex),
        ];
        keys.into_iter()
            .filter_map(|(key, text)| Some((key, text.as_deref()?)))
            .collect()
    }
}
