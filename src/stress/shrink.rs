//! Making a failing input smaller while it keeps its verdict.

use std::time::{Duration, Instant};

use anyhow::Result;
use itertools::Itertools;

use super::subject::{Failure, Subject};
use crate::problem::case::Case;
use crate::problem::generator::Generator;
use crate::problem::shape::Shape;
use crate::runner::Verdict;
use crate::runner::program::Run;

/// The sizes at which to search afresh, with how many cases to generate at each.
const FRESH_SEARCHES: [(usize, usize); 10] = [
    (1, 200),
    (2, 1000),
    (3, 1000),
    (4, 1000),
    (5, 1000),
    (6, 1000),
    (8, 300),
    (16, 300),
    (32, 300),
    (64, 300),
];
/// Up to this many candidates get a run each. More are screened, `SCREENED_AT_ONCE` to a run.
const MOST_TRIED_SINGLY: usize = 60;
const SCREENED_AT_ONCE: usize = 200;

pub struct Finding {
    pub failure: Failure,
    /// A later run on the same input that went another way, if there was one.
    pub contradiction: Option<Verdict>,
}

/// Shrinks a failure, then runs the result again.
pub fn minimise(subject: &mut Subject, found: Failure, seed: u64) -> Result<Finding> {
    let mut failure = Shrinker::run(subject, found.clone(), seed, true)?;
    if failure.run.verdict() == Verdict::TimeLimit {
        // A hasty shrink takes a late run for a hang. It may have been merely slow.
        let confirmed = subject.run(&failure.cases, subject.timeout)?;
        if let Some(failure) = confirmed.filter(|again| again.run.verdict() == Verdict::TimeLimit) {
            return Ok(Finding { failure, contradiction: None });
        }
        failure = Shrinker::run(subject, found, seed, false)?;
    }
    let contradiction = contradict(subject, &failure)?;
    Ok(Finding { failure, contradiction })
}

/// Repeats a run once, and some more while that is cheap, since a flaky program can fail twice.
fn contradict(subject: &mut Subject, failure: &Failure) -> Result<Option<Verdict>> {
    let started = Instant::now();
    for _ in 0..20 {
        match subject.run(&failure.cases, subject.timeout)? {
            None => return Ok(Some(Verdict::Accepted)),
            Some(again) if !alike(&again.run, &failure.run) => {
                return Ok(Some(again.run.verdict()));
            }
            Some(_) if started.elapsed() > Duration::from_millis(300) => break,
            Some(_) => {}
        }
    }
    Ok(None)
}

fn alike(a: &Run, b: &Run) -> bool {
    let first_wrong =
        |run: &Run| run.mismatch.as_ref().map(|wrong| (wrong.index, wrong.got.clone()));
    a.verdict() == b.verdict()
        && (a.verdict() != Verdict::WrongAnswer || first_wrong(a) == first_wrong(b))
}

struct Shrinker<'t, 'a> {
    subject: &'t mut Subject<'a>,
    best: Failure,
    deadline: Instant,
    /// Whether to stop a run well before the time-out.
    hasty: bool,
}

impl<'t, 'a> Shrinker<'t, 'a> {
    fn run(
        subject: &'t mut Subject<'a>,
        found: Failure,
        seed: u64,
        hasty: bool,
    ) -> Result<Failure> {
        let least = if found.run.verdict() == Verdict::TimeLimit { 10 } else { 3 };
        let time =
            (150 * subject.start_up()).clamp(Duration::from_secs(least), Duration::from_secs(20));
        let started = Instant::now();
        let mut shrinker = Self { subject, best: found, deadline: started + time, hasty };
        shrinker.drop_cases()?;
        shrinker.search_afresh(seed, started + time / 2)?;
        while shrinker.simplify_cases()? {
            shrinker.drop_cases()?;
        }
        Ok(shrinker.best)
    }

    /// Tries the first wrong case alone, then with what precedes it, then drops ever shorter spans.
    fn drop_cases(&mut self) -> Result<()> {
        let cases = self.best.cases.clone();
        let wrong =
            self.best.run.mismatch.as_ref().map_or(0, |wrong| wrong.index).min(cases.len() - 1);
        for first in [wrong, wrong.saturating_sub(1), 0].into_iter().dedup() {
            if wrong - first + 1 < cases.len() && self.adopt(&cases[first..=wrong])? {
                break;
            }
        }
        let mut width = self.best.cases.len() / 2;
        while width > 0 {
            let mut at = 0;
            while at < self.best.cases.len() && self.has_time() {
                let mut rest = self.best.cases.clone();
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
    fn search_afresh(&mut self, seed: u64, deadline: Instant) -> Result<()> {
        let largest = self.best.cases.iter().map(|case| case.size).max().unwrap_or(0);
        for (size, count) in FRESH_SEARCHES.into_iter().filter(|&(size, _)| size < largest) {
            let at_once = self.subject.largest_batch();
            let generator =
                Generator::new(self.subject.problem, seed.wrapping_add(1), Shape::Mixed, size);
            let cases = generator.take(count).unique().take(150 * at_once).collect_vec();
            for batch in cases.chunks(at_once) {
                if Instant::now() > deadline {
                    return Ok(());
                }
                if let Some(failure) =
                    self.subject.probe(batch)?.filter(|new| self.is_same_kind(new))
                {
                    let old = std::mem::replace(&mut self.best, failure);
                    self.drop_cases()?;
                    if self.best.cases.len() <= old.cases.len() {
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
        let before = self.best.cases.clone();
        for index in 0..before.len() {
            let mut resume = 0;
            while self.has_time() && self.simplify_once(index, &mut resume)? {}
        }
        Ok(self.best.cases != before)
    }

    /// `resume` is where the last call succeeded; the candidates before it are tried last.
    fn simplify_once(&mut self, index: usize, resume: &mut usize) -> Result<bool> {
        let case = &self.best.cases[index];
        let candidates = (self.subject.problem.simplify)(case)
            .into_iter()
            .filter(|new| new.weight() < case.weight());
        let candidates = candidates.unique().collect_vec();

        let at_once = SCREENED_AT_ONCE.min(self.subject.largest_batch());
        let can_screen =
            self.best.cases.len() == 1 && self.best.run.verdict() != Verdict::TimeLimit;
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
            let mut cases = self.best.cases.clone();
            cases[index] = candidate.clone();
            return self.adopt(&cases);
        }
        let Some(failure) = self.try_cases(candidates)? else { return Ok(false) };
        let suspect =
            failure.run.mismatch.and_then(|wrong| candidates.get(wrong.index..=wrong.index));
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

    fn try_cases(&mut self, cases: &[Case]) -> Result<Option<Failure>> {
        if !self.has_time() {
            return Ok(None);
        }
        let (timeout, patience) = (self.subject.timeout, self.subject.patience(cases.len()));
        let limit = match self.best.run.verdict() {
            _ if !self.hasty => timeout,
            Verdict::TimeLimit => patience,
            _ => timeout.min(patience + 2 * self.best.run.time),
        };
        self.subject.run(cases, limit)
    }

    fn is_same_kind(&self, failure: &Failure) -> bool {
        failure.run.verdict() == self.best.run.verdict()
    }

    fn has_time(&self) -> bool {
        Instant::now() < self.deadline
    }
}
