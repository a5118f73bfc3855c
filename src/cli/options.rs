//! Options and values that several subcommands share.

use anyhow::{Context, Result, bail, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::tools::problem::{JUDGES, Judge, PROBLEMS, Problem, problem_named};
use crate::tools::text::list;

/// A parser for one of `choices`, each a value with its name and its help text.
pub fn one_of<T: Clone + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = (T, &'static str, &'static str)>,
) -> impl TypedValueParser<Value = T> {
    let described = |(value, name, help)| (value, PossibleValue::new(name).help(help));
    parser_for(choices.into_iter().map(described).collect())
}

fn parser_for<T: Clone + Send + Sync + 'static>(
    choices: Vec<(T, PossibleValue)>,
) -> impl TypedValueParser<Value = T> {
    let names = choices.iter().map(|(_, name)| name.clone());
    PossibleValuesParser::new(names).map(move |typed| {
        let choice = choices.iter().find(|(_, name)| name.matches(&typed, true));
        choice.expect("clap has checked the name").0.clone()
    })
}

pub fn problem() -> impl TypedValueParser<Value = &'static dyn Problem> {
    one_of(PROBLEMS.map(|problem| (problem, problem.name(), problem.facts().title)))
}

/// It takes any judge, so that we can say which would fit. `--help` lists only those of `problem`.
pub fn judge(
    problem: Option<&dyn Problem>,
) -> impl TypedValueParser<Value = &'static Judge> + use<> {
    let described = |judge: &'static Judge| {
        let is_foreign = problem.is_some_and(|problem| problem.name() != judge.problem);
        (judge, PossibleValue::new(judge.name).help(judge.help).hide(is_foreign))
    };
    parser_for(JUDGES.iter().map(described).collect())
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
    /// The judge that you submit to. It sets the problem, the form of the input and the limits
    #[arg(long, ignore_case = true, value_parser = judge(None))]
    pub judge: Option<&'static Judge>,
    /// What to print for a maze with no route [default: Impossible]
    #[arg(long, value_name = "WORD", value_parser = one_line, allow_negative_numbers = true)]
    pub unreachable: Option<String>,
}

impl Style {
    pub fn no_route(&self, problem: &dyn Problem) -> &str {
        let facts = problem.facts();
        match &self.unreachable {
            Some(word) if facts.has_word_option => word,
            _ => facts.no_route,
        }
    }

    pub fn hosted(&self) -> Option<&'static dyn Problem> {
        problem_named(self.judge?.problem)
    }

    /// The problem that was `named`, or else the judge's. It refuses options that do not fit.
    pub fn problem(&self, named: Option<&'static dyn Problem>) -> Result<&'static dyn Problem> {
        let problem = named
            .or(self.hosted())
            .context("name the problem, `lift` or `maze`, or pass --judge")?;
        let fits = problem.facts().has_word_option || self.unreachable.is_none();
        ensure!(fits, "--unreachable applies only to maze");
        self.check_host(problem).map(|()| problem)
    }

    pub fn check_host(&self, problem: &dyn Problem) -> Result<()> {
        let Some(judge) = self.judge.filter(|it| it.problem != problem.name()) else {
            return Ok(());
        };
        let hosts = problem.judges().map(|it| it.name);
        bail!(
            "{} does not host {}; the judges that do: {}",
            judge.title,
            problem.name(),
            list(hosts)
        )
    }
}
