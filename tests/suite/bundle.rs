//! Bundles compile without a word from the compiler, and print the same bytes as the binary.

use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

use assert_cmd::assert::Assert;
#[cfg(target_os = "linux")]
use assert_cmd::assert::OutputAssertExt;
use predicates::str::contains;
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use tempfile::tempdir;

use crate::common::{PATIENCE, PROBLEMS, answers_at_once, compile, inputs, is_match, run, stdout};
use crate::{properties, search};

const AWKWARD_WORD: &str = "\"no\\\" %s %n {} {0} ??/ */ 无解1 é\t\u{202e}\\";
const ARGUMENTS: [&[&str]; 2] = [&["lift"], &["maze", "--unreachable", AWKWARD_WORD]];

fn seeded<S: Strategy>(cases: S, text: impl Fn(&S::Value) -> String) -> String {
    let mut runner = TestRunner::deterministic();
    (0..3000).map(|_| text(&cases.new_tree(&mut runner).unwrap().current())).collect()
}

/// Inputs, each with the binary's output for it.
type Pairs = Vec<(Vec<u8>, String)>;

/// They are made once, for all the compilers.
static VALID: LazyLock<[Pairs; 2]> = LazyLock::new(|| {
    let lifts = seeded(properties::lift(), |it| it.text());
    let mazes = seeded(properties::maze(), |it| it.text());
    [valid_inputs(ARGUMENTS[0], lifts), valid_inputs(ARGUMENTS[1], mazes)]
});

fn valid_inputs(args: &[&str], cases: String) -> Pairs {
    let odd = cases.replace('\n', "\r\n").replace(' ', "\t+0") + "\x1a";
    let folders = ["samples", "tests/data"].map(|folder| format!("{folder}/{}", args[0]));
    let stored = folders.iter().flat_map(inputs).map(|path| fs::read(path).unwrap());
    let all = stored.filter(|bytes| bytes.is_ascii()).chain([cases.into(), odd.into()]);
    all.map(|input| (input.clone(), stdout(run(args, input)))).collect()
}

fn feed(program: &Path, input: &[u8]) -> Assert {
    assert_cmd::Command::new(program).write_stdin(input).timeout(PATIENCE).assert()
}

fn check_solutions(language: &str, file: &str, compiler: &[&str]) {
    let folder = tempdir().unwrap();
    for (args, valid) in ARGUMENTS.into_iter().zip(&*VALID) {
        let source = stdout(run(&[&["bundle", "--lang", language], args].concat(), ""));
        let program = compile(folder.path(), file, &source, compiler);
        for (input, answers) in valid {
            feed(&program, input).success().stderr("").stdout(answers.clone());
        }
        #[cfg(target_os = "linux")]
        Command::new(&program)
            .stdin(fs::File::open(format!("samples/{}/statement.in", args[0])).unwrap())
            .stdout(fs::File::create("/dev/full").unwrap())
            .assert()
            .code(2)
            .stderr("error: cannot write the output\n");
        answers_at_once(&mut Command::new(&program), args[0]);
        let lies = ["100000000 1 2 1 1", "10000 1 2 1 1"];
        let typos = ["1 1 1 +", "1 1 1 1+1", "1 1 1 ++1", "1 1 1 1x", "1 1 1 4294967296"];
        // The readers take a short cut only if more text follows.
        let followed = typos.map(|typo| format!("{typo} 1 1 1 1 1 1 1 1"));
        for broken in lies.into_iter().chain(typos).chain(followed.iter().map(String::as_str)) {
            feed(&program, broken.as_bytes()).code(2).stdout("").stderr(is_match("^error: .*\n$"));
        }
        for path in inputs("tests/data/bad") {
            if path.file_name().unwrap().to_str().unwrap().starts_with(args[0]) {
                let input = fs::read(path).unwrap();
                let earlier_answers = run(args, &input).get_output().stdout.clone();
                feed(&program, &input).code(2).stdout(earlier_answers);
            }
        }
    }
}

/// Pastes the manual's solution in `language` below the search.
fn check_grid(language: &str, file: &str, compiler: &[&str]) {
    let manual = include_str!("../../docs/search.md");
    let block = |kind: &str| {
        manual.split(&format!("```{kind}\n")).nth(1).unwrap().split("```").next().unwrap()
    };
    let source = stdout(run(&["bundle", "bfs", "--lang", language], "")) + block(language);
    let folder = tempdir().unwrap();
    let program = compile(folder.path(), file, &source, compiler);
    for (grid, route) in
        [(block("text"), "DDRRUUR\n"), ("1 3 T.S", "LL\n"), ("2 2 #S T#", "no route\n")]
    {
        feed(&program, grid.as_bytes()).success().stdout(route);
    }
}

/// Also runs the example in the search's doc comment, and a program that uses almost none of it.
fn check_rust(compiler: &[&str]) {
    check_solutions("rust", "main.rs", compiler);
    check_grid("rust", "main.rs", compiler);

    let module = stdout(run(&["bundle", "bfs"], ""));
    let example = module.split("/// ```").nth(1).unwrap().replace("///", "");
    assert!(example.contains("assert_eq!"));
    let folder = tempdir().unwrap();
    for main in [&example, "assert!(!bfs::Bfs::new().reached(0));"] {
        let source = format!("{module}\nfn main() {{ {main} }}\n");
        feed(&compile(folder.path(), "main.rs", &source, compiler), b"").success();
    }
}

#[test]
fn bare_rustc() {
    check_rust(&["rustc"]);
}

#[test]
fn edition_2018() {
    check_rust(&["rustc", "--edition=2018"]);
}

#[test]
fn edition_2021_optimised() {
    check_rust(&["rustc", "--edition=2021", "-O"]);
}

#[test]
fn edition_2024() {
    check_rust(&["rustc", "--edition=2024"]);
}

#[test]
#[ignore = "needs RUSTC_1_56 to name a Rust 1.56 compiler"]
fn rust_1_56() {
    let rustc = env::var("RUSTC_1_56").expect("RUSTC_1_56 names a Rust 1.56 compiler");
    assert_cmd::Command::new(&rustc).arg("-V").assert().stdout(contains("rustc 1.56."));
    check_rust(&[&rustc]);
    check_rust(&[&rustc, "--edition=2018"]);
    check_rust(&[&rustc, "--edition=2021", "-O"]);
}

/// Also runs the example in the search's comment, and compares that search with the Rust one.
fn check_cpp(flags: &[&str]) {
    let compiler = [&["g++", "-pedantic", "-Wall", "-Wextra"], flags].concat();
    check_solutions("cpp", "main.cpp", &compiler);
    check_grid("cpp", "main.cpp", &compiler);

    let class = stdout(run(&["bundle", "bfs", "--lang=cpp"], ""));
    let lines = class.lines().filter_map(|line| line.strip_prefix("//     "));
    let example = lines.fold(class.clone(), |source, line| source + line + "\n");
    assert!(example.contains("\nint main()"));
    let folder = tempdir().unwrap();
    feed(&compile(folder.path(), "main.cpp", &example, &compiler), b"").success();

    let outside = example.replace("n < 99", "true").replace("n == 17", "n == 100");
    let program = compile(folder.path(), "main.cpp", &outside, &compiler);
    feed(&program, b"").failure().stderr(contains("a state is out of bounds"));

    // A header may be included twice.
    let source = class.repeat(2) + include_str!("../fixtures/graphs.cpp");
    let (graphs, found_by_rust) = search::random_graphs();
    let program = compile(folder.path(), "main.cpp", &source, &compiler);
    feed(&program, graphs.as_bytes()).success().stdout(found_by_rust);
}

#[test]
#[ignore = "needs g++"]
fn cpp_98_and_23() {
    check_cpp(&["-std=c++98", "-O2"]);
    check_cpp(&["-std=c++2b", "-O2"]);
}

#[test]
#[ignore = "needs g++ and its sanitizers"]
fn cpp_with_sanitizers() {
    check_cpp(&[
        "-fsanitize=address,undefined",
        "-fno-sanitize-recover=all",
        "-D_GLIBCXX_ASSERTIONS",
    ]);
}

#[test]
fn a_bundle_is_small_ascii_and_holds_one_problem() {
    for (problem, other) in PROBLEMS.into_iter().zip(["Maze", "Lift"]) {
        for language in ["rust", "cpp"] {
            let source = stdout(run(&["bundle", problem, "--lang", language], ""));
            assert!(source.is_ascii() && source.len() < 32_000, "{} bytes", source.len());
            assert!(source.starts_with("// ") && !source.contains(other));
        }
    }
    for language in ["rust", "cpp"] {
        let args = ["bundle", "maze", "--lang", language, "--unreachable", AWKWARD_WORD];
        assert!(stdout(run(&args, "").stderr("")).is_ascii());
    }
}

#[test]
fn a_rust_bundle_holds_the_solver_word_for_word() {
    for problem in PROBLEMS {
        let source = stdout(run(&["bundle", problem], ""));
        let unindented = source.replace("\n    ", "\n");
        for file in [problem, "search"] {
            let text = fs::read_to_string(format!("src/solver/{file}.rs")).unwrap();
            assert!(unindented.contains(&text), "{file}");
        }
    }
}

#[test]
fn a_bundle_leaves_out_what_nobody_needs_to_paste() {
    let module = stdout(run(&["bundle", "bfs"], ""));
    assert!(!module.contains("# Panics") && !module.contains("# Complexity"));
    assert_eq!(module.matches("/// ```").count(), 2, "one example");
    assert!(module.contains("/// The states of a shortest route"));
    for problem in PROBLEMS {
        let source = stdout(run(&["bundle", problem, "--lang=cpp"], ""));
        assert!(!source.contains("path(") && !source.contains("REGULAR_MOVES"));
        let parts = ["struct Case", "long fewestMoves", "int main", "bool refill"];
        assert!(parts.map(|part| source.find(part).unwrap()).is_sorted());
    }
}

#[test]
#[ignore = "needs rustfmt and clippy"]
fn rust_bundles_are_formatted_and_pass_clippy() {
    let folder = tempdir().unwrap();
    for problem in PROBLEMS {
        let source = stdout(run(&["bundle", problem], ""));
        assert_cmd::Command::new("rustfmt")
            .arg("--edition=2024")
            .write_stdin(&*source)
            .assert()
            .stdout(source.clone());
        let source = source.replace("\nmod ", "\n#[clippy::msrv = \"1.56\"]\nmod ");
        compile(folder.path(), "main.rs", &source, &["clippy-driver", "--edition=2021"]);
    }
}

#[test]
fn a_rust_bundle_prints_the_judges_word_by_default() {
    prints_the_judges_word("rust", "main.rs", "rustc");
}

#[test]
#[ignore = "needs g++"]
fn a_cpp_bundle_prints_the_judges_word_by_default() {
    prints_the_judges_word("cpp", "main.cpp", "g++");
}

fn prints_the_judges_word(language: &str, file: &str, compiler: &str) {
    let folder = tempdir().unwrap();
    let source = stdout(run(&["bundle", "maze", "--lang", language], "").stderr(""));
    let program = compile(folder.path(), file, &source, &[compiler]);
    feed(&program, b"1 2 4\n3\n").success().stdout("Impossible\n");
}

#[test]
fn a_judge_sets_the_language_unless_a_flag_does() {
    let bundle = |args: &str| stdout(run(&args.split(' ').collect::<Vec<_>>(), ""));
    assert_eq!(bundle("bundle maze --judge=tzoj"), bundle("bundle maze --lang=cpp"));
    assert_eq!(bundle("bundle maze --judge=tzoj --lang=rust"), bundle("bundle maze"));
    assert_eq!(bundle("bundle lift --judge=luogu"), bundle("bundle lift"));
    run(&["bundle", "maze", "--judge=hdu"], "").code(2).stderr(contains("HDU does not host maze"));

    let file = tempfile::NamedTempFile::new().unwrap();
    run(&["bundle", "lift", "--output", file.path().to_str().unwrap()], "").success().stdout("");
    assert_eq!(fs::read_to_string(&file).unwrap(), bundle("bundle lift"));
}

#[test]
fn senseless_combinations_are_usage_errors() {
    for args in [["lift", "--unreachable=x"], ["bfs", "--unreachable=x"], ["bfs", "--judge=hdu"]] {
        run(&["bundle", args[0], args[1]], "").code(2).stdout("").stderr(contains("error: "));
    }
}
