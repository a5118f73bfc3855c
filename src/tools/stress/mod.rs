//! `stress`: hunt for an input that a program gets wrong, shrink it, name the cause, and report.

mod coverage;
mod hunt;
mod plan;
mod report;
mod shrink;
#[cfg(test)]
mod tests;

use anyhow::Result;

pub use self::coverage::Coverage;
pub use self::hunt::{Budget, Hunt, Progress};
pub use self::report::{Report, report};
use crate::tools::cause::{Diagnosis, Inquiry, investigate};
use crate::tools::runner::Subject;

/// What the last hunt covered, and the diagnosis if anything failed.
pub fn stress(
    subject: &Subject,
    seed: u64,
    budget: Budget,
    progress: &dyn Fn(Progress),
) -> Result<(Coverage, Option<Diagnosis>)> {
    let mut hunt = Hunt::new(subject, seed, budget, progress);
    let Some(failure) = hunt.next_failure(subject)? else { return Ok((hunt.coverage, None)) };
    let diagnosis = investigate(subject, failure, &mut hunt)?;
    Ok((hunt.coverage, diagnosis))
}
