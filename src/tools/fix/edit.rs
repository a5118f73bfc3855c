//! Every edit that the rules allow in a source, the likeliest first.

use std::ops::Range;

use itertools::Itertools;

use super::code::Code;
use super::names::Names;
use super::rules::{Change, NOT_PYTHON, ONLY_PYTHON, Piece, RULES, Rule};
use crate::tools::language::Language;

/// A statement is copied to before this many statements on each side of it.
const NEARBY: usize = 8;

/// The bytes at `range` become `text`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Edit {
    pub range: Range<usize>,
    pub text: Vec<u8>,
}

impl Edit {
    pub fn touches(&self, other: &Self) -> bool {
        self.range.start == other.range.start
            || (self.range.start < other.range.end && other.range.start < self.range.end)
    }
}

/// The edits must not touch each other.
pub fn apply(source: &[u8], edits: &[Edit]) -> Vec<u8> {
    let mut bytes = source.to_vec();
    for edit in edits.iter().sorted_by_key(|edit| edit.range.start).rev() {
        bytes.splice(edit.range.clone(), edit.text.iter().copied());
    }
    bytes
}

pub fn edits(source: &[u8], language: Language) -> Vec<Edit> {
    let code = Code::new(source, language);
    let statements =
        (0..code.tokens.len()).filter(|&at| code.end_of(Piece::Statement, at).is_some());
    let editor = Editor { code: &code, names: Names::new(&code), statements: statements.collect() };
    let places = RULES.iter().cartesian_product(0..code.tokens.len());
    let all = places.flat_map(|(rule, at)| editor.edits(rule, at));
    let real = all.filter(|(_, edit)| edit.text != source[edit.range.clone()]);
    real.sorted_by_key(|(cost, _)| *cost).map(|(_, edit)| edit).unique().collect()
}

struct Editor<'a> {
    code: &'a Code<'a>,
    names: Names<'a>,
    /// The first token of each statement.
    statements: Vec<usize>,
}

impl Editor<'_> {
    /// What `rule` makes of the tokens from `at` on, with the cost of each edit.
    fn edits(&self, rule: &Rule, at: usize) -> Vec<(u8, Edit)> {
        let Some(pieces) = self.pieces(rule.pattern, at) else { return Vec::new() };
        let (first, last) = (pieces[0].clone(), pieces[pieces.len() - 1].clone());
        let whole = self.code.span(first.start..last.end);
        let replace = |text: &[u8]| Edit { range: whole.clone(), text: text.to_vec() };
        let edits = match rule.change {
            Change::OtherName => {
                let names = self.names.instead_of(at).into_iter();
                return names.map(|(name, cost)| (rule.cost + cost, replace(name))).collect();
            }
            Change::Other => match rule.pattern {
                [Piece::Is(words) | Piece::Infix(words)] => words
                    .split(' ')
                    .filter_map(|it| self.rewrite(first.clone(), last.end, it))
                    .collect(),
                _ => unreachable!("`Other` needs a pattern that is one list"),
            },
            Change::Numbers(others) => {
                let number =
                    str::from_utf8(self.code.tokens[at].text).ok().and_then(|it| it.parse().ok());
                let others = number.map_or(vec![0, 1], |number: u32| others(number.into()));
                others.iter().map(|number| replace(number.to_string().as_bytes())).collect()
            }
            Change::To(texts) => texts
                .iter()
                .filter_map(|text| self.rewrite(first.clone(), last.end, text))
                .collect(),
            Change::DropLast => vec![self.removal(self.code.span(last))],
            Change::LastTo(text) => {
                let range = self.code.tokens[last.start - 1].end()..whole.end;
                let space = if self.code.is_spaced { " " } else { "" };
                vec![Edit { range, text: [space, text].concat().into() }]
            }
            Change::Swap => {
                let [first, last] = [first, last].map(|piece| self.code.span(piece));
                let parts =
                    [last.clone(), first.end..last.start, first].map(|part| &self.code.bytes[part]);
                vec![replace(&parts.concat())]
            }
            Change::Copy => self.copies(first),
            Change::Indent => self.indents(whole.start),
        };
        edits.into_iter().map(|edit| (rule.cost, edit)).collect()
    }

    /// The tokens of each piece of `pattern`, if it matches at `at`.
    fn pieces(&self, pattern: &[Piece], mut at: usize) -> Option<Vec<Range<usize>>> {
        let next = |&piece: &Piece| {
            let start = at;
            at = self.code.end_of(piece, start)?;
            Some(start..at)
        };
        pattern.iter().map(next).collect()
    }

    /// Fills in `template`, unless the language lacks its words or a comment would be lost.
    fn rewrite(&self, first: Range<usize>, end: usize, template: &str) -> Option<Edit> {
        let tokens = first.start..end;
        let Code { bytes, language, .. } = *self.code;
        let foreign = if language == Language::Python { &NOT_PYTHON[..] } else { &ONLY_PYTHON };
        let range = self.code.span(tokens.clone());
        if foreign.iter().any(|word| template.contains(word))
            || self.code.has_comment(tokens.clone())
        {
            return None;
        } else if template.is_empty() {
            return Some(self.removal(range));
        }
        // Someone who writes `a=b` gets `a+1`.
        let mut template = template.to_owned();
        for symbol in ["+", "-", "<", ">", ">=", "&&", "||"].iter().filter(|_| !self.code.is_spaced)
        {
            template = template.replace(&format!(" {symbol} "), symbol);
        }
        let text = template.bytes().flat_map(|byte| match byte {
            b'$' => bytes[range.clone()].to_vec(),
            b'@' => bytes[self.code.span(first.clone())].to_vec(),
            _ => vec![byte],
        });
        Some(Edit { text: text.collect(), range })
    }

    /// Takes out `range`, with its line if nothing else is on it, or else with a space beside it.
    fn removal(&self, range: Range<usize>) -> Edit {
        let bytes = self.code.bytes;
        let lines = lines_around(bytes, range.clone());
        let starts_line = bytes[lines.start..range.start].trim_ascii().is_empty();
        let space_before = bytes[..range.start].ends_with(b" ");
        let range = match bytes.get(range.end) {
            _ if starts_line && bytes[range.end..lines.end].trim_ascii().is_empty() => lines,
            Some(b' ') if space_before || starts_line || bytes[..range.start].ends_with(b"(") => {
                range.start..range.end + 1
            }
            Some(b')' | b']' | b';' | b',' | b':' | b'\r' | b'\n') if space_before => {
                range.start - 1..range.end
            }
            _ => range,
        };
        Edit { range, text: Vec::new() }
    }

    /// Only an assignment or a call is copied.
    fn copies(&self, statement: Range<usize>) -> Vec<Edit> {
        let code = self.code;
        let is_plain = code.is_name(statement.start) && !code.declares(statement.start + 1);
        if !is_plain || code.has_comment(statement.clone()) {
            return Vec::new();
        }
        let own = self.statements.partition_point(|&at| at < statement.start);
        let nearby = self.statements.iter().take(own + NEARBY + 1).skip(own.saturating_sub(NEARBY));
        let copy_before = |&at: &usize| {
            let start = code.tokens[at].start;
            let line = lines_around(code.bytes, start..start);
            let newline: &[u8] =
                if code.bytes[line.clone()].ends_with(b"\r\n") { b"\r\n" } else { b"\n" };
            let gap = if code.starts_line(at) {
                [newline, indentation(code.bytes, start)].concat()
            } else {
                Vec::new()
            };
            Edit {
                range: start..start,
                text: [&code.bytes[code.span(statement.clone())], &gap].concat(),
            }
        };
        nearby.filter(|&&at| at != statement.end).map(copy_before).collect()
    }

    /// Gives the line at `start` the next shallower or deeper indentation that the source has.
    fn indents(&self, start: usize) -> Vec<Edit> {
        let Code { bytes, language, .. } = *self.code;
        if language != Language::Python {
            return Vec::new();
        }
        let own = indentation(bytes, start);
        let firsts = (0..self.code.tokens.len()).filter(|&at| self.code.starts_line(at));
        let all = firsts.map(|at| indentation(bytes, self.code.tokens[at].start));
        let shallower = all.clone().filter(|it| it.len() < own.len()).max_by_key(|it| it.len());
        let deeper = all.filter(|it| it.len() > own.len()).min_by_key(|it| it.len());
        let indent = |text: &[u8]| Edit { range: start - own.len()..start, text: text.to_vec() };
        shallower.into_iter().chain(deeper).map(indent).collect()
    }
}

/// The whole lines that hold `range`, with the last one's line end.
pub fn lines_around(bytes: &[u8], range: Range<usize>) -> Range<usize> {
    let start = bytes[..range.start].iter().rposition(|&it| it == b'\n').map_or(0, |at| at + 1);
    let last = range.end.saturating_sub(1).max(range.start);
    start..bytes[last..].iter().position(|&it| it == b'\n').map_or(bytes.len(), |at| last + at + 1)
}

fn indentation(bytes: &[u8], at: usize) -> &[u8] {
    let line = &bytes[lines_around(bytes, at..at)];
    &line[..line.iter().take_while(|it| b" \t".contains(it)).count()]
}
