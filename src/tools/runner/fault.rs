//! What a checked build or a language's runtime saw, cut down to the kind of error and its line.

use std::sync::LazyLock;

use regex_lite::{Regex, escape};

use crate::tools::compile::{Place, Source};
use crate::tools::text::{excerpt, printable};

pub const RIGHT_BUT_UNDEFINED: &str = "The answers are right, but the program has undefined \
    behaviour. A judge may still accept it, or may give Wrong Answer.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// An access outside an array or a container.
    Memory,
    /// A full stack, with many frames.
    Recursion,
    NoMemory,
    NoFile,
    /// Signed overflow, a null pointer, a missing `return` and the like.
    Other,
}

/// What Python, Java, Rust and the C++ library say when they end a program.
const EXCEPTIONS: [(&str, FaultKind); 14] = [
    ("IndexError", FaultKind::Memory),
    ("IndexOutOfBoundsException", FaultKind::Memory),
    ("index out of bounds", FaultKind::Memory),
    ("std::out_of_range", FaultKind::Memory),
    ("RecursionError", FaultKind::Recursion),
    ("StackOverflowError", FaultKind::Recursion),
    ("MemoryError", FaultKind::NoMemory),
    ("std::bad_alloc", FaultKind::NoMemory),
    ("memory allocation of", FaultKind::NoMemory),
    ("overflowed its stack", FaultKind::NoMemory),
    ("FileNotFound", FaultKind::NoFile),
    ("NoSuchFileException", FaultKind::NoFile),
    ("kind: NotFound", FaultKind::NoFile),
    ("(os error 2)", FaultKind::NoFile),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Witness {
    CheckedBuild,
    Exception,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub witness: Witness,
    pub kind: FaultKind,
    pub what: String,
    pub place: Option<Place>,
    /// The index that was out of bounds, if it is told and is not negative.
    pub index: Option<u64>,
}

/// How Python begins to tell of an exception.
const TRACEBACK: &str = "Traceback (most recent call last):";

/// How the address sanitizer tells of a call of `abort`.
const ABORT: &str = "ERROR: AddressSanitizer: ABRT";

/// The first line of a report.
static REPORT: LazyLock<Regex> = LazyLock::new(|| {
    let starts = [
        r"\S.*:\d+:\d+: runtime error: (?<undefined>.*)",
        r".*ERROR: AddressSanitizer: (?<address>attempting \S+|[\w-]+).*",
    ];
    Regex::new(&format!("(?m)^(?:{})$", starts.join("|"))).expect("the pattern is valid")
});

/// The words of an abort that is not about a container: a bad comparison for `sort`, a search in what is
/// not sorted, or an exception.
const OTHER_ABORTS: [&str; 5] =
    ["irreflexive", "ordering", "partitioned", "not sorted", "terminat"];

impl Fault {
    /// The checked build has aborted. Its message may be missing, and only tells more.
    pub fn of_abort(stderr: &str, source: &Source) -> Self {
        let (message, trace) = stderr.split_once(ABORT).unwrap_or((stderr, ""));
        let own_assert = locate(message, Some(source));
        let is_other = own_assert.is_some() || OTHER_ABORTS.iter().any(|it| message.contains(it));
        let (kind, what) = if is_other && !message.contains("std::out_of_range") {
            (FaultKind::Other, "an abort in the checked build, as when `sort` is given `<=`")
        } else {
            (
                FaultKind::Memory,
                "an access outside a vector, array or string, or into an empty queue",
            )
        };
        Self {
            witness: Witness::CheckedBuild,
            kind,
            what: what.to_owned(),
            place: own_assert.or_else(|| locate(trace, Some(source))),
            index: index_in(message),
        }
    }

    pub fn of_sanitizer(stderr: &str, source: Option<&Source>) -> Option<Self> {
        // The search is slow, and a trace can be long.
        let word = stderr.find(": runtime error: ").or(stderr.find("ERROR: AddressSanitizer"))?;
        let report = &stderr[stderr[..word].rfind('\n').map_or(0, |end| end + 1)..];
        let found = REPORT.captures(report)?;
        let (kind, what) = match (found.name("undefined"), found.name("address")) {
            (Some(what), _) => undefined(what.as_str()),
            (_, name) => address(name?.as_str(), stderr)?,
        };
        Some(Self {
            witness: Witness::CheckedBuild,
            kind,
            what,
            place: locate(report, source),
            index: index_in(report),
        })
    }

    pub fn of_exception(stderr: &str, source: Option<&Source>) -> Option<Self> {
        let (stderr, words) = match stderr.rsplit_once(TRACEBACK) {
            // Of chained exceptions, the last ended the program. The indented lines are its code.
            Some((_, last)) => (last, last.lines().find(|it| it.starts_with(char::is_alphabetic))?),
            None => (stderr, stderr),
        };
        let (what, kind) = EXCEPTIONS.into_iter().find(|(what, _)| words.contains(what))?;
        Some(Self {
            witness: Witness::Exception,
            kind,
            what: what.to_owned(),
            place: locate(stderr, source),
            index: index_in(stderr),
        })
    }

    /// Whether it is the same error at the same line. The index may differ.
    pub fn is_like(&self, other: &Self) -> bool {
        self.kind == other.kind && self.place == other.place
    }

    pub fn lines(&self) -> Vec<String> {
        match &self.place {
            Some(place) => place.lines(&self.what),
            None => vec![format!("checked build: {}", self.what)],
        }
    }
}

pub fn is_report_of_abort(stderr: &str) -> bool {
    stderr.contains(ABORT)
}

/// What the program itself wrote to stderr before the report.
pub fn before_report(stderr: &str) -> &str {
    let marks = [": runtime error: ", "AddressSanitizer", "===================="];
    let first = marks.iter().filter_map(|mark| stderr.find(mark)).min();
    first.map_or(stderr, |at| &stderr[..stderr[..at].rfind('\n').unwrap_or(0)])
}

fn index_in(report: &str) -> Option<u64> {
    static INDEX: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"[Ii]ndex (?:is )?(-?\d+)").expect("the pattern is valid"));
    INDEX.captures(report)?[1].parse().ok()
}

fn undefined(what: &str) -> (FaultKind, String) {
    let kind = match what {
        _ if what.contains("insufficient space") => {
            return (FaultKind::Memory, "an access outside an array".to_owned());
        }
        _ if what.contains("not a valid value for type 'bool'") => {
            return (
                FaultKind::Other,
                "a bool that is not 0 or 1; usually it is still unset".to_owned(),
            );
        }
        _ if what.contains("out of bounds") => FaultKind::Memory,
        _ => FaultKind::Other,
    };
    (kind, excerpt(what.trim_end().as_bytes(), 90))
}

fn address(name: &str, stderr: &str) -> Option<(FaultKind, String)> {
    let what = match name {
        "stack-overflow" if stderr.contains("#40 ") => {
            return Some((FaultKind::Recursion, "stack overflow, in deep recursion".to_owned()));
        }
        // The first may be the program's own `assert`. The others are a build that ran out of something.
        "ABRT" | "stack-overflow" | "requested" | "allocator" | "out" | "out-of-memory" => {
            return None;
        }
        "SEGV" => {
            return Some((FaultKind::Other, "an access to an invalid address (SEGV)".to_owned()));
        }
        _ if name.ends_with("flow") => format!("an access outside an array ({name})"),
        _ if ["use-after", "free", "mismatch", "param"].iter().any(|part| name.contains(part)) => {
            format!("a misuse of memory ({})", printable(name))
        }
        _ => {
            return Some((
                FaultKind::Other,
                format!("the address sanitizer reports {}", printable(name)),
            ));
        }
    };
    Some((FaultKind::Memory, what))
}

/// The innermost place in a stack trace that is in the user's code.
fn locate(trace: &str, source: Option<&Source>) -> Option<Place> {
    let name = source.and_then(|source| source.path.file_name());
    let any = r#"[^\s/\\("]+\.(?:c|cc|cpp|cxx|py)"#;
    let name = name.map_or(any.to_owned(), |it| escape(&it.to_string_lossy()));
    let place = Regex::new(&format!(r#"(?:^|[\s/\\("])({name})(?::|(", line ))(\d+)"#)).ok()?;
    // The C library's own functions have names such as `__GI_abort`.
    let is_system = |line: &str| line.contains("/libsanitizer/") || line.contains(" in __");
    let mut places = trace.lines().filter(|it| !is_system(it)).filter_map(|it| place.captures(it));
    let mut found = places.next()?;
    // Python alone puts the innermost call last.
    if found.get(2).is_some() {
        found = places.last().unwrap_or(found);
    }
    let line = found[3].parse().ok()?;
    Some(match source {
        Some(source) => source.place(line),
        None => Place { file: printable(&found[1]), line, code: None },
    })
}

#[test]
fn real_reports_give_their_kind_their_words_and_the_users_line() {
    use crate::tools::language::Language;

    for (file, kind, words, line) in [
        ("gcc-index", FaultKind::Memory, "index -1 out of bounds", 12),
        ("clang-index", FaultKind::Memory, "index -1 out of bounds", 12),
        ("gcc-vector", FaultKind::Memory, "outside a vector", 17),
        ("gcc-no-return", FaultKind::Other, "without returning a value", 6),
        ("gcc-segv", FaultKind::Other, "invalid address", 22),
        ("gcc-recursion", FaultKind::Recursion, "deep recursion", 8),
    ] {
        let report = std::fs::read_to_string(format!("tests/data/tools/{file}.txt")).unwrap();
        let stderr = format!("my own trace\n{report}");
        let source = Source {
            path: "lift-vector-index.cpp".into(),
            language: Language::Cpp,
            bytes: Vec::new(),
        };
        let fault = match is_report_of_abort(&stderr) {
            true => Fault::of_abort(&stderr, &source),
            false => Fault::of_sanitizer(&stderr, None).expect(file),
        };
        assert_eq!((fault.kind, fault.place.unwrap().line), (kind, line), "{file}");
        assert!(fault.what.contains(words), "{file}: {}", fault.what);
        let own = before_report(&stderr);
        if is_report_of_abort(&stderr) && own.lines().count() == 2 {
            assert!(
                own.starts_with("my own trace\n") && own.ends_with("size()' failed."),
                "{file}"
            );
        } else {
            assert_eq!(own, "my own trace", "{file}");
        }
    }
    assert_eq!(Fault::of_sanitizer("runtime error? visit 3\n", None), None);
}
