//! The private folders, environment and namespaces of one case.

mod ahead;
pub(crate) mod cache;
mod cleanup;
mod folders;
mod isolation;
mod supervisor;

pub(crate) use ahead::{open, working_ahead};
pub(crate) use folders::{Folders, SandboxPath};
pub use isolation::{Isolation, IsolationPolicy};
pub(crate) use supervisor::{
    Process, Start, Supervisor, close_nursery, confinement, guarded_programs_end,
};
