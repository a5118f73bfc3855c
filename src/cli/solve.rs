//! `liftmaze lift` and `liftmaze maze`.

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Read, StdoutLock, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use clap::{ArgMatches, Args as _, Command, FromArgMatches};

use super::options::Style;
use super::streams::tell;
use crate::input::error::{Error, Position};
use crate::input::solve::{each_case, print_answer};
use crate::solver::bfs::Bfs;
use crate::solver::search::Search;
use crate::tools::problem::Problem;
use crate::tools::problem::board::Board;
use crate::tools::problem::strict::Lines;
use crate::tools::text::{ignored_input, path_name};

#[derive(clap::Args)]
struct Args {
    /// The input; `-` is stdin
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Show a shortest route for each case, or why there is none
    #[arg(long)]
    explain: bool,
    /// Refuse whatever a judge's own file would not hold
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    style: Style,
}

pub fn command(problem: &Problem) -> Command {
    let command = Args::augment_args(Command::new(problem.name));
    let command = command.mut_arg("unreachable", |arg| arg.hide(!problem.has_word_option));
    let about = format!("Solve \"{}\": {}", problem.title, problem.question);
    command.about(about).after_help(problem.format)
}

pub fn run(problem: &'static Problem, matches: &ArgMatches) -> Result<()> {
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
        problem: &Problem,
        input: Box<dyn Read>,
        no_route: &str,
    ) -> Result<Option<Position>, Error> {
        let mut search = Search::default();
        let mut bfs = Bfs::new();
        let mut cases = 0;
        let mut print = |board: &(dyn Board + 'static), output: &mut BufWriter<StdoutLock>| {
            if !self.explain {
                return print_answer(board.answer(&mut search), no_route, output);
            }
            cases += 1;
            let gap = if cases == 1 { "" } else { "\n" };
            writeln!(output, "{gap}{}", board.explain(cases, &mut bfs, no_route))
        };
        if !self.strict {
            return each_case(&mut *(problem.board)(), input, io::stdout().lock(), print);
        }
        let mut output = BufWriter::new(io::stdout().lock());
        (problem.validate)(&mut Lines::new(input), &mut |case| {
            let printed = print(&*problem.load(&case), &mut output);
            printed.and_then(|()| output.flush()).map_err(Error::Write)
        })?;
        Ok(None)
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
