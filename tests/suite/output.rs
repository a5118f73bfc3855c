//! `--output`, for `bundle` and `gen`.

use std::fs;

use predicates::str::contains;
use tempfile::TempDir;

use crate::common::{LIFT, folder, run_in, stdout};

fn read(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn the_extension_chooses_the_language_unless_a_flag_does() {
    let folder = folder(&[]);
    for (args, file, language) in [
        ("lift --judge=luogu", "main.cpp", "cpp"),
        ("lift --judge=ybt", "main.rs", "rust"),
        ("lift --judge=hdu", "main.txt", "cpp"),
        ("lift --lang=rust", "other.cc", "rust"),
        ("bfs", "bfs.C", "cpp"),
        ("bfs", "bfs.hpp", "cpp"),
    ] {
        run_in(&folder, &format!("bundle {args} -o {file}")).success().stderr("");
        let what = args.split(' ').next().unwrap();
        run_in(&folder, &format!("bundle {what} --lang={language}")).stdout(read(&folder, file));
    }
    run_in(&folder, "bundle --judge=hdu -o z.rs")
        .success()
        .stderr(contains("HDU does not list Rust"));
    for file in ["Main.java", "sol.c", "sol.py", "sol.pas"] {
        run_in(&folder, &format!("bundle lift -o {file}")).code(2).stderr(contains(".cpp or .rs"));
        assert!(!folder.path().join(file).exists());
    }
}

#[test]
fn brackets_in_a_name_are_no_pattern() {
    let folder = folder(&[("in1.txt", "1 1 1 0"), ("in[1].txt", LIFT), ("sol1.cpp", "mine")]);
    run_in(&folder, "lift in[1].txt").success().stdout("3\n");
    run_in(&folder, "bundle lift -o sol[1].cpp").success();
    assert_eq!(read(&folder, "sol1.cpp"), "mine");
    assert!(read(&folder, "sol[1].cpp").contains("int main"));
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
    let shell = |script: &str| shell(&folder, script);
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

#[cfg(unix)]
fn shell(folder: &TempDir, script: &str) -> assert_cmd::assert::Assert {
    let mut shell = assert_cmd::Command::new("sh");
    shell.args(["-c", script, crate::common::BINARY]).current_dir(folder).assert()
}

#[test]
#[cfg(unix)]
fn a_stream_is_added_to_and_a_dangling_link_gets_its_file() {
    let folder = folder(&[("log", "old\n"), ("real/other", "")]);
    let case = stdout(run_in(&folder, "gen lift --seed=1 --single"));
    let generate = r#""$0" gen lift --seed=1 --single -o"#;
    shell(&folder, &format!("{generate} /dev/stdout >> log; {generate} /dev/stderr 2>> log"))
        .success();
    assert_eq!(read(&folder, "log"), format!("old\n{case}{case}"));
    shell(&folder, &format!("{{ echo a; {generate} /dev/stdout; echo b; }} > log")).success();
    assert_eq!(read(&folder, "log"), format!("a\n{case}b\n"));

    shell(&folder, &format!("ln -s new real/link && {generate} real/link && test -L real/link"))
        .success();
    assert_eq!(read(&folder, "real/new"), case);
    shell(&folder, &format!("ln -s loop loop; {generate} loop"))
        .code(2)
        .stderr(contains("cannot write loop"));
}

#[test]
#[cfg(unix)]
fn a_writable_file_in_a_read_only_folder_is_written_and_its_old_text_kept() {
    use std::os::unix::fs::MetadataExt;
    use std::os::unix::process::CommandExt;

    let folder = folder(&[("locked/sol.cpp", "mine")]);
    let modes = "mkdir -m 777 temp; chmod 755 .; chmod 666 locked/sol.cpp; chmod 555 locked";
    shell(&folder, &format!(r#"cp "$0" liftmaze; {modes}"#)).success();
    let mut command = std::process::Command::new(folder.path().join("liftmaze"));
    command
        .args(["bundle", "lift", "-o", "locked/sol.cpp"])
        .env("TMPDIR", folder.path().join("temp"));
    // No folder is read-only to root.
    if folder.path().metadata().unwrap().uid() == 0 {
        command.uid(65534);
    }
    let output = command.current_dir(&folder).output().unwrap();
    shell(&folder, "chmod 755 locked").success();
    assert!(output.status.success(), "{output:?}");
    assert_eq!(read(&folder, "locked/sol.cpp"), stdout(run_in(&folder, "bundle lift --lang=cpp")));
    assert_eq!(read(&folder, "temp/sol.cpp.bak"), "mine");
    assert_eq!(fs::read_dir(folder.path().join("temp")).unwrap().count(), 1);
}

#[test]
#[cfg(unix)]
fn ctrl_c_in_gen_leaves_only_whole_pairs() {
    for options in ["-o big.in --cases=100000000000", "--dir . --files=9999 --cases=2000"] {
        let folder = folder(&[]);
        let names = || {
            fs::read_dir(&folder).unwrap().map(|it| it.unwrap().file_name().into_string().unwrap())
        };
        let mut command = std::process::Command::new(crate::common::BINARY);
        command.args(["gen", "lift", "--seed=1"]).args(options.split(' '));
        let mut child = command.current_dir(&folder).spawn().unwrap();
        crate::common::wait_until(&mut child, || names().next().is_some());
        crate::common::send("INT", child.id());
        assert_eq!(crate::common::exit_code(&mut child), Some(130));
        let count = |extension: &str| names().filter(|name| name.ends_with(extension)).count();
        assert_eq!([count(".in"), count(".out")].map(|it| 2 * it), [names().count(); 2]);
    }
}
