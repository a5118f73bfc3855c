//! All that a detector may look at.

use std::time::Duration;

use anyhow::Result;

use super::fit::Fit;
use super::survey::Survey;
use crate::tools::problem::case::Case;
use crate::tools::process::{Crash, Ending};
use crate::tools::runner::fault::Kind;
use crate::tools::runner::run::Run;
use crate::tools::runner::subject::{Subject, Trial};
use crate::tools::runner::terms::{Limits, Manner};
use crate::tools::timing;

pub struct Lab<'a> {
    pub subject: &'a Subject<'a>,
    pub failure: &'a Trial,
    /// The problem's examples. They are the same for every seed, so the causes are too.
    pub examples: [Case; 3],
    /// When experiments must end. `test` has no time for them.
    pub deadline: Option<Duration>,
    /// It is empty without a deadline, and for a program that has to be stopped.
    pub survey: Survey,
    pub fit: Option<Fit>,
}

impl<'a> Lab<'a> {
    pub fn new(
        subject: &'a Subject<'a>,
        failure: &'a Trial,
        deadline: Option<Duration>,
    ) -> Result<Self> {
        let survey = match deadline {
            Some(deadline) if !ran_out(&failure.run) => Survey::take(subject, failure, deadline)?,
            _ => Survey::default(),
        };
        let fit = Fit::best(&subject.terms, &survey.replies);
        let examples = subject.terms.problem.examples.map(Case::parse);
        Ok(Self { subject, failure, examples, deadline, survey, fit })
    }

    pub fn manner(&self) -> Manner {
        self.subject.terms.manner
    }

    /// As many of the examples as the judge would send at once.
    pub fn examples_for_a_run(&self) -> &[Case] {
        if self.manner().single { &self.examples[..1] } else { &self.examples }
    }

    /// A run on a few small cases. Unless we know that the program hangs, a late run gets a second
    /// and longer try, since the machine may be busy.
    pub fn probe(&self, manner: Manner, cases: &[Case]) -> Result<Trial> {
        let subject = self.subject.with(manner);
        let time = timing::probe(subject.start_up()).min(subject.terms.limits.time);
        let trial = subject.run(cases, time)?;
        let is_doubtful =
            trial.run.outcome.ending == Ending::TimedOut && !ran_out(&self.failure.run);
        if is_doubtful { subject.run(cases, 3 * time) } else { Ok(trial) }
    }

    /// A probe of one case.
    pub fn alone(&self, case: &Case) -> Result<Trial> {
        self.probe(self.manner(), std::slice::from_ref(case))
    }

    /// The failure's run, and then the survey's first that crashed or had undefined behaviour.
    pub fn runs(&self) -> impl Iterator<Item = &Run> {
        [&self.failure.run].into_iter().chain(&self.survey.faulty)
    }

    /// Whether no sanitizer has objected. Undefined behaviour can imitate most other mistakes.
    pub fn is_sound(&self) -> bool {
        self.runs().all(|run| run.fault.as_ref().is_none_or(|it| it.kind == Kind::Recursion))
    }
}

/// Whether the program ran out of time, memory, stack or room for output.
pub fn ran_out(run: &Run) -> bool {
    let has_full_stack = matches!(&run.outcome.ending, Ending::Crashed(how)
        if *how == Crash::StackOverflow || run.outcome.memory >= Limits::LARGEST_STACK);
    run.verdict.is_over_limit()
        || run.outcome.ending == Ending::Flooded
        || has_full_stack
        || run.sign_of(Kind::NoMemory).or(run.sign_of(Kind::Recursion)).is_some()
}
