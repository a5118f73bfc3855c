//! `Bfs` on graphs other than our two problems.

use itertools::Itertools;
use liftmaze::{Bfs, Space};
use rand::{RngExt, SeedableRng};

/// A graph with this many states, and these moves: from, to, and whether it is allowed.
struct Graph<'a>(usize, &'a [(usize, usize, bool)]);

impl Space for Graph<'_> {
    fn states(&self) -> usize {
        self.0
    }

    fn start(&self) -> usize {
        0
    }

    fn successors(&self, state: usize, mut visit: impl FnMut(usize, bool)) {
        self.1.iter().filter(|edge| edge.0 == state).for_each(|edge| visit(edge.1, edge.2));
    }
}

/// A rook that moves one square at a time, on a board with this side.
struct Board(usize);

impl Space for Board {
    fn states(&self) -> usize {
        self.0 * self.0
    }

    fn start(&self) -> usize {
        unreachable!("`distances_from` has its own starts")
    }

    fn successors(&self, at: usize, mut visit: impl FnMut(usize, bool)) {
        let (side, row, column) = (self.0, at / self.0, at % self.0);
        visit(at + 1, column + 1 < side);
        visit(at.wrapping_sub(1), column > 0);
        visit(at + side, row + 1 < side);
        visit(at.wrapping_sub(side), row > 0);
    }
}

/// Seeded graphs in the format of `fixtures/graphs.cpp`, and what it must print for them.
pub fn random_graphs() -> (String, String) {
    let mut rng = rand_pcg::Pcg64Mcg::seed_from_u64(3709);
    let mut below = |limit: usize| rng.random_range(0..limit);
    let (mut graphs, mut found) = (String::new(), String::new());
    let mut bfs = Bfs::new();
    for _ in 0..1000 {
        let states = 1 + below(80);
        let goal = below(states);
        let starts = (0..below(4)).map(|_| below(states)).collect_vec();
        let moves = (0..below(5 * states))
            .map(|_| match below(8) {
                0 => (below(states), u32::MAX as usize, false),
                1 => (below(states), below(2 * states), false),
                _ => (below(states), below(states), true),
            })
            .collect_vec();
        graphs += &format!("{states} {goal} {} {}\n", starts.len(), starts.iter().join(" "));
        graphs += &format!("{}\n", moves.len());
        for &(from, to, allowed) in &moves {
            graphs += &format!("{from} {to} {}\n", u8::from(allowed));
        }

        let graph = Graph(states, &moves);
        let mut print = |bfs: &Bfs, numbers: Vec<i64>| {
            let reached = (0..states + 2).map(|state| u8::from(bfs.reached(state))).join("");
            found += &format!("{}{reached}\n", numbers.iter().map(|n| format!("{n} ")).join(""));
        };
        let distance = bfs.distance(&graph, |state| state == goal);
        print(&bfs, vec![distance.map_or(-1, |moves| moves as i64)]);
        let path = bfs.path(&graph, |state| state == goal).unwrap_or_default();
        let path = path.iter().map(|&state| state as i64).collect();
        print(&bfs, path);
        let distances = bfs.distances_from(&graph, &starts);
        let distances = distances.iter().map(|moves| moves.map_or(-1, i64::from)).collect();
        print(&bfs, distances);
    }
    (graphs, found)
}

#[test]
fn distances_are_from_the_nearest_start() {
    let (mut bfs, last) = (Bfs::new(), 400 * 400 - 1);
    let distances = bfs.distances_from(&Board(400), &[0, last, 0]);
    assert_eq!(distances.len(), last + 1);
    for (at, &distance) in distances.iter().enumerate() {
        let steps = (at / 400 + at % 400) as u32;
        assert_eq!(distance, Some(steps.min(798 - steps)));
    }
    assert_eq!(bfs.distances_from(&Board(2), &[]), [None; 4]);
    assert!(!bfs.reached(0));
    assert_eq!(bfs.distances_from(&Board(0), &[]), []);
}

#[test]
fn a_move_that_is_not_allowed_is_harmless_whatever_its_number() {
    let graph = Graph(3, &[(0, usize::MAX, false), (0, 3, false), (0, 2, false), (0, 1, true)]);
    let mut bfs = Bfs::new();
    assert_eq!(bfs.distance(&graph, |state| state == 2), None);
    assert_eq!(bfs.path(&graph, |state| state == 1), Some(&[0, 1][..]));
    assert_eq!(bfs.distances_from(&graph, &[0]), [Some(0), Some(1), None]);
    assert!(bfs.reached(1) && !bfs.reached(2) && !bfs.reached(usize::MAX));
}

#[test]
fn each_search_panics_on_a_broken_space() {
    let searches: [fn(&Graph); 3] = [
        |graph| _ = Bfs::new().distance(graph, |_| false),
        |graph| _ = Bfs::new().path(graph, |_| false),
        |graph| _ = Bfs::new().distances_from(graph, &[0]),
    ];
    for (graph, message) in [
        (Graph(0, &[]), "a state is out of bounds"),
        (Graph(2, &[(0, 2, true)]), "a state is out of bounds"),
        (Graph(usize::MAX, &[]), "too many states"),
    ] {
        for search in searches {
            let panic = std::panic::catch_unwind(|| search(&graph)).unwrap_err();
            let text = panic.downcast_ref::<String>().map(String::as_str);
            assert!(text.or(panic.downcast_ref().copied()).unwrap().contains(message));
        }
    }
}
