//! Finding sample files, their answers and their problems.

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use walkdir::WalkDir;

use super::names::{Name, Part, is_doubtful, is_hidden, natural_order, resembles_a_sample};
use crate::tools::problem::{Problem, problem_named};
use crate::tools::text::{cannot_read, path_name};

pub struct Sample {
    pub input: PathBuf,
    /// In order of preference.
    pub answers: Vec<PathBuf>,
    /// Whether the command line named this very file, and not only its folder.
    pub is_named: bool,
}

/// The samples in natural order, and the strays: files in folders that only look like part of one.
/// `inputs` and `answers` were named on the command line, so each of them must be used.
pub fn pair_up(
    inputs: Vec<PathBuf>,
    answers: Vec<PathBuf>,
    in_folders: Vec<PathBuf>,
) -> Result<(Vec<Sample>, Vec<PathBuf>)> {
    if let ([input], [_], []) = (&inputs[..], &answers[..], &in_folders[..]) {
        return Ok((vec![Sample { input: input.clone(), answers, is_named: true }], Vec::new()));
    }
    let is_input = |path: &PathBuf| Name::of(path).is_some_and(|name| name.part == Part::Input);
    let (found, mut strays): (Vec<_>, Vec<_>) = in_folders.into_iter().partition(is_input);
    let named = inputs.into_iter().map(|path| (path, true));
    let all = named.chain(found.into_iter().map(|path| (path, false)));
    let all =
        all.unique_by(|(path, _)| identity(path)).sorted_by_cached_key(|it| natural_order(&it.0));

    let named_answers: HashSet<_> = answers.iter().map(|path| identity(path)).collect();
    let mut listings = HashMap::new();
    let mut samples = Vec::new();
    for (input, is_named) in all {
        let folder = input.parent().unwrap_or(Path::new("")).to_owned();
        let listing = listings.entry(folder).or_insert_with_key(|folder| answers_in(folder));
        let mut answers = answers_of(&input, listing);
        if answers.iter().any(|path| named_answers.contains(&identity(path))) {
            answers.retain(|path| named_answers.contains(&identity(path)));
        }
        if answers.is_empty() && is_doubtful(&input) && !is_named {
            strays.push(input);
        } else {
            samples.push(Sample { input, answers, is_named });
        }
    }

    let used: HashSet<_> =
        samples.iter().flat_map(|it| &it.answers).map(|it| identity(it)).collect();
    if let Some(unused) = answers.iter().find(|path| !used.contains(&identity(path))) {
        bail!(
            "{} is an answer file, but no input pairs with it; name it with just its input",
            path_name(unused)
        );
    }
    strays.retain(|path| {
        let is_compiled = path.file_name().is_some_and(|name| name == "a.out");
        (Name::of(path).is_some() || resembles_a_sample(path))
            && !is_compiled
            && !used.contains(&identity(path))
    });
    Ok((samples, strays.into_iter().unique_by(|path| identity(path)).collect()))
}

/// One name for `a/1.in`, `./a/1.in` and so on. A link to a file keeps its own name.
pub fn identity(path: &Path) -> PathBuf {
    if path.is_dir() {
        return path.canonicalize().unwrap_or_else(|_| path.to_owned());
    }
    let folder = Path::new(".").join(path.parent().unwrap_or(path)).canonicalize();
    let resolved = folder.ok().zip(path.file_name()).map(|(folder, name)| folder.join(name));
    resolved.unwrap_or_else(|| path.to_owned())
}

/// The files and folders under `folder` that are not hidden. A dangling link counts as a file.
pub fn walk(folder: &Path, is_wanted: impl Fn(&Path) -> bool) -> Result<Vec<PathBuf>> {
    let is_shown = |path: &Path| path == folder || (!is_hidden(path) && is_wanted(path));
    let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    let mut paths = Vec::new();
    for entry in entries.filter_entry(|entry| is_shown(entry.path())) {
        match entry {
            Ok(entry) if entry.depth() == 0 => {}
            Ok(entry) if entry.file_type().is_file() || entry.file_type().is_dir() => {
                paths.push(entry.into_path());
            }
            Ok(_) => {}
            Err(error) => {
                let path = error.path().unwrap_or(folder);
                let cause =
                    error.io_error().map_or("the links form a loop".into(), |it| it.to_string());
                ensure!(path.is_symlink() && !path.exists(), "{}: {cause}", cannot_read(path));
                paths.extend(is_shown(path).then(|| path.to_owned()));
            }
        }
    }
    Ok(paths)
}

/// The answer files of a folder, by the key that they share with their inputs.
type Listing = HashMap<[Vec<u8>; 2], Vec<(Name, PathBuf)>>;

fn answers_in(folder: &Path) -> Listing {
    let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let paths = entries.map(|entry| folder.join(entry.file_name())).filter(|path| !path.is_dir());
    let named = paths.filter_map(|path| Some((Name::of(&path)?, path)));
    let answers = named.filter(|(name, _)| name.part == Part::Answer);
    let answers = answers.sorted_by_key(|(name, path)| (name.word, path.clone()));
    answers.into_group_map_by(|(name, _)| name.key())
}

pub fn answers_beside(input: &Path) -> Vec<PathBuf> {
    answers_of(input, &answers_in(input.parent().unwrap_or(Path::new(""))))
}

fn answers_of(input: &Path, listing: &Listing) -> Vec<PathBuf> {
    let Some(name) = Name::of(input) else {
        // It was named on the command line: `case.txt` pairs as `case.in` or `case.txt.in` would.
        let mut longer = input.as_os_str().to_owned();
        longer.push(".in");
        let stand_ins = [input.with_extension("in"), longer.into()];
        let known = stand_ins.into_iter().filter(|path| Name::of(path).is_some());
        return known.flat_map(|path| answers_of(&path, listing)).unique().collect();
    };
    let all = listing.get(&name.key()).into_iter().flatten();
    let (alike, others): (Vec<_>, _) = all.partition(|(answer, _)| answer.is_styled_as(&name));
    let best = if alike.is_empty() { others } else { alike };
    best.into_iter().map(|(_, path)| path.clone()).collect()
}

/// The problem of a sample: by its path, or else the judge's. The current folder and those above it come
/// last, since the user did not choose them for this.
pub fn problem_of(
    path: &Path,
    hosted: Option<&'static dyn Problem>,
) -> Option<&'static dyn Problem> {
    let above =
        || nearest_problem(path, 0).or_else(|| nearest_problem(&path.canonicalize().ok()?, 0));
    problem_in(path).or(hosted).or_else(above)
}

/// The problem that `path` names, apart from the current folder and those above it.
pub fn problem_in(path: &Path) -> Option<&'static dyn Problem> {
    // A folder can be spelt in several ways, as with Windows's `\\?\`. So we ask which ones are the same.
    let here = Path::new(".").canonicalize().unwrap_or_default();
    let is_around_us = |it: &&Path| it.canonicalize().is_ok_and(|it| here.starts_with(it));
    let shared = path.ancestors().find(is_around_us).map_or(0, |it| it.iter().count());
    nearest_problem(path, shared)
}

fn nearest_problem(path: &Path, skipped: usize) -> Option<&'static dyn Problem> {
    let names = path.iter().skip(skipped).collect_vec();
    names.into_iter().rev().take_while(|&name| name != "..").find_map(problem_spelt_by)
}

/// The problem that a name's leading letters spell.
fn problem_spelt_by(name: &OsStr) -> Option<&'static dyn Problem> {
    let name = name.to_string_lossy();
    problem_named(name.split(|c: char| !c.is_alphabetic()).next()?)
}
