//! Seeded property tests of the solving path.

use std::io::Read;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::common::{in_pieces, utf16};
use crate::reference;
use crate::solver::{Bfs, Lift, Maze, Space, State};

const MAX: i64 = u32::MAX as i64;

pub fn lift() -> impl Strategy<Value = reference::Lift> {
    (1..40_i64).prop_flat_map(|floors| {
        let jump = prop_oneof![12 => 0..5_i64, 3 => 0..=floors, 1 => MAX - 2..=MAX];
        (1..=floors + 1, 1..=floors + 1, vec(jump, floors as usize))
            .prop_map(|(from, to, jumps)| reference::Lift { from, to, jumps })
    })
}

/// Small values, so that routes exist, times a scale that can push sums past 32 bits.
pub fn maze() -> impl Strategy<Value = reference::Maze> {
    let scale = select(vec![1, 1, 9, 20, 1000, MAX / 5]);
    (1..7_usize, scale).prop_flat_map(|(side, scale)| {
        let value = || select(vec![1, 1, 1, 2, 2, 3, 4, 5]).prop_map(move |value| value * scale);
        (prop_oneof![value(), 0..3_i64], value(), vec(vec(value(), side), side))
            .prop_map(|(start, target, rows)| reference::Maze { start, target, rows })
    })
}

/// Mostly numbers, with every kind of separator and now and then something that is neither.
fn messy_text() -> impl Strategy<Value = String> {
    let token = prop_oneof![
        100 => "[1-3]",
        4 => "\\+?0{0,20}[0-9]{1,10}",
        2 => "[１-３]",
        1 => "[-+x,.0é\u{0}😀]{1,4}",
        1 => "[0é]{20,70}",
    ];
    let gap = "[ \t\r\n]{1,3}|[ \u{1a}\u{a0}\u{3000}\u{200b}\u{feff}]";
    vec((token, gap), 0..60).prop_map(|parts| parts.into_iter().map(|(a, b)| a + &b).collect())
}

/// The answers and the error of both problems.
fn outcome<R: Read>(input: impl Fn() -> R) -> (String, String) {
    let mut answers = Vec::new();
    let lift = liftmaze::lift(input(), &mut answers);
    let maze = liftmaze::maze(input(), &mut answers, "Impossible");
    (String::from_utf8(answers).unwrap(), format!("{lift:?} {maze:?}"))
}

fn lift_route(case: &reference::Lift) -> (Lift, Option<Vec<usize>>) {
    let mut lift = Lift::default();
    lift.begin(case.from as u32, case.to as u32);
    lift.jumps.extend(case.jumps.iter().map(|&jump| jump as u32));
    let is_goal = |floor| floor == lift.to || lift.from == lift.to;
    let route = Bfs::new().path(&lift, is_goal).map(<[_]>::to_vec);
    (lift, route)
}

fn maze_route(case: &reference::Maze) -> (Maze, Option<Vec<usize>>) {
    let mut maze = Maze::default();
    maze.begin(case.rows.len(), case.start as u32);
    for row in &case.rows {
        maze.cells.extend(row.iter().map(|&value| value as u32));
        maze.end_row();
    }
    maze.finish(case.target as u32);
    let route = Bfs::new().path(&maze, |state| maze.is_goal(state)).map(<[_]>::to_vec);
    (maze, route)
}

fn lines(answers: impl Iterator<Item = Option<usize>>, none: &str) -> String {
    answers.map(|answer| answer.map_or(none.to_owned(), |n| n.to_string()) + "\n").collect()
}

pub fn seeded() -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1548);
    ProptestConfig { cases: 500, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn lift_answers_equal_the_reference(cases in vec(lift(), 0..8)) {
        let text: String = cases.iter().map(reference::Lift::text).collect();
        let mut answers = Vec::new();
        liftmaze::lift(text.as_bytes(), &mut answers)?;
        let expected = lines(cases.iter().map(reference::Lift::answer), "-1");
        prop_assert_eq!(String::from_utf8(answers)?, expected);
    }

    #[test]
    fn maze_answers_equal_the_reference(cases in vec(maze(), 0..8)) {
        let text: String = cases.iter().map(reference::Maze::text).collect();
        let mut answers = Vec::new();
        liftmaze::maze(text.as_bytes(), &mut answers, "no")?;
        let expected = lines(cases.iter().map(reference::Maze::answer), "no");
        prop_assert_eq!(String::from_utf8(answers)?, expected);
    }

    #[test]
    fn lift_routes_replay(case in lift()) {
        let (_, route) = lift_route(&case);
        prop_assert_eq!(route.as_ref().map(|route| route.len() - 1), case.answer());
        if let Some(route) = route.filter(|_| case.from != case.to) {
            prop_assert_eq!((route[0] as i64, route[route.len() - 1] as i64), (case.from, case.to));
            for press in route.windows(2) {
                prop_assert!(case.moves(press[0] as i64).contains(&(press[1] as i64)));
            }
        }
    }

    #[test]
    fn maze_routes_replay(case in maze()) {
        let (maze, route) = maze_route(&case);
        prop_assert_eq!(route.as_ref().map(Vec::len), case.answer());
        if let Some(route) = route {
            let width = maze.cell(1, 0);
            let mut spots = vec![(1, 0)];
            let cells = route.iter().map(|&state| State::from_number(state).cell);
            spots.extend(cells.map(|cell| (cell / width, cell % width)));
            prop_assert_eq!((spots[1], spots[route.len()]), ((1, 1), case.exit()));
            for step in spots.windows(3) {
                prop_assert!(case.moves(step[0], step[1]).contains(&step[2]));
            }
        }
    }

    #[test]
    fn long_routes_are_whole(floors in 1500..6000_i64, to in 1..1500_i64) {
        let jumps = vec![1; floors as usize];
        let (_, route) = lift_route(&reference::Lift { from: floors, to, jumps });
        prop_assert_eq!(route, Some((to as usize..=floors as usize).rev().collect()));
    }

    #[test]
    fn a_failed_search_reaches_exactly_what_can_be_reached(case in lift()) {
        let (lift, _) = lift_route(&case);
        let mut bfs = Bfs::new();
        prop_assert_eq!(bfs.distance(&lift, |_| false), None);
        for floor in 1..lift.states() {
            let trip = reference::Lift { to: floor as i64, ..case.clone() };
            prop_assert_eq!(bfs.reached(floor), trip.answer().is_some());
        }
    }

    #[test]
    fn splits_and_encodings_change_nothing(text in messy_text(), sizes in vec(1..90_usize, 1..5)) {
        let expected = outcome(|| text.as_bytes());
        let marked = format!("\u{feff}{text}");
        let (little, big) = (utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes));
        for bytes in [text.as_bytes(), marked.as_bytes(), &little, &big] {
            prop_assert_eq!(&outcome(|| in_pieces(bytes, &sizes)), &expected);
            prop_assert_eq!(&outcome(|| in_pieces(bytes, &[1])), &expected);
        }
    }

    #[test]
    fn arbitrary_bytes_never_panic_however_they_are_split(
        bytes in vec(prop_oneof![any::<u8>(), select(&b"0123 \n"[..])], 0..200),
        sizes in vec(1..9_usize, 1..5),
    ) {
        prop_assert_eq!(outcome(|| in_pieces(&bytes, &sizes)), outcome(|| &bytes[..]));
    }
}
