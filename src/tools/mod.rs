//! What the command line builds on the solver. A folder imports only from those listed before it:
//! `text`, `problem`, `bundle`, `runner`, `cause`, `samples`, `stress`.

pub mod bundle;
pub mod cause;
pub mod problem;
pub mod runner;
pub mod samples;
pub mod stress;
pub mod text;
