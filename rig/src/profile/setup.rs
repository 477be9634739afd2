//! From a profile and what a case needs, to the client's arguments, environment and files.

use indexmap::IndexMap;
use mcp_rig_servers::mcp::{Endpoint, Scope, ServerSpec};
use mcp_rig_servers::template;
use serde_json::{Value, json};

use super::Profile;
use super::format::Layer;
use super::patch::{accumulate, merge};
use crate::error::{Error, Result};
use crate::sandbox::SandboxPath;
use crate::variables::Variables;

pub(crate) struct Needs<'a> {
    pub variables: &'a Variables,
    pub servers: &'a [ServerEntry<'a>],
    pub settings: &'a [Value],
    pub merges: &'a [(SandboxPath, Value)],
    /// The client's own tools that the model will call.
    pub built_in_tools: &'a [String],
    pub ask_approval: bool,
    pub is_headless: bool,
}

pub(crate) struct ServerEntry<'a> {
    pub name: &'a str,
    pub spec: &'a ServerSpec,
    pub endpoint: &'a Endpoint,
}

#[derive(Default)]
pub(crate) struct Setup {
    pub args: Vec<String>,
    pub env: IndexMap<String, String>,
    files: IndexMap<SandboxPath, Value>,
}

impl Profile {
    pub(crate) fn setup(&self, needs: &Needs) -> Result<Setup> {
        let file = &self.file;
        let mut setup = Setup::default();
        let always = Layer {
            entry: None,
            args: file.args.clone().unwrap_or_default(),
            env: file
                .env
                .iter()
                .filter_map(|(name, value)| Some((name.clone(), value.clone()?)))
                .collect(),
            files: file.files.clone(),
        };
        setup.add(&always, needs.variables)?;
        let mut approval = file.approval.clone();
        if needs.is_headless {
            let headless = file
                .headless
                .as_ref()
                .ok_or_else(|| self.lacks("headless"))?;
            let fill =
                |(name, value): (&String, &String)| (name.clone(), needs.variables.fill(value));
            setup.env.extend(headless.env.iter().map(fill));
            setup.args.splice(..0, headless.subcommand.clone());
            approval = headless.approval.clone().or(approval);
        }
        let (for_servers, for_built_in) = match needs.ask_approval {
            true => (approval.ask, approval.ask_built_in),
            false => (approval.allow, approval.allow_built_in),
        };
        for server in needs.servers {
            self.add_server(&mut setup, server, for_servers.as_ref(), needs)?;
        }
        for (layer, tool) in for_built_in.iter().cycle().zip(needs.built_in_tools) {
            setup.add(layer, &needs.variables.with("tool", tool.as_str()))?;
        }
        for settings in needs.settings {
            let path = file
                .settings_file
                .as_ref()
                .ok_or_else(|| self.lacks("a settings file"))?;
            merge(
                setup.file(path, needs.variables)?,
                needs.variables.fill_value(settings),
            );
        }
        for (path, patch) in needs.merges {
            merge(
                setup.file(path, needs.variables)?,
                needs.variables.fill_value(patch),
            );
        }
        Ok(setup)
    }

    pub(crate) fn is_inspected_headless(&self) -> bool {
        self.file.headless.as_ref().is_some_and(|it| it.for_inspect)
    }

    /// This client with its own default model, if that sends other requests.
    pub(crate) fn with_default_model(&self) -> Option<Self> {
        let mut changed = self.clone();
        let file = std::sync::Arc::make_mut(&mut changed.file);
        let layer = file.default_model.take()?;
        file.args.get_or_insert_default().extend(layer.args);
        (file.env).extend(
            layer
                .env
                .into_iter()
                .map(|(name, value)| (name, Some(value))),
        );
        for (path, patch) in layer.files {
            merge(file.files.entry(path).or_default(), patch);
        }
        Some(changed)
    }

    /// What follows the usual arguments, with those of the case, `own`, in their place.
    pub(crate) fn launch_args(
        &self,
        resumes: bool,
        own: Vec<String>,
        variables: &Variables,
    ) -> Result<Vec<String>> {
        let resume = resumes.then(|| {
            self.file
                .resume
                .as_ref()
                .ok_or_else(|| self.lacks("resume"))
        });
        let args = resume.transpose()?.into_iter().flat_map(|it| &it.args);
        Ok(args.map(|arg| variables.fill(arg)).chain(own).collect())
    }

    /// Likewise for one headless prompt, which `variables` has as `text`.
    pub(crate) fn headless_args(
        &self,
        resumes: bool,
        mut own: Vec<String>,
        variables: &Variables,
    ) -> Result<Vec<String>> {
        let headless = self
            .file
            .headless
            .as_ref()
            .ok_or_else(|| self.lacks("headless"))?;
        let form = match resumes {
            true => headless
                .resume
                .as_ref()
                .ok_or_else(|| self.lacks("headless_resume"))?,
            false => &headless.args,
        };
        let mut args = Vec::new();
        for arg in form {
            match template::whole(arg) {
                Some("args") => args.append(&mut own),
                _ => args.push(variables.fill(arg)),
            }
        }
        Ok([args, own].concat())
    }

    pub(crate) fn headless_input(&self, variables: &Variables) -> String {
        let input = self
            .file
            .headless
            .as_ref()
            .and_then(|it| it.stdin.as_deref());
        variables.fill(input.unwrap_or_default())
    }

    fn add_server(
        &self,
        setup: &mut Setup,
        server: &ServerEntry,
        approval: Option<&Layer>,
        needs: &Needs,
    ) -> Result {
        let (file, formats) = (&self.file, &self.file.servers);
        let mut variables = needs.variables.with("server", server.name);
        let in_project = (server.spec.scope == Some(Scope::Project))
            .then(|| {
                formats
                    .project
                    .as_ref()
                    .ok_or_else(|| self.lacks("project_scope"))
            })
            .transpose()?;
        let trust = in_project.and_then(|it| it.trust.as_ref());
        let mut layers: Vec<&Layer> = approval.into_iter().chain(trust).collect();
        let template = match server.endpoint {
            Endpoint::Stdio { program, args, .. } => {
                variables.set("command", program.display().to_string());
                variables.set("args", args.clone());
                &formats.stdio
            }
            Endpoint::Http {
                url,
                headers,
                ca_file,
                ..
            }
            | Endpoint::Sse {
                url,
                headers,
                ca_file,
                ..
            } => {
                variables.set("url", url.clone());
                if let Some(issuer) = server.spec.issuer(url) {
                    variables.set("issuer", issuer);
                }
                if !headers.is_empty() {
                    variables.set("headers", json!(headers));
                    layers.push(
                        formats
                            .headers
                            .as_ref()
                            .ok_or_else(|| self.lacks("headers"))?,
                    );
                }
                if ca_file.is_some() {
                    layers.push(file.trust_ca.as_ref().ok_or_else(|| self.lacks("tls"))?);
                }
                if matches!(server.endpoint, Endpoint::Http { .. }) {
                    &formats.http
                } else {
                    &formats.sse
                }
            }
            _ => &None,
        };
        if let Some((id, secret)) = server.spec.given_client() {
            variables.set("client_id", id);
            let layer = formats.oauth_client.as_ref();
            layers.push(layer.ok_or_else(|| self.lacks("oauth_client"))?);
            if let Some(secret) = secret {
                variables.set("client_secret", secret);
                let layer = formats.oauth_secret.as_ref();
                layers.push(layer.ok_or_else(|| self.lacks("oauth_secret"))?);
            }
        }
        if let Some(timeout) = server.spec.timeout {
            variables.set("timeout_ms", timeout.as_millis() as u64);
            variables.set("timeout_s", timeout.as_secs_f64());
            layers.push(
                formats
                    .timeout
                    .as_ref()
                    .ok_or_else(|| self.lacks("timeout"))?,
            );
        }

        let template = template
            .as_ref()
            .ok_or_else(|| self.lacks(&server.spec.transport.to_string()))?;
        let mut entry = variables.fill_value(template);
        for layer in layers {
            setup.add(layer, &variables)?;
            if let Some(addition) = &layer.entry {
                accumulate(&mut entry, variables.fill_value(addition));
            }
        }
        if let Some(settings) = &server.spec.client_settings {
            merge(&mut entry, variables.fill_value(settings));
        }
        let path = (in_project.map(|it| &it.file))
            .or(formats.file.as_ref())
            .or(file.settings_file.as_ref())
            .ok_or_else(|| self.lacks("servers"))?;
        let content = setup.file(path, &variables)?;
        let key = in_project
            .and_then(|it| it.key.as_ref())
            .or(formats.key.as_ref());
        let keys = || key.iter().flat_map(|key| key.split('.'));
        let servers = match keys().fold(&*content, |outer, key| &outer[key]) {
            Value::Array(_) => json!([entry]),
            _ => json!({ server.name: entry }),
        };
        accumulate(
            content,
            keys()
                .rev()
                .fold(servers, |inner, key| json!({ key: inner })),
        );
        Ok(())
    }

    fn lacks(&self, feature: &str) -> Error {
        Error::invalid(format!(
            "the profile `{}` does not support {feature}",
            self.name
        ))
    }
}

impl Setup {
    fn add(&mut self, layer: &Layer, variables: &Variables) -> Result {
        let args: Vec<_> = layer.args.iter().map(|arg| variables.fill(arg)).collect();
        // A flag that does not name the server is needed once.
        if !args.is_empty() && !self.args.windows(args.len()).any(|present| present == args) {
            self.args.extend(args);
        }
        self.env.extend(
            layer
                .env
                .iter()
                .map(|(name, value)| (name.clone(), variables.fill(value))),
        );
        for (path, content) in layer.files.iter().filter(|(_, content)| !content.is_null()) {
            accumulate(self.file(path, variables)?, variables.fill_value(content));
        }
        Ok(())
    }

    fn file(&mut self, path: &SandboxPath, variables: &Variables) -> Result<&mut Value> {
        let path = SandboxPath::try_from(variables.fill(path.as_str())).map_err(Error::invalid)?;
        Ok(self.files.entry(path).or_insert_with(|| json!({})))
    }

    /// Text is written as it is. Data becomes TOML if the name says so, and otherwise JSON, which is YAML too.
    pub(crate) fn files(&self) -> impl Iterator<Item = Result<(&SandboxPath, String)>> {
        self.files.iter().map(|(path, content)| {
            let text = match content {
                Value::String(text) => text.clone(),
                data if path.as_str().ends_with(".toml") => {
                    toml::to_string(data).map_err(|cause| {
                        Error::invalid(format!(
                            "{} cannot be written as TOML: {cause}",
                            path.as_str()
                        ))
                    })?
                }
                data => format!("{data:#}\n"),
            };
            Ok((path, text))
        })
    }
}
