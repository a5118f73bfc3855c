//! A command's CPU time and peak memory.
//!
//! The system reports one peak for all of a process's children, so each command is started by a
//! fresh copy of this program, which reports on its only child.

use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, io};

use anyhow::{Context, Result, ensure};
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

/// The first argument of such a copy.
pub const FLAG: &str = "--measure";

#[derive(Clone, Copy)]
pub struct Usage {
    pub ms: f64,
    pub mb: f64,
}

/// For each command, the least time and the most memory over `runs` interleaved runs.
pub fn best_of<const N: usize>(
    runs: usize,
    commands: [&[&str]; N],
    input: &Path,
    piped: bool,
) -> Result<[Usage; N]> {
    let mut best = [Usage { ms: f64::INFINITY, mb: 0.0 }; N];
    for _ in 0..runs {
        for (best, command) in best.iter_mut().zip(commands) {
            let Usage { ms, mb } = once(command, input, piped)?;
            *best = Usage { ms: best.ms.min(ms), mb: best.mb.max(mb) };
        }
    }
    Ok(best)
}

fn once(command: &[&str], input: &Path, piped: bool) -> Result<Usage> {
    let mut file = File::open(input)?;
    let stdin = if piped { Stdio::piped() } else { file.try_clone()?.into() };
    let mut copy = Command::new(env::current_exe()?);
    let mut copy = copy.arg(FLAG).args(command).stdin(stdin).stdout(Stdio::piped()).spawn()?;
    if let Some(mut pipe) = copy.stdin.take() {
        io::copy(&mut file, &mut pipe)?;
    }
    let report = String::from_utf8(copy.wait_with_output()?.stdout)?;
    let (ms, mb) = report.trim().split_once(' ').context("the measurement failed")?;
    Ok(Usage { ms: ms.parse()?, mb: mb.parse()? })
}

/// What the copy does: runs `command` and prints its usage.
pub fn report(command: &[String]) -> Result<()> {
    let status = Command::new(&command[0]).args(&command[1..]).stdout(Stdio::null()).status()?;
    ensure!(status.success(), "{command:?} ended with {status}");
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    let ms = (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e3;
    let units_per_mb = if cfg!(target_os = "macos") { 1 << 20 } else { 1 << 10 };
    println!("{ms} {}", usage.max_rss() as f64 / f64::from(units_per_mb));
    Ok(())
}
