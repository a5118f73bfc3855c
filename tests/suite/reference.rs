//! Naive solvers that share no code with the product: no queue, no marks, no flat grid. Each
//! recomputes the set of all places within `n` moves until it holds the goal or stops growing.

use std::collections::BTreeSet;

fn fewest<S: Ord + Copy>(
    start: S,
    moves: impl Fn(S) -> Vec<S>,
    goal: impl Fn(S) -> bool,
) -> Option<usize> {
    let mut within = BTreeSet::from([start]);
    let mut count = 0;
    while !within.iter().any(|&place| goal(place)) {
        let before = within.clone();
        within.extend(before.iter().flat_map(|&place| moves(place)));
        if within == before {
            return None;
        }
        count += 1;
    }
    Some(count)
}

fn line(numbers: &[i64]) -> String {
    numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(" ") + "\n"
}

#[derive(Clone, Debug)]
pub struct Lift {
    pub from: i64,
    pub to: i64,
    pub jumps: Vec<i64>,
}

impl Lift {
    pub fn text(&self) -> String {
        line(&[self.jumps.len() as i64, self.from, self.to]) + &line(&self.jumps)
    }

    pub fn moves(&self, floor: i64) -> Vec<i64> {
        let Some(jump) = self.jumps.get(floor as usize - 1) else { return vec![] };
        let building = 1..=self.jumps.len() as i64;
        [floor + jump, floor - jump].into_iter().filter(|to| building.contains(to)).collect()
    }

    pub fn answer(&self) -> Option<usize> {
        fewest(self.from, |floor| self.moves(floor), |floor| floor == self.to)
    }
}

/// A row and a column, from 1.
pub type Spot = (usize, usize);

#[derive(Clone, Debug)]
pub struct Maze {
    pub start: i64,
    pub target: i64,
    pub rows: Vec<Vec<i64>>,
}

impl Maze {
    pub fn text(&self) -> String {
        let rows: String = self.rows.iter().map(|row| line(row)).collect();
        line(&[self.rows.len() as i64, self.start, self.target]) + &rows + "\n"
    }

    pub fn exit(&self) -> Spot {
        (self.rows.len(), self.rows.len() + 1)
    }

    fn value(&self, spot: Spot) -> Option<i64> {
        if spot == self.exit() {
            return Some(self.target);
        }
        self.rows.get(spot.0.checked_sub(1)?)?.get(spot.1.checked_sub(1)?).copied()
    }

    pub fn moves(&self, last: Spot, here: Spot) -> Vec<Spot> {
        let sum = self.value(last).unwrap_or(self.start) + self.value(here).unwrap();
        let (row, column) = here;
        [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
            .into_iter()
            .filter(|&next| next != last && self.value(next).is_some_and(|value| sum % value == 0))
            .collect()
    }

    pub fn answer(&self) -> Option<usize> {
        let moves = |(last, here)| self.moves(last, here).iter().map(|&to| (here, to)).collect();
        fewest(((1, 0), (1, 1)), moves, |(_, here)| here == self.exit()).map(|moves| moves + 1)
    }
}
