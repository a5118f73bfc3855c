//! Why a program runs out of time or memory: a loop that never ends, or exponential work.

use std::iter::successors;
use std::slice;
use std::time::Duration;

use anyhow::Result;

use crate::tools::cause::{Cause, ENDLESS, EXPONENTIAL, symptom};
use crate::tools::problem::case::Case;
use crate::tools::problem::generator::{Generator, many_routes};
use crate::tools::problem::shape::Shape;
use crate::tools::runner::process::Ending;
use crate::tools::runner::run::Run;
use crate::tools::runner::subject::{Subject, Trial};
use crate::tools::runner::verdict::Verdict;
use crate::tools::text::{megabytes, seconds};

/// Far more than a tiny case needs, and less than the usual stack.
const RUNAWAY_MEMORY: u64 = 5 << 20;

/// A program that hangs on a tiny case, or fills its memory or its stack there.
pub fn endless(subject: &mut Subject, trial: &Trial) -> Result<Option<Cause>> {
    let (problem, run) = (subject.terms.problem, &trial.run);
    if trial.largest() > problem.tiny_size || trial.cases.len() > 1 {
        return Ok(None);
    }
    if let Some(cause) = symptom::endless(run) {
        return Ok(Some(cause));
    }
    let is_segfault = matches!(&run.outcome.ending, Ending::Crashed(how) if how.contains("SEGV"));
    let was_stopped = symptom::is_exhausted(run) && !run.finished();
    if !was_stopped && !is_segfault {
        return Ok(None);
    }
    // A program that is slow or large on every input has some other mistake.
    for case in Generator::new(problem, 0, Shape::Boundary, 1).take(3) {
        if subject.quickest.is_none() {
            subject.run(&[case], subject.patience(1))?;
        }
    }
    let (Some(quickest), Some(leanest)) = (subject.quickest, subject.leanest) else {
        return Ok(None);
    };
    let (size, memory) = (trial.largest(), run.outcome.memory);
    let evidence = if run.outcome.ending == Ending::TimedOut && run.outcome.time > 8 * quickest {
        format!(
            "It does not finish with N = {size}, though another case took {}.",
            seconds(quickest)
        )
    } else if memory > leanest + RUNAWAY_MEMORY && memory > 2 * leanest {
        let (used, usual) = (megabytes(memory), megabytes(leanest));
        format!("With N = {size} it grows to {used} and fails, though another case took {usual}.")
    } else {
        return Ok(None);
    };
    Ok(Some(Cause::new(&ENDLESS, evidence)))
}

/// A program that is quick on a large case with few routes, and on small cases with many, but
/// not on a larger case with many.
pub fn exponential(subject: &mut Subject, seed: u64, deadline: Duration) -> Result<Option<Cause>> {
    let problem = subject.terms.problem;
    let (tiny, stated, usual) = (problem.tiny_size, problem.stated_size, subject.patience(1));
    let run = |subject: &mut Subject, case, stop_after: Duration| -> Result<Option<Run>> {
        let has_time = subject.now() + stop_after < deadline;
        Ok(if has_time { Some(subject.run(&[case], stop_after)?.run) } else { None })
    };

    let mut one_route = None;
    for case in Generator::new(problem, seed, Shape::Long, stated).take(4) {
        if one_route.is_none() {
            one_route = run(subject, case, usual)?.filter(Run::finished);
        }
    }
    let Some(quick) = one_route.map(|run| run.outcome.time) else { return Ok(None) };
    for case in Generator::new(problem, seed, Shape::Cycle, tiny).take(3) {
        if !run(subject, case, usual)?.is_some_and(|run| run.finished()) {
            return Ok(None);
        }
    }

    let late = Duration::from_millis(400) + 3 * quick + 20 * (quick - subject.start_up());
    let larger = |&size: &usize| (size < stated).then(|| (size + size.div_ceil(2)).min(stated));
    for size in successors(Some(tiny), larger) {
        match run(subject, many_routes(problem, seed, size, false), late)? {
            Some(run) if run.finished() => {}
            Some(run) if symptom::is_exhausted(&run) && size > tiny => {
                let evidence = format!(
                    "One long route at N = {stated} takes it {}, but many equal routes at \
                     N = {size} are too much for it.",
                    seconds(quick)
                );
                return Ok(Some(Cause::new(&EXPONENTIAL, evidence)));
            }
            _ => break,
        }
    }
    Ok(None)
}

/// What can be said of a broken limit that has no known cause.
pub fn seen(subject: &mut Subject, trial: &Trial) -> Result<Option<String>> {
    let mut passes_alone = |case: &Case| {
        let alone = subject.run(slice::from_ref(case), subject.patience(1));
        alone.map(|alone| alone.run.verdict == Verdict::Accepted)
    };
    let text = match &trial.cases[..] {
        [first, second] if passes_alone(first)? && passes_alone(second)? => {
            "Each of these cases passes alone, so look at what happens between two cases."
        }
        [case] if case.size == 1 => "It fails even with N = 1, so the size is not the reason.",
        _ => return Ok(None),
    };
    Ok(Some(format!("No known cause fits. {text}")))
}
