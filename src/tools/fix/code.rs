//! A source's tokens, and how far each piece of a pattern reaches in them. It is no parser: a wrong
//! guess only costs an edit that does not compile.

use std::iter::successors;
use std::ops::Range;

use super::rules::{JOINS, Piece};
use crate::tools::language::Language;
use crate::tools::token::{Token, TokenKind, closing, end_of_line, tokens};

const CONTAINERS: &str = "array bitset deque function greater less list map pair priority_queue queue \
    set stack template tuple unordered_map unordered_set vector";
/// What can follow a whole expression.
const ENDS: &str = ") ] } ; , : && || and or as <<";
pub const COMPARISONS: &str = "< <= > >= == !=";
pub const ASSIGNMENTS: &str = "= += -= *= /= %= ++ --";

pub struct Code<'a> {
    pub bytes: &'a [u8],
    pub language: Language,
    pub tokens: Vec<Token<'a>>,
    /// For each token, the index of the innermost bracket that is open there.
    pub openers: Vec<Option<usize>>,
    /// Whether its author puts spaces around operators.
    pub is_spaced: bool,
}

impl<'a> Code<'a> {
    /// It leaves out the tokens that we never edit: imports, unused code, and types between `<` and `>`.
    pub fn new(bytes: &'a [u8], language: Language) -> Self {
        let all = tokens(bytes, language);
        let operators = all.windows(2).filter(|pair| pair[0].is("= == != <= >= + % &&"));
        let spaced = operators.clone().filter(|pair| pair[0].end() < pair[1].start);
        let is_spaced = 2 * spaced.count() >= operators.count();
        let mut code = Self { bytes, language, tokens: Vec::new(), openers: Vec::new(), is_spaced };
        let mut open = Vec::new();
        let mut at = 0;
        while let Some(&token) = all.get(at) {
            if let Some(end) = code.end_of_unused(&all, at).or(code.end_of_types(&all, at)) {
                at = end;
                continue;
            }
            if token.is(") ] }") {
                open.pop();
            }
            code.openers.push(open.last().copied());
            if token.is("( [ {") {
                open.push(code.tokens.len());
            }
            code.tokens.push(token);
            at += 1;
        }
        code
    }

    /// A contestant's template has many macros and functions whose names come only once.
    fn end_of_unused(&self, all: &[Token], at: usize) -> Option<usize> {
        let is_keyword = all[at].is(self.language.keywords());
        let is_unused = |name: &Token| all.iter().filter(|it| it.text == name.text).count() == 1;
        let is_import = is_keyword && all[at].is("import from package use using");
        if is_import || (all[at].is_define() && is_unused(all.get(at + 1)?)) {
            let end = end_of_line(self.bytes, all, at);
            return Some((at + 1..end).find(|&it| is_import && all[it - 1].is(";")).unwrap_or(end));
        }
        let is_name = all[at].kind == TokenKind::Word && !is_keyword && !all[at].is("main");
        if !is_name || !self.language.is_c_or_cpp() {
            return None;
        }
        let body = closing(all, at + 1)? + 1;
        let is_function = all[at + 1].is("(") && all.get(body)?.is("{");
        if is_function && is_unused(&all[at]) { Some(closing(all, body)? + 1) } else { None }
    }

    fn end_of_types(&self, all: &[Token], at: usize) -> Option<usize> {
        if !all[at].is("<") || self.language == Language::Python {
            return None;
        }
        let before = all[..at].last()?;
        if !before.is(CONTAINERS) && !before.is("::") && !is_type_name(before) {
            return None;
        }
        let mut depth = 0;
        let last = all[at..].iter().take_while(|it| !it.is("; { && ||")).position(|it| {
            depth += i32::from(it.is("<")) - i32::from(it.is(">")) - 2 * i32::from(it.is(">>"));
            depth == 0
        });
        Some(at + last? + 1)
    }

    /// The index after `piece`, if it begins at the token `at`.
    pub fn end_of(&self, piece: Piece, at: usize) -> Option<usize> {
        let token = self.tokens.get(at)?;
        let one_if = |fits: bool| fits.then_some(at + 1);
        let none_if = |fits: bool| fits.then_some(at);
        match piece {
            Piece::Is(words) => one_if(token.is(words)),
            Piece::Infix(words) => one_if(token.is(words) && self.follows_an_operand(at)),
            Piece::Prefix(words) => one_if(token.is(words) && !self.follows_an_operand(at)),
            Piece::Name => one_if(self.is_name(at)),
            Piece::Number => one_if(token.kind == TokenKind::Number),
            Piece::Operand => self.operand(at),
            Piece::Value if !self.is_name(at) || self.starts_test(at) => None,
            Piece::Value => {
                self.operand(at).filter(|&it| self.is(it, ENDS) || self.starts_line(it))
            }
            Piece::Test => self.starts_test(at).then(|| self.up_to(at, JOINS))?,
            Piece::OtherTests => {
                self.up_to(at, if self.is_after(at, "&& and") { "|| or" } else { ";" })
            }
            Piece::Expression => self.up_to(at, ",").filter(|&end| end > at + 1),
            Piece::Parentheses if token.is("(") => Some(closing(&self.tokens, at)? + 1),
            Piece::Parentheses => None,
            Piece::Statement => self.statement(at),
            Piece::Branch => self.end_of_branch(at),
            Piece::After(words) => none_if(self.is_after(at, words)),
            Piece::NotAfter(words) => none_if(!self.is_after(at, words)),
            Piece::Before(words) => none_if(token.is(words)),
            Piece::Within(words) => {
                none_if(self.openers[at].is_some_and(|it| self.is_after(it, words)))
            }
            Piece::InBlock => none_if(self.is_in_block(at)),
            Piece::AtTest => none_if(self.starts_test(at)),
        }
    }

    pub fn is(&self, at: usize, words: &str) -> bool {
        self.tokens.get(at).is_some_and(|token| token.is(words))
    }

    pub fn is_after(&self, at: usize, words: &str) -> bool {
        at > 0 && self.is(at - 1, words)
    }

    pub fn is_name(&self, at: usize) -> bool {
        let is_word = self.tokens.get(at).is_some_and(|token| token.kind == TokenKind::Word);
        is_word && !self.is(at, self.language.keywords())
    }

    /// Whether a type comes just before this name, as in `int x` and `node u`.
    pub fn declares(&self, at: usize) -> bool {
        let types = "auto bool boolean char int let long mut short var void";
        let is_after_a_type = self.is_after(at, types) || (at > 0 && self.is_name(at - 1));
        self.is_name(at) && is_after_a_type && !self.starts_line(at)
    }

    pub fn starts_line(&self, at: usize) -> bool {
        let pair = self.tokens.get(at.wrapping_sub(1)).zip(self.tokens.get(at));
        pair.is_none_or(|(before, token)| self.bytes[before.end()..token.start].contains(&b'\n'))
    }

    /// The bytes that these tokens cover.
    pub fn span(&self, tokens: Range<usize>) -> Range<usize> {
        self.tokens[tokens.start].start..self.tokens[tokens.end - 1].end()
    }

    fn follows_an_operand(&self, at: usize) -> bool {
        let Some(last) = at.checked_sub(1) else { return false };
        (self.is_name(last) && !self.declares(last))
            || self.tokens[last].kind == TokenKind::Number
            || self.is(last, ") ] ++ -- true false True False EOF usize i32 i64")
    }

    fn operand(&self, at: usize) -> Option<usize> {
        let is_plain = self.is_name(at) || self.tokens[at].kind == TokenKind::Number;
        let is_group = self.is(at, "(") && (self.is_after(at, "( % =") || self.starts_test(at));
        let is_part = self.is_after(at, ". -> ::") || self.declares(at) || self.declares(at + 1);
        if !(is_plain || is_group) || is_part || self.is_declaration(at) {
            return None;
        }
        let mut end = closing(&self.tokens, at).unwrap_or(at) + 1;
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

    /// Whether the token is outside all functions and macros, or in a list such as `int x, y;`.
    pub fn is_declaration(&self, at: usize) -> bool {
        let line = &self.bytes[lines_around(self.bytes, self.span(at..at + 1))];
        let is_code =
            successors(Some(at), |&inner| self.openers[inner]).any(|it| self.is_in_block(it));
        let is_listed = self.is_after(at, ",") && self.is(at + 1, ", ;") && self.is_in_block(at);
        self.language != Language::Python && !line.starts_with(b"#") && (!is_code || is_listed)
    }

    fn starts_test(&self, at: usize) -> bool {
        let is_first = match self.language {
            Language::Python | Language::Rust => self.is_after(at, "if elif while"),
            _ => self.is_after(at, "(") && self.is_after(at - 1, "if while"),
        };
        let is_joined = || self.up_to(at, JOINS).is_some_and(|end| self.is(end, JOINS));
        is_first || self.is_after(at, JOINS) || (self.is_after(at, "( return") && is_joined())
    }

    /// The end of an expression, or the first of `stops` that is inside none of its brackets.
    fn up_to(&self, at: usize, stops: &str) -> Option<usize> {
        let starts = successors(Some(at), |&it| Some(closing(&self.tokens, it).unwrap_or(it) + 1));
        let mut starts = starts.take_while(|&it| it < self.tokens.len());
        let is_end = |it| self.is(it, stops) || self.is(it, ") ] { } ; : ? , else");
        starts.find(|&it| is_end(it) || self.starts_statement(it)).filter(|&end| end > at)
    }

    /// Whether the innermost bracket is the `{` of code, and not that of a type or a list.
    fn is_in_block(&self, at: usize) -> bool {
        let is_code = |open: usize| {
            self.language == Language::Rust
                || self.is_after(open, ") else do try const ; }")
                || self.is_after(open.saturating_sub(1), "throws ->")
        };
        self.openers[at].is_some_and(|open| self.is(open, "{") && is_code(open))
    }

    fn starts_statement(&self, at: usize) -> bool {
        if self.language == Language::Python {
            return self.starts_line(at) && self.openers[at].is_none() && !self.is(at, ") ] }");
        }
        let is_directive = |at: usize| self.tokens[at].kind == TokenKind::Directive;
        let is_first = self.is_after(at, "; { }") || (at > 0 && is_directive(at - 1));
        is_first && self.is_in_block(at) && !self.is(at, "; , ) ] } else") && !is_directive(at)
    }

    fn statement(&self, at: usize) -> Option<usize> {
        if !self.starts_statement(at) {
            return None;
        } else if self.language != Language::Python {
            return self.end_of_statement(at);
        }
        let depth = |at: usize| indentation(self.bytes, self.tokens[at].start).len();
        let is_next = |&next: &usize| self.starts_statement(next) && depth(next) <= depth(at);
        Some((at + 1..self.tokens.len()).find(is_next).unwrap_or(self.tokens.len()))
    }

    /// The index after the next `;` or block of code, and after any `else` that belongs to it.
    pub fn end_of_statement(&self, at: usize) -> Option<usize> {
        successors(self.end_of_branch(at), |&end| self.end_of_branch(end))
            .find(|&end| !self.is(end, "else"))
    }

    fn end_of_branch(&self, mut at: usize) -> Option<usize> {
        loop {
            self.tokens.get(at).filter(|token| !token.is("}"))?;
            at = closing(&self.tokens, at).unwrap_or(at) + 1;
            if self.is_after(at, ";") || (self.is_after(at, "}") && !self.is(at, "; , )")) {
                return Some(at);
            }
        }
    }
}

/// The whole lines that hold `range`, with the last one's line end.
pub fn lines_around(bytes: &[u8], range: Range<usize>) -> Range<usize> {
    let start = bytes[..range.start].iter().rposition(|&it| it == b'\n').map_or(0, |at| at + 1);
    let last = range.end.saturating_sub(1).max(range.start);
    start..bytes[last..].iter().position(|&it| it == b'\n').map_or(bytes.len(), |at| last + at + 1)
}

pub fn indentation(bytes: &[u8], at: usize) -> &[u8] {
    let line = &bytes[lines_around(bytes, at..at)];
    &line[..line.iter().take_while(|it| b" \t".contains(it)).count()]
}

/// `Queue`, `VecDeque` or `Math`, but not `N` or `INF`.
pub fn is_type_name(token: &Token) -> bool {
    matches!(token.text, [b'A'..=b'Z', b'a'..=b'z', _, ..])
}
