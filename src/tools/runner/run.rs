//! One run of a program: what is asked of it, and what came of it.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::compare::{Mismatch, compare, lines, with_last_tabs_shown};
use super::fault::{Fault, FaultKind};
use super::terms::{LARGEST_STACK, Terms};
use super::{exception, sanitizer};
use crate::tools::compile::Source;
use crate::tools::parallel;
use crate::tools::problem::Case;
use crate::tools::process::{self, Crash, Ending, Limits, MOST_WRITTEN, Outcome};
use crate::tools::text::{abridge, megabytes, seconds};

/// Something that runs jobs: a real program, or a fake one in a test.
pub trait Runner: Sync {
    /// `stop_after` may be before or after the time limit.
    fn run(&self, job: Job, terms: &Terms, stop_after: Duration) -> Result<Run>;

    /// Repeats a run with the checked build, if there is one. Its time and memory mean nothing.
    fn check(&self, _plain: &Run, _: &Terms, _stop_after: Duration) -> Result<Option<Run>> {
        Ok(None)
    }

    fn source(&self) -> Option<&Source> {
        None
    }

    fn warnings(&self) -> &[String] {
        &[]
    }

    fn now(&self) -> Duration {
        process::now()
    }

    /// How many runs may be under way at once.
    fn cores(&self) -> usize {
        parallel::cores()
    }
}

/// An input, and the output that it must get. Its copies share their memory, as a sample can be large.
#[derive(Clone)]
pub struct Job {
    /// It is empty for a sample file that is large, or that we cannot read.
    pub cases: Arc<[Case]>,
    pub input: Arc<Vec<u8>>,
    pub expected: Arc<[u8]>,
}

impl Job {
    pub fn of(cases: &[Case], terms: &Terms) -> Self {
        let expected = terms.problem.answers(cases, &terms.no_route);
        Self { cases: cases.into(), input: terms.text(cases).into(), expected: expected.into() }
    }

    pub fn answer_count(&self) -> usize {
        lines(&self.expected).count()
    }

    pub fn largest(&self) -> usize {
        self.cases.iter().map(|case| case.size).max().unwrap_or(0)
    }

    /// Whether each of its cases is easy to follow by hand.
    pub fn is_tiny(&self, terms: &Terms) -> bool {
        self.largest() <= terms.problem.facts().tiny_size
    }
}

/// What a judge would say of a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Verdict {
    #[default]
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    /// The answers are right, but a checked build objects.
    UndefinedBehaviour,
    CompileError,
    /// There is nothing to judge by.
    Unjudged,
}

pub const VERDICTS: [(Verdict, &str); 8] = [
    (Verdict::Accepted, "AC"),
    (Verdict::WrongAnswer, "WA"),
    (Verdict::TimeLimit, "TLE"),
    (Verdict::MemoryLimit, "MLE"),
    (Verdict::RuntimeError, "RE"),
    (Verdict::UndefinedBehaviour, "UB"),
    (Verdict::CompileError, "CE"),
    (Verdict::Unjudged, "??"),
];

impl Verdict {
    pub fn has_right_answers(self) -> bool {
        matches!(self, Self::Accepted | Self::UndefinedBehaviour)
    }

    /// Whether the program ran out of time or memory.
    pub fn is_over_limit(self) -> bool {
        matches!(self, Self::TimeLimit | Self::MemoryLimit)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(VERDICTS[*self as usize].1)
    }
}

#[derive(Clone)]
pub struct Run {
    pub job: Job,
    pub outcome: Outcome,
    pub limits: Limits,
    pub verdict: Verdict,
    /// How the output differs, whether or not the program finished.
    pub mismatch: Option<Mismatch>,
    /// Whether it has no mismatch only because we cannot tell which of its numbers are the answers.
    pub is_unclear: bool,
    /// What a checked build reported.
    pub fault: Option<Fault>,
    /// Whether the checked build came to its end, and printed the same.
    pub is_alike_when_checked: bool,
    /// What the language's runtime said as it ended the program.
    exception: Option<Fault>,
    /// Whether an exception ended it, or one of its threads.
    pub threw: bool,
    /// A file that the program wrote, if it printed nothing.
    pub wrote: Option<String>,
    /// What it printed to stdout, if it left its output file empty.
    pub printed_instead: Vec<u8>,
    /// Whether it is known to have reached its own code: it read stdin, or opened its output file.
    pub has_begun: bool,
    /// What the judge may mind, though the run has passed.
    pub note: Option<String>,
}

impl Run {
    pub fn judge(job: Job, terms: &Terms, stop_after: Duration, mut outcome: Outcome) -> Self {
        // The time limit is for one case. Several cases are late only if they had to be stopped.
        let mut limits = terms.limits();
        if job.cases.len() > 1 {
            limits.time = limits.time.max(stop_after);
        }
        let expected = &job.expected;
        let has_exited = matches!(outcome.ending, Ending::Exited(_));
        // A command may have a runtime that we do not know.
        let threw = exception::message(&outcome, terms.language).is_some()
            || (has_exited && terms.language.is_none() && !outcome.stderr.is_empty());
        let mut is_excused = false;
        if terms.any_exit_code && has_exited {
            // An exception before the last answer is still a crash.
            let answers = terms.finder().answers(&outcome.stdout, job.answer_count());
            is_excused = answers.is_some() || !threw;
            if is_excused {
                outcome.ending = Ending::Finished;
            }
        }
        let mut mismatch = mismatch(expected, &outcome.stdout, terms);
        if let (Some(mismatch), Some(files)) = (&mut mismatch, &terms.file_io) {
            mismatch.file = Some(files.output());
        }
        let may_be_right = || terms.finder().may_be_right(&outcome.stdout, expected);
        let is_unclear = terms.any_layout && mismatch.take_if(|_| may_be_right()).is_some();
        let verdict = match outcome.ending {
            Ending::TimedOut => Verdict::TimeLimit,
            Ending::FilledFiles => Verdict::WrongAnswer,
            _ if outcome.time() > limits.time => Verdict::TimeLimit,
            _ if outcome.memory > limits.memory => Verdict::MemoryLimit,
            Ending::Exited(_) | Ending::Crashed { .. } => Verdict::RuntimeError,
            Ending::Finished if mismatch.is_none() => Verdict::Accepted,
            _ => Verdict::WrongAnswer,
        };
        let note = terms.note_on_spaces(&outcome.stdout).filter(|_| verdict == Verdict::Accepted);
        Self {
            has_begun: outcome.read_stdin,
            printed_instead: Vec::new(),
            job,
            outcome,
            limits,
            verdict,
            mismatch,
            is_unclear,
            fault: None,
            is_alike_when_checked: false,
            exception: None,
            threw: threw && !is_excused && verdict != Verdict::Accepted,
            wrote: None,
            note,
        }
    }

    /// Looks for an exception. A command may also have a sanitizer of its own.
    pub fn read_stderr(&mut self, source: Option<&Source>) {
        if self.threw {
            let message = exception::message(&self.outcome, source.map(|it| it.language));
            self.exception = message.and_then(|it| exception::fault_in(&it, source));
        }
        if source.is_none() {
            let stderr = String::from_utf8_lossy(&self.outcome.stderr);
            self.fault = sanitizer::fault_in(&stderr, None, true);
        }
    }

    /// Takes in what the checked build found on the same input. A pass becomes `UB`.
    pub fn add_check(&mut self, checked: &Self) {
        self.is_alike_when_checked = checked.finished() && checked.stdout() == self.stdout();
        // The checked build needs more stack, so its overflow counts only if this run failed too.
        let is_real = |fault: &Fault| fault.kind != FaultKind::Recursion || !self.finished();
        if let Some(fault) = checked.fault.clone().filter(is_real) {
            self.fault = Some(fault);
            if self.verdict == Verdict::Accepted {
                self.verdict = Verdict::UndefinedBehaviour;
            }
        }
    }

    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    pub fn stdout(&self) -> &[u8] {
        &self.outcome.stdout
    }

    pub fn printed_nothing(&self) -> bool {
        self.finished() && self.stdout().is_empty() && !self.job.expected.is_empty()
    }

    pub fn finished(&self) -> bool {
        self.outcome.ending == Ending::Finished
    }

    /// Whether it came to its own end, even if with a wrong exit code, as `void main` does.
    pub fn did_not_crash(&self) -> bool {
        matches!(self.outcome.ending, Ending::Finished | Ending::Exited(_)) && !self.threw
    }

    /// Whether the program ran out of time, memory, stack or room for output.
    pub fn ran_out(&self) -> bool {
        let has_overflowed = match self.outcome.ending {
            Ending::Flooded | Ending::FilledFiles => true,
            Ending::Crashed { kind, .. } => {
                kind == Crash::FullStack || self.outcome.memory >= LARGEST_STACK
            }
            _ => false,
        };
        let sign = self.sign_of(FaultKind::NoMemory).or(self.sign_of(FaultKind::Recursion));
        self.verdict.is_over_limit() || has_overflowed || sign.is_some()
    }

    /// What a checked build, or else an exception, said of an error of this kind.
    pub fn sign_of(&self, kind: FaultKind) -> Option<&Fault> {
        self.fault.as_ref().or(self.exception.as_ref()).filter(|fault| fault.kind == kind)
    }

    /// A bad access or other undefined behaviour, if a checked build or an exception reported one.
    pub fn undefined_behaviour(&self) -> Option<&Fault> {
        self.sign_of(FaultKind::Memory).or(self.sign_of(FaultKind::Other))
    }

    /// The index of the first case that has a wrong answer, or 0. An extra line counts as the last case.
    pub fn first_wrong_case(&self) -> usize {
        self.mismatch.as_ref().map_or(0, |wrong| wrong.index.min(self.job.cases.len() - 1))
    }

    /// How the program ended, unless it ended well and within the limits.
    pub fn trouble(&self) -> Option<String> {
        let (time, memory) = (seconds(self.outcome.time()), megabytes(self.outcome.memory));
        let (most_time, most_memory) = (seconds(self.limits.time), self.limits.memory >> 20);
        let most_written = MOST_WRITTEN >> 20;
        let verb = if self.finished() { "it finished" } else { "it was stopped" };
        Some(match (self.verdict, &self.outcome.ending) {
            _ if self.outcome.has_waited() => {
                let clock = seconds(self.outcome.clock_time);
                format!(
                    "it was stopped after {clock}; it computed for {time}, and waited for the rest"
                )
            }
            (Verdict::TimeLimit, _) => format!("{verb} after {time}; the limit is {most_time}"),
            (Verdict::MemoryLimit, _) => {
                format!("{verb} at {memory} of memory; the limit is {most_memory} MB")
            }
            (_, Ending::Crashed { how, .. }) => format!("it ended with {how}"),
            (_, Ending::Exited(code)) => format!("it ended with exit code {code}"),
            (_, Ending::Flooded) => "it was stopped for printing far too much".to_owned(),
            (_, Ending::FilledFiles) => {
                format!("it was stopped for writing {most_written} MB to files")
            }
            _ if !self.printed_instead.is_empty() => {
                "it printed to stdout, which is not read".to_owned()
            }
            _ => return None,
        })
    }

    /// The program's own stderr. Most of the room goes to its end, where a runtime says what went wrong.
    pub fn stderr(&self) -> Vec<String> {
        let text = String::from_utf8_lossy(&self.outcome.stderr);
        let own = if self.fault.is_some() { sanitizer::before_report(&text) } else { &text };
        let lines = own.lines().filter(|line| !line.trim().is_empty());
        abridge(&lines.collect::<Vec<_>>().join("\n"), 2, 10)
    }
}

fn mismatch(expected: &[u8], output: &[u8], terms: &Terms) -> Option<Mismatch> {
    if terms.any_layout {
        let answers = terms.finder().tidy_up(output, expected);
        return Some(compare(expected, &answers)?.read_from(output));
    }
    let with_tabs = if terms.minds_tabs() { with_last_tabs_shown(output) } else { None };
    compare(expected, with_tabs.as_deref().unwrap_or(output))
}
