//! Bytes to numbers for the binary and the library, with errors that name their place.
//!
//! [`solve`] is the loop over a file's cases. It reads through [`decode`] and then [`scan`].
//! `--strict` has its own reader.

mod bulk;
mod cursor;
pub mod decode;
pub mod error;
pub mod scan;
pub mod solve;
#[cfg(feature = "cli")]
pub mod strict;
#[cfg(test)]
mod tests;
pub mod token;
