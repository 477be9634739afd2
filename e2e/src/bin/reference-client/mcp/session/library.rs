//! A server's prompts and resources. They are listed when they are used, so no list can go stale.

use anyhow::{Context, Result, ensure};
use serde_json::{Map, Value, json};

use super::{MAX_PAGES, Session};
use crate::bugs;

impl Session {
    /// Its messages. `values` are its arguments, in the order in which it declares them.
    pub async fn get_prompt(&self, name: &str, values: &[&str]) -> Result<Vec<Value>> {
        let names = self.argument_names(name).await?;
        let arguments = bugs::prompt_arguments(pair(&names, values)?, &names);
        let params = json!({"name": name, "arguments": arguments});
        let result = self.request_with_input("prompts/get", params).await?;
        items(&result, "messages")
    }

    /// Its contents.
    pub async fn read_resource(&self, uri: &str) -> Result<Vec<Value>> {
        let listed = self
            .list_all("resources", "resources/list", "resources")
            .await?;
        let is_known =
            listed.iter().any(|it| it["uri"] == uri) || self.template_of(uri).await?.is_some();
        ensure!(is_known, "the server has no resource {uri}");
        let params = json!({"uri": uri});
        let result = self.request_with_input("resources/read", params).await?;
        items(&result, "contents")
    }

    /// Suggestions for the last of `values`.
    pub async fn complete_prompt(&self, name: &str, values: &[&str]) -> Result<Vec<Value>> {
        let names = self.argument_names(name).await?;
        let reference = json!({"type": "ref/prompt", "name": name});
        self.complete(reference, pair(&names, values)?).await
    }

    /// Suggestions for the variable in which `start` ends.
    pub async fn complete_uri(&self, start: &str) -> Result<Vec<Value>> {
        let (template, variables) = self.template_of(start).await?.context("no template fits")?;
        let reference = json!({"type": "ref/resource", "uri": template});
        self.complete(reference, variables).await
    }

    async fn complete(
        &self,
        reference: Value,
        mut given: Map<String, Value>,
    ) -> Result<Vec<Value>> {
        self.require("completions")?;
        let name = given
            .keys()
            .next_back()
            .context("nothing is typed")?
            .clone();
        let argument = json!({"value": given.shift_remove(&name), "name": name});
        let params =
            json!({"ref": reference, "argument": argument, "context": {"arguments": given}});
        let result = self
            .request("completion/complete", params, self.setup_timeout)
            .await?;
        items(&result["completion"], "values")
    }

    async fn argument_names(&self, prompt: &str) -> Result<Vec<String>> {
        let listed = self.list_all("prompts", "prompts/list", "prompts").await?;
        let found = listed.iter().find(|it| it["name"] == prompt);
        let found = found.with_context(|| format!("the server has no prompt {prompt}"))?;
        let arguments = found["arguments"].as_array().into_iter().flatten();
        Ok(arguments
            .filter_map(|it| Some(it["name"].as_str()?.to_owned()))
            .collect())
    }

    async fn template_of(&self, uri: &str) -> Result<Option<(String, Map<String, Value>)>> {
        let listed = self
            .list_all("resources", "resources/templates/list", "resourceTemplates")
            .await?;
        let mut templates = listed.iter().filter_map(|it| it["uriTemplate"].as_str());
        Ok(templates.find_map(|it| Some((it.to_owned(), variables(it, uri)?))))
    }

    async fn list_all(&self, capability: &str, method: &str, key: &str) -> Result<Vec<Value>> {
        self.require(capability)?;
        let (mut all, mut params) = (Vec::new(), json!({}));
        for _ in 0..MAX_PAGES {
            let page = self.request(method, params, self.setup_timeout).await?;
            all.extend(items(&page, key)?);
            let Some(cursor) = page["nextCursor"].as_str() else {
                break;
            };
            params = json!({"cursor": cursor});
        }
        Ok(all)
    }

    fn require(&self, capability: &str) -> Result<()> {
        let is_declared = self.capabilities().get(capability).is_some();
        ensure!(is_declared, "the server has no {capability}");
        Ok(())
    }

    pub async fn announce_roots(&self) {
        if !self.is_modern() {
            let _ = self.service.notify_roots_list_changed().await;
        }
    }
}

fn items(result: &Value, key: &str) -> Result<Vec<Value>> {
    let items = result[key].as_array().cloned();
    items.with_context(|| format!("the result has no list of {key}"))
}

fn pair(names: &[String], values: &[&str]) -> Result<Map<String, Value>> {
    ensure!(
        values.len() <= names.len(),
        "the prompt takes {} arguments",
        names.len()
    );
    Ok(names
        .iter()
        .cloned()
        .zip(values.iter().map(|it| json!(it)))
        .collect())
}

/// The template's variables, as far as `uri` goes.
fn variables(template: &str, uri: &str) -> Option<Map<String, Value>> {
    let mut parts = template.split('{');
    let (mut rest, mut found) = (uri.strip_prefix(parts.next()?)?, Map::new());
    for part in parts {
        let (name, literal) = part.split_once('}')?;
        let split = rest.split_once(literal).filter(|_| !literal.is_empty());
        found.insert(
            name.to_owned(),
            json!(split.map_or(rest, |(value, _)| value)),
        );
        match split {
            Some((_, after)) => rest = after,
            None => break,
        }
    }
    Some(found)
}
