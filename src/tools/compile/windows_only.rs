//! C and C++ that compiles with MinGW, and not on a judge that runs Linux.

use super::int64;
use super::source::Source;
use crate::tools::language::Language;
use crate::tools::text::printable;
use crate::tools::token::{Token, tokens};

const WINDOWS_HEADERS: [&str; 2] = ["windows.h", "conio.h"];
/// In C++ on Linux, each of these headers declares each of these functions. The first is their own.
const CLASHES: [(&[&str], &str); 2] = [
    (&["cmath", "math.h", "complex", "random", "valarray", "bits/stdc++.h"], "y0 y1 yn j0 j1 jn"),
    (&["cstring", "string.h", "strings.h", "bits/stdc++.h"], "index rindex"),
];

/// With these flags, `#ifdef` chooses as it does on Linux.
pub const AS_ON_LINUX: [&str; 6] =
    ["-U_WIN32", "-U_WIN64", "-UWIN32", "-U__WIN32__", "-U__MINGW32__", "-D__linux__"];

/// What to change in `source`, for each thing in it that does not compile on Linux.
pub fn advice(source: &Source) -> Vec<String> {
    let tokens = tokens(&source.bytes, source.language);
    let mut headers = Vec::new();
    let mut advice = Vec::new();
    for header in tokens.iter().filter_map(Token::header) {
        let usual = header.replace('\\', "/").to_lowercase();
        let [written, right] = [&header, &usual].map(|name| printable(name));
        if WINDOWS_HEADERS.contains(&usual.as_str()) {
            advice.push(format!("remove `<{right}>`, which only Windows has"));
        } else if header != usual && !source.folder.join(&header).is_file() {
            advice.push(format!("write `<{right}>`, since Linux does not find `<{written}>`"));
        }
        headers.push(usual);
    }
    if uses(&tokens, "__int64") {
        advice.push("write `long long` and `%lld`, since only Windows has `__int64`".to_owned());
    }
    if uses(&tokens, "scanf_s") {
        advice.push("write `scanf`, since only Windows has `scanf_s`".to_owned());
    }
    for (declared_in, names) in CLASHES {
        if source.language == Language::Cpp
            && headers.iter().any(|header| declared_in.contains(&header.as_str()))
            && let Some(name) = global_among(&tokens, names)
        {
            let header = declared_in[0];
            advice.push(format!(
                "rename the global `{name}`, which is a function of `<{header}>` on Linux"
            ));
        }
    }
    advice
}

/// On Linux, `%I64d` compiles, but pads an `int` to 64 columns.
pub fn has_int64_format(source: &Source) -> bool {
    tokens(&source.bytes, source.language).iter().any(int64::is_format)
}

fn uses(tokens: &[Token], name: &str) -> bool {
    tokens.iter().any(|token| token.is(name)) && !int64::is_declared_in(tokens, name)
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
        ("#include <cstdio>\nint y1, index;", ""),
        ("using __int64 = long long; __int64 n;", ""),
        (r"#include <bits\stdc++.h>", "write `<bits/stdc++.h>`"),
        ("#include <Queue>", "write `<queue>`"),
        ("#include <cstring>\nint n, index;", "`index`"),
        ("#include <cstring>\nstruct P { int index; }; int main() { int index; }", ""),
        ("int main() { scanf_s(f, &n); }", "write `scanf`"),
        ("#define scanf_s scanf\nint main() { scanf_s(f, &n); }", ""),
        (
            "#include <cmath>\nstruct P { int y1; }; void f(int y1, int x) { int y0; } // conio.h",
            "",
        ),
    ] {
        let advice = advice(&Source::new("a", Language::Cpp, text));
        assert_eq!(advice.len(), usize::from(!word.is_empty()), "{text}");
        assert!(advice.concat().contains(word), "{text}");
    }
}
