//! How a program treats the start and end of its input. The statement's example is enough to tell,
//! and it works even if the answers are wrong.

use anyhow::Result;

use super::layout::Reader;
use super::{Cause, ENDLESS, PAST_ZERO};
use crate::problem::case::Case;
use crate::runner::process::Ending;
use crate::runner::subject::{Subject, Trial};

/// Two cases with different answers.
fn two_cases(subject: &Subject) -> [Case; 2] {
    subject.terms.problem.examples.map(Case::parse)
}

fn run(subject: &mut Subject, cases: &[Case], single: bool) -> Result<Trial> {
    let input = subject.terms.problem.text(cases, single);
    subject.run_text(cases, input, subject.patience(cases.len()))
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

/// A program that fails only at the end of its input: it wants a closing `0`, or trips over one.
/// The subject's terms are then changed to suit it, so that its answers can be studied.
pub fn closing_zero(subject: &mut Subject) -> Result<Option<Cause>> {
    let (single, reader) = (subject.terms.single, Reader::new(&subject.terms.no_route));
    if subject.terms.problem.file_end.is_empty() {
        return Ok(None);
    }
    let example = &two_cases(subject)[..1];
    let (given, other) = (run(subject, example, single)?, run(subject, example, !single)?.run);
    let (output, ending) = (&given.run.outcome.stdout, &given.run.outcome.ending);
    let other_works = other.finished() && reader.holds_an_answer(&other.outcome.stdout);
    let has_one_more = |answers: &[u8]| {
        output.strip_prefix(answers).is_some_and(|rest| reader.holds_an_answer(rest))
    };
    Ok(match ending {
        Ending::TimedOut | Ending::Flooded if single && other_works => {
            let evidence = "It ends only at a closing `0`, and a one-case judge sends none.";
            Some(Cause::new(&ENDLESS, evidence))
        }
        _ if single => None,
        _ if other_works
            && (*ending != Ending::Finished || has_one_more(&other.outcome.stdout)) =>
        {
            subject.omits_file_end = true;
            Some(Cause::new(&PAST_ZERO, "Without the `0`, it stops after the last answer."))
        }
        Ending::Flooded if has_one_more(&given.expected) => {
            Some(Cause::new(&PAST_ZERO, "It prints the right answer, and then goes on printing."))
        }
        _ => None,
    })
}
