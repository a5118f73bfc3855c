//! What `fix` is asked to do.

use anyhow::Result;
use log::debug;

use super::edit::{Edit, apply};
use crate::tools::cause::Diagnosis;
use crate::tools::compile::{
    Builder, Built, Compiler, ConfinedFolder, Executable, Recipe, Source, confined,
};
use crate::tools::problem::Case;
use crate::tools::runner::{Fault, Job, Program, Run, Runner, Subject, Verdict};
use crate::tools::stress::Budget;

/// A source that fails, its real build, and what `stress` found in that.
pub struct Request<'a> {
    pub source: &'a Source,
    /// The headers and modules that its edits are built with, if those had to be confined.
    pub folder: Option<ConfinedFolder>,
    pub built: &'a Built,
    pub subject: &'a Subject<'a>,
    pub diagnosis: &'a Diagnosis,
    pub seed: u64,
    /// For the hunt that an edited source must pass.
    pub budget: Budget,
    /// It gets the counts of the edits that have been listed, and of those that have been tried.
    pub show_progress: &'a (dyn Fn(usize, usize) + Sync),
}

/// What an edit must do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    Pass,
    /// It may still crash, be late or have undefined behaviour.
    RightAnswers,
}

impl Goal {
    /// Whether an edit must get through the input of this `failure`.
    pub fn counts(self, failure: &Run) -> bool {
        self == Self::Pass || failure.verdict == Verdict::WrongAnswer
    }
}

impl Request<'_> {
    /// The source that is built for these edits.
    pub fn edited(&self, edits: &[Edit]) -> Source {
        let bytes = confined(&apply(&self.source.bytes, edits), self.source.language);
        let folder = self.folder.as_ref().map_or(&self.source.folder, |it| &it.path).clone();
        Source { bytes, folder, ..self.source.clone() }
    }

    /// Whether the source with these edits has a path that we must confine.
    pub fn needs_confining(&self, edits: &[Edit]) -> bool {
        self.folder.is_some() || self.edited(edits).bytes != apply(&self.source.bytes, edits)
    }

    /// Whether the unedited source does something else once it is confined. Then what a confined edit
    /// does says nothing of the file that we would save.
    pub fn is_changed_by_confining(&self) -> Result<bool> {
        if !self.needs_confining(&[]) {
            return Ok(false);
        }
        let terms = &self.subject.terms;
        let builder = Builder { has_checks: false, ..terms.builder() };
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

    /// The bad index that the source has when a move leads far out of bounds. No array is long enough
    /// for that, so a test of the bounds is missing there.
    pub fn missing_bound(&self) -> Result<Option<Fault>> {
        let terms = &self.subject.terms;
        let Some(case) = terms.problem.facts().far_moves else { return Ok(None) };
        let run = self.subject.run(&[Case::parse(case)], 2 * self.subject.patience(1))?;
        Ok(self.subject.checked(run)?.undefined_behaviour().cloned())
    }

    /// A program that runs only this build.
    pub fn program(&self, build: &Executable) -> Program {
        let mut build = build.clone();
        build.names_lines = false;
        Program::of(self.source.clone(), self.built.with_only(build))
    }

    pub fn quick_compiler(&self, recipe: Recipe) -> Compiler {
        self.subject.terms.builder().quick(self.built, recipe)
    }

    /// The recipe for quick builds with no checks. It optimises only if the unchanged source needs that.
    pub fn plain_recipe(&self) -> Result<Recipe> {
        let quickest = Recipe::default();
        if self.quick_compiler(quickest).compile(&self.edited(&[]))?.is_ok() {
            return Ok(quickest);
        }
        debug!("quick builds will optimise, since the unchanged source does not link otherwise");
        let optimising = Recipe { optimise: true, ..quickest };
        self.quick_compiler(optimising).ensure_it_works()?;
        Ok(optimising)
    }
}
