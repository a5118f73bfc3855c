//! The command line: parse the arguments, dispatch, and map the outcome to an exit code.

mod bundle;
mod generate;
mod solve;
mod stress;
mod test;

use std::env;
use std::ffi::OsString;
use std::io::{self, Write};
use std::process::{self, ExitCode};
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

use crate::solver::error::Error;
use crate::solver::lift::Lift;
use crate::solver::maze::Maze;
use crate::solver::run::Problem;
use crate::text::printable;

/// Solve "A strange lift" (HDU 1548) and "Number Maze" (TZOJ 3709)
#[derive(Parser)]
#[command(version, after_help = format!("{}\n\n{}", solve::LIFT_FORMAT, solve::MAZE_FORMAT))]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Solve "A strange lift": the fewest presses from floor A to floor B
    #[command(after_help = solve::LIFT_FORMAT)]
    Lift(solve::Args),
    /// Solve "Number Maze": the fewest moves from S to T
    #[command(after_help = solve::MAZE_FORMAT)]
    Maze {
        #[command(flatten)]
        args: solve::Args,
        #[command(flatten)]
        word: Word,
    },
    /// Print one self-contained source file to submit to a judge
    Bundle(bundle::Args),
    /// Check the built-in solver, or your own program, against sample files
    Test(test::Args),
    /// Write valid judge input, shaped to catch bugs
    Gen(generate::Args),
    /// Find the smallest input that your program gets wrong
    Stress(stress::Args),
    /// Print a completion script for a shell
    Completions { shell: Shell },
}

#[derive(clap::Args)]
struct Word {
    /// The answer for a maze with no route [default: impossible]
    #[arg(long, value_name = "WORD", value_parser = one_line, allow_negative_numbers = true)]
    unreachable: Option<String>,
}

impl Word {
    fn or_default(&self) -> &str {
        self.unreachable.as_deref().unwrap_or(Maze::UNREACHABLE)
    }

    /// Refuses the option in a command that is not about mazes.
    fn forbid(&self) -> Result<()> {
        ensure!(self.unreachable.is_none(), "--unreachable applies only to maze");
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
const DEFAULT_TIMEOUT: &str = "2";

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a positive number of seconds")
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    match run(parse().command) {
        Ok(code) => code,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            tell(&format!("error: {error:#}"));
            ExitCode::from(2)
        }
    }
}

fn parse() -> Cli {
    Cli::try_parse().unwrap_or_else(|error| {
        // clap repeats a bad argument as it is, control characters and all.
        let is_raw = |arg: OsString| arg.to_string_lossy().contains(char::is_control);
        if error.use_stderr() && env::args_os().any(is_raw) {
            error.to_string().lines().for_each(|line| tell(&printable(line)));
            process::exit(error.exit_code());
        }
        error.exit()
    })
}

fn run(command: Command) -> Result<ExitCode> {
    match command {
        Command::Lift(args) => args.run::<Lift>(Lift::UNREACHABLE)?,
        Command::Maze { args, word } => args.run::<Maze>(word.or_default())?,
        Command::Bundle(args) => args.run()?,
        Command::Test(args) => return args.run(),
        Command::Gen(args) => args.run()?,
        Command::Stress(args) => return args.run(),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "liftmaze", &mut script);
            print(&String::from_utf8(script)?)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let cause = error.root_cause().downcast_ref::<io::Error>();
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

/// Writes a result to stdout.
fn print(text: &str) -> Result<()> {
    let mut stdout = io::stdout().lock();
    Ok(stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()).map_err(Error::Write)?)
}

/// Writes a line to stderr. Unlike `eprintln!`, it does not panic when stderr is broken.
fn tell(message: &str) {
    let _ = writeln!(io::stderr(), "{message}");
}
