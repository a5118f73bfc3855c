//! A program and its children on Unix: a process group, and the signals that must reach it.

use std::io::{self, Read};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::thread;

use nix::sys::resource::{Resource, UsageWho, getrlimit, getrusage, setrlimit};
use nix::sys::signal::{Signal, kill, killpg, raise};
use nix::unistd::Pid;
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
use signal_hook::iterator::Signals;

use super::{Ending, Role, tree};

/// Dropping it ends whatever is left of the program.
pub struct Group {
    leader: Pid,
    /// Once the leader has been waited for, its id may belong to someone else.
    leader_is_gone: bool,
    /// For a program, every child of ours is its own, except these.
    spared: Option<Vec<Pid>>,
}

impl Group {
    pub fn spawn(mut command: Command, role: Role) -> io::Result<(Child, Self)> {
        let mut spared = None;
        if let Role::Program { stack } = role {
            spared = Some(tree::adopt_orphans());
            // A child inherits our limit. If the system refuses this one, the old one stays.
            let (_, most) = getrlimit(Resource::RLIMIT_STACK)?;
            let _ = setrlimit(Resource::RLIMIT_STACK, most.min(stack as _), most);
        }
        // Until `exec` is over, the child shows our memory as its own. `exec` closes this pipe.
        let (mut reader, writer) = io::pipe()?;
        let child = command.process_group(0).spawn()?;
        let leader = Pid::from_raw(child.id().cast_signed());
        let group = Self { leader, leader_is_gone: false, spared };
        drop(writer);
        reader.read_to_end(&mut Vec::new())?;
        Ok((child, group))
    }

    fn members(&self) -> Vec<Pid> {
        tree::with_descendants(self.spared.as_deref().map_or(vec![self.leader], tree::own_children))
    }

    /// The peak so far of the largest process, in bytes.
    pub fn memory(&self) -> u64 {
        self.members().into_iter().map(tree::peak_memory).max().unwrap_or(0)
    }

    /// The peak that the system reported at the exit, or 0 if it may be ours: a child's figure
    /// begins at its parent's.
    pub fn trusted_peak(&self, reported: u64) -> u64 {
        let ours = getrusage(UsageWho::RUSAGE_SELF).map_or(0, |usage| usage.max_rss());
        // The kernel's counts are a little loose, hence the extra megabyte.
        let ours = ours.unsigned_abs() as u128 * 1024 + (1 << 20);
        if cfg!(target_os = "linux") && u128::from(reported) <= ours { 0 } else { reported }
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
        if let Some(spared) = &self.spared {
            tree::end_orphans(spared);
        }
    }
}

pub fn bad_ending(status: ExitStatus) -> Ending {
    Ending::Crashed(match status.signal().map(Signal::try_from) {
        None => return Ending::Exited(status.code().unwrap_or_default()),
        Some(Ok(Signal::SIGSEGV)) => "SIGSEGV (a bad memory access, or a full stack)".to_owned(),
        Some(Ok(Signal::SIGFPE)) => "SIGFPE (division by zero)".to_owned(),
        Some(Ok(signal)) => signal.to_string(),
        Some(Err(_)) => status.to_string(),
    })
}

type Pause = fn(Vec<&Group>);

/// The terminal's signals do not reach another process group, so we pass them on.
pub fn handle_signals(quit: fn(), suspend: fn(Pause)) -> io::Result<()> {
    let hang_up = (!ignores_hang_up()).then_some(SIGHUP);
    let mut signals = Signals::new([SIGINT, SIGTERM, SIGQUIT, SIGTSTP].into_iter().chain(hang_up))?;
    thread::spawn(move || {
        signals
            .forever()
            .for_each(|signal| if signal == SIGTSTP { suspend(pause) } else { quit() });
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
