//! Reading the report of a failed check. Our own checks write theirs in the words of the sanitizers.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::fault::{Fault, FaultKind, Witness, index_in, locate};
use crate::tools::compile::Source;
use crate::tools::text::{excerpt, printable};

/// The first line of a report.
static REPORT: LazyLock<Regex> = LazyLock::new(|| {
    let starts = [
        r".*:\d+:\d+: runtime error: (?<undefined>.*)",
        r".*ERROR: AddressSanitizer: (?<address>attempting \S+|[\w-]+).*",
    ];
    Regex::new(&format!("(?m)^(?:{})$", starts.join("|"))).expect("the pattern is valid")
});

// An abort is known by the functions and the headers that led to it.
const NO_MEMORY: &str = "bad_alloc length_error bad_array_new _M_check_len _M_check_init_len";
const ALGORITHMS: &str = "stl_algo stl_heap strict_weak comp_ref_type";
const CONTAINERS: &str = "_M_error debug:: glibcxx_assert replacement_assert libcpp_verbose_abort \
    out_of_range _M_range_check ::at(";
const ON_PURPOSE: &str = "__assert __cxa_throw __cxa_rethrow std::terminate";

/// There is none if the check only ran out of something. An abort that the plain build has too may be the
/// program's own `assert`, so then it counts only if the library made it.
pub fn fault_in(report: &str, source: Option<&Source>, plain_aborted: bool) -> Option<Fault> {
    // The search is slow, and a command's stderr can be long.
    let word = report.find(": runtime error: ").or(report.find("ERROR: AddressSanitizer"))?;
    let report = &report[report[..word].rfind('\n').map_or(0, |end| end + 1)..];
    let found = REPORT.captures(report)?;
    let (kind, what) = match (found.name("undefined"), found.name("address")) {
        (Some(what), _) => undefined(what.as_str()),
        (_, name) if name?.as_str() == "ABRT" => abort(report, source, plain_aborted)?,
        (_, name) => address(name?.as_str(), report)?,
    };
    let place = locate(report, source);
    Some(Fault { witness: Witness::CheckedBuild, kind, what, place, index: index_in(report) })
}

/// The exit code says that a check failed, even if its report could not be written.
pub fn unreported_fault() -> Fault {
    let what = "a check failed, but its report is missing".to_owned();
    Fault { witness: Witness::CheckedBuild, kind: FaultKind::Other, what, place: None, index: None }
}

/// What a command wrote to stderr before the report of its own sanitizer.
pub fn before_report(stderr: &str) -> &str {
    let marks = [": runtime error: ", "AddressSanitizer", "===================="];
    let first = marks.iter().filter_map(|mark| stderr.find(mark)).min();
    first.map_or(stderr, |at| &stderr[..stderr[..at].rfind('\n').unwrap_or(0)])
}

fn abort(trace: &str, source: Option<&Source>, plain_aborted: bool) -> Option<(FaultKind, String)> {
    let inside_the_library = trace.lines().take_while(|line| locate(line, source).is_none());
    let calls: String = inside_the_library.collect();
    let has = |names: &str| names.split(' ').any(|name| calls.contains(name));
    let (kind, what) = match () {
        () if has(NO_MEMORY) => return None,
        () if has(CONTAINERS) && has(ALGORITHMS) => {
            (FaultKind::Other, "a misuse of an algorithm, as when `sort` is given `<=`")
        }
        () if has(CONTAINERS) || !(has(ON_PURPOSE) || plain_aborted) => (
            FaultKind::Memory,
            "an access outside a vector, array or string, or into an empty queue",
        ),
        () if plain_aborted => return None,
        () => (FaultKind::Other, "an abort that only the checked build has"),
    };
    Some((kind, what.to_owned()))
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

fn address(name: &str, report: &str) -> Option<(FaultKind, String)> {
    let what = match name {
        "stack-overflow" if report.contains("#40 ") => {
            return Some((FaultKind::Recursion, "stack overflow, in deep recursion".to_owned()));
        }
        // These are a build that ran out of something.
        "stack-overflow" | "requested" | "allocator" | "out" | "out-of-memory" => {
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

#[test]
fn real_reports_give_their_kind_their_words_and_the_users_line() {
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
        let fault = fault_in(&stderr, None, false).expect(file);
        assert_eq!((fault.kind, fault.place.unwrap().line), (kind, line), "{file}");
        assert!(fault.what.contains(words), "{file}: {}", fault.what);
        // The library has a line of its own before an abort.
        let library = if file == "gcc-vector" { report.lines().next().unwrap() } else { "" };
        assert_eq!(before_report(&stderr), format!("my own trace\n{library}").trim_end());
    }
    assert_eq!(fault_in("runtime error? visit 3\n", None, false), None);
}
