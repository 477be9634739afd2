//! The tools that a server can ever have, for refusing a name that is none of them.

use super::effect::Effect;
use super::{Action, Item, ServerSpec, Step, Tool};

impl ServerSpec {
    /// The names of the tools that it starts with, and of those that its steps or these `actions`
    /// bring in. `None` for a real server, and for one whose faults make up a list.
    #[doc(hidden)]
    pub fn possible_tools<'a>(&'a self, actions: &[&'a Action]) -> Option<Vec<&'a str>> {
        let makes_up_tools = |effect: &Effect| matches!(effect, Effect::Result(it) | Effect::Patch(it) if it.get("tools").is_some());
        if self.is_real()
            || self
                .faults
                .iter()
                .flat_map(|it| &it.effects)
                .any(makes_up_tools)
        {
            return None;
        }
        let mut names = Vec::new();
        add_tools(&self.tools, &mut names);
        let mut others: Vec<&Item> = Vec::new();
        others.extend(self.resources.iter().flatten().map(|it| &*it.0));
        others.extend(self.resource_templates.iter().map(|it| &*it.0));
        others.extend(self.prompts.iter().flatten().map(|it| &*it.0));
        for action in actions {
            match action {
                Action::SetTools(tools) | Action::AddTools(tools) => add_tools(tools, &mut names),
                Action::SetResources(all) => others.extend(all.iter().map(|it| &*it.0)),
                Action::SetPrompts(all) => others.extend(all.iter().map(|it| &*it.0)),
                Action::UpdateResource(it) => others.push(&it.0),
                _ => {}
            }
        }
        others
            .into_iter()
            .for_each(|item| add_brought(item, &mut names));
        Some(names)
    }

    /// Refuses a fault or a scope whose tool is none of the [`possible_tools`](Self::possible_tools).
    #[doc(hidden)]
    pub fn check_fault_tools(&self, actions: &[&Action]) -> Result<(), String> {
        let Some(tools) = self.possible_tools(actions) else {
            return Ok(());
        };
        let mut scoped = self.oauth.iter().flat_map(|it| it.tool_scopes.keys());
        if let Some(name) = scoped.find(|name| !tools.contains(&name.as_str())) {
            return Err(format!(
                "`tool_scopes` names `{name}`, a tool that the server never has"
            ));
        }
        self.faults
            .iter()
            .try_for_each(|fault| fault.check_tool(&tools))
    }
}

fn add_tools<'a>(tools: &'a [Tool], names: &mut Vec<&'a str>) {
    for tool in tools {
        names.push(tool.name());
        add_brought(&tool.0, names);
    }
}

fn add_brought<'a>(item: &'a Item, names: &mut Vec<&'a str>) {
    for step in &item.steps {
        if let Step::SetTools(tools) | Step::AddTools(tools) = step {
            add_tools(tools, names);
        }
    }
}
