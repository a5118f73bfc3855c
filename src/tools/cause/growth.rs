//! Why a program runs out of time or memory: a loop that never ends, or exponential work.

use anyhow::Result;

use super::lab::{Lab, ran_out};
use crate::tools::problem::generator::{Generator, ladder};
use crate::tools::problem::shape::Shape;
use crate::tools::process::Ending;
use crate::tools::runner::fault::Kind;
use crate::tools::runner::subject::Trial;
use crate::tools::runner::terms::Limits;
use crate::tools::runner::verdict::Verdict;
use crate::tools::text::{megabytes, seconds};
use crate::tools::timing;

pub fn endless(lab: &Lab) -> Result<Option<String>> {
    let (failure, problem) = (lab.failure, lab.subject.terms.problem);
    let is_tiny = (1..=10).contains(&failure.cases.len()) && failure.largest() <= problem.tiny_size;
    if !is_tiny || !ran_out(&failure.run) || !lab.is_sound() {
        return Ok(None);
    }
    if let Some(sign) = failure.run.sign_of(Kind::Recursion) {
        return Ok(Some(format!("Its recursion goes on until it fails ({sign}).")));
    } else if failure.run.outcome.ending == Ending::Flooded {
        return Ok(Some("It prints without end.".to_owned()));
    } else if lab.deadline.is_none() || failure.cases.len() > 1 {
        return Ok(None);
    }

    // A broken limit alone proves nothing. We need another case that the program does finish. If
    // that one needs no search, the search may merely be slow, so we wait longer.
    let mut other = lab.alone(&lab.examples[2])?.run;
    let has_searched = other.finished();
    if !has_searched {
        other = lab.alone(&Generator::new(problem, 0, Shape::Tiny, 1).full_size())?.run;
    }
    if !other.finished() {
        return Ok(None);
    }
    let (mut run, wait) =
        (failure.run.clone(), if has_searched { timing::ENDLESS / 4 } else { timing::ENDLESS });
    if run.outcome.ending != Ending::TimedOut || run.outcome.time < wait {
        let mut roomy = lab.subject.clone();
        roomy.terms.limits.memory = roomy.terms.limits.memory.max(Limits::DEFAULT.memory);
        run = roomy.run(&failure.cases, wait)?.run;
    }
    let is_endless = match run.outcome.ending {
        Ending::Finished => false,
        Ending::TimedOut => run.outcome.time > 4 * other.outcome.time,
        _ => has_searched && ran_out(&run) && other.outcome.memory < Limits::LARGEST_STACK / 2,
    };
    let [used, usual] = [run.outcome, other.outcome]
        .map(|it| format!("{} and {}", seconds(it.time), megabytes(it.memory)));
    Ok(is_endless.then(|| format!("It had not finished after {used}. Another case takes {usual}.")))
}

/// The failure has many equal routes. A case that is as large and has one route must be easy.
pub fn exponential(lab: &Lab) -> Result<Option<String>> {
    let (failure, problem) = (lab.failure, lab.subject.terms.problem);
    if !ran_out(&failure.run) || !lab.is_sound() || !ladder(problem).any(|it| failure.cases == [it])
    {
        return Ok(None);
    }
    for case in Generator::new(problem, 0, Shape::Long, problem.stated_size).take(3) {
        let run = lab.alone(&case)?.run;
        let (time, start_up) = (run.outcome.time, lab.subject.start_up());
        if run.finished() && !ran_out(&run) && time < 2 * start_up + failure.run.limits.time / 16 {
            return Ok(Some(format!(
                "One long route at N = {} takes it {}, but many equal routes at N = {} are too much.",
                case.size,
                seconds(time),
                failure.largest()
            )));
        }
    }
    Ok(None)
}

pub fn late_on_tiny(lab: &Lab) -> Option<String> {
    let Trial { cases, run, .. } = lab.failure;
    let is_tiny = cases.len() == 1 && cases[0].size <= lab.subject.terms.problem.tiny_size;
    (is_tiny && run.verdict == Verdict::TimeLimit).then(String::new)
}
