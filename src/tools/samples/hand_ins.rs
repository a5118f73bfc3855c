//! Which files of a class's folder are somebody's work. Each gets a row, even if we cannot judge it.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use walkdir::WalkDir;

use super::names::{Name, is_clutter};
use crate::tools::language::{Language, is_header, is_source};
use crate::tools::runner::OTHER_LANGUAGE;
use crate::tools::text::path_name;
use crate::tools::token::tokens;

/// What the system and the tools leave in a folder, beside the hidden files.
const LITTER: [&str; 3] = ["thumbs.db", "desktop.ini", "__pycache__"];
/// The extensions of what a compiler makes of a source, apart from a program.
const OBJECTS: [&str; 3] = ["o", "obj", "pdb"];

/// A file that is no sample, so it may be meant as a program.
pub struct Entry {
    pub path: PathBuf,
    /// Why it cannot be judged, if it cannot.
    pub obstacle: Option<String>,
}

impl Entry {
    /// An entry for the file, if its name is that of source code.
    pub fn of_source(path: &Path) -> Option<Self> {
        // Notepad saves `sol.cpp` as `sol.cpp.txt`.
        let meant = path.with_extension("");
        let obstacle = if is_source(path) {
            Language::of(path).is_none().then(|| OTHER_LANGUAGE.into())
        } else if extension(path) == "txt" && is_source(&meant) {
            Some(format!("its name ends in .txt; rename it to {}", path_name(&meant)))
        } else {
            return None;
        };
        Some(Self { path: path.into(), obstacle })
    }

    pub fn refused(path: &Path, why: &str) -> Self {
        Self { path: path.into(), obstacle: Some(why.into()) }
    }
}

/// The entries for the `files` under `folder`, and for each folder there that holds none.
pub fn hand_ins(folder: &Path, files: &[PathBuf]) -> Vec<Entry> {
    let files = files.iter().filter(|path| !is_hidden(folder, path)).collect_vec();
    let sources = files.iter().filter(|path| is_source(path) && !is_header(path)).collect_vec();
    let mut entries = Vec::new();
    for path in &files {
        let mut beside = sources.iter().filter(|source| source.parent() == path.parent());
        if !beside.any(|source| belongs_to(path, source)) {
            entries.push(entry(path));
        }
    }

    let subfolders = WalkDir::new(folder).min_depth(1).max_depth(1).into_iter().flatten();
    for path in subfolders.map(|it| it.into_path()).filter(|path| path.is_dir()) {
        if !is_hidden(folder, &path) && !files.iter().any(|file| file.starts_with(&path)) {
            entries.push(Entry::refused(&path, "this folder holds no source"));
        }
    }
    entries.sort_by(|a, b| a.path.cmp(&b.path));
    entries
}

fn entry(path: &Path) -> Entry {
    const WANTED: &str = "a source's name ends in .c, .cpp, .rs, .java or .py";
    let why = match Entry::of_source(path) {
        _ if is_header(path) => "it is a header, and no source beside it includes it".to_owned(),
        Some(entry) => return entry,
        None if is_built(path) => "it is a built program, with no source beside it".to_owned(),
        None if path.extension().is_none() => format!("its name has no extension; {WANTED}"),
        None => format!("it is not a source file; {WANTED}"),
    };
    Entry::refused(path, &why)
}

fn is_hidden(folder: &Path, path: &Path) -> bool {
    path.strip_prefix(folder).unwrap_or(path).iter().any(|name| {
        name.as_encoded_bytes().starts_with(b".")
            || is_clutter(name)
            || LITTER.iter().any(|litter| name.eq_ignore_ascii_case(litter))
    })
}

/// Whether the file at `path` is only a part, a product or an old copy of `source`, or its scratch file.
fn belongs_to(path: &Path, source: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let has_its_stem = path.file_stem() == source.file_stem();
    match extension(path).as_str() {
        _ if is_header(path) => names(source, &name),
        _ if is_source(path) => false,
        "class" => names(source, name.split(['$', '.']).next().unwrap_or_default()),
        extension if OBJECTS.contains(&extension) => has_its_stem,
        extension if extension.starts_with("bak") => path.with_extension("") == source,
        _ if is_built(path) => has_its_stem || name == "a.out" || name == "a.exe",
        // A bare number may be a pupil's, though it is also Polygon's name for an input.
        extension => !extension.is_empty() && Name::of(path).is_some(),
    }
}

/// Whether `source` includes a header of this `name`, or declares a class of it.
fn names(source: &Path, name: &str) -> bool {
    let Some(language) = Language::of(source) else { return false };
    let bytes = fs::read(source).unwrap_or_default();
    let all = tokens(&bytes, language);
    let quoted = format!("\"{name}\"");
    let declares = all.windows(2).any(|pair| pair[0].is("class") && pair[1].is(name));
    declares
        || all
            .iter()
            .any(|it| it.text == quoted.as_bytes() || it.header().is_some_and(|it| it == name))
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn is_built(path: &Path) -> bool {
    let signs: [&[u8]; 3] = [b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe"];
    let start = start_of(path);
    extension(path) == "exe" || signs.iter().any(|sign| start.starts_with(sign))
}

/// A built program, or a script.
pub fn is_executable(path: &Path) -> bool {
    is_built(path) || start_of(path).starts_with(b"#!")
}

/// The start of a plain file. A pipe is left alone, since it can be read only once.
pub fn start_of(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    if path.is_file() {
        let _ = File::open(path).and_then(|file| file.take(256).read_to_end(&mut start));
    }
    start
}
