//! What `fix` is asked to do, and the builds that it makes of the source.

use anyhow::{Context, Result};

use super::edit::{Edit, apply};
use super::screen::Screen;
use crate::tools::compile::{Built, Compiler, Executable, Source, confined};
use crate::tools::runner::{Program, Run, Subject};
use crate::tools::stress::Budget;

/// A source that fails, and how to look for its fix.
pub struct Request<'a> {
    pub source: &'a Source,
    /// For the builds that only rule edits out.
    pub quick: Compiler,
    /// The source's real build, and a small input that it fails.
    pub subject: &'a Subject<'a>,
    pub failure: &'a Run,
    /// False if the cause calls for new code. Then a rare edit could only hide it.
    pub may_be_a_slip: bool,
    pub seed: u64,
    /// For the hunt that an edited source must pass.
    pub budget: Budget,
    /// It is told how many edits have been tried, and how many are listed so far.
    pub progress: &'a (dyn Fn(usize, usize) + Sync),
}

impl Request<'_> {
    /// The source that is built for these edits.
    pub fn edited(&self, edits: &[Edit]) -> Source {
        let bytes = confined(&apply(&self.source.bytes, edits), self.source.language);
        Source { bytes, ..self.source.clone() }
    }

    pub fn screen(&self, failures: &[Run]) -> Result<Screen> {
        // With a bad index in the program, many edits would pass a plain build by luck.
        let sanitize = self.subject.terms.sanitize
            && failures.iter().any(|it| it.fault.is_some() && !it.ran_out());
        let build = self.quick.sanitized(sanitize).compile(&self.edited(&[]))?.ok();
        let build =
            build.context("cannot try any edit: the source does not compile without `-O2`")?;
        Screen::new(self.subject, failures, &self.quick_program(build), sanitize, self.seed)
    }

    pub fn quick_program(&self, build: Executable) -> Program {
        Program::of(self.source.clone(), Built::quick(build, self.quick.dialect))
    }
}
