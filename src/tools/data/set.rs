//! The files of a data set. Each mistake that we model should fail many of them.

use itertools::Itertools;

use super::choose::Chooser;
use super::target::{KnownCase, Label, Target, targets};
use crate::tools::problem::{Case, Generator, Problem, Shape, many_routes};

/// How many cases are tried for one file, and how many of its cases are chosen from them.
const TRIES: usize = 1500;
const CHOSEN_IN_A_FILE: usize = 4;
/// With one case a file, we choose the same answer for at most one file in this many.
const FILES_PER_ANSWER: usize = 7;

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
    /// The first answer of each file so far.
    answers: Vec<Option<usize>>,
}

#[derive(Clone, Copy)]
enum Purpose {
    Mistakes,
    Longest,
    ManyRoutes {
        solvable: bool,
    },
    /// The index of one of the problem's decoys.
    Decoy(usize),
}

impl DataSet {
    pub fn new(problem: &'static dyn Problem, outline: Outline) -> Self {
        let files = outline.files - 1;
        let largest = outline.largest;
        let stated = largest.min(problem.facts().stated_size);
        let mut last = vec![(stated, Purpose::ManyRoutes { solvable: false })];
        last.extend((0..problem.decoys(stated).len()).map(|index| (stated, Purpose::Decoy(index))));
        // The largest N must appear, even if there is room for only one of these.
        last.insert(if largest > stated { 0 } else { last.len() }, (largest, Purpose::Longest));
        last.push((stated, Purpose::ManyRoutes { solvable: true }));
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
        Self { problem, outline, schedule, targets, answers: Vec::new() }
    }

    /// Each mistake, with the files that catch it in some form. There are none unless every form is caught.
    pub fn catches(&self) -> Vec<(Label, Vec<usize>)> {
        let files = |target: &Target| {
            if target.forms.iter().any(|form| form.files.is_empty()) {
                return Vec::new();
            }
            target.forms.iter().flat_map(|form| &form.files).copied().sorted().dedup().collect()
        };
        self.targets.iter().map(|target| (target.label, files(target))).collect()
    }

    /// The number of the file that is being made.
    fn number(&self) -> usize {
        self.answers.len() + 1
    }

    fn file(&mut self, size: usize, purpose: Purpose) -> Vec<Case> {
        let problem = self.problem;
        let seed = self.outline.seed.wrapping_mul(1_000_003).wrapping_add(self.number() as u64);
        let mut mixed = Generator::new(problem, seed, Shape::Mixed, size);
        let mut cases = Vec::new();
        while cases.len() < self.outline.cases {
            let case = match (cases.len(), purpose) {
                (0, Purpose::Longest) => {
                    Generator::new(problem, seed, Shape::Long, size).full_size()
                }
                (0, Purpose::ManyRoutes { solvable }) => many_routes(problem, seed, size, solvable),
                (0, Purpose::Decoy(index)) => problem.decoys(size).swap_remove(index),
                (0..CHOSEN_IN_A_FILE, _) if self.is_too_large_to_study(size) => mixed.full_size(),
                (0..CHOSEN_IN_A_FILE, _) => self.choose(&cases, size, seed),
                _ => mixed.next().expect("the cases have no end"),
            };
            self.record(cases.last(), &case);
            cases.push(case);
        }
        cases
    }

    /// A case to follow the `earlier` ones of its file.
    fn choose(&self, earlier: &[Case], size: usize, seed: u64) -> Case {
        let mut chooser = Chooser::new(self.problem, &self.targets);
        chooser.before = earlier.last().map(|case| KnownCase::new(self.problem, None, case));
        if self.outline.cases == 1 {
            let most = (self.outline.files / FILES_PER_ANSWER).max(1);
            let counts = self.answers.iter().copied().counts().into_iter();
            // A case with the answer 0 catches one mistake and no other, so one is enough.
            let spent = counts.filter(|&(answer, count)| count >= most || answer == Some(0));
            chooser.spent_answers = spent.map(|(answer, _)| answer).collect();
        }
        let own_seed =
            seed.wrapping_mul(CHOSEN_IN_A_FILE as u64).wrapping_add(earlier.len() as u64);
        chooser.choose(size, own_seed, TRIES / self.outline.cases.min(CHOSEN_IN_A_FILE))
    }

    /// Adds the file that is being made to each form that `case` catches.
    fn record(&mut self, before: Option<&Case>, case: &Case) {
        if self.is_too_large_to_study(case.size) {
            return;
        }
        let before = before.filter(|before| !self.is_too_large_to_study(before.size));
        let before = before.map(|before| KnownCase::new(self.problem, None, before));
        let known = KnownCase::new(self.problem, before.as_ref(), case);
        let number = self.number();
        for form in self.targets.iter_mut().flat_map(|target| &mut target.forms) {
            if form.files.last() != Some(&number) && (form.is_caught_by)(&known) {
                form.files.push(number);
            }
        }
    }

    fn is_too_large_to_study(&self, size: usize) -> bool {
        size > self.problem.facts().stated_size
    }
}

impl Iterator for DataSet {
    type Item = Vec<Case>;

    fn next(&mut self) -> Option<Vec<Case>> {
        let cases = if self.number() == 1 {
            let [example, ..] = self.problem.examples();
            self.record(None, &example);
            vec![example]
        } else {
            let &(size, purpose) = self.schedule.get(self.number() - 2)?;
            self.file(size, purpose)
        };
        self.answers.push(self.problem.answer(&cases[0]));
        Some(cases)
    }
}
