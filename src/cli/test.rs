//! `liftmaze test`.

use std::collections::HashSet;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use indicatif::ProgressBar;
use itertools::Itertools;

use super::judging::{Judging, missing_dashes, progress_bar};
use super::options::problem;
use super::streams::{print_line, tell, tell_notes};
use super::stress::diagnose;
use crate::tools::problem::{Problem, problem_named};
use crate::tools::runner::Terms;
use crate::tools::samples::{
    Arguments, Detail, Entry, Grader, Sample, Table, is_needed_folder, problem_in, problem_of,
    table,
};
use crate::tools::stress::stress;
use crate::tools::text::path_name;

const DEFAULT_FOLDER: &str = "samples";

#[derive(clap::Args)]
#[command(override_usage = "liftmaze test [lift|maze] [SAMPLES]... [SOURCE]... [OPTIONS]\n       \
                            liftmaze test [lift|maze] [SAMPLES]... [OPTIONS] -- <COMMAND>...")]
pub struct Args {
    /// First the samples: files such as 1.in, or their folder [default: samples]. Then your source
    /// file. For a class, name several source files, or their folder
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The problem of every file [default: the nearest `lift` or `maze` in its path]
    #[arg(long, value_parser = problem())]
    problem: Option<&'static dyn Problem>,
    #[command(flatten)]
    judging: Judging,
    /// Print only the count of each verdict, and do not look for causes
    #[arg(short, long)]
    quiet: bool,
    /// A program that you have built, and its arguments. No shell is used
    #[arg(last = true)]
    command: Vec<OsString>,
}

impl Args {
    pub fn run(&self) -> Result<ExitCode> {
        let (problem, paths) = self.problem_and_paths()?;
        let Arguments { samples, mut entries, is_class, others, warnings } =
            self.arguments(problem, paths)?;
        for warning in warnings {
            tell(&format!("warning: {warning}"));
        }
        let samples: Vec<_> =
            samples.into_iter().map(|it| self.with_terms(it, problem)).collect::<Result<_>>()?;
        if problem.or(self.judging.style.hosted()).is_none() {
            entries.iter_mut().for_each(|entry| choose_problem(entry, &samples, is_class));
        }

        let detail = match (self.quiet, is_class) {
            (true, _) => Detail::Counts,
            (false, true) => Detail::ScoreAndReason,
            (false, false) => Detail::EverySample,
        };
        if is_class {
            return self.judge_class(&samples, detail, &entries, &others);
        }
        let warn = &mut once_each(tell);
        let mut grader =
            Grader { samples: &samples, detail, print: &print_line, warn, diagnose: &diagnose };
        match entries.first() {
            Some(Entry { path, obstacle: Some(why), .. }) => {
                bail!("cannot judge {}: {why}", path_name(path))
            }
            Some(Entry { path, problem, .. }) => {
                self.judge_one(&mut grader, &[path.into()], *problem)
            }
            None => self.judge_one(&mut grader, &self.command, None),
        }
    }

    fn judge_class(
        &self,
        samples: &[(Sample, Terms)],
        detail: Detail,
        entries: &[Entry],
        others: &[PathBuf],
    ) -> Result<ExitCode> {
        let bar = if self.quiet { ProgressBar::hidden() } else { progress_bar("programs")? };
        bar.set_length(entries.len() as u64);
        let mut grader = Grader {
            samples,
            detail,
            print: &|row| bar.suspend(|| print_line(row)),
            warn: &mut once_each(|warning| bar.suspend(|| tell(warning))),
            diagnose: &|subject, draw| stress(subject, draw, &|_| {}),
        };
        let begin = |name: &str| {
            bar.inc(1);
            bar.set_message(name.to_owned());
        };
        let Table { has_failure, has_unjudged_file, to_fix } =
            table(&mut grader, entries, others, &begin)?;
        bar.finish_and_clear();
        if let Some((terms, source)) = to_fix {
            self.judging.tell_fix_command(&terms, &[], &source);
        }
        Ok(ExitCode::from(if has_unjudged_file { 2 } else { u8::from(has_failure) }))
    }

    /// The first word may name the problem, unless it is a folder that is needed.
    fn problem_and_paths(&self) -> Result<(Option<&'static dyn Problem>, &[PathBuf])> {
        if let [first, rest @ ..] = &self.paths[..]
            && let Some(problem) = first.to_str().and_then(problem_named)
            && !is_needed_folder(first, rest, !self.command.is_empty())
        {
            let other = self.problem.unwrap_or(problem).name();
            ensure!(
                other == problem.name(),
                "the problem is {}, but --problem is {other}",
                problem.name()
            );
            return Ok((Some(problem), rest));
        }
        Ok((self.problem, &self.paths))
    }

    fn arguments(&self, problem: Option<&dyn Problem>, paths: &[PathBuf]) -> Result<Arguments> {
        // clap cannot tell `-- $UNSET` from no `--` at all.
        let ends_in_dashes = env::args_os().next_back().is_some_and(|word| word == "--");
        ensure!(!ends_in_dashes || !self.command.is_empty(), "no program follows the `--`");
        // As in `test data python3 sol.py`.
        let is_a_tool = |path: &PathBuf| !path.exists() && which::which(path).is_ok();
        if let Some(first) = paths.iter().position(is_a_tool) {
            return Err(missing_dashes(&paths[first..]));
        }

        let has_command = !self.command.is_empty();
        let own_folder = problem.map(|problem| Path::new(DEFAULT_FOLDER).join(problem.name()));
        let default = own_folder.filter(|folder| folder.is_dir()).unwrap_or(DEFAULT_FOLDER.into());
        let arguments = Arguments::sort(paths, has_command, &default)?;
        if has_command && let Some(Entry { path, .. }) = arguments.entries.first() {
            bail!("{} is not a sample, and the program is the one after `--`", path_name(path));
        }
        Ok(arguments)
    }

    fn with_terms(
        &self,
        sample: Sample,
        named: Option<&'static dyn Problem>,
    ) -> Result<(Sample, Terms)> {
        let name = path_name(&sample.input);
        let problem = named.or_else(|| problem_of(&sample.input, self.judging.style.hosted()));
        let problem = problem.with_context(|| {
            format!(
                "cannot tell which problem {name} is for; pass --problem lift or --problem maze"
            )
        })?;
        self.judging.style.check_host(problem).context(name)?;
        Ok((sample, self.judging.terms(problem, None)))
    }

    /// An empty `command` is the built-in solver.
    fn judge_one(
        &self,
        grader: &mut Grader,
        command: &[OsString],
        problem: Option<&'static dyn Problem>,
    ) -> Result<ExitCode> {
        let grade = grader.grade_command(command, problem)?;
        if command.is_empty() {
            tell("note: no program was named, so these are the verdicts of the built-in solver");
        }
        if self.quiet {
            print_line(&grade.counts())?;
        } else {
            tell_notes(&grade.notes);
            tell_notes(grade.blind_spot.as_slice());
            print_line(&grade.total())?;
            if let Some(terms) = &grade.to_fix {
                self.judging.tell_fix_command(terms, &[], command[0].as_ref());
            }
        }
        Ok(ExitCode::from(u8::from(!grade.passed())))
    }
}

/// A source gets the samples of the problem that its path names. One source alone needs no such name,
/// unless the samples are for both problems.
fn choose_problem(entry: &mut Entry, samples: &[(Sample, Terms)], is_class: bool) {
    let problems = samples.iter().map(|(_, terms)| terms.problem.name()).unique().collect_vec();
    let obstacle = match problem_in(&entry.path) {
        _ if entry.obstacle.is_some() || (problems.len() == 1 && !is_class) => return,
        Some(own) if problems.contains(&own.name()) => {
            entry.problem = Some(own);
            return;
        }
        Some(own) => format!(
            "its path says {}, and no sample is for that; add some, or pass --problem",
            own.name()
        ),
        None if problems.len() == 1 => return,
        None => {
            "cannot tell which problem it is for; put it in a folder called lift or maze".into()
        }
    };
    entry.obstacle = Some(obstacle);
}

/// A function that passes each warning on to `tell`, the first time that it comes.
fn once_each(tell: impl Fn(&str)) -> impl FnMut(String) {
    let mut told = HashSet::new();
    move |warning| {
        if told.insert(warning.clone()) {
            tell(&warning);
        }
    }
}
