//! The ways in which people get a problem's rules wrong. Each problem has a search that obeys them.

use itertools::Itertools;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flaw {
    NoUp,
    NoDown,
    NoLeft,
    /// No move up may end above floor B. With the second, no move down may either.
    UpEndsByGoal,
    DownEndsByGoal,
    NoTopFloor,
    NoFirstFloor,
    /// A floor that may not be entered may not be the start either.
    ChecksStart,
    /// There is a floor 0. It has the K of floor N, since that is what Python's `k[-1]` gives.
    FloorZero,
    /// Each floor has the K of the floor above it.
    ShiftedJumps,
    /// Each move can also be made backwards.
    TwoWay,
    StepBack,
    /// A cell with the number of the one just left is taken for that cell. With the second, so is T.
    BackByValue,
    ExitByValue,
    UncheckedExit,
    /// The sum must divide the next number: that of a cell, or that of T.
    ReversedCell,
    ReversedExit,
    /// Whole cells are marked, and never entered again.
    MarksOnPush,
    MarksStart,
    MarksOnPop,
    /// The search ends at its first arrival in the last cell.
    FirstArrival,
}

/// A search with some flaws.
#[derive(Clone)]
pub struct Model {
    pub flaws: Vec<Flaw>,
    /// The order in which it tries right (0), down (1), left (2) and up (3).
    pub order: Vec<usize>,
}

impl Model {
    /// A model with these flaws for each order of the directions, or just one if that cannot matter.
    pub fn all_with(flaws: &[Flaw]) -> impl Iterator<Item = Model> + use<> {
        let flaws = flaws.to_vec();
        let ordered = [Flaw::MarksOnPush, Flaw::MarksOnPop, Flaw::FirstArrival];
        let orders = if flaws.iter().any(|flaw| ordered.contains(flaw)) { 24 } else { 1 };
        (0..4).permutations(4).take(orders).map(move |order| Model { flaws: flaws.clone(), order })
    }

    pub fn has(&self, flaw: Flaw) -> bool {
        self.flaws.contains(&flaw)
    }
}
