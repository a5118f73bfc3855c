//! What `test` prints.

use std::path::Path;
use std::time::Duration;

use anstyle::AnsiColor;
use itertools::{Itertools, chain};

use super::contents::Form;
use crate::tools::compile::CompileError;
use crate::tools::problem::Case;
use crate::tools::runner::{RIGHT_BUT_UNDEFINED, Run, Verdict};
use crate::tools::text::{known_megabytes, path_name, wrap};

/// The result of one sample.
#[derive(Default)]
pub struct SampleResult {
    pub verdict: Verdict,
    pub time: Duration,
    /// The peak resident size of a user's program.
    pub memory: Option<u64>,
    /// What went wrong: in one line, and in full.
    pub summary: String,
    pub lines: Vec<String>,
    /// The index of the case that the first of the `lines` speaks of.
    pub wrong_case: Option<usize>,
    /// What is odd about the sample itself. Unlike the `lines`, these are shown for every sample.
    pub remarks: Vec<String>,
    /// The cases of the run that failed, to start the search for a cause with. It is `None` if the sample
    /// itself may be what is wrong.
    pub failed_cases: Option<Vec<Case>>,
    /// What is said of the wrong case on its own, ready to print.
    pub case: Option<String>,
    /// What the judge may mind, though the sample has passed.
    pub note: Option<String>,
    pub form: Form,
    /// These go to stderr, and each only once.
    pub warnings: Vec<String>,
}

impl SampleResult {
    pub fn new(verdict: Verdict, why: &str) -> Self {
        Self { verdict, summary: why.into(), lines: vec![why.into()], ..Self::default() }
    }

    pub fn unjudged(why: &str) -> Self {
        let remarks = vec![why.into()];
        Self { verdict: Verdict::Unjudged, summary: why.into(), remarks, ..Self::default() }
    }

    /// If the run had only a part of the file, `first` is the index of its first case there.
    pub fn of_run(run: &Run, first: Option<usize>) -> Self {
        let wrong = if run.verdict == Verdict::WrongAnswer { run.mismatch.as_ref() } else { None };
        let wrong_case = match first {
            None => wrong.map(|mismatch| mismatch.index),
            Some(first) if wrong.is_some() || run.job.cases.len() == 1 => {
                Some(first + run.first_wrong_case())
            }
            Some(_) => None,
        };
        let lines = ending(run);
        let fault = run.fault.iter().flat_map(|fault| fault.lines());
        let summary = fault.chain(lines.first().cloned()).next().unwrap_or_default();
        let (time, memory) = (run.outcome.time(), Some(run.outcome.memory));
        let failed_cases = (!run.passed()).then(|| run.job.cases.to_vec());
        Self {
            verdict: run.verdict,
            time,
            memory,
            summary,
            lines,
            wrong_case,
            failed_cases,
            note: run.note.clone(),
            ..Self::default()
        }
    }

    pub fn text(&self, input: &Path, with_details: bool) -> String {
        let verdict = coloured(self.verdict, 3);
        let time = self.time.as_millis();
        let memory =
            self.memory.map(|it| format!(" {:>9}", known_megabytes(it).unwrap_or_default()));
        let head =
            format!("{verdict} {time:5} ms{}  {}", memory.unwrap_or_default(), path_name(input));
        let lines = if with_details { &self.lines[..] } else { &[] };
        let remarks = self.remarks.iter().flat_map(|remark| wrap(remark)).collect_vec();
        chain!([&head], lines, &remarks, &self.case).join("\n    ")
    }
}

fn ending(run: &Run) -> Vec<String> {
    let mut lines = match (run.verdict, &run.mismatch) {
        (Verdict::WrongAnswer, Some(mismatch)) => mismatch.lines(),
        (Verdict::UndefinedBehaviour, _) => wrap(RIGHT_BUT_UNDEFINED),
        (Verdict::Accepted, _) if run.fault.is_some() => {
            vec!["the answers are right, but a sanitizer wrote to stderr:".to_owned()]
        }
        _ => Vec::new(),
    };
    lines.extend(run.trouble());
    if !run.passed() {
        lines.extend(run.stderr().iter().map(|line| format!("stderr: {line}")));
    }
    lines.extend(run.fault.iter().flat_map(|fault| fault.lines()));
    lines
}

pub fn compile_error(source: &Path, error: &CompileError) -> String {
    let head =
        format!("{}  {} does not compile", coloured(Verdict::CompileError, 3), path_name(source));
    [vec![head], error.lines()].concat().join("\n    ")
}

pub fn coloured(verdict: Verdict, width: usize) -> String {
    let colour = match verdict {
        Verdict::Accepted => AnsiColor::Green,
        Verdict::WrongAnswer => AnsiColor::Red,
        Verdict::RuntimeError | Verdict::UndefinedBehaviour => AnsiColor::Magenta,
        _ => AnsiColor::Yellow,
    };
    let style = colour.on_default().bold();
    format!("{style}{verdict:width$}{style:#}")
}
