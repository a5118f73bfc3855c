//! Temporary files that even Ctrl-C does not leave behind.

use std::env;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, anyhow};
use tempfile::{Builder, NamedTempFile, TempDir};
use walkdir::WalkDir;

use super::signals::shared;
use crate::tools::text::path_name;

/// A folder that is removed when it is dropped.
pub struct Scratch {
    path: PathBuf,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        Self::named_by(Path::to_owned)
    }

    pub fn for_a_compiler() -> Result<Self> {
        Self::named_by(plain_name)
    }

    fn named_by(name: fn(&Path) -> PathBuf) -> Result<Self> {
        let mut shared = shared();
        shared.handle_signals().context("cannot handle Ctrl-C")?;
        let folder = TempDir::with_prefix("liftmaze-").map_err(cannot_write)?;
        let path = name(&folder.keep());
        shared.temporary.insert(path.clone());
        Ok(Self { path })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes a file in the folder, and returns its path.
    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<PathBuf> {
        let path = self.path.join(name);
        fs::write(&path, bytes).map_err(cannot_write)?;
        Ok(path)
    }

    pub fn size(&self) -> u64 {
        folder_size(&self.path)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.path);
        shared().temporary.remove(&self.path);
    }
}

/// A name for `folder` that MinGW and Java can open. They see only what the code page has, and an English
/// Windows has no Chinese. But Windows gives most folders a short second name, in ASCII.
pub fn plain_name(folder: &Path) -> PathBuf {
    if !cfg!(windows) || folder.to_str().is_some_and(str::is_ascii) {
        return folder.to_owned();
    }
    let mut ask = Command::new("cmd");
    ask.args(["/d", "/c", "for %I in (.) do @echo %~sI"]).current_dir(folder);
    let reply = ask.output().map(|output| output.stdout).unwrap_or_default();
    let short = PathBuf::from(String::from_utf8_lossy(&reply).trim());
    let is_right = same_file::is_same_file(&short, folder).unwrap_or(false);
    if is_right { short } else { folder.to_owned() }
}

/// The bytes of all files in `folder`.
pub fn folder_size(folder: &Path) -> u64 {
    // On Windows, a folder's own list has an old size for a file that is still open.
    let files =
        WalkDir::new(folder).into_iter().flatten().flat_map(|it| it.path().symlink_metadata());
    files.map(|file| file.len()).sum()
}

/// An empty file in `folder`, to be renamed when it is whole. Unlike most temporary files, it has the
/// usual permissions.
pub fn draft_in(folder: &Path) -> io::Result<NamedTempFile> {
    let mut shared = shared();
    shared.handle_signals()?;
    let draft =
        Builder::new().make_in(Path::new(".").join(folder), |path| File::create_new(path))?;
    shared.temporary.insert(draft.path().to_owned());
    Ok(draft)
}

/// A file with no name, ready to be read from its start.
pub fn file_with(bytes: &[u8]) -> Result<File> {
    let mut file = tempfile::tempfile().map_err(cannot_write)?;
    file.write_all(bytes).and_then(|()| file.rewind()).map_err(cannot_write)?;
    Ok(file)
}

fn cannot_write(cause: io::Error) -> anyhow::Error {
    let folder = path_name(&env::temp_dir());
    match cause.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            anyhow!("the temporary folder {folder} is full")
        }
        _ => anyhow!("cannot write in the temporary folder {folder}: {cause}"),
    }
}
