//! Listing a route, which may have millions of steps.

use std::iter::once;

/// An answer, with a shortest route or the reason that there is none.
pub struct Account {
    pub answer: Option<usize>,
    pub gist: Gist,
    pub details: Vec<String>,
    /// The details say so too, but they may be left out.
    pub enters_a_cell_twice: bool,
}

pub enum Gist {
    Route(Vec<String>),
    Sentence(String),
}

impl Account {
    pub fn new(answer: Option<usize>, gist: Gist, details: Vec<String>) -> Self {
        Self { answer, gist, details, enters_a_cell_twice: false }
    }

    pub fn lines(&self) -> Vec<String> {
        once(self.gist.line(usize::MAX)).chain(self.details.iter().cloned()).collect()
    }
}

impl Gist {
    /// A route of more than `most` steps loses its middle.
    pub fn line(&self, most: usize) -> String {
        match self {
            Self::Route(steps) if steps.len() > most => {
                let first = &steps[..most / 2];
                let last = &steps[steps.len() - most / 2..];
                format!("{} → ... → {}", first.join(" → "), last.join(" → "))
            }
            Self::Route(steps) => steps.join(" → "),
            Self::Sentence(text) => text.clone(),
        }
    }
}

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
