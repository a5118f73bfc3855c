//! A strange lift: the fewest presses from floor A to floor B, where floor i's buttons go up or
//! down by exactly its number K.
//!
//! A state is a floor, with at most two moves. O(N) time and memory.

use std::io::Read;

use super::bfs::Space;
use super::error::Error;
use super::run::Problem;
use super::scan::{Scanner, Stop};

pub const MAX_FLOORS: u32 = 100_000_000;

/// The state for any floor above the roof, where A and B may be. No button leads in or out.
const OUTSIDE: usize = 0;

#[derive(Default)]
pub struct Lift {
    pub from: usize,
    pub to: usize,
    /// K by floor, after a 0 for `OUTSIDE`.
    pub jumps: Vec<u32>,
}

impl Lift {
    pub fn floors(&self) -> usize {
        self.jumps.len() - 1
    }
}

impl Space for Lift {
    fn states(&self) -> usize {
        self.jumps.len()
    }

    fn start(&self) -> usize {
        if self.from <= self.floors() { self.from } else { OUTSIDE }
    }

    #[inline]
    fn successors(&self, floor: usize, mut visit: impl FnMut(usize, bool)) {
        let jump = self.jumps[floor] as usize;
        if jump <= self.floors() - floor {
            visit(floor + jump, true);
        }
        if jump < floor {
            visit(floor - jump, true);
        }
    }
}

impl Problem for Lift {
    const UNREACHABLE: &'static str = "-1";
    const FREE_MOVES: usize = 0;

    fn read<R: Read>(&mut self, input: &mut Scanner<R>) -> Result<bool, Error> {
        let floors = input.number("N (the number of floors)")?;
        if floors == 0 {
            return Ok(false);
        }
        if floors > MAX_FLOORS {
            return Err(
                input.reject(format!("N is {}, above the limit of {} floors", floors, MAX_FLOORS))
            );
        }
        self.from = read_floor(input, "A (the starting floor)")?;
        self.to = read_floor(input, "B (the goal floor)")?;

        self.jumps.clear();
        self.jumps.push(0);
        if let Some(stop) = input.row(floors as usize, 0, &mut self.jumps)? {
            let (read, name) = (self.floors(), jump_name(self.floors() + 1));
            return Err(match stop {
                Stop::End => input.reject(format!(
                    "expected {}, but the input ends after {} of {} floors",
                    name, read, floors
                )),
                _ => input.bad_token(&name),
            });
        }
        Ok(true)
    }

    fn is_goal(&self, floor: usize) -> bool {
        floor == self.to || self.from == self.to
    }
}

pub fn jump_name(floor: usize) -> String {
    format!("K for floor {}", floor)
}

fn read_floor<R: Read>(input: &mut Scanner<R>, name: &str) -> Result<usize, Error> {
    match input.number(name)? {
        0 => Err(input.reject(format!("{} is 0; floors count from 1", name))),
        floor => Ok(floor as usize),
    }
}
