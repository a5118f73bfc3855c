//! Trying the cases of a plan on every core, until one fails.
//!
//! A run gets a batch of cases, but the limits are for one case. And a run is stopped early, to save
//! time. So a run that breaks a limit is looked at again: in halves, or alone with the whole limit.

use std::collections::VecDeque;
use std::iter;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::Result;
use log::debug;

use super::coverage::Coverage;
use super::plan::{Budget, Draw, Plan};
use super::shrink::minimise;
use crate::tools::runner::{Run, Subject, Verdict};
use crate::tools::timing;

/// A judge's file has at least this many cases, so they must fit in the memory limit together.
const FEW_CASES: usize = 10;
/// The progress is reported after this many runs on each core.
const RUNS_IN_A_ROUND: usize = 8;

pub enum Progress {
    /// This many cases have passed, of this many.
    Passed(usize, usize),
    Shrinking,
}

pub struct Hunt<'a> {
    pub coverage: Coverage,
    subject: Subject<'a>,
    draw: &'a Draw,
    progress: &'a dyn Fn(Progress),
    plan: Plan,
    started: Duration,
    /// Runs that have ended, and have not been looked at.
    waiting: VecDeque<Run>,
    checker: Checker,
    /// `UB` is reported only if no clearer failure is found, unless the hunt is to stop at it.
    pub stops_at_undefined: bool,
}

/// What came of looking at a run.
enum Look {
    /// Its cases took this long.
    Passed(Duration),
    Failed(Box<Run>),
}

impl<'a> Hunt<'a> {
    pub fn new(subject: &Subject<'a>, draw: &'a Draw, progress: &'a dyn Fn(Progress)) -> Self {
        Self {
            coverage: Coverage::default(),
            subject: subject.clone(),
            draw,
            progress,
            plan: Plan::new(&subject.terms, draw),
            started: subject.now(),
            waiting: VecDeque::new(),
            checker: Checker { time_left: Mutex::new(timing::CHECKED_HUNT), found: None },
            stops_at_undefined: false,
        }
    }

    /// Goes back to the first case, for the same program under other terms.
    pub fn start_again(&mut self, subject: &Subject<'a>) {
        let before_failure = self.coverage.before_failure;
        *self = Self::new(subject, self.draw, self.progress);
        self.coverage.before_failure = before_failure;
    }

    /// The next run that fails, in the order of the cases.
    pub fn next_failure(&mut self) -> Result<Option<Run>> {
        let failure = loop {
            if self.waiting.is_empty() {
                self.waiting = self.run_a_round()?.into();
            }
            let Some(run) = self.waiting.pop_front() else {
                self.coverage.out_of_time = self.plan.drawn < self.plan.total;
                break self.checker.found.take();
            };
            if let Look::Failed(run) = self.look_at(run)? {
                break Some(*run);
            }
            (self.progress)(Progress::Passed(self.coverage.cases, self.plan.total));
        };
        if failure.is_some() {
            self.coverage.before_failure = self.coverage.cases;
        }
        Ok(failure)
    }

    /// A smaller input that fails in the same way, or `None` if the failure does not repeat.
    pub fn shrink(&mut self, failure: Run) -> Result<Option<Run>> {
        (self.progress)(Progress::Shrinking);
        let small = minimise(&self.subject, failure)?;
        if small.is_none() {
            debug!("the hunt goes on, since that failure does not repeat");
            self.coverage.stalls += 1;
        }
        Ok(small)
    }

    fn run_a_round(&mut self) -> Result<Vec<Run>> {
        let Self { subject, plan, draw, started, checker, coverage, .. } = self;
        let fits = coverage.too_large_together.map_or(usize::MAX, |it| FEW_CASES.max(it / 2));
        let batches = iter::from_fn(|| {
            let has_time = match draw.budget {
                Budget::Exactly(_) => true,
                Budget::Within(quota) => quota.allows(plan.drawn, subject.now() - *started),
            };
            let most = subject.batch_for(timing::BATCH.max(4 * subject.start_up())).min(fits);
            if has_time || plan.drawn < plan.required { plan.next_batch(most) } else { None }
        });
        subject.run_each(
            batches.take(RUNS_IN_A_ROUND * subject.cores()),
            |cases| checker.after(subject, subject.run(cases, subject.patience(cases.len()))?),
            |run| !run.verdict.has_right_answers(),
        )
    }

    fn look_at(&mut self, mut run: Run) -> Result<Look> {
        let limit = self.subject.terms.limits().time;
        let may_hide_a_late_case = run.verdict.has_right_answers() && run.outcome.time() > limit;
        if run.job.cases.len() > 1 && (run.verdict.is_over_limit() || may_hide_a_late_case) {
            return self.split(run);
        } else if run.verdict.is_over_limit() {
            debug!("a case is run again by itself, since it broke a limit");
            let alone = self.subject.run_job(run.job, limit)?;
            run = self.checker.after(&self.subject, alone)?;
        }
        if !run.verdict.has_right_answers() || (self.stops_at_undefined && !run.passed()) {
            return Ok(Look::Failed(run.into()));
        }
        let time = run.outcome.clock_time;
        self.coverage.add(&run);
        if !run.passed() {
            self.checker.found.get_or_insert(run);
        }
        Ok(Look::Passed(time))
    }

    /// A batch has broken a limit that is meant for one case. So we run its halves apart.
    fn split(&mut self, mut whole: Run) -> Result<Look> {
        debug!("a batch is run again in halves, since it broke a limit that is for one case");
        let cases = whole.job.cases.clone();
        let (front, back) = cases.split_at(cases.len() / 2);
        let mut apart = Duration::ZERO;
        for half in [front, back] {
            let run = self.subject.run(half, self.subject.patience(half.len()))?;
            let run = self.checker.after(&self.subject, run)?;
            match self.look_at(run)? {
                Look::Passed(time) => apart += time,
                failed => return Ok(failed),
            }
        }

        if self.is_far_worse_than_its_halves(&whole, apart) {
            let generous = self.subject.terms.limits().time + 2 * apart;
            whole = self.subject.run(&cases, generous)?;
            let is_only_too_large =
                whole.verdict == Verdict::MemoryLimit && cases.len() > FEW_CASES;
            if !whole.passed() && !is_only_too_large {
                return Ok(Look::Failed(whole.into()));
            }
        }
        if whole.verdict == Verdict::MemoryLimit {
            let fewest = self.coverage.too_large_together.unwrap_or(usize::MAX);
            self.coverage.too_large_together = Some(fewest.min(cases.len()));
        }
        Ok(Look::Passed(apart))
    }

    /// The halves have passed, and took the time `apart` together.
    fn is_far_worse_than_its_halves(&self, whole: &Run, apart: Duration) -> bool {
        let cases = whole.job.cases.len();
        let solving = apart.saturating_sub(self.subject.start_up());
        match whole.verdict {
            Verdict::Accepted | Verdict::UndefinedBehaviour => false,
            Verdict::MemoryLimit => cases <= FEW_CASES,
            // A pair is the last chance to find a program that hangs on its second case.
            _ => cases == 2 || 2 * solving < whole.outcome.clock_time,
        }
    }
}

/// Repeats runs that passed with the checked build, until it finds a fault. It may use a fixed
/// time, plus half of the time that the plain build has used.
struct Checker {
    time_left: Mutex<Duration>,
    /// The first run that had right answers, and a fault.
    found: Option<Run>,
}

impl Checker {
    fn after(&self, subject: &Subject, mut run: Run) -> Result<Run> {
        if self.found.is_some() || !run.passed() {
            return Ok(run);
        }
        let time_left = || self.time_left.lock().expect("no thread panics");
        let (time, plain) = (*time_left(), run.outcome.time());
        let mut spent = Duration::ZERO;
        if time > 2 * plain
            && let Some(repeat) = subject.check(&mut run, time.max(timing::CHECKED_RUN))?
        {
            spent = repeat.outcome.time();
        }
        // A run with a fault is not charged: it is repeated alone, and needs that time again.
        if run.passed() {
            let mut left = time_left();
            *left = (*left + plain / 2).saturating_sub(spent);
        }
        Ok(run)
    }
}
