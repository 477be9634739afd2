//! A prompt that is a slash command runs as typed, or fails.

use crate::support::{Desk, Ran};
use crate::user_profiles::script;

/// It suggests `clear` for any start of that name, and sends what it does not know to the model.
const CLIENT: &str = r#"
echo ready
while IFS= read -rn1 key; do
    if [ -n "$key" ]; then
        line+=$key
        case $line in /cl* | /reset) echo " suggests clear." ;; esac
        continue
    fi
    case $line in
        /cl* | /reset*) echo "ran clear for [$line]" ;;
        *) body='{"model":"m","messages":[{"role":"user","content":"'$line'"}]}'
           exec 3<>"/dev/tcp/127.0.0.1/${URL##*:}"
           printf 'POST /v1/chat/completions HTTP/1.1\r\nconnection: close\r\ncontent-length: %s\r\n\r\n%s' ${#body} "$body" >&3
           grep -o Answered <&3 ;;
    esac
    line=
done"#;

const PROFILE: &str = r#"
program: toy
env: { URL: "{{model_url}}" }
wait: 5s
ready: { input: [wait: { shows: ready }] }
command_names: { "re(set|start)": clear }
actions:
  prompt: [paste: "{{text}}", press: enter]
"#;

const ACTION: &str = r#"
  slash_command:
    - paste: "{{command}}"
    - wait: { shows: "suggests {{name}}." }
    - paste: "{{args}}"
    - press: enter
"#;

fn run(action: &str, steps: &str) -> Ran {
    let desk = Desk::new();
    script(&desk, "clients/toy", CLIENT);
    let case = format!("model: [{{ say: Answered, optional: true }}]\nsteps: [{steps}]");
    desk.write("toy.yaml", format!("{PROFILE}{action}"))
        .write("case.yaml", case)
        .mcp_rig(&["run", "case.yaml", "--client", "toy.yaml"])
}

#[test]
fn a_command_runs_with_its_arguments_and_under_its_alias() {
    for line in ["/clear", "/clear a b", "/reset"] {
        let steps = format!("prompt: {line}, expect_text: 'ran clear for [{line}]'");
        run(ACTION, &steps).exits(0);
    }
}

#[test]
fn the_start_of_a_name_does_not_run_the_suggestion() {
    run(ACTION, "prompt: /cle, expect_text: ran")
        .exits(1)
        .says("suggests cle.")
        .never_says("ran clear");
}

#[test]
fn a_command_that_reaches_the_model_as_text_fails() {
    run("", "prompt: /sow deep, expect_text: Answered")
        .exits(1)
        .says("did not run `/sow deep`, but sent it to the model as text");
}

#[test]
fn a_path_and_an_unconfirmed_line_may_reach_the_model() {
    for prompt in ["/etc/hosts is what", "{ text: /sow, confirm: false }"] {
        run(ACTION, &format!("prompt: {prompt}, expect_text: Answered")).exits(0);
    }
}
