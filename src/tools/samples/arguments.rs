//! What each argument of `test` is. None is passed over: each is used, or has a reason why not.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::find::{Sample, answers_beside, identity, pair_up, problem_in, walk};
use super::hand_ins::{Entry, first_words, is_executable, is_program_source, lacks_a_source};
use super::names::{Name, Part, natural_order};
use crate::tools::problem::problem_named;
use crate::tools::text::{cannot_read, list, path_name, shell};

#[derive(Default)]
pub struct Arguments {
    pub samples: Vec<Sample>,
    pub entries: Vec<Entry>,
    /// Whether the entries make a table, and the files beside them that are no hand-ins.
    pub is_class: bool,
    pub others: Vec<PathBuf>,
    /// They name the files in folders of samples that are not used.
    pub warnings: Vec<String>,
}

/// The arguments, by their kind.
#[derive(Default)]
struct Named {
    inputs: Vec<PathBuf>,
    answers: Vec<PathBuf>,
    entries: Vec<Entry>,
    folders: Vec<Folder>,
}

struct Folder {
    path: PathBuf,
    /// All that is under it, but for what the command line names too.
    paths: Vec<PathBuf>,
    has_samples: bool,
    has_sources: bool,
}

impl Arguments {
    /// `has_command` tells whether a program follows `--`. With no sample among the `paths`, the
    /// `default` folder is used.
    pub fn sort(paths: &[PathBuf], has_command: bool, default: &Path) -> Result<Self> {
        let named = Named::of(paths)?;
        let needs_samples = !named.has_samples();
        let needs_programs = !named.has_programs() && !has_command;
        ensure!(
            !needs_samples || !needs_programs || named.is_a_repository(default),
            "it is not clear which folder has the samples, and which the sources; name the samples \
             or the sources themselves"
        );
        let mut sorted = Self { entries: named.entries, ..Self::default() };
        let mut in_folders = Vec::new();
        let mut classes = Vec::new();
        // A folder that holds both samples and sources gives what the other arguments lack.
        for folder in named.folders {
            let name = path_name(&folder.path);
            let gives_samples =
                folder.has_samples && (!folder.has_sources || needs_samples || has_command);
            let gives_sources = folder.has_sources && (!folder.has_samples || needs_programs);
            ensure!(
                gives_samples || gives_sources,
                "{name} holds both samples and sources, but the other arguments have both already; \
                 name what you mean in it"
            );
            if gives_samples {
                in_folders.extend(folder.files());
            }
            if gives_sources {
                classes.push(folder);
            } else if folder.has_sources && !has_command {
                let sources = list(
                    folder.files().filter(|it| is_program_source(it)).map(|it| path_name(&it)),
                );
                sorted.warnings.push(format!(
                    "{name} is taken as samples, so these are not judged: {sources}"
                ));
            }
        }
        if named.inputs.is_empty() && in_folders.is_empty() {
            let name = path_name(default);
            ensure!(
                default.exists(),
                "no samples were named, and there is no `{name}` folder here. Name your sample \
                 files, or make some:\nliftmaze gen lift --dir {name}/lift"
            );
            in_folders.extend(Folder::of(default, &HashSet::new())?.files());
        }

        let mut strays;
        (sorted.samples, strays) = pair_up(named.inputs, named.answers, in_folders)?;
        ensure!(!sorted.samples.is_empty(), "no samples found in {}", path_name(default));
        for class in &classes {
            sorted.add_class(class);
        }
        strays.retain(|stray| sorted.entries.iter().all(|entry| entry.path != *stray));
        if !strays.is_empty() {
            let names = list(strays.iter().map(|path| path_name(path)));
            sorted
                .warnings
                .push(format!("not checked, because no input and answer pair up: {names}"));
        }
        sorted.entries.sort_by_cached_key(|entry| natural_order(&entry.path));
        sorted.is_class = !classes.is_empty() || sorted.entries.len() > 1;
        Ok(sorted)
    }

    fn add_class(&mut self, class: &Folder) {
        let samples = self.samples.iter().flat_map(|it| it.answers.iter().chain([&it.input]));
        let samples = samples.map(|path| identity(path)).collect_vec();
        let in_use: HashSet<_> = samples.iter().flat_map(|sample| sample.ancestors()).collect();
        for path in &class.paths {
            if in_use.contains(&*identity(path)) {
                continue;
            }
            if path.is_dir() {
                let is_empty = lacks_a_source(path, &class.path, &class.paths);
                self.entries
                    .extend(is_empty.then(|| Entry::refused(path, "this folder holds no source")));
            } else if let Some(entry) = Entry::of_file(path) {
                self.entries.push(entry);
            } else {
                self.others.push(path.clone());
            }
        }
    }
}

impl Named {
    fn of(paths: &[PathBuf]) -> Result<Self> {
        let all: HashSet<_> = paths.iter().map(|path| identity(path)).collect();
        let mut named = Self::default();
        for path in paths.iter().unique_by(|path| identity(path)) {
            // A source that is missing gets its own row, and does not stop the others.
            if let Some(entry) = Entry::of_source(path) {
                named.entries.push(entry);
            } else if fs::metadata(path).with_context(|| cannot_read(path))?.is_dir() {
                named.add_folder(Folder::of(path, &all)?, &all)?;
            } else {
                named.add_file(path.clone());
            }
        }
        Ok(named)
    }

    fn add_folder(&mut self, folder: Folder, named: &HashSet<PathBuf>) -> Result<()> {
        if folder.has_samples || folder.has_sources {
            self.folders.push(folder);
            return Ok(());
        }
        let own = identity(&folder.path);
        ensure!(
            named.iter().any(|other| *other != own && other.starts_with(&own)),
            "no samples (such as 1.in with 1.out) and no sources found in {}",
            path_name(&folder.path)
        );
        Ok(())
    }

    fn add_file(&mut self, path: PathBuf) {
        // An empty file, or a pipe, has no first word.
        let starts_with_a_number =
            || first_words(&path).first().is_none_or(|it| it.parse::<u32>().is_ok());
        match Name::of(&path).map(|name| name.part) {
            _ if is_executable(&path) => {
                let why = format!(
                    "it is an executable; put `--` before it, like this: -- {}",
                    shell::word(&path)
                );
                self.entries.push(Entry::refused(&path, &why));
            }
            Some(Part::Input) => self.inputs.push(path),
            Some(Part::Answer) => self.answers.push(path),
            None if starts_with_a_number() || !answers_beside(&path).is_empty() => {
                self.inputs.push(path)
            }
            None => {
                self.entries
                    .push(Entry::refused(&path, "it is not an input, an answer or a source file"));
            }
        }
    }

    /// Whether no pupil's own files could be taken for the samples: each folder is for its own problem, or
    /// there are no other samples than those of the one folder.
    fn is_a_repository(&self, default: &Path) -> bool {
        let problems =
            self.folders.iter().filter_map(|it| problem_in(&it.path)).map(|it| it.name());
        match &self.folders[..] {
            all if problems.unique().count() == all.len() => true,
            [one] => !default.exists() || identity(default).starts_with(identity(&one.path)),
            _ => false,
        }
    }

    /// Whether some argument is samples, and nothing else.
    fn has_samples(&self) -> bool {
        !self.inputs.is_empty() || self.folders.iter().any(|folder| !folder.has_sources)
    }

    /// Likewise for programs.
    fn has_programs(&self) -> bool {
        !self.entries.is_empty() || self.folders.iter().any(|folder| !folder.has_samples)
    }
}

impl Folder {
    fn of(path: &Path, named: &HashSet<PathBuf>) -> Result<Self> {
        let paths = walk(path, |inner| !named.contains(&identity(inner)))?;
        let mut folder = Self { path: path.into(), paths, has_samples: false, has_sources: false };
        let (samples, _) = pair_up(Vec::new(), Vec::new(), folder.files().collect())?;
        folder.has_samples = !samples.is_empty();
        folder.has_sources = folder.paths.iter().any(|path| is_program_source(path));
        Ok(folder)
    }

    fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.paths.iter().filter(|path| !path.is_dir()).cloned()
    }
}

/// Whether a `first` word such as `lift` is a folder that has something which the `rest` lack. Otherwise it
/// names the problem.
pub fn is_needed_folder(first: &Path, rest: &[PathBuf], has_command: bool) -> bool {
    let (Ok(own), Ok(others)) = (Folder::of(first, &HashSet::new()), Named::of(rest)) else {
        return false;
    };
    let is_one_of_two =
        rest.first().is_some_and(|next| problem_named(&next.to_string_lossy()).is_some());
    let has_other_programs =
        has_command || !others.entries.is_empty() || others.folders.iter().any(|it| it.has_sources);
    (own.has_samples && !(own.has_sources && others.has_samples()))
        || (own.has_sources && (is_one_of_two || !has_other_programs))
}
