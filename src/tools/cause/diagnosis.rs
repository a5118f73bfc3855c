//! All that has been learned of a program that fails.

use super::finding::Finding;
use super::habit::{self, Habit};
use crate::tools::runner::Run;
use crate::tools::text::list;

pub struct Diagnosis {
    pub failure: Run,
    /// The first of them explains `failure`.
    pub findings: Vec<Finding>,
    /// Whether the survey saw a wrong answer.
    pub has_other_wrong_answers: bool,
    /// There is one if any finding is a habit.
    pub excuse: Option<Excuse>,
}

/// How the terms were changed, so that a program's habits do no harm.
pub struct Excuse {
    /// Such as "with one case a run".
    pub changes: String,
    /// Whether it passes then.
    pub is_enough: bool,
}

impl Diagnosis {
    pub fn new(failure: Run, findings: Vec<Finding>) -> Self {
        Self { failure, findings, has_other_wrong_answers: false, excuse: None }
    }

    /// Adds the `habits` that were excused on the way to this failure, in the order in which they
    /// were found.
    pub fn after(mut self, habits: Vec<Habit>) -> Self {
        if !habits.is_empty() {
            let changes = list(habits.iter().map(|habit| habit.change));
            self.excuse = Some(Excuse { changes, is_enough: self.findings.is_empty() });
        }
        self.findings.extend(habits.into_iter().rev().map(|habit| habit.finding));
        self
    }

    /// Whether one wrong token or statement could be the reason for each finding.
    pub fn may_be_a_slip(&self) -> bool {
        let mut causes = self.findings.iter().map(|finding| finding.cause);
        !causes.any(|cause| cause.needs_another_search() || habit::needs_new_code(cause))
    }
}
