//! Sample files: finding them, checking a program against them, and saving them.

mod answers;
pub mod check;
mod contents;
pub mod find;
mod names;
mod program;
pub mod report;
pub mod save;
