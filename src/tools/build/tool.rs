//! Running a compiler, which may hang or flood as any program may.

use std::ffi::OsStr;
use std::fs::File;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use crate::tools::process::{self, Ending, Role, Stops};
use crate::tools::text::{megabytes, printable, seconds};

const STOPS: Stops =
    Stops { time: Duration::from_secs(60), memory: 4 << 30, output: 64 << 20, role: Role::Tool };

/// All that a tool printed, when it succeeded and when it did not.
pub type Said = Result<String, String>;

pub fn command(words: &[impl AsRef<OsStr>]) -> Command {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]);
    command
}

/// It is an error if the tool cannot start, or does not end by itself.
pub fn run(command: Command) -> Result<Said> {
    let name = printable(&command.get_program().to_string_lossy());
    let nothing = File::open(if cfg!(windows) { "NUL" } else { "/dev/null" })?;
    let outcome = process::run(command, nothing, &STOPS);
    let outcome = outcome.with_context(|| format!("cannot start `{name}`"))?;
    let said = String::from_utf8_lossy(&[outcome.stderr, outcome.stdout].concat()).into_owned();
    match outcome.ending {
        Ending::Finished => Ok(Ok(said)),
        Ending::Exited(_) => Ok(Err(said)),
        Ending::Crashed(how) => bail!("`{name}` itself crashed, with {how}"),
        Ending::TimedOut => {
            bail!("`{name}` was stopped: it did not end in {}", seconds(STOPS.time))
        }
        Ending::OutOfMemory => bail!("`{name}` was stopped at {}", megabytes(outcome.memory)),
        Ending::Flooded => bail!("`{name}` was stopped for printing far too much"),
    }
}
