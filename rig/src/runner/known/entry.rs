//! One known failure: where a case fails, how, and why.

use std::fmt;
use std::path::PathBuf;
use std::sync::LazyLock;

use regex::Regex;
use serde::Deserialize;

use crate::Exit;
use crate::case::{Case, Stage};
use crate::error::{Reason, one_line};
use crate::runner::outcome::Failure;
use crate::yaml::{Short, Shorthand};

/// Begins the reason of a failure that was added by a program, and that nobody has looked at.
pub(super) const UNCHECKED: &str = "TO CHECK";

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(from = "Written")]
pub(crate) struct KnownFailure {
    step: At,
    crash: Option<Exit>,
    /// The client fails only now and then, so a pass is no news.
    pub flaky: bool,
    pub reason: String,
    /// The case's file, from the list's folder.
    pub(super) file: Option<PathBuf>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    step: Short<At>,
    crash: Option<Short<Ending>>,
    #[serde(default)]
    flaky: bool,
    reason: String,
    file: Option<PathBuf>,
}

impl From<Written> for KnownFailure {
    fn from(written: Written) -> Self {
        Self {
            step: written.step.0,
            crash: written.crash.map(|ending| ending.0.0),
            flaky: written.flaky,
            reason: written.reason,
            file: written.file,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
enum At {
    Stage(Stage),
    Label(String),
}

struct Ending(Exit);

/// These have no long form.
macro_rules! only_short {
    ($($name:ty),*) => {$(
        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(_: D) -> Result<Self, D::Error> {
                Err(serde::de::Error::custom(format!("expected {}", Self::EXPECTED)))
            }
        }
    )*};
}
only_short!(At, Ending);

impl Shorthand for At {
    const EXPECTED: &str = "a step's label, its number from 1, `launch`, `model` or `end`";

    fn from_text(text: &str) -> Option<Self> {
        let mut stages = [Stage::Launch, Stage::Model, Stage::End].into_iter();
        let stage = stages.find(|stage| stage.to_string() == text);
        Some(stage.map_or_else(|| Self::Label(text.into()), Self::Stage))
    }

    fn from_number(number: u64) -> Option<Self> {
        let index = usize::try_from(number).ok()?.checked_sub(1)?;
        Some(Self::Stage(Stage::Step(index)))
    }
}

impl Shorthand for Ending {
    const EXPECTED: &str = "an exit code from 1 to 255, or a signal such as SIGSEGV";

    fn from_text(text: &str) -> Option<Self> {
        // A real-time signal has only a number.
        let numbered = text.strip_prefix("SIG").and_then(|it| it.parse().ok());
        let signal = numbered.map(Exit::Signal).or(Exit::signal(text).ok());
        signal.filter(|_| text.parse::<i32>().is_err()).map(Self)
    }

    fn from_number(number: u64) -> Option<Self> {
        let code = u8::try_from(number).ok().filter(|code| *code > 0)?;
        Some(Self(Exit::Code(code.into())))
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Exit::Code(code) => write!(f, "{code}"),
            Exit::Signal(number) => match nix::sys::signal::Signal::try_from(number) {
                Ok(signal) => write!(f, "{signal}"),
                Err(_) => write!(f, "SIG{number}"),
            },
        }
    }
}

impl At {
    fn of(stage: Stage, case: &Case) -> Self {
        let label = match stage {
            Stage::Step(index) => case.label(index),
            _ => None,
        };
        // A label such as `end` would be read back as something else.
        let by_label = label.and_then(Self::from_text);
        by_label
            .filter(|at| matches!(at, Self::Label(_)))
            .unwrap_or(Self::Stage(stage))
    }

    fn stage_in(&self, case: &Case) -> Option<Stage> {
        match self {
            Self::Stage(stage) => Some(*stage),
            Self::Label(label) => case.step_labelled(label).map(Stage::Step),
        }
    }
}

impl KnownFailure {
    /// Why the entry does not excuse this failure, if it does not.
    pub(crate) fn difference(&self, case: &Case, stage: Stage, reason: Reason) -> Option<String> {
        if self.step.stage_in(case) != Some(stage) {
            let at = match &self.step {
                At::Stage(stage) => stage.to_string(),
                At::Label(label) => format!("the step `{}`", one_line(label)),
            };
            return Some(format!("its known failure is at {at}, not at {stage}"));
        }
        match (self.crash, crash_in(reason)) {
            (listed, seen) if listed == seen => None,
            (None, seen) if self.ending_in_reason() == seen => None,
            // The step is about the ending, so the entry need not say that there is one.
            (None, _) if matches!(reason, Reason::WrongExit(_)) => {
                let listed = self.ending_in_reason()?;
                Some(format!("its known failure ends with {listed}"))
            }
            (Some(listed), _) => Some(format!("its known failure is a crash with {listed}")),
            (None, seen) => seen.map(|exit| {
                format!(
                    "its known failure is no crash; `crash: {}` in the entry would accept this one",
                    Ending(exit)
                )
            }),
        }
    }

    /// Release 0.1.0 had no `crash`, and wrote the ending into the reason, also where that was no crash.
    fn ending_in_reason(&self) -> Option<Exit> {
        static WORDS: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"ended with (?:exit code (\d+)|signal (?:SIG)?(\w+))")
                .expect("a valid regex")
        });
        let found = WORDS.captures(&self.reason)?;
        match found.get(1) {
            Some(code) => code.as_str().parse().ok().map(Exit::Code),
            None => Ending::from_text(&format!("SIG{}", &found[2])).map(|ending| ending.0),
        }
    }

    /// The entry's label, if the case has no such step.
    pub(super) fn lost_label(&self, case: &Case) -> Option<&str> {
        match &self.step {
            At::Label(label) if case.step_labelled(label).is_none() => Some(label),
            _ => None,
        }
    }

    /// The entry for this failure. It keeps what people wrote in the `old` one, if that is about the same step.
    pub(super) fn renewed(
        old: Option<&Self>,
        case: &Case,
        failure: &Failure,
        file: Option<PathBuf>,
    ) -> Self {
        let unchecked = format!("{UNCHECKED}: {}", failure.cause);
        let is_same = |old: &&Self| {
            old.difference(case, failure.stage, failure.reason)
                .is_none()
        };
        let same = old.filter(is_same);
        let (reason, file) = match old {
            Some(old) if same.is_some() => (old.reason.clone(), old.file.clone()),
            Some(old)
                if old.step.stage_in(case) == Some(failure.stage)
                    && !old.reason.starts_with(UNCHECKED) =>
            {
                (format!("{unchecked} (before: {})", old.reason), file)
            }
            _ => (unchecked, file),
        };
        Self {
            step: At::of(failure.stage, case),
            crash: crash_in(failure.reason),
            flaky: same.is_some_and(|old| old.flaky),
            reason,
            file,
        }
    }
}

fn crash_in(reason: Reason) -> Option<Exit> {
    match reason {
        Reason::Crashed(exit) | Reason::WrongExit(exit) if exit != Exit::Code(0) => Some(exit),
        _ => None,
    }
}

/// JSON strings are YAML strings.
pub(super) fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// As YAML.
impl fmt::Display for KnownFailure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let step = match &self.step {
            At::Stage(Stage::Step(index)) => (index + 1).to_string(),
            At::Stage(stage) => stage.to_string(),
            At::Label(label) => quoted(label),
        };
        write!(f, "{{ step: {step}")?;
        if let Some(exit) = self.crash {
            write!(f, ", crash: {}", Ending(exit))?;
        }
        if self.flaky {
            f.write_str(", flaky: true")?;
        }
        write!(f, ", reason: {}", quoted(&self.reason))?;
        if let Some(file) = &self.file {
            write!(f, ", file: {}", quoted(&file.to_string_lossy()))?;
        }
        f.write_str(" }")
    }
}
