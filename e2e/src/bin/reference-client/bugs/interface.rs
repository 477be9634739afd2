//! Bugs in approval and keys.

use super::{Bug, Hook};
use crate::ui::Key;

pub static BUGS: &[Bug] = &[
    ("approval-skipped", Hook::Trusted(|_| true)),
    ("denial-ignored", Hook::Approved(|_| true)),
    (
        "escape-ignored",
        Hook::Key(|key| if key == Key::Esc { Key::Other } else { key }),
    ),
];
