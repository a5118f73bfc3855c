//! What a survey's answers show: the mistakes of a model, routes that are too long, and what is left.

use itertools::Itertools;
use log::debug;

use super::finding::Finding;
use super::fit::{FEWEST_WRONG, Fit};
use super::lab::Lab;
use super::survey::Reply;
use super::words::Cause;
use super::{exact, partial};
use crate::tools::problem::Problem;

/// Fewer replies than this prove nothing.
const FEWEST_REPLIES: usize = 20;

pub struct SurveyCauses<'a> {
    problem: &'static dyn Problem,
    replies: &'a [Reply],
    fit: Option<Fit<'a>>,
    /// The wrong replies that the model does not give, and whether each of them is a longer route.
    others: Vec<&'a Reply>,
    others_are_routes: bool,
}

impl<'a> SurveyCauses<'a> {
    pub fn of(lab: &Lab<'a>) -> Self {
        let terms = &lab.subject.terms;
        let mut replies = &lab.survey.replies[..];
        let wrong = replies.iter().filter(|reply| reply.is_wrong).count();
        debug!("the survey has {} answers, and {wrong} are wrong", replies.len());
        if replies.len() < FEWEST_REPLIES {
            debug!("that is too few to try a model on");
            replies = &[];
        }
        let fit = exact::fit(terms, replies).or_else(|| partial::fit(terms, replies));
        let is_predicted = |reply: &Reply| fit.as_ref().is_some_and(|fit| fit.predicts(reply));
        let others = replies.iter().filter(|it| it.is_wrong && !is_predicted(it)).collect_vec();

        let offset = fit.as_ref().map_or(0, |fit| fit.offset);
        let is_longer_route = |reply: &&Reply| reply.is_a_longer_route(terms.problem, offset);
        let mut runs = [lab.failure].into_iter().chain(&lab.survey.faulty);
        let others_are_routes = others.len() >= FEWEST_WRONG
            && runs.all(|run| lab.is_sound(run))
            && others.iter().all(is_longer_route);
        debug!("the model has these mistakes: {:?}", fit.as_ref().map_or(Vec::new(), Fit::causes));
        debug!(
            "it leaves {} wrong answers; all are longer routes: {others_are_routes}",
            others.len()
        );
        Self { problem: terms.problem, replies, fit, others, others_are_routes }
    }

    /// Whether some cause that is named here makes this reply wrong.
    pub fn explains(&self, reply: &Reply) -> bool {
        !self.causes_of(reply).is_empty()
    }

    fn causes_of(&self, reply: &Reply) -> Vec<Cause> {
        let mut causes = Vec::new();
        if let Some(fit) = &self.fit {
            let blamed = fit.mistakes().into_iter().filter(|&mistake| fit.blames(mistake, reply));
            causes.extend(blamed.map(|mistake| mistake.cause()));
        }
        if self.others_are_routes && self.others.iter().any(|other| other.case == reply.case) {
            causes.push(Cause::NotShortest);
        }
        causes
    }

    /// Those that explain the reply that is `shown` come first.
    pub fn findings(&self, shown: Option<&Reply>) -> Vec<Finding> {
        let mut findings = Vec::new();
        if let Some(fit) = &self.fit {
            findings.extend(fit.mistakes().into_iter().map(|it| fit.finding(it, self.replies)));
        }
        if self.others_are_routes {
            let other = if findings.is_empty() { "" } else { "other " };
            let evidence = format!(
                "On {} cases, each of its {} {other}wrong answers is the length of a longer route.",
                self.replies.len(),
                self.others.len()
            );
            findings.push(Finding::new(Cause::NotShortest, evidence));
        }

        let Some(shown) = shown else { return findings };
        let own_causes = self.causes_of(shown);
        findings.sort_by_key(|finding| !own_causes.contains(&finding.cause));
        for finding in &mut findings {
            if finding.cause == Cause::CellMarks && own_causes.contains(&finding.cause) {
                finding.add_evidence(match self.problem.explain(&shown.case).enters_a_cell_twice {
                    true => "Here the right route enters a cell twice.",
                    false => "Here another route marks a cell of the right route first.",
                });
            }
        }
        findings
    }

    /// A note on the wrong answers that the findings leave, if there are both.
    pub fn remainder(&self) -> Option<Finding> {
        let has_findings = self.fit.as_ref().is_some_and(|fit| !fit.mistakes().is_empty());
        if !has_findings || self.others.is_empty() || self.others_are_routes {
            return None;
        }
        let wrong = self.replies.iter().filter(|reply| reply.is_wrong).count();
        let evidence = format!(
            "On {} cases, {} of its {wrong} wrong answers are left unexplained.",
            self.replies.len(),
            self.others.len()
        );
        Some(Finding::new(Cause::Unexplained, evidence))
    }
}
