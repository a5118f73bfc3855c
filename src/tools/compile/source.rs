//! A user's source file.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use encoding_rs::{Encoding, UTF_8};

use crate::tools::language::Language;
use crate::tools::text::{cannot_read, excerpt, path_name};
use crate::tools::token::{Token, tokens};

#[derive(Clone)]
pub struct Source {
    /// Its name in reports. A build takes `bytes`, and never reads this file.
    pub path: PathBuf,
    pub language: Language,
    pub bytes: Vec<u8>,
    /// Where its headers and modules are.
    pub folder: PathBuf,
}

impl Source {
    pub fn new(path: impl Into<PathBuf>, language: Language, bytes: impl Into<Vec<u8>>) -> Self {
        let path = path.into();
        let folder = Path::new(".").join(path.parent().unwrap_or(Path::new("")));
        Self { path, language, bytes: bytes.into(), folder }
    }

    /// The source that `command` names, unless it is something to start as it is.
    pub fn named_by(command: &[OsString]) -> Result<Option<Self>> {
        let [word] = command else { return Ok(None) };
        let path = Path::new(word);
        if Language::of(path).is_none() || !path.is_file() {
            return Ok(None);
        }
        Ok(Some(Self::read(path)?).filter(|source| !is_script(path, &source.bytes)))
    }

    pub fn read(path: &Path) -> Result<Self> {
        let language = Language::of(path).with_context(|| {
            format!("{} is not a C, C++, Rust, Java or Python source file", path_name(path))
        })?;
        let bytes = fs::read(path).with_context(|| cannot_read(path))?;
        Ok(Self::new(path, language, bytes))
    }

    /// A right program that needs the language's own library. With no input, it ends well.
    pub fn right(language: Language) -> Self {
        let text = match language {
            Language::C => "#include <stdio.h>\nint main(void) { return getchar() != EOF; }\n",
            Language::Cpp => {
                "#include <exception>\nint main() { std::set_terminate(std::terminate); }\n"
            }
            Language::Rust => "fn main() {}\n",
            Language::Java => "class Main { public static void main(String[] args) {} }\n",
            Language::Python => "print()\n",
        };
        Self::new("right-program", language, text)
    }

    pub fn is_utf_16(&self) -> bool {
        Encoding::for_bom(&self.bytes).is_some_and(|(encoding, _)| encoding != UTF_8)
    }

    pub fn text(&self) -> String {
        UTF_8.decode(&self.bytes).0.into_owned()
    }

    /// Whether it includes a file from its folder, or one that a macro names.
    pub fn may_have_own_header(&self) -> bool {
        let tokens = tokens(&self.bytes, self.language);
        let mut includes = tokens.iter().filter(|token| token.is_include());
        includes.any(|it| it.header().is_none_or(|name| self.folder.join(name).is_file()))
    }

    /// The first call of `system("pause")`.
    pub fn pause(&self) -> Option<Place> {
        let tokens = tokens(&self.bytes, self.language);
        let is_call = |call: &&[Token]| {
            let command = call[2].text.to_ascii_lowercase();
            call[0].is("system") && command.get(1..).is_some_and(|it| it.starts_with(b"pause"))
        };
        let call = tokens.windows(3).find(is_call)?;
        Some(self.place(self.line_at(call[0].start)))
    }

    /// The number of the line that holds the byte at `offset`.
    pub fn line_at(&self, offset: usize) -> usize {
        self.bytes[..offset].iter().filter(|&&byte| byte == b'\n').count() + 1
    }

    pub fn place(&self, line: usize) -> Place {
        let text = self.text();
        let code = line.checked_sub(1).and_then(|index| text.lines().nth(index));
        let code = code.map(|code| excerpt(code.trim().as_bytes(), 90));
        Place { file: path_name(&self.path), line, code }
    }
}

/// A line of a source, ready to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub file: String,
    pub line: usize,
    /// We have none if the user built the program.
    pub code: Option<String>,
}

impl Place {
    /// `sol.cpp:12: message`, and below it the code.
    pub fn lines(&self, message: &str) -> Vec<String> {
        let code = self.code.iter().map(|code| format!("    {code}"));
        [format!("{}:{}: {message}", self.file, self.line)].into_iter().chain(code).collect()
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
