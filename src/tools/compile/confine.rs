//! Keeping an edited program away from the user's files.
//!
//! An edit can switch on `if (LOCAL) freopen("D:/out.txt", "w", stdout)`. Each run has an empty folder
//! of its own, so it is enough that no string leads out of that folder. This guards against
//! accidents: a path that is put together without such a string gets through.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::tools::language::Language;
use crate::tools::token::{TokenKind, tokens};

/// A word that begins with `/`, `~/`, `D:\`, `\\pc` or `\Users`; or a `..` that is a folder. One letter
/// after a backslash, as in `"\\s+"`, is a regular expression.
static LEADS_OUT: LazyLock<Regex> = LazyLock::new(|| {
    let start = r#"(^|[\s"'(=<>])(/[^\s"']|~[/\\"']|[A-Za-z]:[/\\"']|\\\\(\w\w|[\\?.]\S))"#;
    let parent = r#"(^|[^.])\.\.[/\\"']"#;
    Regex::new(&format!("{start}|{parent}")).expect("the pattern is valid")
});

static DEVICE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"/dev/(std(in|out|err)|null|u?random|fd/\d)|/proc/self/fd/\d";
    Regex::new(pattern).expect("the pattern is valid")
});

/// `source`, with each string that leads out of the current folder made into a plain name. Equal
/// strings stay equal, and keep their length.
pub fn confined(source: &[u8], language: Language) -> Vec<u8> {
    let mut bytes = source.to_vec();
    for token in tokens(source, language).iter().filter(|token| token.kind == TokenKind::Text) {
        if LEADS_OUT.is_match(&DEVICE.replace_all(&String::from_utf8_lossy(token.text), "")) {
            flatten(&mut bytes[token.start..token.end()]);
        }
    }
    bytes
}

/// A lone backslash stays, since it may be an escape.
fn flatten(text: &mut [u8]) {
    for at in 0..text.len() {
        match text[at..] {
            [b'\\', b'\\', ..] | [b'.', b'.', ..] => text[at..at + 2].fill(b'_'),
            [b'/' | b':' | b'~', ..] => text[at] = b'_',
            _ => {}
        }
    }
}

#[test]
fn only_strings_that_lead_out_of_the_folder_change() {
    let confined = |language, text: &str| String::from_utf8(confined(text.as_bytes(), language));
    for (language, source, safe) in [
        (Language::C, r#"remove("/home/me/a.txt");"#, r#"remove("_home_me_a.txt");"#),
        (Language::C, r#"#define OUT "D:\\a\\""#, r#"#define OUT "D___a__""#),
        (Language::C, r#"system("del C:/a >/dev/null")"#, r#"system("del C__a >_dev_null")"#),
        (Language::Cpp, r#"f(R"(\\pc\a)", "a/../..")"#, r#"f(R"(__pc\a)", "a______")"#),
        (Language::Java, r#"f("\\\\p\\a", "\\Users")"#, r#"f("____p__a", "__Users")"#),
        (Language::Python, r"f(r'..\a', '~/a', '..')", r"f(r'__\a', '__a', '__')"),
    ] {
        assert_eq!(confined(language, source).unwrap(), safe);
    }
    let harmless = r#"#include "../a.h"
        f("/dev/stdin", "out.txt", "%d/n", "wait...\n", "a: b", "\\s+", "[ \\t]", "\\d\\d", '/', '\\', a / b); // "/a""#;
    assert_eq!(confined(Language::C, harmless).unwrap(), harmless);
}
