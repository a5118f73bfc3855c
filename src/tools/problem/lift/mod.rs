//! The lift, for the tools.

mod explain;
mod flawed;
mod generate;
mod simplify;
mod validate;

use std::io::{Read, Write};

use super::building::Building;
use super::case::Case;
use super::definition::{Accept, Facts, Print, Problem};
use super::flaw::Model;
use super::graph::Graph;
use super::judge::Judge;
use super::route::Explanation;
use super::shape::{Rng, Shape};
use super::strict::Lines;
use crate::input::lift::NO_ROUTE;
use crate::input::{Error, Position, Scanner, Solve, each_case};
use crate::solver::{Bfs, Lift, MAX_FLOORS, Search};

static FACTS: Facts = Facts {
    name: "lift",
    title: "A strange lift",
    question: "the fewest presses from floor A to floor B",
    format: "\
Lift input: `N A B`, then the number K of each of the N floors. Cases repeat
until a `0` or the end of input. The answer is the fewest presses, or -1.

    5 1 5
    3 3 1 2 5
    0                 prints 3",
    state: "floor",
    no_route: NO_ROUTE,
    has_word_option: false,
    stored_no_routes: &[NO_ROUTE],
    tiny_size: 6,
    stated_size: validate::STATED_FLOORS as usize,
    max_size: MAX_FLOORS as usize,
    dimensions: 1,
    case_end: "",
    file_end: "0\n",
    examples: ["5 1 5  3 3 1 2 5", "3 1 2  2 1 3", "4 2 3  4 1 4 4"],
    far_moves: Some("2 1 2  30000 30000"),
    may_stand_still: true,
    flaws: flawed::FLAWS,
    rust_rules: include_str!("../../../solver/lift.rs"),
    rust_main: include_str!("submission.rs"),
    cpp: include_str!("submission.cpp"),
};

pub struct LiftProblem;

impl Problem for LiftProblem {
    fn facts(&self) -> &'static Facts {
        &FACTS
    }

    fn solver(&self) -> Box<dyn Solve> {
        Box::new(Lift::default())
    }

    fn read(&self, input: &mut Scanner) -> Result<Option<Case>, Error> {
        let mut lift = Lift::default();
        Ok(lift.advance(input)?.then(|| lift.to_case()))
    }

    fn validate(
        &self,
        lines: &mut Lines,
        judge: Option<&Judge>,
        accept: Accept,
    ) -> Result<(), Error> {
        validate::file(lines, judge, accept)
    }

    fn answer(&self, case: &Case) -> Option<usize> {
        Lift::of(case).answer(&mut Search::default())
    }

    fn flawed_answer(&self, case: &Case, model: &Model) -> Option<usize> {
        flawed::answer(case, model)
    }

    fn graph(&self, case: &Case) -> Graph {
        let lift = Lift::of(case);
        Graph::of(&lift, |floor| floor == lift.to, 0)
    }

    fn building(&self, case: &Case) -> Option<Building> {
        Building::of(case)
    }

    fn explain(&self, case: &Case) -> Explanation {
        explain::explanation(&Lift::of(case), &mut Bfs::new())
    }

    fn explain_each(
        &self,
        input: &mut dyn Read,
        output: &mut dyn Write,
        print: Print,
    ) -> Result<Option<Position>, Error> {
        let mut bfs = Bfs::new();
        each_case(&mut Lift::default(), input, output, |lift, output| {
            print(explain::explanation(lift, &mut bfs), output)
        })
    }

    fn generate(&self, rng: &mut Rng, shape: Shape, size: usize) -> Case {
        generate::case(rng, shape, size)
    }

    fn boundaries(&self) -> Vec<Case> {
        generate::boundaries()
    }

    fn rare_case(&self, rng: &mut Rng) -> Case {
        flawed::rare_case(rng)
    }

    fn crowded_case(&self, rng: &mut Rng, turn: usize) -> Case {
        generate::crowded(rng, turn)
    }

    fn dead_end(&self, size: usize) -> u32 {
        size as u32
    }

    fn decoys(&self, size: usize) -> Vec<Case> {
        generate::decoys(size)
    }

    fn simplify(&self, case: &Case) -> Vec<Case> {
        simplify::candidates(case)
    }
}
