//! `TestRig` from Rust, on the reference client: prompts, approval, the model's side and the verdict.

mod containment;
mod data;
mod turns;

use mcp_rig::mcp::Tool;
use mcp_rig::{Error, ErrorKind, Profile, Result, ServerSpec, TestRig, TestRigBuilder, json};

fn with_calc() -> TestRigBuilder {
    let profile = Profile::load("profiles/reference.yaml")
        .unwrap()
        .with_program(env!("CARGO_BIN_EXE_reference-client"));
    let schema = json!({ "type": "object", "properties": { "a": { "type": "number" } } });
    let add = Tool::new("add")
        .description("Adds up.")
        .input_schema(schema)
        .result("sum is 5");
    TestRig::builder()
        .client(profile)
        .server("calc", ServerSpec::default().tool(add))
}

#[track_caller]
fn assert_fails(outcome: Result, cause: &str) -> Error {
    let error = outcome.expect_err(cause);
    assert_eq!(error.kind(), ErrorKind::Failed, "{error}");
    assert!(
        error.message().contains(cause),
        "{cause:?} is not in: {error}"
    );
    error
}
