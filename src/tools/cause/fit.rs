//! A model of a wrong program: a search with some wrong rules, and how it prints what it finds.
//!
//! A mistake's own cases are those whose answer it changes. `exact` and `partial` look for a model that
//! fits a survey.

use itertools::{Itertools, chain};
use log::debug;

use super::finding::Finding;
use super::rules::WrongRule;
use super::survey::Reply;
use super::words::Cause;
use crate::tools::problem::{Case, Model};
use crate::tools::runner::Terms;
use crate::tools::text::count;

/// Each cause must account for this many wrong answers.
pub const FEWEST_WRONG: usize = 3;

/// A count that is further off than this is not off by one.
pub fn is_small(offset: &i64) -> bool {
    (-2..=2).contains(offset)
}

/// The first of some `fits` that are equally good, unless they differ in their causes.
pub fn unless_tied<'a>(fits: impl IntoIterator<Item = Fit<'a>>) -> Option<Fit<'a>> {
    let mut fits = fits.into_iter();
    let first = fits.next()?;
    let Some(rival) = fits.find(|other| other.causes() != first.causes()) else {
        return Some(first);
    };
    debug!(
        "neither is named, since {:?} and {:?} fit equally well",
        first.causes(),
        rival.causes()
    );
    None
}

pub struct Fit<'a> {
    terms: &'a Terms,
    model: Model,
    rules: Vec<&'static WrongRule>,
    /// What is added to each route.
    pub offset: i64,
    /// What is printed for no route, if that is wrong.
    pub word: Option<String>,
    /// Whether it may print anything when the answer is 0.
    pub has_wrong_zeros: bool,
}

#[derive(Clone, Copy)]
pub enum Mistake {
    Rule(&'static WrongRule),
    Offset,
    Word,
    SameFloor,
}

impl Mistake {
    pub fn cause(self) -> Cause {
        match self {
            Self::Rule(rule) => rule.cause,
            Self::Offset => Cause::OffByOne,
            Self::Word => Cause::NoRouteWord,
            Self::SameFloor => Cause::SameFloor,
        }
    }
}

impl<'a> Fit<'a> {
    /// Each search with these `rules`. So far they print what they find in the right way.
    pub fn all_with(
        terms: &'a Terms,
        rules: Vec<&'static WrongRule>,
    ) -> impl Iterator<Item = Self> {
        let flaws = rules.iter().flat_map(|rule| rule.flaws).copied().collect_vec();
        Model::all_with(&flaws).map(move |model| Self {
            terms,
            model,
            rules: rules.clone(),
            offset: 0,
            word: None,
            has_wrong_zeros: false,
        })
    }

    pub fn mistakes(&self) -> Vec<Mistake> {
        let rules = self.rules.iter().map(|&rule| Mistake::Rule(rule));
        let offset = (self.offset != 0).then_some(Mistake::Offset);
        let word = self.word.is_some().then_some(Mistake::Word);
        let zeros = self.has_wrong_zeros.then_some(Mistake::SameFloor);
        chain!(rules, offset, word, zeros).collect()
    }

    pub fn causes(&self) -> Vec<Cause> {
        self.mistakes().into_iter().map(Mistake::cause).collect()
    }

    /// The moves that its search finds.
    pub fn search(&self, case: &Case) -> Option<usize> {
        self.terms.problem.flawed_answer(case, &self.model)
    }

    /// Takes note that the program prints `word` for no route.
    pub fn set_word(&mut self, word: &str) {
        if !self.is_printed_for(word, self.terms.no_route.trim()) {
            self.word = Some(word.to_owned());
        }
    }

    /// Takes note of the replies for which the search finds 0 moves, if enough of them are wrong. With
    /// N = 1, A is always B, and the mistake may be about N instead.
    pub fn set_zeros<'r>(&mut self, zeros: impl Iterator<Item = &'r Reply>) {
        let wrong =
            zeros.filter(|reply| reply.is_one_line && !self.is_printed_for(&reply.got, "0"));
        self.has_wrong_zeros = wrong.filter(|reply| reply.case.size > 1).count() >= FEWEST_WRONG;
    }

    /// `d[b] + 1` shifts a -1 and a 0 along with the routes, and that is still one mistake.
    fn is_printed_for(&self, got: &str, right: &str) -> bool {
        got == right
            || right.parse::<i64>().is_ok_and(|right| got.parse() == Ok(right + self.offset))
    }

    /// Whether the model prints what the program did.
    pub fn predicts(&self, reply: &Reply) -> bool {
        let got = &reply.got;
        match (self.search(&reply.case), &self.word) {
            (None, Some(word)) => got == word,
            (None, None) => self.is_printed_for(got, self.terms.no_route.trim()),
            (Some(0), _) if self.has_wrong_zeros => reply.is_one_line,
            (Some(0), _) => self.is_printed_for(got, "0"),
            (Some(moves), _) => reply.excess_over(moves) == Some(self.offset),
        }
    }

    pub fn is_own_case(&self, mistake: Mistake, case: &Case) -> bool {
        let found = self.search(case);
        match mistake {
            Mistake::Rule(rule) => {
                let mut without = self.model.clone();
                without.flaws.retain(|flaw| !rule.flaws.contains(flaw));
                found != self.terms.problem.flawed_answer(case, &without)
            }
            Mistake::Offset => found > Some(0),
            Mistake::Word => found.is_none(),
            Mistake::SameFloor => found == Some(0),
        }
    }

    /// Whether the reply is wrong, and would change if `mistake` were put right.
    pub fn blames(&self, mistake: Mistake, reply: &Reply) -> bool {
        reply.is_wrong && self.is_own_case(mistake, &reply.case) && self.predicts(reply)
    }

    pub fn finding(&self, mistake: Mistake, replies: &[Reply]) -> Finding {
        let own =
            replies.iter().filter(|reply| self.is_own_case(mistake, &reply.case)).collect_vec();
        let shows_it = |reply: &Reply| match mistake {
            Mistake::SameFloor => reply.is_wrong,
            _ => self.predicts(reply),
        };
        let share = match own.iter().filter(|reply| shows_it(reply)).count() {
            all if all == own.len() => format!("all {all} cases"),
            some => format!("{some} of the {} cases", own.len()),
        };
        let evidence = match mistake {
            Mistake::Rule(WrongRule { does, .. }) => {
                format!("It answers like a search that {does}, on {share} where that matters.")
            }
            Mistake::Offset => {
                let moves = count(self.offset.unsigned_abs() as usize, "move");
                let way = if self.offset > 0 { "many" } else { "few" };
                format!("It counts {moves} too {way}, on {share} where it should find a route.")
            }
            Mistake::Word => {
                let word = self.terms.quote(self.word.as_deref().unwrap_or_default());
                let verb = if self.terms.any_layout { "answers" } else { "prints" };
                format!("It {verb} {word} on {share} where it finds no route.")
            }
            Mistake::SameFloor => format!("It is wrong on {share} where A = B."),
        };
        Finding::new(mistake.cause(), evidence)
    }
}
