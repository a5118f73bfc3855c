//! The search among the edits: each slip alone, and then two common ones together.

use std::cmp::Reverse;

use anyhow::Result;
use itertools::{Itertools, iproduct};

use super::edit::{Candidate, Edit, candidates};
use super::proof::{Pass, prove};
use super::request::Request;
use super::rules::{COMMON, DELETION};
use super::screen::Screen;
use crate::tools::cause::may_be_a_slip;
use crate::tools::compile::{Compiler, Executable, variants};
use crate::tools::parallel;
use crate::tools::process::in_time;
use crate::tools::runner::{Program, Run};

/// How many partial fixes we try to complete with a second edit.
const PARTIAL_FIXES: usize = 2;

/// The first edits with which the source passes. It is an error if the deadline comes first.
pub fn fix(request: &Request) -> Result<Option<Pass>> {
    let Request { source, subject, diagnosis, .. } = request;
    let job = &diagnosis.failure.job;
    let mut all = candidates(&source.bytes, source.language);
    if request.is_changed_by_confining()? {
        all.retain(|candidate| !request.needs_confining(&candidate.edits));
    }
    // If it takes several cases to fail, a larger array only puts the failure off.
    all.retain(|candidate| !candidate.enlarges || job.cases.len() == 1);
    // If the cause calls for new code, a rare edit could only hide it.
    all.retain(|candidate| candidate.cost <= DELETION || may_be_a_slip(&diagnosis.findings));
    let common = all.iter().filter(|it| it.cost <= COMMON && it.edits.len() == 1);
    let common = common.map(|candidate| candidate.edits.clone()).collect_vec();
    // A tiny case fits in any array. So a larger one may be the second edit, but not the only one.
    all.retain(|it| !it.enlarges || job.largest() > subject.terms.problem.facts().tiny_size);

    let failures = vec![diagnosis.failure.clone()];
    let screen = Screen::new(request, &failures)?;
    let plain_compiler = request.plain_compiler()?;
    let mut fixer =
        Fixer { request, plain_compiler, failures, screen, common: &common, partial: Vec::new() };
    let tier = |candidate: &Candidate| candidate.cost.clamp(COMMON, DELETION + 1);
    for alike in all.chunk_by(|a, b| tier(a) == tier(b)) {
        if let Some(pass) = fixer.try_all(alike.iter().map(|it| it.edits.clone()))? {
            // Arrays that had one size keep one size, even if only some of them need to grow.
            let enlarges = alike.iter().any(|it| it.enlarges && it.edits == pass.edits);
            return Ok(Some(if enlarges { pass } else { fixer.without_spare_edits(pass)? }));
        }
    }
    let firsts = fixer.most_helpful()?;
    let pairs = iproduct!(&firsts, common.iter().flatten()).filter(|(a, b)| !a.touches(b));
    fixer.try_all(pairs.map(|(first, second)| vec![first.clone(), second.clone()]))
}

struct Fixer<'a> {
    request: &'a Request<'a>,
    plain_compiler: Compiler,
    /// Each run that a real build has failed, of the source or of an edit.
    failures: Vec<Run>,
    screen: Screen<'a>,
    /// The edits for the commonest slips; and those of them that failed alone, and may be half of a fix.
    common: &'a [Vec<Edit>],
    partial: Vec<Attempt>,
}

/// Some edits, and their quick build.
type Attempt = (Vec<Edit>, Program);

impl Fixer<'_> {
    /// The partial fixes that mend most inputs, and break none.
    fn most_helpful(&self) -> Result<Vec<Edit>> {
        let weigh = |(edits, program): &Attempt| {
            Ok(self.screen.help_of(program)?.map(|help| (help, edits[0].clone())))
        };
        let helpful = parallel::each(self.partial.iter(), weigh)?.into_iter().flatten();
        let best = helpful.sorted_by_key(|(help, _)| Reverse(*help)).take(PARTIAL_FIXES);
        Ok(best.map(|(_, edit)| edit).collect())
    }

    /// Of three like places or more, some may have been right. Each one alone has failed already.
    fn without_spare_edits(&mut self, mut pass: Pass) -> Result<Pass> {
        while pass.edits.len() > 2 {
            let fewer = pass.edits.iter().cloned().combinations(pass.edits.len() - 1);
            let Some(Some(smaller)) = in_time(self.try_all(fewer))? else { break };
            pass = smaller;
        }
        Ok(pass)
    }

    /// Tries each set of edits. The sets that can share a build are quicker, so they come first.
    fn try_all(&mut self, sets: impl Iterator<Item = Vec<Edit>>) -> Result<Option<Pass>> {
        let bodies = variants::bodies(self.request.source);
        let is_inside = |Edit { range, .. }: &Edit| {
            bodies.iter().any(|body| body.start <= range.start && range.end <= body.end)
        };
        let (together, alone): (Vec<_>, Vec<_>) = sets.partition(|it| it.iter().all(is_inside));
        (self.request.listed)(together.len() + alone.len());
        match self.first_that_passes(&together, variants::capacity(self.request.source))? {
            None => self.first_that_passes(&alone, 1),
            found => Ok(found),
        }
    }

    /// Builds a pack of up to `most` sets on each core, and then tries the sets in order.
    fn first_that_passes(&mut self, sets: &[Vec<Edit>], most: usize) -> Result<Option<Pass>> {
        let cores = parallel::cores();
        let packs = sets.chunks(sets.len().div_ceil(cores).clamp(1, most)).collect_vec();
        for round in packs.chunks(cores) {
            let builds = parallel::each(round.iter(), |pack| self.quick_builds(pack))?;
            for (pack, builds) in round.iter().zip(builds) {
                let found = match builds {
                    Some(attempts) => self.first_of_built(attempts, pack.len())?,
                    None => self.first_that_passes(pack, pack.len().div_ceil(5))?,
                };
                if found.is_some() {
                    return Ok(found);
                }
            }
        }
        Ok(None)
    }

    /// The sets that compile, or `None` if their pack cannot be trusted.
    fn quick_builds(&self, sets: &[Vec<Edit>]) -> Result<Option<Vec<Attempt>>> {
        let request = self.request;
        let compiler = match self.screen.checks {
            Some(recipe) => request.subject.terms.builder().quick(request.built, recipe),
            None => self.plain_compiler,
        };
        let sources = sets.iter().map(|edits| request.edited(edits)).collect_vec();
        let is_trusted = |control: &Executable| self.screen.trusts(&request.program(control));
        let builds = variants::build(compiler, &request.edited(&[]), &sources, is_trusted)?;
        let attempt = |(edits, build): (_, Option<_>)| Some((edits, request.program(&build?)));
        Ok(builds.map(|builds| sets.iter().cloned().zip(builds).filter_map(attempt).collect()))
    }

    /// Looks for promising edits on every core, and proves each that passes the screen.
    fn first_of_built(&mut self, attempts: Vec<Attempt>, sets: usize) -> Result<Option<Pass>> {
        let mut attempts = attempts.into_iter();
        while attempts.len() > 0 {
            let screen = |it: Attempt| Ok((self.screen.is_promising(&it.1)?, it));
            let screened = parallel::until(parallel::cores(), &mut attempts, screen, |it| it.0)?;
            for (is_promising, (edits, program)) in screened {
                if is_promising && self.screen.passes(&program)? {
                    let known = self.failures.len();
                    if let Some(pass) = prove(self.request, &edits, &mut self.failures)? {
                        return Ok(Some(pass));
                    } else if self.failures.len() > known {
                        self.screen = Screen::new(self.request, &self.failures)?;
                    }
                }
                // A build can be large, so it is kept only if it is promising or shared.
                let is_kept = (is_promising || sets > 1) && self.common.contains(&edits);
                self.partial.extend(is_kept.then_some((edits, program)));
            }
        }
        (self.request.tried)(sets);
        Ok(None)
    }
}
