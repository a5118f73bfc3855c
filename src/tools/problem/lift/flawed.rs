//! The lift's rules, as people get them wrong.

use rand::RngExt;

use crate::solver::{Bfs, Lift, Space};
use crate::tools::problem::case::Case;
use crate::tools::problem::flaw::Flaw::{self, *};
use crate::tools::problem::flaw::Model;
use crate::tools::problem::shape::Rng;

pub const FLAWS: &[Flaw] = &[
    NoUp,
    NoDown,
    UpEndsByGoal,
    DownEndsByGoal,
    NoTopFloor,
    NoFirstFloor,
    ChecksStart,
    FloorZero,
    ShiftedJumps,
    TwoWay,
];

pub fn answer(case: &Case, model: &Model) -> Option<usize> {
    let mut lift = Lift::of(case);
    if model.has(ShiftedJumps) {
        lift.jumps.remove(1);
        lift.jumps.push(0);
    }
    if model.has(FloorZero) {
        lift.jumps[0] = lift.jumps[case.size];
    }
    let from = lift.from;
    let to = lift.to;
    let space = Flawed { lift, model };
    if model.has(ChecksStart) && !space.allows(from, from) {
        return None;
    }
    Bfs::new().distance(&space, |floor| floor == to)
}

struct Flawed<'a> {
    lift: Lift,
    model: &'a Model,
}

impl Flawed<'_> {
    fn allows(&self, floor: usize, next: usize) -> bool {
        self.model.flaws.iter().all(|flaw| match flaw {
            NoUp => next <= floor,
            NoDown => next >= floor,
            UpEndsByGoal => next <= floor || next <= self.lift.to,
            DownEndsByGoal => next >= floor || next <= self.lift.to,
            NoTopFloor => next < self.lift.floors(),
            NoFirstFloor => next > 1,
            _ => true,
        })
    }
}

impl Space for Flawed<'_> {
    fn states(&self) -> usize {
        self.lift.states()
    }

    fn start(&self) -> usize {
        self.lift.start()
    }

    fn successors(&self, floor: usize, mut visit: impl FnMut(usize, bool)) {
        self.lift.successors(floor, |next, legal| visit(next, legal && self.allows(floor, next)));
        if self.model.has(FloorZero) {
            visit(0, self.lift.jumps[floor] as usize == floor);
        }
        if self.model.has(TwoWay) {
            for other in 1..self.states() {
                let leads_here = other.abs_diff(floor) == self.lift.jumps[other] as usize;
                visit(other, leads_here && self.allows(floor, other));
            }
        }
    }
}

/// A = B, on a floor whose K is 0.
pub fn rare_case(rng: &mut Rng) -> Case {
    let floors = rng.random_range(2..=6);
    let floor = rng.random_range(1..=floors);
    let jump = |at: u32| if at == floor { 0 } else { rng.random_range(0..=floors / 2) };
    Case { size: floors as usize, ends: [floor; 2], values: (1..=floors).map(jump).collect() }
}
