//! A command's CPU time and peak memory.
//!
//! On Linux a child's peak begins at its parent's. So each command is started by a fresh copy of this
//! program, which is still small.

use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, io};

use anyhow::{Context, Result, ensure};
use wait4::{ResUse, Wait4};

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
    let mut child = Command::new(&command[0]).args(&command[1..]).stdout(Stdio::null()).spawn()?;
    let ResUse { status, rusage } = child.wait4()?;
    ensure!(status.success(), "{command:?} ended with {status}");
    let ms = (rusage.utime + rusage.stime).as_secs_f64() * 1e3;
    println!("{ms} {}", rusage.maxrss as f64 / f64::from(1 << 20));
    Ok(())
}
