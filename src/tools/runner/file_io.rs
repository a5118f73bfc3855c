//! Input and output through files, as in a school contest in the style of NOIP.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::Result;

use crate::tools::process::{Ending, Outcome};

#[derive(Clone)]
pub struct FileIo {
    name: String,
    /// stdin is empty, but for the experiment that asks whether a program reads it.
    pub fills_stdin: bool,
}

impl FileIo {
    /// `name` must stay in the run's folder, and be a file there on any system.
    pub fn new(name: &str) -> Result<Self, &'static str> {
        let is_plain = name.chars().all(|c| c.is_alphanumeric() || "_-".contains(c));
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit()).to_lowercase();
        let is_device = ["aux", "com", "con", "lpt", "nul", "prn"].contains(&stem.as_str());
        if !is_plain || is_device || !(1..=50).contains(&name.chars().count()) {
            return Err("expected a plain name such as `lift`, with no folder and no extension");
        }
        Ok(Self { name: name.to_owned(), fills_stdin: false })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn input(&self) -> String {
        format!("{}.in", self.name)
    }

    pub fn output(&self) -> String {
        format!("{}.out", self.name)
    }

    /// Puts the output file in place of stdout, and returns what was printed there. More than `most`
    /// bytes are a flood.
    pub fn take_output(
        &self,
        folder: &Path,
        most: usize,
        outcome: &mut Outcome,
    ) -> Result<Vec<u8>> {
        let printed = std::mem::take(&mut outcome.stdout);
        let path = folder.join(self.output());
        if path.is_file() {
            File::open(path)?.take(most as u64 + 1).read_to_end(&mut outcome.stdout)?;
        }
        if outcome.stdout.len() > most {
            outcome.ending = Ending::Flooded;
        }
        Ok(printed)
    }
}
