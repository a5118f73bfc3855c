//! Looking for a model that gives every answer of a survey. That is the best evidence of all.

use itertools::Itertools;
use log::debug;

use super::fit::{FEWEST_WRONG, Fit, Mistake, is_small, unless_tied};
use super::rules::wrong_rules;
use super::survey::Reply;
use crate::tools::runner::Terms;

/// With more than these, a set of causes could fit by chance.
const MOST_RULES: usize = 2;
const MOST_CAUSES: usize = 3;

/// The fit with the fewest causes, unless another set of causes does as well.
pub fn fit<'a>(terms: &'a Terms, replies: &[Reply]) -> Option<Fit<'a>> {
    if !replies.iter().all(|reply| reply.is_one_line) {
        debug!("no model gives every answer, since some have several lines");
        return None;
    }
    let mut fits = Vec::new();
    for rules in wrong_rules(terms.problem).powerset().take_while(|set| set.len() <= MOST_RULES) {
        if rules.iter().map(|rule| rule.cause).all_unique() {
            fits.extend(Fit::all_with(terms, rules).find_map(|fit| with_printing(fit, replies)));
        }
    }
    fits.retain(|fit| fit.causes().len() <= MOST_CAUSES && each_mistake_matters(fit, replies));
    debug!("models that give every answer: {:?}", fits.iter().map(Fit::causes).collect_vec());
    unless_tied(fits.into_iter().min_set_by_key(|fit| fit.causes().len()))
}

/// Adds the way of printing that turns the answers of the search into the replies, if one does.
fn with_printing<'a>(mut fit: Fit<'a>, replies: &[Reply]) -> Option<Fit<'a>> {
    let mut offset = None;
    let mut word = None;
    let mut zeros = Vec::new();
    let mut lengths = Vec::new();
    for reply in replies {
        let agrees_with_the_first = match fit.search(&reply.case) {
            None => *word.get_or_insert(&reply.got) == &reply.got,
            Some(0) => {
                zeros.push(reply);
                true
            }
            Some(moves) => {
                lengths.extend((reply.case.size > 1).then_some(moves));
                let excess = reply.excess_over(moves)?;
                *offset.get_or_insert(excess) == excess
            }
        };
        // Most searches fail on the first few replies, so this is quick.
        if !agrees_with_the_first {
            return None;
        }
    }
    // A program that always prints the same would agree with any search that finds few routes.
    if lengths.len() < FEWEST_WRONG || lengths.iter().all_equal() {
        return None;
    }
    fit.offset = offset.filter(is_small)?;
    if let Some(word) = word {
        fit.set_word(word);
    }
    fit.set_zeros(zeros.iter().copied());
    zeros.iter().all(|reply| fit.predicts(reply)).then_some(fit)
}

fn each_mistake_matters(fit: &Fit, replies: &[Reply]) -> bool {
    let own_cases = |mistake: Mistake| {
        replies.iter().filter(|reply| fit.is_own_case(mistake, &reply.case)).count()
    };
    fit.mistakes().into_iter().all(|mistake| own_cases(mistake) >= FEWEST_WRONG)
}
