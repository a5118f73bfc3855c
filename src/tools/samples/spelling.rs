//! How two files with the same cases differ.

use crate::tools::text::list;

/// Each way to write a file, and the bytes that show it.
const SIGNS: [(&str, &[&str]); 6] = [
    ("CRLF line ends", &["\r\n"]),
    ("tabs", &["\t"]),
    ("spaces at the end of a line", &[" \n", " \r"]),
    ("extra spaces", &["  ", "\n "]),
    ("a `+` before a number", &["+"]),
    ("a Ctrl-Z", &["\x1a"]),
];

/// What `file` has and `plain` does not, as in "CRLF line ends and tabs".
pub fn differences(file: &[u8], plain: &[u8]) -> String {
    let [file, plain] = [file, plain].map(String::from_utf8_lossy);
    let shown = SIGNS.into_iter().filter(|(_, signs)| signs.iter().any(|sign| file.contains(sign)));
    let mut found = Vec::from_iter(shown.map(|(name, _)| name));
    let blank_lines = |text: &str| text.lines().filter(|line| line.trim().is_empty()).count();
    let lengths = |text: &str| {
        let lines = text.split(['\r', '\n']).map(|line| line.split_whitespace().count());
        Vec::from_iter(lines.filter(|&numbers| numbers > 0))
    };
    let others = [
        (file.replace("\r\n", "").contains('\r'), "CR line ends"),
        (blank_lines(&file) > blank_lines(&plain), "extra blank lines"),
        (blank_lines(&file) < blank_lines(&plain), "no blank line after a case"),
        (lengths(&file) != lengths(&plain), "other counts of numbers in its lines"),
        (!file.ends_with(['\r', '\n']), "no newline at its end"),
    ];
    found.extend(others.into_iter().filter_map(|(differs, name)| differs.then_some(name)));
    if found.is_empty() {
        "its numbers in another form".to_owned()
    } else {
        list(found.into_iter())
    }
}

#[test]
fn each_difference_is_named_and_no_other() {
    for (file, words) in [
        ("2 1 2\r\n1 1\r\n", "CRLF line ends"),
        ("2 1 2 \n1\t1", "tabs, spaces at the end of a line and no newline at its end"),
        ("2 1 2\n\n1 1\n", "extra blank lines"),
        ("2 1 2 1 1\n", "other counts of numbers in its lines"),
        ("2 1 2\r1 1\r", "CR line ends"),
        ("2 01 2\n1 1\n", "its numbers in another form"),
    ] {
        assert_eq!(differences(file.as_bytes(), b"2 1 2\n1 1\n"), words);
    }
}
