//! Which file names make a sample, in any letter case.

use std::ffi::OsStr;
use std::path::Path;

use itertools::Itertools;

/// The word that says what a file is. Of two answer files, the earlier word is preferred.
const WORDS: [(&str, Part); 6] = [
    ("in", Part::Input),
    ("input", Part::Input),
    ("out", Part::Answer),
    ("output", Part::Answer),
    ("ans", Part::Answer),
    ("answer", Part::Answer),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Input,
    Answer,
}

/// The name of a sample's file. There is one rule: two names pair up if they differ only in one of
/// `WORDS`. That word is the extension, as in `1.in`, or else is in a text file's name: `A_input0.txt`.
pub struct Name {
    pub part: Part,
    /// The word's position in `WORDS`.
    pub word: usize,
    before: Vec<u8>,
    after: Vec<u8>,
}

impl Name {
    pub fn of(path: &Path) -> Option<Self> {
        let name = as_usual(path.file_name()?.as_encoded_bytes());
        let (start, word) = last_word(&name, |text| {
            WORDS.iter().position(|it| text.eq_ignore_ascii_case(it.0.as_bytes()))
        })?;
        let (before, rest) = name.split_at(start);
        let after = &rest[WORDS[word].0.len()..];
        let is_extension =
            before.len() > 1 && before.ends_with(b".") && after.iter().all(u8::is_ascii_digit);
        let is_text = after.to_ascii_lowercase().ends_with(b".txt");
        (is_extension || is_text).then(|| Self {
            part: WORDS[word].1,
            word,
            before: before.into(),
            after: after.into(),
        })
    }

    /// What the files of one sample share.
    pub fn key(&self) -> [Vec<u8>; 2] {
        [self.before.to_ascii_lowercase(), self.after.to_ascii_lowercase()]
    }

    /// Whether two names with one key are alike in style too. `A.in` and `a.in` may each have their
    /// own answer, and so may `in1.txt` and `input1.txt`.
    pub fn is_styled_as(&self, other: &Self) -> bool {
        let is_short = |name: &Self| WORDS[name.word].0.len() <= 3;
        self.before == other.before && is_short(self) == is_short(other)
    }
}

/// Polygon's `02` and `02.a` are read as `02.in` and `02.ans`, and `输入1.txt` as `_in_1.txt`.
fn as_usual(name: &[u8]) -> Vec<u8> {
    for (chinese, english) in [("输入", "_in_"), ("输出", "_out_"), ("答案", "_ans_")] {
        if let Ok(name) = str::from_utf8(name)
            && name.contains(chinese)
            && name.to_lowercase().ends_with(".txt")
        {
            return name.replace(chinese, english).into();
        }
    }
    let (number, rest) = name.split_at(name.iter().take_while(|it| it.is_ascii_digit()).count());
    match rest {
        b"" => [number, b".in"].concat(),
        b".a" | b".A" => [number, b".ans"].concat(),
        _ => name.to_vec(),
    }
}

/// Where the last run of letters that is `known` starts, and what it is known as.
fn last_word<T>(name: &[u8], known: impl Fn(&[u8]) -> Option<T>) -> Option<(usize, T)> {
    let mut start = name.len();
    name.chunk_by(|a, b| a.is_ascii_alphabetic() == b.is_ascii_alphabetic()).rev().find_map(|run| {
        start -= run.len();
        Some((start, known(run)?))
    })
}

/// Whether an input's name is also a common one for a scratch file or an executable, as `in.txt` and
/// `02` are. Such a file is a sample only if it has an answer file.
pub fn is_doubtful(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let has_number = name.contains(|c: char| c.is_ascii_digit());
    !name.contains('.') || (name.ends_with(".txt") && !name.contains(".in") && !has_number)
}

/// Whether a name that breaks the rule still hints at a sample, as `2.inp` and `input.dat` do.
pub fn resembles_a_sample(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_hint = |text: &[u8]| WORDS.iter().any(|it| it.0.as_bytes() == text) || text == b"inp";
    let part = match name.rsplit_once('.') {
        Some((_, "txt" | "dat")) | None => &name,
        Some((_, extension)) => extension,
    };
    last_word(part.as_bytes(), |text| is_hint(text).then_some(())).is_some()
}

/// Whether it is hidden, or is what a system, a tool or a Kattis package leaves in a folder.
pub fn is_hidden(path: &Path) -> bool {
    const LITTER: &str = "__macosx __pycache__ desktop.ini thumbs.db invalid_input invalid_output";
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.starts_with('.')
        || name.ends_with(".dsym")
        || LITTER.split(' ').any(|litter| litter == name)
        // Cargo and others mark the folders that they build in.
        || path.join("CACHEDIR.TAG").exists()
}

/// A key that sorts `2.in` before `10.in`. It takes bytes, because a name may be in any encoding.
pub fn natural_order(path: &Path) -> impl Ord + use<> {
    let name_key = |name: &OsStr| {
        let runs =
            name.as_encoded_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
        let run_key = |run: &[u8]| {
            let digits = run.iter().copied().skip_while(|&byte| byte == b'0').collect_vec();
            // Of two numbers, the one with fewer digits is smaller.
            (if run[0].is_ascii_digit() { b'0' } else { run[0] }, digits.len(), digits)
        };
        (runs.map(run_key).collect_vec(), name.to_owned())
    };
    path.iter().map(name_key).collect_vec()
}
