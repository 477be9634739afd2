//! The user's own terminal: lines, colours, and live progress below them.

use std::io::{IsTerminal, Write};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use anstyle::Style;
use indicatif::{MultiProgress, ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use super::waiting::{Ration, Running, Stage};
use super::{KnownFailures, Trial};
use crate::client::Onlooker;
use crate::error::{one_line, printable};

const TICK: Duration = Duration::from_millis(200);

/// Prints a line. A closed pipe must not turn a verdict into a panic.
pub(crate) fn say(text: impl AsRef<str>) {
    say_styled(Style::new(), "", text.as_ref());
}

/// Prints a line whose start has a style, where the output takes colours.
pub(crate) fn say_styled(style: Style, start: &str, rest: &str) {
    let mut out = std::io::stdout();
    let is_plain = AutoStream::choice(&out) == ColorChoice::Never || is_dumb();
    let style = if is_plain { Style::new() } else { style };
    let (start, rest) = (printable(start), printable(rest));
    let _ = writeln!(out, "{style}{start}{style:#}{rest}");
}

fn is_dumb() -> bool {
    std::env::var_os("TERM").is_some_and(|name| name == "dumb")
}

/// The counts so far, and a line for each trial that is running. A pipe gets neither.
pub(crate) struct Progress {
    lines: MultiProgress,
    total: ProgressBar,
    ration: Option<Arc<Mutex<Ration>>>,
}

impl Progress {
    pub(crate) fn new(total: Option<usize>) -> Self {
        let target = match std::io::stdout().is_terminal() && !is_dumb() {
            true => ProgressDrawTarget::stdout(),
            false => ProgressDrawTarget::hidden(),
        };
        let lines = MultiProgress::with_draw_target(target);
        let template = match total {
            Some(_) => "[{bar:20}] {pos}/{len} {elapsed} {wide_msg}",
            None => "{pos} runs {elapsed} {wide_msg}",
        };
        let length = total.map(|total| total as u64);
        let ration = (total != Some(1)).then(Arc::default);
        let total = add_line(&lines, length, template, String::new());
        Self {
            lines,
            total,
            ration,
        }
    }

    /// The trial is shown as running until the result is dropped.
    pub(crate) fn running(&self, name: &str) -> ProgressBar {
        add_line(
            &self.lines,
            None,
            "RUN   {elapsed:>3} {wide_msg}",
            one_line(name),
        )
    }

    /// Likewise, and the result says what a slow step waits for.
    pub(super) fn following(&self, trial: &Trial, known: &KnownFailures) -> Arc<dyn Onlooker> {
        Arc::new(Running {
            line: self.running(&trial.name),
            name: one_line(&trial.name),
            lines: self.lines.clone(),
            ration: self.ration.clone(),
            is_expected_to_wait: known.get(trial).is_some(),
            stage: Stage::new("the start".into()).into(),
        })
    }

    pub(crate) fn advance(&self, counts: String) {
        self.total.set_message(counts);
        self.total.inc(1);
    }

    /// Whatever `print` writes stays, above the progress.
    pub(crate) fn above(&self, print: impl FnOnce()) {
        self.lines.suspend(print);
    }
}

fn add_line(
    lines: &MultiProgress,
    length: Option<u64>,
    template: &str,
    text: String,
) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("a valid template");
    let line = ProgressBar::with_draw_target(length, ProgressDrawTarget::hidden())
        .with_style(style.progress_chars("=> "))
        .with_message(text)
        .with_finish(ProgressFinish::AndClear);
    let line = lines.add(line);
    if !lines.is_hidden() {
        line.enable_steady_tick(TICK);
    }
    line
}
