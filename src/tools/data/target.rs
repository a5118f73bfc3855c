//! The mistakes that test data can be shown to catch, and what it takes to catch each.

use std::cell::OnceCell;

use itertools::{Itertools, iproduct};

use crate::tools::cause::{Cause, wrong_rules};
use crate::tools::problem::{Case, Choice, Flaw, Graph, Model, Problem};

/// Popping this many states takes any program far past a time limit.
const TOO_MANY_POPS: f64 = 1e10;

/// A mistake that the set should catch.
pub struct Target {
    pub label: Label,
    pub forms: Vec<Form>,
}

#[derive(Clone, Copy)]
pub enum Label {
    /// The name of its cause.
    Name(&'static str),
    /// What a program with this mistake does. No report names it.
    Words(&'static str),
}

/// One way to make a mistake.
pub struct Form {
    pub is_caught_by: Box<dyn Fn(&KnownCase) -> bool>,
    /// The files that catch it so far, counted from 1.
    pub files: Vec<usize>,
}

/// A case, and what is known of it.
pub struct KnownCase<'a> {
    problem: &'static dyn Problem,
    case: &'a Case,
    pub answer: Option<usize>,
    graph: OnceCell<Graph>,
    /// The case before it in its file.
    before: Option<&'a KnownCase<'a>>,
}

impl<'a> KnownCase<'a> {
    pub fn new(problem: &'static dyn Problem, before: Option<&'a Self>, case: &'a Case) -> Self {
        Self { problem, case, answer: problem.answer(case), graph: OnceCell::new(), before }
    }

    fn graph(&self) -> &Graph {
        self.graph.get_or_init(|| self.problem.graph(self.case))
    }
}

/// With one case a file, the mistakes about several cases are no mistakes.
pub fn targets(problem: &'static dyn Problem, single: bool) -> Vec<Target> {
    let mut targets = Vec::new();
    for (cause, rules) in &wrong_rules(problem).chunk_by(|rule| rule.cause) {
        targets.push(named(cause, rules.flat_map(|rule| forms_with(rule.flaws))));
    }
    let facts = problem.facts();
    if facts.flaws.contains(&Flaw::FloorZero) {
        targets.push(unnamed("it uses a floor 0", forms_with(&[Flaw::FloorZero])));
    }
    if facts.may_stand_still {
        let meets_a_zero = form(|it| it.graph().has_early_loop());
        targets.push(unnamed("it gives up where K = 0", vec![meets_a_zero]));
        // The commonest form needs a move from the start to itself.
        let stays = form(|it| it.answer == Some(0) && it.graph().start_has_loop);
        targets.push(named(Cause::SameFloor, [stays]));
    }
    targets.extend(wrong_searches());
    // Cases that are chosen against the rest are mostly all route, with nothing beside it.
    let meets_a_dead_end = form(|it| it.graph().has_early_dead_end());
    targets.push(unnamed("it gives up at a dead end", vec![meets_a_dead_end]));
    targets.extend([
        named(Cause::OffByOne, [form(|it| it.answer > Some(0))]),
        named(Cause::NoRouteWord, [form(|it| it.answer.is_none())]),
        named(Cause::Endless, [form(|it| it.answer.is_none() && it.graph().has_cycle())]),
        named(Cause::Exponential, [form(|it| it.graph().pops_if_marked_late() > TOO_MANY_POPS)]),
    ]);
    if !single {
        let is_blocked =
            form(|it| it.before.is_some_and(|before| it.graph().is_blocked_by(before.graph())));
        targets.push(named(Cause::StaleState, [is_blocked]));
        targets.push(named(Cause::OneCase, [form(|it| it.before.is_some())]));
        if !facts.file_end.is_empty() {
            targets.push(named(Cause::PastZero, [form(|_| true)]));
        }
    }
    targets
}

/// These keep the rules, but are no breadth-first search.
fn wrong_searches() -> [Target; 3] {
    let stacks = iproduct!([false, true], [false, true]).map(|(reversed, marks_on_push)| {
        form(move |it| it.graph().depth_first(reversed, marks_on_push) != it.answer)
    });
    let walks = |choices: &[Choice]| {
        let walk =
            |(&choice, has_marks)| form(move |it| it.graph().walk(choice, has_marks) != it.answer);
        iproduct!(choices, [false, true]).map(walk).collect()
    };
    [
        named(Cause::NotShortest, stacks),
        unnamed("it heads for the goal", walks(&[Choice::NearestToGoal])),
        unnamed("it tries only one move", walks(&[Choice::First, Choice::Last])),
    ]
}

fn forms_with(flaws: &[Flaw]) -> Vec<Form> {
    let differs = |model| form(move |it| it.problem.flawed_answer(it.case, &model) != it.answer);
    Model::all_with(flaws).map(differs).collect()
}

fn form(is_caught_by: impl Fn(&KnownCase) -> bool + 'static) -> Form {
    Form { is_caught_by: Box::new(is_caught_by), files: Vec::new() }
}

fn named(cause: Cause, forms: impl IntoIterator<Item = Form>) -> Target {
    let label = Label::Name(cause.name().expect("it has a name"));
    Target { label, forms: forms.into_iter().collect() }
}

fn unnamed(words: &'static str, forms: Vec<Form>) -> Target {
    Target { label: Label::Words(words), forms }
}
