//! Every length of time that the tools go by, with its reason. A judge's own limits are in
//! `problem::judge`.

use std::time::Duration;

const fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

// Watching a process.

/// A quick program is looked at often, so that we see its memory, and a slow one cheaply.
pub fn pause_between_looks(age: Duration) -> Duration {
    (age / 16).min(ms(5)) + Duration::from_micros(100)
}
/// How long to wait for the pipes to close. A process that left its group can hold them open.
pub const PIPES_TO_CLOSE: Duration = ms(1000);
/// How long a killed process may still write to its folder, or keep a file locked.
pub const FILES_TO_CLOSE: Duration = ms(50);
/// File times are coarser than the clock, by less than this.
pub const FILE_TIME_ERROR: Duration = ms(20);
/// No solution to these problems takes this long to compile.
pub const COMPILER_LIMIT: Duration = ms(60_000);
pub const PROGRESS_TICK: Duration = ms(100);

// Running a program.

/// The time limit where no judge sets one.
pub const DEFAULT_LIMIT: Duration = ms(2000);
/// What Java and Python get on top of a limit, as on most judges.
pub const RUNTIME_ALLOWANCE: Duration = ms(2000);
/// Over a century is as good as no limit, and sums of such times cannot overflow.
pub const LARGEST_LIMIT: Duration = Duration::from_secs(u32::MAX as u64);
/// How long we suppose that a program takes to start, until one of its runs has ended.
pub const GUESSED_START_UP: Duration = ms(50);

/// A few times what a run should take. A run that takes longer may be hanging, and waiting for this
/// is much cheaper than waiting for the time limit.
pub fn patience(start_up: Duration, solving: Duration) -> Duration {
    ms(60) + 3 * start_up + 4 * solving
}

/// One run of the sanitized build on a small input. It is a few times slower than the plain one.
pub const SANITIZED_RUN: Duration = ms(1000);
/// All the runs of the sanitized build on one sample file, which may be large.
pub const SANITIZED_SAMPLE: Duration = ms(4000);

// The hunt and the shrinker.

/// A batch should take about this long, so that a failing one is quick to narrow down.
pub const BATCH: Duration = ms(250);
/// The default hunt ends after this, because a person is waiting.
pub const HUNT: Duration = ms(5000);
/// The report should be ready after this, which leaves a second for the last experiments.
pub const REPORT: Duration = ms(9000);
/// Java is slow to start, so a failure in Java gets this much more.
pub const JAVA_EXTRA: Duration = ms(4000);
/// Most failures are as small as they get well within this.
pub const SHRINKING: Duration = ms(2000);

// The diagnosis.

/// A quick program answers the whole survey in this time. With `--cases`, a slow one may too.
pub const SURVEY: Duration = ms(4000);
pub const PATIENT_SURVEY: Duration = ms(20_000);
/// The survey gets this long even if the hunt has overrun.
pub const SHORTEST_SURVEY: Duration = ms(1500);
/// The time that is kept for the experiments that follow the survey.
pub const AFTER_SURVEY: Duration = ms(1200);

/// A run on the examples. It is longer than `patience`, since a cause may rest on a single run.
pub fn probe(start_up: Duration) -> Duration {
    ms(300) + 4 * start_up
}

/// An unset variable can make one run go any way, so some experiments are repeated for this long.
pub const REPEATS: Duration = ms(700);
/// A program that fills a large table for every case is slow, but it ends within this time.
pub const ENDLESS: Duration = ms(3500);
