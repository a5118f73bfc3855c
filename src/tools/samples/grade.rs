//! Taking a program through every sample.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;

use super::check::check;
use super::find::Sample;
use super::report;
use crate::tools::cause::may_be_a_slip;
use crate::tools::compile::{CompileError, Source};
use crate::tools::problem::Problem;
use crate::tools::runner::{Program, Runner, Terms, VERDICTS, Verdict};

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
        self.count(Verdict::Accepted) == self.verdicts.len()
    }

    /// "AC 18  WA 2   TLE 0 ...".
    pub fn counts(&self) -> String {
        let counts = VERDICTS.map(|(verdict, name)| format!("{name} {:<2}", self.count(verdict)));
        counts.join("  ").trim_end().to_owned()
    }

    /// "18 passed, 2 failed".
    pub fn total(&self) -> String {
        let passed = self.count(Verdict::Accepted);
        format!("{passed} passed, {} failed", self.verdicts.len() - passed)
    }

    fn count(&self, verdict: Verdict) -> usize {
        self.verdicts.iter().filter(|&&other| other == verdict).count()
    }
}

impl Grader<'_> {
    /// An empty `command` is the built-in solver.
    pub fn grade_command(&mut self, command: &[OsString]) -> Result<Grade> {
        let Some(name) = command.first() else { return self.grade(None) };
        let prepared = Program::prepare(command, &self.samples[0].1)?;
        self.grade_prepared(name.as_ref(), prepared)
    }

    /// The file is built, and never started as it is.
    pub fn grade_source(&mut self, path: &Path) -> Result<Grade> {
        let prepared = Program::build(Source::read(path)?, &self.samples[0].1)?;
        self.grade_prepared(path, prepared)
    }

    fn grade_prepared(
        &mut self,
        name: &Path,
        prepared: Result<Program, CompileError>,
    ) -> Result<Grade> {
        match prepared {
            Ok(program) => self.grade(Some(program)),
            Err(error) => {
                self.show(|| report::compile_error(name, &error))?;
                let verdicts = vec![Verdict::CompileError; self.samples.len()];
                Ok(Grade { verdicts, first_failure: Some(error.first_error()), ..Grade::default() })
            }
        }
    }

    fn grade(&mut self, program: Option<Program>) -> Result<Grade> {
        let mut grade = Grade::default();
        let (_, first_terms) = &self.samples[0];
        let language = program.as_ref().and_then(Program::language);
        let mut named = HashSet::new();
        let mut memory = 0;
        for (sample, terms) in self.samples {
            let look_for_causes = match self.detail {
                Detail::Counts => false,
                Detail::FirstFailure => grade.first_failure.is_none(),
                Detail::EverySample => true,
            };
            let terms = &Terms { language, ..terms.clone() };
            let mut checked = check(sample, terms, program.as_ref(), look_for_causes)?;
            checked.warnings.drain(..).for_each(&mut self.warn);

            // The compiler's warnings, and each cause, are shown only once.
            let is_failure = |it: &Verdict| !matches!(it, Verdict::Accepted | Verdict::Unjudged);
            if is_failure(&checked.verdict) && !grade.verdicts.iter().any(is_failure) {
                checked.lines.extend(program.iter().flat_map(Program::warnings).cloned());
                let is_for_fix = language.is_some() && may_be_a_slip(&checked.findings);
                grade.to_fix = is_for_fix.then_some(terms.problem);
            }
            checked.findings.retain(|finding| named.insert(finding.cause));
            self.show(|| checked.text(&sample.input))?;

            grade.verdicts.push(checked.verdict);
            grade.unexplained =
                grade.unexplained.or(checked.is_unexplained.then_some(terms.problem));
            if checked.verdict != Verdict::Accepted {
                grade.first_failure.get_or_insert_with(|| checked.brief(&sample.input));
            }
            if matches!(checked.verdict, Verdict::Accepted | Verdict::MemoryLimit) {
                memory = memory.max(checked.memory.unwrap_or(0));
            }
        }
        let terms = Terms { language, ..first_terms.clone() };
        grade.notes = program.map_or(Vec::new(), |program| program.notes(&terms, memory));
        Ok(grade)
    }

    fn show(&self, text: impl Fn() -> String) -> Result<()> {
        if self.detail == Detail::EverySample { (self.print)(&text()) } else { Ok(()) }
    }
}
