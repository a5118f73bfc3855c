//! Running a program and judging its output, for `test` and `stress`.

mod capture;
pub mod compare;
pub mod program;

use std::fmt;

use anstyle::{AnsiColor, Style};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    RuntimeError,
    /// There is no answer file to judge by.
    Unjudged,
}

impl Verdict {
    pub fn style(self) -> Style {
        let colour = match self {
            Self::Accepted => AnsiColor::Green,
            Self::WrongAnswer => AnsiColor::Red,
            Self::TimeLimit | Self::Unjudged => AnsiColor::Yellow,
            Self::RuntimeError => AnsiColor::Magenta,
        };
        colour.on_default().bold()
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::RuntimeError => "RE",
            Self::Unjudged => "??",
        })
    }
}
