//! Looking for mistakes in a program that has others too. Each is judged on its own cases.

use std::hash::Hash;

use itertools::Itertools;

use super::fit::{FEWEST_WRONG, Fit, LARGEST_OFFSET, Mistake};
use super::rules::wrong_rules;
use super::survey::Reply;
use crate::tools::runner::Terms;

/// With the other mistakes as noise, a rule needs more cases than in an exact fit.
const FEWEST_OWN_CASES: usize = 10;
const NEARLY_ALL: f64 = 0.9;
const MOST: f64 = 2.0 / 3.0;

/// At most one wrong rule, and any mistakes in printing.
pub fn fit<'a>(terms: &'a Terms, replies: &[Reply]) -> Option<Fit<'a>> {
    let (zeros, searched): (Vec<_>, Vec<_>) = replies.iter().partition(|it| it.right == Some(0));
    let word = usual_word(&searched).unwrap_or(terms.no_route.trim());
    let offset = usual_offset(&searched, word).unwrap_or(0);
    let with_printing = |mut fit: Fit<'a>| {
        fit.offset = offset;
        fit.set_word(word);
        fit
    };
    let right_search = with_printing(Fit::all_with(terms, Vec::new()).next()?);

    // A depth-first search finds routes too. They are only too long.
    let finds_a_route =
        |reply: &Reply| reply.got != word && reply.is_a_route(terms.problem, offset);
    let is_lost = |reply: &&Reply| !right_search.predicts(reply) && !finds_a_route(reply);
    let lost = searched.iter().copied().filter(is_lost).collect_vec();

    let mut candidates = Vec::new();
    for rule in wrong_rules(terms.problem) {
        for fit in Fit::all_with(terms, vec![rule]).map(with_printing) {
            let explained = lost.iter().filter(|reply| fit.predicts(reply)).count();
            if is_share(explained, lost.len(), MOST)
                && fits_its_own_cases(&fit, Mistake::Rule(rule), &searched)
            {
                candidates.push((explained, fit));
            }
        }
    }
    let best = candidates.into_iter().max_set_by_key(|(explained, _)| *explained);
    let is_clear = best.iter().map(|(_, fit)| fit.causes()).all_equal();
    let mut fit = match best.into_iter().next() {
        Some((_, fit)) if is_clear => fit,
        _ => right_search,
    };

    // A program that finds few routes would match almost any rule, and may not even read its input.
    let with_a_route =
        searched.iter().filter(|reply| fit.search(&reply.case).is_some()).collect_vec();
    let found = with_a_route
        .iter()
        .filter(|reply| fit.predicts(reply) || finds_a_route(reply))
        .collect_vec();
    if !is_share(found.len(), with_a_route.len(), MOST)
        || found.iter().map(|it| &it.got).all_equal()
    {
        return None;
    }
    let zeros = zeros.into_iter().filter(|reply| fit.search(&reply.case) == Some(0)).collect_vec();
    fit.set_zeros(zeros.into_iter());
    Some(fit)
}

/// What it prints on most cases with no route.
fn usual_word<'r>(replies: &[&'r Reply]) -> Option<&'r str> {
    let no_routes = replies.iter().filter(|reply| reply.right.is_none() && reply.is_one_line);
    usual(no_routes.map(|reply| reply.got.as_str()), MOST)
}

/// What it adds to nearly every route that it finds.
fn usual_offset(replies: &[&Reply], word: &str) -> Option<i64> {
    let routes = replies.iter().filter(|reply| reply.got != word);
    let offset = usual(routes.filter_map(|reply| reply.excess_over(reply.right?)), NEARLY_ALL)?;
    (-LARGEST_OFFSET..=LARGEST_OFFSET).contains(&offset).then_some(offset)
}

/// The value that makes up this `share` of all, which is over a half.
fn usual<T: Eq + Hash>(values: impl Iterator<Item = T>, share: f64) -> Option<T> {
    let counts = values.counts();
    let all = counts.values().sum();
    counts.into_iter().find(|&(_, count)| is_share(count, all, share)).map(|(value, _)| value)
}

fn fits_its_own_cases(fit: &Fit, mistake: Mistake, replies: &[&Reply]) -> bool {
    let own = replies.iter().filter(|reply| fit.is_own_case(mistake, &reply.case)).collect_vec();
    let predicted = own.iter().filter(|reply| fit.predicts(reply)).count();
    own.len() >= FEWEST_OWN_CASES && is_share(predicted, own.len(), NEARLY_ALL)
}

fn is_share(part: usize, whole: usize, share: f64) -> bool {
    part >= FEWEST_WRONG && part as f64 >= share * whole as f64
}
