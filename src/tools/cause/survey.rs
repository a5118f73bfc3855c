//! Collecting a program's answers to some hundreds of cases. They are the same for every seed.

use anyhow::Result;
use itertools::Itertools;
use log::debug;

use crate::tools::problem::{Case, Problem, survey_cases};
use crate::tools::runner::{Run, Subject};
use crate::tools::text::excerpt;
use crate::tools::timing;

/// How many answers from the batch are checked by running their case alone.
const TRIED_ALONE: usize = 6;
/// A program that answers none of the first few cases is not asked the rest.
const HOPELESS: usize = 12;
/// How many runs of one case the checked build repeats. It repeats every batch.
const REPEATED_WITH_CHECKS: usize = 16;

#[derive(Clone)]
pub struct Reply {
    pub case: Case,
    pub right: Option<usize>,
    /// The program's answer, without any text around it; or else the start of its output.
    pub got: String,
    pub is_wrong: bool,
    pub is_one_line: bool,
}

impl Reply {
    /// What the program answered, if the run had one case and came to its end, and that is clear.
    pub fn of(subject: &Subject, run: &Run) -> Option<Self> {
        let [case] = &run.job.cases[..] else { return None };
        if !run.finished() || run.threw || run.verdict.is_over_limit() || run.is_unclear {
            return None;
        }
        let mut output = run.stdout().to_vec();
        if subject.terms.any_layout {
            output = subject.terms.finder().tidy_up(&output, &run.job.expected);
        }
        Some(reply(subject, case.clone(), output.trim_ascii()))
    }

    /// What the program answered to each case of a batch, if it came to its end and that is clear.
    pub fn all_of(subject: &Subject, run: &Run) -> Option<Vec<Self>> {
        let cases = &run.job.cases;
        let finder = subject.terms.finder();
        if !run.finished() || run.threw || finder.candidates(run.stdout()).len() > cases.len() {
            return None;
        }
        if finder.is_wrong_in_a_sentence(run.stdout(), &run.job.expected) {
            return None;
        }
        let answers = cases.iter().zip(finder.answers(run.stdout(), cases.len())?);
        Some(answers.map(|(case, got)| reply(subject, case.clone(), got.as_bytes())).collect())
    }

    /// Its number, if no route is so short.
    pub fn too_few(&self) -> Option<usize> {
        let got = self.got.parse().ok()?;
        self.right.is_none_or(|right| got < right).then_some(got)
    }

    /// How much its number is above `moves`.
    pub fn excess_over(&self, moves: usize) -> Option<i64> {
        self.got.parse::<i64>().ok()?.checked_sub(moves as i64)
    }

    /// Whether its number, less `offset`, is the length of some route.
    pub fn is_a_route(&self, problem: &dyn Problem, offset: i64) -> bool {
        let moves = self.got.parse::<i64>().ok().and_then(|got| got.checked_sub(offset));
        let moves = moves.and_then(|moves| usize::try_from(moves).ok());
        moves.is_some_and(|moves| problem.graph(&self.case).has_route_of(moves))
    }

    pub fn is_a_longer_route(&self, problem: &dyn Problem, offset: i64) -> bool {
        let excess = self.right.and_then(|right| self.excess_over(right));
        excess > Some(offset) && self.is_a_route(problem, offset)
    }
}

#[derive(Default)]
pub struct Survey {
    /// What the program answers when a case comes alone.
    pub replies: Vec<Reply>,
    /// The runs of one case in which it crashed, or in which we stopped it.
    pub unanswered: Vec<Run>,
    /// Whether many cases in one run gave other answers than alone, or none that we could read.
    pub batch_failed: bool,
    /// The batch up to a case that gets another answer alone. It is empty if none was found.
    pub changed_by_batch: Vec<Case>,
    /// The first run in which a checked build or an exception reported a bad index or the like.
    pub faulty: Option<Run>,
    /// Whether the program was too slow to be asked even the fewest cases.
    pub is_cut_short: bool,
    checked: usize,
}

impl Survey {
    /// Batches give every answer soon, if they can be trusted. Otherwise each case runs alone.
    pub fn take(subject: &Subject, failure: &Run) -> Result<Self> {
        let cases = cases_after(subject.terms.problem, failure);
        let (first, rest) = cases.split_at(HOPELESS);
        let mut survey = Self::default();
        if failure.ran_out() && is_always_late(subject, first)? {
            debug!("there is no survey, since it is late even on easy cases");
            return Ok(survey);
        }
        if let Some(together) = survey.together(subject, &cases)? {
            survey.changed_by_batch = survey.first_changed(subject, &together, &cases[0])?;
            if survey.changed_by_batch.is_empty() {
                return Ok(Self { replies: together, ..survey });
            }
            debug!("each case is asked alone, since one got another answer in a batch");
        }
        survey.batch_failed = !subject.terms.single;

        let started = subject.now();
        survey.ask_each(subject, first.iter())?;
        if !survey.replies.is_empty() {
            let mut asked = HOPELESS;
            let may_ask = |_: &&Case| {
                asked += 1;
                timing::SURVEY.allows(asked - 1, subject.now() - started)
            };
            survey.ask_each(subject, rest.iter().take_while(may_ask))?;
            survey.is_cut_short = asked <= timing::SURVEY.fewest.min(cases.len() - 1);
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
        let spread = wrong.iter().copied().step_by(wrong.len() / TRIED_ALONE + 1);
        for reply in together.iter().filter(|reply| reply.case == *own).chain(spread) {
            let mut run = ask(subject, std::slice::from_ref(&reply.case))?;
            self.look_for_faults(subject, &mut run)?;
            if Reply::of(subject, &run).is_some_and(|alone| alone.got != reply.got) {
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
        let mut replies = Vec::new();
        for batch in cases.chunks(subject.terms.most_cases()) {
            let mut run = subject.run(batch, timing::SURVEY_BATCH + subject.start_up())?;
            let Some(of_batch) = Reply::all_of(subject, &run) else {
                debug!("each case is asked alone, since a batch gave no clear answers");
                return Ok(None);
            };
            self.look_for_faults(subject, &mut run)?;
            replies.extend(of_batch);
        }
        Ok(Some(replies))
    }

    /// Runs each case by itself.
    fn ask_each<'a>(
        &mut self,
        subject: &Subject,
        cases: impl Iterator<Item = &'a Case> + Send,
    ) -> Result<()> {
        let inputs = cases.map(|case| vec![case.clone()]);
        for mut run in subject.run_each(inputs, |cases| ask(subject, cases), |_| false)? {
            let is_large = run.job.largest() == subject.terms.problem.facts().stated_size;
            if run.mismatch.is_some() || is_large {
                self.look_for_faults(subject, &mut run)?;
            }
            match Reply::of(subject, &run) {
                Some(reply) => self.replies.push(reply),
                None if run.finished() && run.is_unclear => {}
                None => self.unanswered.push(run),
            }
        }
        Ok(())
    }

    fn look_for_faults(&mut self, subject: &Subject, run: &mut Run) -> Result<()> {
        let is_alone = run.job.cases.len() == 1;
        let may_repeat = !is_alone || self.checked < REPEATED_WITH_CHECKS;
        if self.faulty.is_none() && may_repeat && !run.verdict.is_over_limit() {
            let repeat = subject.check(run, timing::CHECKED_RUN)?;
            self.checked += usize::from(is_alone && repeat.is_some());
            self.faulty = run.undefined_behaviour().map(|_| run.clone());
        }
        Ok(())
    }
}

/// The failure's own case comes first. But if it ran out of time or memory, we ask only what is easier.
fn cases_after(problem: &'static dyn Problem, failure: &Run) -> Vec<Case> {
    let mut cases = survey_cases(problem).collect_vec();
    if failure.ran_out() {
        let may_be_endless = failure.job.largest() <= problem.small_size();
        cases.retain(|case| case.size <= problem.small_size());
        cases.retain(|case| !may_be_endless || !problem.graph(case).has_cycle());
    } else if let [own] = &failure.job.cases[..] {
        cases.retain(|case| case != own);
        cases.insert(0, own.clone());
    }
    cases
}

/// Such a program would keep us waiting for a batch.
fn is_always_late(subject: &Subject, easy: &[Case]) -> Result<bool> {
    let count = subject.batch_for(timing::BATCH).min(2);
    let run = subject.run(&easy[..count], 2 * subject.patience(2))?;
    Ok(run.ran_out())
}

fn ask(subject: &Subject, cases: &[Case]) -> Result<Run> {
    subject.run(cases, 2 * subject.patience(1))
}

fn reply(subject: &Subject, case: Case, output: &[u8]) -> Reply {
    let right = subject.terms.problem.answer(&case);
    let text = right.map_or(subject.terms.no_route.trim().to_owned(), |moves| moves.to_string());
    let is_wrong = output != text.as_bytes();
    let is_one_line = !output.contains(&b'\n');
    let got = if is_wrong { excerpt(output, 30) } else { text };
    Reply { case, right, got, is_wrong, is_one_line }
}
