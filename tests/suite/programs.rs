//! Source files as beginners write them. `tests/programs/expected.tsv` has the result for each.

use std::fs;

use predicates::prelude::*;
use predicates::str::{contains, starts_with};

use crate::common::{LIFT, folder, is_match, liftmaze, named_causes, run, run_in, test_in};

fn check_rows(problem: &str) {
    let table = fs::read_to_string("tests/programs/expected.tsv").unwrap();
    for row in table.lines().filter(|row| row.starts_with(problem)) {
        let [program, options, verdict, causes, text] = row.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("bad row: {row}")
        };
        let mut command = liftmaze(&["stress", problem]);
        command.args((!options.contains("--seed")).then_some("--seed=1"));
        // A count of cases lifts the deadline, so the result does not depend on the machine's speed.
        let cases = if options.contains("luogu") { "--cases=60" } else { "--cases=3000" };
        command.arg(program).args(options.split_whitespace()).current_dir("tests/programs");
        let temporary = folder(&[]);
        command.env("TMPDIR", temporary.path());
        command.args((!options.contains("--cases")).then_some(cases));
        let result = command.assert().code(i32::from(verdict != "none"));
        let report = str::from_utf8(&result.get_output().stderr).unwrap();
        assert_eq!(named_causes(report), causes, "{program}: {report}");
        let first_word = report.split([' ', ':']).find(|word| !word.is_empty()).unwrap();
        assert_eq!(
            first_word,
            if verdict == "none" { "no" } else { verdict },
            "{program}: {report}"
        );
        assert!(report.contains(text), "{program}: {report}");
        let blames_exit_code = ["void-main", "past-the-end"].iter().any(|it| program.contains(it));
        assert_eq!(report.contains("exit code 0"), blames_exit_code, "{program}: {report}");
        assert!(
            report.lines().count() <= 70
                && !report.contains("Sanitizer")
                && !report.contains("sanitizers do not work")
                && !report.contains(" 0.0 MB"),
            "{program}: {report}"
        );
    }
}

#[test]
#[ignore = "needs gcc, g++, javac and python3"]
fn each_lift_program_gets_its_verdict_and_only_its_causes() {
    check_rows("lift");
}

#[test]
#[ignore = "needs g++ and python3"]
fn each_maze_program_gets_its_verdict_and_only_its_causes() {
    check_rows("maze");
}

#[test]
fn a_source_needs_no_dashes_and_several_make_a_table() {
    let prints = |answer| format!("fn main() {{ println!(\"{answer}\") }}");
    let (right, wrong) = (prints(3), prints(4));
    let folder = folder(&[
        ("data/1.in", LIFT),
        ("data/1.out", "3"),
        ("mine.txt", LIFT),
        ("class/李.rs", &right),
        ("class/wang.rs", &wrong),
        ("class/zhao.rs", "fn"),
    ]);
    let run = |args: &str| run_in(&folder, args);
    run("test data class/李.rs class/wang.rs class/zhao.rs --judge HDU")
        .code(1)
        .stdout(contains("WA 1"));
    run("test data class/none.rs class/李.rs --judge hdu").code(2).stdout(contains("AC 1"));
    run("test mine.txt class/李.rs --problem lift").success().stdout(contains("built-in solver"));
    run("test mine.txt --problem lift").code(1).stdout(starts_with("??"));
    run("stress class/wang.rs --judge Luogu --seed 1")
        .code(1)
        .stderr(contains("liftmaze stress lift class/wang.rs --seed 1 --judge luogu\n"));
}

#[test]
fn every_program_is_in_the_table() {
    let table = fs::read_to_string("tests/programs/expected.tsv").unwrap();
    for entry in fs::read_dir("tests/programs").unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        assert!(name == "expected.tsv" || table.contains(&format!("\n{name}\t")), "{name}");
    }
}

#[test]
#[ignore = "needs g++"]
fn test_names_what_its_own_runs_show() {
    for (program, verdict, says) in [
        ("lift-one-case", "WA", "with one case a run, every case passes"),
        ("lift-checks-bounds-late", "UB", "late.cpp:11: index"),
        ("lift-freopen", "WA", "cause[ignores-stdin]"),
        ("lift-no-newline", "WA", "cause[output-format]"),
        ("lift-debug-prints", "WA", "cause[output-format]"),
        ("lift-reads-past-zero", "WA", "cause[past-zero]"),
        ("lift-traces-to-stderr", "WA", "stderr: visit"),
        ("lift-i64d", "WA", "i64d.cpp:24: warning: format"),
    ] {
        let source = format!("tests/programs/{program}.cpp");
        let result = run(&["test", "samples/lift/mixed.in", "--", &source], "").code(1);
        let result = result.stdout(starts_with(verdict).and(contains(says)));
        let is_open = program == "lift-traces-to-stderr";
        let hint = format!("To look for the cause: liftmaze stress lift {source}\n");
        let fix = format!("To look for the line: liftmaze fix lift {source}\n");
        let is_no_slip =
            ["one-case", "newline", "debug", "zero", "i64d"].iter().any(|it| program.contains(it));
        result.stderr(if is_open {
            hint + &fix
        } else if is_no_slip {
            String::new()
        } else {
            fix
        });
    }
    let one_case = "tests/programs/lift-one-case.cpp";
    run(&["test", "samples/lift", "--judge=luogu", "--", one_case], "").success();
}

#[test]
#[ignore = "needs g++"]
fn the_compiler_and_its_flags_can_be_chosen() {
    let source = "#include <cstdio>\nint main() { std::printf(\"%d\\n\", ANSWER); }";
    let folder = folder(&[("lift.in", LIFT), ("lift.out", "3"), ("-my sol.CC", source)]);
    let test = |variable: &str, value: &str| {
        liftmaze(&["test", ".", "--", "-my sol.CC"])
            .current_dir(&folder)
            .env(variable, value)
            .assert()
    };
    test("CXXFLAGS", "-Wall '-DANSWER=(1 + 2)'").success().stderr("");
    test("CXX", "g++ -DANSWER=3").success();
    test("CFLAGS", "-DANSWER=3").code(1).stdout(starts_with("CE").and(contains("ANSWER")));
    test("CXX", "no-such-compiler").code(2).stderr(contains("install it or g++"));
    // The address sanitizer cannot be built together with this one.
    test("CXX", "g++ -DANSWER=3 -static")
        .success()
        .stderr(is_match("^note: indexes are checked.*\n$"));
}

#[test]
fn a_source_is_built_for_a_judge_and_runs_away_from_the_users_files() {
    let source = r#"fn main() {
        std::fs::write("lift.out", "spoiled").unwrap();
        println!("{}", if cfg!(ONLINE_JUDGE) && !cfg!(debug_assertions) { 3 } else { 4 });
    }"#;
    let folder = folder(&[
        ("lift.in", LIFT),
        ("lift.out", "3"),
        ("my sol.rs", source),
        ("bad.rs", "fn main() { x }"),
    ]);
    test_in(&folder, &["--", "my sol.rs"])
        .success()
        .stdout(is_match(r"^AC +\d+ ms +([\d.]+ MB)? +\."));
    assert_eq!(fs::read_to_string(folder.path().join("lift.out")).unwrap(), "3");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 4);

    test_in(&folder, &["--", "bad.rs"]).code(1).stdout(starts_with("CE").and(contains("bad.rs:1")));
    let mut without_tools = liftmaze(&["test", ".", "--", "bad.rs"]);
    without_tools
        .current_dir(&folder)
        .env("PATH", folder.path())
        .assert()
        .code(2)
        .stderr(contains("install Rust"));
}

#[test]
#[cfg(unix)]
fn a_command_that_cannot_start_is_told_what_would_work() {
    let folder = folder(&[
        ("lift/1.in", LIFT),
        ("lift/1.out", "3"),
        ("a.out", "\x7fELF"),
        ("sol.py", ""),
        ("sol.pas", ""),
    ]);
    for (args, advice) in [
        (&["test", "lift", "--", "a.out"][..], "write `./a.out`"),
        (
            &["test", "lift", "--", "python3 sol.py"],
            "separate words, without quotes: `-- python3 sol.py`",
        ),
        (&["test", "lift", "--", "sol.cpp"], "no such source file"),
        (&["test", "lift", "--", "sol.py", "x"], "the whole command"),
        (&["test", "lift", "--", "sol.py", "--judge", "hdu"], "`--`: sol.py --judge hdu"),
        (&["test", "lift", "--", "sol.pas"], "Build it yourself"),
        (&["stress", "lift", "sol.pas"], "Build it yourself"),
        (&["test", "lift", "python3", "sol.py"], "like this: -- python3 sol.py"),
        (&["test", "lift", "./a.out"], "like this: -- ./a.out"),
        (&["stress", "lift", "python3", "sol.py"], "like this: -- python3 sol.py"),
        (&["stress", "lift", "lift"], "takes one source file, and `test` can judge a whole class"),
        (&["stress", "sol.py"], "name the problem"),
        (&["stress", "lift", "sol.py", "sol.py"], "takes one program"),
    ] {
        let is_missing = args.contains(&"sol.cpp") || args.contains(&"python3 sol.py");
        let says = contains(advice).and(contains("No such file").count(is_missing.into()));
        liftmaze(args).current_dir(&folder).assert().code(2).stdout("").stderr(says);
    }
}

#[test]
#[cfg(unix)]
fn an_executable_script_runs_as_it_is() {
    use std::os::unix::fs::PermissionsExt;

    let folder =
        folder(&[("lift.in", LIFT), ("lift.out", "3"), ("sol.py", "#!/bin/sh\ncat lift.out\n")]);
    fs::set_permissions(folder.path().join("sol.py"), fs::Permissions::from_mode(0o755)).unwrap();
    test_in(&folder, &["--", "./sol.py"]).success();
}

#[test]
#[cfg(unix)]
#[ignore = "needs python3"]
fn an_executable_script_in_a_class_is_a_source() {
    use std::os::unix::fs::PermissionsExt;

    let script = "#!/usr/bin/env python3\nopen('notes.txt', 'w').write('spoiled')\nprint(3)";
    let folder = folder(&[
        ("lift.in", LIFT),
        ("lift.out", "3"),
        ("notes.txt", "mine"),
        ("class/a.py", script),
    ]);
    fs::set_permissions(folder.path().join("class/a.py"), fs::Permissions::from_mode(0o755))
        .unwrap();
    run_in(&folder, "test lift.in class --timeout=100").success();
    assert_eq!(fs::read_to_string(folder.path().join("notes.txt")).unwrap(), "mine");
}
