//! Running a program within limits, and giving a verdict.

pub mod compare;
pub mod fault;
pub mod layout;
pub mod program;
pub mod run;
mod start;
pub mod subject;
pub mod terms;
pub mod verdict;
