//! Running a user's program, which may loop, crash, flood its pipes or leave children behind.
//!
//! The program leads its own process group (a job object on Windows), and the whole group is ended
//! after every run. Its stdin is a file, so it cannot block us by not reading.

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::process::{self, ExitStatus, Stdio};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use itertools::Itertools;
use process_wrap::std::{ChildWrapper, CommandWrap};

use super::Verdict;
use super::capture::{Capture, lock};
use super::compare::{Mismatch, compare, lines};
use crate::text::{excerpt, printable};

/// How far the output may outgrow twice the expected length before the program is stopped.
const SPARE_OUTPUT: usize = 1 << 20;
const STDERR_TAIL_BYTES: usize = 1 << 12;
const STDERR_TAIL_LINES: usize = 10;
/// How long to wait for the pipes to close. A process that left the group can hold them for ever.
const PIPE_GRACE: Duration = Duration::from_secs(1);

/// The running program, shared with the Ctrl-C handler.
type Running = Arc<Mutex<Option<Box<dyn ChildWrapper>>>>;

pub struct Program {
    command: Vec<OsString>,
    running: Running,
}

#[derive(Clone, Copy)]
enum Ending {
    Exited(ExitStatus),
    TimedOut(Duration),
    Flooded,
}

/// One judged run of a program.
#[derive(Clone)]
pub struct Run {
    pub time: Duration,
    /// How the output differs, whether or not the program finished.
    pub mismatch: Option<Mismatch>,
    ending: Ending,
    stderr: Vec<u8>,
}

impl Program {
    /// Takes over Ctrl-C, so a process makes only one. `command` must not be empty.
    pub fn new(command: &[OsString]) -> Result<Self> {
        let running = Running::default();
        let shared = Arc::clone(&running);
        let handler = move || {
            // The lock is held to the end, so that nothing else is started or reported.
            let mut running = lock(&shared);
            if let Some(child) = running.as_mut() {
                let _ = child.start_kill();
            }
            process::exit(130);
        };
        ctrlc::set_handler(handler).context("cannot handle Ctrl-C")?;
        Ok(Self { command: command.to_vec(), running })
    }

    pub fn run(&self, input: File, expected: &[u8], timeout: Duration) -> Result<Run> {
        let room = 2 * expected.len() + SPARE_OUTPUT;
        let (stdout, stderr) = self.start(input, room).with_context(|| {
            format!("cannot start `{}`", printable(&self.command[0].to_string_lossy()))
        })?;
        let started = Instant::now();
        let ending = self.watch(timeout, || stdout.size() > room);
        let time = started.elapsed();
        self.end_group();

        let ending = ending.context("cannot wait for the program")?;
        let deadline = Instant::now() + PIPE_GRACE;
        let (stdout, stderr) = (stdout.finish(deadline), stderr.finish(deadline));
        // A flood closes the pipe, which can kill the program before `watch` notices.
        let ending = if stdout.len() > room { Ending::Flooded } else { ending };
        Ok(Run { time, mismatch: compare(expected, &stdout), ending, stderr })
    }

    fn start(&self, input: File, room: usize) -> io::Result<(Capture, Capture)> {
        let mut command = CommandWrap::with_new(&self.command[0], |command| {
            command.args(&self.command[1..]);
            command.stdin(input).stdout(Stdio::piped()).stderr(Stdio::piped());
        });
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);

        let mut running = lock(&self.running);
        let child = running.insert(command.spawn()?);
        let stdout = child.stdout().take().expect("stdout is piped");
        let stderr = child.stderr().take().expect("stderr is piped");
        let keep_tail = |bytes: &mut Vec<u8>| {
            bytes.drain(..bytes.len().saturating_sub(STDERR_TAIL_BYTES));
            true
        };
        Ok((
            Capture::new(stdout, move |bytes| bytes.len() <= room),
            Capture::new(stderr, keep_tail),
        ))
    }

    fn watch(&self, timeout: Duration, flooded: impl Fn() -> bool) -> io::Result<Ending> {
        let started = Instant::now();
        loop {
            let status = lock(&self.running).as_mut().expect("a program is running").try_wait()?;
            match status {
                Some(status) => return Ok(Ending::Exited(status)),
                None if flooded() => return Ok(Ending::Flooded),
                None if started.elapsed() >= timeout => return Ok(Ending::TimedOut(timeout)),
                // A quick program is noticed quickly, and a slow one is polled cheaply.
                None => thread::sleep((started.elapsed() / 16).min(Duration::from_millis(5))),
            }
        }
    }

    fn end_group(&self) {
        if let Some(mut child) = lock(&self.running).take() {
            // This fails when the group is empty already.
            let _ = child.kill();
        }
    }
}

impl Run {
    pub fn verdict(&self) -> Verdict {
        match self.ending {
            Ending::TimedOut(_) => Verdict::TimeLimit,
            Ending::Exited(status) if !status.success() => Verdict::RuntimeError,
            Ending::Exited(_) if self.mismatch.is_none() => Verdict::Accepted,
            Ending::Exited(_) | Ending::Flooded => Verdict::WrongAnswer,
        }
    }

    /// Lines on how the program ended, unless it ended well.
    pub fn trouble(&self) -> Vec<String> {
        let status = match self.ending {
            Ending::Exited(status) if status.success() => return Vec::new(),
            Ending::Exited(status) => status,
            Ending::TimedOut(limit) => {
                return vec![format!("stopped after {} s", limit.as_secs_f64())];
            }
            Ending::Flooded => return vec!["stopped for printing far too much".to_owned()],
        };
        let cause =
            status.code().map_or(format!("ended by {status}"), |code| format!("exit code {code}"));
        let tail = lines(self.stderr.trim_ascii_start()).tail(STDERR_TAIL_LINES);
        let tail = tail.map(|line| format!("stderr: {}", excerpt(line, 200)));
        [cause].into_iter().chain(tail).collect()
    }
}
