//! Finding sample files, their answers and their problems.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use itertools::Itertools;
use walkdir::WalkDir;

use super::names::{Name, is_clutter, is_doubtful, natural_order, resembles_a_sample};
use crate::tools::problem::Problem;
use crate::tools::text::{cannot_read, path_name};

pub struct Sample {
    pub input: PathBuf,
    /// In order of preference.
    pub answers: Vec<PathBuf>,
    /// Whether the command line named this very file, and not only its folder.
    pub is_named: bool,
}

pub struct Found {
    /// In natural order.
    pub samples: Vec<Sample>,
    /// Files that look like part of a sample, but belong to none.
    pub strays: Vec<PathBuf>,
}

/// The samples at or under `paths`.
pub fn find(paths: &[PathBuf]) -> Result<Found> {
    let mut inputs = Vec::new();
    let mut others = Vec::new();
    let role = |path: &Path| Name::of(path).map(|name| name.role);
    for path in paths {
        let file = fs::metadata(path).with_context(|| cannot_read(path))?;
        if file.is_dir() {
            let before = inputs.len();
            for file in files_under(path)? {
                if role(&file) == Some(0) { inputs.push(file) } else { others.push(file) }
            }
            let name = path_name(path);
            ensure!(inputs.len() > before, "no samples (such as 1.in with 1.out) found in {name}");
        } else if role(path) > Some(0) {
            // A pattern such as `samples/lift/*` names the answer files too.
            others.push(path.clone());
        } else {
            inputs.push(path.clone());
        }
    }
    ensure!(!inputs.is_empty(), "no samples found: name the input files, not their answers");
    inputs.sort_by_cached_key(|path| natural_order(path));

    let mut folders = HashMap::new();
    let mut samples = Vec::new();
    for input in inputs.into_iter().dedup() {
        let folder = input.parent().unwrap_or(Path::new("")).to_owned();
        let listing = folders.entry(folder).or_insert_with_key(|folder| answers_in(folder));
        let answers = answers_of(&input, listing);
        let is_named = paths.contains(&input);
        if answers.is_empty() && is_doubtful(&input) && !is_named {
            others.push(input);
        } else {
            samples.push(Sample { input, answers, is_named });
        }
    }
    ensure!(!samples.is_empty(), "no samples found: no input has an answer file");
    let paired = samples.iter().flat_map(|sample| &sample.answers).counts();
    others.retain(|path| {
        let is_compiled = path.file_name().is_some_and(|name| name == "a.out");
        (role(path).is_some() || resembles_a_sample(path))
            && !paired.contains_key(path)
            && !is_compiled
    });
    Ok(Found { samples, strays: others })
}

fn files_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_clutter(entry.file_name())) {
        let error = match entry {
            Ok(entry) => {
                files.extend(entry.file_type().is_file().then(|| entry.into_path()));
                continue;
            }
            Err(error) => error,
        };
        let path = error.path().unwrap_or(folder);
        let is_sample = Name::of(path).is_some() && !path.file_name().is_some_and(is_clutter);
        if is_sample || !path.is_symlink() || path.exists() {
            let cause =
                error.io_error().map_or("the links form a loop".into(), |it| it.to_string());
            return Err(anyhow!("{}: {cause}", cannot_read(path)));
        }
    }
    Ok(files)
}

type Listing = HashMap<(usize, Vec<u8>, Vec<u8>), Vec<(usize, PathBuf)>>;

/// The answer files of a folder with their roles, by the key that they share with their inputs.
fn answers_in(folder: &Path) -> Listing {
    let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let paths = entries.map(|entry| folder.join(entry.file_name())).filter(|path| !path.is_dir());
    let named = paths.filter_map(|path| Name::of(&path).map(|name| (name.key, (name.role, path))));
    named.filter(|(_, (role, _))| *role > 0).sorted().into_group_map()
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
    let all = listing.get(&name.key).into_iter().flatten().map(|(_, path)| path.clone());
    // Where letter case matters, `A.in` and `a.in` may each have their own answer.
    let (exact, loose): (Vec<_>, _) = all.partition(|path| path.file_stem() == input.file_stem());
    if exact.is_empty() { loose } else { exact }
}

/// The nearest name that tells: in the path as given, or else in the folders above it.
pub fn problem_of(path: &Path) -> Option<&'static Problem> {
    let nearest =
        |path: &Path| path.iter().rev().take_while(|&name| name != "..").find_map(problem_named);
    nearest(path).or_else(|| nearest(&path.canonicalize().ok()?))
}

/// The problem that a name's leading letters spell.
fn problem_named(name: &OsStr) -> Option<&'static Problem> {
    let name = name.to_string_lossy();
    Problem::named(name.split(|c: char| !c.is_alphabetic()).next()?)
}
