//! Judging a user's program on one sample: on the whole file, or on each case alone.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;

use super::answers::Answers;
use super::contents::Contents;
use super::report::Checked;
use crate::tools::cause::{Effort, Inquiry, Rest, investigate};
use crate::tools::problem::Case;
use crate::tools::runner::{Job, Run, Subject, Terms, Verdict, lines};
use crate::tools::text::count;
use crate::tools::timing;

pub fn check(
    subject: &Subject,
    contents: &Contents,
    answers: &Answers,
    look_for_causes: bool,
) -> Result<Checked> {
    let cases = contents.cases()?;
    let sanitizer_time = timing::SANITIZED_SAMPLE;
    let mut trial =
        Trial { contents, cases, answers, terms: &subject.terms, sanitizer_time, checked: None };
    let diagnosis = match look_for_causes {
        true => investigate(subject, &mut trial)?,
        false => trial.next_failure(subject).map(|_| None)?,
    };
    let mut checked = trial.checked.expect("the sample has been judged");
    if let Some(diagnosis) = diagnosis {
        checked.is_unexplained = diagnosis.rest == Rest::Fails;
        checked.findings = diagnosis.findings;
    }
    Ok(checked)
}

struct Trial<'a> {
    contents: &'a Contents<'a>,
    cases: Arc<[Case]>,
    answers: &'a Answers,
    /// The judge's own terms.
    terms: &'a Terms,
    /// How much longer the sanitized build may run.
    sanitizer_time: Duration,
    checked: Option<Checked>,
}

impl Inquiry for Trial<'_> {
    const EFFORT: Effort = Effort::Quick;

    /// The first call gives the verdict. A later one, under other terms, only adds lines.
    fn next_failure(&mut self, subject: &Subject) -> Result<Option<Run>> {
        let Contents { bytes, count, is_closed, refusal, .. } = self.contents;
        let changes = subject.terms.changes_from(self.terms);
        let is_one_case = refusal.is_none() && *count <= usize::from(!is_closed);
        let (again, failure) = match bytes.clone() {
            // The program gets the file's own bytes, even if we cannot read them as cases.
            Some(input) if changes.is_none() && (!subject.terms.single || is_one_case) => {
                let job =
                    Job { cases: self.cases.clone(), input, expected: self.answers.text.clone() };
                let run = self.run(subject, job)?;
                (Checked::of_run(&run, None, self.contents), Some(run).filter(|run| !run.passed()))
            }
            _ => self.by_cases(subject)?,
        };

        let Some((checked, changes)) = self.checked.as_mut().zip(changes) else {
            self.checked = Some(again);
            return Ok(failure);
        };
        if failure.is_some() {
            checked.lines.push(format!("{changes}, it also fails:"));
            checked.lines.extend(again.lines);
        } else if again.verdict == Verdict::Accepted {
            checked.lines.push(format!("{changes}, every case passes: its answers are right"));
        }
        checked.case = again.case.filter(|_| failure.is_some());
        Ok(failure)
    }
}

impl Trial<'_> {
    /// Writes the cases anew, by the subject's terms. It stops at the first run that fails, but `UB`
    /// is reported only if nothing worse follows.
    fn by_cases(&mut self, subject: &Subject) -> Result<(Checked, Option<Run>)> {
        let cases = self.cases.clone();
        let expected = lines(&self.answers.text).collect_vec();
        if let Some(refusal) = &self.contents.refusal {
            return Ok((Checked::new(Verdict::Unjudged, refusal), None));
        } else if cases.len() != expected.len() {
            let (cases, lines) = (count(cases.len(), "case"), count(expected.len(), "line"));
            let why = format!("it has {cases}, but its answer file has {lines}");
            return Ok((Checked::new(Verdict::Unjudged, &why), None));
        }

        let single = subject.terms.single;
        let size = if single { 1 } else { cases.len().max(1) };
        let mut worst = Checked::bare(Verdict::Accepted);
        let mut failure = None;
        let mut time = Duration::ZERO;
        let mut memory = 0;
        for (index, (some, expected)) in cases.chunks(size).zip(expected.chunks(size)).enumerate() {
            let input = subject.terms.text(some).into_bytes().into();
            let cases = if single { some.into() } else { cases.clone() };
            let run =
                self.run(subject, Job { cases, input, expected: expected.join(&b'\n').into() })?;
            time = time.max(run.outcome.time);
            memory = memory.max(run.outcome.memory);
            if !run.passed() || run.fault.is_some() {
                worst = Checked::of_run(&run, single.then_some(index), self.contents);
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
            && run.stdout() == self.answers.bytes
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
