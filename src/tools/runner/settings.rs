//! How the user asked for programs to be judged.

use std::ffi::OsString;
use std::time::Duration;

use anyhow::Result;

use super::program::Program;
use super::terms::{Manner, Terms};
use crate::tools::build::{Builder, CompileError};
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
    pub fn prepare(&self, command: &[OsString]) -> Result<Result<Program, CompileError>> {
        Program::prepare(command, &Builder { judge: self.judge, sanitize: self.sanitize })
    }

    pub fn terms(&self, problem: &'static Problem, language: Option<Language>) -> Terms {
        let usual = Limits::of(self.judge, language);
        let time = self.time.unwrap_or(usual.time);
        let memory = self.memory.unwrap_or(usual.memory);
        Terms {
            problem,
            no_route: problem.no_route_word(self.no_route.as_deref(), self.judge).to_owned(),
            limits: Limits { time, memory },
            manner: Manner::of_judge(self.single || self.judge.is_some_and(|judge| judge.single)),
        }
    }

    /// What a person should know of how `program` was built and run.
    pub fn notes(&self, program: &Program) -> Vec<String> {
        let mut notes: Vec<_> = program.notes().iter().map(ToString::to_string).collect();
        let extra = Limits::allowance(program.language()).memory >> 20;
        let judge = self.judge.filter(|it| it.limits.is_some() && self.memory.is_none());
        if let Some(Judge { title, .. }) = judge.filter(|_| extra > 0) {
            notes.push(format!(
                "the memory limit was {extra} MB above {title}'s, as our runtime is not theirs"
            ));
        }
        notes
    }
}
