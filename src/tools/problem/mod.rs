//! Everything that the tools know of each problem. This is the only list of the problems.

mod building;
mod case;
mod definition;
mod flaw;
mod generator;
mod graph;
mod judge;
mod lift;
mod maze;
mod route;
mod shape;
mod simplify;
mod strict;
mod survey;

pub use self::building::{Building, Move};
pub use self::case::Case;
pub use self::definition::{Facts, Problem};
pub use self::flaw::{Flaw, Model};
pub use self::generator::{Generator, fresh_seed, ladder, many_routes};
pub use self::graph::{Choice, Graph};
pub use self::judge::{JUDGES, Judge, OnlineJudge, Refusal};
pub use self::route::Explanation;
pub use self::shape::{Rng, SHAPES, Shape};
pub use self::strict::Lines;
pub use self::survey::survey_cases;

pub static PROBLEMS: [&dyn Problem; 2] = [&lift::LiftProblem, &maze::MazeProblem];

pub fn problem_named(name: &str) -> Option<&'static dyn Problem> {
    PROBLEMS.into_iter().find(|problem| problem.name().eq_ignore_ascii_case(name))
}
