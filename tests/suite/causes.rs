//! Every cause, on a Rust program that has that mistake. So these tests need only Rust.

use predicates::prelude::*;
use predicates::str::{contains, is_match};

use crate::common::{folder, named_causes, run_in, with_slips};

/// `stress` must name just this cause, once each of `slips` has been made in the right solution.
fn check(problem: &str, cause: &str, slips: &[(&str, &str)]) {
    let folder = folder(&[("sol.rs", &with_slips(problem, slips))]);
    let result =
        run_in(&folder, &format!("stress {problem} sol.rs --seed=1 --cases=60 --memory=100"));
    let report = String::from_utf8_lossy(&result.code(1).get_output().stderr).into_owned();
    assert_eq!(named_causes(&report), cause, "{report}");
}

const READ: &str = "io::read_to_string(io::stdin()).unwrap()";
const PRINT: &str = r#"println!("{answer}");"#;
const MARK: &str = "dist[next as usize] = presses + 1;";
const GOAL: &str = "if floor == b {";

#[test]
fn mistakes_in_reading_and_printing() {
    check("lift", "ignores-stdin", &[(READ, r#"std::fs::read_to_string("lift.in").unwrap()"#)]);
    let to_file = r#"std::fs::write("lift.out", format!("{answer}\n")).unwrap();"#;
    check("lift", "writes-a-file", &[(PRINT, to_file)]);
    check("maze", "blank-line", &[("head.is_empty()", "head == [0]")]);
    check("lift", "past-zero", &[("if n == 0", "if n < 0")]);
    check("lift", "one-case", &[(PRINT, &format!("{PRINT} return;"))]);
    check("lift", "output-format", &[("{answer}", "The answer is {answer}")]);
}

#[test]
fn mistakes_in_the_search() {
    check("lift", "endless", &[(MARK, ""), ("dist[a as usize] = 0;", "")]);
    check(
        "lift",
        "exponential",
        &[(MARK, ""), (GOAL, &format!("dist[floor as usize] = presses; {GOAL}"))],
    );
    check("lift", "memory-error", &[("[0; 205]", "[0; 9]")]);
    check("lift", "stale-state", &[("dist.fill(-1);", "")]);
    check("lift", "not-shortest", &[("pop_front", "pop_back")]);
}

#[test]
fn wrong_rules_of_the_lift() {
    check("lift", "goal-as-roof", &[("next <= n", "next <= b")]);
    check("lift", "floor-bounds", &[("next <= n", "next < n")]);
    check("lift", "index-shift", &[("1..=n", "0..n")]);
    let on_push = format!("{MARK} if next == b {{ answer = presses + 1; }}");
    check(
        "lift",
        "same-floor",
        &[(GOAL, "if answer != -1 {"), ("answer = presses;", ""), (MARK, &on_push)],
    );
    check("lift", "missing-direction", &[("floor - k", "floor + k")]);
    let neighbours =
        "(1..=n).filter(|&it| [k[it as usize], k[floor as usize]].contains(&(it - floor).abs()))";
    check(
        "lift",
        "two-way",
        &[("[floor + k[floor as usize], floor - k[floor as usize]]", neighbours)],
    );
    check("lift", "off-by-one", &[("(a, 0)", "(a, 1)")]);
    check("lift", "no-route-word", &[("answer = -1", "answer = 9999")]);
}

#[test]
fn wrong_rules_of_the_maze() {
    check("maze", "step-back", &[(" || heading == (-dx, -dy)", "")]);
    check(
        "maze",
        "back-by-value",
        &[(" || heading == (-dx, -dy)", ""), ("sum % value", "value != before && sum % value")],
    );
    check("maze", "cell-marks", &[("(nx, ny, dx, dy)", "(nx, ny)")]);
    let unchecked = (" && sum % t == 0", "");
    check("maze", "unchecked-exit", &[unchecked]);
    let gives_up = "return if sum % t == 0 { Some(moves + 1) } else { None };";
    check("maze", "first-arrival", &[unchecked, ("return Some(moves + 1);", gives_up)]);
    check("maze", "reversed-division", &[("sum % value", "value % sum")]);
}

#[test]
fn a_mistake_with_no_name_gets_plain_words_and_the_right_search() {
    let stress = |problem: &str, slips: &[(&str, &str)]| {
        let folder = folder(&[("sol.rs", &with_slips(problem, slips))]);
        run_in(&folder, &format!("stress {problem} sol.rs --seed=1 --cases=60")).code(1)
    };
    let levels = is_match(r"(?s)route .*distance 1: \(1,1\) right sum \d+\n.*to stderr").unwrap();
    stress("maze", &[("before + here", "before * here")])
        .stderr(contains("No known cause fits").and(levels));
    stress("lift", &[(PRINT, "")]).stderr(contains("but it printed nothing"));
    stress("lift", &[("dist.fill(-1)", "dist.fill(0)")])
        .stderr(contains("it prints -1 whenever A is not B"));
}
