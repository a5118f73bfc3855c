//! `LIFTMAZE_LOG=debug`.

use predicates::prelude::*;
use predicates::str::contains;

use crate::common::{LIFT, folder, is_match, liftmaze, with_slips};

const TRACE_LINE: &str = r"(?m)^\[ *\d+\.\d{3} [a-z_:]+\] ";

#[test]
fn a_trace_tells_of_builds_runs_and_causes_and_changes_nothing_else() {
    let folder = folder(&[("sol.rs", &with_slips("lift", &[("next <= n", "next < n")]))]);
    let mut stress = liftmaze(&["stress", "lift", "sol.rs", "--seed=1", "--cases=60"]);
    stress.current_dir(&folder);
    let plain = stress.assert().code(1).stderr(is_match(TRACE_LINE).not()).get_output().clone();

    let traced = stress.env("LIFTMAZE_LOG", "debug").assert().code(1).stdout(plain.stdout);
    traced
        .stderr(is_match(TRACE_LINE))
        .stderr(is_match(r"rustc\S* .* -O .*: Finished after"))
        .stderr(is_match(r" on 1 case with N up to \d+, allowed .* and 1024.0 MB: WA; Finished"))
        .stderr(contains("] Does it work only without the closing `0`? No."))
        .stderr(contains("] the model has these mistakes: [FloorBounds]"))
        .stderr(contains("cause[floor-bounds]"));
}

#[test]
fn a_trace_gives_the_reason_for_another_dialect() {
    let source = r#"fn main() { let gen = 3; println!("{gen}"); }"#;
    let folder = folder(&[("lift.in", LIFT), ("lift.out", "3"), ("sol.rs", source)]);
    let mut test = liftmaze(&["test", "lift.in", "sol.rs", "--judge=luogu"]);
    let traced = test.env("LIFTMAZE_LOG", "debug").current_dir(&folder).assert().success();
    traced.stderr(is_match(
        r"(?s)2024.*: Exited\(1\).*rustc said: error.*other dialects are tried.*2021.*: Finished",
    ));
}

#[test]
fn solving_is_not_traced() {
    let mut lift = liftmaze(&["lift"]);
    let traced = lift.env("LIFTMAZE_LOG", "debug").write_stdin(LIFT).assert().success();
    traced.stdout("3\n").stderr(is_match(r"^\[.*\] version .* lift\n$"));
}

#[test]
#[cfg(unix)]
fn what_a_tool_says_stays_text_in_a_trace() {
    let folder = folder(&[("sol.c", ""), ("cc", r"printf '\033[2J'; exit 1")]);
    let mut stress = liftmaze(&["stress", "lift", "sol.c"]);
    stress.env("LIFTMAZE_LOG", "debug").env("CC", "sh cc").current_dir(&folder);
    stress.assert().code(2).stderr(contains(r"sh said: \u{1b}[2J").and(contains("\x1b").not()));
}
