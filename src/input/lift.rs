//! Reading a lift case, and what its errors call each number.

use super::error::Error;
use super::scan::{Scanner, Stop, Zeros};
use super::solve::Solve;
use crate::solver::{Lift, MAX_FLOORS, Search};

pub const NO_ROUTE: &str = "-1";

pub const FLOORS: &str = "N (the number of floors)";
pub const FROM: &str = "A (the starting floor)";
pub const TO: &str = "B (the goal floor)";

pub fn jump_name(floor: usize) -> String {
    format!("K for floor {floor}")
}

impl Lift {
    pub fn floors(&self) -> usize {
        self.jumps.len() - 1
    }
}

impl Solve for Lift {
    fn read(&mut self, input: &mut Scanner) -> Result<bool, Error> {
        let floors = input.number(FLOORS)?;
        if floors == 0 {
            return Ok(false);
        }
        if floors > MAX_FLOORS {
            let message = format!("N is {floors}, above the limit of {MAX_FLOORS} floors");
            return Err(input.reject(message));
        }
        self.begin(read_floor(input, FROM)?, read_floor(input, TO)?);

        let len = floors as usize;
        let Some(stop) = input.row(len, Zeros::Allowed, &mut self.jumps, len + 1)? else {
            return Ok(true);
        };
        let read = self.floors();
        let name = jump_name(self.floors() + 1);
        Err(match stop {
            Stop::End => input.reject(format!(
                "expected {name}, but the input ends after {read} of {floors} floors"
            )),
            _ => input.bad_token(&name),
        })
    }

    fn answer(&self, search: &mut Search) -> Option<usize> {
        Lift::answer(self, search)
    }
}

fn read_floor(input: &mut Scanner, name: &str) -> Result<u32, Error> {
    match input.number(name)? {
        0 => Err(input.reject(format!("{name} is 0; floors count from 1"))),
        floor => Ok(floor),
    }
}
