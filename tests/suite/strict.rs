//! `--strict`.

use std::fs;

use predicates::prelude::*;
use predicates::str::{contains, starts_with};

use crate::common::{LIFT, MAZE, PROBLEMS, inputs, run};

#[test]
fn every_sample_is_a_file_that_a_judge_could_send() {
    for (problem, judge) in [("lift", "--judge=hdu"), ("maze", "--judge=tzoj")] {
        for path in inputs(format!("samples/{problem}")) {
            let input = fs::read_to_string(&path).unwrap();
            let expected = fs::read_to_string(path.with_extension("out")).unwrap();
            for input in [input.replace('\n', "  \r\n"), input.trim_end().to_owned(), input] {
                run(&[problem, "--strict", judge], input).success().stdout(expected.clone());
            }
        }
    }
}

#[test]
fn a_single_lift_case_needs_no_zero() {
    run(&["lift", "--strict"], LIFT).success().stdout("3\n");
    run(&["lift", "--strict", "--explain"], LIFT).success().stdout(starts_with("Case 1: 3\n"));
}

#[test]
fn a_judge_decides_on_the_count_of_cases_and_the_closing_zero() {
    let strict = |judge: &str, input: &str| run(&["lift", "--strict", "--judge", judge], input);
    let closed = format!("{LIFT}0\n");
    strict("luogu", LIFT).success();
    strict("hdu", &closed).success();
    let only_one = "3:1: case 1: expected nothing after the one case that Luogu sends";
    for (judge, input, error) in [
        ("luogu", format!("{LIFT}{closed}"), only_one),
        ("luogu", closed, only_one),
        ("ybt", "0\n".to_owned(), "must be at least 1"),
        ("ybt", String::new(), "expected a case"),
        ("hdu", LIFT.to_owned(), "expected the closing `0`"),
    ] {
        strict(judge, &input).code(2).stderr(contains(error));
    }
}

#[test]
fn tzoj_sends_at_most_twenty_mazes() {
    let mazes = |count| format!("{MAZE}\n").repeat(count);
    run(&["maze", "--strict", "--judge=tzoj"], mazes(20)).success();
    run(&["maze", "--strict", "--judge=tzoj"], mazes(21))
        .code(2)
        .stdout("10\n".repeat(20))
        .stderr("error: <stdin>:101:1: case 21: TZOJ sends at most 20 cases in a file\n");
    for option in ["--strict", "--judge=tzoj"] {
        run(&["maze", option], mazes(21)).success().stdout("10\n".repeat(21));
    }
}

fn refuses(problem: &str, input: String, place: &str, cause: &str) -> assert_cmd::assert::Assert {
    let message = starts_with(format!("error: <stdin>:{place}: ")).and(contains(cause));
    run(&[problem, "--strict"], input).code(2).stderr(message)
}

#[test]
fn lift_faults_are_placed_and_earlier_answers_kept() {
    for (rest, place, cause) in [
        ("201 1 1\n", "3:1", "is 201, above the stated limit of 200"),
        ("2 3 1\n", "3:3", "A (the starting floor) is 3, above the stated limit of 2"),
        ("2 1 0\n", "3:5", "B (the goal floor) is 0, but must be at least 1"),
        ("2 1 2\n1 3\n", "4:3", "K for floor 2 is 3, above"),
        ("2 1\n2 1 1\n", "3:3", "the line ends after 2 of 3 numbers"),
        ("2 1 2 1 1\n", "3:7", "the line to end after 3 numbers, found `1`"),
        ("2 1 2\n1\n1\n", "4:1", "K for floor 2, but the line ends after 1 of 2 numbers"),
        ("2 1 2\n1 1 1\n", "4:5", "the line to end after 2 numbers"),
        ("2 1 2\n", "3:5", "K for floor 1, but the input ends"),
        ("2 1 x\n", "3:5", "`x`, which is not a number"),
        ("2\u{a0}1 2\n", "3:2", "the non-ASCII byte 0xc2"),
        ("2\t1 2\n", "3:2", "a tab"),
        ("2  1 2\n", "3:4", "an extra space"),
        ("2 +1 2\n", "3:3", "is written `+1`"),
        ("\n0\n", "3:1", "found a blank line"),
        ("0 0 0\n", "3:3", "nothing after the closing `0`"),
        ("0\n\n7\n", "5:1", "nothing after the closing `0`"),
        (&"1 ".repeat(40_000), "3:1", "expected a short line"),
    ] {
        refuses("lift", format!("{LIFT}{rest}"), &format!("{place}: case 2"), cause).stdout("3\n");
    }
    refuses("lift", LIFT.repeat(2), "4:9: case 2", "expected the closing `0`").stdout("3\n3\n");
}

#[test]
fn maze_faults_are_placed_and_earlier_answers_kept() {
    for (rest, place, cause) in [
        (MAZE, "5:1: case 1", "a blank line between mazes"),
        ("\n11 1 1\n", "6:1: case 2", "above the stated limit of 10"),
        ("\n0\n", "6:1: case 2", "no closing `0`"),
        ("\n1 1 0\n1\n", "6:5: case 2", "T (the target) is 0"),
        ("\n2 1 1\n1 1\n1 0\n", "8:3: case 2", "row 2, column 2 is 0"),
        ("\n2 1 1\n1 1 1\n1\n", "7:5: case 2", "the line to end after 2 numbers"),
        ("\n2 1 1\n1 1\n\n1 1\n", "8:1: case 2", "after 0 of 2 numbers"),
    ] {
        refuses("maze", format!("{MAZE}{rest}"), place, cause).stdout("10\n");
    }
}

#[test]
fn an_empty_file_is_refused() {
    for problem in PROBLEMS {
        refuses(problem, "\n".to_owned(), "1:1: case 1", "the input ends");
    }
}

#[test]
fn the_total_is_refused_only_when_both_readings_are_broken() {
    let light = format!("10 1 3\n{}\n", "1 1 1 1 1 1 1 1 1 1\n".repeat(10));
    let heavy = "1 1 1\n1000001\n\n";
    run(&["maze", "--strict"], light.repeat(10_001)).success();
    // The last of these mazes is the first to go past a million cells.
    let both = heavy.to_owned() + &light.repeat(10_000);
    refuses("maze", both, "120002:19: case 10001", "both readings");
}
