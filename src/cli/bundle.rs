//! `liftmaze bundle`.

use anyhow::{Result, bail};
use clap::ValueEnum;

use super::{Word, print, tell};
use crate::bundle;
use crate::solver::lift::Lift;
use crate::solver::run::Problem;

#[derive(clap::Args)]
pub struct Args {
    /// What to print
    what: What,
    /// The language of the file
    #[arg(long, default_value = "rust")]
    lang: Language,
    #[command(flatten)]
    word: Word,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum What {
    /// A whole solution to "A strange lift"
    Lift,
    /// A whole solution to "Number Maze"
    Maze,
    /// The search alone, as a Rust module for your own solution
    Bfs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Language {
    Rust,
    Cpp,
}

impl Args {
    pub fn run(&self) -> Result<()> {
        if self.what != What::Maze {
            self.word.forbid()?;
        } else if self.word.unreachable.is_none() {
            tell("note: this file prints `impossible`; TZOJ may want `--unreachable Impossible`");
        }
        print(&match (self.what, self.lang) {
            (What::Lift, Language::Rust) => bundle::LIFT.rust(Lift::UNREACHABLE),
            (What::Lift, Language::Cpp) => bundle::LIFT.cpp(Lift::UNREACHABLE),
            (What::Maze, Language::Rust) => bundle::MAZE.rust(self.word.or_default()),
            (What::Maze, Language::Cpp) => bundle::MAZE.cpp(self.word.or_default()),
            (What::Bfs, Language::Rust) => bundle::bfs(),
            (What::Bfs, Language::Cpp) => bail!("`bundle bfs` is Rust only; leave out --lang cpp"),
        })
    }
}
