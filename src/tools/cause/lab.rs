//! All that a detector may look at.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use anyhow::Result;
use log::debug;

use super::finding::Finding;
use super::survey::Survey;
use crate::tools::problem::Case;
use crate::tools::runner::{Fault, FaultKind, Run, Subject, Terms};
use crate::tools::timing;

const FEW_CASES: usize = 10;

/// What an experiment asks, in the words of the trace, and that experiment.
pub type Detector = (&'static str, fn(&Lab) -> Result<Option<Finding>>);

#[derive(Clone)]
pub struct Lab<'a> {
    pub subject: &'a Subject<'a>,
    pub failure: &'a Run,
    /// The problem's examples. They are the same for every seed, so the causes are too.
    pub examples: [Case; 3],
    /// It has no replies until it is taken.
    pub survey: &'a Survey,
    /// A fault that the program also has where its answer is right and quick.
    pub harmless: Option<Fault>,
}

impl<'a> Lab<'a> {
    pub fn new(subject: &'a Subject<'a>, failure: &'a Run) -> Self {
        static NOT_TAKEN: LazyLock<Survey> = LazyLock::new(Survey::default);
        let examples = subject.terms.problem.examples();
        Self { subject, failure, examples, survey: &NOT_TAKEN, harmless: None }
    }

    pub fn terms(&self) -> Terms {
        self.subject.terms.clone()
    }

    /// As many of the examples as the judge would send at once.
    pub fn examples_for_a_run(&self) -> &[Case] {
        if self.subject.terms.single { &self.examples[..1] } else { &self.examples }
    }

    /// A run on a few small cases.
    pub fn probe(&self, terms: &Terms, cases: &[Case]) -> Result<Run> {
        let subject = self.subject.with(terms.clone());
        let time = timing::probe(subject.start_up()).min(subject.terms.limits().time);
        subject.run(cases, time)
    }

    /// A probe of one case.
    pub fn alone(&self, case: &Case) -> Result<Run> {
        self.probe(&self.subject.terms, std::slice::from_ref(case))
    }

    /// A probe of each case of `run`. There are none unless it has a few.
    pub fn each_alone(&self, run: &Run) -> Result<Vec<Run>> {
        if !(2..=FEW_CASES).contains(&run.job.cases.len()) {
            return Ok(Vec::new());
        }
        run.job.cases.iter().map(|case| self.alone(case)).collect()
    }

    /// A probe of one case, with what the checked build finds.
    pub fn checked(&self, case: &Case) -> Result<Run> {
        self.subject.checked(self.alone(case)?)
    }

    /// With an unset variable, one run proves little, so some experiments are repeated. The number of
    /// rounds is within `count`, and is smaller for a slow program.
    pub fn rounds(&self, count: RangeInclusive<usize>) -> impl Iterator<Item = usize> {
        let (fewest, most) = count.into_inner();
        let until = self.subject.now() + timing::REPEATING;
        (0..most).take_while(move |&round| round < fewest || self.subject.now() < until)
    }

    pub fn first_that_fits(&self, detectors: &[Detector]) -> Result<Option<Finding>> {
        for (question, detect) in detectors {
            if let Some(finding) = traced(question, detect(self)?) {
                return Ok(Some(finding));
            }
        }
        Ok(None)
    }

    /// Whether no checked build objects to `run`, but for the harmless fault. Undefined behaviour can
    /// imitate most other mistakes.
    pub fn is_sound(&self, run: &Run) -> bool {
        let Some(fault) = &run.fault else { return true };
        fault.kind == FaultKind::Recursion
            || self.harmless.as_ref().is_some_and(|it| it.is_like(fault))
    }
}

/// Tells the trace whether an experiment that asks this `question` has `found` anything.
pub fn traced<T>(question: &str, found: Option<T>) -> Option<T> {
    debug!("{question} {}", if found.is_some() { "Yes." } else { "No." });
    found
}
