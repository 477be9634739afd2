//! Bringing a world up: the sandbox, the servers and the model.

use std::collections::{BTreeMap, HashSet};

use mcp_rig_servers::journal::Journal;
use mcp_rig_servers::mcp::{Endpoint, Fixture, ServerSpec, is_fixture_placeholder};
use mcp_rig_servers::model::{ClientRules, Live, ScriptedModel, Strictness, Turn};
use mcp_rig_servers::template;

use super::World;
use crate::error::{Error, OrSetup, Result, near_miss, unknown};
use crate::sandbox::{self, IsolationPolicy, confinement};
use crate::secrets::Secrets;
use crate::variables::Variables;

/// What a world is made of.
#[derive(Clone, Debug, Default)]
pub(crate) struct Plan {
    pub servers: Vec<(String, ServerSpec)>,
    pub model: Model,
    /// This process's variables that the case may see.
    pub passed_env: Vec<String>,
    /// Masked beside the values of those.
    pub secrets: Secrets,
    /// No sandbox is made below one of these names.
    pub read_from_parents: Vec<String>,
    pub isolation: Option<IsolationPolicy>,
    pub host_network: bool,
}

/// There is a model if it has rules, a script or a live endpoint.
#[derive(Clone, Debug, Default)]
pub(crate) struct Model {
    pub rules: Option<ClientRules>,
    pub script: Vec<Turn>,
    pub live: Option<Live>,
    pub strictness: Strictness,
    /// The tools to search for, each after its server.
    pub probes: Vec<(Option<String>, String)>,
}

impl Plan {
    fn passed_values(&self) -> Result<BTreeMap<String, String>> {
        let read = |name: &String| {
            let value =
                std::env::var(name).or_setup(format_args!("pass on the variable {name}"))?;
            Ok((name.clone(), value))
        };
        self.passed_env.iter().map(read).collect()
    }

    fn check(&self) -> Result {
        let mut names = HashSet::new();
        let sides = self
            .model
            .rules
            .as_ref()
            .map(ClientRules::side_rules)
            .unwrap_or_default();
        // An optional turn may be for another client's side request.
        let unknown_side = |turn: &Turn| match turn
            .side_rule()
            .filter(|name| !sides.contains(name))?
        {
            name if turn.to_json()["optional"] == true => near_miss("side request", name, &sides),
            name => Some(unknown("side request", name, &sides)),
        };
        let key = self.model.live.as_ref().and_then(Live::key_env);
        let problem =
            if let Some((name, _)) = self.servers.iter().find(|(name, _)| !names.insert(name)) {
                format!("there are two servers named `{name}`")
            } else if self.model.live.is_some() && !self.model.script.is_empty() {
                "a rig takes a script or a live model, not both".into()
            } else if let Some(name) = self
                .passed_env
                .iter()
                .find(|name| Some(name.as_str()) == key)
            {
                format!("{name} holds the live model's key, and cannot be passed to the client")
            } else if let Some(problem) = self.model.script.iter().find_map(unknown_side) {
                problem
            } else {
                return Ok(());
            };
        Err(Error::invalid(problem))
    }
}

impl World {
    pub(crate) async fn build(plan: Plan) -> Result<Self> {
        plan.check()?;
        let passed_env = plan.passed_values()?;
        let mut secrets = plan.secrets;
        passed_env.values().for_each(|value| secrets.add(value));
        let policy = plan.isolation.map_or_else(IsolationPolicy::from_env, Ok)?;
        let journal = Journal::new();
        let (supervisor, isolation, folders) =
            sandbox::open(&plan.read_from_parents, policy, plan.host_network, &journal)?;
        journal.note("isolation", isolation.to_string());
        let mut world = Self {
            variables: Variables::default()
                .with("home", folders.home().display().to_string())
                .with("project", folders.project().display().to_string()),
            supervisor,
            fixtures: Vec::new(),
            model: None,
            folders,
            endpoints: Vec::new(),
            journal,
            isolation,
            passed_env,
            secrets,
            ledger: Default::default(),
        };
        for (name, spec) in plan.servers {
            world.start_server(&name, spec).await?;
        }
        world.start_model(plan.model)?;
        Ok(world)
    }

    /// Each has its own sequence, so that the order between them does not change the delays.
    pub(crate) fn add_jitter(&self, seeds: &mut fastrand::Rng) {
        self.model
            .iter()
            .for_each(|model| model.add_jitter(seeds.u64(..)));
        self.fixtures
            .iter()
            .for_each(|fixture| fixture.add_jitter(seeds.u64(..)));
    }

    async fn start_server(&mut self, name: &str, mut spec: ServerSpec) -> Result {
        let (index, folders) = (self.fixtures.len(), &self.folders);
        let value = |name: &str| {
            self.variables
                .text(name)
                .filter(|_| !is_fixture_placeholder(name))
        };
        spec.fill(&|text| template::fill(text, value));
        let mut env = folders.environment();
        env.extend(self.passed_env.clone());
        let isolation = spec.is_confined().then_some(&self.isolation);
        spec.confine(
            &confinement(folders.root(), isolation)?,
            env,
            &folders.project(),
        );
        let fixture = Fixture::new(name, spec, self.journal.clone());
        let started = fixture
            .start(&self.supervisor.network(), &folders.server_folder(index)?)
            .await;
        let endpoint = started.or_setup(format_args!("start the server `{name}`"))?;
        match &endpoint {
            Endpoint::Stdio { program, args, .. } => {
                let script = folders.add_command(&format!("mcp-server-{index}"), program, args)?;
                self.variables.set(
                    format!("server.{name}.command"),
                    script.display().to_string(),
                );
            }
            Endpoint::Http { url, .. } | Endpoint::Sse { url, .. } => {
                self.variables
                    .set(format!("server.{name}.url"), url.clone());
            }
            _ => {}
        }
        self.fixtures.push(fixture);
        self.endpoints.push(endpoint);
        Ok(())
    }

    fn start_model(&mut self, plan: Model) -> Result {
        let Model {
            rules,
            mut script,
            live,
            strictness,
            probes,
        } = plan;
        if rules.is_none() && script.is_empty() && live.is_none() {
            return Ok(());
        }
        let (rules, journal) = (rules.unwrap_or_default(), self.journal.clone());
        script
            .iter_mut()
            .for_each(|turn| turn.fill(&|text| self.variables.fill(text)));
        let model = match &live {
            Some(live) => {
                if let Some(name) = live.key_env() {
                    self.secrets
                        .add(std::env::var(name).unwrap_or_default().trim());
                }
                journal.note("model", format!("is live: {live}"));
                ScriptedModel::live(live, rules, strictness, journal)
                    .or_setup("use the live model")?
            }
            None => ScriptedModel::new(script, rules, strictness, journal),
        };
        for (server, tool) in &probes {
            match server {
                Some(server) => model.probe(server, tool),
                None => model.probe_built_in(tool),
            }
        }
        let url = model
            .listen(&self.supervisor.network())
            .or_setup("start the model")?;
        self.variables.set("model_url", url);
        self.model = Some(model);
        Ok(())
    }
}
