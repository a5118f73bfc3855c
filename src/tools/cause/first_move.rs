//! Where a lift program first goes wrong. It points at a mistake that has no name.
//!
//! The move into the nearest wrong floor may be innocent: a search may depend on B, or stop after so many
//! rounds. So we ask the program for the pieces of the route there, the shortest first. One press can still
//! be wrong because of a counter. So we tell what was asked and answered, and never what code is wrong.

use anyhow::Result;
use itertools::Itertools;

use super::distances::{Distances, ask_in_turn};
use super::finding::Finding;
use super::lab::Lab;
use super::survey::Reply;
use crate::tools::problem::{Building, Move};
use crate::tools::text::{indent, list, wrap};

/// Of a longer route, only this many presses at its end are taken apart. More would be a long wait.
const LONGEST_PIECE: usize = 8;

/// What was seen: for a report, and in a few words for a row of a class.
struct Seen {
    sentences: String,
    brief: String,
}

/// Adds the program's distances and its first wrong move to `finding`, if it can be asked for them.
pub fn add_to(finding: &mut Finding, lab: &Lab) -> Result<()> {
    let case = &lab.failure.job.cases[lab.failure.first_wrong_case()];
    let Some(building) = lab.subject.terms.problem.building(case) else { return Ok(()) };
    let distances = Distances::ask(lab, building)?;
    let Some((floor, reply)) = distances.nearest_wrong() else { return Ok(()) };
    let building = &distances.building;
    if distances.is_worth_showing() {
        finding.add_exhibit([format!(
            "It was asked for each floor as B, with A = {}:",
            building.start()
        )]);
        finding.add_exhibit(indent(distances.table()));
    }
    let seen = match move_without_a_button(lab, building, floor, reply)? {
        None => wrong_piece(lab, building, floor, reply)?,
        seen => seen,
    };
    if let Some(Seen { sentences, brief }) = seen {
        finding.add_exhibit(wrap(&sentences).iter().map(|line| line.trim_start().to_owned()));
        finding.set_brief(brief);
    }
    Ok(())
}

/// An answer that is too small has two explanations: a real move is not counted, or the program has a move
/// that no button makes. It is the second only if the answer does not depend on the real move.
fn move_without_a_button(
    lab: &Lab,
    building: &Building,
    floor: usize,
    reply: &Reply,
) -> Result<Option<Seen>> {
    let Some(presses) = reply.too_few() else { return Ok(None) };
    for step in building.last_moves(floor) {
        let control = lab.alone(&building.case_without(step))?;
        if Reply::of(lab.subject, &control).is_none_or(|control| control.got != reply.got) {
            return Ok(None);
        }
    }
    let start = building.start();
    let truth = if reply.right.is_some() { "no route is so short" } else { "there is no route" };
    let mut sentences =
        format!("From floor {start} to floor {floor}, your program says {presses}, but {truth}.");
    let sources = building.moves_to(floor, presses).into_iter().map(|step| step.from).collect_vec();
    if let [from] = sources[..] {
        sentences += &format!(
            " That is as if a move led from floor {from} to floor {floor}, and no button makes it."
        );
        let ways_out = building.ways_out(from);
        if !ways_out.is_empty() {
            sentences +=
                &format!(" From floor {from}, {} would leave the building.", list(ways_out.iter()));
        }
    }
    let brief = format!("says {presses} where {truth}");
    Ok(Some(Seen { sentences, brief }))
}

/// The shortest piece of the route to `floor` that it gets wrong. `reply` is for the whole.
fn wrong_piece(
    lab: &Lab,
    building: &Building,
    floor: usize,
    reply: &Reply,
) -> Result<Option<Seen>> {
    let Some(route) = building.route_to(floor) else { return Ok(None) };
    let end = &route[route.len().saturating_sub(LONGEST_PIECE + 1)..];
    let pieces =
        (2..route.len().min(end.len() + 1)).flat_map(|floors| end.windows(floors)).collect_vec();
    let cases = pieces.iter().map(|piece| building.case_for(piece[0], piece[piece.len() - 1]));
    let replies = ask_in_turn(lab, cases, |run| !run.passed())?;
    let is_right = |reply: &Option<Reply>| reply.as_ref().is_some_and(|it| !it.is_wrong);
    Ok(match replies.iter().position(|reply| !is_right(reply)) {
        Some(index) => replies[index].as_ref().map(|reply| describe(lab, pieces[index], reply)),
        None => (replies.len() == pieces.len()).then(|| describe(lab, &route, reply)),
    })
}

/// The shorter pieces of `piece` that were asked for are right.
fn describe(lab: &Lab, piece: &[usize], reply: &Reply) -> Seen {
    let got = lab.subject.terms.quote(&reply.got);
    let moves = piece.iter().tuple_windows().map(|(&from, &to)| Move { from, to }).collect_vec();
    let way = format!("From floor {} to floor {}", piece[0], piece[piece.len() - 1]);
    let presses = presses_in_words(moves.len());
    let (sentences, brief) = match moves[..] {
        [] => (
            format!("{way} takes no press. Your program says {got}."),
            format!("says {got} when A = B"),
        ),
        [step] => (
            format!(
                "{way} is one press, {} {}. Your program says {got}.",
                step.button(),
                step.length()
            ),
            format!("says {got} for one press of {}", step.button()),
        ),
        _ if moves.len() > LONGEST_PIECE => (
            format!(
                "{way} is {presses}. Your program says {got}. It gets the last {LONGEST_PIECE} right, \
                 if it is asked for only those."
            ),
            format!("says {got} for a route of {presses}"),
        ),
        _ => (
            format!(
                "{way} is {presses}. Your program says {got}. It gets each of these presses right \
                 alone, but not together: {}.",
                moves.iter().map(|step| step.button()).join(", then ")
            ),
            format!("says {got} for {presses}, though each is right alone"),
        ),
    };
    Seen { sentences, brief }
}

fn presses_in_words(presses: usize) -> String {
    format!("{presses} {}", if presses == 1 { "press" } else { "presses" })
}
