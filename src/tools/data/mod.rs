//! Making a data set.

mod set;
mod target;

pub use self::set::{DataSet, Outline};
