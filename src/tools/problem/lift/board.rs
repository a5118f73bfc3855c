//! A lift as a board.

use super::explain;
use crate::solver::bfs::Bfs;
use crate::solver::lift::Lift;
use crate::tools::problem::board::Board;
use crate::tools::problem::case::Case;
use crate::tools::problem::graph::Graph;
use crate::tools::problem::route::Account;

impl Board for Lift {
    fn load(&mut self, case: &Case) {
        self.begin(case.ends[0], case.ends[1]);
        self.jumps.extend(&case.values);
    }

    fn to_case(&self) -> Case {
        let ends = [self.from as u32, self.to as u32];
        Case { size: self.floors(), ends, values: self.jumps[1..].to_vec() }
    }

    fn graph(&self) -> Graph {
        Graph::of(self, |floor| floor == self.to, 0)
    }

    fn state_name(&self, floor: usize) -> Option<String> {
        Some(floor.to_string())
    }

    fn describe(&self, bfs: &mut Bfs) -> Account {
        if self.from == self.to {
            return explain::route(self, &[self.from]);
        }
        match bfs.path(self, |floor| floor == self.to) {
            Some(route) => explain::route(self, route),
            None => explain::dead_end(self, bfs),
        }
    }
}
