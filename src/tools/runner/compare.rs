//! Comparing output as judges do: line by line, ignoring CRs, trailing spaces and trailing blank
//! lines.

use itertools::{EitherOrBoth, Itertools};

use crate::tools::text::{count, excerpt};

/// How an output differs from the expected one.
#[derive(Clone)]
pub struct Mismatch {
    /// The first line that differs, from 0. With one answer a line, that is also the case.
    pub index: usize,
    /// That line on each side, ready to print, where the side has it.
    pub expected: Option<String>,
    pub got: Option<String>,
    got_from: Origin,
    /// How many lines each side has.
    pub expected_lines: usize,
    pub got_lines: usize,
    /// How many later lines are on both sides and differ.
    more: usize,
    pub only_letter_case: bool,
    /// Where the output was, if not on stdout.
    pub file: Option<String>,
}

/// What a mismatch's `got` is.
#[derive(Clone)]
enum Origin {
    Printed,
    /// Our reading of this line.
    ReadFrom(String),
    /// Our reading of several lines.
    Read,
}

const SHOWN_WIDTH: usize = 40;

pub fn compare(expected: &[u8], got: &[u8]) -> Option<Mismatch> {
    let pairs = lines(expected).zip_longest(lines(got)).map(EitherOrBoth::left_and_right);
    let differences = pairs.enumerate().filter(|(_, (a, b))| a != b);
    let (index, first) = differences.clone().next()?;
    let show = |line: &[u8]| excerpt(line, SHOWN_WIDTH);
    Some(Mismatch {
        index,
        expected: first.0.map(show),
        got: first.1.map(show),
        got_from: Origin::Printed,
        file: None,
        expected_lines: lines(expected).count(),
        got_lines: lines(got).count(),
        more: differences.clone().skip(1).filter(|(_, (a, b))| a.is_some() && b.is_some()).count(),
        only_letter_case: differences
            .map(|(_, (a, b))| a.zip(b))
            .all(|pair| pair.is_some_and(|(a, b)| a.eq_ignore_ascii_case(b))),
    })
}

/// The lines of `text`, without trailing spaces or trailing blank lines.
pub fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    text.trim_ascii_end().split_inclusive(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end)
}

/// `text` with each tab written as `\t`, if a tab ends one of its lines.
pub fn with_last_tabs_shown(text: &[u8]) -> Option<Vec<u8>> {
    let ends_in_a_tab = |line: &[u8]| line[line.trim_ascii_end().len()..].contains(&b'\t');
    let shown = || text.split(|&byte| byte == b'\t').collect_vec().join(&b"\\t"[..]);
    text.split(|&byte| byte == b'\n').any(ends_in_a_tab).then(shown)
}

impl Mismatch {
    /// Takes note that what was compared is only our reading of `output`.
    pub fn read_from(mut self, output: &[u8]) -> Self {
        let line = match lines(output).count() {
            1 => lines(output).next(),
            all if all == self.got_lines => lines(output).nth(self.index),
            _ => None,
        };
        self.got_from = match line.map(|line| excerpt(line, SHOWN_WIDTH)) {
            line if line == self.got || self.got.is_none() => Origin::Printed,
            Some(line) => Origin::ReadFrom(line),
            None => Origin::Read,
        };
        self
    }

    /// Expected against got, on the first line that differs.
    pub fn first(&self) -> String {
        let expected = quote(self.expected.as_deref());
        let got = quote(self.got.as_deref());
        match &self.got_from {
            _ if self.got_lines == 0 => match &self.file {
                Some(file) => format!("expected {expected}, but it wrote nothing to {file}"),
                None => format!("expected {expected}, but it printed nothing"),
            },
            Origin::Printed => format!("expected {expected}, got {got}"),
            Origin::ReadFrom(line) => {
                format!("expected {expected}, got {}, which was read as {got}", quote(Some(line)))
            }
            Origin::Read => format!("expected {expected}, but its answer was read as {got}"),
        }
    }

    /// The first difference, and then what else there is to say.
    pub fn lines(&self) -> Vec<String> {
        let Self { expected_lines: expected, got_lines: got, .. } = *self;
        let mut notes = vec![self.first()];
        match self.more {
            0 => {}
            1 => notes.push("1 more answer differs".to_owned()),
            more => notes.push(format!("{more} more answers differ")),
        }
        if got != expected && got > 0 {
            let kind = if got < expected { "missing line" } else { "extra line" };
            let difference = count(got.abs_diff(expected), kind);
            notes.push(format!("the output has {difference}: {got} instead of {expected}"));
        }
        notes
    }
}

pub fn quote(line: Option<&str>) -> String {
    match line {
        None => "nothing".to_owned(),
        Some("") => "a blank line".to_owned(),
        Some(line) => format!("`{line}`"),
    }
}
