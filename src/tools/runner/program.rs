//! A user's program, ready to run: a command as it was typed, or a source file that we have built.

use std::cell::Cell;
use std::ffi::OsString;
use std::fs::{self, DirEntry, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, iter};

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::compare::compare;
use super::fault::Fault;
use super::run::{Job, Run, Runner};
use super::start::cannot_start;
use super::terms::Limits;
use crate::tools::build::builder::{Builder, Built, Compiled};
use crate::tools::build::language::Language;
use crate::tools::build::source::Source;
use crate::tools::build::tool::command;
use crate::tools::problem::judge::Judge;
use crate::tools::process::{self, Ending, Outcome, Role, Stops};
use crate::tools::text::printable;

/// How far the output may outgrow twice the expected length before the program is stopped.
const SPARE_OUTPUT: usize = 1 << 20;

pub struct Program {
    built: Built,
    /// A source file, and the temporary folder that holds its builds and its working directory.
    source: Option<(Source, TempDir)>,
    /// Whether sanitizers were wanted, but cannot be built or started here.
    lacks_sanitizers: Cell<bool>,
}

impl Program {
    /// Takes over Ctrl-C. `words` must not be empty.
    pub fn prepare(
        words: &[OsString],
        judge: Option<&Judge>,
        sanitize: bool,
    ) -> Result<Compiled<Self>> {
        let source = Source::named_by(words)?;
        let folder = source.as_ref().map(|_| TempDir::with_prefix("liftmaze-")).transpose();
        let source = source.zip(folder.context("cannot make a temporary folder")?);
        let folder = source.as_ref().map(|(_, folder)| folder.path().to_owned());
        process::handle_signals(folder).context("cannot handle Ctrl-C")?;

        let sanitize = sanitize && source.as_ref().is_some_and(|(source, _)| source.can_sanitize());
        let built = match &source {
            Some((source, folder)) => {
                Builder { source, folder: folder.path(), judge, sanitize }.build()?
            }
            None => Ok(Built { command: words.to_vec(), ..Built::default() }),
        };
        Ok(built.map(|built| {
            let lacks_sanitizers = Cell::new(sanitize && built.sanitized.is_none());
            Self { built, source, lacks_sanitizers }
        }))
    }

    /// What a person should know of how it was built and run.
    pub fn notes(&self) -> impl Iterator<Item = &str> {
        let note = "the sanitizers do not work here, so an index out of bounds may go unseen";
        self.built
            .notes
            .iter()
            .map(String::as_str)
            .chain(self.lacks_sanitizers.get().then_some(note))
    }

    pub fn language(&self) -> Option<Language> {
        self.source().map(|source| source.language)
    }

    fn source(&self) -> Option<&Source> {
        self.source.as_ref().map(|(source, _)| source)
    }

    fn start(&self, words: &[OsString], job: Job, options: &str) -> Result<Run> {
        let mut command = command(words);
        // Contest code leaks on purpose. Of two settings the later wins, so ours go last.
        let theirs = env::var("ASAN_OPTIONS").ok().filter(|_| self.source.is_none());
        let asan = theirs.into_iter().chain(iter::once(format!("detect_leaks=0{options}")));
        command.env("ASAN_OPTIONS", asan.collect::<Vec<_>>().join(":"));
        let folder = self.fresh_folder().context("cannot make a temporary folder")?;
        if let Some(folder) = &folder {
            command.current_dir(folder).env("ONLINE_JUDGE", "1");
            command.env("UBSAN_OPTIONS", "print_stacktrace=1");
        }

        let output = 2 * job.expected.len() + SPARE_OUTPUT;
        let role = Role::Program { stack: job.terms.limits.stack() };
        let stops = Stops { time: job.stop_after, memory: job.limits.memory, output, role };
        let input = temporary_file(job.input).context("cannot write a temporary file")?;
        let started = SystemTime::now();
        let outcome = process::run(command, input, &stops);
        let mut run = Run::judge(job, outcome.map_err(|cause| cannot_start(words, &cause))?);

        let mut stderr = String::from_utf8_lossy(&run.outcome.stderr).into_owned();
        if let Some(source) = self.source() {
            stderr = source.rename(self.built.copy.as_deref(), &stderr);
        }
        run.fault = Fault::find(&stderr, self.source());
        run.outcome.stderr = stderr.into_bytes();
        if run.finished() && run.outcome.stdout.is_empty() && !job.expected.is_empty() {
            run.wrote = file_written(folder.as_deref(), started, job.expected);
        }
        Ok(run)
    }

    /// An empty working directory, so that no run sees the files of the user or of another run.
    fn fresh_folder(&self) -> io::Result<Option<PathBuf>> {
        let Some((_, folder)) = &self.source else { return Ok(None) };
        let folder = folder.path().join("run");
        let _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(&folder).map(|()| Some(folder))
    }
}

impl Runner for Program {
    fn run(&self, job: Job) -> Result<Run> {
        self.start(&self.built.command, job, "")
    }

    fn sanitize(&self, job: Job, plain: &Outcome) -> Result<Option<Run>> {
        let words = self.built.sanitized.as_ref().filter(|_| !self.lacks_sanitizers.get());
        let Some(words) = words else { return Ok(None) };
        let memory = job.limits.memory.max(Limits::DEFAULT.memory);
        let job = Job { limits: Limits { memory, ..job.limits }, ..job };
        let run = self.start(words, job, ":handle_abort=1")?;
        // It could not start if it failed before any of the user's code, where the plain build did
        // not. Some old sanitizers do so only now and then, and may print `DEADLYSIGNAL` for ever.
        let Outcome { ending, stderr, read_stdin, .. } = &run.outcome;
        let has_failed = match ending {
            Ending::TimedOut => String::from_utf8_lossy(stderr).contains("DEADLYSIGNAL"),
            _ => *ending != Ending::Finished,
        };
        let is_early = !read_stdin && run.fault.as_ref().is_none_or(|fault| fault.place.is_none());
        let plain_started = plain.read_stdin || plain.ending == Ending::Finished;
        self.lacks_sanitizers.set(has_failed && is_early && plain_started);
        Ok(Some(run).filter(|_| !self.lacks_sanitizers.get()))
    }

    fn warnings(&self) -> &[String] {
        &self.built.warnings
    }
}

fn temporary_file(text: &[u8]) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(text)?;
    file.rewind().map(|()| file)
}

/// A file that the run wrote in its own `folder`. Without one, it ran among the user's files, which
/// others may write too. There, only a new file that holds the `expected` answers counts.
fn file_written(folder: Option<&Path>, since: SystemTime, expected: &[u8]) -> Option<String> {
    let is_output = |entry: &DirEntry| -> io::Result<bool> {
        let file = entry.metadata()?;
        // File times are coarser than the clock.
        let is_new = file.modified()? + Duration::from_millis(20) >= since;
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
