//! What a program is held to.

use std::time::Duration;

use crate::tools::language::Language;
use crate::tools::problem::Problem;
use crate::tools::problem::case::Case;
use crate::tools::problem::judge::Judge;
use crate::tools::process::Limits;
use crate::tools::text::list;
use crate::tools::timing;

impl Limits {
    /// The memory limit only protects the machine.
    pub const DEFAULT: Self = Self { time: timing::DEFAULT_LIMIT, memory: 1024 << 20 };
    pub const LARGEST_STACK: u64 = 256 << 20;

    /// The judge's limits or ours, plus the allowance for the language. No time is added where we
    /// know what the judge gives that language.
    pub fn of(judge: Option<&Judge>, language: Option<Language>) -> Self {
        let java =
            judge.and_then(|judge| judge.java_limits).filter(|_| language == Some(Language::Java));
        let known = java.or(judge.and_then(|judge| judge.limits));
        let base = known.map_or(Self::DEFAULT, Self::new);
        let is_final = java.is_some() || judge.is_some_and(|judge| judge.has_one_time_limit);
        let extra = Self::allowance(language);
        let time = if is_final { base.time } else { base.time + extra.time };
        Self { time, memory: base.memory + extra.memory }
    }

    /// What a language's runtime may use on top of a limit.
    pub fn allowance(language: Option<Language>) -> Self {
        match language {
            Some(Language::Java) => Self { time: timing::RUNTIME_ALLOWANCE, memory: 128 << 20 },
            Some(Language::Python) => Self { time: timing::RUNTIME_ALLOWANCE, memory: 64 << 20 },
            _ => Self::new((0, 0)),
        }
    }

    fn new((seconds, megabytes): (u64, u64)) -> Self {
        Self { time: Duration::from_secs(seconds), memory: megabytes << 20 }
    }

    /// For a run whose memory is not being judged: enough that only the machine is protected.
    pub fn roomy(self) -> Self {
        Self { memory: self.memory.max(Self::DEFAULT.memory), ..self }
    }

    /// As on a school judge, the stack may use the memory limit. It gets the usual 8 MB at least.
    pub fn stack(self) -> u64 {
        // The system counts memory roughly. With some to spare, a full stack is always seen to be over.
        self.memory.clamp(8 << 20, Self::LARGEST_STACK) + (4 << 20)
    }
}

#[derive(Clone)]
pub struct Terms {
    pub problem: &'static dyn Problem,
    pub no_route: String,
    pub limits: Limits,
    /// Whether a tab at the end of a line is wrong.
    pub minds_tabs: bool,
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
