//! From a failing run to its causes. There is a function for each step of `stress`, and a table of
//! detectors for each function.

use anyhow::Result;

use super::finding::Finding;
use super::habit::HabitDetector;
use super::lab::Lab;
use super::survey::Survey;
use super::words::Cause::{self, *};
use super::{fit, growth, habit, symptom};
use crate::tools::runner::{Run, Subject, Terms};

/// A failing run, and its causes. The first of them explains that run.
pub struct Explained {
    pub failure: Run,
    pub findings: Vec<Finding>,
}

/// Whether the program uses a file in place of stdin or stdout.
pub fn unused_streams(subject: &Subject, failure: &Run) -> Result<Option<Explained>> {
    let mut findings = Vec::new();
    let without_input = habit::ignores_stdin(&Lab::new(subject, failure))?;
    if without_input.is_some() {
        findings.push(Finding::new(IgnoresStdin, "It does the same with no input."));
    }
    if let Some(file) = &failure.wrote {
        findings.push(Finding::new(WritesAFile, format!("It printed nothing, and wrote {file}.")));
    }
    if findings.is_empty() {
        return Ok(None);
    }
    Ok(Some(Explained { failure: without_input.unwrap_or_else(|| failure.clone()), findings }))
}

const HABITS: [(Cause, HabitDetector); 6] = [
    (BlankLine, habit::blank_line),
    (PastZero, habit::past_zero),
    (NeedsZero, habit::needs_zero),
    (ExitCode, habit::exit_code),
    (OneCase, habit::one_case),
    (OutputFormat, habit::output_format),
];

/// The first habit that fits and is not yet `known`, and the terms that excuse it.
pub fn new_habit(
    subject: &Subject,
    failure: &Run,
    known: &[Finding],
) -> Result<Option<(Finding, Terms)>> {
    let lab = &Lab::new(subject, failure);
    for (cause, detect) in HABITS {
        if known.iter().all(|finding| finding.cause != cause)
            && let Some((evidence, terms)) = detect(lab)?
        {
            return Ok(Some((Finding::new(cause, evidence), terms)));
        }
    }
    Ok(None)
}

type Detector = fn(&Lab) -> Result<Option<Finding>>;

const GROWTH: [Detector; 3] = [growth::overflows, growth::never_ends, growth::exponential];

const SYMPTOMS: [Detector; 5] = [
    symptom::overflows_only_together,
    symptom::fault_here,
    symptom::unstable,
    symptom::stale_state,
    symptom::passes_alone,
];

const LAST_RESORTS: [Detector; 2] = [growth::late_on_tiny, symptom::unknown];

/// First what explains the failure itself, and then what a sanitizer saw on another input.
pub fn in_the_search(subject: &Subject, failure: Run, survey: Survey) -> Result<Explained> {
    let findings = causes(&Lab { survey, ..Lab::new(subject, &failure) })?;
    Ok(Explained { failure, findings })
}

fn causes(lab: &Lab) -> Result<Vec<Finding>> {
    if let Some(finding) = first_that_fits(&GROWTH, lab)? {
        return Ok(vec![finding]);
    }
    let mut findings = fit::explain_the_answers(lab);
    findings.extend(first_that_fits(&SYMPTOMS, lab)?);
    if findings.is_empty() {
        findings.extend(first_that_fits(&LAST_RESORTS, lab)?);
    }
    findings.extend(symptom::fault_elsewhere(lab));
    Ok(findings)
}

fn first_that_fits(detectors: &[Detector], lab: &Lab) -> Result<Option<Finding>> {
    detectors.iter().find_map(|detect| detect(lab).transpose()).transpose()
}
