//! A made-up client in several versions, behind a stand-in for `npm`.

use std::process::Command;

use crate::support::{Desk, Ran};
use crate::user_profiles::script;

/// It serves `registry/VERSION`, and notes each install. `hold` makes one stop halfway, until that file is gone.
const NPM: &str = r#"
desk=${0%/tools/npm}
if [[ " $* " == *" view "* ]]; then
  echo "[$(ls "$desk/registry" | sed 's/.*/"&"/' | paste -sd,)]"; exit
fi
[[ " $* " == *" --ignore-scripts "* ]] || exit 9
version=$(sed -n 's/.*"toy-cli": "\(.*\)".*/\1/p' package.json)
echo "$version" >> "$desk/installs"
[ -s "$desk/registry/$version" ] || { echo "npm error 404" >&2; exit 1; }
mkdir -p node_modules/.bin
head -1 "$desk/registry/$version" > node_modules/.bin/toy
if [ -e "$desk/hold" ]; then echo > "$desk/held"; read -r < "$desk/hold"; fi
cp "$desk/registry/$version" node_modules/.bin/toy
"#;

/// Enough of a client for a round trip. It shows `SIGN` when it is ready, and then runs `TRAIT`.
const CLIENT: &str = r#"
import json, os, subprocess, sys, urllib.request
if "--version" in sys.argv:
    print("asked", file=open(DESK + "/questions", "a"))
    sys.exit(print("toy " + VERSION))
if not SIGN:
    sys.exit("it does not start")
calc = json.load(open(os.path.expanduser("~/toy.json"))).get("servers", {}).get("calc")
def send(**message):
    print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)
    return "id" in message and json.loads(server.stdout.readline())["result"]
def ask():
    body = json.dumps({"model": "m", "messages": messages, "tools": tools}).encode()
    request = urllib.request.Request(os.environ["MODEL"], body, {"content-type": "application/json"})
    messages.append(json.load(urllib.request.urlopen(request))["choices"][0]["message"])
    return messages[-1]
if calc:
    server = subprocess.Popen(calc["command"], stdin=-1, stdout=-1, text=True)
    send(id=1, method="initialize", params=dict(protocolVersion="2025-06-18", capabilities={}, clientInfo=dict(name="toy", version=VERSION)))
    send(method="notifications/initialized")
    tools = [dict(type="function", function=dict(name="calc__" + it["name"], parameters=it["inputSchema"])) for it in send(id=2, method="tools/list")["tools"]]
print(SIGN, flush=True)
exec(TRAIT)
messages = [dict(role="user", content=input())]
call = ask()["tool_calls"][0]
result = send(id=3, method="tools/call", params=dict(name="add", arguments=json.loads(call["function"]["arguments"])))
messages.append(dict(role="tool", tool_call_id=call["id"], content=result["content"][0]["text"]))
print(ask()["content"], flush=True)
input()
"#;

pub const PROFILE: &str = r#"
program: toy
version: 1.0.0
package: { npm: toy-cli }
env: { MODEL: "{{model_url}}/v1/chat/completions" }
settings_file: ~/toy.json
files: { ~/toy.json: {} }
servers: { key: servers, stdio: { command: ["{{command}}", "{{args}}"] } }
ready: { input: [{ wait: { shows: ready } }] }
actions:
  prompt: [{ type: "{{text}}\r" }]
  see_menu: [{ wait: { shows: menu } }]
"#;

/// What `case.yaml` wants to see, and what makes it fail at once.
pub const GREETS: &str = "print('hello', flush=True)";
pub const ENDS: &str = "calc or sys.exit()";

pub struct Registry(pub Desk);

impl Registry {
    /// Each release is its version, its sign of readiness and its trait. With no sign it does not start.
    pub fn of(releases: &[(&str, &str, &str)]) -> Self {
        let desk = Desk::new();
        script(&desk, "tools/npm", NPM);
        desk.write("toy.yaml", PROFILE)
            .write("case.yaml", "steps: [{ expect_text: hello }]");
        // A version manager's shim would not work in a sandbox.
        let mut python = Command::new("python3");
        let python = Ran::from(python.args(["-c", "import sys; print(sys.executable)"])).text;
        for (version, sign, own) in releases {
            let facts = (desk.path("."), version, sign, own);
            let text = format!("#!{python}DESK, VERSION, SIGN, TRAIT = {facts:?}{CLIENT}");
            let name = format!("registry/{version}");
            script(&desk, &name, "");
            desk.write(&name, text);
        }
        Self(desk)
    }

    /// As a user who has no clients folder.
    pub fn command(&self, line: &str) -> Command {
        let mut command = self.0.command(&line.split(' ').collect::<Vec<_>>());
        let path = format!("{}:/usr/bin:/bin", self.0.path("tools").display());
        command
            .env_remove("MCP_RIG_CLIENTS_DIR")
            .env("XDG_DATA_HOME", self.0.path("data"))
            .env("PATH", path);
        command
    }

    pub fn mcp_rig(&self, line: &str) -> Ran {
        Ran::from(&mut self.command(line))
    }
}
