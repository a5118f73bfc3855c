//! Bytes to cases, for the binary and the library, with errors that name their place.
//!
//! [`solve()`] is the loop over a file's cases. [`lift`] and [`maze`] read one case each, through
//! [`decode`] and then [`scan`].

mod bulk;
mod cursor;
mod decode;
mod error;
pub mod lift;
pub mod maze;
mod scan;
mod solve;
#[cfg(test)]
mod tests;
pub mod token;

pub use self::decode::{Decoder, to_ascii};
pub use self::error::{Error, Position};
pub use self::scan::Scanner;
pub use self::solve::{Solve, each_case, print_answer, solve, with_tied};
