//! Options and values that several subcommands share.

use std::time::Duration;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::problem::{PROBLEMS, Problem};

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

    /// Refuses the option unless it `applies`.
    pub fn check(&self, applies: bool) -> Result<()> {
        ensure!(applies || self.unreachable.is_none(), "--unreachable applies only to maze");
        Ok(())
    }
}

fn one_line(word: &str) -> Result<String, &'static str> {
    if word.trim().is_empty() || word.contains(['\n', '\r']) {
        return Err("the word must be one non-empty line");
    }
    Ok(word.to_owned())
}

/// The default `--timeout`, in seconds.
pub const DEFAULT_TIMEOUT: &str = "2";

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a positive number of seconds")
}
