//! Options and values that several subcommands share.

use anyhow::{Result, bail, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::tools::problem::judge::{JUDGES, Judge};
use crate::tools::problem::{PROBLEMS, Problem};
use crate::tools::text::list;

/// A parser for one of `choices`, each a value with its name and its help text.
pub fn one_of<T: Clone + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = (T, &'static str, &'static str)>,
) -> impl TypedValueParser<Value = T> {
    let choices: Vec<_> = choices.into_iter().collect();
    let names = choices.iter().map(|&(_, name, help)| PossibleValue::new(name).help(help));
    PossibleValuesParser::new(names).map(move |name| {
        let choice = choices.iter().find(|choice| choice.1 == name);
        choice.expect("clap has checked the name").0.clone()
    })
}

pub fn problem() -> impl TypedValueParser<Value = &'static Problem> {
    one_of(PROBLEMS.map(|problem| (problem, problem.name, problem.title)))
}

#[derive(Default, clap::Args)]
pub struct Word {
    /// The answer for a maze with no route [default: impossible]
    #[arg(long, value_name = "WORD", value_parser = one_line, allow_negative_numbers = true)]
    pub unreachable: Option<String>,
}

impl Word {
    /// The word given, if `problem` lets it be chosen, or else the statement's.
    pub fn of(&self, problem: &Problem) -> &str {
        self.unreachable.as_deref().filter(|_| problem.has_word_option).unwrap_or(problem.no_route)
    }
}

fn one_line(word: &str) -> Result<String, &'static str> {
    if word.trim().is_empty() || word.contains(['\n', '\r']) {
        return Err("the word must be one non-empty line");
    }
    Ok(word.to_owned())
}

/// The options that choose a judge's ways.
#[derive(clap::Args)]
pub struct Style {
    /// Follow what is known of this judge. Any other flag wins over it
    #[arg(long, value_parser = one_of(JUDGES.iter().map(|it| (it, it.name, it.problem))))]
    pub judge: Option<&'static Judge>,
    #[command(flatten)]
    pub word: Word,
}

impl Style {
    pub fn no_route(&self, problem: &Problem) -> &str {
        let judges = self.judge.and_then(|judge| judge.no_route);
        judges.filter(|_| self.word.unreachable.is_none()).unwrap_or(self.word.of(problem))
    }

    /// Refuses options that do not fit `problem`.
    pub fn check(&self, problem: &Problem) -> Result<()> {
        let fits = problem.has_word_option || self.word.unreachable.is_none();
        ensure!(fits, "--unreachable applies only to maze");
        self.check_host(problem)
    }

    pub fn check_host(&self, problem: &Problem) -> Result<()> {
        let Some(judge) = self.judge.filter(|it| it.problem != problem.name) else { return Ok(()) };
        let hosts = JUDGES.iter().filter(|it| it.problem == problem.name).map(|it| it.name);
        bail!("{} does not host {}; the judges that do: {}", judge.title, problem.name, list(hosts))
    }
}
