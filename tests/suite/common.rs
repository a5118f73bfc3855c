//! Helpers shared by the tests.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{LazyLock, mpsc};
use std::time::{Duration, Instant};
use std::{fs, thread};

use assert_cmd::assert::Assert;
use itertools::Itertools;
use predicates::prelude::*;
use regex_lite::Regex;
use tempfile::{TempDir, tempdir};

pub const BINARY: &str = env!("CARGO_BIN_EXE_liftmaze");
pub const PROBLEMS: [&str; 2] = ["lift", "maze"];
pub const LIFT: &str = "5 1 5\n3 3 1 2 5\n";
pub const MAZE: &str = "3 2 13\n6 4 3\n8 7 5\n2 11 2\n";

/// Long enough for any machine. It only turns a hang into a failure.
pub const PATIENCE: Duration = Duration::from_secs(600);

/// Unless `args` set a time limit, a program gets one that it meets on any machine.
pub fn liftmaze(args: &[&str]) -> assert_cmd::Command {
    let mut args = args.to_vec();
    if matches!(args[..], ["test" | "stress" | "fix", ..]) && !args.concat().contains("--timeout") {
        args.insert(1, "--timeout=100");
    }
    with_usual_limits(&args)
}

pub fn with_usual_limits(args: &[&str]) -> assert_cmd::Command {
    let mut command = assert_cmd::Command::new(BINARY);
    command.args(args).timeout(PATIENCE);
    command.env_remove("CLICOLOR_FORCE").env_remove("RUST_BACKTRACE").env_remove("LIFTMAZE_LOG");
    command
}

pub fn run(args: &[&str], input: impl AsRef<[u8]>) -> Assert {
    liftmaze(args).write_stdin(input.as_ref()).assert()
}

/// Runs liftmaze in `folder`. The arguments are separated by spaces.
pub fn run_in(folder: &TempDir, args: &str) -> Assert {
    liftmaze(&args.split(' ').collect_vec()).current_dir(folder).assert()
}

/// Like `predicates`' own, which would add a second regex crate to a fresh build.
pub fn is_match(pattern: &str) -> impl Predicate<str> + use<> {
    let regex = Regex::new(pattern).unwrap();
    predicate::function(move |text: &str| regex.is_match(text))
}

/// Like `contains`, for prose that may be broken over lines.
pub fn says(words: &str) -> impl Predicate<str> + use<> {
    let words = unwrapped(words);
    predicate::function(move |text: &str| unwrapped(text).contains(&words))
}

/// The `.in` files of a folder, of which there must be some.
pub fn inputs(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let inputs: Vec<_> = paths.filter(|path| path.extension() == Some("in".as_ref())).collect();
    assert!(!inputs.is_empty());
    inputs
}

pub fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

/// Hands out `bytes` in reads of the given sizes, over and over.
pub fn in_pieces<'a>(bytes: &'a [u8], sizes: &'a [usize]) -> impl Read + 'a {
    struct Pieces<'a, I>(&'a [u8], I);

    impl<I: Iterator<Item = usize>> Read for Pieces<'_, I> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let size = self.1.next().unwrap().min(buffer.len());
            self.0.read(&mut buffer[..size])
        }
    }
    Pieces(bytes, sizes.iter().copied().cycle())
}

/// Types two cases at a solver, and waits for each answer. A closing `0` must then end it.
pub fn answers_at_once(command: &mut Command, problem: &str) {
    let (case, answer) = if problem == "lift" { (LIFT, "3") } else { (MAZE, "10") };
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (sender, lines) = mpsc::channel();
    thread::spawn(move || BufReader::new(stdout).lines().try_for_each(|l| sender.send(l.unwrap())));
    for _ in 0..2 {
        stdin.write_all(case.as_bytes()).unwrap();
        assert_eq!(lines.recv_timeout(PATIENCE).unwrap(), answer);
    }
    match problem {
        "lift" => stdin.write_all(b"0\n").unwrap(),
        _ => drop(stdin),
    }
    assert_eq!(lines.recv_timeout(PATIENCE), Err(mpsc::RecvTimeoutError::Disconnected));
    assert_eq!(exit_code(&mut child), Some(0));
}

/// The stdout of a run that must succeed.
pub fn stdout(result: Assert) -> String {
    String::from_utf8(result.success().get_output().stdout.clone()).unwrap()
}

/// Compiles `source`, saved as `file` in `folder`, and insists that the compiler says nothing.
pub fn compile(folder: &Path, file: &str, source: &str, command: &[&str]) -> PathBuf {
    let program = folder.join(file).with_extension(std::env::consts::EXE_EXTENSION);
    fs::write(folder.join(file), source).unwrap();
    let mut compiler = assert_cmd::Command::new(command[0]);
    compiler.args(&command[1..]).arg(folder.join(file)).arg("-o").arg(&program);
    compiler.timeout(PATIENCE).assert().success().stderr("");
    program
}

/// To save time, these Rust programs become modules of one executable. Its argument is the index of the
/// one to run.
pub fn compile_together(folder: &Path, programs: &[String]) -> PathBuf {
    let mut source = String::new();
    for (index, program) in programs.iter().enumerate() {
        source += &format!("mod p{index} {{ {} }}\n", program.replace("fn main", "pub fn main"));
    }
    let mains = (0..programs.len()).map(|index| format!("p{index}::main")).join(", ");
    let chosen = "std::env::args().nth(1).unwrap().parse::<usize>().unwrap()";
    source += &format!("fn main() {{ [{mains}][{chosen}]() }}");
    let rustc = ["rustc", "--edition=2024", "-Awarnings", "-Cdebug-assertions=off"];
    compile(folder, "all.rs", &source, &rustc)
}

/// The path of `tests/fixtures/solution.rs`, compiled.
pub fn solution() -> &'static str {
    static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| {
        // Built aside and moved into place, in case another test process is running it.
        let shared = Path::new(env!("CARGO_TARGET_TMPDIR"));
        let folder = TempDir::new_in(shared).unwrap();
        let (source, rustc) =
            (include_str!("../fixtures/solution.rs"), ["rustc", "-O", "--edition=2024"]);
        let built = compile(folder.path(), "solution.rs", source, &rustc);
        let program = shared.join(built.file_name().unwrap());
        fs::rename(built, &program).unwrap();
        program
    });
    PROGRAM.to_str().unwrap()
}

/// The N of each case in an input.
pub fn sizes(problem: &str, input: &str) -> Vec<usize> {
    let mut numbers = input.split_whitespace().map(|token| token.parse::<usize>().unwrap());
    let mut sizes = Vec::new();
    while let Some(size) = numbers.next().filter(|&size| size > 0) {
        numbers.nth(1 + if problem == "lift" { size } else { size * size }).unwrap();
        sizes.push(size);
    }
    sizes
}

pub fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

pub fn test_in(folder: &TempDir, args: &[&str]) -> Assert {
    liftmaze(&[&["test", "."], args].concat()).current_dir(folder).assert()
}

/// The names of the causes in a report, with spaces between them.
pub fn named_causes(report: &str) -> String {
    let names = report.split("cause[").skip(1).map(|rest| rest.split(']').next().unwrap());
    names.collect::<Vec<_>>().join(" ")
}

/// A sentence of a report may be broken over lines.
pub fn unwrapped(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The right Rust solution to `problem`, with each pair's first text replaced by its second.
pub fn with_slips(problem: &str, slips: &[(&str, &str)]) -> String {
    replaced(fs::read_to_string(format!("tests/fixtures/{problem}.rs")).unwrap(), slips)
}

/// Each pair's first text must stand in `source` just once.
pub fn replaced(source: String, pairs: &[(&str, &str)]) -> String {
    pairs.iter().fold(source, |source, (right, wrong)| {
        assert_eq!(source.matches(right).count(), 1, "{right}");
        source.replace(right, wrong)
    })
}

#[cfg(unix)]
pub fn send(signal: &str, process: u32) {
    let kill = format!("kill -{signal} {process}");
    assert_cmd::Command::new("sh").args(["-c", &kill]).assert().success();
}

/// Waits until `is_ready`. It fails if `child` ends first.
#[cfg(unix)]
pub fn wait_until(child: &mut Child, is_ready: impl Fn() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !is_ready() {
        assert!(Instant::now() < deadline, "it never got ready");
        assert_eq!(child.try_wait().unwrap(), None, "it ended too soon");
        thread::sleep(Duration::from_millis(1));
    }
}

/// The exit code of `child`, which must come to an end.
pub fn exit_code(child: &mut Child) -> Option<i32> {
    let deadline = Instant::now() + PATIENCE;
    while Instant::now() < deadline {
        if let Some(status) = child.try_wait().unwrap() {
            return status.code();
        }
        thread::sleep(Duration::from_millis(1));
    }
    child.kill().unwrap();
    panic!("it did not end");
}

/// The result of `work`, which may block, as the opening of a FIFO does.
pub fn in_time<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    let (sender, result) = mpsc::channel();
    thread::spawn(move || sender.send(work()));
    result.recv_timeout(PATIENCE).expect("it ends in time")
}
