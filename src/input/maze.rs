//! Reading a maze, and what its errors call each number.

use super::error::Error;
use super::scan::{Scanner, Stop, Zeros};
use super::solve::Solve;
use crate::solver::{MAX_SIDE, Maze, Search};

pub const SIDE: &str = "N (the grid's side)";
pub const START: &str = "S (the start)";
pub const TARGET: &str = "T (the target)";
pub const ZERO_SIDE: &str = "N is 0, but must be at least 1; maze input has no closing `0`";

pub fn cell_name(row: usize, column: usize) -> String {
    format!("the cell at row {row}, column {column}")
}

impl Solve for Maze {
    fn read(&mut self, input: &mut Scanner) -> Result<bool, Error> {
        let side = input.number(SIDE)?;
        if side == 0 {
            return Err(input.reject(ZERO_SIDE.to_owned()));
        }
        if side > MAX_SIDE {
            return Err(input.reject(format!("N is {side}, above the limit of {MAX_SIDE} rows")));
        }
        let start = input.number(START)?;
        let target = input.number(TARGET)?;
        if target == 0 {
            return Err(input.reject("T is 0; the target must be positive".to_owned()));
        }

        let side = side as usize;
        self.begin(side, start);
        for row in 0..side {
            if let Some(stop) =
                input.row(side, Zeros::Refused, &mut self.cells, (side + 2).pow(2))?
            {
                let in_row = self.cells.len() - self.cell(row + 1, 1);
                return Err(short_grid(input, stop, row * side + in_row, side));
            }
            self.end_row();
        }
        self.finish(target);
        Ok(true)
    }

    fn answer(&self, search: &mut Search) -> Option<usize> {
        Maze::answer(self, search)
    }
}

fn short_grid(input: &Scanner, stop: Stop, read: usize, side: usize) -> Error {
    let name = cell_name(read / side + 1, read % side + 1);
    let all = side * side;
    match stop {
        Stop::End => {
            input.reject(format!("expected {name}, but the input ends after {read} of {all} cells"))
        }
        Stop::BadToken => input.bad_token(&name),
        Stop::Zero => input.reject(format!("{name} is 0; maze values must be positive")),
    }
}
