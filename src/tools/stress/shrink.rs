//! Making a failing input smaller, while it fails in the same way.

use std::iter::once;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;

use crate::tools::problem::{Case, Generator, Shape, ladder, survey_cases};
use crate::tools::runner::{Run, Subject};
use crate::tools::timing::{self, Quota};

/// The sizes at which to search afresh, and how many cases to generate at each.
const FRESH_SIZES: [usize; 10] = [1, 2, 3, 4, 5, 6, 8, 16, 32, 64];
const FRESH_CASES: usize = 500;
/// A sanitizer is slow to write its report, so that counts as this many runs.
const RUNS_IN_A_REPORT: usize = 5;

/// Shrinks a failure, and adds what the checked build finds in the result. It gives `None` if a
/// broken limit does not repeat: the machine may have stalled.
pub fn minimise(subject: &Subject, found: Run) -> Result<Option<Run>> {
    let is_over_limit = found.verdict.is_over_limit();
    let quota = if is_over_limit { timing::SHRINKING_A_HANG } else { timing::SHRINKING };
    let mut shrinker =
        Shrinker { subject, best: found.clone(), quota, started: subject.now(), runs: 0.into() };
    shrinker.drop_cases()?;
    shrinker.search_afresh()?;
    while shrinker.simplify_cases()? {
        shrinker.drop_cases()?;
    }

    let small =
        if is_over_limit { confirm(subject, shrinker.best, found)? } else { Some(shrinker.best) };
    let Some(mut small) = small else { return Ok(None) };
    if small.fault.is_none() {
        let time = if is_over_limit { timing::CHECKED_HANG } else { timing::CHECKED_RUN };
        subject.check(&mut small, time)?;
    }
    Ok(Some(small))
}

/// The shrinker stops a late run early, to save time. So here an input runs alone, with the whole time
/// limit. If a large case failed, we first try rising sizes with many routes, to show a smaller one.
fn confirm(subject: &Subject, small: Run, found: Run) -> Result<Option<Run>> {
    let problem = subject.terms.problem;
    let is_large = small.job.cases.len() == 1 && !small.job.is_tiny(&subject.terms);
    let mut inputs = Vec::new();
    if is_large {
        inputs.extend(ladder(problem).map(|case| vec![case]));
    }
    inputs.extend([small.job.cases.to_vec(), found.job.cases.to_vec()]);
    for cases in inputs.into_iter().unique() {
        let time = if cases.len() > 1 { found.limits.time } else { subject.terms.limits().time };
        let again = subject.run(&cases, time)?;
        if again.verdict.is_over_limit() || (cases == *found.job.cases && !again.passed()) {
            return Ok(Some(again));
        }
    }
    Ok(None)
}

struct Shrinker<'a> {
    subject: &'a Subject<'a>,
    best: Run,
    quota: Quota,
    started: Duration,
    runs: AtomicUsize,
}

impl Shrinker<'_> {
    /// Tries the first wrong case alone, then with what precedes it, then drops ever shorter spans.
    fn drop_cases(&mut self) -> Result<()> {
        let cases = self.best.job.cases.clone();
        let wrong = self.best.first_wrong_case();
        let starts = [wrong, wrong.saturating_sub(1), 0].into_iter().dedup();
        let spans = starts.map(|first| cases[first..=wrong].to_vec());
        self.adopt_first(spans.filter(|span| span.len() < cases.len()), self.quota)?;

        let mut width = self.best.job.cases.len() / 2;
        while width > 0 {
            let cases = self.best.job.cases.clone();
            let without =
                |at: usize| [&cases[..at], &cases[cases.len().min(at + width)..]].concat();
            let rests = (0..cases.len()).step_by(width).map(without).filter(|it| !it.is_empty());
            if !self.adopt_first(rests, self.quota)? {
                width /= 2;
            }
        }
        Ok(())
    }

    /// Small edits often cannot reach a smaller failure that new cases find at once.
    fn search_afresh(&mut self) -> Result<()> {
        let problem = self.subject.terms.problem;
        let at_once = self.subject.batch_for(timing::BATCH);
        let is_wanted = |size: usize| size < self.best.job.largest();
        let sizes = FRESH_SIZES.into_iter().filter(|&size| is_wanted(size)).collect_vec();
        let mut surveyed = Vec::new();
        if !self.best.job.is_tiny(&self.subject.terms) {
            let is_small = |case: &Case| case.size <= problem.small_size() && is_wanted(case.size);
            surveyed.extend(survey_cases(problem).filter(is_small).take(30 * at_once));
        }
        let of_size = |size| {
            let cases = Generator::new(problem, 1, Shape::Mixed, size).take(FRESH_CASES);
            cases.unique().take(100 * at_once).collect_vec()
        };
        let lists = once(surveyed).chain(sizes.into_iter().map(of_size));
        let mut batches =
            lists.flat_map(|list| list.chunks(at_once).map(<[Case]>::to_vec).collect_vec());

        let old = self.best.clone();
        while self.adopt_first(batches.by_ref(), self.quota.third())? {
            self.drop_cases()?;
            if self.best.job.cases.len() <= old.job.cases.len() {
                break;
            }
            self.best = old.clone();
        }
        Ok(())
    }

    /// Simplifies each case as far as it goes, and tells whether anything changed.
    fn simplify_cases(&mut self) -> Result<bool> {
        let before = self.best.job.cases.clone();
        for index in 0..before.len() {
            while self.simplify_once(index)? {}
        }
        Ok(self.best.job.cases != before)
    }

    fn simplify_once(&mut self, index: usize) -> Result<bool> {
        let cases = self.best.job.cases.clone();
        let mut simpler = self.subject.terms.problem.simplify(&cases[index]);
        simpler.retain(|new| new.weight() < cases[index].weight());
        let with = |new: Case| [&cases[..index], &[new], &cases[index + 1..]].concat();
        self.adopt_first(simpler.into_iter().unique().map(with), self.quota)
    }

    /// Makes the first of `inputs` that fails in the same way the best. It tells whether one did.
    fn adopt_first(
        &mut self,
        inputs: impl Iterator<Item = Vec<Case>> + Send,
        quota: Quota,
    ) -> Result<bool> {
        let inputs = inputs.take_while(|_| self.may_go_on(quota));
        let runs =
            self.subject.run_each(inputs, |it| self.attempt(it), |run| self.is_alike(run))?;
        let Some(alike) = runs.into_iter().find(|run| self.is_alike(run)) else { return Ok(false) };
        self.best = alike;
        Ok(true)
    }

    fn attempt(&self, cases: &[Case]) -> Result<Run> {
        self.runs.fetch_add(1, Ordering::Relaxed);
        let mut time = self.subject.patience(cases.len());
        if !self.best.verdict.is_over_limit() {
            time += 2 * self.best.outcome.clock_time;
        }
        let mut run = self.subject.run(cases, time)?;
        if self.best.fault.is_some() {
            self.runs.fetch_add(RUNS_IN_A_REPORT, Ordering::Relaxed);
            run = self.subject.checked(run)?;
        }
        Ok(run)
    }

    /// Whether `run` fails as the best one does. If that has a bad index, this must have one too. A
    /// search that never ends may run out of time or of memory, so those two count as the same.
    fn is_alike(&self, run: &Run) -> bool {
        let best = &self.best;
        match best.undefined_behaviour() {
            Some(fault) => {
                run.sign_of(fault.kind).is_some() && !run.passed() && !run.verdict.is_over_limit()
            }
            None if best.verdict.is_over_limit() && !best.finished() => run.verdict.is_over_limit(),
            None => run.verdict == best.verdict,
        }
    }

    fn may_go_on(&self, quota: Quota) -> bool {
        quota.allows(self.runs.load(Ordering::Relaxed), self.subject.now() - self.started)
    }
}
