//! From a source to something that runs.

pub mod builder;
mod dialect;
mod java;
pub mod language;
pub mod source;
pub mod tool;
mod warnings;
