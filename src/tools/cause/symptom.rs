//! What a tool saw, and failures that do not follow from one case alone.

use anyhow::Result;
use itertools::Itertools;

use super::finding::Finding;
use super::first_move;
use super::lab::Lab;
use super::survey::Reply;
use super::words::Cause;
use crate::tools::runner::{Fault, FaultKind, Run, Terms, Verdict, Witness};
use crate::tools::text::{count, excerpt, list};
use crate::tools::timing;

/// A program that fails half the time fails this many times in a row once in 4,096.
const REPEATS: usize = 12;
/// On this many cases we look for a fault that does no harm.
const TRIED_FOR_HARM: usize = 12;
/// A failure with more cases than this is not taken apart.
const MOST_TRIED_ALONE: usize = 300;
/// With fewer wrong answers than this, they may be alike by chance.
const FEWEST_FOR_ALWAYS: usize = 20;

/// What a checked build or an exception reported on the failure itself.
pub fn fault_here(lab: &Lab) -> Result<Option<Finding>> {
    Ok(lab.failure.undefined_behaviour().map(|fault| match fault.witness {
        Witness::CheckedBuild => {
            let mut finding =
                Finding::new(cause_of(fault), "A checked build saw it, as shown above.");
            if lab.failure.verdict != Verdict::UndefinedBehaviour && lab.is_sound(lab.failure) {
                finding.add_evidence(
                    "It also happens where the answer is right, so it may not be the only mistake.",
                );
            }
            finding
        }
        Witness::Exception => {
            let evidence = format!("On this input, it crashed with `{}`.", fault.what);
            Finding::new(cause_of(fault), evidence).with_place_of(fault)
        }
    }))
}

/// The fault of the failure or the survey, if the program also has it on a case that it answers rightly
/// and in time. Then something else may be what fails.
pub fn harmless_fault(lab: &Lab) -> Result<Option<Fault>> {
    let mut runs = [lab.failure].into_iter().chain(&lab.survey.faulty);
    let Some(run) = runs.find(|run| run.undefined_behaviour().is_some()) else { return Ok(None) };
    let Some(fault) = &run.fault else { return Ok(None) };
    if run.verdict.has_right_answers() {
        return Ok(Some(fault.clone()));
    }
    let right = lab.survey.replies.iter().filter(|reply| !reply.is_wrong);
    for case in lab.examples.iter().chain(right.map(|reply| &reply.case)).take(TRIED_FOR_HARM) {
        let other = lab.checked(case)?;
        if other.verdict.has_right_answers() && other.fault.is_some_and(|it| it.is_like(fault)) {
            return Ok(Some(fault.clone()));
        }
    }
    Ok(None)
}

pub fn cause_of(fault: &Fault) -> Cause {
    if fault.kind == FaultKind::Memory { Cause::MemoryError } else { Cause::Undefined }
}

/// An array that is long enough for each case fills up over several.
pub fn overflows_only_together(lab: &Lab) -> Result<Option<Finding>> {
    let fits = lab.failure.sign_of(FaultKind::Memory).is_some() && each_passes_alone(lab)?;
    let evidence = "Each of these cases passes alone, but together they lead outside an array.";
    Ok(fits.then(|| Finding::new(Cause::StaleState, evidence)))
}

/// Repeats the failure and an example. An unset variable may also differ only between two builds.
pub fn unstable(lab: &Lab) -> Result<Option<Finding>> {
    let Lab { subject, failure, .. } = *lab;
    if failure.ran_out() {
        return Ok(None);
    }
    let time = subject.patience(failure.job.cases.len()) + 2 * failure.outcome.clock_time;
    let finding =
        |evidence| Finding::new(Cause::Unstable, evidence).for_language(subject.terms.language);
    let example = lab.alone(&lab.examples[0])?;
    for _ in lab.rounds(4..=REPEATS) {
        for first in [failure, &example] {
            if differ(first, &subject.run(&first.job.cases, time)?) {
                return Ok(Some(finding("Two runs on one input went differently.")));
            }
        }
    }
    let checked = subject.check(&mut failure.clone(), time + timing::CHECKED_RUN)?;
    let is_different = checked.is_some_and(|run| run.finished() && differ(&run, failure));
    let evidence = "Two builds of it give different answers on this input.";
    Ok((is_different && failure.finished()).then(|| finding(evidence)))
}

/// Time and memory vary by themselves, so a run that breaks a limit shows nothing.
fn differ(a: &Run, b: &Run) -> bool {
    let first_wrong = |run: &Run| run.mismatch.as_ref().map(|it| (it.index, it.got.clone()));
    let is_alike =
        a.finished() == b.finished() && (!a.finished() || first_wrong(a) == first_wrong(b));
    !is_alike && !a.ran_out() && !b.ran_out()
}

/// The wrong answer of the failure is another one when its case comes alone.
pub fn stale_state(lab: &Lab) -> Result<Option<Finding>> {
    let Some(wrong) = &lab.failure.mismatch else { return Ok(None) };
    changed_by_batch(lab, lab.failure, wrong.index)
}

pub fn changed_by_batch(lab: &Lab, run: &Run, index: usize) -> Result<Option<Finding>> {
    let answer = |run: &Run, index: usize| {
        let answers = lab.subject.terms.finder().answers(run.stdout(), run.job.cases.len())?;
        if run.finished() { answers.into_iter().nth(index) } else { None }
    };
    let Some(together) = answer(run, index) else { return changed_though_joined(lab, run) };
    if index == 0 {
        return Ok(None);
    }
    let alone = answer(&lab.alone(&run.job.cases[index])?, 0).filter(|alone| *alone != together);
    Ok(alone.map(|alone| {
        let [alone, together] = [alone, together].map(|it| lab.subject.terms.quote(&it));
        stale(lab, run, &format!("Case {} gets {alone} alone, but {together}", index + 1))
    }))
}

/// With no newlines, we cannot tell the answers of a run apart. But we can join those that its cases
/// get alone.
fn changed_though_joined(lab: &Lab, run: &Run) -> Result<Option<Finding>> {
    if !lab.subject.terms.any_layout || !run.finished() {
        return Ok(None);
    }
    let alone = lab.each_alone(run)?;
    let lacks_newline = |run: &Run| run.finished() && !run.stdout().ends_with(b"\n");
    if !alone.iter().any(lacks_newline) {
        return Ok(None);
    }
    let finder = lab.subject.terms.finder();
    let answers = |run: &Run| finder.candidates(run.stdout()).concat();
    if alone.iter().map(answers).join("") == answers(run) {
        return Ok(None);
    }
    let printed = |run: &Run| format!("`{}`", excerpt(run.stdout().trim_ascii(), 30));
    let each = list(alone.iter().map(printed));
    Ok(Some(stale(
        lab,
        run,
        &format!("It prints {each} for the cases alone, but {}", printed(run)),
    )))
}

/// What was `seen` in `run`, which may not be the one that the report shows.
fn stale(lab: &Lab, run: &Run, seen: &str) -> Finding {
    if run.job.input == lab.failure.job.input {
        return Finding::new(Cause::StaleState, format!("{seen} in the input above."));
    }
    Finding::new(Cause::StaleState, "").on_another_input(seen, &run.job)
}

pub fn passes_alone(lab: &Lab) -> Result<Option<Finding>> {
    Ok(each_passes_alone(lab)?.then(|| Finding::new(Cause::BetweenCases, "")))
}

/// Whether the failure has several cases, and each passes by itself, in the checked build too.
fn each_passes_alone(lab: &Lab) -> Result<bool> {
    let cases = &lab.failure.job.cases;
    if !(2..=MOST_TRIED_ALONE).contains(&cases.len()) {
        return Ok(false);
    }
    for case in cases.iter() {
        if !lab.checked(case)?.passed() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// It always fits, so that no failure ends without a word on why.
pub fn unknown(lab: &Lab) -> Result<Option<Finding>> {
    Ok(Some(match lab.failure {
        run if run.ran_out() => Finding::new(Cause::RunsOut, ""),
        run if run.threw => Finding::new(Cause::Throws, ""),
        run if !run.finished() => {
            Finding::new(Cause::Crashes, "").for_language(lab.subject.terms.language)
        }
        _ => unknown_answer(lab)?,
    }))
}

pub fn unknown_answer(lab: &Lab) -> Result<Finding> {
    let mut finding = Finding::new(Cause::Unknown, "");
    if let Some(summary) = summary(lab) {
        finding = finding.leading_with(summary);
    }
    if lab.survey.is_cut_short {
        finding.add_evidence("Time cut the experiment short, so a cause may have been missed.");
    }
    first_move::add_to(&mut finding, lab)?;
    Ok(finding)
}

/// How often the survey's answers are wrong, and what the wrong ones have in common.
fn summary(lab: &Lab) -> Option<String> {
    let mistake = |reply: &&Reply| match (reply.got.parse::<usize>().ok(), reply.right) {
        _ if reply.got == lab.subject.terms.no_route.trim() => "a route that it misses",
        (None, _) => "something that is not one answer",
        (Some(_), None) => "a route where there is none",
        (got, right) if got > right => "too many moves",
        _ => "too few moves",
    };
    let replies = &lab.survey.replies;
    let wrong = replies.iter().filter(|reply| reply.is_wrong).collect_vec();
    let always =
        wrong.iter().map(mistake).all_equal_value().ok().map(|it| format!(", always {it}"));
    let always = if wrong.len() >= FEWEST_FOR_ALWAYS {
        constant(&lab.subject.terms, replies).or(always)
    } else {
        None
    };
    let (cases, always) = (count(replies.len(), "case"), always.unwrap_or_default());
    (!wrong.is_empty())
        .then(|| format!("your program is wrong on {} of {cases}{always}.", wrong.len()))
}

fn constant(terms: &Terms, replies: &[Reply]) -> Option<String> {
    let searched = replies.iter().filter(|reply| reply.right != Some(0));
    let printed = searched.map(|reply| reply.got.as_str()).all_equal_value().ok()?;
    let is_always = replies.iter().all(|reply| reply.got == printed);
    let when = if is_always { "for every one" } else { "whenever A is not B" };
    Some(format!(": it answers {} {when}", terms.quote(printed)))
}
