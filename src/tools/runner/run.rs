//! One run of a program: what is asked of it, and what came of it.

use std::time::Duration;

use anyhow::Result;

use super::compare::{Mismatch, compare, lines};
use super::fault::{EXCEPTIONS, Fault, Kind, before_report};
use super::layout::Reader;
use super::terms::{Limits, Terms};
use super::verdict::Verdict;
use crate::tools::process::{Ending, Outcome};
use crate::tools::text::{abridge, megabytes, seconds};

#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub input: &'a [u8],
    pub expected: &'a [u8],
    pub terms: &'a Terms,
    /// They may differ from those of the terms, which are for one case.
    pub limits: Limits,
    /// When to stop the program. It may be before or after the time limit.
    pub stop_after: Duration,
}

/// Something that runs jobs: a real program, or a model of one in a test.
pub trait Runner {
    fn run(&self, job: Job) -> Result<Run>;

    /// Runs the build with sanitizers, if there is one. Its time and memory mean nothing.
    fn sanitize(&self, _: Job, _plain: &Outcome) -> Result<Option<Run>> {
        Ok(None)
    }

    /// The compiler's warnings that point at bugs, ready to print.
    fn warnings(&self) -> Vec<String> {
        Vec::new()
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
    pub fn judge(job: Job, mut outcome: Outcome) -> Self {
        let Job { expected, terms, limits, .. } = job;
        let reader = || Reader::new(&terms.no_route);
        if terms.manner.any_exit_code && matches!(outcome.ending, Ending::Exited(_)) {
            // An exception before the last answer is still a crash.
            let answers = reader().answers(&outcome.stdout, lines(expected).count());
            if answers.is_some() || outcome.stderr.is_empty() {
                outcome.ending = Ending::Finished;
            }
        }
        let tidied = terms.manner.any_layout.then(|| reader().tidy_up(&outcome.stdout, expected));
        let mismatch = compare(expected, tidied.as_ref().unwrap_or(&outcome.stdout));
        let verdict = match outcome.ending {
            Ending::TimedOut => Verdict::TimeLimit,
            _ if outcome.time > limits.time => Verdict::TimeLimit,
            _ if outcome.memory > limits.memory => Verdict::MemoryLimit,
            Ending::Exited(_) | Ending::Crashed(_) => Verdict::RuntimeError,
            Ending::Finished if mismatch.is_none() => Verdict::Accepted,
            _ => Verdict::WrongAnswer,
        };
        Self { verdict, outcome, limits, mismatch, fault: None, wrote: None }
    }

    /// Takes in what the sanitized build found on the same input. A pass becomes `UB`.
    pub fn add_fault(&mut self, fault: Option<Fault>) {
        // The sanitized build needs more stack, so its overflow counts only if this run failed too.
        let is_real = |fault: &Fault| fault.kind != Kind::Recursion || !self.finished();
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

    /// Whether it came to its own end, even if with a wrong exit code, as `void main` does.
    pub fn did_not_crash(&self) -> bool {
        let Outcome { ending, stderr, .. } = &self.outcome;
        self.finished() || (matches!(ending, Ending::Exited(_)) && stderr.is_empty())
    }

    /// How we know that it failed in this way: a sanitizer's words, or an exception's.
    pub fn sign_of(&self, kind: Kind) -> Option<&str> {
        let stderr = String::from_utf8_lossy(&self.outcome.stderr);
        let mut signs = EXCEPTIONS.into_iter().filter(|it| it.1 == kind).map(|it| it.0);
        match &self.fault {
            Some(fault) => Some(fault.what.as_str()).filter(|_| fault.kind == kind),
            None => signs.find(|sign| !self.finished() && stderr.contains(sign)),
        }
    }

    /// How the program ended, unless it ended well and within the limits.
    pub fn trouble(&self) -> Option<String> {
        let Outcome { time, memory, .. } = self.outcome;
        let verb = if self.finished() { "it finished" } else { "it was stopped" };
        Some(match (self.verdict, &self.outcome.ending) {
            (Verdict::RuntimeError, Ending::Crashed(how)) => format!("it ended with {how}"),
            (Verdict::RuntimeError, Ending::Exited(code)) => {
                format!("it ended with exit code {code}")
            }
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
