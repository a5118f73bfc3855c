//! The maze, for the tools.

mod draw;
mod explain;
mod generate;
mod plant;
mod probe;
mod simplify;
mod validate;

use super::{Accept, Case, Puzzle, Solver};
use crate::input::strict::Lines;
use crate::problem::generator::{Rng, Shape};
use crate::solver::bfs::Bfs;
use crate::solver::error::Error;
use crate::solver::maze::{MAX_SIDE, Maze};

/// The statement's limit on N.
const STATED_SIDE: u32 = 10;
/// The statement's limit on either the cells in a file or the sum of a case.
const STATED_TOTAL: u64 = 1_000_000;

impl Maze {
    /// The cells inside the border, row by row.
    fn grid(&self) -> impl Iterator<Item = usize> {
        (1..=self.side).flat_map(|row| self.cell(row, 1)..=self.cell(row, self.side))
    }
}

impl Puzzle for Maze {
    const NAME: &str = "maze";
    const TINY_SIZE: usize = 3;
    const STATED_SIZE: usize = STATED_SIDE as usize;
    const MAX_SIZE: usize = MAX_SIDE as usize;
    const CASE_END: &str = "\n";
    const FILE_END: &str = "";

    fn load(&mut self, case: &Case) {
        self.cells.clone_from(&case.values);
        self.frame(case.size, case.ends[0], case.ends[1]);
    }

    fn to_case(&self) -> Case {
        let ends = [self.cells[self.entrance()], self.cells[self.target()]];
        Case { size: self.side, ends, values: self.grid().map(|cell| self.cells[cell]).collect() }
    }

    fn validate(lines: &mut Lines, accept: Accept) -> Result<(), Error> {
        validate::file(lines, accept)
    }

    fn generate(rng: &mut Rng, solver: &mut Solver<Self>, shape: Shape, size: usize) -> Case {
        generate::case(rng, solver, shape, size)
    }

    fn simplify(case: &Case) -> Vec<Case> {
        simplify::candidates(case)
    }

    fn describe_route(&self, route: &[usize]) -> Vec<String> {
        explain::route(self, route)
    }

    fn describe_dead_end(&self, bfs: &Bfs) -> Vec<String> {
        explain::dead_end(self, bfs)
    }
}
