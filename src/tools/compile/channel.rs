//! The checked build's own channel: an exit code, and a report file.
//!
//! stderr belongs to the program, which may fill it, close it or send it elsewhere.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::executable::Executable;

/// The exit code after a failed check. `checks.c` has the same.
pub const FAILED_CHECK: i32 = 86;

/// The folder for the report of one run.
pub struct Channel(TempDir);

impl Channel {
    /// Tells `command` where to report. The folder is inside that of the `build`, which Ctrl-C removes.
    pub fn open(build: &Executable, command: &mut Command) -> Result<Self> {
        let folder =
            TempDir::new_in(build.folder.path()).context("cannot make a temporary folder")?;
        let path = folder.path().join("report");
        let lines = u8::from(build.names_lines);
        let shared = format!(r#"exitcode={FAILED_CHECK}:log_path="{}""#, path.display());
        // Contest code leaks on purpose.
        let address = format!("{shared}:detect_leaks=0:handle_abort=1:symbolize={lines}");
        command.env("ASAN_OPTIONS", address);
        command.env("UBSAN_OPTIONS", format!("{shared}:print_stacktrace={lines}"));
        command.env("LIFTMAZE_REPORT", path);
        Ok(Self(folder))
    }

    /// A sanitizer adds the id of its process to the file's name, so we read whatever is there.
    pub fn report(self) -> String {
        let files = fs::read_dir(&self.0).into_iter().flatten().flatten();
        let bytes: Vec<u8> = files.flat_map(|file| fs::read(file.path())).flatten().collect();
        String::from_utf8_lossy(&bytes).into_owned()
    }
}
