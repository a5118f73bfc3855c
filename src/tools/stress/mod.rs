//! `stress`: hunt for an input that a program gets wrong, shrink it, name the cause, and report.

mod coverage;
pub mod hunt;
pub mod report;
mod shrink;
#[cfg(test)]
mod tests;

use anyhow::Result;

use self::coverage::Coverage;
use self::hunt::{Budget, Hunt};
use self::shrink::minimise;
use crate::tools::cause::{Finding, diagnose, habits};
use crate::tools::runner::subject::{Subject, Trial};
use crate::tools::runner::terms::Manner;
use crate::tools::timing;

pub enum Progress {
    /// This many cases have passed, of this many.
    Passed(usize, usize),
    Shrinking,
}

pub struct Failure {
    pub trial: Trial,
    /// How many cases had passed before it.
    pub passed: usize,
    pub findings: Vec<Finding>,
    /// The manner of the last hunt, and whether that hunt passed.
    pub manner: Manner,
    pub is_right_otherwise: bool,
}

/// What the last hunt covered, and the deepest failure.
pub fn stress(
    subject: &Subject,
    seed: u64,
    budget: Budget,
    progress: &dyn Fn(Progress),
) -> Result<(Coverage, Option<Failure>)> {
    let mut hunt = Hunt::new(subject.clone(), seed, budget);
    let (mut findings, mut shown, mut is_right_otherwise) = (Vec::new(), None, true);
    while let Some(found) = hunt.next_failure(progress)? {
        let (subject, passed) = (&hunt.subject, hunt.coverage.cases);
        let mut habits = habits(subject, &found, &findings)?;
        if let Some(Finding { evidence, .. }) = habits.first_mut() {
            shown = Some((evidence.trial.take().unwrap_or(found), passed));
            let excuse = evidence.excuse;
            findings.extend(habits);
            // Such a fault fails almost every run. We start again, in a manner that excuses it.
            if let Some(manner) = excuse {
                hunt = Hunt::new(subject.with(manner), seed, budget);
                continue;
            }
        } else {
            progress(Progress::Shrinking);
            let Some(small) = minimise(subject, found, budget.end)? else {
                hunt.coverage.stalls += 1;
                continue;
            };
            let deadline =
                (budget.end - timing::AFTER_SURVEY).max(subject.now() + timing::SHORTEST_SURVEY);
            let deadline = deadline.min(subject.now() + budget.survey_time);
            findings.extend(diagnose(subject, &small, Some(deadline))?);
            shown = Some((small, passed));
        }
        is_right_otherwise = false;
        break;
    }
    let manner = hunt.subject.terms.manner;
    let Some((trial, passed)) = shown else { return Ok((hunt.coverage, None)) };
    Ok((hunt.coverage, Some(Failure { trial, passed, findings, manner, is_right_otherwise })))
}
