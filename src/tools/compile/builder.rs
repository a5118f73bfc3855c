//! Building a source as a judge does: as the first dialect that compiles it.

use std::sync::Arc;
use std::thread;

use anyhow::Result;
use encoding_rs::GBK;
use itertools::Itertools;
use log::debug;

use super::checked::CheckedBuild;
use super::compiler::{Compiler, Mode, Recipe};
use super::error::{CompileError, NOT_UTF_8};
use super::executable::Executable;
use super::source::Source;
use super::toolchain::{Toolchain, own_flags};
use super::{note, warnings};
use crate::tools::language::{DIALECTS, Dialect, Language};
use crate::tools::parallel;
use crate::tools::problem::Judge;
use crate::tools::process::Deadline;

/// Each may use 4 GB.
const COMPILERS_AT_ONCE: usize = 2;

#[derive(Clone, Copy)]
pub struct Builder {
    pub judge: Option<&'static Judge>,
    /// Whether C and C++ get a checked build.
    pub has_checks: bool,
    /// The bytes of stack. Java and MinGW must be told; on Unix the others get it as they start.
    pub stack: u64,
    pub deadline: Deadline,
}

#[derive(Clone)]
pub struct Built {
    pub dialect: Dialect,
    pub plain: Executable,
    /// C and C++ have one, unless the user asked for none.
    pub checked: Option<Arc<CheckedBuild>>,
    pub warnings: Vec<String>,
    pub notes: Vec<String>,
}

impl Built {
    /// The same source, run only as this other build of it.
    pub fn with_only(&self, plain: Executable) -> Self {
        Self { plain, checked: None, ..self.clone() }
    }
}

impl Builder {
    /// A source that no dialect compiles gets the messages of the first.
    pub fn build(&self, source: &Source) -> Result<Result<Built, CompileError>> {
        let dialects = self.dialects(source)?;
        let usual = dialects[0];
        let first = self.build_as(source, usual)?;
        // Old gcc only warns of some C++11 in its default dialect, and then makes a program that crashes.
        if first.as_ref().is_ok_and(|built| !built.plain.messages.contains("-std=gnu++11")) {
            return Ok(first);
        }
        debug!("other dialects are tried, since the usual one does not take this source");
        if let Some(used) = self.first_that_fits(source, &dialects[1..])?
            && let Ok(mut built) = self.build_as(source, used)?
        {
            built.notes.push(note::other_dialect(usual, used));
            return Ok(Ok(built));
        }
        let Err(mut error) = first else { return Ok(first) };
        debug!("no dialect takes it, so the compiler is given a right source as a control");
        self.compiler(usual, Mode::Judged).ensure_it_works()?;
        if self.fails_for_its_encoding(source, &dialects)? {
            // In UTF-16, no error can be read.
            error.messages.retain(|_| !source.is_utf_16());
            error.note = Some(NOT_UTF_8);
        } else if error.has_warnings() {
            error = self.compiler(usual, Mode::Errors).compile(source)?.err().unwrap_or(error);
        }
        if usual.language == Language::Cpp && Toolchain::of(usual.language)?.is_clang {
            error.note = error.note.or(note::only_clang_refuses(&error.messages));
        }
        Ok(Err(error))
    }

    /// The control is the same source in UTF-8. We take it for GBK, in which most of our users save.
    fn fails_for_its_encoding(&self, source: &Source, dialects: &[Dialect]) -> Result<bool> {
        if str::from_utf8(&source.bytes).is_ok() {
            return Ok(false);
        }
        // Java is decoded before it is built.
        if source.is_utf_16() {
            return Ok(source.language != Language::Java);
        }
        let bytes = GBK.decode(&source.bytes).0.into_owned().into();
        Ok(self.first_that_fits(&Source { bytes, ..source.clone() }, dialects)?.is_some())
    }

    /// The dialects to try, with the judge's own first.
    fn dialects(&self, source: &Source) -> Result<Vec<Dialect>> {
        let language = source.language;
        let is_judges = |dialect| self.judge.is_some_and(|judge| judge.dialects.contains(dialect));
        let of = |language: Language| {
            let extra = self.judge.into_iter().flat_map(|judge| judge.extra_dialects);
            let all =
                DIALECTS.iter().chain(extra).filter(move |dialect| dialect.language == language);
            all.sorted_by_key(|dialect| !is_judges(dialect)).copied()
        };
        if !language.is_c_or_cpp() {
            return Ok(of(language).collect());
        }
        let flags = [Toolchain::of(language)?.compiler.clone(), own_flags(language)].concat();
        if flags.iter().any(|flag| flag == "-ansi" || flag.to_string_lossy().contains("-std=")) {
            return Ok(of(language).filter(|dialect| dialect.flag.is_none()).collect());
        }
        // Beginners save C++ as `sol.c`, and Windows does not tell that name from `sol.C`.
        let may_be_either = source.path.extension().is_some_and(|it| it.eq_ignore_ascii_case("c"));
        let other = if language == Language::C { Language::Cpp } else { Language::C };
        let mut dialects = of(language).collect_vec();
        if may_be_either {
            dialects.extend(of(other));
        }
        Ok(dialects)
    }

    /// No code is made for these checks, so a real error is told soon.
    fn first_that_fits(&self, source: &Source, dialects: &[Dialect]) -> Result<Option<Dialect>> {
        let check = |&dialect: &Dialect| {
            let fits = matches!(self.compiler(dialect, Mode::Syntax).compile(source), Ok(Ok(_)));
            Ok(fits.then_some(dialect))
        };
        let checked = parallel::until(COMPILERS_AT_ONCE, dialects.iter(), check, Option::is_some)?;
        Ok(checked.into_iter().flatten().next())
    }

    /// Makes the judge's build and the checked one at once.
    pub fn build_as(
        &self,
        source: &Source,
        dialect: Dialect,
    ) -> Result<Result<Built, CompileError>> {
        let compiler = self.compiler(dialect, Mode::Judged);
        let wants_checks = self.has_checks && dialect.language.is_c_or_cpp();
        let (plain, checked) = thread::scope(|scope| {
            let second =
                wants_checks.then(|| scope.spawn(|| CheckedBuild::begin(compiler, source)));
            let plain = compiler.compile(source);
            (plain, second.map(|second| Arc::new(second.join().expect("no thread panics"))))
        });
        let plain = match plain? {
            Ok(plain) => plain,
            Err(error) => return Ok(Err(error)),
        };
        let warnings = warnings::serious(&plain.messages, source);
        let mut notes = Vec::new();
        if let Some(judge) = self.judge {
            notes = note::differences(judge, source, &plain.messages);
            // The judge may never see that code, as under `#ifndef ONLINE_JUDGE`.
            if !notes.is_empty() && dialect.language.is_c_or_cpp() {
                notes = note::differences(judge, &compiler.preprocess(source)?, &plain.messages);
            }
        }
        Ok(Ok(Built { dialect, plain, checked, warnings, notes }))
    }

    /// A compiler for the builds that only rule edits out, of a source whose `real` build is made.
    pub fn quick(&self, real: &Built, recipe: Recipe) -> Compiler {
        self.compiler(real.dialect, Mode::Quick { recipe, size: real.plain.size() })
    }

    fn compiler(&self, dialect: Dialect, mode: Mode) -> Compiler {
        Compiler { judge: self.judge, stack: self.stack, dialect, mode, deadline: self.deadline }
    }
}
