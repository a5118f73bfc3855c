//! A reader for `--strict`, which takes input line by line and forgives almost nothing.

use std::io::{BufRead, BufReader, Read};
use std::ops::RangeInclusive;

use crate::input::{Error, Position, token};
use crate::tools::text::{count, excerpt};

/// Far above the longest line within the statements' limits.
const MAX_LINE: usize = 1 << 16;

pub struct Lines<'a> {
    input: BufReader<&'a mut dyn Read>,
    /// The current line, without its ending and trailing spaces.
    text: Vec<u8>,
    line: u64,
    /// The offset of the line's next number, and how many it has given and must give.
    offset: usize,
    taken: usize,
    wanted: usize,
    last_number: Position,
    cases: u64,
    /// A terminal gives more input after Ctrl-D, so the end is remembered.
    ended: bool,
}

impl<'a> Lines<'a> {
    pub fn new(input: &'a mut dyn Read) -> Self {
        Self {
            input: BufReader::with_capacity(MAX_LINE, input),
            text: Vec::new(),
            line: 0,
            offset: 0,
            taken: 0,
            wanted: 0,
            last_number: Position { line: 1, column: 1 },
            cases: 0,
            ended: false,
        }
    }

    /// How many cases have been started.
    pub fn cases(&self) -> u64 {
        self.cases
    }

    /// Moves to the next case's header. False if only blank lines remain.
    pub fn start_case(&mut self) -> Result<bool, Error> {
        self.cases += 1;
        let due = Position { line: self.line + 1, column: 1 };
        if !self.skip_blank_lines()? {
            self.cases -= 1;
            return Ok(false);
        }
        if self.line > due.line {
            return Err(
                self.error(due, "expected a case's first line, found a blank line".to_owned())
            );
        }
        self.wanted = 3;
        Ok(true)
    }

    /// The line's next number, which errors call `name`.
    pub fn number(&mut self, name: &str, limits: RangeInclusive<u32>) -> Result<u32, Error> {
        self.plain_number(&limits).ok_or_else(|| self.complaint(name, limits))
    }

    /// Takes the line's next number, if it is within `limits` and is written as a judge would.
    #[inline]
    fn plain_number(&mut self, limits: &RangeInclusive<u32>) -> Option<u32> {
        // The number before it has ended at a space.
        let start = self.offset + usize::from(self.taken > 0);
        let mut end = start;
        let mut value = 0_u32;
        while let Some(&digit @ b'0'..=b'9') = self.text.get(end) {
            value = value.checked_mul(10)?.checked_add(u32::from(digit - b'0'))?;
            end += 1;
        }
        let is_whole = end > start && self.text.get(end).is_none_or(|&next| next == b' ');
        let has_leading_zero = end > start + 1 && self.text[start] == b'0';
        if !is_whole || has_leading_zero || !limits.contains(&value) {
            return None;
        }
        self.last_number = self.at(start);
        self.offset = end;
        self.taken += 1;
        Some(value)
    }

    /// Why the line's next token is no plain number.
    #[cold]
    fn complaint(&self, name: &str, limits: RangeInclusive<u32>) -> Error {
        let Some((gap, token)) = token::split(&self.text[self.offset..]).next() else {
            let taken = self.taken;
            let wanted = count(self.wanted, "number");
            let message = format!("expected {name}, but the line ends after {taken} of {wanted}");
            return self.error(if taken == 0 { self.at(0) } else { self.last_number }, message);
        };
        let (least, most) = limits.into_inner();
        let message = match token::parse(token) {
            None => token::complaint(name, token),
            Some(_) if gap > usize::from(self.taken > 0) => {
                format!("{name} has an extra space before it")
            }
            Some(value) if token != value.to_string().as_bytes() => {
                format!(
                    "{name} is written `{}`; a judge would write `{value}`",
                    token.escape_ascii()
                )
            }
            Some(value) if value < least => {
                format!("{name} is {value}, but must be at least {least}")
            }
            Some(value) => format!("{name} is {value}, above the stated limit of {most}"),
        };
        self.error(self.at(self.offset + gap), message)
    }

    /// Adds the next line to `values`. It must be `len` numbers. `name` names the one in a column, from 1.
    pub fn row(
        &mut self,
        len: usize,
        name: impl Fn(usize) -> String,
        limits: RangeInclusive<u32>,
        values: &mut Vec<u32>,
    ) -> Result<(), Error> {
        if !self.advance()? {
            return Err(self.reject(format!("expected {}, but the input ends", name(1))));
        }
        self.wanted = len;
        for column in 1..=len {
            match self.plain_number(&limits) {
                Some(value) => values.push(value),
                None => return Err(self.complaint(&name(column), limits)),
            }
        }
        self.end_line()
    }

    pub fn end_line(&self) -> Result<(), Error> {
        self.nothing_but(|| format!("the line to end after {}", count(self.wanted, "number")))
    }

    /// The next line, if there is one, must be blank.
    pub fn blank_line(&mut self, place: &str) -> Result<(), Error> {
        self.advance()?;
        self.nothing_but(|| format!("a blank line {place}"))
    }

    /// Only blank lines may follow `last`, which has just been read.
    pub fn end_file(&mut self, last: &str) -> Result<(), Error> {
        let expected = || format!("nothing after {last}");
        self.nothing_but(expected)?;
        self.skip_blank_lines()?;
        self.nothing_but(expected)
    }

    /// An error at the number last read.
    pub fn reject(&self, message: String) -> Error {
        self.error(self.last_number, message)
    }

    /// Refuses any token that is left on the line.
    fn nothing_but(&self, expected: impl Fn() -> String) -> Result<(), Error> {
        token::split(&self.text[self.offset..]).next().map_or(Ok(()), |(gap, token)| {
            let message = format!("expected {}, found `{}`", expected(), excerpt(token, 24));
            Err(self.error(self.at(self.offset + gap), message))
        })
    }

    fn skip_blank_lines(&mut self) -> Result<bool, Error> {
        while self.advance()? && self.text.is_empty() {}
        Ok(!self.text.is_empty())
    }

    /// Moves to the next line, which must be printable ASCII. False at the end of input.
    fn advance(&mut self) -> Result<bool, Error> {
        self.text.clear();
        let mut input = self.input.by_ref().take(if self.ended { 0 } else { MAX_LINE as u64 });
        let len = input.read_until(b'\n', &mut self.text).map_err(Error::Read)?;
        (self.line, self.offset, self.taken) = (self.line + 1, 0, 0);
        self.ended = self.text.pop_if(|byte| *byte == b'\n').is_none();
        if !self.ended {
            self.text.pop_if(|byte| *byte == b'\r');
        }
        if let Some(offset) = self.text.iter().position(|byte| !matches!(byte, b' '..=b'~')) {
            let found = match self.text[offset] {
                b'\t' => "a tab".to_owned(),
                b'\r' => "a CR without an LF".to_owned(),
                0 => "a NUL byte, as in UTF-16 without a BOM".to_owned(),
                byte if byte.is_ascii() => format!("the control byte {byte:#04x}"),
                byte => format!("the non-ASCII byte {byte:#04x}"),
            };
            let message = format!("expected only ASCII digits and spaces, found {found}");
            return Err(self.error(self.at(offset), message));
        }
        if len == MAX_LINE {
            let message = format!("expected a short line, found one of {MAX_LINE} bytes or more");
            return Err(self.error(self.at(0), message));
        }
        self.text.truncate(self.text.trim_ascii_end().len());
        Ok(len > 0)
    }

    fn at(&self, offset: usize) -> Position {
        Position { line: self.line, column: offset as u64 + 1 }
    }

    fn error(&self, at: Position, message: String) -> Error {
        Error::input(at, self.cases.max(1), message)
    }
}
