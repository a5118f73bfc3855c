//! `lift` and `maze` on good input.

use std::fs;
use std::io::{self, Read, Write};
use std::process::{Child, Command, Stdio};

use predicates::prelude::*;
use predicates::str::contains;

use crate::common::{BINARY, LIFT, MAZE, PROBLEMS, answers_at_once, inputs, liftmaze, run, utf16};

fn spawn(problem: &str) -> Child {
    let mut command = Command::new(BINARY);
    command.arg(problem).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().unwrap()
}

#[test]
fn every_stored_case_gets_its_answer_from_a_file_and_from_stdin() {
    for problem in PROBLEMS {
        let folders = ["samples", "tests/data"].map(|folder| format!("{folder}/{problem}"));
        for path in folders.iter().flat_map(inputs) {
            let expected = fs::read_to_string(path.with_extension("out")).unwrap();
            liftmaze(&[problem]).arg(&path).assert().success().stderr("").stdout(expected.clone());
            run(&[problem, "-"], fs::read(&path).unwrap()).success().stderr("").stdout(expected);
        }
    }
}

#[test]
fn saved_forms_read_like_a_clean_file() {
    let twice = format!("\u{feff}{}\u{feff}{LIFT}", LIFT.trim_end());
    for input in [
        twice.clone().into_bytes(),
        utf16(&twice, u16::to_le_bytes),
        utf16(&twice, u16::to_be_bytes),
        format!("{LIFT}\x1a{LIFT}\x1a").into_bytes(),
        LIFT.repeat(2).replace('\n', "\r").into_bytes(),
        LIFT.repeat(2).replace(' ', "\u{200b}").into_bytes(),
        LIFT.repeat(2).replace(' ', " +00").into_bytes(),
        LIFT.repeat(2).replace('5', "５").into_bytes(),
        format!("{}{LIFT}{LIFT}", "0".repeat(63)).into_bytes(),
    ] {
        run(&["lift"], input).success().stderr("").stdout("3\n3\n");
    }
}

#[test]
fn the_word_for_no_route_is_an_option() {
    run(&["maze"], "1 2 4 3").success().stdout("Impossible\n");
    run(&["maze", "--unreachable", "impossible"], "1 2 4 3").success().stdout("impossible\n");
    run(&["maze", "--unreachable", "-1"], "1 2 4 3").success().stdout("-1\n");
    for word in ["", " ", "a\nb", "a\r"] {
        run(&["maze", "--unreachable", word], "").code(2).stderr(contains("one non-empty line"));
    }
}

#[test]
fn a_judge_must_host_the_problem() {
    run(&["maze", "--judge", "TZOJ"], "1 2 4 3").success().stdout("Impossible\n");
    run(&["maze", "--judge=tzoj", "--unreachable=no"], "1 2 4 3").success().stdout("no\n");
    run(&["lift", "--judge=luogu"], LIFT).success().stdout("3\n").stderr("");
    run(&["lift", "--judge=tzoj"], LIFT).code(2).stderr(contains("does not host"));
    run(&["lift", "--unreachable=no"], LIFT).code(2).stderr(contains("applies only to maze"));
    run(&["bundle", "--judge=tzoj"], "").success().stdout(contains("Number Maze"));
    run(&["gen", "--judge=ybt", "--size=1"], "").success().stdout(contains("1 1 1\n"));
    run(&["--help"], "")
        .stdout(contains("奇怪的电梯").and(contains("P1135")).and(contains("1360")));
}

#[test]
fn a_maze_may_start_from_zero() {
    run(&["maze"], "1 0 3 6").success().stdout("2\n");
}

#[test]
fn data_behind_the_closing_zero_is_a_warning() {
    let warning = "warning: <stdin>:4:1: input after the closing `0` is ignored\n";
    for rest in [LIFT.as_bytes(), b"junk", b"\xff\xfe\n"] {
        let input = [LIFT.as_bytes(), b"0\n", rest].concat();
        run(&["lift"], input).success().stdout("3\n").stderr(warning);
    }
}

#[test]
fn each_answer_comes_before_more_input_and_zero_ends_the_run() {
    for problem in PROBLEMS {
        answers_at_once(Command::new(BINARY).arg(problem), problem);
    }
}

/// Fails its first read with an error of this kind, and then has ended.
struct Fails(Option<io::ErrorKind>);

impl Read for Fails {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.take().map_or(Ok(0), |kind| Err(kind.into()))
    }
}

#[test]
fn an_interrupted_read_is_tried_again() {
    let text = format!("{MAZE}\u{3000}{MAZE}");
    for cut in 0..text.len() {
        let (before, after) = text.as_bytes().split_at(cut);
        let input = before.chain(Fails(Some(io::ErrorKind::Interrupted))).chain(after);
        let mut answers = Vec::new();
        liftmaze::maze(input, &mut answers, "Impossible").unwrap();
        assert_eq!(answers, b"10\n10\n");
    }
}

#[test]
fn a_read_that_fails_midway_keeps_the_earlier_answers() {
    let text = format!("{LIFT}2 1 2\n1 1");
    let input = text.as_bytes().chain(Fails(Some(io::ErrorKind::TimedOut)));
    let mut answers = Vec::new();
    let error = liftmaze::lift(input, &mut answers).unwrap_err();
    assert!(matches!(error, liftmaze::Error::Read(e) if e.kind() == io::ErrorKind::TimedOut));
    assert_eq!(answers, b"3\n");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = spawn("maze");
    drop(child.stdout.take());
    // The write fails once the child has noticed, and gone.
    let _ = child.stdin.take().unwrap().write_all(MAZE.repeat(100_000).as_bytes());
    let output = crate::common::in_time(|| child.wait_with_output().unwrap());
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn help_shows_the_formats_and_version_works() {
    run(&["--help"], "").success().stdout(contains("3 3 1 2 5").and(contains("2 11 2")));
    run(&["lift", "--help"], "").success().stdout(contains("N A B").and(contains("3 3 1 2 5")));
    run(&["maze", "--help"], "").success().stdout(contains("N S T").and(contains("2 11 2")));
    run(&["--version"], "").success().stdout(format!("liftmaze {}\n", env!("CARGO_PKG_VERSION")));
}
