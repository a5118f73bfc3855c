//! `liftmaze bundle`.

use anyhow::{Result, bail, ensure};
use clap::ValueEnum;
use clap::builder::TypedValueParser;

use super::options::{Style, one_of};
use super::output::Output;
use super::streams::tell;
use crate::tools::bundle;
use crate::tools::language::{Language, is_header, is_source};
use crate::tools::problem::{PROBLEMS, Problem, Refusal};
use crate::tools::text::path_name;

#[derive(clap::Args)]
pub struct Args {
    /// What to write
    #[arg(value_parser = what(), required_unless_present = "judge")]
    what: Option<What>,
    /// The language [default: that of the --output file, or one that the --judge takes, or rust]
    #[arg(long)]
    lang: Option<Lang>,
    #[command(flatten)]
    style: Style,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy)]
enum What {
    Solution(&'static dyn Problem),
    Bfs,
}

fn what() -> impl TypedValueParser<Value = What> {
    let solutions =
        PROBLEMS.map(|problem| (What::Solution(problem), problem.name(), problem.facts().title));
    let bfs = (What::Bfs, "bfs", "The search alone, to paste above your own solution");
    one_of(solutions.into_iter().chain([bfs]))
}

#[derive(Clone, Copy, ValueEnum)]
enum Lang {
    Rust,
    Cpp,
}

impl Args {
    pub fn run(&self) -> Result<()> {
        let language = self.language()?;
        let Style { judge, unreachable } = &self.style;
        let source = match self.what {
            Some(What::Bfs) => {
                ensure!(unreachable.is_none(), "--unreachable applies only to maze");
                ensure!(judge.is_none(), "--judge applies only to a whole solution");
                match language {
                    Lang::Rust => bundle::rust_bfs(),
                    Lang::Cpp => bundle::cpp_bfs(),
                }
            }
            Some(What::Solution(problem)) => self.solution(Some(problem), language)?,
            None => self.solution(None, language)?,
        };
        self.output.write(|output| output.write_all(source.as_bytes()))
    }

    fn solution(&self, named: Option<&'static dyn Problem>, language: Lang) -> Result<String> {
        let problem = self.style.problem(named)?;
        let style = &self.style;
        if let (Lang::Rust, Some(judge)) = (language, style.judge)
            && judge.refuses.contains(&Refusal::Language(Language::Rust))
        {
            tell(&format!("warning: {} does not list Rust among its languages", judge.title));
        }
        Ok(match language {
            Lang::Rust => bundle::rust(problem, style.no_route(problem)),
            Lang::Cpp => bundle::cpp(problem, style.no_route(problem)),
        })
    }

    /// The flag decides, or else the file's name, or else the judge.
    fn language(&self) -> Result<Lang> {
        match (self.lang, self.output.file().filter(|path| is_source(path))) {
            (Some(language), _) => Ok(language),
            (None, Some(path)) => match Language::of(path) {
                Some(Language::Rust) => Ok(Lang::Rust),
                Some(Language::Cpp) => Ok(Lang::Cpp),
                None if matches!(self.what, Some(What::Bfs)) && is_header(path) => Ok(Lang::Cpp),
                _ => bail!(
                    "cannot write {}: a bundle is C++ or Rust, so name a .cpp or .rs file",
                    path_name(path)
                ),
            },
            _ if self.style.judge.is_some_and(|judge| !judge.takes_rust) => Ok(Lang::Cpp),
            _ => Ok(Lang::Rust),
        }
    }
}
