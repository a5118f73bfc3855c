//! What `fix` is asked to do.

use anyhow::Result;

use super::edit::{Edit, apply};
use crate::tools::compile::{
    Builder, Built, Checks, Compiler, Executable, Recipe, Source, confined,
};
use crate::tools::runner::{Job, Program, Runner, Subject};
use crate::tools::stress::{Budget, Diagnosis};

/// A source that fails, its real build, and what `stress` found in that.
pub struct Request<'a> {
    pub source: &'a Source,
    pub built: &'a Built,
    pub subject: &'a Subject<'a>,
    pub diagnosis: &'a Diagnosis,
    pub seed: u64,
    /// For the hunt that an edited source must pass.
    pub budget: Budget,
    /// For a progress bar: this many more edits are waiting, and this many more have been tried.
    pub listed: &'a (dyn Fn(usize) + Sync),
    pub tried: &'a (dyn Fn(usize) + Sync),
}

impl Request<'_> {
    /// The source that is built for these edits.
    pub fn edited(&self, edits: &[Edit]) -> Source {
        let bytes = confined(&apply(&self.source.bytes, edits), self.source.language);
        Source { bytes, ..self.source.clone() }
    }

    /// Whether the source with these edits has a path that we must confine.
    pub fn needs_confining(&self, edits: &[Edit]) -> bool {
        self.edited(edits).bytes != apply(&self.source.bytes, edits)
    }

    /// Whether the unedited source does something else once it is confined. Then what a confined edit
    /// does says nothing of the file that we would save.
    pub fn is_changed_by_confining(&self) -> Result<bool> {
        if !self.needs_confining(&[]) {
            return Ok(false);
        }
        let terms = &self.subject.terms;
        let builder = Builder { sanitize: false, ..terms.builder() };
        let Ok(built) = builder.build_as(&self.edited(&[]), self.built.dialect)? else {
            return Ok(true);
        };
        let confined = self.program(&built.plain);
        let examples = terms.problem.examples().map(|case| Job::of(&[case], terms));
        for job in examples.into_iter().chain([self.diagnosis.failure.job.clone()]) {
            let time = terms.limits().time;
            let before = self.subject.run_job(job.clone(), time)?;
            let after = confined.run(job, terms, time)?;
            let is_alike = before.outcome.read_stdin == after.outcome.read_stdin
                && before.finished() == after.finished()
                && (!before.finished() || before.stdout() == after.stdout());
            if !is_alike {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A program that runs only this build.
    pub fn program(&self, build: &Executable) -> Program {
        Program::of(self.source.clone(), self.built.with_only(build.without_lines()))
    }

    /// A compiler for quick builds with no checks. It optimises only if the unchanged source needs that.
    pub fn plain_compiler(&self) -> Result<Compiler> {
        let builder = self.subject.terms.builder();
        let [quickest, optimising] = [false, true]
            .map(|optimise| builder.quick(self.built, Recipe { checks: Checks::None, optimise }));
        if quickest.compile(&self.edited(&[]))?.is_ok() {
            return Ok(quickest);
        }
        optimising.ensure_it_works()?;
        Ok(optimising)
    }
}
