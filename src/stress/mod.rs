//! Looking for an input that a user's program gets wrong, and making it small.

mod shrink;
mod subject;

use std::time::{Duration, Instant};

use anyhow::Result;

pub use self::shrink::{Finding, minimise};
pub use self::subject::{Failure, Subject};
use crate::problem::generator::Generator;
use crate::problem::shape::Shape;

/// How many cases are tiny, at most, before the full range of sizes is tried.
const MOST_TINY_CASES: usize = 2000;

pub struct Budget {
    pub cases: usize,
    pub time: Duration,
}

/// Tries cases, tiny ones first. Returns how many, and the first failure.
pub fn hunt(
    subject: &mut Subject,
    seed: u64,
    budget: &Budget,
    progress: impl Fn(usize),
) -> Result<(usize, Option<Failure>)> {
    let tiny = Generator::new(subject.problem, seed, Shape::Mixed, subject.problem.tiny_size);
    let full = Generator::new(subject.problem, seed, Shape::Mixed, subject.problem.stated_size);
    let mut cases = tiny.take(MOST_TINY_CASES.min(budget.cases / 4)).chain(full).take(budget.cases);

    let (started, mut tried) = (Instant::now(), 0);
    while tried < budget.cases && started.elapsed() < budget.time {
        // Batches start small, so that a common bug is found in one that is quick to narrow down.
        let batch: Vec<_> =
            cases.by_ref().take(subject.largest_batch().min(2 * tried + 1)).collect();
        tried += batch.len();
        if let Some(failure) = subject.probe(&batch)? {
            return Ok((tried, Some(failure)));
        }
        progress(tried);
    }
    Ok((tried, None))
}
