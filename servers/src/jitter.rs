//! Small pauses, drawn from a seed, that shake races out of a client.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

const LONGEST_MS: u64 = 40;

/// Makes no pause until it is seeded.
#[derive(Debug, Default)]
pub struct Jitter(Mutex<Option<fastrand::Rng>>);

impl Jitter {
    /// The same seed gives the same pauses, in the same order.
    pub fn seed(&self, seed: u64) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) =
            Some(fastrand::Rng::with_seed(seed));
    }

    /// `None` half of the time, so that things also come in bursts.
    pub fn draw(&self) -> Option<Duration> {
        let mut source = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let source = source.as_mut()?;
        source
            .bool()
            .then(|| Duration::from_millis(source.u64(1..=LONGEST_MS)))
    }

    /// Lets the next pause pass.
    pub async fn pause(&self) {
        if let Some(pause) = self.draw() {
            tokio::time::sleep(pause).await;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_replays_its_pauses() {
        let pauses = |seed: Option<u64>| {
            let jitter = Jitter::default();
            seed.into_iter().for_each(|seed| jitter.seed(seed));
            [(); 32].map(|()| jitter.draw())
        };
        assert_eq!(pauses(Some(1)), pauses(Some(1)));
        assert_ne!(pauses(Some(1)), pauses(Some(2)));
        assert_eq!(pauses(None), [None; 32]);
    }
}
