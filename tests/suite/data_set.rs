//! `liftmaze gen --dir`.

use std::fs;
use std::path::Path;

use itertools::Itertools;
use predicates::prelude::*;
use predicates::str::contains;
use tempfile::{TempDir, tempdir};

use crate::common::{
    LIFT, MAZE, compile_together, folder, inputs, is_match, liftmaze, run, run_in, sizes, stdout,
    with_slips, with_usual_limits,
};
use crate::programs::{rows, saved};

/// The folder, and what was said of it.
fn generate(problem: &str, options: &str) -> (TempDir, String) {
    let folder = tempdir().unwrap();
    let mut command = liftmaze(&["gen", problem, "--seed=1", "--dir", "."]);
    let result = command.args(options.split_whitespace()).current_dir(&folder).assert();
    let said = String::from_utf8(result.success().stdout("").get_output().stderr.clone()).unwrap();
    (folder, said)
}

fn texts(folder: &Path) -> Vec<String> {
    inputs(folder).iter().sorted().map(|path| fs::read_to_string(path).unwrap()).collect()
}

#[test]
#[ignore = "slow: four whole data sets"]
fn a_set_is_valid_and_rises_in_size() {
    for (problem, example, largest) in [("lift", LIFT, 200), ("maze", MAZE, 10)] {
        for options in ["--cases=10", "--single"] {
            let (folder, said) = generate(problem, options);
            let files = texts(folder.path());
            assert!(
                files.len() == 20 && files[0].starts_with(example) && !said.contains("not caught"),
                "{said}"
            );
            let tops = files[1..]
                .iter()
                .map(|file| sizes(problem, file).into_iter().max().unwrap())
                .collect_vec();
            assert!(tops.is_sorted() && tops[18] == largest, "{tops:?}");
            let answers =
                files.iter().map(|file| stdout(run(&[problem, "--strict"], file))).join("");
            assert_eq!(answers.lines().count(), if options == "--single" { 20 } else { 191 });
            assert_eq!(answers.lines().map(|it| it.parse::<u32>().is_ok()).unique().count(), 2);

            run_in(&folder, &format!("test . --problem {problem}")).success();
        }
    }
}

/// The files that are `said` to catch `cause`. They are listed as in "02, 08-17".
fn claimed(said: &str, cause: &str) -> Vec<usize> {
    let list = said.lines().find_map(|line| line.trim().strip_prefix(cause)).expect(cause);
    let range = |text: &str| {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        first.parse().unwrap()..=last.parse().unwrap()
    };
    list.trim().split(", ").flat_map(range).collect()
}

/// Each program is a form of the cause beside it. Each file that is listed for a cause must fail one.
fn check_claims(problem: &str, programs: &[(&str, String)]) {
    let tools = tempdir().unwrap();
    let sources = programs.iter().map(|(_, source)| source.clone()).collect_vec();
    let executable = compile_together(tools.path(), &sources);
    for options in ["--cases=10", "--single"] {
        let (folder, said) = generate(problem, options);
        let is_wrong = |form: usize, file: usize| {
            let input = folder.path().join(format!("{file:02}.in"));
            let mut program = assert_cmd::Command::new(&executable);
            let got = stdout(program.arg(form.to_string()).pipe_stdin(&input).unwrap().assert());
            got != fs::read_to_string(input.with_extension("out")).unwrap()
        };
        for cause in programs.iter().map(|(cause, _)| *cause).unique() {
            for file in claimed(&said, cause) {
                let mut forms = programs.iter().positions(|(name, _)| *name == cause);
                assert!(forms.any(|form| is_wrong(form, file)), "{cause}, {options}: {file}");
            }
        }
    }
}

#[test]
#[ignore = "slow: two whole data sets"]
fn each_lift_file_fails_a_program_with_each_cause_that_it_is_said_to_catch() {
    let moves = "[floor + k[floor as usize], floor - k[floor as usize]]";
    let down_first = (moves, "[floor - k[floor as usize], floor + k[floor as usize]]");
    let stack = ("pop_front", "pop_back");
    let all_routes = [
        ("if floor == b {", "if floor == b && (answer < 0 || presses < answer) {"),
        ("presses;\n                break;", "presses;"),
        (" && dist[next as usize] == -1", ""),
        ("dist[next as usize] = presses + 1;", ""),
        ("for next", "if floor == b || dist[floor as usize] > 0 { continue; }\nfor next"),
        ("for next", "dist[floor as usize] = 1;\nfor next"),
        stack,
    ];
    let forms: [(_, &[_]); _] = [
        ("goal-as-roof", &[("next <= n", "next <= b")]),
        ("goal-as-roof", &[("next <= n", "(next <= b || next < floor)")]),
        (
            "index-shift",
            &[("k[i as usize]", "k[i as usize - 1]"), ("for i in", "k.fill(0);\nfor i in")],
        ),
        ("missing-direction", &[(moves, "[floor + k[floor as usize]]")]),
        ("missing-direction", &[(moves, "[floor - k[floor as usize]]")]),
        ("same-floor", &[("if floor == b", "if floor == b && presses > 0")]),
        ("off-by-one", &[("[(a, 0)]", "[(a, 1)]")]),
        ("not-shortest", &[stack]),
        ("not-shortest", &[stack, down_first]),
        ("not-shortest", &all_routes),
        ("not-shortest", &[&all_routes[..], &[down_first]].concat()),
    ];
    check_claims("lift", &forms.map(|(cause, slips)| (cause, with_slips("lift", slips))));
}

#[test]
#[ignore = "slow: two whole data sets"]
fn each_maze_file_fails_a_program_with_each_cause_that_it_is_said_to_catch() {
    let maze = |slips: &[(&str, &str)]| with_slips("maze", slips);
    let mut forms = vec![
        ("step-back", maze(&[(" || heading == (-dx, -dy)", "")])),
        ("unchecked-exit", maze(&[(" && sum % t == 0", "")])),
    ];
    let mark = "seen.insert((nx, ny, dx, dy))";
    let on_push = (mark, "seen.insert((nx, ny))");
    let on_pop =
        [(mark, "!seen.contains(&(nx, ny))"), ("let here", "seen.insert((x, y));\nlet here")];
    let start = ("HashSet::new()", "HashSet::from([(0, 0)])");
    let directions = [(0, 1), (1, 0), (0, -1), (-1, 0)];
    for marks in [&[on_push][..], &[on_push, start], &on_pop] {
        for order in directions.iter().permutations(4) {
            let [usual, other] = [format!("{directions:?}"), format!("{order:?}")];
            forms.push(("cell-marks", maze(&[marks, &[(&usual, &other)]].concat())));
        }
    }
    check_claims("maze", &forms);
}

#[test]
#[ignore = "needs gcc, g++ and python3"]
fn with_one_case_a_file_a_wrong_search_fails_many_files_and_no_answer_is_common() {
    // These are the figures of docs/performance.md.
    let lift = [
        ("lift-greedy.cpp", 9),
        ("lift-else-if.cpp", 9),
        ("lift-depth-first.c", 12),
        ("lift-searches-with-a-stack.py", 12),
        ("lift-goal-as-roof.cpp", 10),
        ("lift-two-way-floyd.cpp", 5),
        ("lift-floor-zero.py", 15),
        ("lift-stops-at-dead-end.cpp", 15),
    ];
    let maze = [
        ("maze-uses-a-stack.cpp", 9),
        ("maze-marks-cells.cpp", 4),
        ("maze-steps-back.cpp", 4),
        ("maze-right-and-down.c", 4),
    ];
    for (problem, programs) in [("lift", &lift[..]), ("maze", &maze)] {
        for seed in [7, 8] {
            let folder = tempdir().unwrap();
            run_in(&folder, &format!("gen {problem} --single --seed={seed} --dir=.")).success();
            let answers = inputs(&folder).into_iter().map(|it| fs::read(it.with_extension("out")));
            assert!(answers.map(Result::unwrap).counts().into_values().all(|files| files <= 4));

            for (program, most) in programs {
                let own = saved(program);
                let mut test =
                    liftmaze(&["test", "--quiet", "--no-sanitize", "--problem", problem]);
                let result = test.arg(folder.path()).arg(program).current_dir(&own).assert();
                let counts = String::from_utf8(result.get_output().stdout.clone()).unwrap();
                let [passed, wrong] = [1, 3]
                    .map(|at| counts.split_whitespace().nth(at).unwrap().parse::<u32>().unwrap());
                assert!(passed <= *most && passed + wrong == 20, "{program}: {counts}");
            }
        }
    }
}

#[test]
#[ignore = "needs gcc, g++ and python3"]
fn a_set_for_tzoj_has_twenty_cases_a_file_and_fails_every_wrong_maze_program() {
    let (folder, said) = generate("maze", "--judge=tzoj");
    assert!(!said.contains("not caught"), "{said}");
    assert!(texts(folder.path())[1..].iter().all(|file| sizes("maze", file).len() == 20));
    let programs = rows().map(|row| row.program).filter(|name| name.starts_with("maze"));
    for program in programs.unique() {
        let mut test = with_usual_limits(&["test", "--quiet", "--judge=tzoj", "--memory=64"]);
        let own = saved(program);
        let result = test.arg(folder.path()).arg(program).current_dir(&own).assert();
        result.code(i32::from(program != "maze-right.cpp")).stdout(contains("CE 0"));
    }
}

#[test]
#[ignore = "needs gcc and g++"]
fn a_set_fails_a_search_that_gives_up_whichever_button_it_tries_first() {
    for options in ["--single", "--single --files=10"] {
        let (folder, _) = generate("lift", options);
        for program in ["lift-gives-up.cpp", "lift-gives-up-by-the-clock.c"] {
            let mut test = liftmaze(&["test", "lift", "--quiet", "--no-sanitize", "--timeout=100"]);
            let own = saved(program);
            let result = test.arg(folder.path()).arg(program).current_dir(&own).assert();
            result.code(1).stdout(is_match("WA [1-9]"));
        }
    }
}

#[test]
fn the_options_are_followed_and_what_is_not_caught_is_said() {
    let (folder, said) =
        generate("maze", "--judge=tzoj --files=3 --size=4 --cases=9 --answers=ans");
    assert!(said.lines().any(|line| line.contains("exponential") && line.contains("not caught")));
    assert!(fs::read_to_string(folder.path().join("03.ans")).unwrap().contains("Impossible\n"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 6);
    assert_eq!(sizes("maze", &texts(folder.path())[2])[0], 4);

    let [first, second] =
        [(); 2].map(|()| texts(generate("lift", "--judge=luogu --files=2 --size=900").0.path()));
    assert_eq!((&first, first[0].as_str(), sizes("lift", &first[1])), (&second, LIFT, vec![900]));
    assert_eq!(texts(generate("lift", "--files=1 --size=1").0.path()).len(), 1);
}

#[test]
fn what_is_listed_as_a_cause_is_on_the_manuals_page() {
    let (_folder, said) = generate("lift", "--files=2 --cases=2");
    let (named, unnamed) = said.split_once("has no name:\n").unwrap();
    let names = named.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let manual = fs::read_to_string("docs/causes.md").unwrap();
    assert!(names.clone().count() > 10 && unnamed.contains("it uses a floor 0"), "{said}");
    for name in names {
        assert!(manual.contains(&format!("| `{name}` |")), "{name}");
    }
}

#[test]
fn nothing_is_overwritten() {
    let folder = folder(&[("20.ans", "mine")]);
    let result = liftmaze(&["gen", "lift", "--dir", "."]).current_dir(&folder).assert();
    result.code(2).stderr(contains("20.ans already exists").and(contains("nothing was written")));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
#[cfg(unix)]
fn a_failed_write_leaves_only_whole_pairs() {
    let folder = tempdir().unwrap();
    let script = r#"ulimit -f 1; "$0" gen lift --seed 1 --dir ."#;
    let mut shell = assert_cmd::Command::new("sh");
    shell.args(["-c", script, crate::common::BINARY]).current_dir(&folder).assert().code(2);
    let names = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().file_name());
    assert_eq!(names.sorted().collect_vec(), ["01.in", "01.out"]);
}

#[test]
fn a_file_too_large_to_make_is_refused_at_once() {
    let folder = tempdir().unwrap();
    for (options, most) in [("lift --cases 100000000000", 5_000_000), ("maze --size 10000", 10)] {
        let result = run_in(&folder, &format!("gen --dir d {options}"));
        result.code(2).stderr(contains(format!("at most {most} in a file")));
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}
