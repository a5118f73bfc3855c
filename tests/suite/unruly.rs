//! Users' programs that misbehave.
#![cfg(unix)]

use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::{fs, thread};

use assert_cmd::assert::{Assert, OutputAssertExt};
use predicates::prelude::*;
use predicates::str::{contains, ends_with, starts_with};

use crate::common::{BINARY, LIFT, PATIENCE};
use crate::test_command::{folder, test_in};

/// Judges a shell script on an input that is larger than a pipe and that we cannot parse.
fn judge(timeout: &str, script: &str) -> Assert {
    let folder = folder(&[("lift.in", &"junk ".repeat(100_000)), ("lift.out", "3\n")]);
    test_in(&folder, &["--timeout", timeout, "--", "sh", "-c", script])
}

#[test]
fn a_program_need_not_read_its_input() {
    judge("60", "echo 3").success();
    let notes = contains("output line 1: expected `3`, got `4`").and(contains("solver refuses"));
    judge("60", "echo 4").code(1).stdout(notes);
}

#[test]
fn a_crash_shows_its_cause_and_the_tail_of_stderr() {
    let tail = ends_with("stderr: 100000\n    stderr: \\u{1b}[2J\n0 passed, 1 failed\n");
    let script = r"echo 3; seq 100000 >&2; printf '\033[2J' >&2; exit 7";
    judge("60", script).code(1).stdout(starts_with("RE").and(contains("exit code 7")).and(tail));
    judge("60", "kill -SEGV $$").code(1).stdout(starts_with("RE").and(contains("SIGSEGV")));
}

#[test]
fn loops_and_floods_are_stopped() {
    judge("0.2", "while :; do :; done").code(1).stdout(starts_with("TLE"));
    judge("0.2", "yes >&2").code(1).stdout(starts_with("TLE"));
    judge("60", "yes 3").code(1).stdout(starts_with("WA").and(contains("far too much")));
}

/// Runs `script`, whose background child holds a FIFO open, and waits for the FIFO to close.
fn exit_code_once_the_group_is_gone(timeout: &str, script: &str, interrupt: bool) -> Option<i32> {
    let folder = folder(&[("lift.in", LIFT), ("lift.out", "3\n")]);
    let fifo = folder.path().join("fifo");
    Command::new("mkfifo").arg(&fifo).assert().success();
    let script = format!("exec 3>fifo; sleep 600 & echo ready >&3; {script}");
    let mut command = Command::new(BINARY);
    command.args(["test", ".", "--timeout", timeout, "--", "sh", "-c", &script]);
    let mut child = command.current_dir(&folder).stdout(Stdio::null()).spawn().unwrap();

    let mut fifo = BufReader::new(fs::File::open(fifo).unwrap());
    fifo.read_line(&mut String::new()).unwrap();
    if interrupt {
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).assert().success();
    }
    let (sender, closed) = mpsc::channel();
    thread::spawn(move || sender.send(fifo.read_to_end(&mut Vec::new())));
    closed.recv_timeout(PATIENCE).expect("the background child is gone").unwrap();
    child.wait().unwrap().code()
}

#[test]
fn the_whole_group_ends_on_exit_on_a_time_out_and_on_ctrl_c() {
    assert_eq!(exit_code_once_the_group_is_gone("600", "echo 3", false), Some(0));
    assert_eq!(exit_code_once_the_group_is_gone("2", "wait", false), Some(1));
    assert_eq!(exit_code_once_the_group_is_gone("600", "wait", true), Some(130));
}

#[test]
#[cfg(target_os = "linux")]
fn a_child_that_leaves_the_group_cannot_hold_us_up() {
    // The child writes until we close its pipe.
    let script = "setsid sh -c 'touch out; while echo; do sleep 0.1; done' >&2 &
                  until [ -e out ]; do sleep 0.01; done; echo 3";
    judge("60", script).success();
}
