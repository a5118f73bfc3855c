//! `liftmaze gen`.

use std::io::{self, BufWriter, Write};

use anyhow::{Result, ensure};

use super::tell;
use crate::problem::generator::{Generator, Shape, fresh_seed};
use crate::problem::{Kind, Puzzle};
use crate::solver::error::Error;
use crate::solver::lift::Lift;
use crate::solver::maze::Maze;

#[derive(clap::Args)]
pub struct Args {
    /// The problem to write input for
    problem: Kind,
    /// The same seed gives the same bytes [default: a random one, named on stderr]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How many cases to write
    #[arg(long, value_name = "C", default_value_t = 100)]
    cases: usize,
    /// The largest N, which the first case has [default: the stated limit, 200 or 10]
    #[arg(long, value_name = "N")]
    size: Option<usize>,
    /// What the cases aim at
    #[arg(long, value_name = "NAME", default_value = "mixed")]
    shape: Shape,
}

impl Args {
    pub fn run(&self) -> Result<()> {
        match self.problem {
            Kind::Lift => self.generate::<Lift>(),
            Kind::Maze => self.generate::<Maze>(),
        }
    }

    fn generate<P: Puzzle>(&self) -> Result<()> {
        let (size, most) = (self.size.unwrap_or(P::STATED_SIZE), P::MAX_SIZE);
        ensure!((1..=most).contains(&size), "--size is {size}, but must be from 1 to {most}");
        let seed = self.seed.unwrap_or_else(fresh_seed);
        if self.seed.is_none() {
            tell(&format!("seed: {seed}"));
        }

        let mut generator = Generator::<P>::new(seed, self.shape, size);
        let first = self.size.map(|_| generator.full_size());
        let mut cases = first.into_iter().chain(generator).take(self.cases);
        let mut output = BufWriter::new(io::stdout().lock());
        cases
            .try_for_each(|case| P::write_case(&case, &mut output))
            .and_then(|()| output.write_all(P::FILE_END.as_bytes()))
            .and_then(|()| output.flush())
            .map_err(|cause| Error::Write(cause).into())
    }
}
