//! Seeded cases, in shapes that each aim at a kind of bug.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::problem::{Case, Puzzle, Solver};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Shape {
    /// All of the shapes below
    Mixed,
    /// At most 6 floors or 3 x 3 cells
    Tiny,
    /// Values spread evenly over a wide range
    Uniform,
    /// Small values, so many routes compete
    Small,
    /// N = 1, the largest N, the first and last floor, A = B, K = 0, equal cells
    Boundary,
    /// Very long shortest routes
    Long,
    /// Routes that must enter a cell twice, or pass the goal floor and come back
    Revisit,
    /// Endless cycles with no way out
    Cycle,
    /// No route, unless a step back, an unchecked last move or an overshoot is allowed
    NearMiss,
    /// Values near the stated limits
    Large,
}

/// The shapes of the mix. `Small` counts twice, as its cases give a search the most choices.
const MIX: [Shape; 10] = {
    use Shape::*;
    [Tiny, Uniform, Small, Small, Boundary, Long, Revisit, Cycle, NearMiss, Large]
};

/// PCG's stream is fixed by its definition, so a seed means the same on every platform.
pub type Rng = Pcg64Mcg;

/// An endless stream of cases.
pub struct Generator<P> {
    rng: Rng,
    solver: Solver<P>,
    shape: Shape,
    largest: usize,
}

impl<P: Puzzle> Generator<P> {
    /// No case has an N above `largest`.
    pub fn new(seed: u64, shape: Shape, largest: usize) -> Self {
        Self { rng: Rng::seed_from_u64(seed), solver: Solver::default(), shape, largest }
    }

    /// A case with the largest N, unless the shape asked for is tiny.
    pub fn full_size(&mut self) -> Case {
        let (shape, size) = match self.shape {
            Shape::Mixed => (pick(&mut self.rng, &MIX[1..]), self.largest),
            Shape::Tiny => (Shape::Tiny, self.largest.min(P::TINY_SIZE)),
            shape => (shape, self.largest),
        };
        P::generate(&mut self.rng, &mut self.solver, shape, size)
    }
}

impl<P: Puzzle> Iterator for Generator<P> {
    type Item = Case;

    fn next(&mut self) -> Option<Case> {
        let (rng, largest) = (&mut self.rng, self.largest);
        let shape = if self.shape == Shape::Mixed { pick(rng, &MIX) } else { self.shape };
        let size = match shape {
            Shape::Tiny => rng.random_range(1..=largest.min(P::TINY_SIZE)),
            Shape::Boundary => pick(rng, &[1, 2, largest - 1, largest, largest]).clamp(1, largest),
            Shape::Long if self.shape == Shape::Long => largest,
            _ if rng.random_ratio(1, 3) => largest,
            _ => rng.random_range(largest.min(3)..=largest),
        };
        Some(P::generate(rng, &mut self.solver, shape, size))
    }
}

pub fn pick<T: Copy>(rng: &mut Rng, options: &[T]) -> T {
    options[rng.random_range(0..options.len())]
}

/// A short seed, from the system's randomness.
pub fn fresh_seed() -> u64 {
    rand::make_rng::<Rng>().random_range(0..1_000_000)
}
