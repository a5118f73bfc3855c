//! What the built-in solver makes of a sample's input.

use std::fs;
use std::io::Read;
use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::input::cursor::Cursor;
use crate::input::decode::Decoder;
use crate::input::error::{Error, Position};
use crate::input::scan::Scanner;
use crate::input::solve::print_answer;
use crate::input::token;
use crate::tools::problem::case::Case;
use crate::tools::process::now;
use crate::tools::runner::terms::Terms;
use crate::tools::text::cannot_read;

#[derive(Default)]
pub struct Contents {
    /// The file as it is, and decoded.
    pub bytes: Vec<u8>,
    text: Vec<u8>,
    /// The cases up to any `refusal`, and the solver's output for them.
    pub cases: Vec<Case>,
    pub answers: Vec<u8>,
    pub refusal: Option<Error>,
    /// Whether a closing `0` follows the cases.
    pub is_closed: bool,
    /// Where more input begins, behind that `0`.
    pub ignored: Option<Position>,
    /// How long reading and solving took.
    pub time: Duration,
}

impl Contents {
    pub fn read(path: &Path, terms: &Terms) -> Result<Self> {
        let started = now();
        let bytes = fs::read(path).with_context(|| cannot_read(path))?;
        let mut text = Vec::new();
        Decoder::new(&bytes[..]).read_to_end(&mut text)?;
        let mut contents = Self::default();
        let refusal = contents.solve(&text, terms).err();
        Ok(Self { bytes, text, refusal, time: now() - started, ..contents })
    }

    fn solve(&mut self, mut text: &[u8], terms: &Terms) -> Result<(), Error> {
        let mut scanner = Scanner::new(&mut text);
        while !scanner.at_end()? {
            let Some(case) = terms.problem.read(&mut scanner)? else {
                self.is_closed = true;
                self.ignored = scanner.leftover();
                break;
            };
            print_answer(terms.problem.answer(&case), &terms.no_route, &mut self.answers)
                .map_err(Error::Write)?;
            self.cases.push(case);
        }
        Ok(())
    }

    /// The lines that hold the case at `index`, found by counting numbers.
    pub fn lines_of(&self, index: usize) -> Option<RangeInclusive<u64>> {
        let numbers = |case: &Case| 3 + case.values.len();
        let own = numbers(self.cases.get(index)?);
        let earlier = self.cases[..index].iter().map(numbers).sum();
        let mut offsets =
            token::split(&self.text).map(|(offset, _)| offset).skip(earlier).take(own);
        let line = |offset: usize| Cursor::START.after(&self.text[..offset]).at.line;
        Some(line(offsets.next()?)..=line(offsets.last()?))
    }
}
