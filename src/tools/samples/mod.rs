//! Sample files: finding them, checking programs against them, and saving them.
//!
//! `arguments` tells samples from programs, and `find` pairs the files up. `grade` takes a program
//! through them, with `check` for one file and `report` for the words.

mod answers;
pub mod arguments;
mod check;
pub mod class;
mod contents;
pub mod find;
pub mod grade;
mod names;
mod program;
mod report;
pub mod save;
