//! The table for a class: a row for each file.

use std::path::PathBuf;

use anyhow::Result;
use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::arguments::Entry;
use super::grade::{Detail, Grader};
use crate::tools::problem::Problem;
use crate::tools::text::{path_name, wrap};

pub struct Table {
    pub standing: Standing,
    /// The first source that compiles and fails.
    pub to_fix: Option<(&'static dyn Problem, PathBuf)>,
}

/// The worst that happened, in rising order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Passed,
    Failed,
    NotJudged,
}

/// A file that cannot be judged does not stop the others.
pub fn table(grader: &mut Grader, entries: &[Entry]) -> Result<Table> {
    let names = entries.iter().map(|entry| path_name(&entry.path)).collect_vec();
    let width = names.iter().map(|name| name.width()).max().unwrap_or(0);
    let mut worst = Standing::Passed;
    let mut to_fix = None;
    for (Entry { path, obstacle }, name) in entries.iter().zip(&names) {
        let grade = match obstacle {
            Some(obstacle) => Err(obstacle.reason(path)),
            None => grader.program(&[path.into()]).map_err(|error| format!("{error:#}")),
        };
        let mut row = format!("{name}{}", " ".repeat(width + 2 - name.width()));
        match grade {
            Err(reason) => {
                row += &format!("not judged: {}", reason.lines().join(". "));
                worst = Standing::NotJudged;
            }
            Ok(grade) => {
                to_fix = to_fix.or(grade.to_fix.map(|problem| (problem, path.clone())));
                row += &grade.counts();
                if grader.detail != Detail::Counts {
                    row.extend(grade.first_failure.iter().map(|failure| format!("   {failure}")));
                    let notes = grade.notes.iter().flat_map(|note| wrap(&format!("note: {note}")));
                    row.extend(notes.map(|line| format!("\n    {line}")));
                }
                worst = worst.max(if grade.passed() { Standing::Passed } else { Standing::Failed });
            }
        }
        (grader.print)(&row)?;
    }
    Ok(Table { standing: worst, to_fix })
}
