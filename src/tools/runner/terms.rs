//! What a program is held to.

use std::time::Duration;

use crate::tools::problem::Problem;

#[derive(Clone, Copy, Default)]
pub struct Limits {
    pub time: Duration,
    /// The peak resident size, in bytes.
    pub memory: u64,
}

impl Limits {
    /// The memory limit only protects the machine.
    pub const DEFAULT: Self = Self { time: Duration::from_secs(2), memory: 1024 << 20 };
}

#[derive(Clone)]
pub struct Terms {
    pub problem: &'static Problem,
    /// One case a run, with no closing `0`.
    pub single: bool,
    pub no_route: String,
    pub limits: Limits,
}
