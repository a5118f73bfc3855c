//! Making a data set.

mod choose;
mod set;
mod target;

pub use self::set::{DataSet, Outline};
pub use self::target::Label;
