//! `cargo xtask fuzz`.

use std::process::Command;

use anyhow::Result;

use crate::cargo::{self, root, succeed};
use crate::clients::folders_in;

/// Real files that a target starts from, beside its seeds.
const SAMPLES: [(&str, &str); 3] = [
    ("case", "rig/suite"),
    ("case", "rig/tests/acceptance"),
    ("profile", "rig/profiles"),
];

pub fn run(targets: &[String], seconds: u32) -> Result<()> {
    let folder = root().join("e2e/fuzz");
    succeed(
        cargo::command(&[
            "build",
            "--workspace",
            "--bin",
            "fuzz",
            "--features",
            "e2e/fuzz",
        ])
        .env("RUSTC_WORKSPACE_WRAPPER", folder.join("instrument")),
    )?;
    let all = folders_in(&folder.join("seeds"))?;
    for target in if targets.is_empty() { &all } else { targets } {
        let work = root().join("target/fuzz").join(target);
        std::fs::create_dir_all(work.join("corpus"))?;
        let samples = SAMPLES.iter().filter(|(name, _)| name == target);
        println!("fuzzing {target}; a finding is saved in {}", work.display());
        succeed(
            Command::new(cargo::built("fuzz")?)
                .current_dir(&work)
                .env("FUZZ_TARGET", target)
                .args([
                    "-timeout=20",
                    "-max_len=8192",
                    "-verbosity=0",
                    "-print_funcs=0",
                    "-print_final_stats=1",
                ])
                .arg(format!("-max_total_time={seconds}"))
                .arg("corpus")
                .arg(folder.join("seeds").join(target))
                .args(samples.map(|(_, path)| root().join(path))),
        )?;
    }
    Ok(())
}
