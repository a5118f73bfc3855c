//! `liftmaze fix`. The tests that are not ignored need only Rust.

use std::fs;

use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::{contains, ends_with, starts_with};
use tempfile::TempDir;

use crate::common::{
    LIFT, PATIENCE, folder, is_match, liftmaze, run_in, with_slips, with_usual_limits,
};
use crate::programs::{saved, source};

/// With no limit on time, the result does not depend on the machine's speed.
fn fix(folder: &TempDir, args: &str) -> Assert {
    // The tests of other languages have programs that must be too slow.
    let start = if args.contains(".rs") { liftmaze } else { with_usual_limits };
    let mut command = start(&["fix", "--seed=1", "--cases=300", "--give-up-after=1e9"]);
    command.args(args.split(' ')).current_dir(folder).timeout(2 * PATIENCE).assert()
}

const NO_FIX: &str = r"^No fix found, after trying [1-9]\d+ edits.\n$";
const BELOW_N: (&str, &str) = ("next <= n", "next < n");

#[test]
fn one_slip_is_shown_at_its_line_and_no_file_is_touched_even_by_code_that_an_edit_switches_on() {
    let folder = folder(&[("out.txt", "mine"), ("old.txt", "mine")]);
    let [out, old] = ["out.txt", "old.txt"].map(|name| folder.path().join(name));
    let local = format!(
        "fn main() {{ if 1 < 1 {{ std::fs::write({out:?}, []).ok(); std::fs::remove_file({old:?}).ok(); }}"
    );
    let source = with_slips("lift", &[BELOW_N, ("fn main() {", &local)]);
    fs::write(folder.path().join("sol.rs"), &source).unwrap();
    let diagnosis = is_match(r"(?s)^WA on 1 case.*\n\n\d+ \d+ \d+\n.*cause\[floor-bounds\]");
    fix(&folder, "lift sol.rs").success().stderr(diagnosis).stdout(
        "sol.rs:30
-                if next > 0 && next < n && dist[next as usize] == -1 {
+                if next > 0 && next <= n && dist[next as usize] == -1 {
With this change it passes 300 cases.
",
    );
    assert_eq!(fs::read_to_string(folder.path().join("sol.rs")).unwrap(), source);
    assert_eq!([out, old].map(|path| fs::read_to_string(path).unwrap()), ["mine"; 2]);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
}

/// Fixes the first of `files`, whose switched-off code writes `out.txt` in the folder `HOME_PATH`.
fn keeps_the_home_folder(files: &[(&str, &str)]) {
    let home = folder(&[("out.txt", "mine")]);
    let path = home.path().to_str().unwrap().replace('\\', "/");
    let texts = Vec::from_iter(files.iter().map(|(_, text)| text.replace("HOME_PATH", &path)));
    let own = folder(&Vec::from_iter(files.iter().zip(&texts).map(|(it, text)| (it.0, &**text))));
    let mut fix =
        liftmaze(&["fix", "--seed=1", "--cases=60", "--give-up-after=1e9", "--timeout=100"]);
    fix.args(["--judge=luogu", files[0].0]).current_dir(&own).timeout(2 * PATIENCE);
    // rustup must still find its own files.
    let rustup = std::env::home_dir().unwrap().join(".rustup");
    fix.env("RUSTUP_HOME", std::env::var_os("RUSTUP_HOME").unwrap_or(rustup.into()));
    fix.env("HOME", &path).env("USERPROFILE", &path);
    fix.assert().success().stdout(contains("With this change"));
    assert_eq!(fs::read_to_string(home.path().join("out.txt")).unwrap(), "mine");
}

#[test]
fn an_edit_reaches_the_home_folder_neither_by_a_call_nor_through_a_module() {
    let local = r#"mod local;
        fn main() { if 1 < 1 { local::clear(); }"#;
    let module = r#"pub fn clear() {
        std::fs::write("HOME_PATH/out.txt", []).ok();
        std::fs::write(std::env::home_dir().unwrap().join("out.txt"), []).ok();
    }"#;
    let source = with_slips("lift", &[BELOW_N, ("fn main() {", local)]);
    keeps_the_home_folder(&[("my/sol.rs", &source), ("my/local.rs", module)]);
}

#[test]
#[ignore = "needs gcc and python3"]
fn nor_does_it_in_python_or_through_a_header() {
    keeps_the_home_folder(&[("sol.py", &source("lift-switched-off-home.py"))]);
    let local = "int main(void) {\nif (1 < 1) fclose(fopen(OUT, \"w\"));";
    let code = crate::common::replaced(source("lift-inline.c"), &[("int main() {", local)]);
    keeps_the_home_folder(&[
        ("my/sol.c", &format!("#include \"local.h\"\n{code}")),
        ("my/local.h", "#include \"../paths.h\""),
        ("paths.h", "#define OUT \"HOME_PATH/out.txt\""),
    ]);
}

#[test]
fn an_edit_gets_no_credit_for_what_confining_cures() {
    let folder = folder(&[("in.txt", LIFT)]);
    let local = format!(
        "    if let Ok(local) = std::fs::read_to_string({:?}) {{ text = local; }}\n",
        folder.path().join("in.txt")
    );
    let next_line = "    let mut numbers";
    let slips = [("let text", "let mut text"), (next_line, &format!("{local}{next_line}"))];
    fs::write(folder.path().join("sol.rs"), with_slips("lift", &slips)).unwrap();
    fix(&folder, "lift sol.rs -o new.rs")
        .success()
        .stdout(starts_with(format!("sol.rs:8\n-{local}With")));
    run_in(&folder, "stress lift new.rs --seed=1 --cases=30").success();
}

#[test]
#[cfg(unix)]
#[ignore = "needs g++"]
fn a_saved_fix_reads_no_local_file() {
    let folder = folder(&[("in.txt", LIFT)]);
    let source = source("lift-local-input.cpp");
    let source = source.replace("/home/me", folder.path().to_str().unwrap());
    fs::write(folder.path().join("sol.cpp"), source).unwrap();
    fix(&folder, "lift sol.cpp -o new.cpp").success().stderr(contains("cause[ignores-stdin]"));
    assert!(!fs::read_to_string(folder.path().join("new.cpp")).unwrap().contains("freopen"));
}

#[test]
fn the_output_keeps_every_other_byte_and_a_backup() {
    let save = |slips| {
        format!("\u{feff}{}", with_slips("lift", slips).replace("    ", "\t").replace('\n', "\r\n"))
    };
    let folder = folder(&[("sol.rs", &save(&[BELOW_N]))]);
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    fix(&folder, "lift sol.rs -o sol.rs").success().stderr(contains("kept as sol.rs.bak"));
    assert_eq!([read("sol.rs"), read("sol.rs.bak")], [save(&[]), save(&[BELOW_N])]);

    fix(&folder, "lift sol.rs -o new.rs")
        .success()
        .stdout(starts_with("It already passes 300 cases"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn a_file_that_is_saved_during_the_search_is_not_written_over() {
    let folder = folder(&[]);
    let path = folder.path().join("sol.rs");
    // The program plays the student: its first run saves the file.
    let save = format!("fn main() {{ let _ = std::fs::write({path:?}, \"newer\");");
    fs::write(&path, with_slips("lift", &[BELOW_N, ("fn main() {", &save)])).unwrap();
    fix(&folder, "lift sol.rs -o sol.rs")
        .code(2)
        .stdout(contains("next <= n"))
        .stderr(contains("sol.rs has changed since the search began, so nothing was written"));
    assert_eq!(fs::read_to_string(path).unwrap(), "newer");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn two_slips_get_two_changes_and_no_third() {
    // The shortest failure needs both edits. The module is not edited, which keeps the search short.
    let wrong = r#"mod io;
        fn go(k: &[i32], best: &mut [i32], at: i32, presses: i32) {
            if at > 1 && at < io::floors(k) && io::improves(best, at, presses) {
                io::moves(k, at).map(|next| go(k, best, next, presses + 1));
            }
        }
        fn main() { io::solve(go) }"#;
    let io = r#"pub fn floors(k: &[i32]) -> i32 { k[0] }
        pub fn moves(k: &[i32], at: i32) -> [i32; 2] { [at + k[at as usize + 2], at - k[at as usize + 2]] }
        pub fn improves(best: &mut [i32], at: i32, presses: i32) -> bool {
            let old = best[at as usize];
            (old < 0 || presses < old).then(|| best[at as usize] = presses).is_some()
        }
        pub fn solve(go: fn(&[i32], &mut [i32], i32, i32)) {
            let text = std::io::read_to_string(std::io::stdin()).unwrap();
            let all: Vec<i32> = text.split_whitespace().map(|it| it.parse().unwrap()).collect();
            let mut k = &all[..];
            while let [n, a, b, ..] = *k {
                let mut best = [-1; 205];
                go(k, &mut best, a, 0);
                println!("{}", best[b as usize]);
                k = &k[n as usize + 3..];
            }
        }"#;
    let folder = folder(&[("sol.rs", wrong), ("io.rs", io)]);
    let changes = r"\nsol.rs:3\n.*\n.*at (> 0|>= 1) && at <= io.*\nWith these 2 changes";
    let result = fix(&folder, "lift sol.rs -o -").success().stderr(is_match(changes));
    result.stdout(starts_with("mod io;").and(contains("at <= io")));
}

#[test]
fn a_mistake_that_is_no_slip_gets_no_fix() {
    let guess = r#"fn main() {
        let text = std::io::read_to_string(std::io::stdin()).unwrap();
        let numbers: Vec<i32> = text.split_whitespace().map(|it| it.parse().unwrap()).collect();
        println!("{}", (numbers[2] - numbers[1]).abs());
    }"#;
    let large = |source: &str| format!("{source}\n//{}", "x".repeat(64 << 10));
    let right = large(&with_slips("lift", &[]));
    let folder = folder(&[("sol.rs", guess), ("large.rs", &large(guess)), ("right.rs", &right)]);
    fix(&folder, "lift sol.rs --single -o new.rs")
        .code(1)
        .stdout(is_match(NO_FIX))
        .stderr(starts_with("WA on 1 case"));
    run_in(&folder, "fix lift sol.rs --single --give-up-after=0.001").code(1).stdout(
        "No fix found, after trying 0 edits.\nIt gave up after 1 ms, and left others untried.\n",
    );
    fix(&folder, "lift large.rs").code(1).stdout(contains("over 64 KB"));
    fix(&folder, "lift right.rs").success().stdout(starts_with("It already passes"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
}

#[test]
fn only_a_source_that_compiles_can_be_fixed() {
    let folder = folder(&[("bad.rs", "fn main() { x }"), ("sol.pas", "")]);
    fs::write(folder.path().join("wide.java"), b"\xff\xfea\0").unwrap();
    fix(&folder, "lift bad.rs").code(1).stdout("").stderr(starts_with("CE"));
    for (args, error) in [
        ("lift -- python3 sol.py", "a command after `--` has none"),
        ("lift", "name one source file"),
        ("bad.rs", "name the problem"),
        ("lift sol.pas", "not a C, C++, Rust, Java or Python source"),
        ("lift none.cpp", "cannot read none.cpp"),
        ("lift wide.java", "save it as UTF-8"),
        ("lift bad.rs -o none/new.rs", "cannot write none/new.rs"),
        ("lift bad.rs -o .", "cannot write ."),
    ] {
        fix(&folder, args).code(2).stdout("").stderr(contains(error));
    }
}

#[test]
fn stress_and_test_end_with_the_command_for_a_source_that_compiles() {
    let wrong = with_slips("lift", &[BELOW_N]);
    let folder = folder(&[("sol.rs", &wrong), ("bad.rs", "fn"), ("1.in", LIFT), ("1.out", "3")]);
    for (subcommand, options) in
        [("stress --seed=1 --cases=30", "--seed 1 --cases 30 "), ("test 1.in", "")]
    {
        let command = format!(
            "To look for the line: liftmaze fix lift sol.rs {options}--judge hdu --timeout 100\n"
        );
        run_in(&folder, &format!("{subcommand} sol.rs --judge hdu"))
            .code(1)
            .stderr(ends_with(command));
        run_in(&folder, &format!("{subcommand} bad.rs --judge hdu"))
            .code(1)
            .stderr(contains("fix").not());
    }
}

#[test]
fn stress_and_test_do_not_point_to_fix_where_no_slip_can_be_the_reason() {
    let marks_cells = with_slips("maze", &[("(nx, ny, dx, dy)", "(nx, ny)")]);
    let reads_past_zero = with_slips("lift", &[("if n == 0", "if n < 0")]);
    let sample = format!("{LIFT}0\n");
    let files = [
        ("maze.rs", &*marks_cells),
        ("lift.rs", &reads_past_zero),
        ("1.in", &sample),
        ("1.out", "3"),
    ];
    let folder = folder(&files);
    run_in(&folder, "stress maze maze.rs --seed=1 --cases=30")
        .code(1)
        .stderr(contains("cause[cell-marks]").and(contains("liftmaze fix").not()));
    run_in(&folder, "test 1.in lift.rs --problem=lift")
        .code(1)
        .stdout(contains("cause[past-zero]"))
        .stderr("");
}

#[test]
#[cfg(unix)]
fn ctrl_c_leaves_nothing_behind() {
    let source = with_slips("maze", &[("(nx, ny, dx, dy)", "(nx, ny)")]);
    let folder = folder(&[("sol.rs", &source)]);
    let temporary = crate::common::folder(&[]);
    let mut command = std::process::Command::new(crate::common::BINARY);
    command.args(["fix", "maze", "sol.rs", "--give-up-after=1e9"]).env("TMPDIR", temporary.path());
    let mut child = command.current_dir(&folder).spawn().unwrap();
    // One folder is the source's own build, so by now it is being run.
    // A Mac's compiler keeps a cache there too.
    let is_ours = |it: &fs::DirEntry| it.file_name().to_string_lossy().starts_with("liftmaze-");
    let ours = || fs::read_dir(&temporary).unwrap().flatten().filter(is_ours).count();
    crate::common::wait_until(&mut child, || ours() >= 2);
    crate::common::send("INT", child.id());
    assert_eq!(crate::common::exit_code(&mut child), Some(130));
    assert_eq!(ours(), 0);
    assert!(cfg!(target_os = "macos") || fs::read_dir(&temporary).unwrap().count() == 0);
}

#[test]
#[cfg(unix)]
#[ignore = "needs gcc"]
fn a_temporary_folder_with_room_only_for_the_real_builds_is_an_error() {
    let compiler = r#"case "$*" in *" -w "*) head -c 20000000 /dev/zero > "$TMP/big" || exit 1; esac
                      exec gcc "$@""#;
    let source = source("lift-index-shift.c");
    let folder = folder(&[("sol.c", &source), ("cc", compiler)]);
    let mut shell = assert_cmd::Command::new("sh");
    shell.args([
        "-c",
        r#"ulimit -f 10000; "$0" fix lift sol.c --cases=50 --give-up-after=1e9"#,
        crate::common::BINARY,
    ]);
    shell
        .env("CC", "sh cc")
        .current_dir(&folder)
        .assert()
        .code(2)
        .stderr(contains("does not work"));
}

#[test]
#[ignore = "needs g++"]
fn gbk_comments_survive() {
    let right = source("lift-own-allocator.cpp");
    let save = |text: &str| [b"// \xb5\xe7\xcc\xdd <= 1\r\n", text.as_bytes()].concat();
    let folder = folder(&[]);
    fs::write(folder.path().join("sol.cpp"), save(&right.replace("v<=n", "v<n"))).unwrap();
    fix(&folder, "lift sol.cpp -o new.cpp").success();
    assert_eq!(fs::read(folder.path().join("new.cpp")).unwrap(), save(&right));
}

fn fix_program(program: &str, judge: &str) -> Assert {
    fix(&saved(program), &format!("{program} --judge={judge}"))
}

#[test]
#[ignore = "needs g++, javac and python3"]
fn real_slips_get_the_edit_that_undoes_them() {
    for (program, judge, change) in [
        (
            "lift-wrong-variable.cpp",
            "luogu",
            ":17\n-        int v=x-k[a];\n+        int v=x-k[x];\nWith this",
        ),
        ("lift-prunes-too-little.cpp", "luogu", "+    if(s>=d[x]) return;"),
        ("lift-starts-at-minus-one.cpp", "luogu", "+    ride(from, 0);"),
        ("lift-small-infinity.cpp", "luogu", "+const int INF=1000;"),
        // `u>=n` passes a plain build by luck, and only the sanitizers object.
        ("lift-shadows-globals.cpp", "luogu", ":20\n-    int n,a,b;\nWith this"),
        ("maze-table-typo.cpp", "tzoj", "dy[4]={1,0,-1,0};"),
        ("maze-two-slips.cpp", "tzoj", "y<1||y>n) continue;\nWith these 2 changes"),
        ("lift-pops-the-end.py", "luogu", "+    x=q.pop(0)"),
        ("lift-below-n.java", "hdu", "x + k[x] <= n"),
    ] {
        fix_program(program, judge).success().stdout(contains(change));
    }
}

#[test]
#[ignore = "needs g++ and python3"]
fn the_style_of_a_program_does_not_hide_its_slip() {
    for (program, judge, change) in [
        ("lift-free-operator.cpp", "luogu", "+        if (u.x + k[u.x] <= n)"),
        ("lift-prototype.cpp", "luogu", "v = x - k[x];\nWith this"),
        ("lift-global-vector.cpp", "luogu", "+        if (up <= n &&"),
        ("lift-many-lists.cpp", "luogu", "+        if (i - k >= 1)"),
        ("lift-named-v1.cpp", "luogu", "+        if (v1 <= n &&"),
        ("lift-named-from.cpp", "luogu", "down = from - k[from];\nWith this"),
        ("lift-f-string.py", "luogu", "+print(f\"{d[b]}\")"),
        ("lift-splits-lines.java", "hdu", "next >= 1 && next <= n &&"),
        ("lift-inline.c", "hdu", "x >= 1 && x <= n; }"),
        ("lift-filled-array.cpp", "hdu", "+            if (up <= n &&"),
    ] {
        fix_program(program, judge).success().stdout(contains(change));
    }
}

#[test]
#[ignore = "needs g++"]
fn a_source_that_links_only_when_optimised_is_checked_and_fixed() {
    let right = source("lift-class-constant.cpp");
    for (piece, slip, cause) in [
        ("u <= n &&", "u < n &&", "floor-bounds"),
        ("v >= 1 && d[v] == -1", "d[v] == -1 && v >= 1", "memory-error"),
    ] {
        let folder = folder(&[("sol.cpp", &right.replace(piece, slip))]);
        fix(&folder, "lift sol.cpp").success().stdout(contains(piece)).stderr(contains(cause));
    }
}

#[test]
#[ignore = "needs g++"]
fn a_slip_that_was_copied_is_undone_at_both_places() {
    for (program, judge, changes) in [
        ("lift-roof-twice.cpp", "hdu", ["y <= n &&"; 2]),
        (
            "lift-checks-late-twice.cpp",
            "luogu",
            ["(up <= n && !seen[up])", "(down >= 1 && !seen[down])"],
        ),
        ("lift-two-way-edges.cpp", "hdu", [") e[i][i+x]=1;", ") e[i][i-x]=1;"]),
    ] {
        let shown = crate::common::stdout(fix_program(program, judge));
        let added: Vec<_> = shown.lines().filter(|line| line.starts_with('+')).collect();
        assert!(
            added.len() == 2 && added.iter().zip(changes).all(|(line, it)| line.contains(it)),
            "{shown}"
        );
    }
}

#[test]
#[ignore = "needs gcc, g++ and python3"]
fn an_edit_that_only_hides_the_mistake_is_no_fix() {
    for (program, judge, cause) in [
        ("maze-stops-at-blank.py", "tzoj", "cause[blank-line]"),
        ("lift-edge-count.cpp", "hdu", "cause[stale-state]"),
        ("lift-goal-on-push.c", "hdu", "cause[same-floor]"),
    ] {
        fix_program(program, judge).code(1).stdout(is_match(NO_FIX)).stderr(contains(cause));
    }
}

#[test]
#[ignore = "needs g++"]
fn a_slip_is_shown_though_another_fault_remains_but_that_is_no_fix() {
    let source = source("lift-down-tests-up.cpp");
    let folder = folder(&[("sol.cpp", &source)]);
    let says = r"(?s)^sol.cpp:17\n.*\+ +if \(level\[at - jump.*still gets UB:.*out of bounds.*not fixed yet";
    fix(&folder, "sol.cpp --judge=ybt -o new.cpp").code(1).stdout(is_match(says));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
#[ignore = "needs g++"]
fn a_slip_is_shown_though_the_program_is_then_too_slow() {
    let says = r"(?s)cpp:15\n.*\+ +if \(now \+ k\[now\] <= n.*still too slow.*cause\[exponential\]";
    fix_program("lift-roof-and-backtracking.cpp", "luogu").code(1).stdout(is_match(says));
}

#[test]
#[ignore = "needs g++"]
fn an_array_grows_only_if_no_bound_is_missing() {
    // Larger arrays would pass, and so would hide the missing bound.
    let larger = source("lift-up-has-no-roof.cpp").replace("[210]", "[999]");
    run_in(&folder(&[("sol.cpp", &larger)]), "stress sol.cpp --judge=luogu --seed=1 --cases=300")
        .success();
    fix_program("lift-up-has-no-roof.cpp", "luogu")
        .code(1)
        .stdout(is_match(NO_FIX))
        .stderr(contains("cause[memory-error]"));

    fix_program("lift-short-array.cpp", "hdu").success().stdout(contains("k[205],d[205]"));
}

#[test]
#[ignore = "needs gcc"]
fn a_pack_that_breaks_the_unchanged_source_loses_no_edit() {
    let source = r#"#include <stdio.h>
        int n, a, b, k[205], d[205];
        void go(int x, int s) { if (x > 0 && x < n && (!d[x] || s < d[x])) d[x] = s, go(x + k[x], s + 1), go(x - k[x], s + 1); }
        int main() {
            scanf("%d%d%d", &n, &a, &b);
            for (int i = 1; i <= n; i++) scanf("%d", k + i);
            go(a, 1);
            // In a pack, the code has other line numbers.
            return printf("%d", d[b] - 1), __LINE__ ^ 9;
        }"#;
    fix(&folder(&[("sol.c", source)]), "sol.c --judge=luogu")
        .success()
        .stdout(contains("x <= n &&"));
}
