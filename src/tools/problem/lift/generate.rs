//! The lift's shapes. Every case has A and B within 1..=N, and K within 0..=N.

use std::ops::RangeInclusive;

use itertools::Itertools;
use rand::RngExt;

use super::validate::STATED_FLOORS;
use crate::tools::problem::case::Case;
use crate::tools::problem::shape::{Rng, Shape, pick};

pub fn case(rng: &mut Rng, shape: Shape, size: usize) -> Case {
    let floors = size as u32;
    match shape {
        Shape::Small => small(rng, floors),
        Shape::Boundary => boundary(rng, floors),
        Shape::Large => large(rng, floors),
        Shape::Long => long(rng, floors),
        Shape::Revisit if floors >= 3 => double_back(rng, floors),
        Shape::Cycle if floors >= 3 => cycle(rng, floors),
        Shape::NearMiss if floors >= 2 => near_miss(rng, floors),
        Shape::ManyRoutes if floors >= 5 => many_routes(rng, floors),
        _ => random(rng, floors, 0..=floors),
    }
}

fn random(rng: &mut Rng, floors: u32, jumps: RangeInclusive<u32>) -> Case {
    let ends = [(); 2].map(|()| rng.random_range(1..=floors));
    let values = (0..floors).map(|_| rng.random_range(jumps.clone())).collect();
    Case { size: floors as usize, ends, values }
}

fn small(rng: &mut Rng, floors: u32) -> Case {
    let jumps = pick(rng, &[0, 1, 1])..=pick(rng, &[2, 3, 5, 12]).min(floors);
    random(rng, floors, jumps)
}

/// Trips between the first and last floors, with buttons that land on them or just beyond.
fn boundary(rng: &mut Rng, floors: u32) -> Case {
    let any = rng.random_range(1..=floors);
    let ends = [(); 2].map(|()| pick(rng, &[1, floors, any]));
    let jump = |floor: u32| {
        let down = floor - 1;
        let up = floors - floor;
        pick(rng, &[0, 1, 1, floors, down, down + 1, up, up + 1])
    };
    Case { size: floors as usize, ends, values: (1..=floors).map(jump).collect() }
}

fn large(rng: &mut Rng, floors: u32) -> Case {
    let mut case = random(rng, floors, floors / 2..=floors);
    if rng.random() {
        let route = distinct_floors(rng, floors, 6);
        plant(&mut case, route.into_iter());
    }
    case
}

/// A route through every floor. Each press goes to one end of the floors not yet visited, so the
/// other button, which points away from them, is never a short cut.
fn long(rng: &mut Rng, floors: u32) -> Case {
    let mut case = Case { size: floors as usize, ends: [1, 1], values: vec![1; floors as usize] };
    let mut unvisited = 1..=floors;
    let from_below = pick(rng, &[0, 1, 2, 3, 4]);
    let next =
        || if rng.random_ratio(from_below, 4) { unvisited.next() } else { unvisited.next_back() };
    plant(&mut case, std::iter::from_fn(next));
    case
}

/// A lone route whose first press goes past the goal.
fn double_back(rng: &mut Rng, floors: u32) -> Case {
    let mut case = random(rng, floors, 0..=0);
    let goal = rng.random_range(2..floors);
    let mut first = [rng.random_range(1..goal), rng.random_range(goal + 1..=floors)];
    first.rotate_left(rng.random_range(0..2));
    let detour = first.into_iter().chain(distinct_floors(rng, floors, 30));
    plant(&mut case, detour.filter(|&floor| floor != goal).unique().chain([goal]));
    case
}

/// A is odd, B is even and every K is even, so there is no route. Each K is small enough that one
/// button always works, so the lift can move for ever.
fn cycle(rng: &mut Rng, floors: u32) -> Case {
    let most = pick(rng, &[2, 6, floors]).min(floors / 4).max(1);
    let mut case = random(rng, floors, 1..=most);
    case.values.iter_mut().for_each(|jump| *jump *= 2);
    case.ends =
        [2 * rng.random_range(0..floors.div_ceil(2)) + 1, 2 * rng.random_range(1..=floors / 2)];
    case
}

/// Every button that led to the goal, often the first or last floor, goes one floor too far.
fn near_miss(rng: &mut Rng, floors: u32) -> Case {
    let mut case = small(rng, floors);
    let goal = pick(rng, &[1, floors, case.ends[1]]);
    case.ends = [(goal + rng.random_range(0..floors - 1)) % floors + 1, goal];
    for (floor, jump) in (1..=floors).zip(&mut case.values) {
        *jump += u32::from(floor.abs_diff(goal) == *jump);
    }
    case
}

/// From floor 2, both 2 → 1 → 5 and 2 → 3 → 5 take two presses. That repeats every three floors, so
/// the count of shortest routes doubles each time. Half of these cases have no way into the goal.
fn many_routes(rng: &mut Rng, floors: u32) -> Case {
    let goal = floors - (floors + 1) % 3;
    let is_solvable = rng.random();
    let jump = |(floor, jump): (u32, u32)| {
        if is_solvable || floor.abs_diff(goal) != jump { jump } else { 0 }
    };
    let values = (1..=floors).zip([4, 1, 2].into_iter().cycle()).map(jump).collect();
    let case = Case { size: floors as usize, ends: [2, goal], values };
    if rng.random() { upside_down(case) } else { case }
}

/// From floor 3, DOWN leads to floor 2, to floor 1 and then to the roof. UP heads for the roof too, by
/// many routes that stop short of it. So a search that gives up after a while misses the route.
pub fn decoys(size: usize) -> Vec<Case> {
    if size < 10 {
        return Vec::new();
    }
    let floors = size as u32;
    let jump = |floor: u32| match floor {
        1 => floors - 1,
        2 | 3 => 1,
        _ if floor + 4 >= floors => 0,
        _ => [2, 4, 1][floor as usize % 3],
    };
    let case = Case { size, ends: [3, floors], values: (1..=floors).map(jump).collect() };
    vec![case.clone(), upside_down(case)]
}

/// In turn: a tree, and many routes that lead into a corridor, going up or going down.
pub fn crowded(rng: &mut Rng, turn: usize) -> Case {
    let floors = STATED_FLOORS;
    let is_early = turn < 4;
    let (ends, values) = if turn.is_multiple_of(2) {
        // 128 leads to 64 and 192, 64 leads to 32 and 96, and so on. The last level has 96 floors.
        let leaf = if is_early { 1 } else { 2 * rng.random_range(0..96) + 1 };
        let goal = if turn == 2 { 191 } else { leaf };
        ([128, goal], (1..=floors).map(|floor| (1 << floor.trailing_zeros()) / 2).collect())
    } else {
        // Each copy of a floor that is in the queue by then walks through the whole corridor.
        let corridor = if is_early { 149 } else { 3 * rng.random_range(20..66) + 2 };
        let jump = |floor: u32| if floor < corridor { [1, 2, 4][floor as usize % 3] } else { 1 };
        ([1, floors], (1..=floors).map(jump).collect())
    };
    let case = Case { size: floors as usize, ends, values };
    if turn % 4 == 3 { upside_down(case) } else { case }
}

/// N = 1, then A = B, then K = 0, and then the longest route in each direction.
pub fn boundaries() -> Vec<Case> {
    let tiny = ["1 1 1  0", "1 1 1  1", "3 2 2  1 1 1", "2 1 2  0 1"].map(Case::parse);
    let size = STATED_FLOORS as usize;
    let tallest = Case { size, ends: [1, STATED_FLOORS], values: vec![1; size] };
    [&tiny[..], &[tallest.clone(), upside_down(tallest)]].concat()
}

fn upside_down(mut case: Case) -> Case {
    case.values.reverse();
    case.ends = case.ends.map(|floor| case.size as u32 + 1 - floor);
    case
}

/// From 1 to `most` different floors.
fn distinct_floors(rng: &mut Rng, floors: u32, most: u32) -> Vec<u32> {
    (0..rng.random_range(1..=most)).map(|_| rng.random_range(1..=floors)).unique().collect()
}

/// Makes `route`, whose floors must differ, a way from A to B.
fn plant(case: &mut Case, mut route: impl Iterator<Item = u32>) {
    let Some(from) = route.next() else { return };
    let to = route.fold(from, |floor, next| {
        case.values[floor as usize - 1] = floor.abs_diff(next);
        next
    });
    case.ends = [from, to];
}
