//! `liftmaze lift` and `liftmaze maze`.

use std::fs::File;
use std::io::{self, BufWriter, Read, StdoutLock, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};

use super::tell;
use crate::input::decode::Decoder;
use crate::input::strict::Lines;
use crate::problem::Puzzle;
use crate::solver::bfs::Bfs;
use crate::solver::error::{Error, Position};
use crate::solver::run::{each_case, print_answer};
use crate::text::path_name;

pub const LIFT_FORMAT: &str = "\
Lift input: `N A B`, then the number K of each of the N floors. Cases repeat
until a `0` or the end of input. The answer is the fewest presses, or -1.

    5 1 5
    3 3 1 2 5
    0                 prints 3";

pub const MAZE_FORMAT: &str = "\
Maze input: `N S T`, then N rows of N numbers. Cases repeat until the end of
input. The answer is the fewest moves, or `impossible`.

    3 2 13
    6 4 3
    8 7 5
    2 11 2            prints 10";

#[derive(clap::Args)]
pub struct Args {
    /// The input; `-` is stdin
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Show a shortest route for each case, or why there is none
    #[arg(long)]
    explain: bool,
    /// Refuse whatever a judge's own file would not hold
    #[arg(long)]
    strict: bool,
}

impl Args {
    pub fn run<P: Puzzle>(&self, unreachable: &str) -> Result<()> {
        let (name, input) = self.open()?;
        match self.solve::<P>(input, unreachable) {
            Ok(None) => {}
            Ok(Some(Position { line, column })) => tell(&format!(
                "warning: {name}:{line}:{column}: input after the closing `0` is ignored"
            )),
            Err(error @ Error::Input { .. }) => return Err(anyhow!("{name}:{error}")),
            Err(Error::Read(cause)) => return Err(cause).context(format!("cannot read {name}")),
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }

    /// Returns where any ignored input begins.
    fn solve<P: Puzzle>(
        &self,
        input: Box<dyn Read>,
        unreachable: &str,
    ) -> Result<Option<Position>, Error> {
        let (mut bfs, mut cases) = (Bfs::new(), 0);
        let mut print = |case: &P, output: &mut BufWriter<StdoutLock>| {
            if !self.explain {
                return print_answer(case.answer(&mut bfs), unreachable, output);
            }
            cases += 1;
            let gap = if cases == 1 { "" } else { "\n" };
            writeln!(output, "{gap}{}", case.explain(cases, &mut bfs, unreachable))
        };
        if !self.strict {
            return each_case(Decoder::new(input), io::stdout().lock(), print);
        }
        let (mut loaded, mut output) = (P::default(), BufWriter::new(io::stdout().lock()));
        P::validate(&mut Lines::new(input), &mut |case| {
            loaded.load(&case);
            print(&loaded, &mut output).and_then(|()| output.flush()).map_err(Error::Write)
        })?;
        Ok(None)
    }

    fn open(&self) -> Result<(String, Box<dyn Read>)> {
        if self.file.as_os_str() == "-" {
            return Ok(("<stdin>".to_owned(), Box::new(io::stdin().lock())));
        }
        let name = path_name(&self.file);
        ensure!(!self.file.is_dir(), "cannot read {name}: it is a directory, not a file");
        let file = File::open(&self.file).with_context(|| format!("cannot read {name}"))?;
        Ok((name, Box::new(file)))
    }
}
