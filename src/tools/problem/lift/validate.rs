//! The lines of a judge's lift file.

use crate::input::Error;
use crate::input::lift::{FLOORS, FROM, TO, jump_name};
use crate::tools::problem::case::Case;
use crate::tools::problem::definition::Accept;
use crate::tools::problem::judge::Judge;
use crate::tools::problem::strict::Lines;

/// The statement's limit on N.
pub const STATED_FLOORS: u32 = 200;

pub fn file(lines: &mut Lines, judge: Option<&Judge>, accept: Accept) -> Result<(), Error> {
    let sends_one_case = judge.filter(|judge| judge.single);
    let fewest_floors = if sends_one_case.is_some() { 1 } else { 0 };
    while lines.start_case()? {
        let floors = lines.number(FLOORS, fewest_floors..=STATED_FLOORS)?;
        if floors == 0 {
            return lines.end_file("the closing `0`");
        }
        let from = lines.number(FROM, 1..=floors)?;
        let to = lines.number(TO, 1..=floors)?;
        lines.end_line()?;
        let mut values = Vec::with_capacity(floors as usize);
        lines.row(floors as usize, jump_name, 0..=floors, &mut values)?;
        accept(Case { size: floors as usize, ends: [from, to], values })?;
        if let Some(judge) = sends_one_case {
            return lines.end_file(&format!("the one case that {} sends", judge.title));
        }
    }
    // With no judge named, one case may be meant for a judge that sends no `0`.
    if lines.cases() == 1 && judge.is_none() {
        return Ok(());
    }
    let expected = if sends_one_case.is_some() { "a case" } else { "the closing `0`" };
    Err(lines.reject(format!("expected {expected}, but the input ends")))
}
