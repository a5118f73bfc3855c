//! Explaining a survey's answers: by a search with wrong rules, by a pattern, or by both.

use itertools::Itertools;

use super::lab::Lab;
use super::survey::Reply;
use super::table::{CAUSES, Detector, Form};
use crate::tools::problem::Problem;
use crate::tools::problem::flaw::Model;
use crate::tools::runner::compare::quote;
use crate::tools::runner::terms::Terms;
use crate::tools::text::count;

/// Fewer replies than this prove nothing.
const FEWEST_REPLIES: usize = 20;
/// Each cause must account for this many wrong answers.
const FEWEST_WRONG: usize = 3;
/// With more than these, a set of causes could fit by chance.
const MOST_RULES: usize = 2;
const MOST_CAUSES: usize = 3;

/// The mistakes that reproduce every reply.
#[derive(Default)]
pub struct Fit {
    /// Each wrong rule, by its place among the problem's rules, and its form.
    forms: Vec<(usize, &'static Form)>,
    /// What is added to each route, and what is printed for no route if that is wrong.
    offset: i64,
    word: Option<String>,
    /// How many cases whose answer is 0 get another one.
    wrong_zeros: usize,
}

/// For each wrong rule that `problem` can have, its forms.
pub fn rules(problem: &Problem) -> Vec<Vec<&'static Form>> {
    let applies = |form: &&Form| form.0.iter().all(|flaw| problem.flaws.contains(flaw));
    let rules = CAUSES.iter().filter_map(|cause| match cause.detector {
        Detector::Rule(forms) => Some(forms.iter().filter(applies).collect_vec()),
        _ => None,
    });
    rules.filter(|forms| !forms.is_empty()).collect()
}

impl Fit {
    /// The fit with the fewest causes, unless another set of causes does as well.
    pub fn best(terms: &Terms, replies: &[Reply]) -> Option<Self> {
        if replies.len() < FEWEST_REPLIES || !replies.iter().all(|reply| reply.is_one_line) {
            return None;
        }
        let rules = rules(terms.problem).into_iter().enumerate();
        let forms = rules.flat_map(|(rule, forms)| forms.into_iter().map(move |form| (rule, form)));
        let sets = forms.powerset().take_while(|set| set.len() <= MOST_RULES);
        let sets = sets.filter(|set| set.iter().map(|(rule, _)| rule).all_unique());
        let fits = sets.filter_map(|set| Self::with(terms, replies, set));
        let fits = fits.filter(|fit| fit.causes().len() <= MOST_CAUSES);
        let fewest = fits.min_set_by_key(|fit| fit.causes().len());
        fewest.iter().map(Self::causes).all_equal().then(|| fewest.into_iter().next())?
    }

    /// A number for each cause that it needs.
    fn causes(&self) -> Vec<usize> {
        let patterns = [self.offset != 0, self.word.is_some(), self.wrong_zeros > 0];
        let rules = self.forms.iter().map(|(rule, _)| patterns.len() + rule);
        patterns.into_iter().positions(|is_needed| is_needed).chain(rules).collect()
    }

    fn with(terms: &Terms, replies: &[Reply], forms: Vec<(usize, &'static Form)>) -> Option<Self> {
        let answer =
            |reply: &Reply, model: &Model| (terms.problem.flawed_answer)(&reply.case, model);
        let flaws = forms.iter().flat_map(|(_, form)| form.0).copied().collect_vec();
        // Most models fail on the first few replies, so this is quick.
        let (model, fit) = Model::all_with(&flaws).find_map(|model| {
            let fit = Self::patterns(terms, replies, |reply| answer(reply, &model))?;
            Some((model, fit))
        })?;
        let matters = |(_, form): &(usize, &Form)| {
            let mut without = model.clone();
            without.flaws.retain(|flaw| !form.0.contains(flaw));
            let changed = replies.iter().filter(|it| answer(it, &model) != answer(it, &without));
            changed.count() >= FEWEST_WRONG
        };
        forms.iter().all(matters).then_some(Self { forms, ..fit })
    }

    /// The patterns that turn a model's answers into the replies, if some do.
    fn patterns(
        terms: &Terms,
        replies: &[Reply],
        answer: impl Fn(&Reply) -> Option<usize>,
    ) -> Option<Self> {
        let (mut offsets, mut words, mut zeros) = (Vec::new(), Vec::new(), Vec::new());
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
        is_proven.then_some(Self { forms: Vec::new(), offset, word, wrong_zeros: zeros.len() })
    }
}

/// "On 400 cases".
fn on_cases(lab: &Lab) -> String {
    format!("On {}", count(lab.survey.replies.len(), "case"))
}

pub fn rule(lab: &Lab, forms: &[Form]) -> Option<String> {
    let fit = lab.fit.as_ref()?;
    let (_, (_, does)) = fit.forms.iter().find(|(_, form)| forms.contains(form))?;
    let others = if fit.causes().len() > 1 { ", and has the other mistakes here" } else { "" };
    Some(format!("{}, all of its answers match a search that {does}{others}.", on_cases(lab)))
}

pub fn off_by_one(lab: &Lab) -> Option<String> {
    let offset = Some(lab.fit.as_ref()?.offset).filter(|&offset| offset != 0)?;
    let (moves, way) =
        (count(offset.unsigned_abs() as usize, "move"), if offset > 0 { "many" } else { "few" });
    Some(format!("{}, it counts {moves} too {way} whenever there is a route.", on_cases(lab)))
}

pub fn no_route_word(lab: &Lab) -> Option<String> {
    let got = quote(Some(lab.fit.as_ref()?.word.as_deref()?).filter(|got| !got.is_empty()));
    Some(format!("{}, it prints {got} whenever there is no route.", on_cases(lab)))
}

pub fn same_floor(lab: &Lab) -> Option<String> {
    let wrong = Some(lab.fit.as_ref()?.wrong_zeros).filter(|&wrong| wrong > 0)?;
    Some(format!("{}, this accounts for {wrong} wrong answers.", on_cases(lab)))
}

pub fn not_shortest(lab: &Lab) -> Option<String> {
    let is_longer_route = |reply: &&Reply| {
        let graph = lab.subject.terms.problem.load(&reply.case).graph();
        reply.got.parse().is_ok_and(|moves| graph.has_route_of(moves))
    };
    let wrong = lab.survey.replies.iter().filter(|reply| reply.is_wrong).collect_vec();
    let is_proven = lab.survey.replies.len() >= FEWEST_REPLIES && wrong.len() >= FEWEST_WRONG;
    if !is_proven || lab.fit.is_some() || !lab.is_sound() || !wrong.iter().all(is_longer_route) {
        return None;
    }
    let (cases, wrong) = (on_cases(lab), wrong.len());
    Some(format!("{cases}, each of its {wrong} wrong answers is the length of a longer route."))
}
