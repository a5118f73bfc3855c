//! `liftmaze gen --dir`.

use std::fs;
use std::path::Path;

use itertools::Itertools;
use predicates::prelude::*;
use predicates::str::contains;
use tempfile::{TempDir, tempdir};

use crate::common::{LIFT, MAZE, folder, inputs, liftmaze, run, run_in, sizes, solution, stdout};
use crate::programs::rows;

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
fn a_set_is_valid_rises_in_size_and_fails_the_programs_that_it_names() {
    let lift = [("depth-first", "not-shortest"), ("same-floor", "same-floor")];
    let maze = [
        ("step-back", "step-back"),
        ("cell-marks", "cell-marks"),
        ("unchecked-exit", "unchecked-exit"),
    ];
    for (problem, example, largest, faults) in
        [("lift", LIFT, 200, &lift[..]), ("maze", MAZE, 10, &maze)]
    {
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

            let test = ["test", folder.path().to_str().unwrap(), "--problem", problem];
            run(&test, "").success();
            for (fault, name) in faults {
                let result =
                    run(&[&test[..], &["--", solution(), problem, fault]].concat(), "").code(1);
                let claim = said.lines().find(|line| line.trim_start().starts_with(name)).unwrap();
                let failed = str::from_utf8(&result.get_output().stdout).unwrap().lines();
                let mut failed = failed
                    .filter(|line| line.starts_with("WA"))
                    .map(|it| &it[it.len() - 5..it.len() - 3]);
                assert!(failed.any(|number| claim.contains(number)), "{claim}");
            }
        }
    }
}

#[test]
#[ignore = "needs gcc, g++ and python3"]
fn with_one_case_a_file_a_wrong_search_fails_many_files_and_no_answer_is_common() {
    let lift = [
        ("lift-greedy.cpp", 12),
        ("lift-depth-first.c", 12),
        ("lift-searches-with-a-stack.py", 12),
        ("lift-else-if.cpp", 12),
        ("lift-goal-as-roof.cpp", 12),
        ("lift-two-way-floyd.cpp", 12),
        ("lift-floor-zero.py", 19),
        ("lift-stops-at-dead-end.cpp", 17),
    ];
    let maze = [
        ("maze-uses-a-stack.cpp", 12),
        ("maze-marks-cells.cpp", 12),
        ("maze-steps-back.cpp", 12),
        ("maze-right-and-down.c", 12),
    ];
    for (problem, programs) in [("lift", &lift[..]), ("maze", &maze)] {
        for seed in [7, 8] {
            let folder = tempdir().unwrap();
            run_in(&folder, &format!("gen {problem} --single --seed={seed} --dir=.")).success();
            let answers = inputs(&folder).into_iter().map(|it| fs::read(it.with_extension("out")));
            assert!(answers.map(Result::unwrap).counts().into_values().all(|files| files <= 5));

            for (program, most) in programs {
                let mut test =
                    liftmaze(&["test", "--quiet", "--no-sanitize", "--problem", problem]);
                let result =
                    test.arg(folder.path()).arg(format!("tests/programs/{program}")).assert();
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
        let mut test = liftmaze(&["test", "--quiet", "--judge=tzoj", "--memory=64"]);
        test.arg(folder.path()).arg(format!("tests/programs/{program}"));
        test.assert().code(i32::from(program != "maze-right.cpp"));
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
