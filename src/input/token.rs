//! What counts as a number, one byte at a time, and what to say of a token that does not.

/// The longest token accepted, leading zeros included.
pub const MAX_LEN: usize = 64;

/// Whether `byte` stands between tokens: ASCII white space, or the Ctrl-Z that ends DOS files.
pub fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r' | 0x1a)
}

/// The tokens of `text`, each with its offset.
pub fn split(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let pieces = text.split(|&byte| is_separator(byte)).scan(0, |next, piece| {
        let offset = *next;
        *next += piece.len() + 1;
        Some((offset, piece))
    });
    pieces.filter(|(_, piece)| !piece.is_empty())
}

/// The value of a token, if it is digits after an optional `+` and fits a `u32`.
pub fn parse(token: &[u8]) -> Option<u32> {
    let digits = token.strip_prefix(b"+").unwrap_or(token);
    if digits.is_empty() || token.len() > MAX_LEN {
        return None;
    }
    digits.iter().try_fold(0u32, |value, &byte| {
        value.checked_mul(10)?.checked_add(char::from(byte).to_digit(10)?)
    })
}

/// Writes the numbers of `text`, up to its first bad token, to `numbers`. Returns their count, and
/// whether there is a bad token.
pub fn convert(text: &[u8], numbers: &mut [u32]) -> (usize, bool) {
    let mut count = 0;
    for (_, token) in split(text) {
        match parse(token) {
            Some(number) => numbers[count] = number,
            None => return (count, true),
        }
        count += 1;
    }
    (count, false)
}

/// The message for a token that `parse` refused.
pub fn complaint(expected: &str, token: &[u8]) -> String {
    // Only the start of a long token is used, so the message is the same however the reads fall.
    let long = token.len() > MAX_LEN;
    let text = String::from_utf8_lossy(&token[..token.len().min(MAX_LEN)]);
    let text = if long { text.trim_end_matches('\u{fffd}') } else { &text };
    let numeric = |text: &str, extra: &str| {
        text.contains(|c: char| c.is_ascii_digit())
            && text.chars().all(|c| c.is_ascii_digit() || extra.contains(c))
    };

    let why = if text.is_empty() || text.contains('\u{fffd}') {
        "holds bytes in an unknown encoding; save the file as UTF-8"
    } else if text.contains('\0') {
        "holds a NUL byte, as UTF-16 without a BOM does; save the file as UTF-8"
    } else if text.contains(&[',', '\u{ff0c}'][..]) {
        "holds a comma; separate numbers with spaces"
    } else if long && text.len() == MAX_LEN && text.is_ascii() {
        "is longer than 64 characters"
    } else if numeric(text.strip_prefix('+').unwrap_or(text), "") {
        "is above the limit of 4294967295"
    } else if numeric(text.strip_prefix(&['-', '\u{2212}'][..]).unwrap_or(""), ".") {
        "is negative"
    } else if numeric(text, ".") {
        "is not a whole number"
    } else {
        "is not a number"
    };
    let shown: String = text.chars().take(24).flat_map(char::escape_debug).collect();
    let more = if long || text.chars().count() > 24 { "..." } else { "" };
    format!("expected {}, found `{}{}`, which {}", expected, shown, more, why)
}
