//! `liftmaze stress`, against the faults of `tests/fixtures/solution.rs`.

use std::fs;

use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::{contains, starts_with};
use tempfile::tempdir;

use crate::common::{BINARY, PROBLEMS, compile, run, sizes, solution, stdout};

fn stress(problem: &str, fault: &str, options: &[&str]) -> Assert {
    run(&[&["stress", problem], options, &["--", solution(), problem, fault]].concat(), "")
}

/// The samples catch the fault, and ten seeds each shrink it to `cases` cases with N up to `size`.
fn catches(problem: &str, fault: &str, cases: usize, size: usize) {
    let samples = format!("samples/{problem}");
    run(&["test", &samples, "--", solution(), problem, fault], "").code(1);
    for seed in 1..=10 {
        let found = stress(problem, fault, &["--seed", &seed.to_string()]).code(1);
        let input = String::from_utf8(found.get_output().stdout.clone()).unwrap();
        let sizes = sizes(problem, &input);
        assert!(sizes.len() == cases && sizes.iter().all(|&n| n <= size), "seed {seed}: {input}");

        let right = stdout(run(&[problem, "--strict"], &input));
        let mut program = assert_cmd::Command::new(solution());
        let wrong = program.args([problem, fault]).write_stdin(input).output().unwrap();
        assert!(!wrong.status.success() || wrong.stdout != right.as_bytes());
    }
}

#[test]
fn the_usual_lift_faults_are_caught_and_shrunk() {
    catches("lift", "depth-first", 1, 6);
    catches("lift", "same-floor", 1, 1);
    catches("lift", "stale-marks", 2, 3);
    catches("lift", "short-array", 1, 200);
}

#[test]
fn the_usual_maze_faults_are_caught_and_shrunk() {
    catches("maze", "cell-marks", 1, 3);
    catches("maze", "step-back", 1, 3);
    catches("maze", "unchecked-exit", 1, 1);
    catches("maze", "fixed-queue", 1, 3);
    catches("maze", "stale-marks", 2, 3);
    // It takes a large open grid to use up the steps.
    catches("maze", "step-cap", 1, 10);
}

#[test]
fn rarer_faults_are_caught_and_shrunk() {
    catches("lift", "clamps", 1, 3);
    catches("lift", "depth-cap", 1, 200);
    catches("lift", "narrow-numbers", 1, 200);
    catches("maze", "never-up", 1, 3);
    catches("maze", "depth-cap", 1, 10);
    catches("maze", "narrow-numbers", 1, 3);
}

#[test]
fn correct_solutions_are_never_accused() {
    let folder = tempdir().unwrap();
    for problem in PROBLEMS {
        let verdict = "no failure in 20000 cases (seed 1)\n";
        stress(problem, "none", &["--seed=1"]).success().stdout("").stderr(verdict);
        let source = stdout(run(&["bundle", problem], ""));
        let bundle = compile(folder.path(), "main.rs", &source, &["rustc", "-O"]);
        run(&["stress", problem, "--seed=2", "--", bundle.to_str().unwrap()], "").success();
    }
}

#[test]
fn a_slow_solution_is_not_timed_out_by_batching() {
    stress("lift", "slow", &["--seed=1", "--cases=130", "--timeout=2"]).success();
}

#[test]
fn hangs_are_found_and_shrunk() {
    for (fault, expected) in [("no-marks", &[2][..]), ("hangs-after-a-larger-case", &[2, 1])] {
        let found =
            stress("lift", fault, &["--seed=1", "--timeout=1"]).code(1).stderr(starts_with("TLE"));
        assert_eq!(sizes("lift", str::from_utf8(&found.get_output().stdout).unwrap()), expected);
    }
}

#[test]
fn a_single_case_program_is_recognised_and_served() {
    stress("lift", "first-case-only", &["--seed=1"]).code(1).stderr(contains("pass --single"));
    stress("lift", "first-case-only", &["--seed=1", "--single", "--cases=50"]).success();
    stress("lift", "same-floor", &["--seed=1", "--single"]).code(1).stdout("1 1 1\n0\n");
    stress("lift", "same-floor", &["--seed=1"]).code(1).stdout("1 1 1\n0\n0\n");
}

#[test]
fn a_flaky_program_is_called_that() {
    stress("lift", "flaky", &["--seed=1"]).code(1).stderr(contains("not deterministic"));
}

#[test]
fn the_report_has_the_answers_the_route_and_a_safely_quoted_command() {
    let args = [
        "stress",
        "maze",
        "--seed=3",
        "--cases=900",
        "--",
        solution(),
        "maze",
        "cell-marks",
        "a b",
        "\x1b'",
    ];
    run(&args, "").code(1).stderr(
        starts_with("WA")
            .and(contains("case 1: expected `4`, got `impossible`\n"))
            .and(contains("4. right to T"))
            .and(contains("liftmaze stress maze --seed 3 --cases 900 -- "))
            .and(contains(" cell-marks 'a b' $'\\x1b\\''\n"))
            .and(contains("deterministic").not()),
    );
}

#[test]
fn saved_pairs_overwrite_nothing_and_serve_as_samples() {
    let folder = tempdir().unwrap();
    let path = folder.path().to_str().unwrap();
    fs::write(folder.path().join("lift-1.out"), "mine").unwrap();
    for _ in 0..2 {
        stress("lift", "same-floor", &["--seed=1", "--save", path]).code(1);
    }
    assert_eq!(fs::read_to_string(folder.path().join("lift-1.out")).unwrap(), "mine");
    run(&["test", path], "").success().stdout(contains("2 passed"));
    run(&["test", path, "--", solution(), "lift", "same-floor"], "").code(1);
}

#[test]
fn the_word_is_an_option_for_mazes_only() {
    let word = "--unreachable=Impossible";
    run(&["stress", "maze", "--cases=200", word, "--", BINARY, "maze", word], "").success();
    run(&["stress", "maze", "--", BINARY, "maze", word], "")
        .code(1)
        .stderr(contains("letter case"));
    stress("lift", "none", &[word]).code(2);
}

#[test]
fn a_command_is_required_and_must_start() {
    run(&["stress", "lift"], "").code(2);
    run(&["stress", "lift", "--", "./missing"], "")
        .code(2)
        .stdout("")
        .stderr(contains("cannot start"));
}
