//! Judging one sample file.

use anyhow::Result;

use super::answers::Answers;
use super::contents::Contents;
use super::find::Sample;
use super::program;
use super::report::Checked;
use crate::tools::runner::{Program, Subject, Terms, Verdict, compare, quote};
use crate::tools::text::shell;

const DISAGREES: &str = "the answer file disagrees with the built-in solver";

/// Judges `program`, or else the built-in solver. Looking for causes takes a few more runs.
pub fn check(
    sample: &Sample,
    terms: &Terms,
    program: Option<&Program>,
    look_for_causes: bool,
) -> Result<Checked> {
    let contents = &Contents::read(&sample.input, terms, program.is_some())?;
    let may_stand_in = program.is_some() && sample.is_named;
    let stand_in =
        || (may_stand_in && contents.refusal.is_none()).then(|| Answers::of_solver(contents));
    let answers = Answers::in_files(sample, contents, terms)?.or_else(stand_in);

    let mut checked = match (&answers, program) {
        (None, _) => {
            let refusal = contents.refusal.as_deref().filter(|_| may_stand_in);
            Checked::new(Verdict::Unjudged, refusal.unwrap_or("there is no answer file beside it"))
        }
        (Some(answers), _) if answers.text.trim_ascii().is_empty() && contents.count > 0 => {
            Checked::new(Verdict::Unjudged, "its answer file is empty")
        }
        (Some(answers), None) => {
            Checked { time: contents.time, ..check_solver(contents, answers, terms) }
        }
        (Some(answers), Some(program)) => {
            let subject = Subject::new(program, terms.clone());
            let doubt = doubt_about_the_sample(contents, answers);
            // If the sample may be what is wrong, a cause could blame a right program.
            let look_for_causes = look_for_causes && doubt.is_none();
            let mut checked = program::check(&subject, contents, answers, look_for_causes)?;
            if checked.verdict == Verdict::WrongAnswer {
                checked.lines.extend(doubt);
            }
            checked
        }
    };
    checked.lines.extend(answers.and_then(|answers| answers.origin));
    checked.warnings.extend(contents.warning());
    Ok(checked)
}

fn check_solver(contents: &Contents, answers: &Answers, terms: &Terms) -> Checked {
    if let Some(refusal) = &contents.refusal {
        return Checked::new(Verdict::RuntimeError, refusal);
    }
    let mut mismatch = compare(&answers.text, &contents.answers);
    if answers.is_verbatim(&contents.answers) {
        mismatch = None;
    }
    let Some(mismatch) = mismatch else {
        let is_late = contents.time > terms.limits().time;
        let verdict = if is_late { Verdict::TimeLimit } else { Verdict::Accepted };
        return Checked { verdict, ..Checked::default() };
    };
    let mut lines = mismatch.lines();
    let (place, case) = contents.locate(mismatch.index);
    let first = format!("{place}: {}", lines.remove(0));
    let mut checked = Checked { case, ..Checked::new(Verdict::WrongAnswer, &first) };
    checked.lines.extend(lines.into_iter().chain([DISAGREES.to_owned()]));
    if let Some(word) = mismatch.expected.filter(|_| mismatch.only_letter_case) {
        checked.warnings.push(format!(
            "note: only letter case differs; pass --unreachable={}",
            shell::word(word)
        ));
    }
    checked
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
