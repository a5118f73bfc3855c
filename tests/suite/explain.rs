//! `--explain`.

use predicates::prelude::*;
use predicates::str::contains;

use crate::common::{LIFT, MAZE, run, stdout};

#[test]
fn a_lift_route_lists_each_press() {
    run(&["lift", "--explain"], format!("{LIFT}1 7 7 0")).success().stdout(
        "\
Case 1: 3
  1 → 4 → 2 → 5

  1. UP   3 from floor 1 to floor 4
  2. DOWN 2 from floor 4 to floor 2
  3. UP   3 from floor 2 to floor 5

Case 2: 0
  A and B are both floor 7, so no press is needed.
",
    );
}

#[test]
fn a_maze_route_is_drawn_and_justified() {
    run(&["maze", "--explain"], MAZE).success().stdout(
        "\
Case 1: 10
  2 → 6 → 8 → 7 → 5 → 3 → 4 → 7 → 11 → 2 → 13

  S 2 →  6    4 ←  3
         ↓    ↓    ↑
         8 → [7]→  5
              ↓
         2   11 →  2 → 13 T

  The route enters a [cell] more than once.

   1. right to row 1, column 1  the first move is free
   2. down  to row 2, column 1  2 + 6 = 8, divisible by 8
   3. right to row 2, column 2  6 + 8 = 14, divisible by 7
   4. right to row 2, column 3  8 + 7 = 15, divisible by 5
   5. up    to row 1, column 3  7 + 5 = 12, divisible by 3
   6. left  to row 1, column 2  5 + 3 = 8, divisible by 4
   7. down  to row 2, column 2  3 + 4 = 7, divisible by 7
   8. down  to row 3, column 2  4 + 7 = 11, divisible by 11
   9. right to row 3, column 3  7 + 11 = 18, divisible by 2
  10. right to T                11 + 2 = 13, divisible by 13
",
    );
}

#[test]
fn a_dead_end_shows_what_is_reached_and_why_the_goal_is_not() {
    for (problem, input, reached, why) in [
        ("lift", "5 1 3 1 2 0 0 0", "3 of 5 floors: 1-2 and 4.", "No floor has a button"),
        ("lift", "3 1 3 0 1 0", "1 of 3 floors: 1.", "Only floor 2 leads to floor 3"),
        ("lift", "4 1 3 0 1 0 1", "1 of 4 floors", "Only floors 2 and 4 lead to floor 3"),
        ("lift", "2 1 3 1 1", "2 of 2 floors", "Floor 3 does not exist"),
        ("lift", "2 3 1 1 1", "from floor 3 to floor 1", "Floor 3 does not exist"),
        ("maze", "2 1 1 1 2 5 5", "  S 1  [1] [2]\n        5   5   1 T\n", "never reached"),
        ("maze", "1 2 4 3", "1 of 1 cell ", "only with sum 5, which 4 does not divide"),
        ("maze", "2 1 13 1 1 2 1", "4 of 4 cells", "sums 2 and 3, and 13 divides neither"),
    ] {
        run(&[problem, "--explain"], input).success().stdout(contains(reached).and(contains(why)));
    }
}

#[test]
fn large_cases_are_summarised() {
    let ones = "1 ".repeat(90_000);
    for (problem, header, summary) in [
        ("lift", "90000 1 90000", "... 89979 more ..."),
        ("maze", "300 1 1", "The 300 x 300 grid is too large to draw."),
        ("maze", "300 1 3", "90000 of 90000 cells can be reached"),
    ] {
        let text = stdout(run(&[problem, "--explain"], format!("{header} {ones}")));
        assert!(text.contains(summary) && text.len() < 3000, "{text}");
    }
}
