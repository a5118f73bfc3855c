//! What a process is allowed, and what came of it.

use std::fmt;
use std::iter::once;
use std::path::Path;
use std::time::Duration;

use super::deadline::Deadline;
use crate::tools::text::{known_megabytes, list, seconds};
use crate::tools::timing::WAITING_FACTOR;

/// The most bytes that a program may write to files. No solution needs any.
pub const MOST_WRITTEN: u64 = 64 << 20;

pub const NO_LIBRARY: &str = "a DLL that it needs is missing, or is from another compiler";

#[derive(Clone, Copy)]
pub struct Limits {
    /// Processor time for a program, and time on the clock for a tool.
    pub time: Duration,
    /// The peak resident size, in bytes.
    pub memory: u64,
}

/// All that a process is held to.
#[derive(Clone, Copy)]
pub struct Guard<'a> {
    pub role: Role,
    pub limits: Limits,
    /// The most bytes that it may print, and that it may write to files.
    pub most_printed: usize,
    pub most_written: u64,
    /// The folder that was made for it, if there is one. All files in it count as written.
    pub folder: Option<&'a Path>,
    pub deadline: Deadline,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// A user's program.
    Program { stack: u64 },
    /// A compiler. Its stderr counts as output, and a server that it leaves running is spared.
    Tool,
}

#[derive(Clone, Default)]
pub struct Outcome {
    pub ending: Ending,
    /// How long we waited for it.
    pub clock_time: Duration,
    pub processor_time: Duration,
    /// The peak resident size, in bytes.
    pub memory: u64,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    /// False if stdin's offset never moved. That is also so if the process opened `/dev/stdin`.
    pub read_stdin: bool,
}

impl Outcome {
    /// The time that is judged. Several threads can use more processor time than the clock shows, and a
    /// JVM's do so unasked. So the smaller of the two counts.
    pub fn time(&self) -> Duration {
        self.processor_time.min(self.clock_time)
    }

    /// Whether it called `abort`. With no message, that leaves Windows only the exit code 3.
    pub fn aborted(&self) -> bool {
        matches!(self.ending, Ending::Crashed { kind: Crash::Abort, .. })
            || (cfg!(windows) && self.ending == Ending::Exited(3))
    }

    /// Whether it was stopped by the longer limit on the clock.
    pub fn has_waited(&self) -> bool {
        self.ending == Ending::TimedOut && WAITING_FACTOR * self.processor_time < self.clock_time
    }

    /// "14 ms and 2.2 MB", or just the time if the memory was not seen.
    pub fn cost(&self) -> String {
        list(once(seconds(self.time())).chain(known_megabytes(self.memory)))
    }
}

/// For the trace.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { ending, stdout, clock_time, .. } = self;
        let (cost, clock) = (self.cost(), seconds(*clock_time));
        write!(
            f,
            "{ending:?} after {cost} ({clock} on the clock), with {} bytes of stdout",
            stdout.len()
        )
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Ending {
    #[default]
    Finished,
    /// With an exit code other than 0.
    Exited(i32),
    /// `how` is the system's name for the signal or the exception.
    Crashed {
        how: String,
        kind: Crash,
    },
    /// Windows could not start it.
    NoLibrary,
    TimedOut,
    OutOfMemory,
    /// It printed far too much.
    Flooded,
    /// It wrote far too much to files.
    FilledFiles,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crash {
    /// As after a failed `assert`, or an exception of C++.
    Abort,
    /// Only Windows tells this from other bad accesses.
    FullStack,
    Other,
}
