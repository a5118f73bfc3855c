//! What each problem must supply to the tools.

use std::borrow::Borrow;
use std::io::{self, Write};

use itertools::Itertools;

use super::board::Board;
use super::case::Case;
use super::flaw::{Flaw, Model};
use super::judge::Judge;
use super::shape::{Rng, Shape};
use super::strict::Lines;
use crate::input::error::Error;
use crate::input::solve::print_answer;
use crate::solver::search::Search;

pub struct Problem {
    /// What the command line calls it.
    pub name: &'static str,
    pub title: &'static str,
    /// What the answer is, and then the input format, for `--help`.
    pub question: &'static str,
    pub format: &'static str,
    /// It completes "A state is ...".
    pub state: &'static str,

    /// What the statement prints when there is no route, and whether `--unreachable` may change it.
    pub no_route: &'static str,
    pub has_word_option: bool,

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
    /// Cases at the edges of the limits, from the smallest N to the largest.
    pub boundaries: fn() -> Vec<Case>,
    /// The flaws that a search for this problem can have, and the answer of such a search.
    pub flaws: &'static [Flaw],
    pub flawed_answer: fn(&Case, &Model) -> Option<usize>,
    /// A small case that tells mistakes apart, of a kind that the shapes rarely make.
    pub telling_case: fn(&mut Rng) -> Case,
    pub submission: Submission,
    pub board: fn() -> Box<dyn Board>,
    /// Hands on each case of a file, and refuses whatever a judge would not send.
    pub validate: fn(&mut Lines, Accept) -> Result<(), Error>,
    /// A case with the given N. It has the given shape, if that N has room for it.
    pub generate: fn(&mut Rng, Shape, usize) -> Case,
    /// The n-th case with a long queue or a wide level, at the stated size. `gen` makes none.
    pub crowded_case: fn(&mut Rng, usize) -> Case,
    /// Valid cases that are a little simpler, the boldest change first. Some may be unchanged.
    pub simplify: fn(&Case) -> Vec<Case>,
}

/// A problem's own share of a bundle.
pub struct Submission {
    /// Its file in `solver`.
    pub rules: &'static str,
    pub main: &'static str,
    pub cpp: &'static str,
}

pub type Accept<'a> = &'a mut dyn FnMut(Case) -> Result<(), Error>;

impl Problem {
    /// The word that was `given`, if it may be chosen; or else the judge's, or the statement's.
    pub fn no_route_word<'a>(&self, given: Option<&'a str>, judge: Option<&Judge>) -> &'a str {
        let given = given.filter(|_| self.has_word_option);
        given.or(judge.and_then(|judge| judge.no_route)).unwrap_or(self.no_route)
    }

    pub fn load(&self, case: &Case) -> Box<dyn Board> {
        let mut board = (self.board)();
        board.load(case);
        board
    }

    pub fn answer(&self, case: &Case) -> Option<usize> {
        self.load(case).answer(&mut Search::default())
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
    pub fn write<C: Borrow<Case>>(
        &self,
        cases: impl IntoIterator<Item = C>,
        single: bool,
        output: &mut dyn Write,
    ) -> io::Result<()> {
        for case in cases {
            let Case { size, ends: [first, second], values } = case.borrow();
            writeln!(output, "{size} {first} {second}")?;
            for row in values.chunks(*size) {
                writeln!(output, "{}", row.iter().format(" "))?;
            }
            output.write_all(self.case_end.as_bytes())?;
        }
        output.write_all(if single { b"" } else { self.file_end.as_bytes() })
    }

    pub fn text(&self, cases: &[Case], single: bool) -> String {
        let mut text = Vec::new();
        self.write(cases, single, &mut text).expect("a Vec takes every write");
        String::from_utf8(text).expect("numbers are ASCII")
    }
}
