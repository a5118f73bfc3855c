//! What the runs that passed have covered.

use std::time::Duration;

use crate::tools::runner::{Fault, Program, Run, Terms};
use crate::tools::text::{count, known_megabytes, seconds};

#[derive(Default)]
pub struct Coverage {
    pub cases: usize,
    /// How many cases had passed before the failure that is shown.
    pub before_failure: usize,
    pub largest: usize,
    /// The slowest run's time and count of cases.
    pub slowest: (Duration, usize),
    pub memory: u64,
    pub out_of_time: bool,
    /// Whether some run passed only because we cannot tell which of its numbers are the answers.
    pub is_unclear: bool,
    /// How many time-outs did not repeat.
    pub stalls: usize,
    /// The fewest cases that broke the memory limit together, though none did alone.
    pub too_large_together: Option<usize>,
    /// What a prebuilt program's own sanitizer reported.
    pub fault: Option<Fault>,
    /// What the judge may mind in a run that passed.
    note: Option<String>,
}

impl Coverage {
    pub fn add(&mut self, run: &Run) {
        let outcome = &run.outcome;
        let cases = run.job.cases.len();
        self.cases += cases;
        self.largest = self.largest.max(run.job.largest());
        self.slowest = self.slowest.max((outcome.time(), cases));
        self.memory = self.memory.max(outcome.memory);
        self.is_unclear |= run.is_unclear;
        self.fault = self.fault.take().or(run.fault.clone());
        self.note = self.note.take().or(run.note.clone());
    }

    /// What a person should know of a `program` that has passed.
    pub fn notes(&self, program: &Program, terms: &Terms) -> Vec<String> {
        self.note.iter().cloned().chain(program.notes(terms, self.memory)).collect()
    }

    pub fn headline(&self, seed: u64) -> String {
        format!("no failure in {} (seed {seed})", count(self.cases, "case"))
    }

    /// The report of a hunt that found no failure.
    pub fn describe(&self, seed: u64) -> String {
        let time = seconds(self.slowest.0);
        let batch = count(self.slowest.1, "case");
        let largest = self.largest;
        let memory =
            known_megabytes(self.memory).map_or(String::new(), |it| format!("; peak memory: {it}"));
        let mut lines = vec![
            self.headline(seed),
            format!("largest N: {largest}; slowest run: {time} for {batch}{memory}"),
        ];
        if self.out_of_time {
            lines.push("Time cut the search short. Pass --cases to search for longer.".to_owned());
        }
        if self.stalls > 0 {
            let runs = count(self.stalls, "run");
            lines.push(format!("note: {runs} broke a limit, but not when tried again"));
        }
        if let Some(cases) = self.too_large_together {
            lines.push(format!(
                "note: {cases} cases in one run broke the memory limit; fewer did not"
            ));
        }
        if let Some(fault) = &self.fault {
            lines.push("note: the answers are right, but a sanitizer wrote to stderr:".to_owned());
            lines.extend(fault.lines());
        }
        lines.join("\n")
    }
}
