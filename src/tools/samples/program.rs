//! Judging a user's program on one sample: on the whole file, or in parts that its judge would send.

use std::slice;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;
use log::debug;

use super::answers::AnswerFile;
use super::contents::{Contents, Form};
use super::report::SampleResult;
use super::spelling;
use crate::tools::problem::Case;
use crate::tools::runner::{Job, Run, Subject, Verdict, lines};
use crate::tools::text::count;
use crate::tools::timing;

/// The search for a cause starts with the cases of an input up to this size.
const SMALL_INPUT: usize = 64 << 10;

pub fn judge_program(
    subject: &Subject,
    contents: &Contents,
    answers: &AnswerFile,
) -> Result<SampleResult> {
    let mut trial = Trial { subject, contents, answers, checking_time: timing::CHECKED_SAMPLE };
    if trial.fits_in_one_run() {
        trial.whole_file()
    } else if let Some(why) = trial.why_it_cannot_be_split() {
        Ok(SampleResult::unjudged(&why))
    } else {
        contents.with_cases(|cases| trial.in_parts(cases))?
    }
}

/// Whether the case at `index` of a file fails in a run of its own too.
pub fn fails_alone(
    subject: &Subject,
    case: &Case,
    answers: &AnswerFile,
    index: usize,
) -> Result<bool> {
    let expected = lines(&answers.text).nth(index).unwrap_or_default().into();
    let job = Job { expected, ..Job::of(slice::from_ref(case), &subject.terms) };
    Ok(!subject.run_job(job, subject.terms.limits().time)?.passed())
}

struct Trial<'a> {
    subject: &'a Subject<'a>,
    contents: &'a Contents<'a>,
    answers: &'a AnswerFile,
    /// How much longer the checked build may run.
    checking_time: Duration,
}

impl Trial<'_> {
    /// A judge that sends a single case sends no closing `0`.
    fn fits_in_one_run(&self) -> bool {
        let Form { cases, is_closed } = self.contents.form;
        if self.subject.terms.single {
            return self.contents.refusal.is_none() && cases <= usize::from(!is_closed);
        }
        cases <= self.subject.terms.most_cases()
    }

    fn why_it_cannot_be_split(&self) -> Option<String> {
        let (cases, answers) = (self.contents.form.cases, lines(&self.answers.text).count());
        let counts = (count(cases, "case"), count(answers, "line"));
        let why = format!("it has {}, but its answer file has {}", counts.0, counts.1);
        self.contents.refusal.clone().or((cases != answers).then_some(why))
    }

    /// The program gets the file's own text, even if we cannot read it as cases.
    fn whole_file(&mut self) -> Result<SampleResult> {
        let input = self.contents.bytes.clone().expect("they are kept for a program");
        let mut job = Job { cases: Arc::default(), input, expected: self.answers.text.clone() };
        if job.input.len() <= SMALL_INPUT && self.contents.refusal.is_none() {
            job.cases = self.contents.with_cases(|cases| cases.collect())?;
        }
        let run = self.run(job)?;
        let mut result = SampleResult::of_run(&run, None);
        if !run.verdict.has_right_answers()
            && let Some(remark) = self.how_it_is_written(&run)?
        {
            result.summary = remark.clone();
            result.remarks.push(remark);
            result.failed_cases = None;
        }
        Ok(result)
    }

    /// A remark, if the program passes the cases of this `failure` when we write them ourselves.
    fn how_it_is_written(&self, failure: &Run) -> Result<Option<String>> {
        if self.contents.refusal.is_some() {
            return Ok(None);
        }
        let plain = self.contents.with_cases(|cases| self.contents.own_terms().text(cases))?;
        if plain == *failure.job.input {
            return Ok(None);
        }
        let differences = spelling::differences(&failure.job.input, &plain);
        let passes = |job: Job| {
            self.subject.run_job(job, self.subject.terms.limits().time).map(|run| run.passed())
        };
        // It must fail the file again, or it may only have been lucky.
        let is_the_reason = passes(Job { input: plain.into(), ..failure.job.clone() })?
            && !passes(failure.job.clone())?;
        Ok(is_the_reason.then(|| {
            format!("it passes the same cases written plainly; this file has {differences}")
        }))
    }

    /// It stops at the first run that fails, but `UB` is reported only if nothing worse follows.
    fn in_parts(&mut self, cases: impl Iterator<Item = Case>) -> Result<SampleResult> {
        let terms = &self.subject.terms;
        let parts = cases.zip(lines(&self.answers.text)).chunks(terms.most_cases());
        let mut worst = SampleResult::default();
        let (mut time, mut memory) = (Duration::ZERO, 0);
        for (index, part) in parts.into_iter().enumerate() {
            let (cases, expected): (Vec<Case>, Vec<&[u8]>) = part.unzip();
            let input = terms.text(&cases).into();
            let expected = expected.join(&b'\n').into();
            let run = self.run(Job { cases: cases.into(), input, expected })?;
            time = time.max(run.outcome.time());
            memory = memory.max(run.outcome.memory);
            worst.note = worst.note.or(run.note.clone());
            if !run.passed() || run.fault.is_some() {
                worst = SampleResult::of_run(&run, Some(index * terms.most_cases()));
                self.checking_time = Duration::ZERO;
            }
            if !worst.verdict.has_right_answers() {
                break;
            }
        }
        Ok(SampleResult { time, memory: Some(memory), ..worst })
    }

    /// Runs both builds. The time limit is for the whole input.
    fn run(&mut self, job: Job) -> Result<Run> {
        let subject = self.subject;
        let limit = subject.terms.limits().time;
        let mut run = subject.run_job(job, limit)?;
        if run.verdict == Verdict::TimeLimit {
            debug!("a late run is repeated, since the machine may have stalled");
            run = subject.run_job(run.job, limit)?;
        }
        if run.verdict != Verdict::TimeLimit && !self.checking_time.is_zero() {
            let repeat = subject.check(&mut run, self.checking_time)?;
            let spent = repeat.map(|repeat| repeat.outcome.time()).unwrap_or_default();
            self.checking_time = self.checking_time.saturating_sub(spent);
        }
        Ok(run)
    }
}
