//! Why a run stopped, and where.

use std::{error, fmt, io};

/// A place in the input. Both numbers count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: u64,
    pub column: u64,
}

/// Why solving stopped early.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The input breaks the problem's format or limits.
    #[non_exhaustive]
    Input {
        /// The line at fault, from 1.
        line: u64,
        /// The column in characters, from 1.
        column: u64,
        /// The case being read, from 1.
        case: u64,
        /// What was expected and what was found, in words for people.
        message: String,
    },
    /// The input could not be read.
    Read(io::Error),
    /// The answers could not be written.
    Write(io::Error),
}

impl Error {
    pub(crate) fn input(at: Position, case: u64, message: String) -> Self {
        Error::Input { line: at.line, column: at.column, case, message }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::Input { line, column, case, message } => {
                write!(f, "{}:{}: case {}: {}", line, column, case, message)
            }
            Error::Read(_) => f.write_str("cannot read the input"),
            Error::Write(_) => f.write_str("cannot write the output"),
        }
    }
}

impl error::Error for Error {
    fn source(&self) -> Option<&(dyn error::Error + 'static)> {
        match self {
            Error::Input { .. } => None,
            Error::Read(cause) | Error::Write(cause) => Some(cause),
        }
    }
}
