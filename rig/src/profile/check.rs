//! Faults of a profile that show only when its parts, and those that it extends, are read together.

use mcp_rig_servers::template;

use super::format::ProfileFile;
use super::{ACTIONS, FEATURES, without_transport};
use crate::error::{Result, unknown};
use crate::gateway::Front;
use crate::yaml::Source;

/// The placeholders that the rig fills in a profile.
const PLACEHOLDERS: &[&str] = &[
    "home",
    "program",
    "project",
    "model_url",
    "server",
    "command",
    "args",
    "url",
    "headers",
    "ca_file",
    "client_id",
    "client_secret",
    "issuer",
    "timeout_ms",
    "timeout_s",
    "text",
    "name",
    "uri",
    "tool",
    "server_count",
    "port",
];

impl ProfileFile {
    pub(super) fn check(&self, source: &Source) -> Result {
        let refuse =
            |near: &str, message: &str| Err(source.error_at(source.span_of(near), message));
        if self.program.as_deref().is_none_or(str::is_empty) {
            return refuse("program", "a profile needs `program`, or `extends`");
        }
        let ready = self.ready.clone().unwrap_or_default();
        if let Some(fronts) = &self.fronts {
            if fronts.is_empty() {
                return refuse("fronts", "a gateway needs at least one front");
            }
            if let Some(problem) = fronts.iter().find_map(Front::problem) {
                return refuse("fronts", &problem);
            }
            if !ready.listed.is_empty() || !ready.settled.is_empty() {
                return refuse("ready", "a gateway has only `ready.input`");
            }
        } else if ready.input.is_empty() {
            return refuse(
                "ready",
                "a profile needs `ready.input`, which says when the client takes keys",
            );
        }
        if let Some(headless) = &self.headless {
            let has_prompt = |args: &Vec<String>| {
                args.iter()
                    .chain(&headless.stdin)
                    .any(|it| template::names(it).contains(&"text"))
            };
            if !headless
                .resume
                .iter()
                .chain([&headless.args])
                .all(has_prompt)
            {
                return refuse(
                    "headless",
                    "the arguments or `stdin` need `{{text}}`, which is the prompt",
                );
            }
        }
        let servers = &self.servers;
        let has_transport =
            servers.stdio.is_some() || servers.http.is_some() || servers.sse.is_some();
        if has_transport && servers.file.is_none() && self.settings_file.is_none() {
            return refuse(
                "servers",
                "say where servers are configured, with `servers.file` or `settings_file`",
            );
        }
        for feature in self.features.iter().flatten() {
            if !FEATURES.contains(&feature.as_str()) && !feature.starts_with("x-") {
                return refuse(feature, &unknown("feature", feature, FEATURES));
            }
        }
        let usual = [FEATURES, ACTIONS].concat();
        for name in self.cannot.keys().filter(|it| !it.starts_with("x-")) {
            if !usual.contains(&name.as_str()) && without_transport(name).is_none() {
                return refuse(name, &unknown("feature or action", name, &usual));
            }
        }
        for pattern in self.command_names.keys() {
            if let Err(cause) = regex::Regex::new(pattern) {
                return refuse(pattern, &format!("this is not a regex: {cause}"));
            }
        }
        let known = || {
            let of_ranges = self.versions.values().flat_map(|it| it.vars.keys());
            PLACEHOLDERS
                .iter()
                .copied()
                .chain(self.vars.keys().chain(of_ranges).map(String::as_str))
        };
        for name in template::names(&source.without_comments()) {
            if !known().any(|known| known == name) {
                return refuse(name, &unknown("placeholder", name, known()));
            }
        }
        Ok(())
    }
}
