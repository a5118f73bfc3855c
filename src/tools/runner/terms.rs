//! What a program is held to.

use std::time::Duration;

use crate::tools::problem::Problem;
use crate::tools::problem::case::Case;
use crate::tools::text::list;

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
    pub no_route: String,
    pub limits: Limits,
    pub manner: Manner,
}

impl Terms {
    /// The input that holds these cases.
    pub fn text(&self, cases: &[Case]) -> String {
        let text = self.problem.text(cases, !self.manner.closing_zero);
        if self.manner.blank_lines { text } else { text.replace("\n\n", "\n") }
    }
}

/// How the input is written, and how strictly the output is read. We leave a judge's manner only to
/// look past a fault that we have named, so that it does not hide a wrong answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Manner {
    /// One case a run.
    pub single: bool,
    pub closing_zero: bool,
    pub blank_lines: bool,
    pub any_layout: bool,
    pub any_exit_code: bool,
}

impl Manner {
    pub fn of_judge(single: bool) -> Self {
        let closing_zero = !single;
        Self { single, closing_zero, blank_lines: true, any_layout: false, any_exit_code: false }
    }

    /// How this differs from a `judge`'s manner: "with one case a run".
    pub fn changes_from(self, judge: Self) -> String {
        let changes = [
            (self.single && !judge.single, "with one case a run"),
            (self.closing_zero && !judge.closing_zero, "with a closing `0`"),
            (!self.closing_zero && judge.closing_zero, "without the closing `0`"),
            (!self.blank_lines, "without the blank lines"),
            (self.any_layout, "with any layout and letter case"),
            (self.any_exit_code, "with any exit code"),
        ];
        list(changes.into_iter().filter(|change| change.0).map(|change| change.1))
    }
}
