//! Which names may have been meant in place of a token.

use std::collections::HashSet;
use std::iter::{repeat, successors};

use itertools::Itertools;

use super::code::{ASSIGNMENTS, COMPARISONS, Code, is_type_name};
use crate::tools::language::Language;
use crate::tools::token::closing;

/// What another name adds to the cost of its rule, by how likely it is to be the one that was meant.
const OBVIOUS: u8 = 0;
const LIKELY: u8 = 1;
const POSSIBLE: u8 = 3;
const FAR_FETCHED: u8 = 4;
/// A name is near if it is used within this many tokens.
const NEAR: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Usage {
    Plain,
    /// `k[i]` has one index, and `g[x][y]` two.
    Indexed(usize),
    /// `f(...)`: a function or a lambda.
    Called,
    /// `q.` or `p->`.
    Object,
    /// `.step`.
    Field,
}

/// A name's neighbour on the left or on the right, such as `k[` or `<`.
type Neighbour<'a> = [&'a [u8]; 2];

pub struct Names<'a> {
    code: &'a Code<'a>,
    variables: Vec<Variable<'a>>,
    block_ends: Vec<usize>,
    /// Each name, with each neighbour that it has.
    seen: HashSet<(&'a [u8], Neighbour<'a>)>,
}

struct Variable<'a> {
    name: &'a [u8],
    /// The index of each token that names it, and how it is used there.
    uses: Vec<(usize, Usage)>,
}

impl<'a> Names<'a> {
    pub fn new(code: &'a Code<'a>) -> Self {
        let uses = (0..code.tokens.len()).filter_map(|at| Some((at, usage(code, at)?)));
        let by_name =
            uses.into_group_map_by(|&(at, usage)| (code.tokens[at].text, usage == Usage::Field));
        let variables = by_name.into_iter().map(|((name, _), uses)| Variable { name, uses });
        let variables = variables.filter(|it| it.is_scalar() || !it.is_used_as(Usage::Called));
        let variables = variables.sorted_by_key(|variable| variable.uses[0].0).collect();
        let tokens = code.tokens.iter().enumerate();
        let seen = tokens.flat_map(|(at, it)| repeat(it.text).zip(neighbours(code, at))).collect();
        Self { code, variables, block_ends: block_ends(code), seen }
    }

    /// The names to try for the name or number at `at`, each with what it adds to the rule's cost.
    pub fn instead_of(&self, at: usize) -> Vec<(&'a [u8], u8)> {
        let code = self.code;
        let is_python = code.language == Language::Python;
        let old = self.variables.iter().find(|it| it.uses.iter().any(|(place, _)| *place == at));
        let is_in_scope =
            |it: &Variable| it.is_used_as(Usage::Field) || self.declaration(it, at).is_some();
        let is_new = if is_python { is_bound(code, at) } else { !old.is_none_or(is_in_scope) };
        if is_new || code.is_declaration(at) || (old.is_none() && code.is_name(at)) {
            return Vec::new();
        }
        let wanted = usage(code, at).unwrap_or(Usage::Plain);
        let was_scalar = old.is_none_or(Variable::is_scalar);
        let is_alike = |new: &&Variable| match wanted {
            Usage::Plain => new.is_scalar() == was_scalar && !new.is_used_as(Usage::Field),
            _ => new.is_used_as(wanted),
        };
        let others = self.variables.iter().filter(|it| is_python || is_in_scope(it));
        others.filter(is_alike).filter_map(|new| Some((new.name, self.cost(at, new)?))).collect()
    }

    /// `None` if nobody would have meant `new` there.
    fn cost(&self, at: usize, new: &Variable) -> Option<u8> {
        if self.is_never_set(new, at) || self.is_beside(at, new.name) {
            return None;
        }
        // A neighbour of the token is familiar if `new` has the same neighbour somewhere.
        let is_familiar = |neighbour: &Neighbour| self.seen.contains(&(new.name, *neighbour));
        let (familiar, strange): (Vec<_>, Vec<_>) =
            neighbours(self.code, at).partition(is_familiar);
        let replaces_a_name = self.code.is_name(at);

        let ends_a_repeat = replaces_a_name && strange.is_empty() && self.repeats_its_line(at);
        if ends_a_repeat || self.is_counter_of_this_loop(new, at) {
            return Some(OBVIOUS);
        }
        let fits = strange.is_empty() && !familiar.is_empty();
        let uses = self.uses_in_scope(new, at);
        // A variable that is hardly used is likely to be the one that was meant.
        if (fits || uses == 1) && !self.could_switch_off(at, new.name) {
            return Some(LIKELY);
        }
        if fits || uses <= 2 {
            return Some(POSSIBLE);
        }
        let is_near = new.uses.iter().any(|(place, _)| place.abs_diff(at) < NEAR);
        let is_not_absurd = strange.is_empty() || !familiar.is_empty() || is_near;
        (replaces_a_name && is_not_absurd).then_some(FAR_FETCHED)
    }

    /// Where the variable that is seen from `at` is first named.
    fn first_use(&self, variable: &Variable, at: usize) -> usize {
        self.declaration(variable, at).unwrap_or(variable.uses[0].0)
    }

    fn uses_in_scope(&self, variable: &Variable, at: usize) -> usize {
        let first = self.first_use(variable, at);
        let scope = first..self.block_ends[first];
        variable.uses.iter().filter(|(place, _)| scope.contains(place)).count()
    }

    /// Whether it is only declared, as in `int x;`.
    fn is_never_set(&self, variable: &Variable, at: usize) -> bool {
        let code = self.code;
        let first = self.first_use(variable, at);
        let is_parameter = code.openers[first].is_some_and(|open| code.is(open, "("));
        let has_no_value = code.language != Language::Python && code.is(first + 1, ", ;");
        has_no_value && !is_parameter && self.uses_in_scope(variable, at) == 1
    }

    /// Whether `at` is a step or a test in a loop's head that begins with the variable, as `i` is for `j`
    /// in `for (j = 0; j < n; i++)`.
    fn is_counter_of_this_loop(&self, variable: &Variable, at: usize) -> bool {
        let code = self.code;
        let Some(open) = code.openers[at] else { return false };
        let begins_the_head = variable.uses.iter().any(|(place, _)| place.abs_diff(open) < 3);
        code.is_after(open, "for") && begins_the_head && code.is_after(at, "; ++ --")
    }

    /// Whether the three tokens from `at` on came earlier on the line, as in `x>n || y<1 || x>n`.
    fn repeats_its_line(&self, at: usize) -> bool {
        let three = |from: usize| self.code.tokens[from..].iter().take(3).map(|token| token.text);
        self.earlier_on_line(at).any(|from| three(from).eq(three(at)))
    }

    fn earlier_on_line(&self, at: usize) -> impl Iterator<Item = usize> {
        (0..at).rev().take_while(|&from| !self.code.starts_line(from + 1))
    }

    /// Whether the token is a part of what is compared or assigned to. Another name there can make a test
    /// always true, or an assignment harmless. An index that the line has already tested is fine.
    fn could_switch_off(&self, at: usize, name: &[u8]) -> bool {
        let code = self.code;
        let index = code.openers[at].filter(|&open| code.is(open, "["));
        let mut end = index.and_then(|open| closing(&code.tokens, open)).unwrap_or(at) + 1;
        while code.is(end, "[ .") {
            end = closing(&code.tokens, end).unwrap_or(end + 1) + 1;
        }
        let is_tested =
            index.is_some() && self.earlier_on_line(at).any(|it| code.tokens[it].text == name);
        code.is(end, ASSIGNMENTS) || (code.is(end, COMPARISONS) && !is_tested)
    }

    /// Whether `name` is the token itself, or would give nonsense such as `x - x` or `x <= x`.
    fn is_beside(&self, at: usize, name: &[u8]) -> bool {
        let code = self.code;
        let is_named = |at: usize| code.tokens.get(at).is_some_and(|token| token.text == name);
        let is_operator = |at: usize| code.is(at, COMPARISONS) || code.is(at, "= - % /");
        let is_whole = |left: usize| !code.is_after(left, ".") && !code.is(left + 3, "[ . + -");
        let repeats =
            |left: usize, other: usize| is_operator(left + 1) && is_named(other) && is_whole(left);
        is_named(at) || repeats(at, at + 2) || (at > 1 && repeats(at - 2, at - 2))
    }

    /// The first place before `at` that names the variable, in a block that is still open there.
    fn declaration(&self, variable: &Variable, at: usize) -> Option<usize> {
        let mut places = variable.uses.iter().map(|(place, _)| *place);
        places.find(|&place| place < at && at < self.block_ends[place])
    }
}

/// Whether a Python name is a parameter, or is in a list such as `x, y =` or `for x, y in`.
fn is_bound(code: &Code, at: usize) -> bool {
    let mut last = at;
    while code.is(last + 1, ",") {
        last += 2;
    }
    let is_parameter = code.openers[at].is_some_and(|open| open > 1 && code.is(open - 2, "def"));
    is_parameter || code.is(last + 1, "= in")
}

/// Only some neighbours tell anything: a `)` or a `;` can follow any name.
fn neighbours<'a>(code: &Code<'a>, at: usize) -> impl Iterator<Item = Neighbour<'a>> + use<'a> {
    let operators = ["< <= > >=", "== !=", "+ -", "%", "!", "["];
    let operator = |at: usize| operators.into_iter().find(|it| code.is(at, it)).map(str::as_bytes);
    let is_argument = at > 1 && code.is_after(at, "[ (") && code.is_name(at - 2);
    let before = [operator(at.wrapping_sub(1)), is_argument.then(|| code.tokens[at - 2].text)];
    let after = operator(at + 1).filter(|it| *it != b"[").map(|it| [b"", it]);
    before.into_iter().flatten().map(|it| [it, b""]).chain(after)
}

/// For each token, the end of the block that it belongs to. A parameter belongs to its function, and
/// the head of a `for` to its loop.
fn block_ends(code: &Code) -> Vec<usize> {
    let mut ends = vec![code.tokens.len(); code.tokens.len()];
    for at in 0..code.tokens.len() {
        let Some(close) = closing(&code.tokens, at) else { continue };
        let is_head = code.is_after(at, "for") || code.is(close + 1, "{ const : -> throws");
        let end = match () {
            () if code.language == Language::Python => continue,
            () if code.is(at, "(") && is_head => code.end_of_statement(close + 1).unwrap_or(close),
            () if code.is(at, "{") || code.openers[at].is_none() => close,
            () => continue,
        };
        ends[at..end].fill(end);
    }
    ends
}

impl Variable<'_> {
    fn is_used_as(&self, wanted: Usage) -> bool {
        self.uses.iter().any(|(_, usage)| *usage == wanted)
    }

    fn is_scalar(&self) -> bool {
        2 * self.uses.iter().filter(|(_, usage)| *usage == Usage::Plain).count() > self.uses.len()
    }
}

/// `None` for a keyword, a type or a module.
fn usage(code: &Code, at: usize) -> Option<Usage> {
    let follows_a_type_word = code.is_after(at, "class struct new ::");
    let is_type = code.declares(at + 1) || follows_a_type_word || is_type_name(&code.tokens[at]);
    // `vector<int> d(n);` is a variable, but `int f(int n);` is not.
    let after = closing(&code.tokens, at + 1).map_or(at, |close| close + 1);
    let is_declared = code.declares(at) || code.is_after(at, ",");
    let is_made = is_declared && code.is(after, "; ,") && !code.declares(at + 3);
    let after_index = |&open: &usize| Some(closing(&code.tokens, open)? + 1);
    let indices = successors(Some(at + 1), after_index).take_while(|&it| code.is(it, "[")).count();
    Some(match () {
        () if !code.is_name(at) || is_type || code.is(at + 1, ":: !") => return None,
        () if code.is(at + 1, "(") && !is_made => Usage::Called,
        () if code.is_after(at, ". ->") => Usage::Field,
        () if indices > 0 => Usage::Indexed(indices),
        () if code.is(at + 1, ". ->") => Usage::Object,
        () => Usage::Plain,
    })
}
