//! Waking when a file may have changed.

use std::path::Path;
use std::time::Duration;

/// How often to look where there are no events: off Linux, or past the user's limits for inotify.
const INTERVAL: Duration = Duration::from_millis(50);

pub(crate) struct Watcher(Option<events::Events>);

impl Watcher {
    pub(crate) fn new() -> Self {
        Self(events::Events::new())
    }

    /// Watches the folders from `root` down to `path`, as far as they exist now.
    pub(crate) fn watch(&mut self, root: &Path, path: &Path) {
        let target = path.canonicalize().unwrap_or_default();
        let mut folders: Vec<_> = [&target, path]
            .into_iter()
            .flat_map(|path| path.ancestors().skip(1))
            .filter(|folder| folder.starts_with(root))
            .collect();
        // From the top, so that a folder that comes meanwhile is an event in its parent.
        folders.reverse();
        let inside = folders
            .into_iter()
            .filter_map(|folder| folder.canonicalize().ok())
            .filter(|folder| folder.starts_with(root));
        for folder in inside {
            self.0 = self.0.take().filter(|events| events.add(&folder));
        }
    }

    pub(crate) async fn changed(&mut self) {
        match &self.0 {
            Some(events) if events.next().await => tokio::task::yield_now().await,
            _ => tokio::time::sleep(INTERVAL).await,
        }
    }
}

#[cfg(target_os = "linux")]
mod events {
    use std::os::fd::AsFd;
    use std::path::Path;

    use nix::errno::Errno;
    use nix::sys::inotify::{AddWatchFlags, InitFlags, Inotify};
    use tokio::net::unix::pipe::Receiver;

    pub(super) struct Events(Inotify, Receiver);

    impl Events {
        pub(super) fn new() -> Option<Self> {
            let inotify = Inotify::init(InitFlags::IN_NONBLOCK | InitFlags::IN_CLOEXEC).ok()?;
            let reader = inotify.as_fd().try_clone_to_owned().ok()?;
            Some(Self(
                inotify,
                Receiver::from_owned_fd_unchecked(reader).ok()?,
            ))
        }

        /// Returns whether events can still be relied on.
        pub(super) fn add(&self, folder: &Path) -> bool {
            let changes = AddWatchFlags::IN_CREATE
                | AddWatchFlags::IN_MODIFY
                | AddWatchFlags::IN_CLOSE_WRITE
                | AddWatchFlags::IN_ATTRIB
                | AddWatchFlags::IN_MOVE
                | AddWatchFlags::IN_DELETE;
            matches!(
                self.0.add_watch(folder, changes),
                Ok(_) | Err(Errno::ENOENT)
            )
        }

        /// Takes the events that have come, whatever they are about. Returns whether it could wait.
        pub(super) async fn next(&self) -> bool {
            let is_ready = self.1.readable().await.is_ok();
            let _ = self.1.try_read(&mut vec![0; 64 << 10]);
            is_ready
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod events {
    pub(super) enum Events {}

    impl Events {
        pub(super) fn new() -> Option<Self> {
            None
        }

        pub(super) fn add(&self, _: &std::path::Path) -> bool {
            match *self {}
        }

        pub(super) async fn next(&self) -> bool {
            match *self {}
        }
    }
}
