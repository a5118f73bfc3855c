//! A lift answer in words.

use crate::solver::{Bfs, Lift};
use crate::tools::problem::route::{Explanation, abridged, width};
use crate::tools::text::{count, list, ranges};

pub fn explanation(lift: &Lift, bfs: &mut Bfs) -> Explanation {
    if lift.from == lift.to {
        return route(lift, &[lift.from]);
    }
    match bfs.path(lift, |floor| floor == lift.to) {
        Some(floors) => route(lift, floors),
        None => dead_end(lift, bfs),
    }
}

fn route(lift: &Lift, route: &[usize]) -> Explanation {
    let presses = route.len() - 1;
    if presses == 0 {
        let text = format!("A and B are both floor {}, so no press is needed.", lift.from);
        return Explanation::new(Some(0), vec![text], Vec::new());
    }
    let wide = width(lift.floors());
    let step_wide = width(presses);
    let press = |step: usize| {
        let from = route[step];
        let to = route[step + 1];
        let button = if to > from { "UP" } else { "DOWN" };
        let jump = lift.jumps[from];
        format!(
            "{:step_wide$}. {button:4} {jump:wide$} from floor {from:wide$} to floor {to:wide$}",
            step + 1
        )
    };
    let summary = abridged(route.len(), |step| route[step].to_string());
    let details = [vec![String::new()], abridged(presses, press)].concat();
    Explanation::new(Some(presses), summary, details)
}

fn dead_end(lift: &Lift, bfs: &Bfs) -> Explanation {
    let Lift { from, to, .. } = *lift;
    let top = lift.floors();
    let summary = vec![format!("There is no route from floor {from} to floor {to}.")];
    if from > top {
        let why = format!("Floor {from} does not exist: the building has {}.", count(top, "floor"));
        return Explanation::new(None, summary, vec![why]);
    }

    let reached = || (1..=top).filter(|&floor| bfs.reached(floor));
    let total = reached().count();
    let ranges = list(ranges(reached(), 1));
    let reach = format!("The lift can reach {total} of {}: {ranges}.", count(top, "floor"));

    let leads_there =
        |&floor: &usize| floor != to && floor.abs_diff(to) == lift.jumps[floor] as usize;
    let entries = || (1..=top).filter(leads_there);
    let why = match entries().count() {
        _ if to > top => format!("Floor {to} does not exist."),
        0 => format!("No floor has a button that leads to floor {to}."),
        1 => {
            format!("Only floor {} leads to floor {to}, and it is never reached.", list(entries()))
        }
        _ => format!(
            "Only floors {} lead to floor {to}, and they are never reached.",
            list(entries())
        ),
    };
    Explanation::new(None, summary, vec![reach, why])
}
