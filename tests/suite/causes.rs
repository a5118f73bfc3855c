//! Every cause, on a Rust program that has that mistake. So these tests need only Rust.

use itertools::Itertools;
use predicates::prelude::*;
use predicates::str::contains;

use crate::common::{
    compile_together, folder, is_match, liftmaze, named_causes, unwrapped, with_slips,
};

type Slips<'a> = &'a [(&'a str, &'a str)];

/// The report of `stress` on each program, which is the right solution with some slips made in it.
fn reports(problem: &str, programs: &[Slips]) -> Vec<String> {
    let folder = folder(&[]);
    let sources = programs.iter().map(|slips| with_slips(problem, slips)).collect_vec();
    let executable = compile_together(folder.path(), &sources);
    let report = |index: usize| {
        let mut stress = liftmaze(&["stress", problem, "--seed=1", "--cases=60", "--memory=32"]);
        stress.arg("--").arg(&executable).arg(index.to_string()).current_dir(&folder);
        String::from_utf8(stress.assert().code(1).get_output().stderr.clone()).unwrap()
    };
    (0..programs.len()).map(report).collect()
}

/// `stress` must name just the cause of each row.
fn check(problem: &str, rows: &[(&str, Slips)]) {
    let (causes, programs): (Vec<_>, Vec<_>) = rows.iter().copied().unzip();
    for (cause, report) in causes.into_iter().zip(reports(problem, &programs)) {
        assert_eq!(named_causes(&report), cause, "{report}");
        assert!(!report.contains("a route where there is none"), "{report}");
        let findings =
            report.split("\n\n").filter(|it| it.contains("cause[") && !it.contains("other input"));
        for finding in findings {
            assert_eq!(finding.matches("cause[").count(), 1, "{report}");
            assert!(finding.lines().all(|line| line.len() <= 80), "{report}");
        }
    }
}

const READ: &str = "io::read_to_string(io::stdin()).unwrap()";
const PRINT: &str = r#"println!("{answer}");"#;
const MARK: &str = "dist[next as usize] = presses + 1;";
const GOAL: &str = "if floor == b {";

#[test]
fn mistakes_in_reading_and_printing() {
    let to_file = r#"std::fs::write("lift.out", format!("{answer}\n")).unwrap();"#;
    let rows: [(_, Slips); _] = [
        ("ignores-stdin", &[(READ, r#"std::fs::read_to_string("lift.in").unwrap()"#)]),
        ("writes-a-file", &[(PRINT, to_file)]),
        ("past-zero", &[("if n == 0", "if n < 0")]),
        ("one-case", &[(PRINT, &format!("{PRINT} return;"))]),
        ("output-format", &[("{answer}", "The answer is {answer}")]),
    ];
    check("lift", &rows);
}

#[test]
fn mistakes_in_the_search() {
    let in_a_thread = "fn main() { std::thread::spawn(solve).join().unwrap() } fn solve() {";
    let mark_on_pop = format!("dist[floor as usize] = presses; {GOAL}");
    let rows: [(_, Slips); _] = [
        ("endless", &[(MARK, ""), ("dist[a as usize] = 0;", "")]),
        ("exponential", &[(MARK, ""), (GOAL, &mark_on_pop)]),
        ("memory-error", &[("[0; 205]", "[0; 9]")]),
        ("memory-error", &[("[0; 205]", "[0; 9]"), ("fn main() {", in_a_thread)]),
        ("stale-state", &[("dist.fill(-1);", "")]),
        ("not-shortest", &[("pop_front", "pop_back")]),
    ];
    check("lift", &rows);
}

#[test]
fn wrong_rules_of_the_lift() {
    let on_push = format!("{MARK} if next == b {{ answer = presses + 1; }}");
    let moves = "[floor + k[floor as usize], floor - k[floor as usize]]";
    let neighbours =
        "(1..=n).filter(|&it| [k[it as usize], k[floor as usize]].contains(&(it - floor).abs()))";
    let rows: [(_, Slips); _] = [
        ("goal-as-roof", &[("next <= n", "next <= b")]),
        ("floor-bounds", &[("next <= n", "next < n")]),
        ("index-shift", &[("1..=n", "0..n")]),
        ("same-floor", &[(GOAL, "if answer != -1 {"), ("answer = presses;", ""), (MARK, &on_push)]),
        ("missing-direction", &[("floor - k", "floor + k")]),
        ("two-way", &[(moves, neighbours)]),
        ("off-by-one", &[("(a, 0)", "(a, 1)")]),
        ("no-route-word", &[("answer = -1", "answer = 9999")]),
    ];
    check("lift", &rows);
}

#[test]
fn mistakes_in_the_maze() {
    let steps_back = (" || heading == (-dx, -dy)", "");
    let unchecked = (" && sum % t == 0", "");
    let gives_up = "return if sum % t == 0 { Some(moves + 1) } else { None };";
    let rows: [(_, Slips); _] = [
        ("blank-line", &[("head.is_empty()", "head == [0]")]),
        ("step-back", &[steps_back]),
        ("back-by-value", &[steps_back, ("sum % value", "value != before && sum % value")]),
        ("cell-marks", &[("(nx, ny, dx, dy)", "(nx, ny)")]),
        ("unchecked-exit", &[unchecked]),
        ("first-arrival", &[unchecked, ("return Some(moves + 1);", gives_up)]),
        ("reversed-division", &[("sum % value", "value % sum")]),
    ];
    check("maze", &rows);
}

#[test]
fn a_lift_with_no_cause_is_shown_its_distances_and_its_first_wrong_move() {
    let push = "queue.push_back((next, presses + 1));";
    let down_is_free = "queue.push_back((next, presses + i32::from(next > floor)));";
    let test = "if next > 0 && next <= n && dist";
    let rows: [(Slips, &str); _] = [
        (&[(push, down_is_free)], "is one press, DOWN 1. Your program says `0`."),
        (&[(push, &format!("{push} break;"))], "is one press, DOWN 1. Your program says `-1`."),
        (
            &[(test, "let next = next.min(n); if next > 0 && dist")],
            "to floor 2, and no button makes it. From floor 1, UP 2 and DOWN 2 would leave the building.",
        ),
        (
            &[(test, "if presses < 2 && next > 0 && next <= n && dist")],
            "is 3 presses. Your program says `-1`. It gets each of these presses right alone, but not together:",
        ),
    ];
    let (programs, sentences): (Vec<_>, Vec<_>) = rows.into_iter().unzip();
    let reports = reports("lift", &programs);
    for (report, sentence) in reports.iter().zip(sentences) {
        assert!(
            unwrapped(report).contains(sentence) && named_causes(report).is_empty(),
            "{report}"
        );
        assert!(!report.contains("level by level"), "{report}");
    }
    let table = "  It was asked for each floor as B, with A = 2:
    floor          2   1   3
    right          0   1   1
    your program   0  -1   1
  From floor 2 to floor 1 is one press, DOWN 1. Your program says `-1`.";
    assert!(reports[1].contains(table), "{}", reports[1]);
}

#[test]
fn a_number_beside_the_answer_is_not_blamed_on_the_search() {
    let roof = ("next <= n", "next <= b");
    let rows: [(_, Slips); _] = [
        ("output-format", &[("{answer}", "{answer} presses in {n} floors")]),
        (
            "output-format",
            &[(
                PRINT,
                &format!(
                    r#"if answer < 0 {{ println!("cannot reach floor {{b}}") }} else {{ {PRINT} }}"#
                ),
            )],
        ),
        ("goal-as-roof output-format", &[roof, ("{answer}", r"\x1b[32m{answer}\x1b[0m")]),
        ("", &[(PRINT, &format!("{PRINT} if answer == 0 {{ println!(\"{{a}}\"); }}"))]),
        ("goal-as-roof output-format", &[roof, ("{answer}", "Case 1: {answer}")]),
        ("stale-state output-format", &[("dist.fill(-1);", ""), ("println", "print")]),
    ];
    check("lift", &rows);
}

#[test]
fn a_mistake_with_no_name_gets_plain_words_and_the_right_search() {
    let maze = reports("maze", &[&[("before + here", "before * here")]]);
    let levels = is_match(r"(?s)route .*distance 1: \(1,1\) right sum \d+\n.*to\s+stderr");
    assert!(contains("note: your program is wrong on").and(levels).eval(&maze[0]), "{}", maze[0]);

    let lift = reports("lift", &[&[(PRINT, "")], &[("dist.fill(-1)", "dist.fill(0)")]]);
    assert!(lift[0].contains("but it printed nothing"), "{}", lift[0]);
    assert!(unwrapped(&lift[1]).contains("it answers `-1` whenever A is not B"), "{}", lift[1]);
}
