//! The mistakes that test data can be shown to catch, and what it takes to catch each.

use itertools::Itertools;

use crate::tools::cause::{
    ENDLESS, EXPONENTIAL, NO_ROUTE_WORD, NOT_SHORTEST, OFF_BY_ONE, ONE_CASE, PAST_ZERO, STALE_STATE,
};
use crate::tools::problem::Problem;
use crate::tools::problem::case::Case;
use crate::tools::problem::graph::Graph;
use crate::tools::problem::mistake::Mistake;

/// Popping this many states takes any program far past a time limit.
const TOO_MANY_POPS: f64 = 1e10;

/// The wrong rules that a data set aims at. They decide its bytes, so this list must never change.
const RULES: [&str; 5] =
    ["cell-marks", "goal-as-roof", "reversed-division", "step-back", "unchecked-exit"];

/// One form of a mistake. The forms of a mistake stand together.
pub struct Target {
    pub name: &'static str,
    pub catches: Box<dyn Fn(&Study) -> bool>,
}

/// A case, and what is known of it.
pub struct Study<'a> {
    case: &'a Case,
    answer: Option<usize>,
    graph: Graph,
    /// The case before it in its file.
    before: Option<Graph>,
}

impl<'a> Study<'a> {
    pub fn new(problem: &Problem, before: Option<&Case>, case: &'a Case) -> Self {
        let graph = |case| problem.load(case).graph();
        Self { case, answer: problem.answer(case), graph: graph(case), before: before.map(graph) }
    }
}

/// With one case a file, the mistakes about several cases are no mistakes.
pub fn targets(problem: &Problem, single: bool) -> Vec<Target> {
    fn target(mistake: &Mistake, catches: impl Fn(&Study) -> bool + 'static) -> Target {
        Target { name: mistake.name, catches: Box::new(catches) }
    }
    let variants = problem.mistakes.simple_variants();
    let mut targets = variants
        .filter(|it| RULES.contains(&it.mistakes[0].name))
        .map(|it| target(it.mistakes[0], move |study| (it.answer)(study.case) != study.answer))
        .sorted_by_key(|target| target.name)
        .collect_vec();
    targets.extend(problem.mistakes.no_move.map(|mistake| {
        // The commonest form needs a move from the start to itself.
        target(mistake, |study| study.answer == Some(0) && study.graph.start_has_loop)
    }));
    targets.extend([false, true].map(|reversed| {
        target(&NOT_SHORTEST, move |study| study.graph.depth_first(reversed) != study.answer)
    }));
    targets.extend([
        target(&OFF_BY_ONE, |study| study.answer > Some(0)),
        target(&NO_ROUTE_WORD, |study| study.answer.is_none()),
        target(&ENDLESS, |study| study.answer.is_none() && study.graph.has_cycle()),
        target(&EXPONENTIAL, |study| study.graph.pops_if_marked_late() > TOO_MANY_POPS),
    ]);
    if !single {
        targets.push(target(&ONE_CASE, |study| study.before.is_some()));
        targets.push(target(&STALE_STATE, |study| {
            study.before.as_ref().is_some_and(|before| study.graph.is_blocked_by(before))
        }));
        targets.extend((!problem.file_end.is_empty()).then(|| target(&PAST_ZERO, |_| true)));
    }
    targets
}
