//! Every process that a program has started, even those that left its group.
//!
//! Only Linux can list them. On other systems the list is empty, so a program's memory is known
//! only after it ends.

use std::sync::OnceLock;

use nix::sys::signal::{Signal, kill};
use nix::sys::wait::waitpid;
use nix::unistd::Pid;

pub use self::system::peak_memory;
use self::system::{become_reaper, children};

/// Children that we had from the start, such as a shell's `>(tee log)`. They are not ours to end.
static INHERITED: OnceLock<Vec<Pid>> = OnceLock::new();

/// From now on, a process whose parent dies becomes our child, so it cannot get away. This is
/// not done before the first run, because a compiler may leave a server running on purpose.
pub fn adopt_orphans() {
    INHERITED.get_or_init(|| {
        become_reaper();
        children(Pid::this())
    });
}

fn own_children() -> Vec<Pid> {
    let inherited = INHERITED.get().map_or(&[][..], Vec::as_slice);
    children(Pid::this()).into_iter().filter(|pid| !inherited.contains(pid)).collect()
}

pub fn descendants() -> Vec<Pid> {
    let (mut all, mut done) = (own_children(), 0);
    while let Some(&pid) = all.get(done) {
        all.extend(children(pid));
        done += 1;
    }
    all
}

/// Ends our children. Their children then become ours, and are ended in turn.
pub fn end_orphans() {
    let end = |&pid: &Pid| kill(pid, Signal::SIGKILL).and_then(|()| waitpid(pid, None)).is_ok();
    while own_children().into_iter().filter(end).count() > 0 {}
}

#[cfg(target_os = "linux")]
mod system {
    use nix::unistd::Pid;
    use procfs::process::Process;

    pub fn become_reaper() {
        let _ = nix::sys::prctl::set_child_subreaper(true);
    }

    pub fn children(pid: Pid) -> Vec<Pid> {
        let threads = Process::new(pid.as_raw()).and_then(|process| process.tasks());
        let lists = threads.into_iter().flatten().flatten().flat_map(|thread| thread.children());
        lists.flatten().map(|child| Pid::from_raw(child.cast_signed())).collect()
    }

    pub fn peak_memory(pid: Pid) -> u64 {
        let status = Process::new(pid.as_raw()).and_then(|process| process.status());
        status.ok().and_then(|status| status.vmhwm).unwrap_or(0) * 1024
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    use nix::unistd::Pid;

    pub fn become_reaper() {}

    pub fn children(_: Pid) -> Vec<Pid> {
        Vec::new()
    }

    pub fn peak_memory(_: Pid) -> u64 {
        0
    }
}
