//! The lift, for the tools.

mod explain;
mod generate;
mod simplify;
mod validate;

use super::{Accept, Case, Puzzle, Solver};
use crate::input::strict::Lines;
use crate::problem::generator::{Rng, Shape};
use crate::solver::bfs::Bfs;
use crate::solver::error::Error;
use crate::solver::lift::{Lift, MAX_FLOORS};

/// The statement's limit on N.
const STATED_FLOORS: u32 = 200;

impl Puzzle for Lift {
    const NAME: &str = "lift";
    const TINY_SIZE: usize = 6;
    const STATED_SIZE: usize = STATED_FLOORS as usize;
    const MAX_SIZE: usize = MAX_FLOORS as usize;
    const CASE_END: &str = "";
    const FILE_END: &str = "0\n";

    fn load(&mut self, case: &Case) {
        [self.from, self.to] = case.ends.map(|floor| floor as usize);
        self.jumps.clear();
        self.jumps.push(0);
        self.jumps.extend(&case.values);
    }

    fn to_case(&self) -> Case {
        let ends = [self.from as u32, self.to as u32];
        Case { size: self.floors(), ends, values: self.jumps[1..].to_vec() }
    }

    fn validate(lines: &mut Lines, accept: Accept) -> Result<(), Error> {
        validate::file(lines, accept)
    }

    fn generate(rng: &mut Rng, _: &mut Solver<Self>, shape: Shape, size: usize) -> Case {
        generate::case(rng, shape, size as u32)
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
