//! A short experiment to find the cause of a failure. The simplest causes are tried first.

use std::time::Duration;

use anyhow::Result;

use super::growth;
use super::pattern::{FEWEST_REPLIES, explain, summary};
use super::survey::survey;
use crate::cause::habit;
use crate::cause::{Cause, NOT_SHORTEST, OUTPUT_FORMAT, STALE_STATE, symptom};
use crate::runner::process::Ending;
use crate::runner::subject::{Subject, Trial};
use crate::runner::verdict::Verdict;
use crate::text::count;

/// The experiment's time, for a program that starts at once and for one that is slow to start.
const LEAST_TIME: Duration = Duration::from_millis(2500);
const MOST_TIME: Duration = Duration::from_secs(8);

#[derive(Default)]
pub struct Diagnosis {
    pub causes: Vec<Cause>,
    /// What was seen, where it shows no cause.
    pub seen: Vec<String>,
}

/// Also adds the sanitized build's fault to `trial`. Of a program that is not `repeatable`, only
/// that fault can be trusted.
pub fn diagnose(
    subject: &mut Subject,
    trial: &mut Trial,
    repeatable: bool,
    seed: u64,
) -> Result<Diagnosis> {
    let deadline =
        subject.now() + (100 * subject.quickest.unwrap_or_default()).clamp(LEAST_TIME, MOST_TIME);
    let (verdict, job) = (trial.run.verdict, trial.job(subject.patience(1)));
    let mut causes = symptom::uses_files(subject.runner, job, &trial.run)?;
    if !causes.is_empty() {
        return Ok(Diagnosis { causes, seen: Vec::new() });
    }
    if trial.run.fault.is_none() && verdict != Verdict::MemoryLimit {
        let time = if verdict == Verdict::TimeLimit { LEAST_TIME / 6 } else { LEAST_TIME / 2 };
        subject.sanitize(trial, time)?;
    }
    if verdict == Verdict::UndefinedBehaviour || !repeatable {
        causes.extend(symptom::memory_error(&trial.run));
        return Ok(Diagnosis { causes, seen: Vec::new() });
    }

    // An endless search, or a case that is not there, often ends in a bad index too.
    let mut cause = habit::closing_zero(subject)?;
    if cause.is_some() {
        // Whatever a sanitizer saw after the last case is no mistake of its own.
        trial.run.fault = None;
    } else {
        cause = growth::endless(subject, trial)?.or_else(|| symptom::memory_error(&trial.run));
    }
    if cause.is_none() && symptom::is_exhausted(&trial.run) {
        cause = growth::exponential(subject, seed, deadline)?;
    }
    let mut diagnosis = Diagnosis { causes: Vec::from_iter(cause), seen: Vec::new() };
    let ended_by_itself = matches!(trial.run.outcome.ending, Ending::Finished | Ending::Crashed(_));
    if subject.omits_file_end || (ended_by_itself && !verdict.is_over_limit()) {
        study_answers(subject, trial, seed, deadline, &mut diagnosis)?;
    }
    Ok(diagnosis)
}

fn study_answers(
    subject: &mut Subject,
    trial: &Trial,
    seed: u64,
    deadline: Duration,
    Diagnosis { causes, seen }: &mut Diagnosis,
) -> Result<()> {
    let survey = survey(subject, trial, seed, deadline)?;
    let (terms, replies) = (&subject.terms, &survey.replies);
    if replies.len() < FEWEST_REPLIES {
        return Ok(());
    }
    let cases = count(replies.len(), "case");
    // Undefined behaviour can imitate these two, so they are named only without it.
    let is_sound = trial.run.fault.is_none();
    let account = explain(terms, replies);
    let account = account.filter(|it| is_sound || it.iter().all(|it| it.name != NOT_SHORTEST.name));
    if let Some(account) = account {
        if survey.is_untidy {
            let evidence =
                format!("On {cases} the answers are in its output, but not in that form.");
            causes.push(Cause::new(&OUTPUT_FORMAT, evidence));
        }
        if survey.changed_by_batch > 0 && survey.batches_are_whole && is_sound {
            let changed = count(survey.changed_by_batch, "case");
            let evidence = format!("On {changed}, its answer changes when other cases come first.");
            causes.push(Cause::new(&STALE_STATE, evidence));
        }
        causes.extend(account);
    }
    if causes.is_empty() {
        let alone = if trial.cases.len() > 1 { " That is with one case a run." } else { "" };
        let alone =
            if survey.changed_by_batch > 0 || !survey.batches_are_whole { alone } else { "" };
        seen.push(format!("No known cause fits. {}{alone}", summary(terms, replies)));
    }
    Ok(())
}
