//! Why a program runs out of time or memory: a loop that never ends, or exponential work.

use std::iter;

use anyhow::Result;

use super::finding::Finding;
use super::lab::Lab;
use super::words::Cause;
use crate::tools::problem::{Generator, Shape, ladder};
use crate::tools::process::{Ending, Outcome};
use crate::tools::runner::{FaultKind, LARGEST_STACK, Verdict};
use crate::tools::text::{known_megabytes, list, seconds};
use crate::tools::timing;

/// Whether the failure has from one to `most` cases, all of them tiny.
fn is_tiny(lab: &Lab, most: usize) -> bool {
    let job = &lab.failure.job;
    (1..=most).contains(&job.cases.len())
        && job.largest() <= lab.subject.terms.problem.facts().tiny_size
}

/// A few tiny cases fill the stack, or the room for output.
pub fn overflows(lab: &Lab) -> Result<Option<Finding>> {
    if !is_tiny(lab, 10) || !lab.is_sound() {
        return Ok(None);
    }
    let evidence = match lab.failure.sign_of(FaultKind::Recursion) {
        Some(fault) => format!("Its recursion goes on until it fails ({}).", fault.what),
        None if lab.failure.outcome.ending == Ending::Flooded => {
            "It prints without end.".to_owned()
        }
        None => return Ok(None),
    };
    Ok(Some(Finding::new(Cause::Endless, evidence)))
}

/// A broken limit alone proves nothing. We need another case that the program does finish.
pub fn never_ends(lab: &Lab) -> Result<Option<Finding>> {
    if !is_tiny(lab, 1) || !lab.failure.ran_out() || !lab.is_sound() {
        return Ok(None);
    }
    let mut other = lab.alone(&lab.examples[2])?;
    let has_searched = other.finished();
    if !has_searched {
        let problem = lab.subject.terms.problem;
        other = lab.alone(&Generator::new(problem, 0, Shape::Tiny, 1).full_size())?;
    }
    if !other.finished() {
        return Ok(None);
    }

    // If it finishes only a case that needs no search, it may merely be slow. So we wait longer.
    let wait = if has_searched { timing::ENDLESS / 4 } else { timing::ENDLESS };
    let mut run = lab.failure.clone();
    if run.outcome.ending != Ending::TimedOut || run.outcome.time < wait {
        let mut roomy = lab.subject.clone();
        roomy.terms.memory = Some(roomy.terms.roomy_memory());
        run = roomy.run(&run.job.cases, wait)?;
    }
    let is_endless = match run.outcome.ending {
        Ending::Finished => false,
        Ending::TimedOut => run.outcome.time > 4 * other.outcome.time,
        _ => has_searched && run.ran_out() && other.outcome.memory < LARGEST_STACK / 2,
    };
    let cost = |it: &Outcome| list(iter::once(seconds(it.time)).chain(known_megabytes(it.memory)));
    let (this, another) = (cost(&run.outcome), cost(&other.outcome));
    let evidence = format!("It had not finished after {this}. Another case takes {another}.");
    Ok(is_endless.then(|| Finding::new(Cause::Endless, evidence)))
}

/// The failure has many equal routes. A case that is as large and has one route must be easy.
pub fn exponential(lab: &Lab) -> Result<Option<Finding>> {
    let failure = lab.failure;
    let problem = lab.subject.terms.problem;
    if !failure.ran_out()
        || !lab.is_sound()
        || !ladder(problem).any(|it| *failure.job.cases == [it])
    {
        return Ok(None);
    }
    let hard_size = failure.job.largest();
    let some_of = |shape: Shape| {
        let mut cases = Generator::new(problem, 0, shape, problem.facts().stated_size);
        iter::repeat_with(move || cases.full_size()).take(3)
    };
    // With no marks at all, even a long route has many ways back. A short one is fair if N is twice as large.
    let short = some_of(Shape::Revisit).filter(|case| case.size >= 2 * hard_size);
    for case in some_of(Shape::Long).chain(short) {
        let run = lab.alone(&case)?;
        let time = run.outcome.time;
        let is_quick = time < 2 * lab.subject.start_up() + failure.limits.time / 16;
        if run.finished() && !run.ran_out() && is_quick {
            let (size, time) = (case.size, seconds(time));
            let evidence = format!(
                "One route at N = {size} takes it {time}, but many equal routes at N = {hard_size} are too much."
            );
            return Ok(Some(Finding::new(Cause::Exponential, evidence)));
        }
    }
    Ok(None)
}

pub fn late_on_tiny(lab: &Lab) -> Result<Option<Finding>> {
    let fits = is_tiny(lab, 1) && lab.failure.verdict == Verdict::TimeLimit;
    Ok(fits.then(|| Finding::new(Cause::LateOnTiny, "")))
}
