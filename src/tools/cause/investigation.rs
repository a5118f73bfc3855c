//! From a failing run to its causes, one stage after another.

use anyhow::Result;

use super::finding::Finding;
use super::habit::HabitDetector;
use super::lab::Lab;
use super::survey::Survey;
use super::words::Cause::{self, *};
use super::{fit, growth, habit, symptom};
use crate::tools::runner::{Run, Subject, Terms};

/// Where more failing runs come from: a hunt for `stress`, and a sample file for `test`.
pub trait Inquiry {
    /// Whether there is time for a survey and for experiments, or only for a few runs on the examples.
    const IS_THOROUGH: bool;

    /// The next run that fails. When the subject has new terms, it starts from the beginning.
    fn next_failure(&mut self, subject: &Subject) -> Result<Option<Run>>;

    /// A smaller input that fails in the same way, or `None` if the failure does not repeat.
    fn shrink(&mut self, _: &Subject, failure: Run) -> Result<Option<Run>> {
        Ok(Some(failure))
    }
}

pub struct Diagnosis {
    /// The last failure that was looked at.
    pub failure: Run,
    pub findings: Vec<Finding>,
    /// The terms that excuse each habit in `findings`.
    pub terms: Terms,
    pub rest: Rest,
}

/// How the program does once its habits are excused.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rest {
    Passes,
    FailsForACause,
    Fails,
}

/// Looks for the causes of the `first` failure. It gives `None` if that does not repeat, and no other
/// run fails.
pub fn investigate<I: Inquiry>(
    subject: &Subject,
    first: Run,
    inquiry: &mut I,
) -> Result<Option<Diagnosis>> {
    let mut subject = subject.clone();
    let mut findings = Vec::new();
    let mut excused = None;
    let mut next = Some(first);
    let (failure, rest) = loop {
        let Some(failure) = next else { break (excused, Rest::Passes) };
        let lab = Lab::new(&subject, &failure);

        // 1. If it uses a file in place of stdin or stdout, nothing else can be learned.
        if let Some(shown) = streams(&lab, &mut findings)? {
            break (Some(shown), Rest::FailsForACause);
        }

        // 2. A habit is a mistake in reading or printing. It fails almost every run, and so hides
        //    any other mistake. We change the terms to excuse it, and start again.
        if let Some((finding, terms)) = new_habit(&lab, &findings)? {
            findings.push(finding);
            excused = Some(failure);
            subject = subject.with(terms);
            next = inquiry.next_failure(&subject)?;
            continue;
        }

        // 3. Otherwise the search itself is at fault.
        let Some(failure) = inquiry.shrink(&subject, failure)? else {
            next = inquiry.next_failure(&subject)?;
            continue;
        };
        let lab = Lab::new(&subject, &failure);
        let causes = match I::IS_THOROUGH {
            true => in_the_search(&with_survey(lab, inquiry)?)?,
            false => Vec::from_iter(first_that_fits(&AT_A_GLANCE, &lab)?),
        };
        let rest = if causes.is_empty() { Rest::Fails } else { Rest::FailsForACause };
        findings.extend(causes);
        break (Some(failure), rest);
    };
    Ok(failure.map(|failure| Diagnosis { failure, findings, terms: subject.terms, rest }))
}

/// Adds a finding for each stream that the program does not use, and returns a run that shows it.
fn streams(lab: &Lab, findings: &mut Vec<Finding>) -> Result<Option<Run>> {
    let mut shown = None;
    if let Some(run) = habit::ignores_stdin(lab)? {
        findings.push(Finding::new(IgnoresStdin, "It does the same with no input."));
        shown = Some(run);
    }
    if let Some(file) = lab.failure.wrote.clone() {
        findings.push(Finding::new(WritesAFile, format!("It printed nothing, and wrote {file}.")));
        shown.get_or_insert(lab.failure.clone());
    }
    Ok(shown)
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
fn new_habit(lab: &Lab, known: &[Finding]) -> Result<Option<(Finding, Terms)>> {
    for (cause, detect) in HABITS {
        if known.iter().all(|finding| finding.cause != cause)
            && let Some((evidence, terms)) = detect(lab)?
        {
            return Ok(Some((Finding::new(cause, evidence), terms)));
        }
    }
    Ok(None)
}

/// Asks the program some hundreds of cases, unless it would only run out of time or memory again.
fn with_survey<'a>(lab: Lab<'a>, inquiry: &mut impl Inquiry) -> Result<Lab<'a>> {
    if lab.failure.ran_out() {
        return Ok(lab);
    }
    let mut survey = Survey::take(lab.subject, lab.failure)?;
    // A fault that only the survey saw is shown with its own input, so that must be small.
    if let Some(faulty) = survey.faulty.take_if(|_| lab.failure.undefined_behaviour().is_none()) {
        survey.faulty = inquiry.shrink(lab.subject, faulty)?;
    }
    Ok(Lab { survey, ..lab })
}

type Detector = fn(&Lab) -> Result<Option<Finding>>;

/// These need no more runs.
const AT_A_GLANCE: [Detector; 3] = [growth::overflows, symptom::fault_here, growth::late_on_tiny];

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
fn in_the_search(lab: &Lab) -> Result<Vec<Finding>> {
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
