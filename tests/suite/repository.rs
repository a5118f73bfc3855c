//! `liftmaze test` on a repository of solutions, as in CI.

use std::fs;

use predicates::prelude::*;
use predicates::str::{contains, starts_with};
use tempfile::TempDir;

use crate::common::{LIFT, MAZE, folder, is_match, run_in, says, with_slips};
use crate::programs::source;

fn repository() -> TempDir {
    folder(&[
        ("README.md", "# Solutions"),
        ("LICENSE", "MIT"),
        (".github/workflows/samples.yml", "on: push"),
        ("lift/sol.rs", &with_slips("lift", &[])),
        ("lift/data/1.in", LIFT),
        ("lift/data/1.out", "3"),
        ("lift/data/2.in", LIFT),
        ("lift/data/2.out", "3"),
        ("maze/sol.rs", &with_slips("maze", &[])),
        ("maze/test/1.in", MAZE),
        ("maze/test/1.out", "10"),
    ])
}

#[test]
fn each_source_gets_the_samples_of_its_own_problem() {
    let folder = repository();
    for paths in [".", "lift maze"] {
        let rows = is_match("^.*lift.sol.rs  2/2  AC\n.*maze.sol.rs  1/1  AC\n");
        run_in(&folder, &format!("test {paths}")).success().stdout(rows).stderr("");
    }
    fs::write(folder.path().join("maze/sol.rs"), "fn").unwrap();
    run_in(&folder, "test .").code(1).stdout(contains("0/1  CE"));

    fs::rename(folder.path().join("maze/sol.rs"), folder.path().join("sol.rs")).unwrap();
    run_in(&folder, "test .")
        .code(2)
        .stdout(is_match("sol.rs +not judged: cannot tell which problem"));
    fs::rename(folder.path().join("sol.rs"), folder.path().join("maze/sol.rs")).unwrap();
    fs::remove_dir_all(folder.path().join("maze/test")).unwrap();
    run_in(&folder, "test .")
        .code(2)
        .stdout(contains("its path says maze, and no sample is for that"));
}

#[test]
fn a_folder_of_samples_is_no_pupil_and_a_folder_called_lift_is_no_obstacle() {
    let right = with_slips("lift", &[]);
    let files =
        [("my/data/1.in", LIFT), ("my/data/1.out", "3"), ("sol.rs", &right), ("lift/a.rs", &right)];
    let folder = folder(&files);
    let rows = is_match("^.*a.rs +1/1  AC\n.*sol.rs +1/1  AC\n$");
    run_in(&folder, "test lift my/data .").success().stdout(rows);
    run_in(&folder, "test lift my/data sol.rs").success().stdout(starts_with("AC")).stderr("");
}

#[test]
fn the_search_for_a_cause_keeps_the_form_of_the_samples() {
    let slips = [("{answer}\");", "{answer}\"); return;"), ("(a, 0)", "(a, 1)")];
    let folder =
        folder(&[("lift.in", LIFT), ("lift.out", "3"), ("sol.rs", &with_slips("lift", &slips))]);
    run_in(&folder, "test lift.in sol.rs")
        .code(1)
        .stdout(contains("cause[off-by-one]").and(contains("one-case").not()))
        .stdout(contains(format!("on its own:\n{LIFT}\n")))
        .stderr(contains("--single"));
}

#[test]
fn a_failure_that_is_only_about_how_the_file_is_written_says_so() {
    let crlf = LIFT.replace('\n', "\r\n");
    let files = [
        ("lift.in", &*crlf),
        ("lift.out", "3"),
        ("trips.rs", &source("lift-trips-on-crlf.rs")),
        ("wrong.rs", &with_slips("lift", &[("(a, 0)", "(a, 1)")])),
    ];
    let folder = folder(&files);
    let has_remark =
        || says("it passes the same cases written plainly; this file has CRLF line ends");
    run_in(&folder, "test lift.in trips.rs")
        .code(1)
        .stdout(starts_with("RE").and(has_remark()))
        .stderr("");
    run_in(&folder, "test lift.in wrong.rs").code(1).stdout(has_remark().not());
}

#[test]
#[cfg(unix)]
#[ignore = "slow: a release build; and it needs ACTIONLINT to name actionlint"]
fn the_manuals_workflow_passes_inside_a_cargo_workspace() {
    use std::env;

    use assert_cmd::Command;

    let manual = fs::read_to_string("docs/testing.md").unwrap();
    let workflow = manual.split("```yaml\n").nth(1).unwrap().split("```").next().unwrap();
    let actionlint = env::var("ACTIONLINT").expect("ACTIONLINT names actionlint");
    Command::new(actionlint).arg("-").write_stdin(workflow).assert().success();

    let (folder, tools) = (repository(), folder(&[]));
    fs::write(folder.path().join("Cargo.toml"), "[workspace]\nmembers = []").unwrap();
    let checkout = folder.path().join("liftmaze");
    fs::create_dir(&checkout).unwrap();
    let parts = ["Cargo.toml", "Cargo.lock", "README.md", "src", "tests", "benches"];
    Command::new("cp").arg("-R").args(parts).arg(checkout).assert().success();

    let commands = workflow.lines().filter_map(|line| line.trim().strip_prefix("- run: "));
    let mut shell = Command::new("sh");
    shell.args(["-ec", &Vec::from_iter(commands).join("\n")]).current_dir(&folder);
    shell.env("PATH", format!("{}/bin:{}", tools.path().display(), env::var("PATH").unwrap()));
    shell
        .env("CARGO_INSTALL_ROOT", tools.path())
        .env("CARGO_TARGET_DIR", env!("CARGO_TARGET_TMPDIR"));
    shell.timeout(3 * crate::common::PATIENCE).assert().success().stdout(contains("AC").count(2));
}
