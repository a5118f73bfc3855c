//! What the tools need of a `Maze`, and a submission does not.

use crate::solver::{Direction, Maze, Search, State};
use crate::tools::problem::case::Case;

impl Maze {
    pub fn of(case: &Case) -> Self {
        let mut maze = Self::default();
        maze.cells.reserve_exact((case.size + 2).pow(2));
        maze.begin(case.size, case.ends[0]);
        for row in case.values.chunks(case.size) {
            maze.cells.extend(row);
            maze.end_row();
        }
        maze.finish(case.ends[1]);
        maze
    }

    pub fn to_case(&self) -> Case {
        let ends = [self.cells[self.entrance()], self.cells[self.target]];
        Case { size: self.side, ends, values: self.grid().map(|cell| self.cells[cell]).collect() }
    }

    /// The cell of S.
    pub fn entrance(&self) -> usize {
        self.cell(1, 0)
    }

    /// The cells inside the border, row by row.
    pub fn grid(&self) -> impl Iterator<Item = usize> {
        (1..=self.side).flat_map(|row| self.cell(row, 1)..=self.cell(row, self.side))
    }
}

/// The four states of a cell.
pub fn arrivals(cell: usize) -> impl Iterator<Item = State> {
    (0..4).map(move |quarters| State { cell, heading: Direction(quarters) })
}

pub fn answer(case: &Case) -> Option<usize> {
    Maze::of(case).answer(&mut Search::default())
}
