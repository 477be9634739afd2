//! Input past a limit is refused or cut, under a memory cap that the whole of it would break.

use std::os::unix::process::CommandExt;
use std::process::Command;

use crate::support::{Desk, Ran, bash, each};

const CAP: libc::rlim_t = 160 << 20;

fn capped(mut command: Command) -> Ran {
    let limit = libc::rlimit {
        rlim_cur: CAP,
        rlim_max: CAP,
    };
    // SAFETY: setrlimit is safe between fork and exec.
    unsafe {
        command.pre_exec(move || match libc::setrlimit(libc::RLIMIT_DATA, &limit) {
            0 => Ok(()),
            _ => Err(std::io::Error::last_os_error()),
        })
    };
    Ran::from(&mut command)
}

fn run_capped(desk: &Desk, case: &str) -> Ran {
    capped(
        desk.write("case.yaml", case)
            .command(&["run", "case.yaml", "--keep"]),
    )
}

#[test]
fn a_case_past_a_limit_is_refused() {
    let mut doubling = "settings:\n  a0: &a0 [x, x]\n".to_owned();
    for level in 1..40 {
        doubling += &format!("  a{level}: &a{level} [*a{0}, *a{0}]\n", level - 1);
    }
    let long_text = format!(
        "settings:\n  a: &a {}\n  b: [{}]\n",
        "x".repeat(1 << 20),
        "*a, ".repeat(1000)
    );
    let rows = [
        (format!("description: {}", "x".repeat(5 << 20)), "4 MiB"),
        (
            format!("settings: {{ a: {} }}", "[".repeat(100_000)),
            "64 levels",
        ),
        (
            format!("settings: {{ a: [{}] }}", "0,".repeat(1_000_000)),
            "250,000",
        ),
        (doubling, "alias"),
        (long_text, "alias"),
    ];
    each(&rows, |(start, cause)| {
        let case = format!("{start}\nsteps: [expect_text: a]\n");
        run_capped(&Desk::new(), &case)
            .exits(2)
            .says("case.yaml")
            .says(cause);
    });
}

#[test]
fn an_endless_file_is_refused() {
    let desk = Desk::new();
    std::os::unix::fs::symlink("/dev/zero", desk.path("case.yaml")).unwrap();
    capped(desk.command(&["run", "case.yaml"]))
        .exits(2)
        .says("case.yaml");
}

#[test]
fn a_message_past_the_limit_gets_an_error_and_the_next_an_answer() {
    let script = r#"{ head -c 300000000 /dev/zero; echo; echo '{"jsonrpc":"2.0","id":7,"method":"ping"}'; } | "$0" serve echo"#;
    let rig = crate::mcp_rig().to_str().unwrap();
    capped(Desk::new().command_of("bash".as_ref(), &["-c", script, rig]))
        .exits(0)
        .says("limit")
        .says(r#""id":7,"result""#);
}

#[test]
fn a_capped_recording_says_so_and_the_case_goes_on() {
    let desk = Desk::new();
    let endless_title = r"printf '\e]0;'; head -c 200000000 /dev/zero | tr '\0' x; printf '\a'";
    let case = bash(
        &format!("{endless_title}; echo finished"),
        "wait: 5m\nsteps: [expect_text: finished]",
    );
    run_capped(&desk, &case).exits(0);
    for file in ["terminal.cast", "output.txt"] {
        let text = desk.read(&format!("mcp-rig-out/case-command-1/{file}"));
        assert!(text.contains("the recording stops here"), "{file}");
    }
}

#[test]
#[ignore = "slow: cargo xtask test --full runs it"]
fn no_kind_of_output_fills_the_memory() {
    let floods = [
        r"printf x; for _ in {1..2500}; do printf '\e[65535b'; done",
        r"printf x; yes $'\xcc\x81' | tr -d '\n' | head -c 80000000",
    ];
    each(&floods, |flood| {
        let case = bash(
            &format!("{flood}; echo; echo finished"),
            "wait: 10m\nsteps: [expect_text: finished]",
        );
        run_capped(&Desk::new(), &case).exits(0);
    });
}
