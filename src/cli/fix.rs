//! `liftmaze fix`.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::judging::{Judging, progress_bar, seconds, tell_compile_error};
use super::output::Output;
use super::streams::{print_line, tell, tell_notes};
use super::stress::diagnose;
use crate::tools::compile::{ConfinedFolder, Source};
use crate::tools::fix::{Pass, Request, SearchResult, apply, fix, report};
use crate::tools::problem::{Problem, fresh_seed};
use crate::tools::process::Deadline;
use crate::tools::runner::{Program, Subject, Terms};
use crate::tools::stress::{Budget, Draw};
use crate::tools::text::{self, count, path_name};
use crate::tools::{stress, timing};

const LARGEST_SOURCE_KB: usize = 64;

#[derive(clap::Args)]
#[command(override_usage = "liftmaze fix [lift|maze] <SOURCE> [OPTIONS]")]
#[command(mut_arg("output", |arg| arg.help("Write the changed source to this file. Otherwise no file is written")))]
pub struct Args {
    /// Your C, C++, Rust, Java or Python file. Write `lift` or `maze` before it, or use --judge
    #[arg(value_name = "SOURCE")]
    words: Vec<OsString>,
    /// The same seed gives the same fix [default: a random one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How many cases the program must pass [default: 20,000, or 500 with one case a run, or as many of those as fit in about 10 s]
    #[arg(long, value_name = "C")]
    cases: Option<NonZeroUsize>,
    #[command(flatten)]
    judging: Judging,
    #[command(flatten)]
    output: Output,
    /// In place of the two minutes. With it, our tests do not depend on the machine's speed.
    #[arg(long, hide = true, value_parser = seconds)]
    give_up_after: Option<Duration>,
    #[arg(last = true, hide = true)]
    command: Vec<OsString>,
}

impl Args {
    pub fn run(&self) -> Result<ExitCode> {
        let old_output = self.output.inspect()?;
        let (problem, source) = self.problem_and_source()?;
        let terms = self.judging.terms(problem, Some(source.language));
        let seed = self.seed.unwrap_or_else(fresh_seed);
        let time = self.give_up_after.unwrap_or(timing::FIX);
        let deadline = Deadline::after(time);
        let built = match terms.builder().build(&source)? {
            Ok(built) => built,
            Err(error) => {
                tell_compile_error(&error);
                return Ok(ExitCode::FAILURE);
            }
        };
        let program = Program::of(source.clone(), built.clone());
        let unhurried = Subject::new(&program, terms.clone());
        let subject = unhurried.with(Terms { deadline, ..terms.clone() });

        // As in `stress`, a right program gets all of its `--cases`, however long they take.
        let first = if self.cases.is_some() { &unhurried } else { &subject };
        let draw = Draw::new(seed, Budget::of(self.cases, timing::HUNT));
        let (coverage, diagnosis) = match first.terms.deadline.in_time(diagnose(first, &draw))? {
            Some((coverage, Some(diagnosis))) => (coverage, diagnosis),
            Some((coverage, None)) => {
                let cases = count(coverage.cases, "case");
                print_line(&format!("It already passes {cases}, so there is nothing to change."))?;
                tell_notes(&coverage.notes(&program, &terms));
                return Ok(ExitCode::SUCCESS);
            }
            None => return not_found(0, Some(time)),
        };
        let input = &diagnosis.failure.job.input;
        tell(&stress::report(&diagnosis, &coverage, &subject, seed, 0).text(input));
        if source.bytes.len() > LARGEST_SOURCE_KB << 10 {
            return fail(&format!(
                "No fix found: the source is over {LARGEST_SOURCE_KB} KB, so every edit was left untried."
            ));
        }

        let bar = progress_bar("edits")?;
        let show_progress = |listed: usize, tried: usize| {
            bar.set_length(listed as u64);
            bar.set_position(tried as u64);
        };
        let SearchResult { best, tried, is_out_of_time } = fix(&Request {
            source: &source,
            folder: ConfinedFolder::of(&source)?,
            built: &built,
            subject: &subject,
            diagnosis: &diagnosis,
            seed,
            budget: Budget::of(self.cases, timing::PROOF),
            show_progress: &show_progress,
        })?;
        drop(bar);
        let Some(pass) = best else { return not_found(tried, is_out_of_time.then_some(time)) };
        if pass.remaining.is_some() {
            self.show_change(&report(&source, &pass))?;
            return Ok(ExitCode::FAILURE);
        }
        self.show_and_write(&source, &pass, old_output)?;
        tell_notes(&pass.coverage.notes(&pass.program, &terms));
        Ok(ExitCode::SUCCESS)
    }

    fn problem_and_source(&self) -> Result<(&'static dyn Problem, Source)> {
        ensure!(
            self.command.is_empty(),
            "`fix` edits a source file, and a command after `--` has none"
        );
        let (problem, words) = self.judging.problem_among(&self.words)?;
        let [file] = words else {
            bail!("name one source file: liftmaze fix {} sol.cpp", problem.name())
        };
        let source = Source::read(file.as_ref())?;
        ensure!(!source.is_utf_16(), "`fix` cannot edit a file in UTF-16; save it as UTF-8");
        Ok((problem, source))
    }

    /// `-o -` takes stdout for the source.
    fn show_change(&self, text: &str) -> Result<()> {
        if self.output.is_named() && self.output.file().is_none() {
            tell(&anstream::adapter::strip_str(text).to_string());
            return Ok(());
        }
        print_line(text)
    }

    /// The change is shown even if it cannot be written, and written even if it cannot be shown.
    fn show_and_write(
        &self,
        source: &Source,
        pass: &Pass,
        old_output: Option<Vec<u8>>,
    ) -> Result<()> {
        let shown = self.show_change(&report(source, pass));
        if !self.output.is_named() {
            return shown;
        }
        ensure!(
            self.output.inspect()? == old_output,
            "{} has changed since the search began, so nothing was written",
            self.output.file().map(path_name).unwrap_or_default()
        );
        self.output
            .write(|output| output.write_all(&apply(&source.bytes, &pass.candidate.edits)))
            .and(shown)
    }
}

/// `limit` is the time that ran out, if any did.
fn not_found(tried: usize, limit: Option<Duration>) -> Result<ExitCode> {
    let mut result = format!("No fix found, after trying {}.", count(tried, "edit"));
    if let Some(time) = limit {
        result += &format!("\nIt gave up after {}, and left others untried.", text::seconds(time));
    }
    fail(&result)
}

fn fail(result: &str) -> Result<ExitCode> {
    print_line(result).map(|()| ExitCode::FAILURE)
}
