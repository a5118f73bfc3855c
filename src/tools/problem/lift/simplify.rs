//! Simpler lift cases, for shrinking.

use std::ops::Range;

use itertools::Itertools;

use crate::tools::problem::case::Case;
use crate::tools::problem::simplify::{lower_values, spans};

pub fn candidates(case: &Case) -> Vec<Case> {
    let floors = case.size;
    let fewer_floors = spans(floors)
        .filter(|span| span.len() < floors)
        .flat_map(|span| [without(case, span.clone(), true), without(case, span, false)]);
    fewer_floors.interleave(lower_values(case, 0)).collect()
}

/// The case without the floors at the indices `gone`. The jumps that remain keep their lengths or,
/// with `keep_landings`, are shortened to land where they did.
fn without(case: &Case, gone: Range<usize>, keep_landings: bool) -> Case {
    let size = case.size - gone.len();
    let moved = |index: usize| index - (index.clamp(gone.start, gone.end) - gone.start);
    let jump = |index: usize| {
        let jump = case.values[index] as usize;
        let up = Some(index + jump).filter(|&landing| landing < case.size);
        let landings = [up, index.checked_sub(jump)].into_iter().flatten();
        let shortened = landings.map(|landing| moved(landing).abs_diff(moved(index))).min();
        let jump = if keep_landings { shortened.unwrap_or(size) } else { jump };
        jump.min(size) as u32
    };
    Case {
        size,
        ends: case.ends.map(|floor| (moved(floor as usize - 1) + 1).min(size) as u32),
        values: (0..case.size).filter(|index| !gone.contains(index)).map(jump).collect(),
    }
}
