//! Building a source as its judge does, with compilers that may be old or unruly.

use std::{env, fs};

use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::{contains, starts_with};

use crate::common::{LIFT, folder, liftmaze, run_in, says, utf16, with_usual_limits};
use crate::programs::source;

/// Judges `source`, saved as `name`, on a sample whose answer is 3.
pub fn judge(name: &str, source: &str, options: &[&str], variables: &[(&str, &str)]) -> Assert {
    let folder = folder(&[("lift.in", LIFT), ("lift.out", "3"), (name, source)]);
    let mut command = liftmaze(&[&["test", "."], options].concat());
    command.args(["--", name]).envs(variables.iter().copied());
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
        judge(name, source, &["--judge=luogu"], &[]).success().stderr(says(note));
    }
    judge("sol.C", &cpp("size"), &["--judge=luogu"], &[]).success().stderr("");
    let own = [("CXXFLAGS", "-std=c++17")];
    judge("sol.cpp", &cpp("size"), &[], &own).code(1).stdout(contains("ambiguous"));
    let typo = cpp("x").replace("x)", "y)");
    judge("sol.cpp", &typo, &[], &[]).code(1).stdout(starts_with("CE").and(contains("sol.cpp:6")));
}

/// Every dialect is checked, whatever the first error says. But none of them is built in full.
#[test]
#[cfg(unix)]
#[ignore = "needs g++"]
fn a_missing_semicolon_costs_the_usual_two_builds_their_controls_and_a_check_for_each_other_dialect()
 {
    let tools = folder(&[("cc", r#"echo "$*" >> "$0.log"; exec g++ "$@""#)]);
    let compiler = format!("sh {}/cc", tools.path().display());
    let result = judge("sol.cpp", &cpp("x").replace("3;", "3"), &[], &[("CXX", &compiler)]);
    result.code(1).stdout(starts_with("CE").and(contains("sol.cpp:6")));
    let calls = fs::read_to_string(tools.path().join("cc.log")).unwrap();
    assert_eq!((calls.matches(" -o ").count(), calls.matches("-fsyntax-only").count()), (4, 3));
}

#[test]
#[ignore = "needs g++"]
fn a_syntax_error_in_one_dialect_may_be_valid_in_another() {
    let source = "#include <cstdio>\nint main() { int a[] = {3}; \
                  for (int add = 0; int x : a) std::printf(\"%d\", x + add); }";
    let old = [("CXXFLAGS", "-pedantic-errors")];
    judge("sol.cpp", source, &["--judge=luogu"], &old).success().stderr(says("built as C++20"));
    let keyword =
        "#include <cstdio>\nint main() { int constexpr = 3; std::printf(\"%d\", constexpr); }";
    judge("sol.cpp", keyword, &[], &[]).success().stderr(says("built as C++98"));
}

#[test]
fn a_module_beside_the_source_is_found() {
    let main = "mod answer; fn main() { println!(\"{}\", answer::IT); }";
    let files = [
        ("lift.in", LIFT),
        ("lift.out", "3"),
        ("my/sol.rs", main),
        ("my/answer.rs", "pub const IT: u8 = 3;"),
    ];
    run_in(&folder(&files), "test lift.in my/sol.rs").success();
}

#[test]
#[ignore = "needs gcc"]
fn a_header_beside_the_source_is_found() {
    for include in ["# include \"it.h\"", "#define H \"it.h\"\n#include H"] {
        let main =
            format!("#include \"stdio.h\"\n{include}\nint main(void) {{ return !puts(IT); }}");
        let own = [("my/sol.c", &*main), ("my/it.h", "#define IT \"3\"")];
        let folder = folder(&[[("lift.in", LIFT), ("lift.out", "3")], own].concat());
        run_in(&folder, "test lift.in my/sol.c").success();
    }
}

#[test]
fn a_toolchain_file_beside_a_rust_source_is_not_obeyed() {
    let folder = folder(&[
        ("lift.in", LIFT),
        ("lift.out", "3"),
        ("sol.rs", "fn main() { println!(\"3\") }"),
        ("rust-toolchain.toml", "[toolchain]\npath = \"/no/such/toolchain\""),
    ]);
    let mut test = liftmaze(&["test", "lift.in", "sol.rs"]);
    test.env_remove("RUSTUP_TOOLCHAIN").current_dir(&folder).assert().success();
}

#[test]
#[ignore = "needs javac"]
fn a_java_source_is_built_alone() {
    let source = source("lift-right.java");
    assert!(source.contains("import java.util.*;") && source.contains("Scanner"));
    let others = [("Scanner.java", "class Scanner {}"), ("Queue.java", "class Queue {}")];
    let folder = folder(
        &[&[("lift.in", LIFT), ("lift.out", "3"), ("Main.java", &*source)], &others[..]].concat(),
    );
    let mut test = liftmaze(&["test", "lift.in", "Main.java", "--judge=luogu", "--timeout=100"]);
    test.current_dir(&folder).assert().success();
    test.env("CLASSPATH", folder.path()).assert().success();
}

/// Whether the report on a source with these bytes blames its encoding.
fn is_told_to_save_as_utf_8(name: &str, source: &[u8]) -> bool {
    let folder = folder(&[]);
    fs::write(folder.path().join(name), source).unwrap();
    let result = run_in(&folder, &format!("stress lift {name}")).code(1).stderr(starts_with("CE"));
    String::from_utf8_lossy(&result.get_output().stderr).contains("Save the file as UTF-8")
}

#[test]
fn a_source_that_fails_for_its_encoding_is_told_so() {
    assert!(is_told_to_save_as_utf_8("sol.rs", b"fn main() {} // \xb5\xe7\xcc\xdd"));
}

#[test]
#[ignore = "needs g++"]
fn cpp_is_told_so_for_utf_16_but_not_for_a_typo_beside_gbk() {
    let wide = utf16(&format!("\u{feff}{}", cpp("x")), u16::to_le_bytes);
    assert!(is_told_to_save_as_utf_8("sol.cpp", &wide));
    assert!(!is_told_to_save_as_utf_8("sol.cpp", b"int main() { x } // \xb5\xe7\xcc\xdd"));
}

#[test]
fn rust_on_luogu_is_edition_2024_without_the_cfg() {
    let source = r#"fn main() { let gen = 3 + cfg!(ONLINE_JUDGE) as u8; println!("{gen}"); }"#;
    let note = says("as Rust 2024, so it was built as Rust 2021");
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
        let folder = folder(&[("lift.in", LIFT), ("lift.out", "3"), (name, source)]);
        let mut test = with_usual_limits(&["test", "lift.in", name, judge_name]);
        let result = test.current_dir(&folder).assert().code(1);
        result.stdout(contains(limit)).stderr(contains("memory").not());
    }
}

#[test]
#[ignore = "needs python3"]
fn the_allowance_of_memory_is_mentioned_where_it_decides_the_verdict() {
    for (megabytes, code) in [(80, 0), (200, 1)] {
        let source = format!("table = b'x' * ({megabytes} << 20)\nprint(3)");
        let result = judge("sol.py", &source, &["--judge=ybt", "--timeout=100"], &[]);
        result.code(code).stderr(contains("more memory than ybt allows"));
    }
}

#[test]
#[ignore = "needs GXX_11 to name a g++ 11"]
fn an_old_gcc_sees_a_bad_vector_index() {
    let gxx = env::var("GXX_11").expect("GXX_11 names a g++ 11");
    let source = source("lift-vector-index.cpp");
    let report = starts_with("UB").and(contains("sol.cpp:17")).and(contains("memory-error"));
    judge("sol.cpp", &source, &[], &[("CXX", &gxx)]).code(1).stdout(report);
}

#[cfg(unix)]
mod unruly {
    use std::io::{BufRead, BufReader, Read};
    use std::os::unix::fs::PermissionsExt;
    use std::process::Command;

    use assert_cmd::assert::OutputAssertExt;
    use tempfile::TempDir;

    use super::*;
    use crate::common::{BINARY, exit_code, in_time, send};
    use crate::programs::saved;

    /// A compiler that gives its version, and otherwise runs `script`.
    fn compiler(script: &str) -> (TempDir, String) {
        let folder = folder(&[("cc", &format!("[ \"$1\" = --version ] && exit\n{script}"))]);
        let words = format!("sh {}/cc", folder.path().display());
        (folder, words)
    }

    #[test]
    fn a_compiler_that_fails_by_itself_is_an_error_and_not_the_users_fault() {
        for (script, error) in [
            ("yes | head -c 200000000 >&2", "printing far too much"),
            ("kill -SEGV $$", "itself crashed"),
            ("exit 1", "cannot build a right program\nIt gave no message."),
            ("echo cannot find -lstdc++; exit 1", "a right program\ncannot find -lstdc++"),
        ] {
            let (_folder, words) = compiler(script);
            judge("sol.cpp", "", &[], &[("CXX", &words)]).code(2).stderr(contains(error));
        }
    }

    #[test]
    fn a_build_that_fails_for_want_of_room_is_an_error() {
        let (folder, words) = compiler("head -c 1000000 /dev/zero > \"$TMP/main.s\" || exit 1");
        fs::write(folder.path().join("sol.cpp"), "").unwrap();
        let mut shell = Command::new("sh");
        shell.args(["-c", r#"ulimit -f 100; "$0" stress lift sol.cpp"#, BINARY]);
        shell
            .env("CXX", words)
            .current_dir(&folder)
            .assert()
            .code(2)
            .stderr(contains("does not work"));
    }

    #[test]
    fn ctrl_c_ends_the_compiler_too() {
        let (folder, words) = compiler("exec 3>fifo; echo ready >&3; sleep 900");
        fs::write(folder.path().join("sol.cpp"), "").unwrap();
        Command::new("mkfifo").arg("fifo").current_dir(&folder).assert().success();
        let mut command = Command::new(BINARY);
        command.args(["stress", "lift", "--no-sanitize", "--", "sol.cpp"]).env("CXX", words);
        let mut child = command.current_dir(&folder).spawn().unwrap();
        let (fifo, id) = (folder.path().join("fifo"), child.id());
        in_time(move || {
            let mut fifo = BufReader::new(fs::File::open(fifo).unwrap());
            fifo.read_line(&mut String::new()).unwrap();
            send("INT", id);
            // The FIFO closes when the compiler and its child are gone.
            fifo.read_to_end(&mut Vec::new()).unwrap();
        });
        assert_eq!(exit_code(&mut child), Some(130));
    }

    #[test]
    #[cfg(all(target_os = "linux", target_arch = "x86_64"))]
    #[ignore = "needs gcc and g++"]
    fn indexes_are_checked_if_the_sanitizers_do_not_link_or_start() {
        let hangs =
            "#include <unistd.h>\n__attribute__((constructor)) static void f(void) { sleep(100); }";
        let header = folder(&[("hangs.h", hangs)]);
        let hangs = format!("x='-include {}/hangs.h'", header.path().display());
        // This puts the program where the sanitizer wants its own memory.
        let dies = "x=-Wl,-Ttext-segment=0x610000000000";
        for (trouble, name, seen) in [
            (
                "exit 1",
                "lift-inline-checks-late.c",
                "late.c:15: index -1 out of bounds for type 'int",
            ),
            ("exit 1", "lift-vector-index.cpp", "an access outside a vector"),
            (dies, "lift-checks-bounds-late.cpp", "late.cpp:1"),
            (&hangs, "lift-checks-bounds-late.cpp", "late.cpp:1"),
        ] {
            let real = if name.ends_with(".c") { "gcc" } else { "g++" };
            let (_folder, words) =
                compiler(&format!("case \"$*\" in *=address*) {trouble}; esac; {real} $x \"$@\""));
            let mut stress = liftmaze(&["stress", "lift", "--seed=1", "--cases=60", name]);
            stress.current_dir("tests/programs").env("CC", &words).env("CXX", &words);
            let causes = contains("cause[memory-error]").and(says("through a pointer"));
            stress.assert().code(1).stderr(starts_with("UB").and(contains(seen)).and(causes));
        }
    }

    #[test]
    #[ignore = "needs g++, GXX_11 and CLANGXX"]
    fn an_abort_of_only_the_checked_build_is_undefined_behaviour_whatever_it_prints() {
        let clang = env::var("CLANGXX").expect("CLANGXX names a clang++") + " -stdlib=libc++";
        for real in ["g++".into(), env::var("GXX_11").expect("GXX_11 names a g++ 11"), clang] {
            let (_folder, words) =
                compiler(&format!(r#"case "$*" in *=address*) exit 1; esac; {real} "$@""#));
            let stress = |name: &str| {
                let mut stress = liftmaze(&["stress", "lift", "--seed=1", "--cases=60", name]);
                let own = saved(name);
                stress.current_dir(&own).env("CXX", &words).assert()
            };
            for name in ["lift-early-overrun.cpp", "lift-empty-front.cpp"] {
                stress(name).code(1).stderr(starts_with("UB").and(contains("cause[memory-error]")));
            }
            stress("lift-class-constant.cpp").success().stderr(contains("indexes are checked"));
        }
    }

    #[test]
    #[ignore = "needs g++"]
    fn a_checked_build_that_runs_out_or_cannot_start_blames_nobody() {
        let source = |code: &str| {
            format!(
                "#include <cstdio>\n#include <vector>\nint deep(int n) {{ return n ? deep(n - 1) : 3; }}\n\
                 int main() {{ std::getchar(); {code} std::puts(\"3\"); }}"
            )
        };
        let no_sanitizers = r#"case "$*" in *=address*) exit 1; esac; g++ "$@""#;
        // Only the optimiser makes a loop of the one, and removes the other.
        for code in ["deep(100000000);", "delete[] new char[1ULL << 46];"] {
            let (_folder, words) = compiler(no_sanitizers);
            judge("sol.cpp", &source(code), &[], &[("CXX", &words)]).success();
            judge("sol.cpp", &source(code), &[], &[]).success();
        }

        let aborts =
            "#include <stdlib.h>\n__attribute__((constructor)) static void f() { abort(); }";
        let header = folder(&[("aborts.h", aborts)]);
        let (_folder, words) = compiler(&format!(
            r#"case "$*" in *DEBUG*) x='-include {}/aborts.h'; esac; g++ $x "$@""#,
            header.path().display()
        ));
        judge("sol.cpp", &source(""), &[], &[("CXX", &words)])
            .success()
            .stderr(contains("do not work"));
    }

    #[test]
    #[ignore = "needs g++"]
    fn an_old_compiler_checks_only_containers_and_says_that_an_index_may_go_unseen() {
        let (_folder, words) = compiler(r#"case "$*" in *sanitize*) exit 1; esac; g++ "$@""#);
        let source = source("lift-vector-index.cpp");
        judge("sol.cpp", &source, &[], &[("CXX", &words)])
            .code(1)
            .stdout(starts_with("UB"))
            .stderr(contains("the sanitizers do not work here"));
    }

    #[test]
    #[ignore = "needs javac"]
    fn the_java_of_the_javac_is_started() {
        let folder = folder(&[("java", "#!/bin/sh\nexit 1")]);
        fs::set_permissions(folder.path().join("java"), fs::Permissions::from_mode(0o755)).unwrap();
        let path = format!("{}:{}", folder.path().display(), env::var("PATH").unwrap());
        let source = source("lift-right.java");
        judge("sol.java", &source, &["--timeout=100"], &[("PATH", &path)]).success();
    }
}
