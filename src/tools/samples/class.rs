//! The table for a class: a row for each file.

use std::cmp::Reverse;
use std::path::PathBuf;

use anyhow::Result;
use itertools::{Itertools, chain};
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
    let mut rows = Rows { print: grader.print, waiting: Vec::new(), shared: None };
    let mut blind_spots = Vec::new();
    let mut causes = Vec::new();
    for (Entry { path, obstacle }, name) in entries.iter().zip(&names) {
        begin(name);
        let label = format!("{name}{}", " ".repeat(width + 2 - name.width()));
        let grade = match obstacle {
            Some(obstacle) => Err(obstacle.clone()),
            None => grader.grade_source(path).map_err(|error| format!("{error:#}")),
        };
        let grade = match grade {
            Ok(grade) => grade,
            Err(reason) => {
                rows.add(format!("{label}not judged: {}", reason.lines().join(". ")), None)?;
                table.has_unjudged_file = true;
                continue;
            }
        };
        if grader.detail == Detail::Counts {
            rows.add(label + &grade.counts(), None)?;
        } else {
            let notes = grade.was_built().then_some(&grade.notes[..]);
            rows.add(label + &score_and_reason(&grade), notes)?;
            blind_spots.extend(grade.blind_spot.map(String::from));
        }
        table.has_failure |= !grade.passed();
        table.to_fix = table.to_fix.or(grade.to_fix.map(|problem| (problem, path.clone())));
        causes.extend(grade.findings.iter().filter_map(|finding| finding.cause.name()).unique());
    }

    rows.flush()?;
    let notes = chain!(rows.shared.unwrap_or_default(), blind_spots).unique().collect_vec();
    if !notes.is_empty() {
        (grader.print)(&format!("\n{}", lines_of(notes.iter()).join("\n")))?;
    }
    if !causes.is_empty() {
        (grader.print)(&tally(causes))?;
    }
    Ok(table)
}

/// A note stands below its row, unless every program has it. So rows wait until that is known.
struct Rows<'a> {
    print: &'a dyn Fn(&str) -> Result<()>,
    waiting: Vec<(String, Vec<String>)>,
    /// The notes that every program so far has, once there has been a program.
    shared: Option<Vec<String>>,
}

impl Rows<'_> {
    /// A file that is no program has no say in which `notes` are shared.
    fn add(&mut self, row: String, notes: Option<&[String]>) -> Result<()> {
        if let Some(notes) = notes {
            self.shared.get_or_insert_with(|| notes.to_vec()).retain(|note| notes.contains(note));
        }
        self.waiting.push((row, notes.unwrap_or_default().to_vec()));
        if self.shared.as_ref().is_none_or(Vec::is_empty) { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> Result<()> {
        let shared = self.shared.as_deref().unwrap_or_default();
        for (row, notes) in self.waiting.drain(..) {
            let own = lines_of(notes.iter().filter(|note| !shared.contains(note)));
            (self.print)(&chain!([row], own).join("\n    "))?;
        }
        Ok(())
    }
}

fn lines_of<'a>(notes: impl Iterator<Item = &'a String>) -> Vec<String> {
    notes.flat_map(|note| wrap(&format!("note: {note}"))).collect()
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
