//! A build that is ready to run.

use std::env;
use std::ffi::OsString;
use std::sync::Arc;

use super::source::Source;
use crate::tools::process::Scratch;

#[derive(Clone)]
pub struct Executable {
    pub command: Vec<OsString>,
    pub variables: Vec<(&'static str, OsString)>,
    /// What the compiler said of it.
    pub messages: String,
    pub has_checks: bool,
    /// Whether its sanitizers name lines. Finding those is slow.
    pub names_lines: bool,
    /// What the tools call our copy of the source, the longest name first.
    aliases: Vec<String>,
    pub folder: Arc<Scratch>,
}

impl Executable {
    pub fn new(command: Vec<OsString>, aliases: Vec<String>, folder: Scratch) -> Self {
        Self {
            command,
            variables: Vec::new(),
            messages: String::new(),
            has_checks: false,
            names_lines: true,
            aliases,
            folder: folder.into(),
        }
    }

    pub fn size(&self) -> u64 {
        self.folder.size()
    }

    pub fn with_variable(&self, name: &'static str, value: String) -> Self {
        let mut executable = self.clone();
        executable.variables.push((name, value.into()));
        executable
    }

    /// `text` with the source's own name in place of its copy's.
    pub fn rename(&self, text: &str, source: &Source) -> String {
        let mut pieces = vec![text];
        for alias in &self.aliases {
            pieces = pieces.into_iter().flat_map(|piece| piece.split(alias)).collect();
        }
        pieces.join(&source.path.to_string_lossy())
    }
}

pub fn native(folder: Scratch, aliases: Vec<String>) -> Executable {
    let program = folder.path().join("main").with_extension(env::consts::EXE_EXTENSION);
    Executable::new(vec![program.into()], aliases, folder)
}
