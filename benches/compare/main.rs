//! Checks liftmaze's answers against two C++ baselines, times all three, and prints the tables of
//! docs/performance.md. Needs Unix, g++ and wc.

mod measure;
mod workloads;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use measure::best_of;
use workloads::{MAIN, MAZE_SEARCHED, OTHERS, Workload};

const LIFTMAZE: &str = env!("CARGO_BIN_EXE_liftmaze");
const RUNS: usize = 9;

fn main() -> Result<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    match args.first().map(String::as_str) {
        Some(measure::FLAG) => return measure::report(&args[1..]),
        // `cargo test --all-targets` also runs this program, unoptimised and without the flag.
        _ if !args.iter().any(|arg| arg == "--bench") => return Ok(()),
        _ => {}
    }
    let bench = Bench::build()?;

    println!(
        "| Workload | liftmaze | vs tuned | vs textbook | `wc -l` | Bundle's time | Memory | tuned's memory |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    let mut ratios =
        MAIN.iter().map(|workload| bench.compare(workload)).collect::<Result<Vec<_>>>()?;
    print_mean("geometric mean of the six", &ratios);
    ratios[MAIN.len() - 1] = bench.compare(&MAZE_SEARCHED)?;
    print_mean("the mean with that in place of maze-huge", &ratios);
    for workload in &OTHERS {
        bench.compare(workload)?;
    }

    println!("\n| Ten times the input | Time | Memory |\n|---|--:|--:|");
    for workload in MAIN[..MAIN.len() - 1].iter().chain([&MAZE_SEARCHED]) {
        bench.scale(workload)?;
    }

    let statement = Path::new("samples/lift/statement.in");
    let [ours, tuned] =
        best_of(100, [&[LIFTMAZE, "lift"], &[&bench.path("tuned"), "lift"]], statement, false)?;
    println!(
        "\nStart-up, on the statement's sample: {:.2} ms (tuned: {:.2} ms).",
        ours.ms, tuned.ms
    );
    Ok(())
}

fn print_mean(name: &str, ratios: &[[f64; 2]]) {
    let mean = |at: usize| {
        ratios.iter().map(|row| row[at]).product::<f64>().powf(1.0 / ratios.len() as f64)
    };
    println!("| **{name}** | | **{:.2}x** | **{:.1}x** | | | | |", mean(0), mean(1));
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
            let (source, program) = (bench.path("main.rs"), bench.path(problem));
            fs::write(&source, output(Command::new(LIFTMAZE).args(["bundle", problem]))?)?;
            output(Command::new("rustc").args(["-O", &source, "-o", &program]))?;
        }
        Ok(bench)
    }

    /// Prints a row, and returns how many times faster than tuned and textbook we are.
    fn compare(&self, workload: &Workload) -> Result<[f64; 2]> {
        let (name, problem, input) =
            (workload.name, workload.problem(), self.input(workload, "1.in")?);
        let [tuned, textbook, bundle] = ["tuned", "textbook", problem].map(|name| self.path(name));
        let commands: [&[&str]; 5] = [
            &[LIFTMAZE, problem],
            &[&tuned, problem],
            &[&textbook, problem],
            &[&bundle],
            &["wc", "-l"],
        ];

        let answers = |command: &[&str]| {
            output(Command::new(command[0]).args(&command[1..]).stdin(File::open(&input)?))
        };
        let expected = answers(commands[0])?;
        for command in &commands[1..4] {
            ensure!(
                answers(command)? == expected,
                "{name}: {} disagrees with liftmaze",
                command[0]
            );
        }

        let [ours, tuned, textbook, bundle, wc] = best_of(RUNS, commands, &input, workload.piped)?;
        let [over_tuned, over_textbook, bundled] =
            [tuned, textbook, bundle].map(|other| other.ms / ours.ms);
        println!(
            "| {name} | {:.0} ms | {over_tuned:.2}x | {over_textbook:.1}x | {:.0} ms | {bundled:.2}x | {:.1} MB | {:.1} MB |",
            ours.ms, wc.ms, ours.mb, tuned.mb
        );
        Ok([over_tuned, over_textbook])
    }

    fn scale(&self, workload: &Workload) -> Result<()> {
        let command: &[&str] = &[LIFTMAZE, workload.problem()];
        let (small, large) =
            (self.input(workload, "1.in")?, self.input(&workload.tenfold(), "10.in")?);
        let ([small], [large]) =
            (best_of(RUNS, [command], &small, false)?, best_of(RUNS, [command], &large, false)?);
        println!(
            "| {} | {:.1}x | {:.1}x |",
            workload.name,
            large.ms / small.ms,
            large.mb / small.mb
        );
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
