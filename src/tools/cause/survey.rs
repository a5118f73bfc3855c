//! Collecting a program's answers to some hundreds of fresh cases.

use std::slice;
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;
use rand::SeedableRng;

use crate::tools::problem::Problem;
use crate::tools::problem::case::Case;
use crate::tools::problem::generator::Generator;
use crate::tools::problem::shape::{Rng, Shape};
use crate::tools::runner::compare::lines;
use crate::tools::runner::layout::Reader;
use crate::tools::runner::run::Run;
use crate::tools::runner::subject::{Subject, Trial};
use crate::tools::text::excerpt;

const CASES: usize = 400;
const BATCH: usize = 100;
/// How many cases are run alone too, when the batches have given every answer.
const CHECKED_ALONE: usize = 24;
/// After this many runs that are late, only small cases are tried.
const MOST_LATE: usize = 3;
/// The failing input's own cases come first, unless there are more than this.
const MOST_KEPT: usize = 20;

pub struct Reply {
    pub case: Case,
    pub right: Option<usize>,
    /// The program's answer, without any text around it. `None` if it crashed or gave several.
    pub got: Option<String>,
}

#[derive(Default)]
pub struct Survey {
    pub replies: Vec<Reply>,
    /// Whether some output was not simply an answer a line.
    pub is_untidy: bool,
    /// How many cases get another answer in a batch than alone. The replies are those given alone.
    pub changed_by_batch: usize,
    /// Whether some batch crashed, or did not give one answer for each case.
    pub has_broken_batch: bool,
}

struct Surveyor<'s, 'a> {
    subject: &'s mut Subject<'a>,
    reader: Reader,
    deadline: Duration,
    survey: Survey,
}

/// Batches give many answers quickly. A case is run alone to check them, or if they give nothing.
pub fn survey(
    subject: &mut Subject,
    failure: &Trial,
    seed: u64,
    deadline: Duration,
) -> Result<Survey> {
    let (problem, reader) = (subject.terms.problem, Reader::new(&subject.terms.no_route));
    let own = failure.cases.iter().filter(|_| failure.cases.len() <= MOST_KEPT).cloned();
    let cases = own.chain(fresh_cases(problem, seed)).take(CASES).collect_vec();
    let mut surveyor = Surveyor { subject, reader, deadline, survey: Survey::default() };

    let batches = cases.chunks(BATCH).map(|batch| surveyor.together(batch));
    let together: Vec<_> = batches.flatten_ok().try_collect()?;
    let (mut trusted, mut late) = (Vec::new(), 0);
    for (index, (case, together)) in cases.into_iter().zip(together).enumerate() {
        let reply = Reply { right: problem.answer(&case), case, got: together };
        let is_trusted = index >= CHECKED_ALONE && surveyor.survey.changed_by_batch == 0;
        if is_trusted && reply.got.is_some() {
            trusted.push(reply);
        } else if late < MOST_LATE || reply.case.size <= 2 * problem.tiny_size {
            late += usize::from(!surveyor.alone(reply)?);
        }
    }
    let mut survey = surveyor.survey;
    if survey.changed_by_batch == 0 {
        survey.replies.extend(trusted);
    }
    Ok(survey)
}

impl Surveyor<'_, '_> {
    /// The answer to each case in one run, or none of them.
    fn together(&mut self, batch: &[Case]) -> Result<Vec<Option<String>>> {
        let unknown = vec![None; batch.len()];
        // Time is left for running cases alone, which may be the only way to get answers.
        let time = if self.subject.terms.single { Duration::ZERO } else { self.time_left() / 4 };
        let Some(run) = self.run(batch, time)? else { return Ok(unknown) };
        let output = &run.outcome.stdout;
        let Some(answers) = self.reader.answers(output, batch.len()).filter(|_| run.finished())
        else {
            // With no line ends at all, the answers run into each other.
            let is_one_line = run.finished() && !output.contains(&b'\n');
            self.survey.is_untidy |= is_one_line && output.len() >= batch.len();
            self.survey.has_broken_batch = true;
            return Ok(unknown);
        };
        self.survey.is_untidy |= !Reader::is_tidy(output, &answers);
        Ok(answers.into_iter().map(Some).collect())
    }

    /// Adds the reply that a case gets alone, in place of the one from its batch, if there is time.
    fn alone(&mut self, reply: Reply) -> Result<bool> {
        let time = (2 * self.subject.patience(1)).min(self.time_left());
        let Some(run) = self.run(slice::from_ref(&reply.case), time)? else { return Ok(false) };
        let output = &run.outcome.stdout;
        // Of several plain answers, we cannot tell which one was meant, unless the last is right.
        let is_several = lines(output).count() > 1 && self.reader.has_only_answers(output);
        let right = reply.right.map_or(self.subject.terms.no_route.clone(), |it| it.to_string());
        let ends_rightly = lines(output).last() == Some(right.as_bytes());
        let got = match self.reader.answers(output, 1) {
            _ if !run.finished() => None,
            _ if is_several && !ends_rightly => None,
            Some(answers) => {
                self.survey.is_untidy |= !Reader::is_tidy(output, &answers);
                answers.into_iter().next()
            }
            None => Some(excerpt(output.trim_ascii(), 30)),
        };
        self.survey.changed_by_batch += usize::from(reply.got.is_some() && reply.got != got);
        self.survey.replies.push(Reply { got, ..reply });
        Ok(true)
    }

    /// A run that ends within `time`. Being slow says nothing about the answers.
    fn run(&mut self, cases: &[Case], time: Duration) -> Result<Option<Run>> {
        if time <= self.subject.start_up() {
            return Ok(None);
        }
        Ok(Some(self.subject.run(cases, time)?.run).filter(|run| !run.verdict.is_over_limit()))
    }

    fn time_left(&self) -> Duration {
        self.deadline.saturating_sub(self.subject.now())
    }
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
    let variants = problem.mistakes.simple_variants();
    for variant in variants.unique_by(|variant| variant.mistakes[0].name) {
        kinds.push(those(&|case, right| (variant.answer)(case) != right));
    }
    let turns = (0..CASES).cartesian_product(0..kinds.len());
    turns.filter_map(move |(turn, kind)| kinds[kind].get(turn).cloned()).unique()
}
