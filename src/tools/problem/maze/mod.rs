//! The maze, for the tools.

mod board;
mod draw;
mod explain;
mod flawed;
mod generate;
mod grid;
mod plant;
mod probe;
mod simplify;
mod validate;

use super::definition::{Problem, Submission};
use crate::solver::maze::{MAX_SIDE, Maze};

pub static PROBLEM: Problem = Problem {
    name: "maze",
    title: "Number Maze",
    question: "the fewest moves from S to T",
    format: "\
Maze input: `N S T`, then N rows of N numbers. Cases repeat until the end of
input. The answer is the fewest moves, or `impossible`.

    3 2 13
    6 4 3
    8 7 5
    2 11 2            prints 10",
    state: "a (row,column) counted from 1, the direction of the move into it, and the sum that the next \
            number must divide",
    no_route: "impossible",
    has_word_option: true,
    tiny_size: 3,
    stated_size: validate::STATED_SIDE as usize,
    max_size: MAX_SIDE as usize,
    dimensions: 2,
    case_end: "\n",
    file_end: "",
    examples: ["3 2 13  6 4 3  8 7 5  2 11 2", "2 1 1  1 5  7 3", "1 1 2  1"],
    boundaries: generate::boundaries,
    flaws: flawed::FLAWS,
    flawed_answer: flawed::answer,
    telling_case: flawed::telling_case,
    submission: Submission {
        rules: include_str!("../../../solver/maze.rs"),
        main: include_str!("submission.rs"),
        cpp: include_str!("submission.cpp"),
    },
    board: || Box::new(Maze::default()),
    validate: validate::file,
    generate: generate::case,
    crowded_case: generate::crowded,
    simplify: simplify::candidates,
};
