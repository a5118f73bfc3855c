//! What the survey saw on other inputs than the one that the report shows.

use anyhow::Result;
use itertools::Itertools;

use super::finding::Finding;
use super::lab::{Lab, traced};
use super::words::Cause;
use super::{growth, symptom};
use crate::tools::problem::Case;
use crate::tools::runner::{Run, Witness};
use crate::tools::timing;

/// How many pairs of cases are tried, to show that one changes the other's answer.
const PAIRS: usize = 30;

/// What a checked build or an exception reported first in `runs`. The full queue of a search that
/// `is_endless` is no mistake of its own.
pub fn first_fault<'r>(
    mut runs: impl Iterator<Item = &'r Run>,
    is_endless: bool,
) -> Option<Finding> {
    let (run, fault) = runs.find_map(|run| Some((run, run.undefined_behaviour()?)))?;
    if is_endless && fault.index >= Some(growth::HUGE_INDEX) && !run.finished() {
        return None;
    }
    let seen = match fault.witness {
        Witness::CheckedBuild => "A checked build saw it".to_owned(),
        Witness::Exception => format!("It crashed with `{}`", fault.what),
    };
    let finding = Finding::new(symptom::cause_of(fault), "");
    Some(finding.on_another_input(&seen, &run.job).with_place_of(fault))
}

/// Why it gives no answer to some cases: it is exponential, or it crashes or hangs.
pub fn no_answers(lab: &Lab) -> Result<Vec<Finding>> {
    let mut unanswered = lab.survey.unanswered.iter().collect_vec();
    // One that hangs on a tiny case does so on many routes too, for another reason.
    let may_be_exponential = lab.failure.finished()
        && !lab.failure.ran_out()
        && !unanswered.iter().any(|run| run.ran_out() && run.job.is_tiny(&lab.subject.terms));
    let exponential = if may_be_exponential { growth::exponential_too(lab)? } else { None };
    let exponential = traced("Is it exponential too, on other inputs?", exponential);
    if exponential.is_some() {
        unanswered.retain(|run| !run.ran_out());
    }
    Ok(exponential.into_iter().chain(crashes(lab, &unanswered)?).collect())
}

/// A note that counts the `unanswered` cases, and then the cause of the smallest, if that is known.
fn crashes(lab: &Lab, unanswered: &[&Run]) -> Result<Vec<Finding>> {
    let Lab { subject, survey, .. } = *lab;
    let Some(smallest) = unanswered.iter().min_by_key(|run| run.job.cases[0].weight()) else {
        return Ok(Vec::new());
    };
    // The survey does not wait for the whole time limit.
    let mut run = subject.run_job(smallest.job.clone(), subject.terms.limits().time)?;
    if run.finished() && !run.ran_out() {
        return Ok(Vec::new());
    }
    let asked = survey.unanswered.len() + survey.replies.len();
    let evidence = format!("It gave no answer to {} of {asked} cases.", survey.unanswered.len());
    let mut note = Finding::new(Cause::Unanswered, evidence);
    if !lab.failure.finished() {
        return Ok(vec![note]);
    }

    subject.check(&mut run, timing::CHECKED_HANG)?;
    if let Some(cause) = growth::endless(&Lab { failure: &run, ..lab.clone() })? {
        return Ok(vec![note, cause.on_another_input("That is", &run.job)]);
    }
    // A fault gets a finding of its own, with an input.
    if survey.faulty.is_none() {
        let seen = format!("For example, {}. That is", run.trouble().unwrap_or_default());
        note = note.on_another_input(&seen, &run.job);
    }
    Ok(vec![note])
}

/// Two cases that go otherwise in one run than alone.
pub fn shared_run(lab: &Lab) -> Result<Option<Finding>> {
    let survey = lab.survey;
    if let Some(changed) = survey.changed_by_batch.last() {
        for earlier in survey.changed_by_batch.iter().rev().take(PAIRS) {
            let pair = lab.probe(&lab.terms(), &[earlier.clone(), changed.clone()])?;
            if let Some(finding) = symptom::changed_by_batch(lab, &pair, 1)? {
                return Ok(Some(finding));
            }
        }
    }
    if !survey.batch_failed {
        return Ok(None);
    }
    let right = survey.replies.iter().filter(|reply| !reply.is_wrong);
    let smallest = right.map(|reply| reply.case.clone()).sorted_by_key(Case::weight);
    for pair in smallest.take(PAIRS).collect_vec().windows(2) {
        let run = lab.probe(&lab.terms(), pair)?;
        if run.passed() {
            continue;
        }
        if let Some(finding) = symptom::changed_by_batch(lab, &run, 1)? {
            return Ok(Some(finding));
        }
        let what = run.trouble().or(run.mismatch.as_ref().map(|it| it.first())).unwrap_or_default();
        let seen = format!("Each of two cases passes alone. Together, {what}. That is");
        return Ok(Some(Finding::new(Cause::SharedRun, "").on_another_input(&seen, &run.job)));
    }
    Ok(None)
}
