//! The maze's rules, as people get them wrong.

use std::cell::Cell;

use rand::RngExt;

use super::plant::staircase;
use crate::solver::{Bfs, Direction, Maze, Space, State, divides};
use crate::tools::problem::case::Case;
use crate::tools::problem::flaw::Flaw::{self, *};
use crate::tools::problem::flaw::Model;
use crate::tools::problem::shape::Rng;

pub const FLAWS: &[Flaw] = &[
    NoUp,
    NoLeft,
    StepBack,
    BackByValue,
    ExitByValue,
    UncheckedExit,
    ReversedCell,
    ReversedExit,
    MarksOnPush,
    MarksStart,
    MarksOnPop,
    FirstArrival,
];

pub fn answer(case: &Case, model: &Model) -> Option<usize> {
    let maze = Maze::of(case);
    let closed = vec![Cell::new(false); maze.cells.len()];
    closed[maze.entrance()].set(true);
    closed[maze.cell(1, 1)].set(model.has(MarksStart));
    let space = Flawed { maze, model, closed };
    Bfs::new().distance(&space, |state| space.maze.is_goal(state)).map(|moves| moves + 1)
}

struct Flawed<'a> {
    maze: Maze,
    model: &'a Model,
    /// The cells that may not be entered any more.
    closed: Vec<Cell<bool>>,
}

impl Space for Flawed<'_> {
    fn states(&self) -> usize {
        self.maze.states()
    }

    fn start(&self) -> usize {
        self.maze.start()
    }

    fn successors(&self, state: usize, mut visit: impl FnMut(usize, bool)) {
        let Self { maze, model, closed } = self;
        let here = State::from_number(state);
        closed[here.cell].update(|was| was || model.has(MarksOnPop));
        for &direction in &model.order {
            let next = maze.step(here.cell, Direction(direction));
            let sum = maze.sum(here);
            let value = maze.cells[next.cell];
            let is_exit = next.cell == maze.target;
            let fits = if model.has(if is_exit { ReversedExit } else { ReversedCell }) {
                value != 0 && u64::from(value).is_multiple_of(sum)
            } else {
                divides(value, sum)
            };
            let fits = fits || (is_exit && model.has(UncheckedExit));
            let looks_like_the_last = u64::from(value) + u64::from(maze.cells[here.cell]) == sum;
            let is_skipped = (direction == here.heading.reversed().0 && !model.has(StepBack))
                || (looks_like_the_last
                    && model.has(if is_exit { ExitByValue } else { BackByValue }))
                || (direction == 2 && model.has(NoLeft))
                || (direction == 3 && model.has(NoUp));
            if fits && !is_skipped && !closed[next.cell].get() {
                closed[next.cell].set(model.has(MarksOnPush));
                visit(next.number(), true);
            } else if is_exit && model.has(FirstArrival) {
                closed[next.cell].set(true);
            }
        }
    }
}

/// A maze with a route on which each sum divides the next cell. Without these, a reversed division
/// could not be told from a program that finds no routes at all.
pub fn rare_case(rng: &mut Rng) -> Case {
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
