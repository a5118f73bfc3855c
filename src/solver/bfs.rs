//! The search for any problem: a distance, a route, or all distances at once.

use super::search::{Search, Space};

const OUT_OF_BOUNDS: &str = "a state is out of bounds";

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
    #[inline]
    pub fn distance(&mut self, space: &impl Space, goal: impl Fn(usize) -> bool) -> Option<usize> {
        let starts = [space.start()];
        check(space, &starts);
        let check_new = |_, to| check(space, &[to]);
        let nearest = self.search.run(space, &starts, goal, check_new)?;
        Some(nearest.moves)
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
    #[inline]
    pub fn path(&mut self, space: &impl Space, goal: impl Fn(usize) -> bool) -> Option<&[usize]> {
        let starts = [space.start()];
        check(space, &starts);
        let parents = &mut self.parents;
        parents.resize(space.states(), 0);
        let remember = |from: usize, to: usize| {
            *parents.get_mut(to).expect(OUT_OF_BOUNDS) = from as u32;
        };
        let nearest = self.search.run(space, &starts, goal, remember)?;

        let mut state = nearest.goal;
        self.path.resize(nearest.moves + 1, 0);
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
    #[inline]
    pub fn distances_from(&mut self, space: &impl Space, starts: &[usize]) -> &[Option<u32>] {
        check(space, starts);
        let distances = &mut self.distances;
        distances.clear();
        distances.resize(space.states(), None);
        for &start in starts {
            distances[start] = Some(0);
        }
        let measure = |from: usize, to: usize| {
            let moves = distances[from].map(|moves| moves + 1);
            *distances.get_mut(to).expect(OUT_OF_BOUNDS) = moves;
        };
        self.search.run(space, starts, |_| false, measure);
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
        self.search.seen.contains(state)
    }
}

/// Panics unless these are states of `space`, and every state fits the `u32` of a queue.
fn check(space: &impl Space, states: &[usize]) {
    assert!(space.states() <= u32::MAX as usize, "too many states");
    assert!(states.iter().all(|&state| state < space.states()), "{}", OUT_OF_BOUNDS);
}
