//! Ruling out edits cheaply: a quick build, and a list of inputs with the deadliest first.

use std::cmp::Reverse;
use std::iter;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;

use crate::tools::language::Language;
use crate::tools::problem::case::Case;
use crate::tools::process::Ending;
use crate::tools::runner::program::Program;
use crate::tools::runner::run::{Job, Run, Runner};
use crate::tools::runner::subject::Subject;
use crate::tools::runner::terms::Terms;
use crate::tools::runner::verdict::Verdict;
use crate::tools::stress::plan::Plan;
use crate::tools::{parallel, timing};

/// Where a run may have several cases, some checks have this many.
const BATCH: usize = 20;
/// Two programs that both fail are compared on this many small cases.
const MOST_COMPARED: usize = 50;

pub struct Screen {
    terms: Terms,
    checks: Vec<Check>,
    /// The check that is always tried first.
    lead: usize,
    /// Once there is a failure that only a sanitizer sees, the quick builds have sanitizers too.
    pub sanitize: bool,
}

struct Check {
    job: Job,
    origin: Origin,
    stop_after: Duration,
    kills: AtomicUsize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Origin {
    /// A real build has failed on it.
    Failure,
    Small,
    Large,
}

/// How far a program got.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Nowhere,
    PastTheLead,
    Through,
}

/// The checks that a program passes, and those that it fails.
pub struct Record {
    passed: Vec<usize>,
    failed: Vec<usize>,
}

impl Screen {
    /// A compiled program is quick to run and slow to build for real, so it gets more checks.
    pub fn new(original: &Subject, language: Language, seed: u64) -> Self {
        let terms = original.terms.clone();
        let total = if matches!(language, Language::Java | Language::Python) { 30 } else { 150 };
        let mut plan = Plan::new(terms.problem, seed, total);
        let cases = iter::from_fn(|| plan.next_batch(1)).flatten().collect_vec();
        let batches = cases.chunks(BATCH).filter(|_| !terms.manner.single);
        let check = |cases: &[Case]| {
            let job = Job::of(cases, &terms);
            // Most edits that hang do so on a small case, where we need not wait for the time limit.
            let (origin, stop_after) = match job.largest() <= 2 * terms.problem.tiny_size {
                true => (Origin::Small, original.patience(cases.len())),
                false => (Origin::Large, terms.limits.time),
            };
            Check { job, origin, stop_after, kills: 0.into() }
        };
        let checks = cases.chunks(1).chain(batches).map(check);
        let checks = checks.sorted_by_key(|check| check.origin == Origin::Large).collect();
        Self { terms, checks, lead: 0, sanitize: false }
    }

    /// Learns from a real build's `failure`.
    pub fn add(&mut self, subject: &Subject, failure: Run) {
        self.sanitize |= failure.verdict == Verdict::UndefinedBehaviour;
        let mut stop_after = subject.patience(failure.job.cases.len());
        if !failure.ran_out() {
            stop_after += timing::UNOPTIMISED * failure.outcome.time;
        }
        self.checks.push(Check {
            job: failure.job,
            origin: Origin::Failure,
            stop_after,
            kills: 1.into(),
        });
    }

    pub fn failures(&self) -> impl Iterator<Item = &Job> {
        self.checks.iter().filter(|check| check.origin == Origin::Failure).map(|check| &check.job)
    }

    /// Leads with the shortest input that `program` fails. If the program has two slips, that input is
    /// the likeliest to need only one edit. Where only a sanitizer objects, the last failure leads.
    pub fn lead_against(&mut self, program: &Program) -> Result<()> {
        let order = self.quick_checks().sorted_by_key(|&it| self.checks[it].job.input.len());
        let results = self.try_each(program, order, false)?;
        self.lead = results.failed.first().copied().unwrap_or(self.checks.len() - 1);
        Ok(())
    }

    pub fn reach(&self, program: &Program) -> Result<Reach> {
        let others = (0..self.checks.len()).filter(|&check| check != self.lead);
        Ok(match self.passes(program, self.lead)? {
            false => Reach::Nowhere,
            true if self.passes_all(program, others)? => Reach::Through,
            true => Reach::PastTheLead,
        })
    }

    pub fn record(&self, program: &Program) -> Result<Record> {
        self.try_each(program, self.quick_checks(), true)
    }

    /// How many of the checks that were failed `before` are passed by `program`. It is 0 if any that
    /// was passed is now failed.
    pub fn count_mended(&self, program: &Program, before: &Record) -> Result<usize> {
        if !self.passes_all(program, before.passed.iter().copied())? {
            return Ok(0);
        }
        before.failed.iter().map(|&check| self.passes(program, check).map(usize::from)).sum()
    }

    /// The failures, and the first of the checks that do not wait for the time limit.
    fn quick_checks(&self) -> impl Iterator<Item = usize> + Send {
        let of = |origin: Origin| self.checks.iter().positions(move |it| it.origin == origin);
        of(Origin::Failure).chain(of(Origin::Small).take(MOST_COMPARED))
    }

    fn try_each(
        &self,
        program: &Program,
        checks: impl Iterator<Item = usize> + Send,
        all: bool,
    ) -> Result<Record> {
        let try_one = |check: usize| self.passes(program, check).map(|passed| (check, passed));
        let results =
            parallel::until(parallel::cores(), checks, try_one, |&(_, passed)| !passed && !all)?;
        let mut record = Record { passed: Vec::new(), failed: Vec::new() };
        for result in results {
            match result {
                (check, true) => record.passed.push(check),
                (check, false) => record.failed.push(check),
            }
        }
        Ok(record)
    }

    /// The checks that most programs have failed are tried first.
    fn passes_all(&self, program: &Program, checks: impl Iterator<Item = usize>) -> Result<bool> {
        let kills = |check: usize| &self.checks[check].kills;
        for check in checks.sorted_by_cached_key(|&it| Reverse(kills(it).load(Ordering::Relaxed))) {
            if !self.passes(program, check)? {
                kills(check).fetch_add(1, Ordering::Relaxed);
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn passes(&self, program: &Program, check: usize) -> Result<bool> {
        let check = &self.checks[check];
        let mut terms = self.terms.clone();
        let mut time = check.stop_after;
        if self.sanitize {
            terms.limits = terms.limits.roomy();
            time *= timing::SANITIZED_SLOWDOWN;
        }
        // Only the real build is held to the time limit.
        terms.limits.time = timing::LARGEST_LIMIT;
        let run = program.run(check.job.clone(), &terms, time)?;
        // On a busy machine, a run can be stopped before it has had the processor.
        if run.outcome.ending == Ending::TimedOut && run.outcome.processor_time < time / 3 {
            return Ok(program.run(run.job, &terms, time + self.terms.limits.time)?.passed());
        }
        Ok(run.passed())
    }
}
