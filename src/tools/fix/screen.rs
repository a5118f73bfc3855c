//! Ruling out edits cheaply: a few inputs for their quick builds.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::Result;
use itertools::{Itertools, chain};

use super::request::{Goal, Request};
use crate::tools::compile::Recipe;
use crate::tools::language::Language;
use crate::tools::problem::{Case, survey_cases};
use crate::tools::runner::{Job, Program, Run, Runner, Subject, Terms};
use crate::tools::{parallel, timing};

/// The unchanged source in a pack is checked on this many inputs.
const CONTROLS: usize = 3;

pub struct Screen<'a> {
    subject: &'a Subject<'a>,
    /// With a bad index in the program, many edits would pass a plain build by luck. Then the quick
    /// builds get the checks of this recipe.
    pub checks: Option<Recipe>,
    /// The inputs that the unchanged source passes; and those that it fails, the shortest first.
    passed: Vec<Check>,
    failed: Vec<Check>,
}

struct Check {
    /// The run of the unchanged source.
    before: Run,
    /// How many edits it has ruled out.
    kills: AtomicUsize,
}

/// What an edit does with the inputs that the unchanged source fails. More is better, field by field.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score {
    mended: usize,
    /// On how many it prints the same as before.
    unchanged: usize,
}

impl<'a> Screen<'a> {
    /// Its inputs are those of the `failures`, and some small cases.
    pub fn new(request: &Request<'a>, failures: &[Run], goal: Goal) -> Result<Self> {
        let Request { subject, built, .. } = *request;
        let Terms { problem, language, .. } = subject.terms;
        let starts_slowly = matches!(language, Some(Language::Java | Language::Python));
        let cases = chain!(problem.examples(), problem.boundaries(), survey_cases(problem));
        let small = cases.filter(|case| case.size <= problem.small_size());
        let small = small.take(if starts_slowly { 20 } else { 80 }).collect_vec();
        let failing = failures.iter().filter(|it| goal.counts(it)).map(|it| &it.job.cases[..]);
        let batches = small.chunks(subject.terms.most_cases()).filter(|batch| batch.len() > 1);
        let inputs = chain!(failing, small.chunks(1), batches);

        let has_fault = failures.iter().any(|it| it.fault.is_some() && !it.ran_out());
        let checked = match &built.checked {
            Some(checked) if has_fault && goal == Goal::Pass => checked.current(),
            _ => None,
        };
        let (checks, build) = checked.unzip();
        let unchanged = request.program(build.as_ref().unwrap_or(&built.plain));
        let mut screen = Self { subject, checks, passed: Vec::new(), failed: Vec::new() };

        let slowest = failures.iter().map(|it| screen.solving_time(it)).max().unwrap_or_default();
        let run = |it: &[Case]| screen.run(&unchanged, Job::of(it, &subject.terms), slowest);
        let mut runs = subject.run_each(inputs.map(<[Case]>::to_vec), run, |_| false)?;
        if goal == Goal::RightAnswers {
            runs.retain(|run| run.finished() && !run.ran_out());
        }
        let checks = runs.into_iter().map(|before| Check { before, kills: 0.into() });
        (screen.passed, screen.failed) = checks.partition(|check| check.before.passed());
        screen.failed.sort_by_key(|check| check.before.job.input.len());
        Ok(screen)
    }

    pub fn failed_runs(&self) -> impl Iterator<Item = &Run> {
        self.failed.iter().map(|check| &check.before)
    }

    /// Whether an edit that is not promising is known to get no right answer for some input.
    pub fn starts_with_a_wrong_answer(&self) -> bool {
        let shortest = self.failed_runs().next();
        self.checks.is_none() && shortest.is_some_and(|run| run.finished() && !run.ran_out())
    }

    /// Whether the unchanged source does as well in a pack as it does alone.
    pub fn trusts(&self, control: &Program) -> Result<bool> {
        let alone = chain!(&self.passed, &self.failed).map(|check| &check.before);
        for alone in alone.filter(|run| run.finished()).take(CONTROLS) {
            let packed = self.repeat(control, alone)?;
            if !packed.finished() || (alone.passed() && !packed.passed()) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether `program` passes the shortest input that the unchanged source fails. Few edits do.
    pub fn is_promising(&self, program: &Program) -> Result<bool> {
        let Some(shortest) = self.failed.first() else { return Ok(true) };
        // Many edits hang. If the failure is large, a small input shows that sooner.
        let is_large = shortest.before.job.largest() > self.subject.terms.problem.small_size();
        let small = self.passed.iter().take(if is_large { 2 } else { 0 });
        Ok(self.passes_all(program, small, 1)? && self.repeat(program, &shortest.before)?.passed())
    }

    pub fn passes(&self, program: &Program) -> Result<bool> {
        self.passes_all(program, chain!(&self.failed, &self.passed), parallel::cores())
    }

    /// It is `None` if `program` breaks an input that the unchanged source passes.
    pub fn score(&self, program: &Program) -> Result<Option<Score>> {
        if !self.mends_one_of_a_few(program)? || !self.passes_all(program, self.passed.iter(), 1)? {
            return Ok(None);
        }
        let mut score = Score::default();
        for before in self.failed_runs() {
            let after = self.repeat(program, before)?;
            score.mended += usize::from(after.passed());
            score.unchanged += usize::from(after.stdout() == before.stdout());
        }
        Ok(Some(score))
    }

    /// It gives up at a run that is late, since more would follow.
    fn mends_one_of_a_few(&self, program: &Program) -> Result<bool> {
        for before in self.failed_runs().step_by(self.failed.len() / 8 + 1) {
            let after = self.repeat(program, before)?;
            if after.passed() || after.ran_out() {
                return Ok(after.passed());
            }
        }
        Ok(false)
    }

    /// The checks that have ruled out most edits are tried first.
    fn passes_all<'c>(
        &self,
        program: &Program,
        checks: impl Iterator<Item = &'c Check>,
        threads: usize,
    ) -> Result<bool> {
        let checks = checks.sorted_by_cached_key(|it| Reverse(it.kills.load(Ordering::Relaxed)));
        let fails = |check: &Check| {
            let fails = !self.repeat(program, &check.before)?.passed();
            check.kills.fetch_add(usize::from(fails), Ordering::Relaxed);
            Ok(fails)
        };
        Ok(!parallel::until(threads, checks, fails, |&fails| fails)?.contains(&true))
    }

    fn repeat(&self, program: &Program, before: &Run) -> Result<Run> {
        self.run(program, before.job.clone(), self.solving_time(before))
    }

    fn solving_time(&self, run: &Run) -> Duration {
        let time = if run.ran_out() { Duration::ZERO } else { run.outcome.clock_time };
        time.saturating_sub(self.subject.start_up())
    }

    /// `usual` is about what a real build needs. An edit that hangs is stopped long before the limit.
    fn run(&self, program: &Program, job: Job, usual: Duration) -> Result<Run> {
        let mut terms = Terms { time: Some(timing::LARGEST_LIMIT), ..self.subject.terms.clone() };
        let mut time = self.subject.patience(job.cases.len()) + timing::UNOPTIMISED * usual;
        if job.largest() > terms.problem.small_size() {
            time += timing::UNOPTIMISED_CASE;
        }
        if self.checks.is_some() {
            terms.memory = Some(terms.roomy_memory());
            time *= timing::CHECKED_SLOWDOWN;
        }
        program.run(job, &terms, time)
    }
}
