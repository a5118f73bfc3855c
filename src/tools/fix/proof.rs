//! What an edited source must pass before we show it.

use anyhow::Result;

use super::edit::Edit;
use super::request::Request;
use crate::tools::runner::{Job, Program, Run, Subject};
use crate::tools::stress::Hunt;
use crate::tools::timing;

/// An edited source that has passed.
pub struct Pass {
    pub edits: Vec<Edit>,
    pub program: Program,
    pub cases: usize,
    /// The most that a run used.
    pub memory: u64,
}

pub struct Proof<'a> {
    request: &'a Request<'a>,
    /// Each run that a real build has failed, of the source or of an edit.
    pub failures: Vec<Run>,
    /// Legal inputs of a form that no hunt sends, and that the unchanged source passes.
    other_forms: Vec<Job>,
}

impl<'a> Proof<'a> {
    pub fn new(request: &'a Request<'a>) -> Result<Self> {
        let subject = request.subject;
        let problem = subject.terms.problem;
        let mut other_forms = Vec::new();
        for case in problem.examples() {
            // A file of one case may lack the closing `0`, or the last blank line.
            let usual = Job::of(&[case], &subject.terms);
            let input = problem.text(&usual.cases, true).replace("\n\n", "\n").into_bytes().into();
            let job = Job { input, ..usual.clone() };
            if job.input != usual.input
                && subject.run_job(job.clone(), subject.patience(1))?.passed()
            {
                other_forms.push(job);
            }
        }
        Ok(Self { request, failures: vec![request.failure.clone()], other_forms })
    }

    /// Builds the edited source for real. It must pass those inputs, and then a whole hunt with a seed
    /// that it was not chosen on.
    pub fn prove(&mut self, edits: &[Edit]) -> Result<Option<Pass>> {
        let Request { quick, seed, budget, .. } = *self.request;
        let terms = &self.request.subject.terms;
        let source = self.request.edited(edits);
        let Ok(built) = terms.builder().build_as(&source, quick.dialect)? else { return Ok(None) };
        let program = Program::of(source, built);
        let subject = Subject::new(&program, terms.clone());

        let failed = self.failures.iter().map(|failure| Job::of(&failure.job.cases, terms));
        for job in failed.chain(self.other_forms.iter().cloned()) {
            let time = terms.limits().time * job.cases.len() as u32;
            let mut run = subject.run_job(job, time)?;
            subject.sanitize(&mut run, timing::SANITIZED_RUN)?;
            if !run.passed() {
                return Ok(None);
            }
        }
        let mut hunt = Hunt::new(&subject, seed.wrapping_add(1), budget);
        hunt.stops_at_undefined = true;
        while let Some(failure) = hunt.next_failure(&subject, &|_| {})? {
            // A broken limit counts only if it repeats.
            let is_real = !failure.verdict.is_over_limit()
                || !subject.run_job(failure.job.clone(), failure.limits.time)?.passed();
            if is_real {
                self.failures.push(failure);
                return Ok(None);
            }
        }
        let (cases, memory) = (hunt.coverage.cases, hunt.coverage.memory);
        Ok(Some(Pass { edits: edits.to_vec(), program, cases, memory }))
    }
}
