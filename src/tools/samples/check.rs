//! Judging one sample file.

use anyhow::Result;

use super::answers::Answers;
use super::contents::Contents;
use super::find::Sample;
use super::program::judge_program;
use super::report::SampleResult;
use crate::tools::runner::{Program, Subject, Terms, Verdict, compare, quote};
use crate::tools::text::shell;

const DISAGREES: &str = "the answer file disagrees with the built-in solver";

/// Judges `program`, or else the built-in solver.
pub fn judge_sample(
    sample: &Sample,
    terms: &Terms,
    program: Option<&Program>,
) -> Result<SampleResult> {
    let contents = &Contents::read(&sample.input, terms, program.is_some())?;
    let may_stand_in = program.is_some() && sample.is_named;
    let stand_in =
        || (may_stand_in && contents.refusal.is_none()).then(|| Answers::of_solver(contents));
    let answers = Answers::in_files(sample, contents, terms)?.or_else(stand_in);

    let mut result = match (&answers, program) {
        (None, _) => match &contents.refusal {
            Some(refusal) if may_stand_in => SampleResult::new(Verdict::Unjudged, refusal),
            _ => SampleResult::new(Verdict::Unjudged, "there is no answer file beside it"),
        },
        (Some(answers), _) if answers.text.trim_ascii().is_empty() && contents.count > 0 => {
            SampleResult::new(Verdict::Unjudged, "its answer file is empty")
        }
        (Some(answers), None) => {
            SampleResult { time: contents.time, ..judge_solver(contents, answers, terms) }
        }
        (Some(answers), Some(program)) => {
            let subject = Subject::new(program, terms.clone());
            let mut result = judge_program(&subject, contents, answers)?;
            let doubt = doubt_about_the_sample(contents, answers);
            if doubt.is_some() {
                result.failed_cases = None;
            }
            if result.verdict == Verdict::WrongAnswer {
                result.lines.extend(doubt);
            }
            result
        }
    };
    result.lines.extend(answers.and_then(|answers| answers.origin));
    result.warnings.extend(contents.warning());
    Ok(result)
}

fn judge_solver(contents: &Contents, answers: &Answers, terms: &Terms) -> SampleResult {
    if let Some(refusal) = &contents.refusal {
        return SampleResult::new(Verdict::RuntimeError, refusal);
    }
    let mut mismatch = compare(&answers.text, &contents.answers);
    if answers.is_verbatim(&contents.answers) {
        mismatch = None;
    }
    let Some(mismatch) = mismatch else {
        let is_late = contents.time > terms.limits().time;
        let verdict = if is_late { Verdict::TimeLimit } else { Verdict::Accepted };
        return SampleResult { verdict, ..SampleResult::default() };
    };
    let mut lines = mismatch.lines();
    let (place, case) = contents.locate(mismatch.index);
    let first = format!("{place}: {}", lines.remove(0));
    let mut result = SampleResult { case, ..SampleResult::new(Verdict::WrongAnswer, &first) };
    result.lines.extend(lines.into_iter().chain([DISAGREES.to_owned()]));
    if mismatch.only_letter_case
        && let Some(word) = mismatch.expected
    {
        result.warnings.push(format!(
            "note: only letter case differs; pass --unreachable={}",
            shell::word(word)
        ));
    }
    result
}

fn doubt_about_the_sample(contents: &Contents, answers: &Answers) -> Option<String> {
    contents.refusal.clone().or_else(|| {
        let mismatch = compare(&answers.text, &contents.answers)?;
        let [theirs, ours] = [&mismatch.expected, &mismatch.got].map(|it| quote(it.as_deref()));
        Some(format!(
            "{DISAGREES}: on line {} it has {theirs}, and the solver {ours}",
            mismatch.index + 1
        ))
    })
}
