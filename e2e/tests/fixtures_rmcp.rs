//! The fixtures, judged by the official Rust SDK on every revision.

#![allow(
    deprecated,
    reason = "roots are deprecated in 2026-07-28, but part of every revision"
)]

use mcp_rig_servers::Network;
use mcp_rig_servers::journal::{Event, Journal, ServerEvent};
use mcp_rig_servers::mcp::{Endpoint, Fixture, ServerSpec};
use rmcp::model::{ClientConfig, ListRootsResult};
use rmcp::service::{ClientLifecycleMode, ClientServiceExt, RequestContext};
use rmcp::transport::{StreamableHttpClientTransport, TokioChildProcess};
use rmcp::{ClientHandler, ErrorData, RoleClient};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

fn typed<T: DeserializeOwned>(value: Value) -> T {
    serde_json::from_value(value).unwrap()
}

struct Client(&'static str);

impl ClientHandler for Client {
    fn get_info(&self) -> ClientConfig {
        typed(
            json!({"protocolVersion": self.0, "capabilities": {"roots": {}}, "clientInfo": {"name": "test", "version": "1"}}),
        )
    }

    async fn list_roots(
        &self,
        _: RequestContext<RoleClient>,
    ) -> Result<ListRootsResult, ErrorData> {
        Ok(typed(json!({"roots": [{"uri": "file:///root"}]})))
    }
}

async fn tour(revision: &'static str, transport: &str) {
    let (journal, dir) = (Journal::new(), tempfile::tempdir().unwrap());
    let spec = json!({"preset": "everything", "revisions": revision, "transport": transport, "page_size": 2});
    let fixture = Fixture::new(
        "subject",
        ServerSpec::from_json(spec).unwrap(),
        journal.clone(),
    );
    let mode = match revision {
        "2026-07-28" => ClientLifecycleMode::Discover {
            preferred_versions: vec![typed(json!(revision))],
        },
        _ => ClientLifecycleMode::Initialize,
    };
    let client = match fixture.start(&Network::host(), dir.path()).await.unwrap() {
        Endpoint::Stdio { program, args, .. } => {
            let mut command = tokio::process::Command::new(program);
            command.args(args);
            Client(revision)
                .serve_with_lifecycle(TokioChildProcess::new(command).unwrap(), mode)
                .await
        }
        remote => {
            let _ = rustls::crypto::ring::default_provider().install_default();
            Client(revision)
                .serve_with_lifecycle(
                    StreamableHttpClientTransport::from_uri(remote.url().unwrap()),
                    mode,
                )
                .await
        }
    };
    let client = client.unwrap();
    assert_eq!(
        json!(client.peer_info().unwrap().protocol_version),
        revision
    );
    assert_eq!(
        client.list_all_tools().await.unwrap().len(),
        fixture.spec().tools().len()
    );
    assert_eq!(client.list_all_resources().await.unwrap().len(), 3);
    assert_eq!(client.list_all_resource_templates().await.unwrap().len(), 1);
    assert_eq!(client.list_all_prompts().await.unwrap().len(), 4);
    for (tool, text) in [
        ("echo", "hi"),
        ("test_roots", r#"Roots: [{"uri":"file:///root"}]"#),
        ("test_tool_with_progress", "Done."),
        ("test_multiple_content_types", "Three blocks."),
    ] {
        let result = client
            .call_tool(typed(json!({"name": tool, "arguments": {"text": "hi"}})))
            .await
            .unwrap();
        assert_eq!(json!(result)["content"][0]["text"], text);
    }
    let read = client
        .read_resource(typed(json!({"uri": "test://template/7/data"})))
        .await
        .unwrap();
    assert_eq!(json!(read)["contents"][0]["text"], "Data for ID: 7");
    let prompt =
        json!({"name": "test_prompt_with_arguments", "arguments": {"arg1": "a", "arg2": "b"}});
    let prompt = client.get_prompt(typed(prompt)).await.unwrap();
    assert_eq!(
        json!(prompt)["messages"][0]["content"]["text"],
        "arg1='a', arg2='b'"
    );
    let partial = json!({"ref": {"type": "ref/prompt", "name": "test_prompt_with_arguments"}, "argument": {"name": "arg1", "value": "par"}});
    assert_eq!(
        client
            .complete(typed(partial))
            .await
            .unwrap()
            .completion
            .values,
        ["paris", "park"]
    );
    client.cancel().await.unwrap();
    for entry in journal.entries() {
        assert!(
            !matches!(
                entry.event,
                Event::Server {
                    event: ServerEvent::Violation { .. },
                    ..
                }
            ),
            "{entry:?}"
        );
    }
}

macro_rules! tours {
    ($($name:ident: $revision:literal),*) => {$(
        #[tokio::test]
        async fn $name() {
            for transport in ["stdio", "http"] {
                println!("over {transport}");
                tokio::time::timeout(std::time::Duration::from_secs(60), tour($revision, transport)).await.unwrap();
            }
        }
    )*};
}

tours!(
    revision_2024_11_05: "2024-11-05",
    revision_2025_03_26: "2025-03-26",
    revision_2025_06_18: "2025-06-18",
    revision_2025_11_25: "2025-11-25",
    revision_2026_07_28: "2026-07-28"
);
