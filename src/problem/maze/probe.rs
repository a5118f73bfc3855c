//! Whether a small maze turns on one particular rule.

use crate::problem::{Case, Solver};
use crate::solver::bfs::Space;
use crate::solver::maze::Maze;
use crate::solver::run::Problem;

/// Whether there is a route, and every route enters some cell twice. It tries every route that
/// does not, so the maze must be small.
pub fn must_revisit(solver: &mut Solver<Maze>, case: &Case) -> bool {
    fn escapes(maze: &Maze, state: usize, entered: u64) -> bool {
        let entered = entered | 1 << (state / 4);
        let mut found = maze.is_goal(state);
        maze.successors(state, |next, legal| {
            found =
                found || (legal && entered >> (next / 4) & 1 == 0 && escapes(maze, next, entered));
        });
        found
    }
    assert!(case.size <= 6, "a cell of the bordered grid is one bit of a u64");
    solver.answer(case).is_some() && !escapes(&solver.loaded, solver.loaded.start(), 0)
}

/// Whether there is no route, but would be if a move could go straight back.
pub fn needs_a_step_back(solver: &mut Solver<Maze>, case: &Case) -> bool {
    solver.answer(case).is_none() && {
        let maze = &solver.loaded;
        solver.bfs.distance(&WithStepBack(maze), |state| maze.is_goal(state)).is_some()
    }
}

struct WithStepBack<'a>(&'a Maze);

impl Space for WithStepBack<'_> {
    fn states(&self) -> usize {
        self.0.states()
    }

    fn start(&self) -> usize {
        self.0.start()
    }

    fn successors(&self, state: usize, mut visit: impl FnMut(usize, bool)) {
        let maze = self.0;
        if state / 4 == maze.entrance() {
            return;
        }
        maze.successors(state, &mut visit);
        let back = maze.turn(state, 0);
        visit(back, maze.sum(state).is_multiple_of(maze.cells[back / 4].into()));
    }
}
