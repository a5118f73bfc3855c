//! Making a data set.

pub mod set;
mod target;
