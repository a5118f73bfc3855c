//! What a tool saw, and failures that do not follow from one case alone.

use anyhow::Result;
use itertools::Itertools;

use super::finding::{Evidence, Summary, Wrongness};
use super::lab::Lab;
use super::survey::Reply;
use crate::tools::runner::fault::Kind;
use crate::tools::runner::run::Run;
use crate::tools::runner::verdict::Verdict;
use crate::tools::timing;

/// A program that fails half the time fails this many times in a row once in 4,096.
const REPEATS: usize = 12;

pub fn memory_error(lab: &Lab) -> Result<Option<Evidence>> {
    Ok(seen(lab, Kind::Memory))
}

pub fn undefined(lab: &Lab) -> Result<Option<Evidence>> {
    Ok(seen(lab, Kind::Other))
}

/// Where a sanitizer or an exception reported this kind of error.
fn seen(lab: &Lab, kind: Kind) -> Option<Evidence> {
    let elsewhere =
        || lab.survey.faulty.as_ref()?.sign_of(kind).cloned().map(Evidence::FaultElsewhere);
    lab.failure.sign_of(kind).cloned().map(Evidence::FaultHere).or_else(elsewhere)
}

/// Repeats the failure and an example. An unset variable may also differ only between two builds.
pub fn unstable(lab: &Lab) -> Result<Option<Evidence>> {
    let Lab { subject, failure, .. } = *lab;
    if failure.ran_out() {
        return Ok(None);
    }
    let time = subject.patience(failure.job.cases.len()) + 2 * failure.outcome.time;
    let example = lab.alone(&lab.examples[0])?;
    let until = subject.now() + timing::REPEATS;
    for _ in (0..REPEATS).take_while(|&round| round < 4 || subject.now() < until) {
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

pub fn stale_state(lab: &Lab) -> Result<Option<Evidence>> {
    let changed = lab.survey.changed_by_batch.clone();
    Ok(changed.map(|[alone, together]| Evidence::ChangedByBatch { alone, together }))
}

pub fn passes_alone(lab: &Lab) -> Result<Option<Evidence>> {
    let cases = &lab.failure.job.cases;
    if !(2..=5).contains(&cases.len()) {
        return Ok(None);
    }
    let alone: Vec<Run> = cases.iter().map(|case| lab.alone(case)).try_collect()?;
    Ok(alone.iter().all(Run::passed).then_some(Evidence::Plain))
}

/// What the wrong answers have in common. A crash or a warning already shows more than this.
pub fn summary(lab: &Lab) -> Result<Option<Evidence>> {
    if lab.failure.verdict != Verdict::WrongAnswer || !lab.subject.runner.warnings().is_empty() {
        return Ok(None);
    }
    let wrongness = |reply: &&Reply| match (reply.got.parse::<usize>().ok(), reply.right) {
        _ if reply.got == lab.subject.terms.no_route.trim() => Wrongness::MissedRoute,
        (None, _) => Wrongness::NotOneAnswer,
        (Some(_), None) => Wrongness::FalseRoute,
        (got, right) if got > right => Wrongness::TooMany,
        _ => Wrongness::TooFew,
    };
    let wrong = lab.survey.replies.iter().filter(|reply| reply.is_wrong).collect_vec();
    Ok(Some(Evidence::Summary(Summary {
        cases: lab.survey.replies.len(),
        wrong: wrong.len(),
        always: wrong.iter().map(wrongness).all_equal_value().ok(),
        smallest: wrong.iter().map(|reply| reply.case.size).min(),
        is_cut_short: lab.survey.is_cut_short,
    })))
}
