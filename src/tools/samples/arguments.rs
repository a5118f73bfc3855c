//! What each argument of `test` is. None is passed over: each is used, or has a reason why not.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::find::{Sample, answers_beside, files_under, identity, pair_up};
use super::names::{Name, Part};
use crate::input::{Decoder, token};
use crate::tools::language::{Language, is_source};
use crate::tools::runner::OTHER_LANGUAGE;
use crate::tools::text::{cannot_read, path_name, shell};

#[derive(Default)]
pub struct Arguments {
    pub samples: Vec<Sample>,
    /// Files in the folders that look like part of a sample, but belong to none.
    pub strays: Vec<PathBuf>,
    pub entries: Vec<Entry>,
    /// Whether the entries make a table.
    pub is_class: bool,
}

/// A file that is no sample, so it may be meant as a program.
pub struct Entry {
    pub path: PathBuf,
    /// Why it cannot be judged, if it cannot.
    pub obstacle: Option<String>,
}

enum Argument {
    Folder,
    Input,
    Answer,
    Entry(Option<String>),
}

impl Arguments {
    pub fn sort(paths: &[PathBuf]) -> Result<Self> {
        let mut sorted = Self::default();
        let mut in_folders = Vec::new();
        let mut inputs = Vec::new();
        let mut answers = Vec::new();
        for path in paths.iter().unique_by(|path| identity(path)).cloned() {
            match kind(&path)? {
                Argument::Input => inputs.push(path),
                Argument::Answer => answers.push(path),
                Argument::Entry(obstacle) => sorted.entries.push(Entry { path, obstacle }),
                Argument::Folder => in_folders.extend(sorted.open(&path)?),
            }
        }
        sorted.entries = sorted.entries.into_iter().unique_by(|it| identity(&it.path)).collect();
        sorted.is_class |= sorted.entries.len() > 1;
        (sorted.samples, sorted.strays) = pair_up(inputs, answers, in_folders)?;
        Ok(sorted)
    }

    /// The files of a folder of samples. A folder with sources and no samples is a class instead.
    fn open(&mut self, folder: &Path) -> Result<Vec<PathBuf>> {
        let files = files_under(folder)?;
        let (samples, _) = pair_up(Vec::new(), Vec::new(), files.clone())?;
        if !samples.is_empty() {
            return Ok(files);
        }
        let is_header = |path: &Path| path.extension().is_some_and(|it| it == "h" || it == "hpp");
        let sources = files.into_iter().filter(|path| !is_header(path));
        let class =
            sources.filter_map(|path| Some(Entry { obstacle: source(&path)?, path })).collect_vec();
        let name = path_name(folder);
        ensure!(!class.is_empty(), "no samples (such as 1.in with 1.out) found in {name}");
        self.entries.extend(class);
        self.is_class = true;
        Ok(Vec::new())
    }
}

fn kind(path: &Path) -> Result<Argument> {
    // A source that is missing gets its own row, and does not stop the others.
    if let Some(obstacle) = source(path) {
        return Ok(Argument::Entry(obstacle));
    }
    let file = fs::metadata(path).with_context(|| cannot_read(path))?;
    Ok(match Name::of(path).map(|name| name.part) {
        _ if file.is_dir() => Argument::Folder,
        _ if is_executable(path) => {
            let word = shell::word(path);
            Argument::Entry(Some(format!(
                "it is an executable; put `--` before it, like this: -- {word}"
            )))
        }
        Some(Part::Input) => Argument::Input,
        Some(Part::Answer) => Argument::Answer,
        None if !file.is_file() || starts_with_a_number(path) => Argument::Input,
        None if !answers_beside(path).is_empty() => Argument::Input,
        None => Argument::Entry(Some("it is not an input, an answer or a source file".into())),
    })
}

/// If the name is that of source code, any reason why we cannot judge it.
fn source(path: &Path) -> Option<Option<String>> {
    let is_text = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("txt"));
    if is_source(path) {
        Some(Language::of(path).is_none().then(|| OTHER_LANGUAGE.into()))
    } else {
        // Notepad saves `sol.cpp` as `sol.cpp.txt`.
        let meant = Some(path.with_extension("")).filter(|meant| is_text && is_source(meant))?;
        Some(Some(format!("its name ends in .txt; rename it to {}", path_name(&meant))))
    }
}

/// The start of a plain file. A pipe is left alone, since it can be read only once.
fn start_of(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    if path.is_file() {
        let _ = File::open(path).and_then(|file| file.take(256).read_to_end(&mut start));
    }
    start
}

fn is_executable(path: &Path) -> bool {
    let signs: [&[u8]; 4] = [b"\x7fELF", b"MZ", b"#!", b"\xcf\xfa\xed\xfe"];
    let start = start_of(path);
    signs.iter().any(|sign| start.starts_with(sign))
}

/// An empty file counts too: it is an input with no case.
fn starts_with_a_number(path: &Path) -> bool {
    let mut text = Vec::new();
    let _ = Decoder::new(&start_of(path)[..]).read_to_end(&mut text);
    token::split(&text).next().is_none_or(|(_, first)| token::parse(first).is_some())
}

/// The words of a command that lacks its `--`, as in `test data python3 sol.py`.
pub fn command_among(paths: &[PathBuf]) -> Option<&[PathBuf]> {
    let is_program = |path: &PathBuf| source(path).is_some() || is_executable(path);
    let is_word = |path: &PathBuf| !path.exists() && !is_program(path) && Name::of(path).is_none();
    let first = paths.iter().position(|path| is_program(path) || is_word(path))?;
    let words = &paths[first..];
    // A missing first argument is more likely a misspelt folder.
    let is_command =
        words.iter().any(is_program) && words.iter().any(is_word) && !is_word(&paths[0]);
    is_command.then_some(words)
}
