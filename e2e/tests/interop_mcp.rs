//! The fixtures, judged by the official TypeScript SDK and conformance suite.

use std::path::{Path, PathBuf};
use std::process::Output;
use std::time::Duration;

use mcp_rig_servers::Network;
use mcp_rig_servers::journal::{Event, Journal, ServerEvent};
use mcp_rig_servers::mcp::{Endpoint, Fixture, ServerSpec, browser_command};
use serde_json::{Value, json};
use tokio::process::Command;

const DEADLINE: Duration = Duration::from_secs(120);

fn script(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("interop/mcp");
    assert!(
        folder.join("node_modules").is_dir(),
        "run `npm ci --ignore-scripts` in {}",
        folder.display()
    );
    folder.join(name)
}

struct Running {
    fixture: Fixture,
    endpoint: Endpoint,
    journal: Journal,
    _dir: tempfile::TempDir,
}

async fn start(spec: Value) -> Running {
    let (journal, dir) = (Journal::new(), tempfile::tempdir().unwrap());
    let fixture = Fixture::new(
        "subject",
        ServerSpec::from_json(spec).unwrap(),
        journal.clone(),
    );
    let endpoint = fixture.start(&Network::host(), dir.path()).await.unwrap();
    Running {
        fixture,
        endpoint,
        journal,
        _dir: dir,
    }
}

async fn run(command: &mut Command) -> Output {
    tokio::time::timeout(DEADLINE, command.kill_on_drop(true).output())
        .await
        .unwrap()
        .unwrap()
}

impl Running {
    async fn try_sdk(&self, calls: Value) -> Result<Value, String> {
        let mut node = Command::new("node");
        let spec = self.fixture.spec();
        let mut job = json!({"transport": spec.transport, "calls": calls});
        match &self.endpoint {
            Endpoint::Stdio { program, args, .. } => {
                (job["command"], job["args"]) = (json!(program), json!(args))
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
                (job["url"], job["headers"]) = (json!(url), json!(headers));
                node.envs(ca_file.iter().map(|file| ("NODE_EXTRA_CA_CERTS", file)));
            }
            other => panic!("{other:?}"),
        }
        if spec.needs().contains(&"oauth") {
            let (program, args) = browser_command().unwrap();
            job["browser"] = json!([vec![program.display().to_string()], args].concat());
        }
        let output = run(node.arg(script("client.mjs")).arg(job.to_string())).await;
        serde_json::from_slice(&output.stdout)
            .map_err(|_| String::from_utf8_lossy(&output.stderr).into())
    }

    async fn sdk(&self, calls: Value) -> Value {
        self.try_sdk(calls)
            .await
            .unwrap_or_else(|stderr| panic!("{stderr}"))
    }

    fn texts(&self, pick: fn(&ServerEvent) -> Option<&String>) -> Vec<String> {
        let entries = self.journal.entries();
        let events = entries.iter().filter_map(|entry| match &entry.event {
            Event::Server { event, .. } => pick(event),
            _ => None,
        });
        events.cloned().collect()
    }

    async fn conformance(&self) -> (bool, String) {
        let dir = tempfile::tempdir().unwrap();
        let mut node = Command::new("node");
        node.current_dir(&dir).arg(script("conformance.mjs"));
        let output = run(node.args([
            "server",
            "--suite",
            "all",
            "--url",
            self.endpoint.url().unwrap(),
        ]))
        .await;
        (
            output.status.success(),
            String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into(),
        )
    }
}

#[tokio::test]
#[ignore = "needs Node: cargo xtask test installs it"]
async fn the_sdk_accepts_every_transport() {
    let awkward = json!({"replies": "sse", "resumable": true, "retry": "10ms", "line_ending": "crlf", "split_line_endings": true});
    for mut spec in [
        json!({"transport": "stdio"}),
        json!({"transport": "http", "bearer": "dummy"}),
        json!({"transport": "http", "http": awkward, "tls": "valid"}),
        json!({"transport": "sse"}),
    ] {
        (spec["preset"], spec["page_size"]) = (json!("everything"), json!(7));
        let server = start(spec.clone()).await;
        let report = server
            .sdk(json!([
                {"name": "echo", "arguments": {"text": "größe"}},
                {"name": "test_sampling", "arguments": {"prompt": "hi"}},
                {"name": "test_elicitation", "arguments": {"message": "hi"}},
                {"name": "test_roots"}, {"name": "test_ping"}, {"name": "test_audio_content"},
                {"name": "test_structured_content"}, {"name": "test_reconnection"},
            ]))
            .await;
        assert_eq!(
            report["tools"].as_array().unwrap().len(),
            server.fixture.spec().tools().len()
        );
        let expected = json!([
            "größe",
            "LLM response: sampled",
            r#"User response: {"action":"decline"}"#,
            r#"Roots: [{"uri":"file:///root"}]"#,
            "Ping: {}",
            "audio",
            r#"{"answer":42}"#,
            "Resumed.",
        ]);
        assert_eq!(report["results"], expected, "{spec}");
        let violations = server.texts(|event| match event {
            ServerEvent::Violation { text, .. } => Some(text),
            _ => None,
        });
        assert_eq!(violations, [""; 0], "{spec}");
    }
}

#[tokio::test]
#[ignore = "needs Node: cargo xtask test installs it"]
async fn the_sdk_signs_in_and_refreshes() {
    for mut spec in [
        json!({"transport": "http", "oauth": true}),
        json!({"transport": "sse", "oauth": {"discovery": "openid", "issuer_path": "/tenant"}}),
        json!({"transport": "http", "tls": "valid", "http": {"path": "/a/mcp"},
            "oauth": {"issuer_path": "/tenant", "resource_metadata": "advertised", "scopes": ["read"]}}),
    ] {
        spec["preset"] = json!("echo");
        spec["faults"] = json!([{"method": "tools/call", "nth": 2, "expire_token": true}]);
        let server = start(spec.clone()).await;
        let call = json!({"name": "echo", "arguments": {"text": "in"}});
        assert_eq!(
            server.sdk(json!([call, call])).await["results"],
            json!(["in", "in"]),
            "{spec}"
        );
        let mut steps = server.texts(|event| match event {
            ServerEvent::Remark { topic, text, .. } if topic == "oauth" => Some(text),
            _ => None,
        });
        steps.retain(|step| !step.ends_with("metadata"));
        assert_eq!(
            steps,
            ["register", "authorize", "token", "refresh"],
            "{spec}"
        );
    }
}

#[tokio::test]
#[ignore = "needs Node: cargo xtask test installs it"]
async fn each_bad_certificate_fails_for_its_own_reason() {
    for (kind, reason) in [
        ("expired", "CERT_HAS_EXPIRED"),
        ("wrong-name", "ALTNAME_INVALID"),
        ("untrusted", "UNABLE_TO_VERIFY"),
    ] {
        let server = start(json!({"transport": "http", "tls": kind})).await;
        let stderr = server.try_sdk(json!([])).await.unwrap_err();
        assert!(stderr.contains(reason), "{kind}: {stderr}");
    }
}

#[tokio::test]
#[ignore = "needs Node: cargo xtask test installs it"]
async fn every_server_scenario_of_the_conformance_suite_passes() {
    let http = json!({"replies": "sse", "resumable": true, "retry": "100ms"});
    let server = start(json!({"preset": "everything", "transport": "http", "http": http})).await;
    let (passed, report) = server.conformance().await;
    println!("{report}");
    assert!(passed && report.contains(" 0 failed"));
    assert_eq!(
        report.lines().filter(|line| line.starts_with('✓')).count(),
        32
    );
}

#[tokio::test]
#[ignore = "needs Node: cargo xtask test installs it"]
async fn the_conformance_suite_can_fail() {
    let (passed, report) = start(json!({"preset": "echo", "transport": "http"}))
        .await
        .conformance()
        .await;
    assert!(!passed && report.contains("✗ tools-call-image"), "{report}");
}

#[tokio::test]
#[ignore = "needs Node: cargo xtask test installs it"]
async fn server_everything_works_as_a_real_server_under_a_fault() {
    let program = script("node_modules/@modelcontextprotocol/server-everything/dist/index.js");
    for transport in ["stdio", "http", "sse"] {
        let server = start(json!({
            "transport": transport,
            "command": ["node", program, "stdio"],
            "faults": [{"tool": "echo", "nth": 1, "error": {"code": -32603, "message": "not now"}}],
        }))
        .await;
        let call = json!({"name": "echo", "arguments": {"message": "hi"}});
        let report = server.sdk(json!([call, call])).await;
        assert_eq!(
            report["results"],
            json!(["MCP error -32603: not now", "Echo: hi"]),
            "{transport}"
        );
        server.fixture.shutdown().await;
    }
}
