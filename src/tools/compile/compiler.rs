//! One run of a compiler, in a folder of its own. Each language has a function here.

use std::ffi::{OsStr, OsString};
use std::process::Command;
use std::sync::Arc;
use std::{env, fs, path};

use anyhow::{Result, bail};
use regex_lite::Regex;

use super::source::Source;
use super::toolchain::{self, Toolchain, own_flags, words};
use super::{int64, java, warnings};
use crate::tools::language::{Dialect, Language};
use crate::tools::problem::{Judge, OnlineJudge};
use crate::tools::process::{self, Guard, MOST_WRITTEN, Scratch};
use crate::tools::text::{WIDTH, excerpt};
use crate::tools::token::without_bom;

/// They stop the program at its first error.
const SANITIZERS: [&str; 2] = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"];
/// The first checks `vector[i]` and the like. The second is for a program with its own `operator new`
/// and `operator delete`: without it, the sanitizer's `delete` would be given that program's memory.
const CPP_SANITIZERS: [&str; 2] = ["-D_GLIBCXX_ASSERTIONS", "-fno-sized-deallocation"];
/// A small young heap, so that garbage does not count as the program's memory.
const JAVA_MEMORY: [&str; 4] = ["-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xms16m", "-Xmn8m"];
/// Messages in UTF-8, whatever the locale. Each version of Java reads some of these.
const JAVA_UTF_8: [&str; 3] =
    ["-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8"];
const PYTHON_UTF_8: [&str; 2] = ["-X", "utf8"];
const NOT_UTF_8: &str = "Python needs UTF-8, and this file is in another encoding, such as GBK.\n\
                         Save the file as UTF-8.";
/// How many lines of a compiler's messages are shown. The first error is the one to fix.
const LINES_SHOWN: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// As a judge builds it.
    Judged,
    Sanitized,
    /// With no optimising and no warnings. Python is not checked at all.
    Quick {
        sanitize: bool,
        /// The bytes of the real build.
        size: u64,
    },
    /// Only to learn whether it compiles. The result cannot be run.
    Check,
    /// Likewise, with no warnings, which would push the first error out of sight.
    Errors,
}

#[derive(Clone, Copy)]
pub struct Compiler {
    pub judge: Option<&'static Judge>,
    pub stack: u64,
    pub dialect: Dialect,
    pub mode: Mode,
}

#[derive(Clone)]
pub struct Executable {
    pub command: Vec<OsString>,
    pub variables: Vec<(&'static str, OsString)>,
    /// Whether it reserves far more memory than it uses, as Java and the address sanitizer do.
    pub reserves_memory: bool,
    /// What the compiler said of it.
    pub messages: String,
    /// What the tools call our copy of the source, the longest name first.
    aliases: Vec<String>,
    folder: Arc<Scratch>,
}

impl Executable {
    fn new(command: Vec<OsString>, aliases: Vec<String>, folder: Scratch) -> Self {
        Self {
            command,
            variables: Vec::new(),
            reserves_memory: false,
            messages: String::new(),
            aliases,
            folder: folder.into(),
        }
    }

    pub fn size(&self) -> u64 {
        self.folder.size()
    }

    pub fn with_variable(&self, name: &'static str, value: String) -> Self {
        let mut executable = self.clone();
        executable.variables.push((name, value.into()));
        executable
    }

    /// Its sanitizers name no lines, since finding those is slow.
    pub fn without_lines(&self) -> Self {
        let mut executable = self.clone();
        executable.variables.extend(sanitizer_options(0));
        executable
    }

    /// `text` with the source's own name in place of its copy's.
    pub fn rename(&self, text: &str, source: &Source) -> String {
        let mut pieces = vec![text];
        for alias in &self.aliases {
            pieces = pieces.into_iter().flat_map(|piece| piece.split(alias)).collect();
        }
        pieces.join(&source.path.to_string_lossy())
    }
}

/// What a compiler said when it refused a source.
pub struct CompileError {
    messages: String,
    language: Language,
}

impl CompileError {
    pub fn messages(&self) -> &str {
        &self.messages
    }

    /// The start of it, ready to print.
    pub fn lines(&self) -> Vec<String> {
        self.messages
            .lines()
            .take(LINES_SHOWN)
            .map(|it| excerpt(it.as_bytes(), 2 * WIDTH))
            .collect()
    }

    /// The line of the first error. We go by its form, since its words may be in any language.
    pub fn first_error(&self) -> String {
        let mut lines = self.messages.trim().lines();
        let located = Regex::new(r":\d+(:\d+)?: \S|\): \S").expect("the pattern is valid");
        let error = match self.language {
            Language::Python => lines.clone().next_back(),
            Language::Rust => None,
            _ => lines.clone().find(|line| located.is_match(line)),
        };
        excerpt(error.or(lines.next()).unwrap_or_default().as_bytes(), 2 * WIDTH)
    }

    pub fn has_warnings(&self) -> bool {
        self.language.is_c_or_cpp() && self.messages.contains("[-W")
    }
}

impl Compiler {
    pub fn compile(&self, source: &Source) -> Result<Result<Executable, CompileError>> {
        let language = self.dialect.language;
        if language == Language::Python && !is_readable_python(source) {
            return Ok(Err(CompileError { messages: NOT_UTF_8.to_owned(), language }));
        }
        let folder = Scratch::new()?;
        let mut command = process::command(&Toolchain::of(language)?.compiler);
        let online_judge = OnlineJudge::of(self.judge).variable;
        command
            .env("ONLINE_JUDGE", online_judge)
            .env("TMPDIR", folder.path())
            .args(self.dialect.flag);
        // This asks gcc, which may speak the user's language, for UTF-8.
        command.env("OUTPUT_CHARSET", "UTF-8");
        let mut executable = match language {
            Language::C | Language::Cpp => self.c(source, folder, &mut command)?,
            Language::Rust => self.rust(source, folder, &mut command),
            Language::Java => self.java(source, folder, &mut command)?,
            Language::Python => python(source, folder, &mut command)?,
        };
        executable.variables.push(("ONLINE_JUDGE", online_judge.into()));
        if language == Language::Python && self.is_quick() {
            return Ok(Ok(executable));
        }
        let is_sanitizer = |flag: &OsStr| flag.to_string_lossy().contains("-fsanitize");
        executable.reserves_memory =
            language == Language::Java || command.get_args().any(is_sanitizer);
        let input = if language == Language::Rust { &source.bytes[..] } else { b"" };
        let said = toolchain::run(command, input, &self.guard(&executable.folder))?;
        executable.messages = executable.rename(&said.text, source);
        if said.succeeded {
            return Ok(Ok(executable));
        }
        // A compiler that finds no room fails just as it does on a wrong source.
        executable.folder.ensure_room()?;
        match said.stopped {
            Some(why) if !self.is_quick() => bail!(why),
            _ => Ok(Err(CompileError { messages: executable.messages, language })),
        }
    }

    /// Quick builds run on every core, and an edit can make a huge array. So they get less room.
    fn guard<'a>(&self, folder: &'a Scratch) -> Guard<'a> {
        let mut guard = Guard { folder: Some(folder.path()), ..toolchain::GUARD };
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

    fn c(&self, source: &Source, folder: Scratch, command: &mut Command) -> Result<Executable> {
        let language = self.dialect.language;
        // With `#line`, the compiler and the sanitizers name the user's file, and not our copy.
        // clang refuses an octal escape there, so other characters stay as they are.
        let name = source.path.to_string_lossy().replace(|c: char| c.is_ascii_control(), " ");
        let line = format!(
            "#line 1 \"{}\"\n",
            name.replace('\\', r"\\").replace('"', r#"\""#).replace('?', r"\?")
        );
        let respelled = int64::respelled(source, self.judge);
        let text = without_bom(respelled.as_ref().unwrap_or(&source.bytes));
        let name = if language == Language::C { "main.c" } else { "main.cpp" };
        let copy = folder.write(name, &[line.as_bytes(), text].concat())?;

        let flags = own_flags(language);
        let Toolchain { compiler, has_microsoft_linker, .. } = Toolchain::of(language)?;
        command.args(["-O2", "-DONLINE_JUDGE", "-iquote"]).arg(source.folder()).args(&flags);
        command.args(match self.mode {
            Mode::Judged if flags.iter().chain(compiler).any(|flag| flag == "-Werror") => &[][..],
            Mode::Judged => &warnings::FLAGS,
            Mode::Sanitized => &["-O0", "-g"],
            Mode::Quick { .. } => &["-O0", "-w", "-pipe"],
            Mode::Check => &["-O0", "-fsyntax-only", "-Wfatal-errors"],
            Mode::Errors => &["-O0", "-fsyntax-only", "-w"],
        });
        let sanitize = matches!(self.mode, Mode::Sanitized | Mode::Quick { sanitize: true, .. });
        command.args(SANITIZERS.iter().filter(|_| sanitize));
        if language == Language::Cpp {
            // Our `bits/stdc++.h` is used only if the compiler has none.
            fs::create_dir(folder.path().join("bits"))?;
            folder.write("bits/stdc++.h", include_bytes!("stdc++.h"))?;
            command.arg("-idirafter").arg(folder.path());
            command.args(CPP_SANITIZERS.iter().filter(|_| sanitize));
        }
        let mut executable = native(folder, Vec::new());
        executable.variables.extend(sanitizer_options(1));
        command.arg(copy);
        if !matches!(self.mode, Mode::Check | Mode::Errors) {
            command.arg("-o").args(&executable.command).args(words("LDFLAGS"));
            if *has_microsoft_linker {
                command.arg(format!("-Wl,/STACK:{}", self.stack));
            } else {
                command
                    .args(cfg!(windows).then(|| format!("-Wl,--stack,{}", self.stack)))
                    .arg("-lm");
            }
        }
        Ok(executable)
    }

    /// `rustc` reads the source from stdin, so that it finds any module in the source's folder.
    fn rust(&self, source: &Source, folder: Scratch, command: &mut Command) -> Executable {
        let executable = native(folder, vec!["<anon>".to_owned()]);
        command.current_dir(source.folder()).args(["-Awarnings", "--crate-name=main"]);
        let quick = ["-Cdebug-assertions=off", "--cap-lints=allow", "--error-format=short"];
        command.args(if self.is_quick() { &quick[..] } else { &["-O"] });
        command.args(OnlineJudge::of(self.judge).rust_cfg.then_some("--cfg=ONLINE_JUDGE"));
        command.args((self.mode == Mode::Check).then_some("--emit=metadata"));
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
        command
            .args(["-encoding", "UTF-8", "-nowarn", "-Xmaxerrs", "1000", "-d"])
            .arg(folder.path())
            .arg(&copy);

        let mut java =
            vec![Toolchain::of(Language::Java)?.runtime.clone().unwrap_or("java".into())];
        java.extend(JAVA_MEMORY.iter().chain(&JAVA_UTF_8).map(Into::into));
        // It starts sooner without its optimising compiler.
        java.extend(self.is_quick().then(|| "-XX:TieredStopAtLevel=1".into()));
        java.push(format!("-Xss{}", self.stack).into());
        java.push(format!("-DONLINE_JUDGE={}", OnlineJudge::of(self.judge).java_property).into());
        java.extend(["-cp".into(), folder.path().into(), classes.main.into()]);
        Ok(Executable::new(java, vec![copy.to_string_lossy().into_owned(), name], folder))
    }
}

/// Contest code leaks on purpose. `lines` is 1 for a report with lines, and otherwise 0.
fn sanitizer_options(lines: u8) -> [(&'static str, OsString); 2] {
    [
        ("ASAN_OPTIONS", format!("detect_leaks=0:handle_abort=1:symbolize={lines}").into()),
        ("UBSAN_OPTIONS", format!("print_stacktrace={lines}").into()),
    ]
}

fn native(folder: Scratch, aliases: Vec<String>) -> Executable {
    let program = folder.path().join("main").with_extension(env::consts::EXE_EXTENSION);
    Executable::new(vec![program.into()], aliases, folder)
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
    let folders = [theirs, toolchain.libraries.clone(), vec![path::absolute(source.folder())?]];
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
