//! A board is a case in the form that the search takes: a `Lift` or a `Maze`.

use itertools::Itertools;

use super::case::Case;
use super::graph::Graph;
use crate::input::solve::Solve;
use crate::solver::bfs::Bfs;
use crate::tools::text::{indent, printable};

pub trait Board: Solve {
    fn load(&mut self, case: &Case);

    fn to_case(&self) -> Case;

    fn graph(&self) -> Graph;

    /// The answer, and lines that show a shortest route or why there is none.
    fn describe(&self, bfs: &mut Bfs) -> (Option<usize>, Vec<String>);

    /// The case's number and answer, then an indented account of it.
    fn explain(&self, number: usize, bfs: &mut Bfs, no_route: &str) -> String {
        let (answer, lines) = self.describe(bfs);
        let answer = answer.map_or_else(|| printable(no_route), |moves| moves.to_string());
        let lines = indent(lines).join("\n");
        format!("Case {number}: {answer}\n{lines}")
    }
}
