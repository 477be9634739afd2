//! The least that any tool must do: read a pseudo-terminal until the bytes come. No screen, no sandbox.

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::process::CommandExt;
use std::process::Command;

use anyhow::{Result, ensure};
use bench::{Script, Step};
use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;

fn main() -> Result<()> {
    bench::drive(play)
}

fn play(script: &Script) -> Result<()> {
    let pty = nix::pty::openpty(None, None)?;
    let mut child = Command::new(&script.command[0])
        .args(&script.command[1..])
        .stdin(pty.slave.try_clone()?)
        .stdout(pty.slave.try_clone()?)
        .stderr(pty.slave)
        .process_group(0)
        .spawn()?;
    let mut terminal = File::from(pty.master);
    for step in &script.steps {
        match step {
            Step::ExpectText(text) => read_until(&mut terminal, text.as_bytes())?,
            Step::Press(_) => terminal.write_all(b"\r")?,
            Step::ExpectExit(code) => ensure!(child.wait()?.code() == Some(*code), "wrong exit"),
        }
    }
    if child.try_wait()?.is_none() {
        killpg(Pid::from_raw(child.id().try_into()?), Signal::SIGKILL)?;
        child.wait()?;
    }
    Ok(())
}

fn read_until(terminal: &mut File, wanted: &[u8]) -> Result<()> {
    let mut buffer = [0; 64 << 10];
    let mut kept = 0;
    loop {
        let read = terminal.read(&mut buffer[kept..])?;
        ensure!(read > 0, "the program ended first");
        let end = kept + read;
        if memchr::memmem::find(&buffer[..end], wanted).is_some() {
            return Ok(());
        }
        kept = end.min(wanted.len());
        buffer.copy_within(end - kept..end, 0);
    }
}
