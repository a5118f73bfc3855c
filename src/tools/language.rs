//! The languages whose source files we build, and the versions of each.

use std::path::Path;

use self::Language::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    C,
    Cpp,
    Rust,
    Java,
    Python,
}

impl Language {
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?;
        Some(match extension.to_lowercase().as_str() {
            "c" if extension == "C" => Cpp,
            "c" => C,
            "cpp" | "cc" | "cxx" => Cpp,
            "rs" => Rust,
            "java" => Java,
            "py" => Python,
            _ => return None,
        })
    }

    pub fn name(self) -> &'static str {
        ["C", "C++", "Rust", "Java", "Python"][self as usize]
    }

    /// The words that are never a variable of the user's, with spaces between them.
    pub fn keywords(self) -> &'static str {
        match self {
            C | Cpp => {
                "and auto bool break case char class const constexpr continue do double else enum extern \
             false float for goto if inline int long namespace new not operator or private public \
             register return short signed sizeof static struct switch template this true typedef \
             typename unsigned using void while std cin cout endl stdin stdout EOF NULL"
            }
            Java => {
                "boolean break byte case catch char class continue do double else false final float for if \
             import int long new null package private public return short static switch this throws \
             true try var void while"
            }
            Rust => {
                "as bool break const continue else enum false fn for if impl in let loop match mod move mut \
             pub return self static struct true use where while i32 i64 isize u8 u32 u64 usize std _"
            }
            Python => {
                "and as break class continue def elif else except False for from global if import in is \
             lambda None nonlocal not or pass return self True try while with yield int _"
            }
        }
    }

    pub fn is_c_or_cpp(self) -> bool {
        matches!(self, C | Cpp)
    }
}

/// Whether `path` names a file of source code, in one of our languages or another.
pub fn is_source(path: &Path) -> bool {
    const OTHERS: &str = "c++ cp cs dpr go h hpp hs js kt lua pas php pl pp rb scala swift ts";
    let extension = path.extension().unwrap_or_default();
    let is_other = OTHERS.split(' ').any(|other| extension.eq_ignore_ascii_case(other));
    (Language::of(path).is_some() || is_other) && !path.is_dir()
}

pub fn is_header(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    extension.eq_ignore_ascii_case("h") || extension.eq_ignore_ascii_case("hpp")
}

/// A version of a language, and the compiler's flag for it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Dialect {
    pub language: Language,
    pub name: &'static str,
    pub flag: Option<&'static str>,
}

pub const CPP_14: Dialect = Dialect { language: Cpp, name: "C++14", flag: Some("-std=c++14") };
pub const CPP_23: Dialect = Dialect { language: Cpp, name: "C++23", flag: Some("-std=gnu++2b") };
pub const C_99: Dialect = Dialect { language: C, name: "C99", flag: Some("-std=c99") };
pub const RUST_2024: Dialect =
    Dialect { language: Rust, name: "Rust 2024", flag: Some("--edition=2024") };

/// The usual dialect of a language comes first.
pub const DIALECTS: &[Dialect] = &[
    Dialect { language: Cpp, name: "your compiler's default C++", flag: None },
    // A global `size` or `data` is an error from C++17 on, and a global `next` from C++11 on.
    CPP_14,
    Dialect { language: Cpp, name: "C++98", flag: Some("-std=gnu++98") },
    Dialect { language: Cpp, name: "C++20", flag: Some("-std=gnu++2a") },
    Dialect { language: C, name: "your compiler's default C", flag: None },
    C_99,
    Dialect { language: C, name: "C89", flag: Some("-std=gnu89") },
    Dialect { language: Rust, name: "Rust 2021", flag: Some("--edition=2021") },
    RUST_2024,
    Dialect { language: Java, name: "Java", flag: None },
    Dialect { language: Python, name: "Python 3", flag: None },
];
