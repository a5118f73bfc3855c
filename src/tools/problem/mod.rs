//! Everything that the tools know of each problem. This is the only list of the problems.

pub mod board;
pub mod case;
mod definition;
pub mod flaw;
pub mod generator;
pub mod graph;
pub mod judge;
pub mod lift;
mod maze;
pub mod route;
pub mod shape;
mod simplify;
pub mod strict;
pub mod telling;

pub use self::definition::{Problem, Submission};

pub static PROBLEMS: [&Problem; 2] = [&lift::PROBLEM, &maze::PROBLEM];

impl Problem {
    pub fn named(name: &str) -> Option<&'static Problem> {
        PROBLEMS.into_iter().find(|problem| problem.name.eq_ignore_ascii_case(name))
    }
}
