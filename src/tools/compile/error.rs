//! A source that does not compile.

use regex_lite::Regex;

use crate::tools::language::Language;
use crate::tools::text::{WIDTH, excerpt, wrap};

/// How many lines of a compiler's messages are shown. The first error is the one to fix.
const LINES_SHOWN: usize = 16;

pub const NOT_UTF_8: &str =
    "Save the file as UTF-8. It is in another encoding, such as GBK or UTF-16.";

/// What a compiler said when it refused a source.
pub struct CompileError {
    pub messages: String,
    pub language: Language,
    /// What we can add to that.
    pub note: Option<&'static str>,
}

impl CompileError {
    pub fn not_utf_8(language: Language) -> Self {
        Self { messages: String::new(), language, note: Some(NOT_UTF_8) }
    }

    /// The start of it, ready to print.
    pub fn lines(&self) -> Vec<String> {
        let lines = self.messages.lines().take(LINES_SHOWN);
        let note = self.note.iter().flat_map(|note| wrap(&format!("note: {note}")));
        lines.map(|it| excerpt(it.as_bytes(), 2 * WIDTH)).chain(note).collect()
    }

    /// Our note, or else the line of the first error. We go by its form, since its words may be in any language.
    pub fn first_error(&self) -> String {
        let mut lines = self.messages.trim().lines();
        let located = Regex::new(r":\d+(:\d+)?: \S|\): \S").expect("the pattern is valid");
        let error = match self.language {
            Language::Python => lines.clone().next_back(),
            Language::Rust => None,
            _ => lines.clone().find(|line| located.is_match(line)),
        };
        excerpt(self.note.or(error).or(lines.next()).unwrap_or_default().as_bytes(), 2 * WIDTH)
    }

    pub fn has_warnings(&self) -> bool {
        self.language.is_c_or_cpp() && self.messages.contains("[-W")
    }
}
