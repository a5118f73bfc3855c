//! A board is a case in the form that the search takes: a `Lift` or a `Maze`.

use itertools::Itertools;

use super::case::Case;
use super::graph::Graph;
use super::route::Account;
use crate::input::solve::Solve;
use crate::solver::bfs::Bfs;
use crate::tools::text::{indent, printable};

pub trait Board: Solve {
    fn load(&mut self, case: &Case);

    fn to_case(&self) -> Case;

    fn graph(&self) -> Graph;

    /// What a person calls a state of the graph, unless only our own search has such a state.
    fn state_name(&self, state: usize) -> Option<String>;

    fn describe(&self, bfs: &mut Bfs) -> Account;

    /// The case's number and answer, then an indented account of it.
    fn explain(&self, number: usize, bfs: &mut Bfs, no_route: &str) -> String {
        let account = self.describe(bfs);
        let answer = account.answer.map_or_else(|| printable(no_route), |moves| moves.to_string());
        let lines = indent(account.lines()).join("\n");
        format!("Case {number}: {answer}\n{lines}")
    }
}
