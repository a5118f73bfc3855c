//! A program and its children on Windows: a job object, which ends them all when it is closed.

use std::collections::BTreeMap;
use std::io;
use std::os::windows::io::AsRawHandle;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use win32job::{ExtendedLimitInfo, Job};
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SEM_NOOPENFILEERRORBOX, SetErrorMode,
};
use winsafe::HPROCESS;
use winsafe::co::PROCESS;
use winsafe::guard::CloseHandleGuard;

use super::outcome::{Crash, Ending, Guard};

/// What the libraries of C and C++ say before they abort.
const ABORTS: [&str; 4] =
    ["Assertion failed", "terminate called", "Runtime to terminate", "Objects involved"];

/// Dropping it ends whatever is left of the program.
pub struct Group {
    job: Option<Job>,
    /// Each process that we have seen in the job, by its id. Its peak can be read even after it ends.
    members: BTreeMap<usize, CloseHandleGuard<HPROCESS>>,
}

impl Group {
    pub fn spawn(mut command: Command, _: &Guard) -> io::Result<(Child, Self)> {
        turn_off_error_dialogs();
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        let mut child = command.spawn()?;
        if let Err(error) = job.assign_process(child.as_raw_handle() as isize) {
            // A process that has already ended cannot join, and does not need to.
            if child.try_wait()?.is_none() {
                return child.kill().and(Err(error.into()));
            }
        }
        Ok((child, Self { job: Some(job), members: BTreeMap::new() }))
    }

    /// The peak so far of the largest process, in bytes. The first may be only a launcher, as the
    /// `python.exe` of a virtual environment is.
    pub fn memory(&mut self) -> u64 {
        let ids = self.job.iter().flat_map(|job| job.query_process_id_list()).flatten();
        let access = PROCESS::QUERY_INFORMATION | PROCESS::VM_READ;
        for id in ids {
            if !self.members.contains_key(&id)
                && let Ok(process) = HPROCESS::OpenProcess(access, false, id as u32)
            {
                self.members.insert(id, process);
            }
        }
        let counters = self.members.values().flat_map(|process| process.GetProcessMemoryInfo());
        counters.map(|counters| counters.PeakWorkingSetSize as u64).max().unwrap_or(0)
    }

    /// That of all its processes so far.
    pub fn processor_time(&mut self) -> Duration {
        self.members.values().map(|process| processor_time(process)).sum()
    }

    /// Windows does not tell.
    pub fn largest_growth(&mut self) -> u64 {
        0
    }

    pub fn kill_members(&mut self) {
        self.kill_all();
    }

    pub fn kill_all(&mut self) {
        self.job = None;
    }
}

/// After a crash, or for a missing DLL, Windows may open a dialog and keep the process until someone clicks.
/// That would look like a time-out. Our children inherit the mode that we set here.
#[expect(unsafe_code, reason = "no well-kept crate wraps this call")]
fn turn_off_error_dialogs() {
    // SAFETY: it takes only flags, and touches no memory of ours.
    unsafe {
        SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX)
    };
}

pub fn own_processor_time() -> Duration {
    processor_time(&HPROCESS::GetCurrentProcess())
}

fn processor_time(process: &HPROCESS) -> Duration {
    let (_, _, kernel, user) = process.GetProcessTimes().unwrap_or_default();
    Duration::from_nanos(100 * (u64::from(kernel) + u64::from(user)))
}

pub fn trusted_peak(reported: u64) -> u64 {
    reported
}

pub fn bad_ending(status: ExitStatus, stderr: &[u8], _: &Guard) -> Ending {
    let code = status.code().unwrap_or_default().cast_unsigned();
    let (name, kind) = match code {
        // The DLL is missing, lacks a function, or is for another processor.
        0xC000_0135 | 0xC000_0139 | 0xC000_007B => return Ending::NoLibrary,
        // A `void main` can end with 3 too, but then the library says nothing.
        3 if ABORTS.iter().any(|words| String::from_utf8_lossy(stderr).contains(words)) => {
            ("an abort, as after a failed `assert`", Crash::Abort)
        }
        0xC000_0005 => ("access violation", Crash::Other),
        0xC000_001D => ("illegal instruction", Crash::Other),
        0xC000_0094 | 0xC000_008E => ("division by zero", Crash::Other),
        0xC000_0095 => ("integer overflow", Crash::Other),
        0xC000_00FD => ("stack overflow", Crash::FullStack),
        0xC000_0374 => ("heap corruption", Crash::Other),
        0xC000_0409 => ("an abort, or a buffer overrun", Crash::Abort),
        0xC000_0000..0xD000_0000 => ("a crash", Crash::Other),
        _ => return Ending::Exited(code.cast_signed()),
    };
    let how = format!("exit code {code:#X} ({name})");
    Ending::Crashed { how, kind }
}

type Pause = fn(Vec<&Group>);

/// Windows has no Ctrl-Z, so nothing is ever suspended.
pub fn handle_signals(quit: fn(), _: fn(Pause)) -> io::Result<()> {
    ctrlc::set_handler(quit).map_err(io::Error::other)
}
