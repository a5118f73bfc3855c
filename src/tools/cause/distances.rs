//! A lift program's own table of distances. We keep the building and A, and ask it for every B.
//!
//! The table holds answers, and not the program's array: it may search in another way for each B. So we
//! say what it answers, and never where it went.

use anyhow::Result;
use itertools::Itertools;

use super::lab::Lab;
use super::survey::Reply;
use crate::tools::problem::{Building, Case};
use crate::tools::runner::Run;
use crate::tools::text::excerpt;
use crate::tools::timing;

/// A table that is wider than this keeps A and the floors around the nearest wrong one.
const MOST_COLUMNS: usize = 12;

pub struct Distances {
    pub building: Building,
    /// The floors that were asked for, the nearest to A first. Some may have got no answer.
    asked: Vec<(usize, Option<Reply>)>,
}

impl Distances {
    pub fn ask(lab: &Lab, building: Building) -> Result<Self> {
        let floors = building.floors();
        let cases = floors.iter().map(|&floor| building.case_for(building.start(), floor));
        let replies = ask_in_turn(lab, cases, |_| false)?;
        let asked = floors.into_iter().zip(replies).collect();
        Ok(Self { building, asked })
    }

    /// Whether some reply is a number, and it is not the only one.
    pub fn is_worth_showing(&self) -> bool {
        self.asked.len() > 1 && self.replies().any(|(_, reply)| reply.got.parse::<i64>().is_ok())
    }

    /// The wrong floor that is nearest to A. A floor comes as early as either side puts it. Otherwise a
    /// short cut to a far floor would be blamed on a real move that follows it.
    pub fn nearest_wrong(&self) -> Option<(usize, &Reply)> {
        let wrong = self.replies().filter(|(_, reply)| reply.is_wrong);
        wrong.min_by_key(|(_, reply)| {
            let right = reply.right.unwrap_or(usize::MAX);
            (reply.too_few().unwrap_or(right), right)
        })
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
        let wrong = self.nearest_wrong().map(|(floor, _)| floor);
        let middle = self.asked.iter().position(|(floor, _)| Some(*floor) == wrong).unwrap_or(0);
        let cost = |&index: &usize| if index == 0 { 0 } else { index.abs_diff(middle) };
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
}

/// The reply to each case, until time runs out, the program hangs or a reply `is_last`. Each case gets a
/// run of its own, so that none can disturb another.
pub fn ask_in_turn(
    lab: &Lab,
    cases: impl Iterator<Item = Case> + Send,
    is_last: fn(&Run) -> bool,
) -> Result<Vec<Option<Reply>>> {
    let subject = lab.subject;
    let started = subject.now();
    let in_time = cases
        .enumerate()
        .take_while(|(asked, _)| timing::DISTANCES.allows(*asked, subject.now() - started));
    let inputs = in_time.map(|(_, case)| vec![case]);
    let runs = subject.run_each(
        inputs,
        |cases| lab.alone(&cases[0]),
        |run| run.ran_out() || is_last(run),
    )?;
    Ok(runs.iter().map(|run| Reply::of(subject, run)).collect())
}
