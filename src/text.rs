//! Words for people, and other people's words made safe for a terminal.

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
