//! Seeded streams of cases. Scripts rely on the bytes for a seed, so they must never change.

use std::iter::successors;

use rand::{RngExt, SeedableRng};

use super::case::Case;
use super::definition::Problem;
use super::shape::{Rng, Shape, pick};

/// The shapes of the mix. `Small` counts twice, as its cases give a search the most choices.
const MIX: [Shape; 10] = {
    use Shape::*;
    [Tiny, Uniform, Small, Small, Boundary, Long, Revisit, Cycle, NearMiss, Large]
};

/// An endless stream of cases.
pub struct Generator {
    problem: &'static dyn Problem,
    rng: Rng,
    shape: Shape,
    largest: usize,
}

impl Generator {
    /// No case has an N above `largest`.
    pub fn new(problem: &'static dyn Problem, seed: u64, shape: Shape, largest: usize) -> Self {
        Self { problem, rng: Rng::seed_from_u64(seed), shape, largest }
    }

    /// A case with the largest N, unless the shape asked for is tiny.
    pub fn full_size(&mut self) -> Case {
        let (shape, size) = match self.shape {
            Shape::Mixed => (pick(&mut self.rng, &MIX[1..]), self.largest),
            Shape::Tiny => (Shape::Tiny, self.largest.min(self.problem.facts().tiny_size)),
            shape => (shape, self.largest),
        };
        self.problem.generate(&mut self.rng, shape, size)
    }
}

impl Iterator for Generator {
    type Item = Case;

    fn next(&mut self) -> Option<Case> {
        let rng = &mut self.rng;
        let largest = self.largest;
        let shape = if self.shape == Shape::Mixed { pick(rng, &MIX) } else { self.shape };
        let size = match shape {
            Shape::Tiny => rng.random_range(1..=largest.min(self.problem.facts().tiny_size)),
            Shape::Boundary => pick(rng, &[1, 2, largest - 1, largest, largest]).clamp(1, largest),
            Shape::Long | Shape::ManyRoutes if self.shape == shape => largest,
            _ if rng.random_ratio(1, 3) => largest,
            _ => rng.random_range(largest.min(3)..=largest),
        };
        Some(self.problem.generate(rng, shape, size))
    }
}

/// A case with many equal routes, that has a way to the goal or not, as far as its size allows.
pub fn many_routes(problem: &'static dyn Problem, seed: u64, size: usize, solvable: bool) -> Case {
    let mut cases = Generator::new(problem, seed, Shape::ManyRoutes, size);
    let wanted = cases.by_ref().take(64).find(|case| problem.answer(case).is_some() == solvable);
    wanted.unwrap_or_else(|| cases.full_size())
}

/// Cases with many equal routes, each half as large again as the last, up to the stated size.
pub fn ladder(problem: &'static dyn Problem) -> impl Iterator<Item = Case> {
    let tiny = problem.facts().tiny_size;
    let stated = problem.facts().stated_size;
    let larger = move |&size: &usize| (size < stated).then(|| stated.min(size + size.div_ceil(2)));
    let sizes = successors(larger(&tiny), larger).filter(move |&size| size >= stated / 5);
    let sizes = sizes.map(|size| (size, false));
    sizes
        .chain([(stated, true)])
        .map(move |(size, solvable)| many_routes(problem, 0, size, solvable))
}

/// A short seed, from the system's randomness.
pub fn fresh_seed() -> u64 {
    rand::make_rng::<Rng>().random_range(0..1_000_000)
}
