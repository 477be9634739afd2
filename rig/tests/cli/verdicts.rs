//! Scope, quantifier and witness, and checks that could never fail. Each has a client that is right and one that is not.

use crate::support::{Ran, each, run};

/// `send` speaks to the server and `chat` to the model. `$PLAY` is what the client does after its handshake.
const CLIENT: &str = r#"
import json, os, subprocess, time
from urllib.request import Request, urlopen
def connect():
    global server
    server = subprocess.Popen("{{server.fs.command}}", shell=True, stdin=-1, stdout=-1, text=True)
    send("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo=dict(name="c", version="1"))
    server.stdin.write('{"jsonrpc": "2.0", "method": "notifications/initialized"}\n')
def send(method, ids=iter(range(1, 9999)), **params):
    print(json.dumps(dict(jsonrpc="2.0", id=next(ids), method=method, params=params)), file=server.stdin, flush=True)
    return server.stdout.readline()
def call(**arguments): send("tools/call", name="read", arguments=arguments)
history = []
def chat(text=None, results=(), tools=("mcp__fs__read",), **more):
    calls = history[-1].get("tool_calls", []) if history else []
    history.extend(dict(role="tool", tool_call_id=it["id"], content=result) for it, result in zip(calls, results))
    history.extend([dict(role="user", content=text)] if text else [])
    tools = [dict(type="function", function=dict(name=name, parameters=dict(type="object"))) for name in tools]
    body = json.dumps(dict(model="m", messages=history, tools=tools, **more)).encode()
    request = Request(os.environ["URL"] + "/v1/chat/completions", body, {"content-type": "application/json"})
    history.append(json.load(urlopen(request))["choices"][0]["message"])
    print(history[-1]["content"] or "")
exec(os.environ["PLAY"])
print("done"); input()
"#;

fn play(play: &str, model: &str, steps: &str) -> Ran {
    let [client, play] = [CLIENT, play].map(serde_json::Value::from);
    let url = if model.is_empty() {
        ""
    } else {
        "{{model_url}}"
    };
    run(&format!(
        "command: [python3, -c, {client}]\nenv: {{ PLAY: {play}, URL: '{url}' }}\nwait: 5s\nmodel: [{model}]\n\
         servers: {{ fs: {{ tools: [{{ name: read, inputSchema: {{ properties: {{ path: {{}} }} }} }}], prompts: [{{ name: greet }}] }} }}\n\
         steps: [{steps}]"
    ))
}

/// Each row: the model, the steps, a client that meets them, one that does not, and what is said of that.
fn tell_apart(rows: &[[&str; 5]]) {
    each(rows, |[model, steps, right, wrong, cause]| {
        play(right, model, steps).exits(0);
        play(wrong, model, steps).exits(1).says(cause);
    });
}

#[test]
fn an_event_from_before_a_step_does_not_answer_it() {
    tell_apart(&[
        [
            "",
            "expect_text: up, server: { name: fs, restart: true }, expect_mcp: { method: initialize }",
            "connect(); print('up'); server.wait(); connect()",
            "connect(); print('up')",
            "does not answer that",
        ],
        [
            "",
            "expect_text: up, server: { name: fs, set_prompts: [] }, expect_mcp: { method: prompts/list, count: { min: 1 } }",
            "connect(); send('prompts/list'); print('up'); server.stdout.readline(); send('prompts/list')",
            "connect(); send('prompts/list'); print('up')",
            "does not answer that",
        ],
        [
            "",
            "expect_text: done, press: enter, expect_exit: 0, launch, expect_mcp: { method: ping }",
            "connect(); send('ping')",
            "connect(); os.path.exists('seen') or send('ping'); open('seen', 'w')",
            "nothing of that kind",
        ],
        [
            "",
            "expect_text: up, { press: enter, label: go }, expect_text: done, expect_mcp: { method: tools/call, absent: true, since: go }",
            "connect(); call(); input('up')",
            "connect(); input('up'); call()",
            "there were 1",
        ],
    ]);
}

#[test]
fn what_was_right_before_scopes_keeps_its_verdict() {
    let change = "expect_text: done, server: { name: fs, remove_tools: [read] }";
    for expected in [
        "method: initialize, count: 1",
        "method: tools/list, since: launch",
    ] {
        play(
            "connect(); send('tools/list')",
            "",
            &format!("{change}, expect_mcp: {{ {expected} }}"),
        )
        .exits(0);
    }
    let twice = "expect_mcp: { method: tools/call }, expect_text: done, expect_mcp: { method: tools/call, count: 1 }";
    play("connect(); call(); call()", "", twice)
        .exits(0)
        .says("this allows 2 in all");
    let both =
        "expect_text: B2, expect_model: { user_text: one }, expect_model: { user_text: two }";
    play("chat('one'); chat('two')", "say: A1, say: B2", both).exits(0);
}

#[test]
fn one_turn_does_not_speak_for_another() {
    tell_apart(&[
        [
            "say: A1, say: B2",
            "expect_text: B2, expect_model: { offers: { server: fs, tool: read } }",
            "chat('one'); chat('two')",
            "chat('one'); chat('two', tools=['other'])",
            "from an earlier turn",
        ],
        [
            "call: { server: fs, tool: read }, say: A1, call: { server: fs, tool: read }, say: B2",
            r#"expect_text: A1, type: "two\r", expect_model: { tool_result: the text }"#,
            "chat('one'); chat(results=['the text']); chat(input()); chat(results=['the text'])",
            "chat('one'); chat(results=['the text']); chat(input()); chat(results=['lost'])",
            "lacks that text",
        ],
    ]);
}

#[test]
fn what_is_ruled_out_is_ruled_out_of_every_event_that_no_other_step_takes() {
    let two_calls = "calls: [{ server: fs, tool: read }, { server: fs, tool: read }], say: A1";
    tell_apart(&[
        [
            "",
            "expect_mcp: { method: tools/call, params: { arguments: { path: { $absent: true } } } }, \
             expect_mcp: { method: tools/call, params: { arguments: { path: a } } }, expect_text: done",
            "connect(); call(); call(path='a')",
            "connect(); call(); call(path='a'); call(path='b')",
            "params.arguments.path is \"b\"",
        ],
        [
            two_calls,
            "expect_model: { tool_result: { without: secret } }, expect_text: done",
            "chat('one'); chat(results=['a', 'b'])",
            "chat('one'); chat(results=['a', 'the secret'])",
            "has \"secret\" in it",
        ],
        [
            two_calls,
            "expect_model: { request: { $not: { $contains: secret } } }, expect_text: done",
            "chat('one'); chat(results=['a', 'b'])",
            "chat('one'); chat(results=['a', 'b'], user='secret')",
            "every one",
        ],
    ]);
}

#[test]
fn an_absence_needs_a_witness() {
    let no_call = "expect_text: done, expect_mcp: { method: tools/call, absent: true }";
    tell_apart(&[
        ["", no_call, "connect()", "pass", "never reached a server"],
        [
            "",
            no_call,
            "connect()",
            "connect(); call(path='x' * (17 << 20))",
            "the journal",
        ],
        [
            "say: A1",
            "expect_text: done, expect_model: { omits: { server: fs, tool: read } }",
            "connect(); chat('one', tools=[])",
            "chat('one', tools=[])",
            "never reached `fs`",
        ],
        [
            "",
            "expect_mcp: { method: ping }, expect_no_text: Error",
            "connect(); send('ping')",
            "connect(); send('ping'); time.sleep(0.3); print('Error')",
            "is there, and should not be",
        ],
        [
            "",
            "expect_text: up, pause: 1s, expect_file: { path: log, without: secret }",
            "open('log', 'w').close(); print('up')",
            "open('log', 'w').close(); print('up', flush=True); os.abort()",
            "SIGABRT, which no step expected",
        ],
    ]);
    let unreached =
        format!("{no_call}, expect_mcp: {{ server: fs, process: started, absent: true }}");
    play("pass", "", &unreached).exits(0);
}

#[test]
fn a_check_that_cannot_fail_is_refused_unless_it_is_meant() {
    let absent = |keys: &str| format!("expect_mcp: {{ {keys}, absent: true }}");
    let rows = [
        (
            absent("method: prompts/get, params: { name: great }"),
            "did you mean `greet`",
        ),
        (absent("message: { method: tools/run }"), "unknown method"),
        (
            absent("method: roots/list"),
            "did you mean `response_to: roots/list`",
        ),
        (
            absent("method: tools/call, params: { argument: { path: a } }"),
            "did you mean `arguments`",
        ),
        (
            absent("method: tools/call, params: { arguments: { file: a } }"),
            "unknown argument `file`",
        ),
        (
            absent("method: initialize, params: { capabilities: { samplign: {} } }"),
            "did you mean `sampling`",
        ),
        (absent("params: { regex: x }"), "did you mean `$regex`"),
        (
            absent("params: { $contains: /x/i }"),
            "did you mean `$regex: 'x'`",
        ),
        (absent("http: { status: 401 }"), "on stdio"),
        (absent("method: ping, headers: { a: b }"), "on stdio"),
        (absent("fault: 1"), "there is no fault 1"),
        (
            absent("method: ping, params: { a: '{{cwd}}' }"),
            "unknown placeholder `cwd`",
        ),
        (
            "expect_no_text: Error|Failed".into(),
            "did you mean `regex: 'Error|Failed'`",
        ),
        (r#"expect_no_text: "\e[31m""#.into(), "control character"),
        (
            r#"expect_file: { path: a, without: "\bx" }"#.into(),
            "backspace",
        ),
    ];
    each(&rows, |(step, cause)| {
        let case = |meant| {
            play(
                "connect(); open('a', 'w')",
                "",
                &format!("expect_text: done, {{ {step}, meant: {meant} }}"),
            )
        };
        case(false).exits(2).says("case.yaml:6").says(cause);
        case(true).exits(0);
    });
}

#[test]
fn what_a_client_wrote_begins_no_line_of_a_report() {
    let forged = "connect(); send('x\\nPASS  forged::command', jsonrpc='1\\nPASS  forged')";
    play(
        forged,
        "",
        "expect_text: done, expect_mcp: { message: { method: other }, wait: 10ms }",
    )
    .exits(1)
    .says("forged")
    .never_says("\nPASS");
}

#[test]
fn a_step_leaves_alone_what_it_cannot_have_caused() {
    let steps = |action: &str, expected: &str| {
        format!(
            "expect_text: done, server: {{ name: fs, {action} }}, expect_mcp: {{ {expected}, wait: 200ms }}"
        )
    };
    let rows = [
        ("request: ping", "method: tools/list", 0),
        (
            "set_result: { tool: read, result: x }",
            "method: tools/list",
            0,
        ),
        ("set_prompts: []", "method: tools/list", 0),
        ("add_tools: [{ name: x }]", "method: initialize", 0),
        ("add_tools: [{ name: x }]", "method: tools/list", 1),
        (
            "notify: notifications/tools/list_changed",
            "method: tools/list",
            1,
        ),
        (
            "restart: true",
            "method: tools/list, after: { method: notifications/initialized }",
            1,
        ),
    ];
    each(&rows, |(action, expected, code)| {
        play(
            "connect(); send('tools/list')",
            "",
            &steps(action, expected),
        )
        .exits(*code);
    });
}

#[test]
fn the_same_line_typed_again_needs_a_request_of_its_own() {
    tell_apart(&[[
        "say: First, { say: Second, optional: true }",
        r#"expect_text: up, type: "again\r", expect_text: First, type: "again\r", expect_text: done, expect_model: { user_text: again, wait: 300ms }"#,
        "chat(input('up')); chat(input())",
        "chat(input('up')); input()",
        "again",
    ]]);
}

/// Each row: the steps, a client that meets them beyond doubt, one that may not, and the warning for that.
#[test]
fn a_doubtful_pass_gets_a_warning() {
    let clean = "expect_text: done, expect_mcp: { method: tools/call, params: { $not: { $contains: hunter2 } } }";
    let rows = [
        (
            format!("{clean}, expect_mcp: {{ method: tools/call }}"),
            "connect(); call(path='a'); call(path='b')",
            "connect(); call(path='a'); call(path='hunter2')",
            "another step took an event",
        ),
        (
            r#"expect_text: up, type: "go\r", expect_text: done, expect_mcp: { method: tools/call }"#.into(),
            "connect(); input('up'); call()",
            "connect(); call(); input('up')",
            "a call from before the last prompt",
        ),
        (
            "expect_text: done, expect_mcp: { method: tools/call, absent: true }".into(),
            "connect()",
            r#"connect(); print('{"method": "tools/call",}', file=server.stdin, flush=True); server.stdout.readline()"#,
            "turned away",
        ),
    ];
    each(&rows, |(steps, sure, doubtful, warning)| {
        play(sure, "", steps).exits(0).never_says(warning);
        play(doubtful, "", steps).exits(0).says(warning);
    });
    let asked = "expect_mcp: { method: tools/call, params: { arguments: { path: hunter2 } } }";
    play(rows[0].2, "", &format!("{clean}, {asked}"))
        .exits(0)
        .never_says("warning");
}
