//! stdout is for results, and stderr is for everything else.

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::{Result, anyhow};

use crate::input::Error;
use crate::tools::text::wrap;

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let cause = error.root_cause().downcast_ref::<io::Error>();
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

/// Writes a result to stdout.
pub fn print(text: &str) -> Result<()> {
    let mut stdout = io::stdout().lock();
    Ok(stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()).map_err(Error::Write)?)
}

/// Writes a line to stderr. Unlike `eprintln!`, it does not panic when stderr is broken.
pub fn tell(message: &str) {
    let _ = writeln!(io::stderr(), "{message}");
}

pub fn tell_notes(notes: &[impl Display]) {
    for note in notes {
        tell(&wrap(&format!("note: {note}")).join("\n"));
    }
}

/// Writes a line of results, with its colours if stdout is a terminal. Unlike `print`, it makes a
/// closed pipe an error, so that a check that was cut short does not pass.
pub fn print_line(text: &str) -> Result<()> {
    let cut_short = |cause: io::Error| anyhow!("cannot write the results: {cause}");
    writeln!(anstream::stdout(), "{text}").map_err(cut_short)
}
