//! Number Maze: the fewest moves across a grid where each cell entered must divide the sum of
//! the two before it, and no move goes straight back.
//!
//! The legal moves depend on the cell just left, so a state is `4 * cell + direction of arrival`,
//! with at most three moves. O(N^2) time and memory.

use std::io::Read;

use super::bfs::Space;
use super::error::Error;
use super::run::Problem;
use super::scan::{Scanner, Stop};

pub const MAX_SIDE: u32 = 10_000;
pub const ZERO_SIDE: &str = "N is 0, but must be at least 1; maze input has no closing `0`";

const WALL: u32 = 0;

#[derive(Default)]
pub struct Maze {
    pub side: usize,
    /// The grid row by row, in a border of walls. S and T stand in the border as ordinary cells.
    /// The search may therefore step into S, but only the forbidden step back leads out again.
    pub cells: Vec<u32>,
}

impl Maze {
    /// The cell at a row and column counted from 1; the border is at 0 and `side + 1`.
    pub fn cell(&self, row: usize, column: usize) -> usize {
        row * (self.side + 2) + column
    }

    pub fn target(&self) -> usize {
        self.cell(self.side, self.side + 1)
    }

    /// The cell beside `cell`. Directions go clockwise from right, modulo 4.
    pub fn neighbour(&self, cell: usize, direction: usize) -> usize {
        let width = self.side + 2;
        cell.wrapping_add([1, width, usize::MAX, width.wrapping_neg()][direction % 4])
    }

    /// The sum of the last two numbers stood on.
    pub fn sum(&self, state: usize) -> u64 {
        let behind = self.neighbour(state / 4, state + 2);
        u64::from(self.cells[state / 4]) + u64::from(self.cells[behind])
    }

    fn add_walls(&mut self, count: usize) {
        self.cells.resize(self.cells.len() + count, WALL);
    }

    fn short_row<R: Read>(&self, input: &Scanner<R>, stop: Stop, row: usize) -> Error {
        let column = self.cells.len() - self.cell(row, 0);
        let name = cell_name(row, column);
        match stop {
            Stop::End => input.reject(format!(
                "expected {}, but the input ends after {} of {} cells",
                name,
                (row - 1) * self.side + column - 1,
                self.side * self.side
            )),
            Stop::BadToken => input.bad_token(&name),
            Stop::TooSmall => input.reject(format!("{} is 0; maze values must be positive", name)),
        }
    }
}

impl Space for Maze {
    fn states(&self) -> usize {
        4 * self.cells.len()
    }

    fn start(&self) -> usize {
        4 * self.cell(1, 1)
    }

    fn successors(&self, state: usize, mut visit: impl FnMut(usize)) {
        let sum = self.sum(state);
        for turn in &[0, 1, 3] {
            let direction = (state + turn) % 4;
            let next = self.neighbour(state / 4, direction);
            if sum.checked_rem(u64::from(self.cells[next])) == Some(0) {
                visit(4 * next + direction);
            }
        }
    }
}

impl Problem for Maze {
    const UNREACHABLE: &'static str = "impossible";
    const FREE_MOVES: usize = 1;

    fn read<R: Read>(&mut self, input: &mut Scanner<R>) -> Result<bool, Error> {
        let side = input.number("N (the grid's side)")?;
        if side == 0 {
            return Err(input.reject(ZERO_SIDE.to_string()));
        }
        if side > MAX_SIDE {
            return Err(
                input.reject(format!("N is {}, above the limit of {} rows", side, MAX_SIDE))
            );
        }
        let start = input.number("S (the start)")?;
        let target = input.number("T (the target)")?;
        if target == 0 {
            return Err(input.reject("T is 0; the target must be positive".to_string()));
        }

        self.side = side as usize;
        self.cells.clear();
        self.add_walls(self.side + 1);
        for row in 1..=self.side {
            self.add_walls(2);
            if let Some(stop) = input.row(self.side, 1, &mut self.cells)? {
                return Err(self.short_row(input, stop, row));
            }
        }
        self.cells.push(target);
        self.add_walls(self.side + 2);
        self.cells[self.side + 2] = start;
        Ok(true)
    }

    fn is_goal(&self, state: usize) -> bool {
        state / 4 == self.target()
    }
}

pub fn cell_name(row: usize, column: usize) -> String {
    format!("the cell at row {}, column {}", row, column)
}
