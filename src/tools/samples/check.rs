//! Judging one sample file.

use std::path::Path;

use anyhow::Result;

use super::answers::Answers;
use super::find::Sample;
use super::report::Report;
use super::{contents, program};
use crate::tools::process::now;
use crate::tools::runner::compare::compare;
use crate::tools::runner::run::Runner;
use crate::tools::runner::subject::Subject;
use crate::tools::runner::terms::Terms;
use crate::tools::runner::verdict::Verdict;

/// Judges a user's program, or without one the built-in solver.
pub fn check(
    sample: &Sample,
    terms: &Terms,
    program: Option<&dyn Runner>,
    explain: bool,
) -> Result<Report> {
    let answers = match Answers::of(sample, terms)? {
        Some(answers) => answers,
        None if sample.is_named && program.is_some() => {
            match contents::answers(&sample.input, terms)? {
                Ok(text) => {
                    let note = "it has no answer file, so the built-in solver gave the answers";
                    Answers { bytes: text.clone(), text, note: Some(note.to_owned()) }
                }
                Err(refusal) => return Ok(Report::unjudged(refusal)),
            }
        }
        None => return Ok(Report::unjudged("there is no answer file beside it".to_owned())),
    };
    let mut report = match program {
        None => built_in(&sample.input, terms, &answers)?,
        Some(runner) => program::check(
            Subject::new(runner, &now, terms.clone()),
            &sample.input,
            &answers,
            explain,
        )?,
    };
    report.notes.extend(answers.note);
    Ok(report)
}

fn built_in(input: &Path, terms: &Terms, answers: &Answers) -> Result<Report> {
    let started = now();
    let ours = contents::answers(input, terms)?;
    let time = now() - started;
    let mismatch = ours.map(|ours| compare(&answers.text, &ours).filter(|_| ours != answers.bytes));
    Ok(match mismatch {
        Err(refusal) => Report::new(Verdict::RuntimeError, time, vec![refusal]),
        Ok(Some(mismatch)) => {
            let mut report = Report::new(Verdict::WrongAnswer, time, mismatch.lines());
            report.notes.push("the answer file disagrees with the built-in solver".to_owned());
            report.blame(input, terms, mismatch.index);
            report
        }
        Ok(None) if time > terms.limits.time => Report::new(Verdict::TimeLimit, time, Vec::new()),
        Ok(None) => Report::new(Verdict::Accepted, time, Vec::new()),
    })
}
