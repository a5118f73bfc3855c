//! What a person should know of how a source was built, though it runs here.

use regex_lite::Regex;

use super::source::Source;
use super::{int64, java, windows_only};
use crate::tools::language::{Dialect, Language};
use crate::tools::problem::{Judge, Refusal};
use crate::tools::token::{Token, TokenKind, tokens};

/// The warnings that are errors in gcc 15, and what each means.
const OLD_C: [(&str, &str); 5] = [
    (
        r"-Wimplicit-function-declaration",
        "a function is called but not declared; add its `#include`",
    ),
    (r"-Wimplicit-int]", "a function or a variable has no type; write `int main()`, not `main()`"),
    (r"-Wint-conversion", "a pointer is used as a number, or a number as a pointer"),
    (r"-Wincompatible-(function-)?pointer-types]", "a pointer is used as one of another type"),
    // Up to gcc 13, a missing `return` has the same flag.
    (r"-Wreturn-mismatch|return['’].*-Wreturn-type", "a `return` does not fit its function's type"),
];

pub fn other_dialect(usual: Dialect, used: Dialect) -> String {
    let (usual, used) = (usual.name, used.name);
    format!(
        "it does not compile properly as {usual}, so it was built as {used}; a judge must do so too"
    )
}

/// A note on C++ that the judges' gcc takes, and for which clang has no flag. clang speaks only English.
pub fn only_clang_refuses(messages: &str) -> Option<&'static str> {
    messages.contains("variable-sized object may not be initialized").then_some(
        "gcc, which the judges use, accepts a first value for an array such as `int a[n]`. Your \
         compiler is clang, which does not. Give the array a constant size.",
    )
}

/// Where `judge` would treat a source otherwise than our compiler, which said `messages`.
pub fn differences(judge: &Judge, source: &Source, messages: &str) -> Vec<String> {
    let title = judge.title;
    let mut notes = Vec::new();
    for refusal in judge.refuses {
        match *refusal {
            Refusal::Language(language) if source.language == language => {
                notes.push(format!("{title} does not take {}", language.name()));
            }
            Refusal::OptimizePragma
                if source.language.is_c_or_cpp() && asks_to_optimize(source) =>
            {
                notes.push(format!("{title} would refuse it: remove `#pragma GCC optimize`, and any `optimize` attribute"));
            }
            Refusal::OldC if source.language == Language::C => {
                let was_said =
                    |pattern| Regex::new(pattern).expect("it is valid").is_match(messages);
                let reasons = OLD_C.into_iter().filter(|(pattern, _)| was_said(pattern));
                notes.extend(reasons.map(|(_, why)| format!("{title} would refuse it: {why}")));
            }
            // A compiler for Linux has already answered, and better than our rules can.
            Refusal::WindowsOnly if source.language.is_c_or_cpp() && !cfg!(target_os = "linux") => {
                let advice = windows_only::advice(source).into_iter();
                notes.extend(advice.map(|advice| format!("{title} would refuse it: {advice}")));
                if windows_only::has_int64_format(source) {
                    notes.push(format!(
                        "{title} would misread `%I64d`, since it runs Linux: write `%lld`"
                    ));
                }
            }
            Refusal::OtherClass { is_certain } if has_other_class(source) => {
                let verb = if is_certain { "would" } else { "may" };
                notes.push(format!("{title} {verb} refuse it: `main` must be in `public class Main`, with no `package`"));
            }
            _ => {}
        }
    }
    if source.language == Language::Java && !java::classes(&source.text()).has_usual_main {
        let verb = if judge.refuses.contains(&Refusal::NewJava) { "would" } else { "may" };
        notes.push(format!(
            "{title} {verb} refuse it: before Java 25, `public class Main` must have a \
             `public static void main(String[] args)`"
        ));
    }
    if int64::respelled(source, Some(judge)).is_some() {
        notes.push(format!(
            "{title} accepts `__int64` and `%I64d`. Only this machine does not, so it was built with \
             `long long` and `%lld`"
        ));
    }
    notes
}

fn has_other_class(source: &Source) -> bool {
    let classes = (source.language == Language::Java).then(|| java::classes(&source.text()));
    classes.is_some_and(|classes| {
        classes.has_usual_main && [classes.file, classes.main] != ["Main"; 2]
    })
}

fn asks_to_optimize(source: &Source) -> bool {
    let is_pragma = |token: &Token| {
        let words =
            (token.kind == TokenKind::Directive).then(|| tokens(&token.text[1..], source.language));
        words.is_some_and(|words| {
            words.iter().take(3).map(|it| it.text).eq([&b"pragma"[..], b"GCC", b"optimize"])
        })
    };
    let is_attribute =
        |four: &[Token]| four[0].is("__attribute__") && four[3].is("optimize __optimize__");
    let all = tokens(&source.bytes, source.language);
    all.iter().any(is_pragma) || all.windows(4).any(is_attribute)
}
