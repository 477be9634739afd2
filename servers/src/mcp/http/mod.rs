//! The HTTP transports. They are not built yet, and say so.
#![allow(dead_code)]

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{io, time::Duration};

use super::{Endpoint, Transport, server::Server};
use crate::Network;

pub enum Web {}

fn missing<T>() -> io::Result<T> {
    Err(io::Error::other("the HTTP transports are not built yet"))
}

impl Web {
    pub fn listen(
        _: &Arc<Server>,
        _: Transport,
        _: &Network,
        _: SocketAddr,
        _: &Path,
    ) -> io::Result<(Arc<Self>, Endpoint)> {
        missing()
    }
    pub async fn stop(&self) -> Result<(), String> {
        match *self {}
    }
    pub fn start(&self) -> Result<(), String> {
        match *self {}
    }
    pub async fn restart(&self) -> Result<(), String> {
        match *self {}
    }
    pub fn expire_sessions(&self) -> Result<(), String> {
        match *self {}
    }
    pub fn expire_tokens(&self, _: bool) -> Result<(), String> {
        match *self {}
    }
    pub async fn drop_streams(&self, _: Duration) -> Result<(), String> {
        match *self {}
    }
    pub async fn drop_connections(&self) -> Result<(), String> {
        match *self {}
    }
    pub fn refuse_for(&self, _: Duration) {
        match *self {}
    }
}
pub fn is_loopback(host: &str) -> bool {
    host == "127.0.0.1"
}
pub fn mirrored_headers(_: &serde_json::Value) -> Vec<(String, String)> {
    Vec::new()
}
/// The helper process that plays the browser.
pub fn browser_command() -> io::Result<(PathBuf, Vec<String>)> {
    crate::helper_process::command("browser")
}
/// Plays the browser.
pub async fn play_browser(_: &Network, _: &str) -> io::Result<()> {
    missing()
}
