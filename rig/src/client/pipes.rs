//! Programs that run to their end on pipes: a subcommand, a helper, or a headless prompt.

use std::convert::Infallible;
use std::fs::File;
use std::io;
use std::os::fd::OwnedFd;
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::unix::pipe;
use tokio::time::timeout;

use super::ending::Ending;
use super::install::find_program;
use super::{Client, Driver, Look, Watch};
use crate::error::{Error, Exit, OrSetup, Result, shortened};
use crate::expect::OutputExpectation;
use crate::sandbox::Start;
use crate::shell::quote;

/// Of each stream.
const LONGEST_OUTPUT: usize = 16 << 20;
/// How long its streams may stay open after its end.
const LAST_OUTPUT: Duration = Duration::from_secs(1);

type Outputs = [Option<pipe::Receiver>; 2];

/// A program that runs to its end, with the client's environment and no terminal.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Run {
    command: Vec<String>,
    env: Vec<(String, String)>,
    stdin: Vec<u8>,
    keeps_stdin_open: bool,
    wait: Option<Duration>,
}

impl Run {
    /// A program and its arguments. [`TestRig::program`](crate::TestRig::program) is the client's.
    pub fn new<S: Into<String>>(command: impl IntoIterator<Item = S>) -> Self {
        Self {
            command: command.into_iter().map(Into::into).collect(),
            ..Self::default()
        }
    }

    /// What it reads. Without this, its input is `/dev/null`.
    pub fn stdin(mut self, input: impl Into<Vec<u8>>) -> Self {
        self.stdin = input.into();
        self
    }

    /// Never ends its input, as a parent that forgets the pipe.
    pub fn keep_stdin_open(mut self) -> Self {
        self.keeps_stdin_open = true;
        self
    }

    /// Sets an environment variable.
    pub fn env(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.env.push((name.into(), value.into()));
        self
    }

    /// How long it may take, instead of the time for an exit.
    pub fn wait(mut self, wait: Duration) -> Self {
        self.wait = Some(wait);
        self
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Stream {
    Output,
    Errors,
}

impl Stream {
    pub(super) const ALL: [Self; 2] = [Self::Output, Self::Errors];

    pub(super) fn name(self) -> &'static str {
        ["standard output", "standard error"][self as usize]
    }
}

/// What a run left.
#[derive(Default)]
pub(super) struct Finished {
    streams: [Vec<u8>; 2],
    is_still_open: [bool; 2],
    /// `None` if the rig gave up on it.
    pub exit: Option<Exit>,
    pub ending: Ending,
    /// Whether the launch has had no input since, so that an exit is this one's.
    pub is_latest: bool,
    /// Whether its output is on the screen.
    pub is_shown: bool,
    step: Option<usize>,
}

impl Finished {
    pub(super) fn text(&self, stream: Stream) -> String {
        String::from_utf8_lossy(&self.streams[stream as usize]).into_owned()
    }
}

impl Client {
    /// Whether this run takes the place of a launch, so that nothing before it speaks for it.
    pub(crate) fn is_stood_in_for_by(&self, run: &Run) -> bool {
        let is_own_program = run.command.first() == self.setup.variables.text("program").as_ref();
        !self.is_running() && (self.profile().is_none() || is_own_program)
    }

    pub(crate) async fn run(&mut self, run: Run) -> Result {
        let [program, args @ ..] = &run.command[..] else {
            return Err(Error::invalid("there is no program to run"));
        };
        let mut start = self.start();
        start.env.extend(run.env.clone());
        (start.program, start.args) = (find_program(program, &start)?, args.to_vec());
        self.before_run()?;
        if self.is_stood_in_for_by(&run) {
            self.conversation.prompt = self.world.journal.len();
            self.world
                .model
                .iter()
                .for_each(|model| model.note_launch());
        }
        self.run_to_end(start, &run, false).await
    }

    pub(super) async fn prompt_headless(&mut self, text: &str, has_prompted: bool) -> Result {
        let (mut start, variables) = (self.start(), self.setup.variables.with("text", text));
        let mut run = Run::default();
        if let Some(profile) = self.profile() {
            run = run.stdin(profile.headless_input(&variables));
            let resumes = has_prompted || self.launch.resumes;
            start
                .args
                .extend(profile.headless_args(resumes, self.own_args(), &variables)?);
        }
        self.before_run()?;
        self.driver = Driver::Pipes { has_prompted: true };
        self.terminal = self.terminal.successor(self.setup.size);
        self.world.scripted_model()?.note_launch();
        self.run_to_end(start, &run, true).await?;
        let unapproved = self.profile().and_then(|it| it.unapproved_exit());
        if let (Some(code), Some(run), true) =
            (unapproved, &mut self.last_run, self.setup.asks_approval)
        {
            run.ending.allow(Exit::Code(code.into()));
        }
        Ok(())
    }

    fn before_run(&mut self) -> Result {
        self.check_health()?;
        self.end_absences()?;
        self.check_run().map_err(|(_, error)| error)?;
        self.last_run = None;
        self.conversation.input = self.world.journal.len();
        Ok(())
    }

    async fn run_to_end(&mut self, start: Start, run: &Run, is_shown: bool) -> Result {
        let words = std::iter::once(start.program.display().to_string()).chain(start.args.clone());
        let command = words.map(|word| quote(&word)).collect::<Vec<_>>().join(" ");
        self.world.journal.note("run", format!("starts: {command}"));
        let at_least = self
            .profile()
            .map(|_| self.setup.patience)
            .unwrap_or_default();
        let wait = run.wait.unwrap_or(self.setup.exit_wait.max(at_least));
        let mut finished = Finished {
            is_latest: true,
            is_shown,
            step: self.world.step(),
            ..Finished::default()
        };
        let what = format!(
            "the end of {}",
            shortened(&self.world.secrets.mask(&command), 200)
        );
        let (theirs, input, outputs) = open_streams(run).or_setup("open pipes")?;
        let mut outputs = outputs.map(Some);
        let mut process = self.world.supervisor.run(&start, theirs)?;
        let outcome = tokio::select! {
            biased;
            Err(error) = self.read_to_end(&mut outputs, &mut finished) => Err(error),
            exit = process.exit() => exit.ok_or_else(|| Error::setup(super::wait::SUPERVISOR_LOST)),
            never = feed(input, run) => match never {},
            Err(error) = self.wait_for(what, Watch::Aftermath, wait, || Look::<Infallible>::NotYet) => Err(error),
        };
        finished.exit = outcome.as_ref().ok().copied();
        let outcome = match outcome {
            Ok(exit) => self.read_rest(outputs, &mut finished).await.map(|()| exit),
            failed => failed,
        };
        self.last_run = Some(finished);
        let exit = outcome.map_err(|error| self.with_fresh_evidence(error))?;
        self.world.journal.note("run", format!("ended with {exit}"));
        // Its servers may still be reading what it sent last.
        if !self.is_running() {
            self.await_last_connections().await?;
        }
        self.check_health()
    }

    /// Takes each pipe away at its end.
    async fn read_to_end(&self, outputs: &mut Outputs, finished: &mut Finished) -> Result {
        let mut buffers = [vec![0; 64 << 10], vec![0; 64 << 10]];
        let read = async |pipe: &mut Option<pipe::Receiver>, buffer: &mut [u8]| {
            Some(pipe.as_mut()?.read(buffer).await.unwrap_or(0))
        };
        loop {
            let ([output, errors], [for_output, for_errors]) = (&mut *outputs, &mut buffers);
            let (stream, length) = tokio::select! {
                Some(length) = read(output, for_output) => (Stream::Output, length),
                Some(length) = read(errors, for_errors) => (Stream::Errors, length),
                else => return Ok(()),
            };
            let bytes = &buffers[stream as usize][..length];
            let kept = &mut finished.streams[stream as usize];
            if kept.len() + length > LONGEST_OUTPUT {
                let (name, limit) = (stream.name(), LONGEST_OUTPUT >> 20);
                return Err(self.failure(format!("its {name} is over the limit of {limit} MiB")));
            }
            kept.extend_from_slice(bytes);
            if bytes.is_empty() {
                outputs[stream as usize] = None;
            } else if finished.is_shown {
                self.terminal.show(bytes);
            }
        }
    }

    /// A child such as `tee` may still be passing its output on, and a daemon keeps the pipes for ever.
    async fn read_rest(&self, mut outputs: Outputs, finished: &mut Finished) -> Result {
        let rest = timeout(LAST_OUTPUT, self.read_to_end(&mut outputs, finished)).await;
        finished.is_still_open = outputs.each_ref().map(Option::is_some);
        for mut pipe in outputs.into_iter().flatten() {
            // A closed pipe would kill it at its next write.
            tokio::spawn(async move { tokio::io::copy(&mut pipe, &mut tokio::io::sink()).await });
        }
        rest.unwrap_or(Ok(()))
    }

    /// Fails, after the run's step, if it ended with an error that no step expected.
    pub(crate) fn check_run(&self) -> Result<(), (Option<usize>, Error)> {
        match &self.last_run {
            Some(Finished {
                exit: Some(exit),
                ending,
                step,
                ..
            }) if !ending.allows(*exit) => Err((
                *step,
                self.failure(format!("the run ended with {exit}, which no step expected")),
            )),
            _ => Ok(()),
        }
    }

    /// Both streams of the last run, if it ended with 0.
    pub(crate) fn output_of_success(&self) -> Option<String> {
        let run = self
            .last_run
            .as_ref()
            .filter(|it| it.exit == Some(Exit::Code(0)))?;
        Some(String::from_utf8_lossy(&run.streams.join(&b'\n')).into_owned())
    }

    pub(crate) fn expect_output(&self, stream: Stream, expected: &OutputExpectation) -> Result {
        let run = self.last_run.as_ref();
        let run = run.ok_or_else(|| {
            Error::invalid("no `run` or headless prompt has come before this, in this launch")
        })?;
        if run.is_still_open[stream as usize] && expected.rules_out() {
            return Err(self.failure(format!(
                "something that the run left behind keeps its {} open, so nothing can be ruled out there",
                stream.name()
            )));
        }
        match expected.compare(&run.text(stream))? {
            Ok(doubtful) => {
                doubtful
                    .iter()
                    .for_each(|text| self.note_match(text, crate::terminal::Found::InsideWord));
                Ok(())
            }
            Err(difference) => Err(self.failure(format!("the {} {difference}", stream.name()))),
        }
    }
}

async fn feed(input: Option<pipe::Sender>, run: &Run) -> Infallible {
    if let Some(mut input) = input {
        // A program need not read its input.
        let _ = input.write_all(&run.stdin).await;
        if run.keeps_stdin_open {
            return std::future::pending().await;
        }
    }
    std::future::pending().await
}

/// The program's ends, and the rig's.
fn open_streams(
    run: &Run,
) -> io::Result<([OwnedFd; 3], Option<pipe::Sender>, [pipe::Receiver; 2])> {
    let (their_input, input) = if run.stdin.is_empty() && !run.keeps_stdin_open {
        (File::open("/dev/null")?.into(), None)
    } else {
        let (ours, theirs) = pipe::pipe()?;
        (theirs.into_blocking_fd()?, Some(ours))
    };
    let ((their_output, output), (their_errors, errors)) = (pipe::pipe()?, pipe::pipe()?);
    let theirs = [
        their_input,
        their_output.into_blocking_fd()?,
        their_errors.into_blocking_fd()?,
    ];
    Ok((theirs, input, [output, errors]))
}
