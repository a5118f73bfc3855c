//! A lift's building as it is seen from floor A, whatever B is.

use itertools::Itertools;

use super::case::Case;
use crate::solver::{Bfs, Lift};

pub struct Building {
    case: Case,
    /// By floor. There is no floor 0.
    distances: Vec<Option<u32>>,
}

/// A way from one floor to another. A wrong program may take one that no button does.
#[derive(Clone, Copy)]
pub struct Move {
    pub from: usize,
    pub to: usize,
}

impl Move {
    pub fn button(self) -> &'static str {
        if self.to > self.from { "UP" } else { "DOWN" }
    }

    pub fn length(self) -> usize {
        self.from.abs_diff(self.to)
    }
}

impl Building {
    /// There is none if A is above the roof.
    pub fn of(case: &Case) -> Option<Self> {
        let start = case.ends[0] as usize;
        if start > case.size {
            return None;
        }
        let distances = Bfs::new().distances_from(&Lift::of(case), &[start]).to_vec();
        Some(Self { case: case.clone(), distances })
    }

    pub fn start(&self) -> usize {
        self.case.ends[0] as usize
    }

    /// Every floor, the nearest to A first.
    pub fn floors(&self) -> Vec<usize> {
        let distance = |&floor: &usize| self.distance(floor).unwrap_or(usize::MAX);
        (1..=self.case.size).sorted_by_key(distance).collect()
    }

    pub fn distance(&self, floor: usize) -> Option<usize> {
        self.distances[floor].map(|presses| presses as usize)
    }

    /// The same building, with this A and this B.
    pub fn case_for(&self, from: usize, to: usize) -> Case {
        Case { ends: [from as u32, to as u32], ..self.case.clone() }
    }

    /// The case that asks for the end of `step`, with the buttons of its first floor out of order.
    pub fn case_without(&self, step: Move) -> Case {
        let mut case = self.case_for(self.start(), step.to);
        case.values[step.from - 1] = 0;
        case
    }

    /// The floors of a shortest route to `floor`, if there is one.
    pub fn route_to(&self, floor: usize) -> Option<Vec<usize>> {
        Bfs::new().path(&Lift::of(&self.case), |it| it == floor).map(<[usize]>::to_vec)
    }

    /// Each move, real or not, that would reach floor `to` as the last of this many `presses`.
    pub fn moves_to(&self, to: usize, presses: usize) -> Vec<Move> {
        let is_before = |&floor: &usize| self.distance(floor).is_some_and(|it| it + 1 == presses);
        (1..=self.case.size).filter(is_before).map(|from| Move { from, to }).collect()
    }

    /// The last move of each shortest route to `floor`.
    pub fn last_moves(&self, floor: usize) -> Vec<Move> {
        let mut moves = self.moves_to(floor, self.distance(floor).unwrap_or(0));
        moves.retain(|&step| step.length() == self.jump(step.from));
        moves
    }

    /// The buttons of `floor` that would leave the building, as in "UP 3".
    pub fn ways_out(&self, floor: usize) -> Vec<String> {
        let jump = self.jump(floor);
        let up = (floor + jump > self.case.size).then(|| format!("UP {jump}"));
        let down = (jump >= floor).then(|| format!("DOWN {jump}"));
        up.into_iter().chain(down).collect()
    }

    fn jump(&self, floor: usize) -> usize {
        self.case.values[floor - 1] as usize
    }
}
