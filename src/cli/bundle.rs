//! `liftmaze bundle`.

use anyhow::{Result, bail};
use clap::ValueEnum;
use clap::builder::TypedValueParser;

use super::options::{Word, one_of};
use super::{print, tell};
use crate::bundle;
use crate::problem::{PROBLEMS, Problem};

#[derive(clap::Args)]
pub struct Args {
    /// What to print
    #[arg(value_parser = what())]
    what: What,
    /// The language of the file
    #[arg(long, default_value = "rust")]
    lang: Language,
    #[command(flatten)]
    word: Word,
}

#[derive(Clone, Copy)]
enum What {
    Solution(&'static Problem),
    Bfs,
}

fn what() -> impl TypedValueParser<Value = What> {
    let solutions = PROBLEMS.map(|problem| (What::Solution(problem), problem.name, problem.title));
    let bfs = (What::Bfs, "bfs", "The search alone, as a Rust module for your own solution");
    one_of(solutions.into_iter().chain([bfs]))
}

#[derive(Clone, Copy, ValueEnum)]
enum Language {
    Rust,
    Cpp,
}

impl Args {
    pub fn run(&self) -> Result<()> {
        let takes_word = matches!(self.what, What::Solution(problem) if problem.has_word_option);
        self.word.check(takes_word)?;
        if takes_word && self.word.unreachable.is_none() {
            tell("note: this file prints `impossible`; TZOJ may want `--unreachable Impossible`");
        }
        print(&match (self.what, self.lang) {
            (What::Solution(problem), Language::Rust) => {
                bundle::rust(problem, self.word.of(problem))
            }
            (What::Solution(problem), Language::Cpp) => bundle::cpp(problem, self.word.of(problem)),
            (What::Bfs, Language::Rust) => bundle::bfs(),
            (What::Bfs, Language::Cpp) => bail!("`bundle bfs` is Rust only; leave out --lang cpp"),
        })
    }
}
