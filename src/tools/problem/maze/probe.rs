//! Whether the answer of a small maze depends on one particular rule.

use super::flawed;
use super::grid::answer;
use crate::solver::{Maze, Space, State};
use crate::tools::problem::case::Case;
use crate::tools::problem::flaw::{Flaw, Model};

/// Whether there is a route, and every route enters some cell twice. It tries every route that
/// does not, so the maze must be small.
pub fn must_revisit(case: &Case) -> bool {
    fn escapes(maze: &Maze, state: usize, entered: u64) -> bool {
        let bit = |state: usize| 1 << State::from_number(state).cell;
        let entered = entered | bit(state);
        let mut found = maze.is_goal(state);
        maze.successors(state, |next, legal| {
            found = found || (legal && entered & bit(next) == 0 && escapes(maze, next, entered));
        });
        found
    }
    assert!(case.size <= 6, "a cell of the bordered grid is one bit of a u64");
    answer(case).is_some() && {
        let maze = Maze::of(case);
        !escapes(&maze, maze.start(), 0)
    }
}

/// Whether there is no route, but would be if a move could go straight back.
pub fn needs_a_step_back(case: &Case) -> bool {
    answer(case).is_none()
        && Model::all_with(&[Flaw::StepBack]).any(|model| flawed::answer(case, &model).is_some())
}
