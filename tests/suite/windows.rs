//! liftmaze.exe under Wine, with a real MinGW. `.ci/windows-build` makes it.
#![cfg(target_os = "linux")]

use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::{env, fs};

use assert_cmd::assert::{Assert, OutputAssertExt};
use predicates::prelude::*;
use predicates::str::{contains, starts_with};
use tempfile::{NamedTempFile, TempDir};

use crate::common::{LIFT, MAZE, folder, run, stdout};
use crate::debug_prints;
use crate::programs::{rows, saved, source};

/// Wine's server would keep a pipe open for some seconds, so the output goes to files.
fn wine(folder: &Path, words: &[&str], variables: &[(&str, &str)]) -> Output {
    let [out, err] = [(); 2].map(|()| NamedTempFile::new().unwrap());
    let mut command = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.ci/windows"));
    command.args(words).current_dir(folder).envs(variables.iter().copied());
    command.stdin(Stdio::null()).stdout(out.reopen().unwrap()).stderr(err.reopen().unwrap());
    let status = command.status().unwrap();
    // Wine adds a line of its own for each crash.
    let stderr = fs::read_to_string(err).unwrap();
    let own_lines = stderr.split_inclusive('\n').filter(|line| !line.starts_with("wine: "));
    Output { status, stdout: fs::read(out).unwrap(), stderr: own_lines.collect::<String>().into() }
}

fn exe() -> String {
    env::var("LIFTMAZE_EXE").expect("LIFTMAZE_EXE names liftmaze.exe")
}

/// The arguments are separated by spaces.
fn liftmaze(folder: &TempDir, args: &str, variables: &[(&str, &str)]) -> Assert {
    let exe = exe();
    wine(folder.path(), &Vec::from_iter([&*exe].into_iter().chain(args.split(' '))), variables)
        .assert()
}

fn with_source(name: &str, source: &str) -> TempDir {
    folder(&[("lift.in", LIFT), ("lift.out", "3"), (name, source)])
}

#[test]
#[ignore = "needs Wine, and LIFTMAZE_EXE"]
fn it_solves_bundles_tests_and_fixes() {
    let folder = with_source("电梯.c", &source("lift-long-long.c"));
    fs::write(folder.path().join("maze.in"), MAZE).unwrap();
    liftmaze(&folder, "lift lift.in", &[]).success().stdout("3\n");
    liftmaze(&folder, "maze maze.in", &[]).success().stdout("10\n");

    liftmaze(&folder, "bundle --judge hdu -o main.cpp", &[]).success();
    let bundle = fs::read_to_string(folder.path().join("main.cpp")).unwrap();
    assert_eq!(bundle, stdout(run(&["bundle", "--judge=hdu"], "")));
    liftmaze(&folder, "test lift.in main.cpp", &[]).success();

    liftmaze(&folder, "fix 电梯.c --judge hdu --seed=1 --cases=100 --give-up-after=1e9", &[])
        .success()
        .stdout(contains("u <= n"))
        .stderr(contains("cause[floor-bounds]").and(contains("warning").not()));
}

#[test]
#[ignore = "needs Wine, and LIFTMAZE_EXE"]
fn each_kind_of_verdict_and_every_memory_error_is_as_on_linux() {
    let one_of_each = [
        "lift-36-mb.c",
        "lift-goal-as-roof.cpp",
        "lift-missing-semicolon.cpp",
        "lift-no-ampersand.cpp",
        "lift-no-pop.cpp",
        "lift-overwrites-distance.cpp",
        "lift-right.c",
    ];
    let exe = exe();
    let mut wrong = Vec::new();
    for row in rows() {
        let is_c_or_cpp = row.program.ends_with(".c") || row.program.ends_with(".cpp");
        if one_of_each.contains(&row.program)
            || (is_c_or_cpp && row.causes.contains("memory-error"))
        {
            let words = [vec![&*exe], row.arguments()].concat();
            let output = wine(saved(row.program).path(), &words, &[]);
            let report = String::from_utf8(output.stderr).unwrap();
            if !row.has_its_verdict_and_causes(output.status.code(), &report) {
                wrong.push(format!("{} {}: {report}", row.program, row.options));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
#[ignore = "needs Wine, and LIFTMAZE_EXE"]
fn a_debug_print_changes_no_result() {
    let exe = exe();
    for (turn, row) in debug_prints::subjects().filter(debug_prints::is_typical).enumerate() {
        let stress = |print: Option<usize>| {
            let words = [vec![&*exe], row.arguments()].concat();
            let output = wine(debug_prints::with_print(&row, print).path(), &words, &[]);
            debug_prints::result(&String::from_utf8(output.stderr).unwrap())
        };
        let quiet = stress(None);
        for print in turn..turn + 2 {
            assert_eq!(stress(Some(print)), quiet, "{} with print {print}", row.program);
        }
    }
}

#[test]
#[ignore = "needs Wine, and LIFTMAZE_EXE"]
fn a_beginners_first_mistakes_get_the_right_words() {
    let test = |name: &str, source: &str| {
        liftmaze(&with_source(name, source), &format!("test lift.in {name} --judge=luogu"), &[])
    };
    let names_the_call =
        contains(r#"`system("pause")` at sol.cpp:24"#).and(contains("prompts").not());
    test("sol.cpp", &source("lift-pauses.cpp"))
        .code(1)
        .stdout(names_the_call.and(contains("<not UTF-8>")));

    let y1 = source("lift-global-y1.cpp");
    test("sol.cpp", &y1)
        .success()
        .stderr(contains("Luogu would refuse it: rename the global `y1`"));
    for (source, note) in [
        (source("lift-backslash-header.cpp"), "refuse it: write `<bits/stdc++.h>`"),
        (source("lift-global-index.cpp"), "refuse it: rename the global `index`"),
        (source("lift-i64d.cpp"), "would misread `%I64d`"),
    ] {
        test("sol.cpp", &source).success().stderr(contains(note));
    }
    let guarded = format!("#ifdef _WIN32\n#include <conio.h>\n#endif\n{}", source("lift-right.c"));
    test("sol.c", &guarded).success().stderr(contains("refuse").not());

    let asserts = source("lift-right.c").replace("return 0;", "assert(!\"done\");");
    let is_a_crash =
        starts_with("RE").and(contains("failed `assert`")).and(contains("return 0").not());
    test("sol.c", &format!("#include <assert.h>\n{asserts}")).code(1).stdout(is_a_crash);
}

#[test]
#[ignore = "needs Wine, and LIFTMAZE_EXE"]
fn a_compiler_need_not_be_on_the_path_and_a_missing_dll_is_no_crash() {
    let folder = with_source("sol.cpp", &source("lift-class-constant.cpp"));
    let said = |words: &[&str]| stdout(wine(folder.path(), words, &[]).assert());
    let path = said(&["cmd", "/c", "echo %PATH%"]);
    let compiler =
        format!(r"{}/g++.exe", path.trim().split(';').find(|it| it.contains("mingw")).unwrap());
    liftmaze(&folder, "test lift.in sol.cpp", &[("WINEPATH", ""), ("CXX", &compiler)]).success();

    said(&["g++", "-O2", "sol.cpp", "-o", "sol.exe"]);
    liftmaze(&folder, r"test lift.in -- .\sol.exe", &[("WINEPATH", "")])
        .code(2)
        .stderr(contains("a DLL that it needs is missing"));
}

#[test]
#[ignore = "needs Wine, and LIFTMAZE_EXE"]
fn the_memory_of_a_launchers_child_counts() {
    let launcher = r#"#include <process.h>
        #include <windows.h>
        volatile char table[200 << 20];
        int main(int count, char **words) {
            int at;
            if (count == 1) return _spawnl(_P_WAIT, words[0], "sol", "child", NULL);
            for (at = 0; at < sizeof table; at += 1024) table[at] = 1;
            Sleep(20000);
            return 0;
        }"#;
    let test = "test lift.in sol.c --quiet --no-sanitize --memory=64 --timeout=100";
    liftmaze(&with_source("sol.c", launcher), test, &[]).code(1).stdout(contains("MLE 1"));
}

#[test]
#[ignore = "needs Wine, and LIFTMAZE_EXE"]
fn folders_may_have_chinese_names_on_an_english_windows() {
    let folder = with_source("作业/sol.c", &source("lift-right.c"));
    let temporary = folder.path().join("用户");
    fs::create_dir(&temporary).unwrap();
    let line = format!(r"set TMP=Z:{}&& Z:{} test lift.in 作业", temporary.display(), exe());
    let line = line.replace('/', r"\");
    wine(folder.path(), &["cmd", "/c", &line], &[("CODE_PAGE", "1252")]).assert().success();
    assert_eq!(fs::read_dir(temporary).unwrap().count(), 0);
}
