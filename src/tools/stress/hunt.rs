//! Trying the cases of a plan on every core, until one fails.
//!
//! A run gets a batch of cases, but the limits are for one case. And a run may be late only because
//! others ran beside it. So a run that breaks a limit is looked at again, alone and in halves.

use std::collections::VecDeque;
use std::iter;
use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::Result;

use super::coverage::Coverage;
use super::plan::Plan;
use super::shrink::minimise;
use crate::tools::cause::Inquiry;
use crate::tools::problem::Case;
use crate::tools::runner::{Run, Subject, Terms, Verdict};
use crate::tools::timing::{self, Quota};

const USUAL_CASES: usize = 20_000;
const USUAL_SINGLE_CASES: usize = 500;
/// A judge's file has at least this many cases, so they must fit in the memory limit together.
const FEW_CASES: usize = 10;
/// The progress is reported after this many runs on each core.
const RUNS_IN_A_ROUND: usize = 8;

#[derive(Clone, Copy)]
pub enum Budget {
    /// This many cases, however long they take.
    Exactly(usize),
    /// The usual number of cases, as far as time allows.
    Within(Quota),
}

impl Budget {
    pub fn of(cases: Option<NonZeroUsize>, otherwise: Quota) -> Self {
        cases.map_or(Self::Within(otherwise), |cases| Self::Exactly(cases.get()))
    }
}

pub enum Progress {
    /// This many cases have passed, of this many.
    Passed(usize, usize),
    Shrinking,
}

pub struct Hunt<'a> {
    pub coverage: Coverage,
    terms: Terms,
    seed: u64,
    budget: Budget,
    progress: &'a dyn Fn(Progress),
    plan: Plan,
    started: Duration,
    /// Runs that have ended, and have not been looked at.
    waiting: VecDeque<Run>,
    sanitizer: Sanitizer,
    /// `UB` is reported only if no clearer failure is found, unless the hunt is to stop at it.
    pub stops_at_undefined: bool,
}

/// Why the hunt ends early.
enum Halt {
    Failed(Box<Run>),
    Error(anyhow::Error),
}

impl From<anyhow::Error> for Halt {
    fn from(error: anyhow::Error) -> Self {
        Self::Error(error)
    }
}

impl Inquiry for Hunt<'_> {
    const IS_THOROUGH: bool = true;

    /// The first run that fails, in the order of the cases.
    fn next_failure(&mut self, subject: &Subject) -> Result<Option<Run>> {
        if subject.terms.changes_from(&self.terms).is_some() {
            let before_failure = self.coverage.before_failure;
            *self = Self::new(subject, self.seed, self.budget, self.progress);
            self.coverage.before_failure = before_failure;
        }
        let failure = loop {
            if self.waiting.is_empty() {
                self.waiting = self.run_a_round(subject)?.into();
            }
            let Some(run) = self.waiting.pop_front() else {
                self.coverage.out_of_time = self.plan.drawn < self.plan.total;
                break self.sanitizer.found.take();
            };
            match self.look_at(subject, run) {
                Ok(_) => (self.progress)(Progress::Passed(self.coverage.cases, self.plan.total)),
                Err(Halt::Failed(run)) => break Some(*run),
                Err(Halt::Error(error)) => return Err(error),
            }
        };
        Ok(failure.inspect(|_| self.coverage.before_failure = self.coverage.cases))
    }

    fn shrink(&mut self, subject: &Subject, failure: Run) -> Result<Option<Run>> {
        (self.progress)(Progress::Shrinking);
        let small = minimise(subject, failure)?;
        self.coverage.stalls += usize::from(small.is_none());
        Ok(small)
    }
}

impl<'a> Hunt<'a> {
    pub fn new(
        subject: &Subject,
        seed: u64,
        budget: Budget,
        progress: &'a dyn Fn(Progress),
    ) -> Self {
        let total = match budget {
            Budget::Exactly(cases) => cases,
            Budget::Within(_) if subject.terms.single => USUAL_SINGLE_CASES,
            Budget::Within(_) => USUAL_CASES,
        };
        Self {
            coverage: Coverage::default(),
            terms: subject.terms.clone(),
            seed,
            budget,
            progress,
            plan: Plan::new(subject.terms.problem, seed, total),
            started: subject.now(),
            waiting: VecDeque::new(),
            sanitizer: Sanitizer { time_left: Mutex::new(timing::SANITIZED_HUNT), found: None },
            stops_at_undefined: false,
        }
    }

    fn run_a_round(&mut self, subject: &Subject) -> Result<Vec<Run>> {
        let Self { plan, budget, started, sanitizer, coverage, .. } = self;
        let fits = coverage.too_large_together.map_or(usize::MAX, |it| FEW_CASES.max(it / 2));
        let batches = iter::from_fn(|| {
            let has_time = match budget {
                Budget::Exactly(_) => true,
                Budget::Within(quota) => quota.allows(plan.drawn, subject.now() - *started),
            };
            let most = subject.batch_for(timing::BATCH.max(4 * subject.start_up())).min(fits);
            (has_time || plan.drawn < plan.required).then(|| plan.next_batch(most))?
        });
        subject.run_each(
            batches.take(RUNS_IN_A_ROUND * subject.cores()),
            |cases| sanitizer.after(subject, subject.run(cases, subject.patience(cases.len()))?),
            |run| !run.verdict.has_right_answers(),
        )
    }

    /// If the run failed, that halts the hunt. Otherwise it returns the time that its cases took.
    fn look_at(&mut self, subject: &Subject, mut run: Run) -> Result<Duration, Halt> {
        let may_hide_a_late_case =
            run.verdict.has_right_answers() && run.outcome.time > subject.terms.limits().time;
        if run.job.cases.len() > 1 && (run.verdict.is_over_limit() || may_hide_a_late_case) {
            return self.split(subject, run);
        } else if run.verdict.is_over_limit() {
            let alone = subject.run_job(run.job, subject.terms.limits().time)?;
            run = self.sanitizer.after(subject, alone)?;
        }
        if !run.verdict.has_right_answers() || (self.stops_at_undefined && !run.passed()) {
            return Err(Halt::Failed(run.into()));
        }
        let time = run.outcome.time;
        self.coverage.add(&run);
        if !run.passed() {
            self.sanitizer.found.get_or_insert(run);
        }
        Ok(time)
    }

    /// A batch has broken a limit for one case. It is blamed only if it is far worse than its halves together.
    fn split(&mut self, subject: &Subject, whole: Run) -> Result<Duration, Halt> {
        let cases = &whole.job.cases;
        let (front, back) = cases.split_at(cases.len() / 2);
        let apart = self.check(subject, front)? + self.check(subject, back)?;

        let is_few = cases.len() <= FEW_CASES;
        let solving = apart.saturating_sub(subject.start_up());
        let is_suspect = match whole.verdict {
            Verdict::Accepted | Verdict::UndefinedBehaviour => false,
            Verdict::MemoryLimit => is_few,
            // A pair is the last chance to find a program that hangs on its second case.
            _ => cases.len() == 2 || 2 * solving < whole.outcome.time,
        };
        let mut verdict = whole.verdict;
        if is_suspect {
            let again = subject.run(cases, subject.terms.limits().time + 2 * apart)?;
            verdict = again.verdict;
            if !again.passed() && (is_few || verdict != Verdict::MemoryLimit) {
                return Err(Halt::Failed(again.into()));
            }
        }
        if verdict == Verdict::MemoryLimit {
            let fewest = self.coverage.too_large_together.unwrap_or(usize::MAX);
            self.coverage.too_large_together = Some(fewest.min(cases.len()));
        }
        Ok(apart)
    }

    fn check(&mut self, subject: &Subject, cases: &[Case]) -> Result<Duration, Halt> {
        let run = subject.run(cases, subject.patience(cases.len()))?;
        self.look_at(subject, self.sanitizer.after(subject, run)?)
    }
}

/// Repeats runs that passed with the sanitized build, until it finds a fault. It may use a fixed
/// time, plus half of the time that the plain build has used.
struct Sanitizer {
    time_left: Mutex<Duration>,
    /// The first run that had right answers, and a fault.
    found: Option<Run>,
}

impl Sanitizer {
    fn after(&self, subject: &Subject, mut run: Run) -> Result<Run> {
        if self.found.is_some() || !run.passed() {
            return Ok(run);
        }
        let time_left = || self.time_left.lock().expect("no thread panics");
        let (time, plain) = (*time_left(), run.outcome.time);
        let mut spent = Duration::ZERO;
        if time > 2 * plain
            && let Some(repeat) = subject.sanitize(&mut run, time.max(timing::SANITIZED_RUN))?
        {
            spent = repeat.outcome.time;
        }
        // A run with a fault is not charged: it is repeated alone, and needs that time again.
        if run.passed() {
            let mut left = time_left();
            *left = (*left + plain / 2).saturating_sub(spent);
        }
        Ok(run)
    }
}
