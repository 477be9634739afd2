//! Gateways as data: where a front is, what to ask it, and what to expect. `docs/gateways.md` is the reference.

mod expectation;
mod front;
mod request;
pub(crate) mod stdio;
mod tools;

pub use expectation::ReplyExpectation;
pub use front::Front;
pub(crate) use request::{Call, Message};
pub use request::{FrontRequest, Notification, Probe};
pub(crate) use tools::{Listed, Naming};
