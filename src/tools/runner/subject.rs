//! The program under test: running it on cases, and learning how long it takes.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use anyhow::Result;
use log::debug;

use super::run::{Job, Run, Runner};
use super::terms::Terms;
use crate::tools::problem::Case;
use crate::tools::{parallel, timing};

/// This many mazes are far below the stated total of cells in a file.
const LARGEST_BATCH: usize = 1000;
/// If this many failures go the same way alone, the runs do not disturb each other.
const ENOUGH_REPEATS: usize = 10;

#[derive(Clone)]
pub struct Subject<'a> {
    pub runner: &'a dyn Runner,
    pub terms: Terms,
    pace: Arc<Mutex<Pace>>,
}

/// What the runs so far have shown.
#[derive(Default)]
struct Pace {
    quickest_run: Option<Duration>,
    per_case: Duration,
    /// Whether a run beside others has gone differently from the same run alone.
    run_serially: bool,
    repeated_alone: usize,
}

impl<'a> Subject<'a> {
    pub fn new(runner: &'a dyn Runner, terms: Terms) -> Self {
        Self { runner, terms, pace: Arc::default() }
    }

    /// The same program under other terms.
    pub fn with(&self, terms: Terms) -> Self {
        Self { terms, ..self.clone() }
    }

    pub fn now(&self) -> Duration {
        self.runner.now()
    }

    /// About how long the program takes to start.
    pub fn start_up(&self) -> Duration {
        self.pace().quickest_run.unwrap_or(timing::GUESSED_START_UP)
    }

    /// How many cases one run should get, to be solved in about this time.
    pub fn batch_for(&self, time: Duration) -> usize {
        let most = self.terms.most_cases().min(LARGEST_BATCH);
        (time.div_duration_f64(self.pace().per_case) as usize).clamp(1, most)
    }

    /// How long to wait for this many cases, before we suspect a hang.
    pub fn patience(&self, cases: usize) -> Duration {
        let start_up = self.start_up();
        let solving = self.pace().per_case * cases as u32;
        timing::patience(start_up, solving).min(self.terms.limits().time + start_up)
    }

    pub fn run(&self, cases: &[Case], stop_after: Duration) -> Result<Run> {
        self.run_job(Job::of(cases, &self.terms), stop_after)
    }

    pub fn run_job(&self, job: Job, stop_after: Duration) -> Result<Run> {
        let run = self.runner.run(job, &self.terms, stop_after)?;
        if run.did_not_crash() || !run.verdict.is_over_limit() {
            self.pace().learn(run.outcome.clock_time, run.job.cases.len());
        }
        Ok(run)
    }

    pub fn cores(&self) -> usize {
        if self.pace().run_serially { 1 } else { self.runner.cores() }
    }

    /// Gives each input to `run`, on every core, until a result `is_last`. They stay in order.
    ///
    /// A program might keep its input in a file of a fixed name. So its first failures are repeated
    /// alone, and if one then goes differently, all later runs are made one at a time.
    pub fn run_each(
        &self,
        inputs: impl Iterator<Item = Vec<Case>> + Send,
        run: impl Fn(&[Case]) -> Result<Run> + Sync,
        is_last: impl Fn(&Run) -> bool + Sync,
    ) -> Result<Vec<Run>> {
        let cores = self.cores();
        let mut runs = parallel::until(cores, inputs, |cases| run(&cases), is_last)?;
        if cores > 1 && runs.len() > 1 {
            for earlier in runs.iter_mut().filter(|it| !it.passed() && !it.verdict.is_over_limit())
            {
                if self.pace().repeated_alone < ENOUGH_REPEATS || self.cores() == 1 {
                    let alone = run(&earlier.job.cases)?;
                    let mut pace = self.pace();
                    pace.repeated_alone += 1;
                    if alone.verdict != earlier.verdict || alone.stdout() != earlier.stdout() {
                        debug!("runs go one at a time, since one went differently beside others");
                        pace.run_serially = true;
                    }
                    *earlier = alone;
                }
            }
        }
        Ok(runs)
    }

    /// Repeats `run` with the checked build, if there is one, and adds what that finds to `run`.
    pub fn check(&self, run: &mut Run, stop_after: Duration) -> Result<Option<Run>> {
        let repeat = self.runner.check(run, &self.terms, stop_after)?;
        if let Some(repeat) = &repeat {
            let found = repeat.fault.as_ref().map_or("no fault", |fault| &fault.what);
            debug!("the checked build found: {found}");
            run.add_check(repeat);
        }
        Ok(repeat)
    }

    /// A `run` on a small input, with what the checked build finds there.
    pub fn checked(&self, mut run: Run) -> Result<Run> {
        self.check(&mut run, timing::CHECKED_RUN)?;
        Ok(run)
    }

    fn pace(&self) -> MutexGuard<'_, Pace> {
        self.pace.lock().expect("no thread panics")
    }
}

impl Pace {
    fn learn(&mut self, time: Duration, cases: usize) {
        let start_up = self.quickest_run.map_or(time, |quickest| quickest.min(time));
        self.quickest_run = Some(start_up);
        self.per_case = (time - start_up) / cases.max(1) as u32;
    }
}
