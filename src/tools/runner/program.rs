//! A user's program, ready to run: a command as it was typed, or a source file that we have built.

use std::ffi::OsString;
use std::fs::{self, DirEntry};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::SystemTime;
use std::{env, io, iter};

use anyhow::Result;

use super::compare::compare;
use super::fault::Fault;
use super::run::{Job, Run, Runner};
use super::start::cannot_start;
use crate::tools::build::note::Note;
use crate::tools::build::source::Source;
use crate::tools::build::{Builder, Built, CompileError};
use crate::tools::language::Language;
use crate::tools::process::{self, Ending, Limits, Outcome, Role, Scratch};
use crate::tools::text::printable;
use crate::tools::timing;

/// How far the output may outgrow twice the expected length before the program is stopped.
const SPARE_OUTPUT: usize = 1 << 20;

pub enum Program {
    /// It is started as it was typed, in the current folder.
    Command(Vec<OsString>),
    Built {
        source: Source,
        built: Box<Built>,
        sanitizers_fail: AtomicBool,
    },
}

impl Program {
    /// `words` must not be empty.
    pub fn prepare(words: &[OsString], builder: &Builder) -> Result<Result<Self, CompileError>> {
        let Some(source) = Source::named_by(words)? else {
            return Ok(Ok(Self::Command(words.to_vec())));
        };
        let built = builder.build(&source)?;
        Ok(built.map(|built| Self::Built {
            source,
            built: built.into(),
            sanitizers_fail: false.into(),
        }))
    }

    pub fn notes(&self) -> Vec<Note> {
        let Self::Built { built, sanitizers_fail, .. } = self else { return Vec::new() };
        let late = sanitizers_fail.load(Ordering::Relaxed).then_some(Note::NoSanitizers);
        built.notes.iter().copied().chain(late).collect()
    }

    pub fn language(&self) -> Option<Language> {
        self.source().map(|source| source.language)
    }

    fn source(&self) -> Option<&Source> {
        let Self::Built { source, .. } = self else { return None };
        Some(source)
    }

    fn start(&self, words: &[OsString], job: Job, options: &str) -> Result<Run> {
        let mut command = process::command(words);
        // Contest code leaks on purpose. Of two settings the later wins, so ours go last.
        let theirs = env::var("ASAN_OPTIONS").ok().filter(|_| self.source().is_none());
        let asan = theirs.into_iter().chain(iter::once(format!("detect_leaks=0{options}")));
        command.env("ASAN_OPTIONS", asan.collect::<Vec<_>>().join(":"));
        let folder = self.source().map(|_| Scratch::new()).transpose()?;
        if let Some(folder) = &folder {
            command.current_dir(folder.path()).env("ONLINE_JUDGE", "1");
            command.env("UBSAN_OPTIONS", "print_stacktrace=1");
        }

        let room = 2 * job.expected.len() + SPARE_OUTPUT;
        let role = Role::Program { stack: job.terms.limits.stack() };
        let limits = Limits { time: job.stop_after, ..job.limits };
        let started = SystemTime::now();
        let outcome = process::run(command, process::file_with(job.input)?, role, limits, room);
        let mut run = Run::judge(job, outcome.map_err(|cause| cannot_start(words, &cause))?);

        let mut stderr = String::from_utf8_lossy(&run.outcome.stderr).into_owned();
        if let Self::Built { source, built, .. } = self {
            stderr = built.plain.rename(&stderr, source);
        }
        run.fault = Fault::find(&stderr, self.source());
        run.outcome.stderr = stderr.into_bytes();
        if run.finished() && run.outcome.stdout.is_empty() && !job.expected.is_empty() {
            run.wrote = file_written(folder.as_ref().map(Scratch::path), started, job.expected);
        }
        Ok(run)
    }
}

impl Runner for Program {
    fn run(&self, job: Job) -> Result<Run> {
        match self {
            Self::Command(words) => self.start(words, job, ""),
            Self::Built { built, .. } => self.start(&built.plain.command, job, ""),
        }
    }

    fn sanitize(&self, job: Job, plain: &Outcome) -> Result<Option<Run>> {
        let Self::Built { built, sanitizers_fail, .. } = self else { return Ok(None) };
        let sanitized =
            built.sanitized.as_ref().filter(|_| !sanitizers_fail.load(Ordering::Relaxed));
        let Some(sanitized) = sanitized else { return Ok(None) };
        let memory = job.limits.memory.max(Limits::DEFAULT.memory);
        let job = Job { limits: Limits { memory, ..job.limits }, ..job };
        let run = self.start(&sanitized.command, job, ":handle_abort=1")?;
        // It could not start if it failed before any of the user's code, where the plain build did
        // not. Some old sanitizers do so only now and then, and may print `DEADLYSIGNAL` for ever.
        let Outcome { ending, stderr, read_stdin, .. } = &run.outcome;
        let has_failed = match ending {
            Ending::TimedOut => String::from_utf8_lossy(stderr).contains("DEADLYSIGNAL"),
            _ => *ending != Ending::Finished,
        };
        let is_early = !read_stdin && run.fault.as_ref().is_none_or(|fault| fault.place.is_none());
        let plain_started = plain.read_stdin || plain.ending == Ending::Finished;
        let fails = has_failed && is_early && plain_started;
        sanitizers_fail.fetch_or(fails, Ordering::Relaxed);
        Ok(Some(run).filter(|_| !fails))
    }

    fn warnings(&self) -> Vec<String> {
        let Self::Built { built, .. } = self else { return Vec::new() };
        built.warnings.iter().flat_map(|warning| warning.lines()).collect()
    }
}

/// A file that the run wrote in its own `folder`. Without one, it ran among the user's files, which
/// others may write too. There, only a new file that holds the `expected` answers counts.
fn file_written(folder: Option<&Path>, since: SystemTime, expected: &[u8]) -> Option<String> {
    let is_output = |entry: &DirEntry| -> io::Result<bool> {
        let file = entry.metadata()?;
        // File times are coarser than the clock.
        let is_new = file.modified()? + timing::FILE_TIME_ERROR >= since;
        Ok(file.is_file()
            && file.len() > 0
            && (folder.is_some()
                || (is_new
                    && file.len() <= 2 * expected.len() as u64 + 16
                    && compare(expected, &fs::read(entry.path())?).is_none())))
    };
    let entries = fs::read_dir(folder.unwrap_or(Path::new("."))).ok()?.flatten();
    let names = entries.filter(|entry| is_output(entry).unwrap_or(false)).map(|it| it.file_name());
    names.min().map(|name| printable(&name.to_string_lossy()))
}
