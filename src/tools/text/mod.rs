//! Words for people, and other people's words made safe for a terminal.

pub mod shell;

use std::path::{Path, is_separator};
use std::sync::LazyLock;
use std::time::Duration;

use itertools::Itertools;
use regex_lite::Regex;

use crate::input::Position;

/// The most columns in a line of a report.
pub const WIDTH: usize = 100;

/// `text` with control and invisible characters escaped, so that it cannot drive a terminal.
///
/// Words that were decoded with a loss are left out, since what remains of them is nonsense.
pub fn printable(text: &str) -> String {
    static DAMAGED: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"[^\x00-\x7F]*\x{FFFD}[^\x00-\x7F]*").expect("the pattern is valid")
    });
    if text.contains(char::REPLACEMENT_CHARACTER) {
        return escaped(&DAMAGED.replace_all(text, "<not UTF-8>"));
    }
    escaped(text)
}

fn escaped(text: &str) -> String {
    let mut shown = String::new();
    for c in text.chars() {
        match c {
            '\\' | '\'' | '"' => shown.push(c),
            _ => shown.extend(c.escape_debug()),
        }
    }
    shown
}

/// No two paths get the same name. A part that is not UTF-8 is shown as its bytes: `\xc0\xee.cpp`.
pub fn path_name(path: &Path) -> String {
    let parts = path.as_os_str().as_encoded_bytes().split_inclusive(|&it| is_separator(it.into()));
    let name = |part: &[u8]| match str::from_utf8(part) {
        Ok(text) if cfg!(windows) => escaped(text),
        Ok(text) => escaped(&text.replace('\\', r"\\")),
        Err(_) => part.escape_ascii().to_string(),
    };
    parts.map(name).collect()
}

pub fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path_name(path))
}

pub fn ignored_input(file: &str, Position { line, column }: Position) -> String {
    format!("warning: {file}:{line}:{column}: input after the closing `0` is ignored")
}

/// Someone else's line of output, made printable and cut to `width` characters. Tabs become spaces.
pub fn excerpt(bytes: &[u8], width: usize) -> String {
    // Text that is not UTF-8 shrinks, so we take more than is shown. A character has up to four bytes.
    let most = 4 * width;
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(4 * most)]);
    let start: String = start.chars().take(most).collect();
    let text = printable(&start.replace('\t', "    "));
    match text.char_indices().nth(width) {
        Some((cut, _)) => format!("{}...", &text[..cut]),
        None => text,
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

/// Rising numbers with their runs joined, each padded with zeros to `width`: "1-4", "7".
pub fn ranges(numbers: impl Iterator<Item = usize>, width: usize) -> impl Iterator<Item = String> {
    let runs = numbers.map(|number| (number, number));
    let runs = runs.coalesce(|a, b| if a.1 + 1 == b.0 { Ok((a.0, b.1)) } else { Err((a, b)) });
    runs.map(move |(low, high)| {
        [low, high].iter().dedup().map(|n| format!("{n:0width$}")).join("-")
    })
}

/// Someone else's lines, each of them short. A run of equal lines is folded into one. Of a long
/// text, only the first `head` and the last `tail` lines are kept.
pub fn abridge(text: &str, head: usize, tail: usize) -> Vec<String> {
    let show = |(times, line): (usize, &str)| match times {
        1 => both_ends(line.trim_end(), WIDTH - 10),
        _ => format!("{} ({times} times)", both_ends(line.trim_end(), WIDTH - 25)),
    };
    let mut lines = text.lines().dedup_with_count().collect_vec();
    if lines.len() > head + tail + 1 {
        lines.splice(head..lines.len() - tail, [(1, "...")]);
    }
    lines.into_iter().map(show).collect()
}

/// Like `excerpt`, but a long line loses its middle. An error may follow a print that has no newline.
fn both_ends(line: &str, width: usize) -> String {
    let last = line.char_indices().nth_back(width - width / 5);
    let (start, end) = line.split_at(last.map_or(0, |(at, _)| at));
    excerpt(start.as_bytes(), width / 5) + &excerpt(end.as_bytes(), width)
}

/// Our own sentences, broken into lines. Every line but the first is indented by two spaces. They fit 80
/// columns, even if all are indented by four more.
pub fn wrap(text: &str) -> Vec<String> {
    let options = textwrap::Options::new(76).subsequent_indent("  ").break_words(false);
    let options = options.word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).into_iter().map(String::from).collect()
}

pub fn indent(lines: impl IntoIterator<Item = impl AsRef<str>>) -> impl Iterator<Item = String> {
    lines.into_iter().map(|line| format!("  {}", line.as_ref()).trim_end().to_owned())
}

/// "14 ms", "2.5 s".
pub fn seconds(time: Duration) -> String {
    match time.as_millis() {
        ms @ ..1000 => format!("{ms} ms"),
        ms => format!("{} s", (ms / 10) as f64 / 100.0),
    }
}

/// "3.4 MB".
pub fn megabytes(bytes: u64) -> String {
    format!("{:.1} MB", bytes as f64 / f64::from(1 << 20))
}

/// A process that ends at once can be gone before we have seen its memory.
pub fn known_megabytes(bytes: u64) -> Option<String> {
    (bytes >= 1 << 19).then(|| megabytes(bytes))
}

/// The inside of a C string literal. It uses octal escapes, because a hex escape would also take
/// the next character if that is a digit. It escapes `?`, because `??/` and the like are trigraphs.
pub fn c_escape(text: &str) -> String {
    let escape = |byte: u8| match byte {
        b'"' | b'\\' | b'?' => format!("\\{}", char::from(byte)),
        b' '..=b'~' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    text.bytes().map(escape).collect()
}

#[test]
fn text_in_gbk_is_said_to_be_no_utf_8_and_a_cut_damages_nothing() {
    assert_eq!(excerpt(b"\xc7\xeb\xca\xe4\xc8\xeb\xc2\xa5\xb2\xe3: 3", 40), "<not UTF-8>: 3");
    assert_eq!(excerpt("请输入楼层".repeat(9).as_bytes(), 4), "请输入楼...");
}
