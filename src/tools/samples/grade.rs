//! Taking a program through every sample.

use std::collections::HashSet;
use std::ffi::OsString;
use std::mem;

use anyhow::Result;

use super::check::{check_program, check_solver};
use super::checked::{Checked, Fact};
use super::contents::Contents;
use super::find::Sample;
use super::program::Aim;
use super::report::{self, Report};
use crate::tools::compile::warnings::Warning;
use crate::tools::problem::Problem;
use crate::tools::runner::compare::Mismatch;
use crate::tools::runner::program::Program;
use crate::tools::runner::run::Runner;
use crate::tools::runner::subject::Subject;
use crate::tools::runner::terms::Terms;
use crate::tools::runner::verdict::Verdict;
use crate::tools::text::shell;

pub struct Grader<'a> {
    pub samples: &'a [(Sample, Terms)],
    pub detail: Detail,
    /// It gets each result as soon as that is ready.
    pub print: &'a dyn Fn(&str) -> Result<()>,
    pub warn: &'a mut dyn FnMut(String),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Counts,
    FirstFailure,
    EverySample,
}

#[derive(Default)]
pub struct Grade {
    /// One for each sample.
    verdicts: Vec<Verdict>,
    pub notes: Vec<String>,
    /// The first sample that did not pass, or the compiler's first error, in one line.
    pub first_failure: Option<String>,
    /// The problem of the first sample that failed for no known cause.
    pub unexplained: Option<&'static dyn Problem>,
    /// The problem of the first sample that failed, if a slip in a source could be the reason.
    pub to_fix: Option<&'static dyn Problem>,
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
    pub fn solver(&mut self) -> Result<Grade> {
        let mut grade = Grade::default();
        for (sample, terms) in self.samples {
            let contents = &Contents::read(&sample.input, terms)?;
            let checked = check_solver(sample, contents, terms)?;
            self.add(&mut grade, &Report { input: &sample.input, contents, terms }, &checked, &[])?;
        }
        Ok(grade)
    }

    pub fn program(&mut self, command: &[OsString]) -> Result<Grade> {
        let mut grade = Grade::default();
        let program = match Program::prepare(command, &self.samples[0].1)? {
            Ok(program) => program,
            Err(error) => {
                self.show(|| report::compile_error(command[0].as_ref(), &error))?;
                grade.verdicts = vec![Verdict::CompileError; self.samples.len()];
                grade.first_failure = Some(error.first_error());
                return Ok(grade);
            }
        };
        // The warnings, and each cause, are shown only once.
        let mut warnings = program.warnings();
        let mut named = HashSet::new();
        let mut memory = 0;
        let mut has_failed_before = false;
        for (sample, terms) in self.samples {
            let problem = terms.problem;
            let subject =
                Subject::new(&program, Terms { language: program.language(), ..terms.clone() });
            let terms = &subject.terms;
            let contents = &Contents::read(&sample.input, terms)?;
            let aim = match self.detail {
                Detail::EverySample => Aim::Causes,
                Detail::FirstFailure if grade.first_failure.is_none() => Aim::Causes,
                _ => Aim::Verdict,
            };
            let mut checked = check_program(sample, contents, &subject, aim)?;
            let may_be_a_slip = checked.findings.iter().all(|it| it.cause.may_be_a_slip());
            checked.findings.retain(|finding| named.insert(finding.cause));
            let has_failed = !matches!(checked.verdict, Verdict::Accepted | Verdict::Unjudged);
            if has_failed
                && !mem::replace(&mut has_failed_before, true)
                && program.language().is_some()
            {
                grade.to_fix = may_be_a_slip.then_some(problem);
            }
            let warnings = if has_failed { mem::take(&mut warnings) } else { &[] };
            self.add(
                &mut grade,
                &Report { input: &sample.input, contents, terms },
                &checked,
                warnings,
            )?;
            if matches!(checked.verdict, Verdict::Accepted | Verdict::MemoryLimit) {
                memory = memory.max(checked.memory.unwrap_or(0));
            }
            grade.unexplained = grade.unexplained.or(checked.is_unexplained.then_some(problem));
        }
        grade.notes = program
            .notes(&Terms { language: program.language(), ..self.samples[0].1.clone() }, memory);
        Ok(grade)
    }

    fn add(
        &mut self,
        grade: &mut Grade,
        report: &Report,
        checked: &Checked,
        warnings: &[Warning],
    ) -> Result<()> {
        if let Some(warning) = report.warning() {
            (self.warn)(warning);
        }
        if let [
            Fact::SolverFails(Mismatch { only_letter_case: true, expected: Some(word), .. }),
            ..,
        ] = &checked.facts[..]
        {
            (self.warn)(format!(
                "note: only letter case differs; pass --unreachable={}",
                shell::word(word)
            ));
        }
        grade.verdicts.push(checked.verdict);
        if checked.verdict != Verdict::Accepted {
            grade.first_failure.get_or_insert_with(|| report.brief(checked));
        }
        self.show(|| report.text(checked, warnings))
    }

    fn show(&self, text: impl Fn() -> String) -> Result<()> {
        if self.detail == Detail::EverySample { (self.print)(&text()) } else { Ok(()) }
    }
}
