//! Keeps a server's OAuth tokens for the next launch.

use std::fs;
use std::io::{self, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::PathBuf;

use anyhow::Result;
use async_trait::async_trait;
use rmcp::transport::auth::{AuthError, CredentialStore, StoredCredentials};
use serde_json::json;
use tokio::sync::Mutex;
use url::Url;

use crate::config;

pub struct TokenFile(PathBuf);

impl TokenFile {
    /// By its URL, so that a token never goes to another server of the same name.
    pub fn of(server: &Url) -> Result<Self> {
        let name: String = url::form_urlencoded::byte_serialize(server.as_str().as_ref()).collect();
        Ok(Self(config::folder()?.join(name + ".tokens.json")))
    }

    pub fn read(&self) -> Option<StoredCredentials> {
        serde_json::from_slice(&fs::read(&self.0).ok()?).ok()
    }

    /// A store that begins with `tokens`, and writes each change to this file.
    pub fn store(self, tokens: Option<StoredCredentials>) -> impl CredentialStore + 'static {
        Store(self, Mutex::new(tokens))
    }

    fn write(&self, tokens: &Option<StoredCredentials>) -> io::Result<()> {
        let mut options = fs::File::options();
        options.write(true).create(true).truncate(true).mode(0o600);
        write!(options.open(&self.0)?, "{}", json!(tokens))
    }
}

struct Store(TokenFile, Mutex<Option<StoredCredentials>>);

impl Store {
    async fn set(&self, tokens: Option<StoredCredentials>) -> Result<(), AuthError> {
        let written = self.0.write(&tokens);
        *self.1.lock().await = tokens;
        written.map_err(|cause| AuthError::InternalError(format!("cannot save tokens: {cause}")))
    }
}

#[async_trait]
impl CredentialStore for Store {
    async fn load(&self) -> Result<Option<StoredCredentials>, AuthError> {
        Ok(self.1.lock().await.clone())
    }

    async fn save(&self, tokens: StoredCredentials) -> Result<(), AuthError> {
        self.set(Some(tokens)).await
    }

    async fn clear(&self) -> Result<(), AuthError> {
        self.set(None).await
    }
}
