//! Collecting a program's answers to some hundreds of cases. They are the same for every seed.

use std::iter::once;

use anyhow::Result;
use itertools::Itertools;

use crate::tools::problem::{Case, telling_cases};
use crate::tools::runner::{Run, Subject};
use crate::tools::text::excerpt;
use crate::tools::timing;

/// How many answers from the batch are checked by running their case alone.
const CHECKED_ALONE: usize = 6;
/// A program that answers none of the first few cases is not asked the rest.
const HOPELESS: usize = 12;
/// How many runs the sanitized build repeats.
const SANITIZED: usize = 16;

pub struct Reply {
    pub case: Case,
    pub right: Option<usize>,
    /// The program's answer, without any text around it; or else the start of its output.
    pub got: String,
    pub is_wrong: bool,
    pub is_one_line: bool,
}

#[derive(Default)]
pub struct Survey {
    /// What the program answers when a case comes alone. A case that crashes it is left out.
    pub replies: Vec<Reply>,
    /// The batch up to a case that gets another answer alone. It is empty if none was found.
    pub changed_by_batch: Vec<Case>,
    /// The first run in which a sanitizer or an exception reported a bad index or the like.
    pub faulty: Option<Run>,
    /// Whether the program was too slow to be asked even the fewest cases.
    pub is_cut_short: bool,
    sanitized: usize,
}

impl Survey {
    /// One batch gives every answer at once, if it can be trusted. Otherwise each case runs alone.
    pub fn take(subject: &Subject, failure: &Run) -> Result<Self> {
        if failure.ran_out() {
            return Ok(Self::default());
        }
        let own = failure.job.cases.iter().filter(|_| failure.job.cases.len() == 1).cloned();
        let cases = own.chain(telling_cases(subject.terms.problem)).unique().collect_vec();
        let mut survey = Self::default();
        if let Some(together) = survey.together(subject, &cases)? {
            survey.changed_by_batch = survey.first_changed(subject, &together, &cases[0])?;
            if survey.changed_by_batch.is_empty() {
                return Ok(Self { replies: together, ..survey });
            }
        }

        let started = subject.now();
        let (first, rest) = cases.split_at(HOPELESS);
        survey.replies = survey.alone(subject, first.iter())?;
        if !survey.replies.is_empty() {
            let mut asked = HOPELESS..;
            let may_ask = |_: &&Case| {
                asked
                    .next()
                    .is_some_and(|asked| timing::SURVEY.allows(asked, subject.now() - started))
            };
            let replies = survey.alone(subject, rest.iter().take_while(may_ask))?;
            survey.replies.extend(replies);
            survey.is_cut_short = asked.start <= timing::SURVEY.fewest;
        }
        Ok(survey)
    }

    /// Runs the failure's `own` case alone, and some that were wrong in the batch.
    fn first_changed(
        &mut self,
        subject: &Subject,
        together: &[Reply],
        own: &Case,
    ) -> Result<Vec<Case>> {
        let wrong = together.iter().filter(|reply| reply.is_wrong).collect_vec();
        let spread = wrong.iter().copied().step_by(wrong.len() / CHECKED_ALONE + 1);
        for reply in together.iter().filter(|reply| reply.case == *own).chain(spread) {
            let alone = self.alone(subject, once(&reply.case))?.pop();
            if alone.is_some_and(|alone| alone.got != reply.got) {
                let cases = together.iter().map(|reply| reply.case.clone());
                return Ok(cases.take_while_inclusive(|case| *case != reply.case).collect());
            }
        }
        Ok(Vec::new())
    }

    /// The cases go from small to large. Otherwise a program that reads past floor N would find an
    /// earlier case's numbers there, and we would mistake that for marks that were not cleared.
    fn together(&mut self, subject: &Subject, cases: &[Case]) -> Result<Option<Vec<Reply>>> {
        if subject.terms.single {
            return Ok(None);
        }
        let cases = cases.iter().cloned().sorted_by_key(|case| case.size).collect_vec();
        let mut run = subject.run(&cases, timing::SURVEY_BATCH + subject.start_up())?;
        let answers = subject.terms.finder().answers(run.stdout(), cases.len());
        let Some(answers) = answers.filter(|_| run.finished()) else { return Ok(None) };
        self.look_for_faults(subject, &mut run)?;
        Ok(Some(
            cases
                .into_iter()
                .zip(answers)
                .map(|(case, got)| reply(subject, case, got.as_bytes()))
                .collect(),
        ))
    }

    /// Runs each case by itself. One that crashes the program, or makes it late, gets no reply.
    fn alone<'a>(
        &mut self,
        subject: &Subject,
        cases: impl Iterator<Item = &'a Case> + Send,
    ) -> Result<Vec<Reply>> {
        let inputs = cases.map(|case| vec![case.clone()]);
        let runs =
            subject.run_each(inputs, |it| subject.run(it, 2 * subject.patience(1)), |_| false)?;
        let mut replies = Vec::new();
        for mut run in runs.into_iter().filter(|run| !run.verdict.is_over_limit()) {
            if run.mismatch.is_some()
                || run.job.largest() == subject.terms.problem.facts().stated_size
            {
                self.look_for_faults(subject, &mut run)?;
            }
            let mut output = run.stdout().to_vec();
            if subject.terms.any_layout {
                output = subject.terms.finder().tidy_up(&output, &run.job.expected);
            }
            if run.finished() {
                replies.push(reply(subject, run.job.cases[0].clone(), output.trim_ascii()));
            }
        }
        Ok(replies)
    }

    fn look_for_faults(&mut self, subject: &Subject, run: &mut Run) -> Result<()> {
        if self.faulty.is_none() && self.sanitized < SANITIZED {
            self.sanitized += usize::from(subject.sanitize(run, timing::SANITIZED_RUN)?.is_some());
            self.faulty = run.undefined_behaviour().map(|_| run.clone());
        }
        Ok(())
    }
}

fn reply(subject: &Subject, case: Case, output: &[u8]) -> Reply {
    let right = subject.terms.problem.answer(&case);
    let text = right.map_or(subject.terms.no_route.trim().to_owned(), |moves| moves.to_string());
    let is_wrong = output != text.as_bytes();
    let is_one_line = !output.contains(&b'\n');
    let got = if is_wrong { excerpt(output, 30) } else { text };
    Reply { case, right, got, is_wrong, is_one_line }
}
