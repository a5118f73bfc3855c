//! What the first wrong moves of several failing cases have in common.

use itertools::{Itertools, chain};

use super::distances::Distances;
use crate::tools::problem::{ASPECTS, Building, Move};
use crate::tools::text::count;

/// Fewer cases than this may be alike by chance.
const FEWEST_CASES: usize = 6;
/// More aspects than this would hide the one that matters.
const MOST_ASPECTS: usize = 2;
/// An aspect is worth telling if one in this many of the right moves lacks it.
const ONE_IN: usize = 4;

pub struct Pattern {
    cases: usize,
    kind: Kind,
    /// What holds for every one of them.
    aspects: Vec<String>,
    /// How much each of their answers is too large, if that is always the same.
    excess: Option<i64>,
}

#[derive(Clone, Copy)]
enum Kind {
    Always(&'static str),
    Mixed { ups: usize, downs: usize },
}

impl Pattern {
    /// A table counts only if just one move is to blame for each of its first wrong floors.
    pub fn of<'a>(tables: impl Iterator<Item = &'a Distances>) -> Option<Self> {
        let is_clear = |table: &&Distances| {
            !table.first_wrong.is_empty() && table.first_wrong.iter().all(|it| it.moves.len() == 1)
        };
        let tables = tables.filter(is_clear).collect_vec();
        if tables.len() < FEWEST_CASES {
            return None;
        }
        let mut wrong = Vec::new();
        let mut right = Vec::new();
        for table in &tables {
            wrong.extend(table.first_wrong.iter().map(|floor| (&table.building, floor.moves[0])));
            right.extend(table.right_moves().into_iter().map(|step| (&table.building, step)));
        }
        let kind = kind(&wrong);
        let replies = tables.iter().flat_map(|table| &table.first_wrong).map(|floor| &floor.reply);
        let mut excesses = replies.map(|reply| {
            reply.got.parse::<usize>().ok()?;
            reply.excess_over(reply.right?)
        });
        Some(Self {
            cases: tables.len(),
            kind,
            aspects: telling_aspects(&wrong, right),
            excess: excesses.all_equal_value().ok().flatten(),
        })
    }

    pub fn sentences(&self) -> String {
        let kind = match self.kind {
            Kind::Always(kind) => format!("always {kind}"),
            Kind::Mixed { ups, downs } => {
                format!("UP {} and DOWN {}", count(ups, "time"), count(downs, "time"))
            }
        };
        let first = format!("In {} failing cases, the first wrong move is {kind}.", self.cases);
        let aspects = self.aspects.iter().map(|aspect| format!("It is always {aspect}."));
        let excess = self.excess.map(|excess| {
            let way = if excess > 0 { "many" } else { "few" };
            format!("The answer there is always {} too {way}.", excess.abs())
        });
        chain!([first], aspects, excess).join(" ")
    }

    pub fn brief(&self) -> Option<String> {
        let kind = if let Kind::Always(kind) = self.kind { Some(kind) } else { None };
        let words = chain!(kind, self.aspects.first().map(String::as_str)).join(", ");
        (!words.is_empty()).then(|| format!("first wrong move: {words}"))
    }
}

/// A move that no button makes does not tell the button: DOWN may wrap round to a higher floor.
fn kind(moves: &[(&Building, Move)]) -> Kind {
    let ups = moves.iter().filter(|(_, step)| step.is_up()).count();
    let downs = moves.len() - ups;
    match (ups, downs) {
        _ if !moves.iter().any(|&(building, step)| building.has_button_for(step)) => {
            Kind::Always("one that no button makes")
        }
        (_, 0) => Kind::Always("UP"),
        (0, _) => Kind::Always("DOWN"),
        _ => Kind::Mixed { ups, downs },
    }
}

/// The aspects that all `wrong` moves share. The `right` moves are the control: an aspect is left out
/// unless it sets the wrong moves apart from those right ones that are like them so far.
fn telling_aspects(wrong: &[(&Building, Move)], mut right: Vec<(&Building, Move)>) -> Vec<String> {
    let has_control = !right.is_empty();
    if let Ok(is_up) = wrong.iter().map(|(_, step)| step.is_up()).all_equal_value() {
        right.retain(|(_, step)| step.is_up() == is_up);
    }
    let mut telling = Vec::new();
    for aspect in ASPECTS {
        let mut words = wrong.iter().map(|&(building, step)| aspect(building, step));
        let Ok(Some(shared)) = words.all_equal_value() else { continue };
        let is_alike = |&(building, step): &(&Building, Move)| {
            aspect(building, step).is_some_and(|words| words == shared)
        };
        let unlike = right.iter().filter(|step| !is_alike(step)).count();
        if (unlike > 0 && ONE_IN * unlike >= right.len()) || !has_control {
            right.retain(is_alike);
            telling.push(shared);
        }
    }
    telling.truncate(MOST_ASPECTS);
    telling
}
