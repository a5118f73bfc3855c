//! What a tool saw, and failures that do not follow from one case alone.

use anyhow::Result;
use itertools::Itertools;

use super::lab::{Lab, ran_out};
use super::survey::Reply;
use crate::tools::runner::fault::Kind;
use crate::tools::runner::run::Run;
use crate::tools::runner::verdict::Verdict;
use crate::tools::text::count;
use crate::tools::timing;

/// A program that fails half the time fails this many times in a row once in 4,096.
const REPEATS: usize = 12;

pub fn memory_error(lab: &Lab) -> Result<Option<String>> {
    Ok(seen(lab, Kind::Memory))
}

pub fn undefined(lab: &Lab) -> Result<Option<String>> {
    Ok(seen(lab, Kind::Other))
}

/// Where a sanitizer or an exception reported this kind of error.
fn seen(lab: &Lab, kind: Kind) -> Option<String> {
    lab.runs().enumerate().find_map(|(index, run)| {
        let (sign, input) = (run.sign_of(kind)?, if index == 0 { "this" } else { "another" });
        Some(match &run.fault {
            None => format!("On {input} input, it crashed with `{sign}`."),
            // The report already quotes the failure's own fault.
            Some(_) if index == 0 => "A sanitizer saw it, as shown above.".to_owned(),
            Some(fault) => format!("A sanitizer saw it on another input: {}.", fault.lines()[0]),
        })
    })
}

/// Repeats the failure and an example. An unset variable may also differ only between two builds.
pub fn unstable(lab: &Lab) -> Result<Option<String>> {
    // Time and memory vary by themselves, so a run that breaks a limit shows nothing.
    let differ = |a: &Run, b: &Run| {
        let first_wrong = |run: &Run| run.mismatch.as_ref().map(|it| (it.index, it.got.clone()));
        let is_alike =
            a.finished() == b.finished() && (!a.finished() || first_wrong(a) == first_wrong(b));
        !is_alike && !ran_out(a) && !ran_out(b)
    };
    let (subject, mut failure) = (lab.subject, lab.failure.clone());
    if ran_out(&failure.run) {
        return Ok(None);
    }
    let time = subject.patience(failure.cases.len()) + 2 * failure.run.outcome.time;
    let (example, until) = (lab.alone(&lab.examples[0])?, subject.now() + timing::REPEATS);
    for _ in (0..REPEATS).take_while(|&round| round < 4 || subject.now() < until) {
        for first in [&failure, &example] {
            if differ(&first.run, &subject.run(&first.cases, time)?.run) {
                return Ok(Some("Two runs on one input went differently.".to_owned()));
            }
        }
    }
    let checked = subject.sanitize(&mut failure, time + timing::SANITIZED_RUN)?;
    let is_different = checked.is_some_and(|run| run.finished() && differ(&run, &failure.run));
    Ok((is_different && failure.run.finished())
        .then(|| "Two builds of it give different answers on this input.".to_owned()))
}

pub fn stale_state(lab: &Lab) -> Result<Option<String>> {
    Ok(lab.survey.changed_by_batch.as_ref().map(|[alone, together]| {
        format!("One case gets `{alone}` alone, but `{together}` after other cases.")
    }))
}

pub fn passes_alone(lab: &Lab) -> Result<Option<String>> {
    let cases = &lab.failure.cases;
    if !(2..=5).contains(&cases.len()) {
        return Ok(None);
    }
    let alone: Vec<_> = cases.iter().map(|case| lab.alone(case)).try_collect()?;
    Ok(alone.iter().all(|trial| trial.run.verdict == Verdict::Accepted).then(String::new))
}

/// What the wrong answers have in common. A crash or a warning already shows more than this.
pub fn summary(lab: &Lab) -> Option<String> {
    let (replies, no_route) = (&lab.survey.replies, lab.subject.terms.no_route.trim());
    if lab.failure.run.verdict != Verdict::WrongAnswer || !lab.subject.runner.warnings().is_empty()
    {
        return None;
    }
    let kind = |reply: &&Reply| match (reply.got.parse::<usize>().ok(), reply.right) {
        _ if reply.got == no_route => "a route that it misses",
        (None, _) => "something that is not one answer",
        (Some(_), None) => "a route where there is none",
        (got, right) if got > right => "too many moves",
        _ => "too few moves",
    };
    let wrong = replies.iter().filter(|reply| reply.is_wrong).collect_vec();
    let mut text = String::new();
    if let Some(smallest) = wrong.iter().map(|reply| reply.case.size).min() {
        text = format!("It is wrong on {} of {}", wrong.len(), count(replies.len(), "case"));
        text.extend(wrong.iter().map(kind).all_equal_value().map(|it| format!(", always {it}")));
        text.extend((smallest > 2).then(|| format!("; never below N = {smallest}")));
        text += ". ";
    }
    if lab.survey.is_cut_short {
        text += "Time cut the experiment short, so a cause may have been missed. Try again when \
                 the machine is idle, or pass --cases to allow more time.";
    }
    lab.deadline.map(|_| text)
}
