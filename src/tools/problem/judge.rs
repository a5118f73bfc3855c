//! What is known of each judge. `--judge` takes its settings from this table.

use crate::tools::language::{C_99, CPP_14, Dialect, RUST_2024};

pub struct Judge {
    /// What the command line calls it.
    pub name: &'static str,
    pub title: &'static str,
    /// The name of the problem that it hosts.
    pub problem: &'static str,
    /// Whether it sends one case, with no closing `0`.
    pub single: bool,
    /// Its word for no route, where that is not the statement's.
    pub no_route: Option<&'static str>,
    /// Its seconds and megabytes, where they are known; and Java's, where they differ.
    pub limits: Option<(u64, u64)>,
    pub java_limits: Option<(u64, u64)>,
    /// Whether it is known to give no language extra time.
    pub has_one_time_limit: bool,
    /// Its default dialects, where they are known.
    pub dialects: &'static [Dialect],
    /// The class that it starts, where that is known.
    pub java_class: Option<&'static str>,
    /// Whether it is known to take Rust, and whether Rust may see `ONLINE_JUDGE`. All take C++.
    pub takes_rust: bool,
    pub has_rust_cfg: bool,
}

/// What holds for a judge unless we know better.
const UNKNOWN: Judge = Judge {
    name: "",
    title: "",
    problem: "lift",
    single: false,
    no_route: None,
    limits: None,
    java_limits: None,
    has_one_time_limit: false,
    dialects: &[],
    java_class: None,
    takes_rust: false,
    has_rust_cfg: true,
};

pub static JUDGES: [Judge; 4] = [
    Judge {
        name: "hdu",
        title: "HDU",
        limits: Some((1, 32)),
        java_limits: Some((2, 64)),
        java_class: Some("Main"),
        ..UNKNOWN
    },
    Judge {
        name: "luogu",
        title: "Luogu",
        single: true,
        limits: Some((1, 128)),
        has_one_time_limit: true,
        dialects: &[CPP_14, C_99, RUST_2024],
        java_class: Some("Main"),
        takes_rust: true,
        has_rust_cfg: false,
        ..UNKNOWN
    },
    Judge { name: "ybt", title: "ybt", single: true, limits: Some((1, 64)), ..UNKNOWN },
    Judge { name: "tzoj", title: "TZOJ", problem: "maze", no_route: Some("Impossible"), ..UNKNOWN },
];
