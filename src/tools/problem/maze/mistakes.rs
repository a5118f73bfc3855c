//! The maze's rules, as people get them wrong.

use std::cell::Cell;

use itertools::{Itertools, iproduct};
use rand::RngExt;

use super::plant::staircase;
use crate::solver::bfs::Bfs;
use crate::solver::maze::{Maze, State, divides};
use crate::solver::search::Space;
use crate::tools::problem::case::Case;
use crate::tools::problem::mistake::{Mistake, Mistakes, Variant};
use crate::tools::problem::shape::Rng;

pub const MISTAKES: Mistakes = Mistakes { variants, no_move: None, telling_case };

static STEP_BACK: Mistake = Mistake {
    name: "step-back",
    advice: "your program seems to step straight back into the cell that it just left. The rules \
             forbid that move, so skip it.",
};

static CELL_MARKS: Mistake = Mistake {
    name: "cell-marks",
    advice: "your program seems to enter each cell only once, but a route may need a cell twice. \
             Mark a cell together with the direction of arrival.",
};

static UNCHECKED_EXIT: Mistake = Mistake {
    name: "unchecked-exit",
    advice: "your program seems to enter T without a check. T must divide the sum of the last two \
             numbers, like any cell.",
};

static REVERSED_DIVISION: Mistake = Mistake {
    name: "reversed-division",
    advice: "your program seems to divide the wrong way round. Test `sum % cell == 0`, not \
             `cell % sum == 0`.",
};

/// The default is the real rules.
#[derive(Clone, Copy, Default)]
pub struct Rules {
    step_back: bool,
    unchecked_exit: bool,
    /// Whether the division is reversed for a move into a cell, and for the move into T.
    reversed: [bool; 2],
    /// When whole cells are marked, the order in which directions are tried matters.
    cell_marks: Option<(Marking, [usize; 4])>,
}

/// When a cell is marked.
#[derive(Clone, Copy, PartialEq)]
enum Marking {
    Push,
    PushButNotTheStart,
    Pop,
}

impl Rules {
    pub fn with_step_back() -> Self {
        Self { step_back: true, ..Self::default() }
    }

    pub fn answer(self, case: &Case) -> Option<usize> {
        let maze = Maze::of(case);
        let marked = vec![Cell::new(false); maze.cells.len()];
        let start_is_marked = matches!(self.cell_marks, Some((Marking::Push, _)));
        marked[maze.cell(1, 1)].set(start_is_marked);
        let space = Mistaken { maze, rules: self, marked };
        Bfs::new().distance(&space, |state| space.maze.is_goal(state)).map(|moves| moves + 1)
    }

    fn mistakes(self) -> Vec<&'static Mistake> {
        let made = [
            (self.step_back, &STEP_BACK),
            (self.cell_marks.is_some(), &CELL_MARKS),
            (self.unchecked_exit, &UNCHECKED_EXIT),
            (self.reversed[0], &REVERSED_DIVISION),
        ];
        made.into_iter().filter_map(|(is_made, mistake)| is_made.then_some(mistake)).collect()
    }
}

struct Mistaken {
    maze: Maze,
    rules: Rules,
    marked: Vec<Cell<bool>>,
}

impl Space for Mistaken {
    fn states(&self) -> usize {
        self.maze.states()
    }

    fn start(&self) -> usize {
        self.maze.start()
    }

    fn successors(&self, state: usize, mut visit: impl FnMut(usize, bool)) {
        let (Self { maze, rules, marked }, here) = (self, State::from_number(state));
        let (marking, order) = rules.cell_marks.unzip();
        marked[here.cell].update(|was| was || marking == Some(Marking::Pop));
        for direction in order.unwrap_or([0, 1, 2, 3]) {
            let quarters = (4 + direction - here.heading.0) % 4;
            let (next, sum) = (maze.step(here, quarters), maze.sum(here));
            let (value, is_exit) = (maze.cells[next.cell], next.cell == maze.target);
            let fits = match rules.reversed[usize::from(is_exit)] {
                _ if is_exit && rules.unchecked_exit => true,
                true => value != 0 && u64::from(value).is_multiple_of(sum),
                false => divides(value, sum),
            };
            let is_open = next.cell != maze.entrance() && !marked[next.cell].get();
            if fits && is_open && (quarters != 2 || rules.step_back) {
                marked[next.cell].set(marking.is_some_and(|marking| marking != Marking::Pop));
                visit(next.number(), true);
            }
        }
    }
}

/// Every combination of the mistakes.
fn variants() -> Vec<Variant> {
    let markings = [Marking::Push, Marking::PushButNotTheStart, Marking::Pop];
    let orders = (0..4).permutations(4).map(|order| [order[0], order[1], order[2], order[3]]);
    let marks = [None].into_iter().chain(iproduct!(markings, orders).map(Some));
    let divisions = [[false, false], [true, true], [true, false]];
    iproduct!([false, true], [false, true], divisions, marks)
        .map(|(step_back, unchecked_exit, reversed, cell_marks)| Rules {
            step_back,
            unchecked_exit,
            reversed,
            cell_marks,
        })
        .filter(|rules| !rules.mistakes().is_empty())
        .map(|rules| Variant {
            mistakes: rules.mistakes(),
            answer: Box::new(move |case| rules.answer(case)),
        })
        .collect()
}

/// A maze with a route on which each sum divides the next cell. Without these, a reversed division
/// could not be told from a program that finds no routes at all.
fn telling_case(rng: &mut Rng) -> Case {
    let side = rng.random_range(2..=3);
    let values = (0..side * side).map(|_| rng.random_range(1..=9)).collect();
    let mut case = Case { size: side, ends: [rng.random_range(1..=3), 1], values };
    let mut last_two = [case.ends[0], case.values[0]];
    for cell in staircase(rng, side).into_iter().skip(1) {
        case.values[cell] = (last_two[0] + last_two[1]) * rng.random_range(1..=2);
        last_two = [last_two[1], case.values[cell]];
    }
    case.ends[1] = (last_two[0] + last_two[1]) * rng.random_range(1..=2);
    case
}
