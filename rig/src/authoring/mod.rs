//! Help with writing cases: first files, a client by hand, and a case from what was typed.

mod keyboard;
mod record;
mod session;
pub(crate) mod starter;

pub(crate) use record::{Destination, Recorder};
pub(crate) use session::{Ending, Session, default_case, require_terminal};
