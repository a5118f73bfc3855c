//! Words for people, and other people's words made safe for a terminal.

use std::ffi::OsStr;
use std::path::Path;

/// `text` with control and invisible characters escaped, so that it cannot drive a terminal.
pub fn printable(text: &str) -> String {
    let mut shown = String::new();
    for c in text.chars() {
        match c {
            '\\' | '\'' | '"' => shown.push(c),
            _ => shown.extend(c.escape_debug()),
        }
    }
    shown
}

pub fn path_name(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// Someone else's line of output, shortened to `width` characters and made printable.
pub fn excerpt(bytes: &[u8], width: usize) -> String {
    let text = String::from_utf8_lossy(bytes);
    match text.char_indices().nth(width) {
        Some((cut, _)) => printable(&text[..cut]) + "...",
        None => printable(&text),
    }
}

/// "1 case", "2 cases".
pub fn count(n: usize, noun: &str) -> String {
    format!("{n} {noun}{}", if n == 1 { "" } else { "s" })
}

/// "1", "1 and 2", "1, 2 and 3"; a long list ends in "and 80 more".
pub fn list(mut items: impl Iterator<Item = impl ToString>) -> String {
    let mut shown: Vec<String> = items.by_ref().take(16).map(|item| item.to_string()).collect();
    match items.count() {
        0 => {}
        more => shown.push(format!("{more} more")),
    }
    match &shown[..] {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => shown.concat(),
    }
}

/// `word` as one argument for a shell. Unprintable bytes take the `$'...'` form of bash and zsh.
pub fn shell_word(word: &OsStr) -> String {
    let plain = word.to_str().filter(|&word| printable(word) == word);
    match plain.and_then(|word| shlex::try_quote(word).ok()) {
        Some(quoted) => quoted.into_owned(),
        None => format!("$'{}'", word.as_encoded_bytes().escape_ascii()),
    }
}
