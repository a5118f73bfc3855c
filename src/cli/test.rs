//! `liftmaze test`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::judging::{Judging, is_executable, missing_dashes};
use super::options::problem;
use super::streams::{print_line, tell, tell_notes};
use crate::tools::language::is_source;
use crate::tools::problem::Problem;
use crate::tools::samples::find::{Sample, find, problem_of};
use crate::tools::samples::grade::{Aim, Grader};
use crate::tools::text::{list, path_name};

const DEFAULT_FOLDER: &str = "samples";

type Task = (Sample, &'static Problem);

#[derive(clap::Args)]
pub struct Args {
    /// Input files, or folders to search for pairs such as 1.in and 1.out [default: samples]; then
    /// your source file, or several for a table [default: the built-in solver]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The problem of every file [default: the nearest `lift` or `maze` in its path]
    #[arg(long, value_parser = problem())]
    problem: Option<&'static Problem>,
    #[command(flatten)]
    judging: Judging,
    /// Print only one line for each program, with the count of each verdict
    #[arg(short, long)]
    quiet: bool,
    /// A program and its arguments, run without a shell
    #[arg(last = true)]
    command: Vec<OsString>,
}

impl Args {
    pub fn run(&self) -> Result<ExitCode> {
        let (sources, paths): (Vec<_>, Vec<_>) =
            self.paths.iter().cloned().partition(|path| self.command.is_empty() && is_source(path));
        self.refuse_a_misplaced_command()?;
        let samples = self.samples(&paths)?;
        let settings = self.judging.settings();
        let is_quiet = self.quiet || sources.len() > 1;
        let print = |text: &str| if is_quiet { Ok(()) } else { print_line(text) };
        let grader = Grader { samples: &samples, settings: &settings, print: &print };
        if sources.len() > 1 {
            return table(&grader, &sources);
        }

        let command = sources.first().map_or(self.command.clone(), |source| vec![source.into()]);
        let aim = if self.quiet { Aim::Verdict } else { Aim::Causes };
        let grade =
            if command.is_empty() { grader.solver()? } else { grader.program(&command, aim)? };
        if self.quiet {
            print_line(&grade.counts())?;
        } else {
            tell_notes(&grade.notes);
            if let Some(problem) = grade.unexplained {
                let command = self.judging.stress_command(problem, &[], &command);
                tell(&format!("To look for the cause: {command}"));
            }
            print_line(&grade.total())?;
        }
        Ok(ExitCode::from(u8::from(!grade.passed())))
    }

    /// Each sample with its problem.
    fn samples(&self, paths: &[PathBuf]) -> Result<Vec<Task>> {
        let default = [PathBuf::from(DEFAULT_FOLDER)];
        ensure!(
            !paths.is_empty() || default[0].exists(),
            "there is no `{DEFAULT_FOLDER}` folder here. Name your sample files, or make some:\n\
             liftmaze gen lift --dir {DEFAULT_FOLDER}/lift"
        );
        let found = find(if paths.is_empty() { &default } else { paths })?;
        if !found.strays.is_empty() {
            let names = list(found.strays.iter().map(|path| path_name(path)));
            tell(&format!("warning: not checked, because no input and answer pair up: {names}"));
        }
        let hosted = self.judging.style.hosted();
        let with_problem = |sample: Sample| {
            let problem = self.problem.or_else(|| problem_of(&sample.input)).or(hosted);
            let name = path_name(&sample.input);
            let problem = problem.with_context(|| {
                format!(
                    "cannot tell which problem {name} is for; pass --problem lift or --problem maze"
                )
            })?;
            self.judging.style.check_host(problem).context(name)?;
            Ok((sample, problem))
        };
        found.samples.into_iter().map(with_problem).collect()
    }

    /// Without this, the built-in solver would pass in place of a command that lacks its `--`.
    fn refuse_a_misplaced_command(&self) -> Result<()> {
        let is_program = |path: &PathBuf| is_source(path) || is_executable(path);
        let at = self.paths.iter().position(is_program).filter(|_| self.command.is_empty());
        let Some(at) = at else { return Ok(()) };
        let program = &self.paths[at];
        // `dir/*` may name an `a.out` by accident, which is no error.
        let beside = self.paths.iter().filter(|it| it.is_file() && it.parent() == program.parent());
        let is_matched = program.extension().is_some_and(|it| it == "out") && beside.count() > 1;
        // An interpreter's name, such as `python3`, is not a file here.
        let first = self.paths[..at].iter().rposition(|path| path.exists()).map_or(0, |at| at + 1);
        let is_fine = is_matched || (is_source(program) && (first == at || first == 0));
        if is_fine { Ok(()) } else { Err(missing_dashes(&self.paths[first..])) }
    }
}

/// A row for each source. One that cannot be judged does not stop the others.
fn table(grader: &Grader, sources: &[PathBuf]) -> Result<ExitCode> {
    let names = sources.iter().map(|source| path_name(source)).collect_vec();
    let width = names.iter().map(|name| name.width()).max().unwrap_or(0);
    let mut code = 0;
    for (source, name) in sources.iter().zip(&names) {
        match grader.program(&[source.into()], Aim::Verdict) {
            Ok(grade) => {
                let gap = " ".repeat(width + 2 - name.width());
                print_line(&format!("{name}{gap}{}", grade.counts()))?;
                code = code.max(u8::from(!grade.passed()));
            }
            Err(error) => {
                tell(&format!("error: {name}: {error:#}"));
                code = 2;
            }
        }
    }
    Ok(ExitCode::from(code))
}
