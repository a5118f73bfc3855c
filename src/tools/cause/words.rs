//! A finding in sentences.

use super::finding::Cause::{self, *};
use super::finding::{Evidence, Finding, Summary, Untidiness, Wrongness};
use crate::tools::problem::Problem;
use crate::tools::problem::judge::JUDGES;
use crate::tools::process::Outcome;
use crate::tools::runner::compare::quote;
use crate::tools::runner::fault::{Fault, Witness};
use crate::tools::text::{count, indent, known_megabytes, list, seconds, shell, wrap};

struct Words {
    cause: Cause,
    /// The NAME of `cause[NAME]`, which scripts rely on. A finding with no name is a `note:`.
    name: Option<&'static str>,
    /// What the evidence proves. We see what a program does and not why, so `advice` offers reasons
    /// only as the usual ones.
    certain: &'static str,
    advice: &'static str,
}

impl Cause {
    fn words(self) -> &'static Words {
        WORDS.iter().find(|words| words.cause == self).expect("every cause has its words")
    }
}

impl Finding {
    /// Its name, or without one what is certain.
    pub fn brief(&self) -> String {
        let Words { name, certain, .. } = self.cause.words();
        name.map_or(certain.to_string(), |name| format!("cause[{name}]"))
    }

    /// What is certain, then the usual reasons, then the evidence.
    pub fn lines(&self) -> Vec<String> {
        let Words { name, certain, advice, .. } = self.cause.words();
        let label = name.map_or("note".to_owned(), |name| format!("cause[{name}]"));
        let details = [advice.to_string(), evidence(&self.evidence)];
        let details = details.iter().filter(|text| !text.is_empty());
        let details = details.flat_map(|text| wrap(&format!("  {text}")));
        wrap(&format!("{label}: {certain}"))
            .into_iter()
            .chain(details)
            .chain(exhibit(&self.evidence))
            .collect()
    }
}

/// The line of the source and the input that the evidence speaks of, unless the report has them.
fn exhibit(evidence: &Evidence) -> Vec<String> {
    let (fault, input) = match evidence {
        Evidence::FaultHere(fault) if fault.witness == Witness::Exception => (Some(fault), None),
        Evidence::FaultElsewhere { fault, input } => (Some(fault), Some(input)),
        Evidence::ChangedByBatch { input, .. } => (None, input.as_ref()),
        _ => (None, None),
    };
    let mut shown = Vec::new();
    if let Some(input) = input {
        shown.extend(indent(indent(String::from_utf8_lossy(input).trim_end().lines())));
    }
    shown.extend(indent(fault.filter(|it| it.place.is_some()).map_or(Vec::new(), Fault::lines)));
    shown
}

fn evidence(evidence: &Evidence) -> String {
    use Evidence::*;

    let on = |cases: &usize| format!("On {}", count(*cases, "case"));
    let cost =
        |it: &Outcome| list([seconds(it.time)].into_iter().chain(known_megabytes(it.memory)));
    match evidence {
        Plain => String::new(),
        SameWithNoInput => "It does the same with no input.".into(),
        Wrote { file } => format!("It printed nothing, and wrote {file}."),
        WorksWithoutBlankLines => {
            "Without the blank lines, it answers every case and stops.".into()
        }
        WorksWithoutZero => "Without the `0`, it answers and stops.".into(),
        AnswersOneOfTwo { problem } => answers_one_of_two(*problem),
        Untidy(Untidiness::LetterCase(word)) => format!(
            "The word for no route is in the wrong letter case. If your judge wants yours, pass \
             --unreachable={}",
            shell::word(word)
        ),
        Untidy(how) => untidy(how).into(),
        EndlessRecursion(fault) => {
            format!("Its recursion goes on until it fails ({}).", fault.what)
        }
        EndlessOutput => "It prints without end.".into(),
        Unfinished { this, another } => {
            format!(
                "It had not finished after {}. Another case takes {}.",
                cost(this),
                cost(another)
            )
        }
        OneRouteIsQuick { size, time, hard_size } => format!(
            "One route at N = {size} takes it {}, but many equal routes at N = {hard_size} \
             are too much.",
            seconds(*time)
        ),
        Model { cases, form, has_other_causes } => {
            let others = if *has_other_causes { ", and has the other mistakes here" } else { "" };
            format!("{}, all of its answers match a search that {}{others}.", on(cases), form.does)
        }
        Offset { cases, moves } => {
            let way = if *moves > 0 { "many" } else { "few" };
            let moves = count(moves.unsigned_abs() as usize, "move");
            format!("{}, it counts {moves} too {way} whenever there is a route.", on(cases))
        }
        Word { cases, printed } => {
            let printed = quote(Some(printed.as_str()).filter(|text| !text.is_empty()));
            format!("{}, it prints {printed} whenever there is no route.", on(cases))
        }
        WrongZeros { cases, wrong } => {
            format!("{}, this accounts for {wrong} wrong answers.", on(cases))
        }
        LongerRoutes { cases, wrong } => {
            format!(
                "{}, each of its {wrong} wrong answers is the length of a longer route.",
                on(cases)
            )
        }
        FaultHere(fault) => match fault.witness {
            Witness::Sanitizer => "A sanitizer saw it, as shown above.".into(),
            Witness::Exception => format!("On this input, it crashed with `{}`.", fault.what),
        },
        FaultElsewhere { fault, .. } => match fault.witness {
            Witness::Sanitizer => "A sanitizer saw it on this other input:".into(),
            Witness::Exception => format!("It crashed with `{}` on this other input:", fault.what),
        },
        OverflowsTogether => {
            "Each of these cases passes alone, but together they lead outside an array.".into()
        }
        RunsDiffer => "Two runs on one input went differently.".into(),
        BuildsDiffer => "Two builds of it give different answers on this input.".into(),
        ChangedByBatch { index, alone, together, input } => {
            let place =
                if input.is_some() { "in this other input:" } else { "in the input above." };
            format!("Case {} gets `{alone}` alone, but `{together}` {place}", index + 1)
        }
        Summary(it) => summary(it),
    }
}

fn answers_one_of_two(problem: &dyn Problem) -> String {
    let judges = |single: bool| {
        let hosts = JUDGES.iter().filter(|judge| judge.problem == problem.name());
        list(hosts.filter(|judge| judge.single == single).map(|judge| judge.title))
    };
    let mut text = format!("Given two cases, it answers one. {} sends many.", judges(false));
    if !judges(true).is_empty() {
        text += &format!(" {} send only one; for those, pass --single.", judges(true));
    }
    text
}

fn untidy(how: &Untidiness) -> &'static str {
    match how {
        Untidiness::NoNewlines => "Its answers run together. End each one with a newline.",
        Untidiness::OtherText => {
            "It prints other text too. Remove any prompts, labels and debug prints."
        }
        Untidiness::OtherNumbers => "It prints other numbers before the answer.",
        Untidiness::Padding => {
            "Its answers are padded with spaces. Usual reason: `%I64d`, which is for Windows only. \
             Write `%lld`."
        }
        Untidiness::LastTab => "It ends a line with a tab. This judge ignores only spaces there.",
        Untidiness::BlankLines => "It prints blank lines between the answers.",
        Untidiness::LetterCase(_) => "",
        Untidiness::SeveralOnALine => "It prints several numbers on one line.",
    }
}

fn summary(summary: &Summary) -> String {
    let mut text = String::new();
    if summary.wrong > 0 {
        text = format!("It is wrong on {} of {}", summary.wrong, count(summary.cases, "case"));
        text.extend(summary.always.as_ref().map(always));
        text += ". ";
    }
    if summary.is_cut_short {
        text += "Time cut the experiment short, so a cause may have been missed.";
    }
    text
}

fn always(wrongness: &Wrongness) -> String {
    let what = match wrongness {
        Wrongness::Constant { printed, even_for_zero } => {
            let printed = if printed.is_empty() { "nothing" } else { printed };
            let when = if *even_for_zero { "for every one" } else { "whenever A is not B" };
            return format!(": it prints {printed} {when}");
        }
        Wrongness::MissedRoute => "a route that it misses",
        Wrongness::FalseRoute => "a route where there is none",
        Wrongness::TooMany => "too many moves",
        Wrongness::TooFew => "too few moves",
        Wrongness::NotOneAnswer => "something that is not one answer",
    };
    format!(", always {what}")
}

static WORDS: &[Words] = &[
    Words {
        cause: IgnoresStdin,
        name: Some("ignores-stdin"),
        certain: "your program read nothing from stdin, which is where a judge sends the input.",
        advice: "Usual reason: a `freopen`, `ifstream` or `open` of a file was left in.",
    },
    Words {
        cause: WritesAFile,
        name: Some("writes-a-file"),
        certain: "your program writes a file, but a judge reads only stdout.",
        advice: "Usual reason: a `freopen`, `ofstream` or `open` of a file was left in.",
    },
    Words {
        cause: BlankLine,
        name: Some("blank-line"),
        certain: "your program trips over the blank line after a maze.",
        advice: "Read numbers and not lines, or skip each line that is empty.",
    },
    Words {
        cause: PastZero,
        name: Some("past-zero"),
        certain: "your program does not stop at the closing `0`.",
        advice: "Read N alone first, and stop if it is 0.",
    },
    Words {
        cause: NeedsZero,
        name: None,
        certain: "your program works only if a `0` follows the case, and this judge sends none.",
        advice: "Usual reasons: a loop that misses the end of the input; reading one K too many.",
    },
    Words {
        cause: ExitCode,
        name: None,
        certain: "your program prints its answers, but a judge also wants the exit code 0.",
        advice: "In C and C++, write `int main()` and end it with `return 0;`. If stderr shows an \
                 exception, the usual reason is reading past the end of the input.",
    },
    Words {
        cause: OneCase,
        name: Some("one-case"),
        certain: "your program stops after the first case.",
        advice: "Read cases in a loop, and do not leave that loop after an answer.",
    },
    Words {
        cause: OutputFormat,
        name: Some("output-format"),
        certain: "your output is not in the judge's form: each answer alone on its own line.",
        advice: "",
    },
    Words {
        cause: Endless,
        name: Some("endless"),
        certain: "your program does not come to an end, even on a tiny input.",
        advice: "Usual reasons: visited states are not marked; a distance can fall for ever; a \
                 loop misses the end of the input.",
    },
    Words {
        cause: Exponential,
        name: Some("exponential"),
        certain: "your program does far more work when many routes lead to the same state.",
        advice: "Usual reasons: a state is marked when it is popped, or never, and not when it is pushed; a \
                 depth-first search removes its marks.",
    },
    Words {
        cause: GoalAsRoof,
        name: Some("goal-as-roof"),
        certain: "your program misses the routes that go above floor B.",
        advice: "Usual reason: a move is compared with B, and not with N.",
    },
    Words {
        cause: FloorBounds,
        name: Some("floor-bounds"),
        certain: "your program leaves out a floor at the end of the building.",
        advice: "Usual reason: `< n` in place of `<= n`, or `> 1` in place of `>= 1`.",
    },
    Words {
        cause: IndexShift,
        name: Some("index-shift"),
        certain: "your program gives each floor the K of the floor above it.",
        advice: "Usual reason: K is stored from index 0, but floors count from 1.",
    },
    Words {
        cause: MissingDirection,
        name: Some("missing-direction"),
        certain: "your program does not move in every direction.",
        advice: "Usual reasons: a direction is left out; the test for it is never true.",
    },
    Words {
        cause: TwoWay,
        name: Some("two-way"),
        certain: "your program can also make a move backwards.",
        advice: "A button leads only one way. Usual reason: each edge is added in both directions.",
    },
    Words {
        cause: BackByValue,
        name: Some("back-by-value"),
        certain: "your program never enters a cell with the same number as the one that it just left.",
        advice: "Two cells may have one number. Tell the step back by its place or its direction.",
    },
    Words {
        cause: StepBack,
        name: Some("step-back"),
        certain: "your program steps straight back into the cell that it just left.",
        advice: "The rules forbid that move, so skip it.",
    },
    Words {
        cause: CellMarks,
        name: Some("cell-marks"),
        certain: "your program enters each cell only once, but a route may need a cell twice.",
        advice: "Mark a cell together with the direction of arrival.",
    },
    Words {
        cause: FirstArrival,
        name: Some("first-arrival"),
        certain: "your program gives up if it cannot enter T at its first arrival in the last cell.",
        advice: "A later arrival may have another sum, so go on searching.",
    },
    Words {
        cause: UncheckedExit,
        name: Some("unchecked-exit"),
        certain: "your program enters T whatever the sum is.",
        advice: "T must divide the sum of the last two numbers, like any cell.",
    },
    Words {
        cause: ReversedDivision,
        name: Some("reversed-division"),
        certain: "your program divides the wrong way round.",
        advice: "Test `sum % next == 0`, not `next % sum == 0`.",
    },
    Words {
        cause: OffByOne,
        name: Some("off-by-one"),
        certain: "your program's count is off by the same amount on every route.",
        advice: "Usual reasons: it starts at the wrong value; it misses the first or the last move.",
    },
    Words {
        cause: NoRouteWord,
        name: Some("no-route-word"),
        certain: "your program prints the wrong thing when there is no route.",
        advice: "Usual reasons: it prints its \"infinity\" or its first value; the word is misspelt.",
    },
    Words {
        cause: SameFloor,
        name: Some("same-floor"),
        certain: "your program does not always print 0 when A = B.",
        advice: "Test for that before you search.",
    },
    Words {
        cause: NotShortest,
        name: Some("not-shortest"),
        certain: "your program finds a route, but not always the shortest.",
        advice: "Usual reasons: a depth-first search; a distance that is overwritten; going on \
                 after the goal.",
    },
    Words {
        cause: MemoryError,
        name: Some("memory-error"),
        certain: "your program reaches outside an array or a container.",
        advice: "Usual reasons: an index is unchecked, checked too late or unset; an array is too \
                 short; a queue overflows because a state enters it many times.",
    },
    Words {
        cause: Undefined,
        name: None,
        certain: "your program has undefined behaviour, which can give any result. Fix that first.",
        advice: "",
    },
    Words {
        cause: Unstable,
        name: None,
        certain: "your program is not deterministic: the same input gives different results.",
        advice: "Usual reason: a variable or an array is read while it is still unset.",
    },
    Words {
        cause: StaleState,
        name: Some("stale-state"),
        certain: "what your program does with a case depends on the cases that came before.",
        advice: "Usual reasons: the marks, the queue, the walls or a counter is not cleared for each case; \
                 a move leaves the board, and finds the numbers of a larger case there.",
    },
    Words {
        cause: BetweenCases,
        name: None,
        certain: "each of these cases passes alone, so look at what happens between two cases.",
        advice: "Usual reasons: something is not cleared, or memory is not freed; a case is not read \
                 to its end; a move leaves the board, and finds the numbers of a larger case there.",
    },
    Words {
        cause: LateOnTiny,
        name: None,
        certain: "your program is out of time even on this tiny input.",
        advice: "Usual reasons: a loop never ends, as when the queue is not popped; it fills a huge \
                 table, whatever N is.",
    },
    Words {
        cause: RunsOut,
        name: None,
        certain: "No known cause fits. Your program needs too much time, memory or output for this input.",
        advice: "Usual reasons: a state enters the queue many times; a table is far larger than N needs; a \
                 loop does not end.",
    },
    Words {
        cause: Crashes,
        name: None,
        certain: "No known cause fits. Your program stops with an error on this input.",
        advice: "Usual reasons: an index is out of bounds; it reads more than the input has; `scanf` lacks \
                 a `&`; it divides by zero.",
    },
    Words { cause: Unknown, name: None, certain: "No known cause fits this input.", advice: "" },
];

#[test]
fn the_manuals_and_the_test_programs_have_every_name_and_no_other() {
    use std::collections::BTreeSet;

    let names: BTreeSet<_> = WORDS.iter().filter_map(|words| words.name).collect();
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
