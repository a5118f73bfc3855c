//! A user's program: building it, running it within limits, and giving a verdict.

mod build;
pub mod compare;
mod dialect;
pub mod fault;
mod java;
pub mod language;
pub mod layout;
pub mod process;
pub mod program;
pub mod run;
mod source;
mod start;
pub mod subject;
pub mod terms;
mod tool;
pub mod verdict;
mod warnings;
