//! Choosing the files of a data set, so that each mistake that we model fails one of them.

use std::collections::HashSet;

use itertools::Itertools;

use super::target::{Study, Target, targets};
use crate::tools::problem::{Case, Generator, Problem, Shape, many_routes};

/// How many cases compete for one place, while some mistake is still not caught.
const CANDIDATES: usize = 300;
/// How many cases of a file are chosen in that way.
const CHOSEN_IN_A_FILE: usize = 4;

#[derive(Clone, Copy)]
pub struct Outline {
    pub files: usize,
    pub cases: usize,
    pub largest: usize,
    pub single: bool,
    pub seed: u64,
}

/// Yields the cases of one file after another.
pub struct DataSet {
    problem: &'static dyn Problem,
    outline: Outline,
    /// For each file after the example: its N, and what its first case is for.
    schedule: Vec<(usize, Purpose)>,
    targets: Vec<Target>,
    /// For each target, the files that catch it, counted from 1.
    caught: Vec<Vec<usize>>,
    made: usize,
}

#[derive(Clone, Copy)]
enum Purpose {
    Mistakes,
    Longest,
    ManyRoutes { solvable: bool },
}

impl DataSet {
    pub fn new(problem: &'static dyn Problem, outline: Outline) -> Self {
        let files = outline.files - 1;
        let largest = outline.largest;
        let stated = largest.min(problem.facts().stated_size);
        let mut last = vec![
            (stated, Purpose::ManyRoutes { solvable: false }),
            (largest, Purpose::Longest),
            (stated, Purpose::ManyRoutes { solvable: true }),
        ];
        // The largest N must appear, even if there is room for only one of these.
        last.rotate_left(usize::from(largest > stated));
        last.truncate(files.div_ceil(3));

        // The other sizes grow by a constant factor. Unlike `powf`, `libm` is alike everywhere.
        let rising = files - last.len();
        let smallest = problem.facts().tiny_size.min(largest) as f64;
        let size = |index: usize| {
            let share = index as f64 / rising.saturating_sub(1).max(2) as f64;
            (smallest * libm::pow(largest as f64 / smallest, share)).round() as usize
        };
        let schedule = (0..rising).map(|index| (size(index), Purpose::Mistakes)).chain(last);
        let schedule = schedule.sorted_by_key(|&(size, _)| size).collect();
        let targets = targets(problem, outline.single);
        Self {
            problem,
            outline,
            schedule,
            caught: vec![Vec::new(); targets.len()],
            targets,
            made: 0,
        }
    }

    /// Each mistake, with the files that catch it in some form. There are none unless every form is caught.
    pub fn catches(&self) -> Vec<(&'static str, Vec<usize>)> {
        let mut catches = Vec::new();
        for (name, forms) in &self.targets.iter().zip(&self.caught).chunk_by(|form| form.0.name) {
            let forms = forms.map(|(_, files)| files).collect_vec();
            let is_caught = forms.iter().all(|files| !files.is_empty());
            let files = forms.into_iter().flatten().copied().filter(|_| is_caught);
            catches.push((name, files.sorted().dedup().collect()));
        }
        catches
    }

    fn file(&self, size: usize, purpose: Purpose) -> Vec<Case> {
        let problem = self.problem;
        let seed = self.outline.seed.wrapping_mul(1_000_003).wrapping_add(self.made as u64);
        let mut mixed = Generator::new(problem, seed, Shape::Mixed, size);
        let mut open: HashSet<_> = self.caught.iter().positions(Vec::is_empty).collect();
        let mut cases = Vec::from_iter(match purpose {
            Purpose::Mistakes => None,
            Purpose::Longest => Some(Generator::new(problem, seed, Shape::Long, size).full_size()),
            Purpose::ManyRoutes { solvable } => Some(many_routes(problem, seed, size, solvable)),
        });
        while cases.len() < self.outline.cases.min(CHOSEN_IN_A_FILE) {
            let tries = if size <= problem.facts().stated_size { CANDIDATES } else { 1 };
            // Among equals, a case with a route and a case without one take turns.
            let wants_route = (self.made + cases.len()).is_multiple_of(2);
            let candidates = (0..tries).map(|_| {
                let case = mixed.full_size();
                let hits = self.hits(cases.last(), &case, open.iter().copied());
                let is_wanted = problem.answer(&case).is_some() == wants_route;
                ((self.weigh(&hits), is_wanted), hits, case)
            });
            let (_, hits, case) = candidates.max_by_key(|it| it.0).expect("there is a candidate");
            open.retain(|target| !hits.contains(target));
            cases.push(case);
        }
        cases.extend(mixed.take(self.outline.cases - cases.len()));
        cases
    }

    /// First the count of mistakes that are caught, and then the count of their forms.
    fn weigh(&self, hits: &[usize]) -> (usize, usize) {
        (hits.iter().map(|&target| self.targets[target].name).unique().count(), hits.len())
    }

    /// Those of `targets` that `case` catches. Cases past the stated size are too slow to study.
    fn hits(
        &self,
        before: Option<&Case>,
        case: &Case,
        targets: impl Iterator<Item = usize>,
    ) -> Vec<usize> {
        let is_small = |case: &&Case| case.size <= self.problem.facts().stated_size;
        let Some(case) = Some(case).filter(is_small) else { return Vec::new() };
        let study = Study::new(self.problem, before.filter(is_small), case);
        targets.filter(|&target| (self.targets[target].catches)(&study)).collect()
    }
}

impl Iterator for DataSet {
    type Item = Vec<Case>;

    fn next(&mut self) -> Option<Vec<Case>> {
        let cases = match self.made.checked_sub(1) {
            None => vec![self.problem.examples()[0].clone()],
            Some(index) => {
                self.schedule.get(index).map(|&(size, purpose)| self.file(size, purpose))?
            }
        };
        self.made += 1;
        for (index, case) in cases.iter().enumerate() {
            let open = self.caught.iter().positions(|files| files.last() != Some(&self.made));
            for target in self.hits(cases[..index].last(), case, open) {
                self.caught[target].push(self.made);
            }
        }
        Some(cases)
    }
}
