//! Making and removing sandboxes. Each takes about as long as a small case, so a run of several
//! trials makes the next sandbox, and removes the last, while a case plays. None is used twice.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{Builder, JoinHandle};

use mcp_rig_servers::journal::Journal;

use super::folders::clean_base;
use super::supervisor::{Idle, isolated};
use super::{Folders, Isolation, IsolationPolicy, Supervisor};
use crate::error::Result;

/// `None` outside of [`working_ahead`].
static CHORES: Mutex<Option<Chores>> = Mutex::new(None);

#[derive(Default)]
struct Chores {
    /// A run of one trial makes no second sandbox.
    has_begun: bool,
    next: Option<(Wish, JoinHandle<Result<Unused>>)>,
    removals: Vec<JoinHandle<()>>,
}

#[derive(Clone, PartialEq)]
struct Wish {
    base: PathBuf,
    policy: IsolationPolicy,
    host_network: bool,
}

type Unused = (Idle, Isolation, Folders);

impl Wish {
    fn make(&self) -> Result<Unused> {
        let folders = Folders::create(&self.base)?;
        let (idle, isolation) = isolated(folders.root(), self.policy, self.host_network)?;
        Ok((idle, isolation, folders))
    }
}

fn chores() -> MutexGuard<'static, Option<Chores>> {
    CHORES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// No sandbox is left when this returns.
pub(crate) fn working_ahead<T>(work: impl FnOnce() -> T) -> T {
    chores().get_or_insert_default();
    let done = work();
    let Chores { next, removals, .. } = chores().take().unwrap_or_default();
    drop(next.map(|(_, unused)| unused.join()));
    removals.into_iter().for_each(|it| drop(it.join()));
    done
}

/// `also_read` names what the client looks for above its project, beyond the usual.
pub(crate) fn open(
    also_read: &[String],
    policy: IsolationPolicy,
    host_network: bool,
    journal: &Journal,
) -> Result<(Supervisor, Isolation, Folders)> {
    let wish = Wish {
        base: clean_base(also_read)?,
        policy,
        host_network,
    };
    let made = chores().as_mut().and_then(|chores| {
        std::mem::replace(&mut chores.has_begun, true).then_some(())?;
        let again = wish.clone();
        let next = Builder::new().spawn(move || again.make()).ok();
        std::mem::replace(&mut chores.next, next.map(|it| (wish.clone(), it)))
    });
    let made = made.and_then(|(its, making)| making.join().ok()?.ok().filter(|_| its == wish));
    let made = made.filter(|(idle, ..)| idle.is_alive());
    let (idle, isolation, folders) = made.map_or_else(|| wish.make(), Ok)?;
    Ok((Supervisor::follow(idle, journal)?, isolation, folders))
}

pub(super) fn remove(root: &Path) {
    let later = chores().as_mut().and_then(|chores| {
        let root = root.to_owned();
        let removal = Builder::new().spawn(move || super::cleanup::remove_sandbox(&root));
        chores.removals.retain(|it| !it.is_finished());
        chores.removals.push(removal.ok()?);
        Some(())
    });
    later.unwrap_or_else(|| super::cleanup::remove_sandbox(root));
}
