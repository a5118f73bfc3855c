//! The mistakes that test data can be shown to catch, and what it takes to catch each.
//!
//! They decide the bytes of a data set, so this list must not change when a cause is added.

use crate::tools::problem::Flaw::{self, *};
use crate::tools::problem::{Case, Graph, Model, Problem};

/// Popping this many states takes any program far past a time limit.
const TOO_MANY_POPS: f64 = 1e10;

const MISTAKES: [(&str, &[Flaw]); 9] = [
    ("cell-marks", &[MarksOnPush, MarksStart]),
    ("cell-marks", &[MarksOnPush]),
    ("cell-marks", &[MarksOnPop]),
    ("goal-as-roof", &[UpEndsByGoal]),
    ("goal-as-roof", &[UpEndsByGoal, DownEndsByGoal]),
    ("reversed-division", &[ReversedCell, ReversedExit]),
    ("reversed-division", &[ReversedCell]),
    ("step-back", &[StepBack]),
    ("unchecked-exit", &[UncheckedExit]),
];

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
    pub fn new(problem: &dyn Problem, before: Option<&Case>, case: &'a Case) -> Self {
        let graph = |case| problem.graph(case);
        Self { case, answer: problem.answer(case), graph: graph(case), before: before.map(graph) }
    }
}

/// With one case a file, the mistakes about several cases are no mistakes.
pub fn targets(problem: &'static dyn Problem, single: bool) -> Vec<Target> {
    fn target(name: &'static str, catches: impl Fn(&Study) -> bool + 'static) -> Target {
        Target { name, catches: Box::new(catches) }
    }
    let mut targets = Vec::new();
    for (name, flaws) in
        MISTAKES.into_iter().filter(|rule| problem.facts().flaws.contains(&rule.1[0]))
    {
        targets.extend(Model::all_with(flaws).map(|model| {
            target(name, move |study| problem.flawed_answer(study.case, &model) != study.answer)
        }));
    }
    if problem.name() == "lift" {
        // The commonest form needs a move from the start to itself.
        targets.push(target("same-floor", |it| it.answer == Some(0) && it.graph.start_has_loop));
    }
    targets.extend([false, true].map(|reversed| {
        target("not-shortest", move |study| {
            study.graph.depth_first(reversed, false) != study.answer
        })
    }));
    targets.extend([
        target("off-by-one", |study| study.answer > Some(0)),
        target("no-route-word", |study| study.answer.is_none()),
        target("endless", |study| study.answer.is_none() && study.graph.has_cycle()),
        target("exponential", |study| study.graph.pops_if_marked_late() > TOO_MANY_POPS),
    ]);
    if !single {
        targets.push(target("one-case", |study| study.before.is_some()));
        targets.push(target("stale-state", |study| {
            study.before.as_ref().is_some_and(|before| study.graph.is_blocked_by(before))
        }));
        targets
            .extend((!problem.facts().file_end.is_empty()).then(|| target("past-zero", |_| true)));
    }
    targets
}
