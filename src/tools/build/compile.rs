//! One run of a compiler, in a folder of its own. Each language has a function here.

use std::env;
use std::ffi::OsString;
use std::process::Command;

use anyhow::Result;

use super::source::Source;
use super::toolchain::{self, Toolchain, own_flags, words};
use super::{java, warnings};
use crate::tools::language::{Dialect, Language};
use crate::tools::problem::judge::Judge;
use crate::tools::process::{self, Scratch};
use crate::tools::text::{WIDTH, c_escape, excerpt};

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
const NOT_UTF_8: &str = "Python needs UTF-8, and this file is in another encoding, such as GBK.\n\
                         Save the file as UTF-8.";
/// How many lines of a compiler's messages are shown. The first error is the one to fix.
const LINES_SHOWN: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// As a judge builds it.
    Judged,
    Sanitized,
    /// Only to learn whether it compiles. The result cannot be run.
    Check,
}

#[derive(Clone, Copy)]
pub struct Compiler {
    pub judge: Option<&'static Judge>,
    pub dialect: Dialect,
    pub mode: Mode,
}

pub struct Executable {
    pub command: Vec<OsString>,
    /// What the compiler said of it.
    pub messages: String,
    /// What the tools call our copy of the source, where that is not the source's own name.
    alias: Option<String>,
    _folder: Scratch,
}

impl Executable {
    /// `text` with the source's own name in place of its copy's.
    pub fn rename(&self, text: &str, source: &Source) -> String {
        match &self.alias {
            Some(alias) => text.replace(alias, &source.path.to_string_lossy()),
            None => text.to_owned(),
        }
    }
}

/// What a compiler said when it refused a source.
pub struct CompileError(String);

impl CompileError {
    /// The start of it, ready to print.
    pub fn lines(&self) -> Vec<String> {
        self.0.lines().take(LINES_SHOWN).map(|line| excerpt(line.as_bytes(), 2 * WIDTH)).collect()
    }
}

impl Compiler {
    pub fn compile(&self, source: &Source) -> Result<Result<Executable, CompileError>> {
        let language = self.dialect.language;
        if language == Language::Python && !is_readable_python(source) {
            return Ok(Err(CompileError(NOT_UTF_8.to_owned())));
        }
        let folder = Scratch::new()?;
        let mut command = process::command(&Toolchain::of(language)?.compiler);
        command.env("ONLINE_JUDGE", "1").env("TMPDIR", folder.path()).args(self.dialect.flag);
        let mut executable = match language {
            Language::C | Language::Cpp => self.c(source, folder, &mut command)?,
            Language::Rust => self.rust(source, folder, &mut command),
            Language::Java => java(source, folder, &mut command)?,
            Language::Python => python(source, folder, &mut command)?,
        };
        let said =
            toolchain::run(command, if language == Language::Rust { &source.bytes } else { b"" })?;
        executable.messages = executable.rename(&said.text, source);
        Ok(if said.succeeded { Ok(executable) } else { Err(CompileError(executable.messages)) })
    }

    fn c(&self, source: &Source, folder: Scratch, command: &mut Command) -> Result<Executable> {
        let language = self.dialect.language;
        // With `#line`, the compiler and the sanitizers name the user's file, and not our copy.
        let line = format!("#line 1 \"{}\"\n", c_escape(&source.path.to_string_lossy()));
        let text = source.bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&source.bytes);
        let name = if language == Language::C { "main.c" } else { "main.cpp" };
        let copy = folder.write(name, &[line.as_bytes(), text].concat())?;

        let flags = own_flags(language);
        let compiler = &Toolchain::of(language)?.compiler;
        command.args(["-O2", "-DONLINE_JUDGE", "-iquote"]).arg(source.folder()).args(&flags);
        command.args(match self.mode {
            Mode::Judged if flags.iter().chain(compiler).any(|flag| flag == "-Werror") => &[][..],
            Mode::Judged => &warnings::FLAGS,
            Mode::Sanitized => &SANITIZERS,
            Mode::Check => &["-O0", "-fsyntax-only", "-Wfatal-errors"],
        });
        let executable = native(folder, None);
        command.arg(copy);
        if self.mode != Mode::Check {
            command.arg("-o").args(&executable.command).args(words("LDFLAGS")).arg("-lm");
        }
        Ok(executable)
    }

    /// `rustc` reads the source from stdin, so that it finds any module in the source's folder.
    fn rust(&self, source: &Source, folder: Scratch, command: &mut Command) -> Executable {
        let executable = native(folder, Some("<anon>".to_owned()));
        command.current_dir(source.folder()).args(["-O", "-Awarnings", "--crate-name=main"]);
        command.args(self.judge.is_none_or(|it| it.has_rust_cfg).then_some("--cfg=ONLINE_JUDGE"));
        command.args((self.mode == Mode::Check).then_some("--emit=metadata"));
        command.args(["-", "-o"]).args(&executable.command);
        executable
    }
}

fn native(folder: Scratch, alias: Option<String>) -> Executable {
    let program = folder.path().join("main").with_extension(env::consts::EXE_EXTENSION);
    Executable { command: vec![program.into()], messages: String::new(), alias, _folder: folder }
}

fn java(source: &Source, folder: Scratch, command: &mut Command) -> Result<Executable> {
    // Decoding the text first lets comments in any encoding through.
    let text = source.text();
    let classes = java::classes(&text);
    let copy = folder.write(&(classes.file + ".java"), text.as_bytes())?;
    command.args(["-encoding", "UTF-8", "-nowarn", "-d"]).arg(folder.path()).arg(&copy);

    let mut java = vec![Toolchain::of(Language::Java)?.runtime.clone().unwrap_or("java".into())];
    java.extend(JAVA_OPTIONS.map(Into::into));
    java.extend(["-cp".into(), folder.path().into(), classes.main.into()]);
    let alias = Some(copy.to_string_lossy().into_owned());
    Ok(Executable { command: java, messages: String::new(), alias, _folder: folder })
}

fn python(source: &Source, folder: Scratch, command: &mut Command) -> Result<Executable> {
    let copy = folder.write("main.py", &source.bytes)?;
    command.args(["-I", "-m", "py_compile"]).arg(&copy);
    let python = vec![command.get_program().to_owned(), copy.clone().into()];
    let alias = Some(copy.to_string_lossy().into_owned());
    Ok(Executable { command: python, messages: String::new(), alias, _folder: folder })
}

/// `py_compile` lets a GBK comment through, though Python will not run it.
fn is_readable_python(source: &Source) -> bool {
    let declares_encoding = |line: &str| {
        line.starts_with('#') && (line.contains("coding:") || line.contains("coding="))
    };
    str::from_utf8(&source.bytes).is_ok() || source.text().lines().take(2).any(declares_encoding)
}
