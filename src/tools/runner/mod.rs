//! From one run of a user's program to a verdict.
//!
//! A [`subject::Subject`] gives a [`run::Job`] to a [`program::Program`], and gets a [`run::Run`].

pub mod compare;
pub mod fault;
pub mod layout;
pub mod program;
pub mod run;
pub mod start;
pub mod subject;
pub mod terms;
pub mod verdict;
