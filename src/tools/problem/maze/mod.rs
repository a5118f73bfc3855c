//! The maze, for the tools.

mod draw;
mod explain;
mod flawed;
mod generate;
mod grid;
mod plant;
mod simplify;
mod validate;

use std::io::{Read, Write};

use super::case::Case;
use super::definition::{Accept, Facts, Print, Problem};
use super::flaw::Model;
use super::graph::Graph;
use super::judge::Judge;
use super::route::{Explanation, Levels};
use super::shape::{Rng, Shape};
use super::strict::Lines;
use crate::input::{Error, Position, Scanner, Solve, each_case};
use crate::solver::{Bfs, MAX_SIDE, Maze};

static FACTS: Facts = Facts {
    name: "maze",
    title: "Number Maze",
    question: "the fewest moves from S to T",
    format: "\
Maze input: `N S T`, then N rows of N numbers. Cases repeat until the end of
input. The answer is the fewest moves, or `Impossible`.

    3 2 13
    6 4 3
    8 7 5
    2 11 2            prints 10",
    state: "cell and direction",
    no_route: "Impossible",
    has_word_option: true,
    stored_no_routes: &["Impossible", "impossible"],
    tiny_size: 3,
    stated_size: validate::STATED_SIDE as usize,
    max_size: MAX_SIDE as usize,
    dimensions: 2,
    case_end: "\n",
    file_end: "",
    examples: ["3 2 13  6 4 3  8 7 5  2 11 2", "2 1 1  1 5  7 3", "1 1 2  1"],
    far_moves: None,
    may_stand_still: false,
    flaws: flawed::FLAWS,
    rust_rules: include_str!("../../../solver/maze.rs"),
    rust_main: include_str!("submission.rs"),
    cpp: include_str!("submission.cpp"),
};

pub struct MazeProblem;

impl Problem for MazeProblem {
    fn facts(&self) -> &'static Facts {
        &FACTS
    }

    fn solver(&self) -> Box<dyn Solve> {
        Box::new(Maze::default())
    }

    fn read(&self, input: &mut Scanner) -> Result<Option<Case>, Error> {
        let mut maze = Maze::default();
        Ok(maze.advance(input)?.then(|| maze.to_case()))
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
        grid::answer(case)
    }

    fn flawed_answer(&self, case: &Case, model: &Model) -> Option<usize> {
        flawed::answer(case, model)
    }

    fn graph(&self, case: &Case) -> Graph {
        let maze = Maze::of(case);
        Graph::of(&maze, |state| maze.is_goal(state), 1)
    }

    fn levels(&self, case: &Case) -> Option<Levels> {
        Some(explain::levels(&Maze::of(case), &self.graph(case)))
    }

    fn explain(&self, case: &Case) -> Explanation {
        explain::explanation(&Maze::of(case), &mut Bfs::new())
    }

    fn explain_each(
        &self,
        input: &mut dyn Read,
        output: &mut dyn Write,
        print: Print,
    ) -> Result<Option<Position>, Error> {
        let mut bfs = Bfs::new();
        each_case(&mut Maze::default(), input, output, |maze, output| {
            print(explain::explanation(maze, &mut bfs), output)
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

    fn dead_end(&self, _: usize) -> u32 {
        // A prime divides few sums.
        9973
    }

    fn simplify(&self, case: &Case) -> Vec<Case> {
        simplify::candidates(case)
    }
}
