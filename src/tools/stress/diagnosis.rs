//! All that `stress` has learned of a program that fails.

use crate::tools::cause::{Explained, Finding};
use crate::tools::runner::{Run, Terms};

pub struct Diagnosis {
    pub failure: Run,
    /// The first of them explains `failure`.
    pub findings: Vec<Finding>,
    /// Whether the survey saw a wrong answer.
    pub has_other_wrong_answers: bool,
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
        let Explained { failure, mut findings, has_other_wrong_answers } = explained;
        findings.extend(habits.into_iter().rev());
        Self { failure, findings, has_other_wrong_answers, excuse }
    }
}
