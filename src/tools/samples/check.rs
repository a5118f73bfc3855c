//! Judging one sample file.

use anyhow::Result;

use super::answers::Answers;
use super::checked::{Checked, Fact};
use super::contents::Contents;
use super::find::Sample;
use super::program::{self, Aim};
use crate::tools::runner::compare::compare;
use crate::tools::runner::subject::Subject;
use crate::tools::runner::terms::Terms;
use crate::tools::runner::verdict::Verdict;

pub fn check_solver(sample: &Sample, contents: &Contents, terms: &Terms) -> Result<Checked> {
    let Some(answers) = Answers::in_files(sample, contents, terms)? else {
        return Ok(Checked::unjudged(Fact::NoAnswerFile));
    };
    let time = contents.time;
    let mismatch =
        compare(&answers.text, &contents.answers).filter(|_| contents.answers != answers.bytes);
    let mut checked = match mismatch {
        _ if contents.refusal.is_some() => {
            Checked::new(Verdict::RuntimeError, time, vec![Fact::SolverRefuses])
        }
        Some(mismatch) => Checked {
            case: Some(mismatch.index),
            ..Checked::new(Verdict::WrongAnswer, time, vec![Fact::SolverFails(mismatch)])
        },
        None if time > terms.limits().time => Checked::new(Verdict::TimeLimit, time, Vec::new()),
        None => Checked::new(Verdict::Accepted, time, Vec::new()),
    };
    checked.facts.extend(answers.origin);
    Ok(checked)
}

pub fn check_program(
    sample: &Sample,
    contents: &Contents,
    subject: &Subject,
    aim: Aim,
) -> Result<Checked> {
    let answers = match Answers::in_files(sample, contents, &subject.terms)? {
        Some(answers) => answers,
        None if !sample.is_named => return Ok(Checked::unjudged(Fact::NoAnswerFile)),
        None if contents.refusal.is_some() => return Ok(Checked::unjudged(Fact::SolverRefuses)),
        None => Answers::of_solver(contents),
    };
    let mut checked = program::check(subject, contents, &answers, aim)?;
    if checked.verdict == Verdict::WrongAnswer {
        // The fault may be in the sample.
        checked.facts.extend(match contents.refusal {
            Some(_) => Some(Fact::SolverRefuses),
            None => compare(&answers.text, &contents.answers).map(Fact::SolverWouldFail),
        });
    }
    checked.facts.extend(answers.origin);
    Ok(checked)
}
