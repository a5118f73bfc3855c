//! The edits, and how they are shown. `tests/suite/fix.rs` tests the search.

use itertools::Itertools;

use super::edit::{Edit, apply, candidates};
use super::report::changes;
use crate::tools::compile::variants::bodies;
use crate::tools::compile::{Source, confined};
use crate::tools::language::Language::{self, *};
use crate::tools::token::{TokenKind, for_any_source, tokens};

fn variants(language: Language, source: &str) -> Vec<String> {
    let all = candidates(source.as_bytes(), language).into_iter();
    all.map(|it| String::from_utf8(apply(source.as_bytes(), &it.edits)).unwrap()).collect()
}

fn c(body: &str) -> String {
    format!("int n, x, y, k[9], d[9];\nint main() {{\n    read(n, x, y);\n    {body}\n}}\n")
}

#[test]
fn each_kind_of_slip_has_an_edit_that_undoes_it() {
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
        ("if (0 < x < n) y = 0;", "if (0 < x && x < n) y = 0;"),
        ("if (!d[x] && x > 0 && x < n) f();", "if (x > 0 && x < n && !d[x]) f();"),
        ("if (n % (x + y) == 0) f();", "if ((x + y) % n == 0) f();"),
        ("if (x < n) d[x] == 1;", "if (x < n) d[x] = 1;"),
        ("d[x] = d[y] = 1;", "d[x] = 1;"),
        ("d[x] = 1, y++;", "d[x] = 1;"),
        ("for (;;) { x++; }\n    y++;", "y++;"),
        ("g(x++);", "g(x + 1);"),
        ("scanf(\"%d%d\", n, x);", "scanf(\"%d%d\", &n, &x);"),
        ("for (y = 0; y < n; x++) f();", "for (y = 0; y < n; y++) f();"),
        (
            "if (x < n) f(); if (y < n) f(); g(x < 5);",
            "if (x <= n) f(); if (y <= n) f(); g(x < 5);",
        ),
        ("int from = x, in = k[x]; y = k[from];", "int from = x, in = k[x]; y = k[in];"),
        ("y = 100;", "y = 1000;"),
        ("int g[200];", "int g[205];"),
        ("n = 0; cin >> x, y;", "n = 0; cin >> x >> y;"),
        ("g(&y, &x);", "g(&x, &y);"),
        ("g(y - n, x);", "g(x, y - n);"),
        ("if (x < n) g(x); if (y > 0) g(x);", "if (x < n) g(x); if (y > 0) g(y);"),
        ("g(y, x);", "g(x, y);"),
        ("x++;\n    y++;", "y++;"),
        ("while (x) { x--; y++; }", "while (x) { x--; } y++;"),
        ("y = q.front();", "y = q.front(); q.pop();"),
    ] {
        assert!(variants(Cpp, &c(wrong)).contains(&c(right)), "{wrong}");
    }
    for (language, wrong, right) in [
        (Python, "x = q.pop()\n", "x = q.pop(0)\n"),
        (Python, "if a or b:\n    c = 1\n", "if a and b:\n    c = 1\n"),
        (Python, "for a in b:\n    c = a\n    print(c)\n", "for a in b:\n    c = a\nprint(c)\n"),
        (Python, "n, b = g()\nprint(f'{d[n]}')\n", "n, b = g()\nprint(f'{d[b]}')\n"),
        (Rust, "fn f() { for i in 1..n { g(i); } }", "fn f() { for i in 1..=n { g(i); } }"),
        (Java, "void f() { k=new int[n]; }", "void f() { k=new int[n+1]; }"),
    ] {
        assert!(variants(language, wrong).contains(&right.to_owned()), "{wrong}");
    }
}

#[test]
fn a_name_is_replaced_only_by_one_in_scope_that_is_used_alike() {
    let source = "int n, k[9], unset;\nvoid f(int p) { int q = p + n; }\n\
                  int main(int x, int w) { for (int i = 0; i < 9; i++) k[i] = 0; int y = k[x]; int z; f(0); }";
    let index = |it: &String| Some(it.split_once("y = k[")?.1.split_once(']')?.0.to_owned());
    let indices = variants(C, source).iter().filter_map(index).collect_vec();
    let names = indices.iter().filter(|it| it.bytes().all(|byte| byte.is_ascii_alphabetic()));
    assert_eq!(names.unique().sorted().collect_vec(), ["n", "w", "x", "y"]);
}

#[test]
fn the_unused_part_of_a_template_is_left_alone() {
    let unused = "#define F(i, n) for (i = 0; \\\n i < n; i++)\nint g(int a) { return a < 1; }\n";
    let used = "#define G(a) h(a + 1)\nint h(int a) { return a > 1; }\nint main() { G(1); }";
    let all = variants(C, &format!("{unused}{used}"));
    assert!(all.iter().all(|variant| variant.starts_with(unused)));
    assert!(["a - 1", "a >= 1", "G(0)"].iter().all(|new| all.iter().any(|it| it.contains(new))));
}

#[test]
fn the_commonest_slips_come_first() {
    let all = variants(C, "int main(int a, int b) { if (a < b) a = 5; }");
    assert_eq!(all[0], "int main(int a, int b) { if (a <= b) a = 5; }");
    assert!(all.iter().all_unique());
    let all = variants(C, &c("for (y = 0; y < n; x++) d[y] = 0;"));
    assert!(all.iter().take_while(|it| it.contains("for")).any(|it| it.contains("y++")));
}

#[test]
fn no_edit_makes_plain_nonsense() {
    let body = "if (d[x] == -1 && x <= n && y > -1) y = n - x;\n    d[x] = y - 1; g(x + 1);";
    let all = variants(Cpp, &c(body));
    assert!(
        ["== 0 &&", "y > 0", "g(x);", "= y;"]
            .iter()
            .all(|it| all.iter().any(|variant| variant.contains(it)))
    );
    for nonsense in
        ["-0", "- 0", "+ 0", "x <= x", "n <= n", "x - x", "d[x] == y", "!x <= n", "[read]"]
    {
        assert!(!all.iter().any(|variant| variant.contains(nonsense)), "{nonsense}");
    }
}

#[test]
fn an_edit_that_only_switches_code_off_comes_after_the_deletion() {
    for (wrong, disguise, deletion) in [
        ("for (x = 0; x < 9; x++) d[x] = n;", "for (x = 0; x > 9; x++) d[x] = n;", ""),
        ("k[y] = d[x] = d[n] = 1;", "k[y] = d[n] = d[n] = 1;", "k[y] = d[n] = 1;"),
        ("if (d[x] < 0) f(); else g(d[y]);", "if (d[y] < 0) f(); else g(d[y]);", "g(d[y]);"),
        ("while (x) { x--; break; }", "while (x) { x--; continue; }", "while (x) { x--; }"),
        ("if (x < n && y < n) f();", "if (x < n && x < n) f();", "if (x < n) f();"),
    ] {
        let all = variants(Cpp, &c(wrong));
        let place = |body: &str| {
            all.iter().position(|it| *it == c(body).replace("    \n", "")).expect(body)
        };
        assert!(place(deletion) < place(disguise), "{wrong}");
    }
}

/// A statement that is dropped or moved takes its strings along, but no edit makes a new one.
#[test]
fn strings_comments_and_includes_are_left_alone() {
    let cpp = "#include <queue>\nint a; // a<1\nint main() { g(\"a<1\", a, 'a'); /* a+2 */ queue<int> q; }";
    let python = "import a\nb = 1  # b<1\nprint('b<1', b)\n";
    for (language, source, kept) in [
        (Cpp, cpp, &["#include <queue>", "// a<1", "/* a+2 */"][..]),
        (Python, python, &["import a", "# b<1"]),
    ] {
        let strings = |text: &str| {
            let all = tokens(text.as_bytes(), language)
                .into_iter()
                .filter(|it| it.kind == TokenKind::Text);
            all.map(|token| token.text.to_vec()).collect_vec()
        };
        let all = variants(language, source);
        assert!(all.len() > 4);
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
            for candidate in candidates(&source.bytes, source.language).into_iter().step_by(7) {
                assert!(changes(&source, &candidate.edits).len() > 1, "{name}");
            }
        }
        assert!(candidates(&whole.bytes, whole.language).len() > 7, "{name}");
    }
}

#[test]
fn any_bytes_can_be_edited_and_shown() {
    for_any_source(|bytes, language| {
        let source = Source::new("a", language, bytes);
        let safe = confined(bytes, language);
        let line_ends = |text: &[u8]| text.iter().positions(|&byte| byte == b'\n').collect_vec();
        assert_eq!(line_ends(&safe), line_ends(bytes));
        assert!(bodies(&source).iter().all(|body| bytes.get(body.clone()).is_some()));
        for candidate in candidates(bytes, language) {
            assert!(!changes(&source, &candidate.edits).is_empty());
        }
    });
}

#[test]
fn a_change_is_shown_by_its_lines_with_the_changed_part_marked() {
    let source = Source::new("a.c", C, b"x\r\n\tk[a]<b; //\x1b\r\ny;\r\n");
    let edit = |range, text: &str| Edit { range, text: text.into() };
    let shown = changes(&source, &[edit(17..21, ""), edit(6..7, "x")]).join("\n");
    let plain = anstream::adapter::strip_str(&shown).to_string();
    assert_eq!(plain, "a.c:2\n-\tk[a]<b; //\\u{1b}\n+\tk[x]<b; //\\u{1b}\na.c:3\n-y;");
    assert!(shown.contains("mx\x1b[0m]<b"), "{shown:?}");
}
