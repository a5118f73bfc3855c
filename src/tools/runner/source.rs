//! Building a source file as a judge does.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, thread};

use anyhow::{Context, Result};

use super::language::{Language, words};
use super::{java, warnings};
use crate::tools::text::{cannot_read, excerpt, printable};

/// They stop the program at its first error. The last one checks `vector[i]` and the like.
const SANITIZERS: [&str; 5] = [
    "-O0",
    "-g",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
];
/// A small young heap, so that garbage does not count as the program's memory.
const JAVA_OPTIONS: [&str; 5] =
    ["-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xms16m", "-Xmn8m", "-DONLINE_JUDGE=true"];

pub struct Source {
    pub path: PathBuf,
    pub language: Language,
    pub bytes: Vec<u8>,
}

#[derive(Default)]
pub struct Built {
    pub command: Vec<OsString>,
    pub sanitized: Option<Vec<OsString>>,
    /// The copy of the source that was built, if it had to be copied.
    pub copy: Option<PathBuf>,
    pub warnings: Vec<String>,
}

/// What the compiler said, if it refused the source.
pub type Compiled<T> = Result<T, String>;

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

    /// Builds into `folder`. A failed build with sanitizers is left out, and is no error.
    pub fn build(&self, folder: &Path, sanitize: bool) -> Result<Compiled<Built>> {
        let compiler = self.language.compiler()?;
        let executable = |name: &str| folder.join(name).with_extension(env::consts::EXE_EXTENSION);
        let (plain, checked) = (executable("main"), executable("sanitized"));
        let mut built = Built { command: vec![plain.clone().into()], ..Built::default() };
        let compiled = match self.language {
            Language::C | Language::Cpp => thread::scope(|scope| {
                let second =
                    sanitize.then(|| scope.spawn(|| self.cc(&compiler, &SANITIZERS, &checked)));
                let first = self.cc(&compiler, &warnings::FLAGS, &plain);
                if second.is_some_and(|second| matches!(second.join(), Ok(Ok(Ok(_))))) {
                    built.sanitized = Some(vec![checked.clone().into()]);
                }
                first
            })?,
            // Most solutions are written for 2021, and a few need 2024.
            Language::Rust => match self.rustc(&compiler, "2021", &plain)? {
                Err(messages) => self.rustc(&compiler, "2024", &plain)?.or(Err(messages)),
                compiled => compiled,
            },
            Language::Java => {
                // Decoding the text first lets comments in any encoding through.
                let text = self.text();
                let classes = java::classes(&text);
                let copy = built.copy.insert(folder.join(classes.file + ".java"));
                fs::write(&copy, text).context("cannot write a temporary file")?;
                built.command = ["java"].iter().chain(&JAVA_OPTIONS).map(Into::into).collect();
                built.command.extend(["-cp".into(), folder.into(), classes.main.into()]);
                let mut javac = command(&compiler);
                compile(javac.args(["-encoding", "UTF-8", "-nowarn", "-d"]).arg(folder).arg(copy))?
            }
            Language::Python => {
                let copy = built.copy.insert(folder.join("main.py"));
                fs::write(&copy, &self.bytes).context("cannot write a temporary file")?;
                built.command = [&compiler[..], &[copy.clone().into()]].concat();
                compile(command(&compiler).args(["-I", "-m", "py_compile"]).arg(copy))?
            }
        };
        let messages = |text: String| self.rename(built.copy.as_deref(), &text);
        Ok(compiled
            .map_err(messages)
            .map(|said| Built { warnings: warnings::serious(&said, self), ..built }))
    }

    /// `text` with the source's own name in place of its copy's.
    pub fn rename(&self, copy: Option<&Path>, text: &str) -> String {
        let name = self.path.to_string_lossy();
        copy.map_or(text.to_owned(), |copy| text.replace(&*copy.to_string_lossy(), &name))
    }

    fn cc(&self, compiler: &[OsString], extra: &[&str], output: &Path) -> Result<Compiled<String>> {
        let (language, flags) =
            if self.language == Language::C { ("c", "CFLAGS") } else { ("c++", "CXXFLAGS") };
        let mut cc = command(compiler);
        cc.args(["-O2", "-DONLINE_JUDGE"]).args(words("CPPFLAGS")).args(words(flags)).args(extra);
        cc.args(["-x", language]).arg(self.argument()).args(["-x", "none", "-o"]).arg(output);
        compile(cc.args(words("LDFLAGS")).arg("-lm"))
    }

    fn rustc(
        &self,
        compiler: &[OsString],
        edition: &str,
        output: &Path,
    ) -> Result<Compiled<String>> {
        let mut rustc = command(compiler);
        rustc.args(["-O", "-Awarnings", "--cfg=ONLINE_JUDGE", "--crate-name=main"]);
        compile(rustc.args(["--edition", edition]).arg(self.argument()).arg("-o").arg(output))
    }

    /// The path in a form that a compiler cannot take for an option.
    fn argument(&self) -> PathBuf {
        let is_odd = self.path.to_string_lossy().starts_with(['-', '@']);
        if is_odd { Path::new(".").join(&self.path) } else { self.path.clone() }
    }
}

pub fn command(words: &[impl AsRef<OsStr>]) -> Command {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]);
    command
}

fn compile(command: &mut Command) -> Result<Compiled<String>> {
    let name = printable(&command.get_program().to_string_lossy());
    let output = command.env("ONLINE_JUDGE", "1").output();
    let output = output.with_context(|| format!("cannot start `{name}`"))?;
    let messages = String::from_utf8_lossy(&[output.stderr, output.stdout].concat()).into_owned();
    Ok(if output.status.success() { Ok(messages) } else { Err(messages) })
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
