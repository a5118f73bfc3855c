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
use crate::tools::runner::{Run, Subject};

/// What the last hunt covered, and the diagnosis if anything failed.
pub fn stress(
    subject: &Subject,
    seed: u64,
    budget: Budget,
    progress: &dyn Fn(Progress),
) -> Result<(Coverage, Option<Diagnosis>)> {
    let hunt = Hunt::new(subject, seed, budget);
    let mut stress = Stress { hunt, seed, budget, progress, passed: 0 };
    let diagnosis = investigate(subject, &mut stress)?;
    Ok((Coverage { before_failure: stress.passed, ..stress.hunt.coverage }, diagnosis))
}

struct Stress<'a> {
    hunt: Hunt,
    seed: u64,
    budget: Budget,
    progress: &'a dyn Fn(Progress),
    /// How many cases had passed before the latest failure.
    passed: usize,
}

impl Inquiry for Stress<'_> {
    const IS_THOROUGH: bool = true;

    fn next_failure(&mut self, subject: &Subject) -> Result<Option<Run>> {
        if subject.terms.changes_from(&self.hunt.terms).is_some() {
            self.hunt = Hunt::new(subject, self.seed, self.budget);
        }
        let failure = self.hunt.next_failure(subject, self.progress)?;
        if failure.is_some() {
            self.passed = self.hunt.coverage.cases;
        }
        Ok(failure)
    }

    fn shrink(&mut self, subject: &Subject, failure: Run) -> Result<Option<Run>> {
        (self.progress)(Progress::Shrinking);
        let small = shrink::minimise(subject, failure)?;
        self.hunt.coverage.stalls += usize::from(small.is_none());
        Ok(small)
    }
}
