//! The warnings of gcc and clang that point at bugs. They cover mistakes that have no name.

use itertools::Itertools;
use regex_lite::Regex;

use super::source::Source;
use crate::tools::text::{WIDTH, excerpt, path_name};

pub const FLAGS: [&str; 2] = ["-Wall", "-Wempty-body"];
const MOST_SHOWN: usize = 3;

/// Any other warning is about style, or is often wrong.
const SERIOUS: &str = "aggressive-loop-optimizations array-bounds bool-compare constant-conversion \
    div-by-zero division-by-zero empty-body format format-extra-args format-insufficient-args \
    infinite-recursion int-conversion logical-not-parentheses maybe-uninitialized memset-elt-size \
    memset-transposed-args overflow parentheses return-local-addr return-stack-address return-type \
    sequence-point sizeof-array-argument sizeof-pointer-memaccess sometimes-uninitialized \
    stringop-overflow tautological-compare tautological-constant-out-of-range-compare uninitialized \
    unsequenced unused-comparison unused-value";
/// These come under a serious flag, but are about code that is usually right.
const NOISE: [&str; 6] = ["&&", "<<", ">>", "arithmetic in operand", "with no type", "defaults to"];

/// The first few serious warnings in a compiler's `messages`, each with its line of the source.
pub fn serious(messages: &str, source: &Source) -> Vec<String> {
    // The word "warning" may be in another language.
    let pattern = Regex::new(r"(?m)^(.+?):(\d+):\d+: [^:：]+[:：] ?(.+) \[-W([a-z-]+)=?\d*\]\r?$");
    let pattern = pattern.expect("the pattern is valid");
    let file = source.path.file_name().unwrap_or_default().to_string_lossy();
    let warnings = pattern.captures_iter(messages).filter_map(|found| {
        let (_, [path, line, text, flag]) = found.extract();
        let is_serious = SERIOUS.split(' ').any(|serious| serious == flag)
            && !NOISE.iter().any(|noise| text.contains(noise));
        Some((line.parse().ok()?, text)).filter(|_| is_serious && path.ends_with(&*file))
    });
    let mut lines = Vec::new();
    for (line, text) in warnings.unique_by(|warning| warning.0).take(MOST_SHOWN) {
        let (name, text) = (path_name(&source.path), excerpt(text.as_bytes(), 2 * WIDTH));
        lines.push(format!("{name}:{line}: warning: {text}"));
        lines.extend(source.line(line).map(|code| format!("    {code}")));
    }
    lines
}
