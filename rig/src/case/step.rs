//! The table of verbs. A row gives a step's help, its value (and so its parser and its schema), its role,
//! what it needs, its own check, and the one call on `TestRig` that plays it.

use std::time::Duration;

use mcp_rig_servers::duration;
use schemars::JsonSchema;
use serde::Deserialize;

use super::check::{self, refuse_if, unknown_server};
use super::format::CaseFile;
use super::program::{LaunchStep, RunStep};
use super::values::{Do, ExpectedExit, LongExit, NewSize, Prompt, ServerChange, SignalName};
use crate::error::Result;
use crate::expect::{
    Click, CursorExpectation, FileExpectation, McpExpectation, ModelExpectation, OutputExpectation,
    Snapshot, StyleExpectation,
};
use crate::gateway::{Call, Message, Notification, Probe, ReplyExpectation};
use crate::terminal::{Key, Size};
use crate::yaml::{OneOrMany, Scalar, Short, TextSpec};
use crate::{FrontRequest, TestRig};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// It does something, and does not wait for what follows.
    Input,
    /// It gives the program time.
    Wait,
    /// It waits for a gateway's reply, unless it has a name to be asked for by later.
    Ask,
    Expect,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Needs {
    Nothing,
    /// A program on the terminal.
    Screen,
    /// That, or a headless prompt.
    Output,
    /// A program that goes on while the step is played.
    Running,
    /// A client with a profile.
    Profile,
    Gateway,
}

macro_rules! verbs {
    (|$case:ident, $rig:ident| $(
        $(#[$help:meta])*
        $verb:ident $(($(#[$form:meta])* $value:ident: $type:ty))?: $role:ident, needs $needs:ident,
        $(check $check:expr,)? play $play:expr;
    )*) => {
        /// An input or an expectation.
        #[derive(Debug, Deserialize, JsonSchema)]
        #[serde(rename_all = "snake_case")]
        pub(super) enum Step {
            $($(#[$help])* $verb $(($(#[$form])* $type))?,)*
        }

        impl Step {
            pub(super) fn role(&self) -> Role {
                match self { $(Self::$verb { .. } => Role::$role,)* }
            }

            pub(super) fn needs(&self) -> Needs {
                match self { $(Self::$verb { .. } => Needs::$needs,)* }
            }

            /// What is wrong with it in this case.
            #[allow(unused_variables, reason = "most verbs have no check")]
            pub(super) fn problem(&self, $case: &CaseFile) -> Option<String> {
                match self { $(Self::$verb $(($value))? => None $(.or_else(|| $check))?,)* }
            }

            pub(super) async fn play(&self, $rig: &mut TestRig) -> Result {
                match self { $(Self::$verb $(($value))? => $play,)* }
            }
        }
    };
}

verbs! { |case, rig|
    /// Starts the client, or the case's `command`, in the same home. The screen starts empty.
    Launch(it: Option<LaunchStep>): Input, needs Nothing,
        check refuse_if(case.command.is_some() && it.as_ref().is_some_and(|it| it.resume), "`resume` needs a client's profile"),
        play rig.launch(it.as_ref().map(LaunchStep::launch).unwrap_or_default()).await;
    /// Runs a program to its end, on pipes, with the client's environment.
    Run(it: RunStep): Wait, needs Nothing,
        play rig.run(it.run()).await;
    /// Types key by key. `"\r"` is Enter.
    Type(#[schemars(with = "Scalar")] text: String): Input, needs Screen,
        check check::typed(text),
        play rig.type_text(text).await;
    /// Sends text at once; bracketed if the program asked for that.
    Paste(#[schemars(with = "Scalar")] text: String): Input, needs Screen,
        check refuse_if(text.is_empty(), "there is no text to send"),
        play rig.paste(text).await;
    /// Presses a key, or each of a list.
    Press(keys: OneOrMany<Key>): Input, needs Screen,
        check refuse_if(keys.0.is_empty(), "there is no key to press"),
        play rig.press_keys(&keys.0).await;
    /// Clicks on a text or a cell, or turns the wheel.
    Click(it: Click): Input, needs Screen,
        play rig.click(it.clone()).await;
    /// Changes the terminal's size.
    Resize(size: NewSize): Input, needs Screen,
        check Size::new(size.cols, size.rows).err(),
        play rig.resize(size.cols, size.rows).await;
    /// Sends this signal to the client's own process.
    Signal(#[schemars(with = "Scalar")] name: SignalName): Input, needs Running,
        play rig.signal(&name.0).await;
    /// Submits text as the profile says, and waits until the model has it.
    Prompt(it: Short<Prompt>): Wait, needs Profile,
        check refuse_if(it.0.text.trim().is_empty(), "the prompt is empty"),
        play match it.0.confirm {
            Some(false) => rig.submit(&it.0.text).await,
            _ => rig.prompt(&it.0.text).await,
        };
    /// Runs a profile's action, such as `list_tools`, `approve`, `deny`, `cancel` or `quit`.
    Do(it: Short<Do>): Input, needs Profile,
        check check::action(case, &it.0),
        play rig.perform_with(&it.0.action, &it.0.values()).await;
    /// Changes a server in mid-case.
    Server(change: ServerChange): Input, needs Nothing,
        check unknown_server(case, &change.name),
        play rig.change_server(&change.name, &change.action).await;
    /// Lets the model's held reply go.
    ReleaseModel: Input, needs Running,
        check refuse_if(!case.model.iter().any(|turn| turn.value.is_held()), "no model turn has `hold: true`"),
        play rig.release_model();
    /// Plays the browser for a client that only prints its OAuth URL.
    OpenAuthorizationUrl: Input, needs Screen,
        play rig.open_authorization_url().await;
    /// A fixed pause. Prefer an expectation.
    Pause(#[schemars(with = "duration::Written")] #[serde(deserialize_with = "duration::required")] pause: Duration): Wait, needs Nothing,
        play { rig.pause(*pause).await; Ok(()) };

    /// Makes the handshake with a gateway. At a stateless front, sends `server/discover` and listens for changes.
    Initialize: Ask, needs Gateway,
        play rig.initialize().await.map(drop);
    /// Reads every page of a gateway's tools.
    ListTools: Ask, needs Gateway,
        play rig.list_tools().await.map(drop);
    /// Calls a tool through a gateway.
    CallTool(it: Short<Call>): Ask, needs Gateway,
        check unknown_server(case, it.0.server.as_ref()?),
        play send(rig, it.0.request(), it.0.label.as_deref()).await;
    /// Sends any request to a gateway.
    Request(it: Short<Message>): Ask, needs Gateway,
        check unknown_server(case, it.0.server.as_ref()?),
        play send(rig, it.0.request(), it.0.label.as_deref()).await;
    /// Sends any notification to a gateway.
    Notify(it: Short<Message>): Input, needs Gateway,
        check check::notification(case, &it.0),
        play rig.notify(it.0.request()).await;
    /// Sends a gateway one line or one HTTP body, unchanged.
    SendRaw(#[schemars(with = "Scalar")] text: String): Input, needs Gateway,
        play rig.send_raw_text(text).await;
    /// Sends a plain HTTP request to a gateway's port.
    Probe(it: Short<Probe>): Ask, needs Gateway,
        check it.0.problem(),
        play rig.probe(it.0.clone()).await.map(drop);
    /// Ends the session with a gateway.
    Disconnect: Input, needs Gateway,
        play rig.disconnect().await;
    /// Checks a gateway's reply to the last request.
    ExpectReply(it: ReplyExpectation): Expect, needs Gateway,
        check it.servers().find_map(|name| unknown_server(case, name)),
        play rig.expect_reply(it.clone()).await;
    /// A gateway sent this by itself.
    ExpectNotification(it: Short<Notification>): Expect, needs Gateway,
        play rig.expect_notification(it.0.clone()).await;

    /// The text is on the screen or in its scrollback, or was written since the last input.
    ExpectText(text: TextSpec): Expect, needs Output,
        play rig.expect_text(text.0.clone()).await;
    /// The text is not there at the end of the turn, nor at the next input.
    ExpectNoText(text: TextSpec): Expect, needs Output,
        play rig.expect_no_text(text.0.clone()).await;
    /// The text is visible now.
    ExpectScreen(text: TextSpec): Expect, needs Screen,
        play rig.expect_screen(text.0.clone()).await;
    /// The text was shown, and has stayed away.
    ExpectGone(text: TextSpec): Expect, needs Screen,
        check refuse_if(text.0.new, "`new` does not apply to this step"),
        play rig.expect_gone(text.0.clone()).await;
    /// The text is in the window's title.
    ExpectTitle(text: TextSpec): Expect, needs Screen,
        check refuse_if(text.0.new, "`new` does not apply to this step"),
        play rig.expect_title(text.0.clone()).await;
    /// A text has this style.
    ExpectStyle(it: StyleExpectation): Expect, needs Screen,
        play rig.expect_style(it.clone()).await;
    /// The cursor rests here.
    ExpectCursor(it: CursorExpectation): Expect, needs Screen,
        play rig.expect_cursor(it.clone()).await;
    /// The screen is as stored.
    ExpectSnapshot(it: Snapshot): Expect, needs Screen,
        play rig.expect_snapshot(it.clone()).await;
    /// A file in the sandbox is like this.
    ExpectFile(it: FileExpectation): Expect, needs Nothing,
        play rig.expect_file(it.clone()).await;
    /// The last `run` or headless prompt wrote this to its standard output.
    ExpectStdout(it: OutputExpectation): Expect, needs Nothing,
        play rig.expect_stdout(it.clone());
    /// The last `run` or headless prompt wrote this to its standard error.
    ExpectStderr(it: OutputExpectation): Expect, needs Nothing,
        play rig.expect_stderr(it.clone());
    /// The last launch, `run` or headless prompt has ended with this code or signal.
    ExpectExit(#[schemars(with = "Short<LongExit>")] it: ExpectedExit): Expect, needs Nothing,
        play match it.wait {
            Some(wait) => rig.expect_exit_within(it.exit, wait).await,
            None => rig.expect_exit(it.exit).await,
        };
    /// The model has nothing more to do, and the client shows that it is idle.
    ExpectIdle: Expect, needs Profile,
        play rig.expect_idle().await;
    /// The client has ended without a crash, and so has every process that it started.
    ExpectNoSurvivors: Expect, needs Nothing,
        play rig.expect_no_survivors().await;
    /// A server sees this. Each such step takes a different event.
    ExpectMcp(it: McpExpectation): Expect, needs Nothing,
        check check::wire(case, it),
        play rig.expect_mcp(it.clone()).await;
    /// A main request of this turn meets all of this.
    ExpectModel(it: ModelExpectation): Expect, needs Nothing,
        check check::model(case, it),
        play rig.expect_model(it.clone()).await;
}

async fn send(rig: &mut TestRig, request: FrontRequest, label: Option<&str>) -> Result {
    match label {
        Some(label) => rig.start_request(label, request).await,
        None => rig.request(request).await.map(drop),
    }
}

impl Step {
    pub(super) fn is_expectation(&self) -> bool {
        self.role() == Role::Expect || self.awaits_reply()
    }
}
