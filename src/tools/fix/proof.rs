//! What an edited source must pass before we show it.

use anyhow::Result;

use super::edit::Candidate;
use super::request::{Goal, Request};
use crate::tools::cause::Diagnosis;
use crate::tools::problem::Case;
use crate::tools::runner::{Program, Run, Subject, Terms, Verdict};
use crate::tools::stress::{Coverage, Draw, Hunt, stress};

/// An edited source that has reached its goal.
pub struct Pass {
    pub candidate: Candidate,
    pub program: Program,
    pub coverage: Coverage,
    /// How it still fails, if it does. That is never by a wrong answer.
    pub remaining: Option<Diagnosis>,
}

pub enum Proof {
    Holds(Box<Pass>),
    /// It does not compile, or it fails an input that we knew.
    Fails,
    FailsOn(Box<Run>),
}

/// Builds the edited source for real. It must get through the inputs of all `failures`, and then a whole
/// hunt with a seed that it was not chosen on.
pub fn prove(
    request: &Request,
    candidate: &Candidate,
    goal: Goal,
    failures: &[Run],
) -> Result<Proof> {
    let terms = &request.subject.terms;
    let source = request.edited(&candidate.edits);
    let Ok(built) = terms.builder().build_as(&source, request.built.dialect)? else {
        return Ok(Proof::Fails);
    };
    let program = Program::of(source, built);
    let edited = Subject::new(&program, terms.clone());
    match failure_on_known_inputs(request.subject, &edited, goal, failures)? {
        // The screen had no checks, or it would have seen this.
        Some(run) if run.verdict == Verdict::UndefinedBehaviour => {
            return Ok(Proof::FailsOn(run.into()));
        }
        Some(_) => return Ok(Proof::Fails),
        None => {}
    }

    let draw = Draw::new(request.seed.wrapping_add(1), request.budget);
    let (coverage, remaining) = match goal {
        Goal::Pass => match first_failure(&edited, &draw)? {
            (_, Some(failure)) => return Ok(Proof::FailsOn(failure.into())),
            (coverage, None) => (coverage, None),
        },
        Goal::RightAnswers => match stress(&edited, &draw, &|_| {})? {
            (_, Some(it)) if it.failure.verdict == Verdict::WrongAnswer => {
                return Ok(Proof::FailsOn(it.failure.into()));
            }
            (_, Some(it)) if it.has_other_wrong_answers => return Ok(Proof::Fails),
            (_, None) => return prove(request, candidate, Goal::Pass, failures),
            still_fails => still_fails,
        },
    };
    Ok(Proof::Holds(Pass { candidate: candidate.clone(), program, coverage, remaining }.into()))
}

fn failure_on_known_inputs(
    original: &Subject,
    edited: &Subject,
    goal: Goal,
    failures: &[Run],
) -> Result<Option<Run>> {
    for known in failures.iter().filter(|failure| goal.counts(failure)) {
        if let Some(run) = failure_on(edited, goal, &known.job.cases)? {
            return Ok(Some(run));
        }
    }
    // A file of one case may lack the closing `0`, or the last blank line. No hunt sends that.
    let bare = || Terms { closing_zero: false, blank_lines: false, ..original.terms.clone() };
    for case in original.terms.problem.examples().chunks(1) {
        let before = original.with(bare()).run(case, original.patience(1))?;
        if before.passed()
            && let Some(run) = failure_on(&edited.with(bare()), goal, case)?
        {
            return Ok(Some(run));
        }
    }
    Ok(None)
}

/// A small input that fails in any way, even by `UB`.
fn first_failure(subject: &Subject, draw: &Draw) -> Result<(Coverage, Option<Run>)> {
    let mut hunt = Hunt::new(subject, draw, &|_| {});
    hunt.stops_at_undefined = true;
    while let Some(failure) = hunt.next_failure()? {
        if let Some(small) = hunt.shrink(failure)? {
            return Ok((hunt.coverage, Some(small)));
        }
    }
    Ok((hunt.coverage, None))
}

fn failure_on(subject: &Subject, goal: Goal, cases: &[Case]) -> Result<Option<Run>> {
    let mut run = subject.run(cases, subject.terms.limits().time * cases.len() as u32)?;
    if goal == Goal::Pass {
        run = subject.checked(run)?;
    }
    Ok((!run.passed()).then_some(run))
}
