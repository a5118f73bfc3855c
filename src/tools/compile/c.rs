//! The command line of a C or C++ compiler.

use std::fs;
use std::process::Command;

use anyhow::Result;

use super::compiler::{Checks, Compiler, Mode, Recipe};
use super::executable::{Executable, native};
use super::source::Source;
use super::toolchain::{self, Toolchain, own_flags, words};
use super::{int64, warnings, windows_only};
use crate::tools::language::Language;
use crate::tools::problem::Refusal;
use crate::tools::process::{Scratch, plain_name};
use crate::tools::token::{tokens, without_bom};

/// They stop the program at its first error.
const SANITIZERS: [&str; 2] = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"];
/// The first checks `vector[i]` and the like. The second is for a program with its own `operator new`
/// and `operator delete`: without it, the sanitizer's `delete` would be given that program's memory.
const CPP_SANITIZERS: [&str; 2] = ["-D_GLIBCXX_ASSERTIONS", "-fno-sized-deallocation"];
/// With gcc's shared libraries, the report on an array's index goes to stderr, whatever we ask for.
const GCC_LIBRARIES: [&str; 2] = ["-static-libasan", "-static-libubsan"];
/// `checks.c` has a function for each of these.
const INDEXES: &str = "-fsanitize=bounds,return,integer-divide-by-zero";
/// The library tells of a failed check through one function. With a new name, that is the one in `checks.c`.
const CONTAINERS: [&str; 2] = ["-D_GLIBCXX_DEBUG", "-D_M_error=_M_liftmaze_error"];
/// The same for libc++, which a Mac has.
const LIBCXX_CONTAINERS: &str = "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG";
const OBJECT: &str = "main.o";

impl Compiler {
    pub fn c(&self, source: &Source, folder: Scratch, command: &mut Command) -> Result<Executable> {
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
        let Toolchain { compiler, path, is_clang, .. } = Toolchain::of(language)?;
        command.args(["-O2", "-DONLINE_JUDGE"]);
        // The judges' gcc only warns of `Node{a_long_long}`.
        command.args(is_clang.then_some("-Wno-c++11-narrowing"));
        // MinGW stops at a folder whose name it cannot spell, even if it needs nothing from there.
        if !cfg!(windows) || source.may_have_own_header() {
            command.arg("-iquote").arg(plain_name(&source.folder));
        }
        command.args(&flags);
        let makes_warnings_errors = flags.iter().chain(compiler).any(|flag| flag == "-Werror");
        command.args(match self.mode {
            Mode::Judged if makes_warnings_errors => Vec::new(),
            Mode::Judged => warnings::FLAGS.to_vec(),
            Mode::Checked(recipe) => [vec!["-g"], flags_of(recipe, language)].concat(),
            Mode::Quick { recipe, .. } => {
                [vec!["-w", "-pipe"], flags_of(recipe, language)].concat()
            }
            Mode::Syntax => vec!["-O0", "-fsyntax-only", "-Wfatal-errors"],
            Mode::Errors => vec!["-O0", "-fsyntax-only", "-w"],
        });
        if language == Language::Cpp {
            // Our `bits/stdc++.h` is used only if the compiler has none.
            fs::create_dir(folder.path().join("bits"))?;
            folder.write("bits/stdc++.h", include_bytes!("stdc++.h"))?;
            command.arg("-idirafter").arg(folder.path());
        }
        let mut executable = native(folder, Vec::new());
        executable.has_checks = self.checks() != Checks::None;
        executable.variables.extend(path.clone().map(|path| ("PATH", path)));
        command.arg(copy);
        if self.links_apart() {
            command.args(["-c", "-o"]).arg(executable.folder.path().join(OBJECT));
        } else if !matches!(self.mode, Mode::Syntax | Mode::Errors) {
            self.add_link_flags(command, &executable)?;
        }
        Ok(executable)
    }

    fn checks(&self) -> Checks {
        match self.mode {
            Mode::Checked(recipe) | Mode::Quick { recipe, .. } => recipe.checks,
            _ => Checks::None,
        }
    }

    /// Given `-fsanitize`, the linker would look for the library that we do without.
    pub fn links_apart(&self) -> bool {
        matches!(self.checks(), Checks::Indexes | Checks::Containers)
    }

    pub fn link_with_our_checks(&self, executable: &Executable) -> Result<Command> {
        let folder = &executable.folder;
        let language = self.dialect.language;
        let name = if language == Language::C { "checks.c" } else { "checks.cpp" };
        let mut command = self.command(folder)?;
        command
            .args(own_flags(language))
            .args(CONTAINERS)
            .arg("-w")
            .arg(folder.path().join(OBJECT));
        command.arg(folder.write(name, include_bytes!("checks.c"))?);
        self.add_link_flags(&mut command, executable)?;
        Ok(command)
    }

    fn add_link_flags(&self, command: &mut Command, executable: &Executable) -> Result<()> {
        command.arg("-o").args(&executable.command).args(words("LDFLAGS"));
        let toolchain = Toolchain::of(self.dialect.language)?;
        if self.checks() == Checks::Sanitizers && !toolchain.is_clang {
            command.args(GCC_LIBRARIES);
        }
        if toolchain.has_microsoft_linker {
            command.arg(format!("-Wl,/STACK:{}", self.stack));
        } else {
            command.args(cfg!(windows).then(|| format!("-Wl,--stack,{}", self.stack)));
            command.arg("-lm");
        }
        Ok(())
    }

    /// The code that is left after `#if` and `#define`. No header is read, and each `#include` stays.
    pub fn preprocess(&self, source: &Source) -> Result<Source> {
        let mut text = source.bytes.clone();
        for token in tokens(&source.bytes, source.language).iter().filter(|it| it.is_include()) {
            text[token.start] = b'@';
        }
        let language = self.dialect.language;
        let mut command = Toolchain::of(language)?.command();
        command.args(self.dialect.flag).args(own_flags(language));
        command.args(["-DONLINE_JUDGE", "-E", "-P", "-w"]);
        if self.judge.is_some_and(|judge| judge.refuses.contains(&Refusal::WindowsOnly)) {
            command.args(windows_only::AS_ON_LINUX);
        }
        command.args(["-x", if language == Language::C { "c" } else { "c++" }, "-"]);
        let said = toolchain::run(command, without_bom(&text), &toolchain::GUARD)?;
        Ok(Source { bytes: said.text.replace('@', "#").into(), ..source.clone() })
    }
}

fn flags_of(recipe: Recipe, language: Language) -> Vec<&'static str> {
    let mut flags = Vec::new();
    if !recipe.optimise {
        flags.push("-O0");
        // Otherwise a C function that is `inline` has no code to call.
        flags.extend((language == Language::C).then_some("-fgnu89-inline"));
    }
    flags.extend((recipe.checks != Checks::None).then_some(LIBCXX_CONTAINERS));
    match recipe.checks {
        Checks::None => {}
        Checks::Sanitizers => {
            flags.extend(SANITIZERS);
            if language == Language::Cpp {
                flags.extend(CPP_SANITIZERS);
            }
            // These two take the address of a constant, which is what optimising must remove.
            flags.extend(recipe.optimise.then_some("-fno-sanitize=null,alignment"));
        }
        Checks::Indexes => flags.extend([INDEXES].into_iter().chain(CONTAINERS)),
        Checks::Containers => flags.extend(CONTAINERS),
    }
    flags
}
