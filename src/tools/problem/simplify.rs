//! Ways to simplify a case that both problems share.

use std::iter::successors;
use std::ops::Range;

use super::case::Case;

/// Spans of `0..len`: the whole, then halves, then quarters, down to single places. Those at the two
/// ends come first, since they alone find the smallest size that fails, as a binary search does.
pub fn spans(len: usize) -> impl Iterator<Item = Range<usize>> {
    let widths = successors(Some(len), |&width| (width > 1).then(|| width.div_ceil(2)));
    let at_ends = widths.clone().flat_map(move |width| [len - width..len, 0..width]);
    let inside = move |width| (width..len - width).step_by(width).map(move |at| at..at + width);
    at_ends.chain(widths.flat_map(inside))
}

/// The case with a span of its values at `least`, or with one number lower. Some may equal it.
pub fn lower_values(case: &Case, least: u32) -> Vec<Case> {
    let mut cases = Vec::new();
    let mut add = |edit: &dyn Fn(&mut Case)| {
        let mut edited = case.clone();
        edit(&mut edited);
        cases.push(edited);
    };
    for span in spans(case.values.len()) {
        add(&|case| case.values[span.clone()].fill(least));
    }
    for (index, &end) in case.ends.iter().enumerate() {
        below(end, 1).for_each(|lower| add(&|case| case.ends[index] = lower));
    }
    for (index, &value) in case.values.iter().enumerate() {
        below(value, least).for_each(|lower| add(&|case| case.values[index] = lower));
    }
    cases
}

/// The few lowest numbers in `least..value`, then ones that halve the distance to `value`.
fn below(value: u32, least: u32) -> impl Iterator<Item = u32> {
    let gaps = successors(Some(value / 2), |gap| Some(gap / 2)).take_while(|&gap| gap > 0);
    (least..value.min(least + 4)).chain(gaps.map(move |gap| value - gap))
}
