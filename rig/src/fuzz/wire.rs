//! The targets that speak to a server, or play the real server or model behind one.

use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use mcp_rig_servers::Network;
use mcp_rig_servers::journal::Journal;
use mcp_rig_servers::mcp::Fixture;
use mcp_rig_servers::model::{Live, ScriptedModel, Strictness};
use serde_json::{Value, from_value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::timeout;

const ANY_PORT: (Ipv4Addr, u16) = (Ipv4Addr::LOCALHOST, 0);
const PATIENCE: Duration = Duration::from_millis(5);
const REVISIONS: [&str; 3] = ["2025-03-26", "2025-11-25", "2026-07-28"];
const MODEL_PATHS: [&str; 5] = [
    "/v1/chat/completions",
    "/v1/responses",
    "/v1/messages",
    "/v1beta/models/m:streamGenerateContent?alt=sse",
    "/api/chat",
];

fn fixture(spec: Value) -> Fixture {
    Fixture::new("fuzzed", from_value(spec).unwrap(), Journal::new())
}

pub(super) async fn stdio(data: &[u8]) {
    let fixture = fixture(json!({ "preset": "everything", "revisions": REVISIONS }));
    let _ = fixture.serve(data, tokio::io::sink()).await;
}

/// The first byte chooses the kind of server.
pub(super) async fn http(data: &[u8]) {
    let Some((choice, request)) = data.split_first() else {
        return;
    };
    let mut spec = json!({ "preset": "everything", "revisions": REVISIONS, "transport": "http" });
    match choice % 3 {
        1 => spec = json!({ "preset": "everything", "transport": "sse" }),
        2 => spec["oauth"] = true.into(),
        _ => {}
    }
    let fixture = fixture(spec);
    let endpoint = fixture.listen_at(ANY_PORT.into()).await.unwrap();
    send(endpoint.url().unwrap(), request).await;
}

/// The first byte chooses the API.
pub(super) async fn model(data: &[u8]) {
    let Some((choice, body)) = data.split_first() else {
        return;
    };
    let script = json!([{ "call": { "server": "calc", "tool": "add" } }]);
    let model = ScriptedModel::new(
        from_value(script).unwrap(),
        Default::default(),
        Strictness::provider(),
        Journal::new(),
    );
    ask(&model, *choice, body).await;
}

pub(super) async fn upstream(data: &[u8]) {
    let fixture = fixture(json!({ "url": answer_with(data).await }));
    let request = br#"{"jsonrpc":"2.0","id":1,"method":"tools/list"}"#;
    // A reply that never comes is no finding.
    let _ = timeout(PATIENCE, fixture.serve(&request[..], tokio::io::sink())).await;
}

/// The first byte chooses the API.
pub(super) async fn live(data: &[u8]) {
    let Some((choice, reply)) = data.split_first() else {
        return;
    };
    let live = Live::from_json(json!({ "base_url": answer_with(reply).await, "no_key": true }));
    let model = ScriptedModel::live(
        &live.unwrap(),
        Default::default(),
        Default::default(),
        Journal::new(),
    );
    let request = json!({
        "model": "m",
        "stream": !reply.starts_with(b"{"),
        "input": "hi",
        "messages": [{ "role": "user", "content": "hi" }],
        "contents": [{ "role": "user", "parts": [{ "text": "hi" }] }],
    });
    ask(&model.unwrap(), *choice, request.to_string().as_bytes()).await;
}

async fn ask(model: &ScriptedModel, choice: u8, body: &[u8]) {
    let path = MODEL_PATHS[usize::from(choice) % MODEL_PATHS.len()];
    let head = format!(
        "POST {path} HTTP/1.1\r\nconnection: close\r\ncontent-length: {}\r\n\r\n",
        body.len()
    );
    let mut stream = connect(&model.listen(&Network::host()).unwrap()).await;
    let _ = stream.write_all(&[head.as_bytes(), body].concat()).await;
    let _ = stream.read_to_end(&mut Vec::new()).await;
}

/// The request may be unfinished, and its answer may never end.
async fn send(url: &str, request: &[u8]) {
    let mut stream = connect(url).await;
    let _ = stream.write_all(request).await;
    let mut answer = Vec::new();
    let _ = timeout(PATIENCE, stream.read_to_end(&mut answer)).await;
}

async fn connect(url: &str) -> TcpStream {
    let address: SocketAddr = url.split('/').nth(2).unwrap().parse().unwrap();
    let stream = TcpStream::connect(address).await.unwrap();
    // Or closed connections would use up the ports.
    stream.set_zero_linger().unwrap();
    stream
}

/// The URL of a server with this one answer. Its status is fixed, so it can redirect nobody.
async fn answer_with(body: &[u8]) -> String {
    let listener = TcpListener::bind(ANY_PORT).await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let kind = if body.starts_with(b"{") {
        "application/json"
    } else {
        "text/event-stream"
    };
    let head = format!(
        "HTTP/1.1 200 OK\r\nconnection: close\r\ncontent-type: {kind}\r\ncontent-length: {}\r\n\r\n",
        body.len()
    );
    let answer = [head.as_bytes(), body].concat();
    tokio::spawn(async move {
        while let Ok((mut stream, _)) = listener.accept().await {
            let _ = stream.set_zero_linger();
            let _ = stream.read(&mut [0; 1]).await;
            let _ = stream.write_all(&answer).await;
            let _ = stream.read_to_end(&mut Vec::new()).await;
        }
    });
    url
}
