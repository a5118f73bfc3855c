//! Solvers for "A strange lift" (HDU 1548) and "Number Maze" (TZOJ 3709), and the breadth-first
//! search that they share.
//!
//! [`lift`] and [`maze`] turn a judge's input into its output. [`Bfs`] searches any puzzle that
//! can be described as a [`Space`].
//!
//! ```
//! let mut answers = Vec::new();
//! liftmaze::lift("5 1 5\n3 3 1 2 5\n0\n".as_bytes(), &mut answers)?;
//! assert_eq!(answers, b"3\n");
//! # Ok::<(), liftmaze::Error>(())
//! ```

mod bundle;
mod cli;
mod input;
mod problem;
mod runner;
mod samples;
#[clippy::msrv = "1.56"]
mod solver;
mod stress;
mod text;

use std::io::{Read, Write};

use input::decode::Decoder;
use solver::lift::Lift;
use solver::maze::Maze;
use solver::run::{Problem, solve};

/// The binary's entry point. It is not part of the API.
#[doc(hidden)]
pub use cli::main as cli_main;
pub use solver::bfs::{Bfs, Space};
pub use solver::error::Error;

/// Writes the fewest presses, or `-1`, for each lift case up to a closing `0` or the end of input.
///
/// Neither `input` nor `output` needs a buffer.
///
/// # Errors
///
/// On bad input, or a failed read or write. The answers to earlier cases are written first.
pub fn lift(input: impl Read, output: impl Write) -> Result<(), Error> {
    solve::<Lift, _, _>(Decoder::new(input), output, Lift::UNREACHABLE).map(drop)
}

/// Writes the fewest moves for each maze, or `unreachable` (the statement's is `impossible`).
///
/// Neither `input` nor `output` needs a buffer.
///
/// # Errors
///
/// On bad input, or a failed read or write. The answers to earlier cases are written first.
pub fn maze(input: impl Read, output: impl Write, unreachable: &str) -> Result<(), Error> {
    solve::<Maze, _, _>(Decoder::new(input), output, unreachable).map(drop)
}
