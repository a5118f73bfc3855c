//! The edits, how they are shown, and the search. `tests/suite/fix.rs` tests the whole command.

use std::fs;
use std::num::NonZeroUsize;
use std::time::Duration;

use itertools::Itertools;

use super::confine::confined;
use super::edit::{Edit, apply, edits};
use super::report::{self, changes};
use super::search::{Answer, Request, fix};
use crate::tools::build::source::Source;
use crate::tools::language::Language::{self, *};
use crate::tools::problem::Problem;
use crate::tools::problem::judge::JUDGES;
use crate::tools::runner::settings::Settings;
use crate::tools::stress::hunt::Budget;
use crate::tools::timing;
use crate::tools::token::{Kind, for_any_source, tokens};

fn variants(language: Language, source: &str) -> Vec<String> {
    let variant = |edit: Edit| String::from_utf8(apply(source.as_bytes(), &[edit])).unwrap();
    edits(source.as_bytes(), language).into_iter().map(variant).collect()
}

#[test]
fn each_kind_of_slip_has_an_edit_that_undoes_it() {
    let c = |body: &str| format!("int n, x, y, k[9], d[9];\nvoid f() {{\n    {body}\n}}\n");
    for (wrong, right) in [
        ("if (x < n) y = 0;", "if (x <= n) y = 0;"),
        ("if (x = n) y = 0;", "if (x == n) y = 0;"),
        ("if (x > 0); y = 0;", "if (x > 0) y = 0;"),
        ("if (x) y++; else if (n) y--;", "if (x) y++; if (n) y--;"),
        ("if (d[x]) return;", "if (!d[x]) return;"),
        ("if (x && d[y] > 0) return;", "if (x) return;"),
        ("if (x <= n) y = 0;", "if (x > 0 && x <= n) y = 0;"),
        ("d[y] = d[x];", "d[y] = d[x] + 1;"),
        ("d[y] = k[x] + 1;", "d[y] = d[x] + 1;"),
        ("if (f < n) y = 0;", "if (x < n) y = 0;"),
        ("y = 100;", "y = 1000;"),
        ("int g[5];", "int g[1000];"),
        ("y = x < k[x];", "y = x + k[x];"),
        ("n = 0; cin >> x, y;", "n = 0; cin >> x >> y;"),
        ("g(&y, &x);", "g(&x, &y);"),
        ("g(y, x);", "g(x, y);"),
        ("x++;\n    y++;", "y++;"),
        ("while (x) { x--; y++; }", "while (x) { x--; } y++;"),
        ("y = q.front();", "y = q.front(); q.pop();"),
        (
            "y = 0;\n    while (x) {\n        x--;\n    }",
            "y = 0;\n    while (x) {\n        y = 0;\n        x--;\n    }",
        ),
    ] {
        assert!(variants(Cpp, &c(wrong)).contains(&c(right)), "{wrong}");
    }
    for (language, wrong, right) in [
        (Python, "x = q.pop()\n", "x = q.pop(0)\n"),
        (Python, "if a or b:\n    c = 1\n", "if a and b:\n    c = 1\n"),
        (Python, "for a in b:\n    c = a\n    print(c)\n", "for a in b:\n    c = a\nprint(c)\n"),
        (Rust, "fn f() { for i in 1..n { g(i); } }", "fn f() { for i in 1..=n { g(i); } }"),
        (Java, "class A { int[] k=new int[n]; }", "class A { int[] k=new int[n+1]; }"),
    ] {
        assert!(variants(language, wrong).contains(&right.to_owned()), "{wrong}");
    }
}

#[test]
fn a_name_is_replaced_only_by_one_in_scope_that_is_used_alike() {
    let source =
        "int n, k[9];\nvoid f(int p) { int q = p; }\nvoid g(int x) { int y = k[x]; int z; }";
    let index = |it: &String| Some(it.split_once("y = k[")?.1.split_once(']')?.0.to_owned());
    let indices = variants(C, source).iter().filter_map(index).collect_vec();
    let names = indices.iter().filter(|it| it.bytes().all(|byte| byte.is_ascii_alphabetic()));
    assert_eq!(names.unique().sorted().collect_vec(), ["n", "x", "y"]);
}

#[test]
fn the_commonest_slips_come_first() {
    let all = variants(C, "void f(int a, int b) { if (a < b) a = 5; }");
    assert_eq!(all[0], "void f(int a, int b) { if (a <= b) a = 5; }");
    assert!(all.iter().all_unique());
}

/// A statement that is dropped, copied or moved takes its strings along, but no edit makes a new one.
#[test]
fn strings_comments_and_includes_are_left_alone() {
    let cpp =
        "#include <queue>\nint a; // a<1\nvoid f() { g(\"a<1\", /* a+2 */ a, 'a'); queue<int> q; }";
    let python = "import a\nb = 1  # b<1\nprint('b<1', b)\n";
    for (language, source, kept) in [
        (Cpp, cpp, &["#include <queue>", "// a<1", "/* a+2 */"][..]),
        (Python, python, &["import a", "# b<1"]),
    ] {
        let strings = |text: &str| {
            let all =
                tokens(text.as_bytes(), language).into_iter().filter(|it| it.kind == Kind::Text);
            all.map(|token| token.text.to_vec()).collect_vec()
        };
        let all = variants(language, source);
        assert!(all.len() > 10);
        for variant in all {
            assert!(kept.iter().all(|text| variant.matches(text).count() == 1), "{variant}");
            assert!(strings(&variant).iter().all(|it| strings(source).contains(it)), "{variant}");
        }
    }
}

#[test]
fn every_edit_of_a_real_or_a_cut_off_program_can_be_applied_and_shown() {
    for name in [
        "maze-right.cpp",
        "lift-right.c",
        "lift-right.java",
        "lift-gbk-comment.py",
        "../fixtures/maze.rs",
    ] {
        let whole = Source::read(format!("tests/programs/{name}").as_ref()).unwrap();
        for end in (0..whole.bytes.len()).step_by(97).chain([whole.bytes.len()]) {
            let source = Source { bytes: whole.bytes[..end].to_vec(), ..whole.clone() };
            for edit in edits(&source.bytes, source.language).into_iter().step_by(7) {
                assert!(changes(&source, &[edit]).len() > 1, "{name}");
            }
        }
    }
    assert!(!edits(&fs::read("tests/programs/maze-right.cpp").unwrap(), Cpp).is_empty());
}

#[test]
fn any_bytes_can_be_edited_and_shown() {
    for_any_source(|bytes, language| {
        let source = Source { path: "a".into(), language, bytes: bytes.to_vec() };
        assert_eq!(confined(bytes, language).len(), bytes.len());
        for edit in edits(bytes, language) {
            assert!(!changes(&source, &[edit]).is_empty());
        }
    });
}

#[test]
fn a_change_is_shown_by_its_lines_with_the_changed_part_marked() {
    let source = Source {
        path: "a.c".into(),
        language: C,
        bytes: b"x\r\n\tk[a]<b; //\x1b\r\ny;\r\n".to_vec(),
    };
    let edit = |range, text: &str| Edit { range, text: text.into() };
    let shown = changes(&source, &[edit(17..21, ""), edit(6..7, "x")]).join("\n");
    let plain = anstream::adapter::strip_str(&shown).to_string();
    assert_eq!(plain, "a.c:2\n-\tk[a]<b; //\\u{1b}\n+\tk[x]<b; //\\u{1b}\na.c:3\n-y;");
    assert!(shown.contains("mx\x1b[0m]<b"), "{shown:?}");
}

/// Unlike the command, this can be given so much `time` that the machine's speed does not matter.
fn search(path: &str, judge: &str, time: Duration) -> (Source, Answer) {
    let source = Source::read(path.as_ref()).unwrap();
    let judge = JUDGES.iter().find(|it| it.name == judge);
    let problem = Problem::named(judge.unwrap().problem).unwrap();
    let settings =
        Settings { judge, time: None, memory: None, single: false, sanitize: true, no_route: None };
    let answer = fix(&Request {
        source: &source,
        builder: settings.builder(source.language),
        terms: settings.terms(problem, Some(source.language)),
        seed: 1,
        budgets: [Budget::of(NonZeroUsize::new(200), timing::HUNT); 2],
        time,
        progress: &|_| {},
    });
    (source, answer.unwrap())
}

#[test]
#[ignore = "needs gcc"]
fn when_time_is_up_the_untried_edits_are_counted() {
    let (source, answer) = search("tests/programs/lift-index-shift.c", "hdu", Duration::ZERO);
    let Answer::NotFound { tried, untried } = answer else { panic!("it did not give up") };
    assert_eq!((tried, untried), (0, Some(edits(&source.bytes, C).len())));
}

#[test]
#[ignore = "needs gcc, g++, javac and python3"]
fn real_slips_are_found_in_each_language() {
    for (program, judge, change) in [
        (
            "lift-wrong-variable.cpp",
            "luogu",
            ":17\n-        int v=x-k[a];\n+        int v=x-k[x];\nWith this",
        ),
        ("lift-else-if.cpp", "luogu", "\n+        if(v>=1"),
        ("lift-prunes-too-little.cpp", "luogu", "+    if(s>=d[x]) return;"),
        ("lift-small-infinity.cpp", "luogu", "+const int INF=1000;"),
        // `u>=n` passes a plain build by luck, and only the sanitizers object.
        ("lift-shadows-globals.cpp", "luogu", ":20\n-    int n,a,b;\nWith this"),
        ("maze-table-typo.cpp", "tzoj", "dy[4]={1,0,-1,0};"),
        ("maze-two-slips.cpp", "tzoj", "y<1||y>n) continue;\nWith these 2 changes"),
        ("lift-index-shift.c", "hdu", "\nWith th"),
        ("lift-pops-the-end.py", "luogu", "+    x=q.pop(0)"),
        ("lift-below-n.java", "hdu", "x + k[x] <= n"),
    ] {
        let (source, answer) =
            search(&format!("tests/programs/{program}"), judge, Duration::from_secs(86_400));
        let Answer::Passes(pass) = answer else { panic!("{program} gets no fix") };
        let shown = anstream::adapter::strip_str(&report::pass(&source, &pass)).to_string();
        assert!(shown.contains(change), "{shown}");
    }
}
