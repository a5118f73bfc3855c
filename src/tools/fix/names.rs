//! Which names may have been meant in place of a token.

use std::collections::HashSet;

use itertools::Itertools;

use super::code::{Code, is_type_name};
use crate::tools::language::Language;
use crate::tools::token::closing;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Usage {
    Plain,
    /// `k[...]`.
    Indexed,
    /// `q.` or `p->`.
    Object,
    /// `.step`.
    Field,
}

pub struct Names<'a> {
    code: &'a Code<'a>,
    variables: Vec<Variable<'a>>,
    block_ends: Vec<usize>,
    /// Each two tokens that stand side by side.
    pairs: HashSet<[&'a [u8]; 2]>,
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
        let variables = variables.sorted_by_key(|variable| variable.uses[0].0).collect();
        let pairs = code.tokens.windows(2).map(|pair| [pair[0].text, pair[1].text]).collect();
        Self { code, variables, block_ends: block_ends(code), pairs }
    }

    /// The names to try for the name or number at `at`, each with a cost from 0 to 8.
    pub fn instead_of(&self, at: usize) -> Vec<(&'a [u8], u8)> {
        let code = self.code;
        let old = self.variables.iter().find(|it| it.uses.iter().any(|(place, _)| *place == at));
        let is_python = code.language == Language::Python;
        let wanted = match old {
            Some(old) if !is_python && self.is_declared_at(old, at) => return Vec::new(),
            Some(_) => usage(code, at).expect("it is a variable"),
            None if code.is_name(at) => return Vec::new(),
            None => Usage::Plain,
        };
        let was_scalar = old.is_none_or(Variable::is_scalar);
        let neighbour = |at: usize| code.tokens.get(at).map_or(&b""[..], |token| token.text);
        let (before, after) = (neighbour(at.wrapping_sub(1)), neighbour(at + 1));
        let is_pasted = self.repeats_its_line(at);

        let candidates = self.variables.iter().filter(|new| new.name != code.tokens[at].text);
        let candidates = candidates.filter(|new| is_python || self.is_in_scope(new, at));
        let costs = candidates.filter_map(|new| {
            let is_alike = match wanted {
                Usage::Plain => new.is_scalar() == was_scalar && !new.is_used_as(Usage::Field),
                _ => new.is_used_as(wanted),
            };
            // Python has no types to refuse a slip, so there any name may have been meant.
            let may_fit = is_alike || (is_python && wanted == Usage::Plain && old.is_some());
            let strange = [[before, new.name], [new.name, after]]
                .into_iter()
                .filter(|it| !self.pairs.contains(it));
            // A variable that is hardly used is likely to be the one that was meant.
            let is_much_used = new.uses.len() > 2;
            let cost = strange.count() as u8 + u8::from(is_much_used) + 4 * u8::from(!is_alike);
            may_fit.then_some((new.name, cost + u8::from(!is_pasted)))
        });
        costs.collect()
    }

    /// Whether the three tokens from `at` on came earlier on the line, as in `x>n || y<1 || x>n`.
    fn repeats_its_line(&self, at: usize) -> bool {
        let three = |from: usize| self.code.tokens[from..].iter().take(3).map(|token| token.text);
        let mut earlier = (0..at).rev().take_while(|&from| !self.code.starts_line(from + 1));
        earlier.any(|from| three(from).eq(three(at)))
    }

    /// A new name is being declared, unless it is a function's, typed where a variable was meant.
    fn is_declared_at(&self, variable: &Variable, at: usize) -> bool {
        let is_a_function = self.pairs.contains(&[variable.name, b"("]) && !self.code.declares(at);
        !self.is_in_scope(variable, at) && !is_a_function
    }

    /// Whether the variable is named before `at`, in a block that is still open there.
    fn is_in_scope(&self, variable: &Variable, at: usize) -> bool {
        let is_open = |&(from, _): &(usize, Usage)| from < at && at < self.block_ends[from];
        variable.is_used_as(Usage::Field) || variable.uses.iter().any(is_open)
    }
}

/// For each token, the end of the block that it belongs to. What is in the `(...)` before a block,
/// such as a parameter, belongs to that block.
fn block_ends(code: &Code) -> Vec<usize> {
    let mut ends = vec![code.tokens.len(); code.tokens.len()];
    for at in 0..code.tokens.len() {
        let Some(close) = closing(&code.tokens, at) else { continue };
        if code.is(at, "(") && code.is(close + 1, "{") {
            ends[at..close].fill(closing(&code.tokens, close + 1).unwrap_or(close));
        } else if code.is(at, "{") {
            ends[at..close].fill(close);
        }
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

/// `None` for a keyword, a function, a type or a module.
fn usage(code: &Code, at: usize) -> Option<Usage> {
    let is_type = code.declares(at + 1)
        || code.is_after(at, "class struct new ::")
        || is_type_name(&code.tokens[at]);
    if !code.is_name(at)
        || is_type
        || (code.is(at + 1, "( :: !") && !code.declares(at) && !code.is_after(at, ","))
    {
        return None;
    }
    Some(match () {
        () if code.is(at + 1, "(") && code.inside[at].is_none() => return None,
        () if code.is_after(at, ". ->") => Usage::Field,
        () if code.is(at + 1, "[") => Usage::Indexed,
        () if code.is(at + 1, ". ->") => Usage::Object,
        () => Usage::Plain,
    })
}
