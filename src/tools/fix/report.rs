//! Showing a fix: the lines that change, before and after.

use std::ops::Range;

use anstyle::AnsiColor::{self, Green, Red};
use anstyle::Style;
use itertools::Itertools;

use super::code::lines_around;
use super::edit::{Edit, apply};
use super::proof::Pass;
use crate::tools::cause::Diagnosis;
use crate::tools::compile::Source;
use crate::tools::runner::{Fault, Verdict};
use crate::tools::text::{count, indent, path_name, printable, wrap};

/// It claims only that the program passes, and not that this is what its author meant.
pub fn report(source: &Source, pass: &Pass) -> String {
    let cases = count(pass.coverage.cases, "case");
    let with = match pass.candidate.edits.len() {
        1 => "With this change".to_owned(),
        changes => format!("With these {changes} changes"),
    };
    let mut lines = changes(source, &pass.candidate.edits);
    match &pass.remaining {
        None => lines.push(format!("{with} it passes {cases}.")),
        Some(Diagnosis { failure, findings, .. }) => {
            let verdict = failure.verdict;
            let still = match verdict {
                Verdict::TimeLimit => "is still too slow (TLE)".to_owned(),
                _ => format!("still gets {verdict}"),
            };
            lines
                .extend(wrap(&format!("{with} its answers are right on {cases}, but it {still}:")));
            lines.extend(indent(failure.trouble()));
            lines.extend(indent(failure.fault.iter().flat_map(Fault::lines)));
            for finding in findings {
                lines.push(String::new());
                lines.extend(indent(finding.lines()));
            }
            lines.push(
                "\nSo it is not fixed yet. Make this change yourself, and run `fix` again.".into(),
            );
        }
    }
    lines.join("\n")
}

/// For each place, `sol.cpp:17`, then its old lines after a `-`, and its new lines after a `+`.
pub fn changes(source: &Source, edits: &[Edit]) -> Vec<String> {
    let edits = edits.iter().sorted_by_key(|edit| edit.range.start);
    let places = edits.map(|it| (lines_around(&source.bytes, it.range.clone()), vec![it.clone()]));
    let places = places.coalesce(|a, b| match b.0.start < a.0.end {
        true => Ok((a.0.start..b.0.end, [a.1, b.1].concat())),
        false => Err((a, b)),
    });
    places.flat_map(|(lines, edits)| place(source, lines, &edits)).collect()
}

fn place(source: &Source, lines: Range<usize>, edits: &[Edit]) -> Vec<String> {
    let changed = apply(&source.bytes[..lines.end], edits);
    let [old, new] =
        [&source.bytes[lines.clone()], &changed[lines.start..]].map(String::from_utf8_lossy);
    let [old, new] =
        [&old, &new].map(|text| text.trim_start_matches('\u{feff}').lines().collect_vec());
    let number = source.line_at(lines.start);
    let side = |sign: char, colour: AnsiColor, own: &[&str], other: &[&str]| {
        let line = |(index, line): (usize, &&str)| {
            let other = other.get(index).copied().unwrap_or_default();
            format!("{sign}{}", marked(line, other, colour.on_default().bold().underline()))
        };
        own.iter().enumerate().map(line).collect_vec()
    };
    let (old, new) = (side('-', Red, &old, &new), side('+', Green, &new, &old));
    [vec![format!("{}:{number}", path_name(&source.path))], old, new].concat()
}

/// `line`, with `style` on the part that is not in `other`.
fn marked(line: &str, other: &str, style: Style) -> String {
    let shared = |pairs: &mut dyn Iterator<Item = (char, char)>| -> usize {
        pairs.take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
    };
    let (start, rest) = line.split_at(shared(&mut line.chars().zip(other.chars())));
    let same_end = shared(&mut rest.chars().rev().zip(other[start.len()..].chars().rev()));
    let (middle, end) = rest.split_at(rest.len() - same_end);
    let [start, middle, end] =
        [start, middle, end].map(|part| part.split('\t').map(printable).join("\t"));
    format!("{start}{style}{middle}{style:#}{end}")
}
