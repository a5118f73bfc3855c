//! The one loop: read a case, search it, print the answer.

use std::io::{self, BufWriter, Read, Write};

use super::bfs::{Bfs, Space};
use super::error::{Error, Position};
use super::scan::Scanner;

/// One case of a problem. The value is reused from case to case, and so are its buffers.
pub trait Problem: Space + Default {
    /// What the statement prints when there is no route.
    const UNREACHABLE: &'static str;
    /// The moves made before the search begins.
    const FREE_MOVES: usize;

    /// Becomes the next case of an input that has not ended. False means a closing mark.
    fn read<R: Read>(&mut self, input: &mut Scanner<R>) -> Result<bool, Error>;

    fn is_goal(&self, state: usize) -> bool;

    /// Whether a glance shows that there is no route, so that the search can be skipped.
    fn is_hopeless(&self) -> bool {
        false
    }

    fn answer(&self, bfs: &mut Bfs) -> Option<usize> {
        if self.is_hopeless() {
            return None;
        }
        let moves = bfs.distance(self, |state| self.is_goal(state))?;
        Some(moves + Self::FREE_MOVES)
    }

    /// Becomes the next case, if there is one.
    fn advance<R: Read>(&mut self, input: &mut Scanner<R>) -> Result<bool, Error> {
        input.case += 1;
        Ok(!input.at_end()? && self.read(input)?)
    }
}

/// Prints one answer a line. Returns where any ignored input begins, behind a closing mark.
pub fn solve<P: Problem, R: Read, W: Write>(
    input: R,
    output: W,
    unreachable: &str,
) -> Result<Option<Position>, Error> {
    let mut bfs = Bfs::new();
    each_case(input, output, |case: &P, output| {
        print_answer(case.answer(&mut bfs), unreachable, output)
    })
}

pub fn print_answer(
    answer: Option<usize>,
    unreachable: &str,
    output: &mut impl Write,
) -> io::Result<()> {
    match answer {
        Some(moves) => writeln!(output, "{}", moves),
        None => writeln!(output, "{}", unreachable),
    }
}

/// Like `solve`, with `print` to say what is written for a case.
pub fn each_case<P: Problem, R: Read, W: Write>(
    input: R,
    output: W,
    mut print: impl FnMut(&P, &mut BufWriter<W>) -> io::Result<()>,
) -> Result<Option<Position>, Error> {
    let output = BufWriter::new(output);
    let mut scanner = Scanner::new(Tied { input, output, flush_failed: false });
    let mut case = P::default();
    let outcome = loop {
        match case.advance(&mut scanner) {
            Ok(true) => print(&case, &mut scanner.input.output).map_err(Error::Write)?,
            Ok(false) => break Ok(scanner.leftover()),
            Err(Error::Read(cause)) if scanner.input.flush_failed => {
                return Err(Error::Write(cause));
            }
            Err(error) => break Err(error),
        }
    };
    let flushed = scanner.input.output.flush().map_err(Error::Write);
    outcome.and_then(|leftover| flushed.map(|()| leftover))
}

/// An input that flushes the output before each read, so that no answer waits on more input.
struct Tied<R, W> {
    input: R,
    output: W,
    flush_failed: bool,
}

impl<R: Read, W: Write> Read for Tied<R, W> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let flushed = self.output.flush();
        self.flush_failed = flushed.is_err();
        flushed.and_then(|()| self.input.read(buffer))
    }
}
