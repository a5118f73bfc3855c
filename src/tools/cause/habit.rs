//! How a program treats the start and end of its input. The statement's example is enough to tell,
//! and it works even if the answers are wrong.

use anyhow::Result;

use super::{Cause, Diagnosis, ENDLESS, PAST_ZERO};
use crate::tools::problem::case::Case;
use crate::tools::runner::layout::Reader;
use crate::tools::runner::process::{Ending, Outcome};
use crate::tools::runner::subject::{Subject, Trial};

/// Two cases with different answers.
fn two_cases(subject: &Subject) -> [Case; 2] {
    subject.terms.problem.examples.map(Case::parse)
}

/// A run that is late gets a second and longer try, since the machine may have been busy.
fn run(subject: &mut Subject, cases: &[Case], single: bool) -> Result<Trial> {
    let (input, patience) =
        (subject.terms.problem.text(cases, single), subject.patience(cases.len()));
    let trial = subject.run_text(cases, input, patience)?;
    match trial.run.outcome.ending {
        Ending::TimedOut => subject.run_text(cases, trial.input, 3 * patience),
        _ => Ok(trial),
    }
}

/// If the program answers only the first of several cases: that cause, and a run that shows it.
pub fn one_case(subject: &mut Subject) -> Result<Option<(Cause, Trial)>> {
    if subject.terms.single {
        return Ok(None);
    }
    let [first, second] = two_cases(subject);
    let mut shown = Vec::new();
    for pair in [[first.clone(), second.clone()], [second, first]] {
        let alone = run(subject, &pair[..1], true)?.run;
        if !alone.finished() {
            return Ok(None);
        }
        let both = run(subject, &pair, false)?;
        if !both.run.finished() || both.run.outcome.stdout != alone.outcome.stdout {
            return Ok(None);
        }
        shown.push(both);
    }
    // Output that is the same for both cases, or missing for one, shows some other mistake.
    let [a, b] = [0, 1].map(|index| &shown[index].run.outcome.stdout);
    if a == b || a.is_empty() || b.is_empty() {
        return Ok(None);
    }

    let trial = shown.swap_remove(0);
    let mut evidence = "Given two cases, it prints just what it prints for the first alone.";
    if trial.input.contains("\n\n") {
        let joined = trial.input.replace("\n\n", "\n");
        let joined = subject.run_text(&trial.cases, joined, subject.patience(2))?;
        if joined.run.mismatch.is_none() {
            evidence = "It stops at the blank line after a case. Without that line, it goes on.";
        }
    }
    Ok(Some((Cause::one_case(subject.terms.problem, evidence), trial)))
}

/// A program that fails at the end of its input: it wants a closing `0`, or trips over one. In the
/// second case the subject leaves out the `0` from then on, so that its answers can be studied.
pub fn closing_zero(subject: &mut Subject) -> Result<Option<Diagnosis>> {
    let (single, reader) = (subject.terms.single, Reader::new(&subject.terms.no_route));
    if subject.terms.problem.file_end.is_empty() {
        return Ok(None);
    }
    let example = &two_cases(subject)[..1];
    let input = subject.terms.problem.text(example, !single);
    let other = subject.run_text(example, input, subject.patience(1))?.run;
    if other.outcome.ending == Ending::TimedOut {
        return Ok(None);
    }
    let given = run(subject, example, single)?;
    let Outcome { stdout, ending, .. } = &given.run.outcome;
    let other_works = other.finished() && reader.holds_an_answer(&other.outcome.stdout);
    let has_one_more = |answers: &[u8]| {
        stdout.strip_prefix(answers).is_some_and(|rest| reader.holds_an_answer(rest))
    };
    let cause = |mistake, evidence| Some(Diagnosis::of([Cause::new(mistake, evidence)]));

    let differs = other_works && (!given.run.finished() || has_one_more(&other.outcome.stdout));
    let needs_zero = "It works only with a closing `0`, and a one-case judge sends none.";
    Ok(match ending {
        Ending::TimedOut | Ending::Flooded if single && differs => cause(&ENDLESS, needs_zero),
        _ if single => differs.then(|| Diagnosis::seen(needs_zero)),
        _ if differs => {
            subject.omits_file_end = true;
            cause(&PAST_ZERO, "Without the `0`, it stops after the last answer.")
        }
        Ending::Flooded if has_one_more(&given.expected) => {
            cause(&PAST_ZERO, "It prints the right answer, and then goes on printing.")
        }
        _ => None,
    })
}
