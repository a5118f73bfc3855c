//! Naming the mistake behind a failure.
//!
//! A wrong cause is worse than none. So a cause is named only when its evidence fits without
//! exception. `test` and `stress` share what is here; `stress` adds its own experiments.

pub mod diagnose;
mod fit;
mod growth;
pub mod habit;
mod survey;
pub mod symptom;

use crate::tools::problem::Problem;
use crate::tools::problem::judge::JUDGES;
use crate::tools::problem::mistake::Mistake;
use crate::tools::text::{list, wrap};

#[derive(Default)]
pub struct Diagnosis {
    pub causes: Vec<Cause>,
    /// What was seen, where that shows no cause.
    pub seen: Vec<String>,
}

impl Diagnosis {
    pub fn of(causes: impl IntoIterator<Item = Cause>) -> Self {
        Self { causes: causes.into_iter().collect(), seen: Vec::new() }
    }

    pub fn seen(text: &str) -> Self {
        Self { causes: Vec::new(), seen: vec![text.to_owned()] }
    }

    pub fn is_empty(&self) -> bool {
        self.causes.is_empty() && self.seen.is_empty()
    }

    pub fn names(&self, mistake: &Mistake) -> bool {
        self.causes.iter().any(|cause| cause.name == mistake.name)
    }

    pub fn lines(&self) -> Vec<String> {
        let causes = self.causes.iter().flat_map(|Cause { name, advice, evidence }| {
            [format!("cause[{name}]: {advice}"), format!("  {evidence}")]
        });
        causes.chain(self.seen.iter().cloned()).flat_map(|text| wrap(&text)).collect()
    }
}

#[derive(Clone)]
pub struct Cause {
    pub name: &'static str,
    advice: String,
    evidence: String,
}

impl Cause {
    pub fn new(mistake: &Mistake, evidence: impl Into<String>) -> Self {
        Self { name: mistake.name, advice: mistake.advice.to_owned(), evidence: evidence.into() }
    }

    /// A program that answers one case. That is no mistake on some judges.
    pub fn one_case(problem: &Problem, evidence: &str) -> Self {
        let judges = |single: bool| {
            let hosts = JUDGES.iter().filter(|judge| judge.problem == problem.name);
            list(hosts.filter(|judge| judge.single == single).map(|judge| judge.title))
        };
        let mut advice = format!(
            "{} That is wrong for {}, where a file has many: read cases in a loop.",
            ONE_CASE.advice,
            judges(false)
        );
        if !judges(true).is_empty() {
            advice += &format!(" It is right for {}; for those, pass --single.", judges(true));
        }
        Self { advice, ..Self::new(&ONE_CASE, evidence) }
    }
}

pub static IGNORES_STDIN: Mistake = Mistake {
    name: "ignores-stdin",
    advice: "your program never reads its input. A judge sends it on stdin, so remove any \
             `freopen`, `ifstream` or `open` of a file.",
};

pub static WRITES_A_FILE: Mistake = Mistake {
    name: "writes-a-file",
    advice: "a judge reads only stdout. Remove the `freopen`, `ofstream` or `open` that sends the \
             answers to a file.",
};

pub static ONE_CASE: Mistake =
    Mistake { name: "one-case", advice: "your program answers only the first case." };

pub static PAST_ZERO: Mistake = Mistake {
    name: "past-zero",
    advice: "your program takes the closing `0` for a case. Read N alone first, and stop if it \
             is 0.",
};

pub static OUTPUT_FORMAT: Mistake = Mistake {
    name: "output-format",
    advice: "print each answer alone on its own line, spelled exactly as expected. Remove prompts, \
             debug prints and blank lines.",
};

pub static MEMORY_ERROR: Mistake = Mistake {
    name: "memory-error",
    advice: "your program uses memory outside an array. Check each index before you use it, and \
             check each array's size. If the array is a queue, let each state enter it only once.",
};

pub static ENDLESS: Mistake = Mistake {
    name: "endless",
    advice: "a loop or a recursion never ends. Check that you mark each visited state, that you \
             pop the queue, and that you stop at the end of the input.",
};

pub static EXPONENTIAL: Mistake = Mistake {
    name: "exponential",
    advice: "your program visits the same state again and again. Search breadth first, and mark a \
             state when you push it, not when you pop it. Never remove a mark.",
};

pub static STALE_STATE: Mistake = Mistake {
    name: "stale-state",
    advice: "something is left over from the case before. Clear the marks, the queue and the \
             counters at the start of each case.",
};

pub static NOT_SHORTEST: Mistake = Mistake {
    name: "not-shortest",
    advice: "your program finds a route, but not always the shortest, as a depth-first search \
             does. Search breadth first, with a queue.",
};

pub static OFF_BY_ONE: Mistake = Mistake {
    name: "off-by-one",
    advice: "count the moves, not the places visited. Check where your count starts, and that it \
             includes the first and the last move.",
};

pub static NO_ROUTE_WORD: Mistake = Mistake {
    name: "no-route-word",
    advice: "your program prints the wrong thing when there is no route. Test for that before you \
             print the answer.",
};
