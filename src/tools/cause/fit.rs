//! Explaining a survey's answers: by a search with wrong rules, by a pattern, or by both.

use itertools::Itertools;

use super::finding::Finding;
use super::lab::Lab;
use super::rules::{WrongRule, wrong_rules};
use super::survey::Reply;
use super::words::Cause;
use crate::tools::problem::Model;
use crate::tools::runner::{Terms, quote};
use crate::tools::text::count;

/// Fewer replies than this prove nothing.
const FEWEST_REPLIES: usize = 20;
/// Each cause must account for this many wrong answers.
const FEWEST_WRONG: usize = 3;
/// With more than these, a set of causes could fit by chance.
const MOST_RULES: usize = 2;
const MOST_CAUSES: usize = 3;

pub fn explain_the_answers(lab: &Lab) -> Vec<Finding> {
    match Fit::best(&lab.subject.terms, &lab.survey.replies) {
        Some(fit) => fit.findings(lab.survey.replies.len()),
        None => Vec::from_iter(not_shortest(lab)),
    }
}

fn not_shortest(lab: &Lab) -> Option<Finding> {
    let is_longer_route = |reply: &&Reply| {
        let graph = lab.subject.terms.problem.graph(&reply.case);
        reply.got.parse().is_ok_and(|moves| graph.has_route_of(moves))
    };
    let cases = lab.survey.replies.len();
    let wrong = lab.survey.replies.iter().filter(|reply| reply.is_wrong).collect_vec();
    let is_enough = cases >= FEWEST_REPLIES && wrong.len() >= FEWEST_WRONG;
    let evidence = format!(
        "On {cases} cases, each of its {} wrong answers is the length of a longer route.",
        wrong.len()
    );
    let fits = is_enough && lab.is_sound() && wrong.iter().all(is_longer_route);
    fits.then(|| Finding::new(Cause::NotShortest, evidence))
}

/// The mistakes that reproduce every reply.
struct Fit {
    rules: Vec<&'static WrongRule>,
    /// What is added to each route.
    offset: i64,
    /// What is printed for no route, if that is wrong.
    word: Option<String>,
    /// How many cases whose answer is 0 get another one.
    wrong_zeros: usize,
}

impl Fit {
    /// The fit with the fewest causes, unless another set of causes does as well.
    fn best(terms: &Terms, replies: &[Reply]) -> Option<Self> {
        if replies.len() < FEWEST_REPLIES || !replies.iter().all(|reply| reply.is_one_line) {
            return None;
        }
        let sets = wrong_rules(terms.problem).powerset().take_while(|set| set.len() <= MOST_RULES);
        let sets = sets.filter(|set| set.iter().map(|rule| rule.cause).all_unique());
        let fits = sets.filter_map(|set| Self::with(terms, replies, set));

        let causes = |fit: &Self| fit.findings(0).iter().map(|it| it.cause).collect_vec();
        let fits = fits.filter(|fit| causes(fit).len() <= MOST_CAUSES);
        let fewest = fits.min_set_by_key(|fit| causes(fit).len());
        fewest.iter().map(causes).all_equal().then(|| fewest.into_iter().next())?
    }

    fn findings(&self, cases: usize) -> Vec<Finding> {
        let finding =
            |cause, text: String| Finding::new(cause, format!("On {cases} cases, {text}."));
        let mut patterns = Vec::new();
        if self.offset != 0 {
            let moves = count(self.offset.unsigned_abs() as usize, "move");
            let way = if self.offset > 0 { "many" } else { "few" };
            patterns.push(finding(
                Cause::OffByOne,
                format!("it counts {moves} too {way} whenever there is a route"),
            ));
        }
        if let Some(word) = self.word.as_deref() {
            let word = quote(Some(word).filter(|word| !word.is_empty()));
            patterns.push(finding(
                Cause::NoRouteWord,
                format!("it prints {word} whenever there is no route"),
            ));
        }
        if let wrong @ 1.. = self.wrong_zeros {
            patterns.push(finding(
                Cause::SameFloor,
                format!("this accounts for {wrong} wrong answers"),
            ));
        }
        let is_alone = self.rules.len() + patterns.len() == 1;
        let others = if is_alone { "" } else { ", and has the other mistakes here" };
        let rules = self.rules.iter().map(|WrongRule { cause, does, .. }| {
            finding(*cause, format!("all of its answers match a search that {does}{others}"))
        });
        rules.chain(patterns).collect()
    }

    /// The fit of a search with these wrong `rules`, if each of them changes enough answers.
    fn with(terms: &Terms, replies: &[Reply], rules: Vec<&'static WrongRule>) -> Option<Self> {
        let answer = |reply: &Reply, model: &Model| terms.problem.flawed_answer(&reply.case, model);
        let flaws = rules.iter().flat_map(|rule| rule.flaws).copied().collect_vec();
        // Most models fail on the first few replies, so this is quick.
        let (model, fit) = Model::all_with(&flaws).find_map(|model| {
            let fit = Self::patterns(terms, replies, |reply| answer(reply, &model))?;
            Some((model, fit))
        })?;
        let matters = |rule: &&WrongRule| {
            let mut without = model.clone();
            without.flaws.retain(|flaw| !rule.flaws.contains(flaw));
            let changed = replies.iter().filter(|it| answer(it, &model) != answer(it, &without));
            changed.count() >= FEWEST_WRONG
        };
        rules.iter().all(matters).then_some(Self { rules, ..fit })
    }

    /// The patterns that turn a model's answers into the replies, if some do.
    fn patterns(
        terms: &Terms,
        replies: &[Reply],
        answer: impl Fn(&Reply) -> Option<usize>,
    ) -> Option<Self> {
        let mut offsets = Vec::new();
        let mut words = Vec::new();
        let mut zeros = Vec::new();
        let mut routes = Vec::new();
        for reply in replies {
            match answer(reply) {
                None => words.push(reply.got.as_str()),
                Some(0) => zeros.push(reply),
                Some(moves) => {
                    offsets.push(reply.got.parse::<i64>().ok()?.checked_sub(moves as i64)?);
                    routes.extend((reply.case.size > 1).then_some(moves));
                }
            }
            if offsets.first() != offsets.last() || words.first() != words.last() {
                return None;
            }
        }
        // A program that always prints the same would agree with any model that finds few routes.
        let is_varied = routes.len() >= FEWEST_WRONG && !routes.iter().all_equal();
        let offset = *offsets.first().filter(|offset| is_varied && (-2..=2).contains(*offset))?;
        // `d[b] + 1` shifts a -1 and a 0 along with the routes, and that is still one mistake.
        let fits = |got: &str, right: &str| {
            got == right
                || right.parse::<i64>().is_ok_and(|right| got.parse() == Ok(right + offset))
        };
        let word =
            words.first().filter(|got| !fits(got, terms.no_route.trim())).map(|it| it.to_string());
        zeros.retain(|reply| !fits(&reply.got, "0"));
        // With N = 1, A is always B, and the mistake may be about N instead.
        let telling_zeros = zeros.iter().filter(|reply| reply.case.size > 1).count();
        let is_proven = (word.is_none() || words.len() >= FEWEST_WRONG)
            && (zeros.is_empty() || telling_zeros >= FEWEST_WRONG);
        is_proven.then_some(Self { rules: Vec::new(), offset, word, wrong_zeros: zeros.len() })
    }
}
