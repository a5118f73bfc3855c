//! The languages whose source files we build, and the tools that build them.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, io};

use anyhow::{Context, Result, bail};

use super::tool::{self, Said};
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

    pub fn tools(self) -> Result<Tools> {
        let (variable, names, install): (_, &[&str], _) = match self {
            Self::C => (Some("CC"), &["gcc", "clang", "cc"], "gcc (on Windows, MinGW-w64)"),
            Self::Cpp => (Some("CXX"), &["g++", "clang++", "c++"], "g++ (on Windows, MinGW-w64)"),
            Self::Rust => (None, &["rustc"], "Rust, from https://rustup.rs"),
            Self::Java => (None, &["javac"], "a Java Development Kit (JDK)"),
            Self::Python => (None, &["python3", "python", "py"], "Python 3"),
        };
        let chosen = variable.map(words).unwrap_or_default();
        if let (Some(variable), Some(name)) = (variable, chosen.first()) {
            let _ = self.ask(name)?.with_context(|| {
                let name = printable(&name.to_string_lossy());
                format!("cannot start `{name}`; install it or {install}, or correct {variable}")
            })?;
            return Ok(Tools { compiler: chosen, runtime: None });
        }
        for name in names {
            if let Some(Ok(said)) = self.ask(name.as_ref())? {
                let runtime = self.runtime(&said);
                let compiler = runtime.clone().filter(|_| self == Self::Python);
                return Ok(Tools { compiler: vec![compiler.unwrap_or(name.into())], runtime });
            }
        }
        bail!("cannot find `{}`; install {install}, and put it on your PATH", names[0])
    }

    /// What the tool `name` says about itself, if it can be started.
    fn ask(self, name: &OsStr) -> Result<Option<Said>> {
        let mut command = Command::new(name);
        command.args(match self {
            // `python3` is often a slow wrapper, or on Windows only a link to a shop.
            Self::Python => {
                &["-I", "-c", "import sys; sys.stdout.buffer.write(sys.executable.encode())"][..]
            }
            Self::Java => &["-J-XshowSettings:properties", "-version"],
            _ => &["--version"],
        });
        match tool::run(command) {
            Err(error) if error.is::<io::Error>() => Ok(None),
            said => said.map(Some),
        }
    }

    /// The interpreter, by what its compiler `said`. The `java` on the PATH may be an older one.
    fn runtime(self, said: &str) -> Option<OsString> {
        let path = match self {
            Self::Python => PathBuf::from(said.lines().last()?),
            _ => {
                let home =
                    said.lines().find_map(|line| line.trim().strip_prefix("java.home = "))?;
                Path::new(home).join("bin/java").with_extension(env::consts::EXE_EXTENSION)
            }
        };
        path.is_file().then(|| path.into())
    }
}

pub struct Tools {
    /// The words that start the compiler, or for Python the interpreter.
    pub compiler: Vec<OsString>,
    pub runtime: Option<OsString>,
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
