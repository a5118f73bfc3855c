//! A short experiment to find the cause of a failure. The simplest causes are tried first.

use std::time::Duration;

use anyhow::Result;

use super::fit::{FEWEST_REPLIES, explain, summary};
use super::growth;
use super::survey::{Survey, survey};
use crate::tools::cause::{
    Cause, Diagnosis, NOT_SHORTEST, OUTPUT_FORMAT, STALE_STATE, habit, symptom,
};
use crate::tools::runner::process::Ending;
use crate::tools::runner::subject::{Subject, Trial};
use crate::tools::runner::terms::Terms;
use crate::tools::runner::verdict::Verdict;
use crate::tools::text::count;

/// The experiment's time, for a program that starts at once and for one that is slow to start.
const LEAST_TIME: Duration = Duration::from_millis(2500);
const MOST_TIME: Duration = Duration::from_secs(8);

/// Also adds the sanitized build's fault to `trial`. Of a program that is not `repeatable`, only
/// that fault can be trusted.
pub fn diagnose(
    subject: &mut Subject,
    trial: &mut Trial,
    repeatable: bool,
    seed: u64,
) -> Result<Diagnosis> {
    let time = (100 * subject.quickest.unwrap_or_default()).clamp(LEAST_TIME, MOST_TIME);
    let (deadline, verdict) = (subject.now() + time, trial.run.verdict);
    let files = symptom::uses_files(subject.runner, trial.job(subject.patience(1)), &trial.run)?;
    if !files.is_empty() {
        return Ok(Diagnosis::of(files));
    }
    if trial.run.fault.is_none() && verdict != Verdict::MemoryLimit {
        // A program that hangs would use up all the time that it is given.
        subject.sanitize(trial, LEAST_TIME / if verdict == Verdict::TimeLimit { 6 } else { 2 })?;
    }
    if verdict == Verdict::UndefinedBehaviour || !repeatable {
        return Ok(Diagnosis::of(symptom::memory_error(&trial.run)));
    }

    // Reading a case that is not there, or an endless search, often ends in a bad index too.
    let mut diagnosis = if let Some(diagnosis) = habit::closing_zero(subject)? {
        trial.run.fault = None;
        diagnosis
    } else {
        Diagnosis::of(
            growth::endless(subject, trial)?.or_else(|| symptom::memory_error(&trial.run)),
        )
    };
    if diagnosis.is_empty() && symptom::is_exhausted(&trial.run) {
        diagnosis = Diagnosis::of(growth::exponential(subject, seed, deadline)?);
    }
    let was_stopped = verdict.is_over_limit() || trial.run.outcome.ending == Ending::Flooded;
    if diagnosis.seen.is_empty() && (subject.omits_file_end || !was_stopped) {
        let survey = survey(subject, trial, seed, deadline)?;
        if survey.replies.len() >= FEWEST_REPLIES {
            diagnosis.causes.extend(causes(&survey, &subject.terms, trial.run.fault.is_none()));
            diagnosis.seen.extend(diagnosis.is_empty().then(|| seen(&survey, &subject.terms)));
        }
    } else if diagnosis.is_empty() {
        diagnosis.seen.extend(growth::seen(subject, trial)?);
    }
    Ok(diagnosis)
}

/// Undefined behaviour can imitate two of these, so they are named only if the program `is_sound`.
fn causes(survey: &Survey, terms: &Terms, is_sound: bool) -> Vec<Cause> {
    let Some(mut causes) = explain(terms, &survey.replies) else { return Vec::new() };
    if survey.is_untidy {
        let cases = count(survey.replies.len(), "case");
        let evidence = format!("On {cases} the answers are in its output, but not in that form.");
        causes.push(Cause::new(&OUTPUT_FORMAT, evidence));
    }
    if survey.changed_by_batch > 0 && !survey.has_broken_batch {
        let changed = count(survey.changed_by_batch, "case");
        let evidence = format!("On {changed}, its answer changes when other cases come first.");
        causes.push(Cause::new(&STALE_STATE, evidence));
    }
    causes.retain(|cause| is_sound || ![NOT_SHORTEST.name, STALE_STATE.name].contains(&cause.name));
    causes
}

fn seen(survey: &Survey, terms: &Terms) -> String {
    let is_alone = survey.changed_by_batch > 0 || survey.has_broken_batch;
    let lead = if is_alone { "With one case a run, it" } else { "It" };
    format!("No known cause fits. {lead} {}.", summary(terms, &survey.replies))
}
