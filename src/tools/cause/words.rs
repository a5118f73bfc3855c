//! Every cause, and what a report says of it.

use self::Cause::*;
use crate::tools::language::Language;

/// [`words`] says what each one means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(test, derive(strum::EnumIter))]
pub enum Cause {
    // Reading and printing.
    IgnoresStdin,
    WritesAFile,
    UnusedFiles,
    BlankLine,
    PastZero,
    NeedsZero,
    ExitCode,
    OneCase,
    OutputFormat,
    OutOfOrder,
    // Running out of time or memory.
    Endless,
    Exponential,
    LateOnTiny,
    Waits,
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
    // What else the survey saw.
    SharedRun,
    Unanswered,
    Unexplained,
    // Nothing better fits.
    RunsOut,
    Throws,
    Crashes,
    Unknown,
}

pub struct Words {
    /// The NAME of `cause[NAME]`, which scripts rely on. A finding with no name is a `note:`.
    pub name: Option<&'static str>,
    /// What the evidence proves. We see what a program does and not why, so `advice` offers reasons
    /// only as the usual ones.
    pub certain: &'static str,
    pub advice: &'static str,
}

impl Cause {
    pub fn name(self) -> Option<&'static str> {
        words(self).name
    }

    /// Whether the idea of the search is wrong, and not just one token or statement.
    pub fn needs_another_search(self) -> bool {
        matches!(self, BackByValue | CellMarks | FirstArrival | UncheckedExit)
    }
}

/// More advice, for a program in this `language`. A command has none, and is most likely C or C++.
pub fn advice_for(cause: Cause, language: Option<Language>) -> &'static str {
    match (cause, language.unwrap_or(Language::Cpp)) {
        (ExitCode, Language::Python) => {
            "Write `exit()` with nothing in its brackets, or leave it out."
        }
        (ExitCode, Language::Java) => "Write `System.exit(0)`, or leave it out.",
        (ExitCode, Language::Rust) => "Write `exit(0)`, or return from `main`.",
        (ExitCode, _) => "In C and C++, write `int main()` and end it with `return 0;`.",
        (OutOfOrder, Language::Cpp) => {
            "Usual reason: `printf` or `puts` beside `cout`, after `sync_with_stdio(false)`."
        }
        (Crashes, Language::C | Language::Cpp) => "Or `scanf` lacks a `&`.",
        (Unstable, Language::C | Language::Cpp) => {
            "Usual reason: a variable or an array is read while it is still unset."
        }
        (Unstable, _) => {
            "Usual reasons: random numbers; the clock; threads; the order of a hash set."
        }
        _ => "",
    }
}

/// What a report says of each cause.
pub fn words(cause: Cause) -> Words {
    match cause {
        IgnoresStdin => Words {
            name: Some("ignores-stdin"),
            certain: "your program read nothing from stdin, which is where a judge sends the input.",
            advice: "Usual reason: a line that opens a file for input was left in. If your contest \
                     wants such a file, pass --file-io NAME.",
        },
        WritesAFile => Words {
            name: Some("writes-a-file"),
            certain: "your program writes a file, but a judge reads only stdout.",
            advice: "Usual reason: a line that opens a file for output was left in. If your contest \
                     wants such a file, pass --file-io NAME.",
        },
        UnusedFiles => Words {
            name: None,
            certain: "your program does not use the files that --file-io names.",
            advice: "",
        },
        BlankLine => Words {
            name: Some("blank-line"),
            certain: "your program trips over the blank line after a maze.",
            advice: "Read numbers and not lines, or skip each line that is empty.",
        },
        PastZero => Words {
            name: Some("past-zero"),
            certain: "your program does not stop at the closing `0`.",
            advice: "Read N alone first, and stop if it is 0.",
        },
        NeedsZero => Words {
            name: None,
            certain: "your program works only if a `0` follows the case, and this judge sends none.",
            advice: "Usual reasons: a loop that misses the end of the input; reading one K too many.",
        },
        ExitCode => Words {
            name: None,
            certain: "your program prints its answers, but a judge also wants the exit code 0.",
            advice: "",
        },
        OneCase => Words {
            name: Some("one-case"),
            certain: "your program stops after the first case.",
            advice: "Read cases in a loop, and do not leave that loop after an answer.",
        },
        OutputFormat => Words {
            name: Some("output-format"),
            certain: "your output is not in the judge's form: each answer alone on its own line.",
            advice: "",
        },
        OutOfOrder => Words {
            name: None,
            certain: "your program's answers are all there, but in another order.",
            advice: "Print in one way only.",
        },
        Endless => Words {
            name: Some("endless"),
            certain: "your program does not come to an end, even on a tiny input.",
            advice: "Usual reasons: visited states are not marked; a distance can fall for ever; a \
                     loop misses the end of the input.",
        },
        Exponential => Words {
            name: Some("exponential"),
            certain: "your program does far more work when many routes lead to the same state.",
            advice: "Usual reasons: backtracking, which removes its marks; a state is marked when it is \
                     popped, or never; an equal distance gets through, as in `if (steps > best[x]) return;`, \
                     which should be `if (steps >= best[x]) return;`.",
        },
        GoalAsRoof => Words {
            name: Some("goal-as-roof"),
            certain: "your program misses the routes that go above floor B.",
            advice: "Usual reason: a move is compared with B, and not with N.",
        },
        FloorBounds => Words {
            name: Some("floor-bounds"),
            certain: "your program leaves out a floor at the end of the building.",
            advice: "Usual reason: `< n` in place of `<= n`, or `> 1` in place of `>= 1`.",
        },
        IndexShift => Words {
            name: Some("index-shift"),
            certain: "your program gives each floor the K of the floor above it.",
            advice: "Usual reason: K is stored from index 0, but floors count from 1.",
        },
        MissingDirection => Words {
            name: Some("missing-direction"),
            certain: "your program does not move in every direction.",
            advice: "Usual reasons: a direction is left out; the test for it is never true.",
        },
        TwoWay => Words {
            name: Some("two-way"),
            certain: "your program can also make a move backwards.",
            advice: "A button leads only one way. Usual reason: each edge is added in both directions.",
        },
        BackByValue => Words {
            name: Some("back-by-value"),
            certain: "your program never enters a cell with the same number as the one that it just left.",
            advice: "Two cells may have one number. Tell the step back by its place or its direction.",
        },
        StepBack => Words {
            name: Some("step-back"),
            certain: "your program steps straight back into the cell that it just left.",
            advice: "The rules forbid that move, so skip it.",
        },
        CellMarks => Words {
            name: Some("cell-marks"),
            certain: "your program enters each cell only once, but the moves out of a cell depend on the way in.",
            advice: "Mark a cell together with the direction of arrival.",
        },
        FirstArrival => Words {
            name: Some("first-arrival"),
            certain: "your program gives up if it cannot enter T at its first arrival in the last cell.",
            advice: "A later arrival may have another sum, so go on searching.",
        },
        UncheckedExit => Words {
            name: Some("unchecked-exit"),
            certain: "your program enters T whatever the sum is.",
            advice: "T must divide the sum of the last two numbers, like any cell.",
        },
        ReversedDivision => Words {
            name: Some("reversed-division"),
            certain: "your program divides the wrong way round.",
            advice: "Test `sum % next == 0`, not `next % sum == 0`.",
        },
        OffByOne => Words {
            name: Some("off-by-one"),
            certain: "your program's count is off by the same amount on every route.",
            advice: "Usual reasons: it starts at the wrong value; it misses the first or the last move.",
        },
        NoRouteWord => Words {
            name: Some("no-route-word"),
            certain: "your program prints the wrong thing when there is no route.",
            advice: "Usual reasons: it prints its \"infinity\" or its first value; the word is misspelt.",
        },
        SameFloor => Words {
            name: Some("same-floor"),
            certain: "your program does not always print 0 when A = B.",
            advice: "Test for that before you search.",
        },
        NotShortest => Words {
            name: Some("not-shortest"),
            certain: "your program finds a route, but not always the shortest.",
            advice: "Usual reasons: a depth-first search; a distance that is overwritten; going on \
                     after the goal.",
        },
        MemoryError => Words {
            name: Some("memory-error"),
            certain: "your program reaches outside an array or a container.",
            advice: "Usual reasons: an index is unchecked, checked too late or unset; an array is too \
                     short; a queue overflows because a state enters it many times.",
        },
        Undefined => Words {
            name: None,
            certain: "your program has undefined behaviour, which can give any result. Fix that first.",
            advice: "",
        },
        Unstable => Words {
            name: None,
            certain: "your program is not deterministic: the same input gives different results.",
            advice: "",
        },
        StaleState => Words {
            name: Some("stale-state"),
            certain: "what your program does with a case depends on the cases that came before.",
            advice: "Usual reasons: the marks, the queue, an array or a counter is not cleared for each case; \
                     a move goes out of bounds, and finds the numbers of a larger case there.",
        },
        BetweenCases => Words {
            name: None,
            certain: "each of these cases passes alone, so look at what happens between two cases.",
            advice: "Usual reasons: something is not cleared, or memory is not freed; a case is not read \
                     to its end; a move goes out of bounds, and finds the numbers of a larger case there.",
        },
        SharedRun => Words {
            name: None,
            certain: "your program also fails when cases share a run.",
            advice: "",
        },
        Unanswered => Words {
            name: None,
            certain: "your program also crashes or hangs on other inputs.",
            advice: "",
        },
        Unexplained => Words {
            name: None,
            certain: "some wrong answers are not explained by what is named above.",
            advice: "Fix that first, and run this again.",
        },
        LateOnTiny => Words {
            name: None,
            certain: "your program is out of time even on this tiny input.",
            advice: "Usual reasons: a loop never ends, as when the queue is not popped or a distance \
                     falls for ever; it fills a huge table, whatever N is.",
        },
        Waits => Words {
            name: None,
            certain: "your program waits, and does not compute.",
            advice: "Usual reasons: it sleeps; it waits for a key, or for another thread.",
        },
        RunsOut => Words {
            name: None,
            certain: "your program needs too much time, memory or output for this input.",
            advice: "Usual reasons: a state enters the queue many times; a table is far larger than N needs; a \
                     loop does not end.",
        },
        Throws => Words {
            name: None,
            certain: "your program stops with an error on this input.",
            advice: "Read what it wrote to stderr.",
        },
        Crashes => Words {
            name: None,
            certain: "your program stops with an error on this input.",
            advice: "Usual reasons: an index is out of bounds; it reads more than the input has; it \
                     divides by zero.",
        },
        Unknown => Words { name: None, certain: "No known cause fits this input.", advice: "" },
    }
}

#[test]
fn the_manuals_and_the_test_programs_have_every_name_and_no_other() {
    use std::collections::BTreeSet;

    use strum::IntoEnumIterator;

    let names: BTreeSet<_> = Cause::iter().filter_map(Cause::name).collect();
    assert_eq!(names.len(), 25);
    for manual in [include_str!("../../../docs/causes.md"), include_str!("../../../docs/zh.md")] {
        let cells = manual.lines().filter_map(|row| row.strip_prefix("| `")?.split('`').next());
        let is_name = |cell: &&str| cell.bytes().all(|it| it.is_ascii_lowercase() || it == b'-');
        assert_eq!(cells.filter(is_name).collect::<BTreeSet<_>>(), names);
    }
    let rows = include_str!("../../../tests/programs/expected.tsv").lines().skip(1);
    let shown = rows.flat_map(|row| row.split('\t').nth(3).unwrap().split_whitespace());
    assert_eq!(shown.collect::<BTreeSet<_>>(), names);
}
