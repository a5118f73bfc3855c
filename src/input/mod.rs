//! Bytes to cases, for the binary and the library, with errors that name their place.
//!
//! [`solve`] is the loop over a file's cases. [`lift`] and [`maze`] read one case each, through
//! [`decode`] and then [`scan`].

mod bulk;
pub mod cursor;
pub mod decode;
pub mod error;
pub mod lift;
pub mod maze;
pub mod scan;
pub mod solve;
#[cfg(test)]
mod tests;
pub mod token;
