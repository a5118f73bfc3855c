//! Judging a user's program on one sample: on the whole file, or on each case alone.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;

use super::answers::Answers;
use super::contents;
use super::report::Report;
use crate::tools::cause::{Cause, Diagnosis, OUTPUT_FORMAT, habit, symptom};
use crate::tools::problem::case::Case;
use crate::tools::runner::compare::{compare, lines, quote};
use crate::tools::runner::fault::RIGHT_BUT_UNDEFINED;
use crate::tools::runner::layout::Reader;
use crate::tools::runner::process::now;
use crate::tools::runner::run::{Input, Job, Run, Runner};
use crate::tools::runner::subject::Subject;
use crate::tools::runner::terms::Terms;
use crate::tools::runner::verdict::Verdict;
use crate::tools::text::{count, wrap};

/// How long the sanitized build may take over one sample.
const SANITIZER_TIME: Duration = Duration::from_secs(4);

struct Check<'a> {
    runner: &'a dyn Runner,
    input: &'a Path,
    answers: &'a Answers,
    terms: Terms,
    sanitizer_time: Duration,
}

pub fn check(
    runner: &dyn Runner,
    input: &Path,
    terms: &Terms,
    answers: &Answers,
) -> Result<Report> {
    let mut check =
        Check { runner, input, answers, terms: terms.clone(), sanitizer_time: SANITIZER_TIME };
    let mut report = if terms.single { check.each_case()? } else { check.whole_file()? };
    if report.verdict == Verdict::WrongAnswer {
        match contents::answers(input, terms)?.map(|ours| compare(&answers.text, &ours)) {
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

impl<'a> Check<'a> {
    fn whole_file(&mut self) -> Result<Report> {
        let job = self.job(Input::File(self.input), &self.answers.text);
        let run = self.run(job)?;
        let mut report = self.describe(job, &run)?;
        let Some(mismatch) = run.mismatch.as_ref().filter(|_| run.verdict == Verdict::WrongAnswer)
        else {
            return Ok(report);
        };
        if lines(job.expected).count() > mismatch.got_lines.max(1)
            && let Some((cause, _)) = habit::one_case(&mut self.subject(&run))?
        {
            return self.go_on_alone(report, cause);
        }
        report.blame(self.input, &self.terms, mismatch.index);
        Ok(report)
    }

    /// The file has failed because the program reads one case. This looks for other mistakes.
    fn go_on_alone(&mut self, whole: Report, cause: Cause) -> Result<Report> {
        self.terms.single = true;
        let mut report = Report { verdict: whole.verdict, ..self.each_case()? };
        let outcome = if report.notes.is_empty() { "every case passes" } else { "it also fails:" };
        report
            .notes
            .insert(0, format!("it answers only the first case; with one case a run, {outcome}"));
        report.diagnosis.causes.insert(0, cause);
        Ok(report)
    }

    /// Stops at the first case that fails. `UB` is reported only if nothing worse follows.
    fn each_case(&mut self) -> Result<Report> {
        let (problem, expected) = (self.terms.problem, lines(&self.answers.text).collect_vec());
        let cases = match contents::cases(self.input, problem)? {
            Err(refusal) => return Ok(Report::unjudged(refusal)),
            Ok((cases, is_closed)) if cases.len() <= usize::from(!is_closed) => {
                return self.whole_file();
            }
            Ok((cases, _)) => cases,
        };
        if cases.len() != expected.len() {
            let (cases, answers) = (count(cases.len(), "case"), count(expected.len(), "line"));
            return Ok(Report::unjudged(format!(
                "it has {cases}, but its answer file has {answers}"
            )));
        }

        let mut report = Report::new(Verdict::Accepted, Duration::ZERO, Vec::new());
        let (mut time, mut memory) = (Duration::ZERO, 0);
        for (index, (case, expected)) in cases.into_iter().zip(expected).enumerate() {
            let text = problem.text(&[case], true);
            let job = self.job(Input::Text(&text), expected);
            let run = self.run(job)?;
            (time, memory) = (time.max(run.outcome.time), memory.max(run.outcome.memory));
            if run.verdict != Verdict::Accepted || run.fault.is_some() {
                report = self.describe(job, &run)?;
                report.blame(self.input, &self.terms, index);
                self.sanitizer_time = Duration::ZERO;
            }
            if !matches!(run.verdict, Verdict::Accepted | Verdict::UndefinedBehaviour) {
                break;
            }
        }
        Ok(Report { time, memory: Some(memory), ..report })
    }

    fn job<'j>(&self, input: Input<'j>, expected: &'j [u8]) -> Job<'j> {
        Job { input, expected, limits: self.terms.limits, stop_after: self.terms.limits.time }
    }

    /// Runs both builds.
    fn run(&mut self, job: Job) -> Result<Run> {
        let mut run = self.runner.run(job)?;
        let is_verbatim = run.finished() && run.outcome.stdout == self.answers.bytes;
        if run.verdict == Verdict::WrongAnswer
            && is_verbatim
            && job.expected.trim_ascii_end() == self.answers.text.trim_ascii_end()
        {
            (run.verdict, run.mismatch) = (Verdict::Accepted, None);
        }
        if !run.verdict.is_over_limit() && !self.sanitizer_time.is_zero() {
            let checked = self.runner.sanitize(Job { stop_after: self.sanitizer_time, ..job })?;
            if let Some(checked) = checked {
                self.sanitizer_time = self.sanitizer_time.saturating_sub(checked.outcome.time);
                run.add_fault(checked.fault);
            }
        }
        Ok(run)
    }

    fn subject(&self, run: &Run) -> Subject<'a> {
        let mut subject = Subject::new(self.runner, &now, self.terms.clone());
        subject.quickest = (!run.verdict.is_over_limit()).then_some(run.outcome.time);
        subject
    }

    fn describe(&self, job: Job, run: &Run) -> Result<Report> {
        let mut notes = match (run.verdict, &run.mismatch) {
            (Verdict::WrongAnswer, Some(mismatch)) => mismatch.lines(),
            (Verdict::UndefinedBehaviour, _) => wrap(RIGHT_BUT_UNDEFINED),
            (Verdict::Accepted, _) if run.fault.is_some() => {
                vec!["the answers are right, but a sanitizer wrote to stderr:".to_owned()]
            }
            _ => Vec::new(),
        };
        notes.extend(run.trouble());
        let mut diagnosis = Diagnosis::default();
        if run.verdict != Verdict::Accepted {
            notes.extend(run.stderr().iter().map(|line| format!("stderr: {line}")));
            diagnosis = self.diagnose(job, run)?;
        }
        notes.extend(run.fault.iter().flat_map(|fault| fault.lines()));
        let memory = Some(run.outcome.memory);
        Ok(Report { memory, diagnosis, ..Report::new(run.verdict, run.outcome.time, notes) })
    }

    /// The causes that this one run shows.
    fn diagnose(&self, job: Job, run: &Run) -> Result<Diagnosis> {
        let mut subject = self.subject(run);
        let quick = Job { stop_after: subject.patience(1), ..job };
        let files = symptom::uses_files(self.runner, quick, run)?;
        if !files.is_empty() {
            return Ok(Diagnosis::of(files));
        }
        let goes_on = run.mismatch.as_ref().is_some_and(|wrong| wrong.expected.is_none());
        if (goes_on || !run.finished())
            && let Some(diagnosis) = habit::closing_zero(&mut subject)?
        {
            return Ok(diagnosis);
        }
        if let Some(endless) = symptom::endless(run)
            && self.is_tiny()?
        {
            return Ok(Diagnosis::of([endless]));
        }
        let mut diagnosis = Diagnosis::of(symptom::memory_error(run));
        let is_wrong = run.verdict == Verdict::WrongAnswer && run.finished();
        if is_wrong && Reader::new(&self.terms.no_route).finds(job.expected, &run.outcome.stdout) {
            let evidence = "The right answers are in its output, in order.";
            diagnosis.causes.push(Cause::new(&OUTPUT_FORMAT, evidence));
        }
        Ok(diagnosis)
    }

    /// Whether the sample is a few tiny cases.
    fn is_tiny(&self) -> Result<bool> {
        let (cases, _) = contents::cases(self.input, self.terms.problem)?.unwrap_or_default();
        let is_tiny = |case: &Case| case.size <= self.terms.problem.tiny_size;
        Ok((1..=10).contains(&cases.len()) && cases.iter().all(is_tiny))
    }
}
