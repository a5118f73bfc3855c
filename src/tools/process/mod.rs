//! Running a process that may loop, crash, flood its pipes, eat memory or leave children behind.
//!
//! Its stdin is a file, so it cannot block us by not reading. Everything that it started is ended
//! after each run. A program runs alone, but several compilers may run at once.

mod capture;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod group;
#[cfg(unix)]
mod tree;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::PathBuf;
use std::process::{self, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{LazyLock, Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use wait4::Wait4;

use self::capture::{Capture, lock};
use self::group::Group;

/// How long to wait for the pipes to close. A process that left the group can hold them open.
const PIPE_GRACE: Duration = Duration::from_secs(1);
/// Of a long stderr, these many bytes are kept from each end. A sanitizer's report is long.
const STDERR_HEAD: usize = 8 << 10;
const STDERR_TAIL: usize = 128 << 10;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Ending {
    #[default]
    Finished,
    /// With an exit code other than 0.
    Exited(i32),
    /// With the signal or the exception, in words.
    Crashed(String),
    TimedOut,
    OutOfMemory,
    Flooded,
}

#[derive(Clone, Default)]
pub struct Outcome {
    pub ending: Ending,
    pub time: Duration,
    /// The peak resident size, in bytes.
    pub memory: u64,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    /// False if stdin's offset never moved. A program that opens `/dev/stdin` leaves it still, too.
    pub read_stdin: bool,
}

/// The points at which a process is stopped.
pub struct Stops {
    pub time: Duration,
    pub memory: u64,
    pub output: usize,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// A user's program, with this many bytes of stack.
    Program { stack: u64 },
    /// A compiler. Its stderr counts as output, and a server that it leaves running is spared.
    Tool,
}

/// What the thread that handles signals shares with the rest.
struct Shared {
    /// By the id of each group's first process.
    running: BTreeMap<u32, Group>,
    folder: Option<PathBuf>,
    suspended: Duration,
}

static SHARED: Mutex<Shared> =
    Mutex::new(Shared { running: BTreeMap::new(), folder: None, suspended: Duration::ZERO });

/// Takes over Ctrl-C and its kin. They end what is running, and remove the latest `folder`.
pub fn handle_signals(folder: Option<PathBuf>) -> io::Result<()> {
    static IS_HANDLED: AtomicBool = AtomicBool::new(false);
    lock(&SHARED).folder = folder;
    if IS_HANDLED.swap(true, Ordering::Relaxed) {
        return Ok(());
    }
    group::handle_signals(quit, |pause| {
        // The lock is held throughout, so that nobody reads the clock until it is corrected.
        let (mut shared, started) = (lock(&SHARED), Instant::now());
        pause(shared.running.values().collect());
        shared.suspended += started.elapsed();
    })
}

fn quit() {
    // The lock is held to the end, so that nothing else is started or reported.
    let mut shared = lock(&SHARED);
    shared.running.clear();
    if let Some(folder) = &shared.folder {
        let _ = fs::remove_dir_all(folder);
    }
    process::exit(130)
}

/// The time since the first call. It stands still between Ctrl-Z and `fg`.
pub fn now() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    let shared = lock(&SHARED);
    START.elapsed().saturating_sub(shared.suspended)
}

pub fn run(mut command: Command, mut input: File, stops: &Stops) -> io::Result<Outcome> {
    command.stdin(input.try_clone()?).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = {
        let mut shared = lock(&SHARED);
        let (child, group) = Group::spawn(command, stops.role)?;
        shared.running.insert(child.id(), group);
        child
    };
    let (id, started, room) = (child.id(), now(), stops.output);
    let error_room = if stops.role == Role::Tool { room } else { usize::MAX };
    let stdout = Capture::new(child.stdout.take().expect("piped"), move |all| all.len() <= room);
    let stderr = Capture::new(child.stderr.take().expect("piped"), keep_both_ends);
    let (sender, exit) = mpsc::channel();
    thread::spawn(move || sender.send((child.wait4(), now())));

    let (mut memory, mut stopped) = (0, None);
    let (exit, ended) = loop {
        // A quick program is looked at often, and a slow one cheaply.
        let pause = (now().saturating_sub(started) / 16).min(Duration::from_millis(5));
        if let Ok(exit) = exit.recv_timeout(pause + Duration::from_micros(100)) {
            break exit;
        }
        memory = memory.max(with_group(id, |group| group.memory()));
        stopped = stopped.or(match () {
            () if memory > stops.memory => Some(Ending::OutOfMemory),
            () if stdout.size() > room || stderr.size() > error_room => Some(Ending::Flooded),
            () if now().saturating_sub(started) >= stops.time => Some(Ending::TimedOut),
            () => None,
        });
        if stopped.is_some() {
            with_group(id, Group::kill_all);
        }
    };
    with_group(id, Group::kill_members);
    let deadline = Instant::now() + PIPE_GRACE;
    let (stdout, stderr) = (stdout.finish(deadline), stderr.finish(deadline));
    let group = lock(&SHARED).running.remove(&id).expect("a process is running");

    let exit = exit?;
    let ending = match stopped {
        // A flood closes the pipe, which can kill the program before the loop above notices.
        _ if stdout.len() > room => Ending::Flooded,
        Some(ending) => ending,
        None if exit.status.success() => Ending::Finished,
        None => group::bad_ending(exit.status),
    };
    let memory = memory.max(group.trusted_peak(exit.rusage.maxrss));
    let read_stdin = input.stream_position().map_or(true, |offset| offset > 0);
    Ok(Outcome { ending, time: ended.saturating_sub(started), memory, stdout, stderr, read_stdin })
}

fn with_group<T>(id: u32, action: impl FnOnce(&mut Group) -> T) -> T {
    action(lock(&SHARED).running.get_mut(&id).expect("a process is running"))
}

fn keep_both_ends(bytes: &mut Vec<u8>) -> bool {
    if bytes.len() > STDERR_HEAD + 2 * STDERR_TAIL {
        bytes.splice(STDERR_HEAD..bytes.len() - STDERR_TAIL, *b"\n...\n");
    }
    true
}
