//! The one loop: read a case, search it, print the answer.

use std::cell::{Cell, RefCell};
use std::io::{self, BufWriter, Read, Write};

use super::decode::Decoder;
use super::error::{Error, Position};
use super::scan::Scanner;
use crate::solver::Search;

/// A value that holds one case at a time. Its buffers are reused from case to case.
pub trait Solve {
    /// Becomes the next case of an input that has not ended. False means a closing `0`.
    fn read(&mut self, input: &mut Scanner) -> Result<bool, Error>;

    fn answer(&self, search: &mut Search) -> Option<usize>;

    /// Becomes the next case, if there is one.
    fn advance(&mut self, input: &mut Scanner) -> Result<bool, Error> {
        input.case += 1;
        Ok(!input.at_end()? && self.read(input)?)
    }
}

/// Prints one answer a line. Returns where any ignored input begins, behind a closing `0`.
pub fn solve(
    case: &mut dyn Solve,
    input: impl Read,
    output: impl Write,
    no_route: &str,
) -> Result<Option<Position>, Error> {
    let mut search = Search::default();
    each_case(case, input, output, |case, output| {
        print_answer(case.answer(&mut search), no_route, output)
    })
}

pub fn print_answer(
    answer: Option<usize>,
    no_route: &str,
    output: &mut impl Write,
) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    output.write_all(answer.map_or(no_route, |moves| digits.format(moves)).as_bytes())?;
    output.write_all(b"\n")
}

/// Like `solve`, with `print` to say what is written for a case.
pub fn each_case<C: Solve + ?Sized, W: Write>(
    case: &mut C,
    input: impl Read,
    output: W,
    mut print: impl FnMut(&C, &mut BufWriter<W>) -> io::Result<()>,
) -> Result<Option<Position>, Error> {
    with_tied(Decoder::new(input), output, |input, output| {
        let mut scanner = Scanner::new(input);
        while case.advance(&mut scanner)? {
            print(case, &mut output.borrow_mut()).map_err(Error::Write)?;
        }
        Ok(scanner.leftover())
    })
}

/// Gives `work` a buffer for `output`, which is flushed before each read of `input`, and at the end.
pub fn with_tied<W: Write, T>(
    input: impl Read,
    output: W,
    work: impl FnOnce(&mut dyn Read, &RefCell<BufWriter<W>>) -> Result<T, Error>,
) -> Result<T, Error> {
    let output = RefCell::new(BufWriter::new(output));
    let flush_failed = Cell::new(false);
    let mut input = Tied { input, output: &output, flush_failed: &flush_failed };
    let outcome = match work(&mut input, &output) {
        Err(Error::Read(cause)) if flush_failed.get() => return Err(Error::Write(cause)),
        outcome => outcome,
    };
    let flushed = output.borrow_mut().flush().map_err(Error::Write);
    outcome.and_then(|result| flushed.map(|()| result))
}

/// An input that flushes the output before each read, so that no answer waits for more input.
struct Tied<'a, R, W> {
    input: R,
    output: &'a RefCell<W>,
    flush_failed: &'a Cell<bool>,
}

impl<R: Read, W: Write> Read for Tied<'_, R, W> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let flushed = self.output.borrow_mut().flush();
        self.flush_failed.set(flushed.is_err());
        flushed.and_then(|()| self.input.read(buffer))
    }
}
