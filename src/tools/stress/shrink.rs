//! Making a failing input smaller while it keeps its verdict.

use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;

use crate::tools::problem::case::Case;
use crate::tools::problem::generator::{Generator, ladder};
use crate::tools::problem::shape::Shape;
use crate::tools::runner::run::Run;
use crate::tools::runner::subject::Subject;
use crate::tools::runner::verdict::Verdict;
use crate::tools::timing;

/// The sizes at which to search afresh, and how many cases to generate at each.
const FRESH_SIZES: [usize; 10] = [1, 2, 3, 4, 5, 6, 8, 16, 32, 64];
const FRESH_CASES: usize = 500;
/// Up to this many candidates get a run each. More are screened, `SCREENED_AT_ONCE` to a run.
const MOST_TRIED_SINGLY: usize = 60;
const SCREENED_AT_ONCE: usize = 200;

/// Shrinks a failure, and adds what the sanitized build finds in the result. It takes a third of the
/// time until `end`. A broken limit that does not repeat gives `None`: the machine may have stalled.
pub fn minimise(subject: &Subject, found: Run, end: Duration) -> Result<Option<Run>> {
    let started = subject.now();
    let is_over_limit = found.verdict.is_over_limit();
    // Confirming a broken limit takes long, which leaves little time to shrink it.
    let time =
        timing::SHRINKING.min(end.saturating_sub(started) / 3) / if is_over_limit { 5 } else { 1 };
    let mut shrinker = Shrinker { subject, best: found.clone(), deadline: started + time };
    shrinker.drop_cases()?;
    shrinker.search_afresh(started + time / 2)?;
    while shrinker.simplify_cases()? {
        shrinker.drop_cases()?;
    }

    let small =
        if is_over_limit { confirm(subject, shrinker.best, found)? } else { Some(shrinker.best) };
    let Some(mut small) = small else { return Ok(None) };
    if small.fault.is_none() {
        // A program that hangs would use up all the time that it is given.
        subject.sanitize(&mut small, timing::SANITIZED_RUN / if is_over_limit { 3 } else { 1 })?;
    }
    Ok(Some(small))
}

/// The shrinker stops a late run early, to save time. So here an input gets the whole time limit.
/// If a large case failed, we first try rising sizes with many routes, to show a smaller one.
fn confirm(subject: &Subject, small: Run, found: Run) -> Result<Option<Run>> {
    let problem = subject.terms.problem;
    let is_large = small.job.cases.len() == 1 && small.job.largest() > problem.tiny_size;
    let rungs = ladder(problem).filter(|_| is_large).map(|case| vec![case]);
    for cases in rungs.chain([small.job.cases, found.job.cases]).unique() {
        let time = if cases.len() > 1 { found.limits.time } else { subject.terms.limits.time };
        let again = subject.run(&cases, time)?;
        if again.verdict.is_over_limit() {
            return Ok(Some(again));
        }
    }
    Ok(None)
}

struct Shrinker<'a> {
    subject: &'a Subject<'a>,
    best: Run,
    deadline: Duration,
}

impl Shrinker<'_> {
    /// Tries the first wrong case alone, then with what precedes it, then drops ever shorter spans.
    fn drop_cases(&mut self) -> Result<()> {
        let cases = self.best.job.cases.clone();
        let wrong = self.best.mismatch.as_ref().map_or(0, |wrong| wrong.index).min(cases.len() - 1);
        for first in [wrong, wrong.saturating_sub(1), 0].into_iter().dedup() {
            if wrong - first + 1 < cases.len() && self.adopt(&cases[first..=wrong])? {
                break;
            }
        }
        let mut width = self.best.job.cases.len() / 2;
        while width > 0 {
            let mut at = 0;
            while at < self.best.job.cases.len() && self.has_time() {
                let mut rest = self.best.job.cases.clone();
                rest.drain(at..rest.len().min(at + width));
                if rest.is_empty() || !self.adopt(&rest)? {
                    at += width;
                }
            }
            width /= 2;
        }
        Ok(())
    }

    /// Small edits often cannot reach a smaller failure that new cases find at once.
    fn search_afresh(&mut self, deadline: Duration) -> Result<()> {
        let sizes = FRESH_SIZES.into_iter().filter(|&size| size < self.best.job.largest());
        for size in sizes.filter(|&size| self.can_shrink_to(size)).collect_vec() {
            let at_once = self.largest_batch();
            let generator = Generator::new(self.subject.terms.problem, 1, Shape::Mixed, size);
            let cases = generator.take(FRESH_CASES).unique().take(100 * at_once).collect_vec();
            for batch in cases.chunks(at_once) {
                if self.subject.now() > deadline {
                    return Ok(());
                }
                if let Some(failure) = self.try_cases(batch)?.filter(|new| self.is_same_kind(new)) {
                    let old = std::mem::replace(&mut self.best, failure);
                    self.drop_cases()?;
                    if self.best.job.cases.len() <= old.job.cases.len() {
                        return Ok(());
                    }
                    self.best = old;
                }
            }
        }
        Ok(())
    }

    /// Simplifies each case as far as it goes, and tells whether anything changed.
    fn simplify_cases(&mut self) -> Result<bool> {
        let before = self.best.job.cases.clone();
        let count = if self.can_shrink_to(self.best.job.largest()) { before.len() } else { 0 };
        for index in 0..count {
            let mut resume = 0;
            while self.has_time() && self.simplify_once(index, &mut resume)? {}
        }
        Ok(self.best.job.cases != before)
    }

    /// `resume` is where the last call succeeded; the candidates before it are tried last.
    fn simplify_once(&mut self, index: usize, resume: &mut usize) -> Result<bool> {
        let case = &self.best.job.cases[index];
        let candidates = (self.subject.terms.problem.simplify)(case)
            .into_iter()
            .filter(|new| new.weight() < case.weight());
        let candidates = candidates.unique().collect_vec();

        let at_once = SCREENED_AT_ONCE.min(self.largest_batch());
        let can_screen = self.best.job.cases.len() == 1 && !self.best.verdict.is_over_limit();
        let at_once = if can_screen && candidates.len() > MOST_TRIED_SINGLY { at_once } else { 1 };
        let mut groups = candidates.chunks(at_once).enumerate().collect_vec();
        let start = groups.len().min(*resume / at_once);
        groups.rotate_left(start);
        for (position, group) in groups {
            if self.adopt_any(index, group)? {
                *resume = position * at_once;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Puts one of `candidates` in place of the case at `index`. One run rules out many.
    fn adopt_any(&mut self, index: usize, candidates: &[Case]) -> Result<bool> {
        if let [candidate] = candidates {
            let mut cases = self.best.job.cases.clone();
            cases[index] = candidate.clone();
            return self.adopt(&cases);
        }
        let Some(failure) = self.try_cases(candidates)? else { return Ok(false) };
        let suspect = failure.mismatch.and_then(|wrong| candidates.get(wrong.index..=wrong.index));
        let (front, back) = candidates.split_at(candidates.len() / 2);
        for group in suspect.into_iter().chain([front, back]) {
            if self.adopt_any(index, group)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Makes `cases` the best so far, if they fail as the best does.
    fn adopt(&mut self, cases: &[Case]) -> Result<bool> {
        let failure = self.try_cases(cases)?.filter(|new| self.is_same_kind(new));
        Ok(failure.map(|failure| self.best = failure).is_some())
    }

    /// A run on `cases`, if there is time for one and it fails.
    fn try_cases(&mut self, cases: &[Case]) -> Result<Option<Run>> {
        if !self.has_time() {
            return Ok(None);
        }
        let best = &self.best;
        let patience = self.subject.patience(cases.len());
        let extra =
            if best.verdict.is_over_limit() { Duration::ZERO } else { 2 * best.outcome.time };
        let mut run = self.subject.run(cases, patience + extra)?;
        if best.verdict == Verdict::UndefinedBehaviour {
            self.subject.sanitize(&mut run, timing::SANITIZED_RUN)?;
        }
        Ok(Some(run).filter(|run| run.verdict != Verdict::Accepted))
    }

    /// A search that never ends may break either limit first. And a wrong answer is better evidence
    /// than a sanitizer's word.
    fn is_same_kind(&self, run: &Run) -> bool {
        let best = self.best.verdict;
        let new = run.verdict;
        new == best
            || (best.is_over_limit() && new.is_over_limit() && !self.best.finished())
            || (best, new) == (Verdict::UndefinedBehaviour, Verdict::WrongAnswer)
    }

    /// A late run on a tiny case is a hang. On a larger case, it may be well within the limit.
    fn can_shrink_to(&self, size: usize) -> bool {
        !self.best.verdict.is_over_limit() || size <= self.subject.terms.problem.tiny_size
    }

    /// The most cases that one run should get.
    fn largest_batch(&self) -> usize {
        self.subject.batch_for(timing::SHRINKING / 10)
    }

    fn has_time(&self) -> bool {
        self.subject.now() < self.deadline
    }
}
