//! Each file in `tests/acceptance` gives the result that its name states.

use std::path::{Path, PathBuf};

use crate::support::{Desk, each};

fn files(prefix: &str) -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/acceptance");
    let all = ["terminal", "input"]
        .into_iter()
        .flat_map(|folder| root.join(folder).read_dir().unwrap());
    all.map(|entry| entry.unwrap().path())
        .filter(|path| name(path).starts_with(prefix))
        .collect()
}

fn name(path: &Path) -> &str {
    path.file_name().unwrap().to_str().unwrap()
}

#[test]
fn passing_cases_pass() {
    assert_eq!(files("pass_").len(), 19);
    each(&files("pass_"), |path| {
        Desk::new()
            .mcp_rig(&["run", path.to_str().unwrap()])
            .exits(0)
            .says("1 passed");
    });
}

#[test]
fn failing_cases_fail_at_their_last_step() {
    assert_eq!(files("fail_").len(), 8);
    each(&files("fail_"), |path| {
        let last_line = std::fs::read_to_string(path).unwrap().lines().count();
        let ran = Desk::new().mcp_rig(&["run", path.to_str().unwrap()]);
        ran.exits(1).says(&format!("{}:{last_line}:5", name(path)));
        if name(path) == "fail_fast_on_exit.yaml" {
            ran.says("the program ended with exit code 1")
                .never_says("timed out");
        }
    });
}

#[test]
fn invalid_cases_are_refused_with_file_line_and_cause() {
    let expected = [
        ("refuse_duplicate_key.yaml", 4, "duplicate"),
        ("refuse_duration_without_unit.yaml", 2, "no unit"),
        ("refuse_empty_expectation.yaml", 3, "is empty"),
        ("refuse_expects_nothing.yaml", 3, "expects nothing"),
        ("refuse_file_outside_sandbox.yaml", 3, "outside the sandbox"),
        ("refuse_misspelt_step.yaml", 3, "did you mean `expect_text`"),
        ("refuse_text_cut_by_comment.yaml", 3, "as a comment"),
        ("refuse_unquoted_colon.yaml", 3, "put quotes around"),
    ];
    assert_eq!(files("refuse_").len(), expected.len());
    for path in files("refuse_") {
        let (file, line, cause) = expected
            .iter()
            .find(|(file, ..)| *file == name(&path))
            .unwrap();
        Desk::new()
            .mcp_rig(&["run", path.to_str().unwrap()])
            .exits(2)
            .says(&format!("{file}:{line}:"))
            .says(cause);
    }
}

#[test]
fn launches_and_verdicts_end_as_their_names_say() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/acceptance");
    let all = ["launches", "verdicts"]
        .into_iter()
        .flat_map(|folder| root.join(folder).read_dir().unwrap());
    let all: Vec<_> = all.map(|entry| entry.unwrap().path()).collect();
    assert_eq!(all.len(), 43);
    for some in all.chunks(6) {
        each(some, |path| {
            let ran = Desk::new().mcp_rig(&["run", path.to_str().unwrap()]);
            let codes: &[i32] = match name(path).split('_').next() {
                Some("pass") => &[0],
                Some("fail") => &[1],
                Some("refuse") => &[2],
                _ => &[1, 2],
            };
            assert!(
                codes.iter().any(|code| ran.code == Some(*code)),
                "{}: {}",
                name(path),
                ran.text
            );
            if ran.code == Some(2) {
                ran.says(&format!("{}:", name(path)));
            }
        });
    }
}
