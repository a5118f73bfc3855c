//! What a language's runtime says as it ends a program, or one of its threads.
//!
//! The program's own prints share stderr with it. So we read only from the runtime's heading on.

use super::fault::{Fault, FaultKind, Witness, index_in, locate};
use crate::tools::compile::Source;
use crate::tools::language::Language;
use crate::tools::process::{Ending, Outcome};

/// Python and Java say this of a thread, and may then end with the exit code 0.
const THREAD: &str = "Exception in thread ";
/// Rust says this of any thread. A later panic only passes the first one on.
const PANIC: &str = " panicked at ";
const TRACEBACK: &str = "Traceback (most recent call last):";

/// How each runtime begins.
const HEADINGS: [(Language, &str); 8] = [
    (Language::Python, TRACEBACK),
    (Language::Java, THREAD),
    (Language::Rust, PANIC),
    (Language::Rust, "has overflowed its stack"),
    (Language::Rust, "memory allocation of"),
    (Language::Rust, "Error: Os {"),
    (Language::Cpp, "terminate called"),
    (Language::Cpp, "terminating "),
];

/// The errors that tell of a cause.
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

/// The runtime's message, if it has one. A command has no `language`, so it may have any runtime.
pub fn message(outcome: &Outcome, language: Option<Language>) -> Option<String> {
    let stderr = String::from_utf8_lossy(&outcome.stderr);
    let may_have_one = match (&outcome.ending, language) {
        (_, Some(Language::C | Language::Cpp)) => outcome.aborted(),
        (Ending::Finished, _) => stderr.contains(THREAD) || stderr.contains(PANIC),
        _ => true,
    };
    // A source that is saved as C may have been built as C++.
    let language = language.map(|it| if it.is_c_or_cpp() { Language::Cpp } else { it });
    let own = HEADINGS.into_iter().filter(|(its, _)| language.is_none_or(|it| it == *its));
    let find =
        |heading| if heading == PANIC { stderr.find(heading) } else { stderr.rfind(heading) };
    let start = own.filter_map(|(_, heading)| find(heading)).max()?;
    may_have_one.then(|| stderr[start..].to_owned())
}

pub fn fault_in(message: &str, source: Option<&Source>) -> Option<Fault> {
    let words = match message.strip_prefix(TRACEBACK) {
        // The indented lines are its code.
        Some(rest) => rest.lines().find(|it| it.starts_with(char::is_alphabetic))?,
        None => message,
    };
    let (what, kind) = EXCEPTIONS.into_iter().find(|(what, _)| words.contains(what))?;
    let place = locate(message, source);
    let what = what.to_owned();
    Some(Fault { witness: Witness::Exception, kind, what, place, index: index_in(words) })
}
