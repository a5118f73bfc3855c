//! A source as tokens. It is read as bytes, so comments may be in any encoding.

use std::ops::Range;

use logos::Logos;

use crate::tools::language::Language;

/// The tokens of C, C++, Java and Rust.
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(utf8 = false, skip r"[ \t\r\n\f]+")]
pub enum TokenKind {
    /// A name or a keyword.
    #[regex(br"[A-Za-z_$\x80-\xff][A-Za-z0-9_$\x80-\xff]*")]
    Word,
    #[regex(r"[0-9]([A-Za-z0-9_]|['.][0-9]|[eE][+-][0-9])*")]
    Number,
    /// A string or a character.
    #[regex(br#""([^"\\]|\\(?s:.))*""#)]
    #[regex(br"'([^'\\\n]|[\x80-\xff]{2,4}|\\[^\n][^'\n]{0,8})'")]
    #[regex(br#""""([^"]|"[^"]|""[^"])*""""#)]
    #[regex(br##"r#"([^"]|"+[^"#])*"+#"##)]
    Text,
    #[regex(br"//[^\n]*", allow_greedy = true)]
    #[regex(br"/\*([^*]|\*+[^*/])*\*+/")]
    Comment,
    /// A line for the preprocessor. Of a `#define` it is only that word, since code follows.
    #[regex(
        br"#[ \t]*(include|pragma|if|el|endif|undef|line|error|warning)[^\n]*",
        allow_greedy = true
    )]
    #[regex(r"#[ \t]*define")]
    Directive,
    #[regex(r"[-+*/%&|^<>=!]=|<<=?|>>=?|\+\+|--|&&|\|\||->|=>|::|\.\.=?")]
    Symbol,
}

/// Python has other strings, comments and symbols.
#[derive(Logos)]
#[logos(utf8 = false, skip r"[ \t\r\n\f\\]+")]
enum Python {
    #[regex(br"[A-Za-z_\x80-\xff][A-Za-z0-9_\x80-\xff]*", |_| TokenKind::Word)]
    #[regex(r"[0-9]([A-Za-z0-9_]|\.[0-9]|[eE][+-][0-9])*", |_| TokenKind::Number)]
    #[regex(br#"[rRbBfF]{0,2}("([^"\\\n]|\\(?s:.))*"|'([^'\\\n]|\\(?s:.))*')"#, |_| TokenKind::Text)]
    #[regex(br#"[rRbBfF]{0,2}("""([^"]|"[^"]|""[^"])*"""|'''([^']|'[^']|''[^'])*''')"#, |_| TokenKind::Text)]
    #[regex(br"#[^\n]*", |_| TokenKind::Comment, allow_greedy = true)]
    #[regex(r"[-+*/%&|^<>=!:]=|<<=?|>>=?|//=?|\*\*|->", |_| TokenKind::Symbol)]
    Token(TokenKind),
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a [u8],
    /// Its offset in the source.
    pub start: usize,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn is_define(&self) -> bool {
        self.kind == TokenKind::Directive && self.text.ends_with(b"define")
    }

    pub fn is_include(&self) -> bool {
        self.kind == TokenKind::Directive
            && self.text[1..].trim_ascii_start().starts_with(b"include")
    }

    /// The file that it names, if it is an `#include` and needs no macro for that.
    pub fn header(&self) -> Option<String> {
        let name = self.is_include().then_some(self.text)?;
        let name = name.split(|byte| b"<>\"".contains(byte)).nth(1)?;
        Some(String::from_utf8_lossy(name).into_owned())
    }

    /// Whether it is one of `words`, which have spaces between them.
    pub fn is(&self, words: &str) -> bool {
        words.split(' ').any(|word| word.as_bytes() == self.text)
    }
}

/// Every token but the comments. Whatever fits no other kind is a symbol.
pub fn tokens(source: &[u8], language: Language) -> Vec<Token<'_>> {
    let text = without_bom(source);
    let bom = source.len() - text.len();
    let found: Vec<(Result<TokenKind, ()>, Range<usize>)> = match language {
        Language::Python => {
            let spanned = Python::lexer(text).spanned();
            spanned.map(|(token, span)| (token.map(|Python::Token(kind)| kind), span)).collect()
        }
        _ => TokenKind::lexer(text).spanned().collect(),
    };
    let tokens = found.into_iter().map(|(kind, span)| Token {
        kind: kind.unwrap_or(TokenKind::Symbol),
        start: bom + span.start,
        text: &text[span],
    });
    let tokens = tokens.filter(|token| token.kind != TokenKind::Comment);
    match language {
        Language::Python => tokens.flat_map(with_fields).collect(),
        _ => tokens.collect(),
    }
}

/// In Python's `f"a{b}"`, each field in braces is code. Any other token stays whole.
fn with_fields(token: Token) -> Vec<Token> {
    let Token { kind, text, start } = token;
    let mut prefix = text.iter().take_while(|byte| byte.is_ascii_alphabetic());
    if kind != TokenKind::Text || !prefix.any(|it| b"fF".contains(it)) {
        return vec![token];
    }
    let plain =
        |range: Range<usize>| Token { kind, start: start + range.start, text: &text[range] };
    let mut pieces = Vec::new();
    let (mut done, mut at) = (0, 0);
    while at < text.len() {
        if text[at..].starts_with(b"{{") {
            at += 2;
        } else if text[at] == b'{'
            && let Some(last) = (at..text.len()).find(|&last| text[last] == b'}')
        {
            pieces.extend((done < at).then(|| plain(done..at)));
            let field = tokens(&text[at..=last], Language::Python).into_iter();
            pieces.extend(field.map(|it| Token { start: start + at + it.start, ..it }));
            at = last + 1;
            done = at;
        } else {
            at += 1;
        }
    }
    pieces.push(plain(done..text.len()));
    pieces
}

/// If the token at `at` opens a bracket, the index of the one that closes it.
pub fn closing(tokens: &[Token], at: usize) -> Option<usize> {
    tokens.get(at).filter(|token| token.is("( [ {"))?;
    let mut depth = 0;
    (at..tokens.len()).find(|&next| {
        depth += i32::from(tokens[next].is("( [ {")) - i32::from(tokens[next].is(") ] }"));
        depth == 0
    })
}

/// The index of the first token on a line after that of the token at `at`. A backslash joins two lines.
pub fn end_of_line(source: &[u8], tokens: &[Token], at: usize) -> usize {
    let ends_line =
        |pair: &[Token]| source[pair[0].end()..pair[1].start].contains(&b'\n') && !pair[0].is("\\");
    tokens[at..].windows(2).position(ends_line).map_or(tokens.len(), |last| at + last + 1)
}

pub fn without_bom(source: &[u8]) -> &[u8] {
    source.strip_prefix("\u{feff}".as_bytes()).unwrap_or(source)
}

#[test]
fn strings_and_comments_hide_what_is_in_them() {
    let rows: [(Language, &[u8], &str); 6] = [
        (
            Language::Cpp,
            b"\xef\xbb\xbf#include <a>\n#define N 1e+9\na<=b//\xb5\xe7 c\n/* d **/-1",
            "#include <a>|#define|N|1e+9|a|<=|b|-|1",
        ),
        (Language::C, br#"f("a\"//",'\'','"')/x"#, r#"f|(|"a\"//"|,|'\''|,|'"'|)|/|x"#),
        (
            Language::Rust,
            br##"&'a x<'b>;1..=n;r#"a"b"#"##,
            r##"&|'a|x|<|'b|>|;|1|..=|n|;|r#"a"b"#"##,
        ),
        (
            Language::Python,
            b"a//2#b\n'c#'\"\"\"d\n\"e\"\"\"--x",
            "a|//|2|'c#'|\"\"\"d\n\"e\"\"\"|-|-|x",
        ),
        (Language::Python, b"f'{{a}}{d[n]}{b} ' r'{c}'", "f'{{a}}|{|d|[|n|]|}|{|b|}| '|r'{c}'"),
        (Language::Java, b"a.b(\"\",c)>>=2", "a|.|b|(|\"\"|,|c|)|>>=|2"),
    ];
    for (language, source, expected) in rows {
        let texts: Vec<_> = tokens(source, language).iter().map(|token| token.text).collect();
        assert_eq!(String::from_utf8_lossy(&texts.join(&b'|')), expected);
    }
}

/// Calls `check` on seeded sources of any bytes, in each language. Most are made of pieces of code.
#[cfg(test)]
pub fn for_any_source(check: impl Fn(&[u8], Language)) {
    use proptest::prelude::*;
    use proptest::test_runner::{RngSeed, TestRunner};

    const PIECES: &str = "' \" ''' \"\"\" f\" f' r#\" \"# \\ // /* */ # #define #pragma #include \n \r\n \
        \t ( ) [ ] { } ; , . : :: < > >> = == && ! - + ++ & 0 1 205 99999999999 a b Main main public \
        class void int if else for while goto from import package fn def and __int64 %I64d 无 解 \
        \u{feff} /a .. f(){ a=b; if(a<b) \n\t";
    let pieces: Vec<Vec<u8>> = PIECES.split(' ').chain([" "; 20]).map(Into::into).collect();
    let piece =
        prop_oneof![9 => prop::sample::select(pieces), 1 => any::<u8>().prop_map(|it| vec![it])];
    let config = ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() };
    let result = TestRunner::new(config).run(&prop::collection::vec(piece, 0..60), |pieces| {
        for language in
            [Language::C, Language::Cpp, Language::Rust, Language::Java, Language::Python]
        {
            check(&pieces.concat(), language);
        }
        Ok(())
    });
    result.unwrap();
}

#[test]
fn any_bytes_give_tokens_in_order() {
    for_any_source(|source, language| {
        let all = tokens(source, language);
        assert!(all.iter().all(|it| !it.text.is_empty() && source[it.start..it.end()] == *it.text));
        assert!(all.windows(2).all(|pair| pair[0].end() <= pair[1].start));
    });
}
