//! Breadth-first search. It visits the start, then each state one move away, then each state
//! two moves away, and so on. So the first goal that it meets is a nearest one.
//!
//! The states that are equally far from the start make a level. We go through the queue of one
//! level, and push each state that we have not seen before to the queue of the next.
//!
//! Read `Search::run` first. `Marks` and `Queue` below it only make it fast.

use std::mem;

/// A graph to search: the states `0..states()`, where every move costs one.
pub trait Space {
    /// The most moves that one state has. Setting it is optional, and saves memory. A search may
    /// panic if a state has more.
    const FAN_OUT: usize = usize::MAX;

    /// How many states there are; at most `u32::MAX`.
    fn states(&self) -> usize;

    /// The state where the search begins.
    fn start(&self) -> usize;

    /// Calls `visit(next, allowed)` for each move from `state`. Repeats do no harm. A move that
    /// is not allowed is ignored, and its `next` may be any number.
    fn successors(&self, state: usize, visit: impl FnMut(usize, bool));
}

/// The buffers of a search. They are kept from case to case, to save allocations.
#[derive(Debug, Default)]
pub struct Search {
    pub seen: Marks,
    level: Queue,
    next_level: Queue,
}

impl Search {
    /// The nearest goal and its distance. `on_new(from, to)` hears of the first move into a state.
    pub fn run<S: Space>(
        &mut self,
        space: &S,
        starts: &[usize],
        is_goal: impl Fn(usize) -> bool,
        mut on_new: impl FnMut(usize, usize),
    ) -> Option<(usize, usize)> {
        self.begin(space, starts);
        let Search { seen, level, next_level } = self;
        let mut moves = 0;
        while !level.is_empty() {
            next_level.clear(level.room_for_next(space));
            for state in level.states() {
                if is_goal(state) {
                    return Some((state, moves));
                }
                space.successors(state, |next, allowed| {
                    if next_level.push_if_new(next, allowed, seen) {
                        on_new(state, next);
                    }
                });
            }
            mem::swap(level, next_level);
            moves += 1;
        }
        None
    }

    /// Forgets the last search, and makes `starts` the first level.
    fn begin(&mut self, space: &impl Space, starts: &[usize]) {
        self.seen.clear(space.states());
        self.level.clear(starts.len());
        for &start in starts {
            self.level.push_if_new(start, true, &mut self.seen);
        }
    }
}

/// The states that have been seen. Each takes one bit, so that more of them fit in the cache.
#[derive(Debug, Default)]
pub struct Marks {
    pub bytes: Vec<u8>,
}

impl Marks {
    #[inline]
    fn clear(&mut self, states: usize) {
        self.bytes.clear();
        self.bytes.resize(states / 8 + 1, 0);
    }

    #[inline]
    fn has_room_for(&self, state: usize) -> bool {
        state / 8 < self.bytes.len()
    }

    /// Marks `state` if it is `wanted`, and tells whether that changed anything.
    #[inline]
    fn insert_if(&mut self, state: usize, wanted: bool) -> bool {
        let bit = u8::from(wanted) << (state % 8);
        let before = self.bytes[state / 8];
        let after = before | bit;
        self.bytes[state / 8] = after;
        after != before
    }
}

/// The states of one level are `slots[..len]`. At least one spare slot follows them.
#[derive(Debug, Default)]
struct Queue {
    slots: Vec<u32>,
    len: usize,
}

impl Queue {
    #[inline]
    fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The most states that the level after this one can have.
    #[inline]
    fn room_for_next<S: Space>(&self, space: &S) -> usize {
        self.len.saturating_mul(S::FAN_OUT).min(space.states())
    }

    /// Empties the queue. Room is made now, so that no push has to stop and make it.
    #[inline]
    fn clear(&mut self, room: usize) {
        self.len = 0;
        if self.slots.len() <= room {
            self.slots = vec![0; room + 1];
        }
    }

    /// Marks and pushes `state`, if the move is allowed and the state is new. Tells whether it did.
    #[inline]
    fn push_if_new(&mut self, state: usize, allowed: bool, seen: &mut Marks) -> bool {
        if !seen.has_room_for(state) {
            assert!(!allowed, "a state is out of bounds");
            return false;
        }
        let is_new = seen.insert_if(state, allowed);
        self.push_if(state, is_new);
        is_new
    }

    /// An `if` that is hard to predict is slow. So we always write the state into the spare slot,
    /// and count it only if it is wanted.
    #[inline]
    fn push_if(&mut self, state: usize, wanted: bool) {
        self.slots[self.len] = state as u32;
        self.len += usize::from(wanted);
    }

    /// The states, first in, first out. Each is fetched one turn early, so we never wait for it.
    #[inline]
    fn states(&self) -> impl Iterator<Item = usize> + '_ {
        let mut fetched = self.slots[0];
        let later = self.slots[1..self.len + 1].iter();
        later.map(move |&next| mem::replace(&mut fetched, next) as usize)
    }
}
