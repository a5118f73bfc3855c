//! Every test but the doc examples, in one binary so that they share helpers and link once.

#[cfg(not(all(windows, target_env = "gnu")))]
mod allocations;
mod arguments;
mod bad_input;
mod building;
mod bundle;
mod causes;
mod common;
mod data_set;
mod debug_prints;
mod explain;
mod file_io;
mod fix;
mod generate;
mod judges;
mod output;
mod programs;
mod properties;
mod reference;
mod repository;
mod search;
mod solve;
mod stress;
mod strict;
mod test_command;
mod trace;
mod unruly;
mod windows;

/// The search and the rules, which stand alone just as they do in a bundle.
#[allow(dead_code, unused_imports)]
#[clippy::msrv = "1.56"]
#[path = "../../src/solver/mod.rs"]
mod solver;
