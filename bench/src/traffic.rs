//! How the cost grows with what the client sends, and with what the case asks about it.

use std::fs;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::measure::{Targets, cost_with_exit};
use crate::scale::{in_turns, medians, run_case};
use crate::{in_repository, mcp_rig};

/// Makes a case of this size from `many_messages.yaml`.
type Job = fn(String, usize) -> String;

const JOBS: [(&str, usize, Job); 3] = [
    ("messages", 2000, with_messages),
    ("`expect_mcp` steps", 200, |case, count| {
        with_messages(case, count)
            + &"  - expect_mcp: { server: calc, method: ping }\n".repeat(count)
    }),
    ("tools", 10_000, with_tools),
];

fn with_messages(case: String, count: usize) -> String {
    case.replace(
        "requires: [MESSAGES]",
        &format!("env: {{ MESSAGES: {count} }}"),
    )
}

/// The client lists them, and offers them all to the model.
fn with_tools(case: String, count: usize) -> String {
    let offer = r#"from urllib.request import Request, urlopen
    tools = [dict(type="function", function=dict(name="calc__" + it["name"])) for it in send("tools/list", 1)["result"]["tools"]]
    body = json.dumps(dict(model="m", messages=[dict(role="user", content="hi")], tools=tools)).encode()
    urlopen(Request("{{model_url}}/v1/chat/completions", body)).read()
    input()"#;
    let case = with_messages(case, 0)
        .replace(
            "preset: echo",
            &format!("preset: many-tools, count: {count}, max_message_size: 64MiB"),
        )
        .replace("input()", offer);
    case + "  - expect_model: { offers: { server: calc, tool: tool_09999 } }\nmodel: [say: done]\n"
}

pub fn growth(targets: &mut Targets) -> Result<()> {
    let case = fs::read_to_string(in_repository("bench/cases/many_messages.yaml"))?;
    for (what, count, job) in JOBS {
        let costs = in_turns(
            &[count, 10 * count].map(|count| job(case.clone(), count)),
            run_case,
        )?;
        let (cpu, peak) = (
            medians(&costs, |it| it.cpu_ms),
            medians(&costs, |it| it.peak_mb),
        );
        println!(
            "{count} and {} {what}: {cpu:.0?} ms of CPU, {peak:.0?} MB at the peak.",
            10 * count
        );
        targets.at_most(
            &format!("CPU for ten times the {what}"),
            cpu[1] / cpu[0],
            12.0,
        );
    }
    Ok(())
}

pub fn storm(targets: &mut Targets) -> Result<()> {
    let (rig, out) = (mcp_rig(), tempfile::tempdir()?);
    let mut limited = Command::new("sh");
    limited
        .args(["-c", r#"ulimit -v 8000000 && exec "$@""#, "sh"])
        .arg(rig.get_program())
        .args(["run", "--require-isolation", "--out"])
        .args([out.path(), &in_repository("bench/cases/retry_storm.yaml")]);
    let cost = cost_with_exit(&mut limited, 1)?;
    let cause = cost
        .output
        .lines()
        .find(|line| line.contains("model requests in"));
    ensure!(cause.is_some(), "{}", cost.output);
    println!("{}\n", cause.unwrap_or_default());
    targets.at_most("peak MiB", cost.peak_mb * 1e6 / f64::from(1 << 20), 300.0);
    Ok(())
}
