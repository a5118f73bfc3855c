//! What the tools know of each problem, beyond solving it.

pub mod generator;
mod lift;
mod maze;
mod route;
mod simplify;

use std::io::{self, Write};

use itertools::Itertools;

use crate::input::strict::Lines;
use crate::problem::generator::{Rng, Shape};
use crate::solver::bfs::Bfs;
use crate::solver::error::Error;
use crate::solver::run::Problem;
use crate::text::printable;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Kind {
    Lift,
    Maze,
}

/// A case of either problem as plain numbers: a header of three, then rows of N.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Case {
    /// N.
    pub size: usize,
    /// A and B, or S and T.
    pub ends: [u32; 2],
    pub values: Vec<u32>,
}

impl Case {
    /// An order in which a simpler case comes first.
    pub fn weight(&self) -> (usize, u64) {
        (self.size, self.ends.iter().chain(&self.values).copied().map(u64::from).sum())
    }

    /// The case with `change` applied to every number but N.
    fn map(&self, change: impl Fn(u32) -> u32) -> Self {
        let values = self.values.iter().copied().map(&change).collect();
        Self { size: self.size, ends: self.ends.map(change), values }
    }
}

/// Answers one `Case` after another, reusing its buffers.
#[derive(Default)]
pub struct Solver<P> {
    pub loaded: P,
    pub bfs: Bfs,
}

impl<P: Puzzle> Solver<P> {
    pub fn answer(&mut self, case: &Case) -> Option<usize> {
        self.loaded.load(case);
        self.loaded.answer(&mut self.bfs)
    }
}

pub trait Puzzle: Problem {
    const NAME: &str;

    /// The largest N that is easy to follow by hand, that a judge sends, and that we solve.
    const TINY_SIZE: usize;
    const STATED_SIZE: usize;
    const MAX_SIZE: usize;

    /// What a judge's file has after each case, and after the last one.
    const CASE_END: &str;
    const FILE_END: &str;

    fn load(&mut self, case: &Case);

    fn to_case(&self) -> Case;

    /// Hands each case of a file to `accept`, and refuses whatever a judge would not send.
    fn validate(lines: &mut Lines, accept: Accept) -> Result<(), Error>;

    /// A case with an N of `size`, of the given shape if that N has room for it.
    fn generate(rng: &mut Rng, solver: &mut Solver<Self>, shape: Shape, size: usize) -> Case;

    /// Valid cases that are a little simpler than `case`, the boldest first. Some may equal it.
    fn simplify(case: &Case) -> Vec<Case>;

    /// Lines that show a shortest route through these states.
    fn describe_route(&self, route: &[usize]) -> Vec<String>;

    /// Lines that show why `bfs` found no route.
    fn describe_dead_end(&self, bfs: &Bfs) -> Vec<String>;

    /// The case's number and answer, then an indented account of it.
    fn explain(&self, number: usize, bfs: &mut Bfs, unreachable: &str) -> String {
        let (answer, lines) = match bfs.path(self, |state| self.is_goal(state)) {
            Some(route) => {
                ((route.len() - 1 + Self::FREE_MOVES).to_string(), self.describe_route(route))
            }
            None => (printable(unreachable), self.describe_dead_end(bfs)),
        };
        let lines = lines.iter().map(|line| format!("  {line}").trim_end().to_owned()).join("\n");
        format!("Case {number}: {answer}\n{lines}")
    }

    /// Writes `case` as a judge would.
    fn write_case(case: &Case, output: &mut impl Write) -> io::Result<()> {
        writeln!(output, "{} {} {}", case.size, case.ends[0], case.ends[1])?;
        for row in case.values.chunks(case.size) {
            writeln!(output, "{}", row.iter().format(" "))?;
        }
        output.write_all(Self::CASE_END.as_bytes())
    }

    /// The cases as text, without `FILE_END`.
    fn text(cases: &[Case]) -> String {
        let mut text = Vec::new();
        for case in cases {
            Self::write_case(case, &mut text).expect("a Vec takes every write");
        }
        String::from_utf8(text).expect("numbers are ASCII")
    }
}

pub type Accept<'a> = &'a mut dyn FnMut(Case) -> Result<(), Error>;
