//! What `test` and `stress` share: the options that say how a program is judged.

use std::ffi::OsString;
use std::num::NonZeroU32;
use std::path::Path;
use std::time::Duration;

use itertools::Itertools;

use super::options::Style;
use crate::tools::language::is_source;
use crate::tools::problem::Problem;
use crate::tools::runner::settings::Settings;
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
    pub fn settings(&self) -> Settings {
        Settings {
            judge: self.style.judge,
            time: self.timeout,
            memory: self.memory.map(|megabytes| u64::from(megabytes.get()) << 20),
            single: self.single,
            sanitize: !self.no_sanitize,
            no_route: self.style.unreachable.clone(),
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
        let name = problem.name;
        let words = shell::line(command);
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
