//! The languages whose source files we build, and the tools that build them.

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};

use super::terms::Limits;
use crate::tools::text::printable;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    C,
    Cpp,
    Rust,
    Java,
    Python,
}

impl Language {
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?;
        Some(match extension.to_lowercase().as_str() {
            "c" if extension == "C" => Self::Cpp,
            "c" => Self::C,
            "cpp" | "cc" | "cxx" => Self::Cpp,
            "rs" => Self::Rust,
            "java" => Self::Java,
            "py" => Self::Python,
            _ => return None,
        })
    }

    /// What is added to a judge's limits, or to ours, for the language's runtime.
    pub fn allowance(self) -> Limits {
        let (seconds, megabytes) = match self {
            Self::Java => (2, 128),
            Self::Python => (2, 64),
            _ => (0, 0),
        };
        Limits { time: Duration::from_secs(seconds), memory: megabytes << 20 }
    }

    /// The words that start the compiler, or for Python the interpreter.
    pub fn compiler(self) -> Result<Vec<OsString>> {
        let (variable, names, install): (_, &[&str], _) = match self {
            Self::C => (Some("CC"), &["gcc", "clang", "cc"], "gcc (on Windows, MinGW-w64)"),
            Self::Cpp => (Some("CXX"), &["g++", "clang++", "c++"], "g++ (on Windows, MinGW-w64)"),
            Self::Rust => (None, &["rustc"], "Rust, from https://rustup.rs"),
            Self::Java => (None, &["javac"], "a Java Development Kit (JDK)"),
            Self::Python => (None, &["python3", "python", "py"], "Python 3"),
        };
        let chosen = variable.map(words).unwrap_or_default();
        if let (Some(variable), Some(name)) = (variable, chosen.first()) {
            Command::new(name).arg("--version").output().with_context(|| {
                let name = printable(&name.to_string_lossy());
                format!("cannot start `{name}`; install it or {install}, or correct {variable}")
            })?;
            return Ok(chosen);
        }
        let found = names.iter().find_map(|name| self.locate(name));
        found.map(|name| vec![name]).with_context(|| {
            format!("cannot find `{}`; install {install}, and put it on your PATH", names[0])
        })
    }

    /// What to start for the tool `name`, if it works.
    fn locate(self, name: &str) -> Option<OsString> {
        let args = match self {
            // `python3` is often a slow wrapper, or on Windows only a link to a shop.
            Self::Python => {
                &["-I", "-c", "import sys; sys.stdout.buffer.write(sys.executable.encode())"][..]
            }
            Self::Java => &["-version"],
            _ => &["--version"],
        };
        let output =
            Command::new(name).args(args).output().ok().filter(|it| it.status.success())?;
        let path = String::from_utf8(output.stdout).ok().filter(|_| self == Self::Python);
        Some(path.filter(|path| !path.is_empty()).unwrap_or(name.to_owned()).into())
    }
}

/// Whether a file's name says that it holds source code, in one of our languages or another.
pub fn is_source(path: &Path) -> bool {
    const OTHERS: &str = "c++ cp cs dpr go h hpp hs js kt lua pas php pl pp rb scala swift ts";
    let extension = path.extension().unwrap_or_default();
    Language::of(path).is_some() || OTHERS.split(' ').any(|it| extension.eq_ignore_ascii_case(it))
}

/// The words of an environment variable, such as `CXXFLAGS`. The name of a file stays whole.
pub fn words(variable: &str) -> Vec<OsString> {
    let value = env::var_os(variable).unwrap_or_default();
    if Path::new(&value).is_file() {
        return vec![value];
    }
    let text = value.to_string_lossy();
    // On Windows a backslash separates folders, and escapes nothing.
    let text = if cfg!(windows) { text.replace('\\', "\\\\") } else { text.into_owned() };
    shlex::split(&text).map_or(vec![value], |words| words.into_iter().map(Into::into).collect())
}
