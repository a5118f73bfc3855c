//! `--output`, for `bundle` and `gen`.

use std::fs;

use predicates::str::contains;
use tempfile::TempDir;

use crate::common::{folder, run_in, stdout};

fn read(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn the_extension_chooses_the_language_unless_a_flag_does() {
    let folder = folder(&[]);
    for (args, file, language) in [
        ("lift --judge=luogu", "main.cpp", "cpp"),
        ("lift --judge=hdu", "main.rs", "rust"),
        ("lift --judge=hdu", "main.txt", "cpp"),
        ("lift --lang=rust", "other.cc", "rust"),
        ("bfs", "bfs.C", "cpp"),
    ] {
        run_in(&folder, &format!("bundle {args} -o {file}")).success().stderr("");
        let what = args.split(' ').next().unwrap();
        run_in(&folder, &format!("bundle {what} --lang={language}")).stdout(read(&folder, file));
    }
    for file in ["Main.java", "sol.c", "sol.py", "sol.pas"] {
        run_in(&folder, &format!("bundle lift -o {file}")).code(2).stderr(contains(".cpp or .rs"));
        assert!(!folder.path().join(file).exists());
    }
}

#[test]
fn a_source_with_other_contents_is_kept_under_a_free_name() {
    let folder = folder(&[("sol.cpp", "mine"), ("1.in", "old")]);
    run_in(&folder, "bundle lift -o sol.cpp").success().stderr(contains("kept as sol.cpp.bak\n"));
    run_in(&folder, "bundle lift -o sol.cpp").success().stderr("");
    run_in(&folder, "gen lift --seed=1 -o sol.cpp").success().stderr(contains("sol.cpp.bak2"));
    run_in(&folder, "gen lift --seed=1 -o 1.in").success().stderr("");
    assert_eq!(read(&folder, "sol.cpp.bak"), "mine");
    assert_eq!(read(&folder, "sol.cpp.bak2"), stdout(run_in(&folder, "bundle lift --lang=cpp")));
    assert_eq!(read(&folder, "sol.cpp"), read(&folder, "1.in"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 4);
}

#[test]
#[cfg(unix)]
fn a_failed_write_changes_nothing_and_streams_and_links_stay_what_they_are() {
    let folder = folder(&[("sol.cpp", "mine")]);
    let shell = |script: &str| {
        let mut shell = assert_cmd::Command::new("sh");
        shell.args(["-c", script, crate::common::BINARY]).current_dir(&folder).assert()
    };
    shell(r#"ulimit -f 1; "$0" bundle lift -o sol.cpp"#).code(2).stderr(contains("cannot write"));
    assert_eq!(read(&folder, "sol.cpp"), "mine");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);

    let bundle = stdout(run_in(&folder, "bundle lift"));
    run_in(&folder, "bundle lift -o /dev/stdout").success().stdout(bundle.clone());
    shell(r#"{ "$0" bundle lift -o /dev/stdout; echo end; } >> log"#).success();
    assert_eq!(read(&folder, "log"), bundle.clone() + "end\n");
    shell(r#"ln -s log link && "$0" bundle lift -o link && test -L link"#).success();
    assert_eq!(read(&folder, "log"), bundle);
}
