//! Collecting a program's answers to some hundreds of cases. They are the same for every seed.

use std::slice;
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;

use crate::tools::problem::case::Case;
use crate::tools::problem::telling::telling_cases;
use crate::tools::runner::fault::Kind;
use crate::tools::runner::run::Run;
use crate::tools::runner::subject::Subject;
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
    /// An answer that a case gets alone, and another that it gets after other cases.
    pub changed_by_batch: Option<[String; 2]>,
    /// The first run in which a sanitizer or an exception reported a bad index or the like.
    pub faulty: Option<Run>,
    pub is_cut_short: bool,
    sanitized: usize,
}

impl Survey {
    /// One batch gives every answer at once, if it can be trusted. Otherwise each case runs alone.
    pub fn take(subject: &Subject, failure: &Run, deadline: Duration) -> Result<Self> {
        let own = failure.job.cases.iter().filter(|_| failure.job.cases.len() == 1).cloned();
        let cases = own.chain(telling_cases(subject.terms.problem)).unique().collect_vec();
        let mut survey = Self::default();
        if let Some(together) = survey.together(subject, &cases, deadline)? {
            let wrong = together.iter().filter(|reply| reply.is_wrong).collect_vec();
            let own = together.iter().filter(|reply| reply.case == cases[0]);
            let spread = wrong.iter().copied().step_by(wrong.len() / CHECKED_ALONE + 1);
            for reply in own.chain(spread) {
                let alone = survey.alone(subject, &reply.case)?.filter(|it| it.got != reply.got);
                if let Some(alone) = alone {
                    survey.changed_by_batch = Some([alone.got, reply.got.clone()]);
                    break;
                }
            }
            if survey.changed_by_batch.is_none() {
                return Ok(Self { replies: together, ..survey });
            }
        }
        for (tried, case) in cases.iter().enumerate() {
            if subject.now() > deadline {
                return Ok(Self { is_cut_short: true, ..survey });
            } else if tried == HOPELESS && survey.replies.is_empty() {
                break;
            }
            let reply = survey.alone(subject, case)?;
            survey.replies.extend(reply);
        }
        Ok(survey)
    }

    /// The cases go from small to large. Otherwise a program that reads past floor N would find an
    /// earlier case's numbers there, and we would mistake that for marks that were not cleared.
    fn together(
        &mut self,
        subject: &Subject,
        cases: &[Case],
        deadline: Duration,
    ) -> Result<Option<Vec<Reply>>> {
        if subject.terms.manner.single {
            return Ok(None);
        }
        let cases = cases.iter().cloned().sorted_by_key(|case| case.size).collect_vec();
        let mut run = subject.run(&cases, deadline.saturating_sub(subject.now()) / 3)?;
        let answers = subject.reader().answers(run.stdout(), cases.len());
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

    fn alone(&mut self, subject: &Subject, case: &Case) -> Result<Option<Reply>> {
        let mut run = subject.run(slice::from_ref(case), 2 * subject.patience(1))?;
        if run.verdict.is_over_limit() {
            self.is_cut_short = true;
            return Ok(None);
        }
        if run.mismatch.is_some() || case.size == subject.terms.problem.stated_size {
            self.look_for_faults(subject, &mut run)?;
        }
        let mut output = run.stdout().to_vec();
        if subject.terms.manner.any_layout {
            output = subject.reader().tidy_up(&output, &run.job.expected);
        }
        Ok(run.finished().then(|| reply(subject, case.clone(), output.trim_ascii())))
    }

    fn look_for_faults(&mut self, subject: &Subject, run: &mut Run) -> Result<()> {
        if self.faulty.is_none() && self.sanitized < SANITIZED {
            self.sanitized += usize::from(subject.sanitize(run, timing::SANITIZED_RUN)?.is_some());
            let sign = run.sign_of(Kind::Memory).or(run.sign_of(Kind::Other));
            self.faulty = sign.map(|_| run.clone());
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
