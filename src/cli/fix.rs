//! `liftmaze fix`.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};

use super::judging::{Judging, progress_bar, tell_compile_error};
use super::output::Output;
use super::streams::{print_line, tell, tell_notes};
use crate::tools::build::source::Source;
use crate::tools::fix::report;
use crate::tools::fix::search::{Answer, Pass, Progress, Request, fix};
use crate::tools::problem::Problem;
use crate::tools::problem::generator::fresh_seed;
use crate::tools::stress::hunt::Budget;
use crate::tools::text::path_name;
use crate::tools::timing;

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
    #[arg(last = true, hide = true)]
    command: Vec<OsString>,
}

impl Args {
    pub fn run(&self) -> Result<ExitCode> {
        let old_output = self.output.inspect()?;
        let (problem, source) = self.problem_and_source()?;
        let settings = self.judging.settings();
        let seed = self.seed.unwrap_or_else(fresh_seed);
        let bar = progress_bar("edits")?;
        let answer = fix(&Request {
            source: &source,
            builder: settings.builder(source.language),
            terms: settings.terms(problem, Some(source.language)),
            seed,
            budgets: [timing::HUNT, timing::PROOF].map(|quota| Budget::of(self.cases, quota)),
            time: timing::FIX,
            progress: &|progress| match progress {
                Progress::Tried(edits, total) => {
                    bar.set_length(total as u64);
                    bar.set_position(edits as u64);
                    bar.set_message("");
                }
                Progress::Hunting => bar.set_message("one looks right; checking it"),
            },
        })?;
        drop(bar);

        match answer {
            Answer::Passes(pass) => {
                self.show(&source, &pass, old_output)?;
                tell_notes(&settings.notes(&pass.program, pass.memory));
                return Ok(ExitCode::SUCCESS);
            }
            Answer::DoesNotCompile(error) => tell_compile_error(&error),
            Answer::TooLarge => print_line(&report::too_large())?,
            Answer::NotFound { tried, untried } => {
                print_line(&report::not_found(tried, untried))?;
                let options = [format!("--seed {seed}")];
                let command =
                    self.judging.command("stress", problem, &options, &[source.path.into()]);
                tell(&format!("To see an input that it gets wrong: {command}"));
            }
        }
        Ok(ExitCode::FAILURE)
    }

    fn problem_and_source(&self) -> Result<(&'static Problem, Source)> {
        ensure!(
            self.command.is_empty(),
            "`fix` edits a source file, and a command after `--` has none"
        );
        let (problem, words) = self.judging.problem_among(&self.words)?;
        let [file] = words else {
            bail!("name one source file: liftmaze fix {} sol.cpp", problem.name)
        };
        let source = Source::read(file.as_ref())?;
        ensure!(!source.is_utf_16(), "`fix` cannot edit a file in UTF-16; save it as UTF-8");
        Ok((problem, source))
    }

    /// The change is shown even if it cannot be written. `-o -` takes stdout for the source.
    fn show(&self, source: &Source, pass: &Pass, old_output: Option<Vec<u8>>) -> Result<()> {
        let text = report::pass(source, pass);
        if !self.output.is_named() || pass.edits.is_empty() {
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
        self.output.write(|output| output.write_all(&pass.bytes)).and(shown)
    }
}
