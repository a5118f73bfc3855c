//! How a program reads its input and prints its answers. The problem's examples are enough to tell,
//! and they tell even if the answers are wrong.

use anyhow::Result;
use itertools::Itertools;

use super::finding::Finding;
use super::lab::{Lab, traced};
use super::words::Cause::{self, *};
use crate::tools::compile::Place;
use crate::tools::language::Language;
use crate::tools::problem::Case;
use crate::tools::process::Ending;
use crate::tools::runner::{
    AnswerFinder, FaultKind, Run, Subject, Terms, lines, with_last_tabs_shown,
};
use crate::tools::text::{excerpt, list, printable, shell};

const FOLLOWED: &str = "Another line follows the answer. Remove what prints it.";

const ONE_CASE_A_RUN: &str = "with one case a run";

/// Every habit, in the order in which we look for them.
const HABITS: [HabitDetector; 7] = [
    HabitDetector {
        cause: BlankLine,
        question: "Does it work only without blank lines?",
        detect: blank_line,
        may_be_a_slip: false,
    },
    HabitDetector {
        cause: PastZero,
        question: "Does it work only without the closing `0`?",
        detect: past_zero,
        may_be_a_slip: false,
    },
    HabitDetector {
        cause: NeedsZero,
        question: "Does it work only with a closing `0`?",
        detect: needs_zero,
        may_be_a_slip: false,
    },
    HabitDetector {
        cause: ExitCode,
        question: "Does it answer, and then exit with another code than 0?",
        detect: exit_code,
        may_be_a_slip: true,
    },
    HabitDetector {
        cause: OneCase,
        question: "Does it answer only the first of two cases?",
        detect: one_case,
        may_be_a_slip: false,
    },
    HabitDetector {
        cause: OutputFormat,
        question: "Does it print its answers in another form?",
        detect: output_format,
        may_be_a_slip: false,
    },
    HabitDetector {
        cause: OutOfOrder,
        question: "Does it print its answers in another order?",
        detect: out_of_order,
        may_be_a_slip: false,
    },
];

struct HabitDetector {
    cause: Cause,
    /// What `detect` asks, in the words of the trace.
    question: &'static str,
    /// It is given the cause, for its finding.
    detect: fn(&Lab, Cause) -> Result<Option<Habit>>,
    may_be_a_slip: bool,
}

/// A habit that a program has.
pub struct Habit {
    pub finding: Finding,
    /// Terms under which it does no harm, and in words how they differ.
    pub terms: Terms,
    pub change: &'static str,
}

/// The first habit that fits and is not yet `known`.
pub fn new_habit(subject: &Subject, failure: &Run, known: &[Habit]) -> Result<Option<Habit>> {
    let lab = &Lab::new(subject, failure);
    for HabitDetector { cause, question, detect, .. } in HABITS {
        let is_known = known.iter().any(|habit| habit.finding.cause == cause);
        if !is_known && let Some(habit) = traced(question, detect(lab, cause)?) {
            return Ok(Some(habit));
        }
    }
    Ok(None)
}

/// Whether `cause` is a habit that no small edit mends.
pub fn needs_new_code(cause: Cause) -> bool {
    cause == UnusedFiles || HABITS.iter().any(|habit| habit.cause == cause && !habit.may_be_a_slip)
}

/// Whether the run came to its end with one answer for each case, in some layout.
fn answers_all(lab: &Lab, run: &Run) -> bool {
    run.did_not_crash()
        && lab.subject.terms.finder().answers(run.stdout(), run.job.cases.len()).is_some()
}

/// A failing run in which the program read nothing. One that opens `/dev/stdin` also seems to read
/// nothing, so we check that the input makes no difference.
pub fn ignores_stdin(lab: &Lab) -> Result<Option<Run>> {
    for _ in lab.rounds(2..=50).take_while(|_| !lab.failure.outcome.read_stdin) {
        let given = lab.alone(&lab.examples[0])?;
        let empty = lab.probe(&Terms { closing_zero: false, ..lab.terms() }, &[])?;
        let ending = &given.outcome.ending;
        // A program can crash or hang before it reads, for many other reasons.
        let got_past_reading = given.did_not_crash()
            || *ending == Ending::Flooded
            || given.sign_of(FaultKind::NoFile).is_some();
        let is_alike = *ending == empty.outcome.ending
            && given.stdout().iter().take(999).eq(empty.stdout().iter().take(999));
        if got_past_reading && is_alike && !given.outcome.read_stdin {
            return Ok(Some(if given.mismatch.is_some() { given } else { lab.failure.clone() }));
        }
    }
    Ok(None)
}

fn blank_line(lab: &Lab, cause: Cause) -> Result<Option<Habit>> {
    let terms = Terms { blank_lines: false, ..lab.terms() };
    let fits = works_only_in(lab, &terms, lab.examples_for_a_run())?;
    let finding = Finding::new(cause, "Without the blank lines, it answers every case and stops.");
    Ok(fits.then_some(Habit { finding, terms, change: "without the blank lines" }))
}

fn past_zero(lab: &Lab, cause: Cause) -> Result<Option<Habit>> {
    let terms = Terms { closing_zero: false, ..lab.terms() };
    let fits = works_only_in(lab, &terms, &lab.examples[..1])?;
    let finding = Finding::new(cause, "Without the `0`, it answers and stops.");
    Ok(fits.then_some(Habit { finding, terms, change: "without the closing `0`" }))
}

fn needs_zero(lab: &Lab, cause: Cause) -> Result<Option<Habit>> {
    let terms = Terms { closing_zero: true, ..lab.terms() };
    let fits = works_only_in(lab, &terms, &lab.examples[..1])?;
    let finding = Finding::new(cause, "");
    Ok(fits.then_some(Habit { finding, terms, change: "with a closing `0`" }))
}

/// Whether the program answers `cases` when they are written by the `other` terms, and only then.
fn works_only_in(lab: &Lab, other: &Terms, cases: &[Case]) -> Result<bool> {
    if other.text(cases) == lab.subject.terms.text(cases) {
        return Ok(false);
    }
    for _ in lab.rounds(2..=10) {
        let changed = lab.probe(other, cases)?;
        if !answers_all(lab, &changed) {
            return Ok(false);
        }
        let usual = lab.probe(&lab.terms(), cases)?;
        let more = usual.stdout().strip_prefix(changed.stdout()).unwrap_or_default();
        if answers_all(lab, &usual) && !lab.subject.terms.finder().holds_an_answer(more) {
            return Ok(false);
        }
    }
    Ok(true)
}

fn exit_code(lab: &Lab, cause: Cause) -> Result<Option<Habit>> {
    let run = lab.failure;
    let has_answered = || {
        let answers = lab.subject.terms.finder().answers(run.stdout(), run.job.answer_count());
        answers.is_some_and(|it| !it.is_empty())
    };
    if !matches!(run.outcome.ending, Ending::Exited(_)) || run.fault.is_some() || !has_answered() {
        return Ok(None);
    }
    // A program that misreads its input may also print an answer and then throw an exception. So
    // an exception is excused only if the examples get their right answers.
    let terms = Terms { any_exit_code: true, ..lab.terms() };
    let mut is_harmless = run.did_not_crash();
    for blank_lines in [true, false] {
        let lenient = Terms { blank_lines, any_layout: true, ..terms.clone() };
        is_harmless =
            is_harmless || lab.probe(&lenient, lab.examples_for_a_run())?.mismatch.is_none();
    }
    let finding = match run.threw {
        true => {
            Finding::new(cause, "").with_advice("Usual reason: it reads past the end of the input.")
        }
        false => Finding::new(cause, "").for_language(terms.language),
    };
    Ok(is_harmless.then_some(Habit { finding, terms, change: "with any exit code" }))
}

fn one_case(lab: &Lab, cause: Cause) -> Result<Option<Habit>> {
    let [first, _, second] = &lab.examples;
    if lab.terms().single || lab.failure.ran_out() {
        return Ok(None);
    }
    for pair in [[first.clone(), second.clone()], [second.clone(), first.clone()]] {
        let alone = lab.alone(&pair[0])?;
        let both = lab.probe(&lab.terms(), &pair)?;
        if !answers_all(lab, &alone) || !both.did_not_crash() || both.stdout() != alone.stdout() {
            return Ok(None);
        }
    }
    let judges = |single: bool| {
        let hosts = lab.subject.terms.problem.judges();
        list(hosts.filter(|judge| judge.single == single).map(|judge| judge.title))
    };
    let mut evidence = format!("Given two cases, it answers one. {} sends many.", judges(false));
    if !judges(true).is_empty() {
        evidence += &format!(" {} send only one; for those, pass --single.", judges(true));
    }
    let terms = Terms { single: true, ..lab.terms() };
    Ok(Some(Habit { finding: Finding::new(cause, evidence), terms, change: ONE_CASE_A_RUN }))
}

/// The lines of a run are those that its cases get alone, in another order.
fn out_of_order(lab: &Lab, cause: Cause) -> Result<Option<Habit>> {
    if !lab.failure.finished() {
        return Ok(None);
    }
    let alone = lab.each_alone(lab.failure)?;
    let in_order = alone.iter().flat_map(|run| lines(run.stdout())).collect_vec();
    let has_them_all =
        |run: &Run| lines(run.stdout()).sorted().eq(in_order.iter().copied().sorted());
    if !has_them_all(lab.failure) || lines(lab.failure.stdout()).eq(in_order.iter().copied()) {
        return Ok(None);
    }
    // Wrong answers could be the same lines by chance, but hardly with the cases reversed too.
    let reversed = lab.failure.job.cases.iter().rev().cloned().collect_vec();
    let fits = has_them_all(&lab.probe(&lab.terms(), &reversed)?);
    let terms = Terms { single: true, ..lab.terms() };
    let finding = Finding::new(cause, "").for_language(terms.language);
    Ok(fits.then_some(Habit { finding, terms, change: ONE_CASE_A_RUN }))
}

fn output_format(lab: &Lab, cause: Cause) -> Result<Option<Habit>> {
    if lab.failure.ran_out() {
        return Ok(None);
    }
    let terms = lab.terms();
    let alone: Vec<Run> = lab.examples.iter().map(|case| lab.alone(case)).try_collect()?;
    let together = if terms.single { alone[0].clone() } else { lab.probe(&terms, &lab.examples)? };

    let is_glued = lacks_newlines(lab, &alone, &together)
        || lacks_newlines(lab, &lab.each_alone(lab.failure)?, lab.failure);
    let how = if is_glued {
        Some("Its answers run together. End each one with a newline.".to_owned())
    } else {
        how_it_is_untidy(lab, &alone, &together)
    };
    let Some(how) = how else { return Ok(None) };
    // If we cannot find the answers among several cases, we still can with one case a run.
    let is_plain = !alone.iter().any(|run| has_untidy_answers(&terms.finder(), run));
    let can_read_a_batch = (is_glued && is_plain) || answers_all(lab, &together);
    let single = terms.single || !can_read_a_batch;
    let change = match single == terms.single {
        true => "with any layout and letter case",
        false => "with one case a run and with any layout and letter case",
    };
    let terms = Terms { single, any_layout: true, ..terms };
    Ok(Some(Habit { finding: Finding::new(cause, how), terms, change }))
}

/// `alone` and `together` are the runs on the examples.
fn how_it_is_untidy(lab: &Lab, alone: &[Run], together: &Run) -> Option<String> {
    let finder = lab.subject.terms.finder();
    let has_more_lines = |run: &Run| lines(run.stdout()).count() > 1;
    let is_followed = alone.iter().all(starts_with_the_answer) && alone.iter().any(has_more_lines);
    let mut runs = [lab.failure, together].into_iter().chain(alone);
    if let Some(run) = runs.find(|run| has_untidy_answers(&finder, run)) {
        let follows = is_followed.then(|| FOLLOWED.to_owned());
        let how = pause(lab, run).or(follows);
        return Some(how.unwrap_or_else(|| untidiness(&lab.subject.terms, run.stdout())));
    }
    // Extra lines that are plain numbers may be wrong answers, unless the last is always right.
    if alone.iter().all(ends_with_the_answer) {
        return Some("It prints other numbers before the answer.".into());
    }
    if lab.subject.terms.minds_tabs() && with_last_tabs_shown(lab.failure.stdout()).is_some() {
        return Some("It ends a line with a tab. This judge ignores only spaces there.".into());
    }
    None
}

fn has_untidy_answers(finder: &AnswerFinder, run: &Run) -> bool {
    let Some(answers) = finder.answers(run.stdout(), run.job.answer_count()) else { return false };
    run.did_not_crash() && !AnswerFinder::is_tidy(run.stdout(), &answers)
}

fn starts_with_the_answer(run: &Run) -> bool {
    lines(run.stdout()).next() == lines(&run.job.expected).next()
}

fn ends_with_the_answer(run: &Run) -> bool {
    let printed = lines(run.stdout());
    printed.clone().count() > 1 && printed.last() == lines(&run.job.expected).last()
}

/// Whether answers run into each other, as `3-11` does, in a run of the cases that also ran `alone`.
/// The later answers may differ, since the program may have other mistakes.
fn lacks_newlines(lab: &Lab, alone: &[Run], together: &Run) -> bool {
    let is_text = |byte: Option<&u8>| byte.is_some_and(|byte| !byte.is_ascii_whitespace());
    let mut rest = together.stdout();
    for run in alone.iter().take_while(|run| answers_all(lab, run)) {
        let Some(after) = rest.strip_prefix(run.stdout()) else { break };
        if is_text(run.stdout().last()) && is_text(after.first()) {
            return !answers_all(lab, together);
        }
        rest = after;
    }
    false
}

/// In every language, the message of `pause` ends in three dots. Without it, the call did no harm.
fn pause(lab: &Lab, run: &Run) -> Option<String> {
    let output = String::from_utf8_lossy(run.stdout());
    if !output.replace(' ', "").contains("...") {
        return None;
    }
    let Place { file, line, .. } = lab.subject.runner.source()?.pause()?;
    Some(format!(
        "Remove `system(\"pause\")` at {file}:{line}. On Windows it prints \"Press any key to continue\"."
    ))
}

fn untidiness(terms: &Terms, output: &[u8]) -> String {
    let finder = terms.finder();
    let is_answer = |text: &[u8]| finder.is_answer(&String::from_utf8_lossy(text));
    let mut words = output.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    if !words.all(is_answer) {
        "It prints other text too. Remove any prompts, labels and debug prints.".into()
    } else if lines(output).any(|line| line.starts_with(b" ")) {
        let mut words = "Its answers are padded with spaces.".to_owned();
        if terms.language.is_none_or(Language::is_c_or_cpp) {
            words += " Usual reason: `%I64d`, which is for Windows only. Write `%lld`.";
        }
        words
    } else if lines(output).any(|line| line.is_empty()) {
        "It prints blank lines between the answers.".into()
    } else if lines(output).all(is_answer) {
        let word = lines(output).find(|line| line.iter().any(u8::is_ascii_alphabetic));
        wrong_letter_case(terms, &excerpt(word.unwrap_or_default(), 40))
    } else {
        "It prints several numbers on one line.".into()
    }
}

fn wrong_letter_case(terms: &Terms, printed: &str) -> String {
    let right = printable(terms.no_route.trim());
    let mut words = format!(
        "The word for no route is in the wrong letter case. Print `{right}`, not `{printed}`."
    );
    if terms.judge.is_none() {
        words +=
            &format!(" If your judge wants yours, pass --unreachable={}", shell::word(printed));
    }
    words
}
