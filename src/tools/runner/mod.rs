//! From one run of a user's program to a verdict.
//!
//! A [`Subject`] gives a [`Job`] to a [`Program`], and gets a [`Run`].

mod compare;
mod exception;
mod fault;
mod file_io;
mod layout;
mod program;
mod run;
mod sanitizer;
mod start;
mod subject;
mod terms;

pub use self::compare::{compare, lines, quote, with_last_tabs_shown};
pub use self::fault::{Fault, FaultKind, RIGHT_BUT_UNDEFINED, Witness};
pub use self::file_io::FileIo;
pub use self::layout::AnswerFinder;
pub use self::program::Program;
pub use self::run::{Job, Run, Runner, VERDICTS, Verdict};
pub use self::start::OTHER_LANGUAGE;
pub use self::subject::Subject;
pub use self::terms::{LARGEST_STACK, Terms};
