//! Sample files: finding them, checking a program against them, and making new ones.

mod answers;
pub mod check;
mod contents;
pub mod data_set;
pub mod find;
mod names;
mod program;
pub mod report;
pub mod save;
mod target;
