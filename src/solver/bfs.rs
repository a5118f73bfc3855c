//! The search for any problem: a distance, a route, or all distances at once.

use super::search::{Search, Space};

/// A breadth-first search that keeps its buffers, so it allocates only when it outgrows them.
///
/// # Example
///
/// Turn 5 into 17 in the fewest steps, where a step adds one, takes one away or doubles:
///
/// ```
/// use liftmaze::{Bfs, Space};
///
/// const MAX: usize = 99;
/// struct NumberLine;
///
/// impl Space for NumberLine {
///     fn states(&self) -> usize {
///         MAX + 1
///     }
///     fn start(&self) -> usize {
///         5
///     }
///     fn successors(&self, n: usize, mut visit: impl FnMut(usize, bool)) {
///         visit(n + 1, n < MAX);
///         visit(n.wrapping_sub(1), n > 0);
///         // For n = 60 this is `visit(120, false)`, which does nothing.
///         visit(n * 2, n * 2 <= MAX);
///     }
/// }
///
/// let mut bfs = Bfs::new();
/// assert_eq!(bfs.distance(&NumberLine, |n| n == 17), Some(4));
/// assert_eq!(bfs.path(&NumberLine, |n| n == 19).unwrap(), [5, 10, 20, 19]);
/// assert!(bfs.reached(10) && !bfs.reached(99));
/// assert_eq!(bfs.distances_from(&NumberLine, &[5, 49])[99], Some(2));
/// ```
#[derive(Debug, Default)]
pub struct Bfs {
    search: Search,
    /// The most moves that a state has, if that is known. Otherwise each level reserves room for
    /// every state. That memory costs nothing until it is written, except address space.
    pub(crate) fan_out: Option<usize>,
    parents: Vec<u32>,
    path: Vec<usize>,
    distances: Vec<Option<u32>>,
}

impl Bfs {
    /// A search with empty buffers.
    pub fn new() -> Self {
        Self::default()
    }

    /// The fewest moves from the start to a state that satisfies `goal`, if one can be reached.
    ///
    /// # Panics
    ///
    /// If the start or an allowed move is outside `0..states()`, or there are too many states.
    ///
    /// # Complexity
    ///
    /// O(states + moves) time, and O(states) memory.
    pub fn distance(&mut self, space: &impl Space, goal: impl Fn(usize) -> bool) -> Option<usize> {
        let (starts, fan_out) = ([space.start()], self.fan_out.unwrap_or(usize::MAX));
        let found = self.search.run(&check(space, &starts), &starts, fan_out, goal, |_, _, _| {});
        found.map(|(_, moves)| moves)
    }

    /// The states of a shortest route, from the start to one that satisfies `goal`.
    ///
    /// # Panics
    ///
    /// If the start or an allowed move is outside `0..states()`, or there are too many states.
    ///
    /// # Complexity
    ///
    /// O(states + moves) time, and O(states) memory.
    pub fn path(&mut self, space: &impl Space, goal: impl Fn(usize) -> bool) -> Option<&[usize]> {
        let (starts, parents) = ([space.start()], &mut self.parents);
        let (space, fan_out) = (check(space, &starts), self.fan_out.unwrap_or(usize::MAX));
        parents.resize(space.states(), 0);
        let remember = |from: usize, to: usize, new: bool| {
            if new {
                parents[to] = from as u32;
            }
        };
        let (mut state, moves) = self.search.run(&space, &starts, fan_out, goal, remember)?;

        self.path.resize(moves + 1, 0);
        for step in self.path.iter_mut().rev() {
            *step = state;
            state = parents[state] as usize;
        }
        Some(&self.path)
    }

    /// For each state, the fewest moves from the nearest of `starts`, if any of them leads there.
    ///
    /// `starts` may repeat or be empty. [`Space::start`] is not used.
    ///
    /// # Panics
    ///
    /// If a start or an allowed move is outside `0..states()`, or there are too many states.
    ///
    /// # Complexity
    ///
    /// O(states + moves) time, and O(states) memory.
    /// A start that repeats has its own moves listed again.
    pub fn distances_from(&mut self, space: &impl Space, starts: &[usize]) -> &[Option<u32>] {
        let (space, distances) = (check(space, starts), &mut self.distances);
        distances.clear();
        distances.resize(space.states(), None);
        for &start in starts {
            distances[start] = Some(0);
        }
        let measure = |from: usize, to: usize, new: bool| {
            if new {
                distances[to] = distances[from].map(|moves| moves + 1);
            }
        };
        self.search.run(&space, starts, self.fan_out.unwrap_or(usize::MAX), |_| false, measure);
        distances
    }

    /// Whether the last search came to `state`. A search that finds no goal comes to every state
    /// that can be reached.
    ///
    /// # Panics
    ///
    /// Never. A number outside `0..states()` gives `false`.
    ///
    /// # Complexity
    ///
    /// O(1).
    pub fn reached(&self, state: usize) -> bool {
        self.search.seen.get(state / 8).map_or(false, |marks| marks >> (state % 8) & 1 == 1)
    }
}

/// A space that panics on a state out of bounds. The bare search trusts its space.
struct Checked<'a, S>(&'a S);

fn check<'a, S: Space>(space: &'a S, starts: &[usize]) -> Checked<'a, S> {
    assert!(space.states() <= u32::MAX as usize, "too many states");
    assert!(starts.iter().all(|&start| start < space.states()), "a start is out of bounds");
    Checked(space)
}

impl<S: Space> Space for Checked<'_, S> {
    fn states(&self) -> usize {
        self.0.states()
    }

    fn start(&self) -> usize {
        self.0.start()
    }

    fn successors(&self, state: usize, mut visit: impl FnMut(usize, bool)) {
        let states = self.states();
        self.0.successors(state, |next, allowed| {
            assert!(next < states || !allowed, "a move is out of bounds");
            visit(next, allowed);
        });
    }
}
