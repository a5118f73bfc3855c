//! The lift's rules, as people get them wrong.

use rand::RngExt;

use crate::solver::bfs::Bfs;
use crate::solver::lift::Lift;
use crate::solver::search::Space;
use crate::tools::problem::board::Board;
use crate::tools::problem::case::Case;
use crate::tools::problem::mistake::{Mistake, Mistakes, Variant};
use crate::tools::problem::shape::Rng;

pub const MISTAKES: Mistakes = Mistakes { variants, no_move: Some(&SAME_FLOOR), telling_case };

static GOAL_AS_ROOF: Mistake = Mistake {
    name: "goal-as-roof",
    advice: "your program seems never to go above floor B. Compare a move with N, not with B.",
};

static SAME_FLOOR: Mistake = Mistake {
    name: "same-floor",
    advice: "when A = B, the answer is 0. Test for that first. A floor with K = 0 must not count \
             as one press from itself.",
};

/// A lift that cannot go up past B. From a start above B it can go down, or with `both_ways` only
/// down to B and below.
struct RoofAtGoal {
    lift: Lift,
    both_ways: bool,
}

impl Space for RoofAtGoal {
    fn states(&self) -> usize {
        self.lift.states()
    }

    fn start(&self) -> usize {
        self.lift.start()
    }

    fn successors(&self, floor: usize, mut visit: impl FnMut(usize, bool)) {
        self.lift.successors(floor, |next, allowed| {
            visit(next, allowed && (next <= self.lift.to || (next < floor && !self.both_ways)));
        });
    }
}

fn variants() -> Vec<Variant> {
    let variant = |both_ways| {
        let answer = move |case: &Case| {
            let mut space = RoofAtGoal { lift: Lift::default(), both_ways };
            space.lift.load(case);
            Bfs::new().distance(&space, |floor| floor == space.lift.to)
        };
        Variant { mistakes: vec![&GOAL_AS_ROOF], answer: Box::new(answer) }
    };
    vec![variant(false), variant(true)]
}

/// A = B, on a floor whose K is 0.
fn telling_case(rng: &mut Rng) -> Case {
    let floors = rng.random_range(2..=6);
    let floor = rng.random_range(1..=floors);
    let jump = |at: u32| if at == floor { 0 } else { rng.random_range(0..=floors / 2) };
    Case { size: floors as usize, ends: [floor; 2], values: (1..=floors).map(jump).collect() }
}
