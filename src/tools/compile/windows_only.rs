//! C and C++ that compiles with MinGW, and not on a judge that runs Linux.

use super::int64;
use super::source::Source;
use crate::tools::language::Language;
use crate::tools::token::{Token, tokens};

const WINDOWS_HEADERS: [&str; 2] = ["windows.h", "conio.h"];
/// On Linux, each of these headers declares each of these functions in C++.
const MATH_HEADERS: [&str; 6] =
    ["bits/stdc++.h", "cmath", "math.h", "complex", "random", "valarray"];
const MATH_FUNCTIONS: &str = "y0 y1 yn j0 j1 jn";

/// With these flags, `#ifdef` chooses as it does on Linux.
pub const AS_ON_LINUX: [&str; 6] =
    ["-U_WIN32", "-U_WIN64", "-UWIN32", "-U__WIN32__", "-U__MINGW32__", "-D__linux__"];

/// What to change in `source`, for each such thing that it has.
pub fn advice(source: &Source) -> Vec<String> {
    let tokens = tokens(&source.bytes, source.language);
    let headers: Vec<String> = tokens.iter().filter_map(Token::header).collect();
    let includes = |name: &&str| headers.iter().any(|header| header.eq_ignore_ascii_case(name));

    let mut advice = Vec::new();
    for header in WINDOWS_HEADERS.into_iter().filter(includes) {
        advice.push(format!("remove `<{header}>`, which only Windows has"));
    }
    if tokens.iter().any(|token| token.is("__int64")) && !int64::is_declared_in(&tokens) {
        advice.push("write `long long` and `%lld`, since only Windows has `__int64`".to_owned());
    }
    if source.language == Language::Cpp
        && MATH_HEADERS.iter().any(includes)
        && let Some(name) = global_among(&tokens, MATH_FUNCTIONS)
    {
        advice
            .push(format!("rename the global `{name}`, which is a function of `<cmath>` on Linux"));
    }
    advice
}

/// The first of `names` that is declared as a variable outside all brackets.
fn global_among(tokens: &[Token], names: &str) -> Option<String> {
    let mut depth = 0;
    for pair in tokens.windows(2) {
        depth += i32::from(pair[0].is("( [ {")) - i32::from(pair[0].is(") ] }"));
        if depth == 0 && pair[0].is(names) && pair[1].is(", ; = [ {") {
            return Some(String::from_utf8_lossy(pair[0].text).into_owned());
        }
    }
    None
}

#[test]
fn only_what_linux_refuses_gets_advice() {
    for (text, word) in [
        ("#include<Windows.h>", "windows.h"),
        ("#include \"conio.h\"", "conio.h"),
        ("__int64 n;", "long long"),
        ("typedef long long __int64; __int64 n;", ""),
        ("#include <bits/stdc++.h>\nint x1, y1;", "`y1`"),
        ("#include <cmath>\nint j0[5];", "`j0`"),
        ("#include <cstdio>\nint y1;", ""),
        (
            "#include <cmath>\nstruct P { int y1; }; void f(int y1, int x) { int y0; } // conio.h",
            "",
        ),
    ] {
        let advice =
            advice(&Source { path: "a".into(), language: Language::Cpp, bytes: text.into() });
        assert_eq!(advice.len(), usize::from(!word.is_empty()), "{text}");
        assert!(advice.concat().contains(word), "{text}");
    }
}
