//! The terminal interface. One loop owns the screen and the keyboard; other tasks reach it through [`Ui`].

mod dialog;
mod editor;
mod headless;
mod keys;
mod screen;
mod suggestions;

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::Arc;

use anyhow::Result;
use tokio::signal::unix::{SignalKind, signal};
use tokio::sync::{Mutex, mpsc};
use tokio::task::JoinHandle;

pub use self::dialog::{Answer, Dialog};
use self::editor::Editor;
pub use self::headless::answer_once;
pub use self::keys::Key;
use self::keys::Keyboard;
use self::screen::Screen;
use self::suggestions::Suggestions;
use crate::bugs;
use crate::chat::Chat;
use crate::commands::Use;
use crate::config::Config;
use crate::mcp::Servers;
use crate::model::Message;

enum Event {
    Line(String),
    Text(String),
    Ask(Box<Dialog>),
    Redraw,
    Ready,
}

#[derive(Clone)]
pub struct Ui(mpsc::UnboundedSender<Event>);

impl Ui {
    pub fn line(&self, line: impl Into<String>) {
        self.send(Event::Line(line.into()));
    }

    /// Continues the current line.
    pub fn text(&self, text: &str) {
        self.send(Event::Text(text.to_owned()));
    }

    pub async fn ask(&self, mut dialog: Dialog) -> Answer {
        let answer = dialog.answer();
        self.send(Event::Ask(Box::new(dialog)));
        answer.await.unwrap_or(Answer::Dismissed)
    }

    /// Takes down the questions whose asker has stopped waiting.
    pub fn redraw(&self) {
        self.send(Event::Redraw);
    }

    fn send(&self, event: Event) {
        // The loop is gone only when the client is quitting.
        let _ = self.0.send(event);
    }
}

pub async fn run(config: Config, history: Vec<Message>) -> Result<()> {
    let mut hang_up = signal(SignalKind::hangup())?;
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut keyboard = Keyboard::new();
    let mut app = App::start(config, history)?;
    loop {
        app.draw();
        tokio::select! {
            keys = keyboard.read() => {
                let Some(keys) = keys else { break };
                if keys.into_iter().try_for_each(|key| app.press(bugs::key(key))).is_break() {
                    break;
                }
            }
            Some(event) = app.events.recv() => app.handle(event),
            Some(_) = async { Some(app.turn.as_mut()?.await) } => app.turn = None,
            _ = hang_up.recv() => break,
            _ = terminate.recv() => break,
            _ = interrupt.recv() => break,
        }
        // This comes before the next drawing, so that `idle` follows all that a turn has printed.
        app.handle_waiting_events();
        app.start_next_turn();
    }
    app.cancel_turn();
    app.screen.end_line();
    app.screen.draw("", "working");
    app.servers.stop().await;
    Ok(())
}

struct App {
    screen: Screen,
    editor: Editor,
    suggestions: Suggestions,
    ui: Ui,
    events: mpsc::UnboundedReceiver<Event>,
    dialogs: VecDeque<Dialog>,
    servers: Servers,
    chat: Arc<Mutex<Chat>>,
    turn: Option<JoinHandle<()>>,
    prompts: VecDeque<String>,
    ready: bool,
    last_key_was_interrupt: bool,
}

impl App {
    fn start(config: Config, history: Vec<Message>) -> Result<Self> {
        let screen = Screen::open()?;
        let (sender, events) = mpsc::unbounded_channel();
        let ui = Ui(sender);
        let servers = Servers::start(config.servers, config.model.clone(), &ui);
        let chat = Chat::new(config.model, history, servers.clone(), ui.clone());
        let app = Self {
            screen,
            editor: Editor::default(),
            suggestions: Suggestions::default(),
            ui: ui.clone(),
            events,
            dialogs: VecDeque::new(),
            servers: servers.clone(),
            chat: Arc::new(Mutex::new(chat)),
            turn: None,
            prompts: VecDeque::new(),
            ready: false,
            last_key_was_interrupt: false,
        };
        tokio::spawn(async move {
            servers.started().await;
            ui.send(Event::Ready);
        });
        Ok(app)
    }

    fn draw(&mut self) {
        self.dialogs.retain(Dialog::is_open);
        let typed = format!("> {}", self.editor.text);
        match (self.dialogs.front(), &self.turn) {
            (Some(dialog), _) => self.screen.draw(&dialog.prompt(), "asking"),
            (None, Some(_)) if self.editor.text.is_empty() => self.screen.draw("", "working"),
            (None, Some(_)) => self.screen.draw(&typed, "working"),
            (None, None) => {
                self.screen.end_line();
                self.screen
                    .draw(&typed, if self.ready { "idle" } else { "starting" });
            }
        }
    }

    fn handle(&mut self, event: Event) {
        match event {
            Event::Line(line) => self.screen.line(&line),
            Event::Text(text) => self.screen.append(&text),
            Event::Ask(dialog) => self.dialogs.push_back(*dialog),
            Event::Redraw => {}
            Event::Ready => {
                self.ready = true;
                self.screen.line("Ready.");
            }
        }
    }

    fn handle_waiting_events(&mut self) {
        while let Ok(event) = self.events.try_recv() {
            self.handle(event);
        }
    }

    /// Breaks when the key quits the client.
    fn press(&mut self, key: Key) -> ControlFlow<()> {
        let repeated = std::mem::replace(&mut self.last_key_was_interrupt, key == Key::Ctrl('c'));
        self.dialogs.retain(Dialog::is_open);
        match (key, self.dialogs.front_mut()) {
            (Key::Ctrl('c'), _) if repeated => return ControlFlow::Break(()),
            (Key::Ctrl('c'), _) | (Key::Esc, None) if self.turn.is_some() => self.cancel_turn(),
            (Key::Ctrl('c'), Some(dialog)) => dialog.press(Key::Esc, &mut self.screen),
            (Key::Ctrl('c'), None) => {
                self.editor.press(Key::Ctrl('c'));
                self.screen.line("Press Ctrl+C again to quit.");
            }
            (key, Some(dialog)) => dialog.press(key, &mut self.screen),
            (Key::Ctrl('d'), None) if self.editor.text.is_empty() => return ControlFlow::Break(()),
            (key, None) => {
                let submitted = self.editor.press(key);
                self.suggestions
                    .follow(&self.editor.text, &self.servers, &self.ui);
                if let Some(line) = submitted.filter(|line| !line.trim().is_empty()) {
                    return self.submit(line);
                }
            }
        }
        ControlFlow::Continue(())
    }

    fn submit(&mut self, line: String) -> ControlFlow<()> {
        self.screen.line(&format!("> {line}"));
        let command = line.trim();
        if command == "/quit" {
            return ControlFlow::Break(());
        } else if command == "/mcp list" {
            let (servers, ui) = (self.servers.clone(), self.ui.clone());
            tokio::spawn(async move { ui.line(servers.listing().await) });
        } else if let Some(name) = command.strip_prefix("/mcp reconnect ") {
            match self.servers.named(name.trim()) {
                Ok(server) => server.reconnect(),
                Err(error) => self.screen.line(&error.to_string()),
            }
        } else if let Some(folder) = command.strip_prefix("/root ") {
            let (servers, ui, folder) = (self.servers.clone(), self.ui.clone(), folder.to_owned());
            tokio::spawn(async move {
                match servers.add_root(&folder).await {
                    Ok(()) => ui.line("Root added."),
                    Err(error) => ui.line(format!("No root added: {error:#}")),
                }
            });
        } else if command == "/clear" {
            self.cancel_turn();
            let (chat, ui) = (self.chat.clone(), self.ui.clone());
            self.screen.clear();
            self.turn = Some(tokio::spawn(async move {
                chat.lock().await.clear();
                ui.line("Cleared.");
            }));
        } else if command.starts_with('/') && Use::parse(command).is_none() {
            self.screen.line(concat!(
                "Unknown command. There are /mcp list, /mcp reconnect NAME, /prompt SERVER NAME VALUE..., ",
                "/read SERVER URI TEXT, /root FOLDER, /clear and /quit."
            ));
        } else {
            self.prompts.push_back(line);
            self.start_next_turn();
        }
        ControlFlow::Continue(())
    }

    fn start_next_turn(&mut self) {
        if self.turn.is_none()
            && let Some(prompt) = self.prompts.pop_front()
        {
            let chat = self.chat.clone();
            self.turn = Some(tokio::spawn(async move {
                chat.lock().await.turn(prompt).await;
            }));
        }
    }

    fn cancel_turn(&mut self) {
        if let Some(turn) = self.turn.take() {
            turn.abort();
            self.handle_waiting_events();
            self.dialogs.clear();
            self.prompts.clear();
            self.screen.line("Cancelled.");
        }
    }
}
