//! A user's program, ready to run: a command as it was typed, or a source file that we have built.

use std::ffi::OsString;
use std::fs::{self, DirEntry};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, SystemTime};
use std::{env, io};

use anyhow::{Result, ensure};
use log::debug;

use super::compare::compare;
use super::fault::{Fault, FaultKind};
use super::file_io::FileIo;
use super::run::{Job, Run, Runner};
use super::sanitizer;
use super::start::cannot_start;
use super::terms::Terms;
use crate::tools::compile::{Built, Channel, CompileError, Executable, FAILED_CHECK, Source};
use crate::tools::language::Language;
use crate::tools::process::{self, Ending, Guard, Limits, MOST_WRITTEN, NO_LIBRARY, Role, Scratch};
use crate::tools::text::{count, megabytes, printable, seconds, shell};
use crate::tools::timing;

/// How far the output may outgrow twice the expected length before the program is stopped.
const SPARE_OUTPUT: usize = 1 << 20;

pub enum Program {
    /// It is started as it is, in the current folder.
    Command(Vec<OsString>),
    /// Each run starts in an empty folder, so it sees no file of the user or of another run.
    Source { source: Source, built: Box<Built> },
}

impl Program {
    pub fn of(source: Source, built: Built) -> Self {
        Self::Source { source, built: built.into() }
    }

    /// Builds `command` if it is a source file. It must not be empty.
    pub fn prepare(command: &[OsString], terms: &Terms) -> Result<Result<Self, CompileError>> {
        let Some(source) = Source::named_by(command)? else {
            // A command runs in the user's folder, where a file of that name may be their own.
            ensure!(terms.file_io.is_none(), "--file-io needs a source file, and not a command");
            return Ok(Ok(Self::Command(command.to_vec())));
        };
        Self::build(source, terms)
    }

    pub fn build(source: Source, terms: &Terms) -> Result<Result<Self, CompileError>> {
        let builder = Terms { language: Some(source.language), ..terms.clone() }.builder();
        Ok(builder.build(&source)?.map(|built| Self::of(source, built)))
    }

    pub fn language(&self) -> Option<Language> {
        self.source().map(|source| source.language)
    }

    /// What a person should know of how it was built and run. `memory` is the most that it used in a
    /// run that passed, or that failed for its memory.
    pub fn notes(&self, terms: &Terms, memory: u64) -> Vec<String> {
        let mut notes = self.own_notes(terms, memory);
        notes.extend(self.blind_spot().map(String::from));
        notes
    }

    /// Those of the notes that are about this program, and not about the compiler.
    pub fn own_notes(&self, terms: &Terms, memory: u64) -> Vec<String> {
        let Self::Source { built, .. } = self else { return Vec::new() };
        built.notes.iter().cloned().chain(terms.note_on_memory(memory)).collect()
    }

    /// What its checked build cannot see.
    pub fn blind_spot(&self) -> Option<&'static str> {
        let Self::Source { built, .. } = self else { return None };
        built.checked.as_ref()?.blind_spot()
    }
}

impl Runner for Program {
    fn run(&self, job: Job, terms: &Terms, stop_after: Duration) -> Result<Run> {
        let limits = Limits { time: stop_after, ..terms.limits() };
        let run = match self {
            Self::Command(words) => run_command(words, job, terms, limits)?,
            Self::Source { source, built } => {
                run_build(&built.plain, source, job, terms, limits, None)?
            }
        };
        ensure!(
            run.outcome.ending != Ending::NoLibrary,
            "cannot start the program: {NO_LIBRARY}\nPut its compiler's `bin` folder first on your PATH."
        );
        Ok(run)
    }

    fn check(&self, plain: &Run, terms: &Terms, stop_after: Duration) -> Result<Option<Run>> {
        let Self::Source { source, built } = self else { return Ok(None) };
        let Some(checked) = &built.checked else { return Ok(None) };
        while let Some((recipe, build)) = checked.current() {
            let repeat = |time: Duration| {
                let limits = Limits { time, memory: terms.roomy_memory() };
                run_build(&build, source, plain.job.clone(), terms, limits, Some(plain))
            };
            let mut run = repeat(stop_after)?;
            let enough = timing::checked_start(plain.outcome.clock_time);
            if could_not_start(&run, plain) && run.outcome.ending == Ending::TimedOut {
                debug!("the checked build may be slow to start, so it gets longer");
                run = repeat(enough)?;
            }
            if !could_not_start(&run, plain) {
                return Ok(Some(run));
            }
            debug!("{:?} is given up: that build ended before it read anything", recipe.checks);
            checked.give_up(recipe.checks);
        }
        Ok(None)
    }

    fn source(&self) -> Option<&Source> {
        let Self::Source { source, .. } = self else { return None };
        Some(source)
    }

    fn warnings(&self) -> &[String] {
        let Self::Source { built, .. } = self else { return &[] };
        &built.warnings
    }
}

fn run_command(words: &[OsString], job: Job, terms: &Terms, limits: Limits) -> Result<Run> {
    let mut command = process::command(words);
    // A leak is no fault. Of two settings the later wins, so ours goes last.
    let theirs = env::var("ASAN_OPTIONS").map_or(String::new(), |options| options + ":");
    command.env("ASAN_OPTIONS", theirs + "detect_leaks=0");
    let started = SystemTime::now();
    let mut run = start(command, words, job, terms, limits)?;
    run.read_stderr(None);
    if run.printed_nothing() {
        // Others may write here too, so only a new file with the right answers counts.
        let is_output = |entry: &DirEntry| is_new_answer_file(entry, started, &run.job.expected);
        run.wrote = file_in(Path::new("."), is_output);
    }
    Ok(run)
}

/// `plain` is the run that this one repeats with checks.
fn run_build(
    build: &Executable,
    source: &Source,
    job: Job,
    terms: &Terms,
    limits: Limits,
    plain: Option<&Run>,
) -> Result<Run> {
    let folder = Scratch::new()?;
    let mut command = process::command(&build.command);
    command.current_dir(folder.path()).envs(build.variables.iter().cloned());
    if let Some(files) = &terms.file_io {
        folder.write(&files.input(), &job.input)?;
    }
    let channel = build.has_checks.then(|| Channel::open(build, &mut command)).transpose()?;
    let mut run = start(command, &build.command, job, terms, limits)?;
    if let Some(channel) = channel
        && run.outcome.ending == Ending::Exited(FAILED_CHECK)
    {
        let report = channel.report();
        let plain_aborted = plain.is_some_and(|plain| plain.outcome.aborted());
        run.fault = sanitizer::fault_in(&report, Some(source), plain_aborted);
        if report.is_empty() && plain.is_some_and(|it| it.outcome.ending != run.outcome.ending) {
            run.fault = Some(sanitizer::unreported_fault());
        }
    }
    run.outcome.stderr = build.rename(&String::from_utf8_lossy(&run.outcome.stderr), source).into();
    run.read_stderr(Some(source));
    let has_filled_files = run.outcome.ending == Ending::FilledFiles;
    if run.printed_nothing() || (has_filled_files && run.stdout().is_empty()) {
        let given = terms.file_io.as_ref().map(FileIo::input);
        run.wrote =
            file_in(folder.path(), |file| Ok(file.file_name().to_str() != given.as_deref()));
    }
    Ok(run)
}

/// The program is stopped at `limits`, and judged by the limits of `terms`.
fn start(
    command: Command,
    words: &[OsString],
    job: Job,
    terms: &Terms,
    limits: Limits,
) -> Result<Run> {
    let folder = command.get_current_dir().map(Path::to_owned);
    let most_output = 2 * job.expected.len() + SPARE_OUTPUT;
    let mut guard = Guard {
        role: Role::Program { stack: terms.stack() },
        limits,
        most_printed: most_output,
        most_written: MOST_WRITTEN,
        folder: folder.as_deref(),
        deadline: terms.deadline,
    };
    let mut stdin = &job.input[..];
    if let Some(files) = &terms.file_io {
        stdin = if files.fills_stdin { stdin } else { b"" };
        // stdout is then free for debug prints, and the input is not the program's own writing.
        guard.most_printed = MOST_WRITTEN as usize;
        guard.most_written += job.input.len() as u64;
    }
    let outcome = process::run(command, process::file_with(stdin)?, &guard);
    let mut outcome = outcome.map_err(|cause| cannot_start(words, &cause))?;
    let run = match terms.file_io.as_ref().zip(folder.as_deref()) {
        None => Run::judge(job, terms, limits.time, outcome),
        Some((files, folder)) => {
            let printed = files.take_output(folder, most_output, &mut outcome)?;
            let mut run = Run::judge(job, terms, limits.time, outcome);
            if run.printed_nothing() {
                run.printed_instead = printed;
            }
            run.has_begun = folder.join(files.output()).exists();
            run
        }
    };
    debug!(
        "{} on {} with N up to {}, allowed {} and {}: {}; {}",
        shell::line(words),
        count(run.job.answer_count(), "case"),
        run.job.largest(),
        seconds(limits.time),
        megabytes(limits.memory),
        run.verdict,
        run.outcome,
    );
    Ok(run)
}

/// Whether the checked build died or hung before any of the user's code, where the plain build did
/// not. Some old sanitizers do so only now and then.
fn could_not_start(checked: &Run, plain: &Run) -> bool {
    let is_the_users = |fault: &Fault| fault.place.is_some() || fault.kind == FaultKind::Memory;
    let has_own_fault = checked.fault.as_ref().is_some_and(is_the_users);
    let plain_started = plain.has_begun || plain.finished();
    !checked.finished() && !checked.has_begun && !has_own_fault && plain_started
}

/// The name of a file in `folder` that is not empty and is `wanted`.
fn file_in(folder: &Path, wanted: impl Fn(&DirEntry) -> io::Result<bool>) -> Option<String> {
    let has_text = |entry: &DirEntry| entry.metadata().is_ok_and(|it| it.is_file() && it.len() > 0);
    let files = fs::read_dir(folder).ok()?.flatten().filter(has_text);
    let names = files.filter(|file| wanted(file).unwrap_or(false)).map(|file| file.file_name());
    names.min().map(|name| printable(&name.to_string_lossy()))
}

fn is_new_answer_file(entry: &DirEntry, since: SystemTime, expected: &[u8]) -> io::Result<bool> {
    let file = entry.metadata()?;
    let is_new = file.modified()? + timing::FILE_TIME_ERROR >= since;
    let is_short = file.len() <= 2 * expected.len() as u64 + 16;
    Ok(is_new && is_short && compare(expected, &fs::read(entry.path())?).is_none())
}
