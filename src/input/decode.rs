//! Text as people save it, turned into the ASCII that the scanner reads.
//!
//! Each Unicode space or digit becomes exactly one ASCII byte, so the scanner's columns count
//! characters. Nothing is refused here: malformed bytes become U+FFFD, and the scanner reports
//! them, with their position, if it gets that far.
//!
//! `encoding_rs` does the decoding. `encoding_rs_io` cannot replace the loop around it: it waits for
//! three bytes before its first reply, so a typed `0` would hang. And unless it copies every byte,
//! it passes UTF-8 on unchecked and cut at any place, where `to_ascii` needs whole characters.

use std::io::{self, Cursor, Read};

use encoding_rs::UTF_8;

/// Reads UTF-8, or UTF-16 with a BOM, and yields UTF-8 with its spaces and digits in ASCII.
pub struct Decoder<R> {
    input: R,
    /// Absent while all the input has been ASCII, which passes through without a copy.
    unicode: Option<encoding_rs::Decoder>,
    decoded: Cursor<String>,
    started: bool,
    ended: bool,
}

impl<R: Read> Decoder<R> {
    pub fn new(input: R) -> Self {
        Self { input, unicode: None, decoded: Cursor::default(), started: false, ended: false }
    }

    fn decode(&mut self, bytes: &[u8], at_start: bool) {
        let unicode = self.unicode.get_or_insert_with(|| {
            if at_start { UTF_8.new_decoder() } else { UTF_8.new_decoder_without_bom_handling() }
        });
        self.decoded.set_position(0);
        let text = self.decoded.get_mut();
        text.clear();
        text.reserve(
            unicode.max_utf8_buffer_length(bytes.len()).expect("a read is far below usize::MAX"),
        );
        // With room for the worst case, one call takes all of `bytes`.
        let _ = unicode.decode_to_string(bytes, text, self.ended);
        if !text.is_ascii() {
            *text = text.chars().map(to_ascii).collect();
        }
    }
}

impl<R: Read> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.decoded.read(buffer)?;
            if count > 0 || self.ended || buffer.is_empty() {
                return Ok(count);
            }
            let count = self.input.read(buffer)?;
            let at_start = !std::mem::replace(&mut self.started, true);
            self.ended = count == 0;
            if self.unicode.is_none() && buffer[..count].is_ascii() {
                return Ok(count);
            }
            self.decode(&buffer[..count], at_start);
        }
    }
}

/// The ASCII stand-in for a space or a full-width digit; any other character is itself.
pub fn to_ascii(c: char) -> char {
    match c {
        _ if c.is_ascii() => c,
        // Zero-width spaces, joiners and direction marks, and the BOM.
        '\u{180e}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => ' ',
        _ if c.is_whitespace() => ' ',
        '０'..='９' => char::from(b'0' + (c as u32 - '０' as u32) as u8),
        '＋' => '+',
        '－' => '-',
        '．' => '.',
        _ => c,
    }
}
