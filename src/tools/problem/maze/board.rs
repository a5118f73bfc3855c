//! A maze as a board.

use super::explain;
use crate::solver::bfs::Bfs;
use crate::solver::maze::{Maze, State};
use crate::tools::problem::board::Board;
use crate::tools::problem::case::Case;
use crate::tools::problem::graph::Graph;
use crate::tools::problem::route::Account;

impl Board for Maze {
    fn load(&mut self, case: &Case) {
        *self = Maze::of(case);
    }

    fn to_case(&self) -> Case {
        let ends = [self.cells[self.entrance()], self.cells[self.target]];
        Case { size: self.side, ends, values: self.grid().map(|cell| self.cells[cell]).collect() }
    }

    fn graph(&self) -> Graph {
        Graph::of(self, |state| self.is_goal(state), 1)
    }

    fn state_name(&self, state: usize) -> Option<String> {
        explain::state_name(self, State::from_number(state))
    }

    fn describe(&self, bfs: &mut Bfs) -> Account {
        match bfs.path(self, |state| self.is_goal(state)) {
            Some(route) => explain::route(self, route),
            None => explain::dead_end(self, bfs),
        }
    }
}
