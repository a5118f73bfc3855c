//! Judging a user's program on one sample: on the whole file, or on each case alone.

use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;

use super::answers::Answers;
use super::checked::{Checked, Fact};
use super::contents::Contents;
use crate::tools::cause::{Effort, Inquiry, Rest, investigate};
use crate::tools::runner::compare::lines;
use crate::tools::runner::run::{Job, Run};
use crate::tools::runner::subject::Subject;
use crate::tools::runner::terms::Terms;
use crate::tools::runner::verdict::Verdict;
use crate::tools::timing;

#[derive(Clone, Copy)]
pub enum Aim {
    Verdict,
    /// The verdict, and the causes that are cheap to find.
    Causes,
}

pub fn check(
    subject: &Subject,
    contents: &Contents,
    answers: &Answers,
    aim: Aim,
) -> Result<Checked> {
    let judge = subject.terms.clone();
    let sanitizer_time = timing::SANITIZED_SAMPLE;
    let mut check = Check { contents, answers, judge, sanitizer_time, checked: None };
    let diagnosis = match aim {
        Aim::Verdict => check.next_failure(subject).map(|_| None)?,
        Aim::Causes => investigate(subject, &mut check)?,
    };
    let mut checked = check.checked.expect("the sample has been judged");
    if let Some(diagnosis) = diagnosis {
        checked.is_unexplained = diagnosis.rest == Rest::Fails;
        checked.findings = diagnosis.findings;
    }
    Ok(checked)
}

struct Check<'a> {
    contents: &'a Contents,
    answers: &'a Answers,
    /// The judge's own manner.
    judge: Terms,
    /// How much longer the sanitized build may run.
    sanitizer_time: Duration,
    checked: Option<Checked>,
}

impl Inquiry for Check<'_> {
    const EFFORT: Effort = Effort::Quick;

    /// The first call gives the verdict. A later one, in another manner, only adds facts.
    fn next_failure(&mut self, subject: &Subject) -> Result<Option<Run>> {
        let manner = subject.terms.clone();
        let Contents { cases, is_closed, refusal, .. } = self.contents;
        let is_one_case = refusal.is_none() && cases.len() <= usize::from(!is_closed);
        let can_send_as_it_is =
            manner.changes_from(&self.judge).is_none() && (!manner.single || is_one_case);
        let again =
            if can_send_as_it_is { self.whole_file(subject)? } else { self.by_cases(subject)? };
        let failure = again.facts.iter().find_map(|fact| match fact {
            Fact::Run { run, .. } if !run.passed() => Some(Run::clone(run)),
            _ => None,
        });

        match &mut self.checked {
            None => self.checked = Some(again),
            Some(checked) if failure.is_some() => {
                checked.facts.push(Fact::AlsoFailsIn(manner));
                checked.facts.extend(again.facts);
                checked.case = again.case;
            }
            Some(checked) => {
                checked
                    .facts
                    .extend((again.verdict == Verdict::Accepted).then_some(Fact::PassesIn(manner)));
                checked.case = None;
            }
        }
        Ok(failure)
    }
}

impl Check<'_> {
    /// Sends the file's own bytes, even if we cannot read them as cases.
    fn whole_file(&mut self, subject: &Subject) -> Result<Checked> {
        let input = self.contents.bytes.clone();
        let cases =
            if self.contents.refusal.is_none() { self.contents.cases.clone() } else { Vec::new() };
        let run = self.run(subject, Job { cases, input, expected: self.answers.text.clone() })?;
        Ok(checked(run, None))
    }

    /// Writes the cases anew, in the subject's manner. It stops at the first run that fails, but `UB`
    /// is reported only if nothing worse follows.
    fn by_cases(&mut self, subject: &Subject) -> Result<Checked> {
        let cases = &self.contents.cases;
        let expected = lines(&self.answers.text).collect_vec();
        if self.contents.refusal.is_some() {
            return Ok(Checked::unjudged(Fact::SolverRefuses));
        } else if cases.len() != expected.len() {
            return Ok(Checked::unjudged(Fact::CountsDiffer { answers: expected.len() }));
        }

        let single = subject.terms.single;
        let size = if single { 1 } else { cases.len().max(1) };
        let mut worst = Checked::new(Verdict::Accepted, Duration::ZERO, Vec::new());
        let mut time = Duration::ZERO;
        let mut memory = 0;
        for (index, (cases, expected)) in cases.chunks(size).zip(expected.chunks(size)).enumerate()
        {
            let input = subject.terms.text(cases).into_bytes();
            let run = self.run(
                subject,
                Job { cases: cases.to_vec(), input, expected: expected.join(&b'\n') },
            )?;
            time = time.max(run.outcome.time);
            memory = memory.max(run.outcome.memory);
            if !run.passed() || run.fault.is_some() {
                worst = checked(run, single.then_some(index));
                self.sanitizer_time = Duration::ZERO;
            }
            if !worst.verdict.has_right_answers() {
                break;
            }
        }
        Ok(Checked { time, memory: Some(memory), ..worst })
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

/// `alone` is the index of the run's case in the file, if it ran alone.
fn checked(run: Run, alone: Option<usize>) -> Checked {
    let wrong = run.mismatch.as_ref().filter(|_| run.verdict == Verdict::WrongAnswer);
    let case = alone.or(wrong.map(|mismatch| mismatch.index));
    let mut checked = Checked::new(run.verdict, run.outcome.time, Vec::new());
    checked.memory = Some(run.outcome.memory);
    checked.case = case;
    checked.facts.push(Fact::Run { run: run.into(), case });
    checked
}
