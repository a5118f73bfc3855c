//! `liftmaze test`.

use std::collections::HashSet;
use std::ffi::OsString;
use std::io::{self, Write};
use std::mem;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anstyle::AnsiColor;
use anyhow::{Context, Result, anyhow, ensure};

use super::judging::{Judging, is_a_program, missing_dashes};
use super::options::problem;
use super::streams::tell;
use crate::tools::problem::Problem;
use crate::tools::runner::program::Program;
use crate::tools::runner::run::Runner;
use crate::tools::runner::verdict::{VERDICTS, Verdict};
use crate::tools::samples::check::check;
use crate::tools::samples::find::{Sample, find, problem_of};
use crate::tools::samples::report::Report;
use crate::tools::text::{list, megabytes, path_name};

const DEFAULT_FOLDER: &str = "samples";

#[derive(clap::Args)]
pub struct Args {
    /// Input files, or folders to search for pairs such as 1.in and 1.out [default: samples]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The problem of every file [default: the nearest `lift` or `maze` in its path]
    #[arg(long, value_parser = problem())]
    problem: Option<&'static Problem>,
    #[command(flatten)]
    judging: Judging,
    /// Print only one line, with the count of each verdict
    #[arg(short, long)]
    quiet: bool,
    /// Your source file; or a program and its arguments, run without a shell [default: the
    /// built-in solver]
    #[arg(last = true)]
    command: Vec<OsString>,
}

impl Args {
    pub fn run(&self) -> Result<ExitCode> {
        let samples = self.samples()?;
        let program = (!self.command.is_empty()).then(|| self.judging.prepare(&self.command));
        let verdicts = match program.transpose()?.transpose() {
            Ok(program) => self.check_all(&samples, program.as_ref())?,
            Err(messages) => {
                let name = path_name(Path::new(&self.command[0]));
                let head = format!("{}  {name} does not compile", coloured(Verdict::CompileError));
                self.print_details(&[head, format!("    {}", messages.join("\n    "))])?;
                vec![Verdict::CompileError; samples.len()]
            }
        };

        let count = |verdict| verdicts.iter().filter(|&&other| other == verdict).count();
        let failed = verdicts.len() - count(Verdict::Accepted);
        if self.quiet {
            let counts = VERDICTS.map(|(verdict, name)| format!("{name} {:<2}", count(verdict)));
            print_line(counts.join("  ").trim_end())?;
        } else {
            print_line(&format!("{} passed, {failed} failed", count(Verdict::Accepted)))?;
        }
        Ok(ExitCode::from(u8::from(failed > 0)))
    }

    /// Each sample with its problem.
    fn samples(&self) -> Result<Vec<(Sample, &'static Problem)>> {
        if let Some(at) = self.misplaced_program() {
            return Err(missing_dashes(&self.paths[at..]));
        }
        let default = [PathBuf::from(DEFAULT_FOLDER)];
        ensure!(
            !self.paths.is_empty() || default[0].exists(),
            "there is no `{DEFAULT_FOLDER}` folder here. Name your sample files, or make some:\n\
             liftmaze gen lift --dir {DEFAULT_FOLDER}/lift"
        );
        let found = find(if self.paths.is_empty() { &default } else { &self.paths })?;
        if !found.strays.is_empty() {
            let names = list(found.strays.iter().map(|path| path_name(path)));
            tell(&format!("warning: not checked, because no input and answer pair up: {names}"));
        }
        let hosted = self.judging.style.judge.and_then(|judge| Problem::named(judge.problem));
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

    /// Where among the paths a command begins that lacks its `--`. Without this, the built-in
    /// solver would pass in its place. `dir/*` may name an `a.out` by accident, which is no error.
    fn misplaced_program(&self) -> Option<usize> {
        let at = self.paths.iter().position(|path| is_a_program(path))?;
        let program = &self.paths[at];
        let beside = self.paths.iter().filter(|it| it.is_file() && it.parent() == program.parent());
        let is_matched = program.extension().is_some_and(|it| it == "out") && beside.count() > 1;
        // An interpreter's name, such as `python3`, is not a file here.
        let first = self.paths[..at].iter().rposition(|path| path.exists()).map_or(0, |at| at + 1);
        (self.command.is_empty() && !is_matched).then_some(first)
    }

    fn check_all(
        &self,
        samples: &[(Sample, &'static Problem)],
        program: Option<&Program>,
    ) -> Result<Vec<Verdict>> {
        let (mut verdicts, mut named, mut unexplained) = (Vec::new(), HashSet::new(), None);
        let mut warnings = program.map_or(&[][..], Runner::warnings);
        for &(ref sample, problem) in samples {
            let terms = self.judging.terms(problem, program);
            let runner = program.map(|it| it as &dyn Runner);
            let mut report = check(sample, &terms, runner, !self.quiet)?;
            if !report.is_explained {
                unexplained.get_or_insert(problem);
            }
            if !matches!(report.verdict, Verdict::Accepted | Verdict::Unjudged) {
                report.notes.extend_from_slice(mem::take(&mut warnings));
            }
            report.findings.retain(|finding| named.insert(finding.cause.certain));
            self.print_details(&lines(&sample.input, &report))?;
            verdicts.push(report.verdict);
        }
        if let Some(program) = program.filter(|_| !self.quiet) {
            self.judging.tell_notes(program);
            if let Some(problem) = unexplained {
                let command = self.judging.stress_command(problem, &[], &self.command);
                tell(&format!("To look for the cause: {command}"));
            }
        }
        Ok(verdicts)
    }

    fn print_details(&self, lines: &[String]) -> Result<()> {
        if self.quiet { Ok(()) } else { print_line(&lines.join("\n")) }
    }
}

fn lines(input: &Path, report: &Report) -> Vec<String> {
    let memory = report.memory.map_or(String::new(), |bytes| format!(" {:>9}", megabytes(bytes)));
    let (verdict, time) = (coloured(report.verdict), report.time.as_millis());
    let mut lines = vec![format!("{verdict} {time:5} ms{memory}  {}", path_name(input))];
    let causes = report.findings.iter().flat_map(|finding| finding.lines());
    lines.extend(report.notes.iter().cloned().chain(causes).map(|line| format!("    {line}")));
    lines.extend(report.case.iter().map(|(number, text)| match text {
        Some(text) => format!("    case {number} on its own:\n{}\n", text.trim_end()),
        None => format!("    case {number} is too large to print"),
    }));
    lines
}

fn coloured(verdict: Verdict) -> String {
    let colour = match verdict {
        Verdict::Accepted => AnsiColor::Green,
        Verdict::WrongAnswer => AnsiColor::Red,
        Verdict::RuntimeError | Verdict::UndefinedBehaviour => AnsiColor::Magenta,
        _ => AnsiColor::Yellow,
    };
    let style = colour.on_default().bold();
    format!("{style}{verdict:3}{style:#}")
}

/// The cause goes in as text, so that a closed pipe is an error here and not a success.
fn print_line(text: &str) -> Result<()> {
    let cut_short = |cause: io::Error| anyhow!("cannot write the results: {cause}");
    writeln!(anstream::stdout(), "{text}").map_err(cut_short)
}
