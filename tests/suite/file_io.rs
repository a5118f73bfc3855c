//! `--file-io`.

use std::fs;

use predicates::prelude::*;
use predicates::str::{contains, starts_with};

use crate::common::{BINARY, LIFT, folder, liftmaze, replaced, run_in, unwrapped, with_slips};
use crate::programs::source;

const READS: (&str, &str) =
    ("io::read_to_string(io::stdin())", r#"std::fs::read_to_string("lift.in")"#);
const WRITES: (&str, &str) =
    (r#"println!("{answer}");"#, r#"std::fs::write("lift.out", format!("{answer}\n")).unwrap();"#);
const OPTIONS: &str = "--judge=luogu --file-io=lift";

#[test]
fn a_right_program_passes_and_the_users_own_files_stay() {
    let source = with_slips("lift", &[READS, WRITES]);
    let folder = folder(&[("lift.in", LIFT), ("lift.out", "3"), ("sol.rs", &source)]);
    run_in(&folder, &format!("test lift.in sol.rs {OPTIONS}")).success();
    run_in(&folder, &format!("stress sol.rs --cases=30 {OPTIONS}")).success();
    run_in(&folder, "test lift.in sol.rs --judge=luogu").code(1).stdout(contains("--file-io"));

    let mut command = liftmaze(&["test", "lift.in", "--file-io=lift", "--", BINARY, "lift"]);
    command.current_dir(&folder).assert().code(2).stderr(contains("needs a source file"));
    let texts =
        ["lift.in", "lift.out"].map(|name| fs::read_to_string(folder.path().join(name)).unwrap());
    assert_eq!(texts, [LIFT, "3"]);
}

#[test]
fn a_program_that_uses_something_else_is_told_what() {
    let other_file = WRITES.1.replace("lift.out", "out.txt");
    for (slips, reads_stdin, output) in [
        (&[READS][..], false, "It prints to stdout"),
        (&[WRITES], true, "The input is in lift.in"),
        (&[], true, "It prints to stdout"),
        (&[READS, (WRITES.0, &other_file)], false, "It writes out.txt, but only lift.out"),
    ] {
        let source = with_slips("lift", slips);
        let folder = folder(&[("lift.in", LIFT), ("lift.out", "3"), ("sol.rs", &source)]);
        let result = run_in(&folder, &format!("test lift.in sol.rs {OPTIONS}")).code(1);
        let report = unwrapped(&String::from_utf8_lossy(&result.get_output().stdout));
        assert!(
            report.contains("wrote nothing to lift.out") && report.contains(output),
            "{report}"
        );
        assert_eq!(report.contains("It reads stdin"), reads_stdin, "{report}");
    }
}

#[test]
fn a_cause_and_a_fix_are_found_as_without_it() {
    let source = with_slips("lift", &[READS, WRITES, ("next <= n", "next < n")]);
    let folder = folder(&[("sol.rs", &source)]);
    run_in(&folder, &format!("fix sol.rs --seed=1 --cases=60 --give-up-after=1e9 {OPTIONS}"))
        .success()
        .stdout(contains("next <= n"))
        .stderr(contains("cause[floor-bounds]"));
}

#[test]
#[ignore = "needs g++"]
fn the_checked_build_works_as_without_it() {
    let late =
        ("next >= 1 && next <= n && steps[next] < 0", "steps[next] < 0 && next >= 1 && next <= n");
    let folder = folder(&[("sol.cpp", &replaced(source("lift-file-io.cpp"), &[late]))]);
    run_in(&folder, &format!("stress sol.cpp --seed=1 --cases=60 {OPTIONS}")).code(1).stderr(
        starts_with("UB").and(contains("sol.cpp:15: index")).and(contains("--file-io=lift")),
    );
}

#[test]
fn the_name_must_be_plain() {
    for name in ["../lift", "a/b", r"a\b", "C:lift", "lift.in", "NUL", ""] {
        let mut stress = liftmaze(&["stress", "lift", "sol.rs", "--file-io", name]);
        stress.assert().code(2).stderr(contains("a plain name"));
    }
}
