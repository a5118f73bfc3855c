//! Every process that a program has started, even those that left its group.
//!
//! Only Linux can list them. On other systems the list is empty, so a program's memory is known
//! only after it ends.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use nix::sys::signal::{Signal, kill};
use nix::sys::wait::waitpid;
use nix::unistd::Pid;

use super::capture::lock;

/// The children that we started, and that are still running.
static LEADERS: Mutex<Vec<Pid>> = Mutex::new(Vec::new());
/// The children that we had before the first program, such as a shell's `>(tee log)`.
static SPARED: Mutex<Option<Vec<Pid>>> = Mutex::new(None);

/// From now on, a process whose parent dies becomes our child, so it cannot get away.
pub fn adopt_orphans() {
    lock(&SPARED).get_or_insert_with(|| {
        #[cfg(target_os = "linux")]
        let _ = nix::sys::prctl::set_child_subreaper(true);
        children(Pid::this())
    });
}

/// The children that we adopted. Nothing tells which run each of them came from.
pub fn orphans() -> Vec<Pid> {
    let Some(spared) = &*lock(&SPARED) else { return Vec::new() };
    let leaders = lock(&LEADERS);
    let is_orphan = |pid: &Pid| !spared.contains(pid) && !leaders.contains(pid);
    children(Pid::this()).into_iter().filter(is_orphan).collect()
}

/// Returns all leaders.
pub fn add_leader(leader: Pid) -> Vec<Pid> {
    lock(&LEADERS).push(leader);
    lock(&LEADERS).clone()
}

/// Returns the other leaders. When the last run is over, the orphans are ended. Their children become
/// ours, and go in turn.
pub fn remove_leader(leader: Pid) -> Vec<Pid> {
    lock(&LEADERS).retain(|&other| other != leader);
    let others = lock(&LEADERS).clone();
    if others.is_empty() {
        let end = |&pid: &Pid| kill(pid, Signal::SIGKILL).and_then(|()| waitpid(pid, None)).is_ok();
        while orphans().into_iter().filter(end).count() > 0 {}
    }
    others
}

pub fn with_descendants(mut all: Vec<Pid>) -> Vec<Pid> {
    let mut done = 0;
    while let Some(&pid) = all.get(done) {
        all.extend(children(pid));
        done += 1;
    }
    all
}

/// The files in /proc are read as bytes, because a process's name may be cut inside a character.
fn read(path: impl AsRef<Path>) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned()
}

pub fn children(pid: Pid) -> Vec<Pid> {
    let threads = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    let lists: String = threads.map(|thread| read(thread.path().join("children"))).collect();
    lists.split_whitespace().flat_map(str::parse).map(Pid::from_raw).collect()
}

/// The peak resident size so far, in bytes.
pub fn peak_memory(pid: Pid) -> u64 {
    let status = read(format!("/proc/{pid}/status"));
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    peak.and_then(|kilobytes| kilobytes.trim().parse().ok()).unwrap_or(0) * 1024
}

/// What it has used so far, with the children that it has waited for.
#[cfg(not(target_os = "macos"))]
pub fn processor_time(pid: Pid) -> Option<Duration> {
    use nix::time::ClockId;
    use nix::unistd::{SysconfVar, sysconf};

    let own = Duration::from(ClockId::pid_cpu_clock_id(pid).ok()?.now().ok()?);
    // The process's name may hold spaces. The children's ticks are the 14th and 15th fields after it.
    let status = read(format!("/proc/{pid}/stat"));
    let fields = status.rsplit(')').next()?.split_whitespace();
    let ticks: u64 = fields.skip(13).take(2).flat_map(str::parse::<u64>).sum();
    let ticks_a_second = sysconf(SysconfVar::CLK_TCK).ok()??;
    Some(own + Duration::from_secs(ticks) / ticks_a_second as u32)
}

#[cfg(target_os = "macos")]
pub fn processor_time(pid: Pid) -> Option<Duration> {
    use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

    let pid = sysinfo::Pid::from_u32(pid.as_raw().cast_unsigned());
    let wanted = ProcessRefreshKind::nothing().with_cpu();
    let mut system = System::new();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, wanted);
    Some(Duration::from_millis(system.process(pid)?.accumulated_cpu_time()))
}

/// A file's device, and its number there.
pub type FileId = (u64, u64);

/// Each file that it has open for writing, and the room that this takes. A file with no name is its
/// stdin, or is memory.
pub fn open_files(pid: Pid) -> impl Iterator<Item = (FileId, u64)> {
    let links = fs::read_dir(format!("/proc/{pid}/fd")).into_iter().flatten().flatten();
    let writable =
        links.filter(|link| link.metadata().is_ok_and(|it| !it.permissions().readonly()));
    let files = writable.flat_map(|link| fs::metadata(link.path()));
    let named = files.filter(|file| file.is_file() && file.nlink() > 0);
    named.map(|file| ((file.dev(), file.ino()), file.blocks() * 512))
}
