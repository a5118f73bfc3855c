//! Why a program runs out of time or memory: a loop that never ends, or exponential work.

use std::cmp::Reverse;
use std::iter;

use anyhow::Result;
use itertools::Itertools;

use super::finding::Finding;
use super::lab::Lab;
use super::words::Cause;
use crate::tools::problem::{Case, Generator, Problem, Shape, ladder};
use crate::tools::process::Ending;
use crate::tools::runner::{FaultKind, LARGEST_STACK, Run, Verdict};
use crate::tools::text::seconds;
use crate::tools::timing;

/// Far more than the states of a tiny case.
pub const HUGE_INDEX: u64 = 100;
/// How many cases of each kind show that only a cycle fills the queue.
const CONTROLS: usize = 6;
/// Among this many cases of that shape, each kind of them comes up.
const MANY_ROUTES_TRIED: usize = 12;

/// Whether the failure has from one to `most` cases, all of them tiny.
fn is_tiny(lab: &Lab, most: usize) -> bool {
    let job = &lab.failure.job;
    (1..=most).contains(&job.cases.len()) && job.is_tiny(&lab.subject.terms)
}

/// A search that would go on for ever. It may be stopped by us, by its stack or by its queue.
pub fn endless(lab: &Lab) -> Result<Option<Finding>> {
    lab.first_that_fits(&[
        ("Does a tiny case lead to a huge index, and only with a cycle?", fills_its_queue),
        ("Do a few tiny cases fill the stack, or the room for output?", overflows),
        ("Does it run on and on for a tiny case, and finish it with no cycle?", never_ends),
    ])
}

/// A tiny case leads to a huge index. The same happens on other tiny cases with a cycle and no way out,
/// and on none without a cycle.
fn fills_its_queue(lab: &Lab) -> Result<Option<Finding>> {
    let problem = lab.subject.terms.problem;
    let Some(fault) = lab.failure.sign_of(FaultKind::Memory) else { return Ok(None) };
    let Some(index @ HUGE_INDEX..) = fault.index else { return Ok(None) };
    if !is_tiny(lab, 1) || !problem.graph(&lab.failure.job.cases[0]).has_cycle() {
        return Ok(None);
    }
    let faults_on = |cases: &[Case]| -> Result<usize> {
        let mut faults = 0;
        for case in cases {
            faults += usize::from(lab.checked(case)?.sign_of(FaultKind::Memory).is_some());
        }
        Ok(faults)
    };
    let is_trap = |it: &Case| problem.graph(it).has_cycle() && problem.answer(it).is_none();
    let traps = tiny_cases(problem).filter(is_trap).take(CONTROLS).collect_vec();
    let plain = longest_searches(problem).take(CONTROLS).collect_vec();
    if faults_on(&plain)? > 0 || 2 * faults_on(&traps)? < CONTROLS {
        return Ok(None);
    }
    let evidence = format!(
        "It goes round a cycle until its array is full, at index {index}. A larger array would not help."
    );
    Ok(Some(Finding::new(Cause::Endless, evidence)))
}

/// A few tiny cases fill the stack, or the room for output.
fn overflows(lab: &Lab) -> Result<Option<Finding>> {
    if !is_tiny(lab, 10) || !lab.is_sound(lab.failure) {
        return Ok(None);
    }
    let evidence = match lab.failure.sign_of(FaultKind::Recursion) {
        Some(fault) => format!("Its recursion goes on until it fails ({}).", fault.what),
        None if lab.failure.outcome.ending == Ending::Flooded => {
            "It prints without end.".to_owned()
        }
        None => return Ok(None),
    };
    Ok(Some(Finding::new(Cause::Endless, evidence)))
}

/// A broken limit alone proves nothing, since the program may only be slow. It must finish the same case
/// with no cycle. That one may be so easy that a short cut answers it, so it must finish a long search too.
fn never_ends(lab: &Lab) -> Result<Option<Finding>> {
    if !is_tiny(lab, 1) || !lab.failure.ran_out() || !lab.is_sound(lab.failure) {
        return Ok(None);
    }
    let problem = lab.subject.terms.problem;
    let case = &lab.failure.job.cases[0];
    let has_route = problem.answer(case).is_some();
    let long = longest_searches(problem).find(|it| problem.answer(it).is_some() == has_route);
    let (Some(twin), Some(long)) = (without_cycles(problem, case), long) else { return Ok(None) };
    let other = lab.alone(&twin)?;
    if !other.finished() || !lab.alone(&long)?.finished() {
        return Ok(None);
    }

    let wait = timing::ENDLESS;
    let mut run = lab.failure.clone();
    let mut which = "It";
    if run.outcome.ending != Ending::TimedOut || run.outcome.time() < wait {
        let mut roomy = lab.subject.clone();
        roomy.terms.memory = Some(roomy.terms.roomy_memory());
        run = roomy.run(&run.job.cases, wait)?;
        which = "In a second run, with more room, it";
    }
    let is_endless = match run.outcome.ending {
        Ending::Finished => false,
        Ending::TimedOut => run.outcome.time() > 4 * other.outcome.time(),
        _ => run.ran_out() && other.outcome.memory < LARGEST_STACK / 2,
    };
    let (this, another) = (run.outcome.cost(), other.outcome.cost());
    let evidence =
        format!("{which} had not finished after {this}. With no cycle, the case takes {another}.");
    Ok(is_endless.then(|| Finding::new(Cause::Endless, evidence)))
}

/// `case` with no cycle, by as few changes as can be, and if possible with the same answer.
fn without_cycles(problem: &dyn Problem, case: &Case) -> Option<Case> {
    let blocked = |places: Vec<usize>| {
        let mut twin = case.clone();
        places.into_iter().for_each(|place| twin.values[place] = problem.dead_end(case.size));
        twin
    };
    let twins = (0..case.values.len()).powerset().map(blocked);
    let twins = twins.filter(|twin| has_no_cycle(problem, twin));
    let best = twins.min_by_key(|twin| problem.answer(twin) != problem.answer(case));
    best.filter(|twin| twin != case)
}

/// Nor behind the goal, since a program need not stop there. So we ask with a goal that is never reached.
fn has_no_cycle(problem: &dyn Problem, case: &Case) -> bool {
    !problem.graph(&Case { ends: [case.ends[0], u32::MAX], ..case.clone() }).has_cycle()
}

fn tiny_cases(problem: &'static dyn Problem) -> impl Iterator<Item = Case> {
    let mut tiny = Generator::new(problem, 0, Shape::Mixed, problem.facts().tiny_size);
    iter::repeat_with(move || tiny.full_size()).take(200)
}

/// Tiny cases with no cycle. Those with the most levels come first.
fn longest_searches(problem: &'static dyn Problem) -> impl Iterator<Item = Case> {
    let plain = tiny_cases(problem).filter(|case| has_no_cycle(problem, case));
    plain.sorted_by_cached_key(|case| Reverse(problem.graph(case).levels().len()))
}

/// The failure has many equal routes. A case that is as large and has one route must be easy.
pub fn exponential(lab: &Lab) -> Result<Option<Finding>> {
    let failure = lab.failure;
    let has_many_routes = || ladder(lab.subject.terms.problem).any(|it| *failure.job.cases == [it]);
    if failure.ran_out() && has_many_routes() { one_route_is_easy(lab, failure) } else { Ok(None) }
}

/// The control for a `failure` that ran out on many routes.
fn one_route_is_easy(lab: &Lab, failure: &Run) -> Result<Option<Finding>> {
    let problem = lab.subject.terms.problem;
    if !lab.is_sound(failure) {
        return Ok(None);
    }
    let hard_size = failure.job.largest();
    let some_of = |shape: Shape| {
        let mut cases = Generator::new(problem, 0, shape, problem.facts().stated_size);
        iter::repeat_with(move || cases.full_size()).take(3)
    };
    // A search with no marks at all is slow even on one long route, since it can also walk back. So we
    // try short routes too. Those are easy anyway, so they count only if N is twice that of the failure.
    let short = some_of(Shape::Revisit).filter(|case| case.size >= 2 * hard_size);
    for case in some_of(Shape::Long).chain(short) {
        let run = lab.alone(&case)?;
        let time = run.outcome.time();
        let is_quick = time < 2 * lab.subject.start_up() + failure.limits.time / 16;
        if run.finished() && !run.ran_out() && is_quick {
            let (size, time) = (case.size, seconds(time));
            let evidence = format!(
                "One route at N = {size} takes it {time}, but many equal routes at N = {hard_size} are too much."
            );
            let state = problem.facts().state;
            let way_out = format!(
                "To get out: search with a queue, and mark each {state} as you push it. Or keep the best \
                 distance so far for each {state}, and go on only with a smaller one."
            );
            return Ok(Some(Finding::new(Cause::Exponential, evidence).with_advice(&way_out)));
        }
    }
    Ok(None)
}

/// The same, for a program whose failure is another. Random cases seldom have enough routes to show it.
pub fn exponential_too(lab: &Lab) -> Result<Option<Finding>> {
    let subject = lab.subject;
    let problem = subject.terms.problem;
    // Its other mistake may keep it from the routes of one case, so we try each kind: up and down, with
    // a way into the goal and without.
    let hardest = Generator::new(problem, 0, Shape::ManyRoutes, problem.facts().stated_size);
    for case in hardest.take(MANY_ROUTES_TRIED).unique() {
        let mut run = subject.run(&[case], subject.terms.limits().time)?;
        if run.ran_out() {
            subject.check(&mut run, timing::CHECKED_HANG)?;
            return one_route_is_easy(lab, &run);
        }
    }
    Ok(None)
}

pub fn late_on_tiny(lab: &Lab) -> Result<Option<Finding>> {
    if lab.failure.outcome.has_waited() {
        return Ok(Some(Finding::new(Cause::Waits, "")));
    }
    let fits = is_tiny(lab, 1) && lab.failure.verdict == Verdict::TimeLimit;
    Ok(fits.then(|| Finding::new(Cause::LateOnTiny, "")))
}
