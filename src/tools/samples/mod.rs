//! Sample files: finding them, checking programs against them, and saving them.
//!
//! `find` pairs the files up. `grade` takes each program through them, with `check` for one file
//! and `report` for the words.

mod answers;
mod check;
mod checked;
mod contents;
pub mod find;
pub mod grade;
mod names;
mod program;
mod report;
pub mod save;
