//! Choosing one case, so that it catches many mistakes: above all, those that few files catch.

use itertools::Itertools;
use rand::{RngExt, SeedableRng};

use super::target::{Form, KnownCase, Target};
use crate::tools::problem::{Case, Generator, Problem, Rng, Shape};

/// How many forms of each mistake a case is tried on. Some mistakes have dozens, which are much alike.
const FORMS_TRIED: usize = 4;
/// A form that no file catches yet is worth this much. Any other is worth at most 1.
const FIRST_CATCH: f64 = 20.0;

pub struct Chooser<'a> {
    problem: &'static dyn Problem,
    /// What a case should catch, and what each catch is worth.
    wanted: Vec<(&'a Form, f64)>,
    /// The answers that enough files have already.
    pub spent_answers: Vec<Option<usize>>,
    /// The case before this one in its file.
    pub before: Option<KnownCase<'a>>,
}

impl<'a> Chooser<'a> {
    pub fn new(problem: &'static dyn Problem, targets: &'a [Target]) -> Self {
        let mut wanted = Vec::new();
        for target in targets {
            let neediest = target.forms.iter().sorted_by_key(|form| form.files.len());
            let tried = neediest.take(FORMS_TRIED).collect_vec();
            for &form in &tried {
                let worth = match form.files.len() {
                    0 => FIRST_CATCH,
                    files => 1.0 / files.pow(2) as f64,
                };
                wanted.push((form, worth / tried.len() as f64));
            }
        }
        Self { problem, wanted, spent_answers: Vec::new(), before: None }
    }

    /// Takes the best of some random cases. Then it changes a few numbers at a time, and keeps each
    /// change that makes the case no worse. `tries` counts both kinds of case.
    pub fn choose(&self, size: usize, seed: u64, tries: usize) -> Case {
        let mut mixed = Generator::new(self.problem, seed, Shape::Mixed, size);
        let mut best = mixed.full_size();
        let mut best_score = self.score(&best);
        // Small numbers give a search the most choices.
        let mut small = Generator::new(self.problem, seed, Shape::Small, size);
        let mut rng = Rng::seed_from_u64(seed);
        for turn in 0..tries {
            let case = match turn < tries / 6 {
                true => mixed.full_size(),
                false => with_numbers_from(&best, &small.full_size(), &mut rng),
            };
            let score = self.score(&case);
            if score >= best_score {
                best = case;
                best_score = score;
            }
        }
        best
    }

    fn score(&self, case: &Case) -> f64 {
        let known = KnownCase::new(self.problem, self.before.as_ref(), case);
        if self.spent_answers.contains(&known.answer) {
            return 0.0;
        }
        let caught = self.wanted.iter().filter(|(form, _)| (form.is_caught_by)(&known));
        caught.map(|(_, worth)| worth).sum()
    }
}

/// `case`, with up to three of its numbers taken from `other`, which has the same N.
fn with_numbers_from(case: &Case, other: &Case, rng: &mut Rng) -> Case {
    let mut changed = case.clone();
    for _ in 0..rng.random_range(1..=3) {
        if rng.random_ratio(1, 10) {
            let end = rng.random_range(0..2);
            changed.ends[end] = other.ends[end];
        } else {
            let place = rng.random_range(0..case.values.len());
            changed.values[place] = other.values[place];
        }
    }
    changed
}
