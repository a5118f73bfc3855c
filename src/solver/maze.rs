//! Number Maze: the fewest moves across a grid where each cell entered must divide the sum of
//! the two before it, and no move goes straight back.
//!
//! The legal moves depend on the cell just left, so a state is `4 * cell + direction of arrival`,
//! with at most three moves. Directions go clockwise from right. O(N^2) time and memory.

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
    /// For each direction of arrival, what going back, left, ahead and right adds to a state.
    turns: [[usize; 4]; 4],
}

impl Maze {
    /// The cell at a row and column counted from 1; the border is at 0 and `side + 1`.
    pub fn cell(&self, row: usize, column: usize) -> usize {
        row * (self.side + 2) + column
    }

    /// The cell of S.
    pub fn entrance(&self) -> usize {
        self.cell(1, 0)
    }

    /// The cell of T.
    pub fn target(&self) -> usize {
        self.cell(self.side, self.side + 1)
    }

    /// The state after going back (0), left (1), ahead (2) or right (3).
    pub fn turn(&self, state: usize, way: usize) -> usize {
        state.wrapping_add(self.turns[state % 4][way])
    }

    /// The sum of the last two numbers stood on.
    pub fn sum(&self, state: usize) -> u64 {
        u64::from(self.cells[state / 4]) + u64::from(self.cells[self.turn(state, 0) / 4])
    }

    /// Completes a maze whose `cells` hold just the grid.
    pub fn frame(&mut self, side: usize, start: u32, target: u32) {
        let width = side + 2;
        let steps = [1, width, usize::MAX, width.wrapping_neg()];
        for (arrival, turns) in self.turns.iter_mut().enumerate() {
            for (way, turn) in turns.iter_mut().enumerate() {
                let direction = (arrival + 2 + way) % 4;
                *turn = (steps[direction] << 2 | direction).wrapping_sub(arrival);
            }
        }

        self.side = side;
        self.cells.resize(width * width, WALL);
        // The last row moves first, so that none is overwritten before its turn.
        for row in (1..=side).rev() {
            let first = self.cell(row, 1);
            self.cells.copy_within((row - 1) * side..row * side, first);
            self.cells[first - 2..first].fill(WALL);
        }
        let (entrance, exit) = (self.entrance(), self.target());
        self.cells[..entrance].fill(WALL);
        self.cells[entrance] = start;
        self.cells[exit] = target;
    }
}

impl Space for Maze {
    fn states(&self) -> usize {
        4 * self.cells.len()
    }

    fn start(&self) -> usize {
        4 * self.cell(1, 1)
    }

    #[inline]
    fn successors(&self, state: usize, mut visit: impl FnMut(usize, bool)) {
        let (left, ahead, right) = (self.turn(state, 1), self.turn(state, 2), self.turn(state, 3));
        let values = [self.cells[left / 4], self.cells[ahead / 4], self.cells[right / 4]];
        let legal = divide(self.sum(state), values);
        visit(left, legal[0]);
        visit(ahead, legal[1]);
        visit(right, legal[2]);
    }
}

/// Which of three values divide `sum`; a wall never does. Only small numbers make for long
/// searches in random mazes, and for those a table saves the divisions.
#[inline]
fn divide(sum: u64, [a, b, c]: [u32; 3]) -> [bool; 3] {
    if sum | u64::from(a | b | c) < 64 {
        let divides = |value: u32| DIVISORS[sum as usize] >> value & 1 == 1;
        [divides(a), divides(b), divides(c)]
    } else {
        let divides = |value: u32| sum.checked_rem(value.into()) == Some(0);
        [divides(a), divides(b), divides(c)]
    }
}

/// For each sum, a bit for each of its divisors.
static DIVISORS: [u64; 64] = {
    let (mut table, mut at) = ([0; 64], 64);
    while at < 64 * 64 {
        let (divisor, sum) = (at / 64, at % 64);
        table[sum] |= ((sum % divisor == 0) as u64) << divisor;
        at += 1;
    }
    table
};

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

        let side = side as usize;
        self.cells.clear();
        if let Some(stop) = input.row(side * side, 1, &mut self.cells)? {
            return Err(short_grid(input, stop, self.cells.len(), side));
        }
        self.frame(side, start, target);
        Ok(true)
    }

    fn is_goal(&self, state: usize) -> bool {
        state / 4 == self.target()
    }

    /// The last cell is entered from the left or from above, and T must divide one of those sums.
    fn is_hopeless(&self) -> bool {
        let (last, target) = (4 * self.cell(self.side, self.side), self.cells[self.target()]);
        (last..last + 2).all(|state| self.sum(state) % u64::from(target) != 0)
    }
}

fn short_grid<R: Read>(input: &Scanner<R>, stop: Stop, read: usize, side: usize) -> Error {
    let (name, all) = (cell_name(read / side + 1, read % side + 1), side * side);
    match stop {
        Stop::End => input.reject(format!(
            "expected {}, but the input ends after {} of {} cells",
            name, read, all
        )),
        Stop::BadToken => input.bad_token(&name),
        Stop::TooSmall => input.reject(format!("{} is 0; maze values must be positive", name)),
    }
}

pub fn cell_name(row: usize, column: usize) -> String {
    format!("the cell at row {}, column {}", row, column)
}
