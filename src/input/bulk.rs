//! Converts a block of ordinary text several times faster than `token` does, or declines to.
//!
//! A branch on each byte is mispredicted about once a number, so this takes a whole vector of bytes
//! at a time. It loads the same text again, shifted back by 1, 2 and 3 bytes. Each lane then sees
//! the digits before it, and the lanes where a number ends can add up its value:
//!
//! ```text
//! text        7 _ 1 2 _ 3 4 5 _
//! ones        7     2       5
//! tens              1       4
//! hundreds                  3
//! ```
//!
//! If a number in the vector has over four digits, its numbers are converted one at a time instead.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x8, i32x4, u8x16};

/// The longest block.
pub const BLOCK: usize = 1 << 16;
/// The spare bytes on each side of a block. A load reaches less than this far outside it.
pub const MARGIN: usize = 128;
/// The room that `convert` needs for a block's numbers. It writes whole vectors, so it needs spare.
pub const ROOM: usize = BLOCK / 2 + MARGIN;

/// Writes the numbers of a block to `numbers`, and returns their count. Declines unless every
/// token is under sixteen plain digits and fits a `u32`.
///
/// `padded` is a margin of spaces, the block, and a margin of anything. The second margin is filled
/// with spaces while we work, and is then put back.
pub fn convert(level: Level, padded: &mut [u8], numbers: &mut [u32]) -> Option<usize> {
    let end = padded.len() - MARGIN;
    let mut kept = [b' '; MARGIN];
    padded[end..].swap_with_slice(&mut kept);
    let count = dispatch!(level, simd => convert_vectors(simd, padded, numbers));
    padded[end..].swap_with_slice(&mut kept);
    count
}

/// Everything is inlined into `dispatch!`, so that it is compiled for each instruction set.
#[inline(always)]
fn convert_vectors<S: Simd>(simd: S, padded: &[u8], numbers: &mut [u32]) -> Option<usize> {
    let lanes = S::u8s::LEN;
    let mut count = 0;
    for at in (MARGIN..padded.len() - MARGIN).step_by(lanes) {
        // It starts 16 bytes early, and ends one byte late.
        let window = &padded[at - 16..][..16 + lanes + 1];
        let bytes = S::u8s::from_slice(simd, &window[16..][..lanes]);
        let is_digit = (bytes - b'0').simd_lt(10);
        if !(is_digit | bytes.simd_eq(b' ') | (bytes - b'\t').simd_lt(5)).all_true() {
            return None;
        }
        let ends = is_digit & S::u8s::from_slice(simd, &window[17..]).simd_lt(b'0');

        // Two numbers never end side by side, so each pair of bytes shares a 16-bit lane. Values
        // start at 1, which tells a 0 from a lane with no number.
        let zero = S::u8s::splat(simd, 0);
        let mut goes_on = ends;
        let mut values = ends.select(zero + 1, zero).pairwise_widening_add();
        for (place, weight) in [1, 10, 100, 1000, 0].into_iter().enumerate() {
            let digits = S::u8s::from_slice(simd, &window[16 - place..][..lanes]) - b'0';
            goes_on &= digits.simd_lt(10);
            values += goes_on.select(digits, zero).pairwise_widening_add() * weight;
        }

        let mut ends = ends.to_bitmask();
        if goes_on.any_true() {
            while ends != 0 {
                numbers[count] =
                    last_number(simd, &window[ends.trailing_zeros() as usize + 1..][..16])?;
                (count, ends) = (count + 1, ends & (ends - 1));
            }
        } else {
            let (front, back) = values.widen();
            let in_front = (ends << (64 - lanes / 2)).count_ones() as usize;
            for (half, at) in [(front, count), (back, count + in_front)] {
                let packed = half.compress(half.simd_gt(0)) - 1;
                packed.store_slice(&mut numbers[at..][..S::u32s::LEN]);
            }
            count += ends.count_ones() as usize;
        }
    }
    Some(count)
}

/// The number that these 16 bytes end with.
#[inline(always)]
fn last_number<S: Simd>(simd: S, bytes: &[u8]) -> Option<u32> {
    let digits = u8x16::from_slice(simd, bytes) - b'0';
    let len = (digits.simd_lt(10).to_bitmask() as u16).leading_ones() as u8;
    let places = u8x16::from_fn(simd, |lane| 15 - lane as u8);
    let digits = places.simd_lt(len).select(digits, u8x16::splat(simd, 0));

    // Each step joins neighbours: digits into pairs, pairs into fours, and fours into eights.
    let (front, back) = digits.cast_signed().widen();
    let pairs = join(front, 10).saturating_narrow(join(back, 10));
    let fours = join(pairs, 100);
    let eights = join(fours.saturating_narrow(fours), 10_000);
    let value = eights[0] as u64 * 100_000_000 + eights[1] as u64;
    u32::try_from(value).ok().filter(|_| len < 16)
}

/// `weight * a + b`, for each two lanes `a` and `b`.
#[inline(always)]
fn join<S: Simd>(lanes: i16x8<S>, weight: i16) -> i32x4<S> {
    lanes.pairwise_dot_product([weight, 1, weight, 1, weight, 1, weight, 1])
}
