//! A lift answer in words.

use crate::solver::bfs::Bfs;
use crate::solver::lift::Lift;
use crate::tools::problem::route::{abridged, width};
use crate::tools::text::{count, list, ranges};

pub fn route(lift: &Lift, route: &[usize]) -> Vec<String> {
    let presses = route.len() - 1;
    if presses == 0 {
        return vec![format!("A and B are both floor {}, so no press is needed.", lift.from)];
    }
    let (wide, step_wide) = (width(lift.floors()), width(presses));
    let press = |step: usize| {
        let (from, to) = (route[step], route[step + 1]);
        let (button, jump) = (if to > from { "UP" } else { "DOWN" }, lift.jumps[from]);
        format!(
            "{:step_wide$}. {button:4} {jump:wide$} from floor {from:wide$} to floor {to:wide$}",
            step + 1
        )
    };
    let floors = abridged(route.len(), |step| route[step].to_string()).join(" → ");
    [vec![floors, String::new()], abridged(presses, press)].concat()
}

pub fn dead_end(lift: &Lift, bfs: &Bfs) -> Vec<String> {
    let (from, to, top) = (lift.from, lift.to, lift.floors());
    let mut lines = vec![format!("There is no route from floor {from} to floor {to}.")];
    if from > top {
        lines.push(format!(
            "Floor {from} does not exist: the building has {}.",
            count(top, "floor")
        ));
        return lines;
    }

    let reached = || (1..=top).filter(|&floor| bfs.reached(floor));
    let (total, ranges) = (reached().count(), list(ranges(reached(), 1)));
    lines.push(format!("The lift can reach {total} of {}: {ranges}.", count(top, "floor")));

    let leads_there =
        |&floor: &usize| floor != to && floor.abs_diff(to) == lift.jumps[floor] as usize;
    let entries = || (1..=top).filter(leads_there);
    lines.push(match entries().count() {
        _ if to > top => format!("Floor {to} does not exist."),
        0 => format!("No floor has a button that leads to floor {to}."),
        1 => {
            format!("Only floor {} leads to floor {to}, and it is never reached.", list(entries()))
        }
        _ => format!(
            "Only floors {} lead to floor {to}, and they are never reached.",
            list(entries())
        ),
    });
    lines
}
