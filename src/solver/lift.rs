//! A strange lift: the fewest presses from floor A to floor B, where each floor's buttons go up
//! or down by exactly that floor's number K.
//!
//! What a press does depends only on the floor, so this is a breadth-first search over floors.
//! It takes O(N) time and memory. HDU does not promise that A and B are in the building, so the
//! extra state 0 stands for every floor above the roof.

use super::search::{Search, Space};

pub const MAX_FLOORS: u32 = 100_000_000;
const OUTSIDE: usize = 0;

#[derive(Default)]
pub struct Lift {
    pub from: usize,
    pub to: usize,
    /// K for each floor, after a 0 for `OUTSIDE`.
    pub jumps: Vec<u32>,
}

impl Lift {
    /// Begins a new case. Push each floor's K to `jumps` next.
    pub fn begin(&mut self, from: u32, to: u32) {
        self.from = from as usize;
        self.to = to as usize;
        self.jumps.clear();
        self.jumps.push(0);
    }

    pub fn answer(&self, search: &mut Search) -> Option<usize> {
        // No press is needed, even if that floor is above the roof.
        if self.from == self.to {
            return Some(0);
        }
        let is_goal = |floor| floor == self.to;
        let nearest = search.run(self, &[self.start()], is_goal, |_, _| {})?;
        Some(nearest.moves)
    }
}

impl Space for Lift {
    const FAN_OUT: usize = 2;
    const AVOID_BRANCHES: bool = true;

    fn states(&self) -> usize {
        self.jumps.len()
    }

    fn start(&self) -> usize {
        if self.from < self.states() { self.from } else { OUTSIDE }
    }

    #[inline]
    fn successors(&self, floor: usize, mut visit: impl FnMut(usize, bool)) {
        let jump = self.jumps[floor] as usize;
        if jump < self.states() - floor {
            visit(floor + jump, true);
        }
        if jump < floor {
            visit(floor - jump, true);
        }
    }
}
