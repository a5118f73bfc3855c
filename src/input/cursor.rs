//! Lines and columns.

use super::error::Position;

/// A position that moves through text whose lines end in LF, CRLF or CR. A byte is a column,
/// because all that precedes an error is ASCII.
#[derive(Clone, Copy)]
pub struct Cursor {
    pub at: Position,
    after_cr: bool,
}

impl Cursor {
    pub const START: Cursor = Cursor { at: Position { line: 1, column: 1 }, after_cr: false };

    pub fn after(mut self, mut text: &[u8]) -> Cursor {
        if let Some(&last) = text.last() {
            if self.after_cr && text[0] == b'\n' {
                text = &text[1..];
            }
            self.after_cr = last == b'\r';
        }
        let breaks = count_line_breaks(text);
        if breaks == 0 {
            self.at.column += text.len() as u64;
        } else {
            let last_line = text.iter().rev().take_while(|&&byte| byte != b'\n' && byte != b'\r');
            self.at =
                Position { line: self.at.line + breaks, column: last_line.count() as u64 + 1 };
        }
        self
    }
}

/// Counts each CR, and each LF that does not follow a CR. The text is taken in chunks of under 256
/// bytes. Then the count for a chunk fits in a `u8`, and the compiler can add 16 of them at once.
fn count_line_breaks(text: &[u8]) -> u64 {
    let is_break = |before: u8, byte: u8| (byte == b'\r') | ((byte == b'\n') & (before != b'\r'));
    let in_chunk = |(before, bytes): (&[u8], &[u8])| {
        before.iter().zip(bytes).map(|(&a, &b)| u8::from(is_break(a, b))).sum::<u8>()
    };
    text.split_first().map_or(0, |(&first, rest)| {
        let chunks = text.chunks(224).zip(rest.chunks(224));
        u64::from(is_break(b' ', first)) + chunks.map(in_chunk).map(u64::from).sum::<u64>()
    })
}
