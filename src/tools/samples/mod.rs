//! Sample files: finding them, checking programs against them, and saving them.
//!
//! `arguments` tells samples from programs, and `find` pairs the files up. `grade` takes a program
//! through them, with `check` for one file and `report` for the words.

mod answers;
mod arguments;
mod check;
mod class;
mod contents;
mod find;
mod grade;
mod hand_ins;
mod names;
mod program;
mod report;
mod save;
mod spelling;

pub use self::arguments::{Arguments, is_needed_folder};
pub use self::class::{Table, table};
pub use self::find::{Sample, problem_in, problem_of};
pub use self::grade::{Detail, Grader};
pub use self::hand_ins::Entry;
pub use self::save::{obstacle, save};
