//! What each file of a class's folder is. It is scored, refused or named, and never passed over.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::names::Name;
use crate::input::{Decoder, token};
use crate::tools::language::{Language, is_header, is_source};
use crate::tools::problem::{PROBLEMS, Problem};
use crate::tools::runner::OTHER_LANGUAGE;
use crate::tools::text::path_name;

/// How the names of a project's own files begin.
const PROJECT_FILES: &str = "readme makefile license licence cmakelists.txt cargo.toml cargo.lock";
/// The extensions of what compilers and editors make.
const PRODUCTS: &str = "class dev dll exe gch ilk layout o obj orig pdb pyc";

/// A file or a folder that gets a row.
pub struct Entry {
    pub path: PathBuf,
    /// Why it cannot be judged, if it cannot.
    pub obstacle: Option<String>,
    /// With none, it gets the samples of every problem.
    pub problem: Option<&'static dyn Problem>,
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
        Some(Self { path: path.into(), obstacle, problem: None })
    }

    pub fn refused(path: &Path, why: &str) -> Self {
        Self { path: path.into(), obstacle: Some(why.into()), problem: None }
    }

    /// There is none for a file that is plainly no hand-in.
    pub fn of_file(path: &Path) -> Option<Self> {
        const WANTED: &str = "a source's name ends in .c, .cpp, .rs, .java or .py";
        match Self::of_source(path) {
            _ if !path.exists() => Some(Self::refused(path, "it is a link that leads nowhere")),
            _ if is_header(path) => None,
            Some(entry) => Some(entry),
            None if is_by_product(path) || is_sample_text(path) => None,
            None => Some(Self::refused(path, &format!("it is not a source file; {WANTED}"))),
        }
    }
}

pub fn is_program_source(path: &Path) -> bool {
    !is_header(path) && Entry::of_source(path).is_some()
}

/// Whether `folder` is that of a pupil who has handed in nothing. `paths` are all that `root` holds.
pub fn lacks_a_source(folder: &Path, root: &Path, paths: &[PathBuf]) -> bool {
    let inside =
        |folder: &Path| Vec::from_iter(paths.iter().filter(|path| path.parent() == Some(folder)));
    let own = inside(folder);
    let speaks_for_itself =
        |path: &&PathBuf| path.is_dir() || is_header(path) || Entry::of_file(path).is_some();
    // Beside a source, a folder such as `bin` is a part of one pupil's work.
    let mut above = folder.ancestors().skip(1).take_while(|&it| it != root && it.starts_with(root));
    let is_a_part =
        !own.is_empty() && above.any(|it| inside(it).iter().any(|it| is_program_source(it)));
    !own.iter().any(speaks_for_itself) && !is_a_part
}

/// A backup, something built, or a file such as a README.
fn is_by_product(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let extension = extension(path);
    name.ends_with('~')
        || extension.starts_with("bak")
        || PRODUCTS.split(' ').any(|product| product == extension)
        || PROJECT_FILES.split(' ').any(|start| name.starts_with(start))
        || is_built(path)
}

/// Whether it starts as an input or an answer does. If it is empty, only its name can tell.
fn is_sample_text(path: &Path) -> bool {
    let is_answer = |word: &str| {
        word.parse::<i64>().is_ok()
            || PROBLEMS.iter().any(|it| it.facts().no_route.eq_ignore_ascii_case(word))
    };
    let words = first_words(path);
    words.iter().all(|word| is_answer(word)) && (!words.is_empty() || Name::of(path).is_some())
}

/// The first few words of a text file.
pub fn first_words(path: &Path) -> Vec<String> {
    let mut text = Vec::new();
    let _ = Decoder::new(&start_of(path)[..]).read_to_end(&mut text);
    token::split(&text).take(8).map(|(_, word)| String::from_utf8_lossy(word).into()).collect()
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn is_built(path: &Path) -> bool {
    // Linux, and then macOS for one kind of processor and for several.
    let signs: [&[u8]; 3] = [b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];
    let start = start_of(path);
    extension(path) == "exe" || signs.iter().any(|sign| start.starts_with(sign))
}

/// A built program, or a script.
pub fn is_executable(path: &Path) -> bool {
    is_built(path) || start_of(path).starts_with(b"#!")
}

/// The start of a plain file. A pipe is left alone, since it can be read only once.
fn start_of(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    if path.is_file() {
        let _ = File::open(path).and_then(|file| file.take(1024).read_to_end(&mut start));
    }
    start
}
