//! Running a program on a batch of cases, without blaming it for the size of the batch.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::problem::Problem;
use crate::problem::case::Case;
use crate::runner::Verdict;
use crate::runner::program::{Program, Run};

/// This many mazes are far below the stated total of cells in a file.
const LARGEST_BATCH: usize = 1000;

#[derive(Clone)]
pub struct Failure {
    pub cases: Vec<Case>,
    pub run: Run,
}

pub struct Subject<'a> {
    program: Program,
    /// The time allowed for one case.
    pub timeout: Duration,
    /// One case a run, with no closing mark.
    single: bool,
    unreachable: &'a str,
    pub problem: &'static Problem,
    largest_batch: usize,
    /// The runs that passed: the quickest, and their total time and cases.
    quickest: Option<Duration>,
    time_passed: Duration,
    cases_passed: usize,
}

impl<'a> Subject<'a> {
    pub fn new(
        problem: &'static Problem,
        program: Program,
        timeout: Duration,
        single: bool,
        unreachable: &'a str,
    ) -> Self {
        Self {
            program,
            timeout,
            single,
            unreachable,
            problem,
            largest_batch: if single { 1 } else { LARGEST_BATCH },
            quickest: None,
            time_passed: Duration::ZERO,
            cases_passed: 0,
        }
    }

    /// The most cases that one run should get.
    pub fn largest_batch(&self) -> usize {
        self.largest_batch
    }

    /// About how long the program takes to start; a guess, until a run has passed.
    pub fn start_up(&self) -> Duration {
        self.quickest.unwrap_or(Duration::from_millis(50))
    }

    /// A few times what this many cases should take. Running past it suggests a hang, and costs
    /// much less to find out than the time-out does.
    pub fn patience(&self, cases: usize) -> Duration {
        let solving = self.time_passed.mul_f64(cases as f64 / self.cases_passed.max(1) as f64);
        self.timeout.min(Duration::from_millis(50) + 4 * (self.start_up() + solving))
    }

    pub fn input(&self, cases: &[Case]) -> String {
        self.problem.text(cases, self.single)
    }

    pub fn answers(&mut self, cases: &[Case]) -> Vec<u8> {
        self.problem.answers(cases, self.unreachable)
    }

    /// One run, stopped at `limit`. `None` if it passes.
    pub fn run(&mut self, cases: &[Case], limit: Duration) -> Result<Option<Failure>> {
        let input = temporary_file(&self.input(cases)).context("cannot write a temporary file")?;
        let answers = self.answers(cases);
        let run = self.program.run(input, &answers, limit)?;
        if run.verdict() != Verdict::Accepted {
            return Ok(Some(Failure { cases: cases.to_vec(), run }));
        }
        self.quickest = Some(self.quickest.map_or(run.time, |time| time.min(run.time)));
        self.time_passed += run.time;
        self.cases_passed += cases.len();
        Ok(None)
    }

    /// A failure among `cases` that is the program's own. A batch that runs late is split; it is
    /// blamed as a whole only if it times out although its halves pass in a fraction of that time.
    pub fn probe(&mut self, cases: &[Case]) -> Result<Option<Failure>> {
        if cases.len() > 1 {
            let failure = self.run(cases, self.patience(cases.len()))?;
            if failure.as_ref().is_none_or(|failure| failure.run.verdict() != Verdict::TimeLimit) {
                return Ok(failure);
            }
            let started = Instant::now();
            let (front, back) = cases.split_at(cases.len() / 2);
            for half in [front, back] {
                if let Some(failure) = self.probe(half)? {
                    return Ok(Some(failure));
                }
            }
            if started.elapsed() > self.timeout / 4 {
                self.largest_batch = self.largest_batch.min(back.len());
                return Ok(None);
            }
        }
        self.run(cases, self.timeout)
    }
}

fn temporary_file(text: &str) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(text.as_bytes())?;
    file.rewind().map(|()| file)
}
