//! The hunt, the shrinker and the diagnosis, on fake programs and a clock that only they move.

use std::sync::Mutex;
use std::time::Duration;

use anyhow::Result;
use itertools::{Itertools, iproduct};

use super::coverage::Coverage;
use super::plan::{opening, showcase};
use super::{Budget, Draw, stress};
use crate::tools::cause::Cause::{self, *};
use crate::tools::cause::Diagnosis;
use crate::tools::problem::{Case, Problem, problem_named};
use crate::tools::process::{Ending, Outcome};
use crate::tools::runner::{Job, Run, Runner, Subject, Terms, Verdict};
use crate::tools::timing;

const USUAL: Budget = Budget::Within(timing::HUNT);
const HANG: u64 = 1 << 40;
const NO_MARKS: Behaviour = |it| {
    let has_cycle = problem_named("lift").unwrap().graph(it.case).has_cycle();
    (it.right, HANG * u64::from(has_cycle))
};
const MARKS_LATE: Behaviour = |it| {
    let pops = problem_named("lift").unwrap().graph(it.case).pops_if_marked_late();
    (it.right, ((pops / 100.0) as u64).min(HANG))
};

/// What a fake program knows when it answers a case.
struct Turn<'a> {
    case: &'a Case,
    right: Option<usize>,
    /// The cases before it in this run, and the runs before this one.
    earlier: &'a [Case],
    run: usize,
}

/// Its answer, and the microseconds that it takes.
type Behaviour = fn(Turn) -> (Option<usize>, u64);

struct Fake {
    problem: &'static dyn Problem,
    start_up: Duration,
    behaviour: Behaviour,
    clock: Mutex<Duration>,
    runs: Mutex<Vec<Vec<Case>>>,
}

impl Runner for Fake {
    fn run(&self, job: Job, terms: &Terms, stop_after: Duration) -> Result<Run> {
        let cases = &job.cases;
        let mut outcome =
            Outcome { clock_time: self.start_up, read_stdin: true, ..Outcome::default() };
        for (index, case) in cases.iter().enumerate() {
            let (right, run) = (self.problem.answer(case), self.runs().len());
            let (answer, micros) =
                (self.behaviour)(Turn { case, right, earlier: &cases[..index], run });
            let answer =
                answer.map_or(self.problem.facts().no_route.to_owned(), |moves| moves.to_string());
            outcome.stdout.extend(format!("{answer}\n").bytes());
            outcome.clock_time += Duration::from_micros(micros);
        }
        if outcome.clock_time > stop_after {
            outcome = Outcome {
                ending: Ending::TimedOut,
                clock_time: stop_after,
                stdout: Vec::new(),
                ..outcome
            };
        }
        outcome.processor_time = outcome.clock_time;
        *self.clock.lock().unwrap() += outcome.clock_time;
        self.runs().push(cases.to_vec());
        Ok(Run::judge(job, terms, stop_after, outcome))
    }

    fn cores(&self) -> usize {
        1
    }

    fn now(&self) -> Duration {
        *self.clock.lock().unwrap()
    }
}

impl Fake {
    fn new(problem: &str, start_up_ms: u64, behaviour: Behaviour) -> Self {
        let (problem, start_up) =
            (problem_named(problem).unwrap(), Duration::from_millis(start_up_ms));
        Self { problem, start_up, behaviour, clock: Mutex::default(), runs: Mutex::default() }
    }

    fn stress(&self, seed: u64, single: bool, budget: Budget) -> (Coverage, Option<Diagnosis>) {
        let terms = Terms::new(self.problem, None, single);
        stress(&Subject::new(self, terms), &Draw::new(seed, budget), &|_| {}).unwrap()
    }

    fn runs(&self) -> std::sync::MutexGuard<'_, Vec<Vec<Case>>> {
        self.runs.lock().unwrap()
    }

    fn failure(&self, seed: u64) -> Diagnosis {
        self.stress(seed, false, USUAL).1.expect("a failure")
    }
}

fn sizes(failure: &Diagnosis) -> Vec<usize> {
    failure.failure.job.cases.iter().map(|case| case.size).collect()
}

fn causes(failure: &Diagnosis) -> Vec<Cause> {
    failure.findings.iter().map(|it| it.cause).collect()
}

fn says(failure: &Diagnosis, words: &str) -> bool {
    failure
        .findings
        .iter()
        .flat_map(|it| it.lines())
        .map(|it| it.trim().to_owned())
        .join(" ")
        .contains(words)
}

#[test]
fn a_right_program_passes_however_slow_and_meets_every_shape_at_full_size() {
    let slow_on_large: Behaviour = |it| (it.right, if it.case.size > 9 { 1_000_000 } else { 10 });
    let slow_on_all: Behaviour = |it| (it.right, 1_500_000);
    for (problem, behaviour, single) in
        iproduct!(["lift", "maze"], [slow_on_large, slow_on_all], [false, true])
    {
        let fake = Fake::new(problem, 1, behaviour);
        let (coverage, failure) = fake.stress(1, single, USUAL);
        assert!(failure.is_none() && coverage.out_of_time);
        let tried = fake.runs().concat();
        let required = [opening(fake.problem), showcase(fake.problem, 1)].concat();
        assert!(required.iter().all(|case| tried.contains(case)));
        assert!(coverage.cases >= 100 || fake.now() >= Duration::from_secs(60));
        assert!(fake.now() < Duration::from_secs(80), "{:?}", fake.now());
    }
}

#[test]
fn time_ends_a_hunt_after_five_seconds_and_a_hundred_cases_or_after_a_minute() {
    for (start_up, cases) in [(1, 500), (20, 250), (300, 100), (1500, 40)] {
        let (coverage, failure) =
            Fake::new("lift", start_up, |it| (it.right, 0)).stress(1, true, USUAL);
        assert!(failure.is_none() && coverage.cases.abs_diff(cases) <= 1, "{}", coverage.cases);
    }
}

#[test]
fn a_seed_gives_the_same_cases_at_any_speed() {
    let speeds: [Behaviour; 2] = [|it| (it.right, 5_000), |it| (it.right, 30_000)];
    for (problem, single) in iproduct!(["lift", "maze"], [false, true]) {
        let [quick, slow] = speeds.map(|behaviour| {
            let fake = Fake::new(problem, 1, behaviour);
            fake.stress(7, single, USUAL);
            fake.runs().concat().into_iter().unique().take(100).collect_vec()
        });
        assert_eq!(quick, slow);
    }
}

#[test]
fn a_slow_starter_is_shrunk_to_the_smallest_size_that_fails() {
    let fake = Fake::new("lift", 100, |it| (it.right.filter(|_| it.case.ends[1] < 128), 0));
    assert_eq!(sizes(&fake.stress(1, true, USUAL).1.unwrap()), [128]);
}

#[test]
fn a_slow_starter_that_hangs_on_its_second_case_is_blamed() {
    for start_up in [1, 300, 1200] {
        let failure =
            Fake::new("lift", start_up, |it| (it.right, HANG * it.earlier.len().min(1) as u64))
                .failure(1);
        assert_eq!((failure.failure.verdict, sizes(&failure).len()), (Verdict::TimeLimit, 2));
        assert!(causes(&failure) == [BetweenCases]);
    }
}

#[test]
fn a_program_that_is_slow_on_each_case_and_hangs_on_its_second_is_blamed() {
    let behaviour: Behaviour = |it| {
        (it.right, if it.earlier.is_empty() { 1_500_000 * it.run.min(1) as u64 } else { HANG })
    };
    let failure = Fake::new("lift", 1, behaviour).failure(1);
    assert_eq!((failure.failure.verdict, sizes(&failure).len()), (Verdict::TimeLimit, 2));
}

#[test]
fn even_a_small_budget_has_a_run_with_several_cases() {
    let fake = Fake::new("lift", 1, |it| (it.right, 0));
    fake.stress(1, false, Budget::Exactly(5));
    assert_eq!(fake.runs().iter().map(Vec::len).collect_vec(), [1, 3, 1]);
}

#[test]
fn a_slow_program_is_shown_an_input_that_really_breaks_the_limit_and_only_a_note() {
    let failure = Fake::new("lift", 1, |it| (it.right, (it.case.size as u64).pow(3))).failure(1);
    assert_eq!((sizes(&failure), causes(&failure)), (vec![162], vec![RunsOut]));
    let large_table: Behaviour = |it| (it.right, u64::from(it.right != Some(0)) * 3_000_000);
    assert_eq!(causes(&Fake::new("lift", 1, large_table).failure(1)), [LateOnTiny]);
}

#[test]
fn a_late_case_does_not_hide_in_a_batch() {
    let rarely_slow: Behaviour = |it| (it.right, 1_400_000 * u64::from(it.case.size % 50 == 37));
    let failure =
        Fake::new("lift", 1000, rarely_slow).stress(2, false, Budget::Exactly(600)).1.unwrap();
    assert!(failure.failure.verdict == Verdict::TimeLimit && sizes(&failure)[0] % 50 == 37);
}

#[test]
fn a_time_out_that_does_not_repeat_is_no_failure() {
    let stalls: Behaviour = |it| (it.right, HANG * u64::from(it.run <= 1));
    let (coverage, failure) = Fake::new("lift", 1, stalls).stress(1, true, Budget::Exactly(100));
    assert!(failure.is_none() && coverage.stalls == 1 && coverage.cases == 99);
    let wrong_too: Behaviour =
        |it| (it.right.map(|moves| moves.max(1)), HANG * u64::from(it.run <= 1));
    assert_eq!(causes(&Fake::new("lift", 1, wrong_too).failure(1)), [SameFloor]);
}

#[test]
fn an_experiment_that_is_cut_short_says_so() {
    let fake = Fake::new("lift", 1900, |it| (it.right.map(|moves| moves + 1), 0));
    let failure = fake.stress(1, true, Budget::Exactly(100)).1.unwrap();
    assert!(causes(&failure) == [Unknown] && says(&failure, "Time cut the experiment short"));
}

#[test]
fn a_slow_coin_flip_is_called_flaky_and_gets_no_cause() {
    for seed in 1..=8 {
        let flips = |it: Turn| {
            (if (it.run * 2_654_435_761) >> 13 & 1 == 0 { it.right } else { Some(999) }, 0)
        };
        let fake = Fake::new("lift", 300, flips);
        fake.runs().resize(100 * seed, Vec::new());
        let failure = fake.failure(seed as u64);
        assert!(causes(&failure) == [Unstable]);
    }
}

#[test]
fn hangs_are_shrunk_and_told_from_exponential_work() {
    let failure = Fake::new("lift", 1, NO_MARKS).failure(1);
    assert_eq!((sizes(&failure), causes(&failure)), (vec![6], vec![Endless]));
    let failure = Fake::new("lift", 1, MARKS_LATE).failure(1);
    assert_eq!((sizes(&failure), causes(&failure)), (vec![108], vec![Exponential]));
    let failure =
        Fake::new("lift", 1, |it| (it.right, HANG * u64::from(it.case.size >= 150))).failure(1);
    assert_eq!((sizes(&failure), causes(&failure)), (vec![162], vec![RunsOut]));

    let after_larger: Behaviour = |it| {
        (it.right, HANG * u64::from(it.earlier.last().is_some_and(|last| last.size > it.case.size)))
    };
    assert_eq!(sizes(&Fake::new("lift", 1, after_larger).failure(1)), [2, 1]);
}

#[test]
fn wrong_answers_are_shrunk_and_only_a_fitting_cause_is_named() {
    let rows: [(&str, Behaviour, &[usize], &[Cause]); 7] = [
        ("lift", |it| (it.right.map(|moves| moves.max(1)), 0), &[1], &[SameFloor]),
        ("maze", |it| (it.right.map(|moves| moves - 1), 0), &[1], &[OffByOne]),
        ("maze", |it| (it.right.or(Some(0)), 0), &[1], &[NoRouteWord]),
        ("lift", |it| (it.right.filter(|_| it.earlier.is_empty()), 0), &[1, 1], &[StaleState]),
        // These are near a known mistake, but are none.
        ("lift", |it| (it.right.map(|moves| 2 * moves), 0), &[2], &[Unknown]),
        ("lift", |it| (it.right.filter(|_| it.case.size > 1), 0), &[1], &[Unknown]),
        ("maze", |it| (it.right.filter(|_| it.case.size == 1), 0), &[2], &[Unknown]),
    ];
    for (row, (problem, behaviour, size, names)) in rows.into_iter().enumerate() {
        let failure = Fake::new(problem, 1, behaviour).failure(1);
        assert_eq!((&sizes(&failure)[..], &causes(&failure)[..]), (size, names), "row {row}");
    }
}

#[test]
fn what_was_seen_is_stated_when_no_cause_fits() {
    let failure =
        Fake::new("lift", 1, |it| (it.right.filter(|_| it.case.size < 105), 0)).failure(1);
    assert_eq!((sizes(&failure), causes(&failure)), (vec![105], vec![Unknown]));
    assert!(says(&failure, "always a route that it misses."));

    let rare: Behaviour = |it| (it.right.filter(|&moves| moves != 199), 0);
    let failure = Fake::new("lift", 1, rare).failure(1);
    assert!(says(&failure, "is wrong on") && !says(&failure, "always"));
}

#[test]
fn the_opening_cases_share_the_same_runs_at_any_speed() {
    let speeds: [Behaviour; 2] = [|it| (it.right, 5), |it| (it.right, 40_000)];
    for behaviour in speeds {
        let fake = Fake::new("maze", 1, behaviour);
        fake.stress(1, false, Budget::Exactly(15));
        assert_eq!(fake.runs().iter().map(Vec::len).collect_vec(), [1, 3, 9, 2]);
    }
}

#[test]
fn a_slow_program_with_short_cuts_is_not_called_endless() {
    let behaviours: [Behaviour; 3] = [
        |it| (it.right, 3_000_000 * u64::from(it.right != Some(0))),
        |it| (it.right, 3_000_000 * u64::from(it.right.is_none_or(|moves| moves > 1))),
        |it| (it.right, 3_000_000 * u64::from(it.case.values[it.case.ends[0] as usize - 1] < 2)),
    ];
    for behaviour in behaviours {
        assert_eq!(causes(&Fake::new("lift", 1, behaviour).failure(1)), [LateOnTiny]);
    }
}
