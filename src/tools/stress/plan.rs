//! The cases of a hunt, in order. They depend on the seed and on their count, and never on time.

use std::collections::VecDeque;
use std::iter;
use std::num::NonZeroUsize;

use itertools::Itertools;
use rand::SeedableRng;

use crate::tools::problem::{
    Case, Generator, Problem, Rng, SHAPES, Shape, many_routes, survey_cases,
};
use crate::tools::runner::Terms;
use crate::tools::timing::Quota;

const USUAL_CASES: usize = 20_000;
const USUAL_SINGLE_CASES: usize = 500;
const OPENING_BATCH: usize = 27;

/// Which cases a hunt draws, and how many.
pub struct Draw {
    pub seed: u64,
    pub budget: Budget,
    /// These come before all others. `test` gives the cases of a sample that has failed.
    pub first: Vec<Case>,
}

impl Draw {
    pub fn new(seed: u64, budget: Budget) -> Self {
        Self { seed, budget, first: Vec::new() }
    }
}

#[derive(Clone, Copy)]
pub enum Budget {
    /// This many cases, however long they take.
    Exactly(usize),
    /// The usual number of cases, as far as time allows.
    Within(Quota),
}

impl Budget {
    pub fn of(cases: Option<NonZeroUsize>, otherwise: Quota) -> Self {
        cases.map_or(Self::Within(otherwise), |cases| Self::Exactly(cases.get()))
    }
}

pub struct Plan {
    stages: VecDeque<Stage>,
    /// How many cases there are, and how many have been handed out.
    pub total: usize,
    pub drawn: usize,
    /// This many come from the opening and the showcase, which time never cuts short.
    pub required: usize,
    /// The size of the last batch of this stage.
    last_batch: usize,
}

struct Stage {
    cases: Box<dyn Iterator<Item = Case> + Send>,
    /// With none, the program's speed decides. That must not happen where most programs fail, since
    /// the cases that share a run decide the first failure, and so its cause.
    largest_batch: Option<usize>,
}

impl Plan {
    pub fn new(terms: &Terms, draw: &Draw) -> Self {
        let (problem, seed) = (terms.problem, draw.seed);
        let total = match draw.budget {
            Budget::Exactly(cases) => cases,
            Budget::Within(_) if terms.single => USUAL_SINGLE_CASES,
            Budget::Within(_) => USUAL_CASES,
        };
        let opening = [draw.first.clone(), opening(problem)].concat();
        let showcase = showcase(problem, seed);
        let required = opening.len() + showcase.len();

        let mut rng = Rng::seed_from_u64(seed);
        let crowded = (0..).map(move |turn| problem.crowded_case(&mut rng, turn));
        // They are made only if the hunt gets that far.
        let surveyed = iter::once(problem).flat_map(survey_cases);
        let aimed = crowded.interleave(surveyed).take(24.max(total / 50));

        let mixed = |size| Generator::new(problem, seed, Shape::Mixed, size);
        let small = mixed(problem.facts().tiny_size).interleave(mixed(problem.small_size()));
        let stages = [
            Stage {
                cases: Box::new(opening.into_iter()),
                largest_batch: Some(terms.most_cases().min(OPENING_BATCH)),
            },
            Stage { cases: Box::new(showcase.into_iter()), largest_batch: Some(1) },
            Stage { cases: Box::new(aimed), largest_batch: None },
            Stage {
                cases: Box::new(small.interleave(mixed(problem.facts().stated_size))),
                largest_batch: None,
            },
        ];
        Self { stages: stages.into(), total, drawn: 0, required, last_batch: 0 }
    }

    /// The next cases. The program has time for `most` of them. Batches start small, so that a common bug is found in one
    /// that is quick to narrow down.
    pub fn next_batch(&mut self, most: usize) -> Option<Vec<Case>> {
        while self.drawn < self.total {
            let stage = self.stages.front_mut()?;
            let size = (3 * self.last_batch).clamp(1, stage.largest_batch.unwrap_or(most));
            let batch = stage.cases.by_ref().take(size.min(self.total - self.drawn)).collect_vec();
            self.last_batch = batch.len();
            self.drawn += batch.len();
            if !batch.is_empty() {
                return Some(batch);
            }
            self.stages.pop_front();
        }
        None
    }
}

/// The same cases for every seed, so that the commonest faults always give the same report: the
/// examples, the boundaries and a few tiny shapes, with the largest N last.
pub fn opening(problem: &'static dyn Problem) -> Vec<Case> {
    let mut cases = Vec::from(problem.examples());
    cases.push(problem.rare_case(&mut Rng::seed_from_u64(0)));
    let shapes = [Shape::Revisit, Shape::Long, Shape::NearMiss, Shape::Small, Shape::Cycle];
    cases.extend(
        shapes.map(|it| Generator::new(problem, 0, it, problem.facts().tiny_size).full_size()),
    );
    cases.extend(problem.boundaries());
    cases
}

/// One case of each shape, at the stated size. Those with many routes come last, because a wrong
/// answer is quicker to find and to understand than a time-out.
pub fn showcase(problem: &'static dyn Problem, seed: u64) -> Vec<Case> {
    let size = problem.facts().stated_size;
    let shapes = SHAPES.into_iter().map(|(shape, ..)| shape);
    let plain = shapes.filter(|it| !matches!(it, Shape::Mixed | Shape::Tiny | Shape::ManyRoutes));
    let plain = plain.map(|shape| Generator::new(problem, seed, shape, size).full_size());
    let hard = [true, false].map(|solvable| many_routes(problem, seed, size, solvable));
    plain.chain(hard).chain(problem.decoys(size)).collect()
}
