//! Every test but the doc examples, in one binary so that they share helpers and link once.

mod allocations;
mod bad_input;
mod bundle;
mod common;
mod explain;
mod generate;
mod properties;
mod reference;
mod scanner;
mod solve;
mod stress;
mod strict;
mod test_command;
mod unruly;

/// The private solving path, which stands alone just as it does in a bundle.
#[allow(dead_code)]
#[clippy::msrv = "1.56"]
#[path = "../../src/solver/mod.rs"]
mod solver;
