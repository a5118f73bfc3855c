//! Breadth-first search over densely numbered states.

use std::mem;

/// Once this much of the queue is spent, the rest moves to the front. So the queue's memory follows
/// the widest levels of a search, not all of its states.
const SPENT_QUEUE: usize = 1024;

/// A graph to search: the states `0..states()`, where every move costs one.
pub trait Space {
    /// How many states there are; at most `u32::MAX`.
    fn states(&self) -> usize;

    /// The state where the search begins.
    fn start(&self) -> usize;

    /// Calls `visit(next, true)` for each state one move from `state`. Repeats do no harm.
    ///
    /// `visit(next, false)` makes no move, though `next` must still be a state. Passing a condition
    /// that is hard to predict, instead of branching on it, can make a search much faster.
    fn successors(&self, state: usize, visit: impl FnMut(usize, bool));
}

/// A breadth-first search that keeps its buffers, so it allocates only when it outgrows them.
///
/// A search takes O(states + moves) time. It panics if the [`Space`] has too many states, or
/// names one outside `0..states()`.
///
/// # Example
///
/// Turn 5 into 17 in the fewest steps, where a step adds one, takes one away or doubles:
///
/// ```
/// use liftmaze::{Bfs, Space};
///
/// struct NumberLine;
///
/// impl Space for NumberLine {
///     fn states(&self) -> usize {
///         100
///     }
///     fn start(&self) -> usize {
///         5
///     }
///     fn successors(&self, n: usize, mut visit: impl FnMut(usize, bool)) {
///         for &next in &[n + 1, n.saturating_sub(1), n * 2] {
///             if next < 100 {
///                 visit(next, true);
///             }
///         }
///     }
/// }
///
/// let mut bfs = Bfs::new();
/// assert_eq!(bfs.distance(&NumberLine, |n| n == 17), Some(4));
/// assert_eq!(bfs.path(&NumberLine, |n| n == 19).unwrap(), [5, 10, 20, 19]);
/// assert!(bfs.reached(10) && !bfs.reached(99));
/// ```
#[derive(Debug, Default)]
pub struct Bfs {
    seen: Vec<bool>,
    queue: Vec<u32>,
    parents: Vec<u32>,
    path: Vec<usize>,
}

impl Bfs {
    /// A search with empty buffers.
    pub fn new() -> Self {
        Self::default()
    }

    /// The fewest moves from the start to a state that satisfies `goal`, if one can be reached.
    pub fn distance(&mut self, space: &impl Space, goal: impl Fn(usize) -> bool) -> Option<usize> {
        self.search(space, goal, |_, _| {}).map(|(_, moves)| moves)
    }

    /// The states of a shortest route, from the start to one that satisfies `goal`.
    pub fn path(&mut self, space: &impl Space, goal: impl Fn(usize) -> bool) -> Option<&[usize]> {
        let mut parents = mem::take(&mut self.parents);
        parents.resize(space.states(), 0);
        let found = self.search(space, goal, |from, to| parents[to] = from as u32);
        self.parents = parents;

        let (mut state, moves) = found?;
        self.path.resize(moves + 1, 0);
        for step in self.path.iter_mut().rev() {
            *step = state;
            state = self.parents[state] as usize;
        }
        Some(&self.path)
    }

    /// Whether the last search came to `state`. One that finds no goal comes to all that it can.
    pub fn reached(&self, state: usize) -> bool {
        self.seen.get(state) == Some(&true)
    }

    /// The nearest goal and its distance. `discover` hears of the first move into each state.
    fn search(
        &mut self,
        space: &impl Space,
        goal: impl Fn(usize) -> bool,
        mut discover: impl FnMut(usize, usize),
    ) -> Option<(usize, usize)> {
        assert!(space.states() <= u32::MAX as usize, "too many states");
        self.seen.clear();
        self.seen.resize(space.states(), false);
        if self.queue.len() <= space.states() {
            // Fresh zeroed memory costs nothing until it is written, and most of this never is.
            self.queue = vec![0; space.states() + 1];
        }
        let (seen, queue) = (&mut self.seen[..], &mut self.queue[..]);
        seen[space.start()] = true;
        queue[0] = space.start() as u32;

        let (mut head, mut tail, mut moves) = (0, 1, 0);
        while head < tail {
            if head > SPENT_QUEUE {
                queue.copy_within(head..tail, 0);
                tail -= mem::take(&mut head);
            }
            let level = head..tail;
            head = tail;
            for index in level {
                let state = queue[index] as usize;
                if goal(state) {
                    return Some((state, moves));
                }
                // Whether a move finds a new state is hard to predict, so nothing branches on it:
                // every move is written to the queue, and only a new one is kept.
                space.successors(state, |next, allowed| {
                    let new = allowed & !seen[next];
                    seen[next] |= allowed;
                    queue[tail] = next as u32;
                    tail += usize::from(new);
                    if new {
                        discover(state, next);
                    }
                });
            }
            moves += 1;
        }
        None
    }
}
