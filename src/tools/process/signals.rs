//! Ctrl-C and Ctrl-Z, and what they act on: the running processes, temporary files and the clock.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::{LazyLock, Mutex, MutexGuard};
use std::time::{Duration, Instant};
use std::{fs, io, process, thread};

use super::capture::lock;
use super::group::{self, Group};
use crate::tools::timing;

/// What the thread that handles signals shares with the others.
#[derive(Default)]
pub struct Shared {
    /// By the id of each group's first process.
    pub running: BTreeMap<u32, Group>,
    pub temporary: BTreeSet<PathBuf>,
    suspended: Duration,
    is_handling: bool,
}

/// No signal is acted on while this is held.
pub fn shared() -> MutexGuard<'static, Shared> {
    static SHARED: LazyLock<Mutex<Shared>> = LazyLock::new(Mutex::default);
    lock(&SHARED)
}

impl Shared {
    /// Call this before adding anything that Ctrl-C must clean up.
    pub fn handle_signals(&mut self) -> io::Result<()> {
        if !self.is_handling {
            group::handle_signals(quit, suspend)?;
            self.is_handling = true;
        }
        Ok(())
    }
}

/// Makes Ctrl-C wait until `work` is done. It must not start a process or make a temporary file.
pub fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    let _shared = shared();
    work()
}

/// The lock is held to the end, so that nothing else is started or reported.
fn quit() {
    let mut shared = shared();
    shared.running.clear();
    for path in &shared.temporary {
        if fs::remove_file(path).is_err() && path.exists() && fs::remove_dir_all(path).is_err() {
            thread::sleep(timing::FILES_TO_CLOSE);
            let _ = fs::remove_dir_all(path);
        }
    }
    process::exit(130)
}

/// The lock is held throughout, so that nobody reads the clock until it is corrected.
fn suspend(pause: fn(Vec<&Group>)) {
    let mut shared = shared();
    let started = Instant::now();
    pause(shared.running.values().collect());
    shared.suspended += started.elapsed();
}

/// The time since the first call. It stands still between Ctrl-Z and `fg`.
pub fn now() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    let shared = shared();
    START.elapsed().saturating_sub(shared.suspended)
}
