//! The search among the edits: each alone, and then on top of one that helps.

use std::cmp::Reverse;
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;

use super::confine::confined;
use super::edit::{Edit, apply, edits};
use super::screen::{Reach, Screen};
use crate::tools::build::source::Source;
use crate::tools::build::variants::{self, Variant};
use crate::tools::build::{Builder, Built, CompileError, Compiler};
use crate::tools::language::{Dialect, Language};
use crate::tools::process::now;
use crate::tools::runner::program::Program;
use crate::tools::runner::run::Run;
use crate::tools::runner::subject::Subject;
use crate::tools::runner::terms::Terms;
use crate::tools::stress::hunt::{Budget, Hunt};
use crate::tools::{parallel, timing};

pub const LARGEST_SOURCE: usize = 64 << 10;
const MOST_EDITS: usize = 3;
/// How many of the edits that help are gone on from, the best first.
const MOST_BRANCHES: usize = 2;
/// The most bytes of source that one core builds at once.
const LARGEST_PACK: usize = 200 << 10;

/// What `fix` is asked to do.
pub struct Request<'a> {
    pub source: &'a Source,
    pub builder: Builder,
    pub terms: Terms,
    pub seed: u64,
    /// For the hunt on the source as it is, and for the hunt that an edited one must pass.
    pub budgets: [Budget; 2],
    /// It gives up after this long.
    pub time: Duration,
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

pub enum Progress {
    /// This many edits have been tried, of this many that are known so far.
    Tried(usize, usize),
    Hunting,
}

pub enum Answer {
    TooLarge,
    DoesNotCompile(CompileError),
    /// With no edits, the source passes as it is.
    Passes(Pass),
    NotFound {
        tried: usize,
        /// If time ran out, how many of the edits that had been listed were left.
        untried: Option<usize>,
    },
}

pub struct Pass {
    pub edits: Vec<Edit>,
    pub bytes: Vec<u8>,
    pub program: Program,
    pub cases: usize,
    /// The most that a run used.
    pub memory: u64,
}

pub fn fix(request: &Request) -> Result<Answer> {
    let Request { source, builder, terms, seed, budgets, .. } = request;
    let deadline = now() + request.time;
    if source.bytes.len() > LARGEST_SOURCE {
        return Ok(Answer::TooLarge);
    }
    let built = match builder.build(source)? {
        Ok(built) => built,
        Err(error) => return Ok(Answer::DoesNotCompile(error)),
    };
    let dialect = built.dialect;
    let program = Program::of(Source::clone(source), built);
    let subject = Subject::new(&program, terms.clone());
    let mut hunt = Hunt::new(&subject, *seed, budgets[0]);
    let Some(failure) = first_failure(&mut hunt, &subject)? else {
        return Ok(Answer::Passes(Pass::new(Vec::new(), source.bytes.clone(), program, &hunt)));
    };

    let mut screen = Screen::new(&subject, source.language, *seed);
    screen.add(&subject, failure);
    let edits = edits(&source.bytes, source.language);
    let mut search = Search { request, dialect, screen, deadline, tried: 0, known: 0 };
    Ok(match search.go_on_from(&[], &program, &edits)? {
        Some(pass) => Answer::Passes(pass),
        None => Answer::NotFound {
            tried: search.tried,
            untried: (!search.has_time()).then(|| search.known - search.tried),
        },
    })
}

/// It comes with what the sanitized build finds in it. A broken limit counts only if it repeats.
fn first_failure(hunt: &mut Hunt, subject: &Subject) -> Result<Option<Run>> {
    while let Some(mut failure) = hunt.next_failure(subject, &|_| {})? {
        if !failure.verdict.is_over_limit() {
            subject.sanitize(&mut failure, timing::SANITIZED_RUN)?;
        } else if subject.run_job(failure.job.clone(), failure.limits.time)?.passed() {
            continue;
        }
        return Ok(Some(failure));
    }
    Ok(None)
}

impl Pass {
    fn new(edits: Vec<Edit>, bytes: Vec<u8>, program: Program, hunt: &Hunt) -> Self {
        Self { edits, bytes, program, cases: hunt.coverage.cases, memory: hunt.coverage.memory }
    }
}

struct Search<'a> {
    request: &'a Request<'a>,
    dialect: Dialect,
    screen: Screen,
    deadline: Duration,
    /// How many sets of edits have been tried, and how many have been listed.
    tried: usize,
    known: usize,
}

/// A set of edits that has met the screen.
struct Attempt {
    edits: Vec<Edit>,
    /// Its quick build, if it compiles.
    program: Option<Program>,
    reach: Reach,
}

impl Search<'_> {
    /// Tries `base`, which makes `program`, with each of `edits`. If none passes, it goes on from those that help most.
    fn go_on_from(
        &mut self,
        base: &[Edit],
        program: &Program,
        edits: &[Edit],
    ) -> Result<Option<Pass>> {
        self.screen.lead_against(program)?;
        let free = edits.iter().filter(|edit| !base.iter().any(|it| it.touches(edit)));
        let sets = free.map(|edit| [base, std::slice::from_ref(edit)].concat()).collect_vec();
        let mut misses = Vec::new();
        if let Some(pass) = self.first_that_passes(&sets, &mut misses)? {
            // Each edit must be needed. Every smaller set has failed already, but for this one.
            let rest = Vec::from_iter((pass.edits.len() > 2).then(|| pass.edits[1..].to_vec()));
            self.deadline = Duration::MAX;
            return Ok(self.first_that_passes(&rest, &mut misses)?.or(Some(pass)));
        }
        if base.len() + 1 < MOST_EDITS && self.has_time() {
            for (better, program) in self.most_helpful(program, misses)? {
                if let Some(pass) = self.go_on_from(&better, &program, edits)? {
                    return Ok(Some(pass));
                }
            }
        }
        Ok(None)
    }

    /// Builds the sets a round at a time, screens them in order, and proves each that gets through.
    fn first_that_passes(
        &mut self,
        mut sets: &[Vec<Edit>],
        misses: &mut Vec<Attempt>,
    ) -> Result<Option<Pass>> {
        self.known += sets.len();
        while !sets.is_empty() && self.has_time() {
            let sanitize = self.screen.sanitize;
            let mut round = self.build_a_round(sets)?.into_iter().zip(sets).peekable();
            // When the screen starts to use sanitizers, the rest of the round is built again.
            while round.peek().is_some() && self.has_time() && self.screen.sanitize == sanitize {
                for attempt in self.screen_some(&mut round)? {
                    if attempt.reach == Reach::Through
                        && let Some(pass) = self.prove(&attempt.edits)?
                    {
                        return Ok(Some(pass));
                    }
                    if attempt.reach != Reach::Nowhere {
                        misses.push(attempt);
                    }
                    sets = &sets[1..];
                    self.tried += 1;
                }
            }
        }
        Ok(None)
    }

    /// Quick builds of the first of `sets`, a pack on each core.
    fn build_a_round(&self, sets: &[Vec<Edit>]) -> Result<Vec<Variant>> {
        let source = self.request.source;
        // A Java program is slow to run, and Rust to build, so fewer are built ahead.
        let most = if self.dialect.language == Language::Cpp { 100 } else { 40 };
        let packs =
            sets.chunks(most.min(LARGEST_PACK / source.bytes.len())).take(parallel::cores());
        let build = |pack: &[Vec<Edit>]| {
            let texts = pack.iter().map(|edits| self.edited(edits).bytes).collect_vec();
            variants::build(self.compiler(), &self.edited(&[]), &texts)
        };
        let built = parallel::until(parallel::cores(), packs, build, |_| false)?;
        Ok(built.into_iter().flatten().collect())
    }

    /// Screens variants on every core, until one gets through.
    fn screen_some<'a>(
        &self,
        variants: impl Iterator<Item = (Variant, &'a Vec<Edit>)> + Send,
    ) -> Result<Vec<Attempt>> {
        let screen = |(index, (variant, edits)): (usize, (Variant, &Vec<Edit>))| {
            (self.request.progress)(Progress::Tried(self.tried + index, self.known));
            let program = self.quick_program(edits, variant)?;
            let reach = program.as_ref().map_or(Ok(Reach::Nowhere), |it| self.screen.reach(it))?;
            Ok(Attempt { edits: edits.clone(), program, reach })
        };
        let mut variants = variants.enumerate();
        let in_time = std::iter::from_fn(|| self.has_time().then(|| variants.next())?);
        parallel::until(parallel::cores(), in_time, screen, |it| it.reach == Reach::Through)
    }

    fn quick_program(&self, edits: &[Edit], variant: Variant) -> Result<Option<Program>> {
        let source = self.edited(edits);
        let executable = match variant {
            Variant::Built(executable) => Some(executable),
            Variant::Refused => None,
            Variant::Unpacked => self.compiler().compile(&source)?.ok(),
        };
        Ok(executable.map(|it| Program::of(source, Built::quick(it, self.dialect))))
    }

    /// Builds the edited source for real. It must pass every input that has failed so far, and then a
    /// whole hunt with a seed that it was not chosen on. Otherwise the screen learns the failure.
    fn prove(&mut self, edits: &[Edit]) -> Result<Option<Pass>> {
        let Request { builder, terms, seed, budgets, progress, .. } = self.request;
        progress(Progress::Hunting);
        let source = self.edited(edits);
        let Ok(built) = builder.build_as(&source, self.dialect)? else { return Ok(None) };
        let program = Program::of(source, built);
        let subject = Subject::new(&program, terms.clone());
        for job in self.screen.failures().cloned().collect_vec() {
            let time = terms.limits.time * job.cases.len() as u32;
            let mut run = subject.run_job(job, time)?;
            subject.sanitize(&mut run, timing::SANITIZED_RUN)?;
            if !run.passed() {
                self.screen.sanitize |= run.fault.is_some();
                return Ok(None);
            }
        }
        let mut hunt = Hunt::new(&subject, seed.wrapping_add(1), budgets[1]);
        hunt.stops_at_undefined = true;
        if let Some(failure) = first_failure(&mut hunt, &subject)? {
            self.screen.add(&subject, failure);
            return Ok(None);
        }
        Ok(Some(Pass::new(
            edits.to_vec(),
            apply(&self.request.source.bytes, edits),
            program,
            &hunt,
        )))
    }

    /// The sets that mend most of the checks that `base` fails, and break none of the others.
    fn most_helpful(
        &self,
        base: &Program,
        misses: Vec<Attempt>,
    ) -> Result<Vec<(Vec<Edit>, Program)>> {
        let before = self.screen.record(base)?;
        let misses = misses.into_iter().filter_map(|miss| Some((miss.edits, miss.program?)));
        let count = |(edits, program)| {
            self.screen.count_mended(&program, &before).map(|mended| (mended, (edits, program)))
        };
        let in_time = misses.take_while(|_| self.has_time());
        let mut counted = parallel::until(parallel::cores(), in_time, count, |_| false)?;
        counted.retain(|(mended, _)| *mended > 0);
        counted.sort_by_key(|(mended, _)| Reverse(*mended));
        Ok(counted.into_iter().take(MOST_BRANCHES).map(|(_, best)| best).collect())
    }

    fn edited(&self, edits: &[Edit]) -> Source {
        let source = self.request.source;
        Source { bytes: confined(&apply(&source.bytes, edits), source.language), ..source.clone() }
    }

    fn compiler(&self) -> Compiler {
        self.request.builder.quick(self.dialect, self.screen.sanitize)
    }

    fn has_time(&self) -> bool {
        now() < self.deadline
    }
}
