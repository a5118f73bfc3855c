//! What is known of each judge. `--judge` takes its settings from this table.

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
    /// Its limits, where they are known.
    pub seconds: Option<u64>,
    pub megabytes: Option<u64>,
    /// Whether it is known to take Rust. All take C++.
    pub takes_rust: bool,
}

pub static JUDGES: [Judge; 4] = [
    Judge {
        name: "hdu",
        title: "HDU",
        problem: "lift",
        single: false,
        no_route: None,
        seconds: Some(1),
        megabytes: Some(32),
        takes_rust: false,
    },
    Judge {
        name: "luogu",
        title: "Luogu",
        problem: "lift",
        single: true,
        no_route: None,
        seconds: None,
        megabytes: None,
        takes_rust: true,
    },
    Judge {
        name: "ybt",
        title: "ybt",
        problem: "lift",
        single: true,
        no_route: None,
        seconds: Some(1),
        megabytes: Some(64),
        takes_rust: false,
    },
    Judge {
        name: "tzoj",
        title: "TZOJ",
        problem: "maze",
        single: false,
        no_route: Some("Impossible"),
        seconds: None,
        megabytes: None,
        takes_rust: false,
    },
];
