//! Collecting a program's answers to some hundreds of fresh cases.

use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;
use rand::SeedableRng;

use crate::cause::layout::{Reader, squash};
use crate::problem::Problem;
use crate::problem::case::Case;
use crate::problem::generator::Generator;
use crate::problem::shape::{Rng, Shape};
use crate::runner::subject::{Subject, Trial};
use crate::runner::verdict::Verdict;

const CASES: usize = 400;
const BATCH: usize = 100;
/// How many cases are run alone too, when the batches have given every answer.
const CHECKED_ALONE: usize = 24;
/// The failing input's own cases come first, unless there are more than this.
const MOST_KEPT: usize = 20;

pub struct Reply {
    pub case: Case,
    pub right: Option<usize>,
    /// The program's answer, without any text around it. `None` if it crashed.
    pub got: Option<String>,
}

#[derive(Default)]
pub struct Survey {
    pub replies: Vec<Reply>,
    /// Whether some output had more in it than an answer a line.
    pub is_untidy: bool,
    /// How many cases get another answer in a batch than alone. The replies are those given alone.
    pub changed_by_batch: usize,
    /// Whether every batch gave as many answers as it had cases.
    pub batches_are_whole: bool,
}

pub fn survey(
    subject: &mut Subject,
    failure: &Trial,
    seed: u64,
    deadline: Duration,
) -> Result<Survey> {
    let (problem, reader) = (subject.terms.problem, Reader::new(&subject.terms.no_route));
    let own = failure.cases.iter().filter(|_| failure.cases.len() <= MOST_KEPT).cloned();
    let cases = own.chain(fresh_cases(problem, seed)).take(CASES).collect_vec();
    let mut survey = Survey { batches_are_whole: true, ..Survey::default() };
    let stop_after = |subject: &Subject, cases: usize| {
        let left = deadline.saturating_sub(subject.now());
        (left > subject.start_up()).then(|| (2 * subject.patience(cases)).min(left))
    };

    let (mut together, mut first_batch) = (vec![None; cases.len()], Vec::new());
    let batches = cases.chunks(BATCH).zip(together.chunks_mut(BATCH));
    for (index, (batch, slots)) in
        batches.enumerate().take(if subject.terms.single { 0 } else { CASES })
    {
        let Some(time) = stop_after(subject, 4 * BATCH) else { break };
        let run = subject.run(batch, time.min(deadline.saturating_sub(subject.now()) / 3))?.run;
        let output = &run.outcome.stdout;
        match reader.answers(output, batch.len()).filter(|_| run.finished()) {
            Some(answers) => {
                survey.is_untidy |= !Reader::is_tidy(output, &answers);
                slots.iter_mut().zip(answers).for_each(|(slot, answer)| *slot = Some(answer));
            }
            // Being slow says nothing about the answers.
            None => survey.batches_are_whole &= run.verdict.is_over_limit(),
        }
        if index == 0 && run.finished() {
            first_batch = run.outcome.stdout;
        }
    }

    let (mut alone, mut printed, mut late) = (vec![None; cases.len()], Vec::new(), 0);
    for (index, case) in cases.iter().enumerate() {
        let is_needed =
            index < CHECKED_ALONE || together[index].is_none() || survey.changed_by_batch > 0;
        if !is_needed || (late >= 3 && case.size > 2 * problem.tiny_size) {
            continue;
        }
        let Some(time) = stop_after(subject, 1) else { break };
        let run = subject.run(std::slice::from_ref(case), time)?.run;
        if run.verdict.is_over_limit() {
            late += 1;
            continue;
        }
        let output = &run.outcome.stdout;
        let answer = reader.answers(output, 1).map_or(String::new(), |mut all| all.remove(0));
        let got = (run.verdict != Verdict::RuntimeError).then_some(answer);
        if let Some(got) = &got {
            survey.is_untidy |= !Reader::is_tidy(output, std::slice::from_ref(got));
        }
        survey.changed_by_batch += usize::from(together[index].is_some() && together[index] != got);
        if index < CHECKED_ALONE {
            printed.extend(output);
        }
        alone[index] = Some(got);
    }
    // With no line ends at all, the answers of a batch run into each other.
    let runs_together = !printed.contains(&b'\n') && !printed.is_empty();
    survey.is_untidy |= runs_together
        && together[0].is_none()
        && squash(&first_batch).starts_with(&squash(&printed))
        && !first_batch.contains(&b'\n');

    for ((case, alone), together) in cases.into_iter().zip(alone).zip(together) {
        let together = together.filter(|_| survey.changed_by_batch == 0);
        if let Some(got) = alone.or(together.map(Some)) {
            survey.replies.push(Reply { right: problem.answer(&case), case, got });
        }
    }
    Ok(survey)
}

/// Cases of several kinds in turn, so that even the first few dozen tell mistakes apart.
fn fresh_cases(problem: &'static Problem, seed: u64) -> impl Iterator<Item = Case> {
    let seed = seed.wrapping_add(2);
    let small = Generator::new(problem, seed, Shape::Mixed, 2 * problem.tiny_size);
    let pool = small.take(3000).unique().map(|case| (problem.answer(&case), case)).collect_vec();
    let those = |wanted: &dyn Fn(&Case, Option<usize>) -> bool| {
        let cases = pool.iter().filter(|(right, case)| wanted(case, *right));
        cases.map(|(_, case)| case.clone()).take(CASES).collect_vec()
    };

    let mut rng = Rng::seed_from_u64(seed);
    let mut kinds = vec![
        those(&|_, right| right.is_none()),
        those(&|_, right| right > Some(2)),
        those(&|case, right| problem.load(case).graph().depth_first(case.size % 2 == 0) != right),
        (0..CASES / 8).map(|_| (problem.mistakes.telling_case)(&mut rng)).collect(),
        those(&|_, _| true),
        Generator::new(problem, seed, Shape::Mixed, problem.stated_size).take(CASES).collect(),
    ];
    let variants = (problem.mistakes.variants)().into_iter();
    let variants = variants.filter(|variant| variant.mistakes.len() == 1);
    for variant in variants.unique_by(|variant| variant.mistakes[0].name) {
        kinds.push(those(&|case, right| (variant.answer)(case) != right));
    }
    let turns = (0..CASES).cartesian_product(0..kinds.len());
    turns.filter_map(move |(turn, kind)| kinds[kind].get(turn).cloned()).unique()
}
