//! An answer in words. Its route may have millions of steps.

use std::iter::once;

/// An answer, with a shortest route or the reason that there is none.
pub struct Explanation {
    pub answer: Option<usize>,
    /// The steps of the route, or else one sentence.
    pub summary: Vec<String>,
    pub details: Vec<String>,
    /// The details say so too, but they may be left out.
    pub enters_a_cell_twice: bool,
}

impl Explanation {
    pub fn new(answer: Option<usize>, summary: Vec<String>, details: Vec<String>) -> Self {
        Self { answer, summary, details, enters_a_cell_twice: false }
    }

    pub fn lines(&self) -> Vec<String> {
        once(self.summary.join(" → ")).chain(self.details.iter().cloned()).collect()
    }

    /// The first line alone. A long route loses its middle.
    pub fn brief(&self) -> String {
        let mut steps = self.summary.clone();
        if steps.len() > MOST_IN_BRIEF {
            steps.splice(MOST_IN_BRIEF / 2..steps.len() - MOST_IN_BRIEF / 2, ["...".to_owned()]);
        }
        steps.join(" → ")
    }
}

/// The right search of a case.
pub struct Levels {
    /// How to read a state.
    pub legend: &'static str,
    pub lines: Vec<String>,
}

const MOST_IN_BRIEF: usize = 10;
/// Longer than any shortest route within the statements' limits.
const MOST_IN_FULL: usize = 400;
const KEPT_AT_EACH_END: usize = 10;

/// `describe` of each step in `0..len`, or of both ends of a long route, with a gap between.
pub fn abridged(len: usize, describe: impl Fn(usize) -> String) -> Vec<String> {
    if len <= MOST_IN_FULL {
        return (0..len).map(describe).collect();
    }
    let gap = format!("... {} more ...", len - 2 * KEPT_AT_EACH_END);
    let first = 0..KEPT_AT_EACH_END;
    let last = len - KEPT_AT_EACH_END..len;
    first.map(&describe).chain([gap]).chain(last.map(&describe)).collect()
}

/// The columns that `number` takes.
pub fn width(number: usize) -> usize {
    number.to_string().len()
}
