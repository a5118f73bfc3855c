//! The benchmark's inputs. They are written a line at a time, from a fixed seed.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg as Rng;

#[derive(Clone, Copy)]
pub struct Workload {
    /// It starts with the problem's name.
    pub name: &'static str,
    cases: u32,
    size: u32,
    value: fn(&mut Rng) -> u32,
    /// A and B, or S and T, given N.
    ends: fn(&mut Rng, u32) -> [u32; 2],
    newline: &'static str,
    pub piped: bool,
}

/// Searches end early, so reading dominates.
const LIFT_RANDOM: Workload = Workload {
    name: "lift-random",
    cases: 50_000,
    size: 200,
    value: |rng| rng.random_range(0..=200),
    ends: |rng, floors| [(); 2].map(|()| rng.random_range(1..=floors)),
    newline: "\n",
    piped: false,
};
const MAZE_RANDOM: Workload = Workload {
    name: "maze-random",
    cases: 100_000,
    size: 10,
    value: |rng| rng.random_range(1..=100),
    ends: |rng, _| [(); 2].map(|()| rng.random_range(1..=100)),
    ..LIFT_RANDOM
};

/// Small values, so searching dominates.
const LIFT_DEEP: Workload = Workload {
    name: "lift-deep",
    value: |rng| rng.random_range(1..=12),
    ends: |_, floors| [1, floors],
    ..LIFT_RANDOM
};
const MAZE_DEEP: Workload = Workload {
    name: "maze-deep",
    cases: 50_000,
    value: open,
    ends: |rng, _| [open(rng), open(rng)],
    ..MAZE_RANDOM
};

/// One case far past the judges' limits.
const LIFT_HUGE: Workload = Workload {
    name: "lift-huge",
    cases: 1,
    size: 10_000_000,
    value: |rng| rng.random_range(1..=100),
    ..LIFT_DEEP
};
/// T = 1 divides every sum, so the search cannot be skipped.
const MAZE_HUGE: Workload = Workload {
    name: "maze-huge",
    cases: 1,
    size: 2000,
    ends: |rng, _| [open(rng), 1],
    ..MAZE_DEEP
};

pub const MAIN: [Workload; 6] =
    [LIFT_RANDOM, MAZE_RANDOM, LIFT_DEEP, MAZE_DEEP, LIFT_HUGE, MAZE_HUGE];

/// Other forms of input. The baselines add in `int`, so values stay below 2^30.
pub const OTHERS: [Workload; 6] = [
    Workload {
        name: "maze-random, 6 digits",
        value: |rng| rng.random_range(100_000..1_000_000),
        ..MAZE_RANDOM
    },
    Workload {
        name: "maze-random, 10 digits",
        value: |rng| rng.random_range(1_000_000_000..1 << 30),
        ..MAZE_RANDOM
    },
    Workload {
        name: "maze-deep, 7 digits",
        value: |rng| open(rng) * 1_000_003,
        ends: |_, _| [1_000_003; 2],
        ..MAZE_DEEP
    },
    Workload { name: "maze-random, CRLF", newline: "\r\n", ..MAZE_RANDOM },
    Workload { name: "maze-random, piped", piped: true, ..MAZE_RANDOM },
    Workload { name: "lift-random, piped", piped: true, ..LIFT_RANDOM },
];

/// Mazes that fit a processor's cache, until they are ten times as large.
pub const OUTGROWING: [Workload; 2] = [
    Workload { name: "maze-huge, N = 1000", size: 1000, ..MAZE_HUGE },
    Workload { name: "maze of ones, N = 1000", size: 1000, value: |_| 1, ..MAZE_HUGE },
];

/// Values that make most moves legal, so that a search covers the board.
fn open(rng: &mut Rng) -> u32 {
    [1, 1, 1, 1, 1, 1, 2, 2, 2, 3][rng.random_range(0..10)]
}

impl Workload {
    pub fn problem(&self) -> &'static str {
        &self.name[..4]
    }

    /// Ten times the input: more cases, or else a larger one.
    pub fn tenfold(self) -> Self {
        match (self.cases, self.problem()) {
            (1, "lift") => Self { size: self.size * 10, ..self },
            (1, _) => Self { size: (self.size.pow(2) * 10).isqrt(), ..self },
            _ => Self { cases: self.cases * 10, ..self },
        }
    }

    pub fn write(&self, path: &Path) -> io::Result<()> {
        let Self { size, newline, .. } = *self;
        let is_lift = self.problem() == "lift";
        let mut rng = Rng::seed_from_u64(1);
        let mut file = BufWriter::new(File::create(path)?);
        for _ in 0..self.cases {
            let [first, second] = (self.ends)(&mut rng, size);
            write!(file, "{size} {first} {second}{newline}")?;
            for _ in 0..if is_lift { 1 } else { size } {
                write!(file, "{}{newline}", (0..size).map(|_| (self.value)(&mut rng)).format(" "))?;
            }
            if !is_lift {
                write!(file, "{newline}")?;
            }
        }
        if is_lift {
            write!(file, "0{newline}")?;
        }
        file.flush()
    }
}
