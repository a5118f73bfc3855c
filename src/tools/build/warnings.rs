//! The warnings of gcc and clang that point at bugs. They cover mistakes that have no name.
//!
//! A message may be in any human language, so a warning is known by its flag and its place.

use itertools::Itertools;
use regex_lite::Regex;

use super::source::{Place, Source};
use crate::tools::text::{WIDTH, excerpt};

pub const FLAGS: [&str; 2] = ["-Wall", "-Wempty-body"];
const MOST_SHOWN: usize = 3;

/// Any other warning is about style, or is often wrong.
const SERIOUS: &str = "aggressive-loop-optimizations array-bounds bool-compare constant-conversion \
    div-by-zero division-by-zero empty-body format format-extra-args format-insufficient-args \
    infinite-recursion int-conversion logical-not-parentheses maybe-uninitialized memset-elt-size \
    memset-transposed-args overflow parentheses return-local-addr return-stack-address return-type \
    sequence-point sizeof-array-argument sizeof-pointer-memaccess sometimes-uninitialized \
    stringop-overflow tautological-compare tautological-constant-out-of-range-compare uninitialized \
    unsequenced unused-comparison unused-value";

pub struct Warning {
    place: Place,
    text: String,
}

impl Warning {
    pub fn lines(&self) -> Vec<String> {
        self.place.lines(&format!("warning: {}", excerpt(self.text.as_bytes(), 2 * WIDTH)))
    }
}

/// The first few serious warnings in a compiler's `messages`.
pub fn serious(messages: &str, source: &Source) -> Vec<Warning> {
    let pattern = Regex::new(r"(?m)^(.+?):(\d+):\d+: [^:：]+[:：] ?(.+) \[-W([a-z-]+)=?\d*\]\r?$");
    let pattern = pattern.expect("the pattern is valid");
    let warnings = pattern.captures_iter(messages).filter_map(|found| {
        let (_, [file, line, text, flag]) = found.extract();
        let warning = Warning { place: source.place(line.parse().ok()?), text: text.to_owned() };
        (file == source.path.to_string_lossy() && is_serious(flag, &warning)).then_some(warning)
    });
    warnings.unique_by(|warning| warning.place.line).take(MOST_SHOWN).collect()
}

pub fn has(messages: &str, flag: &str) -> bool {
    messages.contains(&format!("[-W{flag}]"))
}

fn is_serious(flag: &str, Warning { place, text }: &Warning) -> bool {
    match flag {
        // gcc has one flag for `if (a = b)` and for `a || b && c`, which is usually right.
        "parentheses" => !["&&", "<<", ">>", "|", "^"].iter().any(|symbol| text.contains(symbol)),
        // A `main` with no type before it does no harm.
        "return-type" => !place.code.as_ref().is_some_and(|code| code.starts_with("main")),
        _ => SERIOUS.split(' ').any(|serious| serious == flag),
    }
}

#[test]
fn the_same_lines_are_serious_for_each_compiler_and_in_each_locale() {
    let read = |name: &str| std::fs::read_to_string(format!("tests/data/tools/{name}")).unwrap();
    let language = crate::tools::language::Language::Cpp;
    let source = Source { path: "warned.cpp".into(), language, bytes: read("warned.cpp").into() };
    for file in ["gcc-warnings.txt", "gcc-warnings-chinese.txt", "clang-warnings.txt"] {
        let warnings = serious(&read(file), &source);
        assert_eq!(warnings.iter().map(|it| it.place.line).collect_vec(), [4, 7], "{file}");
        assert_eq!(warnings[1].lines()[1], r#"    if (a = b) puts("0");"#);
    }
}
