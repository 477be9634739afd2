//! The one error type, and the three outcomes that it keeps apart.

mod exit;

use std::fmt;

pub use self::exit::Exit;
pub(crate) use self::exit::signal_number;

/// The result of the rig's operations.
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

/// Whose problem an [`Error`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The program under test did not do what was expected.
    Failed,
    /// A case, a profile or an argument is wrong.
    Invalid,
    /// The test could not run: a program is missing, or the host refused something.
    Setup,
}

/// How a check failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    Unmet,
    TimedOut,
    /// The program ended with a signal or an error that the case neither caused nor was judging.
    Crashed(Exit),
    /// It ended so, where a step expected another ending.
    WrongExit(Exit),
    /// The model's script could not go on.
    Script,
    /// Every step held, but the client broke a strict protocol.
    Violation,
    /// The profile does not fit the client's version.
    Misfit(Misfit),
}

/// What of a profile does not work on another version.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Misfit {
    /// The start, or a plain round trip.
    Basics,
    Action,
}

/// What went wrong, with the evidence. `Debug` prints the same as `Display`, so that a test can
/// return it.
#[derive(Clone)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    evidence: String,
    reason: Reason,
    is_in_action: bool,
}

impl Error {
    pub(crate) fn failed(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Failed, message)
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    pub(crate) fn setup(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Setup, message)
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self {
            kind,
            message: message.into(),
            evidence: String::new(),
            reason: Reason::Unmet,
            is_in_action: false,
        }
    }

    pub(crate) fn with_evidence(mut self, evidence: String) -> Self {
        self.evidence = evidence;
        self
    }

    /// A crash stays the reason, since it explains whatever follows it.
    pub(crate) fn because(mut self, reason: Reason) -> Self {
        if !matches!(self.reason, Reason::Crashed(_)) {
            self.reason = reason;
        }
        self
    }

    pub(crate) fn reason(&self) -> Reason {
        self.reason
    }

    /// Says that it arose in the moves of this action. Every round trip tries `prompt`, and a crash
    /// or a broken script only happened to be noticed there.
    pub(crate) fn in_action(mut self, name: &str) -> Self {
        self.is_in_action =
            name != "prompt" && matches!(self.reason, Reason::Unmet | Reason::TimedOut);
        self.during(format_args!("in the action `{name}`"))
    }

    pub(crate) fn is_in_action(&self) -> bool {
        self.is_in_action
    }

    pub(crate) fn into_misfit(mut self, misfit: Misfit) -> Self {
        (self.kind, self.reason) = (ErrorKind::Setup, Reason::Misfit(misfit));
        self
    }

    pub(crate) fn of_kind(mut self, kind: ErrorKind) -> Self {
        self.kind = kind;
        self
    }

    pub(crate) fn with_line(mut self, line: &str) -> Self {
        self.message = format!("{}\n{line}", self.message);
        self
    }

    /// Says what was going on, before the cause.
    pub(crate) fn during(mut self, activity: impl fmt::Display) -> Self {
        self.message = format!("{activity}: {}", self.message);
        self
    }

    /// Whose problem this is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The cause, without the screen and the journal.
    pub fn message(&self) -> &str {
        &self.message
    }

    pub(crate) fn evidence(&self) -> &str {
        &self.evidence
    }
}

impl ErrorKind {
    pub(crate) fn exit_code(self) -> u8 {
        match self {
            Self::Failed => 1,
            Self::Invalid => 2,
            Self::Setup => 3,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&printable(&self.message))?;
        if !self.evidence.is_empty() {
            write!(f, "\n{}", printable(&self.evidence))?;
        }
        Ok(())
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

/// So that a test can use `?` on its own input and output.
impl From<std::io::Error> for Error {
    fn from(cause: std::io::Error) -> Self {
        Self::setup(cause.to_string())
    }
}

impl From<mcp_rig_servers::mcp::SpecError> for Error {
    fn from(cause: mcp_rig_servers::mcp::SpecError) -> Self {
        Self::invalid(cause.to_string())
    }
}

/// Turns a failure of the host into a set-up error.
pub(crate) trait OrSetup<T> {
    fn or_setup(self, attempt: impl fmt::Display) -> Result<T>;
}

impl<T, E: fmt::Display> OrSetup<T> for Result<T, E> {
    fn or_setup(self, attempt: impl fmt::Display) -> Result<T> {
        self.map_err(|cause| Error::setup(format!("could not {attempt}: {cause}")))
    }
}

/// Escapes control characters, so that nothing a client or server wrote can drive the user's terminal.
pub(crate) fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if is_unprintable(c) {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

/// As [`printable`], for text that must not begin a line of its own.
pub(crate) fn one_line(text: &str) -> String {
    printable(text).replace('\n', "\\n")
}

/// Control characters, and those that reorder or break the text around them.
pub(crate) fn is_unprintable(c: char) -> bool {
    c.is_control() && c != '\n' && c != '\t'
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// At most `limit` characters of `text`.
pub(crate) fn shortened(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// "unknown `what` `name`", with the nearest valid name, or else all of them.
pub(crate) fn unknown<S: AsRef<str>>(
    what: &str,
    name: &str,
    known: impl IntoIterator<Item = S>,
) -> String {
    let known: Vec<String> = known.into_iter().map(|it| it.as_ref().into()).collect();
    let nearest = known
        .iter()
        .map(|it| (strsim::damerau_levenshtein(&name.to_lowercase(), it), it))
        .min_by_key(|(distance, _)| *distance)
        .filter(|(distance, _)| *distance <= (name.len() / 3).max(2));
    match nearest {
        Some((_, nearest)) => format!("unknown {what} `{name}`; did you mean `{nearest}`?"),
        None if known.is_empty() => format!("unknown {what} `{name}`; there is none"),
        None => format!("unknown {what} `{name}`; choose from {}", known.join(", ")),
    }
}

/// For names of an open set: any may be meant, but one that is nearly a known name is a slip.
pub(crate) fn near_miss(what: &str, name: &str, known: &[&str]) -> Option<String> {
    let is_near = |known: &&str| {
        strsim::damerau_levenshtein(&name.to_lowercase(), &known.to_lowercase())
            <= 1 + known.len() / 10
    };
    (!known.contains(&name) && known.iter().any(is_near)).then(|| unknown(what, name, known))
}
