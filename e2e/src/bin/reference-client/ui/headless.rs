//! One prompt, with no terminal and nobody to ask.

use anyhow::{Result, ensure};
use tokio::sync::mpsc;

use super::{Event, Ui};
use crate::chat::Chat;
use crate::config::Config;
use crate::mcp::Servers;
use crate::model::Message;

pub async fn answer_once(config: Config, history: Vec<Message>, prompt: String) -> Result<()> {
    let (sender, mut events) = mpsc::unbounded_channel();
    let ui = Ui(sender);
    let servers = Servers::start(config.servers, config.model.clone(), &ui);
    let mut chat = Chat::new(config.model, history, servers.clone(), ui);
    let mut turn = std::pin::pin!(chat.turn(prompt));
    let has_answered = loop {
        tokio::select! {
            Some(event) = events.recv() => print(event),
            has_answered = &mut turn => break has_answered,
        }
    };
    std::iter::from_fn(|| events.try_recv().ok()).for_each(print);
    println!();
    servers.stop().await;
    ensure!(has_answered, "the turn failed");
    Ok(())
}

/// The model's text goes to standard output. A question is dropped, which dismisses it.
fn print(event: Event) {
    match event {
        Event::Text(text) => print!("{text}"),
        Event::Line(line) => eprintln!("{line}"),
        Event::Ask(_) | Event::Redraw | Event::Ready => {}
    }
}
