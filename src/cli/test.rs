//! `liftmaze test`.

use std::collections::HashSet;
use std::ffi::OsString;
use std::io::{self, Write};
use std::mem;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anstyle::AnsiColor;
use anyhow::{Context, Result, anyhow, ensure};
use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::judging::{Judging, is_executable, missing_dashes};
use super::options::problem;
use super::streams::tell;
use crate::tools::language::is_source;
use crate::tools::problem::Problem;
use crate::tools::runner::run::Runner;
use crate::tools::runner::verdict::{VERDICTS, Verdict};
use crate::tools::samples::check::check;
use crate::tools::samples::find::{Sample, find, problem_of};
use crate::tools::samples::report::Report;
use crate::tools::text::{list, megabytes, path_name};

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
        if sources.len() > 1 {
            return self.table(&samples, &sources);
        }
        let command = sources.first().map_or(self.command.clone(), |source| vec![source.into()]);
        let verdicts = self.judge(&samples, &command, self.quiet)?;
        let passed = verdicts.iter().filter(|&&verdict| verdict == Verdict::Accepted).count();
        let failed = verdicts.len() - passed;
        print_line(&if self.quiet {
            counts(&verdicts)
        } else {
            format!("{passed} passed, {failed} failed")
        })?;
        Ok(ExitCode::from(u8::from(failed > 0)))
    }

    /// A row for each source. One that cannot be judged does not stop the others.
    fn table(&self, samples: &[Task], sources: &[PathBuf]) -> Result<ExitCode> {
        let names = sources.iter().map(|source| path_name(source)).collect_vec();
        let (width, mut code) = (names.iter().map(|name| name.width()).max().unwrap_or(0), 0);
        for (source, name) in sources.iter().zip(&names) {
            match self.judge(samples, &[source.into()], true) {
                Ok(verdicts) => {
                    let gap = " ".repeat(width + 2 - name.width());
                    print_line(&format!("{name}{gap}{}", counts(&verdicts)))?;
                    code = code.max(u8::from(verdicts.iter().any(|&it| it != Verdict::Accepted)));
                }
                Err(error) => {
                    tell(&format!("error: {name}: {error:#}"));
                    code = 2;
                }
            }
        }
        Ok(ExitCode::from(code))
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

    /// The verdict on each sample. An empty `command` is the built-in solver.
    fn judge(&self, samples: &[Task], command: &[OsString], quiet: bool) -> Result<Vec<Verdict>> {
        let print = |lines: &[String]| if quiet { Ok(()) } else { print_line(&lines.join("\n")) };
        let program = (!command.is_empty()).then(|| self.judging.prepare(command));
        let program = match program.transpose()?.transpose() {
            Ok(program) => program,
            Err(messages) => {
                let name = path_name(Path::new(&command[0]));
                let head = format!("{}  {name} does not compile", coloured(Verdict::CompileError));
                print(&[head, format!("    {}", messages.join("\n    "))])?;
                return Ok(vec![Verdict::CompileError; samples.len()]);
            }
        };

        let (mut verdicts, mut named, mut unexplained) = (Vec::new(), HashSet::new(), None);
        let runner = program.as_ref().map(|it| it as &dyn Runner);
        let mut warnings = runner.map_or(Vec::new(), Runner::warnings);
        for &(ref sample, problem) in samples {
            let terms = self.judging.terms(problem, program.as_ref());
            let mut report = check(sample, &terms, runner, !quiet)?;
            if !report.is_explained {
                unexplained.get_or_insert(problem);
            }
            if !matches!(report.verdict, Verdict::Accepted | Verdict::Unjudged) {
                report.notes.extend(mem::take(&mut warnings));
            }
            report.findings.retain(|finding| named.insert(finding.cause.certain));
            print(&lines(&sample.input, &report))?;
            verdicts.push(report.verdict);
        }
        if let Some(program) = program.filter(|_| !quiet) {
            self.judging.tell_notes(&program);
            if let Some(problem) = unexplained {
                let command = self.judging.stress_command(problem, &[], command);
                tell(&format!("To look for the cause: {command}"));
            }
        }
        Ok(verdicts)
    }
}

fn counts(verdicts: &[Verdict]) -> String {
    let count = |verdict| verdicts.iter().filter(|&&other| other == verdict).count();
    let counts = VERDICTS.map(|(verdict, name)| format!("{name} {:<2}", count(verdict)));
    counts.join("  ").trim_end().to_owned()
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
