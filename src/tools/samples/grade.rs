//! Taking a program through every sample.

use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;

use super::check::judge_sample;
use super::contents::Form;
use super::find::Sample;
use super::report::{self, SampleResult};
use crate::tools::cause::{Diagnosis, Finding};
use crate::tools::compile::{CompileError, Source};
use crate::tools::problem::{Case, Problem};
use crate::tools::runner::{Program, Subject, Terms, VERDICTS, Verdict};
use crate::tools::stress::{self, Budget, Coverage, Draw};
use crate::tools::text::path_name;
use crate::tools::timing;

/// With a fixed seed, the same program always gets the same causes.
const SEED: u64 = 1;

type Diagnose<'a> = &'a dyn Fn(&Subject, &Draw) -> Result<(Coverage, Option<Diagnosis>)>;

pub struct Grader<'a> {
    pub samples: &'a [(Sample, Terms)],
    pub detail: Detail,
    /// It gets each result as soon as that is ready.
    pub print: &'a dyn Fn(&str) -> Result<()>,
    pub warn: &'a mut dyn FnMut(String),
    /// It runs `stress`, and may show its progress.
    pub diagnose: Diagnose<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Counts,
    ScoreAndReason,
    EverySample,
}

#[derive(Default)]
pub struct Grade {
    /// One for each sample.
    verdicts: Vec<Verdict>,
    pub notes: Vec<String>,
    pub blind_spot: Option<&'static str>,
    /// In one line, what went wrong on the sample that tells most.
    pub failure: Option<String>,
    pub findings: Vec<Finding>,
    /// The terms under which it fails, if a slip in a source could be the reason.
    pub to_fix: Option<Terms>,
}

impl Grade {
    pub fn passed(&self) -> bool {
        self.count(Verdict::Accepted) == self.verdicts.len()
    }

    /// Each verdict but `AC` that it got, and on how many samples.
    pub fn failed_verdicts(&self) -> Vec<(Verdict, usize)> {
        let counts = VERDICTS.into_iter().map(|(verdict, _)| (verdict, self.count(verdict)));
        counts.filter(|&(verdict, count)| verdict != Verdict::Accepted && count > 0).collect()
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

    /// " 8/20".
    pub fn score(&self) -> String {
        let all = self.verdicts.len().to_string();
        format!("{:1$}/{all}", self.count(Verdict::Accepted), all.len())
    }

    fn count(&self, verdict: Verdict) -> usize {
        self.verdicts.iter().filter(|&&other| other == verdict).count()
    }
}

impl<'a> Grader<'a> {
    /// An empty `command` is the built-in solver.
    pub fn grade_command(
        &mut self,
        command: &[OsString],
        problem: Option<&dyn Problem>,
    ) -> Result<Grade> {
        let Some(name) = command.first() else { return self.grade(None, problem) };
        let prepared = Program::prepare(command, &self.samples[0].1)?;
        self.grade_prepared(name.as_ref(), prepared, problem)
    }

    /// The file is built, and never started as it is.
    pub fn grade_source(&mut self, path: &Path, problem: Option<&dyn Problem>) -> Result<Grade> {
        let prepared = Program::build(Source::read(path)?, &self.samples[0].1)?;
        self.grade_prepared(path, prepared, problem)
    }

    fn grade_prepared(
        &mut self,
        name: &Path,
        prepared: Result<Program, CompileError>,
        problem: Option<&dyn Problem>,
    ) -> Result<Grade> {
        match prepared {
            Ok(program) => self.grade(Some(&program), problem),
            Err(error) => {
                self.show(&report::compile_error(name, &error))?;
                let verdicts = vec![Verdict::CompileError; self.samples_of(problem).len()];
                let failure = Some(error.first_error());
                Ok(Grade { verdicts, failure, ..Grade::default() })
            }
        }
    }

    /// With no `problem`, that is all of them.
    fn samples_of(&self, problem: Option<&dyn Problem>) -> Vec<&'a (Sample, Terms)> {
        let is_wanted = |terms: &Terms| problem.is_none_or(|it| it.name() == terms.problem.name());
        self.samples.iter().filter(|(_, terms)| is_wanted(terms)).collect()
    }

    fn grade(&mut self, program: Option<&Program>, problem: Option<&dyn Problem>) -> Result<Grade> {
        let language = program.and_then(Program::language);
        let mut grade = Grade::default();
        let mut failures = Vec::new();
        let mut memory = 0;
        let mut forms = Vec::new();
        let mut with_details = self.detail == Detail::EverySample;
        let mut detail_lines = 0;
        for (sample, terms) in self.samples_of(problem) {
            let terms = Terms { language, ..terms.clone() };
            let mut result = judge_sample(sample, &terms, program, with_details)?;
            result.warnings.drain(..).for_each(&mut self.warn);
            if self.detail == Detail::EverySample {
                let text = result.text(&sample.input, with_details);
                detail_lines += text.matches('\n').count();
                (self.print)(&text)?;
            }
            // The details of one failure are enough, and more would push the cause out of sight.
            with_details &= matches!(result.verdict, Verdict::Accepted | Verdict::Unjudged);
            grade.verdicts.push(result.verdict);
            forms.push(result.form);
            grade.notes.extend(result.note.take().filter(|note| !grade.notes.contains(note)));
            if matches!(result.verdict, Verdict::Accepted | Verdict::MemoryLimit) {
                memory = memory.max(result.memory.unwrap_or(0));
            }
            if result.verdict != Verdict::Accepted {
                failures.push((sample, terms, result));
            }
        }

        if let Some((sample, terms, result)) = failures.into_iter().min_by_key(|it| rank(&it.2)) {
            grade.failure = Some(format!("{}: {}", path_name(&sample.input), result.summary));
            if let (Some(program), Some(cases)) = (program, result.failed_cases)
                && self.detail != Detail::Counts
            {
                let subject = Subject::new(program, in_the_form_of(&forms, terms));
                self.look_for_causes(&subject, cases, detail_lines, &mut grade)?;
            }
        }
        let terms = Terms { language, ..self.samples[0].1.clone() };
        grade.notes.extend(program.iter().flat_map(|program| program.own_notes(&terms, memory)));
        grade.blind_spot = program.and_then(Program::blind_spot);
        Ok(grade)
    }

    /// Does as `stress` does, but begins with the `cases` that have failed. The report shares its
    /// screen with the `detail_lines` that were shown for them.
    fn look_for_causes(
        &self,
        subject: &Subject,
        mut cases: Vec<Case>,
        detail_lines: usize,
        grade: &mut Grade,
    ) -> Result<()> {
        let Terms { problem, language, .. } = subject.terms;
        cases.retain(|case| case.size <= problem.facts().stated_size);
        let draw = Draw { seed: SEED, budget: Budget::Within(timing::HUNT), first: cases };
        let (coverage, Some(diagnosis)) = (self.diagnose)(subject, &draw)? else {
            grade.notes.push("it fails no input that we made, so no cause is named".to_owned());
            return subject.runner.warnings().iter().try_for_each(|line| self.show(line));
        };
        let report = stress::report(&diagnosis, &coverage, subject, SEED, detail_lines);
        let text = report.short_text(&diagnosis.failure.job.input);
        self.show(&format!("To find the cause, it was run on more cases:\n\n{text}"))?;
        if language.is_some() && diagnosis.may_be_a_slip() {
            grade.to_fix = Some(subject.terms.clone());
        }
        grade.findings = diagnosis.findings;
        Ok(())
    }

    fn show(&self, text: &str) -> Result<()> {
        if self.detail == Detail::EverySample { (self.print)(text) } else { Ok(()) }
    }
}

/// With no judge, the samples are all that tells how input comes.
fn in_the_form_of(samples: &[Form], mut terms: Terms) -> Terms {
    if terms.judge.is_none() && samples.iter().all(|form| !form.is_closed) {
        terms.closing_zero = false;
        terms.single |= samples.iter().all(|form| form.cases <= 1);
    }
    terms
}

/// The failure that tells most has the lowest rank: one on a sound sample, and one worse than `UB`.
fn rank(result: &SampleResult) -> (bool, bool) {
    (result.failed_cases.is_none(), result.verdict.has_right_answers())
}
