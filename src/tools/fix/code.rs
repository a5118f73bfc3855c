//! A source's tokens, and how far each piece of a pattern reaches in them. It is no parser: a wrong
//! guess only costs an edit that does not compile.

use std::ops::Range;

use super::rules::Piece;
use crate::tools::language::Language;
use crate::tools::token::{Kind, Token, closing, tokens};

const CONTAINERS: &str = "array bitset deque function greater less list map pair priority_queue queue \
    set stack template tuple unordered_map unordered_set vector";
pub const COMPARISONS: &str = "< <= > >= == !=";
pub const ASSIGNMENTS: &str = "= += -= *= /= %= ++ --";

/// The words that are never a variable of the user's.
fn keywords(language: Language) -> &'static str {
    match language {
        Language::C | Language::Cpp => {
            "and auto bool break case char class const constexpr continue do double else enum extern \
             false float for goto if inline int long namespace new not operator or private public \
             register return short signed sizeof static struct switch template this true typedef \
             typename unsigned using void while std cin cout endl stdin stdout EOF NULL"
        }
        Language::Java => {
            "boolean break byte case catch char class continue do double else false final float for if \
             import int long new null package private public return short static switch this throws \
             true try var void while"
        }
        Language::Rust => {
            "as bool break const continue else enum false fn for if impl in let loop match mod move mut \
             pub return self static struct true use where while i32 i64 isize u8 u32 u64 usize std _"
        }
        Language::Python => {
            "and as break class continue def elif else except False for from global if import in is \
             lambda None nonlocal not or pass return self True try while with yield int _"
        }
    }
}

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
    /// It leaves out what no slip is in: imports, and the types between `<` and `>`.
    pub fn new(bytes: &'a [u8], language: Language) -> Self {
        let all = tokens(bytes, language);
        let gaps = all
            .windows(2)
            .filter(|pair| pair[0].is("= == != <= >= + % &&"))
            .map(|pair| pair[0].end() < pair[1].start);
        let is_spaced = gaps.map(|has_gap| if has_gap { 1 } else { -1 }).sum::<i32>() >= 0;
        let mut code = Self { bytes, language, tokens: Vec::new(), openers: Vec::new(), is_spaced };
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
            code.openers.push(open.last().copied());
            if token.is("( [ {") {
                open.push(code.tokens.len());
            }
            code.tokens.push(token);
            at += 1;
        }
        code
    }

    fn end_of_boilerplate(&self, all: &[Token], at: usize) -> Option<usize> {
        if all[at].is("import from package use using") && all[at].is(keywords(self.language)) {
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
        let none_if = |fits: bool| fits.then_some(at);
        match piece {
            Piece::Is(words) => one_if(token.is(words)),
            Piece::Infix(words) => one_if(token.is(words) && self.follows_an_operand(at)),
            Piece::Name => one_if(self.is_name(at)),
            Piece::Number => one_if(token.kind == Kind::Number),
            Piece::Operand => self.operand(at),
            Piece::Value => self.operand(at).filter(|&end| self.is_value(at, end)),
            Piece::Test => self.starts_test(at).then(|| self.up_to(at, "&& || and or"))?,
            Piece::OtherTests => {
                self.up_to(at, if self.is_after(at, "&& and") { "|| or" } else { ";" })
            }
            Piece::Expression => self.up_to(at, ",").filter(|&end| end > at + 1),
            Piece::Parentheses => {
                closing(&self.tokens, at).filter(|_| token.is("(")).map(|it| it + 1)
            }
            Piece::Statement => self.block(at).filter(|&end| self.is_simple(at, end)),
            Piece::Block => self.block(at),
            Piece::After(words) => none_if(self.is_after(at, words)),
            Piece::Before(words) => none_if(token.is(words)),
            Piece::Within(words) => {
                none_if(self.openers[at].is_some_and(|it| self.is_after(it, words)))
            }
            Piece::InBlock => none_if(self.is_in_block(at)),
            Piece::AtTest => none_if(self.starts_test(at)),
        }
    }

    pub fn is_inside(&self, at: usize, brackets: &str) -> bool {
        self.openers[at].is_some_and(|opener| self.is(opener, brackets))
    }

    pub fn is(&self, at: usize, words: &str) -> bool {
        self.tokens.get(at).is_some_and(|token| token.is(words))
    }

    pub fn is_after(&self, at: usize, words: &str) -> bool {
        at > 0 && self.is(at - 1, words)
    }

    pub fn is_name(&self, at: usize) -> bool {
        self.tokens
            .get(at)
            .is_some_and(|token| token.kind == Kind::Word && !token.is(keywords(self.language)))
    }

    /// Whether a type comes just before this name, as in `int x` and `node u`.
    pub fn declares(&self, at: usize) -> bool {
        let types = "auto bool boolean char int let long mut short var void";
        let is_after_a_type = self.is_after(at, types) || (at > 0 && self.is_name(at - 1));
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

    fn breaks_line(&self, first: &Token, second: &Token) -> bool {
        self.bytes[first.end()..second.start].contains(&b'\n')
    }

    fn follows_an_operand(&self, at: usize) -> bool {
        at > 0
            && ((self.is_name(at - 1) && !self.declares(at - 1))
                || self.tokens[at - 1].kind == Kind::Number
                || self.is_after(at, ") ] ++ -- true false True False EOF usize i32 i64"))
    }

    fn operand(&self, at: usize) -> Option<usize> {
        let is_call =
            self.follows_an_operand(at) || self.is_after(at, "if while for switch sizeof");
        let mut end = if self.is(at, "(")
            && (!is_call || self.starts_test(at))
            && !self.declares(at.wrapping_sub(1))
        {
            closing(&self.tokens, at)? + 1
        } else if self.is_name(at) || self.tokens[at].kind == Kind::Number {
            at + 1
        } else {
            return None;
        };
        if self.is_after(at, ". -> ::") || self.declares(at) || self.declares(at + 1) {
            return None;
        }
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
        let is_last = self.is(end, ") ] } ; , : && || and or as <<") || self.starts_line(end);
        let is_read = self.is_after(at, "= ( [ , ? return << + - == != ..")
            || (self.is_after(at, "{") && self.is_inside(at.saturating_sub(1), "("));
        let is_declared =
            self.is_after(at, ",") && (self.openers[at].is_none() || self.is_in_block(at));
        self.is_name(at)
            && is_last
            && is_read
            && (!is_declared || self.language == Language::Python)
    }

    fn starts_test(&self, at: usize) -> bool {
        let has_parentheses = !matches!(self.language, Language::Python | Language::Rust);
        let is_first = match has_parentheses {
            true => self.is_after(at, "(") && self.is_after(at - 1, "if while"),
            false => self.is_after(at, "if elif while"),
        };
        let is_joined = |end: usize| self.is(end, "&& || and or");
        let is_first_of_several =
            self.is_after(at, "( return") && self.up_to(at, "&& || and or").is_some_and(is_joined);
        is_first || is_first_of_several || self.is_after(at, "&& || and or")
    }

    /// The end of an expression, or the first of `stops` that is inside none of its brackets.
    fn up_to(&self, at: usize, stops: &str) -> Option<usize> {
        let ends_line =
            |end: usize| self.language == Language::Python && self.starts_statement(end);
        let mut end = at;
        while end < self.tokens.len()
            && !self.is(end, stops)
            && !self.is(end, ") ] { } ; : ? , else")
            && !ends_line(end)
        {
            end = closing(&self.tokens, end).unwrap_or(end) + 1;
        }
        (end > at).then_some(end)
    }

    /// Whether the innermost bracket is the `{` of code, and not that of a type or a list.
    fn is_in_block(&self, at: usize) -> bool {
        let is_code = |open: usize| match self.language {
            Language::Rust => true,
            _ => {
                self.is_after(open, ") else do try const ; }")
                    || (open > 1 && self.is_after(open - 1, "throws ->"))
            }
        };
        self.openers[at].is_some_and(|open| self.is(open, "{") && is_code(open))
    }

    fn starts_statement(&self, at: usize) -> bool {
        if self.language == Language::Python {
            return self.starts_line(at) && self.openers[at].is_none() && !self.is(at, ") ] }");
        }
        let is_first =
            self.is_after(at, "; { }") || (at > 0 && self.tokens[at - 1].kind == Kind::Directive);
        is_first
            && self.is_in_block(at)
            && !self.is(at, "; , ) } else")
            && self.tokens[at].kind != Kind::Directive
    }

    fn block(&self, at: usize) -> Option<usize> {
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
    pub fn end_of_statement(&self, mut at: usize) -> Option<usize> {
        loop {
            self.tokens.get(at).filter(|token| !token.is("}"))?;
            at = closing(&self.tokens, at).unwrap_or(at) + 1;
            let is_end =
                self.is_after(at, ";") || (self.is_after(at, "}") && !self.is(at, "; , )"));
            if is_end && !self.is(at, "else") {
                return Some(at);
            }
        }
    }

    fn is_simple(&self, at: usize, end: usize) -> bool {
        match self.language {
            Language::Python => !(at + 1..end).any(|next| self.starts_statement(next)),
            _ => self.is_after(end, ";"),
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
