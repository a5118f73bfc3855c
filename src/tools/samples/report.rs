//! What `test` found in one sample, and the case that it failed on.

use std::path::Path;
use std::time::Duration;

use super::contents::locate;
use crate::tools::cause::Finding;
use crate::tools::runner::terms::Terms;
use crate::tools::runner::verdict::Verdict;

/// The most values that a case may have and still be printed.
const MOST_SHOWN: usize = 2500;

pub struct Report {
    pub verdict: Verdict,
    pub time: Duration,
    /// The peak resident size of a user's program.
    pub memory: Option<u64>,
    pub notes: Vec<String>,
    pub findings: Vec<Finding>,
    /// Whether they account for the deepest failure. If not, `stress` might tell more.
    pub is_explained: bool,
    /// The first failing case's number, and its text as an input of its own unless it is too large.
    pub case: Option<(usize, Option<String>)>,
}

impl Report {
    pub fn new(verdict: Verdict, time: Duration, notes: Vec<String>) -> Self {
        let is_explained = matches!(verdict, Verdict::Accepted | Verdict::Unjudged);
        Self { verdict, time, memory: None, notes, findings: Vec::new(), is_explained, case: None }
    }

    pub fn unjudged(reason: String) -> Self {
        Self::new(Verdict::Unjudged, Duration::ZERO, vec![reason])
    }

    /// Puts the place of the case at `index` before the first note, and attaches that case.
    pub fn blame(&mut self, input: &Path, terms: &Terms, index: usize) {
        let (number, found) = (index + 1, locate(input, terms.problem, index));
        let place = match found.as_ref().map(|(_, lines)| (lines.start(), lines.end())) {
            None => format!("output line {number}"),
            Some((first, last)) if first == last => format!("case {number} (input line {first})"),
            Some((first, last)) => format!("case {number} (input lines {first}-{last})"),
        };
        if let Some(note) = self.notes.first_mut() {
            *note = format!("{place}: {note}");
        }
        self.case = found.map(|(case, _)| {
            let fits = case.values.len() <= MOST_SHOWN;
            (number, fits.then(|| terms.text(&[case])))
        });
    }
}
