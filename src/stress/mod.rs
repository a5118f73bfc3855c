//! Looking for an input that a user's program gets wrong, and making it small.

mod shrink;
mod subject;

use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::ProgressBar;

pub use self::shrink::{Finding, minimise};
pub use self::subject::{Failure, Tester};
use crate::problem::Puzzle;
use crate::problem::generator::{Generator, Shape};

/// How many cases are tiny, at most, before the full range of sizes is tried.
const MOST_TINY_CASES: usize = 2000;

pub struct Budget {
    pub cases: usize,
    pub time: Duration,
}

/// Tries cases, tiny ones first. Returns how many, and the first failure.
pub fn hunt<P: Puzzle>(
    tester: &mut Tester<P>,
    seed: u64,
    budget: &Budget,
    progress: &ProgressBar,
) -> Result<(usize, Option<Failure>)> {
    let tiny = Generator::<P>::new(seed, Shape::Mixed, P::TINY_SIZE);
    let full = Generator::<P>::new(seed, Shape::Mixed, P::STATED_SIZE);
    let mut cases = tiny.take(MOST_TINY_CASES.min(budget.cases / 4)).chain(full).take(budget.cases);

    let (started, mut tried) = (Instant::now(), 0);
    while tried < budget.cases && started.elapsed() < budget.time {
        // Batches start small, so that a common bug is found in one that is quick to narrow down.
        let batch: Vec<_> =
            cases.by_ref().take(tester.largest_batch().min(2 * tried + 1)).collect();
        tried += batch.len();
        if let Some(failure) = tester.probe(&batch)? {
            return Ok((tried, Some(failure)));
        }
        progress.set_position(tried as u64);
    }
    Ok((tried, None))
}
