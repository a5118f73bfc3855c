//! `liftmaze lift` and `liftmaze maze`.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};

use super::tell;
use crate::decode::Decoder;
use crate::solver::error::{Error, Position};
use crate::solver::run::{Problem, solve};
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
}

impl Args {
    pub fn run<P: Problem>(&self, unreachable: &str) -> Result<()> {
        let (name, input) = self.open()?;
        match solve::<P, _, _>(Decoder::new(input), io::stdout().lock(), unreachable) {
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
