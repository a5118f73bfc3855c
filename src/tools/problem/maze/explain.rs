//! A maze answer in words.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::draw::{LARGEST_DRAWN, draw};
use super::grid::arrivals;
use crate::solver::{Bfs, Maze, State};
use crate::tools::problem::graph::Graph;
use crate::tools::problem::route::{Explanation, Levels, abridged, width};
use crate::tools::text::{count, list};

const DIRECTIONS: [&str; 4] = ["right", "down", "left", "up"];

pub fn explanation(maze: &Maze, bfs: &mut Bfs) -> Explanation {
    match bfs.path(maze, |state| maze.is_goal(state)) {
        Some(states) => route(maze, states),
        None => dead_end(maze, bfs),
    }
}

fn route(maze: &Maze, states: &[usize]) -> Explanation {
    let state = |step: usize| State::from_number(states[step]);
    // The cell stood on after this many moves.
    let cell = |moves: usize| moves.checked_sub(1).map_or(maze.entrance(), |last| state(last).cell);
    let value = |moves: usize| maze.cells[cell(moves)];
    let describe = |step: usize| {
        let direction = DIRECTIONS[state(step).heading.0];
        let rule = match step {
            0 => "the first move is free".to_owned(),
            _ => {
                let [a, b, next] = [step - 1, step, step + 1].map(value);
                format!("{a} + {b} = {}, divisible by {next}", maze.sum(state(step - 1)))
            }
        };
        let place = place(maze, cell(step + 1));
        let wide = width(states.len());
        format!("{:wide$}. {direction:5} to {place}  {rule}", step + 1)
    };

    let summary = abridged(states.len() + 1, |step| value(step).to_string());
    let mut lines = vec![String::new()];
    let mut enters_a_cell_twice = false;
    if maze.side <= LARGEST_DRAWN {
        let cells = (0..=states.len()).map(cell).collect_vec();
        let repeated = cells.iter().copied().duplicates().collect_vec();
        enters_a_cell_twice = !repeated.is_empty();
        lines.extend(draw(maze, &cells, |cell| repeated.contains(&cell)));
        if enters_a_cell_twice {
            lines.extend([String::new(), "The route enters a [cell] more than once.".to_owned()]);
        }
    } else {
        lines.push(too_large(maze));
    }
    lines.push(String::new());
    lines.extend(abridged(states.len(), describe));
    // Each state was entered by one move, the first of them by the free move from S.
    Explanation { enters_a_cell_twice, ..Explanation::new(Some(states.len()), summary, lines) }
}

fn dead_end(maze: &Maze, bfs: &Bfs) -> Explanation {
    let arrivals = |cell: usize| arrivals(cell).filter(|state| bfs.reached(state.number()));
    let is_reached = |cell: usize| cell != maze.entrance() && arrivals(cell).next().is_some();

    let corner = maze.cell(maze.side, maze.side);
    let sums: BTreeSet<u64> = arrivals(corner).map(|state| maze.sum(state)).collect();
    let shown = list(sums.iter());
    let target = maze.cells[maze.target];
    let why = match sums.len() {
        0 => "never reached".to_owned(),
        1 => format!("reached only with sum {shown}, which {target} does not divide"),
        // It is entered only from the left and from above.
        _ => format!("reached with sums {shown}, and {target} divides neither"),
    };
    let summary = vec![format!("The bottom-right cell is {why}.")];
    let mut lines = vec![String::new()];

    let reached = maze.grid().filter(|&cell| is_reached(cell)).count();
    let share = format!("{reached} of {} can be reached", count(maze.side.pow(2), "cell"));
    if maze.side <= LARGEST_DRAWN {
        lines.extend(draw(maze, &[], is_reached));
        lines.extend([String::new(), format!("{share}, shown in [brackets].")]);
    } else {
        lines.push(format!("{} {share}.", too_large(maze)));
    }
    Explanation::new(None, summary, lines)
}

pub fn levels(maze: &Maze, graph: &Graph) -> Levels {
    let mut lines = Vec::new();
    for (distance, states) in graph.levels() {
        let states = states.into_iter().map(State::from_number);
        let names = states.filter_map(|state| state_name(maze, state)).join(", ");
        if !names.is_empty() {
            lines.push(format!("distance {distance}: {names}"));
        }
    }
    let legend = "A state is a (row,column) counted from 1, the direction of the move into it, and \
                  the sum that the next number must divide.";
    Levels { legend, lines }
}

/// "(2,3) down sum 7", or "T". The rules allow no step into S, so that has no name.
fn state_name(maze: &Maze, state: State) -> Option<String> {
    let State { cell, heading } = state;
    let stride = maze.cell(1, 0);
    let (row, column) = (cell / stride, cell % stride);
    let name = format!("({row},{column}) {} sum {}", DIRECTIONS[heading.0], maze.sum(state));
    (cell != maze.entrance()).then(|| if cell == maze.target { "T".to_owned() } else { name })
}

/// "row 2, column 3" or "T", padded alike.
fn place(maze: &Maze, cell: usize) -> String {
    let stride = maze.cell(1, 0);
    let wide = width(maze.side);
    let name = format!("row {:wide$}, column {:wide$}", cell / stride, cell % stride);
    if cell == maze.target { format!("{:1$}", "T", name.len()) } else { name }
}

fn too_large(maze: &Maze) -> String {
    format!("The {0} x {0} grid is too large to draw.", maze.side)
}
