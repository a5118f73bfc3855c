//! Users' programs that misbehave.
#![cfg(unix)]

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};

use assert_cmd::assert::{Assert, OutputAssertExt};
use predicates::prelude::*;
use predicates::str::{contains, ends_with, starts_with};

#[cfg(target_os = "linux")]
use crate::common::is_match;
use crate::common::{BINARY, LIFT, exit_code, folder, in_time, liftmaze, send, test_in};

/// Judges a shell script on an input that is larger than a pipe and that we cannot parse.
fn judge_as_it_is(timeout: &str, script: &str) -> Assert {
    let folder = folder(&[("lift.in", &"junk\n".repeat(100_000)), ("lift.out", "3\n")]);
    test_in(&folder, &["--timeout", timeout, "--", "sh", "-c", script])
}

/// The script reads a line first. Otherwise each failure takes many runs, to see if it ignores stdin.
fn judge(timeout: &str, script: &str) -> Assert {
    judge_as_it_is(timeout, &format!("read line; {script}"))
}

#[test]
fn a_program_need_not_read_its_input() {
    judge_as_it_is("60", "echo 3").success();
    let notes = contains("output line 1: expected `3`, got `4`").and(contains("solver refuses"));
    judge_as_it_is("60", "echo 4").code(1).stdout(notes);
}

#[test]
fn a_crash_shows_its_cause_and_both_ends_of_stderr() {
    let tail = ends_with("stderr: 100000\n    stderr: \\u{1b}[2J\n0 passed, 1 failed\n");
    let tail = tail.and(contains("stderr: 1\n")).and(contains("expected").not());
    let script = r"echo 3; seq 100000 >&2; printf '\033[2J' >&2; exit 7";
    judge("60", script).code(1).stdout(starts_with("RE").and(contains("exit code 7")).and(tail));
    judge("60", "kill -SEGV $$").code(1).stdout(starts_with("RE").and(contains("SIGSEGV")));
}

#[test]
#[ignore = "needs PYTHON_3_13 to name a Python 3.13"]
fn a_traceback_has_no_colour_though_colour_is_forced() {
    let python = std::env::var("PYTHON_3_13").expect("PYTHON_3_13 names a Python 3.13");
    let folder = folder(&[("lift.in", LIFT), ("lift.out", "3"), ("sol.py", "input()\n[][1]")]);
    for variable in ["FORCE_COLOR", "PYTHON_COLORS"] {
        let mut test = liftmaze(&["test", "lift.in", "--timeout=100", "--", &python, "sol.py"]);
        let result = test.env(variable, "1").current_dir(&folder).assert().code(1);
        result.stdout(contains("sol.py:2: IndexError").and(contains("{1b}").not()));
    }
}

#[test]
fn a_program_that_only_waits_is_stopped_later_and_told_so() {
    let says = starts_with("TLE").and(contains("waited for the rest"));
    judge("0.2", "sleep 600; echo 3").code(1).stdout(says.and(contains("cause[").not()));
}

/// The time is that of the processor, so however slow the machine is, a sleep is not in it.
#[test]
fn time_is_processor_time() {
    let report = crate::common::stdout(judge("100", "sleep 2; echo 3"));
    let milliseconds: u32 = report.split_whitespace().nth(1).unwrap().parse().unwrap();
    assert!(milliseconds < 2000, "{report}");
}

#[test]
fn loops_and_floods_are_stopped() {
    judge("0.05", "ulimit -t 100; while :; do :; done").code(1).stdout(starts_with("TLE"));
    judge("0.05", "ulimit -t 100; yes >&2").code(1).stdout(starts_with("TLE"));
    judge("60", "yes 3 | head -c 100000000")
        .code(1)
        .stdout(starts_with("WA").and(contains("far too much")));
}

/// Runs `script`, whose background child holds a pipe open, and waits for the pipe to close.
fn exit_code_once_the_group_is_gone(
    timeout: &str,
    script: &str,
    signal: &'static str,
) -> Option<i32> {
    let folder = folder(&[("lift.in", LIFT), ("lift.out", "3\n")]);
    let script = format!("sleep 900 & echo ready >&3; {script}");
    let mut command = Command::new("sh");
    command.args(["-c", r#"exec "$0" "$@" 3>&1 >/dev/null 2>&1"#, BINARY]);
    command.args(["test", ".", "--quiet", "--timeout", timeout, "--", "sh", "-c", &script]);
    let mut child = command.current_dir(&folder).stdout(Stdio::piped()).spawn().unwrap();

    let (mut pipe, id) = (BufReader::new(child.stdout.take().unwrap()), child.id());
    in_time(move || {
        pipe.read_line(&mut String::new()).unwrap();
        if !signal.is_empty() {
            send(signal, id);
        }
        pipe.read_to_end(&mut Vec::new()).unwrap();
    });
    exit_code(&mut child)
}

#[test]
fn the_whole_group_ends_on_exit_on_a_time_out_and_on_ctrl_c() {
    assert_eq!(exit_code_once_the_group_is_gone("600", "echo 3", ""), Some(0));
    assert_eq!(exit_code_once_the_group_is_gone("0.1", "wait", ""), Some(1));
    for signal in ["INT", "QUIT", "TERM"] {
        assert_eq!(exit_code_once_the_group_is_gone("600", "wait", signal), Some(130));
    }
}

#[test]
fn the_whole_group_ends_even_if_liftmaze_is_killed() {
    // Once we have read more than a pipe holds, the program is known to be watched.
    let script = "head -c 200000 /dev/zero >&2; kill -KILL $PPID; wait";
    assert_eq!(exit_code_once_the_group_is_gone("600", script, ""), None);
}

#[test]
#[cfg(target_os = "linux")]
fn the_system_limits_programs_and_compilers() {
    let wait = "head -c 200000 /dev/zero >&2";
    let show = r#"grep -E 'cpu time|file size' /proc/$$/limits > "$LIMITS""#;
    let script = format!("{wait}; {show}");
    let folder = folder(&[("lift.in", LIFT), ("lift.out", "3"), ("sh.c", ""), ("cc", &script)]);
    let path = folder.path().join("limits");
    let limits_in = |args: &[&str], code: i32| {
        let mut command = liftmaze(&["test", ".", "--quiet", "--no-sanitize"]);
        command.args(args).env("CC", "sh cc").env("LIMITS", &path);
        command.current_dir(&folder).assert().code(code);
        fs::read_to_string(&path).unwrap()
    };
    let program = limits_in(&["--", "sh", "cc"], 1);
    assert!(is_match(r"(?s)cpu time +\d.*core file size +[01] ").eval(&program), "{program}");
    let compiler = limits_in(&["sh.c"], 2);
    assert!(is_match(r"(?s)cpu time +\d.*Max file size +\d").eval(&compiler), "{compiler}");
}

#[test]
fn memory_that_is_only_reserved_and_idle_threads_change_no_verdict() {
    let source = r#"fn main() {
        eprintln!("{}", " ".repeat(200_000));
        let untouched = std::hint::black_box(vec![0_u8; 2 << 30]);
        for _ in 0..60 {
            std::thread::Builder::new().stack_size(256 << 20).spawn(std::thread::park).unwrap();
        }
        println!("{}", untouched[0] + 3);
    }"#;
    crate::building::judge("sol.rs", source, &["--memory=32", "--timeout=100"], &[]).success();
}

/// The runtime of .NET does so as it starts.
#[test]
#[cfg(target_os = "linux")]
fn a_command_may_make_a_huge_empty_file() {
    let script =
        "head -c 200000 /dev/zero >&2; exec 3> code; truncate -s 100G code && sleep 0.1 && echo 3";
    judge("60", script).success();
}

#[test]
#[cfg(target_os = "linux")]
fn a_command_is_not_blamed_for_a_log_that_was_large_already() {
    let log = "x".repeat(70 << 20);
    let program = "exec 4>> ci.log; echo more >&3; sleep 0.1; echo 3";
    let folder =
        folder(&[("lift.in", LIFT), ("lift.out", "3"), ("ci.log", &log), ("sol", program)]);
    let mut shell = Command::new("sh");
    shell.args(["-c", r#""$0" test lift.in --timeout=100 -- sh sol 3>> ci.log"#, BINARY]);
    shell.current_dir(&folder).assert().success();
}

#[test]
fn a_crash_says_so_if_the_system_denies_the_promised_stack() {
    let folder = folder(&[("lift.in", LIFT), ("lift.out", "3"), ("sol", "read n; kill -SEGV $$")]);
    let mut shell = Command::new("sh");
    shell.args(["-c", r#"ulimit -s 8192; "$0" test lift.in --timeout=100 -- sh sol"#, BINARY]);
    shell.current_dir(&folder).assert().code(1).stdout(contains("allows only 8 MB of stack"));
}

#[test]
fn a_program_that_writes_without_end_is_stopped_and_told_why() {
    let source = r#"fn main() {
        std::io::read_to_string(std::io::stdin()).unwrap();
        for name in 0..300 {
            std::fs::write(format!("{name}.txt"), vec![b'x'; 1 << 20]).unwrap();
        }
    }"#;
    let why = || starts_with("WA").and(contains("stopped for writing 64 MB to files"));
    crate::building::judge("sol.rs", source, &["--timeout=100"], &[])
        .code(1)
        .stdout(why().and(contains("cause[writes-a-file]")));
    if cfg!(target_os = "linux") {
        let script =
            "head -c 200000 /dev/zero >&2; exec > big; head -c 300000000 /dev/zero; sleep 100";
        judge("100", script).code(1).stdout(why());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_child_that_leaves_the_group_cannot_hold_us_up() {
    // The child writes until we close its pipe.
    let script = "setsid sh -c 'touch out; while echo; do sleep 0.1; done' >&2 &
                  until [ -e out ]; do sleep 0.01; done; echo 3";
    judge("60", script).success();
}

#[test]
#[cfg(target_os = "linux")]
fn a_child_that_leaves_the_group_is_ended_too() {
    assert_eq!(exit_code_once_the_group_is_gone("0.1", "setsid sleep 900 & wait", ""), Some(1));
}

/// Starts `test` on a script that waits at a FIFO, and returns once it is waiting there.
fn start_waiting(launcher: &str) -> (tempfile::TempDir, std::process::Child, fs::File) {
    let folder = folder(&[("lift.in", LIFT), ("lift.out", "3\n")]);
    let fifo = folder.path().join("fifo");
    Command::new("mkfifo").arg(&fifo).assert().success();
    let mut command = Command::new(launcher);
    command.args([BINARY, "test", ".", "--timeout=600", "--", "cat", "fifo"]);
    command.env("LIFTMAZE_LOG", "debug");
    let child =
        command.current_dir(&folder).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    (folder, child, in_time(|| fs::File::create(fifo).unwrap()))
}

#[test]
fn nohup_is_honoured() {
    let (_folder, mut child, mut fifo) = start_waiting("nohup");
    send("HUP", child.id());
    fifo.write_all(b"3\n").unwrap();
    drop(fifo);
    assert_eq!(exit_code(&mut child), Some(0));
}

/// However slow the machine is, the time on the clock leaves out the pause.
#[test]
#[cfg(target_os = "linux")]
fn time_stands_still_between_ctrl_z_and_fg() {
    use std::time::{Duration, Instant};

    const PAUSE: Duration = Duration::from_secs(1);
    let started = Instant::now();
    let (_folder, mut child, mut fifo) = start_waiting("env");
    send("TSTP", child.id());
    let status = format!("/proc/{}/stat", child.id());
    crate::common::wait_until(&mut child, || fs::read_to_string(&status).unwrap().contains(") T "));
    std::thread::sleep(PAUSE);
    send("CONT", child.id());
    fifo.write_all(b"3\n").unwrap();
    drop(fifo);
    let trace = String::from_utf8(in_time(|| child.wait_with_output().unwrap()).stderr).unwrap();
    let clock = regex_lite::Regex::new(r"\(([\d.]+) (m?)s on the clock").unwrap();
    let (_, [number, milli]) = clock.captures(&trace).unwrap().extract();
    let seconds = number.parse::<f64>().unwrap() / if milli.is_empty() { 1.0 } else { 1000.0 };
    assert!(Duration::from_secs_f64(seconds) + PAUSE <= started.elapsed(), "{trace}");
}

#[test]
#[cfg(target_os = "linux")]
fn memory_is_the_programs_own_and_a_hog_is_stopped_near_the_limit() {
    // Holding this input makes liftmaze itself larger than the limit.
    let folder = folder(&[("lift.in", &"junk ".repeat(4 << 20)), ("lift.out", "3")]);
    test_in(&folder, &["--memory=16", "--", "echo", "3"]).success();
    fs::write(folder.path().join("lift.in"), LIFT).unwrap();
    let stopped = is_match(r"^MLE +\d+ ms +\d{2,3}\.\d MB");
    let hog = "read line; head -c 1500000000 /dev/zero | tail; true";
    test_in(&folder, &["--memory=16", "--timeout=60", "--", "sh", "-c", hog])
        .code(1)
        .stdout(stopped);
}

#[test]
#[cfg(target_os = "linux")]
fn a_hog_is_stopped_even_if_the_kernel_cuts_its_name_inside_a_character() {
    let folder = folder(&[("lift.in", LIFT), ("lift.out", "3")]);
    std::os::unix::fs::symlink("/bin/sh", folder.path().join("P1135奇怪的电梯")).unwrap();
    let script = "read line; x=$(head -c 40000000 /dev/zero | tr '\\0' x); sleep 600";
    test_in(&folder, &["--memory=16", "--timeout=60", "--", "./P1135奇怪的电梯", "-c", script])
        .code(1)
        .stdout(starts_with("MLE"));
}

#[test]
fn a_late_run_is_repeated_before_it_counts() {
    let folder = folder(&[("lift.in", LIFT), ("lift.out", "3")]);
    let mut test = liftmaze(&["test", ".", "--quiet", "--timeout=0.01", "--", "sleep", "900"]);
    let result = test.env("LIFTMAZE_LOG", "debug").current_dir(&folder).assert();
    result.code(1).stdout(contains("TLE 1")).stderr(contains("TLE; TimedOut").count(2));
}

#[test]
fn reading_through_dev_stdin_is_not_ignoring_it() {
    let folder = folder(&[("lift.in", LIFT), ("lift.out", "3\n")]);
    let has_read = contains("got `5 1 5`").and(contains("ignores-stdin").not());
    test_in(&folder, &["--", "cat", "/dev/stdin"]).code(1).stdout(has_read);
    test_in(&folder, &["--", "echo", "0"]).code(1).stdout(contains("cause[ignores-stdin]"));
}

#[test]
fn a_sanitizers_report_from_a_passing_program_is_pointed_out() {
    let script = "echo 3; echo 'sol.cpp:7:9: runtime error: index 5 out of bounds' >&2";
    judge("60", script)
        .success()
        .stdout(contains("a sanitizer wrote").and(contains("sol.cpp:7: index 5")));
}
