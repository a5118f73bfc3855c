//! What the built-in solver makes of a sample's input.

use std::fs::File;
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, Result};

use crate::input::decode::Decoder;
use crate::input::error::Error;
use crate::input::scan::Scanner;
use crate::input::solve::solve;
use crate::tools::problem::Problem;
use crate::tools::problem::case::Case;
use crate::tools::runner::terms::Terms;
use crate::tools::text::{cannot_read, path_name};

/// A value, or the reason that the solver refuses the input.
pub type Read<T> = Result<T, String>;

pub fn answers(input: &Path, terms: &Terms) -> Result<Read<Vec<u8>>> {
    let mut answers = Vec::new();
    let solved = solve(&mut *(terms.problem.board)(), open(input)?, &mut answers, &terms.no_route);
    refusal(input, solved.map(|_| answers))
}

/// Every case, and whether a closing `0` follows them.
pub fn cases(input: &Path, problem: &Problem) -> Result<Read<(Vec<Case>, bool)>> {
    let (mut file, mut board, mut cases) =
        (Decoder::new(open(input)?), (problem.board)(), Vec::new());
    let mut scanner = Scanner::new(&mut file);
    let mut read_all = || {
        while !scanner.at_end()? {
            if !board.advance(&mut scanner)? {
                return Ok(true);
            }
            cases.push(board.to_case());
        }
        Ok(false)
    };
    refusal(input, read_all().map(|is_closed| (cases, is_closed)))
}

/// The case at `index`, from 0, and its lines, if the input can be read that far.
pub fn locate(
    input: &Path,
    problem: &Problem,
    index: usize,
) -> Option<(Case, RangeInclusive<u64>)> {
    let (mut file, mut board) = (Decoder::new(open(input).ok()?), (problem.board)());
    let mut scanner = Scanner::new(&mut file);
    for _ in 0..index {
        board.advance(&mut scanner).ok()?.then_some(())?;
    }
    // Looking for the end reads on to the case's first number.
    scanner.at_end().ok()?;
    let first = scanner.leftover()?;
    let is_read = board.advance(&mut scanner).ok()?;
    is_read.then(|| (board.to_case(), first.line..=scanner.last_position().line))
}

fn refusal<T>(input: &Path, read: Result<T, Error>) -> Result<Read<T>> {
    match read {
        Ok(value) => Ok(Ok(value)),
        Err(error @ Error::Input { .. }) => {
            Ok(Err(format!("the built-in solver refuses {}:{error}", path_name(input))))
        }
        Err(error) => Err(error).context(path_name(input)),
    }
}

fn open(path: &Path) -> Result<File> {
    File::open(path).with_context(|| cannot_read(path))
}
