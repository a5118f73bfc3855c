//! The lines of a judge's lift file.

use crate::input::Error;
use crate::input::lift::{FLOORS, FROM, TO, jump_name};
use crate::tools::problem::case::Case;
use crate::tools::problem::definition::Accept;
use crate::tools::problem::strict::Lines;

/// The statement's limit on N.
pub const STATED_FLOORS: u32 = 200;

pub fn file(lines: &mut Lines, accept: Accept) -> Result<(), Error> {
    while lines.start_case()? {
        let floors = lines.number(FLOORS, 0..=STATED_FLOORS)?;
        if floors == 0 {
            return lines.end_file("the closing `0`");
        }
        let from = lines.number(FROM, 1..=floors)?;
        let to = lines.number(TO, 1..=floors)?;
        lines.end_line()?;
        let values = lines.row(floors as usize, jump_name, 0..=floors)?;
        accept(Case { size: floors as usize, ends: [from, to], values })?;
    }
    // The judges that send a single case send no `0`.
    if lines.cases() != 1 {
        return Err(lines.reject("expected the closing `0`, but the input ends".to_owned()));
    }
    Ok(())
}
