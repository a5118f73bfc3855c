//! What `stress` tells a person. A failure's report fits a screen.

use std::iter::once;

use itertools::Itertools;

use super::Finding;
use super::hunt::Coverage;
use crate::cause::IGNORES_STDIN;
use crate::cause::layout::Reader;
use crate::runner::compare::lines;
use crate::runner::fault::RIGHT_BUT_UNDEFINED;
use crate::runner::process::Ending;
use crate::runner::run::Terms;
use crate::runner::subject::Trial;
use crate::runner::verdict::Verdict;
use crate::solver::bfs::Bfs;
use crate::text::{WIDTH, abridge, count, excerpt, indent, megabytes, seconds, wrap};

/// The lines of a report, leaving a few for the command to run again and for notes.
const MOST_LINES: usize = 64;
const MOST_INPUT_LINES: usize = 24;
/// An output is shown beside the expected one up to this many lines, each of this width.
const SHORT_OUTPUT: (usize, usize) = (12, 60);

pub struct Report {
    pub headline: String,
    /// Whether the input is short enough to stand between the headline and the body.
    pub shows_input: bool,
    pub body: Vec<String>,
}

/// What a hunt without a failure has covered.
pub fn covered(coverage: &Coverage, seed: u64) -> String {
    let Coverage { cases, largest, slowest: (time, batch), memory, .. } = *coverage;
    let mut text = format!(
        "no failure in {} (seed {seed})\nlargest N: {largest}; slowest run: {} for {}; peak memory: {}",
        count(cases, "case"),
        seconds(time),
        count(batch, "case"),
        megabytes(memory)
    );
    if coverage.out_of_time {
        text += "\nThe time ran out, which cut the search short. Pass --cases to search longer.";
    }
    if let Some(cases) = coverage.too_large_together {
        text += &format!("\nnote: {cases} cases in one run broke the memory limit; fewer did not");
    }
    if let Some(fault) = &coverage.fault {
        text += &format!(
            "\nnote: the answers are right, but a sanitizer wrote to stderr:\n{}",
            fault.lines().join("\n")
        );
    }
    text
}

pub fn report(finding: &Finding, coverage: &Coverage, terms: &Terms) -> Report {
    let Finding { trial, contradiction, diagnosis } = finding;
    let (run, input_lines) = (&trial.run, trial.input.lines().count());
    let shows_input =
        input_lines <= MOST_INPUT_LINES && trial.input.lines().all(|it| it.len() <= WIDTH);
    let mut headline = format!("{} on {}", run.verdict, count(trial.cases.len(), "case"));
    if !shows_input {
        headline += &format!(" with N up to {}, printed on stdout", trial.largest());
    }
    if coverage.cases > 0 {
        headline += &format!(", after {} passed", coverage.cases);
    }

    let mut ending = Vec::from_iter(run.trouble());
    if run.verdict == Verdict::TimeLimit && run.finished() {
        ending.push("That is near the limit, so it may pass on a faster machine.".to_owned());
    } else if run.verdict == Verdict::UndefinedBehaviour {
        ending.extend(wrap(RIGHT_BUT_UNDEFINED));
    }
    ending.extend(contradiction.iter().flat_map(|verdict| {
        wrap(&format!("The program is not deterministic: on the same input, another run went differently ({verdict})."))
    }));
    let stderr = run.stderr();
    let stderr =
        (!stderr.is_empty()).then(|| once("stderr:".to_owned()).chain(indent(stderr)).collect());
    let sections: [Vec<String>; 5] = [
        ending,
        output(trial),
        stderr.unwrap_or_default(),
        run.fault.iter().flat_map(|fault| fault.lines()).collect(),
        diagnosis.lines(),
    ];
    let sections = sections.into_iter().filter(|lines| !lines.is_empty());
    let mut body =
        sections.flat_map(|lines| lines.into_iter().chain([String::new()])).collect_vec();

    let used = 4 + body.len() + if shows_input { input_lines } else { 0 };
    if !diagnosis.names(&IGNORES_STDIN) {
        body.extend(route(trial, terms, MOST_LINES.saturating_sub(used)));
    }
    Report { headline, shows_input: shows_input && used <= MOST_LINES, body }
}

/// The output beside the expected one. After a crash or a stop, output may be missing only because
/// it was never flushed, so nothing is said of it.
fn output(Trial { run, expected, cases, .. }: &Trial) -> Vec<String> {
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
    shown.extend(mismatch.letter_case());
    shown
}

/// The right route for the case that was named, if its answer itself is wrong.
fn route(Trial { run, cases, .. }: &Trial, terms: &Terms, room: usize) -> Vec<String> {
    let reader = Reader::new(&terms.no_route);
    let wrong = run.mismatch.as_ref().filter(|wrong| {
        let got = wrong.got.as_deref().filter(|got| reader.is_answer(got));
        let differs =
            |got: &str| wrong.expected.as_ref().is_some_and(|it| !it.eq_ignore_ascii_case(got));
        wrong.got_lines == cases.len() && got.is_some_and(differs)
    });
    let Some(wrong) = wrong
        .filter(|_| run.verdict == Verdict::WrongAnswer && run.outcome.ending == Ending::Finished)
    else {
        return Vec::new();
    };
    let (answer, mut account) = terms.problem.load(&cases[wrong.index]).describe(&mut Bfs::new());
    if account.len() + 2 > room || account.iter().any(|line| line.chars().count() > WIDTH - 2) {
        // The first line is the route itself, or the reason that there is none.
        let mut steps = account[0].split(" → ").collect_vec();
        if steps.len() > 10 {
            steps.splice(5..steps.len() - 4, ["..."]);
        }
        account = vec![excerpt(steps.join(" → ").as_bytes(), WIDTH - 5)];
    }
    let title = if answer.is_some() { "The right route for" } else { "Why there is no route in" };
    let title = format!("{title} case {}:", wrong.index + 1);
    once(title).chain(indent(account)).chain([String::new()]).collect()
}
