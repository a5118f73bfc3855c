//! Judging a user's program on one sample: on the whole file, or on each case alone.

use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use itertools::Itertools;

use super::answers::Answers;
use super::contents;
use super::report::Report;
use crate::tools::cause::{diagnose, habits};
use crate::tools::runner::compare::{compare, lines, quote};
use crate::tools::runner::fault::RIGHT_BUT_UNDEFINED;
use crate::tools::runner::subject::{Subject, Trial};
use crate::tools::runner::terms::Manner;
use crate::tools::runner::verdict::Verdict;
use crate::tools::text::{cannot_read, count, wrap};
use crate::tools::timing;

struct Check<'a> {
    subject: Subject<'a>,
    input: &'a Path,
    answers: &'a Answers,
    sanitizer_time: Duration,
}

/// A report, and the run that failed, if one did.
type Judged = (Report, Option<Trial>);

/// With `explain`, a failure also gets the causes that are cheap to find.
pub fn check(subject: Subject, input: &Path, answers: &Answers, explain: bool) -> Result<Report> {
    let terms = subject.terms.clone();
    let mut check = Check { subject, input, answers, sanitizer_time: timing::SANITIZED_SAMPLE };
    let (mut report, failure) =
        if terms.manner.single { check.by_cases()? } else { check.whole_file()? };
    if let Some(failure) = failure.filter(|_| explain) {
        check.explain(&mut report, failure)?;
    }
    if report.verdict == Verdict::WrongAnswer {
        match contents::answers(input, &terms)?.map(|ours| compare(&answers.text, &ours)) {
            Ok(None) => {}
            Ok(Some(ours)) => report.notes.push(format!(
                "the answer file disagrees with the built-in solver: \
                 on line {} it has {}, and the solver {}",
                ours.index + 1,
                quote(ours.expected.as_deref()),
                quote(ours.got.as_deref()),
            )),
            Err(refusal) => report.notes.push(refusal),
        }
    }
    Ok(report)
}

impl Check<'_> {
    /// After a fault in reading or printing, it judges the file again in a manner that excuses it.
    fn explain(&mut self, report: &mut Report, mut failure: Trial) -> Result<()> {
        let judge = self.subject.terms.manner;
        loop {
            let habits = habits(&self.subject, &failure, &report.findings)?;
            let Some(excuse) = habits.first().map(|habit| habit.evidence.excuse) else { break };
            report.findings.extend(habits);
            report.is_explained = true;
            let Some(manner) = excuse else { return Ok(()) };
            self.subject = self.subject.with(manner);
            let (again, deeper) = self.by_cases()?;
            let changes = manner.changes_from(judge);
            let Some(deeper) = deeper else {
                let passes = format!("{changes}, every case passes: its answers are right");
                report.notes.extend((again.verdict == Verdict::Accepted).then_some(passes));
                report.case = None;
                return Ok(());
            };
            report.notes.push(format!("{changes}, it also fails:"));
            report.notes.extend(again.notes);
            (report.case, failure) = (again.case, deeper);
        }
        let findings = diagnose(&self.subject, &failure, None)?;
        report.is_explained = !findings.is_empty();
        report.findings.extend(findings);
        Ok(())
    }

    /// Sends the file's own bytes, even if we cannot read them as cases.
    fn whole_file(&mut self) -> Result<Judged> {
        let bytes = fs::read(self.input).with_context(|| cannot_read(self.input))?;
        let mut trial = self.run(bytes, self.answers.text.clone())?;
        if trial.run.verdict != Verdict::Accepted {
            trial.cases =
                contents::cases(self.input, self.subject.terms.problem)?.unwrap_or_default().0;
        }
        Ok(self.describe(trial, None))
    }

    /// Writes the cases anew, in the subject's manner. It stops at the first run that fails, but `UB`
    /// is reported only if nothing worse follows.
    fn by_cases(&mut self) -> Result<Judged> {
        let (terms, expected) =
            (self.subject.terms.clone(), lines(&self.answers.text).collect_vec());
        let cases = match contents::cases(self.input, terms.problem)? {
            Err(refusal) => return Ok((Report::unjudged(refusal), None)),
            Ok((cases, is_closed))
                if cases.len() <= usize::from(!is_closed)
                    && terms.manner == Manner::of_judge(true) =>
            {
                return self.whole_file();
            }
            Ok((cases, _)) => cases,
        };
        if cases.len() != expected.len() {
            let (cases, answers) = (count(cases.len(), "case"), count(expected.len(), "line"));
            let reason = format!("it has {cases}, but its answer file has {answers}");
            return Ok((Report::unjudged(reason), None));
        }

        let mut judged = (Report::new(Verdict::Accepted, Duration::ZERO, Vec::new()), None);
        let (mut time, mut memory) = (Duration::ZERO, 0);
        let size = if terms.manner.single { 1 } else { cases.len().max(1) };
        for (index, (cases, expected)) in cases.chunks(size).zip(expected.chunks(size)).enumerate()
        {
            let trial = self.run(terms.text(cases).into_bytes(), expected.join(&b'\n'))?;
            let (outcome, verdict) = (&trial.run.outcome, trial.run.verdict);
            (time, memory) = (time.max(outcome.time), memory.max(outcome.memory));
            if verdict != Verdict::Accepted || trial.run.fault.is_some() {
                judged = self.describe(
                    Trial { cases: cases.to_vec(), ..trial },
                    terms.manner.single.then_some(index),
                );
                self.sanitizer_time = Duration::ZERO;
            }
            if !matches!(verdict, Verdict::Accepted | Verdict::UndefinedBehaviour) {
                break;
            }
        }
        Ok((Report { time, memory: Some(memory), ..judged.0 }, judged.1))
    }

    /// Runs both builds. The time limit is for the whole input.
    fn run(&mut self, input: Vec<u8>, expected: Vec<u8>) -> Result<Trial> {
        let limit = self.subject.terms.limits.time;
        let mut trial = self.subject.run_input(&[], input, expected, limit)?;
        if trial.run.verdict == Verdict::TimeLimit {
            // The machine may have stalled.
            trial = self.subject.run_input(&[], trial.input, trial.expected, limit)?;
        }
        let is_verbatim = trial.run.finished()
            && trial.stdout() == self.answers.bytes
            && trial.expected.trim_ascii_end() == self.answers.text.trim_ascii_end();
        if trial.run.verdict == Verdict::WrongAnswer && is_verbatim {
            (trial.run.verdict, trial.run.mismatch) = (Verdict::Accepted, None);
        }
        if trial.run.verdict != Verdict::TimeLimit && !self.sanitizer_time.is_zero() {
            let checked = self.subject.sanitize(&mut trial, self.sanitizer_time)?;
            let spent = checked.map(|run| run.outcome.time).unwrap_or_default();
            self.sanitizer_time = self.sanitizer_time.saturating_sub(spent);
        }
        Ok(trial)
    }

    /// `index` is that of the case in the file, if it ran alone.
    fn describe(&self, trial: Trial, index: Option<usize>) -> Judged {
        let run = &trial.run;
        let mismatch = run.mismatch.as_ref().filter(|_| run.verdict == Verdict::WrongAnswer);
        let mut notes = match (run.verdict, mismatch) {
            (_, Some(mismatch)) => mismatch.lines(),
            (Verdict::UndefinedBehaviour, _) => wrap(RIGHT_BUT_UNDEFINED),
            (Verdict::Accepted, _) if run.fault.is_some() => {
                vec!["the answers are right, but a sanitizer wrote to stderr:".to_owned()]
            }
            _ => Vec::new(),
        };
        notes.extend(run.trouble());
        let has_failed = run.verdict != Verdict::Accepted;
        notes.extend(
            run.stderr().iter().filter(|_| has_failed).map(|line| format!("stderr: {line}")),
        );
        notes.extend(run.fault.iter().flat_map(|fault| fault.lines()));
        let memory = Some(run.outcome.memory);
        let mut report = Report { memory, ..Report::new(run.verdict, run.outcome.time, notes) };
        if let Some(index) = index.or(mismatch.map(|mismatch| mismatch.index)) {
            report.blame(self.input, &self.subject.terms, index);
        }
        (report, has_failed.then_some(trial))
    }
}
