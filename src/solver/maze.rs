//! Number Maze: the fewest moves from S to T across a grid. Each number that we step on must
//! divide the sum of the two before it, and no move may go straight back.
//!
//! The legal moves depend on the cell that we just left, so a cell may be worth entering twice,
//! from two sides. A state is therefore a cell together with a direction of arrival. A
//! breadth-first search over those states takes O(N^2) time and memory.
//!
//! Three tricks make it short and fast:
//!
//! - The grid has a border of walls, so no move needs a test for the edge. S and T stand in the
//!   border. The search may step into S, but only the forbidden step back leads out again.
//! - Division is slow, so the divisors of small sums come from a table.
//! - T can be entered with only two sums. If it divides neither, there is no need to search.

use super::search::{Search, Space};

pub const MAX_SIDE: u32 = 10_000;
const WALL: u32 = 0;

/// Right, down, left or up, as the number of quarter turns clockwise from right.
#[derive(Clone, Copy)]
pub struct Direction(pub usize);
const RIGHT: Direction = Direction(0);
const DOWN: Direction = Direction(1);

impl Direction {
    pub fn turned_right(self) -> Direction {
        Direction((self.0 + 1) % 4)
    }

    pub fn reversed(self) -> Direction {
        Direction((self.0 + 2) % 4)
    }

    pub fn turned_left(self) -> Direction {
        Direction((self.0 + 3) % 4)
    }
}

/// A cell, and the direction of the move that entered it.
#[derive(Clone, Copy)]
pub struct State {
    pub cell: usize,
    pub heading: Direction,
}

impl State {
    /// The search knows a state by a number. Each cell has four numbers in a row.
    pub fn number(self) -> usize {
        4 * self.cell + self.heading.0
    }

    pub fn from_number(number: usize) -> State {
        let cell = number / 4;
        let heading = Direction(number % 4);
        State { cell, heading }
    }
}

#[derive(Default)]
pub struct Maze {
    pub side: usize,
    /// The grid and its border, row by row.
    pub cells: Vec<u32>,
    /// The cell of T.
    pub target: usize,
    /// For each direction, what a move adds to the index of a cell.
    steps: [isize; 4],
}

impl Maze {
    /// Begins a new case. Push each row to `cells` and call `end_row`, then call `finish`.
    pub fn begin(&mut self, side: usize, start: u32) {
        let width = side + 2;
        self.side = side;
        self.steps = [1, width as isize, -1, -(width as isize)];
        self.cells.clear();
        self.cells.resize(width, WALL);
        self.cells.push(start);
    }

    /// Adds the wall to the right of a row, and the wall to the left of the next row.
    pub fn end_row(&mut self) {
        self.cells.extend_from_slice(&[WALL, WALL]);
    }

    pub fn finish(&mut self, target: u32) {
        self.target = self.cell(self.side, self.side + 1);
        self.cells[self.target] = target;
        self.cells.resize(self.cell(self.side + 2, 0), WALL);
    }

    /// The cell at a row and column counted from 1. The border is at 0 and `side + 1`.
    pub fn cell(&self, row: usize, column: usize) -> usize {
        row * (self.side + 2) + column
    }

    /// The state after moving one cell from `cell`.
    pub fn step(&self, cell: usize, heading: Direction) -> State {
        let cell = (cell as isize + self.steps[heading.0]) as usize;
        State { cell, heading }
    }

    /// The sum of the last two numbers stood on.
    pub fn sum(&self, state: State) -> u64 {
        let behind = self.step(state.cell, state.heading.reversed());
        u64::from(self.cells[state.cell]) + u64::from(self.cells[behind.cell])
    }

    pub fn is_goal(&self, number: usize) -> bool {
        State::from_number(number).cell == self.target
    }

    pub fn answer(&self, search: &mut Search) -> Option<usize> {
        let cell = self.cell(self.side, self.side);
        let target = self.cells[self.target];
        let opens_target = |heading| divides(target, self.sum(State { cell, heading }));
        if !opens_target(RIGHT) && !opens_target(DOWN) {
            return None;
        }
        let is_goal = |number| self.is_goal(number);
        let nearest = search.run(self, &[self.start()], is_goal, |_, _| {})?;
        // The search starts after the free move from S.
        Some(nearest.moves + 1)
    }
}

impl Space for Maze {
    const FAN_OUT: usize = 3;
    const AVOID_BRANCHES: bool = true;

    fn states(&self) -> usize {
        4 * self.cells.len()
    }

    fn start(&self) -> usize {
        self.step(self.cell(1, 0), RIGHT).number()
    }

    #[inline]
    fn successors(&self, number: usize, mut visit: impl FnMut(usize, bool)) {
        let here = State::from_number(number);
        let left = self.step(here.cell, here.heading.turned_left());
        let ahead = self.step(here.cell, here.heading);
        let right = self.step(here.cell, here.heading.turned_right());
        let values = [self.cells[left.cell], self.cells[ahead.cell], self.cells[right.cell]];
        let legal = each_divides(values, self.sum(here));
        visit(left.number(), legal[0]);
        visit(ahead.number(), legal[1]);
        visit(right.number(), legal[2]);
    }
}

/// The rule of the maze. A wall divides nothing.
#[inline]
pub fn divides(value: u32, sum: u64) -> bool {
    value != WALL && sum % u64::from(value) == 0
}

/// `divides`, for three values. If all the numbers are small, it asks the table.
#[inline]
fn each_divides([a, b, c]: [u32; 3], sum: u64) -> [bool; 3] {
    if sum < 64 && a | b | c < 64 {
        let in_table = |value: u32| DIVISORS[sum as usize] & (1 << value) != 0;
        [in_table(a), in_table(b), in_table(c)]
    } else {
        [divides(a, sum), divides(b, sum), divides(c, sum)]
    }
}

/// Bit `d` of `DIVISORS[sum]` is set when `d` divides `sum`. The compiler fills the table in.
static DIVISORS: [u64; 64] = {
    let mut table = [0; 64];
    let mut divisor = 1;
    while divisor < 64 {
        let mut multiple = 0;
        while multiple < 64 {
            table[multiple] |= 1 << divisor;
            multiple += divisor;
        }
        divisor += 1;
    }
    table
};
