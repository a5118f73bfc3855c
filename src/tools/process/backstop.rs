//! What still holds a process back if liftmaze stalls or is killed.
//!
//! The system enforces these limits. They are far above those that we watch for ourselves, so they
//! change no verdict. There is none on memory: the system counts what is reserved, and a few dozen idle
//! threads reserve more than any machine has.

use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::{LazyLock, Mutex};

use itertools::Itertools;
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use nix::unistd::Pid;

use super::capture::lock;
use super::outcome::{Guard, Role};

/// Sets the limits that the next child inherits from us. If the system refuses one, the old one stays.
pub fn before_start(guard: &Guard) -> io::Result<()> {
    LazyLock::force(&WATCHDOG);
    // No core file fits in one byte. Where Linux pipes core dumps to a program, 0 would not stop them.
    let _ = setrlimit(Resource::RLIMIT_CORE, 1, 1);
    if let Role::Program { stack } = guard.role {
        let (_, most) = getrlimit(Resource::RLIMIT_STACK)?;
        let _ = setrlimit(Resource::RLIMIT_STACK, most.min(stack as _), most);
    }
    Ok(())
}

/// The stack that the system gave a program, if that is less than we promised.
pub fn short_stack(guard: &Guard) -> Option<u64> {
    let Role::Program { stack } = guard.role else { return None };
    let (_, most) = getrlimit(Resource::RLIMIT_STACK).ok()?;
    // The type of a limit has 32 bits on some systems.
    (most < stack as _).then_some(most as _)
}

/// Sets the limits for the child alone.
#[cfg(target_os = "linux")]
pub fn after_start(process: Pid, guard: &Guard) {
    use rlimit::{Resource, prlimit};

    use crate::tools::parallel;

    // It fails for a process that has already ended, which is fine.
    let lower = |resource: Resource, limit: u64| {
        let (mut soft, mut hard) = (0, 0);
        if prlimit(process.as_raw(), resource, None, Some((&mut soft, &mut hard))).is_ok() {
            let _ =
                prlimit(process.as_raw(), resource, Some((soft.min(limit), hard.min(limit))), None);
        }
    };
    // A process may have a busy thread on each core.
    let threads = parallel::all_cores() as u64;
    lower(Resource::CPU, threads * (guard.limits.time.as_secs() + 1) + 5);
    // A command may have any runtime, and that of .NET makes a huge empty file as it starts.
    if guard.folder.is_some() {
        lower(Resource::FSIZE, guard.most_written);
    }
    // A later child inherits the limits, but an early one does not.
    super::tree::children(process).into_iter().for_each(|child| after_start(child, guard));
}

/// Only Linux can limit another process.
#[cfg(not(target_os = "linux"))]
pub fn after_start(_: Pid, _: &Guard) {}

/// A shell that reads lists of process groups. Its input closes however we end, even by `kill -9`,
/// and then it ends the groups on the last list.
static WATCHDOG: LazyLock<Mutex<Option<Child>>> = LazyLock::new(|| {
    let script = r#"while read -r line; do last=$line; done; kill -s KILL -- $last"#;
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", script]).current_dir("/").process_group(0);
    shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    Mutex::new(shell.spawn().ok())
});

/// Names the groups that must not outlive us.
pub fn tell_watchdog(leaders: &[Pid]) {
    let line = leaders.iter().map(|leader| format!("-{leader}")).join(" ") + "\n";
    if let Some(input) = lock(&WATCHDOG).as_mut().and_then(|shell| shell.stdin.as_mut()) {
        let _ = input.write_all(line.as_bytes());
    }
}
