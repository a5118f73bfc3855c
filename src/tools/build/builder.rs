//! Building a source file as a judge does.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs, thread};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use regex_lite::Regex;

use super::dialect::{Dialect, dialects};
use super::language::{Language, Tools, words};
use super::source::Source;
use super::{java, tool, warnings};
use crate::tools::problem::judge::Judge;
use crate::tools::text::path_name;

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

#[derive(Default)]
pub struct Built {
    pub command: Vec<OsString>,
    pub sanitized: Option<Vec<OsString>>,
    /// The copy of the source that was built, if it had to be copied.
    pub copy: Option<PathBuf>,
    pub warnings: Vec<String>,
    /// Why a judge might refuse the source, though we can run it.
    pub notes: Vec<String>,
}

/// What the compiler said, if it refused the source.
pub type Compiled<T> = Result<T, String>;

pub struct Builder<'a> {
    pub source: &'a Source,
    pub folder: &'a Path,
    pub judge: Option<&'a Judge>,
    pub sanitize: bool,
}

impl Builder<'_> {
    /// A source that no dialect compiles gets the first one's messages.
    pub fn build(&self) -> Result<Compiled<Built>> {
        let dialects = dialects(self.source, self.judge);
        let (first, others) = (dialects[0], &dialects[1..]);
        let messages = match self.both_builds(first)? {
            Err(messages) => messages,
            built => return Ok(built),
        };
        let is_full = messages.contains("No space left on device")
            || fs::write(self.folder.join("room"), vec![1; 1 << 20]).is_err();
        ensure!(!is_full, "the temporary folder {} is full", path_name(&env::temp_dir()));

        if first.language == Language::Cpp && is_punctuation(&messages) {
            return Ok(Err(messages));
        }
        // These run side by side, so that a real error does not take much longer.
        let fits = |dialect| matches!(self.compile(dialect, false), Ok(Ok(_)));
        let fitting = thread::scope(|scope| {
            let tries = others.iter().map(|&it| (it, scope.spawn(move || fits(it)))).collect_vec();
            tries.into_iter().find_map(|(dialect, fits)| fits.join().ok()?.then_some(dialect))
        });
        let Some(dialect) = fitting else { return Ok(Err(messages)) };
        Ok(self.both_builds(dialect)?.map(|mut built| {
            let (first, name) = (first.name, dialect.name);
            built.notes.push(format!(
                "it does not compile as {first}, so it was built as {name}; a judge must do so too"
            ));
            built
        }))
    }

    /// A failed build with sanitizers is left out, and is no error.
    fn both_builds(&self, dialect: &Dialect) -> Result<Compiled<Built>> {
        thread::scope(|scope| {
            let second = self.sanitize.then(|| scope.spawn(|| self.compile(dialect, true)));
            let first = self.compile(dialect, false)?;
            let sanitized = second.and_then(|second| Some(second.join().ok()?.ok()?.ok()?.command));
            Ok(first.map(|built| Built { sanitized, ..built }))
        })
    }

    fn compile(&self, dialect: &Dialect, sanitize: bool) -> Result<Compiled<Built>> {
        let (source, Tools { compiler, runtime }) = (self.source, dialect.language.tools()?);
        let name =
            format!("{}{sanitize}", dialect.name).replace(|c: char| !c.is_alphanumeric(), "x");
        let output = self.folder.join(name).with_extension(env::consts::EXE_EXTENSION);
        let mut built = Built { command: vec![output.clone().into()], ..Built::default() };
        let mut command = tool::command(&compiler);
        command.env("ONLINE_JUDGE", "1").env("TMPDIR", self.folder).args(dialect.flag);
        match dialect.language {
            Language::C | Language::Cpp => {
                let (language, variable) = if dialect.language == Language::C {
                    ("c", "CFLAGS")
                } else {
                    ("c++", "CXXFLAGS")
                };
                let flags = [words("CPPFLAGS"), words(variable)].concat();
                command.args(["-O2", "-DONLINE_JUDGE"]).args(&flags);
                if sanitize {
                    command.args(SANITIZERS);
                } else if !flags.iter().chain(&compiler).any(|flag| flag == "-Werror") {
                    command.args(warnings::FLAGS);
                }
                command.args(["-x", language]).arg(source.argument()).args(["-x", "none", "-o"]);
                command.arg(output).args(words("LDFLAGS")).arg("-lm");
            }
            Language::Rust => {
                command.args(["-O", "-Awarnings", "--crate-name=main"]);
                command.args(
                    self.judge.is_none_or(|it| it.has_rust_cfg).then_some("--cfg=ONLINE_JUDGE"),
                );
                command.arg(source.argument()).arg("-o").arg(output);
            }
            Language::Java => {
                // Decoding the text first lets comments in any encoding through.
                let text = source.text();
                let classes = java::classes(&text);
                built.notes.extend(self.judge.and_then(|judge| classes.refusal(judge)));
                let copy =
                    built.copy.insert(self.copy(&(classes.file + ".java"), text.as_bytes())?);
                command.args(["-encoding", "UTF-8", "-nowarn", "-d"]).arg(self.folder).arg(copy);
                built.command = vec![runtime.unwrap_or("java".into())];
                built.command.extend(JAVA_OPTIONS.map(Into::into));
                built.command.extend(["-cp".into(), self.folder.into(), classes.main.into()]);
            }
            Language::Python => {
                // `py_compile` lets a GBK comment through, though Python will not run it.
                let declares_encoding = source.text().lines().take(2).any(|line| {
                    line.starts_with('#') && (line.contains("coding:") || line.contains("coding="))
                });
                if str::from_utf8(&source.bytes).is_err() && !declares_encoding {
                    return Ok(Err(
                        "Python needs UTF-8, and this file is in another encoding, such \
                                   as GBK.\nSave the file as UTF-8."
                            .to_owned(),
                    ));
                }
                let copy = built.copy.insert(self.copy("main.py", &source.bytes)?);
                command.args(["-I", "-m", "py_compile"]).arg(&copy);
                built.command = [&compiler[..], &[copy.clone().into()]].concat();
            }
        }
        Ok(match tool::run(command)? {
            Ok(said) => Ok(Built { warnings: warnings::serious(&said, source), ..built }),
            Err(said) => Err(source.rename(built.copy.as_deref(), &said)),
        })
    }

    fn copy(&self, name: &str, bytes: &[u8]) -> Result<PathBuf> {
        let path = self.folder.join(name);
        fs::write(&path, bytes).map(|()| path).context("cannot write a temporary file")
    }
}

/// Whether the first error is a missing `;` or the like. No other dialect of C++ would forgive
/// that, and trying them all takes seconds with `<bits/stdc++.h>`.
fn is_punctuation(messages: &str) -> bool {
    let error = messages.split_once("error: ").map_or("", |(_, error)| error);
    let pattern = Regex::new(r"^(expected (.[;,)}\]]|initializer)|stray|extended character)");
    pattern.expect("the pattern is valid").is_match(error)
}
