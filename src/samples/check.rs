//! Judging one sample file, and naming the case that fails.

use std::fs::{self, File};
use std::io::Read;
use std::ops::RangeInclusive;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use itertools::Itertools;

use super::find::Sample;
use crate::input::decode::{Decoder, answer_text};
use crate::input::error::Error;
use crate::input::scan::Scanner;
use crate::input::solve::solve;
use crate::problem::Problem;
use crate::problem::board::Board;
use crate::runner::Verdict;
use crate::runner::compare::{Mismatch, compare, quote};
use crate::runner::program::Program;
use crate::text::path_name;

/// The most values that a case may have and still be printed.
const MOST_SHOWN: usize = 2500;

pub struct Checker {
    /// The user's program; without one, the built-in solver is checked.
    pub program: Option<Program>,
    pub timeout: Duration,
}

pub struct Report {
    pub verdict: Verdict,
    pub time: Duration,
    pub notes: Vec<String>,
    /// The first failing case, as an input of its own.
    pub case: Option<String>,
}

impl Report {
    fn new(verdict: Verdict, time: Duration, notes: Vec<String>) -> Self {
        Self { verdict, time, notes, case: None }
    }
}

impl Checker {
    /// `unreachable` is what the program under test prints for no route.
    pub fn check(&self, sample: &Sample, unreachable: &str) -> Result<Report> {
        let Some(answer) = &sample.answer else {
            let note = "there is no answer file (.out or .ans) beside it".to_owned();
            return Ok(Report::new(Verdict::Unjudged, Duration::ZERO, vec![note]));
        };
        let expected = answer_text(&fs::read(answer).with_context(|| cannot_read(answer))?);
        match &self.program {
            None => self.check_built_in(sample, &expected, unreachable),
            Some(program) => self.check_program(program, sample, &expected, unreachable),
        }
    }

    fn check_built_in(&self, sample: &Sample, expected: &str, unreachable: &str) -> Result<Report> {
        let started = Instant::now();
        let answers = built_in(sample, unreachable)?;
        let time = started.elapsed();
        Ok(match answers.map(|answers| compare(expected.as_bytes(), &answers)) {
            Err(refusal) => Report::new(Verdict::RuntimeError, time, vec![refusal]),
            Ok(Some(mismatch)) => {
                let note = "the answer file disagrees with the built-in solver".to_owned();
                wrong_answer(sample, &mismatch, time, vec![note])?
            }
            Ok(None) if time > self.timeout => Report::new(Verdict::TimeLimit, time, Vec::new()),
            Ok(None) => Report::new(Verdict::Accepted, time, Vec::new()),
        })
    }

    fn check_program(
        &self,
        program: &Program,
        sample: &Sample,
        expected: &str,
        unreachable: &str,
    ) -> Result<Report> {
        // So that one set of answer files serves programs for judges with different words.
        let reword =
            |line| if str::trim_end(line) == sample.problem.no_route { unreachable } else { line };
        let expected = expected.lines().map(reword).join("\n").into_bytes();

        let run = program.run(open(&sample.input)?, &expected, self.timeout)?;
        let mut notes = run.trouble();
        let (Verdict::WrongAnswer, Some(mismatch)) = (run.verdict(), &run.mismatch) else {
            return Ok(Report::new(run.verdict(), run.time, notes));
        };
        match built_in(sample, unreachable)?.map(|answers| compare(&expected, &answers)) {
            Ok(None) => {}
            Ok(Some(ours)) => notes.push(format!(
                "the answer file disagrees with the built-in solver: on line {} it has {}, and the solver {}",
                ours.index + 1,
                quote(ours.expected.as_deref()),
                quote(ours.got.as_deref()),
            )),
            Err(refusal) => notes.push(refusal),
        }
        wrong_answer(sample, mismatch, run.time, notes)
    }
}

/// The built-in solver's answers, or why it refuses the input.
fn built_in(sample: &Sample, unreachable: &str) -> Result<Result<Vec<u8>, String>> {
    let mut answers = Vec::new();
    match solve(&mut *(sample.problem.board)(), open(&sample.input)?, &mut answers, unreachable) {
        Ok(_) => Ok(Ok(answers)),
        Err(error @ Error::Input { .. }) => {
            Ok(Err(format!("the built-in solver refuses {}:{error}", path_name(&sample.input))))
        }
        Err(error) => Err(error).context(path_name(&sample.input)),
    }
}

fn wrong_answer(
    sample: &Sample,
    mismatch: &Mismatch,
    time: Duration,
    last_notes: Vec<String>,
) -> Result<Report> {
    let number = mismatch.index + 1;
    let (place, case) = match locate(sample.problem, open(&sample.input)?, mismatch.index) {
        None => (format!("output line {number}"), None),
        Some((case, lines)) => {
            let place = match lines.into_inner() {
                (first, last) if first == last => format!("case {number} (input line {first})"),
                (first, last) => format!("case {number} (input lines {first}-{last})"),
            };
            (place, Some(case.to_case()))
        }
    };
    let mut notes =
        [vec![format!("{place}: {}", mismatch.first())], mismatch.notes(), last_notes].concat();
    let case = case.and_then(|case| {
        let fits = case.values.len() <= MOST_SHOWN;
        notes.push(format!(
            "case {number}{}",
            if fits { " on its own:" } else { " is too large to print" }
        ));
        fits.then(|| sample.problem.text(&[case], false))
    });
    Ok(Report { verdict: Verdict::WrongAnswer, time, notes, case })
}

/// The case at `index`, from 0, and its lines, if the input can be read that far.
fn locate(
    problem: &Problem,
    input: impl Read,
    index: usize,
) -> Option<(Box<dyn Board>, RangeInclusive<u64>)> {
    let mut input = Decoder::new(input);
    let mut scanner = Scanner::new(&mut input);
    let mut case = (problem.board)();
    for _ in 0..index {
        case.advance(&mut scanner).ok()?.then_some(())?;
    }
    // Looking for the end reads on to the case's first number.
    scanner.at_end().ok()?;
    let first = scanner.leftover()?;
    case.advance(&mut scanner).ok()?.then(|| (case, first.line..=scanner.last_position().line))
}

fn open(path: &Path) -> Result<File> {
    File::open(path).with_context(|| cannot_read(path))
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path_name(path))
}
