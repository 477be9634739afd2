//! Taking secrets out of what was typed.

use std::sync::Arc;

use super::steps::{edited, edits_line};
use crate::authoring::keyboard::Input;
use crate::authoring::session::{Session, Stroke};
use crate::secrets::Secrets;

/// Of one length, so that it does not tell the secret's.
pub(super) const STAND_IN: &str = "********";
const TELLING_NAMES: [&str; 5] = ["KEY", "TOKEN", "SECRET", "PASSWORD", "CREDENTIAL"];

pub(crate) struct Redacted {
    pub strokes: Vec<Stroke>,
    /// The case's, those in this process's environment, and what was typed unseen.
    pub secrets: Secrets,
    /// What was typed unseen, however short. A program may print it later.
    pub hidden: String,
    pub has_stand_in: bool,
}

pub(crate) fn redact(session: &Session) -> Redacted {
    let mut redacted = Redacted {
        strokes: Vec::new(),
        secrets: session.secrets.clone(),
        hidden: String::new(),
        has_stand_in: false,
    };
    for (name, value) in std::env::vars_os() {
        let name = name.to_string_lossy().to_uppercase();
        if TELLING_NAMES.iter().any(|part| name.contains(part)) {
            redacted.secrets.add(&value.to_string_lossy());
        }
    }
    let same_line = |a: &Stroke, b: &Stroke| {
        edits_line(&a.input) && edits_line(&b.input) && a.is_hidden == b.is_hidden
    };
    for line in session.strokes.chunk_by(same_line) {
        redacted.add(line);
    }
    redacted
}

impl Redacted {
    fn add(&mut self, line: &[Stroke]) {
        let text = edited(line);
        let safe = if line[0].is_hidden && edits_line(&line[0].input) {
            self.secrets.add(&text);
            self.hidden += &format!("{}\n", text.to_lowercase());
            STAND_IN.into()
        } else {
            // A secret that was typed and erased again is in the strokes, and not in the text.
            let unerased: Vec<_> = line
                .iter()
                .filter(|it| !it.input.is_key("backspace"))
                .cloned()
                .collect();
            if [&text, &edited(&unerased)]
                .iter()
                .all(|it| self.secrets.mask(it) == **it)
            {
                return self.strokes.extend_from_slice(line);
            }
            let masked = regex::Regex::new(r"\*{6,}").expect("a valid regex");
            masked
                .replace_all(&self.secrets.mask(&text), STAND_IN)
                .into_owned()
        };
        self.has_stand_in |= safe.contains(STAND_IN);
        let inputs: Vec<_> = match line.iter().any(|it| matches!(it.input, Input::Paste(_))) {
            true => vec![Input::Paste(safe)],
            false => safe.chars().map(Input::Character).collect(),
        };
        self.strokes.extend(inputs.into_iter().map(|input| Stroke {
            input,
            before: Arc::clone(&line[0].before),
            is_hidden: false,
        }));
    }
}
