//! `liftmaze test`.

use std::fs;

use predicates::prelude::*;
use predicates::str::{contains, ends_with, starts_with};

use crate::common::{
    BINARY, LIFT, MAZE, folder, is_match, liftmaze, run, solution, stdout, test_in, utf16,
};

const SOLVER: &str =
    "note: no program was named, so these are the verdicts of the built-in solver\n";

#[test]
fn the_samples_pass_without_colour() {
    let lines = is_match(r"^(AC +\d+ ms  samples.*\.in\n)+\d+ passed, 0 failed\n$");
    run(&["test"], "").success().stdout(lines).stderr(SOLVER);
    run(&["test", "tests/data/lift", "tests/data/maze"], "").success();
    run(&["test", "samples/maze", "--", BINARY, "maze"], "").success();
}

#[test]
fn files_pair_up_in_natural_order_and_take_the_nearest_name() {
    let folder = folder(&[
        ("lift/10.in", LIFT),
        ("lift/10.ans", "3"),
        ("lift/2.in", LIFT),
        ("lift/2.out", "3  \r\n\r\n"),
        ("lift/2.ans", "wrong"),
        ("lift/maze-1.in", MAZE),
    ]);
    let answer = utf16("\u{feff}10\r\n", u16::to_le_bytes);
    fs::write(folder.path().join("lift/maze-1.out"), answer).unwrap();
    let order = is_match(r"(?s)2\.in.*using 2\.out.*10\.in.*maze-1\.in\n3 passed");
    test_in(&folder, &[]).success().stdout(order);
    liftmaze(&["test", "2.in", "2.out"]).current_dir(folder.path().join("lift")).assert().success();
}

#[test]
fn a_name_that_tells_nothing_needs_the_option() {
    let folder = folder(&[("liftmaze/1.in", LIFT), ("liftmaze/1.out", "3")]);
    test_in(&folder, &[]).code(2).stderr(contains("pass --problem"));
    test_in(&folder, &["--problem", "lift"]).success();
}

#[test]
fn the_first_word_may_name_the_problem() {
    run(&["test", "lift", "samples/lift"], "").success();
    run(&["test", "maze"], "").success().stdout(contains("maze").and(contains("lift").not()));
    run(&["test", "lift", "--problem=maze"], "").code(2).stderr(contains("but --problem is maze"));
    let folder = folder(&[("输入1.txt", LIFT), ("输出1.txt", "4")]);
    let mut test = liftmaze(&["test", "lift", "输入1.txt", "输出1.txt"]);
    test.current_dir(&folder).assert().code(1).stdout(contains("expected `4`, got `3`"));
}

#[test]
fn the_first_word_names_the_problem_though_the_program_or_its_project_has_that_name() {
    let samples = [("data/1.in", LIFT), ("data/1.out", "3")];
    for other in [("lift", "\x7fELF"), ("lift/src/main.rs", ""), ("lift/notes.md", "")] {
        let folder = folder(&[&samples[..], &[other]].concat());
        let mut test = liftmaze(&["test", "lift", "data", "--", BINARY, "lift"]);
        test.current_dir(&folder).assert().success().stdout(ends_with("1 passed, 0 failed\n"));
    }
    let folder = folder(&[("lift/1.in", LIFT), ("lift/1.out", "3")]);
    let mut test = liftmaze(&["test", "lift", "--", BINARY, "lift"]);
    test.current_dir(&folder).assert().success().stdout(is_match(r"lift.1\.in\n1 passed"));
}

#[test]
fn what_was_not_checked_never_passes() {
    test_in(&folder(&[]), &[]).code(2).stderr(contains("no samples"));
    run(&["test", "samples", "missing"], "").code(2).stderr(contains("cannot read missing: "));
    run(&["test", "--", "./missing"], "").code(2).stderr(contains("cannot start `./missing`"));
    run(&["test", "--timeout", "0"], "").code(2).stderr(contains("positive number of seconds"));
    for program in [&[][..], &["--", BINARY, "lift"]] {
        test_in(&folder(&[("lift.in", LIFT)]), program).code(1).stdout(starts_with("??"));
    }
    let refused = folder(&[("lift.in", "5 1 x"), ("lift.out", "")]);
    test_in(&refused, &[]).code(1).stdout(starts_with("RE").and(contains("lift.in:1:5: case 1")));
}

#[test]
fn a_closed_pipe_is_not_a_pass() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = std::process::Command::new(BINARY).arg("test").stdout(writer).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
}

#[test]
fn a_wrong_answer_names_its_case() {
    let input = format!("{}2 1\n\n2 1 1\n{LIFT}0\n", LIFT.repeat(9_000));
    let answers = "3\n".repeat(9_000) + "7\n8\n";
    let folder = folder(&[("lift.in", &input), ("lift.out", &answers)]);
    test_in(&folder, &[]).code(1).stdout(starts_with("WA").and(ends_with(
        "lift.in
    case 9001 (input lines 18001-18003): expected `7`, got `1`
    1 more answer differs
    the answer file disagrees with the built-in solver
    case 9001 on its own:
2 1 2
1 1
0

0 passed, 1 failed
",
    )));
    let note = "built-in solver: on line 9001 it has `7`, and the solver `1`";
    test_in(&folder, &["--", BINARY, "lift"]).code(1).stdout(crate::common::says(note));
}

#[test]
fn only_the_first_failure_has_details_and_its_case_is_shown_only_if_it_fails_alone() {
    let twice = format!("{LIFT}{LIFT}0\n");
    let names = Vec::from_iter((1..=20).map(|n| [format!("lift/{n}.in"), format!("lift/{n}.out")]));
    let files = names.iter().flat_map(|[input, answers]| [(&**input, &*twice), (answers, "3\n3")]);
    let folder = folder(&Vec::from_iter(files));
    let report = |fault| {
        let result = test_in(&folder, &["--", solution(), "lift", fault]).code(1);
        String::from_utf8(result.get_output().stdout.clone()).unwrap()
    };
    let stale = report("stale-marks");
    let start = r"^WA .*\n    case 2 \(input lines 3-4\): .*\n    case 2 passes when it comes alone\n(WA .*\n){19}To find the cause";
    assert!(is_match(start).eval(&stale) && stale.lines().count() <= 90, "{stale}");
    assert!(stale.contains("cause[stale-state]") && !stale.contains("on its own"), "{stale}");

    fs::write(folder.path().join("lift/1.in"), format!("{LIFT}1 1 1\n0\n0\n")).unwrap();
    fs::write(folder.path().join("lift/1.out"), "3\n0").unwrap();
    assert!(report("same-floor").contains("case 2 on its own:\n1 1 1\n0\n0\n"));
}

#[test]
fn missing_lines_extra_lines_and_letter_case_are_named() {
    for (answers, note) in [
        (
            "10\nImpossible\n4\n",
            "output line 3: expected `4`, got nothing\n    the output has 1 missing line",
        ),
        ("10\n", "expected nothing, got `Impossible`\n    the output has 1 extra line"),
        ("10\n\x1b[2J\n", "expected `\\u{1b}[2J`"),
    ] {
        let folder = folder(&[("maze.in", &format!("{MAZE}1 2 4 3")), ("maze.out", answers)]);
        test_in(&folder, &[]).code(1).stdout(contains(note));
    }
}

#[test]
fn an_answer_file_may_have_either_spelling_but_a_program_must_print_the_word_in_force() {
    let old = "--unreachable=impossible";
    for samples in ["samples/maze", "tests/data/stored-0.2.0"] {
        run(&["test", samples], "").success();
        run(&["test", samples, old], "").success();
        run(&["test", samples, "--", BINARY, "maze"], "").success();
        run(&["test", samples, old, "--", BINARY, "maze", old], "").success();
        run(&["test", samples, "--", BINARY, "maze", old], "")
            .code(1)
            .stdout(contains("expected `Impossible`, got `impossible`"));
        run(&["test", samples, old, "--", BINARY, "maze"], "")
            .code(1)
            .stdout(contains("expected `impossible`, got `Impossible`"));
    }
}

#[test]
fn every_layout_is_paired_in_any_letter_case() {
    let pairs = [
        ("2.IN", "2.Out"),
        ("a.in", "A.ANS"),
        ("input.txt", "OUTPUT.TXT"),
        ("input2.txt", "output2.txt"),
        ("input_1.txt", "output_1.txt"),
        ("in2.txt", "out2.txt"),
        ("lift.in3", "lift.out3"),
        ("4.in.txt", "4.out.txt"),
        ("02", "02.a"),
        ("in1.txt", "ans1.txt"),
        ("A_input0.txt", "A_output0.txt"),
        ("输入1.txt", "输出1.txt"),
        ("样例输入.txt", "样例答案.txt"),
        ("sample-in-1.txt", "sample-out-1.txt"),
    ];
    let files = pairs.map(|(input, answer)| [(input, LIFT), (answer, "4")]).concat();
    let result = test_in(&folder(&files), &["--problem=lift", "--quiet"]).code(1).stderr(SOLVER);
    result.stdout("AC 0   WA 14  TLE 0   MLE 0   RE 0   UB 0   CE 0   ?? 0\n");
}

#[test]
fn clutter_is_passed_over_and_strays_are_named() {
    let clutter = [
        "__MACOSX/2.in",
        "._1.in",
        "invalid_input/2.in",
        "invalid_output/2.in",
        "notes.txt",
        "a.out",
    ];
    let files =
        [("1.in", LIFT), ("1.out", "3"), ("case.txt", LIFT), ("case.ans", "3"), ("2.inp", LIFT)];
    let folder = folder(&[&files[..], &clutter.map(|name| (name, "junk"))].concat());
    #[cfg(unix)]
    for name in [".#1.in", "lock"] {
        std::os::unix::fs::symlink("nowhere", folder.path().join(name)).unwrap();
    }
    let warning = is_match(r"^warning: .*: ..2\.inp and ..case\.ans\nnote: .*\n$");
    test_in(&folder, &["--judge=hdu"])
        .success()
        .stdout(ends_with("1 passed, 0 failed\n"))
        .stderr(warning);
    fs::write(folder.path().join("in.txt"), LIFT).unwrap();
    test_in(&folder, &["--problem=lift"]).success().stderr(contains("in.txt"));
    liftmaze(&["test", "case.txt", "--problem=lift"]).current_dir(&folder).assert().success();
    liftmaze(&["test"]).current_dir(&folder).assert().code(2).stderr(contains("gen lift --dir"));
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("nowhere", folder.path().join("3.in")).unwrap();
        test_in(&folder, &["--problem=lift"]).code(2).stderr(contains("cannot read ./3.in"));
    }
}

#[test]
fn of_two_answer_files_the_one_that_the_solver_agrees_with_is_used() {
    let files = |ans| folder(&[("lift.in", LIFT), ("lift.out", "4"), ("lift.ans", ans)]);
    test_in(&files("3"), &[]).success().stdout(contains("using lift.ans, which"));
    test_in(&files("5"), &[]).code(1).stdout(contains("using lift.out, though"));
}

#[test]
fn an_answer_file_reads_like_a_clean_one_however_it_was_saved() {
    for answers in ["3\r3\r", "３\u{3000}\r\n3\r\n", "\u{feff}3\n3\n\x1a"] {
        let folder = folder(&[("lift.in", &LIFT.repeat(2)), ("lift.out", answers)]);
        test_in(&folder, &["--", BINARY, "lift"]).success();
    }
    let word = "--unreachable=无\u{3000}解";
    let folder = folder(&[("maze.in", "1 2 4 3"), ("maze.out", "无\u{3000}解\r\n")]);
    test_in(&folder, &[word, "--", BINARY, "maze", word]).success();
}

#[test]
fn a_program_gets_plain_text_however_the_input_was_saved() {
    let folder = folder(&[("lift.out", "3")]);
    let text = format!("\u{feff}{}", LIFT.replace('\n', "\r\n"));
    let pasted = text.replace(' ', "\u{200b}").into_bytes();
    for bytes in
        [utf16(&text, u16::to_le_bytes), utf16(&text, u16::to_be_bytes), pasted, text.into()]
    {
        fs::write(folder.path().join("lift.in"), bytes).unwrap();
        test_in(&folder, &["--", solution(), "lift", "none"]).success();
    }
    #[cfg(unix)]
    test_in(&folder, &["--", "sh", "-c", r"tr -cd '\r' | wc -c | sed 's/ *2/3/'"]).success();
}

#[test]
fn an_empty_answer_file_judges_nothing() {
    let folder = folder(&[("maze.in", "1 2 4 3"), ("maze.out", "\r\n")]);
    for program in [&[][..], &["--", BINARY, "maze"]] {
        let says = is_match(r"^\?\? .*\n    its answer file is empty\n0 passed");
        test_in(&folder, program).code(1).stdout(says).stderr(contains("unreachable").not());
    }
}

#[test]
fn single_feeds_each_case_alone() {
    let test = |options: &[&str], fault| {
        run(&[&["test", "samples/lift"], options, &["--", solution(), "lift", fault]].concat(), "")
    };
    test(&[], "first-case-only").code(1).stdout(contains("cause[one-case]").count(1));
    test(&["--single"], "first-case-only").success();
    test(&["--judge=ybt"], "same-floor")
        .code(1)
        .stdout(contains("case 5 (input lines 9-10): expected `0`"));
    test(&["--judge=tzoj"], "none").code(2).stderr(contains("TZOJ does not host lift"));
}

#[test]
fn the_help_of_a_problem_offers_only_its_own_judges() {
    run(&["lift", "--help"], "")
        .success()
        .stdout(contains("Luogu P1135").and(contains("tzoj").not()));
    run(&["maze", "--help"], "").success().stdout(contains("TZOJ 3709").and(contains("hdu").not()));
}

#[test]
fn completions_name_the_subcommands() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(stdout(run(&["completions", shell], "")).contains("bundle"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn any_set_of_names_sorts_and_numbers_stay_in_order() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    use proptest::collection::{hash_set, vec};
    use proptest::sample::select;
    use proptest::test_runner::{Config, TestRunner};

    // The last two pieces are a character in GBK and in UTF-8.
    let pieces = [&b"0"[..], b"1", b"5", b"29", b"a", b"-", b" ", b"\xb5\xe7", "电".as_bytes()];
    let names = hash_set(vec(select(pieces.to_vec()), 1..4), 1..30);
    let config = Config { cases: 25, ..crate::properties::seeded() };
    let sorts = TestRunner::new(config).run(&names, |names| {
        let folder = folder(&[]);
        let numbers = (1..30).map(|number| number.to_string().into_bytes());
        for name in numbers.chain(names.iter().map(|name| [&name.concat()[..], b"x"].concat())) {
            let path = folder.path().join(OsStr::from_bytes(&name));
            fs::write(path.with_extension("in"), LIFT).unwrap();
            fs::write(path.with_extension("out"), "3").unwrap();
        }
        let report = stdout(test_in(&folder, &["--problem=lift"]));
        let number = |line: &str| line.split_once("./")?.1.strip_suffix(".in")?.parse().ok();
        assert_eq!(Vec::<u32>::from_iter(report.lines().filter_map(number)), Vec::from_iter(1..30));
        Ok(())
    });
    sorts.unwrap();
}

#[test]
fn letter_case_is_mentioned_once_with_the_flag_that_mends_it() {
    let samples = |word| {
        folder(&[
            ("maze/1.in", "1 1 3 1"),
            ("maze/1.out", word),
            ("maze/2.in", "1 1 5 1"),
            ("maze/2.out", word),
        ])
    };
    let once = |words, flag| contains(words).count(1).and(contains(flag).count(1));
    test_in(&samples("IMPOSSIBLE"), &[])
        .code(1)
        .stderr(once("letter case", "--unreachable=IMPOSSIBLE"))
        .stdout(contains("letter").not());

    let old = "--unreachable=impossible";
    let program = ["--", BINARY, "maze", old];
    test_in(&samples("Impossible"), &program)
        .code(1)
        .stdout(once("wrong letter case", old))
        .stderr("");
    test_in(&samples("Impossible"), &[&[old], &program[..]].concat()).success();
}
