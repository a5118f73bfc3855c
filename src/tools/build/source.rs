//! A user's source file.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::language::Language;
use crate::tools::text::{cannot_read, excerpt};

pub struct Source {
    pub path: PathBuf,
    pub language: Language,
    pub bytes: Vec<u8>,
}

impl Source {
    /// The source that `command` names, unless it is something to start as it is.
    pub fn named_by(command: &[OsString]) -> Result<Option<Self>> {
        let [word] = command else { return Ok(None) };
        let path = Path::new(word);
        let Some(language) = Language::of(path).filter(|_| path.is_file()) else { return Ok(None) };
        let bytes = fs::read(path).with_context(|| cannot_read(path))?;
        Ok((!is_script(path, &bytes)).then(|| Self { path: path.to_owned(), language, bytes }))
    }

    pub fn text(&self) -> String {
        encoding_rs::UTF_8.decode(&self.bytes).0.into_owned()
    }

    /// The line with this number, ready to print.
    pub fn line(&self, number: usize) -> Option<String> {
        Some(excerpt(self.text().lines().nth(number.checked_sub(1)?)?.trim().as_bytes(), 90))
    }

    pub fn can_sanitize(&self) -> bool {
        matches!(self.language, Language::C | Language::Cpp)
    }

    /// `text` with the source's own name in place of its copy's.
    pub fn rename(&self, copy: Option<&Path>, text: &str) -> String {
        let name = self.path.to_string_lossy();
        copy.map_or(text.to_owned(), |copy| text.replace(&*copy.to_string_lossy(), &name))
    }

    /// The path in a form that a compiler cannot take for an option.
    pub fn argument(&self) -> PathBuf {
        let is_odd = self.path.to_string_lossy().starts_with(['-', '@']);
        if is_odd { Path::new(".").join(&self.path) } else { self.path.clone() }
    }
}

/// Whether the system can start the file by itself. On a Windows drive every file is executable,
/// so the first line decides: `#![` is Rust, and a CR breaks the line. A bare name is never looked
/// for in the current folder.
#[cfg(unix)]
fn is_script(path: &Path, bytes: &[u8]) -> bool {
    use std::os::unix::fs::PermissionsExt;

    let line = bytes.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let has_line = line.starts_with(b"#!") && !line.starts_with(b"#![") && !line.ends_with(b"\r");
    let is_executable = path.metadata().is_ok_and(|file| file.permissions().mode() & 0o111 != 0);
    has_line && is_executable && path.components().count() > 1
}

#[cfg(not(unix))]
fn is_script(_: &Path, _: &[u8]) -> bool {
    false
}
