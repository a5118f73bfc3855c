//! A source's tokens, and how far each piece of a pattern reaches in them. It is no parser: a wrong
//! guess only costs an edit that does not compile.

use std::ops::Range;

use super::rules::Piece;
use crate::tools::language::Language;
use crate::tools::token::{Kind, Token, closing, tokens};

const KEYWORDS: &str = "and as auto bool boolean break byte case char class const continue def do \
    double elif else enum extern false False final float fn for from global if impl import in inline \
    int is lambda let long loop match mut namespace new None not null or package pass private pub \
    public register return short signed sizeof static struct switch this throws true True typedef \
    unsigned use using void while i32 i64 u32 u64 usize std cin cout endl stdin EOF _";
const CONTAINERS: &str = "array deque list map pair priority_queue queue set stack tuple vector";
const ASSIGNMENTS: &str = "= += -= *= /= %= ++ --";

pub struct Code<'a> {
    pub bytes: &'a [u8],
    pub language: Language,
    pub tokens: Vec<Token<'a>>,
    /// The innermost bracket that is open at each token.
    pub inside: Vec<Option<u8>>,
    /// Whether its author puts spaces around `=`.
    pub is_spaced: bool,
}

impl<'a> Code<'a> {
    /// It leaves out what no slip is in: imports, and the types between `<` and `>`.
    pub fn new(bytes: &'a [u8], language: Language) -> Self {
        let all = tokens(bytes, language);
        let gaps =
            all.windows(2).filter(|pair| pair[0].is("=")).map(|pair| pair[0].end() < pair[1].start);
        let is_spaced = gaps.map(|has_gap| if has_gap { 1 } else { -1 }).sum::<i32>() > 0;
        let mut code = Self { bytes, language, tokens: Vec::new(), inside: Vec::new(), is_spaced };
        let mut open = Vec::new();
        let mut at = 0;
        while let Some(&token) = all.get(at) {
            if let Some(end) = code.end_of_boilerplate(&all, at) {
                at = end;
                continue;
            }
            if token.is(") ] }") {
                open.pop();
            }
            code.tokens.push(token);
            code.inside.push(open.last().copied());
            if token.is("( [ {") {
                open.push(token.text[0]);
            }
            at += 1;
        }
        code
    }

    fn end_of_boilerplate(&self, all: &[Token], at: usize) -> Option<usize> {
        if all[at].is("import from package use using") {
            return (at + 1..all.len()).find(|&next| {
                all[next - 1].is(";") || self.breaks_line(&all[next - 1], &all[next])
            });
        }
        let before =
            all[..at].last().filter(|_| all[at].is("<") && self.language != Language::Python)?;
        if !before.is(CONTAINERS) && !before.is("::") && !is_type_name(before) {
            return None;
        }
        let mut depth = 0;
        for (next, token) in
            all.iter().enumerate().skip(at).take_while(|(_, it)| !it.is("; { && ||"))
        {
            depth +=
                i32::from(token.is("<")) - i32::from(token.is(">")) - 2 * i32::from(token.is(">>"));
            if depth == 0 {
                return Some(next + 1);
            }
        }
        None
    }

    /// The index after `piece`, if it begins at the token `at`.
    pub fn end_of(&self, piece: Piece, at: usize) -> Option<usize> {
        let token = self.tokens.get(at)?;
        let one_if = |fits: bool| fits.then_some(at + 1);
        match piece {
            Piece::Is(words) => one_if(token.is(words)),
            Piece::Infix(words) => one_if(
                token.is(words)
                    && self.follows_an_operand(at)
                    && !self.declares(at.checked_sub(1)?),
            ),
            Piece::Name => one_if(self.is_name(at)),
            Piece::Number => one_if(token.kind == Kind::Number),
            Piece::Operand => self.operand(at),
            Piece::Value => self.operand(at).filter(|&end| self.is_value(at, end)),
            Piece::Test => self.test(at),
            Piece::Parentheses => {
                closing(&self.tokens, at).filter(|_| token.is("(")).map(|it| it + 1)
            }
            Piece::Statement => self.statement(at),
        }
    }

    pub fn is(&self, at: usize, words: &str) -> bool {
        self.tokens.get(at).is_some_and(|token| token.is(words))
    }

    pub fn is_after(&self, at: usize, words: &str) -> bool {
        at > 0 && self.is(at - 1, words)
    }

    pub fn is_name(&self, at: usize) -> bool {
        self.tokens.get(at).is_some_and(|token| token.kind == Kind::Word && !token.is(KEYWORDS))
    }

    /// Whether a type comes just before this name, as in `int x` and `node u`.
    pub fn declares(&self, at: usize) -> bool {
        let is_after_a_type = self.is_after(at, "auto bool boolean char int let long mut short")
            || (at > 0 && self.is_name(at - 1));
        self.is_name(at) && is_after_a_type && !self.starts_line(at)
    }

    pub fn starts_line(&self, at: usize) -> bool {
        at == 0
            || at >= self.tokens.len()
            || self.breaks_line(&self.tokens[at - 1], &self.tokens[at])
    }

    /// The bytes that these tokens cover.
    pub fn span(&self, tokens: Range<usize>) -> Range<usize> {
        self.tokens[tokens.start].start..self.tokens[tokens.end - 1].end()
    }

    pub fn has_comment(&self, range: Range<usize>) -> bool {
        let bytes = &self.bytes[self.span(range)];
        let gap = |pair: &[Token]| &bytes[pair[0].end()..pair[1].start];
        tokens(bytes, self.language).windows(2).any(|pair| !gap(pair).trim_ascii().is_empty())
    }

    fn breaks_line(&self, first: &Token, second: &Token) -> bool {
        self.bytes[first.end()..second.start].contains(&b'\n')
    }

    fn follows_an_operand(&self, at: usize) -> bool {
        at > 0
            && (self.is_name(at - 1)
                || self.tokens[at - 1].kind == Kind::Number
                || self.is_after(at, ") ] ++ -- true false True False EOF usize i32 i64"))
    }

    fn operand(&self, at: usize) -> Option<usize> {
        let is_start = self.is_name(at) || self.tokens[at].kind == Kind::Number;
        if !is_start || self.is_after(at, ". -> ::") || self.declares(at) || self.declares(at + 1) {
            return None;
        }
        let mut end = at + 1;
        loop {
            end = match () {
                () if self.is(end, "[ (") && !self.starts_line(end) => {
                    closing(&self.tokens, end)? + 1
                }
                () if self.is(end, ". ->") && end + 1 < self.tokens.len() => end + 2,
                () => return Some(end),
            };
        }
    }

    fn is_value(&self, at: usize, end: usize) -> bool {
        let is_read = !self.is(end, ASSIGNMENTS)
            && !self.is(end, ":: ! in")
            && !self.is_after(at, "& >> ++ -- ! not in for def");
        let is_alone =
            self.is_after(at, "; { } else") || (self.starts_line(at) && self.inside[at].is_none());
        let is_listed = self.is_after(at, ",")
            && self.is(end, ", ;")
            && matches!(self.inside[at], None | Some(b'{'))
            && end == at + 1;
        is_read && !is_alone && !is_listed && self.tokens[at].kind != Kind::Number
    }

    fn test(&self, at: usize) -> Option<usize> {
        let is_first = self.is_after(at, "(") && self.is_after(at - 1, "if while");
        let is_bare = self.is_after(at, "if elif while")
            && matches!(self.language, Language::Python | Language::Rust);
        if !is_first && !is_bare && !self.is_after(at, "&& || and or") {
            return None;
        }
        let mut end = at;
        while end < self.tokens.len() && !self.is(end, "&& || and or ) ] { } ; : ? , else") {
            end = closing(&self.tokens, end).unwrap_or(end) + 1;
        }
        (end > at).then_some(end)
    }

    fn statement(&self, at: usize) -> Option<usize> {
        if self.language == Language::Python {
            let is_start = |at: usize| {
                self.starts_line(at)
                    && self.inside.get(at).is_none_or(|it| it.is_none() && !self.is(at, ") ] }"))
            };
            let end = (at + 1..=self.tokens.len()).find(|&end| is_start(end))?;
            return (is_start(at) && !self.is_after(end, ":")).then_some(end);
        }
        let is_start =
            self.is_after(at, "; { }") || (at > 0 && self.tokens[at - 1].kind == Kind::Directive);
        if !is_start
            || self.inside[at] != Some(b'{')
            || self.is(at, "; else")
            || self.tokens[at].kind == Kind::Directive
        {
            return None;
        }
        let mut end = at;
        while !self.is(end, ";") {
            self.tokens.get(end).filter(|token| !token.is("{ }"))?;
            end = closing(&self.tokens, end).unwrap_or(end) + 1;
        }
        Some(end + 1)
    }
}

/// `Queue`, `VecDeque` or `Math`, but not `N` or `INF`.
pub fn is_type_name(token: &Token) -> bool {
    matches!(token.text, [b'A'..=b'Z', b'a'..=b'z', _, ..])
}
