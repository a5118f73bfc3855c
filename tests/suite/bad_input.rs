//! `lift` and `maze` on input that they must refuse.

use std::fs;

use predicates::prelude::*;
use predicates::str::{contains, starts_with};

use crate::common::{LIFT, MAZE, inputs, liftmaze, run, utf16};

#[test]
fn every_stored_bad_file_gets_its_message() {
    let table = fs::read_to_string("tests/data/bad/expected.tsv").unwrap();
    let rows: Vec<Vec<_>> = table.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert_eq!(rows.len(), inputs("tests/data/bad").len());
    for row in rows {
        let [file, answers, message] = row[..] else { panic!("bad row {row:?}") };
        let answers: String = answers.split_whitespace().map(|a| format!("{a}\n")).collect();
        let result = liftmaze(&[&file[..4], file]).current_dir("tests/data/bad").assert();
        result.code(2).stdout(answers).stderr(format!("error: {file}:{message}\n"));
    }
}

#[test]
fn a_bad_token_is_shown_safely_with_its_cause() {
    let long = format!("`{}...`, which is longer than 64 characters", "0".repeat(24));
    for (token, message) in [
        (&b"+"[..], "`+`, which is not a number"),
        (b"1e3", "`1e3`, which is not a number"),
        (b"-0.5", "`-0.5`, which is negative"),
        (b"4294967296", "`4294967296`, which is above the limit of 4294967295"),
        (b"\x1b[2J", "`\\u{1b}[2J`, which is not a number"),
        ("1\u{202e}".as_bytes(), "`1\\u{202e}`, which is not a number"),
        ("１，２".as_bytes(), "`1，2`, which holds a comma"),
        ("层".repeat(30).as_bytes(), "层...`, which is not a number"),
        (b"1\xa1\xa12", "which holds bytes in an unknown encoding"),
        (b"1\xe3\x80", "which holds bytes in an unknown encoding"),
        (&[b'0'; 65], &long),
        (&[b'0'; 200_000], &long),
    ] {
        let place = starts_with("error: <stdin>:3:7: case 2: expected K for floor 1, found `");
        let input = [LIFT.as_bytes(), b"1 1 1 ", token].concat();
        run(&["lift"], input).code(2).stdout("3\n").stderr(place.and(contains(message)));
    }
}

#[test]
fn utf16_without_a_bom_is_named() {
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        run(&["lift"], utf16(LIFT, order)).code(2).stderr(contains("UTF-16 without a BOM"));
    }
}

#[test]
fn a_maze_side_of_zero_mentions_the_closing_zero() {
    let message = contains("5:1: case 2: N is 0").and(contains("no closing `0`"));
    run(&["maze"], format!("{MAZE}0\n")).code(2).stdout("10\n").stderr(message);
}

#[test]
fn columns_count_characters_and_every_line_ending_counts_once() {
    for (input, place) in [
        ("\u{feff}５\u{3000}１\u{a0}x", "1:5"),
        ("5\r\n1\r5\n\r\n x", "5:2"),
        ("5 1 0", "1:5"),
        ("5 1\n\n", "1:3"),
    ] {
        run(&["lift"], input).code(2).stderr(starts_with(format!("error: <stdin>:{place}: ")));
    }
}

#[test]
fn positions_hold_across_blocks() {
    let cut_short = format!("{}5 1 5\r\n3  3{}", LIFT.repeat(10_000), "\r\n".repeat(100_000));
    run(&["lift"], cut_short).code(2).stderr(contains(":20002:4: case 10001: "));
    let one_line = format!("300 1 1 {}0 1", "1 ".repeat(80_000));
    let message = ":1:160009: case 1: the cell at row 267, column 201 is 0";
    run(&["maze"], one_line).code(2).stderr(contains(message));
}

#[test]
fn an_unreadable_file_is_named() {
    run(&["lift", "no\x1b.in"], "").code(2).stderr(starts_with("error: cannot read no\\u{1b}.in"));
    run(&["lift", "src"], "").code(2).stderr(contains("cannot read src: it is a directory"));
}

#[test]
fn a_bad_argument_is_repeated_as_text() {
    let result = liftmaze(&["gen", "li\x1b[2Jft"]).env("CLICOLOR_FORCE", "1").assert();
    result.code(2).stderr(contains("invalid value 'li").and(contains("\x1b").not()));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    use assert_cmd::assert::OutputAssertExt;

    for args in [["lift", "samples/lift/statement.in"], ["maze", "samples/maze/statement.in"]] {
        let mut command = std::process::Command::new(crate::common::BINARY);
        command.args(args).stdout(fs::File::create("/dev/full").unwrap());
        command.assert().code(2).stderr(starts_with("error: cannot write the output: No space"));
    }
}
