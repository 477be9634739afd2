//! The moves of a profile's actions, on bash scripts.

use crate::support::{Desk, Ran};
use crate::user_profiles::script;

fn play(client: &str, actions: &str, steps: &str) -> Ran {
    let desk = Desk::new();
    script(&desk, "clients/toy", client);
    let head = "program: toy\nready: { input: [{ wait: { shows: ready } }] }";
    desk.write("toy.yaml", format!("{head}\nactions: {{ {actions} }}"));
    desk.write("case.yaml", format!("steps: [{steps}]"));
    desk.mcp_rig(&["run", "case.yaml", "--client", "toy.yaml"])
}

#[test]
fn each_word_goes_into_a_field_of_its_own() {
    play(
        r#"echo ready; read -r a; read -r b; echo "got <$a> <$b>"; sleep 30"#,
        r#"fill: [{ type_words: { text: "{{text}}", between: enter } }, { type: "!\r" }]"#,
        "{ do: { action: fill, text: ' one  two ' } }, { expect_text: 'got <one> <two!>' }",
    )
    .exits(0);
}

#[test]
fn lingering_waits_for_its_sign_but_goes_on_without_it() {
    let linger = |time: &str| {
        format!(
            r#"go: [{{ linger: {{ until: {{ shows: attached }}, at_most: {time} }} }}, {{ type: "x\r" }}]"#
        )
    };
    let steps = "{ do: go }, { expect_text: took x }";
    let answer = r#"read -r line; echo "took $line"; sleep 30"#;
    // It drops what comes before the sign.
    let slow = format!("echo ready; read -r -t 0.3; echo attached; {answer}");
    play(&slow, &linger("60s"), steps).exits(0);
    play(&format!("echo ready; {answer}"), &linger("1ms"), steps).exits(0);
    play("echo ready; exit 3", &linger("60s"), steps)
        .exits(1)
        .says("ended with exit code 3");
}

const WITH_MENU: &str = r#"
if [ "$1" = menu ]; then
  [ -t 0 ] && echo choose; read -r choice; echo "menu has $choice"; echo "$choice" >~/choice
  case $choice in stay) sleep 30 ;; bad) exit 4 ;; fatal) kill "$(cat ~/pid)"; sleep 30 ;; esac
  exit
fi
echo $$ >~/pid; echo ready; read -r; echo "client has $(cat ~/choice)"; read -r"#;

const MENU_ACTIONS: &str = r#"
  open: [&open { open_terminal: ["{{program}}", menu] }, &see { wait: { shows: choose } }, &choose { type: "{{text}}\r" }],
  visit: [*open, *see, *choose, close_terminal],
  ask: [{ press: enter }]"#;

#[test]
fn a_second_terminal_is_in_front_until_it_is_closed_or_the_next_action_begins() {
    let run = |steps| play(WITH_MENU, MENU_ACTIONS, steps);
    run("{ do: { action: visit, text: tea } }, { expect_screen: ready }, { signal: CONT }, { press: enter }, { expect_text: client has tea }")
        .exits(0);
    run("{ do: { action: open, text: stay } }, { expect_screen: menu has stay }, { expect_file: { path: ~/choice, text: stay } }, { do: ask }, { expect_screen: client has stay }, { signal: TERM }, { expect_exit: { signal: TERM } }")
        .exits(0);
}

#[test]
fn a_bad_end_on_either_terminal_fails_the_case() {
    let run = |steps| play(WITH_MENU, MENU_ACTIONS, steps);
    run("{ do: { action: visit, text: bad } }, { expect_text: ready }")
        .exits(1)
        .says("second terminal ended with exit code 4");
    run("{ do: { action: open, text: fatal } }, { expect_text: never }")
        .exits(1)
        .says("behind its second terminal");
}
