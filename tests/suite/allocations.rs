//! Once the buffers have grown, a case costs no allocation.

use std::io;

use crate::common::{LIFT, MAZE};

fn allocations(cases: &str, copies: usize, solve: impl Fn(&[u8])) -> u64 {
    let input = cases.repeat(copies);
    allocation_counter::measure(|| solve(input.as_bytes())).count_total
}

#[test]
fn more_lift_cases_allocate_nothing_more() {
    let cases = format!("{LIFT}200 1 200\n{}\n2 1 2\n0 0\n", "1 ".repeat(200));
    let solve = |input: &[u8]| liftmaze::lift(input, io::sink()).unwrap();
    assert_ne!(allocations(&cases, 1, solve), 0);
    assert_eq!(allocations(&cases, 2_000, solve), allocations(&cases, 1, solve));
}

#[test]
fn more_mazes_allocate_nothing_more() {
    let cases = format!("{MAZE}10 1 3\n{}\n1 1 1\n1\n", "1 ".repeat(100));
    let solve = |input: &[u8]| liftmaze::maze(input, io::sink(), "Impossible").unwrap();
    assert_ne!(allocations(&cases, 1, solve), 0);
    assert_eq!(allocations(&cases, 2_000, solve), allocations(&cases, 1, solve));
}

#[test]
fn a_large_case_reserves_little_more_than_it_needs() {
    let ones = "1 ".repeat(1100 * 1100);
    let (lift, maze) = (format!("1210000 1 1210000 {ones}"), format!("1100 1 1 {ones}"));
    let memory = allocation_counter::measure(|| {
        liftmaze::lift(lift.as_bytes(), io::sink()).unwrap();
        liftmaze::maze(maze.as_bytes(), io::sink(), "Impossible").unwrap();
    });
    // The counter has no `realloc`, so it sees the last two steps of growth side by side.
    assert!(memory.bytes_max < 1100 * 1100 * 13 / 2, "{memory:?}");
}

#[test]
fn a_huge_header_reserves_nothing() {
    let memory = allocation_counter::measure(|| {
        liftmaze::lift("100000000 1 2\n1 1".as_bytes(), io::sink()).unwrap_err();
        liftmaze::maze("10000 1 2\n1 1".as_bytes(), io::sink(), "Impossible").unwrap_err();
    });
    assert!(memory.bytes_max < 1 << 20, "{memory:?}");
}
