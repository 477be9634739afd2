//! Holds replies until they are released.

use std::collections::HashSet;

use tokio::sync::watch;

#[derive(Clone, Default)]
pub(super) struct Gate(watch::Sender<State>);

#[derive(Default)]
struct State {
    /// The turn of each waiting reply, oldest first.
    waiting: Vec<usize>,
    /// A released turn stays released for retries.
    released: HashSet<usize>,
    /// Releases that came before their reply.
    early: usize,
}

/// A reply's place at the gate. A client that hangs up gives it up, and takes no release along.
pub(super) struct Ticket {
    gate: Gate,
    turn: usize,
}

impl Gate {
    pub fn release(&self) {
        self.0.send_modify(|state| {
            match state
                .waiting
                .iter()
                .find(|turn| !state.released.contains(turn))
            {
                Some(&turn) => _ = state.released.insert(turn),
                None => state.early += 1,
            }
        });
    }

    pub fn join(&self, turn: usize) -> Ticket {
        self.0.send_modify(|state| {
            state.waiting.push(turn);
            if state.early > 0 && state.released.insert(turn) {
                state.early -= 1;
            }
        });
        Ticket {
            gate: self.clone(),
            turn,
        }
    }
}

impl Ticket {
    pub async fn released(&self) {
        let mut state = self.gate.0.subscribe();
        // `self` holds a sender, so the channel cannot close.
        let _ = state
            .wait_for(|state| state.released.contains(&self.turn))
            .await;
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.gate.0.send_modify(|state| {
            if let Some(index) = state.waiting.iter().position(|turn| *turn == self.turn) {
                state.waiting.remove(index);
            }
        });
    }
}
