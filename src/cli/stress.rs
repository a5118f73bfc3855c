//! `liftmaze stress`.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use itertools::Itertools;

use super::options::{DEFAULT_TIMEOUT, Word, problem, seconds};
use super::{is_closed_pipe, print, tell};
use crate::problem::Problem;
use crate::problem::generator::fresh_seed;
use crate::runner::Verdict;
use crate::runner::program::Program;
use crate::samples::find::ANSWER_EXTENSIONS;
use crate::solver::bfs::Bfs;
use crate::stress::{Budget, Failure, Finding, Subject, hunt, minimise};
use crate::text::{count, path_name, shell_word};

const DEFAULT_CASES: usize = 20_000;
const DEFAULT_SINGLE_CASES: usize = 500;
const DEFAULT_TIME: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
pub struct Args {
    /// The problem that your program solves
    #[arg(value_parser = problem())]
    problem: &'static Problem,
    /// The same seed gives the same cases [default: a random one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How many cases to try [default: 20000, or 500 with --single, for at most 30 s]
    #[arg(long, value_name = "C")]
    cases: Option<NonZeroUsize>,
    /// The time allowed for one case
    #[arg(long, value_name = "SECONDS", default_value = DEFAULT_TIMEOUT, value_parser = seconds)]
    timeout: Duration,
    /// Send one case a run, with no closing `0`, as Luogu does
    #[arg(long)]
    single: bool,
    #[command(flatten)]
    word: Word,
    /// Add the failing input and its answers to this folder, for `liftmaze test`
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// Your program and its arguments, run without a shell
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

impl Args {
    pub fn run(&self) -> Result<ExitCode> {
        self.word.check(self.problem.has_word_option)?;
        let unreachable = self.word.of(self.problem);
        let (seed, budget) = (self.seed.unwrap_or_else(fresh_seed), self.budget());
        let program = Program::new(&self.command)?;
        let mut subject =
            Subject::new(self.problem, program, self.timeout, self.single, unreachable);

        let progress = ProgressBar::new(budget.cases as u64)
            .with_style(ProgressStyle::with_template(
                "{spinner} {wide_bar} {pos}/{len} cases {msg}",
            )?)
            .with_finish(ProgressFinish::AndClear);
        progress.enable_steady_tick(Duration::from_millis(100));
        let (tried, failure) =
            hunt(&mut subject, seed, &budget, |tried| progress.set_position(tried as u64))?;
        progress.set_message("failed; shrinking");
        let finding = failure.map(|failure| minimise(&mut subject, failure, seed)).transpose()?;
        drop(progress);

        let tried = count(tried, "case");
        let Some(finding) = finding else {
            tell(&format!("no failure in {tried} (seed {seed})"));
            return Ok(ExitCode::SUCCESS);
        };
        let Failure { cases, run } = &finding.failure;
        let (verdict, input) = (run.verdict(), subject.input(cases));
        tell(&format!("{verdict} after trying {tried}. A small input that fails:\n"));
        print(&input).or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })?;
        tell(&format!("\n{}\n", describe(self.problem, &finding, unreachable).join("\n")));
        tell(&format!("To find it again: {}", self.command_line(self.problem.name, seed)));
        if let Some(folder) = &self.save {
            let saved = save(
                folder,
                &format!("{}-{seed}", self.problem.name),
                &input,
                &subject.answers(cases),
            );
            let saved = saved.with_context(|| format!("cannot save in {}", path_name(folder)))?;
            tell(&format!("Saved as {}, with its .out", path_name(&saved)));
        }
        Ok(ExitCode::FAILURE)
    }

    fn budget(&self) -> Budget {
        match self.cases {
            Some(cases) => Budget { cases: cases.get(), time: Duration::MAX },
            None if self.single => Budget { cases: DEFAULT_SINGLE_CASES, time: DEFAULT_TIME },
            None => Budget { cases: DEFAULT_CASES, time: DEFAULT_TIME },
        }
    }

    fn command_line(&self, problem: &str, seed: u64) -> String {
        let word = self.word.unreachable.as_deref().map(|word| shell_word(OsStr::new(word)));
        let timeout = self.timeout.as_secs_f64().to_string();
        let options = [
            self.cases.map(|cases| format!("--cases {cases}")),
            (timeout != DEFAULT_TIMEOUT).then(|| format!("--timeout {timeout}")),
            self.single.then(|| "--single".to_owned()),
            word.map(|word| format!("--unreachable={word}")),
        ];
        let command = self.command.iter().map(|word| shell_word(word));
        let rest = options.into_iter().flatten().chain(["--".to_owned()]).chain(command).join(" ");
        format!("liftmaze stress {problem} --seed {seed} {rest}")
    }
}

/// What went wrong, then the right route.
fn describe(problem: &Problem, finding: &Finding, unreachable: &str) -> Vec<String> {
    let Failure { cases, run } = &finding.failure;
    let mut lines = run.trouble();
    let mut index = cases.len() - 1;
    if let Some(mismatch) = &run.mismatch {
        let place = if mismatch.index < cases.len() { "case" } else { "output line" };
        lines.push(format!("{place} {}: {}", mismatch.index + 1, mismatch.first()));
        if run.verdict() == Verdict::WrongAnswer {
            index = index.min(mismatch.index);
            lines.extend(mismatch.notes());
        }
    }
    let answered_one =
        run.mismatch.as_ref().is_some_and(|wrong| (wrong.index, wrong.got_lines) == (1, 1));
    if cases.len() > 1 {
        lines.push(if answered_one && run.verdict() == Verdict::WrongAnswer {
            "it answers only the first case; for a judge that sends one, pass --single".to_owned()
        } else {
            "it fails on these cases together; is state left over from one to the next?".to_owned()
        });
    }
    if let Some(verdict) = finding.contradiction {
        lines.push(format!(
            "the program is not deterministic: on the same input, another run went differently ({verdict})"
        ));
    }

    let case = problem.load(&cases[index]);
    lines.extend([String::new(), case.explain(index + 1, &mut Bfs::new(), unreachable)]);
    lines
}

/// Writes a .in and .out pair under the first free name that starts with `stem`.
fn save(folder: &Path, stem: &str, input: &str, answers: &[u8]) -> io::Result<PathBuf> {
    fs::create_dir_all(folder)?;
    let is_free = |path: &PathBuf| {
        ["in"]
            .iter()
            .chain(&ANSWER_EXTENSIONS)
            .all(|extension| path.with_extension(extension).symlink_metadata().is_err())
    };
    let mut path = folder.join(format!("{stem}.in"));
    let mut copy = 1;
    while !is_free(&path) {
        copy += 1;
        path = folder.join(format!("{stem}-{copy}.in"));
    }
    File::create_new(&path)?.write_all(input.as_bytes())?;
    File::create_new(path.with_extension("out"))?.write_all(answers)?;
    Ok(path)
}
