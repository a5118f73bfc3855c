//! Every cause, in the order in which they are tried.

use anyhow::Result;

use super::lab::Lab;
use super::{Evidence, fit, growth, habit, symptom};
use crate::tools::problem::flaw::Flaw::{self, *};
use Detector::*;

pub struct Cause {
    /// The NAME of `cause[NAME]`. Scripts rely on it. A row with no name only states a fact.
    pub name: &'static str,
    /// What the evidence proves. We see what a program does and not why, so `advice` offers reasons
    /// only as the usual ones.
    pub certain: &'static str,
    pub advice: &'static str,
    pub detector: Detector,
}

/// Each gives its evidence, if it has any.
#[derive(Clone, Copy)]
pub enum Detector {
    /// Using a file in place of stdin or stdout. After that, nothing else can be learned.
    Stream(fn(&Lab) -> Result<Option<Evidence>>),
    /// A fault in reading or printing. It hides all later ones, until its evidence excuses it.
    Habit(fn(&Lab) -> Result<Option<Evidence>>),
    /// The first of these two kinds that fits ends the diagnosis. `test` leaves out the costly ones.
    Cheap(fn(&Lab) -> Result<Option<String>>),
    Costly(fn(&Lab) -> Result<Option<String>>),
    /// These two explain the survey's answers together, so several of them may be named.
    Rule(&'static [Form]),
    Pattern(fn(&Lab) -> Option<String>),
    /// It is tried only if nothing has been found.
    Fallback(fn(&Lab) -> Option<String>),
}

/// One way to get a rule wrong. The words follow "a search that".
pub type Form = (&'static [Flaw], &'static str);

pub static CAUSES: &[Cause] = &[
    Cause {
        name: "ignores-stdin",
        certain: "your program read nothing from stdin, which is where a judge sends the input.",
        advice: "Usual reason: a `freopen`, `ifstream` or `open` of a file was left in.",
        detector: Stream(habit::ignores_stdin),
    },
    Cause {
        name: "writes-a-file",
        certain: "your program writes a file, but a judge reads only stdout.",
        advice: "Usual reason: a `freopen`, `ofstream` or `open` of a file was left in.",
        detector: Stream(habit::writes_a_file),
    },
    Cause {
        name: "blank-line",
        certain: "your program trips over the blank line after a maze.",
        advice: "Read numbers and not lines, or skip each line that is empty.",
        detector: Habit(habit::blank_line),
    },
    Cause {
        name: "past-zero",
        certain: "your program does not stop at the closing `0`.",
        advice: "Read N alone first, and stop if it is 0.",
        detector: Habit(habit::past_zero),
    },
    Cause {
        name: "",
        certain: "your program works only if a `0` follows the case, and this judge sends none.",
        advice: "Usual reasons: a loop that misses the end of the input; reading one K too many.",
        detector: Habit(habit::needs_zero),
    },
    Cause {
        name: "",
        certain: "your program prints its answers, but a judge also wants the exit code 0.",
        advice: "In C and C++, write `int main()` and end it with `return 0;`. If stderr shows an \
                 exception, the usual reason is reading past the end of the input.",
        detector: Habit(habit::exit_code),
    },
    Cause {
        name: "one-case",
        certain: "your program stops after the first case.",
        advice: "Read cases in a loop, and do not leave that loop after an answer.",
        detector: Habit(habit::one_case),
    },
    Cause {
        name: "output-format",
        certain: "your output is not in the judge's form: each answer alone on its own line.",
        advice: "",
        detector: Habit(habit::output_format),
    },
    Cause {
        name: "endless",
        certain: "your program does not come to an end, even on a tiny input.",
        advice: "Usual reasons: visited states are not marked; the queue is not popped; a distance \
                 can fall for ever; a loop misses the end of the input.",
        detector: Cheap(growth::endless),
    },
    Cause {
        name: "exponential",
        certain: "your program does far more work when many routes lead to the same state.",
        advice: "Usual reasons: a state is marked when it is popped, and not when it is pushed; a \
                 depth-first search removes its marks.",
        detector: Costly(growth::exponential),
    },
    Cause {
        name: "goal-as-roof",
        certain: "your program misses the routes that go above floor B.",
        advice: "Usual reason: a move is compared with B, and not with N.",
        detector: Rule(&[
            (&[UpEndsByGoal], "never goes up past B"),
            (&[UpEndsByGoal, DownEndsByGoal], "never enters a floor above B"),
        ]),
    },
    Cause {
        name: "floor-bounds",
        certain: "your program leaves out a floor at the end of the building.",
        advice: "Usual reason: `< n` in place of `<= n`, or `> 1` in place of `>= 1`.",
        detector: Rule(&[
            (&[NoTopFloor], "never enters floor N"),
            (&[NoFirstFloor], "never enters floor 1"),
            (&[NoTopFloor, NoFirstFloor], "never enters floor 1 or floor N"),
            (&[NoTopFloor, ChecksStart], "never uses floor N"),
            (&[NoFirstFloor, ChecksStart], "never uses floor 1"),
            (&[NoTopFloor, NoFirstFloor, ChecksStart], "never uses floor 1 or floor N"),
        ]),
    },
    Cause {
        name: "index-shift",
        certain: "your program gives each floor the K of the floor above it.",
        advice: "Usual reason: K is stored from index 0, but floors count from 1.",
        detector: Rule(&[(&[ShiftedJumps], "takes K from the next floor")]),
    },
    Cause {
        name: "missing-direction",
        certain: "your program does not move in every direction.",
        advice: "Usual reasons: a direction is left out; the test for it is never true.",
        detector: Rule(&[
            (&[NoUp], "never moves up"),
            (&[NoDown], "never moves down"),
            (&[NoLeft], "never moves left"),
            (&[NoUp, NoLeft], "moves only right and down"),
        ]),
    },
    Cause {
        name: "step-back",
        certain: "your program steps straight back into the cell that it just left.",
        advice: "The rules forbid that move, so skip it.",
        detector: Rule(&[(&[StepBack], "may step back")]),
    },
    Cause {
        name: "cell-marks",
        certain: "your program enters each cell only once, but a route may need a cell twice.",
        advice: "Mark a cell together with the direction of arrival.",
        detector: Rule(&[
            (&[MarksOnPush, MarksStart], "marks whole cells"),
            (&[MarksOnPush], "marks whole cells"),
            (&[MarksOnPop], "marks whole cells"),
        ]),
    },
    Cause {
        name: "first-arrival",
        certain: "your program gives up if it cannot enter T at its first arrival in the last cell.",
        advice: "A later arrival may have another sum, so go on searching.",
        detector: Rule(&[(&[FirstArrival], "stops there")]),
    },
    Cause {
        name: "unchecked-exit",
        certain: "your program enters T whatever the sum is.",
        advice: "T must divide the sum of the last two numbers, like any cell.",
        detector: Rule(&[(&[UncheckedExit], "does not check T")]),
    },
    Cause {
        name: "reversed-division",
        certain: "your program divides the wrong way round.",
        advice: "Test `sum % next == 0`, not `next % sum == 0`.",
        detector: Rule(&[
            (&[ReversedCell, ReversedExit], "does so for every move"),
            (&[ReversedCell], "does so for a move into a cell"),
            (&[ReversedExit], "does so for the move into T"),
        ]),
    },
    Cause {
        name: "off-by-one",
        certain: "your program's count is off by the same amount on every route.",
        advice: "Usual reasons: it starts at the wrong value; it misses the first or the last move.",
        detector: Pattern(fit::off_by_one),
    },
    Cause {
        name: "no-route-word",
        certain: "your program prints the wrong thing when there is no route.",
        advice: "Usual reasons: it prints its \"infinity\" or its first value; the word is misspelt.",
        detector: Pattern(fit::no_route_word),
    },
    Cause {
        name: "same-floor",
        certain: "your program does not always print 0 when A = B.",
        advice: "Test for that before you search.",
        detector: Pattern(fit::same_floor),
    },
    Cause {
        name: "not-shortest",
        certain: "your program finds a route, but not always the shortest.",
        advice: "Usual reasons: a depth-first search; a distance that is overwritten; going on \
                 after the goal.",
        detector: Pattern(fit::not_shortest),
    },
    Cause {
        name: "memory-error",
        certain: "your program reaches outside an array or a container.",
        advice: "Usual reasons: an index is unchecked, checked too late or unset; an array is too \
                 short; a queue overflows because a state enters it many times.",
        detector: Cheap(symptom::memory_error),
    },
    Cause {
        name: "",
        certain: "your program has undefined behaviour, which can give any result. Fix that first.",
        advice: "",
        detector: Cheap(symptom::undefined),
    },
    Cause {
        name: "",
        certain: "your program is not deterministic: the same input gives different results.",
        advice: "Usual reason: a variable or an array is read while it is still unset.",
        detector: Costly(symptom::unstable),
    },
    Cause {
        name: "stale-state",
        certain: "your program's answer depends on the cases that came before.",
        advice: "Usual reason: the marks, the queue or a counter is not cleared for each case.",
        detector: Costly(symptom::stale_state),
    },
    Cause {
        name: "",
        certain: "each of these cases passes alone, so look at what happens between two cases.",
        advice: "Usual reasons: something is not cleared; a case is not read to its end; a move \
                 leaves the board, and finds the numbers of a larger case there.",
        detector: Costly(symptom::passes_alone),
    },
    Cause {
        name: "",
        certain: "your program is out of time even on this tiny input.",
        advice: "Usual reasons: a loop never ends, as when the queue is not popped; it fills a huge \
                 table, whatever N is.",
        detector: Fallback(growth::late_on_tiny),
    },
    Cause {
        name: "",
        certain: "No known cause fits.",
        advice: "",
        detector: Fallback(symptom::summary),
    },
];
