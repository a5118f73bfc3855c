//! Writing a sample: both of its files or neither, and never over another file.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::tools::process::{draft_in, uninterrupted};

/// An existing file that a sample with this input would replace, or be paired with.
pub fn obstacle(input: &Path) -> Option<PathBuf> {
    let paths = ["in", "out", "ans", "IN", "OUT", "ANS"].map(|it| input.with_extension(it));
    paths.into_iter().find(|path| path.symlink_metadata().is_ok())
}

/// Writes `input`, and beside it an answer file with this `extension`.
pub fn save(input: &Path, text: &[u8], extension: &str, answers: &[u8]) -> io::Result<()> {
    let answer = input.with_extension(extension);
    let folder = input.parent().unwrap_or(Path::new(""));
    fs::create_dir_all(folder)?;
    let mut input_draft = draft_in(folder)?;
    let mut answer_draft = draft_in(folder)?;
    input_draft.as_file_mut().write_all(text)?;
    answer_draft.as_file_mut().write_all(answers)?;
    uninterrupted(|| {
        answer_draft.persist_noclobber(&answer)?;
        input_draft.persist_noclobber(input).inspect_err(|_| _ = fs::remove_file(&answer))?;
        Ok(())
    })
}
