//! Taking a program through every sample.

use std::collections::HashSet;
use std::ffi::OsString;
use std::mem;

use anyhow::Result;

use super::check::{check_program, check_solver};
use super::contents::Contents;
use super::find::Sample;
pub use super::program::Aim;
use super::report::{self, Report};
use crate::tools::problem::Problem;
use crate::tools::runner::run::Runner;
use crate::tools::runner::settings::Settings;
use crate::tools::runner::subject::Subject;
use crate::tools::runner::verdict::Verdict;

pub struct Grader<'a> {
    pub samples: &'a [(Sample, &'static Problem)],
    pub settings: &'a Settings,
    /// Gets the report on each sample, as soon as it is ready.
    pub print: &'a dyn Fn(&str) -> Result<()>,
}

#[derive(Default)]
pub struct Grade {
    /// One for each sample.
    verdicts: Vec<Verdict>,
    pub notes: Vec<String>,
    /// The problem of the first sample that failed for no known cause.
    pub unexplained: Option<&'static Problem>,
}

impl Grade {
    pub fn passed(&self) -> bool {
        self.verdicts.iter().all(|&verdict| verdict == Verdict::Accepted)
    }

    pub fn counts(&self) -> String {
        report::counts(&self.verdicts)
    }

    pub fn total(&self) -> String {
        report::total(&self.verdicts)
    }
}

impl Grader<'_> {
    pub fn solver(&self) -> Result<Grade> {
        let mut grade = Grade::default();
        for (sample, problem) in self.samples {
            let terms = &self.settings.terms(problem, None);
            let contents = &Contents::read(&sample.input, terms)?;
            let checked = check_solver(sample, contents, terms)?;
            (self.print)(&Report { input: &sample.input, contents, terms }.text(&checked, &[]))?;
            grade.verdicts.push(checked.verdict);
        }
        Ok(grade)
    }

    pub fn program(&self, command: &[OsString], aim: Aim) -> Result<Grade> {
        let mut grade = Grade::default();
        let program = match self.settings.prepare(command)? {
            Ok(program) => program,
            Err(error) => {
                (self.print)(&report::compile_error(command[0].as_ref(), &error))?;
                grade.verdicts = vec![Verdict::CompileError; self.samples.len()];
                return Ok(grade);
            }
        };
        // The warnings, and each cause, are shown only once.
        let mut warnings = program.warnings();
        let mut memory = 0;
        let mut named = HashSet::new();
        for &(ref sample, problem) in self.samples {
            let subject = Subject::new(&program, self.settings.terms(problem, program.language()));
            let terms = &subject.terms;
            let contents = &Contents::read(&sample.input, terms)?;
            let mut checked = check_program(sample, contents, &subject, aim)?;
            checked.findings.retain(|finding| named.insert(finding.cause));
            let has_failed = !matches!(checked.verdict, Verdict::Accepted | Verdict::Unjudged);
            let warnings = if has_failed { mem::take(&mut warnings) } else { &[] };
            (self.print)(
                &Report { input: &sample.input, contents, terms }.text(&checked, warnings),
            )?;
            grade.verdicts.push(checked.verdict);
            if matches!(checked.verdict, Verdict::Accepted | Verdict::MemoryLimit) {
                memory = memory.max(checked.memory.unwrap_or(0));
            }
            grade.unexplained = grade.unexplained.or(checked.is_unexplained.then_some(problem));
        }
        grade.notes = self.settings.notes(&program, memory);
        Ok(grade)
    }
}
