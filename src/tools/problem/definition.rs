//! What each problem must supply to the tools.

use std::borrow::Borrow;
use std::io::{self, Read, Write};

use itertools::Itertools;

use super::building::Building;
use super::case::Case;
use super::flaw::{Flaw, Model};
use super::graph::Graph;
use super::judge::{JUDGES, Judge};
use super::route::{Explanation, Levels};
use super::shape::{Rng, Shape};
use super::strict::Lines;
use crate::input::{Error, Position, Scanner, Solve, print_answer};

pub trait Problem: Sync {
    fn facts(&self) -> &'static Facts;

    /// It reads one case after another into the same buffers, and answers each.
    fn solver(&self) -> Box<dyn Solve>;

    /// The next case of an input, if there is one.
    fn read(&self, input: &mut Scanner) -> Result<Option<Case>, Error>;

    /// Hands on each case of a file, and refuses whatever `judge`, or else any judge, would not send.
    fn validate(
        &self,
        lines: &mut Lines,
        judge: Option<&Judge>,
        accept: Accept,
    ) -> Result<(), Error>;

    fn answer(&self, case: &Case) -> Option<usize>;

    /// The answer of a search with some flaws.
    fn flawed_answer(&self, case: &Case, model: &Model) -> Option<usize>;

    fn graph(&self, case: &Case) -> Graph;

    /// A program can be asked for its own distances only if a case names its goal.
    fn building(&self, _: &Case) -> Option<Building> {
        None
    }

    /// Otherwise its author gets the right ones to compare with: a line for each level of the search.
    fn levels(&self, _: &Case) -> Option<Levels> {
        None
    }

    fn explain(&self, case: &Case) -> Explanation;

    /// Explains each case of an input, with no copy of it. Returns where any ignored input begins.
    fn explain_each(
        &self,
        input: &mut dyn Read,
        output: &mut dyn Write,
        print: Print,
    ) -> Result<Option<Position>, Error>;

    /// A case with the given N. It has the given shape, if that N has room for it.
    fn generate(&self, rng: &mut Rng, shape: Shape, size: usize) -> Case;

    /// Cases at the edges of the limits, from the smallest N to the largest.
    fn boundaries(&self) -> Vec<Case>;

    /// A small case that tells mistakes apart, of a kind that the shapes rarely make.
    fn rare_case(&self, rng: &mut Rng) -> Case;

    /// The n-th case with a long queue or a wide level, at the stated size. `gen` makes none.
    fn crowded_case(&self, rng: &mut Rng, turn: usize) -> Case;

    /// A value that stops any route through its place, in a tiny case with this N.
    fn dead_end(&self, size: usize) -> u32;

    /// Cases in which one first move is right, and the other leads into very many routes that go
    /// nowhere. There is one for each move that a search may try first.
    fn decoys(&self, _size: usize) -> Vec<Case> {
        Vec::new()
    }

    /// Valid cases that are a little simpler, the boldest change first. Some may be unchanged.
    fn simplify(&self, case: &Case) -> Vec<Case>;
}

pub type Accept<'a> = &'a mut dyn FnMut(Case) -> Result<(), Error>;
pub type Print<'a> = &'a mut dyn FnMut(Explanation, &mut dyn Write) -> io::Result<()>;

pub struct Facts {
    /// What the command line calls it.
    pub name: &'static str,
    pub title: &'static str,
    /// What the answer is, and then the input format, for `--help`.
    pub question: &'static str,
    pub format: &'static str,
    /// What a search marks.
    pub state: &'static str,

    /// What the statement prints when there is no route, and whether `--unreachable` may change it.
    pub no_route: &'static str,
    pub has_word_option: bool,
    /// Each word that stands for no route in an answer file.
    pub stored_no_routes: &'static [&'static str],

    /// The largest N that is easy to follow by hand, that a judge sends, and that we solve.
    pub tiny_size: usize,
    pub stated_size: usize,
    pub max_size: usize,
    /// A case has N to this power of values.
    pub dimensions: u32,

    /// What a judge's file has after each case, and after the last of many cases.
    pub case_end: &'static str,
    pub file_end: &'static str,

    /// The statement's example, a small case with no route, and a small case with another route.
    pub examples: [&'static str; 3],
    /// A tiny case whose moves lead far out of bounds, if a move can. It is past the stated limits.
    pub far_moves: Option<&'static str>,
    /// Whether a move may end where it began, and the start may be the goal.
    pub may_stand_still: bool,
    /// The flaws that a search for this problem can have.
    pub flaws: &'static [Flaw],

    /// Its share of a bundle: its file in `solver`, its `main`, and both of those in C++.
    pub rust_rules: &'static str,
    pub rust_main: &'static str,
    pub cpp: &'static str,
}

impl dyn Problem + '_ {
    pub fn name(&self) -> &'static str {
        self.facts().name
    }

    /// The judges that host it.
    pub fn judges(&self) -> impl Iterator<Item = &'static Judge> {
        JUDGES.iter().filter(|judge| judge.problem == self.name())
    }

    pub fn examples(&self) -> [Case; 3] {
        self.facts().examples.map(Case::parse)
    }

    /// The largest N that even an unoptimised program answers at once.
    pub fn small_size(&self) -> usize {
        2 * self.facts().tiny_size
    }

    /// The right output for `cases`.
    pub fn answers(&self, cases: &[Case], no_route: &str) -> Vec<u8> {
        let mut text = Vec::new();
        for case in cases {
            print_answer(self.answer(case), no_route, &mut text).expect("a Vec takes every write");
        }
        text
    }

    /// Writes `cases` as a judge would. A judge that sends a `single` case sends no closing `0`.
    pub fn write(
        &self,
        cases: impl IntoIterator<Item = impl Borrow<Case>>,
        single: bool,
        output: &mut dyn Write,
    ) -> io::Result<()> {
        for case in cases {
            let Case { size, ends: [first, second], values } = case.borrow();
            writeln!(output, "{size} {first} {second}")?;
            for row in values.chunks(*size) {
                writeln!(output, "{}", row.iter().format(" "))?;
            }
            output.write_all(self.facts().case_end.as_bytes())?;
        }
        output.write_all(if single { b"" } else { self.facts().file_end.as_bytes() })
    }
}
