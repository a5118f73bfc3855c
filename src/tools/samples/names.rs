//! Which file names make a sample, in any letter case.

use std::ffi::OsStr;
use std::path::Path;

use itertools::Itertools;

/// An input's name, then its answers' names in order of preference. `*` is any text and `#` is a
/// number that may be left out. Both must be the same in a pair.
const LAYOUTS: [&[&str]; 6] = [
    &["*.in#", "*.out#", "*.ans#"],
    &["*.in#.txt", "*.out#.txt", "*.ans#.txt"],
    &["input#.txt", "output#.txt"],
    &["input_#.txt", "output_#.txt"],
    &["in#.txt", "out#.txt"],
    &["#", "#.a"],
];

/// A file name that fits a layout.
pub struct Name {
    /// What the files of one sample share: the layout, the text for `*`, and the number.
    pub key: (usize, Vec<u8>, Vec<u8>),
    /// 0 for an input, 1 for the answer that is preferred, and 2 for the other.
    pub role: usize,
}

impl Name {
    pub fn of(path: &Path) -> Option<Self> {
        let name = path.file_name()?.as_encoded_bytes().to_ascii_lowercase();
        LAYOUTS.iter().enumerate().find_map(|(layout, patterns)| {
            patterns.iter().enumerate().find_map(|(role, pattern)| {
                let (before, after) = pattern.split_once('#')?;
                let rest = name.strip_suffix(after.as_bytes())?;
                let digits = rest.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
                let (rest, number) = rest.split_at(rest.len() - digits);
                let stem = rest.strip_suffix(before.trim_start_matches('*').as_bytes())?;
                let key = (layout, stem.to_vec(), number.to_vec());
                (stem.is_empty() != before.starts_with('*')).then_some(Self { key, role })
            })
        })
    }
}

/// Whether an input's name is also a common one for a scratch file or an executable. Such a file is
/// a sample only if it has an answer file.
pub fn is_doubtful(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name == "in.txt" || name == "input.txt" || name.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a name that fits no layout still hints at a sample, as `2.inp` and `input-2.txt` do.
pub fn resembles_a_sample(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let hints = ["in", "inp", "input", "out", "output", "ans", "answer"];
    let has_hint =
        |text: &str| text.split(|c: char| !c.is_alphabetic()).any(|it| hints.contains(&it));
    match name.rsplit_once('.') {
        Some((_, "txt" | "dat")) | None => has_hint(&name),
        Some((_, extension)) => has_hint(extension),
    }
}

/// What archives, editors and Kattis packages leave beside samples.
pub fn is_clutter(name: &OsStr) -> bool {
    let name = name.to_string_lossy().to_lowercase();
    ["__macosx", "invalid_input", "invalid_output", ".git"].contains(&name.as_str())
        || name.starts_with("._")
        || name.starts_with(".#")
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
