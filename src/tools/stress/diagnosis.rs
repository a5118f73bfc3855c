//! All that `stress` has learned of a program that fails.

use crate::tools::cause::{Explained, Finding};
use crate::tools::runner::{Run, Terms};

pub struct Diagnosis {
    pub failure: Run,
    /// The first of them explains `failure`.
    pub findings: Vec<Finding>,
    /// There is one if any finding is a habit.
    pub excuse: Option<Excuse>,
}

/// The terms under which a program's habits do no harm.
pub struct Excuse {
    pub terms: Terms,
    /// Whether it passes under them.
    pub is_enough: bool,
}

impl Diagnosis {
    /// `habits` are in the order in which they were found. The failure is the last that was found.
    pub fn new(explained: Explained, habits: Vec<Finding>, excuse: Option<Excuse>) -> Self {
        let Explained { failure, mut findings } = explained;
        findings.extend(habits.into_iter().rev());
        Self { failure, findings, excuse }
    }
}
