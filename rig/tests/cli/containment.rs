//! Nothing left behind and nothing touched: with and without namespaces, as this user and, where
//! this is root, as an ordinary one.
#![cfg(target_os = "linux")]

use std::fs::{self, File, Permissions};
use std::io::{BufRead, BufReader, Read};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use nix::sys::signal::{Signal, killpg};
use nix::unistd::{Pid, geteuid};

use crate::support::{Desk, Ran, bash, each};

const NOBODY: u32 = 65534;

struct Setting {
    desk: Desk,
    ordinary: bool,
    isolation: &'static str,
}

/// Namespaces are among the settings where the host allows them; CI requires that it does.
fn settings(isolations: &[&'static str]) -> Vec<Setting> {
    let users = if geteuid().is_root() {
        &[false, true][..]
    } else {
        &[false]
    };
    let all = users.iter().flat_map(|ordinary| {
        isolations
            .iter()
            .map(|isolation| Setting::new(*ordinary, isolation))
    });
    all.filter(|setting| setting.isolation == "off" || setting.has_namespaces())
        .collect()
}

impl Setting {
    fn new(ordinary: bool, isolation: &'static str) -> Self {
        let desk = Desk::new();
        for folder in ["", "tmp", "home"] {
            fs::create_dir_all(desk.path(folder)).unwrap();
            fs::set_permissions(desk.path(folder), Permissions::from_mode(0o777)).unwrap();
        }
        // The build folder may be closed to other users. `cp` writes it, so that no child forked here holds it open.
        let binary = env!("CARGO_BIN_EXE_mcp-rig");
        if fs::hard_link(binary, desk.path("mcp-rig")).is_err() {
            assert!(
                Command::new("cp")
                    .arg(binary)
                    .arg(desk.path("mcp-rig"))
                    .status()
                    .unwrap()
                    .success()
            );
        }
        Self {
            desk,
            ordinary,
            isolation,
        }
    }

    fn has_namespaces(&self) -> bool {
        let ran = self.run(&bash("true", "steps: [{ expect_exit: 0 }]"));
        if ran.code == Some(3) && std::env::var("MCP_RIG_ISOLATION").as_deref() != Ok("require") {
            eprintln!("NOT TESTED with namespaces: {}", ran.text);
            return false;
        }
        ran.exits(0);
        true
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.desk.command_of(&self.desk.path("mcp-rig"), arguments);
        command
            .env("MCP_RIG_ISOLATION", self.isolation)
            .env("MCP_RIG_TMPDIR", self.desk.path("tmp"));
        command
            .env("HOME", self.desk.path("home"))
            .env("PATH", "/usr/bin:/bin")
            .process_group(0);
        // SAFETY: signal is safe between fork and exec. A shell's background job inherits an ignored SIGINT.
        unsafe {
            command.pre_exec(|| {
                libc::signal(libc::SIGINT, libc::SIG_DFL);
                Ok(())
            })
        };
        if self.ordinary {
            command.uid(NOBODY).gid(NOBODY);
        }
        command
    }

    fn run(&self, case: &str) -> Ran {
        self.desk.write("case.yaml", case);
        Ran::from(&mut self.command(&["run", "case.yaml"]))
    }

    fn sandboxes(&self) -> usize {
        self.desk.path("tmp").read_dir().unwrap().count()
    }

    /// A case with a process in its own session that ignores signals. It writes a line to the
    /// pipe `alive` and holds that open, so the pipe's end is the process's end.
    fn stubborn_case(&self, rest: &str) {
        let pipe = self.desk.path("alive");
        let _ = fs::remove_file(&pipe);
        nix::unistd::mkfifo(&pipe, nix::sys::stat::Mode::empty()).unwrap();
        fs::set_permissions(&pipe, Permissions::from_mode(0o666)).unwrap();
        let child = format!(
            "trap '' HUP INT TERM; exec 3>{}; echo up >&3; echo ready; exec sleep 3000",
            pipe.display()
        );
        let script = format!(
            "mkdir -p locked/in; chmod 0 locked; (setsid bash -c \"{child}\" &); sleep 3000"
        );
        self.desk.write("case.yaml", bash(&script, rest));
    }

    fn await_stubborn_process(&self) -> BufReader<File> {
        let mut pipe = BufReader::new(File::open(self.desk.path("alive")).unwrap());
        assert_eq!(pipe.read_line(&mut String::new()).unwrap(), 3);
        pipe
    }
}

fn assert_ends(pipe: BufReader<File>) {
    use nix::poll::{PollFd, PollFlags, poll};
    use std::os::fd::AsFd;
    let ready = poll(
        &mut [PollFd::new(pipe.get_ref().as_fd(), PollFlags::POLLIN)],
        60_000_u16,
    )
    .unwrap();
    assert_eq!(ready, 1, "a process of the case is still alive");
    assert_eq!(pipe.bytes().count(), 0);
}

#[test]
fn no_process_or_folder_outlives_a_verdict() {
    each(&settings(&["require", "off"]), |setting| {
        for (rest, code) in [
            ("steps: [{ expect_text: ready }]", 0),
            (
                "steps: [{ expect_text: ready }, { expect_text: { text: never, wait: 1ms } }]",
                1,
            ),
            ("timeout: 3s\nsteps: [{ expect_text: never }]", 1),
        ] {
            setting.stubborn_case(rest);
            let mut rig = setting
                .command(&["run", "case.yaml"])
                .stdout(Stdio::null())
                .spawn()
                .unwrap();
            let pipe = setting.await_stubborn_process();
            assert_eq!(rig.wait().unwrap().code(), Some(code));
            assert_ends(pipe);
            assert_eq!(setting.sandboxes(), 0);
        }
    });
}

#[test]
fn no_process_outlives_a_rig_that_is_interrupted_or_killed() {
    each(&settings(&["require", "off"]), |setting| {
        for signal in [Signal::SIGINT, Signal::SIGKILL] {
            setting.stubborn_case("wait: 1h\nsteps: [{ expect_text: never }]");
            let mut rig = setting.command(&["run", "case.yaml"]).spawn().unwrap();
            let pipe = setting.await_stubborn_process();
            killpg(Pid::from_raw(rig.id() as i32), signal).unwrap();
            rig.wait().unwrap();
            assert_ends(pipe);
        }
    });
}

/// A case whose client starts a real server behind HTTP, which runs `first` and then leaves a stubborn process.
fn real_server_case(setting: &Setting, first: &str, rest: &str) {
    // Only for its pipe.
    setting.stubborn_case("");
    let [pipe, up] = ["alive", "up"].map(|it| setting.desk.path(it).display().to_string());
    let server = format!(
        "{first}\nsetsid bash -c 'exec 3>{pipe}; echo up >&3; touch {up}; exec sleep 3000' & wait"
    );
    let client = format!(
        r#"url={{{{server.real.url}}}}; port=${{url##*:}}; exec 3<>/dev/tcp/127.0.0.1/${{port%%/*}}
        body='{{"jsonrpc":"2.0","id":1,"method":"initialize","params":{{"protocolVersion":"2025-11-25"}}}}'
        printf 'POST /mcp HTTP/1.1\r\ncontent-length: %s\r\n\r\n%s' ${{#body}} "$body" >&3
        until [ -e {up} ]; do sleep 0.05; done; echo started; cat <&3"#
    );
    let servers =
        serde_json::json!({ "real": { "transport": "http", "command": ["bash", "-c", server] } });
    setting.desk.write(
        "case.yaml",
        bash(&client, &format!("servers: {servers}\nwait: 1h\n{rest}")),
    );
}

#[test]
fn a_real_server_behind_http_is_contained_like_the_client() {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    each(&settings(&["require"]), |setting| {
        let [home, seen] = ["home", "seen"].map(|it| setting.desk.path(it).display().to_string());
        let first = format!(
            "{{ (echo >/dev/tcp/127.0.0.1/{port}) && echo net; touch {home}/x && echo home; echo $MCP_RIG_TMPDIR.; }} >{seen}"
        );
        real_server_case(setting, &first, "steps: [expect_text: never]");
        let mut rig = setting.command(&["run", "case.yaml"]).spawn().unwrap();
        let alive = setting.await_stubborn_process();
        rig.kill().unwrap();
        rig.wait().unwrap();
        assert_ends(alive);
        assert_eq!(setting.desk.read("seen"), ".\n");
    });
}

#[test]
fn without_namespaces_a_real_servers_tree_ends_with_the_case_or_the_rig() {
    each(&settings(&["off"]), |setting| {
        for signal in [
            None,
            Some(Signal::SIGTERM),
            Some(Signal::SIGINT),
            Some(Signal::SIGKILL),
        ] {
            let text = signal.map_or("started", |_| "never");
            real_server_case(setting, "", &format!("steps: [expect_text: {text}]"));
            let mut rig = setting.command(&["run", "case.yaml"]).spawn().unwrap();
            let alive = setting.await_stubborn_process();
            if let Some(signal) = signal {
                nix::sys::signal::kill(Pid::from_raw(rig.id() as i32), signal).unwrap();
            }
            assert_eq!(rig.wait().unwrap().success(), signal.is_none());
            assert_ends(alive);
            let _ = fs::remove_file(setting.desk.path("up"));
        }
    });
}

#[test]
fn cases_in_namespaces_that_were_made_ahead_are_as_isolated_as_the_first() {
    each(&settings(&["require"]), |setting| {
        let home = setting.desk.path("home");
        // No case may find the port, the process or the file of the one before.
        let script = format!(
            "touch {}/x 2>&- && exit 1; [ $$ = 2 -a ! -e mine ] && touch mine || exit 2
            [ $(grep -c : /proc/net/tcp) = 1 ] || exit 3; (setsid sleep 3000 &)",
            home.display()
        );
        let rest = "servers: { web: { preset: echo, transport: http } }\nsteps: [expect_exit: 0]";
        setting.desk.write("case.yaml", bash(&script, rest));
        let mut rig = setting.command(&["deflake", "case.yaml", "--runs=5", "-j1"]);
        Ran::from(&mut rig).exits(0).says("5 passed");
        Ran::from(rig.env("MCP_RIG_TMPDIR", &home)).exits(0);
        assert_eq!(setting.sandboxes() + home.read_dir().unwrap().count(), 0);
    });
}

#[test]
fn an_abandoned_sandbox_is_swept_and_one_in_use_is_not() {
    let setting = Setting::new(false, "auto");
    setting.stubborn_case("wait: 1h\nsteps: [{ expect_text: never }]");
    let mut running = setting.command(&["run", "case.yaml"]).spawn().unwrap();
    let _alive = setting.await_stubborn_process();
    setting
        .desk
        .write("tmp/mcp-rig-killed/.mcp-rig-sandbox", "")
        .write("tmp/mcp-rig-users1/home/notes", "");
    setting
        .run(&bash("true", "steps: [{ expect_exit: 0 }]"))
        .exits(0);
    let left = setting.sandboxes();
    running.kill().unwrap();
    running.wait().unwrap();
    assert!(
        !setting.desk.path("tmp/mcp-rig-killed").exists()
            && setting.desk.path("tmp/mcp-rig-users1").exists()
    );
    assert_eq!(left, 2);
}

#[test]
fn full_isolation_hides_the_host_and_the_fallback_says_that_it_does_not() {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    each(&settings(&["require", "off"]), |setting| {
        let home = setting.desk.path("home");
        let script = format!(
            "(echo >/dev/tcp/127.0.0.1/{port}) 2>&- && echo -n net; touch {}/x 2>&- && echo -n home
             grep -qa MCP_RIG_TMPDIR={} /proc/[0-9]*/environ 2>/dev/null && echo -n env; echo .",
            home.display(),
            setting.desk.path("tmp").display(),
        );
        let seeing = |what: &str, keys: &str| {
            setting.run(&bash(
                &script,
                &format!("{keys}\nsteps: [{{ expect_text: {{ regex: '^{what}\\.$' }} }}]"),
            ))
        };
        if setting.isolation == "off" {
            seeing("nethomeenv", "")
                .exits(0)
                .says("isolation: process group only");
        } else {
            seeing("", "").exits(0).says("isolation: full");
            seeing("net", "network: host").exits(0).says("host network");
        }
    });
}

#[test]
fn a_host_that_refuses_namespaces_gets_the_fallback_or_an_error() {
    for setting in settings(&["require"]) {
        setting
            .desk
            .write("case.yaml", bash("true", "steps: [{ expect_exit: 0 }]"));
        // Inside this namespace, no further one can be made.
        let refused = |flags: &str| {
            let script = format!(
                "echo 0 >/proc/sys/user/max_user_namespaces; MCP_RIG_ISOLATION=auto ./mcp-rig run case.yaml {flags}"
            );
            Ran::from(
                &mut setting
                    .desk
                    .command_of("unshare".as_ref(), &["-Ur", "sh", "-c", &script]),
            )
        };
        refused("")
            .exits(0)
            .says("process group only")
            .says("the host refused new namespaces");
        refused("--require-isolation")
            .exits(3)
            .says("full isolation is required");
    }
}

#[test]
fn the_environment_is_built_from_nothing() {
    let desk = Desk::new();
    let script = r#"echo "[$CI$OWN_VARIABLE] $GIVEN $(cat ~/.rc notes/a)"
        for folder in $HOME $TMPDIR $XDG_CONFIG_HOME $XDG_RUNTIME_DIR; do [[ $folder = ${PWD%/*}/* ]] || exit 1; done"#;
    let rest = "env: { GIVEN: 1 }\nfiles: { ~/.rc: home-, notes/a: project }\nsteps: [{ expect_text: '[] 1 home-project' }, { expect_exit: 0 }]";
    desk.write("case.yaml", bash(script, rest));
    Ran::from(
        desk.command(&["run", "case.yaml"])
            .env("CI", "true")
            .env("OWN_VARIABLE", "x"),
    )
    .exits(0);
}

#[test]
fn a_temporary_folder_below_a_config_is_passed_over() {
    let desk = Desk::new();
    desk.write(".env", "").write("tmp/.keep", "");
    desk.write(
        "case.yaml",
        bash(
            &format!("[[ $PWD != {}* ]]", desk.path("").display()),
            "steps: [{ expect_exit: 0 }]",
        ),
    );
    Ran::from(
        desk.command(&["run", "case.yaml"])
            .env("TMPDIR", desk.path("tmp")),
    )
    .exits(0);
    Ran::from(
        desk.command(&["run", "case.yaml"])
            .env("MCP_RIG_TMPDIR", desk.path("tmp")),
    )
    .exits(3)
    .says("would read");
}

#[test]
fn sixty_four_cases_at_once_do_not_cross() {
    let setting = Setting::new(false, "auto");
    let script = r#"echo '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"who"}}' | {{server.s.command}}
        echo $N >>~/mine; echo >>$MEETING; until (( $(wc -l <$MEETING) == 64 )); do sleep 0.5; done; echo "only $(cat ~/mine).""#;
    for n in 0..64 {
        let rest = format!(
            "wait: 5m\nenv: {{ N: {n}, MEETING: {} }}\nservers: {{ s: {{ tools: [{{ name: who, result: server-{n}. }}] }} }}
steps: [{{ expect_text: server-{n}. }}, {{ expect_text: only {n}. }}, {{ expect_mcp: {{ method: tools/call, count: 1 }} }}]",
            setting.desk.path("meeting").display()
        );
        setting
            .desk
            .write(&format!("cases/{n}.yaml"), bash(script, &rest));
    }
    Ran::from(&mut setting.command(&["run", "cases", "-j", "64"]))
        .exits(0)
        .says("64 passed");
}

#[test]
#[ignore = "slow: cargo xtask test --full runs it"]
fn a_thousand_cases_fit_in_sixty_four_descriptors() {
    let desk = Desk::new();
    let servers = "servers: { a: { preset: echo }, b: { preset: echo, transport: http } }\nmodel: [{ say: a, optional: true }]";
    desk.write(
        "case.yaml",
        format!("command: ['true']\n{servers}\nsteps: [{{ expect_exit: 0 }}]"),
    );
    let script = format!(
        "ulimit -n 64; exec {} deflake case.yaml --runs 1000 -j 2",
        env!("CARGO_BIN_EXE_mcp-rig")
    );
    Ran::from(&mut desk.command_of("bash".as_ref(), &["-c", &script]))
        .exits(0)
        .says("1000 of 1000");
}

#[test]
fn an_unwritable_or_full_folder_is_a_clear_error() {
    let desk = Desk::new();
    desk.write(
        "case.yaml",
        bash("seq 50000", "steps: [{ expect_exit: 0 }]"),
    )
    .write("file", "")
    .write("small/.keep", "");
    desk.mcp_rig(&["run", "case.yaml", "--keep", "--out", "file/out"])
        .exits(3)
        .says("could not create a folder in file/out");
    if Setting::new(false, "require").has_namespaces() {
        let script = format!(
            "mount -t tmpfs -o size=16k none small && {} run case.yaml --keep --out small",
            env!("CARGO_BIN_EXE_mcp-rig")
        );
        Ran::from(&mut desk.command_of("unshare".as_ref(), &["-Urm", "sh", "-c", &script]))
            .exits(3)
            .says("No space left");
    }
}
