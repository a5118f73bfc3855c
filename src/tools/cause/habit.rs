//! How a program reads its input and prints its answers. The problem's examples are enough to tell,
//! and they tell even if the answers are wrong.

use anyhow::Result;
use itertools::Itertools;

use super::Evidence;
use super::lab::{Lab, ran_out};
use crate::tools::problem::case::Case;
use crate::tools::problem::judge::JUDGES;
use crate::tools::process::Ending;
use crate::tools::runner::compare::lines;
use crate::tools::runner::fault::Kind;
use crate::tools::runner::layout::Reader;
use crate::tools::runner::subject::Trial;
use crate::tools::runner::terms::Manner;
use crate::tools::text::list;
use crate::tools::timing;

type Found = Result<Option<Evidence>>;

/// An unset variable can make one run go any way, so some experiments are repeated. There are at
/// least two rounds, and more for a quick program.
fn rounds<'a>(lab: &'a Lab, most: usize) -> impl Iterator<Item = usize> + 'a {
    let until = lab.subject.now() + timing::REPEATS;
    (0..most).take_while(move |&round| round < 2 || lab.subject.now() < until)
}

fn excuse(text: impl Into<String>, manner: Manner) -> Evidence {
    Evidence { excuse: Some(manner), ..Evidence::of(text) }
}

/// Whether the run came to its end with one answer for each case, in some layout.
fn answers_all(lab: &Lab, trial: &Trial) -> bool {
    let answers = lab.subject.reader().answers(trial.stdout(), trial.cases.len());
    trial.run.did_not_crash() && answers.is_some()
}

pub fn ignores_stdin(lab: &Lab) -> Found {
    // One that opens /dev/stdin leaves no trace on our stdin, but it does depend on the input.
    let no_input = Manner { closing_zero: false, ..lab.manner() };
    for _ in rounds(lab, 50).take_while(|_| !lab.failure.run.outcome.read_stdin) {
        let (given, empty) = (lab.alone(&lab.examples[0])?, lab.probe(no_input, &[])?);
        let ending = &given.run.outcome.ending;
        // A program can crash or hang before it reads, for many other reasons.
        let got_past_reading = given.run.did_not_crash()
            || *ending == Ending::Flooded
            || given.run.sign_of(Kind::NoFile).is_some();
        let is_alike = *ending == empty.run.outcome.ending
            && given.stdout().iter().take(999).eq(empty.stdout().iter().take(999));
        if got_past_reading && is_alike && !given.run.outcome.read_stdin {
            let trial = Some(given).filter(|given| given.run.mismatch.is_some());
            return Ok(Some(Evidence { trial, ..Evidence::of("It does the same with no input.") }));
        }
    }
    Ok(None)
}

pub fn writes_a_file(lab: &Lab) -> Found {
    let file = lab.failure.run.wrote.as_ref();
    Ok(file.map(|file| Evidence::of(format!("It printed nothing, and wrote {file}."))))
}

pub fn blank_line(lab: &Lab) -> Found {
    let (other, cases) = (Manner { blank_lines: false, ..lab.manner() }, lab.examples_for_a_run());
    works_only_in(lab, other, cases, "Without the blank lines, it answers every case and stops.")
}

pub fn past_zero(lab: &Lab) -> Found {
    let other = Manner { closing_zero: false, ..lab.manner() };
    works_only_in(lab, other, &lab.examples[..1], "Without the `0`, it answers and stops.")
}

pub fn needs_zero(lab: &Lab) -> Found {
    works_only_in(lab, Manner { closing_zero: true, ..lab.manner() }, &lab.examples[..1], "")
}

/// Whether the program answers `cases` when they are written in the `other` manner, and only then.
fn works_only_in(lab: &Lab, other: Manner, cases: &[Case], evidence: &str) -> Found {
    if lab.subject.with(other).terms.text(cases) == lab.subject.terms.text(cases) {
        return Ok(None);
    }
    for _ in rounds(lab, 10) {
        let changed = lab.probe(other, cases)?;
        if !answers_all(lab, &changed) {
            return Ok(None);
        }
        let usual = lab.probe(lab.manner(), cases)?;
        let more = usual.stdout().strip_prefix(changed.stdout()).unwrap_or_default();
        if answers_all(lab, &usual) && !lab.subject.reader().holds_an_answer(more) {
            return Ok(None);
        }
    }
    Ok(Some(excuse(evidence, other)))
}

pub fn exit_code(lab: &Lab) -> Found {
    let Trial { run, cases, .. } = lab.failure;
    let answers = lab.subject.reader().answers(&run.outcome.stdout, cases.len());
    let has_answered = answers.is_some() && !cases.is_empty() && run.fault.is_none();
    if !matches!(run.outcome.ending, Ending::Exited(_)) || !has_answered {
        return Ok(None);
    }
    // A program that misreads its input may also print an answer and then throw an exception. So
    // an exception is excused only if the examples get their right answers.
    let manner = Manner { any_exit_code: true, ..lab.manner() };
    let mut is_harmless = run.did_not_crash();
    for blank_lines in [true, false] {
        let lenient = Manner { blank_lines, any_layout: true, ..manner };
        is_harmless =
            is_harmless || lab.probe(lenient, lab.examples_for_a_run())?.run.mismatch.is_none();
    }
    Ok(is_harmless.then(|| excuse("", manner)))
}

pub fn one_case(lab: &Lab) -> Found {
    let [first, _, second] = &lab.examples;
    if lab.manner().single || ran_out(&lab.failure.run) {
        return Ok(None);
    }
    for pair in [[first.clone(), second.clone()], [second.clone(), first.clone()]] {
        let (alone, both) = (lab.alone(&pair[0])?, lab.probe(lab.manner(), &pair)?);
        if !answers_all(lab, &alone) || !both.run.did_not_crash() || both.stdout() != alone.stdout()
        {
            return Ok(None);
        }
    }
    let judges = |single: bool| {
        let hosts = JUDGES.iter().filter(|judge| judge.problem == lab.subject.terms.problem.name);
        list(hosts.filter(|judge| judge.single == single).map(|judge| judge.title))
    };
    let mut text = format!("Given two cases, it answers one. {} sends many.", judges(false));
    if !judges(true).is_empty() {
        text += &format!(" {} send only one; for those, pass --single.", judges(true));
    }
    Ok(Some(excuse(text, Manner { single: true, ..lab.manner() })))
}

pub fn output_format(lab: &Lab) -> Found {
    if ran_out(&lab.failure.run) {
        return Ok(None);
    }
    let (reader, manner) = (lab.subject.reader(), Manner { any_layout: true, ..lab.manner() });
    let alone: Vec<Trial> = lab.examples.iter().map(|case| lab.alone(case)).try_collect()?;
    let together =
        if manner.single { alone[0].clone() } else { lab.probe(lab.manner(), &lab.examples)? };

    let is_untidy = |trial: &&Trial| {
        let answers = reader.answers(trial.stdout(), lines(&trial.expected).count());
        trial.run.did_not_crash() && answers.is_some_and(|it| !Reader::is_tidy(trial.stdout(), &it))
    };
    let apart = alone.iter().flat_map(|trial| trial.stdout()).copied().collect_vec();
    let Trial { expected, run, .. } = lab.failure;
    let is_glued = (!answers_all(lab, &together)
        && alone.iter().all(|trial| answers_all(lab, trial))
        && together.stdout() == apart)
        || (run.mismatch.as_ref().is_some_and(|it| it.got_lines < lines(expected).count())
            && lines(&run.outcome.stdout).flatten().eq(lines(expected).flatten()));
    // Extra lines that are plain numbers may be wrong answers, unless the last is always right.
    let ends_rightly = |trial: &Trial| {
        lines(trial.stdout()).count() > 1
            && lines(trial.stdout()).last() == lines(&trial.expected).last()
    };
    let text = match [lab.failure, &together].into_iter().chain(&alone).find(is_untidy) {
        _ if is_glued => "Its answers run together. End each one with a newline.",
        Some(trial) => untidiness(&reader, trial.stdout()),
        None if alone.iter().all(ends_rightly) => "It prints other numbers before the answer.",
        None => return Ok(None),
    };
    // If we cannot find the answers among several cases, we still can with one case a run.
    let single = manner.single || !(is_glued || answers_all(lab, &together));
    Ok(Some(excuse(text, Manner { single, ..manner })))
}

fn untidiness(reader: &Reader, output: &[u8]) -> &'static str {
    let is_answer = |text: &[u8]| reader.is_answer(&String::from_utf8_lossy(text));
    let mut words = output.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    if !words.all(is_answer) {
        "It prints other text too. Remove any prompts, labels and debug prints."
    } else if lines(output).any(|line| line.starts_with(b" ")) {
        "Its answers are padded with spaces. Usual reason: `%I64d`, which is for Windows only. \
         Write `%lld`."
    } else if lines(output).any(|line| line.is_empty()) {
        "It prints blank lines between the answers."
    } else if lines(output).all(is_answer) {
        "The word for no route is in the wrong letter case."
    } else {
        "It prints several numbers on one line."
    }
}
