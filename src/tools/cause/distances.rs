//! A lift program's own table of distances. We keep the building and A, and ask it for every B.
//!
//! The table holds answers, and not the program's array: it may search in another way for each B. So we
//! say what it answers, and never where it went.

use anyhow::Result;
use itertools::Itertools;

use super::lab::Lab;
use super::survey::Reply;
use crate::tools::problem::{Building, Move};
use crate::tools::runner::Run;
use crate::tools::text::excerpt;
use crate::tools::timing;

/// A table that is wider than this keeps A and the floors around the first wrong one.
const MOST_COLUMNS: usize = 12;

pub struct Distances {
    pub building: Building,
    /// The floors that were asked for, the nearest to A first. Some may have got no answer.
    asked: Vec<(usize, Option<Reply>)>,
    /// The wrong floors that are nearest to A. There are none if a nearer floor got no answer.
    pub first_wrong: Vec<WrongFloor>,
    /// Whether the asking ended at a run that hung.
    pub has_hung: bool,
}

/// A floor that gets a wrong answer.
pub struct WrongFloor {
    pub floor: usize,
    pub reply: Reply,
    /// The moves that may be to blame. There are none for A, or if its answer fits no move.
    pub moves: Vec<Move>,
}

impl Distances {
    /// Each floor gets a run of its own, so that no case can disturb another.
    pub fn ask(lab: &Lab, building: Building) -> Result<Self> {
        let subject = lab.subject;
        let started = subject.now();
        let floors = building.floors();
        let in_time = (0..floors.len())
            .take_while(|&asked| timing::DISTANCES.allows(asked, subject.now() - started));
        let inputs = in_time.map(|index| vec![building.case_for(floors[index])]);
        let runs = subject.run_each(inputs, |cases| lab.alone(&cases[0]), Run::ran_out)?;

        let replies = runs.iter().map(|run| Reply::of(subject, run));
        Self::new(lab, building, replies, runs.iter().any(Run::ran_out))
    }

    /// Asks for all floors in one run, if the survey has shown that this changes no answer.
    pub fn ask_quickly(lab: &Lab, building: Building) -> Result<Self> {
        let cases =
            building.floors().into_iter().map(|floor| building.case_for(floor)).collect_vec();
        if !lab.survey.batch_failed
            && cases.len() <= lab.subject.terms.most_cases()
            && let Some(replies) =
                Reply::all_of(lab.subject, &lab.probe(&lab.subject.terms, &cases)?)
        {
            return Self::new(lab, building, replies.into_iter().map(Some), false);
        }
        Self::ask(lab, building)
    }

    fn new(
        lab: &Lab,
        building: Building,
        replies: impl Iterator<Item = Option<Reply>>,
        has_hung: bool,
    ) -> Result<Self> {
        let asked = building.floors().into_iter().zip(replies).collect();
        let table = Self { building, asked, first_wrong: Vec::new(), has_hung };
        Ok(Self { first_wrong: table.find_first_wrong(lab)?, ..table })
    }

    /// Whether some reply is a number, and some is wrong.
    pub fn is_worth_showing(&self) -> bool {
        self.replies().any(|(_, reply)| reply.got.parse::<i64>().is_ok())
            && self.replies().any(|(_, reply)| reply.is_wrong)
    }

    /// The moves that it must have made: each is the only way to a floor that it gets right.
    pub fn right_moves(&self) -> Vec<Move> {
        let right = self.replies().filter(|(_, reply)| !reply.is_wrong);
        let last_moves = right.map(|(floor, _)| self.building.last_moves(floor));
        last_moves.filter_map(|moves| moves.into_iter().exactly_one().ok()).collect()
    }

    /// Three rows: the floors, their distances, and the program's answers.
    pub fn table(&self) -> Vec<String> {
        let gap = || ["..."; 3].map(String::from);
        let mut columns = Vec::new();
        let mut next = 0;
        for index in self.shown() {
            columns.extend((index > next).then(gap));
            columns.push(self.column(index));
            next = index + 1;
        }
        columns.extend((next < self.building.floors().len()).then(gap));

        let mut rows = ["floor", "right", "your program"].map(|title| format!("{title:12}"));
        for column in columns {
            let width = column.iter().map(|cell| cell.chars().count()).fold(2, usize::max);
            for (row, cell) in rows.iter_mut().zip(column) {
                *row += &format!("  {cell:>width$}");
            }
        }
        rows.into()
    }

    /// The indexes of the columns that there is room for.
    fn shown(&self) -> Vec<usize> {
        let mut needed = vec![self.building.start()];
        let mut middle = 0;
        if let Some(wrong) = self.first_wrong.first() {
            needed.extend(wrong.moves.iter().map(|step| step.from));
            middle = self.asked.iter().position(|(floor, _)| *floor == wrong.floor).unwrap_or(0);
        }
        let cost = |&index: &usize| {
            if needed.contains(&self.asked[index].0) { 0 } else { index.abs_diff(middle) }
        };
        (0..self.asked.len()).sorted_by_key(cost).take(MOST_COLUMNS).sorted().collect()
    }

    fn column(&self, index: usize) -> [String; 3] {
        let (floor, reply) = &self.asked[index];
        let right = self.building.distance(*floor).map_or(-1, |presses| presses as i64);
        let got = reply.as_ref().map(|reply| &reply.got).filter(|got| !got.is_empty());
        let got = got.map_or("?".to_owned(), |got| excerpt(got.as_bytes(), 10));
        [floor.to_string(), right.to_string(), got]
    }

    fn replies(&self) -> impl Iterator<Item = (usize, &Reply)> {
        self.asked.iter().filter_map(|(floor, reply)| Some((*floor, reply.as_ref()?)))
    }

    fn find_first_wrong(&self, lab: &Lab) -> Result<Vec<WrongFloor>> {
        let wrong = self.replies().filter(|(_, reply)| reply.is_wrong);
        let mut floors = Vec::new();
        for (floor, reply) in wrong.min_set_by_key(|(_, reply)| nearness(reply)) {
            if self.has_answered_up_to(nearness(reply).0) {
                let moves = self.moves_to_blame(lab, floor, reply)?;
                floors.push(WrongFloor { floor, reply: reply.clone(), moves });
            }
        }
        Ok(floors)
    }

    fn has_answered_up_to(&self, presses: usize) -> bool {
        let is_nearer = |floor: usize| self.building.distance(floor).is_some_and(|it| it < presses);
        self.asked.iter().all(|(floor, reply)| reply.is_some() || !is_nearer(*floor))
    }

    /// An answer that is too small has two explanations: a real move is not counted, or the program has
    /// a move that no button makes. It is the first if the answer depends on the real move.
    fn moves_to_blame(&self, lab: &Lab, floor: usize, reply: &Reply) -> Result<Vec<Move>> {
        let real = self.building.last_moves(floor);
        let Some(presses) = too_few(reply) else { return Ok(real) };
        for &step in &real {
            let control = lab.alone(&self.building.case_without(step))?;
            if Reply::of(lab.subject, &control).is_none_or(|control| control.got != reply.got) {
                return Ok(vec![step]);
            }
        }
        Ok(self.building.moves_to(floor, presses))
    }
}

/// Its number, if no route is so short.
fn too_few(reply: &Reply) -> Option<usize> {
    let got = reply.got.parse().ok()?;
    reply.right.is_none_or(|right| got < right).then_some(got)
}

/// A floor comes as early as either side puts it. Otherwise a short cut to a far floor would be blamed on
/// a real move that follows it.
fn nearness(reply: &Reply) -> (usize, usize) {
    let right = reply.right.unwrap_or(usize::MAX);
    (too_few(reply).unwrap_or(right), right)
}
