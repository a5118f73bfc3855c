//! Starting a process, and watching it until it ends or must be stopped.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Seek};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use wait4::Wait4;

use super::capture::Capture;
use super::group::{self, Group};
use super::outcome::{Ending, Guard, Outcome, Role};
use super::scratch::folder_size;
use super::signals::{now, shared};
use crate::tools::timing;

/// Of a long stderr, these many bytes are kept from each end. A sanitizer's report is long.
const STDERR_HEAD: usize = 8 << 10;
const STDERR_TAIL: usize = 128 << 10;

/// `words` must not be empty. We quote what a process prints, so it is asked for no colour.
pub fn command(words: &[impl AsRef<OsStr>]) -> Command {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]);
    command.env("NO_COLOR", "1").env("PYTHON_COLORS", "0").env("GCC_COLORS", "");
    command.env_remove("FORCE_COLOR").env_remove("CLICOLOR_FORCE");
    command
}

/// Runs `command`, and then ends its process group. Its stdin is a file, so it cannot block us by not
/// reading.
pub fn run(mut command: Command, mut input: File, guard: &Guard) -> io::Result<Outcome> {
    let Guard { role, limits, most_printed: room, .. } = *guard;
    command.stdin(input.try_clone()?).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = spawn(command, guard)?;
    let id = child.id();
    let started = now();
    let error_room = if role == Role::Tool { room } else { usize::MAX };
    let stdout = Capture::new(child.stdout.take().expect("piped"), move |all| all.len() <= room);
    let stderr = Capture::new(child.stderr.take().expect("piped"), keep_both_ends);
    let (sender, exit) = mpsc::channel();
    thread::spawn(move || sender.send((child.wait4(), now())));

    let age = || now().saturating_sub(started);
    let mut memory = 0;
    let mut processor_time = Duration::ZERO;
    let mut stopped = None;
    let (exit, ended) = loop {
        if let Ok(exit) = exit.recv_timeout(timing::pause_between_looks(age())) {
            break exit;
        }
        memory = memory.max(with_group(id, |group| group.memory()));
        if age() >= limits.time {
            processor_time = processor_time.max(with_group(id, Group::processor_time));
        }
        stopped = stopped.or(match () {
            () if memory > limits.memory => Some(Ending::OutOfMemory),
            () if stdout.size() > room || stderr.size() > error_room => Some(Ending::Flooded),
            () if has_filled_its_folder(guard) || has_filled_a_file(id, guard) => {
                Some(Ending::FilledFiles)
            }
            () if is_late(guard, age(), processor_time) || guard.deadline.is_past() => {
                Some(Ending::TimedOut)
            }
            () => None,
        });
        if stopped.is_some() {
            with_group(id, Group::kill_all);
        }
    };
    with_group(id, Group::kill_members);
    processor_time = processor_time.max(with_group(id, Group::processor_time));
    let deadline = Instant::now() + timing::PIPES_TO_CLOSE;
    let stdout = stdout.finish(deadline);
    let stderr = stderr.finish(deadline);
    shared().running.remove(&id);

    if guard.deadline.is_past() {
        return Err(io::ErrorKind::TimedOut.into());
    }
    let exit = exit?;
    let ending = match stopped {
        // A flood closes the pipe, which can kill the program before the loop above notices.
        _ if stdout.len() > room => Ending::Flooded,
        Some(ending) => ending,
        // Python and Java go on after a write that the system refuses.
        None if has_filled_its_folder(guard) => Ending::FilledFiles,
        None if exit.status.success() => Ending::Finished,
        None => group::bad_ending(exit.status, &stderr, guard),
    };
    let memory = memory.max(group::trusted_peak(exit.rusage.maxrss));
    let read_stdin = input.stream_position().map_or(true, |offset| offset > 0);
    let clock_time = ended.saturating_sub(started);
    let processor_time = processor_time.max(exit.rusage.utime + exit.rusage.stime);
    Ok(Outcome { ending, clock_time, processor_time, memory, stdout, stderr, read_stdin })
}

fn spawn(command: Command, guard: &Guard) -> io::Result<Child> {
    let mut shared = shared();
    shared.handle_signals()?;
    let (child, group) = Group::spawn(command, guard)?;
    shared.running.insert(child.id(), group);
    Ok(child)
}

fn is_late(guard: &Guard, age: Duration, processor_time: Duration) -> bool {
    let limit = guard.limits.time;
    match guard.role {
        Role::Tool => age >= limit,
        Role::Program { .. } => processor_time >= limit || age >= timing::WAITING_FACTOR * limit,
    }
}

fn has_filled_its_folder(guard: &Guard) -> bool {
    guard.folder.is_some_and(|folder| folder_size(folder) >= guard.most_written)
}

/// A process with no folder of its own may write anywhere.
fn has_filled_a_file(id: u32, guard: &Guard) -> bool {
    guard.folder.is_none() && with_group(id, Group::largest_growth) >= guard.most_written
}

fn with_group<T>(id: u32, action: impl FnOnce(&mut Group) -> T) -> T {
    action(shared().running.get_mut(&id).expect("the process is running"))
}

fn keep_both_ends(bytes: &mut Vec<u8>) -> bool {
    if bytes.len() > STDERR_HEAD + 2 * STDERR_TAIL {
        *bytes = [&bytes[..STDERR_HEAD], b"\n...\n", &bytes[bytes.len() - STDERR_TAIL..]].concat();
    }
    true
}
