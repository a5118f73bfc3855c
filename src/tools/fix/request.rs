//! What `fix` is asked to do.

use super::edit::{Edit, apply};
use crate::tools::cause::Diagnosis;
use crate::tools::compile::{Built, Executable, Source, confined};
use crate::tools::runner::{Program, Subject};
use crate::tools::stress::Budget;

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

    /// A program that runs only this build.
    pub fn program(&self, build: &Executable) -> Program {
        let built = Built { plain: build.without_lines(), sanitized: None, ..self.built.clone() };
        Program::of(self.source.clone(), built)
    }
}
