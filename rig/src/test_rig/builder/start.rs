//! Bringing a rig up: its world, its client's installation, and the first launch.

use std::sync::Arc;

use super::TestRigBuilder;
use crate::TestRig;
use crate::client::{Client, Launch};
use crate::error::{Error, Result, unknown};
use crate::gateway::Front;
use crate::profile::Profile;
use crate::terminal::Size;
use crate::world::World;

impl TestRigBuilder {
    /// Starts everything. With a profile, it returns once the client takes input and has settled its servers.
    pub async fn launch(self) -> Result<TestRig> {
        let mut rig = self.start().await?;
        rig.become_ready().await?;
        Ok(rig)
    }

    /// The first half of `launch`, for a caller that wants the evidence if the second fails.
    pub(crate) async fn start(self) -> Result<TestRig> {
        let mut rig = self.prepare().await?;
        rig.client.launch(Launch::new())?;
        Ok(rig)
    }

    /// Starts the servers and the model and writes the files, but leaves the client to [`TestRig::launch`].
    pub async fn prepare(mut self) -> Result<TestRig> {
        self.check()?;
        let profile = self.client.profile.take();
        self.client.profile = profile.map(|it| crate::test_rig::fitted(it, self.world.isolation));
        let front = self.chosen_front()?;
        let Self {
            world: mut plan,
            client: mut recipe,
            withheld,
            size,
            strict_protocol,
            jitter,
        } = self;
        let size = size.map(|(cols, rows)| Size::new(cols, rows)).transpose();
        (recipe.size, recipe.front) = (size.map_err(Error::invalid)?.unwrap_or_default(), front);
        let located = recipe.profile.as_ref().map(Profile::locate).transpose()?;
        for (name, spec) in &mut plan.servers {
            spec.configured &= !withheld.contains(name);
        }
        for (index, turn) in plan.model.script.iter().enumerate() {
            let built_in = turn.tools_called().filter(|(server, _)| server.is_none());
            recipe
                .built_in_calls
                .extend(built_in.map(|(_, tool)| (index, tool.to_owned())));
        }
        if let Some(profile) = &recipe.profile {
            plan.read_from_parents = profile.read_from_parents();
            if recipe.front.is_none() {
                let own = plan.model.rules.take().unwrap_or_default();
                plan.model.rules = Some(profile.model_rules(recipe.is_headless).merged(own));
            }
        }
        let strict_model = !plan.model.strictness.is_off();

        let world = Arc::new(World::build(plan).await?);
        let setup = recipe.install(located, &world)?;
        if let Some(mut seeds) = jitter.map(fastrand::Rng::with_seed) {
            setup.key_jitter.seed(seeds.u64(..));
            world.add_jitter(&mut seeds);
        }
        Ok(TestRig {
            client: Client::unlaunched(Arc::clone(&world), setup.into()),
            world,
            claims: Default::default(),
            feeder: Default::default(),
            marks: Default::default(),
            standing: Vec::new(),
            asked_of: Default::default(),
            unreached: Vec::new(),
            strict_protocol,
            strict_model,
            has_started_more: false,
        })
    }

    fn check(&self) -> Result {
        let it = &self.client;
        if it.profile.is_some() != it.command.is_empty() {
            return Err(Error::invalid("a rig needs either a client or a command"));
        }
        if it.profile.is_none()
            && (it.asks_approval
                || it.is_headless
                || !it.settings.is_empty()
                || !it.merges.is_empty())
        {
            return Err(Error::invalid(
                "settings, approval and headless mode need a client's profile",
            ));
        }
        Ok(())
    }

    fn chosen_front(&self) -> Result<Option<Front>> {
        let front = match (&self.client.profile, &self.client.front) {
            (None, own) => own.as_ref(),
            (Some(profile), None) => profile.fronts().first(),
            (Some(_), Some(own)) if !own.is_only_a_choice() => {
                return Err(Error::invalid(
                    "with a profile, a front is only a transport and `stateless`",
                ));
            }
            (Some(profile), Some(own)) => {
                let found = profile
                    .fronts()
                    .iter()
                    .find(|it| it.provides(own.feature()));
                let lack = || {
                    format!(
                        "the profile `{}` has no {}{} front",
                        profile.name(),
                        if own.stateless { "stateless " } else { "" },
                        own.transport
                    )
                };
                Some(found.ok_or_else(|| Error::invalid(lack()))?)
            }
        };
        let servers = || self.world.servers.iter().map(|(name, _)| name);
        let stranger = self
            .withheld
            .iter()
            .find(|name| !servers().any(|it| it == *name));
        let has_model = !self.world.model.script.is_empty() || self.world.model.live.is_some();
        let problem = (front.and_then(Front::problem))
            .or(stranger.map(|name| unknown("server", name, servers())))
            .or((front.is_some() && has_model).then(|| "a gateway has no model".into()));
        problem.map_or(Ok(front.cloned()), |problem| Err(Error::invalid(problem)))
    }
}
