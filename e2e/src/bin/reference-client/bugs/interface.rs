//! Bugs in approval and keys.

use std::sync::atomic::{AtomicBool, Ordering};

use super::{Bug, Hook};
use crate::ui::{Answer, Key};

pub static BUGS: &[Bug] = &[
    ("approval-skipped", Hook::Trusted(|_| true)),
    (
        "approval-remembered",
        Hook::Trusted(|trusted| trusted || !is_first_time()),
    ),
    ("denial-ignored", Hook::Approved(|_, _| true)),
    (
        "any-answer-approves",
        Hook::Approved(|_, answer| !matches!(answer, Answer::Dismissed)),
    ),
    (
        "silence-approves",
        Hook::Approved(|_, answer| !matches!(answer, Answer::No)),
    ),
    (
        "first-argument-shown",
        Hook::ShownArguments(|text| text.split(',').take(1).collect()),
    ),
    (
        "escape-ignored",
        Hook::Key(|key| if key == Key::Esc { Key::Other } else { key }),
    ),
    (
        "backspace-clears-line",
        Hook::Key(|key| {
            if key == Key::Backspace {
                Key::Ctrl('u')
            } else {
                key
            }
        }),
    ),
    (
        "first-interrupt-uncounted",
        Hook::Key(|key| {
            if key == Key::Ctrl('c') && is_first_time() {
                Key::Esc
            } else {
                key
            }
        }),
    ),
];

fn is_first_time() -> bool {
    static WAS_ASKED: AtomicBool = AtomicBool::new(false);
    !WAS_ASKED.swap(true, Ordering::Relaxed)
}
