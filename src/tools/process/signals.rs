//! Ctrl-C, Ctrl-Z and panics, and what they act on: the running processes, temporary files and the
//! clock.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::{LazyLock, Mutex, MutexGuard};
use std::time::{Duration, Instant};
use std::{fs, io, panic, process, thread};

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

static SHARED: LazyLock<Mutex<Shared>> = LazyLock::new(Mutex::default);

/// A signal waits while this lock is held.
pub fn shared() -> MutexGuard<'static, Shared> {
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

    fn clean_up(&mut self) {
        self.running.clear();
        for path in &self.temporary {
            if fs::remove_file(path).is_err() && path.exists() && fs::remove_dir_all(path).is_err()
            {
                thread::sleep(timing::FILES_TO_CLOSE);
                let _ = fs::remove_dir_all(path);
            }
        }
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
    shared.clean_up();
    process::exit(130)
}

/// From now on, a panic in any thread ends the running programs, removes their folders, and aborts.
pub fn clean_up_on_panic() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        report(info);
        // The thread that panics may hold the lock itself, so we do not wait for ever.
        for _ in 0..100 {
            if let Ok(mut shared) = SHARED.try_lock() {
                shared.clean_up();
                process::abort();
            }
            thread::sleep(timing::FILES_TO_CLOSE);
        }
        process::abort()
    }));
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

/// The test starts a copy of itself, which panics while its program holds a FIFO open.
#[test]
#[cfg(unix)]
fn a_panic_ends_the_programs_and_removes_their_folders() {
    use super::{Deadline, Guard, Limits, Role, Scratch, command, file_with, run};

    if let Ok(fifo) = std::env::var("PANIC_AT_FIFO") {
        clean_up_on_panic();
        let _folder = Scratch::new().unwrap();
        let script = r#"exec 3> "$PANIC_AT_FIFO" 4> "$PANIC_AT_FIFO.2"; sleep 60; echo late >&3"#;
        let program = command(&["sh", "-c", script]);
        let limits = Limits { time: Duration::from_secs(100), memory: 1 << 30 };
        let guard = Guard {
            role: Role::Tool,
            limits,
            most_printed: 9,
            most_written: 9,
            folder: None,
            deadline: Deadline::NEVER,
        };
        thread::spawn(move || run(program, file_with(b"").unwrap(), &guard));
        let _started = fs::File::open(fifo + ".2");
        panic!("on purpose");
    }
    let (home, temporary) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let fifo = home.path().join("fifo");
    assert!(command(&["mkfifo", "fifo", "fifo.2"]).current_dir(&home).status().unwrap().success());
    let mut copy = command(&[std::env::current_exe().unwrap()]);
    copy.arg("a_panic_ends_the_programs").stdout(process::Stdio::null());
    let mut copy =
        copy.env("PANIC_AT_FIFO", &fifo).env("TMPDIR", temporary.path()).spawn().unwrap();

    let (sender, text) = std::sync::mpsc::channel();
    thread::spawn(move || sender.send(fs::read_to_string(fifo).unwrap()));
    assert_eq!(text.recv_timeout(Duration::from_secs(600)).unwrap(), "");
    assert_eq!(copy.wait().unwrap().code(), None);
    assert_eq!(fs::read_dir(&temporary).unwrap().count(), 0);
}
