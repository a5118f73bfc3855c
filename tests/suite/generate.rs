//! `liftmaze gen`.

use std::collections::{HashMap, HashSet};
use std::fs;

use itertools::Itertools;
use predicates::str::contains;
use sha1_smol::Sha1;

use crate::common::{PROBLEMS, run, run_in, sizes, solution, stdout};
use crate::reference;

const SHAPES: [&str; 11] = [
    "mixed",
    "tiny",
    "uniform",
    "small",
    "boundary",
    "long",
    "revisit",
    "cycle",
    "near-miss",
    "large",
    "many-routes",
];

fn generate(problem: &str, options: &str) -> String {
    let args: Vec<_> = ["gen", problem, "--seed=1"].into_iter().chain(options.split(' ')).collect();
    stdout(run(&args, "").stderr(""))
}

fn parse(answers: String) -> Vec<Option<usize>> {
    answers.lines().map(|line| line.parse().ok()).collect()
}

fn answers(problem: &str, input: &str) -> Vec<Option<usize>> {
    parse(stdout(run(&[problem, "--strict"], input)))
}

fn answers_with_fault(problem: &str, fault: &str, input: &str) -> Vec<Option<usize>> {
    parse(stdout(
        assert_cmd::Command::new(solution()).args([problem, fault]).write_stdin(input).assert(),
    ))
}

#[test]
fn a_file_for_tzoj_has_at_most_twenty_cases() {
    assert_eq!(generate("maze", "--judge=tzoj"), generate("maze", "--cases=20"));
    assert_eq!(generate("maze", "--judge=tzoj --cases=3"), generate("maze", "--cases=3"));
    run(&["gen", "--judge=tzoj", "--cases=21"], "")
        .code(2)
        .stdout("")
        .stderr(contains("TZOJ sends at most 20 in a file"));
}

#[test]
fn whatever_is_written_for_a_judge_passes_its_strict_check() {
    let judges = [("lift", "hdu"), ("lift", "luogu"), ("lift", "ybt"), ("maze", "tzoj")];
    let counts = ["", "--cases=0", "--cases=1", "--cases=3", "--cases=21"];
    let options =
        itertools::iproduct!(judges, counts, ["", "--single"], ["", "--size=1", "--size=10"]);
    let mut written = 0;
    for (seed, ((problem, judge), count, single, size)) in options.enumerate() {
        let shape = SHAPES[seed % SHAPES.len()];
        let args =
            format!("gen --judge={judge} --seed={seed} --shape={shape} {count} {single} {size}");
        let result = run(&args.split_whitespace().collect_vec(), "");
        let output = result.get_output();
        if output.status.success() {
            run(&[problem, "--strict", "--judge", judge], &output.stdout).success();
            written += 1;
        } else {
            result.code(2).stdout("");
        }
    }
    assert_eq!(written, 3 * (5 + 4 + 4 + 5));
}

#[test]
fn a_seed_always_gives_the_same_bytes() {
    let read = |name: &str| fs::read_to_string(format!("samples/{name}.in")).unwrap();
    assert_eq!(generate("lift", "--cases=60"), read("lift/mixed"));
    let mazes = ["maze/mixed", "maze/mixed-2", "maze/mixed-3"].map(read);
    assert_eq!(generate("maze", "--cases=60"), mazes.concat());
}

/// Each row has the SHA-1 of what the released `gen` prints. Scripts rely on those bytes, so a row
/// must never change.
#[test]
fn every_shape_has_its_released_bytes() {
    for row in fs::read_to_string("tests/data/gen.tsv").unwrap().lines() {
        let (released, options) = row.split_once('\t').unwrap();
        let hash =
            Sha1::from(stdout(run_in(&tempfile::tempdir().unwrap(), &format!("gen {options}"))));
        assert_eq!(hash.digest().to_string(), released, "{options}");
    }
}

#[test]
fn the_many_routes_maze_has_over_three_million_million_shortest_routes() {
    let input = generate("maze", "--shape=many-routes --single");
    let numbers = input.split_whitespace().map(|token| token.parse().unwrap()).collect_vec();
    let rows = numbers[3..].chunks(10).map(<[i64]>::to_vec).collect();
    let maze = reference::Maze { start: numbers[1], target: 1, rows };

    // Each state of a level, with the count of shortest routes to it.
    let (mut level, mut seen) = (HashMap::from([(((1, 0), (1, 1)), 1_u64)]), HashSet::new());
    while !level.contains_key(&((10, 10), maze.exit())) {
        assert!(!level.is_empty());
        seen.extend(level.keys().copied());
        let moves = level.iter().flat_map(|(&(last, here), &routes)| {
            maze.moves(last, here).into_iter().map(move |next| ((here, next), routes))
        });
        level = moves.filter(|(state, _)| !seen.contains(state)).into_grouping_map().sum();
    }
    assert_eq!(level[&((10, 10), maze.exit())], 3_341_769_032_448);
}

#[test]
fn one_case_has_no_closing_zero_and_can_go_to_a_file() {
    let case = generate("lift", "--cases=1").strip_suffix("0\n").unwrap().to_owned();
    assert_eq!(
        (generate("lift", "--single"), generate("lift", "--judge=ybt")),
        (case.clone(), case.clone())
    );
    run(&["gen", "--judge=ybt", "--cases=3"], "").code(2).stderr(contains("ybt sends at most 1"));
    run(&["gen", "lift", "--single", "--cases=3"], "")
        .code(2)
        .stderr(contains("leave out --cases"));

    let file = tempfile::NamedTempFile::new().unwrap();
    run(&["gen", "lift", "--seed=1", "--single", "-o", file.path().to_str().unwrap()], "")
        .success()
        .stdout("");
    assert_eq!(fs::read_to_string(&file).unwrap(), case);
}

#[test]
fn a_random_seed_is_named() {
    let output = run(&["gen", "lift"], "").success().get_output().clone();
    let note = String::from_utf8(output.stderr).unwrap();
    let seed = note.trim_end().strip_prefix("seed: ").unwrap();
    run(&["gen", "lift", "--seed", seed], "").stdout(output.stdout);
}

#[test]
fn every_shape_is_valid_at_every_size() {
    for (problem, largest) in [("lift", 200), ("maze", 10)] {
        for (shape, size) in
            SHAPES.into_iter().flat_map(|shape| [1, 2, 3, 4, largest].map(|n| (shape, n)))
        {
            let input = generate(problem, &format!("--shape={shape} --size={size}"));
            assert_eq!(answers(problem, &input).len(), 100);
            assert!(sizes(problem, &input).iter().all(|&n| n <= size));
        }
    }
}

#[test]
fn sizes_go_past_the_statement_but_not_past_the_solver() {
    for (problem, size, refused) in [("lift", 20_000, "100000001"), ("maze", 120, "10001")] {
        for shape in SHAPES.into_iter().filter(|&shape| shape != "tiny") {
            let input = generate(problem, &format!("--shape={shape} --size={size} --cases=4"));
            assert_eq!(sizes(problem, &input)[0], size);
            run(&[problem], input).success();
        }
        for size in ["0", refused] {
            run(&["gen", problem, "--size", size], "").code(2).stderr(contains("must be from 1"));
        }
    }
}

#[test]
fn the_mix_is_partly_solvable() {
    for problem in PROBLEMS {
        let solvable =
            answers(problem, &generate(problem, "--cases=1000")).iter().flatten().count();
        assert!((300..=800).contains(&solvable), "{problem}: {solvable}");
    }
}

#[test]
fn large_mazes_keep_to_the_stated_total() {
    for case in generate("maze", "--shape=large --cases=500").split_terminator("\n\n") {
        let total: u64 = case.split_whitespace().skip(1).map(|n| n.parse::<u64>().unwrap()).sum();
        assert!((10_000..=1_000_000).contains(&total), "{case}");
    }
}

#[test]
fn long_routes_are_long() {
    assert_eq!(answers("lift", &generate("lift", "--shape=long")), [Some(199); 100]);
    let moves = answers("maze", &generate("maze", "--shape=long"));
    assert!(moves.iter().all(|&n| n >= Some(75)) && moves.iter().any(|&n| n > Some(150)));
}

#[test]
fn revisits_are_needed() {
    let input = generate("maze", "--shape=revisit");
    assert!(answers("maze", &input).iter().all(Option::is_some));
    assert_eq!(answers_with_fault("maze", "cell-marks", &input), [None; 100]);
}

#[test]
fn cycles_and_near_misses_have_no_route_but_a_broken_rule_finds_one() {
    for (problem, fault) in [("lift", "clamps"), ("maze", "step-back"), ("maze", "unchecked-exit")]
    {
        assert_eq!(answers(problem, &generate(problem, "--shape=cycle")), [None; 100]);
        let input = generate(problem, "--shape=near-miss");
        assert_eq!(answers(problem, &input), [None; 100]);
        assert!(answers_with_fault(problem, fault, &input).iter().flatten().count() > 20);
    }
}
