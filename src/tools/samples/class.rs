//! The table for a class: a row for each file.

use std::path::PathBuf;

use anyhow::Result;
use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::arguments::Entry;
use super::grade::{Detail, Grader};
use crate::tools::problem::Problem;
use crate::tools::text::{path_name, wrap};

#[derive(Default)]
pub struct Table {
    pub has_failure: bool,
    pub has_unjudged_file: bool,
    /// The first source in which a slip could be the reason for a failure.
    pub to_fix: Option<(&'static dyn Problem, PathBuf)>,
}

/// A file that cannot be judged does not stop the others.
pub fn table(grader: &mut Grader, entries: &[Entry]) -> Result<Table> {
    let names = entries.iter().map(|entry| path_name(&entry.path)).collect_vec();
    let width = names.iter().map(|name| name.width()).max().unwrap_or(0);
    let mut table = Table::default();
    for (Entry { path, obstacle }, name) in entries.iter().zip(&names) {
        let grade = match obstacle {
            Some(obstacle) => Err(obstacle.clone()),
            None => grader.grade_source(path).map_err(|error| format!("{error:#}")),
        };
        let mut row = format!("{name}{}", " ".repeat(width + 2 - name.width()));
        match grade {
            Err(reason) => {
                row += &format!("not judged: {}", reason.lines().join(". "));
                table.has_unjudged_file = true;
            }
            Ok(grade) => {
                table.to_fix = table.to_fix.or(grade.to_fix.map(|problem| (problem, path.clone())));
                row += &grade.counts();
                if grader.detail != Detail::Counts {
                    row.extend(grade.first_failure.iter().map(|failure| format!("   {failure}")));
                    let notes = grade.notes.iter().flat_map(|note| wrap(&format!("note: {note}")));
                    row.extend(notes.map(|line| format!("\n    {line}")));
                }
                table.has_failure |= !grade.passed();
            }
        }
        (grader.print)(&row)?;
    }
    Ok(table)
}
