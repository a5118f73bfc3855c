//! Nothing that a program does with stderr changes a verdict, a cause or a line.

use std::{env, fs};

use itertools::Itertools;
use regex_lite::Regex;
use tempfile::TempDir;

use crate::common::{folder, liftmaze, named_causes, with_usual_limits};
use crate::programs::{Row, rows, source};

/// What people do while they debug, in C that is C++ too.
const PRINTS: [&str; 5] = [
    r#"fprintf(stderr, " -> %d", 7);"#,
    r#"fprintf(stderr, "%s:%d: index 300 not sorted, terminating\n", __FILE__, __LINE__);"#,
    r#"freopen("debug.txt", "w", stderr); fputs("start", stderr);"#,
    "fclose(stderr);",
    r#"fprintf(stderr, "%s:1:1: runtime error: index 9 out of bounds\n%300000s", __FILE__, "");"#,
];
const PYTHON_PRINTS: [&str; 2] = [
    r#"import sys; print("File \"x.py\", line 1: RecursionError", end="", file=sys.stderr)"#,
    r#"import sys; print("visit " * 99999, file=sys.stderr)"#,
];

/// The programs with a bad index, and some right ones.
pub fn subjects() -> impl Iterator<Item = Row> {
    let right = ["lift-right.c", "lift-class-constant.cpp", "maze-right.cpp"];
    let rows = rows().unique_by(|row| row.program).filter(|row| !row.program.ends_with(".java"));
    rows.filter(move |row| row.causes.contains("memory-error") || right.contains(&row.program))
}

/// A folder with the program of `row`, which does `print` as it starts. Every line keeps its number.
pub fn with_print(row: &Row, print: Option<usize>) -> TempDir {
    let mut text = source(row.program);
    match print {
        Some(print) if row.program.ends_with(".py") => {
            text = format!("{}; {text}", PYTHON_PRINTS[print % PYTHON_PRINTS.len()]);
        }
        Some(print) => {
            let main = Regex::new(r"main\s*\([^)]*\)\s*\{").unwrap();
            let start = main.find(&text).expect(row.program).end();
            text.insert_str(start, PRINTS[print % PRINTS.len()]);
            text = format!("#include <stdio.h>\n#line 1\n{text}");
        }
        None => {}
    }
    folder(&[(row.program, &text)])
}

/// The verdict, the causes, and each line that a fault is placed at.
pub fn result(report: &str) -> String {
    let verdict = Regex::new(r"(?m)^([A-Z]+ on|no failure)").unwrap().find(report).expect(report);
    let places =
        Regex::new(r"(?m)^ *(?:lift|maze)-\S+:(\d+): (an |index -?\d+ out|Index)").unwrap();
    let lines = places.captures_iter(report).map(|found| found[1].to_owned()).join(" ");
    format!("{}; {}; {lines}", verdict.as_str(), named_causes(report))
}

/// Each program gets `count` of the prints, and the programs take turns with them.
fn check(compilers: &[(&str, &str)], count: usize, wanted: impl Fn(&Row) -> bool) {
    for (turn, row) in subjects().filter(wanted).enumerate() {
        let stress = |print: Option<usize>| {
            let own = with_print(&row, print);
            let mut stress = with_usual_limits(&row.arguments());
            let output = stress.envs(compilers.iter().copied()).current_dir(&own).output();
            String::from_utf8(output.unwrap().stderr).unwrap()
        };
        let quiet = stress(None);
        assert_eq!(quiet.contains("cause[memory-error]"), !row.causes.is_empty(), "{quiet}");
        for print in turn..turn + count {
            let noisy = stress(Some(print));
            assert_eq!(result(&noisy), result(&quiet), "{quiet}\n{noisy}");
        }
    }
}

/// One for each kind of check.
pub fn is_typical(row: &Row) -> bool {
    ["inline-checks-late.c", "vector-index.cpp", "debug-mode.cpp", "lift-right.c"]
        .iter()
        .any(|name| row.program.ends_with(name))
}

#[test]
#[ignore = "needs gcc, g++ and python3"]
fn with_the_sanitizers_of_gcc() {
    check(&[], PRINTS.len(), is_typical);
    check(&[], 1, |row| !is_typical(row));
}

#[test]
#[ignore = "needs gcc and g++"]
fn without_sanitizers() {
    // The address sanitizer cannot be linked so.
    check(&[("CC", "gcc -static"), ("CXX", "g++ -static")], PRINTS.len(), is_typical);
}

#[test]
#[ignore = "needs CLANGXX to name a clang++ with libc++"]
fn with_clang() {
    let clang = env::var("CLANGXX").expect("CLANGXX names a clang++ with libc++");
    let compilers =
        [("CC", clang.trim_end_matches('+')), ("CXX", &format!("{clang} -stdlib=libc++"))];
    check(&compilers, PRINTS.len(), is_typical);
}

#[test]
#[ignore = "needs g++"]
fn an_abort_is_known_by_what_called_it() {
    for compiler in ["g++", "g++ -static"] {
        for (code, is_a_bad_index) in [
            ("v.at(40) = 1;", true),
            ("assert(v.size() > 40);", false),
            ("throw 1;", false),
            ("std::sort(v.begin(), v.end(), [&](int a, int b) { return v[a + 40] < b; });", true),
        ] {
            let own = folder(&[]);
            let text = format!(
                "#include <algorithm>\n#include <cassert>\n#include <cstdio>\n#include <vector>\n\
                 int main() {{ getchar(); fclose(stderr); std::vector<int> v(3); {code} }}"
            );
            fs::write(own.path().join("sol.cpp"), text).unwrap();
            let mut stress = liftmaze(&["stress", "sol.cpp", "--judge=luogu", "--cases=5"]);
            let output = stress.env("CXX", compiler).current_dir(&own).output().unwrap();
            let report = String::from_utf8(output.stderr).unwrap();
            assert_eq!(report.contains("cause[memory-error]"), is_a_bad_index, "{code}: {report}");
        }
    }
}
