//! The versions of each language. A source is built as the first one that compiles it.

use itertools::Itertools;

use super::language::Language::{self, *};
use super::language::words;
use super::source::Source;
use crate::tools::problem::judge::Judge;

pub struct Dialect {
    pub language: Language,
    pub name: &'static str,
    pub flag: Option<&'static str>,
}

/// The usual dialect of a language comes first.
static DIALECTS: [Dialect; 11] = [
    Dialect { language: Cpp, name: "your compiler's default C++", flag: None },
    // A global `size` or `data` is an error from C++17 on, and a global `next` from C++11 on.
    Dialect { language: Cpp, name: "C++14", flag: Some("-std=c++14") },
    Dialect { language: Cpp, name: "C++98", flag: Some("-std=gnu++98") },
    Dialect { language: Cpp, name: "C++20", flag: Some("-std=gnu++2a") },
    Dialect { language: C, name: "your compiler's default C", flag: None },
    Dialect { language: C, name: "C99", flag: Some("-std=c99") },
    Dialect { language: C, name: "C89", flag: Some("-std=gnu89") },
    Dialect { language: Rust, name: "Rust 2021", flag: Some("--edition=2021") },
    Dialect { language: Rust, name: "Rust 2024", flag: Some("--edition=2024") },
    Dialect { language: Java, name: "Java", flag: None },
    Dialect { language: Python, name: "Python 3", flag: None },
];

/// The dialects to try for `source`, with the judge's own first.
pub fn dialects(source: &Source, judge: Option<&Judge>) -> Vec<&'static Dialect> {
    let of = |language: Language| {
        let all = DIALECTS.iter().filter(move |dialect| dialect.language == language);
        all.sorted_by_key(|it| !judge.is_some_and(|judge| judge.dialects.contains(&it.name)))
    };
    let variables = match source.language {
        C => ["CC", "CPPFLAGS", "CFLAGS"],
        Cpp => ["CXX", "CPPFLAGS", "CXXFLAGS"],
        language => return of(language).collect(),
    };
    let mut flags = variables.into_iter().flat_map(words);
    if flags.any(|flag| flag == "-ansi" || flag.to_string_lossy().contains("-std=")) {
        return of(source.language).filter(|dialect| dialect.flag.is_none()).collect();
    }
    // Beginners save C++ as `sol.c`, and Windows does not tell that name from `sol.C`.
    let may_be_either = source.path.extension().is_some_and(|it| it.eq_ignore_ascii_case("c"));
    let other = if source.language == C { Cpp } else { C };
    of(source.language).chain(of(other).filter(|_| may_be_either)).collect()
}
