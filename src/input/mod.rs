//! Bytes to numbers.

pub mod decode;
pub mod strict;
