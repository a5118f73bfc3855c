//! Breadth-first search. It visits the start, then each state one move away, then each state
//! two moves away, and so on. So the first goal that it meets is a nearest one.

use std::mem;

/// A graph to search: the states `0..states()`, where every move costs one.
pub trait Space {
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
    /// One bit for each state.
    pub seen: Vec<u8>,
    level: Vec<u32>,
    next_level: Vec<u32>,
}

impl Search {
    /// The nearest goal and its distance. No state may have over `fan_out` moves. `watch` hears
    /// of each move, and whether it is the first into its state.
    pub fn run(
        &mut self,
        space: &impl Space,
        starts: &[usize],
        fan_out: usize,
        goal: impl Fn(usize) -> bool,
        mut watch: impl FnMut(usize, usize, bool),
    ) -> Option<(usize, usize)> {
        self.seen.clear();
        self.seen.resize(space.states() / 8 + 1, 0);
        let seen = &mut self.seen[..];
        let (mut level, mut next_level) = (&mut self.level, &mut self.next_level);
        level.resize(level.len().max(starts.len() + 1), 0);
        for (slot, &start) in level.iter_mut().zip(starts) {
            seen[start / 8] |= 1 << (start % 8);
            *slot = start as u32;
        }
        let (mut size, mut moves) = (starts.len(), 0);
        while size > 0 {
            let room = size.saturating_mul(fan_out).min(space.states()) + 1;
            if next_level.len() < room {
                *next_level = vec![0; room];
            }
            // Fetching each state one turn early saves a wait. A level ends with a spare slot.
            let (mut upcoming, slots, mut found) = (level[0], &mut next_level[..], 0);
            for &later in &level[1..size + 1] {
                let state = mem::replace(&mut upcoming, later) as usize;
                if goal(state) {
                    return Some((state, moves));
                }
                // An `if` that is hard to predict is slow. So every move is written down, and
                // only a move to a new state is counted.
                space.successors(state, |next, allowed| {
                    if let Some(marks) = seen.get_mut(next / 8) {
                        let mark = u8::from(allowed) << (next % 8);
                        let new = mark & !mem::replace(marks, *marks | mark) != 0;
                        slots[found] = next as u32;
                        found += usize::from(new);
                        watch(state, next, new);
                    }
                });
            }
            mem::swap(&mut level, &mut next_level);
            size = found;
            moves += 1;
        }
        None
    }
}
