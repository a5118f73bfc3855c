//! Trying cases until one fails: tiny ones, every shape at full size, cases that aim at long queues
//! and at known mistakes, and then a mix.
//!
//! A run gets a batch of cases, but the limits are for one case. So a batch that is late, or too
//! large, is split, and is blamed only if it is far worse than its halves together.

use std::iter;
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;
use rand::SeedableRng;

use super::coverage::Coverage;
use crate::tools::problem::Problem;
use crate::tools::problem::case::Case;
use crate::tools::problem::generator::{Generator, many_routes};
use crate::tools::problem::shape::{Rng, SHAPES, Shape};
use crate::tools::problem::telling::telling_cases;
use crate::tools::runner::run::Run;
use crate::tools::runner::subject::Subject;
use crate::tools::runner::terms::Manner;
use crate::tools::runner::verdict::Verdict;
use crate::tools::timing;

const DEFAULT_CASES: usize = 20_000;
const DEFAULT_SINGLE_CASES: usize = 500;
/// The tiny cases take a quarter of the budget at most, and no more than this.
const MOST_TINY_CASES: usize = 2000;
const MOST_TINY_RUNS: usize = 10;

pub enum Progress {
    /// This many cases have passed, of this many.
    Passed(usize, usize),
    Shrinking,
}

/// Times are by the subject's clock.
#[derive(Clone, Copy)]
pub struct Budget {
    /// How many cases to try, if not the default number.
    pub cases: Option<usize>,
    /// After this, the hunt tries only the shapes that it still has to try at full size.
    pub hunt_until: Duration,
    /// When the report should be ready.
    pub end: Duration,
    pub survey_time: Duration,
}

impl Budget {
    /// The default. Java is slow to start, so a failure in Java gets four seconds more.
    pub fn within_ten_seconds(now: Duration, is_java: bool) -> Self {
        let extra = if is_java { timing::JAVA_EXTRA } else { Duration::ZERO };
        Self {
            cases: None,
            hunt_until: now + timing::HUNT,
            end: now + timing::REPORT + extra,
            survey_time: timing::SURVEY + extra,
        }
    }

    /// This many cases, however long they take.
    pub fn of_cases(cases: usize) -> Self {
        let hunt_until = Duration::MAX;
        let end = Duration::MAX;
        Self { cases: Some(cases), hunt_until, end, survey_time: timing::PATIENT_SURVEY }
    }
}

/// Why a phase ends early.
enum Halt {
    Failed(Box<Run>),
    Error(anyhow::Error),
}

impl From<anyhow::Error> for Halt {
    fn from(error: anyhow::Error) -> Self {
        Self::Error(error)
    }
}

struct Phase {
    cases: Box<dyn Iterator<Item = Case>>,
    runs_left: usize,
    largest_batch: usize,
    until: Duration,
}

impl Phase {
    fn new(cases: impl Iterator<Item = Case> + 'static, until: Duration) -> Self {
        Self { cases: Box::new(cases), runs_left: usize::MAX, largest_batch: usize::MAX, until }
    }
}

pub struct Hunt {
    pub manner: Manner,
    pub coverage: Coverage,
    total: usize,
    /// The next phase is the last in the list.
    phases: Vec<Phase>,
    /// How much longer the sanitized build may run.
    sanitizer_time: Duration,
    /// `UB` is reported only if no clearer failure is found.
    undefined: Option<Run>,
}

/// The same tiny cases for every seed, so that the commonest faults always give the same report.
fn opening(problem: &'static Problem) -> impl Iterator<Item = Case> {
    let telling = (problem.telling_case)(&mut Rng::seed_from_u64(0));
    let shapes = [Shape::Revisit, Shape::Long, Shape::NearMiss, Shape::Small, Shape::Cycle];
    let shapes = shapes.map(|it| Generator::new(problem, 0, it, problem.tiny_size).full_size());
    problem.examples.map(Case::parse).into_iter().chain([telling]).chain(shapes)
}

/// One case of each shape, at the stated size. Those with many routes come last, because a wrong
/// answer is quicker to find and to understand than a time-out.
pub fn showcase(problem: &'static Problem, seed: u64) -> impl Iterator<Item = Case> {
    let size = problem.stated_size;
    let shapes = SHAPES.into_iter().map(|(shape, ..)| shape);
    let plain = shapes.filter(|it| !matches!(it, Shape::Mixed | Shape::Tiny | Shape::ManyRoutes));
    let plain = plain.map(move |shape| Generator::new(problem, seed, shape, size).full_size());
    plain.chain([true, false].map(|solvable| many_routes(problem, seed, size, solvable)))
}

impl Hunt {
    pub fn new(subject: &Subject, seed: u64, budget: Budget) -> Self {
        let problem = subject.terms.problem;
        let now = subject.now();
        let usual = if subject.terms.manner.single { DEFAULT_SINGLE_CASES } else { DEFAULT_CASES };
        let total = budget.cases.unwrap_or(usual);
        let mixed = |size| Generator::new(problem, seed, Shape::Mixed, size);

        // Even the smallest budget has one case and then a batch.
        let tiny = opening(problem).chain(mixed(problem.tiny_size));
        let tiny = tiny.take((total / 4).clamp(4, MOST_TINY_CASES));
        let tiny_until = now + budget.hunt_until.saturating_sub(now) / 3;
        let mut rng = Rng::seed_from_u64(seed);
        let crowded = (0..).map(move |turn| (problem.crowded_case)(&mut rng, turn));
        // They are made only if the hunt gets that far.
        let telling = iter::once(problem).flat_map(telling_cases);
        let aimed = crowded.interleave(telling).take(24.max(total / 50));
        let rest = mixed(problem.stated_size).interleave(mixed(2 * problem.tiny_size));
        let phases = vec![
            Phase::new(rest, budget.hunt_until),
            Phase::new(aimed, budget.hunt_until),
            Phase { largest_batch: 1, ..Phase::new(showcase(problem, seed), Duration::MAX) },
            Phase { runs_left: MOST_TINY_RUNS, ..Phase::new(tiny, tiny_until) },
        ];
        let (coverage, undefined) = Default::default();
        Self {
            manner: subject.terms.manner,
            coverage,
            total,
            phases,
            sanitizer_time: timing::SANITIZED_RUN,
            undefined,
        }
    }

    /// Hunts on until a run fails. It may be called again after that.
    pub fn next_failure(
        &mut self,
        subject: &Subject,
        progress: &dyn Fn(Progress),
    ) -> Result<Option<Run>> {
        // Batches start small, so that a common bug is found in one that is quick to narrow down.
        let mut size = 1;
        while let Some(phase) = self.phases.last_mut() {
            let left = self.total.saturating_sub(self.coverage.cases);
            let batch =
                phase.cases.by_ref().take(size.min(phase.largest_batch).min(left)).collect_vec();
            let is_late = subject.now() >= phase.until && self.coverage.runs >= 2;
            if batch.is_empty() || is_late || phase.runs_left == 0 {
                self.coverage.out_of_time = is_late && !batch.is_empty();
                self.phases.pop();
                (size, self.sanitizer_time) = (1, timing::SANITIZED_RUN);
                continue;
            }
            phase.runs_left -= 1;
            match self.check(subject, &batch) {
                Ok(_) => progress(Progress::Passed(self.coverage.cases, self.total)),
                Err(Halt::Failed(run)) => return Ok(Some(*run)),
                Err(Halt::Error(error)) => return Err(error),
            }
            size = self.next_size(subject, size);
        }
        Ok(self.undefined.take())
    }

    fn next_size(&self, subject: &Subject, size: usize) -> usize {
        let affordable = subject.batch_for(timing::BATCH.max(4 * subject.start_up()));
        let fits = self.coverage.too_large_together.map_or(usize::MAX, |cases| cases / 2);
        // Even a slow program must show that it can answer several cases.
        let is_second = self.coverage.runs == 1 && !subject.terms.manner.single;
        if is_second { 3 } else { (3 * size).min(affordable).min(fits) }
    }

    /// Returns how long the cases took to pass, in one run or several.
    fn check(&mut self, subject: &Subject, cases: &[Case]) -> Result<Duration, Halt> {
        let is_batch = cases.len() > 1;
        let time = if is_batch { subject.patience(cases.len()) } else { subject.terms.limits.time };
        let run = subject.run(cases, time)?;
        match run.verdict {
            Verdict::Accepted => Ok(self.pass(subject, run)?),
            verdict if verdict.is_over_limit() && is_batch => self.split(subject, run),
            _ => Err(Halt::Failed(run.into())),
        }
    }

    fn split(&mut self, subject: &Subject, whole: Run) -> Result<Duration, Halt> {
        let cases = &whole.job.cases;
        let (front, back) = cases.split_at(cases.len() / 2);
        let apart = self.check(subject, front)? + self.check(subject, back)?;
        if whole.verdict == Verdict::MemoryLimit {
            self.coverage.too_large_together.get_or_insert(cases.len());
            return Ok(apart);
        }
        // If the halves were slow too, that explains it. A pair is always checked, though: it is
        // the last chance to find a program that hangs on its second case.
        let solving = apart.saturating_sub(subject.start_up());
        if cases.len() == 2 || 2 * solving < whole.outcome.time {
            let again = subject.run(cases, subject.terms.limits.time + 2 * apart)?;
            if !matches!(again.verdict, Verdict::Accepted | Verdict::MemoryLimit) {
                return Err(Halt::Failed(again.into()));
            }
        }
        Ok(apart)
    }

    fn pass(&mut self, subject: &Subject, mut run: Run) -> Result<Duration> {
        let time = run.outcome.time;
        let started = subject.now();
        self.coverage.add(&run);
        self.sanitizer_time += time / 2;
        if self.undefined.is_none() && self.sanitizer_time > 2 * time {
            subject.sanitize(&mut run, self.sanitizer_time)?;
            self.sanitizer_time = self.sanitizer_time.saturating_sub(subject.now() - started);
            self.undefined = Some(run).filter(|run| run.verdict != Verdict::Accepted);
        }
        Ok(time)
    }
}
