//! Cases on which different mistakes give different answers. They are the same for every seed.

use std::collections::BTreeMap;
use std::sync::Mutex;

use itertools::Itertools;
use rand::SeedableRng;

use super::case::Case;
use super::definition::Problem;
use super::flaw::Flaw::{self, *};
use super::flaw::Model;
use super::generator::Generator;
use super::shape::{Rng, Shape};

const CASES: usize = 400;

/// The commonest way to get each rule wrong.
const USUAL_FLAWS: [&[Flaw]; 9] = [
    &[UpEndsByGoal],
    &[NoTopFloor],
    &[ShiftedJumps],
    &[NoUp],
    &[StepBack],
    &[MarksOnPush, MarksStart],
    &[FirstArrival],
    &[UncheckedExit],
    &[ReversedCell, ReversedExit],
];

/// Cases of several kinds in turn, so that even the first few dozen tell mistakes apart.
pub fn survey_cases(problem: &'static dyn Problem) -> impl Iterator<Item = Case> {
    static MADE: Mutex<BTreeMap<&str, Vec<Case>>> = Mutex::new(BTreeMap::new());
    let mut made = MADE.lock().expect("no thread panics");
    made.entry(problem.name()).or_insert_with(|| make(problem).collect()).clone().into_iter()
}

fn make(problem: &'static dyn Problem) -> impl Iterator<Item = Case> {
    // Some shapes of the mix are slow to make. Small values tell as much, and cost little.
    let small = |shape| Generator::new(problem, 0, shape, problem.small_size());
    let pool = small(Shape::Mixed).take(600).chain(small(Shape::Small).take(1500));
    let pool = pool.unique().map(|case| (problem.answer(&case), case)).collect_vec();
    let those = |wanted: &dyn Fn(&Case, Option<usize>) -> bool| {
        let cases = pool.iter().filter(|(right, case)| wanted(case, *right));
        cases.map(|(_, case)| case.clone()).take(CASES / 6).collect_vec()
    };

    let large =
        |shape| Generator::new(problem, 0, shape, problem.facts().stated_size).take(CASES / 4);
    // Any search is right where there is no route.
    let misleads = |case: &Case, right: Option<usize>, reversed, marks_on_push| {
        right.is_some() && problem.graph(case).depth_first(reversed, marks_on_push) != right
    };
    let misleads_any_stack = |case: &Case| {
        let graph = problem.graph(case);
        let right = problem.answer(case);
        let mut ways = [false, true].into_iter().cartesian_product([false, true]);
        ways.all(|(reversed, marks_on_push)| graph.depth_first(reversed, marks_on_push) != right)
    };
    let smallest_for_a_stack = |reversed: bool| {
        let cases = those(&|case, right| misleads(case, right, reversed, true));
        cases.into_iter().sorted_by_key(|case| case.size).collect()
    };

    let mut rng = Rng::seed_from_u64(0);
    let mut kinds = vec![
        large(Shape::Small).filter(misleads_any_stack).collect(),
        large(Shape::Long).take(CASES / 40).collect(),
        smallest_for_a_stack(false),
        smallest_for_a_stack(true),
        those(&|_, right| right.is_none()),
        those(&|_, right| right > Some(2)),
        those(&|case, right| right == Some(0) && case.size > 1),
        those(&|case, right| misleads(case, right, case.size % 2 == 0, false)),
        (0..CASES / 8).map(|_| problem.rare_case(&mut rng)).collect(),
        large(Shape::Mixed).collect(),
    ];
    for flaws in USUAL_FLAWS.iter().filter(|flaws| problem.facts().flaws.contains(&flaws[0])) {
        let model = Model::all_with(flaws).next().expect("there is an order");
        kinds.push(those(&|case, right| problem.flawed_answer(case, &model) != right));
    }
    let turns = (0..CASES).cartesian_product(0..kinds.len());
    turns.filter_map(move |(turn, kind)| kinds[kind].get(turn).cloned()).unique().take(CASES)
}
