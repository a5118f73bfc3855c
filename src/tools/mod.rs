//! What the command line builds on the solver. A folder imports only from those listed before it:
//! `text`, `problem`, `bundle`, `runner`, `cause`, `samples`, `stress`.

pub mod build;
pub mod bundle;
pub mod cause;
pub mod data;
pub mod language;
pub mod problem;
pub mod process;
pub mod runner;
pub mod samples;
pub mod stress;
pub mod text;
pub mod timing;
