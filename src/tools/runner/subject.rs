//! The program under test: running it on cases, and learning how long it takes.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;

use super::layout::Reader;
use super::run::{Job, Run, Runner};
use super::terms::{Limits, Manner, Terms};
use crate::tools::problem::case::Case;
use crate::tools::timing;

/// This many mazes are far below the stated total of cells in a file.
const LARGEST_BATCH: usize = 1000;

/// A run on some cases.
#[derive(Clone)]
pub struct Trial {
    pub cases: Vec<Case>,
    pub input: Vec<u8>,
    pub expected: Vec<u8>,
    pub run: Run,
}

impl Trial {
    pub fn largest(&self) -> usize {
        self.cases.iter().map(|case| case.size).max().unwrap_or(0)
    }

    pub fn stdout(&self) -> &[u8] {
        &self.run.outcome.stdout
    }
}

#[derive(Clone)]
pub struct Subject<'a> {
    pub runner: &'a dyn Runner,
    clock: &'a dyn Fn() -> Duration,
    pub terms: Terms,
    pace: Rc<Pace>,
}

/// Of the runs that were not stopped: the least time, and the latest time for each case.
#[derive(Default)]
struct Pace {
    quickest: Cell<Option<Duration>>,
    per_case: Cell<Duration>,
}

impl<'a> Subject<'a> {
    pub fn new(runner: &'a dyn Runner, clock: &'a dyn Fn() -> Duration, terms: Terms) -> Self {
        Self { runner, clock, terms, pace: Rc::default() }
    }

    /// The same program, spoken to in another manner.
    pub fn with(&self, manner: Manner) -> Self {
        Self { terms: Terms { manner, ..self.terms.clone() }, ..self.clone() }
    }

    pub fn now(&self) -> Duration {
        (self.clock)()
    }

    pub fn reader(&self) -> Reader {
        Reader::new(&self.terms.no_route)
    }

    /// About how long the program takes to start. It is a guess until a run has ended.
    pub fn start_up(&self) -> Duration {
        self.pace.quickest.get().unwrap_or(timing::GUESSED_START_UP)
    }

    /// How many cases one run should get, to be solved in about this time.
    pub fn batch_for(&self, time: Duration) -> usize {
        let most = if self.terms.manner.single { 1 } else { LARGEST_BATCH };
        (time.div_duration_f64(self.pace.per_case.get()) as usize).clamp(1, most)
    }

    /// A few times what this many cases should take. A run that takes longer may be hanging, and
    /// waiting for this is much cheaper than waiting for the time limit.
    pub fn patience(&self, cases: usize) -> Duration {
        timing::patience(self.start_up(), self.pace.per_case.get() * cases as u32)
            .min(self.terms.limits.time + self.start_up())
    }

    pub fn run(&self, cases: &[Case], stop_after: Duration) -> Result<Trial> {
        let expected = self.terms.problem.answers(cases, &self.terms.no_route);
        self.run_input(cases, self.terms.text(cases).into_bytes(), expected, stop_after)
    }

    /// The time limit is for one case. Several cases are late only if they are stopped.
    pub fn run_input(
        &self,
        cases: &[Case],
        input: Vec<u8>,
        expected: Vec<u8>,
        stop_after: Duration,
    ) -> Result<Trial> {
        let (terms, Limits { time, memory }) = (&self.terms, self.terms.limits);
        let limits =
            Limits { time: if cases.len() > 1 { time.max(stop_after) } else { time }, memory };
        let job = Job { input: &input, expected: &expected, terms, limits, stop_after };
        let run = self.runner.run(job)?;
        if run.did_not_crash() || !run.verdict.is_over_limit() {
            let (Pace { quickest, per_case }, time) = (&*self.pace, run.outcome.time);
            quickest.update(|least| Some(least.map_or(time, |least| least.min(time))));
            // One quick run does not make us forget a slow one.
            let latest = (time - self.start_up()) / cases.len().max(1) as u32;
            per_case.update(|before| latest.max(before / 4));
        }
        Ok(Trial { cases: cases.to_vec(), input, expected, run })
    }

    /// Runs the sanitized build on the trial's input, if there is such a build. What it finds is
    /// added to the trial.
    pub fn sanitize(&self, trial: &mut Trial, stop_after: Duration) -> Result<Option<Run>> {
        let (Trial { input, expected, run, .. }, terms) = (trial, &self.terms);
        let job = Job { input, expected, terms, limits: run.limits, stop_after };
        let checked = self.runner.sanitize(job, &run.outcome)?;
        run.add_fault(checked.as_ref().and_then(|checked| checked.fault.clone()));
        Ok(checked)
    }
}
