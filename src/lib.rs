//! Solvers for "A strange lift" (HDU 1548) and "Number Maze" (TZOJ 3709), and the breadth-first
//! search that they share.
//!
//! [`lift`] and [`maze`] turn a judge's input into its output. [`Bfs`] searches any puzzle that
//! can be described as a [`Space`]. With `default-features = false`, the crate is this library
//! alone, without the command line and its dependencies.
//!
//! ```
//! let mut answers = Vec::new();
//! liftmaze::lift("5 1 5\n3 3 1 2 5\n0\n".as_bytes(), &mut answers)?;
//! assert_eq!(answers, b"3\n");
//! # Ok::<(), liftmaze::Error>(())
//! ```

#![cfg_attr(not(feature = "cli"), allow(unused_imports))]

#[cfg(feature = "cli")]
mod cli;
mod input;
#[clippy::msrv = "1.56"]
#[forbid(unsafe_code)]
mod solver;
#[cfg(feature = "cli")]
mod tools;

use std::io::{Read, Write};

use input::solve;
use solver::{Lift, Maze};

/// The binary's entry point. It is not part of the API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as cli_main;
pub use input::Error;
pub use solver::{Bfs, Space};

/// Writes the fewest presses, or `-1`, for each lift case up to a closing `0` or the end of input.
///
/// Neither `input` nor `output` needs a buffer.
///
/// # Errors
///
/// On bad input, or a failed read or write. The answers to earlier cases are written first.
///
/// # Panics
///
/// Only if `input` or `output` does.
///
/// # Complexity
///
/// Time is linear in the input, and memory is O(N) for the largest case.
pub fn lift(input: impl Read, output: impl Write) -> Result<(), Error> {
    solve(&mut Lift::default(), input, output, input::lift::NO_ROUTE).map(drop)
}

/// Writes the fewest moves for each maze, or `unreachable` (the judge wants `Impossible`).
///
/// Neither `input` nor `output` needs a buffer.
///
/// ```
/// let mut answers = Vec::new();
/// liftmaze::maze("1 2 4\n3\n".as_bytes(), &mut answers, "Impossible")?;
/// assert_eq!(answers, b"Impossible\n");
/// # Ok::<(), liftmaze::Error>(())
/// ```
///
/// # Errors
///
/// On bad input, or a failed read or write. The answers to earlier cases are written first.
///
/// # Panics
///
/// Only if `input` or `output` does.
///
/// # Complexity
///
/// Time is linear in the input, and memory is O(N²) for the largest case.
pub fn maze(input: impl Read, output: impl Write, unreachable: &str) -> Result<(), Error> {
    solve(&mut Maze::default(), input, output, unreachable).map(drop)
}
