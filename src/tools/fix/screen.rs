//! Ruling out edits cheaply: a list of inputs for their quick builds, with those that rule out most first.

use std::cmp::Reverse;
use std::iter;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;

use crate::tools::language::Language;
use crate::tools::problem::Case;
use crate::tools::process::Ending;
use crate::tools::runner::{Job, Program, Run, Runner, Subject, Terms};
use crate::tools::stress::Plan;
use crate::tools::{parallel, timing};

/// The unchanged source in a pack is checked on this many inputs.
const CONTROLS: usize = 3;

pub struct Screen {
    terms: Terms,
    /// Whether the quick builds have sanitizers.
    pub sanitize: bool,
    checks: Vec<Check>,
    /// The checks that an edit must pass to be of any help. The last is the shortest that the unchanged
    /// source fails.
    first: Vec<usize>,
}

struct Check {
    job: Job,
    stop_after: Duration,
    /// How the unchanged source did. To save time, it is not tried on the large cases.
    before: Option<Run>,
    /// How many edits it has ruled out.
    kills: AtomicUsize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    FailedFirst,
    FailedLater,
    Passed,
}

impl Screen {
    /// `failures` are runs of real builds, and `unchanged` is a quick build of the subject's source.
    pub fn new(
        subject: &Subject,
        failures: &[Run],
        unchanged: &Program,
        sanitize: bool,
        seed: u64,
    ) -> Result<Self> {
        let terms = &subject.terms;
        let starts_slowly = matches!(terms.language, Some(Language::Java | Language::Python));
        let mut plan = Plan::new(terms.problem, seed, if starts_slowly { 30 } else { 100 });
        let cases = iter::from_fn(|| plan.next_batch(1)).flatten();
        let (small, large): (Vec<Case>, Vec<Case>) =
            cases.partition(|case| is_small(case.size, terms));
        let batch = (!terms.single).then_some(&small[..]);
        let check = |cases: &[Case]| Check::new(subject, Job::of(cases, terms), Duration::ZERO);

        let mut screen =
            Self { terms: terms.clone(), sanitize, checks: Vec::new(), first: Vec::new() };
        failures.iter().for_each(|failure| screen.add(subject, failure));
        screen.checks.extend(small.chunks(1).chain(batch).map(check));
        let before = parallel::each(screen.checks.iter(), |it| screen.run(unchanged, it))?;
        for (check, run) in screen.checks.iter_mut().zip(before) {
            check.before = Some(run);
        }
        screen.first = screen.choose_first_checks();
        screen.checks.extend(large.chunks(1).map(check));
        Ok(screen)
    }

    /// Learns from a real build's `failure`.
    pub fn add(&mut self, subject: &Subject, failure: &Run) {
        let time = if failure.ran_out() { Duration::ZERO } else { failure.outcome.time };
        let check = Check::new(subject, Job::of(&failure.job.cases, &self.terms), time);
        self.checks.push(Check { kills: 1.into(), ..check });
    }

    /// Many edits hang. If the failure is large, a small input shows that sooner.
    fn choose_first_checks(&self) -> Vec<usize> {
        let those = |passed: bool| {
            self.checks.iter().positions(move |it| it.passed_before() == Some(passed))
        };
        let length = |&index: &usize| self.checks[index].job.input.len();
        let failed = those(false).min_by_key(length).unwrap_or(0);
        let is_large = !is_small(self.checks[failed].job.largest(), &self.terms);
        those(true).take(if is_large { 2 } else { 0 }).chain([failed]).collect()
    }

    pub fn reach(&self, program: &Program) -> Result<Reach> {
        for &index in &self.first {
            if !self.run(program, &self.checks[index])?.passed() {
                return Ok(Reach::FailedFirst);
            }
        }
        let others = (0..self.checks.len()).filter(|index| !self.first.contains(index));
        Ok(if self.passes_all(program, others.map(|index| &self.checks[index]))? {
            Reach::Passed
        } else {
            Reach::FailedLater
        })
    }

    /// Whether the unchanged source does as well in a pack as it does alone.
    pub fn trusts(&self, control: &Program) -> Result<bool> {
        let known = self.checks.iter().filter_map(|check| Some((check, check.before.as_ref()?)));
        let finished = known.filter(|(_, alone)| alone.finished());
        for (check, alone) in finished.sorted_by_key(|(_, alone)| !alone.passed()).take(CONTROLS) {
            let packed = self.run(control, check)?;
            if !packed.finished() || (alone.passed() && !packed.passed()) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Of the checks that the unchanged source fails, how many `program` mends, and then how many it
    /// leaves as they were. It is `None` if `program` mends none, or breaks another check.
    pub fn help_of(&self, program: &Program) -> Result<Option<(usize, usize)>> {
        let those =
            |passed: bool| self.checks.iter().filter(move |it| it.passed_before() == Some(passed));
        if !self.passes_all(program, those(true))? {
            return Ok(None);
        }
        let (mut mended, mut same) = (0, 0);
        for check in those(false) {
            let run = self.run(program, check)?;
            mended += usize::from(run.passed());
            same +=
                usize::from(check.before.as_ref().is_some_and(|it| it.stdout() == run.stdout()));
        }
        Ok((mended > 0).then_some((mended, same)))
    }

    /// The checks that most programs have failed are tried first.
    fn passes_all<'a>(
        &self,
        program: &Program,
        checks: impl Iterator<Item = &'a Check>,
    ) -> Result<bool> {
        for check in checks.sorted_by_cached_key(|it| Reverse(it.kills.load(Ordering::Relaxed))) {
            if !self.run(program, check)?.passed() {
                check.kills.fetch_add(1, Ordering::Relaxed);
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn run(&self, program: &Program, check: &Check) -> Result<Run> {
        let mut terms = self.terms.clone();
        let mut time = check.stop_after;
        if self.sanitize {
            terms.memory = Some(terms.roomy_memory());
            time *= timing::SANITIZED_SLOWDOWN;
        }
        // Only the real build is held to the time limit.
        terms.time = Some(timing::LARGEST_LIMIT);
        let run = program.run(check.job.clone(), &terms, time)?;
        // On a busy machine, a run can be stopped before it has had the processor.
        if run.outcome.ending == Ending::TimedOut && run.outcome.processor_time < time / 3 {
            return program.run(run.job, &terms, time + self.terms.limits().time);
        }
        Ok(run)
    }
}

impl Check {
    /// `time` is what a real build took, if we know. An edit that hangs is stopped long before the limit.
    fn new(subject: &Subject, job: Job, time: Duration) -> Self {
        let mut stop_after = subject.patience(job.cases.len()) + timing::UNOPTIMISED * time;
        if !is_small(job.largest(), &subject.terms) {
            stop_after += timing::UNOPTIMISED_CASE;
        }
        Self { job, stop_after, before: None, kills: 0.into() }
    }

    fn passed_before(&self) -> Option<bool> {
        self.before.as_ref().map(Run::passed)
    }
}

fn is_small(size: usize, terms: &Terms) -> bool {
    size <= 2 * terms.problem.facts().tiny_size
}
