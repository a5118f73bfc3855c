//! The hunt, the shrinker and the diagnosis, on models of programs and a clock that only they move.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;

use super::coverage::Coverage;
use super::hunt::Budget;
use super::{Finding, stress};
use crate::tools::problem::Problem;
use crate::tools::problem::case::Case;
use crate::tools::runner::process::{Ending, Outcome};
use crate::tools::runner::run::{Input, Job, Run, Runner};
use crate::tools::runner::subject::Subject;
use crate::tools::runner::terms::{Limits, Terms};
use crate::tools::runner::verdict::Verdict;

const HANG: u64 = 1 << 40;

/// What a model knows when it answers a case.
struct Turn<'a> {
    case: &'a Case,
    right: Option<usize>,
    /// The cases before it in this run, and the runs before this one.
    earlier: &'a [Case],
    run: usize,
}

/// Its answer, and the microseconds that it takes.
type Behaviour = fn(Turn) -> (Option<usize>, u64);

struct Model {
    problem: &'static Problem,
    start_up: Duration,
    behaviour: Behaviour,
    clock: Cell<Duration>,
    runs: RefCell<Vec<Vec<Case>>>,
}

impl Runner for Model {
    fn run(&self, job: Job) -> Result<Run> {
        let Input::Text(text) = job.input else { unreachable!() };
        let (mut numbers, mut cases) = (text.split_whitespace(), Vec::new());
        while let Some(size) = numbers.next().filter(|&size| size != "0") {
            let values =
                size.parse::<usize>()?.pow(if self.problem.name == "maze" { 2 } else { 1 });
            cases.push(Case::parse(&format!(
                "{size} {}",
                numbers.by_ref().take(2 + values).join(" ")
            )));
        }

        let mut outcome = Outcome { time: self.start_up, read_stdin: true, ..Outcome::default() };
        for (index, case) in cases.iter().enumerate() {
            let (right, run) = (self.problem.answer(case), self.runs.borrow().len());
            let (answer, micros) =
                (self.behaviour)(Turn { case, right, earlier: &cases[..index], run });
            let answer = answer.map_or(self.problem.no_route.to_owned(), |moves| moves.to_string());
            outcome.stdout.extend(format!("{answer}\n").bytes());
            outcome.time += Duration::from_micros(micros);
        }
        if outcome.time > job.stop_after {
            outcome = Outcome {
                ending: Ending::TimedOut,
                time: job.stop_after,
                stdout: Vec::new(),
                ..outcome
            };
        }
        self.clock.update(|now| now + outcome.time);
        self.runs.borrow_mut().push(cases);
        Ok(Run::judge(job, outcome))
    }
}

impl Model {
    fn new(problem: &str, start_up_ms: u64, behaviour: Behaviour) -> Self {
        let (problem, start_up) =
            (Problem::named(problem).unwrap(), Duration::from_millis(start_up_ms));
        Self { problem, start_up, behaviour, clock: Cell::default(), runs: RefCell::default() }
    }

    fn terms(&self, single: bool) -> Terms {
        let no_route = self.problem.no_route.to_owned();
        Terms { problem: self.problem, single, no_route, limits: Limits::DEFAULT }
    }

    fn stress(&self, seed: u64, single: bool) -> (Coverage, Option<Finding>) {
        let clock = || self.clock.get();
        let budget = |_| Budget { cases: 3000, deadline: Duration::from_secs(30) };
        stress(&mut Subject::new(self, &clock, self.terms(single)), seed, budget, &|_| {}).unwrap()
    }

    fn finding(&self, seed: u64) -> Finding {
        self.stress(seed, false).1.expect("a failure")
    }
}

fn sizes(finding: &Finding) -> Vec<usize> {
    finding.trial.cases.iter().map(|case| case.size).collect()
}

fn causes(finding: &Finding) -> Vec<&str> {
    finding.diagnosis.causes.iter().map(|cause| cause.name).collect()
}

#[test]
fn a_right_program_passes_however_slow_and_the_budget_is_kept() {
    let slow_on_large: Behaviour = |it| (it.right, if it.case.size > 100 { 1_000_000 } else { 10 });
    let slow_on_all: Behaviour = |it| (it.right, 1_500_000);
    for (behaviour, single) in
        [slow_on_large, slow_on_all].into_iter().cartesian_product([false, true])
    {
        let model = Model::new("lift", 1, behaviour);
        let (coverage, finding) = model.stress(1, single);
        assert!(finding.is_none() && coverage.out_of_time);
        assert_eq!(coverage.largest, 200);
        assert!(model.clock.get() < Duration::from_secs(35), "{:?}", model.clock.get());
    }
}

#[test]
fn a_slow_starter_that_hangs_on_its_second_case_is_blamed() {
    for start_up in [1, 300, 1200] {
        let finding =
            Model::new("lift", start_up, |it| (it.right, HANG * it.earlier.len().min(1) as u64))
                .finding(1);
        assert_eq!((finding.trial.run.verdict, sizes(&finding).len()), (Verdict::TimeLimit, 2));
        assert!(causes(&finding).is_empty() && finding.diagnosis.seen[0].contains("passes alone"));
    }
}

#[test]
fn even_a_small_budget_has_a_run_with_several_cases() {
    let model = Model::new("lift", 1, |it| (it.right, 0));
    let (clock, budget) = (|| model.clock.get(), |_| Budget { cases: 5, deadline: Duration::MAX });
    stress(&mut Subject::new(&model, &clock, model.terms(false)), 1, budget, &|_| {}).unwrap();
    assert_eq!(model.runs.take().iter().map(Vec::len).collect_vec(), [1, 3, 1]);
}

#[test]
fn every_shape_comes_at_full_size_within_thirty_single_runs() {
    for problem in ["lift", "maze"] {
        let model = Model::new(problem, 500, |it| (it.right, 0));
        model.stress(1, true);
        let early = model.runs.take().into_iter().take(30).concat();
        let full = early.iter().filter(|case| case.size == model.problem.stated_size).collect_vec();
        let explodes =
            |case: &&&Case| model.problem.load(case).graph().pops_if_marked_late() > 1e12;
        let solvable =
            full.iter().filter(explodes).map(|case| model.problem.answer(case).is_some());
        assert!(full.len() >= 10);
        assert_eq!(solvable.unique().count(), 2);
    }
}

#[test]
fn a_time_out_is_shrunk_only_while_it_stays_well_past_the_limit() {
    let finding = Model::new("lift", 1, |it| (it.right, (it.case.size as u64).pow(3))).finding(1);
    assert!(sizes(&finding)[0].pow(3) > 4_000_000);
    assert_eq!((finding.contradiction, causes(&finding)), (None, vec![]));
}

#[test]
fn a_run_near_the_limit_is_not_called_flaky() {
    let near: Behaviour =
        |it| (it.right, u64::from(it.case.size == 200) * (1_990_000 + it.run as u64 % 3 * 20_000));
    let finding = Model::new("lift", 1, near).finding(1);
    assert_eq!((finding.trial.run.verdict, finding.contradiction), (Verdict::TimeLimit, None));
    // One late run may be the machine's fault.
    let once: Behaviour = |it| (it.right, u64::from(it.run == 0) * 2_500_000);
    assert!(Model::new("lift", 1, once).stress(1, false).1.is_none());
}

#[test]
fn a_slow_coin_flip_is_called_flaky_and_gets_no_cause() {
    for seed in 1..=8 {
        let flips = |it: Turn| {
            (if (it.run * 2_654_435_761) >> 13 & 1 == 0 { it.right } else { Some(999) }, 0)
        };
        let model = Model::new("lift", 300, flips);
        model.runs.borrow_mut().resize(100 * seed, Vec::new());
        let finding = model.finding(seed as u64);
        assert!(finding.contradiction.is_some() && causes(&finding).is_empty());
    }
}

#[test]
fn hangs_are_shrunk_and_told_from_exponential_work() {
    let no_marks: Behaviour = |it| (it.right, HANG * u64::from(it.right.is_none()));
    let finding = Model::new("lift", 1, no_marks).finding(1);
    assert_eq!((sizes(&finding), causes(&finding)), (vec![2], vec!["endless"]));

    let marks_late: Behaviour = |it| {
        let pops = Problem::named("lift").unwrap().load(it.case).graph().pops_if_marked_late();
        (it.right, ((pops / 100.0) as u64).min(HANG))
    };
    assert_eq!(causes(&Model::new("lift", 1, marks_late).finding(1)), ["exponential"]);

    let finding =
        Model::new("lift", 1, |it| (it.right, HANG * u64::from(it.case.size >= 150))).finding(1);
    assert_eq!((sizes(&finding), causes(&finding)), (vec![150], vec![]));

    let after_larger: Behaviour = |it| {
        (it.right, HANG * u64::from(it.earlier.last().is_some_and(|last| last.size > it.case.size)))
    };
    assert_eq!(sizes(&Model::new("lift", 1, after_larger).finding(1)), [2, 1]);
}

#[test]
fn wrong_answers_are_shrunk_and_only_a_fitting_cause_is_named() {
    let rows: [(&str, Behaviour, &[usize], &[&str]); 7] = [
        ("lift", |it| (it.right.map(|moves| moves.max(1)), 0), &[1], &["same-floor"]),
        ("maze", |it| (it.right.map(|moves| moves - 1), 0), &[1], &["off-by-one"]),
        ("maze", |it| (it.right.or(Some(0)), 0), &[1], &["no-route-word"]),
        ("lift", |it| (it.right.filter(|_| it.earlier.is_empty()), 0), &[1, 1], &["stale-state"]),
        // These are near a known mistake, but are none.
        ("lift", |it| (it.right.map(|moves| 2 * moves), 0), &[2], &[]),
        ("lift", |it| (it.right.filter(|_| it.case.size > 1), 0), &[1], &[]),
        ("maze", |it| (it.right.filter(|_| it.case.size == 1), 0), &[2], &[]),
    ];
    for (row, (problem, behaviour, size, names)) in rows.into_iter().enumerate() {
        let finding = Model::new(problem, 1, behaviour).finding(1);
        assert_eq!((&sizes(&finding)[..], &causes(&finding)[..]), (size, names), "row {row}");
    }
}

#[test]
fn what_was_seen_is_stated_when_no_cause_fits() {
    let finding =
        Model::new("lift", 1, |it| (it.right.filter(|_| it.case.size < 105), 0)).finding(1);
    assert_eq!((sizes(&finding), causes(&finding)), (vec![105], vec![]));
    assert!(
        finding.diagnosis.seen[0].ends_with("always a route that it misses; never below N = 105.")
    );
}
