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
