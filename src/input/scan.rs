//! Bytes to numbers, a block at a time.
//!
//! Each block is converted at once into a batch of numbers, which rows are then copied from. A
//! number's position is not kept: the rare error finds it by walking the block again.

use std::io::{ErrorKind, Read};

use fearless_simd::Level;

use super::bulk::{self, BLOCK, MARGIN, ROOM};
use super::cursor::Cursor;
use super::error::{Error, Position};
use super::token;

/// Why a row is incomplete.
pub enum Stop {
    /// The input has ended.
    End,
    /// The next token is no number.
    BadToken,
    /// The number just taken is a 0 that is refused.
    Zero,
}

#[derive(PartialEq)]
pub enum Zeros {
    Allowed,
    Refused,
}

/// The room that is kept after a row, for the walls that a maze adds.
const SPARE: usize = 2;

pub struct Scanner<'a> {
    input: &'a mut dyn Read,
    /// The case that errors are charged to.
    pub case: u64,
    /// `bytes[MARGIN..whole]` is the block; `bytes[whole..filled]` is a token that may go on.
    bytes: Vec<u8>,
    whole: usize,
    filled: usize,
    /// The instruction set, which is chosen at run time.
    level: Level,
    /// `numbers[..count]` are the block's, up to its first bad token; `taken` have been handed out.
    numbers: Vec<u32>,
    count: usize,
    taken: usize,
    has_zero: bool,
    /// Whether nothing can follow `numbers`, because the input ended or a bad token is next.
    finished: bool,
    /// Where the block begins, and where the last number before it did.
    origin: Cursor,
    previous: Position,
}

impl<'a> Scanner<'a> {
    pub fn new(input: &'a mut dyn Read) -> Self {
        Self::with_level(input, Level::new())
    }

    /// A scanner that uses no better instruction set than this.
    pub fn with_level(input: &'a mut dyn Read, level: Level) -> Self {
        Scanner {
            input,
            case: 0,
            bytes: vec![b' '; MARGIN + BLOCK + MARGIN],
            whole: MARGIN,
            filled: MARGIN,
            level,
            numbers: vec![0; ROOM],
            count: 0,
            taken: 0,
            has_zero: false,
            finished: false,
            origin: Cursor::START,
            previous: Cursor::START.at,
        }
    }

    /// Whether only separators remain.
    #[inline]
    pub fn at_end(&mut self) -> Result<bool, Error> {
        Ok(!self.fill()? && self.token(self.taken).is_none())
    }

    /// The next number, which errors call `name`.
    #[inline]
    pub fn number(&mut self, name: &str) -> Result<u32, Error> {
        if !self.fill()? {
            return Err(self.no_number(name));
        }
        self.taken += 1;
        Ok(self.numbers[self.taken - 1])
    }

    /// Appends `len` numbers to `row`, or those before a `Stop`. `row` is going to hold `total`.
    #[inline(always)]
    pub fn row(
        &mut self,
        mut len: usize,
        zeros: Zeros,
        row: &mut Vec<u32>,
        total: usize,
    ) -> Result<Option<Stop>, Error> {
        while len > 0 {
            if !self.fill()? {
                return Ok(Some(if self.at_end()? { Stop::End } else { Stop::BadToken }));
            }
            let ready = &self.numbers[self.taken..self.count.min(self.taken + len)];
            if self.has_zero
                && zeros == Zeros::Refused
                && let Some(at) = ready.iter().position(|&n| n == 0)
            {
                row.extend_from_slice(&ready[..at]);
                self.taken += at + 1;
                return Ok(Some(Stop::Zero));
            }
            let needed = row.len() + ready.len() + SPARE;
            if row.capacity() < needed {
                grow(row, needed, total);
            }
            row.extend_from_slice(ready);
            (self.taken, len) = (self.taken + ready.len(), len - ready.len());
        }
        Ok(None)
    }

    #[cold]
    fn no_number(&self, name: &str) -> Error {
        match self.token(self.taken) {
            None => self.reject(format!("expected {name}, but the input ends")),
            Some(_) => self.bad_token(name),
        }
    }

    /// An error at the number last taken.
    pub fn reject(&self, message: String) -> Error {
        Error::input(self.last_position(), self.case, message)
    }

    /// The error for the next token, which is no number.
    pub fn bad_token(&self, expected: &str) -> Error {
        let (offset, token) = self.token(self.taken).unwrap_or((self.text().len(), &[]));
        Error::input(self.locate(offset), self.case, token::complaint(expected, token))
    }

    /// Where the number last taken begins. This is slow, as it reads the block again.
    pub fn last_position(&self) -> Position {
        let last = self.taken.checked_sub(1).and_then(|index| self.token(index));
        last.map_or(self.previous, |(offset, _)| self.locate(offset))
    }

    /// The first token that has been read, has not been taken, and is not all zeros.
    pub fn leftover(&self) -> Option<Position> {
        let mut rest = token::split(self.text()).skip(self.taken);
        let found = rest.find(|(_, token)| token.iter().any(|&byte| byte != b'0'));
        found.map(|(offset, _)| self.locate(offset))
    }

    /// The block, and the token after it.
    fn text(&self) -> &[u8] {
        &self.bytes[MARGIN..self.filled]
    }

    fn token(&self, index: usize) -> Option<(usize, &[u8])> {
        token::split(self.text()).nth(index)
    }

    fn locate(&self, offset: usize) -> Position {
        self.origin.after(&self.text()[..offset]).at
    }

    /// Reads until a number is ready, and tells whether one is.
    #[inline]
    fn fill(&mut self) -> Result<bool, Error> {
        if self.taken < self.count { Ok(true) } else { self.refill() }
    }

    #[cold]
    fn refill(&mut self) -> Result<bool, Error> {
        while self.taken == self.count && !self.finished {
            self.drop_block();
            self.read_block()?;
        }
        Ok(self.taken < self.count)
    }

    fn drop_block(&mut self) {
        let block = &self.bytes[MARGIN..self.whole];
        let end = block.iter().rposition(|&byte| !token::is_separator(byte));
        let last = end.map_or(0, |end| last_token_start(&block[..end]));
        let cursor = self.origin.after(&block[..last]);
        if end.is_some() {
            self.previous = cursor.at;
        }
        self.origin = cursor.after(&block[last..]);

        self.bytes.copy_within(self.whole..self.filled, MARGIN);
        self.filled -= self.whole - MARGIN;
        self.whole = MARGIN;
        self.count = 0;
        self.taken = 0;
    }

    fn read_block(&mut self) -> Result<(), Error> {
        let count = match self.input.read(&mut self.bytes[self.filled..MARGIN + BLOCK]) {
            Ok(count) => count,
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(()),
            Err(error) => return Err(Error::Read(error)),
        };
        self.filled += count;
        self.whole = last_token_start(&self.bytes[..self.filled]);
        if count == 0 || self.filled - self.whole > token::MAX_LEN {
            self.whole = self.filled;
            self.finished = true;
        }
        let padded = &mut self.bytes[..self.whole + MARGIN];
        let (count, bad) = match bulk::convert(self.level, padded, &mut self.numbers) {
            Some(count) => (count, false),
            None => token::convert(&self.bytes[MARGIN..self.whole], &mut self.numbers),
        };
        self.count = count;
        self.has_zero = self.numbers[..count].contains(&0);
        self.finished |= bad;
        Ok(())
    }
}

/// Memory doubles as numbers arrive, so a header that lies reserves nothing. The steps are
/// `total / 4`, `total / 2`, `total`, so the last one reserves no more than the case needs.
#[cold]
fn grow(row: &mut Vec<u32>, needed: usize, total: usize) {
    let halvings = (total / needed).checked_ilog2().unwrap_or(0);
    row.reserve_exact((total >> halvings) - row.len());
}

/// The offset just after the last separator.
fn last_token_start(text: &[u8]) -> usize {
    text.iter().rposition(|&byte| token::is_separator(byte)).map_or(0, |at| at + 1)
}
