//! What a step costs through `mcp-rig drive`, beyond what it costs in a case file.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::mcp_rig;
use crate::measure::{Targets, median};
use crate::scale::run_case;

const ROUNDS: usize = 5;

pub fn steps(targets: &mut Targets) -> Result<()> {
    let script = r#"echo ready; while read -r; do echo "reply $((++n))."; done"#;
    let keys = json!({ "command": ["bash", "-c", script] });
    for count in [100, 1000] {
        let step = |index: usize| match index {
            0 => json!({ "expect_text": "ready" }),
            _ if index % 2 == 1 => json!({ "press": "enter" }),
            _ => json!({ "expect_text": format!("reply {}.", index / 2) }),
        };
        let steps: Vec<_> = (0..count).map(step).collect();
        let mut case = keys.clone();
        case["steps"] = steps.clone().into();
        let (mut filed, mut driven) = (Vec::new(), Vec::new());
        for _ in 0..ROUNDS {
            filed.push(run_case(&case.to_string())?.wall_ms);
            driven.push(drive(&keys, &steps)?);
        }
        let (filed, driven) = (median(filed), median(driven));
        println!("{count} steps: {filed:.1} ms in a file, {driven:.1} ms through `drive`.");
        targets.at_most(
            "further ms for each step",
            (driven - filed) / count as f64,
            1.0,
        );
    }
    Ok(())
}

/// As a library does it, each line waits for the answer to the last. Returns the milliseconds.
fn drive(keys: &Value, steps: &[Value]) -> Result<f64> {
    let began = Instant::now();
    let mut rig = mcp_rig()
        .arg("drive")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let mut input = rig.stdin.take().context("no input")?;
    let mut answers = BufReader::new(rig.stdout.take().context("no output")?).lines();
    for line in [keys].into_iter().chain(steps) {
        input.write_all(format!("{line}\n").as_bytes())?;
        let answer: Value = serde_json::from_str(&answers.next().context("no answer")??)?;
        ensure!(answer["ok"] == true, "{answer}");
    }
    drop(input);
    ensure!(rig.wait()?.success(), "the driven case did not pass");
    Ok(began.elapsed().as_secs_f64() * 1e3)
}
