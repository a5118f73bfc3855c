//! A case of any problem, as plain numbers.

use crate::solver::Lift;

/// A header of three numbers, then rows of N.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Case {
    /// N.
    pub size: usize,
    /// A and B, or S and T.
    pub ends: [u32; 2],
    pub values: Vec<u32>,
}

impl Case {
    /// A case that is written in our own source code.
    pub fn parse(text: &str) -> Self {
        let numbers = text.split_whitespace().map(|token| token.parse().expect("a number"));
        let numbers: Vec<u32> = numbers.collect();
        Self {
            size: numbers[0] as usize,
            ends: [numbers[1], numbers[2]],
            values: numbers[3..].to_vec(),
        }
    }

    /// An order in which a simpler case comes first.
    pub fn weight(&self) -> (usize, u64) {
        (self.size, self.ends.iter().chain(&self.values).copied().map(u64::from).sum())
    }

    /// The case with `change` applied to every number but N.
    pub fn map(&self, change: impl Fn(u32) -> u32) -> Self {
        let values = self.values.iter().copied().map(&change).collect();
        Self { size: self.size, ends: self.ends.map(change), values }
    }
}

impl Lift {
    pub fn of(case: &Case) -> Self {
        let mut lift = Self::default();
        lift.begin(case.ends[0], case.ends[1]);
        lift.jumps.extend(&case.values);
        lift
    }

    pub fn to_case(&self) -> Case {
        let ends = [self.from as u32, self.to as u32];
        Case { size: self.floors(), ends, values: self.jumps[1..].to_vec() }
    }
}
