//! The kinds of generated case. Each aims at a kind of bug.

use rand::RngExt;
use rand_pcg::Pcg64Mcg;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Mixed,
    Tiny,
    Uniform,
    Small,
    Boundary,
    Long,
    Revisit,
    Cycle,
    NearMiss,
    Large,
    ManyRoutes,
}

/// Each shape, with its name and its help text.
pub const SHAPES: [(Shape, &str, &str); 11] = [
    (Shape::Mixed, "mixed", "All of the shapes below, except many-routes"),
    (Shape::Tiny, "tiny", "At most 6 floors or 3 x 3 cells"),
    (Shape::Uniform, "uniform", "Values spread evenly over a wide range"),
    (Shape::Small, "small", "Small values, so many routes compete"),
    (Shape::Boundary, "boundary", "N = 1, the largest N, the first and last floor, A = B, K = 0"),
    (Shape::Long, "long", "Very long shortest routes"),
    (Shape::Revisit, "revisit", "Routes that enter a cell twice, or pass B and come back"),
    (Shape::Cycle, "cycle", "Endless cycles with no way out"),
    (Shape::NearMiss, "near-miss", "No route, but a program that breaks one rule finds one"),
    (Shape::Large, "large", "Values near the stated limits"),
    (Shape::ManyRoutes, "many-routes", "Exponentially many shortest routes, to the goal or not"),
];

/// PCG's stream is fixed by its definition, so a seed means the same on every platform.
pub type Rng = Pcg64Mcg;

pub fn pick<T: Copy>(rng: &mut Rng, options: &[T]) -> T {
    options[rng.random_range(0..options.len())]
}
