//! What the diagnosis can find.

use std::time::Duration;

use crate::tools::problem::Problem;
use crate::tools::problem::flaw::Flaw;
use crate::tools::process::Outcome;
use crate::tools::runner::fault::Fault;

pub struct Finding {
    pub cause: Cause,
    pub evidence: Evidence,
}

/// `words` says what each one means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cause {
    // Reading and printing.
    IgnoresStdin,
    WritesAFile,
    BlankLine,
    PastZero,
    NeedsZero,
    ExitCode,
    OneCase,
    OutputFormat,
    // Running out of time or memory.
    Endless,
    Exponential,
    LateOnTiny,
    // Wrong rules.
    GoalAsRoof,
    FloorBounds,
    IndexShift,
    MissingDirection,
    TwoWay,
    StepBack,
    BackByValue,
    CellMarks,
    FirstArrival,
    UncheckedExit,
    ReversedDivision,
    // Patterns in the answers.
    OffByOne,
    NoRouteWord,
    SameFloor,
    NotShortest,
    // Symptoms.
    MemoryError,
    Undefined,
    Unstable,
    StaleState,
    BetweenCases,
    // Nothing better fits.
    RunsOut,
    Crashes,
    Unknown,
}

impl Cause {
    /// Whether one wrong token or statement could be the reason. The others need new code.
    pub fn may_be_a_slip(self) -> bool {
        use Cause::*;

        let is_habit = matches!(self, BlankLine | PastZero | NeedsZero | OneCase | OutputFormat);
        !is_habit && !matches!(self, BackByValue | CellMarks | FirstArrival | UncheckedExit)
    }
}

/// What a detector saw. Where there are `cases`, that is the size of the survey.
pub enum Evidence {
    /// The cause says it all.
    Plain,
    SameWithNoInput,
    Wrote {
        file: String,
    },
    WorksWithoutBlankLines,
    WorksWithoutZero,
    AnswersOneOfTwo {
        problem: &'static dyn Problem,
    },
    Untidy(Untidiness),
    EndlessRecursion(Fault),
    EndlessOutput,
    Unfinished {
        this: Outcome,
        another: Outcome,
    },
    OneRouteIsQuick {
        size: usize,
        time: Duration,
        hard_size: usize,
    },
    Model {
        cases: usize,
        form: &'static Form,
        has_other_causes: bool,
    },
    Offset {
        cases: usize,
        moves: i64,
    },
    Word {
        cases: usize,
        printed: String,
    },
    WrongZeros {
        cases: usize,
        wrong: usize,
    },
    LongerRoutes {
        cases: usize,
        wrong: usize,
    },
    FaultHere(Fault),
    FaultElsewhere {
        fault: Fault,
        input: Vec<u8>,
    },
    OverflowsTogether,
    RunsDiffer,
    BuildsDiffer,
    /// The case at `index` of the failure, or else of this other `input`.
    ChangedByBatch {
        index: usize,
        alone: String,
        together: String,
        input: Option<Vec<u8>>,
    },
    Summary(Summary),
}

/// One way to get a rule wrong.
pub struct Form {
    pub flaws: &'static [Flaw],
    /// It completes "a search that ...".
    pub does: &'static str,
}

pub enum Untidiness {
    NoNewlines,
    OtherText,
    OtherNumbers,
    Padding,
    LastTab,
    BlankLines,
    /// With the word as it was printed.
    LetterCase(String),
    SeveralOnALine,
}

/// What the wrong answers in a survey have in common.
pub struct Summary {
    pub cases: usize,
    pub wrong: usize,
    pub always: Option<Wrongness>,
    pub is_cut_short: bool,
}

#[derive(PartialEq, Eq)]
pub enum Wrongness {
    /// It prints this for every case, or for every case whose answer is not 0.
    Constant {
        printed: String,
        even_for_zero: bool,
    },
    MissedRoute,
    FalseRoute,
    TooMany,
    TooFew,
    NotOneAnswer,
}
