//! Everything that the tools know of each problem. This is the only list of the problems.

pub mod case;
mod definition;
pub mod flaw;
pub mod generator;
pub mod graph;
pub mod judge;
mod lift;
mod maze;
pub mod route;
pub mod shape;
mod simplify;
pub mod strict;
pub mod telling;

pub use self::definition::{Facts, Problem};

pub static PROBLEMS: [&dyn Problem; 2] = [&lift::LiftProblem, &maze::MazeProblem];

pub fn problem_named(name: &str) -> Option<&'static dyn Problem> {
    PROBLEMS.into_iter().find(|problem| problem.name().eq_ignore_ascii_case(name))
}
