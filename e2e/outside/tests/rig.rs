use mcp_rig::{McpExpectation, ServerSpec, TestRig};
use tokio::io::AsyncWriteExt;

#[tokio::test]
async fn a_program_reaches_a_fixture_and_a_listener_of_the_rig() -> mcp_rig::Result {
    let script = r#"
        echo '{"jsonrpc":"2.0","id":1,"method":"tools/list"}' | {{server.tree.command}}
        read -r port
        cat </dev/tcp/127.0.0.1/$port"#;
    let mut rig = TestRig::builder()
        .command(["bash", "-c", script])
        .server("tree", ServerSpec::preset("cyclic-schema")?)
        .launch()
        .await?;
    rig.expect_mcp(McpExpectation::method("tree", "tools/list")).await?;
    rig.expect_text("tool_with_cyclic_schema").await?;

    let listener = rig.network().listen(([127, 0, 0, 1], 0).into())?;
    rig.r#type(&format!("{}\r", listener.local_addr()?.port())).await?;
    listener.accept().await?.0.write_all(b"hello from outside").await?;
    rig.expect_text("hello from outside").await?;
    rig.expect_exit(0).await?;
    rig.finish().await
}
