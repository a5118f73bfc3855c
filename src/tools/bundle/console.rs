//! Numbers from stdin and answers to stdout, a block at a time.

use std::io::{self, Read, Write};

#[derive(Default)]
pub struct Console {
    block: Vec<u8>,
    taken: usize,
    answers: String,
}

impl Console {
    /// The next number, or `None` at the end of the input.
    #[inline(always)]
    pub fn next(&mut self) -> Option<u32> {
        self.usual_number().or_else(|| self.any_number())
    }

    /// A short cut for up to ten digits and a space. It takes nothing if it meets anything else.
    #[inline(always)]
    fn usual_number(&mut self) -> Option<u32> {
        let ahead = self.block.get(self.taken..self.taken + 11)?;
        let mut value = 0;
        for (digits, &byte) in ahead.iter().enumerate() {
            if byte.is_ascii_digit() {
                value = 10 * value + u64::from(byte - b'0');
            } else if digits > 0 && is_space(byte) && value <= u64::from(u32::MAX) {
                self.taken += digits + 1;
                return Some(value as u32);
            } else {
                break;
            }
        }
        None
    }

    #[cold]
    fn any_number(&mut self) -> Option<u32> {
        let mut byte = self.byte()?;
        while is_space(byte) {
            byte = self.byte()?;
        }
        if byte == b'+' {
            byte = self.byte().unwrap_or(b' ');
        }
        let mut value = 0;
        while byte.is_ascii_digit() && value <= u64::from(u32::MAX) {
            value = 10 * value + u64::from(byte - b'0');
            byte = self.byte().unwrap_or(b' ');
            if is_space(byte) && value <= u64::from(u32::MAX) {
                return Some(value as u32);
            }
        }
        self.fail("expected a whole number from 0 to 4294967295")
    }

    #[inline(always)]
    pub fn at_least(&mut self, least: u32) -> u32 {
        let number = self.next().filter(|&number| number >= least);
        number.unwrap_or_else(|| self.fail("a number is missing, or is 0"))
    }

    #[inline(always)]
    fn byte(&mut self) -> Option<u8> {
        if self.taken >= self.block.len() {
            // The answers go out before we wait, in case a person is typing.
            self.flush();
            self.block.resize(1 << 16, 0);
            let count = io::stdin().read(&mut self.block);
            let count = count.unwrap_or_else(|_| self.fail("cannot read the input"));
            self.block.truncate(count);
            self.taken = 0;
        }
        self.taken += 1;
        self.block.get(self.taken - 1).copied()
    }

    pub fn print(&mut self, answer: Option<usize>, no_route: &str) {
        self.answers += &answer.map_or(no_route.to_string(), |moves| moves.to_string());
        self.answers.push('\n');
    }

    pub fn flush(&mut self) {
        let answers = std::mem::take(&mut self.answers);
        if io::stdout().write_all(answers.as_bytes()).is_err() {
            self.fail("cannot write the output");
        }
    }

    pub fn fail(&mut self, cause: &str) -> ! {
        self.flush();
        eprintln!("error: {}", cause);
        std::process::exit(2)
    }
}

/// White space, or the Ctrl-Z that ends DOS files.
fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r' | 0x1a)
}
