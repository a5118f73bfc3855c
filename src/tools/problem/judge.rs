//! What is known of each judge. `--judge` takes its settings from this table.

use crate::tools::language::{C_99, CPP_14, CPP_23, Dialect, Language, RUST_2024};

pub struct Judge {
    /// What the command line calls it.
    pub name: &'static str,
    pub title: &'static str,
    /// What `--help` says of it.
    pub help: &'static str,
    /// The name of the problem that it hosts.
    pub problem: &'static str,
    /// Whether it sends one case, with no closing `0`.
    pub single: bool,
    /// The most cases in a file of many, where its statement gives a limit.
    pub most_cases: Option<usize>,
    /// Its seconds and megabytes, where they are known; and Java's, where they differ.
    pub limits: Option<(u64, u64)>,
    pub java_limits: Option<(u64, u64)>,
    /// Whether it is known to give no language extra time.
    pub has_one_time_limit: bool,
    /// Its default dialects, where they are known; and any that it has beyond the usual ones.
    pub dialects: &'static [Dialect],
    pub extra_dialects: &'static [Dialect],
    /// What it is known to refuse, though it may run here.
    pub refuses: &'static [Refusal],
    /// Whether it is known to take Rust. All take C++.
    pub takes_rust: bool,
    /// Whether it has Windows's `__int64` and `%I64d`.
    pub has_int64: bool,
    /// Whether a tab at the end of a line is wrong, and whether a space there may be.
    pub minds_tabs: bool,
    pub may_mind_spaces: bool,
    pub online_judge: OnlineJudge,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Refusal {
    Language(Language),
    /// `#pragma GCC optimize`, and the attribute of that name.
    OptimizePragma,
    /// What gcc 15 refuses in C, where older compilers only warn.
    OldC,
    /// C and C++ that compiles only on Windows. The judge runs Linux.
    WindowsOnly,
    /// Java with no class, or with a `main` that only Java 25 and later can start.
    NewJava,
    /// Java whose `main` is not in `public class Main`.
    OtherClass {
        is_certain: bool,
    },
}

/// How a program can tell that it is being judged. C and C++ always get the macro.
#[derive(Clone, Copy)]
pub struct OnlineJudge {
    pub variable: &'static str,
    pub java_property: &'static str,
    pub rust_cfg: bool,
}

impl OnlineJudge {
    pub fn of(judge: Option<&Judge>) -> Self {
        judge.unwrap_or(&UNKNOWN).online_judge
    }
}

/// What holds for a judge unless we know better.
const UNKNOWN: Judge = Judge {
    name: "",
    title: "",
    help: "",
    problem: "lift",
    single: false,
    most_cases: None,
    limits: None,
    java_limits: None,
    has_one_time_limit: false,
    dialects: &[],
    extra_dialects: &[],
    refuses: &[],
    takes_rust: false,
    has_int64: false,
    minds_tabs: false,
    may_mind_spaces: false,
    online_judge: OnlineJudge { variable: "1", java_property: "true", rust_cfg: true },
};

pub static JUDGES: [Judge; 4] = [
    Judge {
        name: "hdu",
        title: "HDU",
        help: "HDU 1548, the lift: many cases, then 0",
        limits: Some((1, 32)),
        java_limits: Some((2, 64)),
        refuses: &[
            Refusal::Language(Language::Python),
            Refusal::Language(Language::Rust),
            // Its English FAQ wants `Main`, but its Chinese one shows another class.
            Refusal::OtherClass { is_certain: false },
        ],
        has_int64: true,
        ..UNKNOWN
    },
    Judge {
        name: "luogu",
        title: "Luogu",
        help: "Luogu P1135, the lift: one case",
        single: true,
        limits: Some((1, 128)),
        has_one_time_limit: true,
        dialects: &[CPP_14, C_99, RUST_2024],
        extra_dialects: &[CPP_23],
        refuses: &[
            Refusal::OptimizePragma,
            Refusal::OldC,
            Refusal::WindowsOnly,
            Refusal::NewJava,
            Refusal::OtherClass { is_certain: true },
        ],
        takes_rust: true,
        minds_tabs: true,
        online_judge: OnlineJudge { variable: "luogu", java_property: "", rust_cfg: false },
        ..UNKNOWN
    },
    Judge {
        name: "ybt",
        title: "ybt",
        help: "ybt 1360, the lift: one case",
        single: true,
        limits: Some((1, 64)),
        ..UNKNOWN
    },
    Judge {
        name: "tzoj",
        title: "TZOJ",
        help: "TZOJ 3709, the maze: up to 20 cases",
        problem: "maze",
        most_cases: Some(20),
        may_mind_spaces: true,
        ..UNKNOWN
    },
];
