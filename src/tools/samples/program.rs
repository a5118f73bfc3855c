//! Judging a user's program on one sample: on the whole file, or on each case alone.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::answers::Answers;
use super::contents::Contents;
use super::report::Checked;
use crate::tools::cause::{Inquiry, Rest, investigate};
use crate::tools::problem::Case;
use crate::tools::runner::{Job, Run, Subject, Terms, Verdict, lines};
use crate::tools::text::count;
use crate::tools::timing;

/// Only a small input can show a cause in its cases. So those of a larger one are not kept.
const SMALL_INPUT: usize = 64 << 10;

/// Gives the verdict first, and then looks for the causes of a failure.
pub fn check(
    subject: &Subject,
    contents: &Contents,
    answers: &Answers,
    look_for_causes: bool,
) -> Result<Checked> {
    let sanitizer_time = timing::SANITIZED_SAMPLE;
    let mut trial = Trial { contents, answers, terms: &subject.terms, sanitizer_time };
    let (mut checked, failure) = trial.judge(subject)?;
    if let Some(failure) = failure.filter(|_| look_for_causes)
        && let Some(diagnosis) =
            investigate(subject, failure, &mut Retrial { trial, checked: &mut checked })?
    {
        checked.is_unexplained = diagnosis.rest == Rest::Fails;
        checked.findings = diagnosis.findings;
    }
    Ok(checked)
}

/// A result, with the run that failed.
type Judged = (Checked, Option<Run>);

/// A sample, ready for a program's runs.
struct Trial<'a> {
    contents: &'a Contents<'a>,
    answers: &'a Answers,
    /// The judge's own terms.
    terms: &'a Terms,
    /// How much longer the sanitized build may run.
    sanitizer_time: Duration,
}

impl Trial<'_> {
    /// The cases are written anew only if the file is not in the form that the subject must get.
    fn judge(&mut self, subject: &Subject) -> Result<Judged> {
        let (contents, terms) = (self.contents, &subject.terms);
        let is_one_case =
            contents.refusal.is_none() && contents.count <= usize::from(!contents.is_closed);
        let fits_as_it_is =
            terms.changes_from(self.terms).is_none() && (!terms.single || is_one_case);

        if let Some(bytes) = contents.bytes.clone().filter(|_| fits_as_it_is) {
            // The program gets the file's own text, even if we cannot read them as cases.
            self.at_once(subject, bytes)
        } else if let Some(why) = self.why_no_cases() {
            Ok((Checked::new(Verdict::Unjudged, &why), None))
        } else if terms.single {
            contents.with_cases(|cases| self.each_alone(subject, cases))?
        } else {
            self.at_once(subject, contents.with_cases(|cases| terms.text(cases))?.into())
        }
    }

    /// Why we cannot write the cases anew, each with its answer.
    fn why_no_cases(&self) -> Option<String> {
        let (cases, answers) = (self.contents.count, lines(&self.answers.text).count());
        let counts = (count(cases, "case"), count(answers, "line"));
        let why = format!("it has {}, but its answer file has {}", counts.0, counts.1);
        self.contents.refusal.clone().or((cases != answers).then_some(why))
    }

    fn at_once(&mut self, subject: &Subject, input: Arc<Vec<u8>>) -> Result<Judged> {
        let mut job = Job { cases: Arc::default(), input, expected: self.answers.text.clone() };
        if job.input.len() <= SMALL_INPUT && self.contents.refusal.is_none() {
            job.cases = self.contents.with_cases(|cases| cases.collect())?;
        }
        let run = self.run(subject, job)?;
        Ok((Checked::of_run(&run, None, self.contents), Some(run).filter(|run| !run.passed())))
    }

    /// It stops at the first run that fails, but `UB` is reported only if nothing worse follows.
    fn each_alone(
        &mut self,
        subject: &Subject,
        cases: impl Iterator<Item = Case>,
    ) -> Result<Judged> {
        let (mut worst, mut failure) = (Checked::default(), None);
        let (mut time, mut memory) = (Duration::ZERO, 0);
        for (index, (case, expected)) in cases.zip(lines(&self.answers.text)).enumerate() {
            let input = subject.terms.text([&case]).into();
            let run =
                self.run(subject, Job { cases: [case].into(), input, expected: expected.into() })?;
            time = time.max(run.outcome.time);
            memory = memory.max(run.outcome.memory);
            if !run.passed() || run.fault.is_some() {
                worst = Checked::of_run(&run, Some(index), self.contents);
                failure = Some(run).filter(|run| !run.passed());
                self.sanitizer_time = Duration::ZERO;
            }
            if !worst.verdict.has_right_answers() {
                break;
            }
        }
        Ok((Checked { time, memory: Some(memory), ..worst }, failure))
    }

    /// Runs both builds. The time limit is for the whole input.
    fn run(&mut self, subject: &Subject, job: Job) -> Result<Run> {
        let limit = subject.terms.limits().time;
        let mut run = subject.run_job(job, limit)?;
        if run.verdict == Verdict::TimeLimit {
            // The machine may have stalled.
            run = subject.run_job(run.job, limit)?;
        }
        let is_verbatim = run.finished()
            && self.answers.is_verbatim(run.stdout())
            && run.job.expected.trim_ascii_end() == self.answers.text.trim_ascii_end();
        if run.verdict == Verdict::WrongAnswer && is_verbatim {
            run.verdict = Verdict::Accepted;
            run.mismatch = None;
        }
        if run.verdict != Verdict::TimeLimit && !self.sanitizer_time.is_zero() {
            let repeat = subject.sanitize(&mut run, self.sanitizer_time)?;
            let spent = repeat.map(|repeat| repeat.outcome.time).unwrap_or_default();
            self.sanitizer_time = self.sanitizer_time.saturating_sub(spent);
        }
        Ok(run)
    }
}

/// Judges the sample again, under terms that excuse a mistake in reading or printing. That adds lines
/// to the first result, and leaves its verdict as it is.
struct Retrial<'a> {
    trial: Trial<'a>,
    checked: &'a mut Checked,
}

impl Inquiry for Retrial<'_> {
    const IS_THOROUGH: bool = false;

    fn next_failure(&mut self, subject: &Subject) -> Result<Option<Run>> {
        let (again, failure) = self.trial.judge(subject)?;
        let Some(changes) = subject.terms.changes_from(self.trial.terms) else {
            return Ok(failure);
        };
        let Checked { lines, case, .. } = &mut self.checked;
        if failure.is_some() {
            lines.push(format!("{changes}, it also fails:"));
            lines.extend(again.lines);
        } else if again.verdict == Verdict::Accepted {
            lines.push(format!("{changes}, every case passes: its answers are right"));
        }
        *case = again.case.filter(|_| failure.is_some());
        Ok(failure)
    }
}
