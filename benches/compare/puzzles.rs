//! Times `bundle bfs` on three other problems, beside the loop that a contestant would type.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use itertools::Itertools;

use crate::{LIFTMAZE, output};

pub fn compare(folder: &Path) -> Result<()> {
    println!(
        "\n| `bundle bfs` | knight-route | flood-distances | line-distance | geometric mean |"
    );
    println!("|---|--:|--:|--:|--:|");
    // In the repository, the Rust program uses the library and has a header of its own.
    let rust = include_str!("../puzzles/puzzles.rs").replace("use liftmaze::", "use bfs::");
    let rust = rust.replace("//!", "//");
    row(folder, "rust", ["rustc", "-O"], "puzzles.rs", &rust)?;
    row(folder, "cpp", ["g++", "-O2"], "puzzles.cpp", include_str!("../puzzles/puzzles.cpp"))
}

/// Pastes the search above `puzzles`, which prints a name and a speed on each line.
fn row(folder: &Path, lang: &str, compiler: [&str; 2], file: &str, puzzles: &str) -> Result<()> {
    let search = output(Command::new(LIFTMAZE).args(["bundle", "bfs", "--lang", lang]))?;
    let source = folder.join(file);
    let program = folder.join("puzzles");
    fs::write(&source, String::from_utf8(search)? + puzzles)?;
    output(Command::new(compiler[0]).arg(compiler[1]).arg(&source).arg("-o").arg(&program))?;

    let report = String::from_utf8(output(&mut Command::new(&program))?)?;
    let speed = |line: &str| -> Result<f64> {
        Ok(line.split_once(' ').context("a line has no speed")?.1.parse()?)
    };
    let speeds: Vec<f64> = report.lines().map(speed).try_collect()?;
    let mean = speeds.iter().product::<f64>().powf(1.0 / speeds.len() as f64);
    let columns = speeds.iter().map(|speed| format!("{speed:.2}x")).join(" | ");
    println!("| {lang} | {columns} | **{mean:.2}x** |");
    Ok(())
}
