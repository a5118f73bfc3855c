//! Causes that show in how one run went.

use anyhow::Result;

use super::{Cause, ENDLESS, IGNORES_STDIN, MEMORY_ERROR, WRITES_A_FILE};
use crate::tools::runner::fault::Kind;
use crate::tools::runner::process::Ending;
use crate::tools::runner::run::{Input, Job, Run, Runner};
use crate::tools::runner::verdict::Verdict;

/// What Python, Java and Rust say when they crash.
const NO_SUCH_FILE: [&str; 4] = ["FileNotFound", "NoSuchFile", "NotFound,", "os error 2)"];
const BAD_INDEX: [&str; 3] = ["IndexError", "IndexOutOfBoundsException", "index out of bounds"];
const FULL_STACK: [&str; 3] = ["RecursionError", "StackOverflowError", "overflowed its stack"];
const READING: [&str; 3] = ["split(", "input(", "readline("];
const NO_MEMORY: [&str; 4] = ["MemoryError", "bad_alloc", "memory allocation of", "length_error"];

fn crashed_with<'a>(run: &Run, signs: &[&'a str]) -> Option<&'a str> {
    let stderr = String::from_utf8_lossy(&run.outcome.stderr);
    let sign = signs.iter().copied().find(|sign| stderr.contains(sign));
    sign.filter(|_| run.verdict == Verdict::RuntimeError)
}

/// Input or output that goes through a file. It may run the program once more.
pub fn uses_files(runner: &dyn Runner, job: Job, run: &Run) -> Result<Vec<Cause>> {
    let mut causes = Vec::new();
    // A program can crash or hang before it reads, for many other reasons.
    let got_far_enough = match run.outcome.ending {
        Ending::Finished => run.verdict == Verdict::WrongAnswer,
        _ if crashed_with(run, &NO_SUCH_FILE).is_some() => true,
        _ => {
            runner.may_open_files()
                && run.outcome.stderr.is_empty()
                && run.verdict != Verdict::MemoryLimit
        }
    };
    if !run.outcome.read_stdin && got_far_enough {
        // One that opens /dev/stdin leaves no trace on ours, but it does depend on the input.
        let empty = runner.run(Job { input: Input::Text(""), ..job })?;
        let is_alike = empty.outcome.ending == run.outcome.ending
            && (!run.finished() || empty.outcome.stdout == run.outcome.stdout);
        if is_alike && empty.wrote.is_some() == run.wrote.is_some() {
            let evidence = "It read nothing from stdin, and does the same with no input at all.";
            causes.push(Cause::new(&IGNORES_STDIN, evidence));
        }
    }
    let wrote = |file| Cause::new(&WRITES_A_FILE, format!("It printed nothing, and wrote {file}."));
    causes.extend(run.wrote.as_ref().map(wrote));
    Ok(causes)
}

pub fn memory_error(run: &Run) -> Option<Cause> {
    if let Some(fault) = run.fault.as_ref().filter(|fault| fault.kind == Kind::Memory) {
        let place = fault.place.as_deref().unwrap_or("run time");
        return Some(Cause::new(&MEMORY_ERROR, format!("A sanitizer saw it at {place}.")));
    }
    // After the last answer, or on a line that reads, the index is into the input. The mistake is
    // then in the reading.
    let is_reading = run.mismatch.is_none() || crashed_with(run, &READING).is_some();
    let sign = crashed_with(run, &BAD_INDEX).filter(|_| !is_reading)?;
    Some(Cause::new(&MEMORY_ERROR, format!("It crashed with `{sign}`.")))
}

/// Only for a run on tiny cases, where no right search goes deep or prints much.
pub fn endless(run: &Run) -> Option<Cause> {
    let how = match &run.outcome.ending {
        Ending::Flooded => {
            return Some(Cause::new(&ENDLESS, "It prints without end on a tiny input."));
        }
        Ending::Crashed(how) => how,
        _ => return None,
    };
    let is_full = how.contains("stack overflow") || crashed_with(run, &FULL_STACK).is_some();
    let is_deep = run.fault.as_ref().is_some_and(|fault| fault.kind == Kind::Recursion);
    // A huge local array fills the stack too, but before anything is read.
    (is_deep || (is_full && run.outcome.read_stdin))
        .then(|| Cause::new(&ENDLESS, "It overflows its stack on a tiny input."))
}

/// Whether the program ran out of time or memory, by our limits or by its own.
pub fn is_exhausted(run: &Run) -> bool {
    run.verdict.is_over_limit() || crashed_with(run, &NO_MEMORY).is_some()
}
