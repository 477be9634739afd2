//! Keys of a profile for clients with unusual menus, settings and headless modes.

use crate::support::{Desk, Ran};
use crate::user_profiles::script;

fn toy(keys: &str, body: &str, case: &str) -> Ran {
    let desk = Desk::new();
    script(&desk, "clients/toy", body);
    let profile = format!(
        "program: toy\nwait: 3s\nsettings_file: ~/toy.json\nready: {{ input: [wait: {{ shows: ready }}] }}\n{keys}"
    );
    desk.write("toy.yaml", profile).write("case.yaml", case);
    desk.mcp_rig(&["run", "case.yaml", "--client", "toy.yaml"])
}

#[test]
fn a_move_can_wait_for_a_style() {
    let keys = r#"
actions:
  reconnect:
    - repeat: { press: j, until: { style: { regex: '{{name}} +up', bold: true } }, every: 2s }
    - press: y"#;
    let menu = r#"stty raw -echo; printf 'ready \e[1mone up\e[m two up'; chosen=one
while [ "$(dd bs=1 count=1 2>/dev/null)" = j ]; do printf '\rready one up \e[1mtwo up\e[m'; chosen=two; done
echo " chose $chosen"; sleep 5"#;
    let choose = |name: &str| {
        let steps = format!("do: {{ action: reconnect, name: {name} }}, expect_text: chose {name}");
        toy(keys, menu, &format!("steps: [{steps}]"))
    };
    choose("one").exits(0);
    choose("two").exits(0);
    choose("three").exits(1).says("with bold: true");
}

#[test]
fn a_command_can_be_repeated_until_it_is_taken() {
    let keys = "actions: { reconnect: [repeat: { paste: '/{{name}}', press: enter, until: { shows: took }, every: 200ms }] }";
    let case = "steps: [do: { action: reconnect, name: menu }, expect_text: 'took </menu>']";
    let deaf_at_first = r#"echo ready; read a; read b; echo "took <$b>"; sleep 5"#;
    toy(keys, deaf_at_first, case).exits(0);
}

#[test]
fn a_registered_client_can_name_its_issuer() {
    let keys = r#"
features: [oauth]
servers: { http: { url: "{{url}}" }, oauth_client: { entry: { issuer: "{{issuer}}" } } }"#;
    let case = r#"
launch: false
servers: { web: { transport: http, oauth: { issuer_path: /tenant, client_id: app, client_given: true } } }
steps:
  - run: ["true"]
  - expect_file: { path: ~/toy.json, json: { web: { issuer: { $regex: '^http://127.0.0.1:\d+/tenant$' } } } }"#;
    toy(keys, "", case).exits(0);
}

const HEADLESS: &str = r#"
args: [--usual]
approval: { ask: { env: { ASK: "1" } } }
actions: { prompt: [type: "{{text}}"], approve: [press: y] }
headless:
  subcommand: exec
  args: ["{{text}}"]
  unapproved_exit: 4"#;

#[test]
fn a_subcommand_comes_before_all_other_arguments() {
    let case = "mode: headless\nsteps: [prompt: /a, expect_stdout: got exec --usual /a]";
    toy(HEADLESS, r#"echo "got $*""#, case).exits(0);
}

#[test]
fn the_exit_for_a_missing_approval_is_no_error_where_one_is_needed() {
    for (approval, code, verdict) in [("ask", 4, 0), ("ask", 5, 1), ("allow", 4, 1)] {
        let case =
            format!("mode: headless\napproval: {approval}\nsteps: [prompt: /a, expect_stdout: no]");
        toy(HEADLESS, &format!("echo no; exit {code}"), &case).exits(verdict);
    }
}
