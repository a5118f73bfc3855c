//! `liftmaze test`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, anyhow};

use super::options::{DEFAULT_TIMEOUT, Word, problem, seconds};
use crate::problem::Problem;
use crate::runner::Verdict;
use crate::runner::program::Program;
use crate::samples::check::{Checker, Report};
use crate::samples::find as samples;
use crate::text::path_name;

#[derive(clap::Args)]
pub struct Args {
    /// NAME.in files, or folders to search for them; each pairs with NAME.out or NAME.ans
    #[arg(value_name = "PATH", default_value = "samples")]
    paths: Vec<PathBuf>,
    /// The problem of every file [default: the nearest `lift` or `maze` in its path]
    #[arg(long, value_parser = problem())]
    problem: Option<&'static Problem>,
    /// The time allowed for each file
    #[arg(long, value_name = "SECONDS", default_value = DEFAULT_TIMEOUT, value_parser = seconds)]
    timeout: Duration,
    #[command(flatten)]
    word: Word,
    /// Your program and its arguments, run without a shell [default: the built-in solver]
    #[arg(last = true)]
    command: Vec<OsString>,
}

impl Args {
    pub fn run(&self) -> Result<ExitCode> {
        let samples = samples::find(&self.paths, self.problem)?;
        let program =
            (!self.command.is_empty()).then(|| Program::new(&self.command)).transpose()?;
        let checker = Checker { program, timeout: self.timeout };
        // The cause goes in as text, so that a closed pipe is an error here and not a success.
        let cut_short = |cause: io::Error| anyhow!("cannot write the results: {cause}");

        let mut output = anstream::stdout().lock();
        let mut failed = 0;
        for sample in &samples {
            let report = checker.check(sample, self.word.of(sample.problem))?;
            failed += usize::from(report.verdict != Verdict::Accepted);
            show(&mut output, &path_name(&sample.input), &report).map_err(cut_short)?;
        }
        writeln!(output, "{} passed, {failed} failed", samples.len() - failed)
            .map_err(cut_short)?;
        Ok(ExitCode::from(u8::from(failed > 0)))
    }
}

fn show(output: &mut impl Write, name: &str, report: &Report) -> io::Result<()> {
    let (verdict, style) = (report.verdict, report.verdict.style());
    writeln!(output, "{style}{verdict:3}{style:#} {:5} ms  {name}", report.time.as_millis())?;
    for note in &report.notes {
        writeln!(output, "    {note}")?;
    }
    match &report.case {
        Some(case) => writeln!(output, "{}\n", case.trim_end()),
        None => Ok(()),
    }
}
