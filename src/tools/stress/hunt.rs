//! Trying cases until one fails: tiny ones, then every shape at full size, then a mix.
//!
//! A run gets a batch of cases, but the limits are for one case. So a batch that is late, or too
//! large, is split, and is blamed only if it is far worse than its halves together.

use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;

use super::coverage::Coverage;
use crate::tools::problem::Problem;
use crate::tools::problem::case::Case;
use crate::tools::problem::generator::{Generator, many_routes};
use crate::tools::problem::shape::{SHAPES, Shape};
use crate::tools::runner::subject::{Subject, Trial};
use crate::tools::runner::verdict::Verdict;

/// The tiny cases take a quarter of the budget at most, and no more than this.
const MOST_TINY_CASES: usize = 2000;
const MOST_TINY_RUNS: usize = 12;
/// The sanitized build gets this much time, and half as much again as the plain build has had.
const SANITIZER_TIME: Duration = Duration::from_secs(2);

#[derive(Clone, Copy)]
pub struct Budget {
    pub cases: usize,
    /// No run starts after this, by the subject's clock.
    pub deadline: Duration,
}

/// Why the hunt ends early.
enum Halt {
    Failed(Box<Trial>),
    OutOfTime,
    Error(anyhow::Error),
}

impl From<anyhow::Error> for Halt {
    fn from(error: anyhow::Error) -> Self {
        Self::Error(error)
    }
}

struct Hunt<'h, 'a> {
    subject: &'h mut Subject<'a>,
    budget: Budget,
    progress: &'h dyn Fn(usize),
    coverage: Coverage,
    largest_batch: usize,
    /// The time spent in the plain build, and in the sanitized one.
    spent: [Duration; 2],
    /// Failures to report if no clearer one is found: a run just over the time limit, and `UB`.
    barely_late: Option<Trial>,
    undefined: Option<Trial>,
}

/// What was covered, and the failure that ended the hunt, if one did.
pub fn hunt(
    subject: &mut Subject,
    seed: u64,
    budget: Budget,
    progress: &dyn Fn(usize),
) -> Result<(Coverage, Option<Trial>)> {
    let largest_batch = subject.largest_batch();
    let (coverage, spent, barely_late, undefined) = Default::default();
    let mut hunt =
        Hunt { subject, budget, progress, coverage, largest_batch, spent, barely_late, undefined };
    match hunt.all_phases(seed) {
        Ok(()) => {}
        Err(Halt::OutOfTime) => hunt.coverage.out_of_time = true,
        Err(Halt::Failed(trial)) => return Ok((hunt.coverage, Some(*trial))),
        Err(Halt::Error(error)) => return Err(error),
    }
    Ok((hunt.coverage, hunt.barely_late.or(hunt.undefined)))
}

/// One case of each shape, at the stated size. Those with many routes come last, because a wrong
/// answer is quicker to find and to understand than a time-out.
fn showcase(problem: &'static Problem, seed: u64) -> impl Iterator<Item = Case> {
    let size = problem.stated_size;
    let shapes = SHAPES.into_iter().map(|(shape, ..)| shape);
    let plain = shapes.filter(|shape| !matches!(shape, Shape::Mixed | Shape::ManyRoutes));
    let plain = plain.map(move |shape| Generator::new(problem, seed, shape, size).full_size());
    plain.chain([true, false].map(|solvable| many_routes(problem, seed, size, solvable)))
}

impl Hunt<'_, '_> {
    fn all_phases(&mut self, seed: u64) -> Result<(), Halt> {
        let problem = self.subject.terms.problem;
        let tiny = Generator::new(problem, seed, Shape::Mixed, problem.tiny_size);
        // Even the smallest budget has one case and then a batch.
        let share = (self.budget.cases / 4).clamp(4, MOST_TINY_CASES);
        let mut tiny = tiny.take(share.min(self.budget.cases));
        let now = self.subject.now();
        self.batches(
            &mut tiny,
            MOST_TINY_RUNS,
            now + self.budget.deadline.saturating_sub(now) / 4,
        )?;

        for case in showcase(problem, seed).take(self.budget.cases - self.coverage.cases) {
            self.check(&[case])?;
        }
        if self.barely_late.is_none() {
            let full = Generator::new(problem, seed, Shape::Mixed, problem.stated_size);
            let mut rest = full.interleave(tiny).take(self.budget.cases - self.coverage.cases);
            self.batches(&mut rest, usize::MAX, Duration::MAX)?;
        }
        Ok(())
    }

    fn batches(
        &mut self,
        cases: &mut dyn Iterator<Item = Case>,
        most_runs: usize,
        until: Duration,
    ) -> Result<(), Halt> {
        // Batches start small, so that a common bug is found in one that is quick to narrow down.
        let mut size = 1;
        for _ in 0..most_runs {
            let batch = cases.take(size).collect_vec();
            if batch.is_empty() {
                break;
            }
            self.check(&batch)?;
            if self.subject.now() >= until {
                break;
            }
            // Even a slow program must show that it can answer two cases.
            let affordable = self.subject.cases_in(self.subject.terms.limits.time / 4).max(2);
            size = (3 * size).min(affordable).min(self.largest_batch);
        }
        Ok(())
    }

    /// Returns how long the cases took to pass, in one run or several.
    fn check(&mut self, cases: &[Case]) -> Result<Duration, Halt> {
        let trial = if cases.len() == 1 {
            self.run_one(cases)?
        } else {
            self.run(cases, self.subject.patience(cases.len()))?
        };
        match trial.run.verdict {
            Verdict::Accepted => self.pass(trial),
            Verdict::TimeLimit if cases.len() == 1 && trial.run.finished() => {
                let time = trial.run.outcome.time;
                self.barely_late.get_or_insert(trial);
                Ok(time)
            }
            verdict if verdict.is_over_limit() && cases.len() > 1 => self.split(trial),
            _ => Err(Halt::Failed(trial.into())),
        }
    }

    /// A case may run to twice the limit, to show how late it is. One that is only a little late
    /// gets a second chance, since the machine may have been busy.
    fn run_one(&mut self, case: &[Case]) -> Result<Trial, Halt> {
        let stop_after = self.subject.terms.limits.time.saturating_mul(2);
        let trial = self.run(case, stop_after)?;
        let is_close = trial.run.verdict == Verdict::TimeLimit && trial.run.finished();
        Ok(if is_close && self.barely_late.is_none() {
            self.subject.run(case, stop_after)?
        } else {
            trial
        })
    }

    fn split(&mut self, whole: Trial) -> Result<Duration, Halt> {
        let cases = &whole.cases;
        let (front, back) = cases.split_at(cases.len() / 2);
        let apart = self.check(front)? + self.check(back)?;
        if whole.run.verdict == Verdict::MemoryLimit {
            self.largest_batch = self.largest_batch.min(back.len());
            self.coverage.too_large_together.get_or_insert(cases.len());
            return Ok(apart);
        }
        // If the halves were slow too, that explains it. A pair is always checked, though: it is
        // the last chance to find a program that hangs on its second case.
        let solving = apart.saturating_sub(self.subject.start_up());
        if cases.len() == 2 || 2 * solving < whole.run.outcome.time {
            let again =
                self.run(cases, self.subject.terms.limits.time.saturating_add(2 * apart))?;
            if !matches!(again.run.verdict, Verdict::Accepted | Verdict::MemoryLimit) {
                return Err(Halt::Failed(again.into()));
            }
        }
        Ok(apart)
    }

    fn run(&mut self, cases: &[Case], stop_after: Duration) -> Result<Trial, Halt> {
        // Even after a very slow build, a pass must rest on some cases.
        if self.subject.now() >= self.budget.deadline && self.coverage.cases > 0 {
            return Err(Halt::OutOfTime);
        }
        Ok(self.subject.run(cases, stop_after)?)
    }

    fn pass(&mut self, mut trial: Trial) -> Result<Duration, Halt> {
        let time = trial.run.outcome.time;
        self.coverage.add(&trial);
        (self.progress)(self.coverage.cases);

        let ([plain, sanitized], started) = (&mut self.spent, self.subject.now());
        *plain += time;
        let has_time = *sanitized < SANITIZER_TIME + *plain / 2 && started < self.budget.deadline;
        if has_time && self.undefined.is_none() {
            self.subject
                .sanitize(&mut trial, SANITIZER_TIME.min(self.budget.deadline - started))?;
            *sanitized += self.subject.now() - started;
            self.undefined = Some(trial).filter(|trial| trial.run.verdict != Verdict::Accepted);
        }
        Ok(time)
    }
}
