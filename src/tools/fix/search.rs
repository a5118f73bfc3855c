//! The search among the edits: each slip alone, and then two common ones together.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;
use itertools::Itertools;

use super::edit::{Edit, candidates};
use super::proof::{Pass, Proof};
use super::request::Request;
use super::rules::{COMMON, DELETION};
use super::screen::{Reach, Screen};
use crate::tools::compile::{Executable, Pack};
use crate::tools::language::Language;
use crate::tools::parallel;
use crate::tools::process::in_time;
use crate::tools::runner::Program;

pub const LARGEST_SOURCE: usize = 64 << 10;
/// How many partial fixes we try to complete with a second edit.
const PARTIAL_FIXES: usize = 2;

pub enum Conclusion {
    Passes(Pass),
    NotFound { tried: usize, out_of_time: bool },
}

pub fn fix(request: &Request) -> Result<Conclusion> {
    let tried = AtomicUsize::new(0);
    let found = in_time(Fixer::new(request, &tried).and_then(Fixer::run))?;
    let out_of_time = found.is_none();
    Ok(found.flatten().map_or(
        Conclusion::NotFound { tried: tried.into_inner(), out_of_time },
        Conclusion::Passes,
    ))
}

struct Fixer<'a> {
    request: &'a Request<'a>,
    screen: Screen,
    proof: Proof<'a>,
    bodies: Vec<Range<usize>>,
    /// The edits that passed the screen's first check and no proof, with their quick builds.
    partial: Vec<Attempt>,
    tried: &'a AtomicUsize,
    listed: usize,
}

/// Some edits that compile, and how they did in the screen.
struct Attempt {
    edits: Vec<Edit>,
    program: Program,
    reach: Reach,
}

impl<'a> Fixer<'a> {
    fn new(request: &'a Request<'a>, tried: &'a AtomicUsize) -> Result<Self> {
        let proof = Proof::new(request)?;
        let screen = request.screen(&proof.failures)?;
        let bodies = Pack::bodies(request.source);
        Ok(Self { request, screen, proof, bodies, partial: Vec::new(), tried, listed: 0 })
    }

    fn run(mut self) -> Result<Option<Pass>> {
        let Request { source, failure, may_be_a_slip, .. } = self.request;
        let mut all = candidates(&source.bytes, source.language);
        // If it takes several cases to fail, a larger array only puts the failure off.
        all.retain(|candidate| !candidate.enlarges || failure.job.cases.len() == 1);
        all.retain(|candidate| *may_be_a_slip || candidate.cost <= DELETION);
        // Among edits that are about as likely, those that are quick to build come first.
        all.sort_by_cached_key(|it| {
            (it.cost.clamp(COMMON, DELETION + 1), !self.can_pack(&it.edits))
        });
        let common = all.iter().filter(|it| it.cost <= COMMON && it.edits.len() == 1);
        let common = common.map(|candidate| candidate.edits[0].clone()).collect_vec();

        let slips = all.into_iter().map(|candidate| candidate.edits).collect_vec();
        if let Some(pass) = self.try_all(&slips)? {
            return self.without_spare_edits(pass).map(Some);
        }
        let pairs = self.pairs(&common)?;
        if !pairs.is_empty() && self.proof.failures.len() > 1 {
            // The first edit may have brought a fault to light that needs the sanitizers.
            self.screen = self.request.screen(&self.proof.failures)?;
        }
        self.try_all(&pairs)
    }

    /// Each of the `common` edits that help most, together with each other one.
    fn pairs(&self, common: &[Edit]) -> Result<Vec<Vec<Edit>>> {
        let partial =
            self.partial.iter().filter(|it| it.edits.len() == 1 && common.contains(&it.edits[0]));
        let count = |it: &Attempt| Ok((self.screen.help_of(&it.program)?, it.edits[0].clone()));
        let mut counted = parallel::each(partial, count)?;
        counted.retain(|(help, _)| help.is_some());
        counted.sort_by_key(|(help, _)| Reverse(*help));
        let pairs = counted.iter().take(PARTIAL_FIXES).cartesian_product(common);
        let pairs = pairs.filter(|((_, first), second)| !first.touches(second));
        Ok(pairs.map(|((_, first), second)| vec![first.clone(), second.clone()]).collect())
    }

    /// Of three like places or more, some may have been right. Each one alone has failed already.
    /// Equal sizes stay equal, though.
    fn without_spare_edits(&mut self, mut pass: Pass) -> Result<Pass> {
        while pass.edits.len() > 2 && !pass.edits[0].text.first().is_some_and(u8::is_ascii_digit) {
            let fewer = pass.edits.iter().cloned().combinations(pass.edits.len() - 1).collect_vec();
            let Some(Some(smaller)) = in_time(self.try_all(&fewer))? else { break };
            pass = smaller;
        }
        Ok(pass)
    }

    fn try_all(&mut self, sets: &[Vec<Edit>]) -> Result<Option<Pass>> {
        self.listed += sets.len();
        self.first_that_passes(sets, Pack::capacity(self.request.source))
    }

    /// Builds a pack of up to `most` sets on each core, and then tries the sets in order.
    fn first_that_passes(&mut self, sets: &[Vec<Edit>], most: usize) -> Result<Option<Pass>> {
        let cores = parallel::cores();
        let alike = sets.chunk_by(|a, b| self.can_pack(a) && self.can_pack(b));
        let packs =
            alike.flat_map(|it| it.chunks(most.min(it.len().div_ceil(cores)))).collect_vec();
        for round in packs.chunks(cores) {
            let builds = parallel::each(round.iter(), |pack| self.quick_builds(pack))?;
            for (pack, builds) in round.iter().zip(builds) {
                let found = match builds {
                    Some(builds) => self.first_of_built(pack, builds)?,
                    None => self.first_that_passes(pack, pack.len().div_ceil(5))?,
                };
                if found.is_some() {
                    return Ok(found);
                }
            }
        }
        Ok(None)
    }

    /// Python needs no build, so any of its edits can go together.
    fn can_pack(&self, edits: &[Edit]) -> bool {
        let holds = |body: &Range<usize>, edit: &Edit| {
            body.start <= edit.range.start && edit.range.end <= body.end
        };
        let is_inside = |edit| self.bodies.iter().any(|body| holds(body, edit));
        self.request.source.language == Language::Python || edits.iter().all(is_inside)
    }

    /// A build of each set that compiles, or `None` if their pack cannot be trusted.
    fn quick_builds(&self, sets: &[Vec<Edit>]) -> Result<Option<Vec<Option<Executable>>>> {
        let request = self.request;
        let compiler = request.quick.sanitized(self.screen.sanitize);
        let sources = sets.iter().map(|edits| request.edited(edits));
        if sets.len() == 1 || request.source.language == Language::Python {
            return sources
                .map(|source| Ok(compiler.compile(&source)?.ok()))
                .try_collect()
                .map(Some);
        }
        let variants = sources.map(|source| source.bytes).collect_vec();
        let Some(pack) = Pack::build(compiler, &request.edited(&[]), &variants)? else {
            return Ok(None);
        };
        Ok(self.screen.trusts(&request.quick_program(pack.control))?.then_some(pack.variants))
    }

    /// Screens the sets on every core, and proves each that gets through.
    fn first_of_built(
        &mut self,
        sets: &[Vec<Edit>],
        builds: Vec<Option<Executable>>,
    ) -> Result<Option<Pass>> {
        let mut built = sets.iter().zip(builds).peekable();
        while built.peek().is_some() {
            let screen = |(edits, build): (&Vec<Edit>, _)| self.attempt(edits, build);
            let gets_through =
                |it: &Option<Attempt>| it.as_ref().is_some_and(|it| it.reach == Reach::Passed);
            let attempts =
                parallel::until(parallel::cores(), built.by_ref(), screen, gets_through)?;
            for attempt in attempts.into_iter().flatten() {
                if attempt.reach == Reach::Passed
                    && let Some(pass) = self.prove(&attempt.edits)?
                {
                    return Ok(Some(pass));
                }
                self.partial.push(attempt);
            }
        }
        Ok(None)
    }

    /// `None` if the edits do not help at all.
    fn attempt(&self, edits: &[Edit], build: Option<Executable>) -> Result<Option<Attempt>> {
        (self.request.progress)(self.tried.fetch_add(1, Ordering::Relaxed) + 1, self.listed);
        let Some(program) = build.map(|build| self.request.quick_program(build)) else {
            return Ok(None);
        };
        let reach = self.screen.reach(&program)?;
        Ok((reach != Reach::FailedFirst).then(|| Attempt { edits: edits.to_vec(), program, reach }))
    }

    /// The screen learns any new failure.
    fn prove(&mut self, edits: &[Edit]) -> Result<Option<Pass>> {
        let known = self.proof.failures.len();
        let pass = self.proof.prove(edits)?;
        for failure in &self.proof.failures[known..] {
            self.screen.add(self.request.subject, failure);
        }
        Ok(pass)
    }
}
