//! Judging one sample file.

use anyhow::Result;

use super::answers::AnswerFile;
use super::contents::Contents;
use super::find::Sample;
use super::program::{fails_alone, judge_program};
use super::report::SampleResult;
use crate::tools::problem::Case;
use crate::tools::runner::{Program, Subject, Terms, Verdict, compare, quote};
use crate::tools::text::shell;

const DISAGREES: &str = "the answer file disagrees with the built-in solver";

/// The most values that a case may have and still be printed.
const MOST_VALUES_SHOWN: usize = 2500;

/// Judges `program`, or else the built-in solver. `with_details`, it looks at a wrong case on its own.
pub fn judge_sample(
    sample: &Sample,
    terms: &Terms,
    program: Option<&Program>,
    with_details: bool,
) -> Result<SampleResult> {
    let contents = &Contents::read(&sample.input, terms, program.is_some())?;
    let may_stand_in = program.is_some() && sample.is_named;
    let stand_in =
        || (may_stand_in && contents.refusal.is_none()).then(|| AnswerFile::of_solver(contents));
    let answers = AnswerFile::in_files(sample, contents, terms)?.or_else(stand_in);

    let subject = program.map(|program| Subject::new(program, terms.clone()));

    let mut result = match (&answers, &subject) {
        (None, _) => match &contents.refusal {
            Some(refusal) if may_stand_in => SampleResult::unjudged(refusal),
            _ => SampleResult::unjudged("there is no answer file beside it"),
        },
        (Some(answers), _) if answers.text.trim_ascii().is_empty() && contents.form.cases > 0 => {
            SampleResult::unjudged("its answer file is empty")
        }
        (Some(answers), None) => {
            SampleResult { time: contents.time, ..judge_solver(contents, answers, terms) }
        }
        (Some(answers), Some(subject)) => {
            with_any_doubt(judge_program(subject, contents, answers)?, contents, answers)
        }
    };
    if with_details && let (Some(index), Some(answers)) = (result.wrong_case, &answers) {
        let (place, case) = contents.locate(index);
        if let Some(line) = result.lines.first_mut() {
            *line = format!("{place}: {line}");
        }
        if let Some(case) = case {
            let fails = match &subject {
                Some(subject) if result.verdict == Verdict::WrongAnswer => {
                    fails_alone(&subject.with(contents.own_terms()), &case, answers, index)?
                }
                // Any other failure has a case only if that ran alone.
                _ => true,
            };
            result.case = Some(on_its_own(&case, index + 1, fails, &contents.own_terms()));
        }
    }
    result.remarks.extend(answers.and_then(|answers| answers.origin));
    result.warnings.extend(contents.warning());
    Ok(SampleResult { form: contents.form, ..result })
}

fn on_its_own(case: &Case, number: usize, fails: bool, terms: &Terms) -> String {
    if !fails {
        return format!("case {number} passes when it comes alone");
    }
    if case.values.len() > MOST_VALUES_SHOWN {
        return format!("case {number} is too large to print");
    }
    let text = terms.text([case]);
    format!("case {number} on its own:\n{}\n", String::from_utf8_lossy(&text).trim_end())
}

/// A failure may be the fault of the sample, and not of the program.
fn with_any_doubt(
    mut result: SampleResult,
    contents: &Contents,
    answers: &AnswerFile,
) -> SampleResult {
    if result.verdict != Verdict::Accepted
        && let Some(doubt) = doubt_about_the_sample(contents, answers)
    {
        result.failed_cases = None;
        if result.verdict == Verdict::WrongAnswer {
            result.remarks.push(doubt);
        }
    }
    result
}

fn judge_solver(contents: &Contents, answers: &AnswerFile, terms: &Terms) -> SampleResult {
    if let Some(refusal) = &contents.refusal {
        return SampleResult::new(Verdict::RuntimeError, refusal);
    }
    let Some(mismatch) = compare(&answers.text, &contents.answers) else {
        let is_late = contents.time > terms.limits().time;
        let verdict = if is_late { Verdict::TimeLimit } else { Verdict::Accepted };
        return SampleResult { verdict, ..SampleResult::default() };
    };
    let mut result = SampleResult::new(Verdict::WrongAnswer, &mismatch.first());
    result.lines = [mismatch.lines(), vec![DISAGREES.to_owned()]].concat();
    result.wrong_case = Some(mismatch.index);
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

fn doubt_about_the_sample(contents: &Contents, answers: &AnswerFile) -> Option<String> {
    contents.refusal.clone().or_else(|| {
        let mismatch = compare(&answers.text, &contents.answers)?;
        let [theirs, ours] = [&mismatch.expected, &mismatch.got].map(|it| quote(it.as_deref()));
        Some(format!(
            "{DISAGREES}: on line {} it has {theirs}, and the solver {ours}",
            mismatch.index + 1
        ))
    })
}
