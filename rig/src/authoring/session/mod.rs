//! A client in a case's sandbox, with a person at its keys.

mod console;
mod filter;

use std::cell::RefCell;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures::future::select_all;
use mcp_rig_servers::journal::Entry;
use serde_json::{Value, json};
use tokio::signal::unix::{Signal, SignalKind, signal};

pub(crate) use self::console::require_terminal;
use self::console::{Console, Keyboard};
use super::keyboard::{Decoder, Input};
use crate::case::Case;
use crate::error::{Error, Exit, OrSetup, Result};
use crate::runner::say;
use crate::secrets::Secrets;
use crate::terminal::Size;
use crate::yaml::{self, Source};
use crate::{Isolation, IsolationPolicy, Profile, TestRig, Turn};

/// Ctrl+]
const LEAVE: u8 = 0x1d;
/// Ctrl+\
const RELEASE: u8 = 0x1c;
const ENDING_SIGNALS: [i32; 4] = [libc::SIGHUP, libc::SIGINT, libc::SIGQUIT, libc::SIGTERM];
/// A person may ask more than the script foresaw.
const SPARE_TURNS: usize = 500;
/// Resizes this close together are one drag of the window's corner.
const DRAG_GAP: Duration = Duration::from_millis(300);
/// How much of the screen and its scrollback is kept for each key.
const REMEMBERED: usize = 32 << 10;

/// One server, and a model that calls it for the first prompt. It asks for nothing that the profile lacks.
pub(crate) fn default_case(client: &Profile) -> Result<Case> {
    let mut file = json!({ "steps": [{ "expect_exit": 0 }] });
    if let Some(transport) = ["stdio", "http", "sse"]
        .into_iter()
        .find(|it| client.supports(it))
    {
        file["servers"] = json!({ "notes": {
            "transport": transport,
            "tools": [{ "name": "read", "description": "Reads the note.", "result": "Water the plants" }],
        } });
        file["model"] = json!([
            { "call": { "server": "notes", "tool": "read" } },
            { "say": "Finished reading" },
        ]);
    }
    let text = yaml::write::document(file.as_object().into_iter().flatten());
    Case::parse(Source::new("the default case", &text)?)
}

/// What the model says once the case's own turns are used up.
pub(super) fn spare_turn(index: usize) -> Value {
    json!({ "say": format!("Spare reply {}", index + 1) })
}

/// What could be seen at one time.
#[derive(Default)]
pub(super) struct Moment {
    pub screen: String,
    /// The screen, after the end of its scrollback.
    pub rendered: String,
    /// Whether that is all of the scrollback.
    pub is_whole: bool,
    /// The length of the journal.
    pub journal: usize,
}

impl Moment {
    fn of(rig: &TestRig) -> Arc<Self> {
        let (screen, all) = rig.look(|emulator| (emulator.screen(), emulator.rendered()));
        let start = all.ceil_char_boundary(all.len().saturating_sub(REMEMBERED));
        Arc::new(Self {
            screen,
            rendered: all[start..].to_owned(),
            is_whole: start == 0,
            journal: rig.journal().len(),
        })
    }
}

#[derive(Clone)]
pub(super) struct Stroke {
    pub input: Input,
    pub before: Arc<Moment>,
    /// The terminal did not show it, as for a password.
    pub is_hidden: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ending {
    Exited(Exit),
    Left,
    /// The rig got a signal, or lost its terminal.
    Interrupted,
}

/// All that happened.
pub(crate) struct Session {
    pub ending: Ending,
    /// What the author of a profile or a case should know.
    pub notes: Vec<String>,
    pub(super) size: Size,
    pub(super) strokes: Vec<Stroke>,
    pub(super) last: Arc<Moment>,
    pub(super) journal: Vec<Arc<Entry>>,
    pub(super) unused_turns: Vec<usize>,
    pub(super) unfired_faults: Vec<(String, usize)>,
    pub(super) secrets: Secrets,
}

impl Session {
    /// Returns when the user has the terminal back. The run is kept in the folder `save`.
    pub(crate) async fn hold(
        case: &Case,
        client: Option<&Profile>,
        isolation: IsolationPolicy,
        save: Option<&Path>,
    ) -> Result<Self> {
        let listen = |kind| signal(kind).or_setup("watch for signals");
        let resizes = listen(SignalKind::window_change())?;
        let endings = ENDING_SIGNALS
            .into_iter()
            .map(|it| listen(SignalKind::from_raw(it)));
        let mut endings = endings.collect::<Result<Vec<_>>>()?;

        let size = console::size();
        let spares = (0..SPARE_TURNS).filter(|_| case.has_script());
        let builder = case
            .builder_by_hand(client)
            .model(spares.filter_map(|index| Turn::from_json(spare_turn(index)).ok()))
            .terminal(size.cols, size.rows)
            .isolation(isolation);
        let mut rig = builder.start().await?;
        // Before any other await, so that none of it is missed.
        let mut output = rig.tap();

        let mut hint = String::from("mcp-rig: Ctrl+] leaves.");
        if case.holds_a_reply() {
            hint += " Ctrl+\\ releases the model's held reply.";
        }
        if *rig.isolation() != Isolation::Full {
            hint += " The network is open.";
        }
        say(format!("isolation: {}\n{hint}", rig.isolation()));
        let console = RefCell::new(Console::take(size, &hint)?);
        let mut hands = Hands {
            rig: &mut rig,
            console: &console,
            keyboard: Keyboard::open()?,
            resizes,
            resized_at: None,
            can_release: case.holds_a_reply(),
            decoder: Decoder::default(),
            strokes: Vec::new(),
            notes: Vec::new(),
        };
        let relay = async {
            while let Some(bytes) = output.recv().await {
                console.borrow_mut().show(&bytes);
            }
        };
        let signalled = select_all(endings.iter_mut().map(|it| Box::pin(it.recv())));
        let ending = tokio::select! {
            ending = hands.drive(client.is_some()) => ending,
            _ = signalled => Ok(Ending::Interrupted),
            () = relay => Ok(Ending::Interrupted),
        };
        let Hands {
            strokes, mut notes, ..
        } = hands;
        let last = Moment::of(&rig);
        while let Ok(bytes) = output.try_recv() {
            console.borrow_mut().show(&bytes);
        }
        drop(console);
        // Tokio never gives a signal back, and Ctrl+C must still stop the replay.
        for number in ENDING_SIGNALS {
            // SAFETY: the default action runs no code of ours.
            unsafe { libc::signal(number, libc::SIG_DFL) };
        }

        notes.extend(rig.script_failure());
        let mut session = ending.map(|ending| Self {
            ending,
            notes,
            size,
            strokes,
            last,
            journal: rig.journal().entries(),
            unused_turns: rig.unused_turns(),
            unfired_faults: rig.unfired_faults(),
            secrets: rig.secrets().clone(),
        });
        if let (Ok(session), Some(folder)) = (&mut session, save) {
            let secrets = super::record::redact(session).secrets;
            session
                .notes
                .push(match rig.save_without(&secrets, folder) {
                    Ok(()) => format!("the screen and the journal are in {}", folder.display()),
                    Err(error) => error.message().to_owned(),
                });
        }
        rig.shut_down(false).await;
        session
    }
}

/// Carries what the person does to the client.
struct Hands<'a> {
    rig: &'a mut TestRig,
    console: &'a RefCell<Console>,
    keyboard: Keyboard,
    resizes: Signal,
    resized_at: Option<Instant>,
    can_release: bool,
    decoder: Decoder,
    strokes: Vec<Stroke>,
    notes: Vec<String>,
}

impl Hands<'_> {
    async fn drive(&mut self, has_profile: bool) -> Result<Ending> {
        if has_profile && let Some(ending) = self.let_profile_begin().await {
            return Ok(ending);
        }
        let mut changes = self.rig.terminal_changes();
        loop {
            if let Some(exit) = self.rig.exit() {
                return Ok(Ending::Exited(exit));
            }
            if let Some(cause) = self.rig.lost_track() {
                return Err(Error::setup(cause));
            }
            tokio::select! {
                biased;
                _ = self.resizes.recv() => self.resize()?,
                read = self.keyboard.reads.recv() => {
                    if let Some(ending) = self.take(read) {
                        return Ok(ending);
                    }
                }
                _ = changes.changed() => {}
            }
        }
    }

    /// Plays the profile's `ready`, as a replay will. It may never hold, so a key ends the wait.
    async fn let_profile_begin(&mut self) -> Option<Ending> {
        let is_key = |bytes: &[u8]| {
            let inputs = Decoder::default().feed(bytes);
            inputs.is_empty() || inputs.iter().any(|(input, _)| *input != Input::Hover)
        };
        let first_key = async {
            loop {
                match self.keyboard.reads.recv().await {
                    Some(bytes) if !is_key(&bytes) => {}
                    read => return read,
                }
            }
        };
        let read = tokio::select! {
            biased;
            ready = self.rig.become_ready() => {
                self.notes.extend(ready.err().map(|error| error.to_string()));
                return None;
            }
            read = first_key => read,
        };
        self.notes
            .push("the profile's `ready` had not held by the first key".into());
        self.take(read)
    }

    fn take(&mut self, read: Option<Vec<u8>>) -> Option<Ending> {
        let bytes = match read {
            None => return Some(Ending::Interrupted),
            // Also inside a paste whose end never comes.
            Some(bytes) if bytes == [LEAVE] => return Some(Ending::Left),
            Some(bytes) => bytes,
        };
        let (before, is_hidden) = (Moment::of(self.rig), self.rig.hides_input());
        let (mut for_client, mut ending) = (Vec::new(), None);
        for (mut input, code) in self.decoder.feed(&bytes) {
            match code[..] {
                [LEAVE] => {
                    ending = Some(Ending::Left);
                    break;
                }
                [RELEASE] if self.can_release && self.rig.release_model().is_ok() => {
                    input = Input::ReleaseModel;
                }
                _ => for_client.extend(code),
            }
            if input != Input::Hover {
                let before = Arc::clone(&before);
                self.strokes.push(Stroke {
                    input,
                    before,
                    is_hidden,
                });
            }
        }
        self.rig.send_raw(&for_client);
        ending
    }

    fn resize(&mut self) -> Result {
        let size = console::size();
        let previous = self.resized_at.replace(Instant::now());
        let is_drag = previous.is_some_and(|at| at.elapsed() < DRAG_GAP);
        match self.strokes.last_mut().map(|stroke| &mut stroke.input) {
            Some(Input::Resize(earlier)) if is_drag => *earlier = size,
            _ => self.strokes.push(Stroke {
                input: Input::Resize(size),
                before: Moment::of(self.rig),
                is_hidden: false,
            }),
        }
        self.console.borrow_mut().resize(size);
        self.rig.follow_size(size)
    }
}
