//! Breadth-first search over densely numbered states.

use std::mem;

/// A graph to search: the states `0..states()`, where every move costs one.
pub trait Space {
    /// How many states there are; at most `u32::MAX`.
    fn states(&self) -> usize;

    /// The state where the search begins.
    fn start(&self) -> usize;

    /// Calls `visit` with each state one move from `state`. Repeats, and `state` itself, do no harm.
    fn successors(&self, state: usize, visit: impl FnMut(usize));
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
///     fn successors(&self, n: usize, visit: impl FnMut(usize)) {
///         let steps = [n + 1, n.saturating_sub(1), n * 2];
///         steps.iter().copied().filter(|&next| next < 100).for_each(visit);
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
        let (seen, queue) = (&mut self.seen, &mut self.queue);
        seen.clear();
        seen.resize(space.states(), false);
        seen[space.start()] = true;
        queue.clear();
        queue.push(space.start() as u32);

        let (mut head, mut level_end, mut moves) = (0, 1, 0);
        while head < queue.len() {
            if head == level_end {
                level_end = queue.len();
                moves += 1;
            }
            let state = queue[head] as usize;
            head += 1;
            if goal(state) {
                return Some((state, moves));
            }
            space.successors(state, |next| {
                if !seen[next] {
                    seen[next] = true;
                    queue.push(next as u32);
                    discover(state, next);
                }
            });
        }
        None
    }
}
