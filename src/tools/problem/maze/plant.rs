//! Building mazes that have a chosen route. A cell here is an index into a case's values.

use itertools::Itertools;
use rand::RngExt;

use crate::tools::problem::case::Case;
use crate::tools::problem::shape::{Rng, pick};

/// Makes `route`, which goes from the first cell to the last without repeating one, a legal way to
/// T. No new value is above `most`.
pub fn plant(rng: &mut Rng, case: &mut Case, route: impl IntoIterator<Item = usize>, most: u32) {
    let mut last_two = [case.ends[0], case.values[0]];
    for cell in route.into_iter().skip(1) {
        case.values[cell] = divisor(rng, last_two[0] + last_two[1], most);
        last_two = [last_two[1], case.values[cell]];
    }
    case.ends[1] = divisor(rng, last_two[0] + last_two[1], most);
}

/// A divisor of `sum` up to `most`. Large ones are preferred, since they open few other moves.
fn divisor(rng: &mut Rng, sum: u32, most: u32) -> u32 {
    let fits = |&parts: &u32| sum.is_multiple_of(parts) && sum / parts <= most;
    let parts = (1..=30).filter(fits).take(pick(rng, &[1, 1, 2])).last();
    parts.map_or(1, |parts| sum / parts)
}

/// A random route that goes only right and down.
pub fn staircase(rng: &mut Rng, side: usize) -> Vec<usize> {
    let mut row = 0;
    let mut column = 0;
    let mut route = vec![0];
    while row + column < 2 * (side - 1) {
        if column == side - 1 || (row < side - 1 && rng.random()) {
            row += 1;
        } else {
            column += 1;
        }
        route.push(row * side + column);
    }
    route
}

/// A route back and forth along the rows. With an even side, that would end on the left, so the
/// last two rows are crossed together, up and down.
pub fn snake(side: usize) -> impl Iterator<Item = usize> {
    let plain_rows = if side % 2 == 1 { side } else { side - 2 };
    let cell = move |step: usize| match step.checked_sub(plain_rows * side) {
        None if (step / side) % 2 == 1 => step / side * side + (side - 1 - step % side),
        None => step,
        Some(step) => (plain_rows + [0, 1, 1, 0][step % 4]) * side + step / 2,
    };
    (0..).map(cell).take_while_inclusive(move |&cell| cell != side * side - 1)
}

/// Swaps rows and columns, which mirrors every route.
pub fn transpose(mut case: Case) -> Case {
    for [row, column] in (0..case.size).array_combinations() {
        case.values.swap(row * case.size + column, column * case.size + row);
    }
    case
}

/// Sets `core`, whose values are under 10, in the top-left corner of a larger grid. Its T opens on
/// a corridor of ones that leads to the new T; the other cells are too large to enter.
pub fn embed(rng: &mut Rng, core: Case, side: usize) -> Case {
    if core.size == side {
        return core;
    }
    let mut values = (0..side * side).map(|_| rng.random_range(20..100)).collect_vec();
    for (row, core_row) in values.chunks_mut(side).zip(core.values.chunks(core.size)) {
        row[..core.size].copy_from_slice(core_row);
    }
    let door = (core.size - 1) * side + core.size;
    let bend = core.size * side - 1;
    for cell in (door..bend).chain((bend..side * side).step_by(side)) {
        values[cell] = 1;
    }
    values[door] = core.ends[1];
    Case { size: side, ends: [core.ends[0], 1], values }
}
