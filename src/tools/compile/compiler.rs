//! One run of a compiler, in a folder of its own. Each language has a function here or in `c`.

use std::process::Command;
use std::{env, path};

use anyhow::{Result, bail};

use super::error::CompileError;
use super::executable::{Executable, native};
use super::java;
use super::source::Source;
use super::toolchain::{self, Toolchain};
use crate::tools::language::{Dialect, Language};
use crate::tools::problem::{Judge, OnlineJudge};
use crate::tools::process::{Deadline, Guard, MOST_WRITTEN, Scratch};

/// A small young heap, so that garbage does not count as the program's memory.
const JAVA_MEMORY: [&str; 4] = ["-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xms16m", "-Xmn8m"];
/// Messages in UTF-8, whatever the locale. Each version of Java reads some of these.
const JAVA_UTF_8: [&str; 3] =
    ["-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8"];
/// A judge has no home folder of the user's either. So it is the folder that each run starts in.
const HOME: [(&str, &str); 5] =
    [("HOME", "."), ("USERPROFILE", "."), ("HOMEDRIVE", ""), ("HOMEPATH", "."), ("PWD", ".")];
const JAVA_HOME_FOLDER: &str = "-Duser.home=.";
const PYTHON_UTF_8: [&str; 2] = ["-X", "utf8"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// As a judge builds it.
    Judged,
    /// To find an index out of bounds.
    Checked(Recipe),
    /// To rule out an edit. It gives no warnings, and Python is not compiled at all.
    Quick {
        recipe: Recipe,
        /// The bytes of the real build.
        size: u64,
    },
    /// Only to learn whether it compiles. The result cannot be run.
    Syntax,
    /// Likewise, with no warnings, which would push the first error out of sight.
    Errors,
}

/// How a build of C or C++ differs from the judge's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Recipe {
    pub checks: Checks,
    /// That is slow to build, but some right code links only then. One example is `min(x, C::INF)`
    /// with a `static const` member.
    pub optimise: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Checks {
    #[default]
    None,
    Sanitizers,
    /// What the compiler can check with no library: arrays of known size, and the containers.
    Indexes,
    /// Even gcc 4 can check the containers of C++.
    Containers,
}

#[derive(Clone, Copy)]
pub struct Compiler {
    pub judge: Option<&'static Judge>,
    pub stack: u64,
    pub dialect: Dialect,
    pub mode: Mode,
    pub deadline: Deadline,
}

impl Compiler {
    pub fn compile(&self, source: &Source) -> Result<Result<Executable, CompileError>> {
        let language = self.dialect.language;
        if language == Language::Python && !is_readable_python(source) {
            return Ok(Err(CompileError::not_utf_8(language)));
        }
        let folder = Scratch::for_a_compiler()?;
        let mut command = self.command(&folder)?;
        command.args(self.dialect.flag);
        let mut executable = match language {
            Language::C | Language::Cpp => self.c(source, folder, &mut command)?,
            Language::Rust => self.rust(source, folder, &mut command),
            Language::Java => self.java(source, folder, &mut command)?,
            Language::Python => python(source, folder, &mut command)?,
        };
        executable.variables.push(("ONLINE_JUDGE", OnlineJudge::of(self.judge).variable.into()));
        executable.variables.extend(HOME.map(|(name, value)| (name, value.into())));
        if language == Language::Python && self.is_quick() {
            return Ok(Ok(executable));
        }
        let input = if language == Language::Rust { &source.bytes[..] } else { b"" };
        let guard = self.guard(&executable.folder);
        let mut said = toolchain::run(command, input, &guard)?;
        if said.succeeded && self.links_apart() {
            said = toolchain::run(self.link_with_our_checks(&executable)?, b"", &guard)?;
        }
        executable.messages = executable.rename(&said.text, source);
        if said.succeeded {
            return Ok(Ok(executable));
        }
        match said.stopped {
            Some(why) if !self.is_quick() => bail!(why),
            _ => Ok(Err(CompileError { messages: executable.messages, language, note: None })),
        }
    }

    /// A compiler that is broken, or finds no room, fails just as it does on a wrong source. So we
    /// give it a right one.
    pub fn ensure_it_works(&self) -> Result<()> {
        let language = self.dialect.language;
        let Err(error) = self.compile(&Source::right(language))? else { return Ok(()) };
        let said = match error.lines().join("\n") {
            lines if lines.trim().is_empty() => "It gave no message.".to_owned(),
            lines => lines,
        };
        bail!(
            "the {} compiler does not work: it cannot build a right program\n{said}",
            language.name()
        )
    }

    /// The compiler, set to keep its temporary files in `folder`.
    pub fn command(&self, folder: &Scratch) -> Result<Command> {
        let mut command = Toolchain::of(self.dialect.language)?.command();
        command.env("ONLINE_JUDGE", OnlineJudge::of(self.judge).variable);
        command.env("TMP", folder.path());
        // Apple's compilers keep a cache there, and take seconds to start without it.
        if !cfg!(target_os = "macos") {
            command.env("TMPDIR", folder.path());
        }
        // MSVC's linkers would share one server, which ends with the job of the first.
        command.env("_MSPDBSRV_ENDPOINT_", folder.path().file_name().unwrap_or_default());
        // This asks gcc, which may speak the user's language, for UTF-8.
        command.env("OUTPUT_CHARSET", "UTF-8");
        Ok(command)
    }

    /// Quick builds run on every core, and an edit can make a huge array. So they get less room.
    fn guard<'a>(&self, folder: &'a Scratch) -> Guard<'a> {
        let mut guard =
            Guard { folder: Some(folder.path()), deadline: self.deadline, ..toolchain::GUARD };
        if let Mode::Quick { size, .. } = self.mode {
            guard.limits.memory = 1 << 30;
            // The object file is as large as the executable.
            guard.most_written = MOST_WRITTEN + 2 * size;
        }
        guard
    }

    fn is_quick(&self) -> bool {
        matches!(self.mode, Mode::Quick { .. })
    }

    /// `rustc` reads the source from stdin, so that it finds any module in the source's folder.
    fn rust(&self, source: &Source, folder: Scratch, command: &mut Command) -> Executable {
        let executable = native(folder, vec!["<anon>".to_owned()]);
        command.current_dir(&source.folder).args(["-Awarnings", "--crate-name=main"]);
        let quick = ["-Cdebug-assertions=off", "--cap-lints=allow", "--error-format=short"];
        command.args(if self.is_quick() { &quick[..] } else { &["-O"] });
        command.args(OnlineJudge::of(self.judge).rust_cfg.then_some("--cfg=ONLINE_JUDGE"));
        command.args((self.mode == Mode::Syntax).then_some("--emit=metadata"));
        command.args(["-", "-o"]).args(&executable.command);
        executable
    }

    fn java(&self, source: &Source, folder: Scratch, command: &mut Command) -> Result<Executable> {
        // Decoding the text first lets comments in any encoding through.
        let text = source.text();
        let classes = java::classes(&text);
        let name = classes.file + ".java";
        let copy = folder.write(&name, text.as_bytes())?;
        command.args(JAVA_UTF_8.map(|option| format!("-J{option}")));
        command.args(["-encoding", "UTF-8", "-nowarn", "-Xmaxerrs", "1000"]);
        // With no class path, `javac` would take classes from the current folder.
        command.arg("-cp").arg(folder.path());
        command.arg("-d").arg(folder.path()).arg(&copy);

        let mut java =
            vec![Toolchain::of(Language::Java)?.runtime.clone().unwrap_or("java".into())];
        java.extend(JAVA_MEMORY.iter().chain(&JAVA_UTF_8).map(Into::into));
        java.push(JAVA_HOME_FOLDER.into());
        // It starts sooner without its optimising compiler.
        java.extend(self.is_quick().then(|| "-XX:TieredStopAtLevel=1".into()));
        java.push(format!("-Xss{}", self.stack).into());
        java.push(format!("-DONLINE_JUDGE={}", OnlineJudge::of(self.judge).java_property).into());
        java.extend(["-cp".into(), folder.path().into(), classes.main.into()]);
        Ok(Executable::new(java, vec![copy.to_string_lossy().into_owned(), name], folder))
    }
}

fn python(source: &Source, folder: Scratch, command: &mut Command) -> Result<Executable> {
    let copy = folder.write("main.py", &source.bytes)?;
    command.args(PYTHON_UTF_8).args(["-I", "-m", "py_compile"]).arg(&copy);

    let toolchain = Toolchain::of(Language::Python)?;
    let mut python = toolchain.compiler.clone();
    // `-B` keeps `__pycache__` out of the user's folder.
    python.extend(PYTHON_UTF_8.into_iter().chain(["-B"]).map(Into::into));
    python.push(copy.clone().into());
    let mut executable = Executable::new(python, vec![copy.to_string_lossy().into_owned()], folder);
    // The source's folder comes last, so that a `queue.py` there does not hide Python's own.
    let theirs = env::var_os("PYTHONPATH").map_or(Vec::new(), |it| env::split_paths(&it).collect());
    let folders = [theirs, toolchain.libraries.clone(), vec![path::absolute(&source.folder)?]];
    executable.variables.extend(env::join_paths(folders.concat()).map(|it| ("PYTHONPATH", it)));
    Ok(executable)
}

/// `py_compile` lets a GBK comment through, though Python will not run it.
fn is_readable_python(source: &Source) -> bool {
    let declares_encoding = |line: &str| {
        line.starts_with('#') && (line.contains("coding:") || line.contains("coding="))
    };
    str::from_utf8(&source.bytes).is_ok() || source.text().lines().take(2).any(declares_encoding)
}
