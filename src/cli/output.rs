//! `--output`: replacing a file whole or not at all, without losing someone's solution.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::streams::tell;
use crate::input::error::Error;
use crate::tools::language::is_source;
use crate::tools::samples::save::draft;
use crate::tools::text::path_name;

#[derive(clap::Args)]
#[group(skip)]
pub struct Output {
    /// Write to this file, not to stdout. In PowerShell, use this and not `>`
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Output {
    pub fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| path.as_os_str() != "-")
    }

    pub fn write(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let buffered = |output: &mut dyn Write| {
            let mut output = BufWriter::new(output);
            write(&mut output).and_then(|()| output.flush())
        };
        let Some(path) = self.file() else {
            return Ok(buffered(&mut io::stdout().lock()).map_err(Error::Write)?);
        };
        replace(path, buffered).with_context(|| format!("cannot write {}", path_name(path)))
    }
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    if is_stream(path) {
        return write(&mut File::create(path)?);
    }
    // A link keeps pointing at its file, and a file keeps its permissions.
    let target = path.canonicalize().unwrap_or(path.to_owned());
    let mut new = draft(&target)?;
    write(new.as_file_mut())?;
    if target.exists() {
        let old = File::options().append(true).open(&target)?;
        new.as_file().set_permissions(old.metadata()?.permissions())?;
        if (is_source(path) || is_source(&target)) && fs::read(&target)? != fs::read(&new)? {
            let copy = keep(path)?;
            tell(&format!("note: the old {} is kept as {}", path_name(path), path_name(&copy)));
        }
    }
    Ok(new.persist(target).map(drop)?)
}

/// Whether `path` leads to a device, a pipe or an open stream, as `/dev/stdout` does.
fn is_stream(path: &Path) -> bool {
    let folders = ["/dev", "/dev/fd", "/proc/self/fd"].map(Path::new);
    path.parent().is_some_and(|folder| folders.contains(&folder))
        || path.metadata().is_ok_and(|file| !file.is_file())
        || (cfg!(windows) && path.as_os_str().eq_ignore_ascii_case("nul"))
}

/// Copies `sol.cpp` to `sol.cpp.bak`, or if that is taken to `sol.cpp.bak2`, and so on.
fn keep(path: &Path) -> io::Result<PathBuf> {
    let name = |number: u32| {
        let mut name = path.as_os_str().to_owned();
        name.push(if number == 1 { ".bak".to_owned() } else { format!(".bak{number}") });
        PathBuf::from(name)
    };
    let free = (1..).map(name).find(|name| name.symlink_metadata().is_err());
    let free = free.expect("some name is free");
    let copy = draft(path)?;
    fs::copy(path, &copy)?;
    copy.persist_noclobber(&free)?;
    Ok(free)
}
