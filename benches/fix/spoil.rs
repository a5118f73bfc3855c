//! Spoiling a right program by one random token. It shares no code with the edits of `fix`.

use itertools::Itertools;
use rand::RngExt;
use rand_pcg::Pcg64Mcg as Rng;
use regex_lite::Regex;

/// Strings, comments and `#` lines come first, so that nothing in them is taken for a token.
const TOKENS: &str = r#""[^"]*"|//.*|/\*.*|#.*|(?<word>[A-Za-z_]\w*)|(?<number>\d+)|(?<symbol>[<>=!+-]=|&&|\|\||\+\+|--|<<|>>|->|=>|[-+*/%<>=])"#;
const SYMBOLS: [&str; 16] =
    ["<", "<=", ">", ">=", "==", "!=", "&&", "||", "+", "-", "*", "/", "%", "=", "++", "--"];

/// The text with one token replaced by any other of its kind, and the line of that token. A word
/// becomes another word of the program. Most results do not compile, and some still pass.
pub fn spoil(text: &str, rng: &mut Rng) -> (String, usize) {
    let pattern = Regex::new(TOKENS).expect("the pattern is valid");
    let of_kind =
        |kind: &str| pattern.captures_iter(text).filter_map(|it| it.name(kind)).collect_vec();
    let words = of_kind("word").iter().map(|word| word.as_str()).unique().collect_vec();
    let tokens = ["word", "number", "symbol"]
        .map(|kind| of_kind(kind).into_iter().map(move |it| (kind, it)));
    let tokens = tokens.into_iter().flatten().collect_vec();

    let (kind, token) = tokens[rng.random_range(0..tokens.len())];
    let new = match kind {
        "word" => words[rng.random_range(0..words.len())].to_owned(),
        "symbol" => SYMBOLS[rng.random_range(0..SYMBOLS.len())].to_owned(),
        _ => {
            let old: u64 = token.as_str().parse().expect("it is digits");
            [0, 1, 2, old + 1, old.saturating_sub(1), old / 2][rng.random_range(0..6)].to_string()
        }
    };
    let line = text[..token.start()].matches('\n').count() + 1;
    ([&text[..token.start()], &new, &text[token.end()..]].concat(), line)
}
