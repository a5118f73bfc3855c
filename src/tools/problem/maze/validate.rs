//! The lines of a judge's maze file.

use crate::input::Error;
use crate::input::maze::{SIDE, START, TARGET, ZERO_SIDE, cell_name};
use crate::tools::problem::case::Case;
use crate::tools::problem::definition::Accept;
use crate::tools::problem::judge::Judge;
use crate::tools::problem::strict::Lines;

/// The statement's limit on N.
pub const STATED_SIDE: u32 = 10;
/// The statement's limit on either the cells in a file or the sum of a case.
pub const STATED_TOTAL: u64 = 1_000_000;

pub fn file(lines: &mut Lines, judge: Option<&Judge>, accept: Accept) -> Result<(), Error> {
    let mut cells_in_file = 0;
    let mut first_heavy_case = None;
    while lines.start_case()? {
        let size = lines.number(SIDE, 0..=STATED_SIDE)? as usize;
        if size == 0 {
            return Err(lines.reject(ZERO_SIDE.to_owned()));
        }
        if let Some(Judge { title, most_cases: Some(most), .. }) = judge
            && lines.cases() > *most as u64
        {
            return Err(lines.reject(format!("{title} sends at most {most} cases in a file")));
        }
        let start = lines.number(START, 0..=u32::MAX)?;
        let target = lines.number(TARGET, 1..=u32::MAX)?;
        lines.end_line()?;
        let mut values = Vec::with_capacity(size * size);
        for row in 1..=size {
            lines.row(size, |column| cell_name(row, column), 1..=u32::MAX, &mut values)?;
        }

        cells_in_file += values.len() as u64;
        if values.iter().copied().map(u64::from).sum::<u64>() > STATED_TOTAL {
            first_heavy_case.get_or_insert(lines.cases());
        }
        if cells_in_file > STATED_TOTAL
            && let Some(heavy) = first_heavy_case
        {
            return Err(lines.reject(format!(
                "the stated total of {STATED_TOTAL} is broken in both readings: the file has \
                 more cells than that, and the values of case {heavy} add up to more"
            )));
        }
        accept(Case { size, ends: [start, target], values })?;
        lines.blank_line("between mazes")?;
    }
    if lines.cases() == 0 {
        return Err(lines.reject("expected a maze, but the input ends".to_owned()));
    }
    Ok(())
}
