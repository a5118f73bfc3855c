//! How the user asked for programs to be judged.

use std::ffi::OsString;
use std::time::Duration;

use anyhow::Result;

use super::program::Program;
use super::terms::{Manner, Terms};
use crate::tools::compile::source::Source;
use crate::tools::compile::{Builder, CompileError};
use crate::tools::language::Language;
use crate::tools::problem::Problem;
use crate::tools::problem::judge::Judge;
use crate::tools::process::Limits;

/// What is set here wins over the judge, and gets no allowance for the language.
pub struct Settings {
    pub judge: Option<&'static Judge>,
    pub time: Option<Duration>,
    pub memory: Option<u64>,
    pub single: bool,
    pub sanitize: bool,
    pub no_route: Option<String>,
}

impl Settings {
    /// Builds `command` if it is a source file. It must not be empty.
    pub fn prepare(&self, command: &[OsString]) -> Result<Result<Program, CompileError>> {
        let Some(source) = Source::named_by(command)? else {
            return Ok(Ok(Program::Command(command.to_vec())));
        };
        Ok(self.builder(source.language).build(&source)?.map(|built| Program::of(source, built)))
    }

    pub fn builder(&self, language: Language) -> Builder {
        let stack = self.limits(Some(language)).stack();
        Builder { judge: self.judge, sanitize: self.sanitize, stack }
    }

    fn limits(&self, language: Option<Language>) -> Limits {
        let usual = Limits::of(self.judge, language);
        Limits {
            time: self.time.unwrap_or(usual.time),
            memory: self.memory.unwrap_or(usual.memory),
        }
    }

    pub fn terms(&self, problem: &'static dyn Problem, language: Option<Language>) -> Terms {
        Terms {
            problem,
            no_route: problem.no_route_word(self.no_route.as_deref(), self.judge).to_owned(),
            limits: self.limits(language),
            minds_tabs: self.judge.is_some_and(|judge| judge.minds_tabs),
            manner: Manner::of_judge(self.single || self.judge.is_some_and(|judge| judge.single)),
        }
    }

    /// What a person should know of how `program` was built and run. `memory` is the most that it used
    /// in a run that passed, or that failed for its memory.
    pub fn notes(&self, program: &Program, memory: u64) -> Vec<String> {
        let mut notes = program.notes();
        let extra = Limits::allowance(program.language()).memory;
        let needed_extra = extra > 0 && memory + extra > self.limits(program.language()).memory;
        let judge = self.judge.filter(|it| it.limits.is_some() && self.memory.is_none());
        if let Some(Judge { title, .. }) = judge.filter(|_| needed_extra) {
            notes.push(format!(
                "it used more memory than {title} allows. Our limit is {} MB higher, as our runtime \
                 is not theirs",
                extra >> 20
            ));
        }
        notes
    }
}
