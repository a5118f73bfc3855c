//! Converts a block of ordinary text several times faster than `token` does, or declines to.
//!
//! A branch on each byte is mispredicted about once a number, so there is none. One pass lists
//! where the numbers start and end; the next converts each from a fixed window that ends with it.
//! Loops have no early exit, so that the compiler can vectorise them.

use std::convert::TryInto;

/// The longest block. Its offsets fit 16 bits, which spares the windows their bounds checks.
pub const BLOCK: usize = u16::MAX as usize;
/// The most digits in a `u32`.
const WINDOW: usize = 10;
const PADDED: usize = WINDOW + BLOCK + 8;

/// A little-endian offset. As bytes, a number's two edges can be loaded as one word.
type Edge = [u8; 2];

pub struct Bulk {
    /// The block between spaces, so that the window before offset `end` is at `padded[end..]`.
    padded: Box<[u8; PADDED]>,
    edges: Vec<Edge>,
}

impl Default for Bulk {
    fn default() -> Self {
        Bulk { padded: Box::new([b' '; PADDED]), edges: vec![[0; 2]; BLOCK + 9] }
    }
}

impl Bulk {
    /// Writes the numbers of `text` to `numbers`, and returns their count. Declines unless every
    /// token is at most ten plain digits that fit a `u32`.
    pub fn convert(&mut self, text: &[u8], numbers: &mut [u32]) -> Option<usize> {
        if !is_ordinary(text) {
            return None;
        }
        let spaced = &mut self.padded[WINDOW - 1..][..1 + text.len() + 8];
        spaced[1..][..text.len()].copy_from_slice(text);
        spaced[1 + text.len()..].fill(b' ');
        let count = find_edges(spaced, &mut self.edges) / 2;

        let padded = &*self.padded;
        let windows = self.edges[..2 * count].chunks_exact(2).map(|edges| {
            let both = u32::from_le_bytes([edges[0][0], edges[0][1], edges[1][0], edges[1][1]]);
            let (start, end) = (both & 0xffff, both >> 16);
            (&padded[end as usize..][..WINDOW], end - start)
        });
        // Below a power of two exactly when no length is above it, and cheaper than a maximum.
        let lengths = windows.clone().fold(0, |all, (_, len)| all | (len - 1));
        let slots = numbers.iter_mut().zip(windows);
        let mut fits = true;
        match lengths {
            0..=3 => slots.for_each(|(slot, (window, len))| *slot = four_digits(window, len)),
            4..=7 => slots.for_each(|(slot, (window, len))| *slot = eight_digits(window, len)),
            _ => slots.for_each(|(slot, (window, len))| {
                let value = ten_digits(window, len);
                fits &= (len as usize <= WINDOW) & (value >> 32 == 0);
                *slot = value as u32;
            }),
        }
        fits.then_some(count)
    }
}

/// Whether there are only digits and white space. Of those bytes, the digits alone have bit 4 set.
fn is_ordinary(text: &[u8]) -> bool {
    let ordinary = |byte: u8| byte.is_ascii_digit() | (byte == b' ') | (byte.wrapping_sub(9) < 5);
    text.iter().fold(true, |all, &byte| all & ordinary(byte))
}

/// Lists each place where a digit and a space meet. Eight entries are written for every eight
/// bytes, and the count moves past the real ones.
fn find_edges(text: &[u8], edges: &mut [Edge]) -> usize {
    let (mut count, mut base) = (0, [0u16; 8]);
    for (bytes, following) in text.chunks_exact(8).zip(text[1..].chunks_exact(8)) {
        let (places, found) = &SET_BITS[gather_flags(word(bytes) ^ word(following))];
        for ((edge, place), base) in edges[count..count + 8].iter_mut().zip(places).zip(&mut base) {
            *edge = base.wrapping_add(*place).to_le_bytes();
            *base = base.wrapping_add(8);
        }
        count += found;
    }
    count
}

/// Bit 4 of each byte, side by side. The multiplier shifts each to its own place in the top byte,
/// and no two shifted bits collide, so nothing carries.
fn gather_flags(bytes: u64) -> usize {
    ((bytes & 0x1010_1010_1010_1010).wrapping_mul(0x0010_2040_8102_0408) >> 56) as usize
}

/// For each byte, the places of its set bits, and their count.
static SET_BITS: [([u16; 8], usize); 256] = {
    let (mut table, mut at) = ([([0; 8], 0); 256], 0);
    while at < 256 * 8 {
        let (byte, bit) = (at / 8, at % 8);
        table[byte].0[table[byte].1] = bit as u16;
        table[byte].1 += byte >> bit & 1;
        at += 1;
    }
    table
};

/// The value of a window's last `len` bytes. It needs only 32 bits, so several go at once.
fn four_digits(window: &[u8], len: u32) -> u32 {
    let bytes = u32::from_le_bytes(window[WINDOW - 4..].try_into().unwrap());
    let digit = |place: u32| if place < len { bytes >> (24 - 8 * place) & 0xf } else { 0 };
    digit(0) + 10 * digit(1) + 100 * digit(2) + 1000 * digit(3)
}

/// Each multiplication joins neighbours: digits into pairs, pairs into fours, fours into one.
fn eight_digits(window: &[u8], len: u32) -> u32 {
    let digits = word(&window[2..]) & word(&digit_masks(len)[2..]);
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as u32
}

fn ten_digits(window: &[u8], len: u32) -> u64 {
    let digit = |at: usize| u64::from(window[at] & digit_masks(len)[at]);
    (10 * digit(0) + digit(1)) * 100_000_000 + u64::from(eight_digits(window, len))
}

/// Masks that turn a window's last `len` bytes into digit values, and the others into zero.
fn digit_masks(len: u32) -> &'static [u8] {
    static MASKS: [u8; WINDOW + 16] =
        [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 0, 0, 0, 0, 0, 0];
    &MASKS[len as usize % 16..][..WINDOW]
}

fn word(bytes: &[u8]) -> u64 {
    u64::from_le_bytes(bytes.try_into().unwrap())
}
