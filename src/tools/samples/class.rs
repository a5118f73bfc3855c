//! The table for a class: a row for each file.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use itertools::{Itertools, chain};
use unicode_width::UnicodeWidthStr;

use super::grade::{Detail, Grade, Grader};
use super::hand_ins::Entry;
use super::report::coloured;
use crate::tools::cause::Finding;
use crate::tools::runner::{Terms, Verdict};
use crate::tools::text::{list, path_name, wrap};

#[derive(Default)]
pub struct Table {
    pub has_failure: bool,
    pub has_unjudged_file: bool,
    /// The first source in which a slip could be the reason for a failure.
    pub to_fix: Option<(Terms, PathBuf)>,
}

/// A file that cannot be judged does not stop the others. `begin` gets the name of each in turn. The
/// `others` are no hand-ins, so they are only named.
pub fn table(
    grader: &mut Grader,
    entries: &[Entry],
    others: &[PathBuf],
    begin: &dyn Fn(&str),
) -> Result<Table> {
    let names = entries.iter().map(|entry| path_name(&entry.path)).collect_vec();
    let width = names.iter().map(|name| name.width()).max().unwrap_or(0);
    let print = grader.print;
    let mut table = Table::default();
    let mut blind_spots: BTreeMap<_, Vec<_>> = BTreeMap::new();
    let mut causes = Vec::new();
    for (Entry { path, obstacle, problem }, name) in entries.iter().zip(&names) {
        begin(name);
        let label = format!("{name}{}", " ".repeat(width + 2 - name.width()));
        let grade = match obstacle {
            Some(obstacle) => Err(obstacle.clone()),
            None => grader.grade_source(path, *problem).map_err(|error| format!("{error:#}")),
        };
        let grade = match grade {
            Ok(grade) => grade,
            Err(reason) => {
                print(&format!("{label}not judged: {}", reason.lines().join(". ")))?;
                table.has_unjudged_file = true;
                continue;
            }
        };
        if grader.detail == Detail::Counts {
            print(&(label + &grade.counts()))?;
        } else {
            let notes = grade.notes.iter().flat_map(|note| wrap(&format!("note: {note}")));
            print(&chain!([label + &score_and_reason(&grade)], notes).join("\n    "))?;
            if let Some(blind_spot) = grade.blind_spot {
                blind_spots.entry(blind_spot).or_default().push(name);
            }
        }
        table.has_failure |= !grade.passed();
        table.to_fix = table.to_fix.or(grade.to_fix.map(|terms| (terms, path.clone())));
        causes.extend(grade.findings.iter().filter_map(|finding| finding.cause.name()).unique());
    }

    // These are about the compiler, so most programs share them.
    for (blind_spot, names) in blind_spots {
        let note = format!("note for {}: {blind_spot}", list(names.iter()));
        print(&format!("\n{}", wrap(&note).join("\n")))?;
    }
    if !others.is_empty() {
        let line = format!("Not hand-ins: {}", others.iter().map(|it| path_name(it)).join(", "));
        match grader.detail {
            Detail::Counts => (grader.warn)(line),
            _ => print(&format!("\n{line}"))?,
        }
    }
    if !causes.is_empty() {
        print(&tally(causes))?;
    }
    Ok(table)
}

/// "17/20  WA  cause[goal-as-roof]", or with several verdicts "17/20  WA 2, TLE 1  cause[...]".
fn score_and_reason(grade: &Grade) -> String {
    let score = grade.score();
    let Some(what_failed) = &grade.failure else {
        return format!("{score}  {}", coloured(Verdict::Accepted, 0));
    };
    let verdicts = match &grade.failed_verdicts()[..] {
        [(verdict, _)] => coloured(*verdict, 3),
        several => {
            let each =
                several.iter().map(|(verdict, files)| format!("{} {files}", coloured(*verdict, 0)));
            each.format(", ").to_string() + " "
        }
    };
    let causes = grade.findings.iter().filter_map(Finding::brief).join(", ");
    format!("{score}  {verdicts} {}", if causes.is_empty() { what_failed } else { &causes })
}

/// How many programs have each cause, the commonest first.
fn tally(causes: Vec<&str>) -> String {
    let counts = causes.into_iter().counts().into_iter();
    let counts = counts.sorted_by_key(|&(name, programs)| (Reverse(programs), name));
    let lines = counts.map(|(name, programs)| format!("{programs:4}  {name}")).join("\n");
    format!("\nHow many programs have each cause:\n{lines}")
}
