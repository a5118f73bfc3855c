//! What a judge would say of a run.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    /// The answers are right, but a sanitizer objects.
    UndefinedBehaviour,
    CompileError,
    /// There is nothing to judge by.
    Unjudged,
}

pub const VERDICTS: [(Verdict, &str); 8] = [
    (Verdict::Accepted, "AC"),
    (Verdict::WrongAnswer, "WA"),
    (Verdict::TimeLimit, "TLE"),
    (Verdict::MemoryLimit, "MLE"),
    (Verdict::RuntimeError, "RE"),
    (Verdict::UndefinedBehaviour, "UB"),
    (Verdict::CompileError, "CE"),
    (Verdict::Unjudged, "??"),
];

impl Verdict {
    pub fn has_right_answers(self) -> bool {
        matches!(self, Self::Accepted | Self::UndefinedBehaviour)
    }

    /// Whether the program ran out of time or memory.
    pub fn is_over_limit(self) -> bool {
        matches!(self, Self::TimeLimit | Self::MemoryLimit)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(VERDICTS[*self as usize].1)
    }
}
