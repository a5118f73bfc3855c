//! Trying a list of candidates: build them in packs, screen each, and prove those that get through.

use std::cmp::Reverse;

use anyhow::Result;
use itertools::Itertools;

use super::edit::{Candidate, Edit};
use super::proof::{Pass, Proof, prove};
use super::request::{Goal, Request};
use super::screen::Screen;
use crate::tools::compile::{Executable, Recipe, variants};
use crate::tools::parallel;
use crate::tools::runner::{Fault, Program, Run, Verdict};

/// How many edits that help we try to complete with a second one.
const FIRST_EDITS: usize = 2;
/// A pack that cannot be trusted is split into this many.
const SMALLER_PACKS: usize = 5;

pub struct Fixer<'a> {
    request: &'a Request<'a>,
    goal: Goal,
    /// The recipe of the quick builds with no checks, once a control has shown which one works.
    plain_recipe: Option<Recipe>,
    /// Once we have looked: the fault that shows a missing bound, if the source has one.
    missing_bound: Option<Option<Fault>>,
    /// Each run that a real build has failed, of the source or of an edit.
    failures: Vec<Run>,
    screen: Screen<'a>,
    /// The common edits that failed alone, and may be half of a fix.
    halves: Vec<Attempt>,
    /// The candidates that have failed, and are not known to give a wrong answer.
    near_misses: Vec<Candidate>,
    listed: usize,
    pub tried: usize,
}

struct Attempt {
    candidate: Candidate,
    quick_build: Program,
    /// Whether other attempts run the same file.
    is_in_a_pack: bool,
}

impl<'a> Fixer<'a> {
    pub fn new(request: &'a Request<'a>) -> Result<Self> {
        let failures = vec![request.diagnosis.failure.clone()];
        Ok(Self {
            request,
            goal: Goal::Pass,
            plain_recipe: None,
            missing_bound: None,
            screen: Screen::new(request, &failures, Goal::Pass)?,
            failures,
            halves: Vec::new(),
            near_misses: Vec::new(),
            listed: 0,
            tried: 0,
        })
    }

    /// Of the candidates so far, one that ends every wrong answer. Another fault may be all that is wrong
    /// with it.
    pub fn try_for_right_answers(&self) -> Result<Option<Pass>> {
        if self.near_misses.is_empty() || !self.has_seen_other_faults() {
            return Ok(None);
        }
        let mut fixer = Self {
            goal: Goal::RightAnswers,
            missing_bound: None,
            screen: Screen::new(self.request, &self.failures, Goal::RightAnswers)?,
            failures: self.failures.clone(),
            halves: Vec::new(),
            near_misses: Vec::new(),
            ..*self
        };
        if fixer.screen.failed_runs().next().is_none() {
            return Ok(None);
        }
        fixer.try_all(&self.near_misses)
    }

    /// Whether anything but a wrong answer has gone wrong, in the source or in an edit that came close.
    fn has_seen_other_faults(&self) -> bool {
        let mut runs = self.failures.iter().chain(self.screen.failed_runs());
        runs.any(|run| run.verdict != Verdict::WrongAnswer || run.fault.is_some())
    }

    /// The edits that make most inputs pass, and break none.
    pub fn most_helpful(&self) -> Result<Vec<Candidate>> {
        let score = |half: &Attempt| {
            Ok(self.screen.score(&half.quick_build)?.map(|score| (score, half.candidate.clone())))
        };
        let helpful = parallel::each(self.halves.iter(), score)?.into_iter().flatten();
        let best = helpful.sorted_by_key(|(score, _)| Reverse(*score)).take(FIRST_EDITS);
        Ok(best.map(|(_, candidate)| candidate).collect())
    }

    /// The first candidate that reaches the goal, less any edits that it can do without.
    pub fn try_all(&mut self, candidates: &[Candidate]) -> Result<Option<Pass>> {
        let Some(mut pass) = self.first_that_passes(candidates)? else { return Ok(None) };
        let deadline = self.request.subject.terms.deadline;
        // Of three like places or more, some may have been right. Each one alone has failed already. But
        // arrays that had one size keep one size, even if only some of them need to grow.
        while pass.candidate.edits.len() > 2 && !pass.candidate.enlarges {
            let fewer = pass.candidate.without_each_edit();
            let Some(Some(smaller)) = deadline.in_time(self.first_that_passes(&fewer))? else {
                break;
            };
            pass = smaller;
        }
        Ok(Some(pass))
    }

    /// The candidates that can share a build are quicker, so they come first.
    fn first_that_passes(&mut self, candidates: &[Candidate]) -> Result<Option<Pass>> {
        let bodies = variants::bodies(self.request.source);
        let is_inside = |Edit { range, .. }: &Edit| {
            bodies.iter().any(|body| body.start <= range.start && range.end <= body.end)
        };
        let (together, alone): (Vec<_>, Vec<_>) =
            candidates.iter().cloned().partition(|it| it.edits.iter().all(is_inside));
        self.count(candidates.len(), 0);
        match self.first_in_packs(&together, variants::capacity(self.request.source))? {
            None => self.first_in_packs(&alone, 1),
            found => Ok(found),
        }
    }

    /// Builds a pack of up to `most` candidates on each core, and then tries them in order.
    fn first_in_packs(&mut self, candidates: &[Candidate], most: usize) -> Result<Option<Pass>> {
        let cores = parallel::cores();
        let packs =
            candidates.chunks(candidates.len().div_ceil(cores).clamp(1, most)).collect_vec();
        for round in packs.chunks(cores) {
            let builds = self.build_round(round)?;
            for (pack, attempts) in round.iter().zip(builds) {
                let found = match attempts {
                    Some(attempts) => {
                        let found = self.first_of_built(attempts)?;
                        self.count(0, pack.len());
                        found
                    }
                    None => self.first_in_packs(pack, pack.len().div_ceil(SMALLER_PACKS))?,
                };
                if found.is_some() {
                    return Ok(found);
                }
            }
        }
        Ok(None)
    }

    /// A control costs as much as a pack, so it is made only when nothing in a round gets built.
    fn build_round(&mut self, packs: &[&[Candidate]]) -> Result<Vec<Option<Vec<Attempt>>>> {
        let builds = parallel::each(packs.iter(), |pack| self.quick_builds(pack))?;
        if self.plain_recipe.is_some() || builds.iter().flatten().any(|built| !built.is_empty()) {
            return Ok(builds);
        }
        let recipe = self.request.plain_recipe()?;
        self.plain_recipe = Some(recipe);
        if recipe.optimise { self.build_round(packs) } else { Ok(builds) }
    }

    /// The candidates that compile, or `None` if their pack cannot be trusted.
    fn quick_builds(&self, pack: &[Candidate]) -> Result<Option<Vec<Attempt>>> {
        let request = self.request;
        let recipe = self.screen.checks.or(self.plain_recipe).unwrap_or_default();
        let compiler = request.quick_compiler(recipe);
        let sources = pack.iter().map(|it| request.edited(&it.edits)).collect_vec();
        let is_trusted = |control: &Executable| self.screen.trusts(&request.program(control));
        let Some(builds) = variants::build(compiler, &request.edited(&[]), &sources, is_trusted)?
        else {
            return Ok(None);
        };
        let attempt = |(candidate, build): (&Candidate, Option<Executable>)| {
            let quick_build = request.program(&build?);
            Some(Attempt {
                candidate: candidate.clone(),
                quick_build,
                is_in_a_pack: pack.len() > 1,
            })
        };
        Ok(Some(pack.iter().zip(builds).filter_map(attempt).collect()))
    }

    /// Every core looks for a promising attempt. When one is found, we stop to examine it.
    fn first_of_built(&mut self, attempts: Vec<Attempt>) -> Result<Option<Pass>> {
        let mut waiting = attempts.into_iter();
        while waiting.len() > 0 {
            let tests_answers = self.screen.starts_with_a_wrong_answer();
            let has_more_to_mend = self.screen.failed_runs().count() > 1;
            for (attempt, is_promising) in self.up_to_a_promising_one(&mut waiting)? {
                if is_promising && let Some(pass) = self.examine(&attempt)? {
                    return Ok(Some(pass));
                }
                if (is_promising || !tests_answers) && !attempt.candidate.enlarges {
                    self.near_misses.push(attempt.candidate.clone());
                }
                // A build can be large, so it is kept only if it is promising, or is shared and may
                // mend another input.
                let is_worth_its_room = is_promising || (attempt.is_in_a_pack && has_more_to_mend);
                if is_worth_its_room && attempt.candidate.is_one_common_edit() {
                    self.halves.push(attempt);
                }
            }
        }
        Ok(None)
    }

    fn up_to_a_promising_one(
        &self,
        attempts: impl Iterator<Item = Attempt> + Send,
    ) -> Result<Vec<(Attempt, bool)>> {
        let glance = |attempt: Attempt| {
            let is_promising = self.screen.is_promising(&attempt.quick_build)?;
            Ok((attempt, is_promising))
        };
        parallel::until(parallel::cores(), attempts, glance, |&(_, is_promising)| is_promising)
    }

    /// The whole screen, and then the proof. An input that the proof finds joins the screen.
    fn examine(&mut self, attempt: &Attempt) -> Result<Option<Pass>> {
        if self.only_hides_a_missing_bound(&attempt.candidate)?
            || !self.screen.passes(&attempt.quick_build)?
        {
            return Ok(None);
        }
        match prove(self.request, &attempt.candidate, self.goal, &self.failures)? {
            Proof::Holds(pass) => return Ok(Some(*pass)),
            Proof::Fails => {}
            Proof::FailsOn(new_failure) => {
                self.failures.push(*new_failure);
                self.screen = Screen::new(self.request, &self.failures, self.goal)?;
            }
        }
        Ok(None)
    }

    fn only_hides_a_missing_bound(&mut self, candidate: &Candidate) -> Result<bool> {
        if !candidate.enlarges {
            return Ok(false);
        }
        if self.missing_bound.is_none() {
            self.missing_bound = Some(self.request.missing_bound()?);
        }
        let Some(Some(missing_bound)) = &self.missing_bound else { return Ok(false) };
        let mut faults = self.failures.iter().filter_map(Run::undefined_behaviour);
        Ok(faults.any(|fault| fault.is_like(missing_bound)))
    }

    /// A second look at the same edits, for another goal, is not shown.
    fn count(&mut self, listed: usize, tried: usize) {
        self.listed += listed;
        self.tried += tried;
        if self.goal == Goal::Pass {
            (self.request.show_progress)(self.listed, self.tried);
        }
    }
}
