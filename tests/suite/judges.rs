//! Where a judge, a compiler or a locale differs from this machine's.

use std::{env, fs};

use predicates::prelude::*;
use predicates::str::{contains, starts_with};

use crate::building::judge;
use crate::common::{LIFT, MAZE, folder, liftmaze, named_causes, run_in, with_slips};
use crate::programs::source;

const C_BODY: &str = "int main(void) { printf(\"3\\n\"); return 0; }";

fn java(body: &str) -> String {
    format!(
        "public class Main {{ static int deep(int n) {{ return n == 0 ? 3 : deep(n - 1); }}\n\
             public static void main(String[] a) {{ {body} }} }}"
    )
}

#[test]
fn hdu_takes_no_rust_and_only_luogu_minds_a_tab() {
    let source =
        "fn main() { std::io::read_to_string(std::io::stdin()).unwrap(); println!(\"3\\t\"); }";
    judge("sol.rs", source, &["--judge=hdu"], &[])
        .success()
        .stderr("note: HDU does not take Rust\n");
    let says =
        contains(r"got `3\t`").and(contains("cause[output-format]")).and(contains("with a tab"));
    judge("sol.rs", source, &["--judge=luogu"], &[]).code(1).stdout(says);
}

#[test]
fn a_space_at_the_end_of_a_line_passes_and_only_tzoj_gets_a_note() {
    let spaced = with_slips("maze", &[("{moves}", "{moves} ")]);
    let plain = with_slips("maze", &[]);
    let folder = folder(&[
        ("maze.in", MAZE),
        ("maze.out", "10"),
        ("spaced.rs", &spaced),
        ("plain.rs", &plain),
    ]);
    for command in ["test maze.in", "stress maze --cases=30", "fix maze --cases=30"] {
        for (args, notes) in
            [("spaced.rs --judge=tzoj", 1), ("spaced.rs", 0), ("plain.rs --judge=tzoj", 0)]
        {
            let result = run_in(&folder, &format!("{command} {args}"));
            result.success().stderr(contains("TZOJ may mind").count(notes));
        }
    }
}

/// The maze's solution, with an array of 20 answers. It notes each run that has more.
fn with_room_for_twenty(log: &std::path::Path, slips: &[(&str, &str)]) -> String {
    let room = "let mut answers = [None; 20]; let mut count = 0; while let Some(head)";
    let keep = format!(
        "if count == 20 {{ std::fs::write({log:?}, []).unwrap(); }}
         answers[count] = search(&grid, head[1], head[2]);
         count += 1;
         match answers[count - 1]"
    );
    let own = [("while let Some(head)", room), ("match search(&grid, head[1], head[2])", &keep)];
    with_slips("maze", &[&own, slips].concat())
}

#[test]
fn no_run_for_tzoj_has_more_than_twenty_cases() {
    let mut answers = ["10"; 45];
    answers[42] = "11";
    let folder = folder(&[("maze.in", &MAZE.repeat(45)), ("maze.out", &answers.join("\n"))]);
    let log = folder.path().join("too-many");
    fs::write(folder.path().join("right.rs"), with_room_for_twenty(&log, &[])).unwrap();
    let wrong = with_room_for_twenty(&log, &[("sum % value", "value % sum")]);
    fs::write(folder.path().join("wrong.rs"), wrong).unwrap();

    run_in(&folder, "stress right.rs --judge=tzoj --seed=1 --cases=300").success();
    run_in(&folder, "test maze.in right.rs --judge=tzoj")
        .stdout(contains("case 43 (input lines 169-172): expected `11`, got `10`"));
    let fix = "fix wrong.rs --judge=tzoj --seed=1 --cases=100 --give-up-after=1e9";
    let fixed = run_in(&folder, fix).success();
    let report = String::from_utf8_lossy(&fixed.get_output().stderr);
    assert_eq!(named_causes(&report), "reversed-division");
    assert!(!log.exists());

    run_in(&folder, "stress maze right.rs --seed=1 --cases=300").code(1);
    assert!(log.exists());
}

#[test]
#[ignore = "needs gcc, g++, javac and python3"]
fn what_a_judge_would_refuse_gets_a_note_and_nothing_else_does() {
    let with_header = format!("#include <stdio.h>\n// #pragma GCC optimize(2)\n{C_BODY}");
    let attribute = format!("#include <stdio.h>\n__attribute__((optimize(\"O3\"))) {C_BODY}");
    let after = |function: &str| format!("#include <stdio.h>\n{function}\n{C_BODY}");
    let other_class = java("System.out.println(3);").replace("Main", "Lift");
    for (name, source, judge_name, note) in [
        ("sol.c", C_BODY, "luogu", "Luogu would refuse it: a function is called but not declared"),
        ("sol.c", C_BODY, "hdu", ""),
        ("sol.c", &after("int f(int *p) { return p; }"), "luogu", "a pointer is used as a number"),
        ("sol.c", &after("int *f(char *p) { return p; }"), "luogu", "as one of another type"),
        ("sol.c", &after("int f(void) { return; }"), "luogu", "a `return` does not fit"),
        ("sol.c", &after("void f(void) { return 1; }"), "luogu", "a `return` does not fit"),
        ("sol.c", &after("int f(void) {}"), "luogu", ""),
        ("sol.c", &with_header, "luogu", ""),
        ("sol.cpp", &attribute, "luogu", "Luogu would refuse it: remove `#pragma"),
        ("sol.cpp", &after("#ifndef ONLINE_JUDGE\n#pragma GCC optimize(2)\n#endif"), "luogu", ""),
        (
            "sol.cpp",
            &after("#ifdef ONLINE_JUDGE\n#pragma GCC optimize(2)\n#endif"),
            "luogu",
            "remove",
        ),
        ("sol.py", "print(3)", "hdu", "HDU does not take Python"),
        ("sol.java", &other_class, "hdu", "HDU may refuse it"),
    ] {
        let result = judge(name, source, &["--judge", judge_name, "--timeout=100"], &[]).success();
        let said = String::from_utf8_lossy(&result.get_output().stderr);
        assert!(said.contains(note) && said.is_empty() == note.is_empty(), "{name}: {said}");
    }
}

#[test]
#[ignore = "needs g++ 11 or later, javac and python3"]
fn luogu_has_cpp_23_and_its_own_online_judge_values() {
    let options = ["--judge=luogu", "--timeout=100"];
    let source = "#include <cstdio>\n#include <utility>\nenum class A { B = 3 };\n\
                  int main() { std::printf(\"%d\", std::to_underlying(A::B)); }";
    judge("sol.cpp", source, &options, &[]).success().stderr(contains("built as C++23"));
    let property = java("System.out.println(System.getProperty(\"ONLINE_JUDGE\") + 3);");
    judge("sol.java", &property, &options, &[]).success();
    let variable = "import os\nprint(3 if os.environ['ONLINE_JUDGE'] == 'luogu' else 0)";
    judge("sol.py", variable, &options, &[]).success();
}

#[test]
#[ignore = "needs g++"]
fn a_source_may_declare_its_own_int64() {
    for own in
        ["typedef long long __int64;", "#define __int64 long long", "using __int64 = long long;"]
    {
        let source =
            format!("#include <cstdio>\n{own}\nint main() {{ printf(\"%I64d\", (__int64)3); }}");
        judge("sol.cpp", &source, &["--judge=hdu"], &[]).success();
    }
}

#[test]
#[ignore = "needs CLANGXX to name a clang++ with libc++"]
fn the_clang_of_a_mac_gives_the_verdicts_of_gcc() {
    let clang = env::var("CLANGXX").expect("CLANGXX names a clang++ with libc++");
    let tools = folder(&[("old", &format!("exec {clang} -stdlib=libc++ -std=gnu++98 \"$@\""))]);
    let mac = format!("{clang} -stdlib=libc++");
    let old = format!("sh {}/old", tools.path().display());
    let stress = |compiler: &str, program: &str| {
        let mut command = liftmaze(&["stress", "lift", "--seed=1", "--cases=100", program]);
        command.current_dir("tests/programs").env("CXX", compiler).assert()
    };
    stress(&mac, "lift-past-the-size.cpp")
        .code(1)
        .stderr(starts_with("UB").and(contains("size.cpp:11")));
    stress(&mac, "lift-own-allocator.cpp").success().stderr(contains("note").not());
    let luogu = ["--judge=luogu", "--timeout=100"];
    judge("sol.cpp", &source("lift-narrowing.cpp"), &luogu, &[("CXX", &mac)]).success();
    judge("sol.cpp", &source("lift-filled-vla.cpp"), &luogu, &[("CXX", &mac)])
        .code(1)
        .stdout(starts_with("CE").and(contains("note: gcc, which the judges use, accepts")));
    stress(&old, "lift-braces.cpp").success().stderr(contains("built as C++14"));

    let source = "#include <bits/stdc++.h>\nint main() { std::cout << std::deque<int>(3).size(); }";
    for compiler in [&mac, &old] {
        judge("sol.cpp", source, &[], &[("CXX", compiler), ("CXXFLAGS", "-Werror")])
            .success()
            .stderr("");
    }
}

#[test]
#[ignore = "needs g++, and CLANGXX to name a clang++"]
fn a_source_may_have_a_chinese_name() {
    let clang = env::var("CLANGXX").expect("CLANGXX names a clang++");
    for compiler in ["g++", &clang] {
        let variables = [("CXX", compiler)];
        judge("电梯.cpp", &format!("#include <stdio.h>\n{C_BODY}"), &[], &variables).success();
        judge("电梯 \"??-\\.cpp", C_BODY, &[], &variables)
            .code(1)
            .stdout(contains("电梯 \"??-\\.cpp:1:"));
    }
}

#[test]
#[ignore = "needs CLANGXX to name a clang++"]
fn a_clang_for_microsofts_linker_gets_flags_that_it_knows() {
    let clang = env::var("CLANGXX").expect("CLANGXX names a clang++");
    // With `-###`, clang shows its commands and runs none.
    let script = format!(
        r#"{clang} --target=x86_64-pc-windows-msvc "$@" $([ $1 = --version ] || echo -###) 2> "$0.log""#
    );
    let tools = folder(&[("cc", &script)]);
    let compiler = format!("sh {}/cc", tools.path().display());
    judge("sol.cpp", C_BODY, &["--no-sanitize"], &[("CXX", &compiler)]).code(2);
    let commands = fs::read_to_string(tools.path().join("cc.log")).unwrap();
    assert!(commands.contains("/STACK:") && !commands.contains(r#""m.lib""#), "{commands}");
}

#[test]
#[ignore = "needs GXX_16 to name a g++ 16"]
fn a_cpp_main_with_no_type_is_only_a_warning_for_gcc_16_as_for_the_judge() {
    let gxx = env::var("GXX_16").expect("GXX_16 names a g++ 16");
    let source = "#include <cstdio>\nmain() { std::puts(\"3\"); }";
    for options in [&[][..], &["--judge=luogu"]] {
        judge("sol.cpp", source, options, &[("CXX", &gxx)]).success().stderr("");
    }
}

#[test]
#[ignore = "needs JAVAC_25 to name a javac 25"]
fn what_only_java_25_can_start_passes_with_a_note() {
    let javac = std::path::PathBuf::from(env::var("JAVAC_25").expect("JAVAC_25 names a javac 25"));
    let path = format!("{}:{}", javac.parent().unwrap().display(), env::var("PATH").unwrap());
    let test = |source: &str, judge_name: &str| {
        judge("sol.java", source, &["--judge", judge_name, "--timeout=100"], &[("PATH", &path)])
            .success()
    };
    for source in [
        "void main() { IO.println(3); }",
        "class Node {}\npublic static void main(String[] a) { IO.println(3); }",
        "public class Main { static void main(String[] a) { IO.println(3); } }",
    ] {
        test(source, "luogu").stderr(starts_with("note: Luogu would refuse it: before Java 25"));
    }
    test("void main() { IO.println(3); }", "ybt").stderr(starts_with("note: ybt may refuse it"));
    test(&java("System.out.println(3);"), "luogu").stderr("");
}

#[test]
#[ignore = "needs javac"]
fn java_may_recurse_deeply() {
    judge(
        "sol.java",
        &java("System.out.println(deep(100000));"),
        &["--judge=hdu", "--timeout=100"],
        &[],
    )
    .success();
}

#[test]
#[ignore = "needs python3"]
fn python_finds_a_module_beside_it_but_its_own_modules_first() {
    let folder = folder(&[
        ("lift.in", LIFT),
        ("lift.out", "3"),
        ("my/queue.py", "import queue, helper\nprint(helper.ANSWER + queue.Queue().qsize())"),
        ("my/helper.py", "ANSWER = 3"),
    ]);
    run_in(&folder, "test lift.in my/queue.py").success();
    assert_eq!(fs::read_dir(folder.path().join("my")).unwrap().count(), 2);
}

#[test]
#[ignore = "needs javac, python3, and localedef with its sources"]
fn messages_are_readable_under_a_gbk_locale() {
    let locales = folder(&[]);
    let mut localedef = assert_cmd::Command::new("localedef");
    localedef
        .args(["-f", "GBK", "-i", "zh_CN"])
        .arg(locales.path().join("zh_CN.GBK"))
        .assert()
        .success();
    let gbk = [("LOCPATH", locales.path().to_str().unwrap()), ("LC_ALL", "zh_CN.GBK")];
    for (name, source) in [
        ("sol.java", java("楼层++;")),
        ("sol.java", java("throw new Error(\"楼层\");")),
        ("sol.py", "print(楼层".to_owned()),
        ("sol.py", "print(楼层)".to_owned()),
    ] {
        let is_readable = contains("楼层").and(contains("<not UTF-8>").not());
        judge(name, &source, &["--timeout=100"], &gbk).code(1).stdout(is_readable);
    }
}
