//! What a checked build or a language's runtime saw, cut down to the kind of error and its line.

use std::sync::LazyLock;

use regex_lite::{Regex, escape};

use crate::tools::compile::{Place, Source};
use crate::tools::text::printable;

pub const RIGHT_BUT_UNDEFINED: &str = "The answers are right, but the program has undefined \
    behaviour. A judge may still accept it, or may give Wrong Answer.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// An access outside an array or a container.
    Memory,
    /// A full stack, with many frames.
    Recursion,
    NoMemory,
    NoFile,
    /// Signed overflow, a null pointer, a missing `return` and the like.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Witness {
    CheckedBuild,
    Exception,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub witness: Witness,
    pub kind: FaultKind,
    pub what: String,
    pub place: Option<Place>,
    /// The index that was out of bounds, if it is told and is not negative.
    pub index: Option<u64>,
}

impl Fault {
    /// Whether it is the same error at the same line. The index may differ.
    pub fn is_like(&self, other: &Self) -> bool {
        self.kind == other.kind && self.place == other.place
    }

    pub fn lines(&self) -> Vec<String> {
        match &self.place {
            Some(place) => place.lines(&self.what),
            None => vec![format!("checked build: {}", self.what)],
        }
    }
}

pub fn index_in(report: &str) -> Option<u64> {
    static INDEX: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"[Ii]ndex (?:is )?(-?\d+)").expect("the pattern is valid"));
    INDEX.captures(report)?[1].parse().ok()
}

/// The innermost place in a stack trace that is in the user's code.
pub fn locate(trace: &str, source: Option<&Source>) -> Option<Place> {
    let name = source.and_then(|source| source.path.file_name());
    let any = r#"[^\s/\\("]+\.(?:c|cc|cpp|cxx|py)"#;
    let name = name.map_or(any.to_owned(), |it| escape(&it.to_string_lossy()));
    let place = Regex::new(&format!(r#"(?:^|[\s/\\("])({name})(?::|(", line ))(\d+)"#)).ok()?;
    // The C library's own functions have names such as `__GI_abort`.
    let is_system = |line: &str| line.contains("/libsanitizer/") || line.contains(" in __");
    let mut places = trace.lines().filter(|it| !is_system(it)).filter_map(|it| place.captures(it));
    let mut found = places.next()?;
    // Python alone puts the innermost call last.
    if found.get(2).is_some() {
        found = places.last().unwrap_or(found);
    }
    let line = found[3].parse().ok()?;
    Some(match source {
        Some(source) => source.place(line),
        None => Place { file: printable(&found[1]), line, code: None },
    })
}
