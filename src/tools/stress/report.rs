//! What `stress` tells a person about a failure. It fits a screen.

use std::iter::once;

use itertools::{Itertools, chain};

use super::coverage::Coverage;
use crate::tools::cause::{Cause, Diagnosis, Excuse};
use crate::tools::runner::{Job, RIGHT_BUT_UNDEFINED, Run, Subject, Terms, Verdict, lines};
use crate::tools::text::{WIDTH, abridge, count, excerpt, indent, seconds, wrap};

/// The lines of a report, leaving ten for the headline, notes and the command to run again.
const MOST_LINES: usize = 60;
const MOST_INPUT_LINES: usize = 24;
const FEW_INPUT_LINES: usize = 3;
const MOST_LEVELS: usize = 12;
/// An output is shown beside the expected one up to this many lines, each of this width.
const SHORT_OUTPUT: (usize, usize) = (12, 60);

pub struct Report {
    pub headline: String,
    /// Whether the input is short enough to stand between the headline and the body.
    pub shows_input: bool,
    pub body: Vec<String>,
}

impl Report {
    /// The whole of it, with its `input`. A long input comes first, and scrolls away.
    pub fn text(&self, input: &[u8]) -> String {
        let input = String::from_utf8_lossy(input);
        let mut start = [&self.headline, input.trim_end()];
        if !self.shows_input {
            start.reverse();
        }
        format!("{}\n\n{}", start.join("\n\n"), self.body.join("\n"))
    }

    /// Likewise, but an input that would not fit the screen is left out.
    pub fn short_text(&self, input: &[u8]) -> String {
        if self.shows_input || lines(input).count() <= FEW_INPUT_LINES {
            return self.text(input);
        }
        format!(
            "{}; `liftmaze stress` shows such an input\n\n{}",
            self.headline,
            self.body.join("\n")
        )
    }
}

/// Other text has `taken` some lines of the screen.
pub fn report(
    diagnosis: &Diagnosis,
    coverage: &Coverage,
    subject: &Subject,
    seed: u64,
    taken: usize,
) -> Report {
    let Diagnosis { failure: run, findings, excuse, .. } = diagnosis;
    let terms = &subject.terms;
    let fault = run.fault.iter().flat_map(|fault| fault.lines()).collect();
    let warnings = subject.runner.warnings().to_vec();
    let causes = findings.iter().map(|finding| finding.lines());
    let past = excuse.as_ref().map_or(Vec::new(), |excuse| excused(excuse, coverage, seed));
    let is_unknown = findings.iter().any(|finding| finding.cause == Cause::Unknown);
    let search = if is_unknown { right_search(run, terms) } else { Vec::new() };
    let sections = chain!([ending(run), output(run), stderr(run), fault, warnings], causes, [past]);
    let sections = sections.filter(|lines| !lines.is_empty());
    let mut body =
        sections.flat_map(|lines| lines.into_iter().chain([String::new()])).collect_vec();

    let room = MOST_LINES.saturating_sub(taken + body.len() + search.len());
    let input_lines = lines(&run.job.input).count();
    let is_narrow = lines(&run.job.input).all(|line| line.len() <= WIDTH);
    let shows_input = is_narrow && input_lines <= MOST_INPUT_LINES.min(room);
    if !findings
        .iter()
        .any(|finding| matches!(finding.cause, Cause::IgnoresStdin | Cause::UnusedFiles))
    {
        body.extend(route(run, terms, if shows_input { room - input_lines } else { room }));
    }

    body.extend(search);

    let mut headline = format!("{} on {}", run.verdict, count(run.job.cases.len(), "case"));
    if !shows_input {
        headline += &format!(" with N up to {}", run.job.largest());
    }
    if coverage.before_failure > 0 {
        headline += &format!(", after {} passed", coverage.before_failure);
    }
    Report { headline, shows_input, body }
}

fn excused(excuse: &Excuse, coverage: &Coverage, seed: u64) -> Vec<String> {
    let changes = &excuse.changes;
    wrap(&match excuse.is_enough {
        true if coverage.is_unclear => {
            "It is not always clear which of its numbers is the answer. So \
            mend that first, and run this again."
                .to_owned()
        }
        true => format!(
            "Apart from that, its answers are right: {changes}, there is {}",
            coverage.headline(seed)
        ),
        false => format!("To look past its reading and printing, it was judged {changes}."),
    })
}

fn ending(run: &Run) -> Vec<String> {
    let mut lines = run.trouble().map(|it| wrap(&it)).unwrap_or_default();
    if run.verdict == Verdict::TimeLimit && run.job.cases.len() > 1 && !run.outcome.has_waited() {
        // There is no limit for several cases, only our allowance.
        lines = vec![format!("it was stopped after {}", seconds(run.outcome.time()))];
    } else if run.verdict == Verdict::UndefinedBehaviour {
        lines.extend(wrap(RIGHT_BUT_UNDEFINED));
    }
    lines
}

fn stderr(run: &Run) -> Vec<String> {
    let lines = run.stderr();
    let title = (!lines.is_empty()).then(|| "stderr:".to_owned());
    title.into_iter().chain(indent(lines)).collect()
}

/// The output beside the expected one. After a crash or a stop, output may be missing only because
/// it was never flushed, so nothing is said of it.
fn output(run: &Run) -> Vec<String> {
    let Job { cases, expected, .. } = &run.job;
    let (Verdict::WrongAnswer, Some(mismatch)) = (run.verdict, &run.mismatch) else {
        return Vec::new();
    };
    let got = &run.outcome.stdout;
    let place = if mismatch.index < cases.len() { "case" } else { "output line" };
    let mut shown = wrap(&format!("{place} {}: {}", mismatch.index + 1, mismatch.first()));
    let is_short = |text| {
        lines(text).count() <= SHORT_OUTPUT.0 && lines(text).all(|it| it.len() <= SHORT_OUTPUT.1)
    };
    if lines(got).count().max(cases.len()) <= 1 && is_short(got) {
        // The first line has said it all.
    } else if is_short(got) && is_short(expected) {
        let pairs = lines(expected).zip_longest(lines(got)).map(|pair| pair.or(b"", b""));
        let pairs = once((&b"expected"[..], &b"your output"[..])).chain(pairs);
        let rows =
            pairs.map(|(a, b)| format!("{:12}  {}", excerpt(a, 20), excerpt(b, SHORT_OUTPUT.1)));
        shown.extend(indent(rows));
    } else {
        shown.push("your output:".to_owned());
        shown.extend(indent(abridge(&String::from_utf8_lossy(got), 5, 4)));
    }
    shown
}

/// Something to compare with, for a student whose mistake we cannot name.
fn right_search(run: &Run, terms: &Terms) -> Vec<String> {
    let index = run.first_wrong_case();
    let levels = terms.problem.levels(&run.job.cases[index]);
    // The first level is only the start.
    let Some(levels) = levels.filter(|levels| levels.lines.len() > 1) else { return Vec::new() };
    let title =
        format!("The right search of case {}, level by level. {}", index + 1, levels.legend);
    let levels = indent(abridge(&levels.lines.join("\n"), MOST_LEVELS - 3, 2)).collect();
    let advice = "Make your program print the distance that it finds for each state, to stderr. Run it on \
                  this input, and compare its distances with these.";
    [wrap(&title), levels, wrap(advice), vec![String::new()]].concat()
}

/// The right route for the case that was named, if its answer itself is wrong.
fn route(run: &Run, terms: &Terms, room: usize) -> Vec<String> {
    let cases = &run.job.cases;
    let Some(wrong) = &run.mismatch else { return Vec::new() };
    let (Some(got), Some(expected)) = (&wrong.got, &wrong.expected) else { return Vec::new() };
    let is_laid_out_well = run.finished() && wrong.got_lines == cases.len();
    let is_another_answer = terms.finder().is_answer(got) && !got.eq_ignore_ascii_case(expected);
    if run.verdict != Verdict::WrongAnswer || !is_laid_out_well || !is_another_answer {
        return Vec::new();
    }
    let explanation = terms.problem.explain(&cases[wrong.index]);
    let mut shown = explanation.lines();
    if shown.len() + 2 > room || shown.iter().any(|line| line.chars().count() > WIDTH - 2) {
        shown = vec![excerpt(explanation.brief().as_bytes(), WIDTH - 5)];
        shown.extend(
            explanation.enters_a_cell_twice.then(|| "The route enters a cell twice.".to_owned()),
        );
    }
    let title = if explanation.answer.is_some() {
        "The right route for"
    } else {
        "Why there is no route in"
    };
    let title = format!("{title} case {}:", wrong.index + 1);
    once(title).chain(indent(shown)).chain([String::new()]).collect()
}
