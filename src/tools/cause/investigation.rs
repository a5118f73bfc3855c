//! From a failing run to the causes that are not habits, by way of some tables of detectors.

use anyhow::Result;
use itertools::Itertools;
use log::debug;

use super::answers::SurveyCauses;
use super::diagnosis::Diagnosis;
use super::finding::Finding;
use super::lab::{Detector, Lab, traced};
use super::survey::{Reply, Survey};
use super::words::Cause::{self, *};
use super::{elsewhere, growth, habit, symptom};
use crate::tools::runner::{FileIo, Run, Subject, Terms, Verdict};

/// Whether the program uses a file in place of stdin or stdout.
pub fn unused_streams(subject: &Subject, failure: &Run) -> Result<Option<Diagnosis>> {
    if let Some(files) = &subject.terms.file_io {
        return unused_files(subject, failure, files);
    }
    let mut findings = Vec::new();
    let without_input = habit::ignores_stdin(&Lab::new(subject, failure))?;
    let without_input =
        traced("Does it read nothing, and do the same with no input?", without_input);
    if without_input.is_some() {
        findings.push(Finding::new(IgnoresStdin, "It does the same with no input."));
    }
    if let Some(file) = &failure.wrote {
        findings.push(Finding::new(WritesAFile, format!("It printed nothing, and wrote {file}.")));
    }
    if findings.is_empty() {
        return Ok(None);
    }
    Ok(Some(Diagnosis::new(without_input.unwrap_or_else(|| failure.clone()), findings)))
}

/// The other way round: whether it uses stdin, stdout or another file in place of those that it must.
fn unused_files(subject: &Subject, failure: &Run, files: &FileIo) -> Result<Option<Diagnosis>> {
    let lab = Lab::new(subject, failure);
    let mut both_ways = files.clone();
    both_ways.fills_stdin = true;
    let run = lab.probe(&Terms { file_io: Some(both_ways), ..lab.terms() }, &lab.examples[..1])?;
    let (input, output) = (files.input(), files.output());
    let mut seen = Vec::new();
    // One that waits for a key at its end reads stdin too, and does as it did without.
    let usual = lab.alone(&lab.examples[0])?;
    let is_alike = run.stdout() == usual.stdout() && run.printed_instead == usual.printed_instead;
    if run.outcome.read_stdin && !is_alike {
        seen.push(format!("It reads stdin, which is empty. The input is in {input}."));
    }
    if !run.printed_instead.is_empty() {
        seen.push(format!("It prints to stdout, but only {output} is read."));
    } else if let Some(other) = &run.wrote {
        seen.push(format!("It writes {other}, but only {output} is read."));
    }
    let question = "Does it use other files or streams than it must?";
    let Some(last) = traced(question, seen.last()) else { return Ok(None) };
    let mut finding = Finding::new(UnusedFiles, seen.join(" "));
    finding.set_brief(last.clone());
    Ok(Some(Diagnosis::new(failure.clone(), vec![finding])))
}

/// How many wrong answers are tried, to find one that has no fault.
const TRIED_WITHOUT_FAULT: usize = 8;

const GROWTH: [Detector; 2] = [
    ("So is its search endless?", growth::endless),
    ("Are many equal routes too much for it, while one route is easy?", growth::exponential),
];

const SYMPTOMS: [Detector; 5] = [
    ("Do cases that pass alone leave an array together?", symptom::overflows_only_together),
    ("Did a check or an exception report a fault on this input?", symptom::fault_here),
    ("Do two runs or two builds differ on one input?", symptom::unstable),
    ("Does the wrong case get another answer alone?", symptom::stale_state),
    ("Does the input have several cases, and each pass alone?", symptom::passes_alone),
];

const LAST_RESORTS: [Detector; 2] = [
    ("Did it wait, or is it late on one tiny case?", growth::late_on_tiny),
    ("Is the failure still without a cause?", symptom::unknown),
];

/// First what explains the failure, and then what else the survey shows. It may choose another failure,
/// whose cause is clearer.
pub fn in_the_search(subject: &Subject, failure: &Run, survey: &Survey) -> Result<Diagnosis> {
    let mut lab = Lab { survey, ..Lab::new(subject, failure) };
    lab.harmless = symptom::harmless_fault(&lab)?;
    let answers = SurveyCauses::of(&lab);
    let clearer = clearer_failure(&lab, &answers)?;
    let lab = Lab { failure: clearer.as_ref().unwrap_or(failure), ..lab.clone() };

    let shown = Reply::of(subject, lab.failure);
    let mut findings = of_the_failure(&lab)?;
    let mut of_answers = answers.findings(shown.as_ref());
    if has(&findings, Unstable) && answers.remainder().is_some() {
        debug!("the model is dropped, since the answers come by chance");
        of_answers.clear();
    }
    let speaks_of_answers = !of_answers.is_empty();
    if speaks_of_answers && shown.is_some_and(|shown| answers.explains(&shown)) {
        findings.splice(..0, of_answers);
    } else {
        if findings.is_empty() {
            findings.extend(lab.first_that_fits(&LAST_RESORTS)?);
        } else if has_only_a_harmless_fault(&lab) {
            findings.insert(0, symptom::unknown_answer(&lab)?);
        }
        findings.extend(of_answers);
    }

    findings.extend(on_other_inputs(&lab, failure, &findings, speaks_of_answers)?);
    // A fault can give any answer, so with one nothing is left to explain.
    if speaks_of_answers && !has(&findings, MemoryError) && !has(&findings, Undefined) {
        findings.extend(answers.remainder());
    }
    if findings.len() > 1 {
        findings.retain(|finding| !finding.says_nothing());
    }
    let has_other_wrong_answers = survey.replies.iter().any(|reply| reply.is_wrong);
    Ok(Diagnosis { has_other_wrong_answers, ..Diagnosis::new(lab.failure.clone(), findings) })
}

/// If the survey's causes do not explain a wrong answer, it gives the smallest that they do. Or else, if
/// the failure has a fault that may be harmless, it gives a wrong answer that has none.
fn clearer_failure(lab: &Lab, answers: &SurveyCauses) -> Result<Option<Run>> {
    let Some(shown) = Reply::of(lab.subject, lab.failure) else { return Ok(None) };
    if !shown.is_wrong || answers.explains(&shown) {
        return Ok(None);
    }
    let wrong = lab.survey.replies.iter().filter(|reply| reply.is_wrong);
    let smallest_first = wrong.sorted_by_key(|reply| reply.case.weight()).collect_vec();
    if let Some(reply) = smallest_first.iter().find(|reply| answers.explains(reply)) {
        let run = lab.checked(&reply.case)?;
        return Ok((run.verdict == Verdict::WrongAnswer).then_some(run));
    }
    if lab.failure.fault.is_some() {
        for reply in smallest_first.into_iter().take(TRIED_WITHOUT_FAULT) {
            let run = lab.checked(&reply.case)?;
            if run.verdict == Verdict::WrongAnswer && run.is_alike_when_checked {
                return Ok(Some(run));
            }
        }
    }
    Ok(None)
}

/// What goes wrong in other ways than by a wrong answer, and is not `known` yet. `first_failure` is the
/// one that was found, which may not be the one that is shown.
fn on_other_inputs(
    lab: &Lab,
    first_failure: &Run,
    known: &[Finding],
    speaks_of_answers: bool,
) -> Result<Vec<Finding>> {
    let mut findings = Vec::new();
    if lab.failure.job.cases.len() == 1 && !has(known, Unstable) {
        let question = "Do two other cases go otherwise in one run than alone?";
        findings.extend(traced(question, elsewhere::shared_run(lab)?));
    }
    if lab.failure.finished() || speaks_of_answers {
        findings.extend(elsewhere::no_answers(lab)?);
    }
    if lab.failure.undefined_behaviour().is_none() {
        let runs = [first_failure].into_iter().chain(&lab.survey.faulty);
        let is_endless = has(known, Endless) || has(&findings, Endless);
        let question = "Was a fault reported on another input?";
        findings.extend(traced(question, elsewhere::first_fault(runs, is_endless)));
    }
    Ok(findings)
}

/// What the failure shows by itself.
fn of_the_failure(lab: &Lab) -> Result<Vec<Finding>> {
    if lab.failure.outcome.has_waited() {
        return Ok(Vec::new());
    }
    let growth = lab.first_that_fits(&GROWTH)?;
    let has_fault = lab.failure.undefined_behaviour().is_some();
    // A fault that it also has in a quick run is not what makes it slow.
    if lab.failure.ran_out() && has_fault && lab.harmless.is_some() {
        let why = if growth.is_some() { growth } else { lab.first_that_fits(&LAST_RESORTS)? };
        return Ok(why.into_iter().chain(symptom::fault_here(lab)?).collect());
    }
    Ok(Vec::from_iter(if growth.is_some() { growth } else { lab.first_that_fits(&SYMPTOMS)? }))
}

/// Whether the failure is a wrong answer, with a fault that it also has where it is right.
fn has_only_a_harmless_fault(lab: &Lab) -> bool {
    let failure = lab.failure;
    failure.verdict == Verdict::WrongAnswer
        && failure.finished()
        && !failure.threw
        && failure.job.cases.len() == 1
        && failure.undefined_behaviour().is_some()
        && lab.is_sound(failure)
}

fn has(findings: &[Finding], cause: Cause) -> bool {
    findings.iter().any(|finding| finding.cause == cause)
}
