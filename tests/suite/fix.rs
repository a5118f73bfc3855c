//! `liftmaze fix`. The tests that are not ignored need only Rust.

use std::fs;

use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::{contains, ends_with, is_match, starts_with};
use tempfile::TempDir;

use crate::common::{LIFT, folder, run_in, with_slips};

fn fix(folder: &TempDir, args: &str) -> Assert {
    run_in(folder, &format!("fix --seed=1 --cases=300 {args}"))
}

const BELOW_N: (&str, &str) = ("next <= n", "next < n");

#[test]
fn one_slip_is_shown_at_its_line_and_the_source_is_not_written() {
    let source = with_slips("lift", &[BELOW_N]);
    let folder = folder(&[("sol.rs", &source)]);
    fix(&folder, "lift sol.rs").success().stderr("").stdout(
        "sol.rs:30
-                if next > 0 && next < n && dist[next as usize] == -1 {
+                if next > 0 && next <= n && dist[next as usize] == -1 {
With this change it passes 300 cases.
",
    );
    assert_eq!(fs::read_to_string(folder.path().join("sol.rs")).unwrap(), source);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn the_output_keeps_every_other_byte_and_a_backup() {
    let save = |slips| {
        format!("\u{feff}{}", with_slips("lift", slips).replace("    ", "\t").replace('\n', "\r\n"))
    };
    let folder = folder(&[("sol.rs", &save(&[BELOW_N]))]);
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    fix(&folder, "lift sol.rs -o sol.rs").success().stderr(contains("kept as sol.rs.bak"));
    assert_eq!([read("sol.rs"), read("sol.rs.bak")], [save(&[]), save(&[BELOW_N])]);

    fix(&folder, "lift sol.rs -o new.rs")
        .success()
        .stdout(starts_with("It already passes 300 cases"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn a_file_that_is_saved_during_the_search_is_not_written_over() {
    let folder = folder(&[]);
    let path = folder.path().join("sol.rs");
    // The program plays the student: its first run saves the file.
    let save = format!("fn main() {{ let _ = std::fs::write({path:?}, \"newer\");");
    fs::write(&path, with_slips("lift", &[BELOW_N, ("fn main() {", &save)])).unwrap();
    fix(&folder, "lift sol.rs -o sol.rs")
        .code(2)
        .stdout(contains("next <= n"))
        .stderr(contains("sol.rs has changed since the search began, so nothing was written"));
    assert_eq!(fs::read_to_string(path).unwrap(), "newer");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn an_edit_that_switches_code_on_touches_no_file_of_the_user() {
    let folder = folder(&[("out.txt", "mine"), ("old.txt", "mine")]);
    let [out, old] = ["out.txt", "old.txt"].map(|name| folder.path().join(name));
    let local = format!(
        "fn main() {{ if 1 < 1 {{ std::fs::write({out:?}, []).ok(); std::fs::remove_file({old:?}).ok(); }}"
    );
    let slips = [BELOW_N, ("fn main() {", &local)];
    fs::write(folder.path().join("sol.rs"), with_slips("lift", &slips)).unwrap();
    fix(&folder, "lift sol.rs -o -").success().stdout(with_slips("lift", &slips[1..]));
    assert_eq!([out, old].map(|path| fs::read_to_string(path).unwrap()), ["mine"; 2]);
}

#[test]
fn two_slips_get_two_changes_and_no_third() {
    let folder =
        folder(&[("sol.rs", &with_slips("lift", &[BELOW_N, ("answer = -1", "answer = 0")]))]);
    let changes =
        r"^sol.rs:23\n.*\n.*answer = -1;\nsol.rs:30\n.*\n.*next <= n.*\nWith these 2 changes";
    fix(&folder, "lift sol.rs -o new.rs").success().stdout(is_match(changes).unwrap());
    assert_eq!(fs::read_to_string(folder.path().join("new.rs")).unwrap(), with_slips("lift", &[]));
}

#[test]
fn a_mistake_that_is_no_slip_gets_no_fix() {
    let guess = r#"fn main() {
        let text = std::io::read_to_string(std::io::stdin()).unwrap();
        let numbers: Vec<i32> = text.split_whitespace().map(|it| it.parse().unwrap()).collect();
        println!("{}", (numbers[2] - numbers[1]).abs());
    }"#;
    let large = format!("{guess}\n//{}", "x".repeat(64 << 10));
    let folder = folder(&[("sol.rs", guess), ("large.rs", &large)]);
    let says =
        is_match(r"^No fix found, after trying \d+ edits.\n.*larger than a slip.\n$").unwrap();
    fix(&folder, "lift sol.rs --single -o new.rs")
        .code(1)
        .stdout(says)
        .stderr(contains("liftmaze stress"));
    fix(&folder, "lift large.rs").code(1).stdout(contains("over 64 KB"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn only_a_source_that_compiles_can_be_fixed() {
    let folder = folder(&[("bad.rs", "fn main() { x }"), ("sol.pas", "")]);
    fs::write(folder.path().join("wide.java"), b"\xff\xfea\0").unwrap();
    fix(&folder, "lift bad.rs").code(1).stdout("").stderr(starts_with("CE"));
    for (args, error) in [
        ("lift -- python3 sol.py", "a command after `--` has none"),
        ("lift", "name one source file"),
        ("bad.rs", "name the problem"),
        ("lift sol.pas", "not a C, C++, Rust, Java or Python source"),
        ("lift none.cpp", "cannot read none.cpp"),
        ("lift wide.java", "save it as UTF-8"),
        ("lift bad.rs -o none/new.rs", "cannot write none/new.rs"),
        ("lift bad.rs -o .", "cannot write ."),
    ] {
        fix(&folder, args).code(2).stdout("").stderr(contains(error));
    }
}

#[test]
fn stress_and_test_end_with_the_command_for_a_source_that_compiles() {
    let wrong = with_slips("lift", &[BELOW_N]);
    let folder = folder(&[("sol.rs", &wrong), ("bad.rs", "fn"), ("1.in", LIFT), ("1.out", "3")]);
    let command = "To look for the line: liftmaze fix lift sol.rs --judge luogu\n";
    for subcommand in ["stress --cases=30", "test 1.in"] {
        run_in(&folder, &format!("{subcommand} sol.rs --judge luogu"))
            .code(1)
            .stderr(ends_with(command));
        run_in(&folder, &format!("{subcommand} bad.rs --judge luogu"))
            .code(1)
            .stderr(contains("fix").not());
    }
}

#[test]
#[cfg(unix)]
fn ctrl_c_leaves_nothing_behind() {
    let source = with_slips("maze", &[("(nx, ny, dx, dy)", "(nx, ny)")]);
    let folder = folder(&[("sol.rs", &source)]);
    let temporary = crate::common::folder(&[]);
    let mut command = std::process::Command::new(crate::common::BINARY);
    command.args(["fix", "maze", "sol.rs"]).env("TMPDIR", temporary.path());
    let mut child = command.current_dir(&folder).spawn().unwrap();
    // One folder is the source's own build, so by now edits are being built or run.
    while fs::read_dir(&temporary).unwrap().count() < 2 {
        std::thread::yield_now();
    }
    crate::common::send("INT", child.id());
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(fs::read_dir(&temporary).unwrap().count(), 0);
}

#[test]
#[cfg(unix)]
#[ignore = "needs gcc"]
fn a_temporary_folder_with_room_only_for_the_real_builds_is_an_error() {
    let compiler = r#"case "$*" in *" -w "*) head -c 20000000 /dev/zero > "$TMPDIR/big" || exit 1; esac
                      exec gcc "$@""#;
    let source = fs::read_to_string("tests/programs/lift-index-shift.c").unwrap();
    let folder = folder(&[("sol.c", &source), ("cc", compiler)]);
    let mut shell = assert_cmd::Command::new("sh");
    shell.args(["-c", r#"ulimit -f 10000; "$0" fix lift sol.c --cases=50"#, crate::common::BINARY]);
    shell.env("CC", "sh cc").current_dir(&folder).assert().code(2).stderr(contains("is full"));
}

#[test]
#[ignore = "needs g++"]
fn gbk_comments_survive_and_a_source_that_cannot_be_packed_is_still_fixed() {
    let right = fs::read_to_string("tests/programs/lift-own-allocator.cpp").unwrap();
    let save = |text: &str| [b"// \xb5\xe7\xcc\xdd <= 1\r\n", text.as_bytes()].concat();
    let folder = folder(&[]);
    fs::write(folder.path().join("sol.cpp"), save(&right.replace("v<=n", "v<n"))).unwrap();
    fix(&folder, "lift sol.cpp -o new.cpp").success();
    assert_eq!(fs::read(folder.path().join("new.cpp")).unwrap(), save(&right));
}
