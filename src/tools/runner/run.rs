//! One run of a program: what is asked of it, and what came of it.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use super::compare::{Mismatch, compare};
use super::fault::{Fault, Kind, before_report};
use super::process::{Ending, Outcome};
use super::terms::Limits;
use super::verdict::Verdict;
use crate::tools::text::{abridge, megabytes, seconds};

#[derive(Clone, Copy)]
pub enum Input<'a> {
    Text(&'a str),
    File(&'a Path),
}

#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub input: Input<'a>,
    pub expected: &'a [u8],
    pub limits: Limits,
    /// When to stop the program. It may be before or after the time limit.
    pub stop_after: Duration,
}

/// Something that runs jobs: a real program, or a model of one in a test.
pub trait Runner {
    fn run(&self, job: Job) -> Result<Run>;

    /// Runs the build with sanitizers, if there is one. Only the run's `fault` means anything.
    fn sanitize(&self, _: Job) -> Result<Option<Run>> {
        Ok(None)
    }

    /// Whether the source is known, and has a call that opens a file.
    fn may_open_files(&self) -> bool {
        false
    }
}

#[derive(Clone)]
pub struct Run {
    pub verdict: Verdict,
    pub outcome: Outcome,
    pub limits: Limits,
    /// How the output differs, whether or not the program finished.
    pub mismatch: Option<Mismatch>,
    /// What a sanitizer reported.
    pub fault: Option<Fault>,
    /// A file that the program wrote, if it printed nothing.
    pub wrote: Option<String>,
}

impl Run {
    pub fn judge(job: Job, outcome: Outcome) -> Self {
        let (limits, mismatch) = (job.limits, compare(job.expected, &outcome.stdout));
        let verdict = match outcome.ending {
            Ending::TimedOut => Verdict::TimeLimit,
            _ if outcome.time > limits.time => Verdict::TimeLimit,
            _ if outcome.memory > limits.memory => Verdict::MemoryLimit,
            Ending::Crashed(_) => Verdict::RuntimeError,
            Ending::Finished if mismatch.is_none() => Verdict::Accepted,
            _ => Verdict::WrongAnswer,
        };
        Self { verdict, outcome, limits, mismatch, fault: None, wrote: None }
    }

    /// Takes in what the sanitized build found on the same input. A pass becomes `UB`.
    pub fn add_fault(&mut self, fault: Option<Fault>) {
        // The sanitized build needs more stack, so its overflow only explains a real crash.
        let is_real =
            |it: &Fault| it.kind != Kind::Recursion || self.verdict == Verdict::RuntimeError;
        if let Some(fault) = fault.filter(is_real) {
            self.fault = Some(fault);
            if self.verdict == Verdict::Accepted {
                self.verdict = Verdict::UndefinedBehaviour;
            }
        }
    }

    pub fn finished(&self) -> bool {
        self.outcome.ending == Ending::Finished
    }

    /// How the program ended, unless it ended well and within the limits.
    pub fn trouble(&self) -> Option<String> {
        let Outcome { time, memory, .. } = self.outcome;
        let verb = if self.finished() { "it finished" } else { "it was stopped" };
        Some(match (self.verdict, &self.outcome.ending) {
            (Verdict::RuntimeError, Ending::Crashed(how)) => format!("it ended with {how}"),
            (Verdict::TimeLimit, _) => {
                format!(
                    "{verb} after {}; the limit is {}",
                    seconds(time),
                    seconds(self.limits.time)
                )
            }
            (Verdict::MemoryLimit, _) => {
                let (used, limit) = (megabytes(memory), self.limits.memory >> 20);
                format!("{verb} at {used} of memory; the limit is {limit} MB")
            }
            (_, Ending::Flooded) => "it was stopped for printing far too much".to_owned(),
            _ => return None,
        })
    }

    /// The head and tail of the program's own stderr, without a sanitizer's report.
    pub fn stderr(&self) -> Vec<String> {
        let text = String::from_utf8_lossy(&self.outcome.stderr);
        let own = if self.fault.is_some() { before_report(&text) } else { &text };
        abridge(own.trim_matches(['\r', '\n']), 5, 5)
    }
}
