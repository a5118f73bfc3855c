//! The table for a class: a row for each file.

use std::cmp::Reverse;
use std::path::PathBuf;

use anyhow::Result;
use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::grade::{Detail, Grade, Grader};
use super::hand_ins::Entry;
use super::report::coloured;
use crate::tools::cause::Finding;
use crate::tools::problem::Problem;
use crate::tools::runner::Verdict;
use crate::tools::text::{path_name, wrap};

#[derive(Default)]
pub struct Table {
    pub has_failure: bool,
    pub has_unjudged_file: bool,
    /// The first source in which a slip could be the reason for a failure.
    pub to_fix: Option<(&'static dyn Problem, PathBuf)>,
}

/// A file that cannot be judged does not stop the others. `begin` gets the name of each in turn.
pub fn table(grader: &mut Grader, entries: &[Entry], begin: &dyn Fn(&str)) -> Result<Table> {
    let names = entries.iter().map(|entry| path_name(&entry.path)).collect_vec();
    let width = names.iter().map(|name| name.width()).max().unwrap_or(0);
    let mut table = Table::default();
    let mut causes = Vec::new();
    for (Entry { path, obstacle }, name) in entries.iter().zip(&names) {
        begin(name);
        let grade = match obstacle {
            Some(obstacle) => Err(obstacle.clone()),
            None => grader.grade_source(path).map_err(|error| format!("{error:#}")),
        };
        let result = match &grade {
            Err(reason) => format!("not judged: {}", reason.lines().join(". ")),
            Ok(grade) if grader.detail == Detail::Counts => grade.counts(),
            Ok(grade) => score_and_reason(grade),
        };
        (grader.print)(&format!("{name}{}{result}", " ".repeat(width + 2 - name.width())))?;

        let Ok(grade) = grade else {
            table.has_unjudged_file = true;
            continue;
        };
        table.has_failure |= !grade.passed();
        table.to_fix = table.to_fix.or(grade.to_fix.map(|problem| (problem, path.clone())));
        causes.extend(grade.findings.iter().filter_map(|finding| finding.cause.name()).unique());
    }
    if !causes.is_empty() {
        (grader.print)(&tally(causes))?;
    }
    Ok(table)
}

/// "17/20  WA  cause[goal-as-roof]", with any notes below it.
fn score_and_reason(grade: &Grade) -> String {
    let mut row = match &grade.failure {
        None => format!("{}  {}", grade.score(), coloured(Verdict::Accepted, 0)),
        Some((verdict, what_failed)) => {
            let causes = grade.findings.iter().filter_map(Finding::brief).join(", ");
            let reason = if causes.is_empty() { what_failed } else { &causes };
            format!("{}  {} {reason}", grade.score(), coloured(*verdict, 3))
        }
    };
    for line in grade.notes.iter().flat_map(|note| wrap(&format!("note: {note}"))) {
        row += &format!("\n    {line}");
    }
    row
}

/// How many programs have each cause, the commonest first.
fn tally(causes: Vec<&str>) -> String {
    let counts = causes.into_iter().counts().into_iter();
    let counts = counts.sorted_by_key(|&(name, programs)| (Reverse(programs), name));
    let lines = counts.map(|(name, programs)| format!("{programs:4}  {name}")).join("\n");
    format!("\nHow many programs have each cause:\n{lines}")
}
