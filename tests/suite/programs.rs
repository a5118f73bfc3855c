//! Source files as beginners write them. `tests/programs/expected.tsv` has the result for each.

use std::fs;

use itertools::Itertools;
use predicates::prelude::*;
use predicates::str::{contains, starts_with};
use tempfile::TempDir;

use crate::common::{
    LIFT, PROBLEMS, folder, is_match, liftmaze, named_causes, replaced, run, run_in, test_in,
    unwrapped, with_usual_limits,
};

pub struct Row {
    pub program: &'static str,
    pub options: &'static str,
    verdict: &'static str,
    pub causes: &'static str,
    /// The report says this too.
    text: &'static str,
}

pub fn rows() -> impl Iterator<Item = Row> {
    include_str!("../programs/expected.tsv").lines().skip(1).map(|row| {
        let (program, options, verdict, causes, text) = row.split('\t').collect_tuple().expect(row);
        Row { program, options, verdict, causes, text }
    })
}

/// Each row has a program that is `lift-right.cpp` or `maze-right.cpp` with some edits, and the two texts
/// of one edit. A tab in the second begins a new line.
fn edits() -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    let table = include_str!("../programs/edits.tsv");
    table.lines().skip(1).map(|row| row.splitn(3, '\t').collect_tuple().expect(row))
}

/// The text of a program that is in UTF-8.
pub fn source(program: &str) -> String {
    String::from_utf8(bytes(program)).unwrap()
}

/// A folder that holds just this program.
pub fn saved(program: &str) -> TempDir {
    let folder = folder(&[]);
    fs::write(folder.path().join(program), bytes(program)).unwrap();
    folder
}

fn bytes(program: &str) -> Vec<u8> {
    let own = edits().filter(|(name, ..)| *name == program);
    let pairs = own.map(|(_, right, wrong)| (right, wrong)).collect_vec();
    if pairs.is_empty() {
        return fs::read(format!("tests/programs/{program}")).unwrap();
    }
    let right = source(&format!("{}-right.cpp", &program[..4]));
    replaced(right, &pairs).replace('\t', "\n").into()
}

impl Row {
    pub fn arguments(&self) -> Vec<&'static str> {
        let mut arguments = vec!["stress", &self.program[..4], self.program];
        arguments.extend(self.options.split_whitespace());
        if !self.options.contains("--seed") {
            arguments.push("--seed=1");
        }
        // A count of cases lifts the deadline, so the result does not depend on the machine's speed.
        if !self.options.contains("--cases") {
            arguments.push(if self.options.contains("luogu") {
                "--cases=60"
            } else {
                "--cases=3000"
            });
        }
        arguments
    }

    pub fn has_its_verdict_and_causes(&self, code: Option<i32>, report: &str) -> bool {
        let (right_code, start) =
            if self.verdict == "none" { (0, "no") } else { (1, self.verdict) };
        code == Some(right_code) && report.starts_with(start) && named_causes(report) == self.causes
    }
}

fn check_rows(problem: &str) {
    let mut wrong = Vec::new();
    for row in rows().filter(|row| row.program.starts_with(problem)) {
        let (own, temporary) = (saved(row.program), folder(&[]));
        let mut command = with_usual_limits(&row.arguments());
        command.current_dir(&own).env("TMPDIR", temporary.path());
        let output = command.output().unwrap();
        let report = String::from_utf8(output.stderr).unwrap();
        let blames_exit_code =
            ["void-main", "past-the-end", "exit-code"].iter().any(|it| row.program.contains(it));
        let never = ["Sanitizer", "may go unseen", " 0.0 MB"];
        let is_right = row.has_its_verdict_and_causes(output.status.code(), &report)
            && unwrapped(&report).contains(&unwrapped(row.text))
            && unwrapped(&report).contains("exit code 0") == blames_exit_code
            && report.contains("would refuse") == row.text.contains("would refuse")
            && report.lines().count() <= 70
            && (row.program.starts_with("maze") || !report.contains("cell"))
            && report.contains("not explained") == row.text.contains("not explained")
            && report.contains("No known cause") == row.text.contains("No known cause")
            && !never.iter().any(|words| report.contains(words));
        if !is_right {
            wrong.push(format!("{} {}: {report}", row.program, row.options));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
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
        .stdout(contains("0/1  WA"));
    run("test data class/none.rs class/李.rs --judge hdu").code(2).stdout(contains("1/1  AC"));
    run("test mine.txt class/李.rs --problem lift").success().stdout(contains("built-in solver"));
    run("test mine.txt --problem lift").code(1).stdout(starts_with("??"));
    run("stress class/wang.rs --judge Luogu --seed 1").code(1).stderr(contains(
        "liftmaze stress lift class/wang.rs --seed 1 --judge luogu --timeout 100\n",
    ));
}

#[test]
fn every_program_is_in_the_table() {
    // Finder and Explorer leave files of their own in any folder that is opened.
    let files = fs::read_dir("tests/programs").unwrap();
    let names = files.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let edited = edits().map(|(name, ..)| name.to_owned()).dedup();
    let programs =
        names.filter(|name| PROBLEMS.iter().any(|it| name.starts_with(it))).chain(edited);
    let listed = rows().map(|row| row.program).unique();
    assert_eq!(programs.sorted().collect_vec(), listed.sorted().collect_vec());
}

#[test]
#[ignore = "needs g++"]
fn test_names_what_stress_does() {
    for (program, verdict, says, may_be_a_slip) in [
        ("lift-one-case", "WA", "its answers are right: with one case a run", false),
        ("lift-checks-bounds-late", "UB", "late.cpp:11: index", true),
        ("lift-freopen", "WA", "cause[ignores-stdin]", true),
        ("lift-no-newline", "WA", "cause[output-format]", false),
        ("lift-reads-past-zero", "WA", "cause[past-zero]", false),
        ("lift-traces-to-stderr", "WA", "cause[floor-bounds]", true),
        ("lift-goal-as-roof", "WA", "cause[goal-as-roof]", true),
        ("lift-i64d", "WA", "i64d.cpp:24: warning: format", false),
    ] {
        let source = format!("tests/programs/{program}.cpp");
        let fix = format!("To look for the line: liftmaze fix lift {source} --timeout 100\n");
        run(&["test", "samples/lift/mixed.in", "--", &source], "")
            .code(1)
            .stdout(starts_with(verdict).and(contains(says)))
            .stderr(if may_be_a_slip { fix } else { String::new() });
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
        .stderr(is_match("^note: indexes are checked.*\n  .*\n$"));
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
        (&["test", "lift", "sh", "sol.py"], "like this: -- sh sol.py"),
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
