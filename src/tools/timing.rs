//! Every length of time that the tools go by, with its reason. A judge's own limits are in
//! `problem::judge`.

use std::time::Duration;

const fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

/// How long a piece of work may go on. A person is waiting, so it stops after the `usual` time. But
/// too few steps would prove nothing, so a slow program gets `fewest` steps, within the `longest` time.
#[derive(Clone, Copy)]
pub struct Quota {
    usual: Duration,
    pub fewest: usize,
    longest: Duration,
}

impl Quota {
    pub fn allows(self, steps: usize, time: Duration) -> bool {
        time < self.usual || (steps < self.fewest && time < self.longest)
    }

    pub fn third(self) -> Self {
        Self { usual: self.usual / 3, fewest: self.fewest / 3, longest: self.longest / 3 }
    }
}

// Watching a process.

/// A quick program is looked at often, so that we see its memory, and a slow one cheaply.
pub fn pause_between_looks(age: Duration) -> Duration {
    (age / 4).min(ms(5)) + Duration::from_micros(200)
}
/// A program that gets no processor time is stopped after this many times its limit. With three busy
/// loops on each core, a right program gets a quarter of one.
pub const WAITING_FACTOR: u32 = 5;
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

/// A right program that does nothing has ended by then, unless its build hangs as it starts.
pub const CONTROL_RUN: Duration = ms(10_000);
/// One run of the checked build on a small input. It is a few times slower than the plain one.
pub const CHECKED_RUN: Duration = ms(1000);
/// Likewise for a program that hangs, which would use up all the time that it is given.
pub const CHECKED_HANG: Duration = CHECKED_RUN.checked_div(3).unwrap();
/// All the runs of the checked build on one sample file, which may be large.
pub const CHECKED_SAMPLE: Duration = ms(4000);
/// What the checked build starts a hunt with. It is enough for the cases that aim at a full array.
pub const CHECKED_HUNT: Duration = ms(2500);

/// A checked build that has read nothing by this time hangs as it starts. `plain` is the whole run of
/// the plain build, which may fill a table before it reads.
pub fn checked_start(plain: Duration) -> Duration {
    ms(2000) + 20 * plain
}

// The hunt and the shrinker.

/// A batch should take about this long, so that a failing one is quick to narrow down.
pub const BATCH: Duration = ms(250);
/// Almost every wrong program fails within 100 cases.
pub const HUNT: Quota = Quota { usual: ms(5000), fewest: 100, longest: ms(60_000) };
/// It takes about 150 runs to find the smallest N that fails by halving, and to clear the values.
pub const SHRINKING: Quota = Quota { usual: ms(2000), fewest: 150, longest: ms(30_000) };
/// Each step waits for a late run, and confirming the result takes the whole time limit.
pub const SHRINKING_A_HANG: Quota = Quota { usual: ms(400), fewest: 10, longest: ms(5000) };

// The diagnosis.

/// Among the first 100 cases of the survey, each mistake that we model gets several wrong.
pub const SURVEY: Quota = Quota { usual: ms(4000), fewest: 100, longest: ms(30_000) };
/// One batch of the survey, which may be all of it.
pub const SURVEY_BATCH: Duration = ms(3000);

/// Asking a lift program for each floor of one building, or for the pieces of one route.
pub const DISTANCES: Quota = Quota { usual: ms(500), fewest: 200, longest: ms(15_000) };

/// A run on the examples. It is longer than `patience`, since a cause may rest on a single run.
pub fn probe(start_up: Duration) -> Duration {
    ms(300) + 4 * start_up
}

/// With an unset variable, one run proves little, so some experiments are repeated for this long.
pub const REPEATING: Duration = ms(700);
/// A program that answers a tiny case at once, and needs more than this with a cycle, would never end.
pub const ENDLESS: Duration = ms(900);

// The search for a fix.

/// Few people would wait longer, and the edits that are left by then are the least likely.
pub const FIX: Duration = ms(120_000);
/// The hunt that an edited program must pass. It is longer than usual, since of hundreds of wrong
/// programs some will be lucky.
pub const PROOF: Quota = Quota { usual: ms(10_000), ..HUNT };
/// What a right program may need for a case of the stated size, without `-O2`.
pub const UNOPTIMISED_CASE: Duration = ms(150);
/// How many times slower a build may be without `-O2`, and again with sanitizers.
pub const UNOPTIMISED: u32 = 5;
pub const CHECKED_SLOWDOWN: u32 = 3;
