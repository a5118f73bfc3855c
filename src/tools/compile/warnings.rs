//! The warnings of gcc and clang that point at bugs. They cover mistakes that have no name.
//!
//! A message may be in any human language, so a warning is known by its flag and its place.

use itertools::Itertools;
use regex_lite::Regex;

use super::source::Source;
use crate::tools::text::{WIDTH, excerpt};
use crate::tools::token::tokens;

/// With the last one, a column is a count of characters.
pub const FLAGS: [&str; 4] = ["-Wall", "-Wempty-body", "-Wshadow", "-ftabstop=1"];
const MOST_WARNINGS: usize = 3;

/// Any other warning is about style, or is often wrong.
const SERIOUS: &str = "aggressive-loop-optimizations array-bounds bool-compare constant-conversion \
    div-by-zero division-by-zero empty-body format format-extra-args format-insufficient-args \
    infinite-recursion int-conversion logical-not-parentheses maybe-uninitialized memset-elt-size \
    memset-transposed-args overflow parentheses return-local-addr return-stack-address return-type \
    sequence-point sizeof-array-argument sizeof-pointer-memaccess sometimes-uninitialized \
    stringop-overflow tautological-compare tautological-constant-out-of-range-compare uninitialized \
    unsequenced unused-comparison unused-value";

/// A warning, or a note that belongs to the warning before it.
struct Message<'a> {
    line: usize,
    column: usize,
    text: &'a str,
    flag: Option<&'a str>,
}

/// The first few serious warnings in all that a compiler `said`, ready to print.
pub fn serious(said: &str, source: &Source) -> Vec<String> {
    let pattern = r"(?m)^(.+?):(\d+):(\d+): [^:：\n]+[:：] ?(.+?)(?: \[-W([a-z+-]+)=?\d*\])?\r?$";
    let pattern = Regex::new(pattern).expect("the pattern is valid");
    let ours = pattern.captures_iter(said).map(|found| {
        (found[1] == source.path.to_string_lossy()).then_some(Message {
            line: found[2].parse().ok()?,
            column: found[3].parse().ok()?,
            text: found.get(4)?.as_str(),
            flag: found.get(5).map(|flag| flag.as_str()),
        })
    });
    let messages = ours.collect_vec();
    let false_alarms = messages.iter().flatten().filter(|it| is_about_an_unknown_length(it));
    let misread_lines = false_alarms.map(|message| message.line).collect_vec();
    let serious = messages.iter().enumerate().filter_map(|(index, message)| {
        let note = messages.get(index + 1).and_then(Option::as_ref).filter(|it| it.flag.is_none());
        message.as_ref().filter(|message| is_serious(message, note, source))
    });
    let serious = serious.filter(|it| !is_about_a_format(it) || !misread_lines.contains(&it.line));
    let shown = serious.unique_by(|message| message.line).take(MOST_WARNINGS);
    let text = |it: &Message| format!("warning: {}", excerpt(it.text.as_bytes(), 2 * WIDTH));
    shown.flat_map(|it| source.place(it.line).lines(&text(it))).collect()
}

fn is_about_a_format(warning: &Message) -> bool {
    warning.flag.is_some_and(|flag| flag.starts_with("format"))
}

/// Old MinGW does not know `%lld`, `%hhd` and `%zu`, though they work. After one, it misreads the rest of
/// the format too.
fn is_about_an_unknown_length(warning: &Message) -> bool {
    let mut quoted = warning.text.split(['\'', '‘', '’']).skip(1);
    is_about_a_format(warning) && quoted.next().is_some_and(|it| ["l", "h", "z"].contains(&it))
}

fn is_serious(warning: &Message, note: Option<&Message>, source: &Source) -> bool {
    match warning.flag.unwrap_or_default() {
        // gcc has one flag for `if (a = b)` and for `a || b && c`, which is usually right.
        "parentheses" => !["&&", "<<", ">>", "|", "^"].iter().any(|it| warning.text.contains(it)),
        // A `main` with no type before it does no harm.
        "return-type" => !source.place(warning.line).code.is_some_and(|it| it.starts_with("main")),
        // Only a local variable that hides a global one. A parameter or a loop's `i` often does.
        "shadow" => {
            let is_local = open_brackets(warning, source).last() == Some(&b'{');
            is_local && note.is_some_and(|hidden| open_brackets(hidden, source).is_empty())
        }
        flag => SERIOUS.split(' ').any(|serious| serious == flag),
    }
}

/// The brackets around the place of `message`, the outermost first.
fn open_brackets(message: &Message, source: &Source) -> Vec<u8> {
    let lines = source.bytes.split_inclusive(|&byte| byte == b'\n');
    let offset =
        lines.take(message.line.saturating_sub(1)).map(<[u8]>::len).sum::<usize>() + message.column;
    let mut open = Vec::new();
    for token in tokens(&source.bytes, source.language).iter().take_while(|it| it.end() < offset) {
        if token.is("( {") {
            open.push(token.text[0]);
        } else if token.is(") }") {
            open.pop();
        }
    }
    open
}

#[test]
fn the_same_lines_are_serious_for_each_compiler_and_in_each_locale() {
    let read = |name: &str| std::fs::read_to_string(format!("tests/data/tools/{name}")).unwrap();
    let language = crate::tools::language::Language::Cpp;
    let source = Source::new("warned.cpp", language, read("warned.cpp"));
    for file in ["gcc-warnings.txt", "gcc-warnings-chinese.txt", "clang-warnings.txt"] {
        let warnings = serious(&read(file), &source);
        let places = warnings.iter().step_by(2).map(|it| it.split(':').nth(1).unwrap());
        assert_eq!(places.collect_vec(), ["4", "7", "14"], "{file}");
        assert_eq!(warnings[3], r#"    if (a = b) puts("0");"#);
    }
}

#[test]
fn a_right_lld_pushes_no_real_warning_out() {
    let said = "\
a.c:1:33: warning: unknown conversion type character 'l' in format [-Wformat=]
a.c:1:33: warning: format '%d' expects argument of type 'int', but argument 2 has type 'long long int' [-Wformat=]
a.c:1:33: warning: too many arguments for format [-Wformat-extra-args]
a.c:2:5: warning: format '%d' expects argument of type 'int *', but argument 2 has type 'int' [-Wformat=]";
    let language = crate::tools::language::Language::C;
    let warnings = serious(said, &Source::new("a.c", language, ""));
    assert!(matches!(&warnings[..], [only] if only.starts_with("a.c:2:")), "{warnings:?}");
}
