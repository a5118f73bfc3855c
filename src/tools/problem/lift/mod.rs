//! The lift, for the tools.

mod board;
mod explain;
mod flawed;
mod generate;
mod simplify;
mod validate;

use super::definition::{Problem, Submission};
use crate::input::lift::NO_ROUTE;
use crate::solver::lift::{Lift, MAX_FLOORS};

pub static PROBLEM: Problem = Problem {
    name: "lift",
    title: "A strange lift",
    question: "the fewest presses from floor A to floor B",
    format: "\
Lift input: `N A B`, then the number K of each of the N floors. Cases repeat
until a `0` or the end of input. The answer is the fewest presses, or -1.

    5 1 5
    3 3 1 2 5
    0                 prints 3",
    state: "a floor",
    no_route: NO_ROUTE,
    has_word_option: false,
    tiny_size: 6,
    stated_size: validate::STATED_FLOORS as usize,
    max_size: MAX_FLOORS as usize,
    dimensions: 1,
    case_end: "",
    file_end: "0\n",
    examples: ["5 1 5  3 3 1 2 5", "3 1 2  2 1 3", "4 2 3  4 1 4 4"],
    boundaries: generate::boundaries,
    flaws: flawed::FLAWS,
    flawed_answer: flawed::answer,
    telling_case: flawed::telling_case,
    submission: Submission {
        rules: include_str!("../../../solver/lift.rs"),
        main: include_str!("submission.rs"),
        cpp: include_str!("submission.cpp"),
    },
    board: || Box::new(Lift::default()),
    validate: validate::file,
    generate: generate::case,
    crowded_case: generate::crowded,
    simplify: simplify::candidates,
};
