//! The wrong rules that have a name. Most can be got wrong in several forms.

use super::words::Cause;
use crate::tools::problem::Flaw::{self, *};
use crate::tools::problem::Problem;

/// One way to get a rule wrong.
pub struct WrongRule {
    pub cause: Cause,
    pub flaws: &'static [Flaw],
    /// It completes "a search that ...".
    pub does: &'static str,
}

const fn rule(cause: Cause, flaws: &'static [Flaw], does: &'static str) -> WrongRule {
    WrongRule { cause, flaws, does }
}

/// The rules that a search for `problem` can get wrong. The forms of one cause stand together.
pub fn wrong_rules(problem: &dyn Problem) -> impl Iterator<Item = &'static WrongRule> + use<> {
    let possible = problem.facts().flaws;
    WRONG_RULES.iter().filter(|rule| rule.flaws.iter().all(|flaw| possible.contains(flaw)))
}

static WRONG_RULES: &[WrongRule] = &[
    rule(Cause::GoalAsRoof, &[UpEndsByGoal], "never goes up past B"),
    rule(Cause::GoalAsRoof, &[UpEndsByGoal, DownEndsByGoal], "never enters a floor above B"),
    rule(Cause::FloorBounds, &[NoTopFloor], "never enters floor N"),
    rule(Cause::FloorBounds, &[NoFirstFloor], "never enters floor 1"),
    rule(Cause::FloorBounds, &[NoTopFloor, NoFirstFloor], "never enters floor 1 or floor N"),
    rule(Cause::FloorBounds, &[NoTopFloor, ChecksStart], "never uses floor N"),
    rule(Cause::FloorBounds, &[NoFirstFloor, ChecksStart], "never uses floor 1"),
    rule(
        Cause::FloorBounds,
        &[NoTopFloor, NoFirstFloor, ChecksStart],
        "never uses floor 1 or floor N",
    ),
    rule(Cause::IndexShift, &[ShiftedJumps], "takes K from the next floor"),
    rule(Cause::MissingDirection, &[NoUp], "never moves up"),
    rule(Cause::MissingDirection, &[NoDown], "never moves down"),
    rule(Cause::MissingDirection, &[NoLeft], "never moves left"),
    rule(Cause::MissingDirection, &[NoUp, NoLeft], "moves only right and down"),
    rule(Cause::TwoWay, &[TwoWay], "can make each move in both directions"),
    rule(Cause::BackByValue, &[BackByValue], "skips each cell with the number that it just left"),
    rule(
        Cause::BackByValue,
        &[BackByValue, ExitByValue],
        "skips each cell, and T, with the number that it just left",
    ),
    rule(Cause::StepBack, &[StepBack], "may step back"),
    rule(Cause::CellMarks, &[MarksOnPush, MarksStart], "marks whole cells"),
    rule(Cause::CellMarks, &[MarksOnPush], "marks whole cells"),
    rule(Cause::CellMarks, &[MarksOnPop], "marks whole cells"),
    rule(Cause::FirstArrival, &[FirstArrival], "stops at its first arrival in the last cell"),
    rule(Cause::UncheckedExit, &[UncheckedExit], "does not check T"),
    rule(
        Cause::ReversedDivision,
        &[ReversedCell, ReversedExit],
        "tests `next % sum` for every move",
    ),
    rule(Cause::ReversedDivision, &[ReversedCell], "tests `next % sum` for a cell"),
    rule(Cause::ReversedDivision, &[ReversedExit], "tests `T % sum`"),
];
