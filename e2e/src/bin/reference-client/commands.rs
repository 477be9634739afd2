//! The lines that use a server's prompts and resources.

use anyhow::{Context, Result};
use serde_json::{Value, json};

use crate::mcp::{Servers, message_of};
use crate::model::Message;

pub enum Use<'a> {
    /// `/prompt SERVER NAME VALUE...`
    Prompt {
        server: &'a str,
        name: &'a str,
        values: Vec<&'a str>,
    },
    /// `/read SERVER URI TEXT`
    Resource {
        server: &'a str,
        uri: &'a str,
        text: String,
    },
}

impl<'a> Use<'a> {
    pub fn parse(line: &'a str) -> Option<Self> {
        let words: Vec<_> = line.split_whitespace().collect();
        match words[..] {
            ["/prompt", server, name, ref values @ ..] => Some(Self::Prompt {
                server,
                name,
                values: values.to_vec(),
            }),
            ["/read", server, uri, ref text @ ..] => Some(Self::Resource {
                server,
                uri,
                text: text.join(" "),
            }),
            _ => None,
        }
    }

    /// What the line adds to the conversation.
    pub async fn messages(&self, servers: &Servers) -> Result<Vec<Message>> {
        let messages = match self {
            Self::Prompt {
                server,
                name,
                values,
            } => {
                let session = servers.named(server)?.ready_session().await?;
                session.get_prompt(name, values).await?
            }
            Self::Resource { server, uri, text } => {
                let session = servers.named(server)?.ready_session().await?;
                let contents = session.read_resource(uri).await?;
                let blocks = contents
                    .iter()
                    .map(|it| json!({"type": "resource", "resource": it}));
                let content =
                    Value::from_iter(blocks.chain([json!({"type": "text", "text": text})]));
                vec![json!({"role": "user", "content": content})]
            }
        };
        Ok(messages.iter().map(message_of).collect())
    }

    /// What the server suggests for the end of the line.
    pub async fn suggestions(&self, servers: &Servers) -> Result<Vec<Value>> {
        match self {
            Self::Prompt {
                server,
                name,
                values,
            } => {
                let session = servers.named(server)?.ready_session().await?;
                session.complete_prompt(name, values).await
            }
            Self::Resource { server, uri, text } => {
                let start = text
                    .is_empty()
                    .then_some(uri)
                    .context("the URI is complete")?;
                let session = servers.named(server)?.ready_session().await?;
                session.complete_uri(start).await
            }
        }
    }
}
