//! What `test`, `stress` and `fix` share: the options that say how a program is judged.

use std::ffi::OsString;
use std::num::NonZeroU32;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use itertools::Itertools;

use super::options::Style;
use super::streams::tell;
use crate::tools::compile::CompileError;
use crate::tools::language::{Language, is_source};
use crate::tools::problem::{Problem, problem_named};
use crate::tools::runner::{FileIo, Terms, Verdict};
use crate::tools::text::shell;
use crate::tools::timing;

#[derive(clap::Args)]
pub struct Judging {
    #[command(flatten)]
    pub style: Style,
    /// Send one case a run, with no closing `0`, as Luogu does
    #[arg(long)]
    single: bool,
    /// The limit on processor time. It is for each file in `test`, and otherwise for each case [default: the judge's, or 2]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// The memory limit [default: the judge's, or 1024]
    #[arg(long, value_name = "MB")]
    memory: Option<NonZeroU32>,
    /// The program reads NAME.in and writes NAME.out, as in a contest in the style of NOIP
    #[arg(long, value_name = "NAME", value_parser = FileIo::new)]
    file_io: Option<FileIo>,
    /// Do not check C and C++ for an index out of bounds, or other undefined behaviour
    #[arg(long)]
    no_sanitize: bool,
}

impl Judging {
    pub fn terms(&self, problem: &'static dyn Problem, language: Option<Language>) -> Terms {
        Terms {
            no_route: self.style.no_route(problem).to_owned(),
            language,
            time: self.timeout,
            memory: self.memory.map(|megabytes| u64::from(megabytes.get()) << 20),
            file_io: self.file_io.clone(),
            has_checks: !self.no_sanitize,
            ..Terms::new(problem, self.style.judge, self.single)
        }
    }

    /// The problem that the first of `words` names, or else the judge's; and the other words.
    pub fn problem_among<'a>(
        &self,
        words: &'a [OsString],
    ) -> Result<(&'static dyn Problem, &'a [OsString])> {
        let named = words.first().and_then(|word| problem_named(word.to_str()?));
        Ok((self.style.problem(named)?, &words[usize::from(named.is_some())..]))
    }

    /// Ends the report on a source that compiles and fails.
    pub fn tell_fix_command(&self, terms: &Terms, options: &[String], source: &Path) {
        let is_like_an_option = source.to_string_lossy().starts_with('-');
        let source = if is_like_an_option { Path::new(".").join(source) } else { source.into() };
        tell(&format!(
            "To look for the line: {}",
            self.command("fix", terms, options, &[source.into()])
        ));
    }

    /// The command line of a `subcommand` that judges in the same way. `options` are its own.
    pub fn command(
        &self,
        subcommand: &str,
        terms: &Terms,
        options: &[String],
        command: &[OsString],
    ) -> String {
        let problem = terms.problem;
        let is_single = self.single || (terms.single && terms.judge.is_none());
        let word =
            if problem.facts().has_word_option { self.style.unreachable.as_ref() } else { None };
        let shared = [
            self.style.judge.map(|judge| format!("--judge {}", judge.name)),
            self.timeout.map(|time| format!("--timeout {}", time.as_secs_f64())),
            self.memory.map(|memory| format!("--memory {memory}")),
            is_single.then(|| "--single".to_owned()),
            self.file_io.as_ref().map(|files| format!("--file-io={}", files.name())),
            self.no_sanitize.then(|| "--no-sanitize".to_owned()),
            word.map(|word| format!("--unreachable={}", shell::word(word))),
        ];
        let options =
            options.iter().chain(shared.iter().flatten()).map(|it| format!(" {it}")).join("");
        let name = problem.name();
        let words = shell::line(command);
        match command {
            [file] if is_source(Path::new(file)) && !file.to_string_lossy().starts_with('-') => {
                format!("liftmaze {subcommand} {name} {words}{options}")
            }
            _ => format!("liftmaze {subcommand} {name}{options} -- {words}"),
        }
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let duration = duration.filter(|duration| !duration.is_zero());
    duration
        .map(|duration| duration.min(timing::LARGEST_LIMIT))
        .ok_or("expected a positive number of seconds")
}

/// The error for a program that was named without the `--` before it.
pub fn missing_dashes(command: &[impl AsRef<std::ffi::OsStr>]) -> anyhow::Error {
    anyhow::anyhow!("put `--` before your program, like this: -- {}", shell::line(command))
}

pub fn tell_compile_error(error: &CompileError) {
    let verdict = Verdict::CompileError;
    tell(&format!("{verdict}: the source does not compile\n\n{}", error.lines().join("\n")));
}

/// It shows only in a terminal that has no trace, and goes when it is dropped.
pub fn progress_bar(unit: &str) -> Result<ProgressBar> {
    if log::log_enabled!(log::Level::Debug) {
        return Ok(ProgressBar::hidden());
    }
    let style = ProgressStyle::with_template(&format!(
        "{{spinner}} {{wide_bar}} {{pos}}/{{len}} {unit} {{msg}}"
    ))?;
    let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(timing::PROGRESS_TICK);
    Ok(bar)
}
