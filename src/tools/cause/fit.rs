//! Explaining a survey's answers: by a search with a known mistake, by a pattern, or by both.

use itertools::Itertools;

use super::survey::Reply;
use crate::tools::cause::{Cause, NO_ROUTE_WORD, NOT_SHORTEST, OFF_BY_ONE};
use crate::tools::problem::mistake::Variant;
use crate::tools::runner::compare::quote;
use crate::tools::runner::terms::Terms;
use crate::tools::text::{count, printable};

/// Fewer replies than this prove nothing.
pub const FEWEST_REPLIES: usize = 20;
/// Each cause must account for this many wrong answers.
const FEWEST_WRONG: usize = 3;

/// The fewest causes that account for every reply, if only one such set does. It is empty if all
/// the answers are right.
pub fn explain(terms: &Terms, replies: &[Reply]) -> Option<Vec<Cause>> {
    let right = replies.iter().map(|reply| reply.right);
    let mut accounts = Vec::from_iter(patterns(terms, replies, right));
    if accounts.first().is_none_or(|causes| causes.len() > 1) {
        let variants = (terms.problem.mistakes.variants)();
        accounts
            .extend(variants.iter().filter_map(|variant| with_variant(terms, replies, variant)));
    }
    let fewest = accounts.into_iter().min_set_by_key(Vec::len);
    let names = |causes: &Vec<Cause>| causes.iter().map(|cause| cause.name).collect_vec();
    match fewest.iter().map(names).all_equal() {
        true if fewest.is_empty() => not_shortest(terms, replies).map(|cause| vec![cause]),
        true => fewest.into_iter().next(),
        false => None,
    }
}

fn with_variant(terms: &Terms, replies: &[Reply], variant: &Variant) -> Option<Vec<Cause>> {
    let answers = || replies.iter().map(|reply| (variant.answer)(&reply.case));
    let patterns = patterns(terms, replies, answers())?;
    // Most variants fail on the first few replies, so the answers are kept only for one that fits.
    let pairs = replies.iter().zip(answers()).collect_vec();
    let wrong = pairs.iter().filter(|(reply, it)| *it != reply.right).count();
    // A program that finds no routes agrees with any mistake that finds few.
    let routes = pairs.iter().filter(|(reply, it)| reply.case.size > 1 && *it > Some(0)).count();
    let evidence = format!(
        "On {}, all of its answers match a search with {}, including {wrong} wrong ones.",
        count(replies.len(), "case"),
        if variant.mistakes.len() + patterns.len() > 1 { "these mistakes" } else { "that mistake" },
    );
    let causes = variant.mistakes.iter().map(|mistake| Cause::new(mistake, &evidence));
    (wrong.min(routes) >= FEWEST_WRONG).then(|| causes.chain(patterns).collect())
}

/// The patterns that turn `answers` into the replies, if some do.
fn patterns(
    terms: &Terms,
    replies: &[Reply],
    answers: impl Iterator<Item = Option<usize>>,
) -> Option<Vec<Cause>> {
    // What is added to each route, what is printed for no route, and the replies where 0 is right.
    let (mut offsets, mut words, mut no_moves) = (Vec::new(), Vec::new(), Vec::new());
    for (reply, answer) in replies.iter().zip(answers) {
        let got = reply.got.as_deref()?;
        match answer {
            None => words.push(got),
            Some(0) => no_moves.push((got, reply.case.size)),
            Some(moves) => offsets.push(got.parse::<i64>().ok()?.checked_sub(moves as i64)?),
        }
        if offsets.first() != offsets.last() || words.first() != words.last() {
            return None;
        }
    }

    let (mut causes, offset) = (Vec::new(), *offsets.first()?);
    if offset != 0 {
        (offset.abs() <= 2 && offsets.len() >= FEWEST_WRONG).then_some(())?;
        let way = if offset > 0 { "too many" } else { "too few" };
        let (routes, moves) = (offsets.len(), count(offset.unsigned_abs() as usize, "move"));
        let evidence = format!("On all {routes} cases with a route, it counts {moves} {way}.");
        causes.push(Cause::new(&OFF_BY_ONE, evidence));
    }
    // `d[b] + 1` shifts a -1 and a 0 along with the routes, and that is still one mistake.
    let fits = |got: &str, right: &str| {
        got == right || right.parse::<i64>().is_ok_and(|right| got.parse() == Ok(right + offset))
    };
    let word = terms.no_route.trim();
    if let Some(&got) = words.first().filter(|got| !fits(got, word)) {
        (words.len() >= FEWEST_WRONG).then_some(())?;
        let (cases, got) = (words.len(), quote(Some(got).filter(|got| !got.is_empty())));
        let evidence = format!(
            "On all {cases} cases with no route, it prints {got}, not {}.",
            quote(Some(&printable(word)))
        );
        causes.push(Cause::new(&NO_ROUTE_WORD, evidence));
    }
    no_moves.retain(|(got, _)| !fits(got, "0"));
    if !no_moves.is_empty() {
        // With N = 1, A is always B, and the mistake may be about N instead.
        (no_moves.iter().filter(|(_, size)| *size > 1).count() >= FEWEST_WRONG).then_some(())?;
        let (wrong, all) = (no_moves.len(), replies.len());
        let evidence = format!(
            "This accounts for {wrong} wrong answers in {all} cases, and all of them have A = B."
        );
        causes.push(Cause::new(terms.problem.mistakes.no_move?, evidence));
    }
    Some(causes)
}

/// Every wrong answer is the length of a real route that is too long.
fn not_shortest(terms: &Terms, replies: &[Reply]) -> Option<Cause> {
    let is_longer_route = |reply: &&Reply| {
        let got = reply.got.as_deref().and_then(|got| got.parse().ok());
        got.is_some_and(|moves| terms.problem.load(&reply.case).graph().has_route_of(moves))
    };
    let wrong = replies.iter().filter(|reply| is_wrong(terms, reply)).collect_vec();
    let evidence = format!(
        "It is wrong on {} of {} cases, and each time it gives the length of a longer route.",
        wrong.len(),
        replies.len()
    );
    (wrong.len() >= FEWEST_WRONG && wrong.iter().all(is_longer_route))
        .then(|| Cause::new(&NOT_SHORTEST, evidence))
}

fn is_wrong(terms: &Terms, reply: &Reply) -> bool {
    let right = reply.right.map_or(terms.no_route.trim().to_owned(), |moves| moves.to_string());
    reply.got != Some(right)
}

/// What the wrong answers have in common, for when no cause fits. It follows the word "it".
pub fn summary(terms: &Terms, replies: &[Reply]) -> String {
    let wrong = replies.iter().filter(|reply| is_wrong(terms, reply)).collect_vec();
    let Some(smallest) = wrong.iter().map(|reply| reply.case.size).min() else {
        return format!("is right on all of {}", count(replies.len(), "case"));
    };
    let kind = |reply: &&Reply| {
        let Some(got) = &reply.got else { return "a crash or more than one answer" };
        match (got.parse::<usize>().ok(), reply.right) {
            _ if got == terms.no_route.trim() => "a route that it misses",
            (None, _) => "something that is no answer",
            (Some(_), None) => "a route where there is none",
            (got, right) if got > right => "too many moves",
            _ => "too few moves",
        }
    };
    let mut text = format!("is wrong on {} of {}", wrong.len(), count(replies.len(), "case"));
    if let Ok(kind) = wrong.iter().map(kind).all_equal_value() {
        text += &format!(", always {kind}");
    }
    if smallest > 2 {
        text += &format!("; never below N = {smallest}");
    }
    text
}
