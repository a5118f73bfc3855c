//! Times liftmaze and its bundles against two C++ baselines, after checking that all of them agree.
//! It prints the figures of docs/performance.md, and needs g++.

mod measure;
mod puzzles;
mod workloads;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use measure::best_of;
use workloads::{MAIN, OTHERS, OUTGROWING, Workload};

const LIFTMAZE: &str = env!("CARGO_BIN_EXE_liftmaze");
const RUNS: usize = 15;

fn main() -> Result<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    match args.first().map(String::as_str) {
        Some(measure::FLAG) => return measure::report(&args[1..]),
        // `cargo test --all-targets` also runs this program, unoptimised and without the flag.
        _ if !args.iter().any(|arg| arg == "--bench") => return Ok(()),
        _ => {}
    }
    let bench = Bench::build()?;

    let level = format!("{:?}", fearless_simd::Level::new());
    let held = if cfg!(disable_dispatch_avx512) { ", held to AVX2 at most" } else { "" };
    println!("Instruction set: {}{held}\n", level.split('(').next().unwrap_or_default());
    println!(
        "| Workload | tuned.cpp | liftmaze | Rust bundle | C++ bundle | textbook.cpp | Memory | tuned's memory |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    let speeds = MAIN.iter().map(|workload| bench.compare(workload)).collect::<Result<Vec<_>>>()?;
    // The binary's mean is over all six. A judge sends many small cases, as the first four do.
    let mean = |column: usize, rows: usize| {
        speeds[..rows].iter().map(|row| row[column]).product::<f64>().powf(1.0 / rows as f64)
    };
    println!(
        "| **geometric mean** | | **{:.2}x** | **{:.2}x** | **{:.2}x** | **{:.2}x** | | |",
        mean(0, 6),
        mean(1, 4),
        mean(2, 4),
        mean(3, 6)
    );
    for workload in &OTHERS {
        bench.compare(workload)?;
    }

    println!("\nTen times the input takes this many times the time, and the memory:");
    for workload in MAIN.iter().chain(&OUTGROWING) {
        bench.scale(workload)?;
    }

    println!("\n--strict takes this many times the time:");
    // The last two are past the stated limits.
    for workload in &MAIN[..4] {
        bench.strict(workload)?;
    }

    puzzles::compare(bench.folder.path())?;

    let statement = Path::new("samples/lift/statement.in");
    let [ours, tuned] =
        best_of(100, [&[LIFTMAZE, "lift"], &[&bench.path("tuned"), "lift"]], statement, false)?;
    println!(
        "\nStart-up, on the statement's sample: {:.2} ms (tuned: {:.2} ms).",
        ours.ms, tuned.ms
    );
    Ok(())
}

/// A folder with the baselines and the bundles compiled in it.
struct Bench {
    folder: TempDir,
}

impl Bench {
    fn build() -> Result<Self> {
        let bench = Self { folder: TempDir::new_in(env!("CARGO_TARGET_TMPDIR"))? };
        for name in ["tuned", "textbook"] {
            let source = format!("benches/baselines/{name}.cpp");
            output(Command::new("g++").args(["-O2", "-w", &source, "-o", &bench.path(name)]))?;
        }
        for problem in ["lift", "maze"] {
            for (language, file, compiler) in
                [("rust", "main.rs", ["rustc", "-O"]), ("cpp", "main.cpp", ["g++", "-O2"])]
            {
                let source = bench.path(file);
                let program = bench.path(&format!("{problem}-{language}"));
                output(
                    Command::new(LIFTMAZE)
                        .args(["bundle", problem, "--lang", language, "-o", &source]),
                )?;
                output(Command::new(compiler[0]).args([compiler[1], &source, "-o", &program]))?;
            }
        }
        Ok(bench)
    }

    /// Prints a row, and returns the speed of each other program, as a multiple of tuned.cpp's.
    fn compare(&self, workload: &Workload) -> Result<[f64; 4]> {
        let name = workload.name;
        let problem = workload.problem();
        let input = self.input(workload, "1.in")?;
        let [tuned, textbook] = ["tuned", "textbook"].map(|name| self.path(name));
        let [rust, cpp] =
            ["rust", "cpp"].map(|language| self.path(&format!("{problem}-{language}")));
        let commands: [&[&str]; 5] =
            [&[&tuned, problem], &[LIFTMAZE, problem], &[&rust], &[&cpp], &[&textbook, problem]];

        let answers = |command: &[&str]| {
            output(Command::new(command[0]).args(&command[1..]).stdin(File::open(&input)?))
        };
        let expected = answers(commands[0])?;
        for command in &commands[1..] {
            ensure!(
                answers(command)? == expected,
                "{name}: {} disagrees with tuned.cpp",
                command[0]
            );
        }

        let [tuned, others @ ..] = best_of(RUNS, commands, &input, workload.piped)?;
        let speeds = others.map(|other| tuned.ms / other.ms);
        let columns = speeds.map(|speed| format!("{speed:.2}x")).join(" | ");
        println!(
            "| {name} | {:.0} ms | {columns} | {:.1} MB | {:.1} MB |",
            tuned.ms, others[0].mb, tuned.mb
        );
        Ok(speeds)
    }

    fn scale(&self, workload: &Workload) -> Result<()> {
        let command: &[&str] = &[LIFTMAZE, workload.problem()];
        let small = self.input(workload, "1.in")?;
        let large = self.input(&workload.tenfold(), "10.in")?;
        let [small] = best_of(RUNS, [command], &small, false)?;
        let [large] = best_of(RUNS, [command], &large, false)?;
        println!("{}: {:.1}, {:.1}", workload.name, large.ms / small.ms, large.mb / small.mb);
        Ok(())
    }

    fn strict(&self, workload: &Workload) -> Result<()> {
        let input = self.input(workload, "1.in")?;
        let command = [LIFTMAZE, workload.problem(), "--strict"];
        let [plain, strict] = best_of(RUNS, [&command[..2], &command], &input, false)?;
        println!("{}: {:.1}", workload.name, strict.ms / plain.ms);
        Ok(())
    }

    fn input(&self, workload: &Workload, file: &str) -> Result<PathBuf> {
        let path = self.folder.path().join(file);
        workload.write(&path)?;
        Ok(path)
    }

    fn path(&self, file: &str) -> String {
        self.folder.path().join(file).display().to_string()
    }
}

/// The stdout of a command that must succeed.
fn output(command: &mut Command) -> Result<Vec<u8>> {
    let output = command.output().with_context(|| format!("cannot start {command:?}"))?;
    ensure!(
        output.status.success(),
        "{command:?} failed: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(output.stdout)
}
