use mcp_rig::{Snapshot, TestRig};

use crate::support::{Desk, Ran, bash};
use crate::user_profiles::toy;

const FILE: &str = "snapshots/case/menu.txt";
const RUN: [&str; 2] = ["run", "case.yaml"];
const UPDATE: [&str; 3] = ["run", "case.yaml", "--update-snapshots"];

fn showing(script: &str, snapshot: &str) -> Desk {
    let desk = Desk::new();
    desk.write(
        "case.yaml",
        bash(script, &format!("steps: [expect_snapshot: {snapshot}]")),
    );
    desk
}

#[test]
fn a_snapshot_is_written_only_on_request_and_then_checked() {
    let desk = showing(r"printf 'one\n  two\n'", "menu");
    desk.mcp_rig(&RUN)
        .exits(1)
        .says("there is no snapshot")
        .says("--update-snapshots");
    assert!(!desk.path("snapshots").exists());
    desk.mcp_rig(&UPDATE).exits(0).says("wrote the snapshot");
    assert_eq!(desk.read(FILE), "# mcp-rig snapshot 1\none\n  two\n");
    desk.mcp_rig(&RUN).exits(0).never_says("warning");
    desk.mcp_rig(&UPDATE).exits(0).never_says("wrote");

    desk.write(
        FILE,
        "\u{feff}# mcp-rig snapshot 1\r\none \r\n  two\r\n\r\n",
    );
    desk.mcp_rig(&RUN).exits(0);

    let other = "# mcp-rig snapshot 1\none\n two\n";
    desk.write(FILE, other);
    desk.mcp_rig(&RUN)
        .exits(1)
        .says("the program ended")
        .says("- two")
        .says("+  two");
    assert_eq!(desk.read(FILE), other);
    let with = |value| Ran::from(desk.command(&RUN).env("MCP_RIG_UPDATE_SNAPSHOTS", value));
    with("0").exits(1);
    with("please").exits(2).says("takes 1 or 0");
    with("1").exits(0).says("rewrote the snapshot");
}

#[test]
fn what_varies_between_runs_is_masked_and_no_secret_is_written() {
    let script = r#"
        printf '| %-70s |\n' "$PWD" "$URL" "took ${RANDOM}ms at $(date +%T)" "id x$RANDOM"
        echo "$HOME" | fold -w 12; echo "…${PWD: -12} ${PWD:0:${#PWD}-10}…"
        echo "$TOKEN" | fold -w 8 | sed 's/.*/│ & │/'; echo "${TOKEN:0:14}…""#;
    let rest = r#"
requires: [TOKEN]
servers: { web: { transport: http } }
env: { URL: "{{server.web.url}}" }
steps: [expect_exit: 0, expect_snapshot: { name: menu, masks: 'x\d+' }]"#;
    let desk = Desk::new();
    desk.write("case.yaml", bash(script, rest));
    Ran::from(
        desk.command(&UPDATE)
            .env("TOKEN", "sk-first-0123456789abcdef"),
    )
    .exits(0);
    let stored = "# mcp-rig snapshot 1
| <sandbox>/project |
| http://127.0.0.1:<port>/mcp |
| took <time> at <time> |
| id <masked> |
<sandbox>/home
<sandbox>/project <sandbox>
│ <secret> │
<secret>…
";
    assert_eq!(desk.read(FILE), stored);
    Ran::from(
        desk.command(&RUN)
            .env("TOKEN", "sk-another-and-longer-0123456789"),
    )
    .exits(0);
}

#[test]
fn an_update_waits_for_the_screen_to_settle() {
    let desk = showing(
        r"echo loading; sleep 0.05; printf '\e[H\e[2Jdone'; sleep 60",
        "menu",
    );
    desk.mcp_rig(&UPDATE).exits(0);
    assert!(desk.read(FILE).ends_with("1\ndone\n"));
}

#[test]
fn a_screen_that_is_no_use_is_not_written() {
    for (script, snapshot, cause) in [
        ("true", "menu", "blank"),
        (
            "echo '[ab]'",
            "{ name: menu, masks: [a, b] }",
            "hide everything",
        ),
        ("echo one", "{ name: menu, from: two }", "no line"),
        (
            "while :; do echo n$((n++)); sleep 0.01; done",
            "{ name: menu, wait: 1s }",
            "only in passing",
        ),
    ] {
        let desk = showing(script, snapshot);
        desk.mcp_rig(&UPDATE).exits(1).says(cause);
        assert!(!desk.path(FILE).exists());
    }
}

#[test]
fn an_update_replaces_no_other_file_and_not_its_own_work() {
    let desk = showing("echo one", "menu");
    for (text, cause) in [
        ("my notes", "not a snapshot"),
        ("# mcp-rig snapshot 2\n", "format 2"),
    ] {
        desk.write(FILE, text).mcp_rig(&UPDATE).exits(2).says(cause);
        assert_eq!(desk.read(FILE), text);
    }
    let twice = "menu, press: enter, expect_exit: 0, expect_snapshot: menu";
    let desk = showing("echo one; read -r; echo two", twice);
    desk.mcp_rig(&UPDATE).exits(1).says("+two");
    assert!(!desk.read(FILE).contains("two"));
}

#[test]
fn each_client_has_its_own_file_and_a_part_can_be_chosen() {
    let desk = toy("echo tip $RANDOM; echo Menu; echo item; echo End; echo $RANDOM");
    desk.write(
        "case.yaml",
        "steps: [expect_snapshot: { name: menu, from: menu, to: end }]",
    )
    .write("twin.yaml", "extends: ./toy.yaml");
    let on =
        |client, arguments: &[&str]| desk.mcp_rig(&[arguments, &["--client", client]].concat());
    on("toy.yaml", &UPDATE).exits(0);
    assert!(
        desk.read("snapshots/case/menu.toy.txt")
            .ends_with("1\nMenu\nitem\nEnd\n")
    );
    on("toy.yaml", &RUN).exits(0);
    on("twin.yaml", &RUN).exits(1).says("menu.twin.txt");
}

#[tokio::test]
async fn a_rust_test_can_write_and_check_one() -> mcp_rig::Result {
    let desk = Desk::new();
    let echo = |text| TestRig::builder().command(["echo", text]);
    let snapshot = || {
        Snapshot::new(desk.path("screens"), "hello")
            .mask("#[0-9]")
            .keep_times()
    };
    let mut rig = echo("hello #1 in 5s").update_snapshots().launch().await?;
    rig.expect_snapshot(snapshot()).await?;
    assert!(rig.warnings()[0].contains("wrote"));
    for (text, holds) in [("hello #2 in 5s", true), ("hello #2 in 6s", false)] {
        let mut rig = echo(text).launch().await?;
        // On a task, to show that the step can move between threads.
        let snapshot = snapshot();
        let checked = tokio::spawn(async move { rig.expect_snapshot(snapshot).await });
        assert_eq!(checked.await.unwrap().is_ok(), holds);
    }
    Ok(())
}
