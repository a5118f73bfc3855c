//! `liftmaze stress`, against the faults of `tests/fixtures/solution.rs`.

use std::fs;

use assert_cmd::assert::Assert;
use predicates::prelude::*;
#[cfg(unix)]
use predicates::str::ends_with;
use predicates::str::{contains, starts_with};
use tempfile::tempdir;

use crate::common::{BINARY, PROBLEMS, is_match, named_causes, run, says, solution, stdout};

fn stress(problem: &str, fault: &str, options: &[&str]) -> Assert {
    run(&[&["stress", problem], options, &["--", solution(), problem, fault]].concat(), "")
}

/// Each fault of the fixture, with the causes that fit it.
const FAULTS: [(&str, &str, &str); 16] = [
    ("lift", "depth-first", "not-shortest"),
    ("lift", "same-floor", "same-floor"),
    ("lift", "stale-marks", "stale-state"),
    ("maze", "cell-marks", "cell-marks"),
    ("maze", "step-back", "step-back"),
    ("maze", "unchecked-exit", "unchecked-exit"),
    ("maze", "stale-marks", "stale-state"),
    ("maze", "never-up", "missing-direction"),
    ("lift", "clamps", ""),
    ("lift", "short-array", ""),
    ("lift", "depth-cap", ""),
    ("lift", "narrow-numbers", ""),
    ("maze", "fixed-queue", ""),
    ("maze", "step-cap", ""),
    ("maze", "depth-cap", ""),
    ("maze", "narrow-numbers", ""),
];

/// `stress` gives a valid input that really fails, and names just these causes.
fn catches((problem, fault, causes): (&str, &str, &str), seed: u64) {
    let found = stress(problem, fault, &["--cases=20000", "--seed", &seed.to_string()]).code(1);
    let (input, report) =
        (&found.get_output().stdout, str::from_utf8(&found.get_output().stderr).unwrap());
    assert_eq!(named_causes(report), causes, "{problem} {fault} {seed}: {report}");
    assert!(report.lines().count() <= 70, "{report}");

    let right = stdout(run(&[problem, "--strict"], input));
    let mut program = assert_cmd::Command::new(solution());
    let wrong = program.args([problem, fault]).write_stdin(&input[..]).output().unwrap();
    assert!(!wrong.status.success() || wrong.stdout != right.as_bytes());
}

#[test]
fn the_samples_catch_every_fault() {
    for (problem, fault, _) in FAULTS {
        let samples = format!("samples/{problem}");
        let test = |fault| run(&["test", "-q", &samples, "--", solution(), problem, fault], "");
        test("none").success();
        test(fault).code(1).stdout(is_match(r"(WA|RE|TLE|MLE) [1-9]"));
    }
}

#[test]
fn the_fixture_refuses_an_unknown_fault() {
    let mut program = assert_cmd::Command::new(solution());
    program.args(["lift", "step-back"]).assert().failure().stderr(contains("unknown fault"));
}

#[test]
fn some_usual_faults_are_caught_and_named() {
    FAULTS[2..5].iter().for_each(|&fault| catches(fault, 1));
}

#[test]
#[ignore = "slow: 160 runs of `stress`"]
fn every_fault_is_caught_on_ten_seeds() {
    FAULTS.iter().for_each(|&fault| (1..=10).for_each(|seed| catches(fault, seed)));
}

#[test]
fn correct_solutions_are_never_accused() {
    for (problem, size) in PROBLEMS.into_iter().zip([200, 10]) {
        let covered = format!(
            r"^no failure in 3000 cases \(seed 1\)\nlargest N: {size}; slowest run: .* for \d+ cases?(; peak memory: [\d.]+ MB)?\n$"
        );
        stress(problem, "none", &["--seed=1", "--cases=3000", "--timeout=100"])
            .success()
            .stdout("")
            .stderr(is_match(&covered));
    }
}

#[test]
fn a_one_case_program_is_recognised_and_served() {
    let report = contains("cause[one-case]").and(says("no failure in 50 cases"));
    stress("lift", "first-case-only", &["--seed=1", "--cases=50"]).code(1).stderr(report);
    stress("lift", "first-case-only", &["--seed=1", "--single", "--cases=50"]).success();
    stress("lift", "same-floor", &["--seed=1", "--judge=luogu", "--cases=50", "--timeout=100"])
        .code(1)
        .stdout("1 1 1\n0\n");
}

#[test]
#[cfg(unix)]
fn the_report_has_its_parts_in_order_and_a_safely_quoted_command() {
    let script = r#"printf 'a\tb\na\tb\n' >&2; exec "$0" maze cell-marks"#;
    let args = [
        "stress",
        "maze",
        "--seed=3",
        "--cases=900",
        "--",
        "sh",
        "-c",
        script,
        solution(),
        "\x1b'",
    ];
    let parts = [
        r"^WA on 1 case.*\n2 \d+ \d+\n",
        "case 1: expected `4`, got `Impossible`\n",
        r"stderr:\n  a    b \(2 times\)\n",
        r"cause\[cell-marks\]",
        "4. right to T",
        "liftmaze stress maze --seed 3 --cases 900 --timeout 100 -- sh -c ",
    ];
    let in_order = is_match(&format!("(?s){}", parts.join(".*")));
    run(&args, "").code(1).stderr(in_order.and(ends_with(" $'\\x1b\\''\n")));
}

#[test]
fn saved_pairs_overwrite_nothing_and_serve_as_samples() {
    let folder = tempdir().unwrap();
    let path = folder.path().to_str().unwrap();
    fs::write(folder.path().join("lift-1.out"), "mine").unwrap();
    for _ in 0..2 {
        stress("lift", "same-floor", &["--seed=1", "--cases=50", "--save", path]).code(1);
    }
    assert_eq!(fs::read_to_string(folder.path().join("lift-1.out")).unwrap(), "mine");
    run(&["test", path], "").success().stdout(contains("2 passed"));
    run(&["test", path, "--", solution(), "lift", "same-floor"], "")
        .code(1)
        .stdout(starts_with("WA").and(contains("0 passed, 2 failed")));
}

#[test]
fn the_word_is_an_option_for_mazes_only() {
    let word = "--unreachable=impossible";
    run(&["stress", "maze", "--seed=1", "--cases=200", word, "--", BINARY, "maze", word], "")
        .success();
    run(&["stress", "maze", "--seed=1", "--cases=200", "--", BINARY, "maze", word], "")
        .code(1)
        .stderr(says("Print `Impossible`, not `impossible`").and(says("judge wants")));
    run(&["stress", "--judge=tzoj", "--seed=1", "--cases=200", "--", BINARY, "maze", word], "")
        .code(1)
        .stderr(says("Print `Impossible`, not `impossible`").and(says("judge wants").not()));
    stress("lift", "none", &[word]).code(2).stderr(contains("applies only to maze"));
}

#[test]
fn a_command_is_required_and_must_start() {
    run(&["stress", "lift"], "").code(2).stderr(contains("name your source file"));
    run(&["stress", "lift", "--", "./missing"], "")
        .code(2)
        .stdout("")
        .stderr(contains("cannot start"));
}

#[test]
#[cfg(unix)]
fn a_command_that_keeps_its_input_in_a_file_is_not_blamed_for_running_beside_itself() {
    let script = r#"cat > input; sleep 0.01; "$0" lift none < input"#;
    let mut command = crate::common::liftmaze(&[
        "stress",
        "lift",
        "--seed=1",
        "--single",
        "--cases=40",
        "--timeout=100",
    ]);
    let folder = tempdir().unwrap();
    command.args(["--", "sh", "-c", script, solution()]).current_dir(&folder).assert().success();
}

#[test]
#[cfg(target_os = "linux")]
fn a_failure_is_saved_even_if_stdout_is_full() {
    let folder = tempdir().unwrap();
    let mut command = std::process::Command::new(BINARY);
    command.args([
        "stress",
        "lift",
        "--seed=1",
        "--cases=50",
        "--save=.",
        "--",
        solution(),
        "lift",
        "same-floor",
    ]);
    let output =
        command.current_dir(&folder).stdout(fs::File::create("/dev/full").unwrap()).output();
    assert_eq!(output.unwrap().status.code(), Some(2));
    assert_eq!(fs::read_to_string(folder.path().join("lift-1.out")).unwrap(), "0\n");
}
