//! A maze as lines of text.

use crate::solver::Maze;
use crate::tools::problem::route::width;

/// The largest side of a grid that is drawn.
pub const LARGEST_DRAWN: usize = 20;

/// The grid between S and T, with arrows along the cells of `route` and `marked` ones in brackets.
pub fn draw(maze: &Maze, route: &[usize], marked: impl Fn(usize) -> bool) -> Vec<String> {
    let moves = |from: usize, to: usize| route.windows(2).any(|step| step == [from, to]);
    let arrow =
        |a: usize, b: usize, [forth, back, both]: [char; 3]| match (moves(a, b), moves(b, a)) {
            (true, true) => both,
            (true, false) => forth,
            (false, true) => back,
            (false, false) => ' ',
        };
    let across = |cell: usize| arrow(cell, cell + 1, ['→', '←', '↔']);
    let wide = width(maze.grid().map(|cell| maze.cells[cell]).max().unwrap_or(0) as usize);
    let start = format!("S {} {}", maze.cells[maze.entrance()], across(maze.entrance()));
    let margin = " ".repeat(start.chars().count());

    let mut lines = Vec::new();
    for row in 1..=maze.side {
        let mut values = if row == 1 { start.clone() } else { margin.clone() };
        let mut below = margin.clone();
        for column in 1..=maze.side {
            let cell = maze.cell(row, column);
            let value = maze.cells[cell];
            let label = if marked(cell) { format!("[{value}]") } else { format!("{value} ") };
            values += &format!("{label:>0$}{1}", wide + 2, across(cell));
            below +=
                &format!(" {:>wide$}  ", arrow(cell, maze.cell(row + 1, column), ['↓', '↑', '↕']));
        }
        if row == maze.side {
            lines.push(format!("{values} {} T", maze.cells[maze.target]));
        } else {
            lines.push(values);
            lines.extend((!route.is_empty()).then_some(below));
        }
    }
    lines
}
