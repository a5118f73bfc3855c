//! `liftmaze stress`.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use same_file::Handle;

use super::judging::{Judging, missing_dashes, progress_bar, tell_compile_error};
use super::streams::{is_closed_pipe, print, tell, tell_notes};
use crate::tools::cause::Diagnosis;
use crate::tools::language::is_source;
use crate::tools::problem::{Problem, fresh_seed};
use crate::tools::runner::{Job, Program, Subject, Verdict};
use crate::tools::samples::{obstacle, save};
use crate::tools::stress::{Budget, Coverage, Draw, Progress, Report, report, stress};
use crate::tools::text::path_name;
use crate::tools::timing;

#[derive(clap::Args)]
#[command(override_usage = "liftmaze stress [lift|maze] <SOURCE> [OPTIONS]\n       \
                            liftmaze stress [lift|maze] [OPTIONS] -- <COMMAND>...")]
pub struct Args {
    /// Your C, C++, Rust, Java or Python file. Write `lift` or `maze` before it, or use --judge
    #[arg(value_name = "SOURCE")]
    words: Vec<OsString>,
    /// The same seed gives the same cases [default: a random one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How many cases to try, however long they take [default: 20,000, or 500 with one case a run, or as many of those as fit in about 5 s]
    #[arg(long, value_name = "C")]
    cases: Option<NonZeroUsize>,
    #[command(flatten)]
    judging: Judging,
    /// Add the failing input and its answers to this folder, for `liftmaze test`
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// A program that you have built, and its arguments. No shell is used
    #[arg(last = true)]
    command: Vec<OsString>,
}

impl Args {
    pub fn run(&self) -> Result<ExitCode> {
        let (problem, command) = self.problem_and_command()?;
        let seed = self.seed.unwrap_or_else(fresh_seed);
        let program = match Program::prepare(command, &self.judging.terms(problem, None))? {
            Ok(program) => program,
            Err(error) => {
                tell_compile_error(&error);
                return Ok(ExitCode::FAILURE);
            }
        };

        let terms = self.judging.terms(problem, program.language());
        let subject = Subject::new(&program, terms);
        let draw = Draw::new(seed, Budget::of(self.cases, timing::HUNT));
        let (coverage, diagnosis) = diagnose(&subject, &draw)?;
        let Some(diagnosis) = diagnosis else {
            tell(&coverage.describe(seed));
            tell_notes(&coverage.notes(&program, &subject.terms));
            return Ok(ExitCode::SUCCESS);
        };
        // Saving comes first, so that a full stdout does not lose the input.
        let stem = format!("{}-{seed}", problem.name());
        let saved = self.save.as_ref().map(|it| (it, save_as(it, &stem, &diagnosis.failure.job)));
        let input = String::from_utf8_lossy(&diagnosis.failure.job.input);
        show(&report(&diagnosis, &coverage, &subject, seed, 0), &input)?;
        let failure = &diagnosis.failure;
        let memory =
            if failure.verdict == Verdict::MemoryLimit { failure.outcome.memory } else { 0 };
        tell_notes(&program.notes(&subject.terms, memory));
        let cases = self.cases.map(|cases| format!("--cases {cases}"));
        let options = Vec::from_iter([format!("--seed {seed}")].into_iter().chain(cases));
        let again = self.judging.command("stress", &subject.terms, &options, command);
        tell(&format!("To find it again: {again}"));
        if let Some((folder, saved)) = saved {
            let saved = saved.with_context(|| format!("cannot save in {}", path_name(folder)))?;
            tell(&format!("Saved as {}, with its .out", path_name(&saved)));
        }
        if program.language().is_some() && diagnosis.may_be_a_slip() {
            self.judging.tell_fix_command(&subject.terms, &options, command[0].as_ref());
        }
        Ok(ExitCode::FAILURE)
    }

    fn problem_and_command(&self) -> Result<(&'static dyn Problem, &[OsString])> {
        let (problem, words) = self.judging.problem_among(&self.words)?;
        let are_sources = words.iter().all(|word| is_source(Path::new(word)));
        match (words, &self.command[..]) {
            ([], []) => bail!("name your source file: liftmaze stress {} sol.cpp", problem.name()),
            ([], command) => Ok((problem, command)),
            ([_], []) if are_sources => Ok((problem, words)),
            ([folder], []) if Path::new(folder).is_dir() => bail!(
                "{} is a folder. `stress` takes one source file, and `test` can judge a whole class",
                path_name(folder.as_ref())
            ),
            (_, []) if !are_sources => Err(missing_dashes(words)),
            _ => bail!("`stress` takes one program; `test` can judge several"),
        }
    }
}

/// Hunts for a failure and its cause, with a progress bar.
pub fn diagnose(subject: &Subject, draw: &Draw) -> Result<(Coverage, Option<Diagnosis>)> {
    let bar = progress_bar("cases")?;
    let progress = |progress| match progress {
        Progress::Passed(cases, total) => {
            bar.set_length(total as u64);
            bar.set_position(cases as u64);
        }
        Progress::Shrinking => bar.set_message("failed; shrinking"),
    };
    stress(subject, draw, &progress)
}

/// The input goes to stdout, and the rest to stderr. A short input is part of the report, so it is
/// repeated on stderr if stdout leads somewhere else. A long one comes first, and scrolls away.
fn show(report: &Report, input: &str) -> Result<()> {
    let print_input =
        || print(input).or_else(|it| if is_closed_pipe(&it) { Ok(()) } else { Err(it) });
    if report.shows_input {
        tell(&format!("{}\n", report.headline));
        print_input()?;
        if !stdout_joins_stderr() {
            tell(&format!("input (also on stdout):\n{}", input.trim_end()));
        }
    } else {
        print_input()?;
        tell(&format!("{}; the input is on stdout", report.headline));
    }
    let has_gap = report.shows_input && input.ends_with("\n\n") && stdout_joins_stderr();
    tell(&format!("{}{}", if has_gap { "" } else { "\n" }, report.body.join("\n")));
    Ok(())
}

fn stdout_joins_stderr() -> bool {
    let is_same = Handle::stdout().is_ok_and(|out| Handle::stderr().is_ok_and(|err| out == err));
    is_same || (io::stdout().is_terminal() && io::stderr().is_terminal())
}

/// Saves the job under the first free name that starts with `stem`.
fn save_as(folder: &Path, stem: &str, job: &Job) -> io::Result<PathBuf> {
    let mut path = folder.join(format!("{stem}.in"));
    let mut copy = 1;
    while obstacle(&path).is_some() {
        copy += 1;
        path = folder.join(format!("{stem}-{copy}.in"));
    }
    save(&path, &job.input, "out", &job.expected).map(|()| path)
}
