//! Building a source as its judge does, with compilers that may be old or unruly.

use std::{env, fs};

use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::{contains, starts_with};

use crate::common::{LIFT, folder, liftmaze};

/// Judges `source`, saved as `name`, on a sample whose answer is 3.
fn judge(name: &str, source: &str, options: &[&str], variables: &[(&str, &str)]) -> Assert {
    let folder = folder(&[("lift.in", LIFT), ("lift.out", "3"), (name, source)]);
    let mut command = liftmaze(&["test", "."]);
    command.args(options).args(["--", name]).envs(variables.iter().copied());
    command.current_dir(&folder).assert()
}

fn cpp(global: &str) -> String {
    let head = "#include <cstdio>\n#include <vector>\n#include <iterator>\nusing namespace std;";
    format!("{head}\nint {global} = 3;\nint main() {{ printf(\"%d\", {global}); }}")
}

#[test]
#[ignore = "needs gcc and g++ 11 or later"]
fn the_first_dialect_that_compiles_is_used_and_named() {
    let cpp_20 = "#include <cstdio>\nconsteval int f() { return 3; }\n\
                  int main() { std::printf(\"%d\", f()); }";
    let c = "#include <stdio.h>\nint main(void) { int new = 3; printf(\"%d\", new); return 0; }";
    for (name, source, note) in [
        ("sol.cpp", cpp("next").as_str(), "as C++14, so it was built as C++98"),
        ("sol.cpp", cpp_20, "built as C++20"),
        ("sol.c", &cpp("x"), "as C99, so it was built as C++14"),
        ("sol.C", c, "built as C99"),
    ] {
        judge(name, source, &["--judge=luogu"], &[]).success().stderr(contains(note));
    }
    judge("sol.C", &cpp("size"), &["--judge=luogu"], &[]).success().stderr("");
    let own = [("CXXFLAGS", "-std=c++17")];
    judge("sol.cpp", &cpp("size"), &[], &own).code(1).stdout(contains("ambiguous"));
    let typo = cpp("x").replace("x)", "y)");
    judge("sol.cpp", &typo, &[], &[]).code(1).stdout(starts_with("CE").and(contains("sol.cpp:6")));
    let broken = cpp("x").replace("3;", "3");
    judge("sol.cpp", &broken, &[], &[])
        .code(1)
        .stdout(starts_with("CE").and(contains("sol.cpp:6")));
}

#[test]
fn rust_on_luogu_is_edition_2024_without_the_cfg() {
    let source = r#"fn main() { let gen = 3 + cfg!(ONLINE_JUDGE) as u8; println!("{gen}"); }"#;
    let note = contains("as Rust 2024, so it was built as Rust 2021");
    judge("sol.rs", source, &["--judge=luogu"], &[]).success().stderr(note);
}

#[test]
#[ignore = "needs javac and python3"]
fn a_judges_own_rule_on_time_replaces_the_allowance() {
    let java = "class Main { public static void main(String[] a) { while (true); } }";
    for (name, source, judge_name, limit) in [
        ("sol.py", "while 1: pass", "--judge=luogu", "the limit is 1 s"),
        ("sol.java", java, "--judge=hdu", "the limit is 2 s"),
        ("sol.py", "while 1: pass", "--judge=ybt", "the limit is 3 s"),
    ] {
        let result = judge(name, source, &[judge_name], &[]).code(1);
        result.stdout(contains(limit)).stderr(contains("our runtime is not theirs"));
    }
}

#[test]
#[ignore = "needs GXX_11 to name a g++ 11"]
fn an_old_gcc_sees_a_bad_vector_index() {
    let gxx = env::var("GXX_11").expect("GXX_11 names a g++ 11");
    let source = fs::read_to_string("tests/programs/lift-vector-index.cpp").unwrap();
    let says = starts_with("UB").and(contains("sol.cpp:17")).and(contains("memory-error"));
    judge("sol.cpp", &source, &[], &[("CXX", &gxx)]).code(1).stdout(says);
}

#[cfg(unix)]
mod unruly {
    use std::io::{BufRead, BufReader, Read};
    use std::os::unix::fs::PermissionsExt;
    use std::process::Command;

    use assert_cmd::assert::OutputAssertExt;
    use tempfile::TempDir;

    use super::*;
    use crate::common::BINARY;

    /// A compiler that gives its version, and otherwise runs `script`.
    fn compiler(script: &str) -> (TempDir, String) {
        let folder = folder(&[("cc", &format!("[ \"$1\" = --version ] && exit\n{script}"))]);
        let words = format!("sh {}/cc", folder.path().display());
        (folder, words)
    }

    #[test]
    fn a_compiler_that_fails_by_itself_is_an_error_and_not_the_users_fault() {
        for (script, error) in [
            ("yes >&2", "printing far too much"),
            ("kill -SEGV $$", "itself crashed"),
            ("echo 'writing x.s: No space left on device' >&2; exit 1", "is full"),
        ] {
            let (_folder, words) = compiler(script);
            judge("sol.cpp", "", &[], &[("CXX", &words)]).code(2).stderr(contains(error));
        }
    }

    #[test]
    fn ctrl_c_ends_the_compiler_too() {
        let (folder, words) = compiler("exec 3>fifo; echo ready >&3; sleep 600");
        fs::write(folder.path().join("sol.cpp"), "").unwrap();
        Command::new("mkfifo").arg("fifo").current_dir(&folder).assert().success();
        let mut command = Command::new(BINARY);
        command.args(["stress", "lift", "--no-sanitize", "--", "sol.cpp"]).env("CXX", words);
        let mut child = command.current_dir(&folder).spawn().unwrap();
        let mut fifo = BufReader::new(fs::File::open(folder.path().join("fifo")).unwrap());
        fifo.read_line(&mut String::new()).unwrap();
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).assert().success();
        // The FIFO closes when the compiler and its child are gone.
        fifo.read_to_end(&mut Vec::new()).unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(130));
    }

    #[test]
    #[cfg(all(target_os = "linux", target_arch = "x86_64"))]
    #[ignore = "needs g++"]
    fn a_sanitized_build_that_cannot_start_gets_a_note() {
        // This puts the program where the sanitizer wants its own memory.
        let clash = "-Wl,-Ttext-segment=0x610000000000";
        let (_folder, words) =
            compiler(&format!("case \"$*\" in *sanitize*) x={clash}; esac; g++ $x \"$@\""));
        let source = fs::read_to_string("tests/programs/lift-one-case.cpp").unwrap();
        let note = contains("the sanitizers do not work");
        judge("sol.cpp", &source, &[], &[("CXX", &words)]).success().stderr(note);
    }

    #[test]
    #[ignore = "needs javac"]
    fn the_java_of_the_javac_is_started() {
        let folder = folder(&[("java", "#!/bin/sh\nexit 1")]);
        fs::set_permissions(folder.path().join("java"), fs::Permissions::from_mode(0o755)).unwrap();
        let path = format!("{}:{}", folder.path().display(), env::var("PATH").unwrap());
        let source = fs::read_to_string("tests/programs/lift-right.java").unwrap();
        judge("sol.java", &source, &["--timeout=100"], &[("PATH", &path)]).success();
    }
}
