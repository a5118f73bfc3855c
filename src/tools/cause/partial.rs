//! Looking for mistakes in a program that has others too. Each is judged on its own cases.
//!
//! A wrong search mostly says "no route", and so does almost any model of one. So it proves little that
//! the two agree. What counts is the routes: the program must find none that the rule forbids, and must
//! find those that the rule leaves.

use std::hash::Hash;

use itertools::Itertools;
use log::debug;

use super::fit::{FEWEST_WRONG, Fit, Mistake, is_small, unless_tied};
use super::rules::{WrongRule, wrong_rules};
use super::survey::Reply;
use crate::tools::runner::Terms;

/// With the other mistakes as noise, a rule needs more cases than in an exact fit.
const FEWEST_OWN_CASES: usize = 10;
const NEARLY_ALL: f64 = 0.9;
const THREE_IN_FOUR: f64 = 0.75;
const MOST: f64 = 2.0 / 3.0;
const HALF: f64 = 0.5;

/// At most one wrong rule, and any mistakes in printing.
pub fn fit<'a>(terms: &'a Terms, replies: &[Reply]) -> Option<Fit<'a>> {
    let (mut zeros, searched): (Vec<_>, Vec<_>) =
        replies.iter().partition(|it| it.right == Some(0));
    let word = usual_word(&searched).unwrap_or(terms.no_route.trim());
    let offset = usual_offset(&searched, word).unwrap_or(0);
    let fitter = Fitter { terms, searched: &searched, word, offset };

    let right_search = fitter.fits_with(Vec::new()).next()?;
    let mut fit = fitter.best_rule(&right_search).unwrap_or(right_search);
    if !fitter.finds_most_routes(&fit) {
        debug!("no model is kept, since it finds too few routes to tell one from another");
        return None;
    }
    zeros.retain(|reply| fit.search(&reply.case) == Some(0));
    fit.set_zeros(zeros.into_iter());
    Some(fit)
}

/// The replies to the cases that need a search, and how the program prints what it finds.
struct Fitter<'a, 'r> {
    terms: &'a Terms,
    searched: &'r [&'r Reply],
    word: &'r str,
    offset: i64,
}

impl<'a> Fitter<'a, '_> {
    fn fits_with(&self, rules: Vec<&'static WrongRule>) -> impl Iterator<Item = Fit<'a>> {
        Fit::all_with(self.terms, rules).map(|mut fit| {
            fit.offset = self.offset;
            fit.set_word(self.word);
            fit
        })
    }

    /// The rule that explains most of the answers that are no route at all, unless another cause does as
    /// well. Routes that are only too long are left out, since a depth-first search gives those.
    fn best_rule(&self, right_search: &Fit) -> Option<Fit<'a>> {
        let is_lost = |reply: &&Reply| !right_search.predicts(reply) && !self.is_a_route(reply);
        let lost = self.searched.iter().copied().filter(is_lost).collect_vec();
        let mut candidates = Vec::new();
        for rule in wrong_rules(self.terms.problem) {
            for fit in self.fits_with(vec![rule]) {
                let explained = lost.iter().filter(|reply| fit.predicts(reply)).count();
                let objection = match is_share(explained, lost.len(), MOST) {
                    true => self.objection(&fit, rule),
                    false => Some("that is too few"),
                };
                debug!(
                    "a search that {} gives {explained} of the {} answers that are no route's length; {}",
                    rule.does,
                    lost.len(),
                    objection.unwrap_or("it fits")
                );
                if objection.is_none() {
                    candidates.push((explained, fit));
                }
            }
        }
        let best = candidates.into_iter().max_set_by_key(|(explained, _)| *explained);
        unless_tied(best.into_iter().map(|(_, fit)| fit))
    }

    /// Why the program is not taken to have `rule`, though that would explain most of what it loses.
    fn objection(&self, fit: &Fit, rule: &'static WrongRule) -> Option<&'static str> {
        let is_own = |reply: &&Reply| fit.is_own_case(Mistake::Rule(rule), &reply.case);
        let own = self.searched.iter().copied().filter(is_own).collect_vec();
        let predicted = own.iter().filter(|reply| fit.predicts(reply)).count();
        if own.len() < FEWEST_OWN_CASES {
            Some("but that rule matters in too few cases")
        } else if !is_share(predicted, own.len(), NEARLY_ALL) {
            Some("but the program often differs where that rule matters")
        } else if own.iter().any(|reply| self.has_a_forbidden_route(fit, reply)) {
            Some("but the program found a route that the rule forbids")
        } else if !self.gives_a_number(fit, &own, HALF)
            || !self.gives_a_number(fit, self.searched, THREE_IN_FOUR)
        {
            Some("but the program misses too many routes that the rule leaves")
        } else {
            None
        }
    }

    /// Whether the program found a route that the model cannot. One such reply refutes the model.
    fn has_a_forbidden_route(&self, fit: &Fit, reply: &Reply) -> bool {
        match (fit.search(&reply.case), reply.right) {
            (_, None) => false,
            (None, _) => self.is_a_route(reply),
            (Some(moves), Some(right)) => {
                moves > right && reply.excess_over(right) == Some(self.offset)
            }
        }
    }

    /// Whether the program finds some route in this `share` of the `replies` where the model does.
    /// Otherwise it has a stricter rule. Its number may differ, since it has another mistake.
    fn gives_a_number(&self, fit: &Fit, replies: &[&Reply], share: f64) -> bool {
        let routes = replies.iter().filter(|reply| fit.search(&reply.case).is_some()).collect_vec();
        let found = routes.iter().filter(|reply| reply.got != self.word).count();
        found as f64 >= share * routes.len() as f64
    }

    /// A program that finds few routes would match almost any rule, and may not even read its input.
    fn finds_most_routes(&self, fit: &Fit) -> bool {
        let mut with_a_route = 0;
        let mut found = Vec::new();
        for reply in self.searched.iter().filter(|reply| fit.search(&reply.case).is_some()) {
            with_a_route += 1;
            if fit.predicts(reply) || self.is_a_route(reply) {
                found.push(&reply.got);
            }
        }
        is_share(found.len(), with_a_route, MOST) && !found.iter().all_equal()
    }

    fn is_a_route(&self, reply: &Reply) -> bool {
        reply.got != self.word && reply.is_a_route(self.terms.problem, self.offset)
    }
}

/// What it prints on most cases with no route.
fn usual_word<'r>(replies: &[&'r Reply]) -> Option<&'r str> {
    let no_routes = replies.iter().filter(|reply| reply.right.is_none() && reply.is_one_line);
    usual(no_routes.map(|reply| reply.got.as_str()), MOST)
}

/// What it adds to nearly every route that it finds.
fn usual_offset(replies: &[&Reply], word: &str) -> Option<i64> {
    let routes = replies.iter().filter(|reply| reply.got != word);
    let offsets = routes.filter_map(|reply| reply.excess_over(reply.right?));
    usual(offsets, NEARLY_ALL).filter(is_small)
}

/// The value that makes up this `share` of all, which is over a half.
fn usual<T: Eq + Hash>(values: impl Iterator<Item = T>, share: f64) -> Option<T> {
    let counts = values.counts();
    let all = counts.values().sum();
    counts.into_iter().find(|&(_, count)| is_share(count, all, share)).map(|(value, _)| value)
}

fn is_share(part: usize, whole: usize, share: f64) -> bool {
    part >= FEWEST_WRONG && part as f64 >= share * whole as f64
}
