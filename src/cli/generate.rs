//! `liftmaze gen`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;

use super::options::{Style, one_of, problem};
use super::output::{Output, cannot_write};
use super::streams::tell;
use crate::tools::data::{DataSet, Label, Outline};
use crate::tools::problem::{Generator, Problem, SHAPES, Shape, fresh_seed};
use crate::tools::samples::{obstacle, save};
use crate::tools::text::{count, path_name, ranges};

const DEFAULT_CASES: usize = 100;
/// A file of a data set is made in memory, so it has at most this many cases, and values.
const MOST_CASES: usize = 5_000_000;
const MOST_VALUES: usize = 1_000_000_000;

#[derive(clap::Args)]
pub struct Args {
    /// The problem to write input for
    #[arg(value_parser = problem(), required_unless_present = "judge")]
    problem: Option<&'static dyn Problem>,
    /// The same seed gives the same input [default: a random one, which is shown]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How many cases a file has [default: 100, or as many as the --judge sends]
    #[arg(long, value_name = "C")]
    cases: Option<usize>,
    /// The largest N. The first case has it, or with --dir the last file [default: up to 200 for lift,
    /// and 10 for maze]
    #[arg(long, value_name = "N")]
    size: Option<usize>,
    /// The kind of cases
    #[arg(long, value_name = "NAME", default_value = "mixed", value_parser = one_of(SHAPES))]
    shape: Shape,
    /// Write one case a file, with no closing `0`, as Luogu sends it
    #[arg(long)]
    single: bool,
    #[command(flatten)]
    style: Style,
    #[command(flatten)]
    output: Output,
    /// Write a whole data set into this folder: 01.in, 01.out, 02.in and so on
    #[arg(long, conflicts_with_all = ["shape", "output"])]
    dir: Option<PathBuf>,
    /// How many pairs of files the data set has
    #[arg(long, value_name = "N", default_value = "20", requires = "dir")]
    files: NonZeroUsize,
    /// The extension of the data set's answer files
    #[arg(long, default_value = "out", value_parser = ["out", "ans"], requires = "dir")]
    answers: String,
}

impl Args {
    pub fn run(&self) -> Result<()> {
        let problem = self.style.problem(self.problem)?;
        let size = self.size.unwrap_or(problem.facts().stated_size);
        let most = problem.facts().max_size;
        ensure!((1..=most).contains(&size), "--size is {size}, but must be from 1 to {most}");
        let single = self.single || self.style.judge.is_some_and(|it| it.single);
        let cases = self.cases_in_a_file(problem)?;
        let seed = self.seed.unwrap_or_else(fresh_seed);
        if self.seed.is_none() {
            tell(&format!("seed: {seed}"));
        }

        if let Some(folder) = &self.dir {
            ensure!(cases > 0, "--cases must be at least 1 for a data set");
            let most = MOST_CASES.min(MOST_VALUES / size.pow(problem.facts().dimensions));
            ensure!(
                cases <= most,
                "--cases is {cases}, but a data set with N up to {size} may have at most {most} in a file"
            );
            return self.write_set(
                problem,
                folder,
                Outline { files: self.files.get(), cases, largest: size, single, seed },
            );
        }
        let mut generator = Generator::new(problem, seed, self.shape, size);
        let first = self.size.map(|_| generator.full_size());
        let cases = first.into_iter().chain(generator).take(cases);
        self.output.write(|output| problem.write(cases, single, output))
    }

    /// It refuses the options for a file that the judge would not send.
    fn cases_in_a_file(&self, problem: &dyn Problem) -> Result<usize> {
        const OTHERWISE: &str = "for another file, name the problem in place of --judge";
        let asked = self.cases.or(self.single.then_some(1));
        ensure!(asked == Some(1) || !self.single, "--single writes one case, so leave out --cases");
        let Some(judge) = self.style.judge else { return Ok(asked.unwrap_or(DEFAULT_CASES)) };
        let title = judge.title;
        let ends_in_zero = !judge.single && !problem.facts().file_end.is_empty();
        ensure!(
            !ends_in_zero || !self.single,
            "--single leaves out the `0` that {title} sends; {OTHERWISE}"
        );
        let Some(most) = judge.most_cases.or(judge.single.then_some(1)) else {
            return Ok(asked.unwrap_or(DEFAULT_CASES));
        };
        let cases = asked.unwrap_or(most);
        ensure!(cases > 0, "--cases is 0, but {title} sends no empty file; {OTHERWISE}");
        ensure!(
            cases <= most,
            "--cases is {cases}, but {title} sends at most {most} in a file; {OTHERWISE}"
        );
        Ok(cases)
    }

    fn write_set(
        &self,
        problem: &'static dyn Problem,
        folder: &Path,
        outline: Outline,
    ) -> Result<()> {
        let files = outline.files;
        let width = outline.files.to_string().len().max(2);
        ensure!(files <= 9999, "--files is {files}, but must be at most 9999");
        let inputs = || (1..=files).map(|number| folder.join(format!("{number:0width$}.in")));
        if let Some(path) = inputs().find_map(|input| obstacle(&input)) {
            bail!(
                "{} already exists, so nothing was written; choose another folder",
                path_name(&path)
            );
        }

        let mut set = DataSet::new(problem, outline);
        for (input, cases) in inputs().zip(&mut set) {
            let mut text = Vec::new();
            problem.write(&cases, outline.single, &mut text)?;
            let answers = problem.answers(&cases, self.style.no_route(problem));
            save(&input, &text, &self.answers, &answers).with_context(|| cannot_write(&input))?;
        }

        tell(&format!("Wrote {} of files in {}.", count(files, "pair"), path_name(folder)));
        tell(&catches(&set, width));
        Ok(())
    }
}

/// The files that catch each mistake. Their numbers have `width` digits.
fn catches(set: &DataSet, width: usize) -> String {
    let mut named = vec!["The files that catch each cause:".to_owned()];
    let mut unnamed =
        vec!["And those that catch a program with a mistake that has no name:".to_owned()];
    for (label, files) in set.catches() {
        let mut files = ranges(files.into_iter(), width).join(", ");
        if files.is_empty() {
            files = "not caught; try more --files or --cases, or the stated --size".to_owned();
        }
        match label {
            Label::Name(name) => named.push(format!("  {name:18} {files}")),
            Label::Words(words) => unnamed.push(format!("  {words:26} {files}")),
        }
    }
    [named, unnamed].concat().join("\n")
}
