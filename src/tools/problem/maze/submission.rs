fn main() {
    let mut console = console::Console::default();
    let mut search = search::Search::default();
    let mut maze = maze::Maze::default();
    while let Some(side) = console.next() {
        if side == 0 || side > maze::MAX_SIDE {
            console.fail("N is 0, or too large");
        }
        maze.begin(side as usize, console.at_least(0));
        let target = console.at_least(1);
        for _ in 0..side {
            for _ in 0..side {
                maze.cells.push(console.at_least(1));
            }
            maze.end_row();
        }
        maze.finish(target);
        console.print(maze.answer(&mut search), NO_ROUTE);
    }
    console.flush();
}
