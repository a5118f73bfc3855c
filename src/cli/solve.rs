//! `liftmaze lift` and `liftmaze maze`.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use clap::{ArgMatches, Args as _, Command, FromArgMatches};
use itertools::Itertools;

use super::options::{Style, judge};
use super::streams::tell;
use crate::input::{Error, Position, print_answer, solve, with_tied};
use crate::tools::problem::{Case, Explanation, Lines, Problem};
use crate::tools::text::{ignored_input, indent, path_name, printable};

#[derive(clap::Args)]
struct Args {
    /// The input file. With `-`, type the input or pipe it in
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Show a shortest route for each case, or why there is none
    #[arg(long)]
    explain: bool,
    /// Check that the input has exactly the form and the limits of a judge's file
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    style: Style,
}

pub fn command(problem: &dyn Problem) -> Command {
    let command = Args::augment_args(Command::new(problem.name()));
    let command = command.mut_arg("unreachable", |arg| arg.hide(!problem.facts().has_word_option));
    let command = command.mut_arg("judge", |arg| arg.value_parser(judge(Some(problem))));
    let about = format!("Solve \"{}\": {}", problem.facts().title, problem.facts().question);
    command.about(about).after_help(problem.facts().format)
}

pub fn run(problem: &'static dyn Problem, matches: &ArgMatches) -> Result<()> {
    let args = Args::from_arg_matches(matches)?;
    args.style.problem(Some(problem))?;
    let (name, input) = args.open()?;
    match args.solve(problem, input, args.style.no_route(problem)) {
        Ok(None) => {}
        Ok(Some(position)) => tell(&ignored_input(&name, position)),
        Err(error @ Error::Input { .. }) => return Err(anyhow!("{name}:{error}")),
        Err(Error::Read(cause)) => return Err(cause).context(format!("cannot read {name}")),
        Err(error) => return Err(error.into()),
    }
    Ok(())
}

impl Args {
    /// Returns where any ignored input begins.
    fn solve(
        &self,
        problem: &dyn Problem,
        mut input: Box<dyn Read>,
        no_route: &str,
    ) -> Result<Option<Position>, Error> {
        let mut cases = 0;
        let mut explain = |explanation: Explanation, output: &mut dyn Write| {
            cases += 1;
            let gap = if cases == 1 { "" } else { "\n" };
            let answer =
                explanation.answer.map_or_else(|| printable(no_route), |moves| moves.to_string());
            writeln!(
                output,
                "{gap}Case {cases}: {answer}\n{}",
                indent(explanation.lines()).join("\n")
            )
        };
        let mut stdout = io::stdout().lock();
        match (self.strict, self.explain) {
            (false, false) => solve(&mut *problem.solver(), input, stdout, no_route),
            (false, true) => problem.explain_each(&mut input, &mut stdout, &mut explain),
            (true, _) => with_tied(input, stdout, |input, output| {
                let mut print = |case: Case| {
                    let output = &mut *output.borrow_mut();
                    match self.explain {
                        true => explain(problem.explain(&case), output),
                        false => print_answer(problem.answer(&case), no_route, output),
                    }
                };
                let mut accept = |case| print(case).map_err(Error::Write);
                problem.validate(&mut Lines::new(input), self.style.judge, &mut accept)?;
                Ok(None)
            }),
        }
    }

    fn open(&self) -> Result<(String, Box<dyn Read>)> {
        if self.file.as_os_str() == "-" {
            if io::stdin().is_terminal() {
                let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
                tell(&format!("Type or paste a case, as --help shows it. Press {end} to stop."));
            }
            return Ok(("<stdin>".to_owned(), Box::new(io::stdin().lock())));
        }
        let name = path_name(&self.file);
        ensure!(!self.file.is_dir(), "cannot read {name}: it is a directory, not a file");
        let file = File::open(&self.file).with_context(|| format!("cannot read {name}"))?;
        Ok((name, Box::new(file)))
    }
}
