//! The block scanner, at every instruction set that this machine has, held to a plain one that
//! looks at each byte in turn.

use std::io::{self, Read};

use fearless_simd::Level;
use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::bulk::{self, BLOCK, MARGIN, ROOM};
use super::error::Error;
use super::scan::{Scanner, Zeros};

/// Hands out bytes in reads of the given sizes.
struct Pieces<'a, I>(&'a [u8], I);

impl<I: Iterator<Item = usize>> Read for Pieces<'_, I> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let size = self.1.next().unwrap().min(buffer.len());
        self.0.read(&mut buffer[..size])
    }
}

/// The numbers before the first bad token, and the line and column of that token, or else of the
/// last number.
fn byte_by_byte(text: &[u8]) -> (Vec<u32>, (u64, u64)) {
    let (mut numbers, mut token) = (Vec::new(), String::new());
    let (mut here, mut start, mut last_byte) = ((1, 1), (1, 1), 0);
    for &byte in text.iter().chain(b" ") {
        if !b" \t\n\x0b\x0c\r\x1a".contains(&byte) {
            if token.is_empty() {
                start = here;
            }
            token.push(byte.into());
        } else if !token.is_empty() {
            match token.parse() {
                Ok(number) if token.len() <= 64 => numbers.push(number),
                _ => break,
            }
            token.clear();
        }
        here = match (last_byte, byte) {
            (b'\r', b'\n') => here,
            (_, b'\r' | b'\n') => (here.0 + 1, 1),
            _ => (here.0, here.1 + 1),
        };
        last_byte = byte;
    }
    (numbers, start)
}

fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let lower = [
        best.as_sse2().map(Level::Sse2),
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_avx2().map(Level::Avx2),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let lower = [None];
    [Level::fallback(), best].into_iter().chain(lower.into_iter().flatten()).collect()
}

/// What every level reads. They must all agree.
fn by_blocks(text: &[u8], sizes: &[usize]) -> (Vec<u32>, (u64, u64)) {
    let read = |level| {
        let mut input = Pieces(text, sizes.iter().copied().cycle());
        let (mut scanner, mut numbers) = (Scanner::with_level(&mut input, level), Vec::new());
        while scanner.row(7, Zeros::Allowed, &mut numbers, text.len()).unwrap().is_none() {}
        let Err(Error::Input { line, column, .. }) = scanner.number("more") else { panic!() };
        (numbers, (line, column))
    };
    levels().into_iter().map(read).all_equal_value().unwrap()
}

/// Numbers up to some width, since the widest in a vector decides how it is converted.
fn ordinary() -> impl Strategy<Value = String> {
    (1..=15_u32).prop_flat_map(|widest| {
        let number = (any::<u32>(), 1..=widest, "[ \t\r\n\x0b\x0c]{1,3}| ");
        let text = |(value, width, gap): (u32, u32, String)| {
            format!("{:01$}{gap}", u64::from(value) % 10_u64.pow(width), width as usize)
        };
        vec(number.prop_map(text), 0..60).prop_map(|numbers| numbers.concat())
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500,
        rng_seed: RngSeed::Fixed(1548),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn ordinary_text_is_converted_in_bulk(texts in vec(ordinary(), 1..4)) {
        let mut numbers = vec![0; ROOM];
        for level in levels() {
            for text in texts.iter().map(|text| text.trim_end().as_bytes()) {
                let mut padded = [&[b' '; MARGIN], text, &[b'7'; MARGIN]].concat();
                let count = bulk::convert(level, &mut padded, &mut numbers).unwrap();
                prop_assert!(padded.ends_with(&[b'7'; MARGIN]));
                prop_assert_eq!(&numbers[..count], byte_by_byte(text).0);
            }
        }
    }

    #[test]
    fn numbers_and_positions_agree_under_any_split(
        before in ordinary(),
        odd in "|0{0,8}429496729[4-7]|[0-9]{10,18}|0{5,70}1|\\+?[0-9]{0,3}[\\x00-\\x7f]?[0-9]?",
        after in ordinary(),
        sizes in vec(prop_oneof![1..20_usize, 20..900_usize], 1..4),
    ) {
        let text = format!("{before}{odd} {after}");
        prop_assert_eq!(by_blocks(text.as_bytes(), &sizes), byte_by_byte(text.as_bytes()));
    }
}

#[test]
fn the_limit_holds_at_every_place_in_a_vector() {
    for (shift, token) in (0..130).cartesian_product(["4294967295", "4294967296", "10000", "9999"])
    {
        let text = format!("{}{token} 7", &"1 ".repeat(65)[130 - shift..]);
        assert_eq!(by_blocks(text.as_bytes(), &[BLOCK]), byte_by_byte(text.as_bytes()));
    }
}

#[test]
fn every_byte_is_classed_alike() {
    for byte in 0..=u8::MAX {
        let text = [b'1', b' ', b'2', byte, b'3', b'\n'];
        assert_eq!(by_blocks(&text, &[BLOCK]), byte_by_byte(&text), "{byte:#x}");
    }
}

#[test]
fn full_blocks_agree_wherever_they_are_cut() {
    for piece in ["1 ", "\n", "12\r\n", "1234567 ", "4294967295\r", "+1 "] {
        for shift in [0, 1, 2, 3, 5, 10].into_iter().filter(|&shift| shift < piece.len()) {
            let text = " ".repeat(shift) + &piece.repeat(2 * BLOCK / piece.len() + 9) + "5";
            assert_eq!(by_blocks(text.as_bytes(), &[BLOCK]), byte_by_byte(text.as_bytes()));
        }
    }
}
