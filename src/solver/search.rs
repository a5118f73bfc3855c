//! Breadth-first search. It visits the start, then each state one move away, then each state
//! two moves away, and so on. So the first goal that it meets is a nearest one.
//!
//! ```text
//! mark the start, and push it
//! while the queue is not empty:
//!     pop a state, and stop if it is a goal
//!     for each move from it to a next state:
//!         if the move is allowed, and the next state is not marked:
//!             mark the next state, and push it
//! ```
//!
//! A state is marked when it is pushed. If we waited until it is popped, many copies of it could
//! fill the queue. `Search::run` is this loop. It has two queues, to count the moves: one for the
//! states that are equally far from the start, which make a level, and one for the next level.

use std::mem;

/// A graph to search: the states `0..states()`, where every move costs one.
pub trait Space {
    /// The most moves that one state has. Setting it is optional, and saves memory. A search may
    /// panic if a state has more.
    const FAN_OUT: usize = usize::MAX;

    /// A choice of speed, which changes no result. The search then does a little work for every
    /// move, in place of an `if`. That is faster where the processor cannot guess the `if`.
    #[doc(hidden)]
    const AVOID_BRANCHES: bool = false;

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

/// A goal, and the fewest moves that lead to it.
pub struct Nearest {
    pub goal: usize,
    pub moves: usize,
}

impl Search {
    /// Searches from all `starts` at once. It calls `on_new(from, to)` for the first move into a state.
    #[inline]
    pub fn run<S: Space>(
        &mut self,
        space: &S,
        starts: &[usize],
        is_goal: impl Fn(usize) -> bool,
        mut on_new: impl FnMut(usize, usize),
    ) -> Option<Nearest> {
        let Search { seen, level, next_level } = self;
        seen.reset(space.states());
        level.reset_with_room(starts.len());
        for &start in starts {
            level.push_if(start, seen.mark_if(start, true));
        }
        let mut moves = 0;
        while !level.is_empty() {
            next_level.reset_with_room(level.room_for_next(space));
            for state in level.states() {
                if is_goal(state) {
                    return Some(Nearest { goal: state, moves });
                }
                space.successors(
                    state,
                    #[inline(always)]
                    |next, allowed| {
                        if S::AVOID_BRANCHES {
                            let is_new = seen.mark_if(next, allowed);
                            next_level.push_if(next, is_new);
                            if is_new {
                                on_new(state, next);
                            }
                        } else if allowed && !seen.contains(next) {
                            mark_and_push(next, seen, next_level);
                            on_new(state, next);
                        }
                    },
                );
            }
            mem::swap(level, next_level);
            moves += 1;
        }
        None
    }
}

/// With no `#[inline]` here, a loop over moves stays small enough for the compiler to unroll.
fn mark_and_push(state: usize, seen: &mut Marks, queue: &mut Queue) {
    seen.mark_if(state, true);
    queue.push_if(state, true);
}

/// The states that have been seen. Each takes one bit, so that more of them fit in the cache.
#[derive(Debug, Default)]
pub struct Marks {
    words: Vec<u64>,
}

impl Marks {
    #[inline]
    fn reset(&mut self, states: usize) {
        self.words.clear();
        self.words.resize(states / 64 + 1, 0);
    }

    #[inline]
    pub fn contains(&self, state: usize) -> bool {
        state / 64 < self.words.len() && self.words[state / 64] & (1 << (state % 64)) != 0
    }

    /// Marks `state` if the move is `allowed`, and tells whether that made a new mark.
    #[inline]
    fn mark_if(&mut self, state: usize, allowed: bool) -> bool {
        if state / 64 >= self.words.len() {
            assert!(!allowed, "a state is out of bounds");
            return false;
        }
        let before = self.words[state / 64];
        let after = before | (u64::from(allowed) << (state % 64));
        self.words[state / 64] = after;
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
    fn reset_with_room(&mut self, room: usize) {
        self.len = 0;
        if self.slots.len() <= room {
            self.slots = vec![0; room + 1];
        }
    }

    /// We always write the state into the spare slot, and count it only if it is wanted.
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
