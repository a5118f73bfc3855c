//! The first wrong move of a lift program. It points at a mistake that has no name.
//!
//! The wrong floor that is nearest to A has only right floors before it, so the move into it is the first
//! that goes wrong. One case can mislead, so we look at more, and say what their moves have in common.

use std::iter::once;

use anyhow::Result;
use itertools::{Itertools, chain};

use super::distances::{Distances, WrongFloor};
use super::finding::Finding;
use super::lab::Lab;
use super::pattern::Pattern;
use crate::tools::problem::Building;
use crate::tools::text::{excerpt, indent, wrap};
use crate::tools::timing;

/// How many other failing cases are looked at.
const MOST_CASES: usize = 24;

/// Adds the program's distances and its first wrong move to `finding`, if it can be asked for them.
pub fn add_to(finding: &mut Finding, lab: &Lab) -> Result<()> {
    let case = &lab.failure.job.cases[lab.failure.first_wrong_case()];
    let Some(building) = lab.subject.terms.problem.building(case) else { return Ok(()) };
    let shown = Distances::ask(lab, building)?;
    if !shown.is_worth_showing() {
        return Ok(());
    }
    let title = format!("It was asked for each floor as B, with A = {}:", shown.building.start());
    finding.add_exhibit(once(title).chain(indent(shown.table())));
    let Some(wrong) = shown.first_wrong.first() else { return Ok(()) };

    let others = if shown.has_hung { Vec::new() } else { other_tables(lab, &shown.building)? };
    let pattern = Pattern::of(chain!([&shown], &others));
    finding.add_exhibit(wrap(&describe(lab, &shown.building, wrong)));
    finding.add_exhibit(pattern.iter().flat_map(|pattern| wrap(&pattern.sentences())));
    let common = pattern.and_then(|pattern| pattern.brief());
    finding.set_brief(common.unwrap_or_else(|| brief(lab, &shown.building, wrong)));
    Ok(())
}

/// The tables for some small cases that the survey saw fail. The largest come first, since in a tiny
/// building every move is near the roof or the ground.
fn other_tables(lab: &Lab, shown: &Building) -> Result<Vec<Distances>> {
    let problem = lab.subject.terms.problem;
    let wrong = lab.survey.replies.iter().filter(|reply| reply.is_wrong).map(|reply| &reply.case);
    let small = wrong.filter(|case| case.size <= problem.small_size());
    let buildings = small.sorted_by_key(|case| case.size).filter_map(|case| problem.building(case));
    let buildings = buildings.unique_by(|building| building.case_for(1));
    let buildings = buildings.filter(|it| it.case_for(1) != shown.case_for(1)).collect_vec();

    let started = lab.subject.now();
    let mut tables: Vec<Distances> = Vec::new();
    for building in buildings.into_iter().rev().take(MOST_CASES) {
        let has_time = timing::OTHER_BUILDINGS.allows(tables.len(), lab.subject.now() - started);
        if !has_time || tables.last().is_some_and(|table| table.has_hung) {
            break;
        }
        tables.push(Distances::ask_quickly(lab, building)?);
    }
    Ok(tables)
}

fn describe(lab: &Lab, building: &Building, wrong: &WrongFloor) -> String {
    let WrongFloor { floor, reply, moves } = wrong;
    let got = lab.subject.terms.quote(&reply.got);
    let says = format!("Asked for floor {floor}, it says {got}.");
    match moves.first() {
        None if *floor == building.start() => format!("It is wrong on floor A itself. {says}"),
        None => format!("The first wrong floor is {floor}. {says}"),
        Some(&step) if building.has_button_for(step) => {
            format!("The first wrong move is {}. {says}", moves.iter().join(", or "))
        }
        Some(_) => format!(
            "The first wrong move is one that no button makes. {says} That is as if a move led \
             there from floor {}.",
            moves.iter().map(|step| step.from).join(" or ")
        ),
    }
}

/// For a row of a class, which shows no input of its own.
fn brief(lab: &Lab, building: &Building, wrong: &WrongFloor) -> String {
    let text = lab.subject.terms.text([building.case_for(wrong.floor)]);
    let input = String::from_utf8_lossy(&text).lines().take(2).join("  ");
    let input = excerpt(input.as_bytes(), 30);
    match wrong.moves[..] {
        [step] if building.has_button_for(step) => {
            format!("first wrong move: {step}, in `{input}`")
        }
        _ => format!("first wrong floor: {}, in `{input}`", wrong.floor),
    }
}
