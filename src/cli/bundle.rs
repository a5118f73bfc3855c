//! `liftmaze bundle`.

use anyhow::{Result, ensure};
use clap::ValueEnum;
use clap::builder::TypedValueParser;

use super::options::{Output, Style, one_of};
use super::streams::tell;
use crate::tools::bundle;
use crate::tools::problem::{PROBLEMS, Problem};

#[derive(clap::Args)]
pub struct Args {
    /// What to print
    #[arg(value_parser = what())]
    what: What,
    /// The language of the file [default: rust, or cpp for a --judge that may not take Rust]
    #[arg(long)]
    lang: Option<Language>,
    #[command(flatten)]
    style: Style,
    #[command(flatten)]
    output: Output,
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
        let source = match self.what {
            What::Solution(problem) => self.solution(problem)?,
            What::Bfs => {
                ensure!(
                    self.style.word.unreachable.is_none(),
                    "--unreachable applies only to maze"
                );
                ensure!(self.style.judge.is_none(), "--judge applies only to a whole solution");
                let is_rust = !matches!(self.lang, Some(Language::Cpp));
                ensure!(is_rust, "`bundle bfs` is Rust only; leave out --lang cpp");
                bundle::bfs()
            }
        };
        self.output.write(|output| output.write_all(source.as_bytes()))
    }

    fn solution(&self, problem: &Problem) -> Result<String> {
        let Style { judge, word } = &self.style;
        self.style.check(problem)?;
        if problem.has_word_option && word.unreachable.is_none() && judge.is_none() {
            tell("note: this file prints `impossible`; TZOJ may want `--unreachable Impossible`");
        }
        let usual =
            if judge.is_none_or(|it| it.takes_rust) { Language::Rust } else { Language::Cpp };
        Ok(match self.lang.unwrap_or(usual) {
            Language::Rust => bundle::rust(problem, self.style.no_route(problem)),
            Language::Cpp => bundle::cpp(problem, self.style.no_route(problem)),
        })
    }
}
