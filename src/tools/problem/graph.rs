//! A small case as a plain graph, for questions that are the same in every problem.

use std::mem::replace;

use itertools::Itertools;

use crate::solver::{Bfs, Space};

pub struct Graph {
    start: usize,
    moves: Vec<Vec<usize>>,
    goals: Vec<bool>,
    /// The moves that are made before the search begins.
    free_moves: usize,
    /// Whether a move leads from the start to itself.
    pub start_has_loop: bool,
}

/// Which of a state's moves a walk takes.
#[derive(Clone, Copy)]
pub enum Choice {
    First,
    Last,
    /// States are numbered by floor, or row by row. So a nearer number is a nearer place.
    NearestToGoal,
}

impl Space for Graph {
    fn states(&self) -> usize {
        self.moves.len()
    }

    fn start(&self) -> usize {
        self.start
    }

    fn successors(&self, state: usize, mut visit: impl FnMut(usize, bool)) {
        self.moves[state].iter().for_each(|&next| visit(next, true));
    }
}

impl Graph {
    pub fn of(space: &impl Space, is_goal: impl Fn(usize) -> bool, free_moves: usize) -> Self {
        let mut moves = vec![Vec::new(); space.states()];
        let mut open = vec![space.start()];
        while let Some(state) = open.pop() {
            if moves[state].is_empty() && !is_goal(state) {
                space.successors(state, |next, allowed| {
                    moves[state].extend(allowed.then_some(next))
                });
                open.extend(&moves[state]);
            }
        }
        let goals = (0..space.states()).map(is_goal).collect();
        let start = space.start();
        let mut start_has_loop = false;
        space.successors(start, |next, allowed| start_has_loop |= allowed && next == start);
        Self { start, moves, goals, free_moves, start_has_loop }
    }

    /// Whether some route, not always a shortest one, takes exactly this many moves.
    pub fn has_route_of(&self, moves: usize) -> bool {
        let searched = moves.checked_sub(self.free_moves).filter(|&moves| moves <= self.states());
        searched.is_some_and(|moves| self.after(moves).into_iter().any(|state| self.goals[state]))
    }

    /// Whether a search without marks can go on for ever. We take away each state that no move leads
    /// to, again and again. What is left lies on a cycle, or behind one.
    pub fn has_cycle(&self) -> bool {
        let mut ways_in = vec![0; self.states()];
        for &next in self.moves.iter().flatten() {
            ways_in[next] += 1;
        }
        let mut free = ways_in.iter().positions(|&count| count == 0).collect_vec();
        while let Some(state) = free.pop() {
            for &next in &self.moves[state] {
                ways_in[next] -= 1;
                if ways_in[next] == 0 {
                    free.push(next);
                }
            }
        }
        ways_in.iter().any(|&count| count > 0)
    }

    /// The states that exactly this many moves can lead to.
    fn after(&self, moves: usize) -> Vec<usize> {
        (0..moves).fold(vec![self.start], |states, _| {
            states.iter().flat_map(|&state| &self.moves[state]).copied().sorted().dedup().collect()
        })
    }

    /// Each distance with the states that lie at it, as far as the nearest goal.
    pub fn levels(&self) -> Vec<(usize, Vec<usize>)> {
        let mut bfs = Bfs::new();
        let distances = bfs.distances_from(self, &[self.start]);
        let level = |moves: u32| distances.iter().positions(|&it| it == Some(moves)).collect_vec();
        let levels = (0..).map(level).take_while(|states| !states.is_empty());
        let levels = levels.take_while_inclusive(|states| !states.iter().any(|&it| self.goals[it]));
        (self.free_moves..).zip(levels).collect()
    }

    /// Whether any breadth-first search pops a state with no move before it finds the route.
    pub fn has_early_dead_end(&self) -> bool {
        self.early_states().any(|state| self.moves[state].is_empty())
    }

    /// Likewise for a state whose moves lead only to itself.
    pub fn has_early_loop(&self) -> bool {
        self.early_states().any(|state| self.moves[state].contains(&state))
    }

    /// The states that are two moves or more nearer than the goal. There are none without a route.
    fn early_states(&self) -> impl Iterator<Item = usize> {
        let distances = Bfs::new().distances_from(self, &[self.start]).to_vec();
        let goals = self.goals.iter().positions(|&is_goal| is_goal);
        let answer = goals.filter_map(|goal| distances[goal]).min().unwrap_or(0);
        distances.into_iter().positions(move |it| it.is_some_and(|moves| moves + 2 <= answer))
    }

    /// How many states a search pops if it marks them only then: one for each shortest route to
    /// each state that is nearer than the goal.
    pub fn pops_if_marked_late(&self) -> f64 {
        let mut bfs = Bfs::new();
        let distances = bfs.distances_from(self, &[self.start]);
        let reached = (0..self.states()).filter(|&state| distances[state].is_some());
        let order = reached.sorted_by_key(|&state| distances[state]);
        let mut routes = vec![0.0; self.states()];
        let mut pops = 0.0;
        routes[self.start] = 1.0;
        for state in order.take_while(|&state| !self.goals[state]) {
            pops += routes[state];
            for &next in
                self.moves[state].iter().filter(|&&next| distances[next] > distances[state])
            {
                routes[next] += routes[state];
            }
        }
        pops
    }

    /// The shortest route that a depth-first search meets. It tries each state's moves in order or
    /// `reversed`, and never removes a mark.
    /// With `marks_on_push`, it is a breadth-first search that has a stack in place of its queue.
    pub fn depth_first(&self, reversed: bool, marks_on_push: bool) -> Option<usize> {
        let mut seen = vec![false; self.states()];
        let mut stack = vec![(self.start, 0)];
        let mut routes = Vec::new();
        while let Some((state, moves)) = stack.pop() {
            if self.goals[state] {
                routes.push(moves + self.free_moves);
            } else if !replace(&mut seen[state], true) || marks_on_push {
                let from = stack.len();
                let nexts = self.moves[state].iter();
                let new = nexts.filter(|&&next| !marks_on_push || !replace(&mut seen[next], true));
                stack.extend(new.map(|&next| (next, moves + 1)));
                if !reversed {
                    stack[from..].reverse();
                }
            }
        }
        routes.into_iter().min()
    }

    /// The answer of a program that makes only one move from each state, as a greedy walk or an
    /// `else if` does. If it `has_marks`, it chooses among the states that it has not seen.
    pub fn walk(&self, choice: Choice, has_marks: bool) -> Option<usize> {
        let goal = self.goals.iter().position(|&is_goal| is_goal)?;
        let mut seen = vec![false; self.states()];
        let mut state = self.start;
        let mut moves = self.free_moves;
        while !self.goals[state] {
            if replace(&mut seen[state], true) {
                return None;
            }
            let mut nexts = self.moves[state].iter().filter(|&&next| !has_marks || !seen[next]);
            state = *match choice {
                Choice::First => nexts.next(),
                Choice::Last => nexts.next_back(),
                Choice::NearestToGoal => nexts.min_by_key(|next| next.abs_diff(goal)),
            }?;
            moves += 1;
        }
        Some(moves)
    }

    /// Whether a search misses this case's route because it keeps the marks of the case `before`.
    pub fn is_blocked_by(&self, before: &Graph) -> bool {
        let mut marks = Bfs::new();
        marks.distance(before, |state| before.goals[state]);
        let is_free = |&next: &usize| self.goals[next] || !marks.reached(next);
        let moves = self.moves.iter().map(|moves| moves.iter().copied().filter(is_free).collect());
        let blocked = Graph { moves: moves.collect(), goals: Vec::new(), ..*self };
        let has_route = |graph| Bfs::new().distance(graph, |state| self.goals[state]).is_some();
        self.states() == before.states() && has_route(self) && !has_route(&blocked)
    }
}
