//! `stress`: hunt for an input that a program gets wrong, shrink it, name the cause, and report.

mod coverage;
pub mod hunt;
pub mod report;
mod shrink;
#[cfg(test)]
mod tests;

use anyhow::Result;

use self::coverage::Coverage;
use self::hunt::{Budget, hunt};
use self::shrink::minimise;
use crate::tools::cause::diagnose::diagnose;
use crate::tools::cause::{Diagnosis, habit};
use crate::tools::runner::subject::{Subject, Trial};
use crate::tools::runner::verdict::Verdict;

pub enum Progress {
    /// This many cases have passed.
    Passed(usize),
    Shrinking,
}

pub struct Finding {
    pub trial: Trial,
    /// A later run on the same input that went another way, if there was one.
    pub contradiction: Option<Verdict>,
    pub diagnosis: Diagnosis,
}

/// What the hunt covered, and what it found.
pub fn stress(
    subject: &mut Subject,
    seed: u64,
    budget: impl Fn(bool) -> Budget,
    progress: &dyn Fn(Progress),
) -> Result<(Coverage, Option<Finding>)> {
    let passed = |cases| progress(Progress::Passed(cases));
    let (mut coverage, found) = hunt(subject, seed, budget(subject.terms.single), &passed)?;
    let Some(mut found) = found else { return Ok((coverage, None)) };

    // A program that reads one case fails every batch, which would hide its other mistakes.
    let one_case = habit::one_case(subject)?;
    if let Some((cause, trial)) = &one_case {
        subject.terms.single = true;
        let other;
        (coverage, other) = hunt(subject, seed, budget(true), &passed)?;
        let Some(other) = other else {
            let seen = format!("With one case a run, there is {}", coverage.describe(seed));
            let diagnosis = Diagnosis { causes: vec![cause.clone()], seen: vec![seen] };
            let finding = Finding { trial: trial.clone(), contradiction: None, diagnosis };
            return Ok((coverage, Some(finding)));
        };
        found = other;
    }

    progress(Progress::Shrinking);
    let (mut trial, contradiction) = minimise(subject, found, seed)?;
    let mut diagnosis = diagnose(subject, &mut trial, contradiction.is_none(), seed)?;
    diagnosis.causes.splice(..0, one_case.map(|(cause, _)| cause));
    Ok((coverage, Some(Finding { trial, contradiction, diagnosis })))
}
