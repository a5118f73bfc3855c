//! Every edit that the rules allow in a source, the likeliest first.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::{Itertools, iproduct};

use super::code::{Code, indentation, lines_around};
use super::names::Names;
use super::rules::{COMMON, Change, Piece, RULES, Rule};
use crate::tools::language::Language;

/// One slip is not made in more places than this.
const MOST_LIKE_PLACES: usize = 8;

/// The bytes at `range` become `text`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Edit {
    pub range: Range<usize>,
    pub text: Vec<u8>,
}

impl Edit {
    fn touches(&self, other: &Self) -> bool {
        self.range.start == other.range.start
            || (self.range.start < other.range.end && other.range.start < self.range.end)
    }
}

/// The edits must not touch each other.
pub fn apply(source: &[u8], edits: &[Edit]) -> Vec<u8> {
    let mut bytes = source.to_vec();
    for edit in edits.iter().sorted_by_key(|edit| edit.range.start).rev() {
        bytes.splice(edit.range.clone(), edit.text.iter().copied());
    }
    bytes
}

/// What may undo one slip: an edit, or the same edit at each like place. The code for UP is often
/// copied for DOWN, slip and all.
#[derive(Clone)]
pub struct Candidate {
    pub edits: Vec<Edit>,
    pub cost: u8,
    /// Whether it makes a size or an "infinity" larger.
    pub enlarges: bool,
}

impl Candidate {
    pub fn is_one_common_edit(&self) -> bool {
        self.cost <= COMMON && self.edits.len() == 1
    }

    /// Both together, unless they touch.
    pub fn with(&self, other: &Self) -> Option<Self> {
        if iproduct!(&self.edits, &other.edits).any(|(a, b)| a.touches(b)) {
            return None;
        }
        Some(Self {
            edits: [&self.edits[..], &other.edits].concat(),
            cost: self.cost + other.cost,
            enlarges: self.enlarges || other.enlarges,
        })
    }

    pub fn without_each_edit(&self) -> Vec<Self> {
        let fewer = self.edits.iter().cloned().combinations(self.edits.len() - 1);
        fewer.map(|edits| Self { edits, ..*self }).collect()
    }
}

pub fn candidates(source: &[u8], language: Language) -> Vec<Candidate> {
    let code = Code::new(source, language);
    let names = Names::new(&code);
    let mut all = Vec::new();
    for rule in RULES.iter().filter(|rule| rule.languages.contains(&language)) {
        let matches = (0..code.tokens.len()).flat_map(|at| matches(&code, &names, rule, at));
        let matches =
            matches.filter(|it| it.edit.text != source[it.edit.range.clone()]).collect_vec();
        let groups = matches.iter().map(|it| vec![it]).chain(at_like_places(&code, &matches));
        all.extend(groups.map(|group| Candidate {
            cost: rule.cost + group.iter().map(|it| it.extra_cost).max().unwrap_or(0),
            edits: group.into_iter().map(|it| it.edit.clone()).collect(),
            enlarges: matches!(rule.change, Change::Larger(_)),
        }));
    }
    // Of two copies of some code, the later is likelier to be the wrong one.
    all.sort_by_cached_key(|it| (it.cost, it.edits.len(), Reverse(it.edits[0].range.start)));
    all.into_iter().unique_by(|candidate| candidate.edits.clone()).collect()
}

/// One use of a rule.
struct Match {
    /// The first token that it matched.
    at: usize,
    /// Which of the rule's texts or names it chose.
    choice: Vec<u8>,
    edit: Edit,
    extra_cost: u8,
}

/// Places are alike if they have the same token between the same symbols. The names and strings around
/// it may differ, except that of the array which it indexes.
fn at_like_places<'a>(code: &Code, matches: &'a [Match]) -> Vec<Vec<&'a Match>> {
    let text = |at: usize| code.tokens.get(at).map(|token| token.text);
    let is_free = |at: usize| code.is_name(at) || code.is(at, "( ) { } ; && || and or");
    let symbol = |at: usize| text(at).filter(|it| !is_free(at) && !it.starts_with(b"\""));
    let key = |&Match { at, ref choice, .. }: &'a Match| {
        let array = (code.is_name(at) && code.is_after(at, "[")).then(|| text(at.wrapping_sub(2)));
        let is_in_a_table = code.is_declaration(at) && !code.is_after(at, "[ =");
        let around = [symbol(at.wrapping_sub(1)), text(at), symbol(at + 1)];
        (choice, around, array, is_in_a_table.then_some(at))
    };
    let groups = matches.iter().into_group_map_by(|it| key(it)).into_values();
    let mut groups = groups.sorted_by_key(|group| (group[0].at, &group[0].choice)).collect_vec();
    groups.retain(|group| (2..=MOST_LIKE_PLACES).contains(&group.len()));
    groups.retain(|group| !group.windows(2).any(|pair| pair[0].edit.touches(&pair[1].edit)));
    groups
}

/// What `rule` makes of the tokens from `at` on.
fn matches(code: &Code, names: &Names, rule: &Rule, at: usize) -> Vec<Match> {
    let Some(pieces) = pieces(code, rule.pattern, at) else { return Vec::new() };
    let bytes = code.bytes;
    let [first, last] = [0, pieces.len() - 1].map(|index| code.span(pieces[index].clone()));
    let whole = first.start..last.end;
    let found = |choice: &[u8], edit| Match { at, choice: choice.into(), edit, extra_cost: 0 };
    let replace = |text: &[u8]| found(text, Edit { range: whole.clone(), text: text.into() });
    match rule.change {
        Change::Other => {
            let lists = rule.pattern.iter().filter_map(|piece| match piece {
                Piece::Is(words) | Piece::Infix(words) => Some(words.split(' ')),
                _ => None,
            });
            lists.flatten().map(|word| replace(word.as_bytes())).collect()
        }
        Change::OtherName => {
            let names = names.instead_of(at).into_iter();
            names.map(|(name, extra_cost)| Match { extra_cost, ..replace(name) }).collect()
        }
        Change::Larger(larger) => {
            let number = String::from_utf8_lossy(&bytes[first]).parse().ok().and_then(larger);
            Vec::from_iter(number.map(|number| replace(number.to_string().as_bytes())))
        }
        Change::To(templates) => {
            let edit = |template: &str| rewrite(code, template, first.clone(), last.clone());
            templates.iter().map(|template| found(template.as_bytes(), edit(template))).collect()
        }
        Change::Swap => {
            let parts = [last.clone(), first.end..last.start, first].map(|part| &bytes[part]);
            vec![found(b"", Edit { range: whole, text: parts.concat() })]
        }
        Change::Indent => {
            let old = whole.start - indentation(bytes, whole.start).len()..whole.start;
            let indent = |new: &[u8]| found(new, Edit { range: old.clone(), text: new.into() });
            next_indentations(code, old.len()).map(indent).collect()
        }
    }
}

/// If `pattern` matches at `at`, the tokens of each of its pieces that takes some.
fn pieces(code: &Code, pattern: &[Piece], mut at: usize) -> Option<Vec<Range<usize>>> {
    let mut pieces = Vec::new();
    for &piece in pattern {
        let end = code.end_of(piece, at)?;
        pieces.extend((end > at).then_some(at..end));
        at = end;
    }
    Some(pieces)
}

/// Puts `template` in place of the bytes from the `first` piece to the `last`.
fn rewrite(code: &Code, template: &str, first: Range<usize>, last: Range<usize>) -> Edit {
    let range = first.start..last.end;
    if template.is_empty() {
        return removal(code.bytes, range);
    }
    // Someone who writes `a=b` gets `a+1`.
    let is_spaced = code.is_spaced || template.contains("not");
    let template = if is_spaced { template.into() } else { template.replace(' ', "") };
    let text = template.bytes().flat_map(|byte| match byte {
        b'$' => code.bytes[range.clone()].to_vec(),
        b'@' => code.bytes[first.clone()].to_vec(),
        b'#' => code.bytes[last.clone()].to_vec(),
        _ => vec![byte],
    });
    Edit { text: text.collect(), range }
}

/// Takes out `range`, with its line if nothing else is on it, or else with a space beside it.
fn removal(bytes: &[u8], range: Range<usize>) -> Edit {
    let lines = lines_around(bytes, range.clone());
    let starts_line = bytes[lines.start..range.start].trim_ascii().is_empty();
    let space_before = bytes[..range.start].ends_with(b" ");
    let range = match bytes.get(range.end) {
        _ if starts_line && bytes[range.end..lines.end].trim_ascii().is_empty() => lines,
        Some(b' ') if space_before || starts_line || bytes[..range.start].ends_with(b"(") => {
            range.start..range.end + 1
        }
        Some(b')' | b']' | b';' | b',' | b':' | b'\r' | b'\n') if space_before => {
            range.start - 1..range.end
        }
        _ => range,
    };
    Edit { range, text: Vec::new() }
}

/// The next shallower indentation that the source has, and the next deeper one.
fn next_indentations<'a>(code: &Code<'a>, depth: usize) -> impl Iterator<Item = &'a [u8]> {
    let firsts = (0..code.tokens.len()).filter(|&at| code.starts_line(at));
    let all = firsts.map(|at| indentation(code.bytes, code.tokens[at].start));
    let shallower = all.clone().filter(|it| it.len() < depth).max_by_key(|it| it.len());
    shallower.into_iter().chain(all.filter(|it| it.len() > depth).min_by_key(|it| it.len()))
}
