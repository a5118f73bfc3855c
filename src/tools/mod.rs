//! What the command line builds on the solver. docs/design.md lists these in the order in which
//! they may import each other.

pub mod bundle;
pub mod cause;
pub mod compile;
pub mod data;
pub mod fix;
pub mod language;
pub mod parallel;
pub mod problem;
pub mod process;
pub mod runner;
pub mod samples;
pub mod stress;
pub mod text;
pub mod timing;
pub mod token;
