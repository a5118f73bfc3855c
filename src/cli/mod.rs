//! The command line: parse the arguments, dispatch, and map the outcome to an exit code.

mod bundle;
mod fix;
mod generate;
mod judging;
mod options;
mod output;
mod patterns;
mod solve;
mod streams;
mod stress;
mod test;
mod trace;

use std::env;
use std::ffi::OsString;
use std::process::{self, ExitCode};

use anyhow::Result;
use clap::{ArgMatches, FromArgMatches, Subcommand};
use clap_complete::Shell;
use itertools::Itertools;

use self::streams::{is_closed_pipe, print, tell};
use crate::tools::problem::{PROBLEMS, problem_named};
use crate::tools::process::clean_up_on_panic;
use crate::tools::text::printable;

#[derive(Subcommand)]
enum Tool {
    /// Write a whole solution as one source file, or the search alone
    Bundle(bundle::Args),
    /// Judge your program, or those of a class, on sample files
    Test(test::Args),
    /// Write test data that catches common mistakes
    Gen(generate::Args),
    /// Find a small input that your program gets wrong, and name the mistake
    Stress(stress::Args),
    /// Find a small change to your source that makes it pass
    Fix(fix::Args),
    /// Print a completion script for a shell
    Completions { shell: Shell },
}

/// A subcommand for each problem, and one for each tool.
fn command() -> clap::Command {
    let problems = clap::Command::new("liftmaze").subcommands(PROBLEMS.map(solve::command));
    Tool::augment_subcommands(problems)
        .version(env!("CARGO_PKG_VERSION"))
        .about(
            "Solve and debug \"A strange lift\" (奇怪的电梯: Luogu P1135, HDU 1548, ybt 1360) and \
             \"Number Maze\" (TZOJ 3709)",
        )
        .after_help(PROBLEMS.iter().map(|problem| problem.facts().format).join("\n\n"))
        .subcommand_required(true)
        .arg_required_else_help(true)
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    clean_up_on_panic();
    trace::start();
    match run(&parse()) {
        Ok(code) => code,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            tell(&format!("error: {error:#}"));
            ExitCode::from(2)
        }
    }
}

fn parse() -> ArgMatches {
    let words =
        if cfg!(windows) { patterns::expanded(env::args_os()) } else { env::args_os().collect() };
    command().try_get_matches_from(words).unwrap_or_else(|error| {
        // clap repeats a bad argument as it is, control characters and all.
        let is_raw = |arg: OsString| arg.to_string_lossy().contains(char::is_control);
        if error.use_stderr() && env::args_os().any(is_raw) {
            error.to_string().lines().for_each(|line| tell(&printable(line)));
            process::exit(error.exit_code());
        }
        error.exit()
    })
}

fn run(matches: &ArgMatches) -> Result<ExitCode> {
    let (name, args) = matches.subcommand().expect("a subcommand is required");
    if let Some(problem) = problem_named(name) {
        return solve::run(problem, args).map(|()| ExitCode::SUCCESS);
    }
    match Tool::from_arg_matches(matches)? {
        Tool::Bundle(args) => args.run()?,
        Tool::Test(args) => return args.run(),
        Tool::Gen(args) => args.run()?,
        Tool::Stress(args) => return args.run(),
        Tool::Fix(args) => return args.run(),
        Tool::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut command(), "liftmaze", &mut script);
            print(&String::from_utf8(script)?)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
