//! What a tool saw, and failures that do not follow from one case alone.

use anyhow::Result;
use itertools::Itertools;

use super::finding::{Cause, Evidence, Finding, Summary, Wrongness};
use super::lab::Lab;
use super::survey::{Reply, Survey};
use crate::tools::runner::fault::FaultKind;
use crate::tools::runner::run::Run;
use crate::tools::timing;

/// A program that fails half the time fails this many times in a row once in 4,096.
const REPEATS: usize = 12;
/// How many pairs of cases are tried, to show that one changes the other's answer.
const PAIRS: usize = 30;
/// A failure with more cases than this is not taken apart.
const MOST_TRIED_ALONE: usize = 300;
/// With fewer wrong answers than this, they may be alike by chance.
const FEWEST_FOR_ALWAYS: usize = 20;

pub fn memory_error(lab: &Lab) -> Result<Option<Evidence>> {
    Ok(seen(lab, FaultKind::Memory))
}

pub fn undefined(lab: &Lab) -> Result<Option<Evidence>> {
    Ok(seen(lab, FaultKind::Other))
}

/// What a sanitizer or an exception reported on the failure itself.
fn seen(lab: &Lab, kind: FaultKind) -> Option<Evidence> {
    lab.failure.sign_of(kind).cloned().map(Evidence::FaultHere)
}

pub fn fault_elsewhere(lab: &Lab) -> Option<Finding> {
    let run = lab.survey.faulty.as_ref().filter(|_| lab.failure.undefined_behaviour().is_none())?;
    let fault = run.undefined_behaviour()?.clone();
    let cause = if fault.kind == FaultKind::Memory { Cause::MemoryError } else { Cause::Undefined };
    Some(Finding {
        cause,
        evidence: Evidence::FaultElsewhere { fault, input: run.job.input.clone() },
    })
}

/// An array that is long enough for each case fills up over several.
pub fn overflows_only_together(lab: &Lab) -> Result<Option<Evidence>> {
    let fits = lab.failure.sign_of(FaultKind::Memory).is_some() && each_passes_alone(lab)?;
    Ok(fits.then_some(Evidence::OverflowsTogether))
}

/// Repeats the failure and an example. An unset variable may also differ only between two builds.
pub fn unstable(lab: &Lab) -> Result<Option<Evidence>> {
    let Lab { subject, failure, .. } = *lab;
    if failure.ran_out() {
        return Ok(None);
    }
    let time = subject.patience(failure.job.cases.len()) + 2 * failure.outcome.time;
    let example = lab.alone(&lab.examples[0])?;
    for _ in lab.rounds(4..=REPEATS) {
        for first in [failure, &example] {
            if differ(first, &subject.run(&first.job.cases, time)?) {
                return Ok(Some(Evidence::RunsDiffer));
            }
        }
    }
    let sanitized = subject.sanitize(&mut failure.clone(), time + timing::SANITIZED_RUN)?;
    let is_different = sanitized.is_some_and(|run| run.finished() && differ(&run, failure));
    Ok((is_different && failure.finished()).then_some(Evidence::BuildsDiffer))
}

/// Time and memory vary by themselves, so a run that breaks a limit shows nothing.
fn differ(a: &Run, b: &Run) -> bool {
    let first_wrong = |run: &Run| run.mismatch.as_ref().map(|it| (it.index, it.got.clone()));
    let is_alike =
        a.finished() == b.finished() && (!a.finished() || first_wrong(a) == first_wrong(b));
    !is_alike && !a.ran_out() && !b.ran_out()
}

/// An answer changes after other cases. We show that on the failure if we can, and otherwise on a pair
/// of the survey's cases.
pub fn stale_state(lab: &Lab) -> Result<Option<Evidence>> {
    if let Some(wrong) = &lab.failure.mismatch
        && let Some(evidence) = changed_by_batch(lab, lab.failure, wrong.index)?
    {
        return Ok(Some(evidence));
    }
    let Some(changed) = lab.survey.changed_by_batch.last() else { return Ok(None) };
    for earlier in lab.survey.changed_by_batch.iter().rev().take(PAIRS) {
        let pair = lab.probe(&lab.terms(), &[earlier.clone(), changed.clone()])?;
        if let Some(evidence) = changed_by_batch(lab, &pair, 1)? {
            return Ok(Some(evidence));
        }
    }
    Ok(None)
}

fn changed_by_batch(lab: &Lab, run: &Run, index: usize) -> Result<Option<Evidence>> {
    let answer = |run: &Run, index: usize| {
        let answers = lab.subject.finder().answers(run.stdout(), run.job.cases.len())?;
        answers.into_iter().nth(index).filter(|_| run.finished())
    };
    let Some(together) = answer(run, index).filter(|_| index > 0) else { return Ok(None) };
    let alone = answer(&lab.alone(&run.job.cases[index])?, 0).filter(|alone| *alone != together);
    let input = Some(run.job.input.clone()).filter(|input| *input != lab.failure.job.input);
    Ok(alone.map(|alone| Evidence::ChangedByBatch { index, alone, together, input }))
}

pub fn passes_alone(lab: &Lab) -> Result<Option<Evidence>> {
    Ok(each_passes_alone(lab)?.then_some(Evidence::Plain))
}

/// Whether the failure has several cases, and each passes by itself, sanitizers and all.
fn each_passes_alone(lab: &Lab) -> Result<bool> {
    let cases = &lab.failure.job.cases;
    if !(2..=MOST_TRIED_ALONE).contains(&cases.len()) {
        return Ok(false);
    }
    for case in cases {
        let mut run = lab.alone(case)?;
        lab.subject.sanitize(&mut run, timing::SANITIZED_RUN)?;
        if !run.passed() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// What the wrong answers have in common.
pub fn summary(lab: &Lab) -> Result<Option<Evidence>> {
    let wrongness = |reply: &&Reply| match (reply.got.parse::<usize>().ok(), reply.right) {
        _ if reply.got == lab.subject.terms.no_route.trim() => Wrongness::MissedRoute,
        (None, _) => Wrongness::NotOneAnswer,
        (Some(_), None) => Wrongness::FalseRoute,
        (got, right) if got > right => Wrongness::TooMany,
        _ => Wrongness::TooFew,
    };
    let Survey { replies, is_cut_short, .. } = &lab.survey;
    let wrong = replies.iter().filter(|reply| reply.is_wrong).collect_vec();
    let always = constant(replies).or_else(|| wrong.iter().map(wrongness).all_equal_value().ok());
    Ok(Some(Evidence::Summary(Summary {
        cases: replies.len(),
        wrong: wrong.len(),
        always: always.filter(|_| wrong.len() >= FEWEST_FOR_ALWAYS),
        is_cut_short: *is_cut_short,
    })))
}

fn constant(replies: &[Reply]) -> Option<Wrongness> {
    let searched = replies.iter().filter(|reply| reply.right != Some(0));
    let printed = searched.map(|reply| &reply.got).all_equal_value().ok()?.clone();
    let even_for_zero = replies.iter().all(|reply| reply.got == printed);
    Some(Wrongness::Constant { printed, even_for_zero })
}
