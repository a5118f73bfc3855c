//! Keeping an edited program away from the user's files.
//!
//! An edit can switch on `if (LOCAL) freopen("D:/out.txt", "w", stdout)`. Each run has an empty folder
//! of its own, which is its home too. So it is enough that no string leads out of that folder. This guards
//! against accidents: a path that is put together without such a string gets through.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::LazyLock;

use anyhow::Result;
use regex_lite::Regex;

use super::source::Source;
use crate::tools::language::{Language, is_source};
use crate::tools::process::Scratch;
use crate::tools::token::{TokenKind, end_of_line, tokens};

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
    for token in tokens(source, language).iter().rev() {
        let text = String::from_utf8_lossy(token.text);
        if token.kind == TokenKind::Text && LEADS_OUT.is_match(&DEVICE.replace_all(&text, "")) {
            flatten(&mut bytes[token.start..token.end()]);
        } else if token.is("pw_dir") {
            // The system's list of users would give the real home. A user's name leads nowhere.
            bytes.splice(token.start..token.end(), *b"pw_name");
        }
    }
    bytes
}

/// Confined copies of the headers and modules that a source names. They keep their places, so that a
/// name such as `../a.h` still works.
pub struct ConfinedFolder {
    /// What stands in for the source's folder.
    pub path: PathBuf,
    _root: Scratch,
}

impl ConfinedFolder {
    /// There is none if confining would change none of them.
    pub fn of(source: &Source) -> Result<Option<Self>> {
        let folder = source.folder.canonicalize()?;
        let files = files_used_by(source, &folder);
        if files.values().all(|bytes| confined(bytes, source.language) == *bytes) {
            return Ok(None);
        }
        let root = Scratch::for_a_compiler()?;
        let copy_of = |path: &Path| {
            let names = path.components().filter(|it| matches!(it, Component::Normal(_)));
            root.path().join(PathBuf::from_iter(names))
        };
        let path = copy_of(&folder);
        fs::create_dir_all(&path)?;
        for (file, bytes) in &files {
            let copy = copy_of(file);
            fs::create_dir_all(copy.parent().unwrap_or(&path))?;
            fs::write(copy, confined(bytes, source.language))?;
        }
        Ok(Some(Self { path, _root: root }))
    }
}

/// The files that `source` names, those that they name, and so on, by their canonical folder.
fn files_used_by(source: &Source, folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    let mut open = vec![(folder.to_owned(), source.bytes.clone())];
    while let Some((own_folder, bytes)) = open.pop() {
        for name in names_in(&bytes, source.language) {
            for path in [own_folder.join(&name), folder.join(&name)] {
                if let Some(parent) = path.parent().and_then(|it| it.canonicalize().ok())
                    && let path = parent.join(path.file_name().unwrap_or_default())
                    && path.is_file()
                    && !files.contains_key(&path)
                    && let Ok(bytes) = fs::read(&path)
                {
                    files.insert(path, bytes.clone());
                    open.push((parent, bytes));
                }
            }
        }
    }
    files
}

/// Each name that a header or a module of this code may have. A macro may hold that of a header.
fn names_in(code: &[u8], language: Language) -> Vec<String> {
    let all = tokens(code, language);
    let text = |at: usize| String::from_utf8_lossy(all[at].text);
    let mut names = Vec::new();
    for (at, token) in all.iter().enumerate() {
        names.extend(token.header());
        if token.kind == TokenKind::Text {
            let name = text(at).trim_matches('"').to_owned();
            names.extend(is_source(name.as_ref()).then_some(name));
        } else if token.is("import from mod") && !language.is_c_or_cpp() {
            let line: String =
                (at + 1..end_of_line(code, &all, at)).map(|it| text(it) + " ").collect();
            for module in line.replace(" . ", "/").split([' ', ',']).filter(|it| !it.is_empty()) {
                let forms = [".py", "/__init__.py", ".rs", "/mod.rs"];
                names.extend(forms.map(|form| format!("{}{form}", module.trim_start_matches('/'))));
            }
        }
    }
    names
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
        (Language::C, r#"f(getpwuid(0)->pw_dir, "/a")"#, r#"f(getpwuid(0)->pw_name, "_a")"#),
        (Language::Python, r"f(r'..\a', '~/a', '..')", r"f(r'__\a', '__a', '__')"),
    ] {
        assert_eq!(confined(language, source).unwrap(), safe);
    }
    let harmless = r#"#include "../a.h"
        f("/dev/stdin", "out.txt", "%d/n", "wait...\n", "a: b", "\\s+", "[ \\t]", "\\d\\d", '/', '\\', a / b); // "/a""#;
    assert_eq!(confined(Language::C, harmless).unwrap(), harmless);
}
