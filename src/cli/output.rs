//! `--output`: replacing a file whole or not at all, without losing someone's solution.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::{env, iter};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

use super::streams::tell;
use crate::input::Error;
use crate::tools::language::is_source;
use crate::tools::process::{draft_in, uninterrupted};
use crate::tools::text::path_name;

/// More links than this in a row are a loop.
const MOST_LINKS: usize = 40;

#[derive(clap::Args)]
#[group(skip)]
pub struct Output {
    /// Write to this file, not to stdout. In PowerShell, use this and not `>`
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Output {
    pub fn is_named(&self) -> bool {
        self.output.is_some()
    }

    pub fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| path.as_os_str() != "-")
    }

    /// What the file holds now, if anything. It is an error if the file could not be written.
    pub fn inspect(&self) -> Result<Option<Vec<u8>>> {
        let Some(path) = self.file() else { return Ok(None) };
        inspect(path).with_context(|| cannot_write(path))
    }

    pub fn write(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let buffered = |output: &mut dyn Write| {
            let mut output = BufWriter::new(output);
            write(&mut output).and_then(|()| output.flush())
        };
        let Some(path) = self.file() else {
            return Ok(buffered(&mut io::stdout().lock()).map_err(Error::Write)?);
        };
        replace(path, buffered).with_context(|| cannot_write(path))
    }
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path_name(path))
}

fn inspect(path: &Path) -> io::Result<Option<Vec<u8>>> {
    let hops = hops(path);
    let target = hops.last().expect("the path itself is there");
    if hops.iter().any(|hop| is_stream(hop)) && !path.is_dir() {
        Ok(None)
    } else if target.symlink_metadata().is_ok() {
        File::options().append(true).open(target).and_then(|_| fs::read(target)).map(Some)
    } else {
        draft_in(folder_of(target)).map(|_| None)
    }
}

/// `path`, and then each path that its links lead to, even one that does not exist yet.
fn hops(path: &Path) -> Vec<PathBuf> {
    let follow = |link: &PathBuf| Some(folder_of(link).join(link.read_link().ok()?));
    iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS).collect()
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut hops = hops(path);
    if hops.iter().any(|hop| ["/dev/stdout", "/dev/fd/1"].map(Path::new).contains(&hop.as_path())) {
        return write(&mut io::stdout().lock());
    } else if hops.len() == MOST_LINKS || hops.iter().any(|hop| is_stream(hop)) {
        return write(&mut File::options().append(true).open(path)?);
    }

    let target = hops.pop().expect("the path itself is there");
    if !target.exists() {
        let mut new = draft_in(folder_of(&target))?;
        write(new.as_file_mut())?;
        return Ok(new.persist(target).map(drop)?);
    }
    let permissions = File::options().append(true).open(&target)?.metadata()?.permissions();
    let mut new = draft_near(&target)?;
    write(new.as_file_mut())?;
    new.as_file().set_permissions(permissions)?;
    if (is_source(path) || is_source(&target)) && fs::read(&target)? != fs::read(&new)? {
        let copy = keep(path)?;
        tell(&format!("note: the old {} is kept as {}", path_name(path), path_name(&copy)));
    }
    // Where the folder allows no renaming, the file itself is written over.
    let Err(refused) = new.persist(&target) else { return Ok(()) };
    uninterrupted(|| io::copy(&mut File::open(&refused.file)?, &mut File::create(&target)?))
        .map(drop)
}

/// Whether `path` is a device, a pipe or an open stream, as `/dev/stderr` is.
fn is_stream(path: &Path) -> bool {
    ["/dev", "/dev/fd", "/proc/self/fd"].map(Path::new).contains(&folder_of(path))
        || path.metadata().is_ok_and(|file| !file.is_file())
        || (cfg!(windows) && path.as_os_str().eq_ignore_ascii_case("nul"))
}

/// A draft beside `path`, or in the temporary folder if that one is read-only.
fn draft_near(path: &Path) -> io::Result<NamedTempFile> {
    draft_in(folder_of(path)).or_else(|error| match error.kind() {
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => draft_in(&env::temp_dir()),
        _ => Err(error),
    })
}

/// Copies `sol.cpp` to `sol.cpp.bak`, or if that is taken to `sol.cpp.bak2`, and so on.
fn keep(path: &Path) -> io::Result<PathBuf> {
    let copy = draft_near(path)?;
    fs::copy(path, &copy)?;
    let is_beside =
        same_file::is_same_file(folder_of(copy.path()), Path::new(".").join(folder_of(path)))?;
    let folder = folder_of(if is_beside { path } else { copy.path() });
    let name = |number: u32| {
        let mut name = path.file_name().unwrap_or_default().to_owned();
        name.push(if number == 1 { ".bak".to_owned() } else { format!(".bak{number}") });
        folder.join(name)
    };
    let free = (1..).map(name).find(|name| name.symlink_metadata().is_err());
    let free = free.expect("some name is free");
    copy.persist_noclobber(&free)?;
    Ok(free)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}
