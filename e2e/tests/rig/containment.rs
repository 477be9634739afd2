use mcp_rig::{Exit, Result, TestRig};
use tokio::io::AsyncReadExt;

#[tokio::test]
async fn a_panic_leaves_no_process_and_no_folder() -> Result {
    let script = "read -r port; exec 3<>/dev/tcp/127.0.0.1/$port; trap '' HUP TERM; sleep 3000";
    let mut rig = TestRig::builder()
        .command(["bash", "-c", script])
        .launch()
        .await?;
    let listener = rig.network().listen(([127, 0, 0, 1], 0).into()).unwrap();
    rig.type_text(&format!("{}\r", listener.local_addr().unwrap().port()))
        .await?;
    let (mut held_open, _) = listener.accept().await.unwrap();
    let home = rig.home();
    assert!(home.is_dir());

    let test = tokio::spawn(async move {
        let _rig = rig;
        panic!("on purpose");
    });
    assert!(test.await.unwrap_err().is_panic());
    assert!(!home.exists());
    let end =
        tokio::time::timeout(std::time::Duration::from_secs(60), held_open.read(&mut [0])).await;
    assert_eq!(
        end.expect("a process still holds the connection").unwrap(),
        0
    );
    Ok(())
}

#[tokio::test(flavor = "multi_thread")]
async fn kill_reports_the_signal() -> Result {
    let mut rig = TestRig::builder()
        .command(["sleep", "3000"])
        .launch()
        .await?;
    assert_eq!(rig.kill().await?, Exit::signal("KILL")?);
    crate::assert_fails(rig.expect_exit(0).await, "SIGKILL");
    rig.finish().await
}
