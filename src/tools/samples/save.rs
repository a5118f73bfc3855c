//! Writing a sample: both of its files or neither, and never over another file.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile};

/// An existing file that a sample with this input would replace, or be paired with.
pub fn obstacle(input: &Path) -> Option<PathBuf> {
    let paths = ["in", "out", "ans", "IN", "OUT", "ANS"].map(|it| input.with_extension(it));
    paths.into_iter().find(|path| path.symlink_metadata().is_ok())
}

/// Writes `input`, and beside it an answer file with this `extension`.
pub fn save(input: &Path, text: &[u8], extension: &str, answers: &[u8]) -> io::Result<()> {
    #[cfg(unix)]
    survive_the_size_limit();
    let (folder, answer) =
        (input.parent().unwrap_or(Path::new("")), input.with_extension(extension));
    fs::create_dir_all(folder)?;
    let (text, answers) = (draft(folder, text)?, draft(folder, answers)?);
    answers.persist_noclobber(&answer)?;
    text.persist_noclobber(input).inspect_err(|_| _ = fs::remove_file(&answer))?;
    Ok(())
}

/// A whole file under a temporary name. Unlike most temporary files, it has the usual permissions.
fn draft(folder: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let mut file =
        Builder::new().make_in(Path::new(".").join(folder), |path| fs::File::create_new(path))?;
    file.as_file_mut().write_all(bytes)?;
    Ok(file)
}

/// Makes a write past `ulimit -f` fail, instead of killing us before we can clean up.
#[cfg(unix)]
fn survive_the_size_limit() {
    use std::sync::Once;
    use std::sync::atomic::AtomicBool;

    static UNUSED: AtomicBool = AtomicBool::new(false);
    static ONCE: Once = Once::new();
    ONCE.call_once(|| _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, &UNUSED));
}
