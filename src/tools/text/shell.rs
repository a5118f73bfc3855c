//! Command lines that a person can paste into a shell.

use std::ffi::OsStr;

use super::printable;

/// A command and its arguments, for this system's shell.
pub fn line(words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> String {
    words.into_iter().map(word).collect::<Vec<_>>().join(" ")
}

/// `word` as one argument for this system's shell.
pub fn word(word: impl AsRef<OsStr>) -> String {
    if cfg!(windows) {
        for_windows(&word.as_ref().to_string_lossy())
    } else {
        for_unix(word.as_ref())
    }
}

/// Unprintable bytes take the `$'...'` form of bash and zsh.
fn for_unix(word: &OsStr) -> String {
    let plain = word.to_str().filter(|&word| printable(word) == word);
    match plain.and_then(|word| shlex::try_quote(word).ok()) {
        Some(quoted) => quoted.into_owned(),
        None => format!("$'{}'", word.as_encoded_bytes().escape_ascii()),
    }
}

/// A form that PowerShell and cmd.exe both read, if there is one. Otherwise PowerShell's.
fn for_windows(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || r"\/.:_-+=".contains(c);
    // PowerShell splits a bare `-Dname.x` at the dot.
    let would_split = word.starts_with('-') && !word.starts_with("--") && word.contains(['.', ':']);
    if !word.is_empty() && word.chars().all(is_plain) && !would_split {
        return word.to_owned();
    }
    let escape = |c: char| match c {
        '$' | '`' | '"' | '“' | '”' | '„' => format!("`{c}"),
        _ if printable(&c.to_string()).len() > c.len_utf8() => format!("$([char]{})", c as u32),
        _ => c.to_string(),
    };
    format!("\"{}\"", word.chars().map(escape).collect::<String>())
}

#[test]
fn windows_words_keep_their_backslashes() {
    for (word, quoted) in [
        (r".\build\sol.exe", r".\build\sol.exe"),
        (r"C:\My Code\a&b.exe", r#""C:\My Code\a&b.exe""#),
        ("", r#""""#),
        ("-Dx.y", r#""-Dx.y""#),
        ("$HOME\"\x1b", r#""`$HOME`"$([char]27)""#),
    ] {
        assert_eq!(for_windows(word), quoted);
    }
}
