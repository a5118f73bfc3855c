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
    StepBack,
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
    Unknown,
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
        problem: &'static Problem,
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
    FaultElsewhere(Fault),
    RunsDiffer,
    BuildsDiffer,
    ChangedByBatch {
        alone: String,
        together: String,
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
    LetterCase,
    SeveralOnALine,
}

/// What the wrong answers in a survey have in common.
pub struct Summary {
    pub cases: usize,
    pub wrong: usize,
    pub always: Option<Wrongness>,
    pub smallest: Option<usize>,
    pub is_cut_short: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wrongness {
    MissedRoute,
    FalseRoute,
    TooMany,
    TooFew,
    NotOneAnswer,
}
