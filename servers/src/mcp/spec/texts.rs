//! Where the texts of a server and of an action are, for filling in placeholders.

use super::fault::Verb;
use super::*;
use crate::mcp::rpc::RpcError;
use crate::template::{Filler, Texts, no_texts_in, texts_in};

impl ServerSpec {
    /// Passes every text in it through `fill`.
    #[doc(hidden)]
    pub fn fill(&mut self, fill: &dyn Fn(&str) -> String) {
        self.rewrite(fill);
    }
}

impl Action {
    /// Passes every text in it through `fill`.
    #[doc(hidden)]
    pub fn fill(&mut self, fill: &dyn Fn(&str) -> String) {
        self.rewrite(fill);
    }
}

no_texts_in!(Transport, Scope, Revision, Size, Moment, Verb);
no_texts_in!(
    HttpOptions,
    Certificate,
    UrlPath,
    ResourceMetadata,
    Discovery,
    Authentication
);

texts_in! {
    ServerSpec {
        transport, ready, configured, scope, faults, client_settings, timeout, revisions,
        server_info, instructions, capabilities, list_changed, page_size, pages, max_message_size, tools,
        resources, resource_templates, prompts, http, headers, tls, bearer, oauth, real, is_recorded_whole,
    }
    Page { size, next_cursor }
    Program { has_host_network, inherits_env, program, args, env, cwd }
    Item { key, definition, results, steps, completions }
    Notification { method, params }
    Request { method, params, id, same_id, force }
    RpcError { code, message, data }
    Bearer { token, given }
    OAuthOptions {
        token_lifetime, refresh, registration, client_id, client_secret, scopes, issuer_path,
        resource_metadata, discovery, deny, client_given, client_documents, authentication,
        require_resource, required_scopes, tool_scopes, resource_metadata_patch,
        server_metadata_patch, callback_patch,
    }
    Fault { selector, effects, is_optional }
    Selector { moment, method, tool, http, path, nth, from, times, is_forced }
}

macro_rules! texts_in_wrappers {
    ($($type:ty),*) => {$(
        impl Texts for $type {
            fn rewrite(&mut self, fill: Filler) {
                self.0.rewrite(fill);
            }
        }
    )*};
}

texts_in_wrappers!(Tool, Resource, ResourceTemplate, Prompt);

impl Texts for RealServer {
    fn rewrite(&mut self, fill: Filler) {
        match self {
            Self::Command(program) => program.rewrite(fill),
            Self::Url { url, headers } => {
                url.rewrite(fill);
                headers.rewrite(fill);
            }
        }
    }
}

impl Texts for Step {
    fn rewrite(&mut self, fill: Filler) {
        match self {
            Self::Progress {
                progress: _,
                total: _,
                message,
            } => message.rewrite(fill),
            Self::Log {
                level: _,
                logger,
                data,
            } => {
                logger.rewrite(fill);
                data.rewrite(fill);
            }
            Self::Notify(notification) => notification.rewrite(fill),
            Self::Request(request) => request.rewrite(fill),
            Self::SetTools(tools) | Self::AddTools(tools) => tools.rewrite(fill),
            Self::RemoveTools(names) => names.rewrite(fill),
            Self::Wait(_)
            | Self::Hold(_)
            | Self::Work { times: _, every: _ }
            | Self::DropStream(_) => {}
        }
    }
}

impl Texts for Action {
    fn rewrite(&mut self, fill: Filler) {
        match self {
            Self::SetTools(tools) | Self::AddTools(tools) => tools.rewrite(fill),
            Self::RemoveTools(names) => names.rewrite(fill),
            Self::SetResult { tool, result } => {
                tool.rewrite(fill);
                result.rewrite(fill);
            }
            Self::SetResources(resources) => resources.rewrite(fill),
            Self::UpdateResource(resource) => resource.rewrite(fill),
            Self::SetPrompts(prompts) => prompts.rewrite(fill),
            Self::Notify(notification) => notification.rewrite(fill),
            Self::Request(request) => request.rewrite(fill),
            Self::RawLine(text) | Self::MoveIssuer(text) => text.rewrite(fill),
            Self::Crash(_)
            | Self::Stop(_)
            | Self::Start(_)
            | Self::Restart(_)
            | Self::Release(_)
            | Self::ExpireSessions(_)
            | Self::ExpireTokens(_)
            | Self::RevokeTokens(_)
            | Self::DropStreams(_)
            | Self::DropConnections(_)
            | Self::RefuseConnections(_) => {}
        }
    }
}
