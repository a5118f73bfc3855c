//! `liftmaze fix`.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::judging::{Judging, progress_bar, seconds, tell_compile_error};
use super::output::Output;
use super::streams::{print_line, tell, tell_notes};
use super::stress::{diagnose, tell_report};
use crate::tools::compile::Source;
use crate::tools::fix::{Conclusion, LARGEST_SOURCE, Pass, Request, apply, fix, report};
use crate::tools::problem::{Problem, fresh_seed};
use crate::tools::process::{in_time, now, set_deadline};
use crate::tools::runner::{Program, Subject};
use crate::tools::stress::Budget;
use crate::tools::text::path_name;
use crate::tools::{stress, timing};

#[derive(clap::Args)]
#[command(override_usage = "liftmaze fix [lift|maze] <SOURCE> [OPTIONS]")]
#[command(mut_arg("output", |arg| arg.help("Write the changed source to this file. Otherwise no file is written")))]
pub struct Args {
    /// The problem, unless --judge names it; then your C, C++, Rust, Java or Python file
    #[arg(value_name = "SOURCE")]
    words: Vec<OsString>,
    /// The same seed gives the same fix [default: a random one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How many cases the program must pass [default: as for `stress`]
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
        let deadline = now() + time;
        let fail = |result: String| print_line(&result).map(|()| ExitCode::FAILURE);
        if source.bytes.len() > LARGEST_SOURCE {
            return fail(report::too_large());
        }
        let builder = terms.builder();
        let built = match builder.build(&source)? {
            Ok(built) => built,
            Err(error) => {
                tell_compile_error(&error);
                return Ok(ExitCode::FAILURE);
            }
        };
        let quick = builder.quick(built.dialect, built.plain.size());
        let program = Program::of(source.clone(), built);
        let subject = Subject::new(&program, terms.clone());

        // As in `stress`, a right program gets all of its `--cases`, however long they take.
        if self.cases.is_none() {
            set_deadline(deadline);
        }
        let (coverage, diagnosis) = match in_time(diagnose(&subject, seed, self.cases))? {
            Some((coverage, Some(diagnosis))) => (coverage, diagnosis),
            Some((coverage, None)) => {
                print_line(&report::already_passes(coverage.cases))?;
                tell_notes(&program.notes(&terms, coverage.memory));
                return Ok(ExitCode::SUCCESS);
            }
            None => return fail(report::not_found(0, Some(time))),
        };
        let failure = &diagnosis.failure;
        let may_be_a_slip = diagnosis.may_be_a_slip();
        tell_report(&stress::report(&diagnosis, &coverage, &subject, seed), &failure.job.input);

        set_deadline(deadline);
        let bar = progress_bar("edits")?;
        let progress = &|tried: usize, listed: usize| {
            bar.set_length(listed as u64);
            bar.set_position(tried as u64);
        };
        let budget = Budget::of(self.cases, timing::PROOF);
        let (source, subject) = (&source, &subject);
        let answer = fix(&Request {
            source,
            quick,
            subject,
            failure,
            may_be_a_slip,
            seed,
            budget,
            progress,
        })?;
        drop(bar);
        match answer {
            Conclusion::Passes(pass) => {
                self.show(source, &pass, old_output)?;
                tell_notes(&pass.program.notes(&terms, pass.memory));
                Ok(ExitCode::SUCCESS)
            }
            Conclusion::NotFound { tried, out_of_time } => {
                fail(report::not_found(tried, out_of_time.then_some(time)))
            }
        }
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

    /// The change is shown even if it cannot be written. `-o -` takes stdout for the source.
    fn show(&self, source: &Source, pass: &Pass, old_output: Option<Vec<u8>>) -> Result<()> {
        let text = report::pass(source, pass);
        if !self.output.is_named() {
            return print_line(&text);
        }
        let shown = match self.output.file() {
            Some(_) => print_line(&text),
            None => {
                tell(&anstream::adapter::strip_str(&text).to_string());
                Ok(())
            }
        };
        ensure!(
            self.output.inspect()? == old_output,
            "{} has changed since the search began, so nothing was written",
            self.output.file().map(path_name).unwrap_or_default()
        );
        self.output.write(|output| output.write_all(&apply(&source.bytes, &pass.edits))).and(shown)
    }
}
