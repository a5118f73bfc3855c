//! Whatever `test` is given is used, or the run says why not and does not pass.

use predicates::prelude::*;
use predicates::str::{contains, ends_with, starts_with};

use crate::common::{BINARY, LIFT, MAZE, folder, is_match, liftmaze, run_in, with_slips};

#[test]
fn the_built_in_solver_never_passes_in_place_of_a_program() {
    let files = [("lift/1.in", LIFT), ("lift/1.out", "3"), ("lift/a.out", "\x7fELF")];
    let others = [
        ("sol.cpp.txt", "int main() {}"),
        ("notes.md", "# Notes"),
        ("old.out", "3"),
        ("lift/2.in", LIFT),
    ];
    let folder = folder(&[&files[..], &others].concat());
    for (args, reason) in [
        ("--judge hdu lift/1.in lift/a.out", "like this: -- lift"),
        ("lift/1.in lift/1.out lift/a.out", "it is an executable"),
        ("lift --", "no program follows"),
        ("lift sol.cpp.txt", "rename it to sol.cpp\n"),
        ("lift notes.md", "not an input, an answer or a source"),
        ("lift old.out", "old.out is an answer file, but no input"),
        ("lift sol.cpp.txt -- cat", "sol.cpp.txt is not a sample"),
    ] {
        run_in(&folder, &format!("test {args}")).code(2).stdout("").stderr(contains(reason));
    }
    for options in ["", " --quiet"] {
        run_in(&folder, &format!("test lift/1.in{options}"))
            .success()
            .stderr(contains("built-in solver"));
    }
}

#[test]
fn a_folder_with_both_samples_and_sources_is_what_the_other_arguments_lack() {
    // A source in another language gets a row, and needs no compiler.
    let folder = folder(&[
        ("data/1.in", LIFT),
        ("data/1.out", "3"),
        ("class/li/in.txt", LIFT),
        ("class/li/out.txt", "3"),
        ("class/li/sol.pas", ""),
        ("late/wang.pas", ""),
    ]);
    let test = |args: &str| run_in(&folder, &format!("test --judge=luogu {args}")).code(2);
    test("data class")
        .stdout(is_match("sol.pas  not judged.*\n\nNot hand-ins: .*in.txt, .*out.txt\n$"));
    test("class").stdout(is_match("^class.li.sol.pas  not judged.*\n$"));
    test("class late")
        .stdout(is_match("^late.wang.pas.*\n$"))
        .stderr(is_match("not judged: .*sol.pas"));
    test("data class late").stdout("").stderr(contains("class holds both samples and sources"));
    for other in ["late/1.in", "samples/1.in"] {
        let path = folder.path().join(other);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, LIFT).unwrap();
    }
    for unclear in ["class", "class late"] {
        test(unclear).stdout("").stderr(contains("not clear which folder has the samples"));
    }
    let mut with_command =
        liftmaze(&["test", "--judge=luogu", "data", "class", "--", BINARY, "lift"]);
    with_command.current_dir(&folder).assert().success().stdout(contains("2 passed")).stderr("");
}

#[test]
fn a_named_answer_file_is_the_one_that_counts() {
    let files = [
        ("1.in", LIFT),
        ("1.out", "3"),
        ("1.ans", "4"),
        ("mine.ans", "4"),
        ("2.in", LIFT),
        ("2.out", "3"),
    ];
    let folder = folder(&files);
    for paths in ["1.in mine.ans", "1.in 1.ans 2.in"] {
        let mut command = liftmaze(&["test", "--problem=lift"]);
        command.args(paths.split(' ')).args(["--", BINARY, "lift"]).current_dir(&folder);
        command.assert().code(1).stdout(starts_with("WA").and(contains("expected `4`, got `3`")));
    }
}

#[test]
fn each_file_counts_once_and_a_hollow_pass_gets_a_warning() {
    let joined = format!("{LIFT}0\n{LIFT}0\n");
    let folder = folder(&[
        ("lift/1.in", &joined),
        ("lift/1.out", "3"),
        ("lift/2.in", "0\n"),
        ("lift/2.out", ""),
    ]);
    let warnings = contains("1.in:4:1: input after the closing `0` is ignored")
        .count(1)
        .and(contains("2.in holds no case"));
    run_in(&folder, "test lift ./lift lift/../lift/1.in")
        .success()
        .stdout(ends_with("2 passed, 0 failed\n"))
        .stderr(warnings);
}

#[test]
fn the_judge_beats_the_folders_around_us_but_not_one_that_is_named() {
    let folder = folder(&[("lift-homework/1.in", MAZE), ("lift-homework/1.out", "10")]);
    let inside = folder.path().canonicalize().unwrap().join("lift-homework");
    for input in ["1.in".into(), inside.join("1.in")] {
        liftmaze(&["test", "--judge=tzoj"]).arg(input).current_dir(&inside).assert().success();
    }
    run_in(&folder, "test lift-homework --judge=tzoj")
        .code(2)
        .stderr(contains("does not host lift"));
}

#[test]
fn a_class_has_a_row_for_each_file_with_its_score_its_reason_and_its_notes() {
    let folder = folder(&[
        ("data/1.in", &format!("{LIFT}0\n")),
        ("data/1.out", "3"),
        ("data/2.in", &format!("{LIFT}{LIFT}0\n")),
        ("data/2.out", "3\n3"),
        ("class/chen.rs", &with_slips("lift", &[("(a, 0)", "(a, 1)")])),
        ("class/old.pas", "begin end."),
        ("class/sol.cpp.txt", "int main() {}"),
        ("class/wang.rs", &with_slips("lift", &[("{answer}\");", "{answer}\"); return;")])),
        (
            "class/wu.rs",
            &with_slips("lift", &[("(a, 0)", "(a, 1)"), ("{answer}\");", "{answer}\"); return;")]),
        ),
        ("class/zhao.rs", "fn main() { x }"),
        ("class/李.rs", &with_slips("lift", &[])),
    ]);
    let rows = [
        r"^class/chen.rs +0.2  WA  cause\[off-by-one\]\nNOTE",
        "class/old.pas +not judged: liftmaze builds only .*\n",
        "class/sol.cpp.txt  not judged: .* rename it to class/sol.cpp\n",
        r"class/wang.rs +1.2  WA  cause\[one-case\]\nNOTE",
        r"class/wu.rs +0.2  WA  cause\[off-by-one\], cause\[one-case\]\nNOTE",
        "class/zhao.rs +0.2  CE  .*E0425.*\n",
        r"class/李.rs {8}2.2  AC\nNOTE",
        "\nHow many programs have each cause:\n   2  off-by-one\n   2  one-case\n$",
    ];
    let table = rows.concat().replace("NOTE", "    note: HDU does not take Rust\n");
    let table = is_match(&table.replace('/', r"[/\\]"));
    run_in(&folder, "test data class --judge hdu --timeout 100").code(2).stdout(table).stderr(
        is_match(
            "^To look for the line: liftmaze fix lift class.chen.rs --judge hdu --timeout 100\n$",
        ),
    );
    run_in(&folder, "test data class/zhao.rs class/none.rs --judge hdu --quiet").code(2).stdout(
        starts_with("class/none.rs  not judged").and(ends_with(
            "\nclass/zhao.rs  AC 0   WA 0   TLE 0   MLE 0   RE 0   UB 0   CE 2   ?? 0\n",
        )),
    );
}

#[test]
fn a_row_counts_each_verdict_if_there_are_several() {
    let slips = [("(a, 0)", "(a, 1)"), ("dist.fill(-1);", "dist.fill(-1); assert!(n > 1);")];
    let folder = folder(&[
        ("lift/1.in", LIFT),
        ("lift/1.out", "3"),
        ("lift/2.in", "1 1 1\n0\n"),
        ("lift/2.out", "0"),
        ("lift/3.in", LIFT),
        ("lift/3.out", "3"),
        ("class/a.rs", &with_slips("lift", &slips)),
    ]);
    run_in(&folder, "test lift class").code(1).stdout(contains("a.rs  0/3  WA 2, RE 1  "));
}

#[test]
#[ignore = "needs gcc and python3"]
fn a_note_stands_below_its_row_but_one_on_the_compiler_comes_once() {
    let c = "#include <stdio.h>\nint main(void) { puts(\"3\"); return 0; }";
    let sources = [("class/a.py", "print(3)"), ("class/b.c", c), ("class/c.c", c)];
    let folder = folder(&[&[("lift.in", LIFT), ("lift.out", "3")], &sources[..]].concat());
    let mut test = liftmaze(&["test", "lift.in", "class", "--judge=hdu", "--timeout=100"]);
    let table = r"^.*a.py .*\n    note: HDU does not take Python\n.*b.c .*\n.*c.c .*\n\nnote for class/b.c and class/c.c: indexes are";
    // The address sanitizer cannot be linked so.
    let result = test.env("CC", "gcc -static").current_dir(&folder).assert();
    result.success().stdout(is_match(table).and(contains("indexes are").count(1)));
}

#[test]
fn each_file_of_a_class_is_scored_refused_or_named() {
    let refused = "2-amy.txt 10-zhao.txt 20270101 bob_answer.txt cai carol-ans.cpp.txt du，cpp fu.rar \
                   group/kong he notes.md 张三答案.txt";
    let named = "Makefile Project1.exe README.md a.c~ an.o an.rs.bak group/Main$P.class group/a.h \
                 he/he.exe in.txt main out.txt";
    let hidden =
        ".DS_Store .vscode/tasks.json Thumbs.db group/kong/.keep target/CACHEDIR.TAG target/a.d";
    let text = |name: &str| match name {
        "in.txt" => LIFT,
        "out.txt" => "-1",
        "main" => "\x7fELF",
        _ => "int main() {}",
    };
    let names = [refused, named, hidden].into_iter().flat_map(str::split_whitespace);
    let names = names.filter(|name| !["group/kong", "he"].contains(name));
    let paths = Vec::from_iter(names.map(|name| (format!("class/{name}"), text(name))));
    let right = with_slips("lift", &[]);
    let mut files = vec![("lift.in", LIFT), ("lift.out", "3"), ("class/an.rs", &right)];
    files.extend(paths.iter().map(|(path, text)| (path.as_str(), *text)));

    let result = run_in(&folder(&files), "test lift.in class").code(2);
    let table = String::from_utf8_lossy(&result.get_output().stdout)
        .replace('\\', "/")
        .replace("class/", "");
    let rows = table.lines().filter(|row| row.contains("not judged"));
    let labels = Vec::from_iter(rows.map(|row| row.split(' ').next().unwrap()));
    assert_eq!(labels, Vec::from_iter(refused.split_whitespace()), "{table}");
    let others = Vec::from_iter(named.split_whitespace()).join(", ");
    assert!(
        table.contains("1/1  AC") && table.ends_with(&format!("\nNot hand-ins: {others}\n")),
        "{table}"
    );
}

#[test]
#[cfg(unix)]
fn a_dangling_link_in_a_class_gets_a_row() {
    let folder = folder(&[("lift.in", LIFT), ("lift.out", "3"), ("class/a.pas", "")]);
    std::os::unix::fs::symlink("nowhere", folder.path().join("class/bob.cpp")).unwrap();
    run_in(&folder, "test lift.in class")
        .code(2)
        .stdout(contains("bob.cpp  not judged: it is a link"));
}

#[test]
#[cfg(target_os = "linux")]
fn names_in_gbk_differ_in_the_table() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    let folder = folder(&[("lift.in", LIFT), ("lift.out", "3"), (r"班/\xc0\xee.pas", "")]);
    for name in [b"\xc0\xee.pas", b"\xcd\xf5.pas"] {
        std::fs::write(folder.path().join("班").join(OsStr::from_bytes(name)), "").unwrap();
    }
    let result = run_in(&folder, "test lift.in 班").code(2);
    let table = str::from_utf8(&result.get_output().stdout).unwrap();
    let labels = Vec::from_iter(table.lines().map(|row| row.split(' ').next().unwrap()));
    assert_eq!(labels, [r"班/\\xc0\\xee.pas", r"班/\xc0\xee.pas", r"班/\xcd\xf5.pas"]);
}

#[test]
fn a_row_with_no_cause_has_the_first_wrong_move() {
    let push = "queue.push_back((next, presses + 1));";
    let folder = folder(&[
        ("lift.in", "3 2 1\n0 1 0\n"),
        ("lift.out", "1"),
        ("class/a.rs", &with_slips("lift", &[(push, &format!("{push} break;"))])),
    ]);
    let reason = "WA  says `-1` for one press of DOWN\n";
    run_in(&folder, "test lift.in class").code(1).stdout(ends_with(reason));
}

#[test]
#[ignore = "needs g++, javac and python3"]
fn a_row_has_the_compilers_first_error_and_not_a_warning_before_it() {
    let folder = folder(&[
        ("lift.in", LIFT),
        ("lift.out", "3"),
        ("class/a.cpp", "int n;\nint main() {\n  int n;\n  return x;\n}"),
        ("class/b.java", "class Main {\n  int a = x;\n}"),
        ("class/c.py", "print(3"),
    ]);
    let rows = is_match(r"a.cpp:4:10: .*\n.*b.java:2: .*\n.*SyntaxError");
    run_in(&folder, "test lift.in class").code(1).stdout(rows);
}
