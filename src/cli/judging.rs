//! What `test` and `stress` share: the options that say how a program is judged, and building it.

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::num::NonZeroU32;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;

use super::options::Style;
use super::streams::tell;
use crate::tools::build::Builder;
use crate::tools::language::is_source;
use crate::tools::problem::Problem;
use crate::tools::runner::program::Program;
use crate::tools::runner::terms::{Limits, Manner, Terms};
use crate::tools::text::shell;
use crate::tools::timing;

#[derive(clap::Args)]
pub struct Judging {
    #[command(flatten)]
    pub style: Style,
    /// Send one case a run, with no closing `0`, as Luogu does
    #[arg(long)]
    single: bool,
    /// The time limit: for each file in `test`, for each case in `stress` [default: 2]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// The limit on peak resident memory [default: 1024]
    #[arg(long, value_name = "MB")]
    memory: Option<NonZeroU32>,
    /// Do not make a second build of a C or C++ source, with sanitizers
    #[arg(long)]
    no_sanitize: bool,
}

impl Judging {
    /// The program, or the compiler's first messages.
    pub fn prepare(&self, command: &[OsString]) -> Result<Result<Program, Vec<String>>> {
        let builder = Builder { judge: self.style.judge, sanitize: !self.no_sanitize };
        Ok(Program::prepare(command, &builder)?.map_err(|error| error.lines()))
    }

    /// A flag is taken as it is, with no allowance for the language.
    pub fn terms(&self, problem: &'static Problem, program: Option<&Program>) -> Terms {
        let judge = self.style.judge;
        let usual = Limits::of(judge, program.and_then(Program::language));
        let limits = Limits {
            time: self.timeout.unwrap_or(usual.time),
            memory: self.memory.map_or(usual.memory, |mb| u64::from(mb.get()) << 20),
        };
        let single = self.single || judge.is_some_and(|judge| judge.single);
        let no_route = self.style.no_route(problem).to_owned();
        Terms { problem, no_route, limits, manner: Manner::of_judge(single) }
    }

    pub fn tell_notes(&self, program: &Program) {
        program.notes().iter().for_each(|note| tell(&format!("note: {note}")));
        let (judge, extra) = (self.style.judge, Limits::allowance(program.language()).memory >> 20);
        if let Some(judge) =
            judge.filter(|it| it.limits.is_some() && self.memory.is_none() && extra > 0)
        {
            let title = judge.title;
            tell(&format!(
                "note: the memory limit was {extra} MB above {title}'s, as our runtime is not theirs"
            ));
        }
    }

    /// The `stress` command that judges in the same way. `options` are its own.
    pub fn stress_command(
        &self,
        problem: &Problem,
        options: &[String],
        command: &[OsString],
    ) -> String {
        let word = self.style.unreachable.as_ref().filter(|_| problem.has_word_option);
        let shared = [
            self.style.judge.map(|judge| format!("--judge {}", judge.name)),
            self.timeout.map(|time| format!("--timeout {}", time.as_secs_f64())),
            self.memory.map(|memory| format!("--memory {memory}")),
            self.single.then(|| "--single".to_owned()),
            self.no_sanitize.then(|| "--no-sanitize".to_owned()),
            word.map(|word| format!("--unreachable={}", shell::word(word))),
        ];
        let options =
            options.iter().chain(shared.iter().flatten()).map(|it| format!(" {it}")).join("");
        let (name, words) = (problem.name, shell::line(command));
        match command {
            [file] if is_source(Path::new(file)) && !file.to_string_lossy().starts_with('-') => {
                format!("liftmaze stress {name} {words}{options}")
            }
            _ => format!("liftmaze stress {name}{options} -- {words}"),
        }
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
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

/// Whether a file is an executable, by its first bytes.
pub fn is_executable(path: &Path) -> bool {
    let mut start = [0; 4];
    let is_read =
        path.is_file() && File::open(path).and_then(|mut it| it.read_exact(&mut start)).is_ok();
    let signs: [&[u8]; 4] = [b"\x7fELF", b"MZ", b"#!", b"\xcf\xfa\xed\xfe"];
    is_read && signs.iter().any(|sign| start.starts_with(sign))
}
