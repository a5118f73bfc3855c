//! `LIFTMAZE_LOG=debug`: a trace on stderr of what is built and run, and of what is decided.

use std::env;
use std::io::Write;
use std::time::Instant;

use env_logger::{Builder, Env};
use log::debug;

use crate::tools::text::{printable, shell};

pub fn start() {
    let started = Instant::now();
    let mut builder = Builder::from_env(Env::new().filter("LIFTMAZE_LOG"));
    builder.format(move |line, record| {
        let time = started.elapsed().as_secs_f64();
        let module = record.target().trim_start_matches("liftmaze::").trim_start_matches("tools::");
        // A message may quote a user's file, or their program.
        writeln!(line, "[{time:7.3} {module}] {}", printable(&record.args().to_string()))
    });
    builder.init();
    debug!(
        "version {} for {} on {}: {}",
        env!("CARGO_PKG_VERSION"),
        env::consts::OS,
        env::consts::ARCH,
        shell::line(env::args_os())
    );
}
