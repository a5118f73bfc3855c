//! The maze's shapes. Up to the stated N, a case's numbers add up to no more than the stated total.
//!
//! Random mazes almost never have a route, so most shapes plant one, or try small random grids
//! until one has the property wanted and then set it in a larger grid.

use rand::RngExt;

use super::flawed;
use super::grid::answer;
use super::plant::{embed, plant, snake, staircase, transpose};
use super::validate::STATED_TOTAL;
use crate::solver::{Maze, Space, State};
use crate::tools::problem::case::Case;
use crate::tools::problem::flaw::{Flaw, Model};
use crate::tools::problem::shape::{Rng, Shape, pick};

/// A 10 x 10 maze with this value everywhere, S and T included, stays within the stated total.
const ALWAYS_SAFE: u32 = 9_800;

/// A grid whose shortest route, from S = 1 to T = 2, takes 182 moves. Found by simulated annealing.
const WINDING: [[u32; 10]; 10] = [
    [2, 5, 1, 3, 11, 1, 2, 3, 1, 5],
    [3, 1, 4, 2, 4, 3, 4, 4, 4, 1],
    [6, 5, 4, 1, 5, 3, 1, 5, 2, 3],
    [11, 1, 1, 1, 5, 2, 3, 4, 1, 1],
    [1, 1, 3, 6, 1, 7, 3, 1, 5, 1],
    [3, 2, 5, 3, 4, 5, 1, 4, 2, 1],
    [3, 3, 4, 2, 1, 4, 3, 1, 3, 2],
    [1, 3, 1, 8, 5, 4, 1, 5, 8, 5],
    [2, 3, 5, 4, 2, 3, 1, 5, 2, 7],
    [5, 1, 4, 3, 1, 2, 4, 5, 3, 9],
];

/// A grid with 3.3 x 10^12 shortest routes from S = 1 to its last cell. Found in the same way.
const BRANCHING: [[u32; 10]; 10] = [
    [2, 2, 1, 1, 2, 5, 5, 1, 3, 1],
    [1, 3, 2, 2, 1, 3, 3, 5, 1, 4],
    [2, 5, 3, 5, 3, 2, 2, 3, 5, 1],
    [1, 2, 3, 5, 2, 1, 1, 2, 3, 5],
    [1, 2, 5, 2, 8, 1, 9, 2, 7, 5],
    [2, 3, 2, 7, 9, 3, 2, 1, 3, 2],
    [3, 1, 2, 9, 1, 5, 3, 3, 2, 1],
    [7, 2, 1, 3, 3, 1, 5, 3, 2, 1],
    [2, 5, 3, 2, 2, 3, 5, 1, 3, 2],
    [4, 3, 2, 1, 1, 2, 3, 4, 5, 9],
];

pub fn case(rng: &mut Rng, shape: Shape, side: usize) -> Case {
    match shape {
        Shape::Uniform => {
            let most = pick(rng, &[10, 100, 1000]);
            random(rng, side, |rng| rng.random_range(1..=most))
        }
        Shape::Small => small(rng, side),
        Shape::Boundary => boundary(rng, side),
        Shape::Long if side == WINDING.len() && rng.random() => winding(rng),
        Shape::Long => long(rng, side),
        Shape::Revisit if side >= 3 => around_a_core(rng, side, must_revisit),
        Shape::Cycle => cycle(rng, side),
        Shape::NearMiss if side >= 2 && rng.random() => around_a_core(rng, side, needs_a_step_back),
        Shape::NearMiss => locked_exit(rng, side),
        Shape::Large => large(rng, side),
        Shape::ManyRoutes => many_routes(rng, side),
        _ => tiny(rng, side),
    }
}

fn random(rng: &mut Rng, side: usize, value: impl Fn(&mut Rng) -> u32) -> Case {
    let ends = [value(rng), value(rng)];
    Case { size: side, ends, values: (0..side * side).map(|_| value(rng)).collect() }
}

fn tiny(rng: &mut Rng, side: usize) -> Case {
    let most = rng.random_range(2..=7);
    random(rng, side, |rng| rng.random_range(1..=most))
}

fn small(rng: &mut Rng, side: usize) -> Case {
    let values =
        pick::<&[u32]>(rng, &[&[1, 2], &[1, 2, 3], &[1, 1, 1, 2, 2, 3], &[1, 1, 1, 2, 3, 4, 5]]);
    random(rng, side, |rng| pick(rng, values))
}

/// Equal cells, where every move is legal, between an S and a T that may or may not fit.
fn boundary(rng: &mut Rng, side: usize) -> Case {
    let value = pick(rng, &[1, 1, 2, 3, ALWAYS_SAFE / 3]);
    let ends = [(); 2].map(|()| pick(rng, &[1, value, value, 2 * value, 3 * value]));
    Case { size: side, ends, values: vec![value; side * side] }
}

/// A variation on `WINDING` whose route is still longer than the grid has cells.
fn winding(rng: &mut Rng) -> Case {
    let mut case = Case { size: WINDING.len(), ends: [1, 2], values: WINDING.concat() };
    let least = rng.random_range(105..=180);
    for _ in 0..30 {
        let cell = rng.random_range(0..case.values.len());
        let old = std::mem::replace(&mut case.values[cell], rng.random_range(1..=30));
        if answer(&case) < Some(least) {
            case.values[cell] = old;
        }
    }
    if rng.random() { transpose(case) } else { case }
}

/// A route that snakes through the whole grid. It is made again until the shortest route is at
/// least three quarters as long as the snake.
/// A large grid always has some short cuts, and is taken as it comes.
fn long(rng: &mut Rng, side: usize) -> Case {
    loop {
        let mut case = random(rng, side, |rng| rng.random_range(1..=100));
        plant(rng, &mut case, snake(side), ALWAYS_SAFE);
        if side > WINDING.len() || answer(&case) >= Some(side * side * 3 / 4) {
            return if rng.random() { transpose(case) } else { case };
        }
    }
}

/// A small random maze that is `wanted`, set in a grid of the given side. It has some way into T.
fn around_a_core(rng: &mut Rng, side: usize, wanted: fn(&Case) -> bool) -> Case {
    let core_side = pick(rng, &[3, 3, 4, 5]).min(side);
    loop {
        let mut core = random(rng, core_side, |rng| pick(rng, &[1, 1, 1, 2, 2, 3, 3, 4, 5, 7]));
        core.ends[1] = rng.random_range(2..=8);
        // Most grids have no way into T, which is much quicker to see.
        let back = |cells: usize| core.values[core.values.len() - cells];
        let sums = [back(1) + back(2), back(1) + back(1 + core_side)];
        if sums.iter().any(|sum| sum % core.ends[1] == 0) && wanted(&core) {
            return embed(rng, core, side);
        }
    }
}

/// An open grid with a loop of ones at its start, and a T above every sum.
fn cycle(rng: &mut Rng, side: usize) -> Case {
    let mut case = small(rng, side);
    for cell in [0, 1, side, side + 1].into_iter().filter(|&cell| cell < side * side) {
        case.values[cell] = 1;
    }
    case.ends[1] = rng.random_range(11..=99);
    case
}

/// A route to the bottom-right cell, and a T that divides no sum that a route has there.
fn locked_exit(rng: &mut Rng, side: usize) -> Case {
    let mut case = tiny(rng, side);
    let route = staircase(rng, side);
    plant(rng, &mut case, route, 20);
    while answer(&case).is_some() {
        case.ends[1] += 1;
    }
    case
}

/// `BRANCHING`, or at any other size all ones. T is 1, or else a prime above every sum.
fn many_routes(rng: &mut Rng, side: usize) -> Case {
    let values = if side == BRANCHING.len() { BRANCHING.concat() } else { vec![1; side * side] };
    let factor = rng.random_range(1..=9);
    Case { size: side, ends: [1, pick(rng, &[1, 97])], values }.map(|value| value * factor)
}

/// `BRANCHING`, with its last rows made of ones, where every move is legal. Every other one is
/// mirrored.
pub fn crowded(rng: &mut Rng, turn: usize) -> Case {
    let side = BRANCHING.len();
    let mut values = BRANCHING.concat();
    values[side * rng.random_range(0..side)..].fill(1);
    let case = Case { size: side, ends: [1, pick(rng, &[1, 97])], values };
    if turn.is_multiple_of(2) { case } else { transpose(case) }
}

/// N = 1 with and without a route, then equal numbers, then the largest S, and then the longest route.
pub fn boundaries() -> Vec<Case> {
    let tiny = ["1 1 1  1", "1 1 3  1", "2 2 2  2 2  2 2", "2 999990 1  2 4  1 1"].map(Case::parse);
    let longest = Case { size: WINDING.len(), ends: [1, 2], values: WINDING.concat() };
    [&tiny[..], &[longest.clone(), transpose(longest)]].concat()
}

/// A small maze scaled up, a route of large values, or a small maze after a huge S.
fn large(rng: &mut Rng, side: usize) -> Case {
    let total = STATED_TOTAL as u32;
    let most = ALWAYS_SAFE.max(total / (side * side + 2) as u32);
    match rng.random_range(0..3) {
        0 => {
            let factor = rng.random_range(most / 10..=most / 5);
            small(rng, side).map(|value| value * factor)
        }
        1 => {
            let mut case = random(rng, side, |rng| rng.random_range(1..=most));
            let route = staircase(rng, side);
            plant(rng, &mut case, route, most);
            case
        }
        _ => {
            let mut case = small(rng, side);
            case.ends[0] = rng.random_range(total / 2..total - 1000);
            case
        }
    }
}

/// Whether there is a route, and every route enters some cell twice. It tries every route that
/// does not, so the maze must be small.
fn must_revisit(case: &Case) -> bool {
    fn escapes(maze: &Maze, state: usize, entered: u64) -> bool {
        let bit = |state: usize| 1 << State::from_number(state).cell;
        let entered = entered | bit(state);
        let mut found = maze.is_goal(state);
        maze.successors(state, |next, legal| {
            found = found || (legal && entered & bit(next) == 0 && escapes(maze, next, entered));
        });
        found
    }
    assert!(case.size <= 6, "a cell of the bordered grid is one bit of a u64");
    answer(case).is_some() && {
        let maze = Maze::of(case);
        !escapes(&maze, maze.start(), 0)
    }
}

/// Whether there is no route, but would be if a move could go straight back.
fn needs_a_step_back(case: &Case) -> bool {
    answer(case).is_none()
        && Model::all_with(&[Flaw::StepBack]).any(|model| flawed::answer(case, &model).is_some())
}
