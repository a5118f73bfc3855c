//! Every process that a program has started, even those that left its group.
//!
//! Only Linux can list them. On other systems the list is empty, so a program's memory is known
//! only after it ends.

use std::fs;
use std::path::Path;

use nix::sys::signal::{Signal, kill};
use nix::sys::wait::waitpid;
use nix::unistd::Pid;

/// From now on, a process whose parent dies becomes our child, so it cannot get away. Returns the
/// children that we already have, such as a shell's `>(tee log)`. They are not ours to end.
pub fn adopt_orphans() -> Vec<Pid> {
    #[cfg(target_os = "linux")]
    let _ = nix::sys::prctl::set_child_subreaper(true);
    children(Pid::this())
}

pub fn own_children(spared: &[Pid]) -> Vec<Pid> {
    children(Pid::this()).into_iter().filter(|pid| !spared.contains(pid)).collect()
}

pub fn with_descendants(mut all: Vec<Pid>) -> Vec<Pid> {
    let mut done = 0;
    while let Some(&pid) = all.get(done) {
        all.extend(children(pid));
        done += 1;
    }
    all
}

/// Ends our children. Their children then become ours, and are ended in turn.
pub fn end_orphans(spared: &[Pid]) {
    let end = |&pid: &Pid| kill(pid, Signal::SIGKILL).and_then(|()| waitpid(pid, None)).is_ok();
    while own_children(spared).into_iter().filter(end).count() > 0 {}
}

/// The files in /proc are read as bytes, because a process's name may be cut inside a character.
fn read(path: impl AsRef<Path>) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned()
}

fn children(pid: Pid) -> Vec<Pid> {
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
