//! Simpler mazes, for shrinking.

use itertools::{Itertools, iproduct};

use crate::tools::problem::case::Case;
use crate::tools::problem::simplify::lower_values;

pub fn candidates(case: &Case) -> Vec<Case> {
    let side = case.size;
    let corners = (1..side).flat_map(|kept| [top_left(case, kept), bottom_right(case, kept)]);
    let removable = if side > 1 { 0..side } else { 0..0 };
    let crossings = iproduct!(removable.clone(), removable);
    let narrower = crossings.map(|(row, column)| keeping(case, |r, c| r != row && c != column));
    corners.chain(narrower).chain(scaled_down(case)).chain(lower_values(case, 1)).collect()
}

/// The top-left square, with the cell to its right for T.
fn top_left(case: &Case, side: usize) -> Case {
    let target = case.values[(side - 1) * case.size + side];
    Case { ends: [case.ends[0], target], ..keeping(case, |row, column| row.max(column) < side) }
}

/// The bottom-right square, with the cell to its left for S.
fn bottom_right(case: &Case, side: usize) -> Case {
    let first = case.size - side;
    let start = case.values[first * case.size + first - 1];
    Case { ends: [start, case.ends[1]], ..keeping(case, |row, column| row.min(column) >= first) }
}

/// The cells that `keep` picks by row and column, which must make a square.
fn keeping(case: &Case, keep: impl Fn(usize, usize) -> bool) -> Case {
    let kept = (0..case.values.len()).filter(|cell| keep(cell / case.size, cell % case.size));
    let values = kept.map(|cell| case.values[cell]).collect_vec();
    Case { size: values.len().isqrt(), ends: case.ends, values }
}

/// Multiples of the case over its common factor. They all have the same routes.
fn scaled_down(case: &Case) -> impl Iterator<Item = Case> {
    fn gcd(a: u32, b: u32) -> u32 {
        if b == 0 { a } else { gcd(b, a % b) }
    }
    let factor = case.ends.iter().chain(&case.values).copied().fold(0, gcd);
    [1, factor.div_ceil(2), factor - factor / 8]
        .map(|lower| case.map(|n| n / factor * lower))
        .into_iter()
}
