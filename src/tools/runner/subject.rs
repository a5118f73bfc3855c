//! The program under test: running it on cases, and learning how long it takes.

use std::time::Duration;

use anyhow::Result;

use super::run::{Input, Job, Run, Runner};
use super::terms::{Limits, Terms};
use crate::tools::problem::case::Case;

/// This many mazes are far below the stated total of cells in a file.
const LARGEST_BATCH: usize = 1000;

/// A run on some cases.
#[derive(Clone)]
pub struct Trial {
    pub cases: Vec<Case>,
    pub input: String,
    pub expected: Vec<u8>,
    pub run: Run,
}

impl Trial {
    /// The job that runs this input again.
    pub fn job(&self, stop_after: Duration) -> Job<'_> {
        let (input, limits) = (Input::Text(&self.input), self.run.limits);
        Job { input, expected: &self.expected, limits, stop_after }
    }

    pub fn largest(&self) -> usize {
        self.cases.iter().map(|case| case.size).max().unwrap_or(0)
    }
}

pub struct Subject<'a> {
    pub runner: &'a dyn Runner,
    clock: &'a dyn Fn() -> Duration,
    pub terms: Terms,
    /// Whether to leave out the closing `0`, for a program that trips over it.
    pub omits_file_end: bool,
    /// Of the runs that finished: the least time and memory, and the latest time for each case.
    pub quickest: Option<Duration>,
    pub leanest: Option<u64>,
    per_case: Duration,
}

impl<'a> Subject<'a> {
    pub fn new(runner: &'a dyn Runner, clock: &'a dyn Fn() -> Duration, terms: Terms) -> Self {
        Self {
            runner,
            clock,
            terms,
            omits_file_end: false,
            quickest: None,
            leanest: None,
            per_case: Duration::ZERO,
        }
    }

    pub fn now(&self) -> Duration {
        (self.clock)()
    }

    /// About how long the program takes to start. It is a guess until a run has finished.
    pub fn start_up(&self) -> Duration {
        self.quickest.unwrap_or(Duration::from_millis(50))
    }

    /// The most cases that one run may get.
    pub fn largest_batch(&self) -> usize {
        if self.terms.single { 1 } else { LARGEST_BATCH }
    }

    /// About how many cases it solves in this time, once it has started.
    pub fn cases_in(&self, time: Duration) -> usize {
        time.div_duration_f64(self.per_case) as usize
    }

    /// A few times what this many cases should take. A run that takes longer may be hanging, and
    /// waiting for this is much cheaper than waiting for the time limit.
    pub fn patience(&self, cases: usize) -> Duration {
        let usual = 3 * self.start_up() + 4 * self.per_case * cases as u32;
        (Duration::from_millis(60) + usual)
            .min(self.terms.limits.time.saturating_add(self.start_up()))
    }

    /// The time limit is for one case. Several cases are late only if they are stopped.
    pub fn run(&mut self, cases: &[Case], stop_after: Duration) -> Result<Trial> {
        let input = self.terms.problem.text(cases, self.terms.single || self.omits_file_end);
        self.run_text(cases, input, stop_after)
    }

    /// Like `run`, with the cases written in some other way.
    pub fn run_text(
        &mut self,
        cases: &[Case],
        input: String,
        stop_after: Duration,
    ) -> Result<Trial> {
        let expected = self.terms.problem.answers(cases, &self.terms.no_route);
        let Limits { time, memory } = self.terms.limits;
        let limits =
            Limits { time: if cases.len() > 1 { time.max(stop_after) } else { time }, memory };
        let job = Job { input: Input::Text(&input), expected: &expected, limits, stop_after };
        let run = self.runner.run(job)?;
        if run.finished() {
            let (time, memory) = (run.outcome.time, run.outcome.memory);
            self.quickest = Some(self.quickest.map_or(time, |least| least.min(time)));
            self.leanest = Some(self.leanest.map_or(memory, |least| least.min(memory)));
            let per_case = (time - self.start_up()) / cases.len().max(1) as u32;
            // One quick run does not make us forget a slow one.
            self.per_case = per_case.max(self.per_case / 2);
        }
        Ok(Trial { cases: cases.to_vec(), input, expected, run })
    }

    /// Adds what the sanitized build finds in the trial's input, if there is such a build.
    pub fn sanitize(&self, trial: &mut Trial, stop_after: Duration) -> Result<()> {
        let checked = self.runner.sanitize(trial.job(stop_after))?;
        trial.run.add_fault(checked.and_then(|run| run.fault));
        Ok(())
    }
}
