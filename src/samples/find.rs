//! Finding sample files, their answers and their problems.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use itertools::Itertools;
use walkdir::WalkDir;

use crate::problem::Problem;
use crate::text::{path_name, printable};

/// In order of preference.
pub const ANSWER_EXTENSIONS: [&str; 2] = ["out", "ans"];

pub struct Sample {
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
    pub problem: &'static Problem,
}

/// The samples at or under `paths`, in natural order.
pub fn find(paths: &[PathBuf], problem: Option<&'static Problem>) -> Result<Vec<Sample>> {
    // A pattern such as `samples/lift/*` names the answer files too.
    let is_answer =
        |path: &Path| path.is_file() && ANSWER_EXTENSIONS.iter().any(|e| has_extension(path, e));
    let mut inputs = Vec::new();
    for path in paths.iter().filter(|path| !is_answer(path)) {
        let found = inputs_under(path)?;
        ensure!(!found.is_empty(), "no samples (NAME.in files) found in {}", path_name(path));
        inputs.extend(found);
    }
    ensure!(!inputs.is_empty(), "no samples found: name the NAME.in files, not their answers");
    inputs.sort_by(|a, b| alphanumeric_sort::compare_path(a, b));

    let sample = |input: PathBuf| {
        let problem = problem.or_else(|| problem_from_path(&input)).with_context(|| {
            let name = path_name(&input);
            format!(
                "cannot tell which problem {name} is for; pass --problem lift or --problem maze"
            )
        })?;
        let answer =
            ANSWER_EXTENSIONS.iter().map(|e| input.with_extension(e)).find(|a| a.is_file());
        Ok(Sample { input, answer, problem })
    };
    inputs.into_iter().dedup().map(sample).collect()
}

fn inputs_under(path: &Path) -> Result<Vec<PathBuf>> {
    WalkDir::new(path)
        .follow_links(true)
        .into_iter()
        .filter_ok(|entry| entry.file_type().is_file() && has_extension(entry.path(), "in"))
        .map_ok(walkdir::DirEntry::into_path)
        .try_collect()
        .map_err(|error| anyhow!("cannot search for samples: {}", printable(&error.to_string())))
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found == extension)
}

/// The nearest name that tells: in the path as given, or else in the folders above it.
fn problem_from_path(path: &Path) -> Option<&'static Problem> {
    let nearest = |path: &Path| {
        path.iter().rev().take_while(|&name| name != "..").find_map(problem_from_name)
    };
    nearest(path).or_else(|| nearest(&path.canonicalize().ok()?))
}

/// The problem that a name's leading letters spell.
fn problem_from_name(name: &OsStr) -> Option<&'static Problem> {
    let letters: String =
        name.to_string_lossy().chars().take_while(|c| c.is_alphabetic()).collect();
    Problem::named(&letters)
}
