fn main() {
    let mut console = console::Console::default();
    let mut search = search::Search::default();
    let mut lift = lift::Lift::default();
    // A closing 0 ends the input, and so does the end of the file.
    while let Some(floors @ 1..=u32::MAX) = console.next() {
        if floors > lift::MAX_FLOORS {
            console.fail("N is too large");
        }
        lift.begin(console.at_least(1), console.at_least(1));
        for _ in 0..floors {
            lift.jumps.push(console.at_least(0));
        }
        console.print(lift.answer(&mut search), NO_ROUTE);
    }
    console.flush();
}
