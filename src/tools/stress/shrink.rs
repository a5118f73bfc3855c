//! Making a failing input smaller while it keeps its verdict.

use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;

use crate::tools::problem::case::Case;
use crate::tools::problem::generator::Generator;
use crate::tools::problem::shape::Shape;
use crate::tools::runner::run::Run;
use crate::tools::runner::subject::{Subject, Trial};
use crate::tools::runner::verdict::Verdict;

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

/// The time for shrinking, for a program that starts at once and for one that is slow to start.
const LEAST_TIME: Duration = Duration::from_secs(3);
const MOST_TIME: Duration = Duration::from_secs(12);
/// A program that fails half the time fails this many times in a row once in 4,096.
const REPEATS: usize = 12;
const TIME_FOR_REPEATS: Duration = Duration::from_secs(4);

/// Shrinks a failure. Also returns the verdict of a later run that went another way, if one did.
pub fn minimise(
    subject: &mut Subject,
    found: Trial,
    seed: u64,
) -> Result<(Trial, Option<Verdict>)> {
    if found.run.verdict == Verdict::TimeLimit && found.run.finished() {
        // It is near the limit already. A smaller input would fail only on a busy machine.
        return Ok((found, None));
    }
    let mut small = Shrinker::run(subject, found.clone(), seed)?;
    if found.run.verdict.is_over_limit() && small.cases != found.cases {
        // The shrinker took a late run for a hang. The result must be well past the real limit.
        let stop_after = subject.terms.limits.time.saturating_mul(2).max(found.run.outcome.time);
        let again = subject.run(&small.cases, stop_after)?;
        let is_clear = again.run.verdict == Verdict::MemoryLimit || !again.run.finished();
        small = if again.run.verdict.is_over_limit() && is_clear { again } else { found };
    }
    let contradiction = contradict(subject, &small)?;
    Ok((small, contradiction))
}

/// Runs the input again and again, since a flaky program can fail twice. Time and memory vary by
/// themselves, so a run that breaks a limit shows nothing.
fn contradict(subject: &mut Subject, trial: &Trial) -> Result<Option<Verdict>> {
    let (deadline, limit) = (subject.now() + TIME_FOR_REPEATS, subject.terms.limits.time);
    let (stop_after, repeats) = match trial.run.verdict {
        Verdict::MemoryLimit | Verdict::UndefinedBehaviour => return Ok(None),
        Verdict::TimeLimit => (subject.patience(1).min(limit / 4), REPEATS / 2),
        _ => (limit.max(2 * trial.run.outcome.time), REPEATS),
    };
    for _ in 0..repeats {
        let again = subject.run(&trial.cases, stop_after)?.run;
        if !again.verdict.is_over_limit() && !alike(&again, &trial.run) {
            return Ok(Some(again.verdict));
        } else if subject.now() > deadline {
            break;
        }
    }
    Ok(None)
}

fn alike(a: &Run, b: &Run) -> bool {
    let first_wrong =
        |run: &Run| run.mismatch.as_ref().map(|wrong| (wrong.index, wrong.got.clone()));
    a.verdict == b.verdict
        && (a.verdict != Verdict::WrongAnswer || first_wrong(a) == first_wrong(b))
}

struct Shrinker<'s, 'a> {
    subject: &'s mut Subject<'a>,
    best: Trial,
    deadline: Duration,
}

impl<'s, 'a> Shrinker<'s, 'a> {
    fn run(subject: &'s mut Subject<'a>, found: Trial, seed: u64) -> Result<Trial> {
        let time = (150 * subject.quickest.unwrap_or_default()).clamp(LEAST_TIME, MOST_TIME);
        let started = subject.now();
        let mut shrinker = Self { subject, best: found, deadline: started + time };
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
    fn search_afresh(&mut self, seed: u64, deadline: Duration) -> Result<()> {
        let largest = self.best.largest();
        for (size, count) in FRESH_SEARCHES.into_iter().filter(|&(size, _)| size < largest) {
            let at_once = self.largest_batch();
            let generator = Generator::new(
                self.subject.terms.problem,
                seed.wrapping_add(1),
                Shape::Mixed,
                size,
            );
            let cases = generator.take(count).unique().take(150 * at_once).collect_vec();
            for batch in cases.chunks(at_once) {
                if self.subject.now() > deadline {
                    return Ok(());
                }
                if let Some(failure) = self.try_cases(batch)?.filter(|new| self.is_same_kind(new)) {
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
        let candidates = (self.subject.terms.problem.simplify)(case)
            .into_iter()
            .filter(|new| new.weight() < case.weight());
        let candidates = candidates.unique().collect_vec();

        let at_once = SCREENED_AT_ONCE.min(self.largest_batch());
        let can_screen = self.best.cases.len() == 1 && !self.best.run.verdict.is_over_limit();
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

    /// A run on `cases`, if there is time for one and it fails.
    fn try_cases(&mut self, cases: &[Case]) -> Result<Option<Trial>> {
        if !self.has_time() {
            return Ok(None);
        }
        let (best, patience) = (&self.best.run, self.subject.patience(cases.len()));
        let extra =
            if best.verdict.is_over_limit() { Duration::ZERO } else { 2 * best.outcome.time };
        let mut trial = self.subject.run(cases, patience + extra)?;
        if best.verdict == Verdict::UndefinedBehaviour {
            self.subject.sanitize(&mut trial, LEAST_TIME / 3)?;
        }
        Ok(Some(trial).filter(|trial| trial.run.verdict != Verdict::Accepted))
    }

    /// A search that never ends may break either limit first. And a wrong answer is better evidence
    /// than a sanitizer's word.
    fn is_same_kind(&self, trial: &Trial) -> bool {
        let (best, new) = (self.best.run.verdict, trial.run.verdict);
        new == best
            || (best.is_over_limit() && new.is_over_limit() && !self.best.run.finished())
            || (best, new) == (Verdict::UndefinedBehaviour, Verdict::WrongAnswer)
    }

    /// The most cases that one run should get.
    fn largest_batch(&self) -> usize {
        self.subject.cases_in(LEAST_TIME / 10).clamp(1, self.subject.largest_batch())
    }

    fn has_time(&self) -> bool {
        self.subject.now() < self.deadline
    }
}
