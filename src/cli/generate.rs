//! `liftmaze gen`.

use std::io::{self, BufWriter, Write};

use anyhow::{Result, ensure};

use super::options::{one_of, problem};
use super::tell;
use crate::input::error::Error;
use crate::problem::Problem;
use crate::problem::generator::{Generator, fresh_seed};
use crate::problem::shape::{SHAPES, Shape};

#[derive(clap::Args)]
pub struct Args {
    /// The problem to write input for
    #[arg(value_parser = problem())]
    problem: &'static Problem,
    /// The same seed gives the same bytes [default: a random one, named on stderr]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How many cases to write
    #[arg(long, value_name = "C", default_value_t = 100)]
    cases: usize,
    /// The N of the first case, and the largest N [default: any N up to 200 or 10]
    #[arg(long, value_name = "N")]
    size: Option<usize>,
    /// What the cases aim at
    #[arg(long, value_name = "NAME", default_value = "mixed", value_parser = one_of(SHAPES))]
    shape: Shape,
}

impl Args {
    pub fn run(&self) -> Result<()> {
        let (size, most) = (self.size.unwrap_or(self.problem.stated_size), self.problem.max_size);
        ensure!((1..=most).contains(&size), "--size is {size}, but must be from 1 to {most}");
        let seed = self.seed.unwrap_or_else(fresh_seed);
        if self.seed.is_none() {
            tell(&format!("seed: {seed}"));
        }

        let mut generator = Generator::new(self.problem, seed, self.shape, size);
        let first = self.size.map(|_| generator.full_size());
        let cases = first.into_iter().chain(generator).take(self.cases);
        let mut output = BufWriter::new(io::stdout().lock());
        self.problem
            .write(cases, false, &mut output)
            .and_then(|()| output.flush())
            .map_err(|cause| Error::Write(cause).into())
    }
}
