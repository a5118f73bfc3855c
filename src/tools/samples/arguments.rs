//! What each argument of `test` is. None is passed over: each is used, or has a reason why not.

use std::collections::HashSet;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::find::{Sample, answers_beside, files_under, identity, pair_up};
use super::hand_ins::{Entry, hand_ins, is_executable, start_of};
use super::names::{Name, Part};
use crate::input::{Decoder, token};
use crate::tools::language::is_header;
use crate::tools::text::{cannot_read, list, path_name, shell};

#[derive(Default)]
pub struct Arguments {
    pub samples: Vec<Sample>,
    pub entries: Vec<Entry>,
    /// Whether the entries make a table.
    pub is_class: bool,
    /// They name the files in the folders that are not used.
    pub warnings: Vec<String>,
}

enum Argument {
    Folder,
    Input,
    Answer,
    Entry(Entry),
}

struct Folder {
    path: PathBuf,
    files: Vec<PathBuf>,
    has_samples: bool,
    /// The files that are no part of a sample.
    others: Vec<PathBuf>,
    /// Those that the command line does not name too.
    sources: Vec<PathBuf>,
}

impl Arguments {
    /// `has_command` tells whether a program follows `--`. With no sample among the `paths`, the
    /// `default` folder is used.
    pub fn sort(paths: &[PathBuf], has_command: bool, default: &Path) -> Result<Self> {
        let mut sorted = Self::default();
        let mut folders = Vec::new();
        let mut inputs = Vec::new();
        let mut answers = Vec::new();
        for path in paths.iter().unique_by(|path| identity(path)).cloned() {
            match kind(&path)? {
                Argument::Input => inputs.push(path),
                Argument::Answer => answers.push(path),
                Argument::Entry(entry) => sorted.entries.push(entry),
                Argument::Folder => {
                    let files = files_under(&path)?;
                    folders.push(Folder::of(path, files, paths)?);
                }
            }
        }
        let mut in_folders = sorted.share_out(folders, !inputs.is_empty(), has_command)?;
        if inputs.is_empty() && in_folders.is_empty() {
            let name = path_name(default);
            ensure!(
                default.exists(),
                "no samples were named, and there is no `{name}` folder here. Name your sample \
                 files, or make some:\nliftmaze gen lift --dir {name}/lift"
            );
            in_folders = files_under(default)?;
        }
        sorted.entries = sorted.entries.into_iter().unique_by(|it| identity(&it.path)).collect();
        sorted.is_class |= sorted.entries.len() > 1;

        let (samples, strays) = pair_up(inputs, answers, in_folders)?;
        ensure!(!samples.is_empty(), "no samples found in {}", path_name(default));
        if !strays.is_empty() {
            let names = list(strays.iter().map(|path| path_name(path)));
            sorted
                .warnings
                .push(format!("not checked, because no input and answer pair up: {names}"));
        }
        Ok(Self { samples, ..sorted })
    }

    /// Takes each folder as a class or as samples, and returns the files of the second kind. A folder
    /// that holds both is whichever the other arguments lack.
    fn share_out(
        &mut self,
        folders: Vec<Folder>,
        has_input: bool,
        has_command: bool,
    ) -> Result<Vec<PathBuf>> {
        let has_samples = has_input || folders.iter().any(|it| it.has_samples && !it.holds_both());
        let has_programs = !self.entries.is_empty() || folders.iter().any(|it| !it.has_samples);
        let mut sample_files = Vec::new();
        for folder in folders {
            let name = path_name(&folder.path);
            let mut is_class = !folder.has_samples;
            if folder.holds_both() && !has_command {
                let sources = list(folder.sources.iter().map(|path| path_name(path)));
                ensure!(
                    has_samples != has_programs,
                    "{name} holds both samples and sources ({sources}), so it is not clear what to \
                     judge; name the files that you mean"
                );
                is_class = has_samples;
                self.warnings.push(match is_class {
                    true => {
                        format!("{name} is taken as a class, so the samples in it are not used")
                    }
                    false => {
                        format!("{name} is taken as samples, so these are not judged: {sources}")
                    }
                });
            }
            if is_class {
                let entries = hand_ins(&folder.path, &folder.others);
                ensure!(!entries.is_empty(), "{name} holds only hidden files");
                self.entries.extend(entries);
                self.is_class = true;
            } else {
                sample_files.extend(folder.files);
            }
        }
        Ok(sample_files)
    }
}

impl Folder {
    fn of(path: PathBuf, files: Vec<PathBuf>, named: &[PathBuf]) -> Result<Self> {
        let (samples, _) = pair_up(Vec::new(), Vec::new(), files.clone())?;
        let is_source = |path: &&PathBuf| !is_header(path) && Entry::of_source(path).is_some();
        let mut sources = files.iter().filter(is_source).cloned().collect_vec();
        ensure!(
            !samples.is_empty() || !sources.is_empty(),
            "no samples (such as 1.in with 1.out) and no sources found in {}",
            path_name(&path)
        );
        let named: HashSet<_> = named.iter().map(|path| identity(path)).collect();
        sources.retain(|path| !named.contains(&identity(path)));

        let pairs = samples.iter().filter(|sample| !sample.answers.is_empty());
        let paired: HashSet<_> =
            pairs.flat_map(|it| it.answers.iter().chain([&it.input])).collect();
        let others = files.iter().filter(|path| !paired.contains(path)).cloned().collect();
        Ok(Self { path, files, has_samples: !samples.is_empty(), others, sources })
    }

    fn holds_both(&self) -> bool {
        self.has_samples && !self.sources.is_empty()
    }
}

fn kind(path: &Path) -> Result<Argument> {
    // A source that is missing gets its own row, and does not stop the others.
    if let Some(entry) = Entry::of_source(path) {
        return Ok(Argument::Entry(entry));
    }
    let refused = |why: String| Argument::Entry(Entry::refused(path, &why));
    let file = fs::metadata(path).with_context(|| cannot_read(path))?;
    Ok(match Name::of(path).map(|name| name.part) {
        _ if file.is_dir() => Argument::Folder,
        _ if is_executable(path) => refused(format!(
            "it is an executable; put `--` before it, like this: -- {}",
            shell::word(path)
        )),
        Some(Part::Input) => Argument::Input,
        Some(Part::Answer) => Argument::Answer,
        None if !file.is_file() || starts_with_a_number(path) => Argument::Input,
        None if !answers_beside(path).is_empty() => Argument::Input,
        None => refused("it is not an input, an answer or a source file".into()),
    })
}

/// An empty file counts too: it is an input with no case.
fn starts_with_a_number(path: &Path) -> bool {
    let mut text = Vec::new();
    let _ = Decoder::new(&start_of(path)[..]).read_to_end(&mut text);
    token::split(&text).next().is_none_or(|(_, first)| token::parse(first).is_some())
}

/// Whether `test` can use what has this name. Otherwise a first word such as `lift` names the problem,
/// though the user's program or its project is called that too.
pub fn is_usable(path: &Path, has_command: bool) -> bool {
    match kind(path) {
        Ok(Argument::Folder) => {
            let Ok(files) = files_under(path) else { return true };
            Folder::of(path.into(), files, &[]).is_ok_and(|it| it.has_samples || !has_command)
        }
        Ok(Argument::Input | Argument::Answer) => true,
        Ok(Argument::Entry(_)) | Err(_) => false,
    }
}

/// The words of a command that lacks its `--`, as in `test data python3 sol.py`.
pub fn command_among(paths: &[PathBuf]) -> Option<&[PathBuf]> {
    let is_program = |path: &PathBuf| Entry::of_source(path).is_some() || is_executable(path);
    let is_word = |path: &PathBuf| !path.exists() && !is_program(path) && Name::of(path).is_none();
    let first = paths.iter().position(|path| is_program(path) || is_word(path))?;
    let words = &paths[first..];
    // A missing first argument is more likely a misspelt folder.
    let is_command =
        words.iter().any(is_program) && words.iter().any(is_word) && !is_word(&paths[0]);
    is_command.then_some(words)
}
