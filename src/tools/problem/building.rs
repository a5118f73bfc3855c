//! A lift's building as it is seen from floor A, whatever B is.

use std::fmt;
use std::iter::successors;

use itertools::Itertools;

use super::case::Case;
use crate::solver::{Bfs, Lift};
use crate::tools::text::count;

pub struct Building {
    case: Case,
    /// By floor. There is no floor 0.
    distances: Vec<Option<u32>>,
}

/// A way from one floor to another. A wrong program may take one that no button does.
#[derive(Clone, Copy)]
pub struct Move {
    pub from: usize,
    pub to: usize,
}

impl Move {
    pub fn is_up(self) -> bool {
        self.to > self.from
    }

    fn button(self) -> &'static str {
        if self.is_up() { "UP" } else { "DOWN" }
    }

    fn length(self) -> usize {
        self.from.abs_diff(self.to)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { from, to } = self;
        write!(f, "{} {}, from floor {from} to floor {to}", self.button(), self.length())
    }
}

/// One thing that may be said of a move, after "It is". Two moves are alike in it if they get the same words.
pub type Aspect = fn(&Building, Move) -> Option<String>;

/// Those that are nearest to a condition in a program come first.
pub const ASPECTS: &[Aspect] = &[
    Building::end,
    Building::beginning,
    Building::other_button,
    |building, step| building.way_out(step, "UP", &[true]),
    |building, step| building.way_out(step, "DOWN", &[false]),
    |building, step| building.way_out(step, "a button", &[true, false]),
    Building::dead_end_ahead,
    Building::press,
    |building, step| building.after(step, "UP"),
    |building, step| building.after(step, "DOWN"),
    Building::both_buttons,
    Building::other_buttons_floor,
    Building::zero_before,
    Building::dead_end_before,
    Building::repeat,
    |building, step| building.company("from", step.from),
    |building, step| building.company("to", step.to),
    |_, step| Some(format!("a move of {}", count(step.length(), "floor"))),
];

impl Building {
    /// There is none if A is above the roof.
    pub fn of(case: &Case) -> Option<Self> {
        let start = case.ends[0] as usize;
        if start > case.size {
            return None;
        }
        let distances = Bfs::new().distances_from(&Lift::of(case), &[start]).to_vec();
        Some(Self { case: case.clone(), distances })
    }

    pub fn start(&self) -> usize {
        self.case.ends[0] as usize
    }

    /// Every floor, the nearest to A first.
    pub fn floors(&self) -> Vec<usize> {
        let distance = |&floor: &usize| self.distance(floor).unwrap_or(usize::MAX);
        (1..=self.case.size).sorted_by_key(distance).collect()
    }

    pub fn distance(&self, floor: usize) -> Option<usize> {
        self.distances[floor].map(|presses| presses as usize)
    }

    /// The case that asks for this floor.
    pub fn case_for(&self, floor: usize) -> Case {
        Case { ends: [self.case.ends[0], floor as u32], ..self.case.clone() }
    }

    /// The case that asks for the end of `step`, with the buttons of its first floor out of order.
    pub fn case_without(&self, step: Move) -> Case {
        let mut case = self.case_for(step.to);
        case.values[step.from - 1] = 0;
        case
    }

    /// Each move, real or not, that would reach floor `to` as the last of this many `presses`.
    pub fn moves_to(&self, to: usize, presses: usize) -> Vec<Move> {
        let Some(before) = presses.checked_sub(1) else { return Vec::new() };
        self.level(before).map(|from| Move { from, to }).collect()
    }

    /// The last move of each shortest route to `floor`.
    pub fn last_moves(&self, floor: usize) -> Vec<Move> {
        let mut moves = self.moves_to(floor, self.distance(floor).unwrap_or(0));
        moves.retain(|&step| self.has_button_for(step));
        moves
    }

    pub fn has_button_for(&self, step: Move) -> bool {
        step.length() == self.jump(step.from)
    }

    fn level(&self, presses: usize) -> impl Iterator<Item = usize> {
        (1..=self.case.size).filter(move |&floor| self.distance(floor) == Some(presses))
    }

    fn jump(&self, floor: usize) -> usize {
        self.case.values[floor - 1] as usize
    }

    /// Where a button leads, unless that is outside.
    fn landing(&self, floor: usize, is_up: bool) -> Option<usize> {
        let jump = self.jump(floor);
        let landing = if is_up { floor.checked_add(jump) } else { floor.checked_sub(jump) };
        landing.filter(|landing| (1..=self.case.size).contains(landing))
    }

    fn is_dead_end(&self, floor: usize) -> bool {
        self.landing(floor, true).or(self.landing(floor, false)).is_none()
    }

    /// The floors that a search may take from its queue before the end of `step`.
    fn met_before(&self, step: Move) -> impl Iterator<Item = usize> {
        let last_level = self.distance(step.to).unwrap_or(0);
        (0..=last_level).flat_map(|it| self.level(it)).filter(move |&floor| floor != step.to)
    }
}

// The aspects.
impl Building {
    /// A move that no button makes often comes of a button that should do nothing. `ups` are the
    /// buttons that `which` stands for.
    fn way_out(&self, step: Move, which: &str, ups: &[bool]) -> Option<String> {
        let leaves = ups.iter().any(|&is_up| self.landing(step.from, is_up).is_none());
        let fits = leaves && !self.has_button_for(step);
        fits.then(|| format!("from a floor where {which} would leave the building"))
    }

    fn other_button(&self, step: Move) -> Option<String> {
        if !self.has_button_for(step) {
            return None;
        }
        Some(match self.landing(step.from, !step.is_up()) {
            Some(_) => "from a floor where the other button works too".into(),
            None => "from a floor where the other button would leave the building".into(),
        })
    }

    fn other_buttons_floor(&self, step: Move) -> Option<String> {
        let other = self.landing(step.from, !step.is_up())?;
        Some(match self.distance(other) > self.distance(step.from) {
            true => "from a floor whose other button leads to a new floor".into(),
            false => {
                "from a floor whose other button leads to a floor that was reached before".into()
            }
        })
    }

    fn end(&self, step: Move) -> Option<String> {
        Some(format!("to {}", self.edge(step.to)?))
    }

    fn beginning(&self, step: Move) -> Option<String> {
        Some(format!("from {}", self.edge(step.from)?))
    }

    fn edge(&self, floor: usize) -> Option<&'static str> {
        if floor == 1 { Some("floor 1") } else { (floor == self.case.size).then_some("floor N") }
    }

    fn dead_end_ahead(&self, step: Move) -> Option<String> {
        let leads_nowhere = self.jump(step.to) == 0 || self.is_dead_end(step.to);
        leads_nowhere.then(|| "to a floor from which no button leads on".into())
    }

    fn press(&self, step: Move) -> Option<String> {
        Some(format!("press number {} of its route", self.distance(step.from)? + 1))
    }

    fn zero_before(&self, step: Move) -> Option<String> {
        let has_zero = self.met_before(step).any(|floor| self.jump(floor) == 0);
        has_zero.then(|| "to a floor at least as far from A as one whose K is 0".into())
    }

    fn dead_end_before(&self, step: Move) -> Option<String> {
        let has_dead_end = self.met_before(step).any(|floor| self.is_dead_end(floor));
        has_dead_end
            .then(|| "to a floor at least as far from A as one where neither button works".into())
    }

    fn both_buttons(&self, step: Move) -> Option<String> {
        let presses = self.distance(step.to)?;
        let mut floors =
            successors(Some(self.start()), |&it| self.landing(it, step.to > self.start()));
        let is_straight = floors.nth(presses) == Some(step.to);
        (!is_straight).then(|| "on a route that needs both buttons".into())
    }

    /// The move before it may be the faulty one, if that counts its floor but does not queue it.
    fn after(&self, step: Move, button: &str) -> Option<String> {
        let follows = self.last_moves(step.from).iter().any(|before| before.button() == button);
        follows.then(|| format!("straight after a press of {button}"))
    }

    fn repeat(&self, step: Move) -> Option<String> {
        self.after(step, step.button())?;
        Some("straight after a press of the same button".into())
    }

    /// A floor that is alone at its distance is alone in the queue.
    fn company(&self, word: &str, floor: usize) -> Option<String> {
        Some(match self.level(self.distance(floor)?).count() {
            1 => format!("{word} the only floor at its distance from A"),
            _ => format!("{word} one of several floors at the same distance from A"),
        })
    }
}
