//! Showing what an install is busy with.

use std::time::Duration;

use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};

use crate::error::one_line;

const TICK: Duration = Duration::from_millis(100);

/// In their order.
#[derive(Clone, Copy)]
pub(super) enum Phase {
    Waiting,
    Runtime,
    Download,
    Linking,
}

/// It is gone once it is dropped, and shows nothing in a pipe.
pub(super) struct Bar(ProgressBar);

impl Bar {
    pub(super) fn new(bars: &MultiProgress, name: &str) -> Self {
        let template = "{spinner} [{bar:20}] {prefix} {elapsed} {wide_msg}";
        let style = ProgressStyle::with_template(template).expect("a valid template");
        let bar = ProgressBar::hidden()
            .with_style(style.progress_chars("=> "))
            .with_prefix(one_line(name))
            .with_finish(ProgressFinish::AndClear);
        bar.set_length(Phase::Linking as u64 + 1);
        let bar = bars.add(bar);
        bar.enable_steady_tick(TICK);
        Self(bar)
    }

    pub(super) fn show(&self, phase: Phase) {
        self.0.set_position(phase as u64);
        self.0.set_message(match phase {
            Phase::Waiting => "waiting for another install of it",
            Phase::Runtime => "getting its runtime",
            Phase::Download => "downloading and unpacking",
            Phase::Linking => "linking",
        });
    }
}
