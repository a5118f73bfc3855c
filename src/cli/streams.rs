//! stdout is for results, and stderr is for everything else.

use std::io::{self, Write};

use anyhow::Result;

use crate::input::error::Error;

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
