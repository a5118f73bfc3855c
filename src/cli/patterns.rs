//! No shell on Windows expands `*` and `?`, so we do it there.

use std::ffi::OsString;

use glob::{MatchOptions, glob_with};

/// `words`, with the names that match in place of each pattern.
pub fn expanded(words: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut all: Vec<OsString> = Vec::new();
    for word in words {
        let is_a_value = all.last().is_some_and(|last| last == "--unreachable");
        let names = word.to_str().filter(|_| !is_a_value).map(matches).unwrap_or_default();
        all.extend(if names.is_empty() { vec![word] } else { names });
    }
    all
}

/// A name on Windows may hold brackets, but neither `*` nor `?`. So only those two are special.
fn matches(word: &str) -> Vec<OsString> {
    if !word.trim_start_matches(r"\\?\").contains(['*', '?']) {
        return Vec::new();
    }
    let options = MatchOptions { case_sensitive: false, ..MatchOptions::new() };
    let paths = glob_with(&word.replace('[', "[[]"), options).into_iter().flatten().flatten();
    paths.map(Into::into).collect()
}

#[test]
fn only_a_star_or_a_question_mark_makes_a_pattern() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| OsString::from(folder.path().join(name));
    for name in ["in1.txt", "in[1].txt"] {
        std::fs::write(path(name), "").unwrap();
    }
    for (word, names) in [
        ("in[1].txt", &["in[1].txt"][..]),
        ("in[12].txt", &["in[12].txt"]),
        ("in[1].*", &["in[1].txt"]),
        ("IN?.txt", &["in1.txt"]),
        ("*.txt", &["in1.txt", "in[1].txt"]),
        ("*.cpp", &["*.cpp"]),
    ] {
        let expected: Vec<_> = names.iter().map(|name| path(name)).collect();
        assert_eq!(expanded([path(word)].into_iter()), expected, "{word}");
    }
    let word = ["--unreachable".into(), path("*")];
    assert_eq!(expanded(word.clone().into_iter()), word);
}
