//! A program and its children on Unix: a process group, and the signals that must reach it.

use std::collections::HashMap;
use std::io::{self, Read};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::thread;
use std::time::Duration;

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::signal::{Signal, kill, killpg, raise};
use nix::time::ClockId;
use nix::unistd::Pid;
use signal_hook::consts::{SIGABRT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGXFSZ};
use signal_hook::iterator::Signals;

use super::outcome::{Crash, Ending, Guard, Role};
use super::{backstop, tree};

/// Dropping it ends whatever is left of the program.
pub struct Group {
    leader: Pid,
    /// Once the leader has been waited for, its id may belong to someone else.
    leader_is_gone: bool,
    role: Role,
    smallest_sizes: HashMap<tree::FileId, u64>,
}

impl Group {
    pub fn spawn(mut command: Command, guard: &Guard) -> io::Result<(Child, Self)> {
        backstop::before_start(guard)?;
        if guard.role != Role::Tool {
            tree::adopt_orphans();
        }
        // Until `exec` is over, the child shows our memory as its own. `exec` closes this pipe.
        let (mut reader, writer) = io::pipe()?;
        let child = command.process_group(0).spawn()?;
        let leader = Pid::from_raw(child.id().cast_signed());
        backstop::tell_watchdog(&tree::add_leader(leader));
        backstop::after_start(leader, guard);
        let group = Self {
            leader,
            leader_is_gone: false,
            role: guard.role,
            smallest_sizes: HashMap::new(),
        };
        drop(writer);
        reader.read_to_end(&mut Vec::new())?;
        Ok((child, group))
    }

    fn members(&self) -> Vec<Pid> {
        let mut roots = vec![self.leader];
        if self.role != Role::Tool {
            roots.extend(tree::orphans());
        }
        tree::with_descendants(roots)
    }

    /// The peak so far of the largest process, in bytes.
    pub fn memory(&self) -> u64 {
        self.members().into_iter().map(tree::peak_memory).max().unwrap_or(0)
    }

    /// That of all its processes so far. Once the leader is gone, its exit status tells instead.
    pub fn processor_time(&mut self) -> Duration {
        if self.leader_is_gone {
            return Duration::ZERO;
        }
        self.members().into_iter().filter_map(tree::processor_time).sum()
    }

    /// The most that one of its open files has grown. A log may have been large before it began.
    pub fn largest_growth(&mut self) -> u64 {
        let mut largest = 0;
        for (file, size) in self.members().into_iter().flat_map(tree::open_files) {
            let smallest = self.smallest_sizes.entry(file).or_insert(size);
            *smallest = size.min(*smallest);
            largest = largest.max(size - *smallest);
        }
        largest
    }

    /// Ends the group, after its leader has exited.
    pub fn kill_members(&mut self) {
        self.leader_is_gone = true;
        let _ = killpg(self.leader, Signal::SIGKILL);
    }

    /// Ends the processes that have left the group, too.
    pub fn kill_all(&mut self) {
        self.signal(Signal::SIGKILL);
    }

    /// Sending fails for a process that has already ended, which is fine.
    fn signal(&self, signal: Signal) {
        if !self.leader_is_gone {
            let others = self.members();
            let _ = (killpg(self.leader, signal), kill(self.leader, signal));
            others.into_iter().for_each(|pid| _ = kill(pid, signal));
        }
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.kill_all();
        backstop::tell_watchdog(&tree::remove_leader(self.leader));
    }
}

pub fn own_processor_time() -> Duration {
    ClockId::CLOCK_PROCESS_CPUTIME_ID.now().map(Duration::from).unwrap_or_default()
}

/// The peak that the system reported at the exit. It is 0 if that peak may be our own, because on
/// Linux a child's figure begins at its parent's.
pub fn trusted_peak(reported: u64) -> u64 {
    let ours = getrusage(UsageWho::RUSAGE_SELF).map_or(0, |usage| usage.max_rss());
    // The kernel's counts are a little loose, hence the extra megabyte.
    let ours = ours.unsigned_abs() as u128 * 1024 + (1 << 20);
    if cfg!(target_os = "linux") && u128::from(reported) <= ours { 0 } else { reported }
}

pub fn bad_ending(status: ExitStatus, _stderr: &[u8], guard: &Guard) -> Ending {
    let how = match status.signal().map(Signal::try_from) {
        None => return Ending::Exited(status.code().unwrap_or_default()),
        Some(Ok(Signal::SIGXFSZ)) => return Ending::FilledFiles,
        Some(Ok(Signal::SIGSEGV)) => match backstop::short_stack(guard) {
            None => "SIGSEGV (a bad memory access, or a full stack)".to_owned(),
            Some(stack) => format!(
                "SIGSEGV (a bad access, or a full stack: this system allows only {} MB of stack)",
                stack >> 20
            ),
        },
        Some(Ok(Signal::SIGFPE)) => "SIGFPE (division by zero)".to_owned(),
        Some(Ok(signal)) => signal.to_string(),
        Some(Err(_)) => status.to_string(),
    };
    let kind = if status.signal() == Some(SIGABRT) { Crash::Abort } else { Crash::Other };
    Ending::Crashed { how, kind }
}

type Pause = fn(Vec<&Group>);

/// The terminal's signals do not reach another process group, so we pass them on.
pub fn handle_signals(quit: fn(), suspend: fn(Pause)) -> io::Result<()> {
    let hang_up = (!ignores_hang_up()).then_some(SIGHUP);
    let handled = [SIGINT, SIGTERM, SIGQUIT, SIGTSTP, SIGXFSZ];
    let mut signals = Signals::new(handled.into_iter().chain(hang_up))?;
    thread::spawn(move || {
        for signal in signals.forever() {
            match signal {
                SIGTSTP => suspend(pause),
                // A write past `ulimit -f` then fails, instead of killing us before we clean up.
                SIGXFSZ => {}
                _ => quit(),
            }
        }
    });
    Ok(())
}

/// Stops the program and then ourselves, and returns after `fg`.
fn pause(running: Vec<&Group>) {
    running.iter().for_each(|group| group.signal(Signal::SIGSTOP));
    let _ = raise(Signal::SIGSTOP);
    running.iter().for_each(|group| group.signal(Signal::SIGCONT));
}

/// Whether we run under `nohup`. Safe Rust cannot ask directly, but a child inherits the setting.
fn ignores_hang_up() -> bool {
    let shell = Command::new("/bin/sh").args(["-c", "kill -HUP $$"]).output();
    shell.is_ok_and(|shell| shell.status.success())
}
